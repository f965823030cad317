"""The math functions that the CPU compiles inline: their errors, limits and code."""

import functools
import math
import re
from dataclasses import replace

import ml_dtypes
import numpy as np
import pytest
from helpers.kernel_text import generic
from numpy.testing import assert_array_equal

import transform_interp as ti
from transform_interp import api

VECTORS = 'op = match("linalg.generic")\ntile(op, [16])\nvectorize(op)'
LIMITS = [0.0, -0.0, 1, -1, np.inf, -np.inf, np.nan, 2.0**-149, -(2.0**-149), 3.4028235e38]
SIGMOID = """%n = arith.negf %v0 : f32 %e = math.exp %n : f32 %one = arith.constant 1.0 : f32
%s = arith.addf %e, %one : f32 %y = arith.divf %one, %s : f32"""
# The exact function, and the bound of docs/cli.md in units in the last place.
FUNCTIONS = {
    "exp": (np.exp, 1),
    "exp2": (np.exp2, 2),
    "expm1": (np.expm1, 2),
    "log": (np.log, 2),
    "log2": (np.log2, 3),
    "log10": (np.log10, 3),
    "log1p": (np.log1p, 2),
    "tanh": (np.tanh, 3),
    "erf": (np.vectorize(math.erf), 3),
    "erfc": (np.vectorize(math.erfc), 5),
    "sqrt": (np.sqrt, 0.5),
    "rsqrt": (lambda x: 1 / np.sqrt(x), 1.5),
}
EXPONENTS = [-16, -2, -1.5, -1, -0.5, 0, 0.5, 1, 2, 2.5, 3, 4, 7]


def each(bodies, element="f32"):
    """A kernel with a result for each body, which computes %y from %v0 and %v1."""
    kind = f"tensor<?x{element}>"
    ops = [
        f"""%r{n} = linalg.generic {{iterator_types = ["parallel"],
          indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}}
          ins(%x : {kind}) outs(%z : {kind}) {{
        ^bb0(%v0: {element}, %v1: {element}): {body} linalg.yield %y : {element} }} -> {kind}"""
        for n, body in enumerate(bodies)
    ]
    results, kinds = ", ".join(f"%r{n}" for n in range(len(ops))), ", ".join([kind] * len(ops))
    text = "\n".join(ops)
    return (
        f"func.func @f(%x: {kind}, %z: {kind}) -> ({kinds}) {{ {text} return {results} : {kinds} }}"
    )


def sample(step):
    """Every `step`th float, more of them where the functions bend, and the limits."""
    spread = np.arange(0, 2**32, step, dtype=np.uint32).view(np.float32)
    near = np.linspace(-4.2, 4.2, len(spread) // 2, dtype=np.float32)
    edges = np.float32([88.72283, 88.72284, -103.9, -87.4, 127.99999, 128, -149.5, 10.05])
    return np.concatenate([spread, near, np.float32(LIMITS), edges])


def assert_within(actual, function, x, bound, name):
    with np.errstate(all="ignore"):
        exact = function(x.astype(np.float64))
        rounded = exact.astype(actual.dtype).astype(np.float64)
        info, actual = ml_dtypes.finfo(actual.dtype), actual.astype(np.float64)
    finite = np.isfinite(rounded)
    assert_array_equal(actual[~finite], rounded[~finite], name)
    actual, exact = actual[finite], exact[finite]
    assert_array_equal(np.signbit(actual), np.signbit(exact), name)
    assert not actual[exact == 0].any(), name
    unit = np.ldexp(float(info.eps), np.frexp(np.maximum(abs(exact), float(info.tiny)))[1] - 1)
    assert (abs(actual - exact) / unit).max() <= bound, name


def calls_in(source):
    listing = api.build(
        replace(api.read_request(source, VECTORS, None, None, "cpu"), emit="llvm")
    ).listing
    names = "exp|log|tanh|erf|pow"
    return re.findall(rf"declare .*@[\w.]*(?:{names}).*", listing)


@pytest.mark.parametrize("step", [32771, pytest.param(509, marks=pytest.mark.slow)])
def test_functions_keep_their_bounds(step):
    source, x = each([f"%y = math.{name} %v0 : f32" for name in FUNCTIONS]), sample(step)
    results = ti.compile(source, VECTORS)(x, x)
    for (name, (function, bound)), actual in zip(FUNCTIONS.items(), results):
        assert_within(actual, function, x, bound, name)
    assert all(abs(results[list(FUNCTIONS).index(n)][x == x]).max() == 1 for n in ("tanh", "erf"))
    assert not calls_in(source)


@pytest.mark.slow
def test_functions_give_the_same_bits_without_a_schedule():
    source, x = each([f"%y = math.{name} %v0 : f32" for name in FUNCTIONS]), sample(32771)
    assert_array_equal(ti.compile(source)(x, x), ti.compile(source, VECTORS)(x, x))


@pytest.mark.slow
@pytest.mark.parametrize("element, dtype", [("f16", np.float16), ("bf16", ml_dtypes.bfloat16)])
def test_narrow_floats_are_computed_in_f32(element, dtype):
    source = each([f"%y = math.{name} %v0 : {element}" for name in FUNCTIONS], element)
    x = np.arange(2**16, dtype=np.uint16).view(dtype)
    for (name, (function, _)), actual in zip(FUNCTIONS.items(), ti.compile(source, VECTORS)(x, x)):
        assert_within(actual, function, x, 0.51, name)
    assert not calls_in(source)


def test_the_sigmoid():
    x = sample(32771)
    x = x[~(x < -87)]  # further down, exp(-x) overflows as the kernel says
    actual = ti.compile(each([SIGMOID]), VECTORS)(x, x)
    assert_within(actual, lambda x: 1 / (1 + np.exp(-x)), x, 3, "sigmoid")


def test_small_constant_powers():
    whole = [n for n in EXPONENTS if n % 1 == 0]
    source = each(
        [f"%n = arith.constant {n:.1f} : f32 %y = math.powf %v0, %n : f32" for n in EXPONENTS]
        + [f"%n = arith.constant {n} : i64 %y = math.fpowi %v0, %n : f32, i64" for n in whole]
    )
    x = sample(131101)
    for n, actual in zip(EXPONENTS + whole, ti.compile(source, VECTORS)(x, x)):
        assert_within(actual, lambda x, n=n: np.power(x, np.full_like(x, n)), x, 1.5, f"x^{n}")
    assert not calls_in(source)


def extremum(name, x, y):
    """As IEEE 754 defines it. NumPy does not order the zeros."""
    x, y = np.broadcast_arrays(x, np.asarray(y, x.dtype))
    tie = np.where(np.signbit(x) == (name == "maximum"), y, x)
    return np.where(x == y, tie, getattr(np, name)(x, y))


def assert_same_floats(actual, expected):
    assert_array_equal(actual, expected)
    assert_array_equal(*(np.signbit(a)[expected == expected] for a in (actual, expected)))


@pytest.mark.parametrize(
    "element, schedule",
    [("f32", VECTORS), *(pytest.param(*p, marks=pytest.mark.slow) for p in [("f32", None), ("f64", VECTORS)])],
)  # fmt: skip
def test_extrema_pass_on_nan_and_order_the_zeros(element, schedule):
    cases = [(name, bound) for name in ("maximum", "minimum") for bound in (None, 0.0, -0.0, 1.0)]
    bodies = [
        f"%c = arith.constant {0.0 if bound is None else bound} : {element} "
        f"%y = arith.{name}f %v0, {'%v1' if bound is None else '%c'} : {element}"
        for name, bound in cases
    ]
    values = np.array([*LIMITS, -np.nan], element.replace("f", "float"))
    x, y = (grid.ravel() for grid in np.meshgrid(values, values))
    for (name, bound), actual in zip(cases, ti.compile(each(bodies, element), schedule)(x, y)):
        assert_same_floats(actual, extremum(name, x, y if bound is None else bound))


@pytest.mark.parametrize("name", ["maximum", "minimum"])
def test_extrema_across_lanes(name):
    body = f"%y = arith.{name}f %v0, %v1 : f32"
    source = generic(["i, j", "i"], "pr", ["?x16xf32", "?xf32"], body)
    kernel = ti.compile(source, 'op = match("linalg.generic")\ntile(op, [1, 0])\nvectorize(op)')
    sign = 1 if name == "maximum" else -1
    x = sign * np.random.default_rng(0).choice(
        np.float32([-1, -0.0, 0, 2, np.nan]), (300, 17), p=[0.7, 0.2, 0.04, 0.03, 0.03]
    )
    expected = functools.reduce(functools.partial(extremum, name), x.T)
    assert_same_floats(kernel(x[:, 1:].copy(), x[:, 0].copy()), expected)
