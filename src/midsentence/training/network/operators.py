"""Operations that the tracer would export as many nodes, each written so that it exports as fewer.

For one word, ONNX Runtime spends longer dispatching nodes than computing them, so their number sets the latency.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor


def attend(projected: Tensor, bias: Tensor | None, heads: int) -> Tensor:
    """Multi-head attention. projected [B, N, 3 * width] has the queries, keys and values; bias is [..., heads, N, N].

    ONNX Runtime's own node for it takes half as long again at 20 words.
    """
    head_width = int(projected.shape[-1]) // (3 * heads)
    query, key, value = _reshape_words(projected, -1, head_width).transpose(1, 2).split([heads] * 3, 1)
    scores = query @ key.transpose(2, 3) * head_width**-0.5
    weights = (scores if bias is None else scores + bias).softmax(-1)
    return _reshape_words((weights @ value).transpose(1, 2), -1)


def _reshape_words(values: Tensor, *shape: int) -> Tensor:
    """From [B, N, ...] to [B, N, *shape], with no nodes that ask for B and N."""

    def node(graph: Any, values: Any) -> Any:
        return graph.op("Reshape", values, graph.op("Constant", value_t=torch.tensor([0, 0, *shape])))

    return _either(lambda values: values.reshape(*values.shape[:2], *shape), node, values)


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
