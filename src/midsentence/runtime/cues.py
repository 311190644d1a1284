"""Punctuation, capitals and pauses before a word. They bear on where utterances end, and on nothing else."""

import math
from functools import lru_cache

CUES = 9
Cues = tuple[float, ...]
NO_CUES: Cues = (0.0,) * CUES
_STYLE = slice(7, 9)
# Seconds. The training meetings are cut at every longer pause, so one would end even "i want to fly to".
_LONGEST_PAUSE = 1.9


def gap_cues(marks: str, word: str, pause: float | None, before: Cues | None) -> Cues:
    """`marks` stand before `word`, after `pause` seconds. `before` is the last word's cues, or None at the start.

    Two cues say how the text has been written so far: where there is punctuation, its absence is evidence too.
    """
    capital = word[0].isupper() and word != "I"
    if before is NO_CUES and not marks and not capital and pause is None:
        return NO_CUES
    punctuated, capitalised = (0.0, word[0].isupper()) if before is None else before[_STYLE]
    timing = (0.0, 0.0) if pause is None else (1.0, math.log1p(10 * min(max(pause, 0.0), _LONGEST_PAUSE)) / 2)
    cues = (*_mark_cues(marks[:8]), float(capital), *timing, float(punctuated or bool(marks)), float(capitalised))
    return cues if any(cues) else NO_CUES


def is_punctuated(cues: Cues | None) -> bool:
    return cues is not None and bool(cues[_STYLE.start])


def unpunctuated(cues: Cues) -> Cues:
    return (*cues[: _STYLE.start], 0.0, *cues[_STYLE.start + 1 :])


@lru_cache(maxsize=256)
def _mark_cues(marks: str) -> Cues:
    trails_off = ".." in marks or "…" in marks
    return (
        float(("." in marks or "。" in marks) and not trails_off),
        float(any(mark in marks for mark in "?!？！")),
        float("," in marks),
        float(trails_off or any(mark in marks for mark in ";:-–—")),
    )
