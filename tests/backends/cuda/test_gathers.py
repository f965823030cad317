"""Gathered rows and the windows of a convolution move by `cp.async`, as plain copies do."""

import re

import numpy as np
import pytest
from helpers.gpu import CUDA, F16, built, ptxas_accepts, runnable
from helpers.running import integers
from numpy.lib.stride_tricks import sliding_window_view
from numpy.testing import assert_array_equal

import transform_interp as ti

pytestmark = pytest.mark.slow

SCHEDULE = """import "gpu.sched"
{start}
in_blocks(mm, 32, 32)
k = tile(mm, [0, 0, 32])
a = stage(mm, 0, k, producer=rows)
b = stage(mm, 1, k)
map_warps(tile(mm, [16, 16]))
tensor_core(mm)
multibuffer(a, 3)
multibuffer(b, 3)
pipeline(k)"""
PRODUCED = SCHEDULE.format(start='mm = match("contraction")\nrows = producer(mm, 0)')
IMPLICIT = SCHEDULE.format(start='mm = match("convolution")\nrows = im2col(mm, implicit=true)')


def gathering(body):
    """A matmul whose rows `body` takes from %a, given %id and the column %j. It defines %v."""
    generic = f"""%k = tensor.dim %b, %c0 : tensor<?x?xf16>
    %blank = tensor.empty(%m, %k) : tensor<?x?xf16>
    %none = arith.constant 0.0 : f16
    %rows = linalg.generic {{iterator_types = ["parallel", "parallel"],
        indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>]}}
        ins(%ids : tensor<?xi32>) outs(%blank : tensor<?x?xf16>) {{
    ^bb0(%number: i32, %old: f16):
      %id = arith.index_cast %number : i32 to index
      %j = linalg.index 1 : index
      {body}
      linalg.yield %v : f16
    }} -> tensor<?x?xf16>
    %empty ="""
    source = F16.read_text().replace("f16>) ->", "f16>, %ids: tensor<?xi32>) ->", 1)
    source = source.replace("%a, %c0 : tensor<?x?xf16>", "%ids, %c0 : tensor<?xi32>")
    return source.replace("%empty =", generic).replace("ins(%a,", "ins(%rows,")


def taken(column="%j", name="%v"):
    return f"{name} = tensor.extract %a[%id, {column}] : tensor<?x?xf16>\n"


def unless(test, other="%none"):
    return f"%keep = arith.cmpi {test} : index\n%v = scf.if %keep -> f16 {{\n{taken(name='%x')}scf.yield %x : f16\n}} else {{\nscf.yield {other} : f16\n}}"  # fmt: skip


def shifted(op, by):
    return f"%by = arith.constant {by} : index\n%at = arith.{op} %j, %by : index\n" + taken("%at")


# The body; the rows for the table `a`, `ids` and the columns `j`; and the widest piece in bytes.
GATHERS = {
    "rows": (taken(), lambda a, ids, j: a[ids][:, j], 16),
    "row 0 is empty": (unless("ne, %id, %c0"), lambda a, ids, j: a[ids][:, j] * (ids != 0)[:, None], 16),
    "first columns": ("%end = arith.constant 20 : index\n" + unless("ult, %j, %end"), lambda a, ids, j: a[ids][:, j] * (j < 20), 8),
    "up to a column": ("%end = arith.constant 16 : index\n" + unless("ule, %j, %end"), lambda a, ids, j: a[ids][:, j] * (j <= 16), 0),
    "shifted": (shifted("addi", 2), lambda a, ids, j: a[ids][:, j + 2], 4),
    "repeated": (shifted("remui", 12), lambda a, ids, j: a[ids][:, j % 12], 8),
    "stretched": (shifted("divui", 8), lambda a, ids, j: a[ids][:, j // 8], 0),
    "negated": (taken(name="%x") + "%v = arith.negf %x : f16", lambda a, ids, j: -a[ids][:, j], 0),
}  # fmt: skip


@pytest.mark.parametrize("name", GATHERS)
def test_a_gather_moves_in_the_widest_pieces_that_it_allows(name, executed):
    body, rows, size = GATHERS[name]
    program = built(gathering(body), PRODUCED)
    # The plain copy of the same stage is asynchronous in any case.
    assert [ring.engine for ring in program.rings] == ["cp.async" if size else "inline", "cp.async"]
    assert not re.search(r"selp.*65535", program.listing)  # its tail is zero, so it needs no mask
    for m, k, width in [(40, 72, 80), (7, 37, 41), (3, 0, 0)]:
        a, b, ids = integers(9, width), integers(k, 24), np.arange(m, dtype=np.int32) * 5 % 9
        found = runnable(program)(a.astype(np.float16), b.astype(np.float16), ids)
        assert_array_equal(found, rows(a, ids, np.arange(k)) @ b)
    assert set(executed) - {""} == {"16", str(size or 16)}


OFFSET = """%c8 = arith.constant 8 : index
%from = arith.muli %id, %c8 : index
%at = arith.addi %j, %from : index
""" + taken("%at")


@pytest.mark.parametrize("row, columns", [(-1, 40), (1, 36)])
def test_a_gather_out_of_bounds_is_a_fault(row, columns):
    kernel = runnable(built(gathering(OFFSET), PRODUCED))
    with pytest.raises(ti.ExecutionError, match="out of bounds"):
        kernel(np.ones((9, columns), np.float16), np.ones((32, 8), np.float16), np.int32([0, row]))


def convolution(image, window, result, stride, filler):
    x, w = f"tensor<{image}xf16>", f"tensor<{window}xf16>"
    padded = "x".join(n if n == "?" else str(int(n) + more) for n, more in zip(image.split("x"), (0, 2, 3, 0)))  # fmt: skip
    p, y = f"tensor<{padded}xf16>", f"tensor<{result}xf32>"
    return f"""func.func @conv(%x: {x}, %w: {w}, %like: {y}) -> {y} {{
      %zero = arith.constant 0.0 : f32
      %p = tensor.pad %x low[0, 1, 2, 0] high[0, 1, 1, 0] {{
      ^bb0(%n: index, %h: index, %v: index, %c: index):
        %filler = arith.constant {filler:.1f} : f16
        tensor.yield %filler : f16
      }} : {x} to {p}
      %zeros = linalg.fill ins(%zero : f32) outs(%like : {y}) -> {y}
      %y = linalg.conv_2d_nhwc_hwcf {{strides = dense<{stride}> : tensor<2xi64>}}
        ins(%p, %w : {p}, {w}) outs(%zeros : {y}) -> {y}
      return %y : {y}
    }}"""


def assert_convolves(kernel, channels, stride, filler, images=2):
    x, w = integers(images, 7, 6, channels), integers(3, 3, channels, 24)
    padded = np.pad(x, [(0, 0), (1, 1), (2, 1), (0, 0)], constant_values=filler)
    windows = sliding_window_view(padded, (3, 3), (1, 2))[:, ::stride, ::stride]
    expected = np.einsum("nhwcij,ijcf->nhwf", windows, w)
    found = kernel(x.astype(np.float16), w.astype(np.float16), np.ones_like(expected))
    assert_array_equal(found, expected)


@pytest.mark.parametrize("stride, filler, side", [(2, 0, 4), (1, 3, 7)])
def test_the_windows_of_a_padded_image(stride, filler, side, tmp_path):
    source = convolution("2x7x6x16", "3x3x16x24", f"2x{side}x{side}x24", stride, filler)
    program = built(source, IMPLICIT)
    (launch,) = (step for step in program.device.steps if hasattr(step, "threads"))
    assert not launch.faults and program.rings[0].engine == ("inline" if filler else "cp.async")
    ptxas_accepts(program, tmp_path)
    assert_convolves(runnable(program), 16, stride, filler)


@pytest.mark.parametrize("target", [CUDA, "cpu"])
def test_the_windows_of_an_image_of_any_size(target, executed):
    source = convolution("?x?x?x?", "3x3x?x?", "?x?x?x?", 1, 0)
    schedule = 'im2col(match("convolution"), implicit=true)'
    kernel = runnable(built(source, IMPLICIT)) if target == CUDA else ti.compile(source, schedule)
    for channels, images in [(8, 2), (12, 1), (3, 1), (0, 1), (8, 0)]:
        assert_convolves(kernel, channels, 1, 0, images)
    assert target != CUDA or set(executed) == {"", "16", "8"}
