"""The parsing network's optimiser: Muon (Jordan et al. 2024) for hidden matrices, and AdamW for the rest.

PyTorch's own Muon always works in bfloat16, which many processors emulate far too slowly.
"""

from collections import defaultdict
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
        by_shape = defaultdict(list)
        for weight in self.param_groups[0]["params"]:
            if weight.grad is not None:
                by_shape[weight.shape].append(weight)
        with ThreadPoolExecutor(self._threads) as pool:
            list((map if self._threads == 1 else pool.map)(self._move, by_shape.values()))
        super().step()

    @torch.no_grad()
    def _move(self, weights: list[Any]) -> None:
        """Matrices of one shape, together."""
        group, gradients = self.param_groups[0], [weight.grad for weight in weights]
        for weight in weights:
            if not self.state[weight]:
                self.state[weight].update(step=torch.zeros(()), momentum=torch.zeros_like(weight))
            weight.grad = None
        momenta = [self.state[weight]["momentum"] for weight in weights]
        torch._foreach_lerp_(momenta, gradients, 1 - _MOMENTUM)
        directions = _orthogonal(torch.stack(gradients).lerp(torch.stack(momenta), _MOMENTUM))
        torch._foreach_mul_(weights, 1 - group["lr"] * group["weight_decay"])
        # Scaled to the size of AdamW's steps, so that one rate serves both.
        torch._foreach_sub_(weights, directions.unbind(), alpha=group["lr"] * 0.2 * max(weights[0].shape) ** 0.5)


def _orthogonal(matrices: Tensor) -> Tensor:
    """Newton-Schulz steps that bring every singular value of each of [K, rows, columns] near 1."""
    is_tall = matrices.shape[1] > matrices.shape[2]
    wide: Tensor = (matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)).to(PRODUCT_TYPE)
    wide = wide.mT if is_tall else wide
    for _ in range(_ITERATIONS):
        gram = wide @ wide.mT
        wide = torch.baddbmm(wide, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), wide, beta=3.4445)
    return (wide.mT if is_tall else wide).float().contiguous()
