"""Operations that the tracer would export as many nodes, each with the single node that computes the same.

For one word, ONNX Runtime spends longer dispatching nodes than computing them, so their number sets the latency.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor


def attend(query: Tensor, key: Tensor, value: Tensor, bias: Tensor | None, heads: int) -> Tensor:
    """Multi-head attention over [B, N, width], with bias [1 or B, heads, N, N] added to the scores."""

    def compute(query: Tensor, key: Tensor, value: Tensor, bias: Tensor | float = 0.0) -> Tensor:
        q, k, v = (part.unflatten(-1, (heads, -1)).transpose(1, 2) for part in (query, key, value))
        weights = (q @ k.transpose(2, 3) * q.shape[-1] ** -0.5 + bias).softmax(-1)
        attended: Tensor = (weights @ v).transpose(1, 2).flatten(2)
        return attended

    def node(graph: Any, query: Any, key: Any, value: Any, *bias: Any) -> Any:
        absent = graph.op("prim::Constant").setType(torch._C.OptionalType.ofTensor())
        inputs = (query, key, value, absent, absent, *bias) if bias else (query, key, value)
        return graph.op("com.microsoft::MultiHeadAttention", *inputs, num_heads_i=heads).setType(query.type())

    return _either(compute, node, query, key, value, *(() if bias is None else (bias,)))


def falling_to_zero(values: Tensor, at: float) -> Tensor:
    """1 - values / at, floored at 0, for values that are not negative."""
    return _either(
        lambda values: torch.relu(1 - values / at),
        lambda graph, values: graph.op("HardSigmoid", values, alpha_f=-1 / at, beta_f=1.0),
        values,
    )


def pick(table: Tensor, places: Tensor) -> Tensor:
    """For places [P, K], the P entries of `table` at those first K indices."""
    return _either(
        lambda table, places: table[places.unbind(1)],
        lambda graph, table, places: graph.op("GatherND", table, places),
        table,
        places,
    )


def _either(compute: Callable[..., Tensor], node: Callable[..., Any], *inputs: Tensor) -> Tensor:
    if not torch.onnx.is_in_onnx_export():
        return compute(*inputs)

    class Single(torch.autograd.Function):
        forward = staticmethod(lambda ctx, *inputs: compute(*inputs))
        symbolic = staticmethod(node)

    result: Tensor = Single.apply(*inputs)  # type: ignore[no-untyped-call]
    return result
