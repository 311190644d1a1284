"""Finds the runs of words that bear on a field, with the other places where each may begin and end."""

from typing import NamedTuple

import numpy as np

from midsentence.actions.labels import OPERATIONS
from midsentence.decoding.arrays import Floats

_WEAKEST = 0.25  # for a run to count beside a stronger one
_LEEWAY = 3  # words by which an edge may move
_FAINT = 0.03


class Run(NamedTuple):
    words: range
    strength: float  # the probability that it bears on the field, if the strongest run does
    operations: dict[str, float]
    extents: dict[range, float]

    @property
    def operation(self) -> str:
        return max(self.operations, key=self.operations.__getitem__)


def find_runs(operations: Floats, first: int) -> list[Run]:
    """In order. operations [N, OPERATIONS] are probabilities, and no run spans the prompt's end at `first`."""
    activity = 1 - operations[:, 0]
    activity = (activity / max(activity.max(), 1e-6)).clip(1e-4, 1 - 1e-4)
    is_old = operations[:, 1:].argmax(1) + 1 == OPERATIONS.index("old")
    spans: list[list[int]] = []
    for at in np.flatnonzero(activity > _WEAKEST).tolist():
        if not spans or spans[-1][-1] != at - 1 or at == first or is_old[at] != is_old[at - 1]:
            spans.append([])
        spans[-1].append(at)
    runs = []
    for number, span in enumerate(spans):
        words, in_prompt = range(span[0], span[-1] + 1), span[0] < first
        earliest = max(spans[number - 1][-1] + 1 if number else 0, 0 if in_prompt else first)
        latest = min(
            spans[number + 1][0] if spans[number + 1 :] else len(activity), first if in_prompt else len(activity)
        )
        totals = operations[span, 1:].sum(0)
        shares = dict(zip(OPERATIONS[1:], (totals / max(totals.sum(), 1e-9)).tolist(), strict=True))
        runs.append(
            Run(
                words=words,
                strength=float(activity[span].max()),
                operations={name: share for name, share in shares.items() if share > _FAINT} or {"set": 1.0},
                extents=_extents(activity, words, range(earliest, latest)),
            )
        )
    return runs


def _extents(activity: Floats, words: range, room: range) -> dict[range, float]:
    """Each word is taken to be in the run or not by itself, so long as the run stays in one piece."""
    odds = np.concatenate([[0.0], np.log(activity / (1 - activity)).cumsum()]).tolist()
    scores = {
        range(start, end): odds[end] - odds[start]
        for start in range(max(words.start - _LEEWAY, room.start), min(words.start + _LEEWAY + 1, words.stop))
        for end in range(
            max(words.stop - _LEEWAY, start + 1, words.start + 1), min(words.stop + _LEEWAY, room.stop) + 1
        )
    }
    best = max(scores.values())
    weights = {extent: np.exp(score - best) for extent, score in scores.items() if score - best > np.log(_FAINT)}
    total = sum(weights.values())
    return {extent: float(weight / total) for extent, weight in weights.items()}
