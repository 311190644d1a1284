"""A value as a few words of text, for people and for a table's cell."""

import datetime
from collections.abc import Iterable

from midsentence.results import Value

_NAMES = ("person", "place", "organisation")
_FAR_APART = (datetime.datetime(2001, 2, 3, 4, 5), datetime.datetime(2087, 9, 20, 15, 50))


def with_reading(value: Value) -> str:
    """Such as "fifty dollars = 50 USD". A reading that is in doubt, or depends on the clock, is left out."""
    if value.ambiguous or value.kind in _NAMES:
        return value.text
    moments = _FAR_APART if value.kind in ("date", "time", "duration") else _FAR_APART[:1]
    reading, *others = {value.resolve(now) for now in moments}
    if reading is None or others:
        return value.text
    if isinstance(reading, datetime.timedelta):
        written = f"{reading.total_seconds():.15g} s"
    else:
        written = f"{reading} {value.unit}" if value.unit else str(reading)
    return value.text if written == value.text else f"{value.text} = {written}"


def listed(values: Iterable[Value]) -> str:
    return "; ".join(f"{value.kind}: {with_reading(value)}" for value in values)
