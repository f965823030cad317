"""A window slides over a padded input, whose padding is made only in the buffer."""

import numpy as np
import pytest
from helpers.dma_model import FUNCTIONS
from helpers.kernel_text import function
from helpers.memories import SPM, allocations, convolved, two_convolutions
from helpers.running import integers, outputs, refusal
from helpers.windows import Windowed, fetch_counter, rows_fetched, rows_transferred, slide
from numpy.testing import assert_array_equal

import transform_interp as ti

FUSE = 'fuse(match("tensor.pad"), into=h)\n'
FUSED, NAMED = FUSE + slide(), slide(', producer=match("tensor.pad")')
RING = "multibuffer(b, 2)\npipeline(h)\n"


@pytest.mark.parametrize("staging", [FUSED, pytest.param(NAMED, marks=pytest.mark.slow)])
def test_rows_come_straight_from_the_source(staging):
    case = Windowed(padding=(1, 1))
    schedule = f"{SPM}{case.tiled(h=4)}{staging}dma(b, {FUNCTIONS})\n{RING}"
    assert rows_transferred(case, schedule) == 10
    assert allocations(ti.apply(case.source, schedule).ir) == ["memref<10x4xf32>"]  # the result


@pytest.mark.slow
def test_a_pad_that_is_not_fused_is_made_whole():
    case = Windowed(padding=(1, 1))
    assert rows_fetched(case, case.tiled(h=4) + slide() + RING) == 12 * 5 / 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "case, tiles, fetched",
    [
        (Windowed("1d", window=2, padding=(5, 4), is_dynamic=True), {"h": 1}, [1, 4, 13]),
        (Windowed("nhwc", 2, 3, padding=(1, 1), is_dynamic=True), {"h": 4}, [16, 22, 40]),
    ],
)  # fmt: skip
def test_windows_may_lie_wholly_in_the_padding_and_skip_rows(case, tiles, fetched):
    schedule = f"{case.tiled(**tiles)}{FUSED}peel(h)\n{RING}"
    assert rows_fetched(case, schedule, 9, 12, 21) == fetched


@pytest.mark.slow
def test_two_layers_slide():
    schedule = """for conv in match("convolution") {
        h = tile(conv, [2])
        multibuffer(stage(conv, operand=0, at=h, space=1, slide=true, producer=producer(conv, 0)), 2)
        pipeline(h)
    }"""
    kernel = ti.compile(two_convolutions(9, 6), schedule)
    x, v, w = integers(9, 6), integers(3, 3), integers(3, 3, low=0)
    assert_array_equal(outputs(kernel, x, v, w)[0], convolved(convolved(x, v), w))
    assert fetch_counter(kernel.ir)(x, v, w) == 2 * x.nbytes


@pytest.mark.slow
def test_the_pad_is_made_whole_if_its_source_is_overwritten():
    source = function(
        "(%a: t<9x6>, %w: t<3x3>) -> t<9x6>",
        """%x = linalg.add ins(%a, %a : t<9x6>, t<9x6>) outs(%a : t<9x6>) -> t<9x6>
        %p = tensor.pad %x low[1, 1] high[1, 1] {
          ^bb0(%i: index, %j: index): tensor.yield %zero : f32 } : t<9x6> to t<11x8>
        %y = linalg.conv_2d ins(%p, %w : t<11x8>, t<3x3>) outs(%x : t<9x6>) -> t<9x6>
        return %y : t<9x6>""",
    )
    kernel = ti.compile(source, 'op = match("convolution")\nh = tile(op, [1])\n' + NAMED + RING)
    a, w = integers(9, 6), integers(3, 3)
    assert_array_equal(outputs(kernel, a, w)[0], 2 * a + convolved(2 * a, w))
    assert fetch_counter(kernel.ir)(a, w) == np.pad(a, 1).nbytes


def test_tiles_of_a_pad_that_were_cloned_are_refused():
    case = Windowed(padding=(1, 1))
    error = refusal(case.source, f"{case.tiled(h=2)}{FUSE}unroll(h, 2)\n{slide()}")
    assert "stage before peel and unroll" in str(error)


def test_a_fused_layer_is_refused():
    schedule = """first, op = match("convolution")
    h = tile(op, [2])
    fuse(producer(op, 0), into=h)
    fuse(first, into=h)
    """
    assert "do not fuse what computes" in str(refusal(two_convolutions(9, 6), schedule + slide()))
