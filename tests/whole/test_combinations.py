"""Statements that meet other statements, or buffers that a loop carries."""

import numpy as np
import pytest
from helpers.kernel_text import function
from helpers.kernels import MM, accumulating_matmul
from helpers.running import integers, refusal
from numpy.testing import assert_array_equal

import transform_interp as ti

T = "t<?x?>"


def matmul(result, left, right, into):
    return f"{result} = linalg.matmul ins({left}, {right} : {T}, {T}) outs({into} : {T}) -> {T}\n"


def product(into):
    return f"%z = linalg.fill ins(%zero : f32) outs({into} : {T}) -> {T}\n{matmul('%y', '%a', '%x', '%z')}"


NEW = f"%m = tensor.dim %a, %c0 : {T}; %e = tensor.empty(%m, %m) : {T}\n"
POWERS = {
    "a new buffer": f"%r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> {T} {{ {NEW}{product('%e')} scf.yield %y : {T} }}",
    "two that swap": f"{NEW}%r, %s = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a, %spare = %e) -> ({T}, {T}) {{ {product('%spare')} scf.yield %y, %x : {T}, {T} }}",
    "while": f"""%r, %s = scf.while (%p = %a, %j = %c0) : ({T}, index) -> ({T}, index) {{ %on = arith.cmpi slt, %j, %n : index; scf.condition(%on) %p, %j : {T}, index }}
      do {{ ^bb0(%x: {T}, %i: index): {NEW}{product("%e")} %k = arith.addi %i, %c1 : index; scf.yield %y, %k : {T}, index }}""",
}  # fmt: skip
THREADS_AND_RINGS = (
    MM
    + 'j, k = tile(mm, [0, 2, 2])\nb = stage(mm, operand=1, at=k)\nparallel(j, 2)\nmultibuffer(b, 2)\npipeline(k, engine="thread")'
)


@pytest.mark.parametrize("loop", POWERS.values(), ids=POWERS)
def test_threads_and_pipelines_inside_a_loop_that_carries_the_operand(loop):
    kernel, a = (
        ti.compile(
            function(f"(%a: {T}, %n: index) -> {T}", f"{loop}\nreturn %r : {T}"), THREADS_AND_RINGS
        ),
        integers(5, 5),
    )
    assert "scf.parallel" in kernel.ir and "hand_over" in kernel.ir
    for trips in (0, 1, 3):
        assert_array_equal(kernel(a, trips), np.linalg.matrix_power(a, trips + 1))


def test_two_carried_buffers_that_may_be_one_are_still_refused():
    body = """scf.for %i = %c0 to %c4 step %c1 iter_args(%x = %a, %y = %b) -> (m<4x4>, m<4x4>) {
      linalg.matmul ins(%x, %x : m<4x4>, m<4x4>) outs(%y : m<4x4>); scf.yield %y, %y : m<4x4>, m<4x4> }; return"""
    assert "may overlap" in str(
        refusal(function("(%a: m<4x4>, %b: m<4x4>)", "%r:2 = " + body), MM + "tile(mm, [2])")
    )


def test_a_reshape_of_a_buffer_in_panels_is_refused_at_its_stage():
    source = accumulating_matmul(m=8, n=8, k=8)
    error = refusal(
        source,
        MM + "k = tile(mm, [0, 0, 4])\nstage(mm, operand=1, at=k, order=[1, 0])\npack(mm, [0, 2])",
    )
    assert error.line == 3 and "made by pack at schedule line 4" in str(error)


def test_in_blocks_fuses_only_the_matmuls_own_fill():
    body = f"{NEW}{product('%e')}%other = linalg.fill ins(%one : f32) outs(%x : {T}) -> {T}; return %y, %other : {T}, {T}"
    source = function(f"(%a: {T}, %x: {T}) -> ({T}, {T})", body)
    schedule = (
        'import "gpu.sched"\n'
        + MM
        + 'in_blocks(mm, 8, 8)\nrequire len(match("linalg.fill", within=match("scf.for")[0])) == 1'
    )
    assert ti.compile(source, schedule, target="cuda:sm_80").ir.count("linalg.fill") == 2
