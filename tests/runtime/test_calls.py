"""What a call checks, and calls from several threads."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers.calling import A, B, C
from helpers.kernel_text import generic
from helpers.kernels import MATMUL
from helpers.running import integers
from helpers.streams import PIPE, fold, load, stream
from numpy.testing import assert_array_equal

import transform_interp as ti


def test_a_call_releases_the_gil():
    """The kernel returns once Python, in another thread, has answered it."""
    kernel = ti.compile("""func.func private @usleep(i32) -> i32
    func.func @f(%flags: memref<2xi32>) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %limit = arith.constant 10000 : index
      %one = arith.constant 1 : i32
      %pause = arith.constant 1000 : i32
      memref.store %one, %flags[%c0] : memref<2xi32>
      scf.for %i = %c0 to %limit step %c1 {
        %answer = memref.atomic_rmw ori %pause, %flags[%c1] : (i32, memref<2xi32>) -> i32
        %waiting = arith.cmpi sge, %answer, %one : i32
        scf.if %waiting { %r = func.call @usleep(%pause) : (i32) -> i32 }
      }
      %last = memref.load %flags[%c1] : memref<2xi32>
      memref.store %last, %flags[%c0] : memref<2xi32>
      return
    }""")
    for _ in ("checked", "repeated"):
        flags = np.int32([0, 1])
        thread = threading.Thread(target=kernel, args=[flags])
        thread.start()
        while thread.is_alive():
            time.sleep(0.001)
            flags[1] = -1 if flags[0] else 1
        assert flags[0] < 0


def test_repeated_calls_with_scalars_are_still_checked():
    kernel = ti.compile("""func.func @f(%x: tensor<?xf32>, %n: index, %s: f32) -> tensor<?xf32> {
      %part = tensor.extract_slice %x[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
      %scale = tensor.splat %s[%n] : tensor<?xf32>
      %y = arith.mulf %part, %scale : tensor<?xf32>
      return %y : tensor<?xf32>
    }""")
    x = integers(4)
    for n, scale in [(2, 0.5), (2, 3.0), (4, 3.0), (True, 2.0), (False, 2.0), (2, 7)]:
        np.testing.assert_array_equal(kernel(x, n, scale), x[: int(n)] * scale)
    with pytest.raises(ti.ArgumentError, match="out of bounds"):
        kernel(x, 5, 3.0)
    with pytest.raises(ti.ArgumentError, match="out= has 0 arrays"):
        kernel(x, 2, 3.0, out=())


@pytest.mark.parametrize(
    "arguments, out, message",
    [
        ((A, B), None, "takes 3 arguments"),
        ((A.astype(float), B, C), None, "dtype float64"),
        ((A[0], B, C), None, "rank 1"),
        ((A.tolist(), B, C), None, "must be an array"),
        ((A, B[:8], C), None, r"9 \(axis 1 of argument 0\) and 8 \(axis 0 of argument 1\)"),
        ((A, B, C[:, :20]), None, "sizes disagree"),
        ((A, B, C), np.zeros((7, 20), "f"), r"has shape \(7, 21\)"),
        ((A, B, C), np.zeros((7, 21)), "dtype float64"),
        ((A, B, C), (C, C), "has 1 result"),
    ],
)
def test_wrong_arguments_raise_before_any_code_runs(matmul, arguments, out, message):
    with pytest.raises(ti.ArgumentError, match=message):
        matmul(*arguments, out=out)


def test_bounds_inside_loops_and_windows_are_checked():
    kernel = ti.compile(
        stream(load() + fold(), extra=", %n: index").replace("to %rows", "to %n"), PIPE
    )
    total, rows = np.zeros(8, np.int32), np.ones((3, 8), np.int32)
    with pytest.raises(ti.ArgumentError, match="out of bounds: 4 elements"):
        kernel(total, rows, 4)
    assert not total.any()
    kernel(total, rows, 3)
    assert (total == 13).all()
    body = "%p = arith.mulf %v0, %v1 : f32\n%y = arith.addf %v2, %p : f32"
    with pytest.raises(ti.ArgumentError, match="out of bounds: 7 elements"):
        ti.compile(generic(["i + j", "j", "i"], "pr", ["?xf32"] * 3, body))(
            integers(6), integers(3), integers(5)
        )


def test_overlap_is_an_error_only_where_a_transform_assumed_none():
    source, rows = stream(load() + fold()), np.ones((3, 8), np.int32)
    with pytest.raises(ValueError, match="overlap"):
        ti.compile(source, PIPE)(rows[1], rows)
    ti.compile(source)(rows[1], rows)
    assert rows[:, 0].tolist() == [1, 49, 1]


def test_calls_from_several_threads(matmul):
    with ThreadPoolExecutor(4) as threads:
        for n, result in enumerate(threads.map(lambda n: matmul(A + n, B, C), range(64))):
            assert_array_equal(result, C + (A + n) @ B)


def test_a_repeated_call_still_notices_overlap_and_read_only_arrays():
    kernel, x = ti.compile(MATMUL), integers(6, 6)
    y, out = x + 1, np.empty_like(x)
    for _ in range(2):
        assert kernel(x, y, out=out) is out and np.array_equal(kernel(y, x), y @ x)
    expected = x @ y
    assert_array_equal(kernel(x, y, out=y), expected)
    out.flags.writeable = False
    with pytest.raises(ti.ArgumentError, match="read-only"):
        kernel(x, y, out=out)
