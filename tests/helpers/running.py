"""Compiles and calls kernels, and compares their results or catches their refusals."""

import ctypes
import dataclasses
import mmap
import re

import numpy as np
import pytest

import transform_interp as ti
from helpers.kernels import MATMUL, MM
from transform_interp import api


def integers(*shape, dtype=np.float32, low=-4):
    """Small whole numbers, on which float sums are exact in any order."""
    return np.random.default_rng([len(shape), *shape]).integers(low, 5, shape).astype(dtype)


def fenced(array):
    """A copy of `array` that ends where an unreadable page begins."""
    size = -(-max(array.nbytes, 1) // mmap.PAGESIZE) * mmap.PAGESIZE
    memory = mmap.mmap(-1, size + mmap.PAGESIZE)
    fence = ctypes.addressof(ctypes.c_char.from_buffer(memory, size))
    assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(fence), mmap.PAGESIZE, 0) == 0
    copy = np.ndarray(array.shape, array.dtype, memory, size - array.nbytes)
    copy[...] = array
    return copy


def outputs(kernel, *arguments):
    """What a call on fenced copies returns, followed by its array arguments afterwards."""
    copies = [fenced(a) if isinstance(a, np.ndarray) else a for a in arguments]
    result = kernel(*copies)
    results = [] if result is None else list(result) if isinstance(result, tuple) else [result]
    return results + [a for a in copies if isinstance(a, np.ndarray)]


def assert_same(scheduled, plain, *arguments):
    pairs = zip(outputs(scheduled, *arguments), outputs(plain, *arguments), strict=True)
    for actual, expected in pairs:
        np.testing.assert_array_equal(actual, expected)


def checked(source, schedule, *argument_lists, **params):
    """Compile with `schedule`, and check each call against the unscheduled kernel."""
    assert argument_lists
    scheduled, plain = ti.compile(source, schedule, params=params), ti.compile(source)
    for arguments in argument_lists:
        assert_same(scheduled, plain, *arguments)
    return scheduled


def checked_matmul(
    schedule, source=MATMUL, sizes=((13, 37, 11), (16, 32, 8), (1, 1, 1), (3, 5, 0))
):
    """Compile a matmul with `schedule`, and check it against NumPy."""
    kernel = ti.compile(source, MM + schedule)
    for m, n, k in sizes:
        a, b, c = integers(m, k), integers(k, n), integers(m, n)
        if "%c:" not in source:
            np.testing.assert_array_equal(outputs(kernel, a, b)[0], a @ b)
        else:
            found = outputs(kernel, a, b, c)
            np.testing.assert_array_equal(found[0] if "tensor" in source else found[2], c + a @ b)
    return kernel


def program_of(source, schedule, checking=None, **params):
    request = api.read_request(source, schedule or None, params, None, "cpu")
    return api.build(dataclasses.replace(request, checking=checking))


def refusal(source, schedule, **params):
    with pytest.raises(ti.ScheduleError) as caught:
        ti.compile(source, schedule, params=params)
    assert "internal error" not in str(caught.value)
    assert "crashed" not in str(caught.value)
    return caught.value


def rings(kernel):
    """The sizes of the byte buffers that the scheduled kernel allocates."""
    return re.findall(r"memref\.alloc\(.*\).* : memref<(\d+|\?)xi8", kernel.ir)


def ints(*shape, low=-4):
    return integers(*shape, dtype=np.int32, low=low)
