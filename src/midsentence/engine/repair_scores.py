"""Runs the repair network. It learned mostly from short passages, so long ones are read in windows."""

from collections.abc import Callable, Iterable

import numpy as np

from midsentence.decoding.scores import RepairScores

_BEFORE, _JUDGED, _AFTER = 18, 10, 8  # a window's words: those that it judges, and their context
_LONGEST = _BEFORE + _JUDGED + _AFTER


def repair_scores(score: Callable[[slice], RepairScores], words: int, suspects: Iterable[int]) -> RepairScores:
    """`score` reads some of a passage's words. In a long one, only words at or soon after `suspects` are judged."""
    if words <= _LONGEST:
        return score(slice(0, words))
    whole = RepairScores(
        hesitation=np.zeros(words, np.float32),
        anchors=np.tile(np.array([1, 0, 0], np.float32), (words, 1)),
        pointers=np.zeros((words, 4, words), np.float32),
    )
    judged = 0
    for suspect in suspects:
        if suspect < judged or suspect >= words:
            continue
        first = max(suspect - _BEFORE, 0)
        judged = min(first + _BEFORE + _JUDGED, words)
        read = slice(first, min(judged + _AFTER, words))
        scores, own = score(read), slice(suspect - first, judged - first)
        whole.hesitation[suspect:judged] = scores.hesitation[own]
        whole.anchors[suspect:judged] = scores.anchors[own]
        whole.pointers[suspect:judged, :, read] = scores.pointers[own]
    return whole
