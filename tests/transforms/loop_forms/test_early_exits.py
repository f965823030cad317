"""Loops whose condition depends on what they compute or load."""

import re

import numpy as np
import pytest
from helpers.commands import cli
from helpers.gpu import CUDA, both, on_gpu
from helpers.kernel_text import F32, function, spelled
from helpers.running import fenced, integers, refusal, rings

import transform_interp as ti

# Adds rows of x to acc until its first element reaches the limit.
UNTIL = function(
    "(%x: t<?x4>, %acc: t<4>, %limit: f32) -> t<4>",
    """%n = tensor.dim %x, %c0 : t<?x4>; %empty = tensor.empty(%n) : t<?x4>
    %squares = linalg.square ins(%x : t<?x4>) outs(%empty : t<?x4>) -> t<?x4>
    %r:2 = scf.while (%i = %c0, %a = %acc) : (index, t<4>) -> (index, t<4>) {
      %more = arith.cmpi slt, %i, %n : index
      %first = tensor.extract %a[%c0] : t<4>; %low = arith.cmpf olt, %first, %limit : f32
      %go = arith.andi %more, %low : i1
      scf.condition(%go) %i, %a : index, t<4>
    } do { ^bb0(%k: index, %b: t<4>):
      %row = tensor.extract_slice %squares[%k, 0] [1, 4] [1, 1] : t<?x4> to t<4>
      %sum = linalg.add ins(%row, %b : t<4>, t<4>) outs(%b : t<4>) -> t<4>
      %next = arith.addi %k, %c1 : index
      scf.yield %next, %sum : index, t<4> }
    return %r#1 : t<4>""",
)
STAGED = 'k = match("scf.while")\nmultibuffer(stage(match("linalg.add"), 0), 3)\n'
ROW = "m<4, strided<[1], offset: ?>>"
# Follows a linked list of rows. It fetches a row, and adds it unless it starts with a zero.
LIST = function(
    "(%x: m<5x4>, %links: memref<5xindex>, %acc: m<4>, %bias: m<4>) -> f32",
    f"""%tile = memref.alloc() : m<4>; %copy = memref.alloc() : m<4>
    %r:2 = scf.while (%i = %c0) : (index) -> (index, f32) {{
      %row = memref.subview %x[%i, 0] [1, 4] [1, 1] : m<5x4> to {ROW}
      linalg.copy ins(%row : {ROW}) outs(%tile : m<4>)
      %head = memref.load %tile[%c0] : m<4>; %tail = memref.load %tile[%c3] : m<4>
      %go = arith.cmpf one, %head, %zero : f32
      scf.condition(%go) %i, %tail : index, f32
    }} do {{ ^bb0(%k: index, %unused: f32):
      memref.copy %bias, %copy : m<4> to m<4>
      linalg.add ins(%tile, %acc : m<4>, m<4>) outs(%acc : m<4>)
      linalg.add ins(%copy, %acc : m<4>, m<4>) outs(%acc : m<4>)
      %next = memref.load %links[%k] : memref<5xindex>
      scf.yield %next : index }}
    return %r#1 : f32""",
)


def assert_stops(kernel):
    for count, limit in [(0, 9), (1, 0), (1, 9), (7, 12), (7, 1000)]:
        x, expected = integers(count, 4, low=1), np.zeros(4, F32)
        for row in x:
            expected += row**2 * (expected[0] < limit)
        np.testing.assert_array_equal(kernel(fenced(x), np.zeros(4, F32), F32(limit)), expected)


@pytest.mark.parametrize(
    "more",
    [
        'fuse(match("linalg.square"), into=k)',
        pytest.param("bufferize()\nunroll(k, 2)", marks=pytest.mark.slow),
        pytest.param('vectorize(match("linalg.add"))', marks=pytest.mark.slow),
    ],
)
def test_a_loop_on_tensors_gets_a_ring(more):
    kernel = ti.compile(UNTIL, STAGED + more)
    assert rings(kernel) == ["192"]
    assert "transform_interp" not in kernel.ir
    assert "memref.alloc" not in re.search(r"scf\.while.*?\n    }\n", kernel.ir, re.DOTALL)[0]
    assert_stops(kernel)


@pytest.mark.slow
@both
@pytest.mark.parametrize("schedule", ["", STAGED])
def test_a_gpu_exits_early(target, schedule):
    assert_stops(on_gpu(UNTIL, schedule, target))


@pytest.mark.slow
def test_an_empty_tensor_from_outside_gets_a_ring():
    source = UNTIL.replace("%r:2 =", "%scratch = tensor.empty() : tensor<4xf32>\n%r:2 =")
    copy = "%copy = linalg.copy ins(%row : t<4>) outs(%scratch : t<4>) -> t<4>"
    source = source.replace(
        "%sum = linalg.add ins(%row", f"{spelled(copy)}\n%sum = linalg.add ins(%copy"
    )
    kernel = ti.compile(source, 'multibuffer(match("tensor.empty")[1], 2)')
    assert rings(kernel) == ["128"]
    assert_stops(kernel)


@pytest.mark.slow
def test_explain_and_check_follow_the_loop(tmp_path):
    (kernel := tmp_path / "k.mlir").write_text(UNTIL)
    (schedule := tmp_path / "k.sched").write_text(STAGED)
    assert "scf.while at" in cli("explain", str(kernel), str(schedule)).output
    checked = cli("check", str(kernel), str(schedule), "--arg", "2=1000")
    assert "trips   0, 1, 2, 3" in checked.output
    checked = cli("check", str(kernel), str(schedule), "--arg", "2=-1000")
    assert "trips   0 for ring" in checked.output


def test_a_loop_that_works_in_both_regions():
    kernel = ti.compile(LIST, 'multibuffer(match("memref.alloc"), 2)')
    assert rings(kernel) == ["128", "128"]
    links, bias = np.array([3, 99, 1, 2, 99]), integers(4)
    for end, visited in [(0, []), (3, [0]), (1, [0, 3, 2])]:
        x, acc = integers(5, 4, low=1), np.zeros(4, F32)
        x[end, 0] = 0
        assert kernel(x, links, acc, bias) == x[end, 3]
        np.testing.assert_array_equal(acc, (x[visited] + bias).sum(0))
    with pytest.raises(ti.ExecutionError, match="99"):
        kernel(integers(5, 4, low=1), links, acc, bias)


def test_what_a_loop_may_not_reach_is_neither_hoisted_nor_prefetched():
    schedule = 'hoist(match("memref.copy"), out_of=match("scf.while"))'
    assert "may not run at all" in str(refusal(LIST, schedule))
    assert "the loop is not counted" in str(refusal(LIST, 'prefetch(match("scf.while"))'))


@pytest.mark.slow
@pytest.mark.parametrize("target", ["cpu", CUDA])
def test_a_hoisted_op_runs_only_if_the_loop_does(target):
    source = function(
        "(%x: m<4>, %y: m<4>, %acc: m<4>)",
        """scf.while : () -> () {
          %first = memref.load %acc[%c0] : m<4>; %go = arith.cmpf olt, %first, %zero : f32
          scf.condition(%go)
        } do {
          linalg.copy ins(%x : m<4>) outs(%y : m<4>)
          linalg.add ins(%y, %acc : m<4>, m<4>) outs(%acc : m<4>)
          scf.yield }
        return""",
    )
    if target == "cpu":
        kernel = ti.compile(source, 'hoist(match("linalg.copy"), out_of=match("scf.while"))')
        assert kernel.ir.index("linalg.copy") < kernel.ir.index("scf.while")
    else:
        kernel = on_gpu(source, "", target)
    for trips in (0, 1, 5):
        x, y, acc = F32([1, 2, 3, 4]), np.zeros(4, F32), np.full(4, -trips, F32)
        kernel(x, y, acc)
        np.testing.assert_array_equal([y, acc], [x * (trips > 0), trips * (x - 1)])
