"""Opens a graph on ONNX Runtime."""

import os
from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

from midsentence.errors import ModelError

Inputs = dict[str, NDArray[Any]]
Runner = Callable[[Inputs], list[Any]]  # gives all of a graph's outputs, in order


def open_session(graph: bytes, few_shapes: bool) -> Any:
    # ONNX Runtime's builds report usage to Microsoft unless this is set before they are imported.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # The products are too small to share out; callers get more cores by using more threads or processes.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    options.enable_mem_pattern = few_shapes  # it keeps a memory plan for every shape that it has seen
    try:
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"], enable_fallback=0)
    except Exception as error:  # its errors share no base class
        raise ModelError(f"the model's network is damaged ({str(error).splitlines()[0]})") from error
