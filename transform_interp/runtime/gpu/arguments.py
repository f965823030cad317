"""Checks the arguments of a call to a GPU kernel, which may be on the host or on the device."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...program.device_plan import MAX_ELEMENTS
from ...program.interface import ArgumentSpec
from ...support import limits
from ...support.errors import ArgumentError
from .. import arrays, dlpack
from ..arrays import Array
from ..dlpack import Borrowed
from .device import Device, Queue


def ordinal_of(values: Sequence[Any]) -> int | None:
    """The number of the GPU that the arrays are on, or None if all are on the host."""
    ordinals = {dlpack.ordinal_of(value) for value in values if dlpack.is_on_a_device(value)}
    if len(ordinals) > 1:
        raise ArgumentError(f"the arrays are on several devices: {sorted(ordinals)}")
    return next(iter(ordinals), None)


def checked(value: Any, spec: ArgumentSpec, what: str, queue: Queue | None, writes: bool) -> Any:
    """Checks a value against `spec`. Returns a host array, or a `Borrowed` one on the device."""
    array: Any
    if queue is None or spec.shape is None or not dlpack.is_on_a_device(value):
        array = arrays.checked(value, spec, what)
    else:
        array = _borrowed(queue, value, spec, what, writes)
        if spec.value is not None:
            array = arrays.checked(_downloaded(queue, array), spec, what)
    if max([math.prod(array.shape), *array.shape]) > MAX_ELEMENTS:
        limit = f"a GPU's limit is {MAX_ELEMENTS:,} elements"
        raise ArgumentError(f"{what} has shape {array.shape}, but {limit}")
    return array


def host_stand_ins(
    device: Device,
    arguments: Sequence[Any],
    specs: Sequence[ArgumentSpec],
    by_value: Sequence[bool],
    stream: object,
) -> list[Any]:
    """Replaces each device array by a host array of its shape and type.

    Only those that are wanted `by_value` are copied, which waits for the stream.
    """
    stand_ins, ordinal = list(arguments), ordinal_of(arguments)
    if ordinal is None:
        return stand_ins
    with device.queue(stream, ordinal) as queue:
        for number, (value, spec) in enumerate(zip(arguments, specs)):
            if spec.shape is not None and dlpack.is_on_a_device(value):
                borrowed = _borrowed(queue, value, spec, f"argument {number}", writes=False)
                if by_value[number] and math.prod(borrowed.shape) <= limits.SPECIALIZED_ELEMENTS:
                    stand_ins[number] = _downloaded(queue, borrowed)
                else:
                    zero = np.zeros((), arrays.dtype_of(borrowed.dtype))
                    stand_ins[number] = np.broadcast_to(zero, borrowed.shape)
    return stand_ins


def _borrowed(queue: Queue, value: Any, spec: ArgumentSpec, what: str, writes: bool) -> Borrowed:
    borrowed = queue.borrow(value, what, writes)
    arrays.check_type(borrowed.dtype, borrowed.shape, spec, what)
    axes = zip(borrowed.shape, borrowed.strides, dlpack.row_major(borrowed.shape))
    if 0 not in borrowed.shape and any(n > 1 and stride != wanted for n, stride, wanted in axes):
        raise ArgumentError(f"{what} is on the device, so it must be contiguous and row-major")
    return borrowed


def _downloaded(queue: Queue, borrowed: Borrowed) -> Array:
    array = np.empty(borrowed.shape, arrays.dtype_of(borrowed.dtype))
    if array.size:
        queue.download(borrowed.address, array)
    return array
