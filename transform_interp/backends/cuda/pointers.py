"""Pointers in the LLVM dialect, and the `cp.async` between two of them."""

import re

from mlir import ir
from mlir.dialects import llvm

from ...program.device_plan import MAX_ELEMENTS
from ..gpu.emitter import CHUNK_BYTES
from ..gpu.integers import Int
from .intrinsics import intrinsic

COPY = re.compile(r"cp\.async\.c[ag]\.shared\.global\.(\d+)")  # the intrinsic, and its size
_DYNAMIC_INDEX = -(2**31)  # in a GEP's constant indices, marks one that is an operand


def advanced(pointer: ir.Value, element: ir.Type, count: Int) -> ir.Value:
    """Advances a pointer. The constant part gets a GEP of its own, to be an immediate offset."""
    # With a constant far below zero, the rest of a valid position might not fit in 32 bits.
    is_safe = count.offset >= MAX_ELEMENTS - 2**31
    for part in (Int(0, count.value), Int(count.offset)) if is_safe else (count,):
        if part.constant != 0:
            gep = llvm.GEPOp(pointer.type, pointer, [part.emit()], [_DYNAMIC_INDEX], element, None)
            pointer = gep.result
    return pointer


def advanced_by_bytes(pointer: ir.Value, count: Int) -> ir.Value:
    return advanced(pointer, ir.IntegerType.get_signless(8), count)


def start_copy(destination: ir.Value, source: ir.Value, size: int, read: Int) -> None:
    """Starts to copy `read` of `size` bytes, and to fill the rest with zeros."""
    cache = "cg" if size == CHUNK_BYTES else "ca"  # only 16 bytes can bypass L1
    name = f"cp.async.{cache}.shared.global.{size}"
    if read.constant == size:
        intrinsic(name, [destination, source])
    else:
        intrinsic(f"{name}.s", [destination, source, read.emit()])
