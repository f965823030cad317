"""The tensor maps of one call, and what keeps the driver from encoding one.

A launch whose maps cannot all be encoded gives way to its `fallback`. So a matmul of f16 with 72
columns is copied by TMA, and one with 67 is not: its rows are 134 bytes apart.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

BYTES = 128  # of an encoded map
ALIGNMENT = 16  # of addresses and strides
_MAX_RANK, _MAX_SIZE, _MAX_STRIDE, _MAX_BOX = 5, 2**32, 2**40 - ALIGNMENT, 256


@dataclass(frozen=True)
class BoundMap:
    """A `TensorMap` with a call's numbers. Axes go outermost first, and `strides` are in bytes."""

    address: int
    dtype: np.dtype[Any]
    sizes: tuple[int, ...]
    strides: tuple[int, ...]
    box: tuple[int, ...]
    swizzle: int

    def obstacle(self, is_stored: bool = False) -> str | None:
        """The limit of `cuTensorMapEncodeTiled` that the map breaks, to follow a buffer's name."""
        if not 1 <= len(self.sizes) <= _MAX_RANK:
            return f"has {len(self.sizes)} axes, and TMA takes 1 to {_MAX_RANK}"
        if min(self.sizes) < 1:
            return "is empty"
        if max(self.sizes) > _MAX_SIZE:
            return f"has an axis of {max(self.sizes):,} elements, which is too long for TMA"
        for stride in self.strides:
            if stride % ALIGNMENT:
                return f"has a stride of {stride:,} bytes, and TMA needs a multiple of {ALIGNMENT}"
            if not 0 <= stride <= _MAX_STRIDE:
                return f"has a stride of {stride:,} bytes, which is outside TMA's range"
        if self.address % ALIGNMENT:
            return f"starts at an address that is not a multiple of {ALIGNMENT}, as TMA needs"
        if is_stored and (length := self.sizes[-1] * self.dtype.itemsize) % ALIGNMENT:
            return f"is written in rows of {length:,} bytes, and TMA may write past such an end"
        row = self.box[-1] * self.dtype.itemsize
        fits = 1 <= min(self.box) <= max(self.box) <= _MAX_BOX and row <= (self.swizzle or row)
        if not fits or row % ALIGNMENT:
            return f"is copied in boxes of {'x'.join(map(str, self.box))}, which TMA cannot take"
        return None


@dataclass(frozen=True)
class Fallback:
    """Says that a call ran the fallback of the launch named `launch`, and why."""

    launch: str
    reason: str
