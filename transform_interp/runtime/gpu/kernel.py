"""A kernel for a GPU. Results come back to the memory that the arguments were in."""

import math
import time
from collections.abc import Callable, Sequence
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
from .arguments import checked, ordinal_of
from .device import Device, Queue
from .steps import Placed, Run, allocating, check_addressable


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
        calls.check_count(program, arguments)
        named = calls.named_outs(program, out)
        ordinal = ordinal_of([*arguments, *named.values()])
        # Host arrays are checked first, so that a wrong call says so even with no device.
        on_host = self._check(arguments, named, None) if ordinal is None else None
        with self._device.queue(stream, ordinal) as queue:
            given, outs, inputs, shapes = on_host or self._check(arguments, named, queue)
            placed = {
                n: self._argument(given[b.argument], b.argument)
                for n, b in enumerate(plan.buffers)
                if b.argument is not None
            }
            results = dict(named)
            for number, buffer in enumerate(plan.buffers):
                if number in self._constants:
                    placed[number] = _constant(queue, number, self._constants[number], buffer)
                elif (n := buffer.result) is not None and ordinal is not None and n not in outs:
                    results[n] = _new_result(queue, shapes[n] or (), buffer)
                    outs[n] = queue.borrow(results[n], "a result", writes=True)
                if buffer.result in outs and _is_free(outs[buffer.result], given):
                    placed[number] = _placed(outs[buffer.result], has_contents=False)
                if number in placed:
                    placed[number].place = buffer.place
            run = Run(plan, queue, self._host_kernels, given, inputs, placed)
            seconds = _timed(run) if timing else 0.0
            run.take(() if timing else plan.steps, {})
            for number, buffer in enumerate(plan.buffers):
                if buffer.argument is not None and buffer.argument in plan.written:
                    _deliver(queue, placed[number], given[buffer.argument])
                elif buffer.result in outs:
                    _deliver(queue, placed[number], outs[buffer.result])
                elif buffer.result is not None:
                    results[buffer.result] = placed[number].on_host(queue)
        return calls.returned([results[n] for n in range(len(program.results))]), seconds

    def _check(
        self, arguments: Sequence[Any], named: dict[int, Any], queue: Queue | None
    ) -> tuple[list[Any], dict[int, Any], Inputs, calls.Shapes]:
        program = self._program
        given = [
            checked(v, p, f"argument {n}", queue, writes=n in self._plan.written)
            for n, (v, p) in enumerate(zip(arguments, program.arguments))
        ]
        inputs = calls.size_inputs(given, program.arguments)
        shapes, outs = self._result_shapes(inputs), {}
        calls.result_shapes(self._plan.sizes, inputs)  # the steps' own checks
        written = {f"argument {n}": given[n] for n in self._plan.written}
        for number, target in named.items():
            what = f"out= for result {number}"
            spec = program.results[number]
            written[what] = outs[number] = checked(target, spec, what, queue, writes=True)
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

    def _argument(self, array: Any, number: int) -> Placed:
        if isinstance(array, Borrowed):
            return _placed(array)
        spec = self._program.arguments[number]
        return _placed(array if arrays.fits(array, spec) else arrays.conforming_copy(array, spec))


def _constant(queue: Queue, number: int, contents: Array, buffer: Buffer) -> Placed:
    with allocating(contents.nbytes, buffer.place):
        memory = queue.constant(number, contents) if contents.size else None
    return Placed(contents.shape, contents.dtype, contents, memory)


def _new_result(queue: Queue, shape: tuple[int, ...], buffer: Buffer) -> Any:
    with allocating(math.prod(shape) * arrays.dtype_of(buffer.dtype).itemsize, buffer.place):
        check_addressable(shape)
        return queue.new_array(shape, buffer.dtype)


def _placed(array: Any, has_contents: bool = True) -> Placed:
    if isinstance(array, Borrowed):
        dtype = arrays.dtype_of(array.dtype)
        return Placed(array.shape, dtype, device=array.address, host_is_stale=has_contents)
    return Placed(array.shape, array.dtype, host=array, device_is_stale=has_contents)


def _overlap(one: Any, other: Any) -> bool:
    if isinstance(one, Borrowed) and isinstance(other, Borrowed):
        size, other_size = _placed(one).size, _placed(other).size
        return bool(size and other_size) and -other_size < other.address - one.address < size
    are_on_host = isinstance(one, np.ndarray) and isinstance(other, np.ndarray)
    return are_on_host and arrays.overlap(one, other)


def _is_free(out: Any, given: Sequence[Any]) -> bool:
    """Whether the kernel can build a result right in this array."""
    plain = isinstance(out, Borrowed) or arrays.fits(out, ArgumentSpec("", (), ()))
    return plain and not any(_overlap(out, array) for array in given)


def _deliver(queue: Queue, source: Placed, target: Any) -> None:
    if not isinstance(target, Borrowed):
        if (array := source.on_host(queue)) is not target:
            target[...] = array.view(target.dtype.newbyteorder("="))
    elif (memory := source.on_device(queue)) != target.address and source.size:
        queue.copy(memory, target.address, source.size)


def _timed(run: Run) -> float:
    """Of the steps alone, with the arguments already on the device."""
    for placed in run.placed.values():
        placed.on_device(run.queue)
    run.queue.synchronize()
    start = time.perf_counter()
    run.take(run.plan.steps, {})
    run.queue.synchronize()
    return time.perf_counter() - start
