"""The `im2col` statement."""

import numpy as np
import pytest
from helpers.kernel_text import F32, function
from helpers.running import checked, integers
from numpy.testing import assert_array_equal

import transform_interp as ti

CONVOLUTIONS = {
    "conv_2d_nhwc_hwcf": ("2x9x11x3", "3x2x3x5", "2x4x5x5"),
    "conv_2d_nchw_fchw": ("2x3x9x11", "5x3x3x2", "2x5x4x5"),
    "depthwise_conv_2d_nhwc_hwc": ("2x9x11x3", "3x2x3", "2x4x5x3"),
}


@pytest.mark.parametrize("name", CONVOLUTIONS)
@pytest.mark.parametrize(
    "tail",
    [
        "im2col(op)",
        "w = im2col(op, implicit=true)\nstage(op, operand=0, at=tile(op, [3]), producer=w)",
        "w = im2col(op, collapse=false)\nstage(op, operand=0, at=tile(op, [1]), producer=w)",
    ],
)
def test_im2col(name, tail):
    x, w, y = (f"tensor<{shape}xf32>" for shape in CONVOLUTIONS[name])
    source = f"""func.func @f(%x: {x}, %w: {w}, %y: {y}) -> {y} {{
      %r = linalg.{name} {{strides = dense<2> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}}
        ins(%x, %w : {x}, {w}) outs(%y : {y}) -> {y}
      return %r : {y}
    }}"""
    arrays = [integers(*map(int, shape.split("x"))) for shape in CONVOLUTIONS[name]]
    checked(
        source, f'op = match("convolution")\n{tail}\nrequire op == match("contraction")', arrays
    )


def test_im2col_with_every_size_dynamic():
    x, w, o = "t<?x?x?x?>", "t<?x?x?x?>", "t<?x?x?x?>"
    body = f"""%c = linalg.conv_2d_nhwc_hwcf ins(%x, %w : {x}, {w}) outs(%o : {o}) -> {o}
      %r = linalg.negf ins(%c : {o}) outs(%c : {o}) -> {o}; return %r : {o}"""
    kernel = ti.compile(
        function(f"(%x: {x}, %w: {w}, %o: {o}) -> {o}", body), 'im2col(match("convolution"))'
    )
    image, weights = integers(2, 5, 6, 3), integers(2, 3, 3, 4)
    windows = np.lib.stride_tricks.sliding_window_view(image, (2, 3), (1, 2))
    assert "linalg.conv" not in kernel.ir
    assert_array_equal(
        kernel(image, weights, np.zeros((2, 4, 4, 4), F32)),
        -np.einsum("nhwcij,ijcf->nhwf", windows, weights),
    )
