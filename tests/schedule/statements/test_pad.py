"""The `pad` statement."""

import numpy as np
import pytest
from helpers.kernel_text import function, generic, mapped
from helpers.kernels import MATMUL, MM, OP
from helpers.random_schedules import INDEXED
from helpers.running import refusal

import transform_interp as ti


def test_padding_is_never_combined_with_an_infinity_or_used_as_a_divisor():
    kernel, a = ti.compile(MATMUL, MM + "pad(mm, [4, 4, 4])"), np.full((3, 3), np.inf, np.float32)
    assert np.isposinf(kernel(a, a)).all()
    dividing = generic(["i, j", "j, i", "i, j"], "pp", ["?x?xi32"] * 3, INDEXED)
    assert "arith.divsi could fail" in str(refusal(dividing, OP + "pad(op, [4])"))


UNSAFE = {
    "arith.divsi": "%r = arith.divsi %a, %b : i32",
    "math.ipowi": "%r = math.ipowi %a, %b : i32",
    "scf.while": "%r = scf.while (%x = %a) : (i32) -> i32 { %on = arith.cmpi ne, %x, %b : i32; scf.condition(%on) %x : i32 } do { ^bb0(%y: i32): %z = arith.shrui %y, %b : i32; scf.yield %z : i32 }",
}


@pytest.mark.parametrize("statement", ["pad", "pack"])
@pytest.mark.parametrize("name", UNSAFE)
def test_padding_looks_into_called_functions(name, statement):
    signature, call = "(%a: i32, %b: i32) -> i32", "func.call @{}({}) : (i32, i32) -> i32"
    source = function(signature, UNSAFE[name] + "; return %r : i32", "inner", True)
    source += function(
        signature, f"%r = {call.format('inner', '%a, %b')}; return %r : i32", "outer", True
    )
    body = mapped(
        "%r", ["%x", "%x"], "%x", f"%w = {call.format('outer', '%v0, %v1')}", element="i32"
    )
    source += function("(%x: tensor<?xi32>) -> tensor<?xi32>", body + "; return %r : tensor<?xi32>")
    assert f"{name} could fail" in str(refusal(source, f'{statement}(match("linalg.map"), [4])'))
