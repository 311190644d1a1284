"""Products in 16 bits, on processors that have them: four times as fast as in 32. Others emulate them, slowly."""

import torch
from torch import Tensor, nn

_HAS_BFLOAT16 = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16"))
PRODUCT_TYPE = torch.bfloat16 if _HAS_BFLOAT16 else torch.float32
_ROW_STEP = 32  # a kernel is compiled for each shape met, so shapes are kept few


def fast_products() -> torch.autocast:
    """For large encoders. It holds for the calling thread alone; weights and their updates stay in 32 bits."""
    return torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16)


class Linear(nn.Linear):
    """Trains with a 16-bit product, and keeps all around it in 32 bits, which a recurrent state needs."""

    def forward(self, inputs: Tensor) -> Tensor:
        if not self.training or not _HAS_BFLOAT16:
            return super().forward(inputs)
        rows = inputs.flatten(0, -2).bfloat16()
        padded = nn.functional.pad(rows, (0, 0, 0, -len(rows) % _ROW_STEP))
        bias = None if self.bias is None else self.bias.bfloat16()
        outputs = nn.functional.linear(padded, self.weight.bfloat16(), bias)
        return outputs[: len(rows)].float().reshape(*inputs.shape[:-1], self.out_features)


def product(inputs: Tensor, weight: Tensor) -> Tensor:
    return nn.functional.linear(inputs.to(weight.dtype), weight).to(inputs.dtype)
