"""Powers and remainders agree with NumPy, at special values too."""

import itertools

import ml_dtypes
import numpy as np
import pytest
from helpers.gpu import CUDA, both, built, on_gpu, runnable

import transform_interp as ti

SPECIAL = [0.0, 0.5, 1, 2, 2.5, 3, 2**24 + 2, 2**23 + 1, 1e-30, 3e38, np.inf, np.nan]
SUBNORMAL = [1e-45, 3e-39]
RANDOM = np.random.default_rng(0)


def binary(name, first, second=None):
    x, y = f"tensor<?x{first}>", f"tensor<?x{second or first}>"
    types = f"{x}, {y}" if second else x
    return f"func.func @f(%x: {x}, %y: {y}) -> {x} {{\n%r = {name} %x, %y : {types}\nreturn %r : {x}\n}}"


def special_pairs(target):
    sizes = SPECIAL + SUBNORMAL * (target == CUDA)
    return np.array(list(itertools.product([*sizes, *np.negative(sizes)], repeat=2))).T


def assert_close(found, exact, target, rtol=0.0):
    """Vulkan may flush a subnormal result. On CUDA it is within one step."""
    with np.errstate(all="ignore"):
        expected = exact.astype(found.dtype).astype(np.float64)
    atol = 2.0**-126 if target != CUDA else rtol and 2.0**-149
    np.testing.assert_allclose(found.astype(np.float64), expected, rtol=rtol, atol=atol)
    is_number = ~np.isnan(expected)
    np.testing.assert_array_equal(np.signbit(found[is_number]), np.signbit(expected[is_number]))


@both
def test_powf(target):
    bases = np.float32([*2 ** RANDOM.uniform(-120, 120, 1000), *RANDOM.uniform(0.6, 1.5, 3000)])
    exponents = RANDOM.uniform(-152, 130, 4000) / np.log2(bases)  # results of every magnitude
    x, y = np.float32(np.hstack([special_pairs(target), [bases, exponents]]))
    with np.errstate(all="ignore"):
        exact = np.power(np.float64(x), np.float64(y))
    assert_close(on_gpu(binary("math.powf", "f32"), None, target)(x, y), exact, target, 5e-7)


@both
@pytest.mark.slow
def test_fpowi_takes_exponents_that_no_float_holds(target):
    bases = [*SPECIAL, 1 + 2**-23, 1 - 2**-24]
    exponents = [0, 1, 2, 7, 200, 2**24 + 1, 500_000_031, 2**31 - 1]
    pairs = itertools.product([*bases, *np.negative(bases)], [*exponents, *~np.array(exponents)])
    x, n = (np.array(column, kind) for column, kind in zip(zip(*pairs), "fi"))
    with np.errstate(all="ignore"):
        exact = np.power(np.float64(x), np.float64(n))
    found = on_gpu(binary("math.fpowi", "f32", "i32"), None, target)(x, n)
    assert_close(found, exact, target, 5e-7)


@pytest.mark.slow
@pytest.mark.parametrize("exponent", [-1, 0, 1, 2, 3])
def test_a_small_constant_exponent_is_multiplied_out(exponent):
    program = built(f"""func.func @f(%x: tensor<?xf64>) -> tensor<?xf64> {{
      %r = linalg.map ins(%x : tensor<?xf64>) outs(%x : tensor<?xf64>) (%v: f64, %old: f64) {{
        %n = arith.constant {exponent} : i32
        %p = math.fpowi %v, %n : f64, i32
        linalg.yield %p : f64
      }}
      return %r : tensor<?xf64>
    }}""", None)  # fmt: skip
    x = np.array([*SPECIAL, *np.negative(SPECIAL)])
    with np.errstate(all="ignore"):
        assert_close(runnable(program)(x), x ** float(exponent), CUDA, 1e-15)


@both
@pytest.mark.slow
def test_ipowi(target):
    kernel = on_gpu(binary("math.ipowi", "i32"), None, target)
    pairs = itertools.product([-7, -2, -1, 0, 1, 2, 3], [-(2**31), -3, -2, 0, 1, 5, 31, 2**31 - 1])
    pairs = [(b, e) for b, e in pairs if b or e >= 0]
    exact = [pow(b, abs(e), 2**32) if e >= 0 or abs(b) == 1 else 0 for b, e in pairs]
    np.testing.assert_array_equal(kernel(*np.int32(pairs).T.copy()).view(np.uint32), exact)
    with pytest.raises(ti.ExecutionError, match="division by zero"):
        kernel(np.int32([0]), np.int32([-1]))


@pytest.mark.slow
@pytest.mark.parametrize(
    "target, name, dtype",
    [("vulkan", "f32", np.float32), (CUDA, "f32", np.float32), (CUDA, "f64", np.float64), (CUDA, "f16", np.float16), (CUDA, "bf16", ml_dtypes.bfloat16)],
)  # fmt: skip
def test_remf_is_exact(target, name, dtype):
    anything = RANDOM.integers(0, 256, (2, 300 * np.dtype(dtype).itemsize), np.uint8).view(dtype)
    with np.errstate(all="ignore"):
        x, y = np.hstack([special_pairs(target).astype(dtype), anything])
        exact = np.fmod(x.astype(np.float64), y.astype(np.float64))
    assert_close(on_gpu(binary("arith.remf", name), None, target)(x, y), exact, target)
