"""A recurrent layer of the papers' units, one step a word. Equation numbers are those of Jain (1989)."""

import torch
from torch import Tensor, nn

from midsentence.training.operators import falling_to_zero

_M = 5.0  # the activity at which damping is total: the paper's 10, for tanh in place of the logistic function


class Units(nn.Module):
    """Its state is each unit's activity, output and velocity: three tensors [B, width]."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.from_below = nn.Linear(width, 3 * width)
        self.output_weights = nn.Linear(width, 2 * width, bias=False)
        self.velocity_weights = nn.Linear(width, width, bias=False)
        self.bias = nn.Parameter(torch.zeros(width))
        self.decay = nn.Parameter(torch.linspace(-3.0, 1.0, width))  # as logits, from quick to slow

    def step(self, below: Tensor, state: list[Tensor]) -> tuple[Tensor, list[Tensor]]:
        """One word: below [B, width]."""
        drive, shown = self._inputs(below)
        state = self._update(drive, state, 1 - self.decay.sigmoid())
        return state[1] * shown, state

    def forward(self, below: Tensor) -> Tensor:
        """All words from rest: below [T, B, width]."""
        drives, shown = self._inputs(below)
        state, outputs, leak = [torch.zeros_like(below[0])] * 3, [], 1 - self.decay.sigmoid()
        for drive in drives.unbind():
            state = self._update(drive, state, leak)
            outputs.append(state[1])
        return torch.stack(outputs) * shown

    def _inputs(self, below: Tensor) -> tuple[Tensor, Tensor]:
        width = len(self.bias)
        drive, output_gate = self.from_below(self.norm(below)).split([2 * width, width], -1)
        return drive, output_gate.sigmoid()

    def _update(self, drive: Tensor, state: list[Tensor], leak: Tensor) -> list[Tensor]:
        activity, output, velocity = state
        stimulation, gate = (drive + self.output_weights(output)).split([len(self.bias)] * 2, -1)
        stimulation = stimulation + self.velocity_weights(velocity)  # equation 5
        gate = gate.sigmoid()
        residual = activity * (1 - gate * leak)  # a closed gate stops the decay as well as the input
        damping = falling_to_zero(residual * residual, _M**2)  # equation 4, floored to keep it stable
        activity = residual + damping * gate * stimulation  # equation 3
        new_output = torch.tanh(activity + self.bias)  # equation 1
        return [activity, new_output, new_output - output]  # equation 2
