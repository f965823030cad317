"""Arrays from other libraries, through DLPack."""

import ml_dtypes
import numpy as np
import pytest
from helpers.kernels import MATMUL
from helpers.running import integers

import transform_interp as ti
from transform_interp.runtime import dlpack


class Foreign:
    """An array of some other library, which supports only DLPack from before version 1.0."""

    def __init__(self, array, code=None, device=1):
        self.array, self.code, self.device = array, code, device

    def __dlpack_device__(self):
        return self.device, 0

    def __dlpack__(self):
        capsule = self.array.__dlpack__()
        if self.code:
            dlpack.tensor_in(capsule).code = self.code
        return capsule


def address_kernel(element):
    return ti.compile(f"""func.func @f(%m: memref<?x{element}>) -> (index, {element}) {{
      %c0 = arith.constant 0 : index
      %at = memref.extract_aligned_pointer_as_index %m : memref<?x{element}> -> index
      %first = memref.load %m[%c0] : memref<?x{element}>
      return %at, %first : index, {element}
    }}""")


def test_dlpack_arrays_go_in_without_a_copy():
    x, halves = np.float32([3, 4]), np.array([1.5, 2], ml_dtypes.bfloat16)
    assert address_kernel("f32")(Foreign(x)) == (x.ctypes.data, 3)
    assert address_kernel("bf16")(Foreign(halves.view(np.uint16), 4)) == (halves.ctypes.data, 1.5)
    a, out = integers(3, 5), np.zeros((3, 3), np.float32)
    wrapped = Foreign(out)
    assert ti.compile(MATMUL)(Foreign(a), Foreign(a.T), out=wrapped) is wrapped
    np.testing.assert_array_equal(out, a @ a.T)
    with pytest.raises(ti.ArgumentError, match="device's memory"):
        address_kernel("f32")(Foreign(x, device=2))


@pytest.mark.slow
def test_pytorch():
    import torch

    for element, dtype in [("f32", torch.float32), ("bf16", torch.bfloat16), ("i1", torch.bool)]:
        x = torch.ones(3, dtype=dtype)[1:]
        assert address_kernel(element)(x) == (x.data_ptr(), 1)
    matmul, a, out = ti.compile(MATMUL), torch.arange(6.0).reshape(2, 3), torch.empty(2, 2)
    assert matmul(a, a.T, out=out) is out and torch.equal(out, a @ a.T)
    with pytest.raises(ti.ArgumentError, match="detach"):
        matmul(a.clone().requires_grad_(), a.T)
