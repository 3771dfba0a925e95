"""Running an ONNX model on this machine."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

Input = TypeVar("Input")
Output = TypeVar("Output")


def open_session(graph: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def on_every_core(run: Callable[[Input], Output], inputs: Iterable[Input]) -> list[Output]:
    """One input a call and a call for each core: no padding, and an answer never depends on its batch."""
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as threads:
        return list(threads.map(run, inputs))
