"""Punctuation, capitals and pauses. They bear on where utterances and turns end and on repairs, but on no role."""

import math
from functools import lru_cache

CUES = 9
PUNCTUATION_CUES = 4
CLOSING_CUES = PUNCTUATION_CUES + 2
Cues = tuple[float, ...]
NO_CUES: Cues = (0.0,) * CUES
_TIMING, _STYLE = slice(5, 7), slice(7, 9)
# Seconds. The training meetings are cut at every longer pause, so one would end even "i want to fly to".
_LONGEST_PAUSE = 1.9


def gap_cues(punctuation: str, word: str, pause: float | None, before: Cues | None) -> Cues:
    """`punctuation` stands before `word`, after `pause` seconds. `before` is the last word's cues, if there is one.

    Two cues say how the text has been written so far: where there is punctuation, its absence is evidence too.
    """
    capital = word[0].isupper() and word != "I"
    if before is NO_CUES and not punctuation and not capital and pause is None:
        return NO_CUES
    punctuated, capitalised = (0.0, word[0].isupper()) if before is None else before[_STYLE]
    timing = (0.0, 0.0) if pause is None else (1.0, math.log1p(10 * min(max(pause, 0.0), _LONGEST_PAUSE)) / 2)
    style = float(punctuated or bool(punctuation)), float(capitalised)
    cues = (*punctuation_cues(punctuation[:8]), float(capital), *timing, *style)
    return cues if any(cues) else NO_CUES


def closing_cues(punctuation: str, last_word: Cues) -> Cues:
    """How speech has stopped: the punctuation after its last word, and the pause before that word."""
    return punctuation_cues(punctuation[:8]) + last_word[_TIMING]


def is_punctuated(cues: Cues | None) -> bool:
    return cues is not None and bool(cues[_STYLE.start])


def unpunctuated(cues: Cues) -> Cues:
    return (*cues[: _STYLE.start], 0.0, *cues[_STYLE.start + 1 :])


@lru_cache(maxsize=256)
def punctuation_cues(punctuation: str) -> Cues:
    """Whether there is a full stop, a question or exclamation mark, a comma, and a dash or the like."""
    trails_off = ".." in punctuation or "…" in punctuation
    return (
        float(("." in punctuation or "。" in punctuation) and not trails_off),
        float(any(character in punctuation for character in "?!？！")),
        float("," in punctuation),
        float(trails_off or any(character in punctuation for character in ";:-–—")),
    )
