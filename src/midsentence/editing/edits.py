"""Applies edits to a text, and combines those of one pass with those of the next."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from midsentence.results import Edit

# Which kind names several edits that have become one. A correction comes first.
_RANKS = {"hesitation": 1, "value": 2, "punctuation": 3, "capital": 4}


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text with the edits made. They are in order, and do not overlap."""
    pieces, position = [], 0
    for edit in edits:
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join(pieces) + text[position:]


def position_after(edits: Iterable[Edit], position: int) -> int:
    """Where a position comes to lie once the edits are made. One inside an edit goes to that edit's start."""
    growth = 0
    for edit in edits:
        if edit.end > position:
            return min(position, edit.start) + growth
        growth += _growth(edit)
    return position + growth


class _Placed(NamedTuple):
    """An edit's extent in the text between two passes, which the first wrote and the second read."""

    start: int
    end: int
    edit: Edit
    is_first: bool


def compose_edits(first: Sequence[Edit], second: Sequence[Edit], result: str) -> tuple[Edit, ...]:
    """Combine two passes into edits of the original text.

    Edits that overlap become one, with the kind and `p` of the least sure correction among them, if there is one.

    Args:
        first: The edits of the original text.
        second: The edits of the text that `first` makes.
        result: The text that `second` makes.
    """
    composed = []
    first_growth = second_growth = 0
    for group in _overlapping([*_as_written(first), *(_Placed(e.start, e.end, e, is_first=False) for e in second)]):
        start, end = group[0].start, max(placed.end for placed in group)
        original_start, result_start = start - first_growth, start + second_growth
        first_growth += sum(_growth(placed.edit) for placed in group if placed.is_first)
        second_growth += sum(_growth(placed.edit) for placed in group if not placed.is_first)
        chief = min((placed.edit for placed in group), key=lambda edit: (_RANKS.get(edit.kind, 0), edit.p))
        text = result[result_start : end + second_growth]
        composed.append(chief._replace(start=original_start, end=end - first_growth, text=text))
    return tuple(composed)


def _growth(edit: Edit) -> int:
    return len(edit.text) - (edit.end - edit.start)


def _as_written(edits: Iterable[Edit]) -> Iterator[_Placed]:
    growth = 0
    for edit in edits:
        start = edit.start + growth
        yield _Placed(start=start, end=start + len(edit.text), edit=edit, is_first=True)
        growth += _growth(edit)


def _overlapping(edits: Iterable[_Placed]) -> list[list[_Placed]]:
    groups: list[list[_Placed]] = []
    end = 0
    for placed in sorted(edits, key=lambda placed: (placed.start, placed.end)):
        if placed.start >= end:
            groups.append([])
        groups[-1].append(placed)
        end = max(end, placed.end)
    return groups
