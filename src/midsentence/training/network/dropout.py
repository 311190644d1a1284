"""Dropout that draws one random byte for each unit. On a processor, PyTorch's own takes a tenth of the training."""

import torch
from torch import Tensor, nn

_DROPPED = 26  # in 256


def dropout(states: Tensor, training: bool) -> Tensor:
    if not training:
        return states
    draws = torch.empty(states.numel() // 8 + 1, dtype=torch.int64).random_(-(2**63), None).view(torch.uint8)
    is_kept = draws[: states.numel()].view(states.shape) >= _DROPPED
    return states * is_kept.to(states.dtype).mul_(256 / (256 - _DROPPED))


class Dropout(nn.Module):
    def forward(self, states: Tensor) -> Tensor:
        return dropout(states, self.training)
