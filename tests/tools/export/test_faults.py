"""An exported library reports a fault by its status, and can be called again."""

import ctypes

import numpy as np
import pytest
from helpers.commands import tool
from helpers.exports import OK, packed, x86
from helpers.kernel_text import function, mapped
from helpers.paths import ROOT

import transform_interp as ti

OUT_OF_MEMORY, EXECUTION_ERROR = 6, 9
I32, TENSOR = np.int32, "tensor<?xi32>"
QUOTIENT = """%limit = arith.constant 99 : i32; %ok = arith.cmpi sle, %v0, %limit : i32; cf.assert %ok, "100%s {0} or more"
  %w = arith.divsi %v0, %v1 : i32"""
# The sum of a temporary with as many elements as the square of %n, and x / y.
SOURCE = function(
    f"(%x: {TENSOR}, %y: {TENSOR}, %n: index) -> (t<>, {TENSOR})",
    f"""%e = tensor.empty(%n, %n) : t<?x?>
  %f = linalg.fill ins(%one : f32) outs(%e : t<?x?>) -> t<?x?>; %z = arith.constant dense<0.0> : t<>
  {mapped("%q", ["%x", "%y"], "%x", QUOTIENT, element="i32")}
  %s = linalg.reduce {{arith.addf}} ins(%f : t<?x?>) outs(%z : t<>) dimensions = [0, 1]; return %s, %q : t<>, {TENSOR}""",
)
SCHEDULE = 'parallel(tile(match("linalg.map"), [2]), 2)'
GOOD = I32([6, 8, 9, 4]), I32([3, 2, 9, 1]), np.array(2)
BAD = [
    (
        (GOOD[0], I32([1, 1, 1, 0]), GOOD[2]),
        EXECUTION_ERROR,
        "<kernel>:9:8: integer division by zero",
    ),
    (
        (I32([1, 1, 1, 100]), *GOOD[1:]),
        EXECUTION_ERROR,
        "<kernel>:8:1: assertion failed: 100%s {0} or more",
    ),
    (
        (*GOOD[:2], np.array(1 << 28)),
        OUT_OF_MEMORY,
        f"<kernel>:2:6: cannot allocate {1 << 58} bytes",
    ),
]


def test_from_c(tmp_path):
    tool("cc")
    ti.export(SOURCE, SCHEDULE, tmp_path)
    message = ctypes.CDLL(str(tmp_path / "libf.so")).ti_f_error
    message.restype = ctypes.c_char_p
    for arguments, expected, text in BAD:
        status, arrays = packed(tmp_path, *arguments, None, None)
        assert (status, message().decode()) == (expected, text)
        assert not any(array.data or array.release for array in arrays[3:])
        quotients = np.zeros(4, I32)
        assert packed(tmp_path, *GOOD, np.zeros((), np.float32), quotients)[0] == OK
        assert quotients.tolist() == [2, 4, 1, 4]


@x86
def test_an_export_in_format_2_loads_and_raises():
    kernel = ti.load(ROOT / "tests/stored/export_2")
    for arguments, _, text in BAD:
        with pytest.raises(ti.ExecutionError) as caught:
            kernel(*arguments)
        assert str(caught.value).startswith(text) and caught.value.line
        total, quotients = kernel(*GOOD)
        assert total == 4 and quotients.tolist() == [2, 4, 1, 4]
