"""Decides where utterances end, from the forward layers' scores alone, so that streams and bulk parsing agree."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from midsentence.decoding.thresholds import Thresholds
from midsentence.text.tokens import new_record

LONGEST_UTTERANCE = 128  # words; one that grows past this is closed at its likeliest boundary
_SHORTEST_FORCED = 16  # words; so that a forced boundary makes real room
_HEARD = np.tri(LONGEST_UTTERANCE, k=-1, dtype=bool)  # which of a text's scores are for gaps after its first word


class Gap(NamedTuple):
    """What was known when one word was heard."""

    scores: Sequence[float]  # logits of a boundary before this word, before the last, before the one before that ...
    may_start: bool


def logit(probability: float) -> float:
    return math.log(probability / (1 - probability))


class Segmenter:
    """All of its arguments and results are word indices."""

    def __init__(self, thresholds: Thresholds, split: bool) -> None:
        self._likely = [logit(probability) if split else math.inf for probability in thresholds.boundary]
        self._least, self._certain = min(self._likely), logit(thresholds.certain_boundary)

    def settle(self, gaps: Sequence[Gap], heard: int, start: int, undecided: int) -> tuple[list[int], int]:
        """Called once word `heard - 1` has come. The open utterance began at `start`; gaps from `undecided` wait.

        Gives the words at which new utterances now surely start, and the first gap that still waits.
        """
        scores, cuts = gaps[heard - 1].scores, []
        last_settled = heard - len(scores)
        if max(scores) > self._least:
            waiting = range(max(undecided, start + 1), heard)
            last_settled = max([last_settled, *(gap for gap in waiting if scores[heard - 1 - gap] > self._certain)])
            cuts = [gap for gap in waiting if gap <= last_settled and self._is_likely(gaps, heard, gap)]
        if heard - (cuts[-1] if cuts else start) > LONGEST_UTTERANCE:
            choices = range(start + _SHORTEST_FORCED, heard)
            cuts = [max(choices, key=lambda gap: (gaps[gap].may_start, _score(gaps, heard, gap)))]
        return cuts, max(undecided, last_settled + 1)

    def pending_cuts(self, gaps: Sequence[Gap], start: int, undecided: int) -> list[int]:
        """Where utterances would start, among the gaps that wait, if the speech ended here."""
        heard = len(gaps)
        if heard <= start + 1 or max(gaps[heard - 1].scores) <= self._least:
            return []
        return [gap for gap in range(max(undecided, start + 1), heard) if self._is_likely(gaps, heard, gap)]

    def starts(self, scores: NDArray[np.float32], may_start: Iterable[bool]) -> list[int]:
        """The first word of each utterance of a whole text, from its scores [words, gaps]."""
        words, lags = scores.shape
        if words <= LONGEST_UTTERANCE and not (scores[_HEARD[:words, :lags]] > np.float64(self._least)).any():
            return [0]
        gaps = [new_record(Gap, fields) for fields in zip(scores.tolist(), may_start, strict=True)]
        starts, undecided = [0], 0
        for heard in range(1, words + 1):
            cuts, undecided = self.settle(gaps, heard, starts[-1], undecided)
            starts += cuts
        return starts + self.pending_cuts(gaps, starts[-1], undecided)

    def _is_likely(self, gaps: Sequence[Gap], heard: int, gap: int) -> bool:
        lag = heard - 1 - gap
        return gaps[heard - 1].scores[lag] > self._likely[min(lag, len(self._likely) - 1)] and gaps[gap].may_start


def _score(gaps: Sequence[Gap], heard: int, gap: int) -> float:
    """The best-informed score of a boundary before word `gap`."""
    lag = min(len(gaps[gap].scores) - 1, heard - 1 - gap)
    return gaps[gap + lag].scores[lag]
