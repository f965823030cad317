"""Tiles of ops whose subscripts have divisions, remainders and negative terms."""

import re

import numpy as np
import pytest
from helpers.graph_text import ADD, DOUBLE, generic_op, graph, scheduled
from helpers.running import integers, refusal

slow = pytest.mark.slow
SUBSCRIPTS = [
    "22 - i",
    "i floordiv 4",
    "i ceildiv 4",
    "i mod 8",
    "(i + 3) mod 5",
    "(22 - i) floordiv 2",
    "(i floordiv 2) mod 4",
    "(i mod 8) floordiv 2 + j",
    "i - j + 5",
    "(i + j) floordiv 3",
    "i floordiv 4 * 2 + i mod 2",
    "7 - i mod 8",
    "j mod 8",
    "(i - 9) floordiv 4 + 3",
]
SCHEDULES = [
    "i = tile(op, [4])",
    "i = tile(op, [3])\nfuse(first, into=i)\nvectorize(op)",
    "i, j = tile(op, [16, 4])\nn = tile(op, [2])\nfuse(first, into=j)",
    "i = tile(op, [7])\nn = tile(op, [1])\nstage(op, 0, at=i)\nvectorize(op)",
    "i = tile(op, [5])\nmultibuffer(stage(op, 0), 2)\npipeline(i)",
    "bufferize()\ni = tile(op, [6])\nfuse(first, into=i)\nstage(op, 0)\ntile(op, [4, 4])",
    "rest = split(op, 0, at=9)\ntile(rest, [8])\nvectorize(rest)",
]


def _reindexed(subscript):
    """r[i, j] = 2 x[subscript, j] + i, on an x that has no row to spare."""
    i, j = np.indices((23, 6))
    python = re.sub(r"i ceildiv 4", "(i + 3) // 4", subscript)
    rows = eval(python.replace("floordiv", "//").replace("mod", "%"), {"i": i, "j": j})
    shape = f"{rows.max() + 1}x6"
    body = "%n = linalg.index 0 : index; %m = arith.index_cast %n : index to i32; "
    body += (
        "%f = arith.sitofp %m : i32 to f32; %y = arith.addf %v0, %f : f32; linalg.yield %y : f32"
    )
    source = graph(
        f"(%x: t<{shape}>) -> t<23x6>",
        f"%d = tensor.empty() : t<{shape}>; %e = tensor.empty() : t<23x6>",
        generic_op("%p", "ij", [f"%x: {shape} [i, j]"], [f"%d: {shape} [i, j]"], DOUBLE),
        generic_op("%r", "ij", [f"%p: {shape} [{subscript}, j]"], ["%e: 23x6 [i, j]"], body),
        "return %r : t<23x6>",
    )
    x = np.arange((rows.max() + 1) * 6, dtype=np.float32).reshape(-1, 6) * 32
    return source, x, 2 * x[rows, j] + i


@pytest.mark.parametrize(
    "subscript, schedule",
    [
        pytest.param(subscript, schedule, marks=[] if m == n and n < 5 else slow)
        for m, subscript in enumerate(SUBSCRIPTS)
        for n, schedule in enumerate(SCHEDULES)
    ],
)
def test_tiles_read_the_same_elements(subscript, schedule):
    source, x, expected = _reindexed(subscript)
    kernel = scheduled(source, f'first, op = match("linalg.generic")\n{schedule}', [x], expected)
    assert "scf.for" in kernel.ir


def test_a_fused_producer_computes_only_the_rows_of_an_unaligned_tile():
    source, x, expected = _reindexed("i floordiv 4")
    schedule = 'first, op = match("linalg.generic")\nfuse(first, into=tile(op, [3]))'
    kernel = scheduled(source, schedule, [x], expected)
    assert re.findall(r"memref\.alloc\(\).*: memref<(\w+)>", kernel.ir) == ["23x6xf32", "2x6xf32"]


@pytest.mark.parametrize("sizes", [[16], [64, 32], [24, 1]])
def test_a_tile_within_one_group_has_no_division(sizes):
    body = "%p = arith.mulf %v0, %v1 : f32; %y = arith.addf %v2, %p : f32; linalg.yield %y : f32"
    inputs = ["%w: 3x? [n, k]", "%s: 3x? [n, k floordiv 32]"]
    source = graph(
        "(%w: t<3x?>, %s: t<3x?>, %z: t<3>) -> t<3>",
        generic_op("%r", "nk", inputs, ["%z: 3 [n]"], body, "k"),
        "return %r : t<3>",
    )
    schedule = 'op = match("linalg.generic")\n' + "".join(f"tile(op, [0, {n}])\n" for n in sizes)
    w, s, z = integers(3, 100), integers(3, 4), integers(3)
    kernel = scheduled(source, schedule, [w, s, z], z + (w * s.repeat(32, 1)[:, :100]).sum(1))
    assert "floordiv " not in kernel.ir and "memref.load" not in kernel.ir


def _scattered(subscript, size, reduced=""):
    return graph(
        f"(%x: t<12>, %z: t<{size}>) -> t<{size}>",
        generic_op("%r", "i", ["%x: 12 [i]"], [f"%z: {size} [{subscript}]"], ADD, reduced),
        f"return %r : t<{size}>",
    )


def test_an_output_may_be_reversed():
    x, z = integers(12), np.arange(12, dtype=np.float32)
    schedule = 'op = match("linalg.generic")\ntile(op, [5])\nvectorize(op)'
    assert "vector<" in scheduled(_scattered("11 - i", 12), schedule, [x, z], z + x[::-1]).ir


def test_an_output_with_a_division_needs_aligned_tiles():
    source, x, z = _scattered("i floordiv 4", 3, "i"), integers(12), integers(3)
    scheduled(source, 'tile(match("linalg.generic"), [8])', [x, z], z + x.reshape(3, 4).sum(1))
    assert "is a multiple of" in str(refusal(source, 'tile(match("linalg.generic"), [3])'))


@slow
@pytest.mark.parametrize("heads", [1, 3, 4])
def test_grouped_query_heads(heads):
    body = "%p = arith.mulf %v0, %v1 : f32; %y = arith.addf %v2, %p : f32; linalg.yield %y : f32"
    inputs = ["%a: 8x5x7 [h, s, t]", "%v: 2x7x16 [h floordiv 4, t, d]"]
    source = graph(
        "(%a: t<8x5x7>, %v: t<2x7x16>, %z: t<8x5x16>) -> t<8x5x16>",
        generic_op("%r", "hsdt", inputs, ["%z: 8x5x16 [h, s, d]"], body, "t"),
        "return %r : t<8x5x16>",
    )
    schedule = f"""op = match("contraction")
    stage(op, 1, at=tile(op, [{heads}]))
    tile(op, [1, 4, 8, 1])
    vectorize(op)"""
    p, v, z = integers(8, 5, 7), integers(2, 7, 16), integers(8, 5, 16)
    kernel = scheduled(source, schedule, [p, v, z], z + p @ v.repeat(4, 0))
    assert "vector.fma" in kernel.ir and "vector.from_elements" not in kernel.ir


@pytest.mark.parametrize("subscript", [pytest.param("31 - i", marks=slow), "i floordiv 2"])
def test_repeated_and_reversed_lanes_are_one_load(subscript):
    x = np.arange(32 if "-" in subscript else 16, dtype=np.float32)
    source = graph(
        f"(%x: t<{len(x)}>, %z: t<32>) -> t<32>",
        generic_op("%r", "i", [f"%x: {len(x)} [{subscript}]"], ["%z: 32 [i]"], DOUBLE),
        "return %r : t<32>",
    )
    schedule = 'op = match("linalg.generic")\ntile(op, [8])\nvectorize(op)'
    expected = 2 * (x[::-1] if "-" in subscript else x.repeat(2))
    assert "memref.load" not in scheduled(source, schedule, [x, integers(32)], expected).ir
