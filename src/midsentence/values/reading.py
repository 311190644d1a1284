"""What every reader of a span starts from and ends with: its plain words, and what they stand for."""

import datetime
import re
from decimal import Decimal
from typing import NamedTuple

from midsentence.text.tokens import normalise

Words = tuple[str, ...]
Resolved = int | Decimal | datetime.date | datetime.time | datetime.timedelta | str

HESITATIONS = frozenset(("uh", "um", "er", "erm", "uhm", "umm", "ah", "hmm"))
_SIGNS = str.maketrans(
    {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3", "º": "°", "−": "-", "–": "-", "”": '"', "″": '"'}
)
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(\d+),(\d\d)(?!,?\d)")
_WORD = re.compile(
    r"""
      \d{1,3} (?:,\d\d)* (?:,\d{3})+ (?!\d) (?:\.\d+)?  # 1,250.50, and India's 1,25,000
    | \d+ (?:st|nd|rd|th) \b
    | \d+ (?:\.\d+)*
    | (?<!\w) \.\d+
    | [^\W\d_]+ (?:'[^\W\d_]+)*
    | (?<![\w"']) - (?=[\d$£€.]) | (?<=\d) - (?=\d)     # a minus, or a dash between figures: not a hyphen
    | ^ - (?=\s\d)
    | [^\s.,;!?()“…—-]
    """,
    re.VERBOSE,
)


class Reading(NamedTuple):
    """What a span stands for, in which unit, and whether its words allow another reading."""

    value: Resolved
    unit: str | None = None
    ambiguous: bool = False


def words_of(text: str) -> Words:
    """Lower-case words, figures and signs, without punctuation or hesitations: "$1,200" is ("$", "1200")."""
    plain = normalise(" ".join(text.translate(_SIGNS).split()))
    if "," in plain:
        plain = _DECIMAL_COMMA.sub(r"\1.\2", plain)
    return tuple([word.replace(",", "") for word in _WORD.findall(plain) if word not in HESITATIONS])


def is_digits(word: str) -> bool:
    return word.isascii() and word.isdigit()


def without_ends(words: Words, unwanted: Words) -> Words:
    """The words less any of `unwanted` at either end."""
    kept = [at for at, word in enumerate(words) if word not in unwanted]
    return words[kept[0] : kept[-1] + 1] if kept else ()
