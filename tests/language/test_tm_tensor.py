"""torch-mlir's scans and scatters compile, and give NumPy's results."""

import numpy as np
import pytest

import transform_interp as ti
from transform_interp.language import tm_tensor

KERNEL = """
func.func @main(%x: tensor<?x5xf32>, %rows: tensor<3x1xi64>, %new: tensor<3x1x5xf32>, %zero: tensor<?xf32>) -> (tensor<?x5xf32>, tensor<?x5xf32>, tensor<?x5xf32>) {
  %0:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%x : tensor<?x5xf32>) outs(%x, %zero : tensor<?x5xf32>, tensor<?xf32>) {
  ^bb0(%a: f32 loc("m.py":1:2), %b: f32 loc(unknown)):
    %3 = arith.mulf %a, %b : f32
    tm_tensor.yield %3 : f32 loc(unknown)
  } -> tensor<?x5xf32>, tensor<?xf32> loc("cumprod"("m.py":1:2))
  %1:2 = tm_tensor.scan dimension(1) inclusive(false) ins(%x : tensor<?x5xf32>) outs(%x, %zero : tensor<?x5xf32>, tensor<?xf32>) {
  ^bb0(%a: f32, %b: f32):
    %3 = arith.addf %a, %b : f32
    tm_tensor.yield %3 : f32
  } -> tensor<?x5xf32>, tensor<?xf32>
  %2 = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false) ins(%new, %rows : tensor<3x1x5xf32>, tensor<3x1xi64>) outs(%x : tensor<?x5xf32>) {
  ^bb0(%update: f32, %old: f32):
    %3 = arith.subf %old, %update : f32
    tm_tensor.yield %3 : f32
  } -> tensor<?x5xf32>
  return %0#0, %1#0, %2 : tensor<?x5xf32>, tensor<?x5xf32>, tensor<?x5xf32>
}
"""


def test_scans_and_scatters():
    x, new = np.arange(1, 21, dtype=np.float32).reshape(4, 5), np.ones((3, 1, 5), np.float32)
    kernel, rows, zero = ti.compile(KERNEL), np.array([[2], [-1], [2]]), np.zeros(4, np.float32)
    scattered = x.copy()
    np.subtract.at(scattered, rows, new)
    wanted = x.cumprod(1), x.cumsum(1) - x, scattered
    np.testing.assert_array_equal(kernel(x, rows, new, zero), wanted)
    with pytest.raises(ti.ExecutionError):
        kernel(x, rows + 2, new, zero)


def test_every_line_keeps_its_number():
    before, after = KERNEL.split("\n"), tm_tensor.as_loops(KERNEL).split("\n")
    assert len(before) == len(after)
    assert [after[n] for n in (4, 9, 14, 17)] == [before[n] for n in (4, 9, 14, 17)]
