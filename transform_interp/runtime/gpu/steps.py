"""Takes the steps of one call, and moves each buffer only when the other side needs it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...errors import ArgumentError
from .. import arrays
from ..arrays import Array
from ..sizes import Inputs
from .device import Queue
from .plan import Allocate, DevicePlan, HostCall, Launch, Parameter, Repeat, Step, When

_LIMIT = 2**31 - 2**20  # addresses have 32 bits, and a tile may reach past the last element


@dataclass
class Placed:
    """A buffer's two copies, each of which is current or not. A new buffer has no contents."""

    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    host: Array | None = None
    device: Any = None
    host_is_stale: bool = False
    device_is_stale: bool = False

    @property
    def size(self) -> int:
        return math.prod(self.shape) * self.dtype.itemsize

    def on_device(self, queue: Queue, written: bool = False) -> Any:
        if max([math.prod(self.shape), *self.shape]) > _LIMIT:
            raise ArgumentError(
                f"a GPU cannot take shape {self.shape}: the limit is {_LIMIT:,} elements"
            )
        if self.device is None:
            self.device = queue.allocate(self.size)
        if self.device_is_stale and self.host is not None and self.size:
            queue.upload(self.host, self.device)
        self.device_is_stale, self.host_is_stale = False, self.host_is_stale or written
        return self.device

    def on_host(self, queue: Queue, written: bool = False) -> Array:
        if self.host is None:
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

    def take(self, steps: Sequence[Step], counters: dict[int, int]) -> None:
        for step in steps:
            match step:
                case Allocate():
                    self._allocate(step.buffer, counters)
                case Launch():
                    self._launch(step, counters)
                case HostCall():
                    self.host_kernels[step.program](
                        *(self._for_host(p, counters) for p in step.parameters)
                    )
                case Repeat(counter=loop):
                    bounds = (self._value(t, counters) for t in (loop.lower, loop.upper, loop.step))
                    for at in range(*bounds):
                        self.take(step.steps, {**counters, loop.term: at})
                case When():
                    holds = self._value(step.condition, counters)
                    self.take(step.steps if holds else step.otherwise, counters)

    def _value(self, term: int, counters: dict[int, int]) -> int:
        value = self.plan.sizes.value(term, self.inputs, dict(counters))
        if value is None:
            raise ArgumentError("with these arguments, the kernel divides a size by zero")
        return value

    def _allocate(self, number: int, counters: dict[int, int]) -> None:
        buffer = self.plan.buffers[number]
        shape = tuple(self._value(term, counters) for term in buffer.shape)
        if number not in self.placed or self.placed[number].shape != shape:
            self.placed[number] = Placed(shape, arrays.dtype_of(buffer.dtype))

    def _launch(self, launch: Launch, counters: dict[int, int]) -> None:
        blocks = self._value(launch.blocks, counters)
        if blocks > _LIMIT:
            raise ArgumentError(
                f"these arguments need {blocks:,} blocks, over the limit of {_LIMIT:,}"
            )
        if blocks > 0:
            buffers = [
                self.placed[p.buffer].on_device(self.queue, p.written)
                for p in launch.parameters
                if p.buffer is not None
            ]
            scalars = [self._scalar(p, counters) for p in launch.parameters if p.buffer is None]
            self.queue.launch(launch, blocks, buffers, scalars)

    def _for_host(self, parameter: Parameter, counters: dict[int, int]) -> Array:
        if parameter.buffer is None:
            return self._scalar(parameter, counters)
        return self.placed[parameter.buffer].on_host(self.queue, parameter.written)

    def _scalar(self, parameter: Parameter, counters: dict[int, int]) -> Array:
        if parameter.term is None:
            return self.arguments[parameter.argument or 0]
        value = self._value(parameter.term, counters)
        if parameter.dtype == "int32" and abs(value) > _LIMIT:
            raise ArgumentError(f"on a GPU, an index must fit in 32 bits, and {value} does not")
        return np.array(value, parameter.dtype)
