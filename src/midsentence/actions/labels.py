"""What the matcher can say of a field."""

# What a word does to a field. "part" replaces a part of its value, and "old" names the part that is replaced. "end",
# "start" and "more" give a code's last, first and further characters. "up" and "down" give an amount to shift it by.
OPERATIONS = ("none", "set", "unsure", "part", "end", "start", "old", "more", "up", "down", "clear", "swap")
EFFECTS = ("none", "change", "unsure", "clear")  # of the whole turn
FIELD_HINTS = ("none", "past", "future", "am", "pm")
# A value that is meant but not spelled out, such as the 2 of "me and my wife". "said" is any that the words do give.
IMPLIED = ("said", "true", "false", *map(str, range(11)), "other")
