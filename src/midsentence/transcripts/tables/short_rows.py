"""Puts the cells of a row that has too few into the columns that they fit."""

from collections.abc import Sequence
from itertools import combinations
from math import comb

from midsentence.errors import InputError
from midsentence.transcripts.notation.names import is_name
from midsentence.transcripts.tables.columns import Columns
from midsentence.transcripts.tables.timing import is_time

_MOST_PLACINGS = 1000  # that are compared for one row


class ShortRows:
    """Learns what each column holds from the table's complete rows."""

    def __init__(self, complete: Sequence[Sequence[str]], width: int, columns: Columns) -> None:
        self._width, self._text = width, columns["text"]
        complete = [row for row in complete if row[self._text]]
        self._seen = [{row[at] for row in complete} - {""} for at in range(width)]
        self._shapes = [set(map(_shape, seen)) for seen in self._seen]
        for kind, shape in {"start": "time", "end": "time", "duration": "time", "speaker": "name"}.items():
            if kind in columns:
                self._shapes[columns[kind]].add(shape)

    def is_padded(self, cells: Sequence[str]) -> bool:
        """Whether it is a short row that a spreadsheet has filled out, leaving its words in an earlier column."""
        misplaced = (_shape(cell) == "words" and self._fit(cell, at) < 0 for at, cell in enumerate(cells[: self._text]))
        return not cells[self._text] and any(misplaced)

    def placed(self, cells: Sequence[str]) -> dict[int, str]:
        """The cells by column. Of placings that fit equally well, the one furthest left is taken."""
        if self._text < len(cells) and all(self._fit(cell, at) > 0 for at, cell in enumerate(cells) if cell):
            return dict(enumerate(cells))  # only the last cells are missing
        if comb(self._width, len(cells)) > _MOST_PLACINGS:
            raise InputError(f"the row has {len(cells)} cells, not {self._width}; add the empty ones")
        placings = combinations(range(self._width), len(cells))
        best = max(placings, key=lambda placing: sum(map(self._fit, cells, placing)))
        return dict(zip(best, cells, strict=True))

    def _fit(self, cell: str, column: int) -> int:
        """Words fit the text column best, unless they are a value that another column is known to hold."""
        if not cell:
            return 0
        shape = _shape(cell)
        if column == self._text:
            return {"time": 0, "name": 2, "words": 4}[shape]
        if cell in self._seen[column] and shape != "time":
            return 3
        return 1 if shape in self._shapes[column] or not self._shapes[column] else -2


def _shape(cell: str) -> str:
    if is_time(cell):
        return "time"
    return "name" if is_name(cell) and not cell.endswith(".") else "words"
