"""Temperature scaling (Guo et al. 2017): confidence outgrows accuracy, so it is tempered on unseen text."""

from collections.abc import Sequence
from random import Random

import torch

from midsentence.engine.lexicon import Lexicon
from midsentence.training.data.hearing import Hearing
from midsentence.training.data.plan import Passage
from midsentence.training.loop import as_tensors
from midsentence.training.network.parser import ParsingNetwork
from midsentence.training.parsing import ParsingObjective

_SHIFTS = (-0.5, -0.25, 0.0, 0.25, 0.5, 0.75, 1.0, 1.25)
_TEMPERATURES = (0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0, 2.4)


@torch.no_grad()
def calibrate(
    network: ParsingNetwork, lexicon: Lexicon, held_out: Sequence[Passage], losses: Sequence[str]
) -> dict[str, float]:
    """Divides the scores behind each of `losses` by the temperature that makes it least, and gives those."""
    objective = ParsingObjective(network.eval(), lexicon, Hearing(), batch_words=1500)
    batches = as_tensors(objective.batches(list(held_out), Random(0)))
    heads = network.heads
    rows = {
        "roles": (heads.role, slice(None)),
        "complete": (heads.whole, slice(1)),
        "turn": (heads.turn, slice(1)),
        "values": (heads.tags, slice(-2)),
        "value labels": (heads.value_labels, slice(None)),
    }

    def scale(factors: dict[str, float]) -> None:
        for name, factor in factors.items():
            layer, own = rows[name]
            layer.weight[own] *= factor
            layer.bias[own] *= factor

    tried: dict[str, list[tuple[float, float]]] = {name: [] for name in losses}
    for temperature in _TEMPERATURES:
        scale(dict.fromkeys(losses, 1 / temperature))
        found = [objective.losses(batch) for batch in batches]
        scale(dict.fromkeys(losses, temperature))
        for name, results in tried.items():
            results.append((sum(float(loss.get(name, 0)) for loss in found), temperature))
    best = {name: min(results)[1] for name, results in tried.items()}
    scale({name: 1 / temperature for name, temperature in best.items()})
    if "turn" in losses:
        best["turn shift"] = _shift_turn_ends(network, lexicon, held_out)
    return best


def _shift_turn_ends(network: ParsingNetwork, lexicon: Lexicon, turns: Sequence[Passage]) -> float:
    """Training cuts many turns short, and so overstates how many are unfinished. These are heard whole."""
    objective = ParsingObjective(network, lexicon, Hearing(cuts=False), batch_words=1500)
    batches = as_tensors(objective.batches(list(turns), Random(0)))
    bias, trained = network.heads.turn.bias, network.heads.turn.bias[0].item()

    def loss_with(shift: float) -> float:
        bias[0] = trained + shift
        return sum(float(objective.losses(batch).get("turn", 0)) for batch in batches)

    best = min(_SHIFTS, key=loss_with)
    bias[0] = trained + best
    return best
