"""The sizes that the commands choose fit the kernel, and are not empty."""

import pytest
from helpers.commands import cli
from helpers.kernel_text import generic
from helpers.random_schedules import MAC

from transform_interp import api
from transform_interp.support.errors import ArgumentError
from transform_interp.support.isolation import pool
from transform_interp.tools.measure.inputs import InputMaker

V, M = "tensor<?xf32>", "tensor<?x?xf32>"
CONSTANTS = "\n".join(f"%c{n} = arith.constant {n} : index" for n in (0, 1, 3, 20, 768))


def kernel(arguments, body, result=V):
    listed = ", ".join(f"%{name}: {type_}" for name, type_ in zip("abc", arguments))
    return f"func.func @f({listed}) -> {result} {{\n{CONSTANTS}\n{body}\nreturn %r : {result}\n}}"


def add(left, right):
    return f"\n%r = arith.addf %{left}, %{right} : {V}"


def maker_for(source):
    program = pool.run(
        "transform_interp.driver.compiler:describe",
        api.read_request(source, None, None, None, "cpu"),
    )
    return InputMaker(program.interface, [], {})


FLAT = f"%f = tensor.collapse_shape %a [[0, 1]] : {M} into {V}"
CONCAT = kernel([V] * 3, f"%j = tensor.concat dim(0) %a, %b : ({V}, {V}) -> {V}" + add("j", "c"))
# Each kernel, with what must hold of its arguments' shapes.
KERNELS = {
    "concat": (CONCAT, lambda a, b, c: a[0] + b[0] == c[0]),
    "flatten": (kernel([M, V], FLAT + add("b", "f")), lambda a, b: a[0] * a[1] == b[0]),
    "flatten to a fixed size": (
        kernel([M], f"{FLAT}\n%r = tensor.cast %f : {V} to tensor<60xf32>", "tensor<60xf32>"),
        lambda a: a[0] * a[1] == 60,
    ),
    "expand": (
        kernel([V], f"""%n = tensor.dim %a, %c0 : {V}
        %rows = arith.divui %n, %c768 : index
        %r = tensor.expand_shape %a [[0, 1]] output_shape [%rows, 768] : {V} into tensor<?x768xf32>""", "tensor<?x768xf32>"),
        lambda a: a[0] % 768 == 0,
    ),
    "pad": (
        kernel([V, V], f"""%zero = arith.constant 0.0 : f32
        %p = tensor.pad %a low[20] high[3] {{ ^bb0(%i: index): tensor.yield %zero : f32 }} : {V} to {V}""" + add("b", "p")),
        lambda a, b: a[0] + 23 == b[0],
    ),
    "strided slice": (
        kernel([V, V], f"""%n = tensor.dim %b, %c0 : {V}
        %s = tensor.extract_slice %a[700] [%n] [3] : {V} to {V}""" + add("s", "b")),
        lambda a, b: a[0] >= 700 + 3 * b[0] - 2,
    ),
    "all but the first 20": (
        kernel([V], f"""%n = tensor.dim %a, %c0 : {V}
        %rest = arith.subi %n, %c20 : index
        %r = tensor.extract_slice %a[20] [%rest] [1] : {V} to {V}"""),
        lambda a: a[0] > 20,
    ),
    "strided window": (
        generic(["3 * i + 2 * j", "j", "i"], "pr", ["?xf32"] * 3, MAC),
        lambda x, w, y: x[0] > 3 * (y[0] - 1) + 2 * (w[0] - 1),
    ),
    "window on a fixed input": (
        generic(["i + j", "j", "i"], "pr", ["9xf32", "?xf32", "?xf32"], MAC),
        lambda x, w, y: y[0] + w[0] - 1 <= 9,
    ),
    "a chain that ends in a fixed size": (
        kernel([V, V, "tensor<7xf32>"], f"""%s = arith.addf %a, %b : {V}
        %d = tensor.cast %c : tensor<7xf32> to {V}""" + add("d", "b")),
        lambda a, b, c: a == b == (7,),
    ),
    "static strides": (
        "func.func @f(%a: memref<?x?xf32, strided<[8, 1]>>) { return }",
        lambda a: a[1] <= 8,
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", KERNELS)
def test_default_sizes_fit(name):
    source, holds = KERNELS[name]
    maker = maker_for(source)
    for default in (None, 11):
        shapes = maker.sizes(default)
        assert holds(*shapes) and all(size > 0 for shape in shapes for size in shape)


def test_a_size_is_zero_only_where_nothing_else_fits():
    maker = maker_for(CONCAT)
    preferred, whole = maker.preferred(11), ("size", 2, 0)
    assert maker.varied(preferred, {whole: 2}) == ((1,), (1,), (2,))
    assert maker.varied(preferred, {whole: 0}) == ((0,), (0,), (0,))


def test_where_no_default_sizes_fit_it_asks_for_shapes():
    twice = f"%j = tensor.concat dim(0) %a, %a : ({V}, {V}) -> {V}"
    source = kernel([V], f"{twice}\n%r = tensor.cast %j : {V} to tensor<7xf32>", "tensor<7xf32>")
    with pytest.raises(ArgumentError, match=r"found no sizes for argument 0 .* --shape"):
        maker_for(source).sizes()


def test_check_runs_a_kernel_whose_sizes_are_tied_by_a_sum():
    assert "no fault" in cli("check", "-", "--strict", stdin=CONCAT).stdout
