"""Gives a span to the reader of its kind, with what its context adds."""

import datetime
from functools import lru_cache
from typing import NamedTuple

from midsentence.regions import writes_day_first
from midsentence.values import trimming
from midsentence.values.addresses import read_email, read_url
from midsentence.values.codes import has_shape, read_code
from midsentence.values.context import BIRTH, EXPIRY, FUTURE, PAST, Context, read_context
from midsentence.values.dates import is_whole_birth_date, read_date
from midsentence.values.durations import read_duration
from midsentence.values.money import read_money
from midsentence.values.numbers import read_number, read_ordinal, read_percent
from midsentence.values.quantities import read_quantity
from midsentence.values.reading import LONGEST, Reading, Resolved, combined, words_of
from midsentence.values.times import read_time

NAMES = ("person", "place", "organisation")


class _Standpoint(NamedTuple):
    """When and where words are read. With no `now`, a reading's unit and doubt hold for any day."""

    now: datetime.date | None
    region: str | None
    day_first: bool


def readings(
    kind: str,
    text: str,
    *,
    now: datetime.date | None = None,
    day_first: bool | None = None,
    past: bool = False,
    context: str | None = None,
    region: str | None = None,
    prefer: str | None = None,
) -> tuple[Resolved, ...]:
    """Every reading that a value's words allow, the likeliest first. The arguments are those of `resolve`."""
    reading = read_today(kind, text, now, day_first, past, context, region, prefer)
    return () if reading is None else (reading.value, *reading.others)


def read_today(
    kind: str,
    text: str,
    now: datetime.date | None,
    day_first: bool | None,
    past: bool,
    context: str | None,
    region: str | None,
    prefer: str | None = None,
) -> Reading | None:
    """A reading whose doubt is that of one day. On a Friday, "next Monday" can mean only one thing."""
    known = read_context(context)
    if kind == "date" and known.hint not in (BIRTH, EXPIRY):
        if prefer:
            known = known._replace(hint=prefer, hint_is_sure=True)
        elif known.hint is None:
            known = known._replace(hint=PAST if past else FUTURE)
    standpoint = _Standpoint(
        now=now or datetime.datetime.now(),
        region=region,
        day_first=writes_day_first(region) if day_first is None else day_first,
    )
    return _read(kind, text, known, standpoint)


def resolve(
    kind: str,
    text: str,
    *,
    now: datetime.date | None = None,
    day_first: bool | None = None,
    past: bool = False,
    context: str | None = None,
    region: str | None = None,
    prefer: str | None = None,
) -> Resolved | None:
    """The likeliest reading of a value's words, or None if they cannot be read.

    Args:
        kind: The value's kind.
        text: Its fluent spelling.
        now: The day or moment that "tomorrow" counts from. The default is the clock's.
        day_first: Whether "3 4 1979" is the third of April. The default is the region's.
        past: Whether a date with no year is the last such day, where the context does not say.
        context: What `interpret` gave for it.
        region: The speaker's country.
        prefer: "future" or "past", to set the direction of a date whose own words leave it open.

    Example:
        >>> resolve("time", "quarter to eight in the evening")
        datetime.time(19, 45)
    """
    found = readings(kind, text, now=now, day_first=day_first, past=past, context=context, region=region, prefer=prefer)
    return found[0] if found else None


def describe(kind: str, text: str, context: str | None = None, region: str | None = None) -> tuple[str | None, bool]:
    """A value's unit, and whether it is ambiguous. It never looks at the clock.

    Example:
        >>> describe("money", "twelve fifty", "GBP")
        ('GBP', True)
    """
    reading = read_timelessly(kind, text, context, region)
    return (None, False) if reading is None else (reading.unit, reading.ambiguous)


def is_readable(kind: str, text: str, context: str | None = None, region: str | None = None) -> bool:
    """Whether a value can be read, on some day at least. It never looks at the clock."""
    return read_timelessly(kind, text, context, region) is not None


def is_well_formed(kind: str, text: str, context: str | None = None) -> bool:
    """Whether a value can be read and is all that was asked for: a whole date of birth, a code of the right shape.

    Example:
        >>> is_well_formed("code", "nine oh two one", "zip")
        False
    """
    reading, known = read_timelessly(kind, text, context, None), read_context(context)
    if reading is None:
        return False
    if kind == "code" and known.unit is not None:
        return has_shape(str(reading.value), known.unit)
    if kind == "date" and known.hint == BIRTH:
        return any(is_whole_birth_date(words_of(wording)) for wording, _ in trimming.wordings(text))
    return True


def read_timelessly(kind: str, text: str, context: str | None, region: str | None) -> Reading | None:
    """A reading whose unit and doubt hold on any day. If it depends on the clock, its value is only an example."""
    read = _read_cached if len(text) <= LONGEST else _read_cached.__wrapped__
    return read(kind, text, context, region)


@lru_cache(maxsize=2048)  # a stream asks again at every word
def _read_cached(kind: str, text: str, context: str | None, region: str | None) -> Reading | None:
    standpoint = _Standpoint(now=None, region=region, day_first=writes_day_first(region))
    return _read(kind, text, read_context(context), standpoint)


def _read(kind: str, text: str, context: Context, standpoint: _Standpoint) -> Reading | None:
    if kind in NAMES:
        return Reading(text) if text else None
    if len(text) > LONGEST:
        return read_code(text, context.unit) if kind == "code" else None
    if kind in ("email", "url"):
        text = trimming.trimmed_address(text)
    reading = _read_with_retries(kind, text, context, standpoint)
    return reading._replace(ambiguous=True) if reading and context.in_doubt else reading


def _read_with_retries(kind: str, text: str, context: Context, standpoint: _Standpoint) -> Reading | None:
    """The first wording that can be read. A word at a code's edge may be letters, so it goes only to fit a shape."""
    unshaped = None
    for wording, is_doubtful in trimming.wordings(text):
        completed = (f"{wording} {ending}".strip() for ending in context.endings or ("",))
        reading = combined(
            _read_exactly(kind, words, context, standpoint) for words in completed if words[LONGEST:] == ""
        )
        if reading is None:
            continue
        reading = reading._replace(ambiguous=True) if is_doubtful or len(context.endings) > 1 else reading
        if kind != "code" or has_shape(str(reading.value), context.unit or "phone"):
            return reading
        if wording == text or is_doubtful or context.unit is None:
            unshaped = unshaped or reading
    return unshaped


def _read_exactly(kind: str, text: str, context: Context, standpoint: _Standpoint) -> Reading | None:
    now, region, day_first = standpoint
    match kind:
        case "number":
            return read_number(words_of(text))
        case "ordinal":
            return read_ordinal(words_of(text))
        case "percent":
            return read_percent(words_of(text))
        case "money":
            return read_money(words_of(text), context.unit, region)
        case "quantity":
            return read_quantity(text, context.unit)
        case "date":
            return read_date(words_of(text), context, now, region=region, day_first=day_first)
        case "time":
            return read_time(words_of(text), context, now)
        case "duration":
            return read_duration(words_of(text), context.unit)
        case "code":
            return read_code(text, context.unit)
        case "email":
            return read_email(text)
        case "url":
            return read_url(text)
    return None
