"""peel and unroll."""

import numpy as np
import pytest
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.running import checked_matmul, refusal

import transform_interp as ti


def counting_loop(kind="index", unsigned=""):
    return f"""func.func @f(%lb: {kind}, %ub: {kind}, %step: {kind}, %seed: {kind}) -> {kind} {{
      %r = scf.for {unsigned} %i = %lb to %ub step %step iter_args(%h = %seed) -> {kind} : {kind} {{
        %twice = arith.addi %h, %h : {kind}
        %next = arith.addi %twice, %i : {kind}
        scf.yield %next : {kind}
      }}
      return %r : {kind}
    }}"""


@pytest.mark.parametrize("kind", ["index", "i32"])
@pytest.mark.parametrize(
    "statement", ["peel(k)", "unroll(k, 3)", "unroll(peel(k), 2)\nunroll(k, 2)"]
)
def test_any_bounds_and_step(kind, statement):
    kernel = ti.compile(counting_loop(kind), f'k = match("scf.for")\n{statement}')
    assert kernel.ir.count("scf.for") > 1
    for lower, step in [(0, 1), (-5, 2), (3, 4)]:
        for upper in range(-7, 16):
            expected = 1
            for i in range(lower, upper, step):
                expected = 2 * expected + i
            assert kernel(lower, upper, step, 1) == expected


@pytest.mark.parametrize("statement", ["peel(k)", "unroll(k, 3)"])
def test_unsigned_loops(statement):
    source = counting_loop("i32", "unsigned")
    kernel, plain = ti.compile(source, f'k = match("scf.for")\n{statement}'), ti.compile(source)
    for bounds in [(2**31 - 5, 2**31 + 6, 2), (2**31 + 6, 3, 1)]:
        assert kernel(*bounds, 0) == plain(*bounds, 0)


def test_peeling_leaves_full_tiles_in_the_main_loop():
    kernel = checked_matmul("j = tile(mm, [0, 8])\npeel(j)")
    assert "outs(%subview_" in kernel.ir and "memref<?x8xf32" in kernel.ir


def test_goals_that_already_hold_succeed():
    source, sizes = accumulating_matmul(m=8, n=8, k=8), [(8, 8, 8)]
    tiled = "j, k = tile(mm, [0, 4, 8])\n"
    again = "rest = peel(j)\nunroll(rest, 2)\nunroll(k, 1)\nbufferize()\nbufferize()"
    assert (
        checked_matmul(tiled + again, source, sizes).ir == checked_matmul(tiled, source, sizes).ir
    )


def test_a_loop_unrolled_in_full_is_reported_with_both_lines():
    source, start = accumulating_matmul(m=8, n=8, k=8), MM + "k = tile(mm, [0, 0, 2])\n"
    kernel = ti.compile(source, start + "unroll(k, 4)\nrequire len(mm) == 4")
    ones = np.ones((8, 8), np.float32)
    assert "scf.for" not in kernel.ir and (kernel(ones, ones, ones) == 9).all()
    later = refusal(source, start + "unroll(k, 4)\npeel(k)")
    assert later.line == 4 and "removed by unroll at <schedule>:3:1" in str(later)
    recorded = refusal(source, start + "multibuffer(stage(mm, operand=0, at=k), 2)\nunroll(k, 4)")
    assert recorded.line == 3 and "removed by unroll at <schedule>:4:1" in str(recorded)


@pytest.mark.parametrize("factor, message", [(0, "at least 1"), (10**9, "over the limit")])
def test_bad_factors(factor, message):
    assert message in str(refusal(MATMUL, f"{MM}unroll(tile(mm, [1]), {factor})"))
