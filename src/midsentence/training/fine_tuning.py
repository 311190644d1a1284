"""Fine-tunes a pretrained encoder."""

from collections.abc import Sequence

import torch
from torch import nn

from midsentence.training.data.plan import Plan
from midsentence.training.loop import Objective, Run, Schedule, fit

_NEW_WEIGHTS_RATE = 1.2e-3


def fine_tune(
    network: nn.Module,
    new: Sequence[nn.Module],
    objective: Objective,
    plan: Plan,
    rate: float,
    schedule: Schedule,
    run: Run,
) -> None:
    """Train a pretrained encoder. Its `new` parts learn faster."""
    fresh = [weight for module in new for weight in module.parameters()]
    known = {id(weight) for weight in fresh}
    pretrained = [weight for weight in network.parameters() if weight.requires_grad and id(weight) not in known]
    groups = [{"params": pretrained, "lr": rate}, {"params": fresh, "lr": _NEW_WEIGHTS_RATE}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    fit(network, optimiser, objective, plan, schedule, run)
