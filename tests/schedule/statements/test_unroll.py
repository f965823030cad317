"""The `unroll` statement."""

import numpy as np
import pytest
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.running import refusal

import transform_interp as ti


def test_a_loop_unrolled_in_full_is_reported_with_both_lines():
    source, start = accumulating_matmul(m=8, n=8, k=8), MM + "k = tile(mm, [0, 0, 2])\n"
    kernel = ti.compile(source, start + "unroll(k, 4)\nrequire len(mm) == 4")
    ones = np.ones((8, 8), np.float32)
    assert "scf.for" not in kernel.ir and (kernel(ones, ones, ones) == 9).all()
    later = refusal(source, start + "unroll(k, 4)\npeel(k)")
    assert later.line == 4 and "removed by unroll at <schedule>:3:1" in str(later)
    recorded = refusal(source, start + "multibuffer(stage(mm, operand=0, at=k), 2)\nunroll(k, 4)")
    assert recorded.line == 3 and "removed by unroll at <schedule>:4:1" in str(recorded)


@pytest.mark.parametrize("factor, message", [(0, "at least 1"), (10**9, "over the limit")])
def test_bad_factors(factor, message):
    assert message in str(refusal(MATMUL, f"{MM}unroll(tile(mm, [1]), {factor})"))
