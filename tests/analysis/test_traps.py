"""Which ops may not be run on values that the kernel never gives them."""

import pytest
from helpers.parsed import Parsed, loop

from transform_interp.analysis.traps import first_unsafe, may_trap

ARGUMENTS = "%a: index, %b: index, %x: f32, %m: memref<4xf32>"
AFFINE = "%r = affine.apply affine_map<(d)[s] -> ({})>(%a)[%b]"


@pytest.mark.parametrize(
    "body, expected",
    [
        ("%r = arith.divsi %a, %b : index", True),
        ("%r = index.remu %a, %c0", True),
        ("%r = arith.divsi %a, %c2 : index", False),
        ("%r = arith.divf %x, %x : f32", False),
        (AFFINE.format("d floordiv 4 + d * s"), False),
        (AFFINE.format("(d mod s) floordiv 4"), True),
        (loop("r", 0, "a", "", step="b"), True),
        (loop("r", 0, "a", "", step=2), False),
    ],
)
def test_may_trap(body, expected):
    assert may_trap(Parsed(ARGUMENTS, body).op("r")) == expected


@pytest.mark.parametrize(
    "inner, is_safe",
    [
        ("arith.addi %p, %p : index", True),
        ("arith.remui %p, %p : index", False),
        ("memref.load %list[%p] : memref<4xindex>", False),
        ("func.call @g(%p, %list) : (index, memref<4xindex>) -> index", False),
    ],
)
def test_first_unsafe_looks_into_callees(inner, is_safe):
    callee = f"func.func private @g(%p: index, %list: memref<4xindex>) -> index {{\n%inner = {inner}\nreturn %inner : index\n}}"
    call = "%r = func.call @g(%a, %m) : (index, memref<4xindex>) -> index"
    f = Parsed("%a: index, %m: memref<4xindex>", call, callee)
    assert first_unsafe([f.op("r")]) == (None if is_safe else f.op("inner"))
