"""The error of the heads' decisions, summed over words. Labels that are not known add nothing."""

import torch
from torch import Tensor
from torch.nn import functional

from midsentence.runtime.distances import distance_classes
from midsentence.training.data.targets import IGNORE, Targets
from midsentence.training.network.heads import Heads, padding_scores, summarise


def choice_loss(scores: Tensor, wanted: Tensor) -> Tensor:
    return functional.cross_entropy(scores.flatten(0, -2), wanted.flatten(), ignore_index=IGNORE, reduction="sum")


def yes_no_loss(scores: Tensor, wanted: Tensor) -> Tensor:
    scores, known = scores.reshape(wanted.shape), (wanted != IGNORE).float()
    return functional.binary_cross_entropy_with_logits(scores, wanted * known, known, reduction="sum")


def decision_losses(heads: Heads, states: Tensor, targets: Targets) -> tuple[dict[str, Tensor], Tensor]:
    """The weighted losses by name, and the sense vectors of the labelled predicates."""
    width = states.shape[1]
    distances = torch.from_numpy(distance_classes(width))
    words = heads.words(states, targets.final[:, None, None], distances, padding_scores(targets.lengths, width))
    predicates = heads.predicates(words, targets.predicates, distances)
    whole = heads.utterances(*summarise(states, targets.lengths))
    expects = yes_no_loss(predicates.expects, targets.expects) + yes_no_loss(whole.early_expects, targets.early_expects)
    losses = {
        "arcs": choice_loss(words.arcs, targets.heads),
        "deps": choice_loss(words.deps, targets.deps),
        "pos": 0.5 * choice_loss(words.pos, targets.pos),
        "roles": 1.5 * choice_loss(predicates.roles, targets.roles),
        "disfluency": 2.0 * choice_loss(words.disfluency, targets.disfluency),
        "animacy": 0.3 * yes_no_loss(words.animate, targets.animate),
        "early": 0.5 * choice_loss(words.early_roles, targets.early_roles) + 0.2 * expects,
        "complete": 1.5 * yes_no_loss(whole.complete, targets.complete),
        "mood": 0.5 * choice_loss(whole.mood, targets.mood),
    }
    return losses, predicates.senses[:, 0]
