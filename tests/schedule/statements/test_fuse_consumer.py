"""The `fuse_consumer` statement."""

import numpy as np
import pytest
from helpers.graph_text import ADD, DOUBLE, blamed_lines, generic_op, graph, scheduled
from helpers.kernel_text import line_of
from helpers.kernels import MM, containers
from helpers.paths import ROOT
from helpers.random_schedules import AFTER, followed_by, with_rows
from helpers.running import checked, integers, refusal


@containers
@pytest.mark.parametrize("consumer", AFTER)
def test_consumer_fusion(container, consumer):
    source, loop = followed_by(consumer, container), "i" if "reduce" in consumer else "j"
    head = f'{MM}i, j, k = tile(mm, [4, 8, 3])\nafter = match("{consumer}")\n'
    schedule = f"{head}fuse_consumer(after, into={loop})\ntile(after, [2])\nbufferize()\nrequire enclosing_loop(after, 2) == {loop}"
    checked(source, schedule, with_rows(9, 19, 7), with_rows(1, 3, 0))
    assert "exactly one iteration" in str(refusal(source, f"{head}fuse_consumer(after, into=k)"))
    if loop == "i":
        assert "several tiles" in str(refusal(source, f"{head}fuse_consumer(after, into=j)"))


def test_a_fused_epilogue_needs_no_buffer():
    schedule = f"{MM}j = tile(mm, [0, 8])\nfuse_consumer(consumers(mm), into=j)"
    kernel = checked(
        ROOT / "kernels/matmul_bias_relu.mlir",
        schedule,
        (integers(5, 3), integers(3, 19), integers(19)),
    )
    assert kernel.ir.count("memref.alloc") == 1


_BOTH = "%y = arith.mulf %v0, %v0 : f32; linalg.yield %v0, %y : f32, f32"
_NARROW = "%y = arith.truncf %v0 : f32 to f16; linalg.yield %y : f16"
_MIX = "%w = arith.extf %v0 : f16 to f32; %y = arith.subf %w, %v1 : f32; linalg.yield %y : f32"
DIAMOND = graph(
    "(%x: t<?x?>, %z: t<?>) -> (t<?>, t<?x?>)",
    "%m = tensor.dim %x, %c0 : t<?x?>; %n = tensor.dim %x, %c1 : t<?x?>",
    "%e = tensor.empty(%m, %n) : t<?x?>; %h = tensor.empty(%n, %m) : tensor<?x?xf16>",
    generic_op("%p:2", "ij", ["%x: ?x? [i, j]"], ["%e: ?x? [i, j]"] * 2, _BOTH),
    generic_op("%a", "ij", ["%p#0: ?x? [i, j]"], ["%h: ?x?xf16 [j, i]"], _NARROW),
    generic_op("%b", "ij", ["%p#0: ?x? [i, j]", "%p#1: ?x? [i, j]"], ["%e: ?x? [i, j]"], ADD),
    generic_op("%c", "ij", ["%a: ?x?xf16 [j, i]", "%b: ?x? [i, j]"], ["%e: ?x? [i, j]"], _MIX),
    generic_op("%d", "ij", ["%c: ?x? [i, j]"], ["%z: ? [i]"], ADD, "j"),
    "return %d, %b : t<?>, t<?x?>",
)
_NAMED = 'p, a, b, c, d = match("linalg.generic")\n'


@pytest.mark.parametrize(
    "schedule",
    [
        "i, j = tile(p, [4, 3])\nfuse_consumer(c + a + b, into=j)\nfuse_consumer(d, into=i)",
        "i, j = tile(p, [4, 3])\nfuse_consumer(b, into=j)\nfuse_consumer(a + c + d, into=i)",
        "i, j = tile(d, [4, 3])\nfuse(p + a + b + c, into=j)",
    ],
)
def test_a_diamond_of_several_results_and_types(schedule):
    x, z = integers(9, 7), integers(9)
    check = 'require len(match("linalg.generic", within=i)) == 5'
    scheduled(DIAMOND, f"{_NAMED}{schedule}\n{check}", [x, z], z - (x * x).sum(1), x + x * x)


@pytest.mark.parametrize(
    "schedule",
    [
        "fuse_consumer(a + c, into=j)",
        "fuse_consumer(a, into=j)\nfuse_consumer(b, into=i)\nfuse_consumer(c, into=j)",
    ],
)
def test_a_refusal_names_the_arm_that_is_not_fused(schedule):
    error = refusal(DIAMOND, f"{_NAMED}i, j = tile(p, [4, 3])\n{schedule}")
    assert blamed_lines(error) == [line_of(DIAMOND, "%b =")]


@pytest.mark.parametrize("subscript, size", [("i floordiv 3", 21), ("6 - i", 7)])
def test_a_consumer_that_repeats_or_reverses(subscript, size):
    source = graph(
        f"(%x: t<7>) -> t<{size}>",
        f"%d = tensor.empty() : t<7>; %e = tensor.empty() : t<{size}>",
        generic_op("%p", "i", ["%x: 7 [i]"], ["%d: 7 [i]"], DOUBLE),
        generic_op("%r", "i", [f"%p: 7 [{subscript}]"], [f"%e: {size} [i]"], DOUBLE),
        f"return %r : t<{size}>",
    )
    schedule = (
        'p, r = match("linalg.generic")\nfuse_consumer(r, into=tile(p, [3]))\nenclosing_loop(r)'
    )
    x = np.arange(7, dtype=np.float32)
    scheduled(source, schedule, [x], 4 * (x.repeat(3) if size == 21 else x[::-1]))


def test_a_chain_on_buffers():
    source = graph(
        "(%x: m<9x7>, %a: m<9x7>, %b: m<9x7>, %c: m<9x7>)",
        "linalg.negf ins(%x : m<9x7>) outs(%a : m<9x7>)",
        "linalg.abs ins(%a : m<9x7>) outs(%b : m<9x7>)",
        "linalg.add ins(%a, %b : m<9x7>, m<9x7>) outs(%c : m<9x7>)",
        "return",
    )
    schedule = """first, second, third = match("elementwise")
    i, j = tile(first, [4, 3])
    fuse_consumer(third + second, into=j)
    require enclosing_loop(third) == j"""
    x = integers(9, 7)
    scheduled(source, schedule, [x, *(np.zeros_like(x) for _ in "abc")], x, -x, abs(x), abs(x) - x)
