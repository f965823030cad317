"""`fuse` and `fuse_consumer` through reshapes, transposes and broadcasts."""

import numpy as np
import pytest
from helpers.graph_text import ADD, DOUBLE, blamed_lines, generic_op, graph, scheduled
from helpers.kernel_text import line_of
from helpers.running import integers, refusal

slow = pytest.mark.slow
OPS = 'first, last = match("linalg.generic")\n'
LETTERS = "ijkl"


def _shape(sizes):
    return "x".join(map(str, sizes))


def _blank(name, like, shape):
    """A tensor.empty of the shape of `like`."""
    axes = [axis for axis, size in enumerate(shape.split("x")) if size == "?"]
    sizes = "".join(f"{name}{a} = tensor.dim {like}, %c{a} : t<{shape}>; " for a in axes)
    return f"{sizes}{name} = tensor.empty({', '.join(f'{name}{a}' for a in axes)}) : t<{shape}>"


def _elementwise(result, inputs, shape, body):
    letters = LETTERS[: shape.count("x") + 1]
    typed = f"{shape} [{', '.join(letters)}]"
    ins = [f"{value}: {typed}" for value in inputs]
    op = generic_op(result, letters, ins, [f"{result}e: {typed}"], body)
    return f"{_blank(f'{result}e', inputs[0], shape)}\n{op}"


# The two shapes, the reshape between them, and the shapes of a call.
RESHAPES = {
    "collapse": ("5x3x4", "5x12", "collapse_shape %p [[0], [1, 2]]", (5, 3, 4), (5, 12)),
    "collapse all": ("5x3x4", "60", "collapse_shape %p [[0, 1, 2]]", (5, 3, 4), (60,)),
    "collapse rows": ("?x3x4", "?x4", "collapse_shape %p [[0, 1], [2]]", (5, 3, 4), (15, 4)),
    "collapse any": ("?x?x?", "?x?", "collapse_shape %p [[0, 1], [2]]", (3, 5, 4), (15, 4)),
    "unit": ("1x5x12", "5x12", "collapse_shape %p [[0, 1], [2]]", (1, 5, 12), (5, 12)),
    "expand": ("5x12", "5x3x4", "expand_shape %p [[0], [1, 2]] output_shape [5, 3, 4]", (5, 12), (5, 3, 4)),
    "expand all": ("60", "5x3x4", "expand_shape %p [[0, 1, 2]] output_shape [5, 3, 4]", (60,), (5, 3, 4)),
    "expand any": ("?x4", "?x?x4", "expand_shape %p [[0, 1], [2]] output_shape [%y0, %y1, 4]", (15, 4), (3, 5, 4)),
}  # fmt: skip
SIZES = [[2], [8, 8, 8], [1, 2, 3], [3, 5, 2], [4, 4, 4]]


@pytest.mark.parametrize(
    "name, sizes, forward",
    [
        pytest.param(name, sizes, forward, marks=[] if n == 3 and m in (0, 7) else slow)
        for m, name in enumerate(RESHAPES)
        for n, sizes in enumerate(SIZES)
        for forward in (False, True)
    ],
)
def test_fusion_through_a_reshape(name, sizes, forward):
    before, after, reshape, source_shape, result_shape = RESHAPES[name]
    source = graph(
        f"(%x: t<{before}>, %z: t<{after}>) -> t<{after}>",
        f"%y0 = tensor.dim %z, %c0 : t<{after}>; %y1 = tensor.dim %z, %c1 : t<{after}>"
        * ("%y0" in reshape),
        _elementwise("%p", ["%x"], before, DOUBLE),
        f"%q = tensor.{reshape} : t<{before}> into t<{after}>",
        _elementwise("%r", ["%q", "%z"], after, ADD),
        f"return %r : t<{after}>",
    )
    tiled, moved = ("first", "last") if forward else ("last", "first")
    schedule = f"""{OPS}tile({tiled}, {sizes[: len(source_shape if forward else result_shape)]})
    loop = enclosing_loop({tiled})
    {"fuse_consumer" if forward else "fuse"}({moved}, into=loop)
    require len({moved}) == 1 and match("linalg.generic", within=loop) == first + last"""
    x = np.arange(60, dtype=np.float32).reshape(source_shape)
    z = integers(*result_shape)
    scheduled(source, schedule, [x, z], 2 * x.reshape(result_shape) + z)


HEADS = graph(
    "(%a: t<6x5>, %w: t<5x12>, %b: t<4>) -> t<3x6x4>",
    "%e = tensor.empty() : t<6x12>; %z = linalg.fill ins(%zero : f32) outs(%e : t<6x12>) -> t<6x12>",
    "%p = linalg.matmul ins(%a, %w : t<6x5>, t<5x12>) outs(%z : t<6x12>) -> t<6x12>",
    "%h = tensor.expand_shape %p [[0], [1, 2]] output_shape [6, 3, 4] : t<6x12> into t<6x3x4>",
    "%f = tensor.empty() : t<3x6x4>",
    "%t = linalg.transpose ins(%h : t<6x3x4>) outs(%f : t<3x6x4>) permutation = [1, 0, 2]",
    "%c = linalg.broadcast ins(%b : t<4>) outs(%f : t<3x6x4>) dimensions = [0, 1]",
    "%s = linalg.add ins(%t, %c : t<3x6x4>, t<3x6x4>) outs(%f : t<3x6x4>) -> t<3x6x4>",
    "%r = linalg.abs ins(%s : t<3x6x4>) outs(%f : t<3x6x4>) -> t<3x6x4>",
    "return %r : t<3x6x4>",
)
NAMES = 'mm = match("linalg.matmul")\nadd = match("linalg.add")\nabs = match("linalg.abs")\n'


@pytest.mark.parametrize(
    "schedule",
    [
        "i, j = tile(mm, [4, 8])\nfuse_consumer(abs + add, into=j)",
        "i, j = tile(abs, [2, 4])\nfuse(mm + add, into=j)",
        pytest.param("i, j = tile(mm, [4, 2])\nfuse_consumer(add + abs, into=j)", marks=slow),
        pytest.param("i, j = tile(mm, [1, 4])\nfuse_consumer(add + abs, into=j)", marks=slow),
        pytest.param("i, j = tile(mm, [6, 12])\nfuse_consumer(add + abs, into=j)", marks=slow),
        pytest.param("i, j = tile(abs, [1, 0, 3])\nfuse(add + mm, into=j)", marks=slow),
    ],
)
def test_fusion_through_the_split_into_heads(schedule):
    a, w, b = integers(6, 5), integers(5, 12), integers(4)
    check = (
        '\nfor op in mm + match("linalg.transpose") + add + abs { require enclosing_loop(op) == j }'
    )
    expected = abs((a @ w).reshape(6, 3, 4).transpose(1, 0, 2) + b)
    scheduled(HEADS, NAMES + schedule + check, [a, w, b], expected)


@pytest.mark.parametrize(
    "schedule, culprit",
    [
        ("i, j = tile(mm, [4, 3])\nfuse_consumer(add, into=j)", "tensor.expand_shape"),
        ("i, j = tile(mm, [4, 4])\nfuse_consumer(abs, into=j)", "linalg.add"),
        ("fuse(mm, into=tile(abs, [2]))", "linalg.add"),
    ],
)
def test_a_refusal_names_the_op_in_the_way(schedule, culprit):
    assert blamed_lines(refusal(HEADS, NAMES + schedule)) == [line_of(HEADS, culprit)]


def test_an_initial_value_is_fused_through_a_reshape():
    source = graph(
        "(%a: t<6x5>, %w: t<5x4>) -> t<6x4>",
        "%e = tensor.empty() : t<2x3x4>",
        "%z = linalg.fill ins(%one : f32) outs(%e : t<2x3x4>) -> t<2x3x4>",
        "%f = tensor.collapse_shape %z [[0, 1], [2]] : t<2x3x4> into t<6x4>",
        "%p = linalg.matmul ins(%a, %w : t<6x5>, t<5x4>) outs(%f : t<6x4>) -> t<6x4>",
        "return %p : t<6x4>",
    )
    schedule = """fill = match("linalg.fill")
    i, j, k = tile(match("linalg.matmul"), [4, 2, 2])
    fuse(fill, into=j)
    require fill == match("linalg.fill", within=j)"""
    a, w = integers(6, 5), integers(5, 4)
    scheduled(source, schedule, [a, w], a @ w + 1)


@pytest.mark.parametrize(
    "between, operand",
    [
        ("%q = tensor.extract_slice %p[0, 0] [4, 4] [2, 1] : t<8x4> to t<4x4>", 0),
        ("%q = tensor.extract_slice %p[0, 0] [4, 4] [1, 1] : t<8x4> to t<4x4>", 2),
    ],
)
def test_a_refusal_names_a_slice_in_the_way(between, operand):
    a, c = ("%q", "%w") if operand == 0 else ("%w", "%q")
    source = graph(
        "(%x: t<8x4>, %w: t<4x4>) -> t<4x4>",
        "%p = linalg.abs ins(%x : t<8x4>) outs(%x : t<8x4>) -> t<8x4>",
        between,
        f"%r = linalg.matmul ins({a}, %w : t<4x4>, t<4x4>) outs({c} : t<4x4>) -> t<4x4>",
        "return %r : t<4x4>",
    )
    head = 'mm = match("linalg.matmul")\np = match("linalg.abs")\n'
    for fusion in (
        "i, j = tile(mm, [2, 2])\nfuse(p, into=j)",
        "fuse_consumer(mm, into=tile(p, [2]))",
    ):
        assert blamed_lines(refusal(source, head + fusion)) == [line_of(source, "extract_slice")]
