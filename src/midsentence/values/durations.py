"""Reads lengths of time."""

from datetime import timedelta
from fractions import Fraction

from midsentence.values.numbers import SMALL, count_of_unit, signed_amount
from midsentence.values.reading import Reading, Words, without_ends

_DAY = 86400
SECONDS: dict[str, int | Fraction] = {"millisecond": Fraction(1, 1000)}
SECONDS |= {"second": 1, "minute": 60, "hour": 3600, "day": _DAY, "week": 7 * _DAY, "fortnight": 14 * _DAY}
SECONDS |= {"month": 30 * _DAY, "year": 365 * _DAY, "decade": 3650 * _DAY, "century": 36500 * _DAY}
_SHORT_NAMES = {
    "sec": "second",
    "min": "minute",
    "hr": "hour",
    "night": "day",
    "wk": "week",
    "yr": "year",
    "sleep": "day",
}
UNITS = {name + plural: _SHORT_NAMES.get(name, name) for name in (*SECONDS, *_SHORT_NAMES) for plural in ("", "s")}
UNITS |= {f"{name}'s": name for name in SECONDS} | {"h": "hour", "m": "minute", "centuries": "century"}
_IDLE_WORDS = ("the", "whole", "full", "good", "more", "extra", "further", "calendar", "straight", "solid", "long", "'")
WORKING = ("working", "business")
_NEXT_SMALLER = {"hour": "minute", "minute": "second"}


def read_duration(words: Words, context: str | None) -> Reading | None:
    """`context` is the unit of a number that names none. Working days have no one length, so are in doubt."""
    counted = without_ends(words, ("the", "next", "last", "past", "time"))
    words = counted if len(counted) > 1 else words  # "last year" is a date
    if context in SECONDS and signed_amount(without_ends(words, ("the", "another"))) is not None:
        words = (*words, context)
    lengths = lengths_of(tuple(word for word in words if word not in WORKING))
    if lengths is None:
        return None
    seconds = sum(count * SECONDS[unit] for unit, count in lengths.items())
    if seconds > timedelta.max.days * _DAY:
        return None
    is_uneven = any(word in WORKING for word in words)
    return Reading(timedelta(microseconds=round(seconds * 10**6)), ambiguous=is_uneven)


def lengths_of(words: Words) -> dict[str, Fraction] | None:
    """How many of each unit, from the largest down."""
    words = tuple("a" if word == "another" else word for word in words if word not in _IDLE_WORDS)
    if words[:1] == ("a",) and words[1:] and (words[1][0].isdigit() or words[1] in SMALL):  # "a full ten minutes"
        words = words[1:]
    lengths: dict[str, Fraction] = {}
    unit, start = None, 0
    for at, word in enumerate(words):
        if word not in UNITS:
            continue
        if unit and SECONDS[UNITS[word]] >= SECONDS[unit]:
            return None
        before = without_ends(words[start:at], ("and",))
        is_lone = not at and not word.endswith("s") and len(word) > 2  # "hour and a half"
        count = Fraction(1) if is_lone else count_of_unit(before)
        if count is None or count < 0:
            return None
        unit, start = UNITS[word], at + 1
        lengths[unit] = count
    if unit is None:
        return None
    if rest := words[start:]:
        if (total := count_of_unit(("zero",), rest)) is not None:
            lengths[unit] += total
        elif unit in _NEXT_SMALLER and (count := signed_amount(without_ends(rest, ("and",)))) and 1 <= count < 60:
            lengths[_NEXT_SMALLER[unit]] = count
        else:
            return None
    return lengths
