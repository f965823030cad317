"""`scf.forall`, `scf.parallel` and `affine.parallel` as the `at` of a stage, or around a pipeline."""

import re

import numpy as np
import pytest
from helpers.dma_model import NAMED, DmaModel
from helpers.gpu import CUDA, both, built, on_gpu, runnable
from helpers.kernel_text import F32, function
from helpers.running import integers, refusal, rings

import transform_interp as ti

MM = 'mm = match("linalg.matmul")\n'
MAPPING = "mapping = [#gpu.block<y>, #gpu.block<x>]"
ON_TENSORS = function(
    "(%a: t<?x24>, %b: t<24x16>, %c: t<?x16>) -> t<?x16>",
    f"""%m = tensor.dim %a, %c0 : t<?x24>
    %r = scf.forall (%i, %j) = (0, 0) to (%m, 16) step (8, 8) shared_outs(%out = %c) -> t<?x16> {{
      %h = affine.min affine_map<(i)[m] -> (8, m - i)>(%i)[%m]
      %p = tensor.extract_slice %a[%i, 0] [%h, 24] [1, 1] : t<?x24> to t<?x24>
      %q = tensor.extract_slice %b[0, %j] [24, 8] [1, 1] : t<24x16> to t<24x8>
      %s = tensor.extract_slice %out[%i, %j] [%h, 8] [1, 1] : t<?x16> to t<?x8>
      %t = linalg.matmul ins(%p, %q : t<?x24>, t<24x8>) outs(%s : t<?x8>) -> t<?x8>
      scf.forall.in_parallel {{
        tensor.parallel_insert_slice %t into %out[%i, %j] [%h, 8] [1, 1] : t<?x8> into t<?x16> }}
    }} {{{MAPPING}, mine = 1}}
    return %r : t<?x16>""",
)
LOOPS = {
    "scf.forall": "scf.forall (%i, %j) in (3, %n)",
    "scf.parallel": "scf.parallel (%i, %j) = (%c0, %c0) to (%c3, %n) step (%c1, %c1)",
    "affine.parallel": "affine.parallel (%i, %j) = (0, 0) to (3, symbol(%n))",
}
ROW = "m<4, strided<[1], offset: ?>>"


def sums(loop, inner="scf.for %k = %c0 to %c4 step %c1"):
    """Adds up the last but one axis of x, through one scratch buffer from outside the loops."""
    return function(
        "(%x: m<3x?x4x4>, %y: m<3x?x4>)",
        f"""%tile = memref.alloc() : m<4>; %n = memref.dim %x, %c1 : m<3x?x4x4>
        {LOOPS[loop]} {{ {inner} {{
          %from = memref.subview %x[%i, %j, %k, 0] [1, 1, 1, 4] [1, 1, 1, 1] : m<3x?x4x4> to {ROW}
          %to = memref.subview %y[%i, %j, 0] [1, 1, 4] [1, 1, 1] : m<3x?x4> to {ROW}
          linalg.copy ins(%from : {ROW}) outs(%tile : m<4>)
          linalg.add ins(%tile, %to : m<4>, {ROW}) outs(%to : {ROW})
        }} }} {{mine = 1}}
        memref.dealloc %tile : m<4>
        return""",
    )


def assert_sums(kernel, widths=(0, 1, 2)):
    for width in widths:
        x, y = integers(3, width, 4, 4), np.zeros((3, width, 4), F32)
        kernel(x, y)
        np.testing.assert_array_equal(y, x.sum(2))


def assert_multiplies(kernel):
    for rows in (0, 8, 19):
        a, b, c = integers(rows, 24), integers(24, 16), integers(rows, 16)
        np.testing.assert_array_equal(kernel(a, b, c), c + a @ b)


def assert_private(text, loop):
    """Every allocation but the result's lies in the loop, which keeps its attributes."""
    before, inside = text.split(f" {loop} (", 1)
    inside, attributes = re.split(r"\n    } ?(?=\{)", inside, maxsplit=1)
    assert "mine = 1" in attributes.splitlines()[0]
    assert before.count("memref.alloc") == ("-> memref" in before)
    assert "memref.alloc" in inside


@pytest.mark.parametrize(
    "schedule",
    [
        "k = tile(mm, [0, 0, 4])\nmultibuffer(stage(mm, 1, k) + stage(mm, 0, k), 3)\npipeline(k)",
        'multibuffer(stage(mm, 0, match("scf.forall")), 2)\nstage(mm, 2)',
        pytest.param(
            "tile(mm, [4, 4, 4])\nstage(mm, 2, enclosing_loop(mm, 4))", marks=pytest.mark.slow
        ),
    ],
)
def test_a_forall_on_tensors(schedule):
    kernel = ti.compile(ON_TENSORS, MM + schedule)
    assert_private(kernel.ir, "scf.forall")
    assert MAPPING in kernel.ir
    assert_multiplies(kernel)


@pytest.mark.slow
@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize("engine", ["inline", "thread", "dma"])
def test_each_iteration_has_its_own_ring(loop, engine):
    schedule = (
        f'multibuffer(match("memref.alloc"), 2)\npipeline(match("scf.for"), engine="{engine}")'
    )
    kernel = ti.compile(sums(loop), schedule)
    assert_private(kernel.ir, loop)
    assert_sums(kernel)


@pytest.mark.parametrize(
    "loop",
    ["scf.forall", *(pytest.param(name, marks=pytest.mark.slow) for name in list(LOOPS)[1:])],
)
def test_each_iteration_has_its_own_tags(loop):
    model = DmaModel()
    schedule = f'multibuffer(match("memref.alloc"), 2)\npipeline(match("scf.for"), {NAMED})'
    assert_sums(model.kernel(sums(loop), schedule), widths=[5])
    model.assert_idle()
    starts = [tag for event, tag, *_ in model.log if event == "start"]
    assert len(starts) == 3 * 5 * 4
    assert sorted(set(starts)) == list(range(3 * 5 * 2))


@pytest.mark.slow
@pytest.mark.parametrize(("filled", "is_whole"), [(8, True), (7, False)])
def test_a_pipeline_around_a_forall(filled, is_whole):
    source = function(
        "(%x: m<24x4>, %y: m<24x4>)",
        f"""%scale = memref.alloc() : m<8>
        scf.for %t = %c0 to %c3 step %c1 {{
          scf.forall (%i) in ({filled}) {{ memref.store %one, %scale[%i] : m<8> }}
          scf.forall (%i) in (8) {{
            %at = affine.apply affine_map<(t, i) -> (8 * t + i)>(%t, %i)
            %from = memref.subview %x[%at, 0] [1, 4] [1, 1] : m<24x4> to {ROW}
            %to = memref.subview %y[%at, 0] [1, 4] [1, 1] : m<24x4> to {ROW}
            %by = memref.load %scale[%i] : m<8>
            linalg.map ins(%from : {ROW}) outs(%to : {ROW}) (%v: f32, %o: f32) {{
              %w = arith.addf %v, %by : f32; linalg.yield %w : f32 }} }} }}
        return""",
    )
    schedule = (
        't = match("scf.for")\nm = match("linalg.map")\nmultibuffer(match("memref.alloc"), 2)\n'
        "multibuffer(stage(m, 0, t) + stage(m, 1, t), 3)\npipeline(t)"
    )
    if not is_whole:
        assert "may read what it has not written" in str(refusal(source, schedule))
        return
    kernel, x, y = ti.compile(source, schedule), integers(24, 4), np.zeros((24, 4), F32)
    assert sorted(rings(kernel)) == ["128", "384", "384"]
    kernel(x, y)
    np.testing.assert_array_equal(y, x + 1)


def test_clean_ups_keep_parallel_loops_apart_with_their_attributes():
    source = function(
        "(%x: m<4x4>)",
        """scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
          scf.parallel (%j, %k) = (%c0, %c0) to (%c4, %c1) step (%c1, %c1) {
            scf.forall (%once) in (1) { memref.store %one, %x[%i, %j] : m<4x4> } {third}
          } {second} } {first}
        return""",
    )
    assert re.findall(r"} \{(\w+)}", ti.compile(source).ir) == ["third", "second", "first"]


def test_a_shared_buffer_is_privatized_or_refused():
    schedule = 'multibuffer(match("memref.alloc"), 2, loop=match("scf.parallel"))'
    kernel = ti.compile(sums("scf.parallel"), schedule)
    assert_private(kernel.ir, "scf.parallel")
    assert_sums(kernel)
    carried = sums("scf.parallel").replace(
        "linalg.copy ins(%from :", "linalg.add ins(%tile, %from : memref<4xf32>,"
    )
    assert "may read what it has not written" in str(refusal(carried, schedule))
    assert "side by side" in str(refusal(carried, 'pipeline(match("scf.parallel"))'))


@pytest.mark.parametrize("target", [CUDA, pytest.param("vulkan", marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "schedule",
    [
        "",
        pytest.param(
            'k = tile(mm, [0, 0, 4])\nmultibuffer(stage(mm, 1, k, space="shared"), 2)\n'
            "map_threads(tile(mm, [2, 2]))\nvectorize(mm)\npipeline(k)",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_gpu_maps_a_forall_as_it_asks(target, schedule):
    program = built(ON_TENSORS, MM + schedule, target)
    assert program.ir.count('mapping = "blocks"') == 2
    assert_multiplies(runnable(program))


@pytest.mark.slow
@both
@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize("mapped", [False, True])
def test_a_gpu_takes_every_parallel_loop(target, loop, mapped):
    source = sums(loop, inner="affine.for %k = 0 to 4")
    program = built(source, f'map_blocks(match("{loop}"))' if mapped else "", target)
    assert program.ir.count('mapping = "blocks"') == 2 * mapped
    assert_sums(runnable(program))


@pytest.mark.slow
@pytest.mark.parametrize(("index", "levels"), [("%i", ["threads", "blocks"]), ("%c0", [])])
def test_threads_are_mapped_only_if_they_are_independent(index, levels):
    source = function(
        "(%x: m<8>, %y: m<8>)",
        f"""scf.forall (%i) in (8) {{
          %v = memref.load %x[%i] : m<8>; %w = memref.load %y[{index}] : m<8>
          %sum = arith.addf %v, %w : f32; memref.store %sum, %y[{index}] : m<8>
        }} {{mapping = [#gpu.thread<x>]}}
        return""",
    )
    program, x, y = built(source, "", CUDA), integers(8), np.zeros(8, F32)
    assert re.findall(r'mapping = "(\w+)"', program.ir) == levels
    runnable(program)(x, y)
    np.testing.assert_array_equal(y, x if levels else [x.sum(), *[0] * 7])


@pytest.mark.slow
def test_a_gpu_reduces_in_order():
    source = function(
        "(%x: m<3x4>, %y: m<>)",
        """%r = affine.parallel (%i, %j) = (0, 0) to (3, 4) reduce ("addf") -> f32 {
          %v = affine.load %x[%i, %j] : m<3x4>; affine.yield %v : f32 }
        affine.store %r, %y[] : m<>
        return""",
    )
    x, y = integers(3, 4), np.zeros((), F32)
    on_gpu(source, "")(x, y)
    assert y == x.sum()
