"""Choosing one function of a module that holds others, also if its schedule is suspended."""

import numpy as np
import pytest
from helpers.suspending import after_passes, rings_of, suspended

import transform_interp as ti

pytestmark = pytest.mark.slow
T = "tensor<8x8xf32>"
A = np.random.default_rng(0).integers(-4, 5, (8, 8)).astype(np.float32)


def function(name):
    return f"""func.func {name}(%a: {T}) -> {T} {{
      %r = linalg.matmul ins(%a, %a : {T}, {T}) outs(%a : {T}) -> {T}
      return %r : {T} }}\n"""


BOTH = function("@f") + function("@g")
RINGS = """for mm in match("linalg.matmul") {
  k = tile(mm, [0, 0, 4])
  multibuffer(stage(mm, operand=1, at=k), 2)
  pipeline(k)
}
"""
IN_MEMORY = """memory("spm", space=1, bytes=4096)
mm = match("linalg.matmul")
require len(mm) == 1
stage(mm, operand=0, at=tile(mm, [4]), space="spm")"""


@pytest.mark.parametrize("schedule", [None, IN_MEMORY], ids=["plain", "memory"])
@pytest.mark.parametrize("name", ["@inner", ""])
def test_a_nested_module_is_no_part_of_the_kernel(name, schedule):
    source = f"""{function("private @h")}
    func.func @f(%a: {T}) -> {T} {{
      %r = call @h(%a) : ({T}) -> {T}
      return %r : {T} }}
    module {name} {{ {function("@h")} }}"""
    np.testing.assert_array_equal(ti.compile(source, schedule, entry="f")(A), A @ A + A)


@pytest.mark.parametrize("entry", ["f", "g"])
def test_directives_for_another_function_are_left_out(entry):
    kernel = ti.compile(suspended(BOTH, RINGS), entry=entry)
    assert [ring[1:] for ring in rings_of(kernel)] == [(2, 1)]
    np.testing.assert_array_equal(kernel(A), A @ A + A)


def test_a_schedule_given_on_resuming_sees_only_its_entry():
    schedule = 'mm = match("linalg.matmul")\nrequire len(mm) == 1\ntile(mm, [0, 2])'
    applied = ti.apply(suspended(BOTH, RINGS, entry="f"), schedule, resume=True, entry="g")
    f, g = applied.ir.split("func.func")[1:]
    assert (f.count("scf.for"), g.count("scf.for"), len(applied.rings)) == (1, 1, 1)
    assert "step %c4" in f and "step %c2" in g


def test_statements_that_wait_for_buffers_keep_their_entry():
    text = suspended(BOTH, 'bufferize()\ntile(match("linalg.matmul"), [2])', entry="f")
    with pytest.raises(ti.Error, match="are for the entry 'f'"):
        ti.apply(text, resume=True, entry="g")


def test_options_given_on_suspending_hold_on_resuming():
    plain = ti.apply(suspended(function("@f"), RINGS), resume=True).ir
    text = suspended(function("@f"), RINGS, out_params=True, deallocate=False)
    chosen = ti.apply(suspended(text, "", resume=True), resume=True).ir
    assert "bufferize.result" in chosen and "bufferize.result" not in plain
    assert "memref.dealloc" in plain and "memref.dealloc" not in chosen


def test_a_buffer_that_the_bufferization_abandons_is_lost():
    schedule = """mm = match("linalg.matmul")
    b = stage(mm, operand=1, at=tile(mm, [0, 0, 5]), space=1)
    dma(b)"""
    passes = "one-shot-bufferize{bufferize-function-boundaries copy-before-write}"
    text = after_passes(suspended(function("@f"), schedule), passes, locations=False)
    with pytest.raises(ti.ScheduleError, match="lost in the passes that ran since"):
        ti.apply(text, resume=True)


def test_a_window_slides_after_unit_dimensions_are_folded():
    x, y = "tensor<2x15x3xf32>", "tensor<2x13x3xf32>"
    source = f"""func.func @f(%x: {x}, %w: tensor<3xf32>, %y: {y}) -> {y} {{
      %r = linalg.pooling_nwc_max ins(%x, %w : {x}, tensor<3xf32>) outs(%y : {y}) -> {y}
      return %r : {y} }}"""
    schedule = """op = match("linalg.pooling_nwc_max")
    n, row = tile(op, [1, 1])
    multibuffer(stage(op, operand=0, at=row, space=1, slide=true), 2)
    pipeline(row)"""
    text = after_passes(suspended(source, schedule), "func.func(linalg-fold-unit-extent-dims)")
    assert "tensor.expand_shape" in text
    data = np.random.default_rng(0).integers(1, 99, (2, 15, 3)).astype(np.float32)
    result = ti.compile(text)(data, np.zeros(3, np.float32), np.zeros((2, 13, 3), np.float32))
    np.testing.assert_array_equal(result, np.max([data[:, n : n + 13] for n in range(3)], axis=0))


def test_a_recorded_interchange_says_why_a_later_stage_is_in_its_way():
    schedule = """mm = match("linalg.matmul")
    i, j = tile(mm, [4, 4])
    interchange(i, j)
    {}
    stage(mm, operand=0, at=i)"""
    with pytest.raises(ti.ScheduleError, match=r"write bufferize\(\) before those"):
        ti.apply(function("@f"), schedule.format(""))
    kernel = ti.compile(function("@f"), schedule.format("bufferize()"))
    np.testing.assert_array_equal(kernel(A), A @ A + A)


def test_a_declared_op_outside_loops_can_be_staged():
    source = f"""func.func @f(%a: {T}) -> {T} {{
      %r = "npu.abs"(%a) : ({T}) -> {T}
      return %r : {T} }}"""
    schedule = 'declare("npu.abs", like="math.absf")\nstage(match("npu.abs"), operand=0, space=1)'
    kernel = ti.compile(source, schedule)
    assert "(memref<8x8xf32, 1>, memref<8x8xf32>) -> ()" in kernel.ir
    np.testing.assert_array_equal(kernel(A), abs(A))
