"""`place` keeps accumulators, fused tiles and padded tiles out of main memory."""

import re

import numpy as np
import pytest
from helpers.kernel_text import function
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.memories import (
    SPM,
    allocations,
    convolved,
    dense_layer,
    layout,
    two_convolutions,
    two_matmuls,
)
from helpers.running import checked_matmul, integers, outputs, refusal
from numpy.testing import assert_array_equal

import transform_interp as ti

FUSED = """relu = match("linalg.generic")
i, j = tile(relu, [4, 8])
fuse(mm, into=j)
"""
CONVOLUTIONS = """first, second = match("convolution")
outer_pad, inner_pad = match("tensor.pad")
y = tile(second, [4])
fuse(inner_pad, into=y)
fuse(first, into=y)
fuse(outer_pad, into=y)
x = place(outer_pad, "spm")
place(first, "spm")
place(inner_pad, "spm")
place(second, "spm")
"""


def spaces(text, op):
    """For each such op, the memory space of each operand: "1", or "" for main memory."""
    lines = (line for line in text.splitlines() if re.match(rf"\s*{op} ", line))
    types = (re.findall(r"memref<[^<>]*(?:<[^<>]*>[^<>]*)?>", line) for line in lines)
    return [["1" * type_.endswith(", 1>") for type_ in operands] for operands in types]


def copies(text):
    return spaces(text, r"(?:linalg|memref)\.copy")


def test_an_accumulator_is_zeroed_on_chip():
    kernel = checked_matmul(SPM + 'tile(mm, [4, 8, 4])\nplace(mm, "spm")')
    assert spaces(kernel.ir, "linalg.fill") == [["1"]]
    assert spaces(kernel.ir, "linalg.matmul") == [["", "", "1"]]
    assert copies(kernel.ir) == [["1", ""]]


@pytest.mark.slow
@pytest.mark.parametrize(
    "schedule, size",
    [
        ('i, j, k = tile(mm, [4, 8, 4])\nfuse(match("linalg.fill"), into=j)\nP', 128),
        ('i, j, k = tile(mm, [4, 8, 4])\nfuse(match("linalg.fill"), into=i)\nP', 128),
        ("tile(mm, [4, 8, 4])\ntile(mm, [2, 4, 1])\nP\nvectorize(mm)", 128),
        ("i, j, k = tile(mm, [4, 8, 4])\npeel(k)\nP", 128),
        ("i, j, k = tile(mm, [4, 8, 4])\nP\npeel(j)\nP", 128),
        ("i, j = tile(mm, [4, 8])\nP\ntile(mm, [0, 0, 4])", 128),
        ("tile(mm, [4, 8, 4])\npad(mm, [4, 8, 4])\nP", 256),
        ("i, j, k = tile(mm, [4, 8, 4])\nP\nparallel(i, 2)", 256),
    ],
)
def test_the_accumulator_spans_the_reduction_in_any_nest(schedule, size):
    schedule = SPM + schedule.replace("P", 'place(mm, "spm")')
    kernel = checked_matmul(schedule)
    assert layout(MATMUL, MM + schedule)[1] == size
    assert ["", "1"] not in copies(kernel.ir)


@pytest.mark.slow
def test_an_initial_value_is_copied_in_and_the_copies_can_be_pipelined():
    schedule = 'i, j, k = tile(mm, [4, 8, 4])\nacc = place(mm, "spm")\n'
    kernel = checked_matmul(SPM + schedule, accumulating_matmul())
    assert [c for c in copies(kernel.ir) if "1" in c] == [["", "1"], ["1", ""]]
    ringed = f'{SPM}{schedule}multibuffer(acc, 3)\npipeline(j, engine="dma")'
    assert checked_matmul(ringed, accumulating_matmul()).ir.count("dma_start") >= 2


@pytest.mark.parametrize(
    "sizes, rest",
    [
        ((10, 20, 12), 'tile(mm, [0, 0, 4])\nplace(mm, "spm")'),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [
                ("???", 'tile(mm, [2, 4, 4])\nplace(mm, "spm")'),
                (
                    "???",
                    'fuse(match("linalg.fill"), into=j)\nplace(mm, "spm")\ntile(mm, [2, 0, 4])',
                ),
            ]
        ),
    ],
)
def test_a_fused_intermediate_never_leaves_the_memory(sizes, rest):
    kernel = ti.compile(dense_layer(*sizes), SPM + MM + FUSED + rest)
    a, b, bias = integers(10, 12), integers(12, 20), integers(20)
    assert_array_equal(outputs(kernel, a, b, bias)[0], np.maximum(a @ b + bias, 0))
    assert len(allocations(kernel.ir)) == 1 and not copies(kernel.ir)  # only the result
    assert spaces(kernel.ir, "linalg.fill") == [["1"]]
    assert spaces(kernel.ir, "linalg.generic") == [["1", "", ""]]


@pytest.mark.slow
@pytest.mark.parametrize("rest", ["", 'multibuffer(x, 2)\npipeline(y, engine="dma")'])
def test_padded_tiles_of_fused_convolutions_are_fetched_straight_in(rest):
    source, schedule = two_convolutions(14, 9), SPM + CONVOLUTIONS + rest
    kernel = ti.compile(source, schedule)
    x, v, w = integers(14, 9), integers(3, 3), integers(3, 3, low=-2)
    assert_array_equal(outputs(kernel, x, v, w)[0], convolved(convolved(x, v), w))
    assert allocations(kernel.ir) == ["memref<14x9xf32>"]
    assert {tuple(fill) for fill in spaces(kernel.ir, "linalg.fill")} == {("1",)}
    if rest:
        assert all(
            found[:2] in (["", "1"], ["1", ""]) for found in spaces(kernel.ir, "memref.dma_start")
        )
        assert "dma_start" in kernel.ir
    else:
        assert copies(kernel.ir) == [["", "1"], ["1", "1"], ["1", ""]]
        buffers, used = layout(source, schedule)
        assert set(buffers) == {"x", "first", "inner_pad", "second"}
        assert used < sum(buffer.bytes for buffer in buffers.values())


@pytest.mark.slow
def test_a_whole_result_stays_for_the_next_layer():
    schedule = """first, second = match("linalg.matmul")
    place(first, "spm")\ntile(first, [4, 4, 4])\ntile(second, [4, 4, 4])"""
    kernel = ti.compile(two_matmuls(), SPM + schedule)
    x, a, b = integers(8, 16), integers(16, 16), integers(16, 16, low=-2)
    assert_array_equal(kernel(x, a, b), x @ a @ b)
    assert spaces(kernel.ir, "linalg.matmul") == [["", "", "1"], ["1", "", ""]]
    assert ["", "1"] not in copies(kernel.ir)


SCRATCH = function(
    "(%x: m<8>, %y: m<8>)",
    """%t = memref.alloc() : m<8>
    linalg.abs ins(%x : m<8>) outs(%t : m<8>)
    linalg.negf ins(%t : m<8>) outs(%y : m<8>)
    return""",
)


def test_on_buffers_the_allocation_moves():
    text = ti.apply(SCRATCH, SPM + 'op = match("linalg.abs")\ntile(op, [2])\nplace(op, "spm")').ir
    assert spaces(text, "linalg.negf") == [["1", ""]] and not allocations(text)


@pytest.mark.parametrize(
    "schedule, words",
    [
        ('place(match("linalg.negf"), "spm")', "stage operand 1 with space="),
        ('place(match("linalg.abs"), "spn")', "there is no memory 'spn'; did you mean 'spm'?"),
        ('place(match("func.return"), "spm")', "func.return"),
    ],
)
def test_refusals(schedule, words):
    error = refusal(SCRATCH, SPM + schedule)
    assert error.line == 2 and words in str(error)
