"""What every reader of a span starts from and ends with: its plain words, and what they stand for."""

import datetime
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from midsentence.text.tokens import normalise

Words = tuple[str, ...]
Resolved = int | Decimal | datetime.date | datetime.time | datetime.timedelta | str

LONGEST = 300  # characters in any value but a code or a name; longer ones are not read
HESITATIONS = frozenset(("uh", "um", "er", "erm", "uhm", "umm", "ah", "hmm"))
_SIGNS = str.maketrans(
    {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3", "º": "°", "−": "-", "–": "-", "”": '"', "″": '"'}
)
# "12,50" and "0,125" cannot be thousands. Nor can the stops of "1.250,50" and "1.250.000" be decimal points.
_DECIMAL_COMMA = re.compile(
    r"(?<![\d,.])(?:\d+,\d\d?|0,\d+|\d{1,3}(?:\.\d{3})+,\d+|\d{1,3}(?:\.\d{3}){2,})"
    r"(?![,.]?\d)"
)
_FROM_DECIMAL_COMMA = str.maketrans(",", ".", ".")
_WORD = re.compile(
    r"""
      \d{1,3} (?:,\d\d)* (?:,\d{3})+ (?!\d) (?:\.\d+)?  # 1,250.50, and India's 1,25,000
    | \d+ (?:st|nd|rd|th) \b
    | \d+ (?:\.\d+)*
    | (?<!\w) \.\d+
    | \b [a-z]{1,3} \$                                  # A$, US$
    | [^\W\d_]+ (?:'[^\W\d_]+)*
    | (?<![\w"']) - (?=[\d$£€₹¥.] | [a-z]{1,3}\$)       # a minus, but not a hyphen
    | (?<=\d) - (?=\d)                                  # a dash between figures
    | ^ - (?=\s[\d$£€])
    | [^\s.,;!?()“…—-]
    """,
    re.VERBOSE,
)


class Reading(NamedTuple):
    """What a span stands for, in which unit, and whether a listener would check it. `others` are less likely."""

    value: Resolved
    unit: str | None = None
    ambiguous: bool = False
    others: tuple[Resolved, ...] = ()


def combined(readings: Iterable[Reading | None]) -> Reading | None:
    """The first reading, with those that differ from it as its others. If there are any, it is ambiguous."""
    found = list(filter(None, readings))
    if not found:
        return None
    first, *others = dict.fromkeys(value for reading in found for value in (reading.value, *reading.others))
    is_ambiguous = bool(others) or any(reading.ambiguous for reading in found)
    return Reading(first, unit=found[0].unit, ambiguous=is_ambiguous, others=tuple(others))


@lru_cache(maxsize=1024)
def words_of(text: str) -> Words:
    """Lower-case words, figures and signs, without punctuation or hesitations: "$1,200" is ("$", "1200")."""
    plain = normalise(" ".join(text.translate(_SIGNS).split()))
    plain = _DECIMAL_COMMA.sub(lambda found: found[0].translate(_FROM_DECIMAL_COMMA), plain)
    return tuple([word.replace(",", "") for word in _WORD.findall(plain) if word not in HESITATIONS])


def is_digits(word: str) -> bool:
    return word.isascii() and word.isdigit()


def without_ends(words: Words, unwanted: Words) -> Words:
    """The words less any of `unwanted` at either end."""
    kept = [at for at, word in enumerate(words) if word not in unwanted]
    return words[kept[0] : kept[-1] + 1] if kept else ()


def phrases(listed: str) -> set[Words]:
    """The words of each phrase in a list with commas."""
    return {tuple(phrase.split()) for phrase in listed.split(", ")}


def split_at(words: Words, links: Iterable[str]) -> tuple[Words, str, Words] | None:
    """The words before the first and longest of some links, that link, and the words after it."""
    text = " ".join(words)
    found = [(text.index(f" {link} "), -len(link), link) for link in links if f" {link} " in text]
    if not found:
        return None
    at, _, link = min(found)
    return tuple(text[:at].split()), link, tuple(text[at + len(link) + 1 :].split())
