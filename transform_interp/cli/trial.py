"""Runs a scheduled kernel against the unscheduled one, and times it. It runs in a worker."""

import io
import os
import statistics
import time
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from ..isolation import channel
from ..runtime import arrays
from ..runtime.arrays import Array
from ..runtime.comparison import Comparison, compare
from ..runtime.interface import Program
from ..runtime.kernel import Kernel
from ..runtime.sizes import Inputs
from .inputs import InputMaker

_TIMING_SECONDS = 0.3
_FEWEST_RUNS = 3


@dataclass(frozen=True)
class Request:
    folder: str
    shapes: list[str]
    values: list[str]
    seed: int
    rtol: float | None
    atol: float | None
    keep_outputs: bool


def run_trial(
    program: Program, reference: Program, request: Request
) -> tuple[dict[str, Any], bytes]:
    """The report, and the outputs as an .npz file if they were asked for."""
    os.chdir(request.folder)
    channel.announce("making the inputs")
    maker = InputMaker(program, request.shapes, request.values)
    sizes = maker.sizes()
    inputs = maker.make(sizes, request.seed)
    channel.announce("running the unscheduled kernel")
    expected, reference_seconds = run_once(Kernel(reference), reference, inputs)
    channel.announce("running the scheduled kernel")
    kernel = Kernel(program)
    actual, _ = run_once(kernel, program, inputs)

    channel.announce("comparing the results")
    comparisons = compare_outputs(program, actual, expected, sizes, request)
    times = _time(kernel, program, inputs)
    seconds, operations = statistics.median(times), program.sizes.operations(sizes)
    report = {
        "kernel": program.name,
        "params": program.params,
        "shapes": [list(array.shape) for array in inputs],
        "default_shapes": maker.defaulted,
        "matches": not any(comparison.difference for comparison in comparisons.values()),
        "outputs": {name: asdict(comparison) for name, comparison in comparisons.items()},
        "seconds": seconds,
        "runs": len(times),
        "unscheduled_seconds": reference_seconds,
        "gflops": operations / seconds / 1e9 if operations else None,
        "rings": program.describe_rings(sizes),
    }
    return report, _as_npz(actual) if request.keep_outputs else b""


def compare_outputs(
    program: Program,
    actual: dict[str, Array],
    expected: dict[str, Array],
    sizes: Inputs,
    request: Request,
) -> dict[str, Comparison]:
    lengths = (program.sizes.value(term, sizes) or 1 for term in program.sizes.reduction_lengths)
    length = max(lengths, default=1)
    return {
        name: compare(actual[name], expected[name], length, request.rtol, request.atol)
        for name in expected
    }


def run_once(
    kernel: Kernel, program: Program, inputs: list[Array]
) -> tuple[dict[str, Array], float]:
    """The results and memref arguments after one call on fresh copies, and the call's time."""
    ports = program.arguments
    arguments = [array.copy() if port.is_memref else array for array, port in zip(inputs, ports)]
    start = time.perf_counter()
    returned = kernel(*arguments)
    seconds = time.perf_counter() - start
    results = [returned] if len(program.results) == 1 else returned or []
    outputs = {
        f"result{number}": np.asarray(value, arrays.dtype_of(port.dtypes[0]))
        for number, (value, port) in enumerate(zip(results, program.results))
    }
    outputs.update({f"arg{n}": arguments[n] for n, port in enumerate(ports) if port.is_memref})
    return outputs, seconds


def _time(kernel: Kernel, program: Program, inputs: list[Array]) -> list[float]:
    times: list[float] = []
    deadline = time.perf_counter() + _TIMING_SECONDS
    while len(times) < _FEWEST_RUNS or time.perf_counter() < deadline:
        channel.announce("running the scheduled kernel")
        times.append(run_once(kernel, program, inputs)[1])
    return times


def _as_npz(outputs: dict[str, Array]) -> bytes:
    # .npy has no name for bf16, and f32 holds it exactly.
    storable: dict[str, Any] = {
        name: array.astype(np.float32) if array.dtype.name == "bfloat16" else array
        for name, array in outputs.items()
    }
    file = io.BytesIO()
    np.savez(file, **storable)
    return file.getvalue()
