"""Reads the rows of CoNLL-U, a sentence at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from typing import Any, NamedTuple

import conllu
from conllu.exceptions import ParseException

from midsentence.errors import InputError

Row = dict[str, Any]
_COLUMNS = 10
_MOST_LINES = 10_000  # of one sentence


class Table(NamedTuple):
    """One sentence's rows, before their labels are read."""

    line: int
    rows: conllu.TokenList  # of its words
    glued: set[int]  # the keys of those with no space before them
    written: dict[int, str]  # a contraction's spelling under its first word's key, and nothing under the others'


def read_tables(lines: Iterable[str]) -> Iterator[Table]:
    numbered = enumerate((line.strip() for line in lines), 1)
    for has_text, group in groupby(numbered, key=lambda pair: bool(pair[1])):
        if not has_text:
            continue
        block = list(islice(group, _MOST_LINES + 1))
        if len(block) > _MOST_LINES:
            raise InputError(
                f"line {block[0][0]}: more than {_MOST_LINES:,} lines with no blank line to end the sentence"
            )
        for number, line in block:
            if not line.startswith("#") and line.count("\t") < _COLUMNS - 1:
                raise InputError(f"line {number}: expected {_COLUMNS} columns separated by tabs")
        if any(not line.startswith("#") for _, line in block):
            with in_sentence(block[0][0]):
                table = _parse(block[0][0], [line for _, line in block])
            yield table


@contextmanager
def in_sentence(line: int) -> Iterator[None]:
    try:
        yield
    except (ParseException, ValueError) as error:
        raise InputError(f"sentence at line {line}: {error}") from error


def _parse(first_line: int, lines: list[str]) -> Table:
    width = max(line.count("\t") for line in lines if not line.startswith("#")) + 1
    fields = [*conllu.parser.DEFAULT_FIELDS, *(f"role{n}" for n in range(width - _COLUMNS))]
    table = conllu.parse_token_and_metadata("\n".join(lines), fields, {"deps": lambda line, i: None})
    glued: set[int] = set()
    written: dict[int, str] = {}
    covered = 0  # the last word in any range so far
    for row in table:
        if row["id"] is None:
            raise ValueError("a word has no number")
        first, kind, last = row["id"] if isinstance(row["id"], tuple) else (row["id"], "", row["id"])
        if kind == "-":
            if first <= covered or last > len(table):
                raise ValueError(f"the range {first}-{last} overlaps another, or runs past the last word")
            covered = last
            glued.update(range(first, last))
            written |= {first - 1: row["form"], **dict.fromkeys(range(first, last), "")}
        if kind != "." and misc(row).get("SpaceAfter") == "No":
            glued.add(last)
    rows = conllu.TokenList([row for row in table if isinstance(row["id"], int)], table.metadata)
    if [row["id"] for row in rows] != list(range(1, len(rows) + 1)):
        raise ValueError("words are not numbered 1, 2, 3 ...; is a blank line missing or extra?")
    return Table(first_line, rows, glued, written)


def misc(row: Row) -> dict[str, str]:
    return row["misc"] or {}
