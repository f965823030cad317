"""Runs the host actions of one call, and moves a buffer only when the other side needs it."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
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
from .tensor_maps import BoundMap, Fallback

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
class MirroredBuffer:
    """A buffer's host and device copies. Each is allocated when needed, and may be stale."""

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
class ActionRunner:
    """Runs one call. `buffers` starts with the arguments, constants and preallocated results."""

    plan: DevicePlan
    queue: Queue
    host_kernels: Sequence[Callable[..., object]]
    arguments: Sequence[Any]
    inputs: Inputs
    buffers: dict[int, MirroredBuffer]
    fallbacks: dict[str, Fallback] = field(default_factory=dict)  # the first of each launch

    def run(self, actions: Sequence[HostAction], counters: dict[int, int]) -> None:
        for action in actions:
            match action:
                case device_plan.Allocate():
                    self._allocate(action.buffer, counters)
                case device_plan.Launch():
                    self._launch(action, counters)
                case device_plan.Assert():
                    if not self._value(action.condition, counters):
                        raise action.fault.error()
                case device_plan.HostCall():
                    arguments = [self._for_host(p, counters) for p in action.parameters]
                    self.host_kernels[action.program](*arguments)
                case device_plan.Repeat(counter=loop):
                    bounds = [self._value(t, counters) for t in (loop.lower, loop.upper, loop.step)]
                    if bounds[2] <= 0:
                        raise FaultSite(faults.STEP_NOT_POSITIVE, action.place).error(bounds[2])
                    for at in range(*bounds):
                        self.run(action.steps, {**counters, loop.term: at})
                case device_plan.When():
                    holds = self._value(action.condition, counters)
                    self.run(action.steps if holds else action.otherwise, counters)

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
        operator, bits, *operands = self.plan.sizes.terms[term]
        dividend, divisor = (self.plan.sizes.value(t, self.inputs, known) for t in operands)
        if divisor == 0:
            raise FaultSite(faults.DIVISION_BY_ZERO, place).error()
        if operator.endswith("divsi") and (dividend, divisor) == (-(1 << bits - 1), -1):
            raise FaultSite(faults.DIVISION_OVERFLOW, place).error()

    def _allocate(self, number: int, counters: dict[int, int]) -> None:
        buffer = self.plan.buffers[number]
        shape = tuple(self._value(term, counters) for term in buffer.shape)
        if min(shape, default=0) < 0:
            raise FaultSite(faults.NEGATIVE_SIZE, buffer.place).error(min(shape))
        if number not in self.buffers or self.buffers[number].shape != shape:
            dtype = arrays.dtype_of(buffer.dtype)
            self.buffers[number] = MirroredBuffer(shape, dtype, place=buffer.place)

    def _launch(self, launch: Launch, counters: dict[int, int]) -> None:
        blocks = self._value(launch.blocks, counters)
        if blocks <= 0:
            return
        maps = [self._bound(map_, counters) for map_ in launch.tensor_maps]
        written = {parameter.buffer for parameter in launch.parameters if parameter.written}
        for map_, bound in zip(launch.tensor_maps, maps):
            if obstacle := bound.obstacle(is_stored=map_.buffer in written):
                self._fall_back(launch, f"{self._name_of(map_.buffer)} {obstacle}", counters)
                return
        if launch.without_tma is not None:
            self.fallbacks.setdefault(launch.name, Fallback(launch.name, launch.without_tma))
        handles = [
            self.buffers[p.buffer].on_device(self.queue, p.written)
            for p in launch.parameters
            if p.buffer is not None
        ]
        if blocks > MAX_ELEMENTS:
            cause = f"these arguments need {blocks:,} blocks"
            raise ArgumentError(f"{cause}, over the limit of {MAX_ELEMENTS:,}")
        scalars = [self._scalar(p, counters) for p in launch.parameters if p.buffer is None]
        with allocating(fault_record.BYTES, launch.place):
            if maps:
                record = self.queue.launch_with_maps(launch, blocks, handles, scalars, maps)
            else:
                record = self.queue.launch(launch, blocks, handles, scalars)
        if record is not None and (error := fault_record.error_in(record, launch)):
            raise error

    def _bound(self, map_: device_plan.TensorMap, counters: dict[int, int]) -> BoundMap:
        buffer = self.buffers[map_.buffer]
        sizes = tuple(self._value(term, counters) for term in map_.sizes)
        strides = tuple(self._value(t, counters) * buffer.dtype.itemsize for t in map_.strides)
        address = buffer.on_device(self.queue)
        return BoundMap(address, buffer.dtype, sizes, strides, map_.box, map_.swizzle)

    def _fall_back(self, launch: Launch, reason: str, counters: dict[int, int]) -> None:
        if launch.fallback is None:
            raise ArgumentError(reason)
        self.fallbacks.setdefault(launch.name, Fallback(launch.name, reason))
        self._launch(launch.fallback, counters)

    def _name_of(self, number: int) -> str:
        buffer = self.plan.buffers[number]
        if buffer.argument is not None:
            return f"argument {buffer.argument}"
        if buffer.result is not None:
            return f"result {buffer.result}"
        kind = "a temporary" if buffer.contents is None else "a constant"
        return f"{kind} from line {buffer.place.line}" if buffer.place else kind

    def _for_host(self, parameter: Parameter, counters: dict[int, int]) -> Array:
        if parameter.buffer is None:
            return self._scalar(parameter, counters)
        return self.buffers[parameter.buffer].on_host(self.queue, parameter.written)

    def _scalar(self, parameter: Parameter, counters: dict[int, int]) -> Array:
        if parameter.term is None:
            return self.arguments[parameter.argument or 0]
        value = self._value(parameter.term, counters)
        if parameter.dtype == "int32" and abs(value) > MAX_ELEMENTS:
            rule = "on a GPU, a size, an offset or a bound must fit in 32 bits"
            raise ArgumentError(f"{rule}, and {value} does not")
        return np.array(value, np.int64).astype(parameter.dtype)  # a uint32 is the low word
