"""A speaker's text inside a picture: kept as text, measured, and cut between whole characters."""

import re
import unicodedata
from html import escape

# XML cannot hold most of these, even escaped, and the direction controls would turn the picture's own labels round.
_UNSAFE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")
_JOINER, _AS_EMOJI = "\u200d", "\ufe0f"
_FLAG = re.compile(r"[\U0001f1e6-\U0001f1ff]{2}")
_SKIN_TONE = re.compile(r"[\U0001f3fb-\U0001f3ff]")
_LONGEST_CHARACTER = 16  # code points; a kiss between two people with skin tones has ten


def inert(text: str) -> str:
    """Fit for HTML or XML, as content or in an attribute."""
    return escape(_UNSAFE.sub("\ufffd", text))


def shortened(text: str, most: int) -> str:
    """At most `most` characters, as a reader counts them."""
    characters = _graphemes(text[: (most + 1) * _LONGEST_CHARACTER])
    return "".join(characters if len(characters) <= most else [*characters[: most - 1], "…"])


def width_in_ems(text: str) -> float:
    """No less than it takes in the common sans-serif fonts. A picture cannot know which one will draw it."""
    return sum(map(_width, _graphemes(text)))


def _graphemes(text: str) -> list[str]:
    """Accents, joined emoji and flags stay whole."""
    found: list[str] = []
    for point in text:
        if found and len(found[-1]) < _LONGEST_CHARACTER and _continues(found[-1], point):
            found[-1] += point
        else:
            found.append(point)
    return found


def _continues(grapheme: str, point: str) -> bool:
    is_modifier = unicodedata.category(point) in ("Mn", "Me", "Cf") or _SKIN_TONE.match(point)
    return bool(is_modifier or grapheme.endswith(_JOINER) or _FLAG.fullmatch(grapheme + point))


def _width(grapheme: str) -> float:
    first = grapheme[0]
    if first > "\uffff" or _AS_EMOJI in grapheme or unicodedata.east_asian_width(first) in "WF":
        return 1.3
    if first in "iIjlfrt.,:;'’!-()":
        return 0.42
    if first in "mwMW@%#&+<=>^~" or not first.isascii():
        return 1.0
    return 0.79 if first.isupper() else 0.64
