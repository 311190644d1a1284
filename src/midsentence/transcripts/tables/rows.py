"""Turns rows of cells into passages, for delimited text, Word's tables and JSON's records alike."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from midsentence.errors import InputError
from midsentence.transcripts.lines import sampled
from midsentence.transcripts.named_columns import Named
from midsentence.transcripts.notation.markup import brackets_mark_overlaps, spoken
from midsentence.transcripts.passages import Passage, cue_passage, on_line, section_break
from midsentence.transcripts.plain.inline import inline_speakers, split_turns
from midsentence.transcripts.plain.layout import Opening, find_layout
from midsentence.transcripts.tables.columns import Columns, find_columns, speaker_column
from midsentence.transcripts.tables.short_rows import ShortRows
from midsentence.transcripts.tables.timing import row_times, time_unit


class Row(NamedTuple):
    line: int
    cells: list[str]  # as they are written, with any spaces around them
    starts_conversation: bool = False


def read_rows(names: Sequence[str], rows: Iterable[Row], named: Named, separator: str = " ") -> Iterator[Passage]:
    """Read a table.

    Args:
        names: Its header, or an empty name for each column.
        rows: The rows below that.
        named: The columns that the user has named.
        separator: What stood between the cells, to rejoin a text that was not put in quotes.
    """
    sample, rows = sampled(rows, lambda row: sum(map(len, row.cells)) + len(row.cells))
    if not sample:
        return
    table = _Table(names, sample, named, separator)
    conversation = None
    for row in rows:
        with on_line(row.line):
            cells = table.cells_of(row)
            passages = table.passages(row.line, cells)
        if row.starts_conversation or (cells.get("conversation") or conversation) != conversation:
            conversation = cells.get("conversation")
            yield section_break(row.line)
        yield from passages


class _Table:
    """What a table's first rows show of its columns, times and speakers."""

    def __init__(self, names: Sequence[str], sample: Sequence[Row], named: Named, separator: str) -> None:
        self._width, self._separator = len(names), separator
        complete = [[cell.strip() for cell in row.cells] for row in sample if len(row.cells) >= self._width]
        self._columns: Columns = find_columns(names, complete, named)
        texts = [cells[self._columns["text"]] for cells in complete]
        # Beside whole dialogues, a column such as "name" is not their speaker.
        fewest = 2 if "speaker" in self._columns and any(cells[self._columns["speaker"]] for cells in complete) else 1
        self._dialogue = None if named.get("speaker") else _Dialogue.of(texts, fewest)
        has_speakers = self._dialogue or "speaker" in self._columns or "speaker" in named
        if not has_speakers and (at := speaker_column(names, complete, self._columns)) is not None:
            self._columns["speaker"] = at
        self._short_rows = ShortRows(complete, self._width, self._columns)
        first_cells = []
        for row in sample:
            with on_line(row.line):
                first_cells.append(self.cells_of(row))
        start_name = names[self._columns["start"]] if "start" in self._columns else ""
        self._per_second = time_unit(first_cells, start_name)
        self._has_overlaps = brackets_mark_overlaps(texts)
        # With nothing to link its rows, a table of sentences is a list, such as one of commands.
        is_linked = self._per_second or self._dialogue or self._columns.keys() & {"speaker", "conversation"}
        self._is_list = not is_linked and any(" " in cells["text"] for cells in first_cells)

    def cells_of(self, row: Row) -> dict[str, str]:
        """A row's cells by the kind of their column."""
        cells, text = [cell.strip() for cell in row.cells], self._columns["text"]
        if len(cells) == self._width and self._short_rows.is_padded(cells):
            cells = list(filter(None, cells))
        by_column = self._short_rows.placed(cells) if len(cells) < self._width else dict(enumerate(cells))
        if any(cells[self._width :]):
            if text != self._width - 1:
                raise InputError(f"the row has {len(cells)} cells, not {self._width}; put its text in quotes")
            by_column[text] = self._separator.join(row.cells[text:]).strip()
        return {kind: by_column.get(at, "") for kind, at in self._columns.items()}

    def passages(self, line: int, cells: dict[str, str]) -> list[Passage]:
        start, end = row_times(cells, self._per_second) if self._per_second else (None, None)
        text = cells["text"] + cells.get("punctuation", "")
        turns = self._dialogue.turns(text) if self._dialogue else []
        passages = []
        for turn in turns or [Opening(name=cells.get("speaker") or None, start=None, end=None, rest=text)]:
            words = spoken(turn.rest, has_overlaps=self._has_overlaps)
            times = (start, end) if turn.start is None else (turn.start, turn.end)
            passages.append(cue_passage(line, turn.name, words, *times)._replace(closes=self._is_list))
        is_whole_conversation = len({turn.name for turn in turns}) > 1 and start is None
        return [*passages, section_break(line)] if is_whole_conversation else passages


class _Dialogue:
    """Reads cells that name their own speakers, as a plain text does."""

    def __init__(self, cells: Sequence[str]) -> None:
        self._inline = inline_speakers([line for cell in cells for line in _lines(cell)])
        self._layout = find_layout([text for cell in cells for text in self._texts(cell)])

    @classmethod
    def of(cls, cells: Sequence[str], fewest: int) -> "_Dialogue | None":
        """None unless at least a third of the cells name `fewest` speakers or more."""
        dialogue = cls(cells)
        labelled = sum(len({turn.name for turn in dialogue.turns(cell)} - {None}) >= fewest for cell in cells)
        return dialogue if labelled and 3 * labelled >= sum(map(bool, cells)) else None

    def turns(self, cell: str) -> list[Opening]:
        """Each line of the cell, with the speaker and times that hold for it."""
        turns = [Opening(name=None, start=None, end=None, rest="")]
        for text in self._texts(cell):
            last = turns[-1]
            opening = self._layout.opening(text, expects_words=last.starts_turn and not last.rest)
            turns.append(
                opening._replace(name=opening.name or last.name) if opening.starts_turn else last._replace(rest=text)
            )
        return turns[1:]

    def _texts(self, cell: str) -> list[str]:
        return [turn.strip() for line in _lines(cell) for turn in split_turns(line, self._inline)]


def _lines(cell: str) -> list[str]:
    """Some exports write a line break inside a cell as a backslash and "n"."""
    return [line.strip() for line in cell.replace("\\n", "\n").splitlines() if line.strip()]
