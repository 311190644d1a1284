"""Finds the separator and the header of a table in text."""

import csv
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple

from midsentence.transcripts.lines import Line
from midsentence.transcripts.named_columns import Named
from midsentence.transcripts.notation.markup import ends_sentence
from midsentence.transcripts.notation.names import is_person
from midsentence.transcripts.tables.columns import are_speakers, header_columns, kind_of
from midsentence.transcripts.tables.timing import is_time

_SEPARATORS = "\t,;|"
_TITLE_LINES = 50  # that may stand above the header
_SAMPLE_LINES = 200


class Shape(NamedTuple):
    """How a table is written.

    Attributes:
        separator: What stands between its cells.
        header_line: The number of the line that names its columns, or 0 if none does.
        names: The cells of that line, or an empty name for each column.
    """

    separator: str
    header_line: int
    names: list[str]


def is_table(sample: Sequence[Line], named: Named) -> bool:
    """Whether a text with no telling suffix is a table: it has a header above rows as wide, or rows with speakers."""
    lines = [line for line in sample if line.text.strip()]
    if _with_header(lines, named, needs_rows=True):
        return True
    return any(_has_speakers_and_text(_even_rows(lines, separator), named) for separator in "\t|")


def table_shape(sample: Sequence[Line], named: Named) -> Shape:
    """The shape of a text that is known to be a table."""
    lines = [line for line in sample if line.text.strip()]
    if shape := _with_header(lines, named, needs_rows=False):
        return shape
    # No name is known, so the first row is a header if it looks like one and unlike the rows below.
    even = {separator: _even_rows(_below_titles(lines, separator), separator) for separator in _SEPARATORS}
    separator = max(even, key=lambda one: (bool(even[one]), lines[0].text.count(one)))
    rows = even[separator] or [_cells(lines[0].text, separator)]
    if not _looks_like_header(rows):
        return Shape(separator=separator, header_line=0, names=[""] * len(rows[0]))
    number = next(line.number for line in lines if _cells(line.text, separator) == rows[0])
    return Shape(separator=separator, header_line=number, names=rows[0])


def _with_header(lines: Sequence[Line], named: Named, needs_rows: bool) -> Shape | None:
    """The first line that names a text column and another above rows as wide, or else the line that names most."""
    headers = []
    for position, line in enumerate(lines[:_TITLE_LINES]):
        below = lines[position + 1 :][:20]
        for known, separator, names in sorted(_headers(line, named), key=lambda header: -header[0]):
            shape = Shape(separator=separator, header_line=line.number, names=names)
            as_wide = sum(row.text.count(separator) + 1 >= len(names) for row in below)
            if known > 1 and 2 * as_wide > len(below):
                return shape
            headers.append((known, shape))
    return max(headers, key=lambda header: header[0])[1] if headers and not needs_rows else None


def _headers(line: Line, named: Named) -> list[tuple[int, str, list[str]]]:
    """For each separator with which the line names a text column: how many columns it names, and its cells."""
    headers = []
    for separator in _SEPARATORS:
        names = _cells(line.text, separator)
        columns = header_columns(names, named)
        if "text" in columns and not names[columns["text"]].endswith((".", "!")):  # "Speech." was said
            headers.append((len(columns), separator, names))
    return headers


def _cells(text: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([text[:10_000].rstrip("\n")], delimiter=separator), [])]


def _below_titles(lines: Sequence[Line], separator: str) -> list[Line]:
    """The lines from the first with two cells that hold something, less the empty rows, rules and fences."""

    def filled(line: Line) -> int:
        return sum(any(map(str.isalnum, cell)) for cell in _cells(line.text, separator))

    return [line for line in dropwhile(lambda line: filled(line) < 2, lines[:_SAMPLE_LINES]) if filled(line)]


def _even_rows(lines: Sequence[Line], separator: str) -> list[list[str]]:
    """The rows of the commonest width, if nearly all lines have it."""
    rows = [_cells(line.text, separator) for line in lines[:_SAMPLE_LINES]]
    width, count = max(Counter(map(len, rows)).items(), key=lambda pair: pair[1], default=(0, 0))
    is_even = width > 1 and count >= max(2, 0.8 * len(rows))
    return [row for row in rows if len(row) == width] if is_even else []


def _looks_like_header(rows: Sequence[Sequence[str]]) -> bool:
    """When in doubt it is not, since a header's words are not read."""
    first, below = rows[0], rows[1:]
    if len(first) < 2 or any(is_time(cell) or cell.endswith((".", "!")) or len(cell.split()) > 4 for cell in first):
        return False
    columns = list(zip(*below, strict=True))
    if any(name and name in cells for name, cells in zip(first, columns, strict=False)):
        return False
    above_stops = any(2 * sum(map(ends_sentence, cells)) > len(cells) for cells in columns) and not any(
        map(ends_sentence, first)
    )
    return above_stops or any(map(kind_of, first)) or any(all(map(is_time, cells)) for cells in columns)


def _has_speakers_and_text(rows: Sequence[Sequence[str]], named: Named) -> bool:
    """Whether one column holds sentences, and the others hold names, times or codes."""
    if not rows or "text" in named:
        return bool(rows)
    columns = sorted(zip(*rows, strict=True), key=_words)
    text = columns.pop()
    # "Ann:<tab>Hello" is plain text, where a turn may run over several lines.
    speakers = [cells for cells in columns if are_speakers(cells) and not any(cell.endswith(":") for cell in cells)]
    others = [cells for cells in columns if cells not in speakers]
    return bool(speakers) and _words(text) > len(rows) and all(_words(cells) <= len(rows) for cells in others)


def _words(cells: Sequence[str]) -> int:
    return sum(1 if is_person(cell) else len(cell.split()) for cell in cells)
