"""The words that dates are made of."""

from midsentence.values.reading import Words, without_ends

WEEKDAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
WEEKDAYS = {name[:size]: at for at, name in enumerate(WEEKDAY_NAMES) for size in (3, 9)}
WEEKDAYS |= {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
PLURAL_WEEKDAYS = {f"{name}s": at for at, name in enumerate(WEEKDAY_NAMES)}
PARTS_OF_DAY = ("morning", "afternoon", "evening", "night", "lunchtime", "arvo")
NEAR_DAYS = {
    **dict.fromkeys(("today", "tonight", "tonite", "now", "right now"), 0),
    **dict.fromkeys((f"this {part}" for part in PARTS_OF_DAY), 0),
    **{"tomorrow": 1, "yesterday": -1, "last night": -1, "last evening": -1, "night before last": -2},
    **{"day after next": 2, "night after next": 2, "day before last": -2},
}
STEPS = {"this": 0, "current": 0, "next": 1, "last": -1, "previous": -1}
PERIODS = ("week", "weekend", "month", "year")
_POSSESSIVES = {f"{name}'s": name for name in (*NEAR_DAYS, *WEEKDAY_NAMES, *PERIODS, *PARTS_OF_DAY)}
_POSSESSIVES |= {f"{name}s": name for name in NEAR_DAYS}  # but "Mondays" is every Monday


def plain_date_words(words: Words) -> Words:
    """The words without "the" and possessive endings."""
    if words[:1] == ("'",) and len(words) == 2:  # "'05"
        return words[1], "year"
    return without_ends(tuple(_POSSESSIVES.get(word, word) for word in words if word != "the"), ("'", "exactly"))
