"""What each bundled kernel computes, in NumPy, and the sizes at which the kit checks and times it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

HEAD = 128


@dataclass(frozen=True)
class Problem:
    """`arguments` gives a shape and a dtype for each, from a tuple of sizes. `expected` computes
    some of the result's rows, which are its last axis but one.

    `edges` are small sizes: whole tiles, ragged ones with aligned rows, odd ones, and tiny ones.
    `large` gives each of a GPU's multiprocessors several tiles.
    """

    family: str
    arguments: Callable
    expected: Callable
    result: str
    tolerance: float
    edges: tuple
    large: tuple
    timed: tuple = ()

    def inputs(self, sizes):
        """Random, since zeros would hide wrong indices, and take less power to multiply."""
        random = np.random.default_rng(sizes)
        return [
            random.standard_normal(shape, np.float32).astype(dtype, copy=False)
            for shape, dtype in self.arguments(*sizes)
        ]

    def result_shape(self, inputs):
        return (len(inputs[0]), inputs[1].shape[1]) if self.family == "matmul" else inputs[0].shape

    def difference(self, actual, expected, rows):
        """Says in words how the results differ, or returns None."""
        if not (finite := np.isfinite(actual)).all():
            first = tuple(np.argwhere(~finite)[0].tolist())
            return f"{np.sum(~finite):,} elements are unwritten or not finite, the first at {first}"
        if not expected.size:
            return None
        # An element that is small because its terms cancel has the error of its neighbours.
        squares = np.mean(np.square(expected), -1, keepdims=True)
        allowed = self.tolerance * (abs(expected) + np.sqrt(np.maximum(squares, squares.mean())))
        if not (wrong := abs(actual[..., rows, :] - expected) > allowed).any():
            return None
        *outer, row, column = at = tuple(np.argwhere(wrong)[0].tolist())
        first = *outer, range(actual.shape[-2])[rows][row], column
        return f"{wrong.sum():,} of {wrong.size:,} elements are wrong: {first} is {actual[first]:.6g}, not {expected[at]:.6g}"


def _product(rows, a, b, bias=None):
    product = np.float32(a[rows]) @ np.float32(b)
    return product if bias is None else np.maximum(product + bias, 0)


def _softmax(rows, x):
    weights = np.exp(x[rows] - x[rows].max(-1, keepdims=True, initial=-np.inf))
    return weights / weights.sum(-1, keepdims=True)


def _attention(causal, rows, q, k, v):
    queries = np.arange(q.shape[1])[rows]
    hidden = np.where(causal & (np.arange(k.shape[1]) > queries[:, None]), -np.inf, 0)
    result, hidden = np.empty((len(q), len(queries), HEAD), np.float32), np.float32(hidden)
    for head in range(len(q)):
        scores = np.float32(q[head, rows]) @ np.float32(k[head]).T / math.sqrt(HEAD) + hidden
        result[head] = _softmax(slice(None), scores) @ np.float32(v[head])
    return result


def _rmsnorm(rows, x, weights):
    x = np.float32(x[rows])
    return x / np.sqrt(np.mean(np.square(x), -1, keepdims=True) + 1e-6) * weights


def _operands(dtype, with_bias, m, n, k):
    return [((m, k), dtype), ((k, n), dtype), *[((n,), "float32")] * with_bias]


_MATMUL = Problem(
    "matmul",
    partial(_operands, "float32", False),
    _product,
    "float32",
    tolerance=1e-3,
    edges=((256, 256, 384), (136, 264, 200), (130, 72, 516), (33, 37, 67), (8, 8, 8), (1, 1, 1), (3, 8, 0), (0, 8, 8)),
    large=(3000, 3336, 1096),
)  # fmt: skip
_ATTENTION = Problem(
    "attention",
    lambda heads, queries, keys: [((heads, n, HEAD), "float16") for n in (queries, keys, keys)],
    partial(_attention, False),
    "float16",
    tolerance=1e-2,
    edges=((1, 256, 256), (2, 77, 333), (1, 200, 45), (1, 1, 1), (0, 8, 8)),
    large=(40, 1100, 1100),
    timed=((64, 4096, 4096),),
)
_SOFTMAX = Problem(
    "rows",
    lambda rows, columns: [((rows, columns), "float32")],
    _softmax,
    "float32",
    tolerance=1e-4,
    edges=((8, 4096), (5, 1000), (3, 1027), (2, 20_001), (1, 1), (0, 8)),
    large=(3001, 4100),
    timed=((16_384, 4096),),
)
# By the name of the kernel's entry.
PROBLEMS = {
    "matmul": _MATMUL,
    "matmul_bias_relu": replace(_MATMUL, arguments=partial(_operands, "float32", True)),
    "matmul_f16": replace(_MATMUL, arguments=partial(_operands, "float16", False), timed=tuple((n, n, n) for n in (2048, 4096, 8192))),
    "matmul_f16_bias_relu": replace(_MATMUL, arguments=partial(_operands, "float16", True), result="float16", tolerance=2e-3),
    "attention": _ATTENTION,
    "attention_causal": replace(_ATTENTION, expected=partial(_attention, True)),
    "softmax": _SOFTMAX,
    "rmsnorm": replace(_SOFTMAX, arguments=lambda rows, columns: [((rows, columns), "float32"), ((columns,), "float32")], expected=_rmsnorm),
}  # fmt: skip


def rate(name, sizes, seconds):
    family = PROBLEMS[name].family
    if family == "rows":
        moved = 2 * math.prod(sizes) * np.dtype(PROBLEMS[name].result).itemsize
        return f"{moved / seconds / 1e9:.0f} GB/s"
    factor = 2 if family == "matmul" else 2 * HEAD if name == "attention_causal" else 4 * HEAD
    return f"{factor * math.prod(sizes) / seconds / 1e12:.0f} TFLOP/s"
