"""Matmuls of narrow types, and the instruction sets that this machine can run them with."""

from dataclasses import replace

import ml_dtypes
import numpy as np
from numpy.testing import assert_array_equal

from transform_interp.program.host import host

from .kernel_text import generic
from .running import integers

DTYPES = {"i8": np.int8, "u8": np.uint8, "i16": np.int16, "bf16": ml_dtypes.bfloat16}
SIZES = [(7, 77, 131), (6, 64, 128), (1, 1, 1), (4, 33, 3), (2, 3, 0)]


def matmul(left, right):
    is_float = left == "bf16"
    wide, suffix = ("f32", "f") if is_float else ("i32", "i")
    stored = [kind.replace("u", "i") for kind in (left, right)]
    names = ["extf" if is_float else "extui" if k == "u8" else "extsi" for k in (left, right)]
    body = [f"%w{n} = arith.{names[n]} %v{n} : {stored[n]} to {wide}" for n in (0, 1)]
    body += [f"%p = arith.mul{suffix} %w0, %w1 : {wide} %y = arith.add{suffix} %v2, %p : {wide}"]
    operands = [f"?x?x{element}" for element in (*stored, wide)]
    return generic(["i, k", "k, j", "i, j"], "ppr", operands, "\n".join(body))


def values(kind, *shape):
    """Half of the integers are the least or the greatest, where saturation would show."""
    if kind == "bf16":
        return integers(*shape, dtype=DTYPES[kind])
    info, rng = np.iinfo(DTYPES[kind]), np.random.default_rng(shape)
    spread = rng.integers(2 * info.min - info.max // 2, info.max * 2, shape)
    return spread.clip(info.min, info.max).astype(DTYPES[kind])


def assert_exact(run, left, right):
    wide = np.float32 if left == "bf16" else np.int32
    for m, n, k in SIZES:
        a, b, c = values(left, m, k), values(right, k, n), integers(m, n, dtype=wide)
        signless = [x.view(np.int8) if x.dtype == np.uint8 else x for x in (a, b)]
        assert_array_equal(run(*signless, c), c + a.astype(wide) @ b.astype(wide))


def machines():
    """This one, and what it has in common with older ones."""
    here = host()
    narrow = replace(here, vector_bytes=min(here.vector_bytes, 32))
    return {"here": here, "narrow": narrow, "plain": replace(narrow, int8_dot="", bf16_dot=False)}
