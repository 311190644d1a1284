"""Gathers rows into stretches of one voice, and gives every word a start and an end."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, groupby, islice, pairwise
from typing import NamedTuple

from midsentence.errors import InputError
from midsentence.formats.subtitles.rows import Row, WrittenWord

SLOW_SPEECH = 0.15  # seconds a character; a cue that gives its words longer than this holds silence
_USUAL_SPEECH = 0.07
_LONGEST_WORD = _LONGEST_PAUSE = 1.5  # seconds
_TURN_WEIGHT = 16  # characters that each turn counts for besides its own, so that a bare "No." can be read
_MOST_UNTIMED_ROWS = 1000  # before the first time
_ENOUGH_WORDS = 200  # to lay out at once


class Timed(NamedTuple):
    """A written word with its time in seconds."""

    text: str
    start: float
    end: float
    break_cost: int


class Stretch(NamedTuple):
    """Words of one turn that may share a cue."""

    words: list[Timed]
    speaker: str | None
    settings: str
    is_estimated: bool  # the words' times are shares of a cue's


@dataclass
class _Group:
    """Rows that share a cue's time, or consecutive rows of one turn whose words have their own times."""

    rows: list[Row]
    start: float
    end: float | None
    size: int = 0  # in words

    def takes(self, row: Row, start: float, end: float | None) -> bool:
        last = self.rows[-1]
        if row.settings != last.settings or (row.cue is None) != (last.cue is None):
            return False
        if row.cue is None:
            return _is_same_turn(last, row) and self.size < _ENOUGH_WORDS
        return start == self.start and self.end in (None, end)


def stretches_of(rows: Iterable[Row], longest_cue: float) -> Iterator[Stretch]:
    """The stretches, in the rows' order. `longest_cue` is in seconds.

    Raises:
        InputError: If the rows have no times.
    """
    for group, following in pairwise(chain(_groups(_checked(rows)), [None])):
        assert group is not None
        if group.rows[0].cue is None:
            yield from _between_pauses(group.rows)
        else:
            yield from _turns(group.rows, group.start, _end_of(group, following, longest_cue))


def _checked(rows: Iterable[Row]) -> Iterator[Row]:
    rest, held = iter(rows), []
    for row in islice(rest, _MOST_UNTIMED_ROWS):
        held.append(row)
        if row.cue is None or row.cue[0] is not None:
            return chain(held, rest)
    if held:
        raise InputError("subtitles need times, and these words have none; use --to fluent")
    return rest


def _groups(rows: Iterable[Row]) -> Iterator[_Group]:
    """A row with no time, such as a title, starts where the one before it ends."""
    group, latest = None, 0.0
    for row in rows:
        given_start, end = row.cue or (row.words[0].start, row.words[-1].end or row.words[-1].start)
        start = latest if given_start is None else given_start
        end = end if end is not None and end > start else None
        if group and group.takes(row, start, end):
            group.rows.append(row)
            group.end = end
        else:
            if group:
                yield group
            group = _Group(rows=[row], start=start, end=end)
        group.size += len(row.words)
        latest = start if end is None else end
    if group:
        yield group


def _is_same_turn(row: Row, following: Row) -> bool:
    return row.speaker == following.speaker and not following.starts_turn


def _end_of(group: _Group, following: _Group | None, longest_cue: float) -> float:
    """A cue with no end lasts until the next, unless that is far longer than its words could take."""
    if group.end is not None:
        return group.end
    characters = sum(_characters(row.words) for row in group.rows)
    if following and following.start > group.start:
        return min(following.start, group.start + max(longest_cue, SLOW_SPEECH * characters))
    return group.start + max(1, _USUAL_SPEECH * characters)


def _turns(rows: Sequence[Row], start: float, end: float) -> Iterator[Stretch]:
    firsts = [at for at in range(len(rows)) if at == 0 or not _is_same_turn(rows[at - 1], rows[at])]
    turns = [[word for row in rows[first:stop] for word in row.words] for first, stop in pairwise([*firsts, len(rows)])]
    shares = _shares([_TURN_WEIGHT + _characters(words) for words in turns], start, end)
    for first, words, share in zip(firsts, turns, shares, strict=True):
        row = rows[first]
        yield Stretch(words=_shared_out(words, *share), speaker=row.speaker, settings=row.settings, is_estimated=True)


def _characters(words: Iterable[WrittenWord]) -> int:
    return sum(len(word.text) + 1 for word in words)


def _shares(weights: Iterable[int], start: float, end: float) -> Iterator[tuple[float, float]]:
    """The time divided in proportion to the weights, as starts and ends."""
    edges = list(accumulate(weights, initial=0))
    return pairwise(start + (end - start) * edge / edges[-1] for edge in edges)


def _shared_out(words: Sequence[WrittenWord], start: float, end: float) -> list[Timed]:
    """Each word gets a share of the time by its length."""
    shares = _shares((_characters([word]) for word in words), start, end)
    return [
        Timed(text=word.text, start=first, end=last, break_cost=word.break_cost)
        for word, (first, last) in zip(words, shares, strict=True)
    ]


def _between_pauses(rows: Sequence[Row]) -> Iterator[Stretch]:
    runs: list[list[Timed]] = []
    for word in _with_own_times(word for row in rows for word in row.words):
        last = runs[-1][-1] if runs else None
        if last and last.start - _LONGEST_PAUSE <= word.start <= last.end + _LONGEST_PAUSE:
            start = max(word.start, last.start)  # recognisers' times can step back a little
            runs[-1].append(word._replace(start=start, end=max(word.end, start)))
        else:
            runs.append([word])
    for run in runs:
        yield Stretch(words=run, speaker=rows[0].speaker, settings=rows[0].settings, is_estimated=False)


def _with_own_times(words: Iterable[WrittenWord]) -> Iterator[Timed]:
    for (start, end), run in groupby(words, lambda word: (word.start, word.end)):
        assert start is not None
        together = list(run)
        if end is None or end < start:
            end = start + _USUAL_SPEECH * _characters(together)
        # Captions let the word before a silence last until the next one.
        yield from _shared_out(together, start, min(end, start + _LONGEST_WORD * len(together)))
