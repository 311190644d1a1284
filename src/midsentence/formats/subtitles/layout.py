"""Divides a stretch of speech into cues and lines, at the edges that hinder a reader least."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from midsentence.formats.subtitles.timing import SLOW_SPEECH, Stretch

SHORTEST_CUE = 1.0  # seconds; a shorter one is hard to read
# These costs are on the scale of `breaks`. An empty line would cost `_EMPTY_LINE`, and a full one nothing.
_CUE, _BRIEF_CUE, _LINE, _EMPTY_LINE = 2, 4, 1, 5


class CueLimits(NamedTuple):
    """The most that one cue may hold. A word or a speaker's label that is longer than a line is still kept whole."""

    line_length: int = 42
    lines: int = 2
    seconds: float = 7.0


USUAL_LIMITS = CueLimits()


class Cue(NamedTuple):
    """What is shown at one time."""

    start: float
    end: float
    lines: list[str]
    speaker: str | None
    settings: str
    is_estimated: bool  # as for a `Stretch`


class _Layout(NamedTuple):
    cost: float
    edges: tuple[int, ...]  # the first word of each line, and one past the last word


def cues_of(stretch: Stretch, limits: CueLimits, label: str) -> Iterator[Cue]:
    """The stretch's cues, in order. `label` starts the first line of each, and counts in its length."""
    words = stretch.words
    for edges in _Divider(stretch, limits, len(label)).divide():
        lines = [" ".join(word.text for word in words[first:stop]) for first, stop in pairwise(edges)]
        yield Cue(
            start=words[edges[0]].start,
            end=words[edges[-1] - 1].end,
            lines=[(label + lines[0]).rstrip(), *lines[1:]],
            speaker=stretch.speaker,
            settings=stretch.settings,
            is_estimated=stretch.is_estimated,
        )


class _Divider:
    """Finds the cheapest division by dynamic programming, in time that grows with the number of words."""

    def __init__(self, stretch: Stretch, limits: CueLimits, label_length: int) -> None:
        self._words, self._is_estimated = stretch.words, stretch.is_estimated
        self._limits, self._label_length = limits, label_length
        self._columns = list(accumulate((len(word.text) + 1 for word in self._words), initial=0))

    def divide(self) -> list[tuple[int, ...]]:
        """The edges of each cue's lines."""
        size = len(self._words)
        if self._is_estimated and (whole := self._layouts(0).get(size)):  # a cue that fits keeps its times
            return [whole.edges]
        best = {0: _Layout(cost=0, edges=())}  # of the words before each index: the cost, and their last cue
        for first in range(size):
            # A cue's edge hinders twice as much as a line's.
            before = best[first].cost + _CUE + 2 * self._words[first].break_cost
            for stop, layout in self._layouts(first).items():
                cost = before + layout.cost + _BRIEF_CUE * (self._seconds(first, stop) < SHORTEST_CUE)
                if stop not in best or cost < best[stop].cost:
                    best[stop] = _Layout(cost=cost, edges=layout.edges)
        cues = [best[size].edges]
        while first := cues[-1][0]:
            cues.append(best[first].edges)
        return cues[::-1]

    def _layouts(self, first: int) -> dict[int, _Layout]:
        """The best layout of each cue that can start at this word, by the index after its last word."""
        reach = self._reach(first)
        found: dict[int, _Layout] = {}
        so_far = [_Layout(cost=0, edges=(first,))]
        for _ in range(self._limits.lines):
            longer: dict[int, _Layout] = {}
            for layout in so_far:
                for stop, cost in self._next_lines(layout, reach):
                    if stop not in longer or cost < longer[stop].cost:
                        longer[stop] = _Layout(cost=cost, edges=(*layout.edges, stop))
            so_far = list(longer.values())
            found |= {stop: new for stop, new in longer.items() if stop not in found or new.cost < found[stop].cost}
        found.pop(first, None)  # the label alone
        return found

    def _next_lines(self, layout: _Layout, reach: int) -> Iterator[tuple[int, float]]:
        """Where one more line could end, and what the layout would then cost."""
        start, length = layout.edges[-1], self._limits.line_length
        if start == reach:
            return
        is_first = len(layout.edges) == 1
        margin = self._columns[start] + 1 - self._label_length * is_first
        cost = layout.cost + _LINE + (0 if is_first else self._words[start].break_cost)
        for stop in range(start + 1, reach + 1):
            unused = 1 - (self._columns[stop] - margin) / length
            if unused < 0:
                if stop == start + 1:
                    leaves_label_alone = is_first and self._label_length and self._limits.lines > 1
                    yield (start if leaves_label_alone else stop), cost
                return
            yield stop, cost + _EMPTY_LINE * unused * unused

    def _reach(self, first: int) -> int:
        """The index after the last word that could be in a cue that starts at `first`."""
        room = self._limits.lines * (self._limits.line_length + 1)
        stop = first + 1
        while (
            stop < len(self._words)
            and self._columns[stop + 1] - self._columns[first] <= room
            and self._seconds(first, stop + 1) <= self._limits.seconds
        ):
            stop += 1
        return stop

    def _seconds(self, first: int, stop: int) -> float:
        """How long the words take to say. A few words in a long cue do not fill it."""
        seconds = self._words[stop - 1].end - self._words[first].start
        if self._is_estimated:
            return min(seconds, SLOW_SPEECH * (self._columns[stop] - self._columns[first]))
        return seconds
