"""A callable GPU kernel. Its results are on the device if any array of the call is."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, product
from typing import Any

import numpy as np

from ...program.device_plan import Buffer
from ...program.interface import ArgumentSpec, Program
from ...program.sizes import Inputs
from ...support.errors import ArgumentError
from .. import arrays, calls
from ..arrays import Array
from ..dlpack import Borrowed
from ..kernel import Kernel
from .actions import ActionRunner, MirroredBuffer, allocating, check_addressable
from .arguments import checked, ordinal_of
from .device import Device, Queue
from .tensor_maps import Fallback


class GpuKernel(Kernel):
    def __init__(
        self, program: Program, device: Device, host_kernels: Sequence[Callable[..., object]]
    ) -> None:
        super().__init__(program)
        assert program.device is not None
        self._plan, self._device, self._host_kernels = program.device, device, host_kernels
        self._constants = {
            number: self._contents(buffer)
            for number, buffer in enumerate(self._plan.buffers)
            if buffer.contents is not None
        }
        self._last_call = threading.local()

    @property
    def fallbacks(self) -> tuple[Fallback, ...]:
        return tuple(getattr(self._last_call, "fallbacks", {}).values())

    def _contents(self, buffer: Buffer) -> Array:
        shape = [self._plan.sizes.value(term, ()) or 0 for term in buffer.shape]
        data = bytes.fromhex(buffer.contents or "")
        return np.frombuffer(data, arrays.dtype_of(buffer.dtype)).reshape(shape)

    def __call__(self, *arguments: object, out: Any = None, stream: object = None) -> Any:
        return self._call(arguments, out, stream, timing=False)[0]

    def timed(self, *arguments: object, out: Any = None) -> tuple[Any, float]:
        return self._call(arguments, out, None, timing=True)

    def _call(
        self, arguments: Sequence[Any], out: Any, stream: object, timing: bool
    ) -> tuple[Any, float]:
        program, plan = self._program, self._plan
        self._last_call.fallbacks = {}
        calls.check_count(program, arguments)
        named = calls.outs_by_result(program, out)
        ordinal = ordinal_of([*arguments, *named.values()])
        # Only device arrays need a queue to be checked. Without any, the check comes before the
        # device opens, so that a wrong call is reported even on a machine with no GPU.
        check = partial(self._check, arguments, named)
        checked_early = check(None) if ordinal is None else None
        with self._device.queue(stream, ordinal) as queue:
            given, outs, inputs, shapes = checked_early or check(queue)
            buffers, results = {}, dict(named)
            for number, buffer in enumerate(plan.buffers):
                if buffer.argument is not None:
                    buffers[number] = self._argument(given[buffer.argument], buffer.argument)
                elif number in self._constants:
                    buffers[number] = _constant(queue, number, self._constants[number], buffer)
                elif (n := buffer.result) is not None and ordinal is not None and n not in outs:
                    results[n] = _new_result(queue, shapes[n] or (), buffer)
                    outs[n] = queue.borrow(results[n], "a result", writes=True)
                if buffer.result in outs and _can_compute_in(outs[buffer.result], given):
                    buffers[number] = _mirrored(outs[buffer.result], has_contents=False)
                if number in buffers:
                    buffers[number].place = buffer.place
            runner = ActionRunner(plan, queue, self._host_kernels, given, inputs, buffers)
            self._last_call.fallbacks, seconds = runner.fallbacks, 0.0
            if timing:
                seconds = _timed(runner)
            else:
                runner.run(plan.steps, {})
            for number, buffer in enumerate(plan.buffers):
                if buffer.argument is not None and buffer.argument in plan.written:
                    _deliver(queue, buffers[number], given[buffer.argument])
                elif buffer.result in outs:
                    _deliver(queue, buffers[number], outs[buffer.result])
                elif buffer.result is not None:
                    results[buffer.result] = buffers[number].on_host(queue)
        return calls.returned([results[n] for n in range(len(program.results))]), seconds

    def _check(
        self, arguments: Sequence[Any], named: dict[int, Any], queue: Queue | None
    ) -> tuple[list[Any], dict[int, Any], Inputs, calls.Shapes]:
        program = self._program
        given = [
            checked(value, spec, f"argument {n}", queue, writes=n in self._plan.written)
            for n, (value, spec) in enumerate(zip(arguments, program.arguments))
        ]
        inputs = calls.size_inputs(given, program.arguments)
        shapes, outs = self._result_shapes(inputs), {}
        calls.result_shapes(self._plan.sizes, inputs)  # raises if the host actions' checks fail
        written = {f"argument {n}": given[n] for n in self._plan.written}
        for number, destination in named.items():
            what = f"out= for result {number}"
            spec = program.results[number]
            written[what] = outs[number] = checked(destination, spec, what, queue, writes=True)
            calls.check_shape(number, outs[number].shape, shapes[number])
        for what, array in written.items():
            if not isinstance(array, Borrowed):
                calls.check_writable(array, what)
            elif not array.writable:
                raise ArgumentError(f"{what} is read-only, but the kernel writes it")
        labelled = [(f"argument {n}", array) for n, array in enumerate(given)]
        read = [pair for pair in labelled if pair[0] not in written]
        pairs = [*combinations(written.items(), 2)]
        pairs += product([labelled[n] for n in self._plan.written], read)
        for (what, array), (other_name, other) in pairs:
            if _overlap(array, other):
                raise ArgumentError(f"{what} and {other_name} overlap, which they may not on a GPU")
        return given, outs, inputs, shapes

    def _argument(self, array: Any, number: int) -> MirroredBuffer:
        if isinstance(array, Borrowed):
            return _mirrored(array)
        spec = self._program.arguments[number]
        return _mirrored(array if arrays.fits(array, spec) else arrays.conforming_copy(array, spec))


def _constant(queue: Queue, number: int, contents: Array, buffer: Buffer) -> MirroredBuffer:
    with allocating(contents.nbytes, buffer.place):
        memory = queue.constant(number, contents) if contents.size else None
    return MirroredBuffer(contents.shape, contents.dtype, contents, memory)


def _new_result(queue: Queue, shape: tuple[int, ...], buffer: Buffer) -> Any:
    with allocating(math.prod(shape) * arrays.dtype_of(buffer.dtype).itemsize, buffer.place):
        check_addressable(shape)
        return queue.new_array(shape, buffer.dtype)


def _mirrored(array: Any, has_contents: bool = True) -> MirroredBuffer:
    if isinstance(array, Borrowed):
        dtype = arrays.dtype_of(array.dtype)
        return MirroredBuffer(array.shape, dtype, device=array.address, host_is_stale=has_contents)
    return MirroredBuffer(array.shape, array.dtype, host=array, device_is_stale=has_contents)


def _overlap(one: Any, other: Any) -> bool:
    if isinstance(one, Borrowed) and isinstance(other, Borrowed):
        size, other_size = _mirrored(one).size, _mirrored(other).size
        return bool(size and other_size) and -other_size < other.address - one.address < size
    are_on_host = isinstance(one, np.ndarray) and isinstance(other, np.ndarray)
    return are_on_host and arrays.overlap(one, other)


def _can_compute_in(out: Any, given: Sequence[Any]) -> bool:
    """Whether the kernel can compute a result directly in `out`."""
    plain = isinstance(out, Borrowed) or arrays.fits(out, ArgumentSpec("", (), ()))
    return plain and not any(_overlap(out, array) for array in given)


def _deliver(queue: Queue, source: MirroredBuffer, destination: Any) -> None:
    if not isinstance(destination, Borrowed):
        if (array := source.on_host(queue)) is not destination:
            destination[...] = array.view(destination.dtype.newbyteorder("="))
    elif (memory := source.on_device(queue)) != destination.address and source.size:
        queue.copy(memory, destination.address, source.size)


def _timed(runner: ActionRunner) -> float:
    """Runs the host actions and returns their time, without that of uploading the arguments."""
    for buffer in runner.buffers.values():
        buffer.on_device(runner.queue)
    runner.queue.synchronize()
    start = time.perf_counter()
    runner.run(runner.plan.steps, {})
    runner.queue.synchronize()
    return time.perf_counter() - start
