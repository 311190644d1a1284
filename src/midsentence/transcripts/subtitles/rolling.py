"""Captions that show the same words more than once: they roll up, grow, or highlight a word at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

_MOST_CARRIED_ROWS = 10
_FEW = 4  # repeats: so few could be a speaker's own
_ABUTTING = 0.05  # seconds between two cues


@dataclass(slots=True)
class Word:
    """A written word of a cue."""

    text: str
    speaker: str | None
    start: float
    end: float
    starts_row: bool
    starts_voice: bool  # a dash or ">>" says that someone else speaks, but not who
    has_own_time: bool
    is_highlighted: bool


class Caption(NamedTuple):
    line: int
    start: float
    end: float
    words: list[Word]
    settings: str = ""


def read_once(captions: Iterable[Caption], sample: Sequence[Caption]) -> Iterable[Caption]:
    """Each caption with only its new words, if the file rolls or highlights. Otherwise a repeat was said twice."""
    if _highlights(sample):
        return _merge_highlights(captions)
    return _unroll(captions) if _rolls(sample) else captions


def _spelling(words: Sequence[Word]) -> list[tuple[str, str | None]]:
    return [(word.text, word.speaker) for word in words]


def _highlighted(caption: Caption) -> int | None:
    return next((index for index, word in enumerate(caption.words) if word.is_highlighted), None)


def _highlights(sample: Sequence[Caption]) -> bool:
    lit = [(caption, index) for caption in sample if (index := _highlighted(caption)) is not None]
    moves = sum(a < b and _spelling(one.words) == _spelling(other.words) for (one, a), (other, b) in pairwise(lit))
    return moves > 0 and moves >= len(sample) / 4


def _merge_highlights(captions: Iterable[Caption]) -> Iterator[Caption]:
    """A word is spoken while it is highlighted."""
    merged: Caption | None = None
    reached = -1
    for caption in captions:
        index = _highlighted(caption)
        is_same = merged is not None and _spelling(merged.words) == _spelling(caption.words)
        if merged and is_same and (index is None or index > reached):
            merged = merged._replace(end=caption.end)
        else:
            if merged:
                yield merged
            merged, reached = caption, -1
        if index is not None:
            # Until they are highlighted, which WhisperX never does to a number, later words keep this one's times.
            for word in merged.words[index:]:
                word.start, word.end = caption.start, caption.end
            reached = index
    if merged:
        yield merged


def _carried(before: Caption, caption: Caption) -> int:
    """How many of a caption's first words are the last rows of the one before it."""
    shown, spelling = _spelling(before.words), _spelling(caption.words)
    timed = [index for index, word in enumerate(caption.words) if word.has_own_time and word.start >= caption.start]
    if timed:  # a row that is being spoken is new, whatever it repeats
        del spelling[max(index for index in range(timed[0] + 1) if caption.words[index].starts_row or not index) :]
    row_starts = [index for index, word in enumerate(before.words) if word.starts_row][-_MOST_CARRIED_ROWS:]
    return next((len(shown) - index for index in row_starts if shown[index:] == spelling[: len(shown) - index]), 0)


def _rolls(sample: Sequence[Caption]) -> bool:
    pairs = [(before, caption) for before, caption in pairwise(sample) if before.words and caption.words]
    # YouTube shows a row word by word, and then again at rest.
    if any(word.has_own_time for pair in pairs if _carried(*pair) for word in pair[0].words):
        return True
    changes = [(before, caption) for before, caption in pairs if _spelling(before.words) != _spelling(caption.words)]
    carrying = [pair for pair in changes if _carried(*pair)]
    if len(carrying) <= _FEW:
        carrying = [pair for pair in carrying if not _could_be_said_again(*pair)]
    return len(carrying) >= max(2, 0.4 * len(changes))


def _could_be_said_again(before: Caption, caption: Caption) -> bool:
    """As in "No." and then "No. Not today.", or in any repeat after a gap."""
    is_whole_sentence = _carried(before, caption) == len(before.words) and before.words[-1].text[-1] in ".?!"
    return is_whole_sentence or caption.start - before.end > _ABUTTING


def _unroll(captions: Iterable[Caption]) -> Iterator[Caption]:
    before = None
    for caption in captions:
        yield caption._replace(words=caption.words[_carried(before, caption) :]) if before else caption
        before = caption
