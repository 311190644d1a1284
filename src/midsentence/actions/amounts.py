"""Gives an amount that was said in the unit that its field names, or in doubt if that cannot be done."""

import datetime
import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from midsentence import values
from midsentence.actions.beliefs import UNREADABLE, Belief, doubted, one_of
from midsentence.actions.fields import Field
from midsentence.actions.queries import spaced
from midsentence.values import Resolved
from midsentence.values.durations import SECONDS, UNITS, lengths_of
from midsentence.values.reading import words_of

_CENTS = ("cents", "pence", "pennies")
_NOT_UNITS = ("in", "a", "an", "as", "at", "to", "of", "on", "or", "by", "per", "for", "is", "s", "second")
_MOST_WORDS = 60  # of a description


class _Units(NamedTuple):
    """Those that a field's name or description speaks of."""

    of_time: str | None
    others: frozenset[str]  # symbols and currency codes
    is_in_cents: bool


def as_amount(
    field: Field, kind: str, text: str, readings: Sequence[Resolved], unit: str | None, is_ambiguous: bool
) -> Belief:
    """`readings`, `unit` and `is_ambiguous` are those of the text as a value of this kind."""
    named = _units_of(field.name, field.description)
    numbers = [number for reading in readings for number in _numbers(reading, text, named)]
    if named.is_in_cents and kind in ("money", "number"):
        numbers = [100 * number for number in numbers] + (numbers if kind == "number" or unit is None else [])
    if not numbers:
        return UNREADABLE
    if kind == "number" and is_ambiguous and len(numbers) == 1 and numbers[0] >= 100:
        # Said in two groups, as "fifty-four twenty" and "twenty nineteen" are, it may have a point between them.
        numbers.append(Decimal(numbers[0]) / 100)
    allowed = [number for number in numbers if field.allows(number)]
    belief = one_of(allowed or numbers, is_ambiguous and len(allowed) in (0, len(numbers)))
    is_other_unit = kind in ("money", "quantity") and unit and named.others and unit not in named.others
    return doubted(belief) if is_other_unit and _names_unit(kind, text, named) else belief


def _names_unit(kind: str, text: str, named: _Units) -> bool:
    """Whether the words themselves give a unit that none of the field's could be: "pounds" may be GBP or lb."""
    said = {values.describe(other, text)[0] for other in ("money", "quantity")} - {None}
    is_money = any(len(unit) == 3 and unit.isupper() for unit in named.others)
    return bool(said) and not said & named.others and (kind == "money") == is_money


def _numbers(reading: Resolved, text: str, named: _Units) -> list[int | Decimal]:
    if isinstance(reading, int | Decimal):
        return [reading]
    if isinstance(reading, str):
        return [int(reading)] if reading.isascii() and reading.isdigit() and len(reading) < 20 else []
    if not isinstance(reading, datetime.timedelta):
        return []
    lengths = lengths_of(words_of(text)) or {}
    unit = named.of_time or (next(iter(lengths)) if len(lengths) == 1 else None)
    if unit is None:
        return []
    if unit == "month" and lengths and set(lengths) <= {"year", "month"}:
        count = 12 * lengths.get("year", 0) + lengths.get("month", 0)
        return [Decimal(count.numerator) / count.denominator]
    return [Decimal(str(reading.total_seconds())) / Decimal(str(float(SECONDS[unit])))]


@lru_cache(maxsize=1024)
def _units_of(name: str, description: str) -> _Units:
    sources = [re.findall(r"°?[^\W\d_]+", text)[:_MOST_WORDS] for text in (spaced(name), description)]
    words = [word for source in sources for word in source if word.lower() not in _NOT_UNITS]
    # "Hours per day" counts hours, and "price per night" counts no time at all.
    of_time = (UNITS[word.lower()] for word in words if word.lower() in UNITS and word.lower().endswith(("s", "min")))
    units = {values.describe(kind, f"2 {word}")[0] for word in words for kind in ("money", "quantity")}
    return _Units(
        of_time=next(of_time, None),
        others=frozenset(filter(None, units)),
        is_in_cents=any(word.lower() in _CENTS for word in words),
    )
