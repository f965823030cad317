"""Reductions that are known by what they compute: each must match a plain loop, bit for bit."""

import numpy as np
import pytest
from helpers.graph_text import generic_op, graph, scheduled
from helpers.running import integers, outputs, refusal

import transform_interp as ti

slow = pytest.mark.slow
INDEX = "%a = linalg.index 1 : index; %b = linalg.index 2 : index; %w = arith.constant 11 : index; "
INDEX += "%m = arith.muli %a, %w : index; %n = arith.addi %m, %b : index; %i = arith.index_cast %n : index to i32; "
PICK = "%y = arith.select %c, %v0, %v1 : f32; %z = arith.select %c, %i, %v2 : i32"
KEEP = "%y = arith.select %c, %v1, %v0 : f32; %z = arith.select %c, %v2, %i : i32"
EITHER = "%g = arith.cmpf ogt, %v1, %v0 : f32; %u = arith.cmpf une, %v1, %v1 : f32; %c = arith.ori %g, %u : i1; "
SMALLER = "%e = arith.cmpf oeq, %v1, %v0 : f32; %l = arith.cmpi slt, %v2, %i : i32; %t = arith.andi %e, %l : i1; "


def _picks(takes):
    return lambda x, i, v, n: (x, i) if takes(x, v) else (v, n)


def _like_jax(x, i, v, n):
    keeps = v > x or v != v
    return v if keeps else x, n if keeps or (v == x and n < i) else i


def _maximum(x, v):
    return np.nan if x != x or v != v else max(x, v, key=lambda z: (z, not np.signbit(z)))


# The body, and the same step in Python.
FORMS = {
    "first max": (f"%c = arith.cmpf ogt, %v0, %v1 : f32; {PICK}", _picks(lambda x, v: x > v)),
    "last min": (f"%c = arith.cmpf ole, %v0, %v1 : f32; {PICK}", _picks(lambda x, v: x <= v)),
    "swapped": (f"%c = arith.cmpf uge, %v1, %v0 : f32; {KEEP}", _picks(lambda x, v: x > v)),
    "restarts": (f"%c = arith.cmpf ogt, %v1, %v0 : f32; {KEEP}", _picks(lambda x, v: not v > x)),
    "jax": (
        f"{EITHER}{SMALLER}%k = arith.ori %c, %t : i1; "
        "%y = arith.select %c, %v1, %v0 : f32; %z = arith.select %k, %v2, %i : i32",
        _like_jax,
    ),
    "skips nan": (
        "%k = arith.cmpf ogt, %v1, %v0 : f32; %u = arith.cmpf uno, %v0, %v0 : f32; "
        "%o = arith.ori %k, %u : i1; %y = arith.select %o, %v1, %v0 : f32; "
        "%c = arith.cmpf ogt, %v0, %v1 : f32; %z = arith.select %c, %i, %v2 : i32",
        lambda x, i, v, n: (v if v > x or x != x else x, i if x > v else n),
    ),
    "torch": (
        "%y = arith.maximumf %v0, %v1 : f32; %c = arith.cmpf ogt, %v0, %v1 : f32; "
        "%z = arith.select %c, %i, %v2 : i32",
        lambda x, i, v, n: (_maximum(x, v), i if x > v else n),
    ),
}
IN_ORDER = [
    "parts, rest = split_reduction(op, 1, 2)\nparallel(parts, 2)",
    "tile(op, [1, 1, 8])\nvectorize(op)",
    "parts, rest = split_reduction(op, 1, 4)\ntile(op, [2, 1, 4])\nvectorize(op)",
    "bufferize()\nsplit_reduction(op, 1, 3)",
    "pad(op, [0, 2, 4])\ntile(op, [1, 1, 4])\nvectorize(op)",
]
REORDERING = ["tile(op, [0, 2, 3])", "interchange(op, [2, 0, 1])"]
OP = 'op = match("reduction")\n'


def _selection(name):
    body = f"{INDEX}{FORMS[name][0]}; linalg.yield %y, %z : f32, i32"
    written = ["%v: ? [i]", "%p: ?xi32 [i]"]
    return graph(
        "(%x: t<?x3x11>, %v: t<?>, %p: tensor<?xi32>) -> (t<?>, tensor<?xi32>)",
        generic_op("%r:2", "ijk", ["%x: ?x3x11 [i, j, k]"], written, body, "jk"),
        "return %r#0, %r#1 : t<?>, tensor<?xi32>",
    )


@pytest.mark.parametrize(
    "name, schedule",
    [
        pytest.param(name, schedule, marks=[] if (m, n) in ((0, 5), (5, 2)) else slow)
        for m, name in enumerate(FORMS)
        for n, schedule in enumerate(
            IN_ORDER + REORDERING * (name not in ("restarts", "skips nan", "torch"))
        )
    ],
)
def test_a_selection_keeps_ties_signed_zeros_and_nan(name, schedule):
    rng = np.random.default_rng(0)
    pool = np.array([np.nan, -np.inf, np.inf, -1, -0.0, 0.0, 1, 2], np.float32)
    rows = [rng.choice(pool, 34, p=rng.dirichlet([0.3] * 8)) for _ in range(300)]
    x, start = np.array(rows)[:, 1:].reshape(-1, 3, 11), np.array(rows)[:, 0].copy()
    expected = []
    for row in rows:
        state = row[0], 17
        for position, term in enumerate(row[1:]):
            state = FORMS[name][1](term, position, *state)
        expected.append(state)
    kernel = ti.compile(_selection(name), OP + schedule)
    values, indices = outputs(kernel, x, start, np.full(300, 17, np.int32))[:2]
    assert [str(float(v)) for v in values] == [str(float(v)) for v, _ in expected]
    assert list(indices) == [n for _, n in expected]
    assert ("vector<" in kernel.ir) == ("vectorize" in schedule)


@pytest.mark.parametrize("name", ["restarts", "torch"])
def test_a_selection_that_a_nan_would_change_is_not_reordered(name):
    assert "equal or NaN" in str(refusal(_selection(name), OP + REORDERING[0]))


COMBINED = {
    "%y = arith.subi %v1, %v0 : i32": lambda x: 3 - x.sum((1, 2)),
    "%c = arith.cmpi slt, %v1, %v0 : i32; %y = arith.select %c, %v1, %v0 : i32": lambda x: x.min((1, 2), initial=3),
    "%c = arith.cmpi ugt, %v0, %v1 : i32; %y = arith.select %c, %v0, %v1 : i32": lambda x: x.view(np.uint32).max((1, 2), initial=3).view(np.int32),
    "%s = arith.addi %v0, %v1 : i32; %y = arith.addi %s, %v0 : i32": lambda x: 3 + 2 * x.sum((1, 2)),
}  # fmt: skip


def _reduction(body):
    operands = ["%x: 4x3x11xi32 [i, j, k]"], ["%z: 4xi32 [i]"]
    return graph(
        "(%x: tensor<4x3x11xi32>, %z: tensor<4xi32>) -> tensor<4xi32>",
        generic_op("%r", "ijk", *operands, f"{body}; linalg.yield %y : i32", "jk"),
        "return %r : tensor<4xi32>",
    )


@pytest.mark.parametrize("body", COMBINED)
def test_a_combined_output_takes_any_order(body):
    schedule = "pad(op, [0, 2, 4])\nsplit_reduction(op, 2, 2)\ntile(op, [1, 2, 8], order=[2, 1, 0])"
    x = np.random.default_rng(0).integers(-999, 999, (4, 3, 11), np.int32)
    if "select" in body:
        schedule = schedule.partition("\n")[2]
    arguments = [x, np.full(4, 3, np.int32)]
    kernel = scheduled(
        _reduction(body), f"{OP}{schedule}\nvectorize(op)", arguments, COMBINED[body](x)
    )
    assert "vector.reduction" in kernel.ir


@pytest.mark.parametrize(
    "body",
    [
        "%y = arith.subi %v0, %v1 : i32",
        "%s = arith.addi %v0, %v1 : i32; %y = arith.addi %s, %v1 : i32",
        "%c = arith.cmpi ne, %v1, %v0 : i32; %y = arith.select %c, %v0, %v1 : i32",
        "%s = arith.addi %v0, %v1 : i32; %y = arith.maxsi %s, %v0 : i32",
    ],
)
def test_a_fold_that_only_looks_like_one_is_refused(body):
    assert "is not a single sum" in str(refusal(_reduction(body), OP + "split_reduction(op, 1, 2)"))


@pytest.mark.parametrize("batch", ["", pytest.param("2x", marks=slow)])
def test_a_quantized_matmul_is_a_contraction(batch):
    a, b, c = f"tensor<{batch}5x7xi8>", f"tensor<{batch}7x9xi8>", f"tensor<{batch}5x9xi32>"
    name, rank = ("quantized_batch_matmul", 1) if batch else ("quantized_matmul", 0)
    source = graph(
        f"(%a: {a}, %b: {b}, %y: i32, %z: i32, %c: {c}) -> {c}",
        f"%r = linalg.{name} ins(%a, %b, %y, %z : {a}, {b}, i32, i32) outs(%c : {c}) -> {c}",
        f"return %r : {c}",
    )
    schedule = f"""mm = match("contraction")
    pad(mm, {[0] * rank + [2, 4, 4]})
    require mm == match("contraction")
    split_reduction(mm, {rank + 2}, 2)
    tile(mm, {[1] * rank + [2, 4, 1]})
    vectorize(mm)"""
    x, w = integers(*[2] * rank, 5, 7, dtype=np.int8), integers(*[2] * rank, 7, 9, dtype=np.int8)
    z = integers(*[2] * rank, 5, 9, dtype=np.int32)
    scheduled(source, schedule, [x, w, 200, -3, z], z + (x.astype(int) - 200) @ (w.astype(int) + 3))
