"""Eight-bit products whose scales are fixed when the model is exported.

Scales computed at run time would span a batch, and a word's result would then depend on what it was batched with.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

# Processors without VNNI add pairs of products in 16 bits, which weights of a full 8 bits could overflow.
_WEIGHT_STEPS = 63
_CLIPPED_SHARE = 2e-5


def quantise(network: nn.Module, run: Callable[[], None]) -> None:
    """Replace each linear layer, with input ranges taken from what `run` sends through it."""
    seen: dict[nn.Module, list[Tensor]] = {m: [] for m in network.modules() if isinstance(m, nn.Linear)}

    def record(module: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        seen[module].append(inputs[0].detach().flatten(0, -2)[:2000])

    hooks = [module.register_forward_pre_hook(record) for module in seen]
    with torch.no_grad():
        run()
    for hook in hooks:
        hook.remove()
    for parent in list(network.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                inputs = torch.cat([torch.zeros(1, child.in_features), *seen[child]])
                setattr(parent, name, _EightBitLinear(child, inputs))


class _EightBitLinear(nn.Module):
    def __init__(self, linear: nn.Linear, inputs: Tensor) -> None:
        super().__init__()
        values = inputs[:: 1 + len(inputs) // 6000].flatten()
        clipped = 1 + int(len(values) * _CLIPPED_SHARE)
        low, high = min(-values.neg().topk(clipped)[0][-1].item(), 0.0), max(values.topk(clipped)[0][-1].item(), 0.0)
        if high - low <= 2.1:  # a narrow range costs nothing to cover whole, and a sample may have missed its ends
            low, high = min(low, -1.0 if low else 0.0), max(high, 2.0)
        scale = (high - low) / 255
        weight = linear.weight.detach().T
        weight_scale = weight.abs().amax(0).clamp(min=1e-8) / _WEIGHT_STEPS
        self.input_range = torch.tensor(scale), torch.tensor(round(-low / scale), dtype=torch.uint8)
        self.levels = nn.Buffer(_gptq(weight / weight_scale, inputs).to(torch.int8).contiguous())
        self.weight_scale = nn.Buffer(weight_scale)
        self.bias = nn.Buffer(torch.zeros(linear.out_features) if linear.bias is None else linear.bias.detach())

    def forward(self, inputs: Tensor) -> Tensor:
        constants = *self.input_range, self.levels, self.weight_scale, self.bias
        outputs: Tensor = _Product.apply(inputs, *constants)  # type: ignore[no-untyped-call]
        return outputs


def _gptq(weight: Tensor, inputs: Tensor) -> Tensor:
    """GPTQ (Frantar et al. 2023): round [in, out] weights by rows, moving each row's error onto later rows."""
    covariance = (inputs.T @ inputs).double()
    covariance += torch.eye(len(covariance)) * (0.02 * covariance.diagonal().mean() + 1e-6)
    spread = torch.linalg.cholesky(covariance.inverse(), upper=True).float()
    weight = weight.clone()
    for row in range(len(weight)):
        rounded = weight[row].round().clamp(-_WEIGHT_STEPS, _WEIGHT_STEPS)
        weight[row + 1 :] -= torch.outer(spread[row, row + 1 :], (weight[row] - rounded) / spread[row, row])
        weight[row] = rounded
    return weight


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, scale: Tensor, zero: Tensor, steps: Tensor, unit: Tensor, bias: Tensor) -> Tensor:
        levels = ((x / scale).round() + zero).clamp(0, 255) - zero
        return levels @ steps.float() * (scale * unit) + bias

    @staticmethod
    def symbolic(graph: Any, x: Any, scale: Any, zero: Any, steps: Any, unit: Any, bias: Any) -> Any:
        levels = graph.op("QuantizeLinear", x, scale, zero)
        centre = graph.op("Constant", value_t=torch.tensor(0, dtype=torch.int8))
        product = graph.op("com.microsoft::MatMulIntegerToFloat", levels, steps, scale, unit, zero, centre, bias)
        shape = [None] * (x.type().dim() - 1) + steps.type().sizes()[1:]
        return product.setType(x.type().with_sizes(shape))
