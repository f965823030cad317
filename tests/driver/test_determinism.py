"""The same kernel and schedule give the same IR."""

import pytest
from helpers.calling import A, B
from helpers.kernels import MATMUL
from helpers.paths import ROOT
from numpy.testing import assert_array_equal

import transform_interp as ti


@pytest.mark.slow
def test_the_ir_is_deterministic_and_keeps_the_entry():
    texts = {ti.compile(MATMUL, ROOT / "schedules/matmul.sched").ir for _ in range(3)}
    (text,) = texts
    assert "func.func @matmul(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>)" in text
    assert "tensor" not in text and "transform_interp" not in text
    assert_array_equal(ti.compile(text)(A, B), A @ B)
