"""Takes from a span the words that are no part of its value: a preposition at its edge, an aside within it."""

import re

# What a number is called, where it is named before it.
LABELS = ("extension", "ext", "room", "flat", "apartment", "flight", "gate", "seat", "pin", "ending", "number", "aged")
# "To", "till", "past", "after" and "of" stay: the span may be the end of "quarter to eight" or "the 3rd of May".
_OPENING = re.compile(
    r"(?:ending in|on|at|in|for|by|from|until|since|within|between|with|about|around|approximately|roughly|nearly"
    rf"|almost|over|under|just|only|exactly|maybe|like|say|is|was|it's|its|that's|so|{'|'.join(LABELS)})[\s,]+",
    re.IGNORECASE,
)
CLOSING_WORDS = (
    *("on", "at", "in", "for", "by", "until", "is", "was"),
    *("please", "thanks", "then", "instead", "each", "exactly", "ish", "odd", "or so"),
)
_CLOSING = re.compile(rf"[\s,-]+(?:{'|'.join(CLOSING_WORDS)})[.,?!]*$", re.IGNORECASE)
# Almost any word may be in an address, so fewer are taken from one.
_AROUND_ADDRESS = re.compile(
    r"^(?:it's|that's|is|at),? |^(?:on|to) (?=\S+\.\w+\W?$|www |w w w )|(?:,? (?:please|thanks|and|or))?[.,]*$",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"(?<=\s)(?:you know|let me (?:see|think|check)|let's see|(?:hang|hold) on|what (?:was|is) it|like|odd|eh|mm+)"
    r"[,?]?\s",
    re.IGNORECASE,
)
_MOST_WORDS = 2  # at each edge: "at about"


def trimmings(text: str) -> list[str]:
    """The span less one word or more at its edges, the longest first."""
    starts, found = [text], []
    while len(starts) <= _MOST_WORDS and (opening := _OPENING.match(starts[-1])):
        starts.append(starts[-1][opening.end() :])
    for start in starts:
        found += [start, _CLOSING.sub("", start)]
    return list(dict.fromkeys(found))[1:]


def trimmed_address(text: str) -> str:
    return _AROUND_ADDRESS.sub("", text)


def without_asides(text: str) -> str:
    """As in "nine hundred and, let me see, twelve"."""
    return _ASIDE.sub("", text)
