"""Decides where utterances end, from the forward layers' scores alone, so that streams and bulk parsing agree."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

LONGEST = 128  # words; an utterance that grows past this is closed at its likeliest boundary
_SHORTEST_FORCED = 16  # words; so that a forced boundary makes real room
# As logits, by how many words have followed the new utterance's first. With all of them, 29% is enough: it gives the
# best F1 on held-out talk. With few, a wrong boundary would tear the last words from a sentence.
_LIKELY = (0.4, 0.0, -0.6, -0.9)
_LEAST = min(_LIKELY)
_CERTAIN = 4.0  # 98%: such a boundary does not wait for the rest of the look-ahead
_HEARD = np.tri(LONGEST, k=-1, dtype=bool)  # which of a text's scores are for gaps after its first word


class Gap(NamedTuple):
    """What was known when one word was heard."""

    scores: Sequence[float]  # for a boundary before this word, before the last, before the one before that ...
    allowed: bool  # whether an utterance may start at this word: not inside "don't"


def settle(gaps: Sequence[Gap], heard: int, start: int, undecided: int, split: bool) -> tuple[list[int], int]:
    """Called once word `heard - 1` has come. The open utterance began at `start`; gaps from `undecided` are pending.

    Gives the words at which new utterances now surely start, and the first gap that is still pending.
    """
    scores, cuts = gaps[heard - 1].scores, []
    oldest = heard - len(scores)
    last_settled = oldest
    if split and max(scores) > _LEAST:
        pending = range(max(undecided, start + 1), heard)
        last_settled = max([oldest, *(at for at in pending if scores[heard - 1 - at] > _CERTAIN)])
        cuts = [at for at in pending if at <= last_settled and gaps[at].allowed and _is_likely(scores, heard - 1 - at)]
    if heard - (cuts[-1] if cuts else start) > LONGEST:
        cuts = [max(range(start + _SHORTEST_FORCED, heard), key=lambda at: (gaps[at].allowed, _score(gaps, heard, at)))]
    return cuts, max(undecided, last_settled + 1)


def pending_cuts(gaps: Sequence[Gap], start: int, undecided: int, split: bool) -> list[int]:
    """Where utterances would start, among the pending gaps, if the speech ended here."""
    heard = len(gaps)
    if not split or not heard:
        return []
    scores = gaps[-1].scores
    pending = range(max(undecided, start + 1), heard)
    return [at for at in pending if _is_likely(scores, heard - 1 - at) and gaps[at].allowed]


def all_cuts(scores: NDArray[np.float32], allowed: Iterable[bool], split: bool) -> list[int]:
    """The first word of each utterance of a whole text, from its scores [words, gaps]."""
    if len(scores) <= LONGEST and not (split and (scores[_HEARD[: len(scores), : scores.shape[1]]] > _LEAST).any()):
        return [0]
    gaps = list(map(Gap, scores.tolist(), allowed))
    starts, undecided = [0], 0
    for heard in range(1, len(gaps) + 1):
        cuts, undecided = settle(gaps, heard, starts[-1], undecided, split)
        starts += cuts
    return starts + pending_cuts(gaps, starts[-1], undecided, split)


def _is_likely(scores: Sequence[float], lag: int) -> bool:
    return scores[lag] > _LIKELY[min(lag, len(_LIKELY) - 1)]


def _score(gaps: Sequence[Gap], heard: int, at: int) -> float:
    """The best-informed score of a boundary before word `at`."""
    lag = min(len(gaps[at].scores) - 1, heard - 1 - at)
    return gaps[at + lag].scores[lag]
