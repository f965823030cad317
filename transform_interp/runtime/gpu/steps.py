"""Takes the steps of one call, and moves each buffer only when the other side needs it."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...program import device_plan, faults
from ...program.device_plan import MAX_ELEMENTS, DevicePlan, HostAction, Launch, Parameter
from ...program.faults import FaultSite
from ...program.sizes import Inputs
from ...support.errors import ArgumentError, Place
from .. import arrays
from ..arrays import Array
from . import fault_record
from .device import Queue

_MAX_BYTES = 2**62  # beyond which NumPy raises ValueError


@contextmanager
def allocating(size: int, place: Place | None) -> Iterator[None]:
    """Reports a lack of memory as a fault of the kernel at `place`."""
    if size > _MAX_BYTES:
        raise FaultSite(faults.TOO_LARGE, place).error()
    try:
        yield
    except MemoryError as cause:
        error = FaultSite(faults.NO_MEMORY, place).error(size)
        error.args = (f"{error}\n{cause}".rstrip(),)
        raise error from None


def check_addressable(shape: tuple[int, ...]) -> None:
    if max([math.prod(shape), *shape]) > MAX_ELEMENTS:
        raise MemoryError(f"a buffer on a GPU has at most {MAX_ELEMENTS:,} elements")


@dataclass
class Placed:
    """A buffer's two copies, each of which is current or not. A new buffer has no contents."""

    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    host: Array | None = None
    device: Any = None
    host_is_stale: bool = False
    device_is_stale: bool = False
    place: Place | None = None  # of the op that makes it

    @property
    def size(self) -> int:
        return math.prod(self.shape) * self.dtype.itemsize

    def on_device(self, queue: Queue, written: bool = False) -> Any:
        if self.device is None:
            with allocating(self.size, self.place):
                check_addressable(self.shape)
                self.device = queue.allocate(self.size)
        if self.device_is_stale and self.host is not None and self.size:
            queue.upload(self.host, self.device)
        self.device_is_stale, self.host_is_stale = False, self.host_is_stale or written
        return self.device

    def on_host(self, queue: Queue, written: bool = False) -> Array:
        if self.host is None:
            with allocating(self.size, self.place):
                self.host = np.empty(self.shape, self.dtype)
        if self.host_is_stale and self.size:
            queue.download(self.device, self.host)
        self.host_is_stale, self.device_is_stale = False, self.device_is_stale or written
        return self.host


@dataclass
class Run:
    """`placed` starts with the arguments, the constants, and any results that have their memory."""

    plan: DevicePlan
    queue: Queue
    host_kernels: Sequence[Callable[..., object]]
    arguments: Sequence[Any]
    inputs: Inputs
    placed: dict[int, Placed]

    def take(self, steps: Sequence[HostAction], counters: dict[int, int]) -> None:
        for step in steps:
            match step:
                case device_plan.Allocate():
                    self._allocate(step.buffer, counters)
                case device_plan.Launch():
                    self._launch(step, counters)
                case device_plan.Assert():
                    if not self._value(step.condition, counters):
                        raise step.fault.error()
                case device_plan.HostCall():
                    arguments = [self._for_host(p, counters) for p in step.parameters]
                    self.host_kernels[step.program](*arguments)
                case device_plan.Repeat(counter=loop):
                    bounds = [self._value(t, counters) for t in (loop.lower, loop.upper, loop.step)]
                    if bounds[2] <= 0:
                        raise FaultSite(faults.STEP_NOT_POSITIVE, step.place).error(bounds[2])
                    for at in range(*bounds):
                        self.take(step.steps, {**counters, loop.term: at})
                case device_plan.When():
                    holds = self._value(step.condition, counters)
                    self.take(step.steps if holds else step.otherwise, counters)

    def _value(self, term: int, counters: dict[int, int]) -> int:
        known: dict[int, Any] = dict(counters)
        value = self.plan.sizes.value(term, self.inputs, known)
        for division, place in self.plan.divisions:
            if division in known:
                self._check_division(division, place, known)
        if value is None:
            raise FaultSite(faults.DIVISION_BY_ZERO, None).error()
        return value

    def _check_division(self, term: int, place: Place | None, known: dict[int, Any]) -> None:
        kind, bits, *operands = self.plan.sizes.terms[term]
        dividend, divisor = (self.plan.sizes.value(each, self.inputs, known) for each in operands)
        if divisor == 0:
            raise FaultSite(faults.DIVISION_BY_ZERO, place).error()
        if kind.endswith("divsi") and (dividend, divisor) == (-(1 << bits - 1), -1):
            raise FaultSite(faults.DIVISION_OVERFLOW, place).error()

    def _allocate(self, number: int, counters: dict[int, int]) -> None:
        buffer = self.plan.buffers[number]
        shape = tuple(self._value(term, counters) for term in buffer.shape)
        if min(shape, default=0) < 0:
            raise FaultSite(faults.NEGATIVE_SIZE, buffer.place).error(min(shape))
        if number not in self.placed or self.placed[number].shape != shape:
            self.placed[number] = Placed(shape, arrays.dtype_of(buffer.dtype), place=buffer.place)

    def _launch(self, launch: Launch, counters: dict[int, int]) -> None:
        blocks = self._value(launch.blocks, counters)
        if blocks <= 0:
            return
        buffers = [
            self.placed[p.buffer].on_device(self.queue, p.written)
            for p in launch.parameters
            if p.buffer is not None
        ]
        if blocks > MAX_ELEMENTS:
            raise ArgumentError(
                f"these arguments need {blocks:,} blocks, over the limit of {MAX_ELEMENTS:,}"
            )
        scalars = [self._scalar(p, counters) for p in launch.parameters if p.buffer is None]
        with allocating(fault_record.BYTES, launch.place):
            record = self.queue.launch(launch, blocks, buffers, scalars)
        if record is not None and (error := fault_record.error_in(record, launch)):
            raise error

    def _for_host(self, parameter: Parameter, counters: dict[int, int]) -> Array:
        if parameter.buffer is None:
            return self._scalar(parameter, counters)
        return self.placed[parameter.buffer].on_host(self.queue, parameter.written)

    def _scalar(self, parameter: Parameter, counters: dict[int, int]) -> Array:
        if parameter.term is None:
            return self.arguments[parameter.argument or 0]
        value = self._value(parameter.term, counters)
        if parameter.dtype == "int32" and abs(value) > MAX_ELEMENTS:
            raise ArgumentError(
                f"on a GPU, a size, an offset or a bound must fit in 32 bits, and {value} does not"
            )
        return np.array(value, np.int64).astype(parameter.dtype)  # a uint32 is the low word
