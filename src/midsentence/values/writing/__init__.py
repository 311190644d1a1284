"""Writes a spoken value as people do: "$250", "7:30 p.m.", "March 3"."""

from collections.abc import Iterator

from midsentence.values.context import Context, read_context
from midsentence.values.reading import LONGEST, words_of
from midsentence.values.resolving import read_timelessly
from midsentence.values.writing.amounts import written_amounts
from midsentence.values.writing.calendar import written_date, written_time
from midsentence.values.writing.codes import written_code


def write(kind: str, text: str, context: str | None = None, region: str | None = None) -> str | None:
    """A value in figures and symbols, or None to leave its words as they are.

    The written form has exactly the readings of the spoken one, and holds nothing that was not said. So "seven thirty"
    is "7:30", with no half of the day, and "twelve fifty", which is either of two sums, stays in words.

    Args:
        kind: The value's kind.
        text: Its fluent spelling.
        context: What `interpret` gave for it.
        region: The speaker's country, which decides the order of a date and whose "$" is meant.

    Example:
        >>> write("money", "two hundred and fifty dollars")
        '$250'
    """
    known = read_context(context)
    spoken = read_timelessly(kind, text, context, region)
    if spoken is None or known.in_doubt or len(text) > LONGEST:
        return None
    if spoken.ambiguous and kind not in ("date", "time", "duration"):
        return None
    for written in filter(None, _candidates(kind, text, known, region)):
        if read_timelessly(kind, written, context, region) == spoken:
            return None if written == text else written
    return None


def _candidates(kind: str, text: str, context: Context, region: str | None) -> Iterator[str | None]:
    if kind == "date":
        yield written_date(words_of(text), region)
    elif kind == "time":
        yield written_time(words_of(text))
    elif kind == "code":
        yield written_code(text, context.unit, region)
    elif kind in ("email", "url"):
        reading = read_timelessly(kind, text, None, region)
        yield str(reading.value) if reading and " " in text else None
    elif kind in ("number", "ordinal", "percent", "money", "quantity", "duration"):
        yield from written_amounts(kind, text, context, region)
