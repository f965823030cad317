"""A kernel for a GPU. Results come back to the memory that the arguments were in."""

import math
import time
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from ...errors import ArgumentError
from .. import arrays, calls, dlpack
from ..dlpack import Borrowed
from ..interface import Port, Program
from ..kernel import Kernel
from .device import Device, Queue
from .steps import Placed, Run


class GpuKernel(Kernel):
    def __init__(
        self, program: Program, device: Device, host_kernels: Sequence[Callable[..., object]]
    ) -> None:
        super().__init__(program)
        assert program.device is not None
        self._plan, self._device, self._host_kernels = program.device, device, host_kernels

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
        remote = [v for v in (*arguments, *named.values()) if dlpack.is_on_a_device(v)]
        ordinals = {dlpack.ordinal_of(value) for value in remote}
        if len(ordinals) > 1:
            raise ArgumentError(f"the arrays are on several devices: {sorted(ordinals)}")
        if not remote:  # so that a wrong call says so even with no device
            self._check(arguments, named, None)
        with self._device.queue(stream, next(iter(ordinals), None)) as queue:
            given, outs, shapes = self._check(arguments, named, queue)
            placed = {
                n: self._argument(given[b.argument], b.argument)
                for n, b in enumerate(plan.buffers)
                if b.argument is not None
            }
            results = dict(named)
            for number, buffer in enumerate(plan.buffers):
                if buffer.contents is not None:
                    shape = [plan.sizes.value(term, ()) or 0 for term in buffer.shape]
                    data = np.frombuffer(
                        bytes.fromhex(buffer.contents), arrays.dtype_of(buffer.dtype)
                    )
                    placed[number] = _placed(data.reshape(shape))
                elif (n := buffer.result) is not None and remote and n not in outs:
                    results[n] = queue.new_array(shapes[n] or (), buffer.dtype)
                    outs[n] = queue.borrow(results[n], "a result")
                if buffer.result in outs and _is_free(outs[buffer.result], given):
                    placed[number] = _placed(outs[buffer.result], has_contents=False)
            run = Run(plan, queue, self._host_kernels, given, self._inputs(given), placed)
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

    def _inputs(self, given: Sequence[Any]) -> Any:
        return calls.size_inputs(given, self._program.arguments)

    def _check(
        self, arguments: Sequence[Any], named: dict[int, Any], queue: Queue | None
    ) -> tuple[list[Any], dict[int, Any], calls.Shapes]:
        program = self._program
        given = [
            _checked(v, p, f"argument {n}", queue)
            for n, (v, p) in enumerate(zip(arguments, program.arguments))
        ]
        shapes, outs = self._result_shapes(self._inputs(given)), {}
        calls.result_shapes(self._plan.sizes, self._inputs(given))  # the steps' own checks
        written = {f"argument {n}": given[n] for n in self._plan.written}
        for number, target in named.items():
            what = f"out= for result {number}"
            written[what] = outs[number] = _checked(target, program.results[number], what, queue)
            calls.check_shape(number, outs[number].shape, shapes[number])
        for what, array in written.items():
            if not isinstance(array, Borrowed):
                calls.check_writable(array, what)
            elif not array.writable:
                raise ArgumentError(f"{what} is read-only, but the kernel writes it")
        read = {
            f"argument {n}": array
            for n, array in enumerate(given)
            if f"argument {n}" not in written
        }
        pairs = [*combinations(written.items(), 2)]
        pairs += [
            ((f"argument {n}", given[n]), other)
            for n in self._plan.written
            for other in read.items()
        ]
        for (what, array), (other_name, other) in pairs:
            if _overlap(array, other):
                raise ArgumentError(f"{what} and {other_name} overlap, which they may not on a GPU")
        return given, outs, shapes

    def _argument(self, array: Any, number: int) -> Placed:
        if isinstance(array, Borrowed):
            return _placed(array)
        port = self._program.arguments[number]
        return _placed(array if arrays.fits(array, port) else arrays.conforming_copy(array, port))


def _checked(value: Any, port: Port, what: str, queue: Queue | None) -> Any:
    if (
        queue is None
        or port.shape is None
        or port.value is not None
        or not dlpack.is_on_a_device(value)
    ):
        return arrays.checked(value, port, what)
    lent = queue.borrow(value, what)
    arrays.check_type(lent.dtype, lent.shape, port, what)
    axes = zip(lent.shape, lent.strides, dlpack.row_major(lent.shape))
    if 0 not in lent.shape and any(size > 1 and own != wanted for size, own, wanted in axes):
        raise ArgumentError(f"{what} is on the device, so it must be contiguous and row-major")
    return lent


def _placed(array: Any, has_contents: bool = True) -> Placed:
    if isinstance(array, Borrowed):
        return Placed(
            array.shape,
            arrays.dtype_of(array.dtype),
            device=array.address,
            host_is_stale=has_contents,
        )
    return Placed(array.shape, array.dtype, host=array, device_is_stale=has_contents)


def _overlap(one: Any, other: Any) -> bool:
    if isinstance(one, Borrowed) and isinstance(other, Borrowed):
        sizes = [math.prod(a.shape) * arrays.dtype_of(a.dtype).itemsize for a in (one, other)]
        return all(sizes) and -sizes[1] < other.address - one.address < sizes[0]
    return (
        isinstance(one, np.ndarray) and isinstance(other, np.ndarray) and arrays.overlap(one, other)
    )


def _is_free(out: Any, given: Sequence[Any]) -> bool:
    """Whether the kernel can build a result right in this array."""
    plain = isinstance(out, Borrowed) or arrays.fits(out, Port("", (), ()))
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
