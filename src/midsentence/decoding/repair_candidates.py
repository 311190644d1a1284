"""Reads the context network's scores as the fillers and repairs that there may be, each with its probability."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from midsentence.decoding.scores import ContextScores
from midsentence.editing.repairs import Repair

_FAINT = 0.2  # no threshold for a filler is lower
_PLAIN_HESITATION = 0.97  # such a word goes alone; less sure neighbours go or stay together, as "you know" must


def likely_fillers(probabilities: Sequence[float]) -> Iterator[tuple[range, float]]:
    """Each run of words that may be one filler, with the probability of its least likely word."""
    sureness = [(probability > _FAINT) + (probability > _PLAIN_HESITATION) for probability in probabilities]
    for is_likely, words in runs_of(sureness):
        if is_likely:
            yield words, min(probabilities[words.start : words.stop])


def likely_repairs(scores: ContextScores, first: int, hesitant: set[int], least: float) -> Iterator[Repair]:
    """The best repair at each word from `first` where one is likelier than `least`.

    Its `p` is the probability of a repair there with every edge that changes the text.
    """
    for anchor in (first + (scores.anchors[first:, 0] < 1 - least).nonzero()[0]).tolist():
        _, corrects, cancels = scores.anchors[anchor].tolist()
        old_first, old_last, term_first, new_last = scores.pointers[anchor].argmax(1).tolist()
        edges = scores.pointers[anchor].max(1).tolist()
        is_cancel = cancels > corrects
        if is_cancel:  # a reading that reaches further back takes these words too
            edges[0] = scores.pointers[anchor, 0, : old_first + 1].sum().item()
        resumed = anchor + is_cancel
        repair = Repair(
            old=range(old_first, old_last + 1),
            term=range(term_first, resumed),
            new=range(resumed, resumed if is_cancel else new_last + 1),
            cancels=is_cancel,
        )
        if not repair.old or old_last >= term_first:
            continue
        is_far = is_distant(repair, hesitant)
        if not is_far or is_cancel or (repair.term and repair.new):
            deciding = edges[: 3 + (not is_cancel)] if is_far else edges[:2]
            yield repair._replace(p=min(max(corrects, cancels) * float(np.prod(deciding)), 1.0))


def is_distant(repair: Repair, hesitant: set[int]) -> bool:
    return not hesitant.issuperset(range(repair.old.stop, repair.term.start))


def runs_of(kinds: Sequence[object]) -> Iterator[tuple[object, range]]:
    for kind, run in groupby(range(len(kinds)), kinds.__getitem__):
        indices = list(run)
        yield kind, range(indices[0], indices[-1] + 1)
