"""Retries a span that cannot be read without the words that are no part of its value: "at about", "you know"."""

import re
from collections.abc import Iterator

RETRIES = True  # if False, every span is read exactly as the network found it

# What a number is called, where it is named before it.
LABELS = ("extension", "ext", "room", "flat", "apartment", "flight", "gate", "seat", "pin", "ending", "number", "aged")
# No word here can change a value. "Under", "since", "from" and "to" can, so a span with one of them is not read.
_OPENING = re.compile(
    r"(?:ending in|on|at|in|for|with|about|around|approximately|roughly|just|only|exactly|maybe|like|say|is|was"
    rf"|it's|its|that's|so|{'|'.join(LABELS)})[\s,]+",
    re.IGNORECASE,
)
CLOSING_WORDS = (
    *("on", "at", "in", "for", "by", "until", "is", "was"),
    *("please", "thanks", "then", "instead", "each", "exactly", "ish", "odd", "or so"),
)
_CLOSING = re.compile(rf"[\s,-]+(?:{'|'.join(CLOSING_WORDS)})[.,?!]*$", re.IGNORECASE)
# Almost any word may be in an address, so fewer are taken from one.
_AROUND_ADDRESS = re.compile(
    r"^(?:it's|that's|is|at|oh(?=,)),? |^(?:on|to) (?=\S+\.\w+\W?$|www |w w w )|(?:,? (?:please|thanks|and|or))?[.,]*$",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"(?<=\s)(?:you know|let me (?:see|think|check)|let's see|(?:hang|hold) on|what (?:was|is) it|like|odd|eh|mm+)"
    r"[,?]?\s",
    re.IGNORECASE,
)
_MOST_WORDS = 2  # at each edge: "at about"


def wordings(text: str) -> Iterator[tuple[str, bool]]:
    """The span and then each shorter form to try, with whether a reading of that form is in doubt."""
    yield text, False
    if not RETRIES:
        return
    yield from ((trimmed, False) for trimmed in trimmings(text))
    # In "nine hundred and, let me see, twelve", the speaker may have begun again.
    if (shorter := _ASIDE.sub("", text)) != text:
        yield shorter, True


def trimmings(text: str) -> list[str]:
    """The span less one word or more at its edges, the longest first."""
    starts, found = [text], []
    while len(starts) <= _MOST_WORDS and (opening := _OPENING.match(starts[-1])):
        starts.append(starts[-1][opening.end() :])
    for start in starts:
        found += [start, _CLOSING.sub("", start)]
    return list(dict.fromkeys(found))[1:]


def trimmed_address(text: str) -> str:
    """An email or web address less the words around it."""
    return _AROUND_ADDRESS.sub("", text) if RETRIES else text
