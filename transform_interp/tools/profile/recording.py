"""Runs code that has probes, and collects its clock readings and samples of its marks."""

import ctypes
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, cast

import numpy as np

from ...backends.backend import kernel_of
from ...program.interface import Program
from ...program.profiling import FIRST_READING, MAX_THREADS, TICK_FUNCTION, WORDS_SYMBOL, Probes
from ...program.sizes import Inputs
from ...runtime import imports
from ...runtime.kernel import Kernel
from ...runtime.linking import State
from ...support.errors import InputError

_MIN_RUNS, _MAX_RUNS = 3, 2000
_SAMPLES_AT_ONCE, _SAMPLE_NANOSECONDS = 64, 150_000
_CALIBRATION_TICKS = 1000


@dataclass
class Recording:
    """`runs` has the seconds of each segment in each run but the `first`.

    `samples` counts how often a segment was seen with certain marks, one for each thread at work.
    """

    probes: Probes
    sizes: Inputs = ()
    calls: int = 1  # of the kernel in one run
    first: Any = None
    runs: list[Any] = field(default_factory=list)
    samples: Counter[tuple[int, tuple[int, ...]]] = field(default_factory=Counter)


@dataclass(frozen=True)
class Measurement:
    """`seconds` has the time of each whole run."""

    recordings: list[Recording]
    seconds: list[float]
    tick_seconds: float


class _Observed(Kernel):
    """Calls `after` each time that the kernel, or one that is bound from it, has run."""

    def __init__(self, kernel: Kernel, after: Callable[[], None]) -> None:
        super().__init__(kernel._program)
        self._kernel, self._after = kernel, after

    def __call__(self, *arguments: object, out: Any = None) -> Any:
        return self.timed(*arguments, out=out)[0]

    def timed(self, *arguments: object, out: Any = None) -> tuple[Any, float]:
        returned = self._kernel.timed(*arguments, out=out)
        self._after()
        return returned

    def bind(self, arguments: Mapping[int, object]) -> Kernel:
        return _Observed(self._kernel.bind(arguments), self._after)

    def refresh(self) -> None:
        self._kernel.refresh()


class ProbedKernel(_Observed):
    """A kernel that keeps the readings of each call."""

    def __init__(self, program: Program) -> None:
        assert program.probes is not None
        self.program, self.recording = program, Recording(program.probes)
        self.recording.sizes = cast(Inputs, [spec.shape for spec in program.arguments])
        self.called: list[Any] = []  # the readings of each call since the last `take`
        state, supplied = State(), {TICK_FUNCTION: _runtime(TICK_FUNCTION)}
        kernel = kernel_of(program, supplied=supplied, state=state)
        self.address, segments = state.addresses[WORDS_SYMBOL], program.probes.segments
        words = (ctypes.c_int64 * (FIRST_READING + len(segments) + 1)).from_address(self.address)
        self._readings = np.ctypeslib.as_array(words)[FIRST_READING:]
        super().__init__(kernel, lambda: self.called.append(self._readings.copy()))

    def take(self) -> Any:
        """The seconds of each segment, over the calls since the last `take`."""
        called, self.called = self.called, []
        self.recording.calls = len(called)
        return sum((np.diff(each) for each in called), np.zeros(len(self._readings) - 1)) / 1e9


def measure(
    run: Callable[[], float], kernels: Sequence[ProbedKernel], seconds: float
) -> Measurement:
    """`run` calls the kernels, and returns its time. Its first call may add to `kernels`.

    Sampling takes time from the kernel's threads, so it has runs of its own.
    """
    run()
    for kernel in kernels:
        kernel.recording.first = kernel.take()
    times, count = [], len(kernels)
    for _ in _runs(seconds / 2):
        times.append(run())
        if len(kernels) > count:
            cause = "a later call compiled new code, so the calls do not all do the same work"
            raise InputError(
                f"{cause}\nfix: profile a function that keeps no state, such as a cache"
            )
        for kernel in kernels:
            kernel.recording.runs.append(kernel.take())
    marked = [k for k in kernels if any(s.is_marked for s in k.recording.probes.segments)]
    with _sampling(marked):
        for _ in _runs(seconds / 2, None) if marked else ():
            run()
            for kernel in kernels:
                kernel.called.clear()
    recordings = [kernel.recording for kernel in kernels if kernel.recording.calls]
    return Measurement(recordings, times, _tick_seconds())


def _runs(seconds: float, most: int | None = _MAX_RUNS) -> Iterator[int]:
    deadline, count = time.monotonic() + seconds, 0
    while count < _MIN_RUNS or (time.monotonic() < deadline and count != most):
        yield count
        count += 1


@contextmanager
def _sampling(kernels: Sequence[ProbedKernel]) -> Iterator[None]:
    """Samples in native code, since a wait for the GIL would favour the start of a call."""
    signature = ctypes.CFUNCTYPE(None, *[ctypes.c_int64] * 5)
    sample, stop = signature(_runtime("transform_interp_sample")), threading.Event()

    def watch() -> None:
        while not stop.is_set():
            for kernel in kernels:
                segments = kernel.recording.probes.segments
                lines = 1 + min(max(segment.threads for segment in segments), MAX_THREADS)
                rows = np.zeros((_SAMPLES_AT_ONCE, lines), np.int64)
                sample(kernel.address, lines, rows.ctypes.data, len(rows), _SAMPLE_NANOSECONDS)
                for ticks, *marks in rows.tolist():
                    if 0 < ticks <= len(segments):
                        kernel.recording.samples[ticks - 1, tuple(filter(None, marks))] += 1

    watcher = threading.Thread(target=watch, daemon=True)
    if kernels:
        watcher.start()
    try:
        yield
    finally:
        stop.set()
        if kernels:
            watcher.join()


def _tick_seconds() -> float:
    words = np.zeros(FIRST_READING + _CALIBRATION_TICKS, np.int64)
    ticks = ctypes.CFUNCTYPE(None, *[ctypes.c_int64] * 2)(_runtime("transform_interp_ticks"))
    ticks(words.ctypes.data, _CALIBRATION_TICKS)
    return float(np.median(np.diff(words[FIRST_READING:]))) / 1e9


def _runtime(symbol: str) -> int:
    return imports.runtime("clocks.ll").address(symbol)
