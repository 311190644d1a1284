"""Tables with a column of text, parted by commas, semicolons, tabs or pipes."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from midsentence.errors import InputError
from midsentence.transcripts.lines import Line, sampled, sampled_lines, whole_lines
from midsentence.transcripts.notation.markup import brackets_mark_overlaps, spoken
from midsentence.transcripts.notation.times import clock_seconds, in_seconds
from midsentence.transcripts.passages import LineError, Passage, cue_passage, on_line, section_break
from midsentence.transcripts.tables.columns import Columns, find_columns

_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')
_RULE = re.compile(r"[\s|:+`-]*+")  # under the header of a Markdown table, or the fence around one
_THOUSANDS_SPACE = re.compile(r"(?<=\d)\s(?=\d{3}\b)")
_CLOCK = re.compile(r"(?:\d{1,3}:)?\d{1,3}:[0-5]?\d(?:[.,]\d{1,9})?")
_FRAME = re.compile(r"(?<=^\d\d[:;]\d\d[:;]\d\d)[:;]\d\d$")  # of a timecode. The file does not say how long one lasts.
_NUMBER = re.compile(r"[-+]?(?:\d++[.,]?\d*+|\.\d++)(?:[eE][-+]?\d++)?s?")
_MISSING = {"", "na", "n/a", "nan", "null", "none", "-"}
_SLOWEST_WORD = 20  # seconds. Whole numbers that would make words longer than this are milliseconds.


class _Row(NamedTuple):
    line: int
    cells: dict[str, str]  # by the kind of column


def read_table(lines: Iterable[Line]) -> Iterator[Passage]:
    sample, lines = sampled_lines(whole_lines(lines))
    if not any(line.text.strip() for line in sample):
        return
    if not (columns := find_columns(sample, is_table=True)):
        raise InputError('no column of text was found; give the table a header that names one "text"')
    first_rows, rows = sampled(_rows(lines, sample, columns), lambda row: sum(map(len, row.cells.values())))
    per_second = _time_unit(first_rows, columns)
    stands_alone = not per_second and not columns.by_kind.keys() & {"speaker", "conversation"}
    stands_alone = stands_alone and any(" " in row.cells["text"] for row in first_rows)
    has_overlaps = brackets_mark_overlaps(row.cells["text"] for row in first_rows)
    conversation = None
    for line, cells in rows:
        if cells.get("conversation", conversation) != conversation:
            conversation = cells["conversation"]
            yield section_break(line)
        with on_line(line):
            start, end = _times(cells, per_second) if per_second else (None, None)
        text = spoken(cells["text"] + cells.get("punctuation", ""), has_overlaps=has_overlaps)
        yield cue_passage(line, cells.get("speaker") or None, text, start, end)._replace(closes=stands_alone)


def _rows(lines: Iterable[Line], sample: Sequence[Line], columns: Columns) -> Iterator[_Row]:
    text_column = columns.by_kind["text"]
    below_header = dropwhile(lambda line: line.number <= columns.header_line, lines)
    if _has_row_a_line(sample, columns):
        rows = _split_lines(below_header, columns.separator)
    else:
        is_padded = any(re.search(rf'{re.escape(columns.separator)} +"(?!")', line.text) for line in sample)
        rows = _split_csv(below_header, columns.separator, is_padded)
    for number, cells in rows:
        if [cell.strip() for cell in cells] == columns.names or _RULE.fullmatch("".join(cells)):
            continue
        if any(cell.strip() for cell in cells[columns.width :]):
            if text_column != columns.width - 1:
                raise LineError(number, f"the row has {len(cells)} cells, not {columns.width}; put its text in quotes")
            cells[text_column:] = [columns.separator.join(cells[text_column:])]
        if len(cells) == 1:  # a note under the table, or the only column
            yield _Row(number, {"text": cells[0].strip()})
        elif text_column < len(cells):
            yield _Row(
                number, {kind: _tidy(kind, cells[at]) for kind, at in columns.by_kind.items() if at < len(cells)}
            )


def _tidy(kind: str, cell: str) -> str:
    return _THOUSANDS_SPACE.sub("", cell.strip()) if kind in ("start", "end", "duration") else cell.strip()


def _has_row_a_line(sample: Sequence[Line], columns: Columns) -> bool:
    """Whisper and Markdown quote nothing, so a quotation mark there is the speaker's, and joins no lines."""
    texts = [line.text for line in sample if line.number > columns.header_line and line.text.strip()]
    if columns.separator not in "\t|":
        return False
    return all(text.count(columns.separator) == columns.width - 1 or '"' not in text for text in texts)


def _split_lines(lines: Iterable[Line], separator: str) -> Iterator[tuple[int, list[str]]]:
    for line in lines:
        yield line.number, [_unquoted(cell) for cell in line.text.rstrip("\n").split(separator)]


def _unquoted(cell: str) -> str:
    return quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(cell.strip())) else cell


def _split_csv(lines: Iterable[Line], separator: str, is_padded: bool) -> Iterator[tuple[int, list[str]]]:
    """`is_padded` says that spaces may stand before a cell's opening quotation mark."""
    numbers: list[int] = []  # of the lines of the row being read

    def texts() -> Iterator[str]:
        for line in lines:
            numbers[1:] = [] if numbers else [line.number]
            yield line.text.rstrip(" \n") + "\n"

    try:
        for cells in csv.reader(texts(), delimiter=separator, skipinitialspace=is_padded, strict=True):
            yield numbers.pop(), cells
    except csv.Error as error:
        raise LineError(numbers[0], f"the row has a stray quotation mark, or too long a cell ({error})") from error


def _time_unit(rows: Sequence[_Row], columns: Columns) -> int | None:
    """How many of the table's units make a second, or None if it does not time its rows. Dates are not such times."""
    timed = [row.cells for row in rows if _is_time(row.cells.get("start", ""))]
    if not timed:
        return None
    name = columns.names[columns.by_kind["start"]].lower() if columns.names else ""
    if re.search(r"ms\W*$|msec|milli", name):
        return 1000
    numbers = [cells[kind] for cells in timed for kind in ("start", "end") if cells.get(kind)]
    if "sec" in name or not all(map(_is_whole_number, numbers)):
        return 1
    lengths = [float(cells["end"]) - float(cells["start"]) for cells in timed if cells.get("end")]
    spoken_for = sum(lengths) if lengths else max(map(float, numbers)) - min(map(float, numbers))
    return 1000 if spoken_for > _SLOWEST_WORD * sum(len(cells["text"].split()) for cells in timed) else 1


def _is_whole_number(cell: str) -> bool:
    return bool(re.fullmatch(r"\d{1,15}(?:\.\d{1,15})?(?:[eE]\+?\d\d?)?", cell)) and float(cell).is_integer()


def _is_time(cell: str) -> bool:
    return bool(_CLOCK.fullmatch(cell) or _NUMBER.fullmatch(cell) or _FRAME.search(cell))


def _times(cells: dict[str, str], per_second: int) -> tuple[float | None, float | None]:
    start, end, duration = (_seconds(cells.get(kind, ""), per_second) for kind in ("start", "end", "duration"))
    if end is None and start is not None and duration is not None:
        end = round(start + duration, 6)
    return start, end


def _seconds(cell: str, per_second: int) -> float | None:
    cell = _FRAME.sub("", cell).replace(";", ":")
    if _CLOCK.fullmatch(cell):
        return clock_seconds(cell)
    if cell.lower() in _MISSING:
        return None
    return in_seconds(cell.replace(",", ".").removesuffix("s") if _NUMBER.fullmatch(cell) else cell, per_second)
