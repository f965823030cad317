"""Runs a scheduled kernel against the unscheduled one, and times it. It runs in a worker."""

import io
import os
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from ...backends.backend import backend_of, kernel_of
from ...program.interface import Program
from ...program.sizes import Inputs
from ...runtime.arrays import Array
from ...support.errors import ExecutionError, InputError
from ...support.isolation import channel, pool
from .inputs import InputMaker, numbered_arguments, parse_arguments
from .outputs import Tolerance, blank_outputs, compare_outputs, nothing_to_compare, run_once
from .steady import Steady

_TIMING_SECONDS = 0.3
_MIN_RUNS = 3


@dataclass(frozen=True)
class RunOptions:
    """A command's options for running a kernel."""

    shapes: list[str]
    values: list[str]
    seed: int
    tolerance: Tolerance
    timeout: float
    keep_outputs: bool = False
    opens_gpu: bool = False
    folder: str = field(default_factory=os.getcwd)

    def __post_init__(self) -> None:
        check_limits(self.timeout, self.tolerance)

    def run_in_worker(self, function: str, *given: object) -> Any:
        """Call a function of `tools` in a worker, with these options as its last argument."""
        job = f"transform_interp.tools.{function}"
        reuse = not self.opens_gpu  # a process that has opened a GPU cannot fork for a later job
        return pool.run(job, *given, self, seconds=self.timeout, longer="--timeout", reuse=reuse)

    def input_maker(self, program: Program) -> InputMaker:
        """For use in a worker, which it moves to the caller's folder for the `--arg` files."""
        os.chdir(self.folder)
        return InputMaker(program, self.shapes, parse_arguments(program, self.values))


def check_limits(timeout: float, tolerance: Tolerance) -> None:
    if not 0 < timeout < 1e6 or not all(0 <= (t or 0) < float("inf") for t in tolerance):
        raise InputError("--timeout must be positive, and --rtol and --atol finite and at least 0")


def run_and_compare(
    program: Program, reference: Program | None, options: RunOptions
) -> tuple[dict[str, Any], bytes]:
    """The report, and the outputs as an .npz file if they were asked for.

    Without a `reference`, the program is the unscheduled kernel, and two calls of it are compared.
    """
    channel.announce("making the inputs")
    maker = options.input_maker(program)
    sizes = maker.sizes()
    inputs = maker.make(sizes, options.seed)
    channel.announce("opening the device")
    device = backend_of(program.target).device_name()
    plain = reference or program
    with _blaming("in the unscheduled kernel" + _generated_inputs(maker, sizes)):
        channel.announce("running the unscheduled kernel")
        expected, reference_seconds = run_once(kernel_of(plain), plain, inputs)
    with _blaming("in the scheduled kernel only" if reference else "in a later call only"):
        channel.announce("running the scheduled kernel")
        kernel = kernel_of(program)
        actual, _ = run_once(kernel, program, inputs)
        fallbacks = list(map(asdict, kernel.fallbacks))
        channel.announce("comparing the results")
        comparisons = compare_outputs(program, actual, expected, sizes, options.tolerance)
        times = _time(Steady(kernel, program, inputs), program, inputs)
    seconds, operations = statistics.median(times), program.sizes.operations(sizes)
    report = {
        "kernel": program.name,
        "params": program.params,
        "shapes": [list(array.shape) for array in inputs],
        "default_shapes": maker.defaulted,
        "matches": not any(comparison.difference for comparison in comparisons.values()),
        "compared": reference is not None,
        "gaps": nothing_to_compare(program, blank_outputs(expected)) if reference else [],
        "outputs": {name: asdict(comparison) for name, comparison in comparisons.items()},
        "seconds": seconds,
        "runs": len(times),
        "unscheduled_seconds": reference_seconds,
        "gflops": operations / seconds / 1e9 if operations else None,
        "device": device,
        "fallbacks": fallbacks,
        "rings": program.describe_rings(sizes),
        "memories": [map_.as_dict() for map_ in program.memories],
    }
    return report, _as_npz(actual) if options.keep_outputs else b""


@contextmanager
def _blaming(culprit: str) -> Iterator[None]:
    try:
        yield
    except ExecutionError as error:
        error.args = (f"{error}\nthe fault is {culprit}",)
        raise


def _generated_inputs(maker: InputMaker, sizes: Inputs) -> str:
    """Name the inputs that the user did not choose, since they may have caused a fault."""
    random = [number for number in range(len(sizes)) if number not in maker.given]
    text = f", with random data in {numbered_arguments(random)}" if random else ""
    return text + (", at default sizes" if maker.defaulted else "")


def _time(kernel: Steady, program: Program, inputs: list[Array]) -> list[float]:
    times: list[float] = []
    deadline = time.perf_counter() + _TIMING_SECONDS
    while len(times) < _MIN_RUNS or time.perf_counter() < deadline:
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
