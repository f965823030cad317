"""A result in a GPU's memory, which other libraries take over through DLPack."""

from typing import Any

import numpy as np

from ....runtime import arrays, dlpack
from ....runtime.arrays import Array
from .resources import Memory


class DeviceArray:
    """`torch.from_dlpack` and the like share it; `numpy.asarray` copies it to the host."""

    def __init__(self, memory: Memory, shape: tuple[int, ...], dtype: str) -> None:
        self.memory, self.shape, self.dtype = memory, shape, arrays.dtype_of(dtype)

    def __repr__(self) -> str:
        return f"<DeviceArray {self.dtype}{list(self.shape)} on GPU {self.memory.ordinal}>"

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        array = np.empty(self.shape, self.dtype)
        if array.size:
            self.memory.read_into(array)
        return array if dtype is None else array.astype(dtype)

    def borrowed(self) -> dlpack.Borrowed:
        strides, dtype = dlpack.row_major(self.shape), arrays.dtype_name(self.dtype)
        device, memory = self.__dlpack_device__(), self.memory
        return dlpack.Borrowed(memory.address, self.shape, strides, dtype, True, device, memory)

    def __dlpack_device__(self) -> tuple[int, int]:
        return dlpack.CUDA, self.memory.ordinal

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: object = None,
        dl_device: object = None,
        copy: bool | None = None,
    ) -> object:
        """Has NumPy make the capsule, from an array at the device's address that is never read.

        NumPy's deleter and destructor are native code, as they must be: a consumer may call them on
        any thread, with an exception pending, or while Python exits.
        """
        if copy or dl_device not in (None, self.__dlpack_device__()):
            raise BufferError("a DeviceArray can be shared only on its own GPU, and without a copy")
        self.memory.make_ready_for(stream)
        array, words = self.borrowed(), np.dtype(f"u{self.dtype.itemsize}")
        stand_in = arrays.view(array.address, array.shape, array.strides, words, self.memory)
        capsule = stand_in.__dlpack__()
        tensor = dlpack.tensor_in(capsule)
        tensor.data = array.address if stand_in.size else None
        tensor.device_type, tensor.device_id = array.device
        tensor.code = dlpack.code_of(array.dtype)
        return capsule
