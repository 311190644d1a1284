"""A recurrent layer of the papers' units, one step a word. Equation numbers are those of Jain (1989)."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from midsentence.training.network.operators import falling_to_zero
from midsentence.training.network.precision import PRODUCT_TYPE, Linear, product

Connect = Callable[[Tensor], Tensor]
_M = 5.0  # the activity at which damping is total: the paper's 10, for tanh in place of the logistic function


class Units(nn.Module):
    """Its state is each unit's activity, output and velocity: three tensors [B, width]."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.from_below = Linear(width, 3 * width)
        self.output_weights = Linear(width, 2 * width, bias=False)
        self.velocity_weights = Linear(width, width, bias=False)
        self.bias = nn.Parameter(torch.zeros(width))
        self.decay = nn.Parameter(torch.linspace(-3.0, 1.0, width))  # as logits, from quick to slow

    def step(self, below: Tensor, state: list[Tensor]) -> tuple[Tensor, list[Tensor]]:
        """One word: below [B, width]."""
        drive, shown = self._inputs(below)
        leak = 1 - self.decay.sigmoid()
        state = self._update(drive, state, leak, self.output_weights, self.velocity_weights)
        return state[1] * shown, state

    def forward(self, below: Tensor) -> Tensor:
        """All words from rest: below [T, B, width]."""
        drives, shown = self._inputs(below)
        weights = self.output_weights, self.velocity_weights
        states, leak = [[torch.zeros_like(below[0])] * 3], 1 - self.decay.sigmoid()
        sources: list[list[Tensor]] = []
        connect: list[Connect] = list(weights)
        if drives.requires_grad:
            precision = PRODUCT_TYPE if self.training else drives.dtype
            matrices = (linear.weight for linear in weights)
            drives = _RecurrentGradients.apply(drives, sources, precision, *matrices)  # type: ignore[no-untyped-call]
            connect = [partial(product, weight=linear.weight.detach().to(precision)) for linear in weights]
        for drive in drives.unbind():
            states.append(self._update(drive, states[-1], leak, *connect))
        sources += [[state[part].detach() for state in states[:-1]] for part in (1, 2)]
        return torch.stack([state[1] for state in states[1:]]) * shown

    def _inputs(self, below: Tensor) -> tuple[Tensor, Tensor]:
        width = len(self.bias)
        drive, output_gate = self.from_below(self.norm(below)).split([2 * width, width], -1)
        return drive, output_gate.sigmoid()

    def _update(
        self, drive: Tensor, state: list[Tensor], leak: Tensor, from_outputs: Connect, from_velocities: Connect
    ) -> list[Tensor]:
        activity, output, velocity = state
        stimulation, gate = (drive + from_outputs(output)).split([len(self.bias)] * 2, -1)
        stimulation = stimulation + from_velocities(velocity)  # equation 5
        gate = gate.sigmoid()
        residual = activity * (1 - gate * leak)  # a closed gate stops the decay as well as the input
        damping = falling_to_zero(residual * residual, _M**2)  # equation 4, floored to keep it stable
        activity = residual + damping * gate * stimulation  # equation 3
        new_output = torch.tanh(activity + self.bias)  # equation 1
        return [activity, new_output, new_output - output]  # equation 2


class _RecurrentGradients(torch.autograd.Function):
    """Passes the drives on, and finds the recurrent weights' gradients in one product each, not in one a step.

    What those weights give is added to the drive, so the drive's gradient is theirs too.
    """

    @staticmethod
    def forward(
        ctx: Any, drives: Tensor, sources: list[list[Tensor]], precision: torch.dtype, *weights: Tensor
    ) -> Tensor:
        ctx.sources, ctx.precision = sources, precision  # the loop fills in each step's outputs and velocities
        return drives.view_as(drives)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        outputs, velocities = (torch.cat(steps).to(ctx.precision) for steps in ctx.sources)
        by_unit = gradient.flatten(0, 1).to(ctx.precision).T
        return gradient, None, None, by_unit @ outputs, by_unit[: velocities.shape[1]] @ velocities
