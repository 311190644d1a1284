"""The small network's optimiser: Muon (Jordan et al. 2024) for hidden matrices, and AdamW for the rest.

PyTorch's own Muon always works in bfloat16, which many processors emulate far too slowly.
"""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch
from torch import Tensor, nn

from midsentence.training.network.precision import PRODUCT_TYPE

_MOMENTUM = 0.92
_ITERATIONS = 4


class Optimiser(torch.optim.AdamW):
    """`hidden` matrices move along their orthogonalised momentum, and AdamW never sees their gradients."""

    def __init__(self, network: nn.Module, hidden: Iterable[Tensor], table: Tensor, rate: float, threads: int) -> None:
        matrices = list(hidden)
        others = [
            weight for weight in network.parameters() if all(weight is not matrix for matrix in [*matrices, table])
        ]
        groups: list[dict[str, Any]] = [
            {"params": matrices, "weight_decay": 0.08},
            {"params": [table], "weight_decay": 0.005, "lr": 3 * rate},  # each row is seldom seen
            {"params": [weight for weight in others if weight.dim() > 1], "weight_decay": 0.02},
            {"params": [weight for weight in others if weight.dim() == 1], "weight_decay": 0.0},
        ]
        super().__init__(groups, lr=rate, betas=(0.9, 0.98), fused=True)
        self._threads = threads

    def step(self, closure: None = None) -> None:  # type: ignore[override]
        with ThreadPoolExecutor(self._threads) as pool:
            list(pool.map(self._move, [weight for weight in self.param_groups[0]["params"] if weight.grad is not None]))
        super().step()

    @torch.no_grad()
    def _move(self, weight: Tensor) -> None:
        group, state, gradient = self.param_groups[0], self.state[weight], weight.grad
        assert gradient is not None
        if not state:
            state.update(step=torch.zeros(()), momentum=torch.zeros_like(weight))
        direction = _orthogonal(gradient.lerp(state["momentum"].lerp_(gradient, 1 - _MOMENTUM), _MOMENTUM))
        weight.mul_(1 - group["lr"] * group["weight_decay"])
        # Scaled to the size of AdamW's steps, so that one rate serves both.
        weight.sub_(direction, alpha=group["lr"] * 0.2 * max(weight.shape) ** 0.5)
        weight.grad = None


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps that bring every singular value near 1."""
    is_tall = matrix.shape[0] > matrix.shape[1]
    wide: Tensor = (matrix / (matrix.norm() + 1e-12)).to(PRODUCT_TYPE)
    wide = wide.T if is_tall else wide
    for _ in range(_ITERATIONS):
        gram = wide @ wide.T
        wide = torch.addmm(wide, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), wide, beta=3.4445)
    return wide.T if is_tall else wide
