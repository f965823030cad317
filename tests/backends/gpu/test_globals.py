"""Mutable globals in GPU kernels."""

import numpy as np
from helpers.gpu import CUDA, need_vulkan, on_gpu, refused

import transform_interp as ti

COUNTER = """memref.global "private" @total : memref<2xf32> = dense<0.0>
func.func @f(%x: memref<2xf32>, %y: memref<2xf32>) {
  %total = memref.get_global @total : memref<2xf32>
  linalg.add ins(%total, %x : memref<2xf32>, memref<2xf32>) outs(%total : memref<2xf32>)
  linalg.exp ins(%x : memref<2xf32>) outs(%x : memref<2xf32>)
  linalg.copy ins(%total : memref<2xf32>) outs(%y : memref<2xf32>)
  return
}"""


def test_a_mutable_global_keeps_its_state_or_is_refused():
    assert "a launch cannot use a mutable global" in str(refused(COUNTER, None, CUDA))
    apart = 'on_host(match("linalg.add"))\non_host(match("linalg.copy"))'
    assert "cannot share a mutable global" in str(refused(COUNTER, apart, CUDA))
    kernel, y = on_gpu(COUNTER, apart + '\non_host(match("linalg.exp"))'), np.zeros(2, np.float32)
    for calls in (1, 2):
        kernel(np.ones(2, np.float32), y)
        assert y.tolist() == [calls] * 2


def test_specializations_share_a_global_on_the_host():
    need_vulkan()
    source = COUNTER.replace("@f(", "@f(%other: memref<?xf32>, ")
    schedule = 'on_host(match(["linalg.add", "linalg.exp", "linalg.copy"]))'
    kernel, y = ti.jit(source, schedule, target="vulkan", specialize="always"), np.zeros(2, np.float32)  # fmt: skip
    for calls in (1, 2):
        kernel(np.zeros(calls, np.float32), np.ones(2, np.float32), y)
        assert y.tolist() == [calls] * 2
