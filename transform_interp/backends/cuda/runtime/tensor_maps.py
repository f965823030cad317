"""Has the driver encode tensor maps.

The driver needs the map at a multiple of 64 bytes, and the wrapper in `cuda-bindings` puts it at
a multiple of 16. So the bindings only find the function, and ctypes calls it.
"""

from collections.abc import Sequence
from ctypes import c_int, c_uint32, c_uint64, c_void_p
from functools import lru_cache
from typing import Any

import numpy as np

from ....runtime import arrays
from ....runtime.arrays import Array
from ....runtime.gpu.tensor_maps import BYTES, BoundMap
from .driver import call, direct

_PARAMETERS = c_void_p, c_int, c_uint32, *[c_void_p] * 5, *[c_int] * 4
# A copy only moves bits, so the unsigned type of an element's size serves every dtype.
_TYPE_OF_SIZE = {1: 0, 2: 1, 4: 2, 8: 4}
_SWIZZLES = {0: 0, 32: 1, 64: 2, 128: 3}
_NO_INTERLEAVE, _FETCH_128_BYTES_INTO_L2, _FILL_WITH_ZEROS = 0, 2, 0
# Drivers up to this version set a bit that is wrong for small tensors. Triton clears it too.
_LAST_FAULTY_DRIVER, _SMALL_BYTES, _FAULTY_WORD, _FAULTY_BIT = 13_010, 128 << 10, 1, 21


def _innermost_first(kind: Any, numbers: Sequence[int]) -> Any:
    return (kind * max(len(numbers), 1))(*reversed(numbers))


@lru_cache(1024)
def encoded(ordinal: int, map_: BoundMap) -> Array:
    """The GPU's context must be current. A map holds no resource, so it may outlive its memory."""
    room = np.zeros(2 * BYTES, np.uint8)
    bytes_ = room[-arrays.address_of(room) % BYTES :][:BYTES]
    direct("cuTensorMapEncodeTiled", *_PARAMETERS)(
        arrays.address_of(bytes_),
        _TYPE_OF_SIZE[map_.dtype.itemsize],
        len(map_.sizes),
        map_.address,
        _innermost_first(c_uint64, map_.sizes),
        _innermost_first(c_uint64, map_.strides),
        _innermost_first(c_uint32, map_.box),
        _innermost_first(c_uint32, [1] * len(map_.sizes)),  # no element is skipped
        _NO_INTERLEAVE,
        _SWIZZLES[map_.swizzle],
        _FETCH_128_BYTES_INTO_L2,
        _FILL_WITH_ZEROS,
    )
    axes = zip(map_.sizes, (*map_.strides, map_.dtype.itemsize))
    extent = 1 + sum((size - 1) * stride for size, stride in axes)
    if extent < _SMALL_BYTES and call("cuDriverGetVersion") <= _LAST_FAULTY_DRIVER:
        bytes_.view(np.uint64)[_FAULTY_WORD] &= ~np.uint64(1 << _FAULTY_BIT)
    return bytes_
