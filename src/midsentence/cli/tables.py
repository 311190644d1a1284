"""Writes the answer to a question as CSV, JSON lines, or aligned columns."""

import datetime
import sys
from collections.abc import Iterable, Iterator, Sequence

from midsentence.formats.escaping import json_line, printable
from midsentence.formats.table import csv_lines

_WIDEST = 60


def write_table(to: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    if to == "csv":
        sys.stdout.write(csv_lines([columns]))
        texts: Iterable[str] = (csv_lines([row]) for row in rows)
    elif to == "jsonl":
        texts = (json_line(dict(zip(columns, map(_for_json, row), strict=True))) for row in rows)
    else:
        texts = aligned(columns, list(rows))
    for text in texts:
        sys.stdout.write(text)


def aligned(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """Numbers are set to the right. A very long cell pushes its own row out, and no other."""
    table = [columns, *([_cell(cell) for cell in row] for row in rows)]
    widths = [min(max(map(len, column)), _WIDEST) for column in zip(*table, strict=True)]
    are_numbers = [any(type(row[at]) in (int, float) for row in rows) for at in range(len(columns))]
    for row in table:
        cells = zip(row, widths, are_numbers, strict=True)
        padded = [cell.rjust(width) if is_number else cell.ljust(width) for cell, width, is_number in cells]
        yield "  ".join(padded).rstrip() + "\n"


def _for_json(value: object) -> object:
    return value.isoformat() if isinstance(value, datetime.date) else value


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    return "(none)" if value is None else f"{value:,}" if type(value) is int else printable(str(value))
