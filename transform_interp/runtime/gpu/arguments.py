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
    """The GPU that the arrays are on, if any is."""
    ordinals = {dlpack.ordinal_of(value) for value in values if dlpack.is_on_a_device(value)}
    if len(ordinals) > 1:
        raise ArgumentError(f"the arrays are on several devices: {sorted(ordinals)}")
    return next(iter(ordinals), None)


def checked(value: Any, spec: ArgumentSpec, what: str, queue: Queue | None, writes: bool) -> Any:
    """An array on the host, or a `Borrowed` one on the device."""
    array: Any
    if queue is None or spec.shape is None or not dlpack.is_on_a_device(value):
        array = arrays.checked(value, spec, what)
    else:
        array = _borrowed(queue, value, spec, what, writes)
        if spec.value is not None:
            array = arrays.checked(_downloaded(queue, array), spec, what)
    if max([math.prod(array.shape), *array.shape]) > MAX_ELEMENTS:
        raise ArgumentError(
            f"{what} has shape {array.shape}, but a GPU's limit is {MAX_ELEMENTS:,} elements"
        )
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
    found, ordinal = list(arguments), ordinal_of(arguments)
    if ordinal is None:
        return found
    with device.queue(stream, ordinal) as queue:
        for number, (value, spec) in enumerate(zip(arguments, specs)):
            if spec.shape is not None and dlpack.is_on_a_device(value):
                lent = _borrowed(queue, value, spec, f"argument {number}", writes=False)
                if by_value[number] and math.prod(lent.shape) <= limits.SPECIALIZED_ELEMENTS:
                    found[number] = _downloaded(queue, lent)
                else:
                    zero = np.zeros((), arrays.dtype_of(lent.dtype))
                    found[number] = np.broadcast_to(zero, lent.shape)
    return found


def _borrowed(queue: Queue, value: Any, spec: ArgumentSpec, what: str, writes: bool) -> Borrowed:
    lent = queue.borrow(value, what, writes)
    arrays.check_type(lent.dtype, lent.shape, spec, what)
    axes = zip(lent.shape, lent.strides, dlpack.row_major(lent.shape))
    if 0 not in lent.shape and any(size > 1 and own != wanted for size, own, wanted in axes):
        raise ArgumentError(f"{what} is on the device, so it must be contiguous and row-major")
    return lent


def _downloaded(queue: Queue, lent: Borrowed) -> Array:
    array = np.empty(lent.shape, arrays.dtype_of(lent.dtype))
    if array.size:
        queue.download(lent.address, array)
    return array
