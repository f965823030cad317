"""A prologue, a steady state with no guards, and an epilogue."""

import re

import numpy as np
import pytest
from helpers.gpu import BLOCKS, assert_multiplies, both, on_gpu
from helpers.kernel_text import function
from helpers.kernels import MATMUL
from helpers.running import checked_matmul, integers, outputs, refusal

import transform_interp as ti

slow = pytest.mark.slow


def squares(rows="?"):
    loop = """scf.for %k = %c1 to %n step %c2 {
      %from = memref.subview %x[%p, %k, 0] [1, 1, 4] [1, 1, 1] : !all to !row
      %to = memref.subview %y[%p, %k, 0] [1, 1, 4] [1, 1, 1] : !all to !row
      linalg.copy ins(%from : !row) outs(%a : m<4>)
      linalg.mul ins(%a, %a : m<4>, m<4>) outs(%b : m<4>)
      linalg.copy ins(%b : m<4>) outs(%to : !row)
    }"""
    text = function(
        "(%x: !all, %y: !all)",
        f"""%m = memref.dim %x, %c0 : !all; %n = memref.dim %x, %c1 : !all
        %a = memref.alloc() : m<4>; %b = memref.alloc() : m<4>
        scf.for %p = %c0 to %m step %c1 {{ {loop} }}
        return""",
    )
    return f"!all = memref<?x{rows}x4xf32>\n!row = memref<4xf32, strided<[1], offset: ?>>\n{text}"


def schedule(options, depths=(3, 2)):
    return f"""p, k = match("scf.for")
    a, b = match("memref.alloc")
    multibuffer(a, {depths[0]})
    multibuffer(b, {depths[1]})
    pipeline(k, {options})"""


def assert_squares(kernel, counts):
    for x in (integers(passes, count, 4) for count in counts for passes in (0, 1, 3)):
        expected = x * 0
        expected[:, 1::2] = x[:, 1::2] ** 2
        np.testing.assert_array_equal(outputs(kernel, x, x * 0)[1], expected)


def steady_state(kernel):
    """The body of the one innermost loop that computes and tests nothing."""
    loops = re.findall(r"^( *)(?:\S+ = )?scf.for .*\n((?:\1 .*\n)*)", kernel.ir.split("scf.for", 1)[1], re.MULTILINE)  # fmt: skip
    (body,) = (body for _, body in loops if "linalg.mul" in body and "scf.if" not in body)
    return body


@pytest.mark.parametrize(
    "options",
    [
        "peel=true",
        *(pytest.param(f'peel=true, engine="{e}"', marks=slow) for e in ("thread", "dma")),
        pytest.param("peel=true, across=p", marks=slow),
        pytest.param('peel=true, across=p, engine="dma"', marks=slow),
    ],
)
def test_the_steady_state_has_no_guards(options):
    kernel = ti.compile(squares(), schedule(options))
    assert_squares(kernel, range(14))
    assert len(re.findall("linalg.copy|memref.dma_start", steady_state(kernel))) == 2


@slow
@pytest.mark.parametrize("rows", [0, 2, 4, 6, 8, 10, 21])
def test_a_static_loop_has_no_guards_at_all(rows):
    kernel = ti.compile(squares(rows), schedule("peel=true"))
    assert_squares(kernel, [rows])
    assert "scf.if" not in kernel.ir and kernel.ir.count("scf.for") <= 2


@slow
@pytest.mark.parametrize("engine", ["inline", "dma", "thread"])
def test_unrolling_by_the_depths(engine):
    kernel = ti.compile(squares(), schedule(f'unroll=true, engine="{engine}"'))
    assert_squares(kernel, range(0, 40, 2))
    assert kernel.ir.count("linalg.mul") == 6 + 3  # the head, the remainder and the tail have one


@slow
def test_later_statements_reach_every_part():
    tail = """j, k = tile(mm, [0, 16, 4])
    multibuffer(stage(mm, operand=1, at=k), 3)
    pipeline(k, peel=true)
    bufferize()
    unroll(k, 2)
    tile(mm, [2, 8, 1])
    vectorize(mm)"""
    assert "linalg.matmul" not in checked_matmul(tail).ir


@slow
@both
@pytest.mark.parametrize("option", ["peel=true", "unroll=true"])
def test_on_a_gpu(target, option):
    rings = 'for n in [0, 1] { multibuffer(stage(mm, operand=n, at=k, space="shared"), 3) }\n'
    kernel = on_gpu(MATMUL, BLOCKS + rings + f"pipeline(k, {option})", target)
    assert_multiplies(kernel, [(16, 16, k) for k in (0, 3, 16, 24, 67)], np.float32)


def test_slots_are_not_constant_across_a_nest():
    assert "peel=true" in str(refusal(squares(), schedule("unroll=true, across=p")))
