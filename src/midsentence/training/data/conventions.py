"""What counts as a filler in the training labels. The parser itself has no such lists: it learns them in context."""

# Other discourse markers ("well", "so", "actually", "i mean") carry meaning, and are kept as fluent.
MARKERS = ("you know", "like")
INTENSIFIERS = ("very", "really", "so", "much", "far", "way", "many", "long", "super")  # "very very" is meant
# What a speaker says between a mistake and its correction.
EDITING_TERMS = (
    *("no", "sorry", "no sorry", "i mean", "no i mean", "sorry i mean", "i meant", "no wait", "wait", "wait no"),
    *("or rather", "rather", "actually", "no actually", "actually no", "make that", "no make that", "scratch that"),
    *("oh no", "oh sorry", "oops", "excuse me", "i'm sorry", "or no", "no no", "actually make that", "correction"),
)
