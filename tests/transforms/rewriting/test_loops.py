"""Peeling and unrolling keep the iterations of any loop."""

import pytest
from helpers.kernels import accumulating_matmul
from helpers.running import checked_matmul

import transform_interp as ti


def counting_loop(type_="index", unsigned=""):
    return f"""func.func @f(%lb: {type_}, %ub: {type_}, %step: {type_}, %seed: {type_}) -> {type_} {{
      %r = scf.for {unsigned} %i = %lb to %ub step %step iter_args(%h = %seed) -> {type_} : {type_} {{
        %twice = arith.addi %h, %h : {type_}
        %next = arith.addi %twice, %i : {type_}
        scf.yield %next : {type_}
      }}
      return %r : {type_}
    }}"""


@pytest.mark.parametrize("type_", ["index", "i32"])
@pytest.mark.parametrize(
    "statement", ["peel(k)", "unroll(k, 3)", "unroll(peel(k), 2)\nunroll(k, 2)"]
)
def test_any_bounds_and_step(type_, statement):
    kernel = ti.compile(counting_loop(type_), f'k = match("scf.for")\n{statement}')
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


def test_statements_with_nothing_to_do_change_nothing():
    source, sizes = accumulating_matmul(m=8, n=8, k=8), [(8, 8, 8)]
    tiled = "j, k = tile(mm, [0, 4, 8])\n"
    again = "rest = peel(j)\nunroll(rest, 2)\nunroll(k, 1)\nbufferize()\nbufferize()"
    assert (
        checked_matmul(tiled + again, source, sizes).ir == checked_matmul(tiled, source, sizes).ir
    )
