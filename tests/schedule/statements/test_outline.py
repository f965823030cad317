"""The `outline` statement."""

import numpy as np
import pytest
from helpers.allocators import Counting
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.paths import ROOT
from helpers.running import checked, checked_matmul, integers, refusal

import transform_interp as ti

FUSED = (ROOT / "kernels/matmul_bias_relu.mlir").read_text()
BOTH = 'f = outline(match("linalg.fill") + mm, name="product")\n'
REST = """j, k = tile(mm, [0, 16, 4])
b = stage(mm, operand=1, at=k)
multibuffer(b, 2)
pipeline(k)
tile(mm, [2, 8, 1])
vectorize(mm)
require k[0] == match("scf.for", within=f)[1]
"""


def test_handles_follow_into_a_module_of_its_own():
    kernel = checked_matmul(BOTH + REST)
    outer, inner = kernel.ir.split("module @product.module")
    assert "call @product" in outer and "vector.fma" in inner and "vector.fma" not in outer
    assert "func.func @product(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>) -> memref<?x?xf32>" in inner  # fmt: skip
    a = integers(5, 5)
    for entry in (None, "product"):
        np.testing.assert_array_equal(ti.compile(kernel.ir, entry=entry)(a, a), a @ a)


def test_a_result_still_goes_straight_to_out():
    heap, a, out = Counting(), integers(40, 40), np.empty((40, 40), np.float32)
    ti.compile(MATMUL, MM + BOTH, allocator=heap)(a, a, out=out)
    assert (out == a @ a).all() and heap.allocations == 0


@pytest.mark.parametrize("container", ["tensor", "memref"])
@pytest.mark.parametrize(
    "before, after",
    [
        ("tile(mm, [4, 8, 4])", "vectorize(mm)"),
        ("i, j, k = tile(mm, [4, 8, 4])\npeel(j)\nbufferize()", "tile(mm, [2, 0, 0])"),
        (
            "k = tile(mm, [0, 0, 4])\nb = stage(mm, operand=1, at=k)",
            "multibuffer(b, 3)\npipeline(k)",
        ),
        ('i = tile(mm, [4])\ntile(mm, [0, 8])\nbufferize()\nmm = match("scf.for", within=i)', ""),
    ],
)
def test_tiles_are_passed_row_major(container, before, after):
    kernel = checked_matmul(f"{before}\noutline(mm)\n{after}", accumulating_matmul(container))
    heads = [line for line in kernel.ir.splitlines() if "func.func @outlined" in line]
    assert heads and not any("strided" in head for head in heads)


def test_an_outlined_function_is_compiled_and_exported_alone(tmp_path):
    schedule = MM + BOTH + REST + 'tile(match("elementwise"), [3])'
    a, b, bias = integers(5, 9), integers(9, 20), integers(20)
    checked(FUSED, schedule, (a, b, bias))
    alone = ti.compile(FUSED, schedule, outlined="product")
    ti.export(FUSED, schedule, tmp_path, outlined="product")
    for kernel in (alone, ti.load(tmp_path)):
        np.testing.assert_array_equal(kernel(a, b), a @ b)
        assert "arith.cmpf" not in kernel.ir
        with pytest.raises(ti.ArgumentError, match="sizes disagree"):
            kernel(a, a)
    with pytest.raises(ti.Error, match="did you mean 'product'"):
        ti.compile(FUSED, schedule, outlined="produkt")


def test_an_outlined_entry_does_not_write_its_tensor_arguments():
    alone = ti.compile(MATMUL, MM + "outline(mm)", outlined="outlined")
    a, c = integers(3, 3), np.ones((3, 3), np.float32)
    assert (alone(a, a, c) == a @ a + 1).all() and (c == 1).all()


@pytest.mark.parametrize(
    "source, schedule, problem",
    [
        (FUSED, 'outline(match("linalg.fill") + match("elementwise"))', "has to run between"),
        (FUSED, 'bufferize()\noutline(match("linalg.fill") + match("elementwise"))', "has to run between"),
        (FUSED, 'outline(match("arith.select"))', "cannot leave"),
        (MATMUL, 'outline(match("func.return"))', "cannot leave"),
        (MATMUL, 'bufferize()\noutline(match("memref.alloc"))', "enter or leave"),
        (MATMUL, MM + 'outline(mm, name="a b")', "letters"),
        (MATMUL, MM + 'outline(mm, name="free")', "C library"),
        (MATMUL, MM + "tile(mm, [0, 16, 4])\nstage(mm, 1, block=[0, 8])\noutline(mm)", "not row-major"),
        (MATMUL, MM + "k = tile(mm, [0, 0, 4])\nb = stage(mm, 1)\nbufferize()\nmultibuffer(b, 2)\noutline(mm)", "before multibuffer"),
    ],
)  # fmt: skip
def test_refusals(source, schedule, problem):
    assert problem in str(refusal(source, schedule))


def test_a_micro_kernel_alone_refuses_more_than_a_tile():
    schedule = MM + "k = tile(mm, [4, 8, 4])[2]\nmultibuffer(stage(mm, 1, k), 2)\npipeline(k)\noutline(mm)\nvectorize(mm)"  # fmt: skip
    alone, a = ti.compile(MATMUL, schedule, outlined="outlined"), integers(5, 5)
    np.testing.assert_array_equal(alone(a[:3, :4], a[:4], a[:3]), a[:3, :4] @ a[:4] + a[:3])
    with pytest.raises(ti.ArgumentError, match="must be at most 4"):
        alone(a[:, :4], a[:4], a)
