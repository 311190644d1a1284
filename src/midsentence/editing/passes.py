"""Edits a text in passes until one changes nothing. So editing the result again changes nothing, with any model.

A long text is edited in overlapping windows, which can be parsed side by side. Their edges depend on the words near
them and not on their position, so a later pass meets most windows again, and skips those that needed no edit.
"""

import re
import zlib
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple, TypeVar

from midsentence.editing.code import masked
from midsentence.editing.edits import apply_edits, compose_edits, position_after
from midsentence.results import CleanText, Edit

_MOST_PASSES = 16
BATCH_WINDOWS = 32  # enough to fill the networks' batches
_SHORTEST, _LONGEST = 300, 900  # words that a window is to edit
_EDGE_RARITY = 150  # one word in so many may start a window
_BEFORE, _AFTER = 56, 20  # words of context; a correction reaches back 48
_WORD = re.compile(r"\S+")
Result = TypeVar("Result")


class Window(NamedTuple):
    """A part of a text with some context on either side, and the edits made to it so far."""

    text: str
    speech: str  # the text with its code masked
    own: range  # the characters that it is to edit
    edits: tuple[Edit, ...] = ()

    def is_code(self, start: int, end: int) -> bool:
        return self.text[start:end] != self.speech[start:end]

    def edited(self, edits: Sequence[Edit]) -> "Window":
        """With further edits, of its present text. Its code is then no longer masked."""
        if not edits:
            return self
        text = apply_edits(self.text, edits)
        start = self.own.start and position_after(edits, self.own.start)
        own = range(start, position_after(edits, self.own.stop))
        return Window(text=text, speech=text, own=own, edits=compose_edits(self.edits, edits, text))


EditWindows = Callable[[list[Window]], list[Window]]


def edit_in_passes(
    text: str, edit_windows: EditWindows, batch_windows: int = BATCH_WINDOWS
) -> Generator[None, None, CleanText]:
    """The edited text. It yields after each batch of windows, so that a server can do other work meanwhile."""
    result, settled = CleanText(text=text, edits=()), set[Window]()
    for _ in range(_MOST_PASSES):
        edits: list[Edit] = []
        pending = ((start, window) for start, window in _windows(result.text) if window not in settled)
        while batch := list(islice(pending, batch_windows)):
            for (start, _), window in zip(batch, edit_windows([window for _, window in batch]), strict=True):
                if not window.edits:
                    settled.add(window)
                elif not edits or edits[-1].end <= start + window.edits[0].start:  # else it waits for the next pass
                    edits += [edit._replace(start=start + edit.start, end=start + edit.end) for edit in window.edits]
            yield
        if not edits:
            return result
        edited = apply_edits(result.text, edits)
        result = CleanText(text=edited, edits=compose_edits(result.edits, edits, edited))
    return CleanText(text=text, edits=())  # a model that wears a text away pass by pass is not to be believed


def finished(steps: Generator[None, None, Result]) -> Result:
    """Run a generator to its end, and give what it returns."""
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: Result = stop.value
            return result


def _windows(text: str) -> Iterator[tuple[int, Window]]:
    """Each with the position of its first character."""
    speech = masked(text)
    if len(text) <= 2 * _LONGEST:
        yield 0, Window(text=text, speech=speech, own=range(len(text)))
        return
    starts = [0, *(word.start() for word in islice(_WORD.finditer(speech), 1, None)), len(text)]
    for first, end in pairwise(_edges(speech, starts)):
        start, stop = starts[max(first - _BEFORE, 0)], starts[min(end + _AFTER, len(starts) - 1)]
        own = range(starts[first] - start, starts[end] - start)
        yield start, Window(text=text[start:stop], speech=speech[start:stop], own=own)


def _edges(speech: str, starts: Sequence[int]) -> Iterator[int]:
    """The indices of the words at which windows start, and then the number of words."""
    words, edge = len(starts) - 1, 0
    while words - edge > _LONGEST:
        yield edge
        choices = range(edge + _SHORTEST, edge + _LONGEST - _AFTER)
        edge = next((at for at in choices if _may_start(speech[starts[at] : starts[at + 2]])), choices.stop)
    yield from (edge, words)


def _may_start(words: str) -> bool:
    letters = "".join(filter(str.isalpha, words.lower()))  # which formatting leaves as they are
    return not zlib.crc32(letters.encode(errors="replace")) % _EDGE_RARITY
