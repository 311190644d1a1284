"""Traces a network's function into an ONNX graph."""

import io
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn


class _Traced(nn.Module):
    def __init__(self, network: nn.Module, function: Callable[..., Any]) -> None:
        super().__init__()
        self.network, self.function = network, function

    def forward(self, *inputs: Tensor) -> Any:
        return self.function(*inputs)


def trace(
    network: nn.Module,
    function: Callable[..., Any],
    inputs: dict[str, Tensor],
    outputs: Sequence[str],
    fold_constants: bool = True,
    varying: dict[str, dict[int, str]] | None = None,
) -> bytes:
    """Unless constants are folded, the graph's weights keep their names. `varying` names each input's free axes."""
    varying = varying or _varying_axes(inputs)
    graph: Any = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # the tracer warns of each size that it rightly takes as fixed
        torch.onnx.export(
            _Traced(network, function).eval(),
            tuple(inputs.values()),
            graph,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: varying[name] for name in inputs},
            do_constant_folding=fold_constants,
            opset_version=18,
            dynamo=False,
        )
    return bytes(graph.getvalue())


def _varying_axes(inputs: dict[str, Tensor]) -> dict[str, dict[int, str]]:
    varying = {name: {0: "batch"} for name in inputs}
    if any(tensor.dim() > 3 for tensor in inputs.values()) or "distances" in inputs:
        varying |= {name: {0: "batch", 1: "words"} for name in inputs if inputs[name].dim() > 2}
        varying |= {"distances": {0: "words", 1: "words"}, "neighbours": {0: "words"}, "final_above": {}}
    return varying
