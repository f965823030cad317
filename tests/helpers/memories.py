"""Kernels for scratchpads, and ways to read their maps."""

import re

import numpy as np

from helpers.kernel_text import function
from helpers.running import program_of

SPM = 'memory("spm", space=1, bytes=1048576, align=32)\n'


def layout(source, schedule):
    """The buffers of the first memory by name, and the bytes that they take."""
    map_ = program_of(source, schedule).memories[0]
    return {buffer.name: buffer for buffer in map_.buffers}, map_.used


def overlap(first, second):
    return (
        first.offset < second.offset + second.bytes and second.offset < first.offset + first.bytes
    )


def allocations(text):
    """The types that the IR allocates."""
    return re.findall(r"memref\.alloca?\(.* : (memref<.*>)", text)


def two_matmuls(m="8"):
    """(x @ a) @ b, each from zero."""
    return function(
        f"(%x: t<{m}x16>, %a: t<16x16>, %b: t<16x16>) -> t<{m}x16>",
        f"""%m = tensor.dim %x, %c0 : t<{m}x16>
        %e = tensor.empty({"%m" * (m == "?")}) : t<{m}x16>
        %z = linalg.fill ins(%zero : f32) outs(%e : t<{m}x16>) -> t<{m}x16>
        %h = linalg.matmul ins(%x, %a : t<{m}x16>, t<16x16>) outs(%z : t<{m}x16>) -> t<{m}x16>
        %y = linalg.matmul ins(%h, %b : t<{m}x16>, t<16x16>) outs(%z : t<{m}x16>) -> t<{m}x16>
        return %y : t<{m}x16>""",
    )


def dense_layer(m, n, k):
    """max(a @ b + bias, 0)."""
    result = f"t<{m}x{n}>"
    sizes = ", ".join(name for name, size in (("%m", m), ("%n", n)) if size == "?")
    return function(
        f"(%a: t<{m}x{k}>, %b: t<{k}x{n}>, %bias: t<{n}>) -> {result}",
        f"""%m = tensor.dim %a, %c0 : t<{m}x{k}>; %n = tensor.dim %b, %c1 : t<{k}x{n}>
        %e = tensor.empty({sizes}) : {result}
        %z = linalg.fill ins(%zero : f32) outs(%e : {result}) -> {result}
        %p = linalg.matmul ins(%a, %b : t<{m}x{k}>, t<{k}x{n}>) outs(%z : {result}) -> {result}
        %y = linalg.generic {{iterator_types = ["parallel", "parallel"], indexing_maps = [
            affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]}}
            ins(%p, %bias : {result}, t<{n}>) outs(%e : {result}) {{
          ^bb0(%v: f32, %w: f32, %o: f32):
            %s = arith.addf %v, %w : f32; %r = arith.maximumf %s, %zero : f32; linalg.yield %r : f32
        }} -> {result}
        return %y : {result}""",
    )


def _same_convolution(name, source, weights, rows, columns):
    plain, padded = f"t<{rows}x{columns}>", f"t<{rows + 2}x{columns + 2}>"
    return f"""%{name}_in = tensor.pad {source} low[1, 1] high[1, 1] {{
          ^bb0(%i: index, %j: index): tensor.yield %zero : f32 }} : {plain} to {padded}
        %{name}_e = tensor.empty() : {plain}
        %{name}_z = linalg.fill ins(%zero : f32) outs(%{name}_e : {plain}) -> {plain}
        %{name} = linalg.conv_2d ins(%{name}_in, {weights} : {padded}, t<3x3>) outs(%{name}_z : {plain}) -> {plain}
        """


def two_convolutions(rows, columns):
    """Each is 3 x 3, and pads its input with a border of zeros."""
    plain = f"t<{rows}x{columns}>"
    layers = [("h", "%x", "%v"), ("y", "%h", "%w")]
    body = "".join(_same_convolution(*layer, rows, columns) for layer in layers)
    return function(
        f"(%x: {plain}, %v: t<3x3>, %w: t<3x3>) -> {plain}", f"{body}return %y : {plain}"
    )


def convolved(x, w):
    return (np.lib.stride_tricks.sliding_window_view(np.pad(x, 1), w.shape) * w).sum((2, 3))
