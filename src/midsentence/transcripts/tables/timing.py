"""Reads the times in a table's cells."""

import re
from collections.abc import Mapping, Sequence

from midsentence.transcripts.notation.times import clock_seconds, in_seconds

Cells = Mapping[str, str]  # of one row, by the kind of column

_THOUSANDS_SPACE = re.compile(r"(?<=\d)\s(?=\d{3}\b)")
_CLOCK = re.compile(r"(?:\d{1,3}:)?\d{1,3}:[0-5]?\d(?:[.,]\d{1,9})?")
_FRAME = re.compile(r"(?<=^\d\d[:;]\d\d[:;]\d\d)[:;]\d\d$")  # of a timecode. The file does not say how long one lasts.
_NUMBER = re.compile(r"[-+]?(?:\d++[.,]?\d*+|\.\d++)(?:[eE][-+]?\d++)?s?")
_MISTYPED_CLOCK = re.compile(r"\d++(?::\d*+)++")  # "00:09:025" costs its row a time, and not the table its words
_MISSING = {"", "na", "n/a", "nan", "null", "none", "-"}
_SLOWEST_WORD = 20  # seconds. Whole numbers that would make words longer than this are milliseconds.
_EARLIEST_DATE = 1e11  # a larger number is a date, in milliseconds since 1970


def is_time(cell: str) -> bool:
    cell = _bare(cell)
    return bool(_CLOCK.fullmatch(cell) or _NUMBER.fullmatch(cell) or _FRAME.search(cell))


def time_unit(rows: Sequence[Cells], start_name: str) -> int | None:
    """How many of the table's units make a second, or None if it does not time its rows. Dates are not such times."""
    timed = [cells for cells in rows if is_time(cells.get("start", ""))]
    if not timed:
        return None
    if re.search(r"ms\W*$|msec|milli", start_name.lower()):
        return 1000
    numbers = [_bare(cells[kind]) for cells in timed for kind in ("start", "end") if cells.get(kind)]
    if "sec" in start_name.lower() or not all(map(_is_whole_number, numbers)):
        return 1
    values = [float(number) for number in numbers]
    if min(values) > _EARLIEST_DATE:
        return None
    lengths = [float(_bare(cells["end"])) - float(_bare(cells["start"])) for cells in timed if cells.get("end")]
    spoken_for = sum(lengths) if lengths else max(values) - min(values)
    return 1000 if spoken_for > _SLOWEST_WORD * sum(len(cells["text"].split()) for cells in timed) else 1


def row_times(cells: Cells, per_second: int) -> tuple[float | None, float | None]:
    """A row's start and end, in seconds."""
    start, end, duration = (_seconds(cells.get(kind, ""), per_second) for kind in ("start", "end", "duration"))
    if end is None and start is not None and duration is not None:
        end = round(start + duration, 6)
    return start, end


def _bare(cell: str) -> str:
    return _THOUSANDS_SPACE.sub("", cell.strip("[]()"))


def _is_whole_number(cell: str) -> bool:
    return bool(re.fullmatch(r"\d{1,15}(?:\.\d{1,15})?(?:[eE]\+?\d\d?)?", cell)) and float(cell).is_integer()


def _seconds(cell: str, per_second: int) -> float | None:
    cell = _FRAME.sub("", _bare(cell)).replace(";", ":")
    if _CLOCK.fullmatch(cell):
        return clock_seconds(cell)
    if cell.lower() in _MISSING or _MISTYPED_CLOCK.fullmatch(cell):
        return None
    return in_seconds(cell.replace(",", ".").removesuffix("s") if _NUMBER.fullmatch(cell) else cell, per_second)
