"""Tempers a trained network's confidence, which outgrows its accuracy, on sentences that it has not seen."""

from collections.abc import Sequence
from random import Random

import torch

from midsentence.annotation import Sentence
from midsentence.runtime.model_file import Lexicon
from midsentence.training.data.plan import Passage
from midsentence.training.network.parser import Network
from midsentence.training.student import Lessons

_TEMPERATURES = (1.0, 1.15, 1.3, 1.45, 1.6, 1.8, 2.0)


@torch.no_grad()
def calibrate(network: Network, lexicon: Lexicon, held_out: Sequence[Sentence]) -> dict[str, float]:
    """Divides the scores of roles and of completeness by the temperatures with the least loss, and gives those."""
    passages = [Passage([sentence], 0.0) for sentence in held_out]
    batches = Lessons(network.eval(), lexicon, None, batch_words=1500).batches(passages, Random(0))
    role, whole = network.heads.role, network.heads.whole
    weights = {"roles": (role.weight, role.bias), "complete": (whole.weight[:1], whole.bias[:1])}

    def scale(factors: dict[str, float]) -> None:
        for name, parts in weights.items():
            for part in parts:
                part.mul_(factors[name])

    tried: dict[str, list[tuple[float, float]]] = {name: [] for name in weights}
    for temperature in _TEMPERATURES:
        scale(dict.fromkeys(weights, 1 / temperature))
        losses = [batch() for batch in batches]
        scale(dict.fromkeys(weights, temperature))
        for name, results in tried.items():
            results.append((sum(float(loss.get(name, 0)) for loss in losses), temperature))
    best = {name: min(results)[1] for name, results in tried.items()}
    scale({name: 1 / temperature for name, temperature in best.items()})
    return best
