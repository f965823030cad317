"""The checks on sizes before a call, and the ops that those checks leave to guards."""

import itertools
from pathlib import Path

import pytest
from helpers.parsed import Parsed, apply, loop

from transform_interp.analysis.shapes import ShapeReader
from transform_interp.support.sources import Source

M, T = "memref<?xf32>", "tensor<?xf32>"
LOAD = f"%r = memref.load %m[%at] : {M}"


def read(arguments, body):
    f = Parsed(arguments, body)
    return f, ShapeReader(f.entry, Source("kernel", f.text, Path()))


@pytest.mark.parametrize(
    "index, step, is_proven",
    [
        ("i", 1, True),
        ("i * 2 + 1", 3, True),
        ("5 - i", 2, True),
        ("i floordiv 2", 1, True),
        ("n - i - 1", 1, True),
        ("i mod 3", 1, False),
        ("i - (i floordiv 2) * 3 + 1", 1, False),
    ],
)
def test_checks_agree_with_running_the_loop(index, step, is_proven):
    body = loop("i", 0, "n", apply("at", index, "i", "n") + LOAD, step)
    f, reader = read(f"%m: {M}, %n: index", body)
    assert reader.unproven == (set() if is_proven else {f.op("r")})
    formula, rules = index.replace("floordiv", "//").replace("mod", "%"), reader.rules()
    for size, n in itertools.product(range(8), range(-1, 9)):
        is_safe = all(0 <= eval(formula, {"i": i, "n": n}) < size for i in range(0, n, step))
        is_accepted = rules.violation([(size,), n]) is None
        assert is_accepted == is_safe or (is_accepted and not is_proven)


def test_an_index_that_is_loaded_is_unproven():
    body = f"%at = memref.load %list[%c0] : memref<1xindex>\n{LOAD}"
    f, reader = read(f"%m: {M}, %list: memref<1xindex>", body)
    assert reader.unproven == {f.op("r")}


SLICE = f"%s = tensor.extract_slice %a[1] [%n] [2] : {T} to {T}\n"
EXTRACT = f"%r = tensor.extract %a[%n] : {T}"


@pytest.mark.parametrize(
    "body, is_valid",
    [
        (f"%r = linalg.exp ins(%a : {T}) outs(%b : {T}) -> {T}", lambda a, b, n: a == b),
        (f"%r = tensor.empty(%n) : {T}", lambda a, b, n: n >= 0),
        (f"%r = tensor.cast %a : {T} to tensor<3xf32>", lambda a, b, n: a == 3),
        (
            f"%r = tensor.expand_shape %a [[0, 1]] output_shape [%n, 2] : {T} into tensor<?x2xf32>",
            lambda a, b, n: a == 2 * n,
        ),
        (
            f"%r = tensor.insert_slice %b into %a[1] [%n] [1] : {T} into {T}",
            lambda a, b, n: b == n and (n == 0 or n < a),
        ),
        (SLICE, lambda a, b, n: True),  # a slice is checked only where it is used
        (f"{SLICE}%r = math.exp %s : {T}", lambda a, b, n: 0 <= 2 * n <= a),
        (
            f"%test = arith.cmpi sgt, %n, %c1 : index\nscf.if %test {{\n{EXTRACT}\n}}",
            lambda a, b, n: n <= 1 or n < a,
        ),
    ],
)
def test_what_an_op_assumes(body, is_valid):
    _, reader = read(f"%a: {T}, %b: {T}, %n: index", body)
    rules = reader.rules()
    assert not reader.unproven
    for a, b, n in itertools.product(range(5), range(3), range(-1, 4)):
        assert (rules.violation([(a,), (b,), n]) is None) == is_valid(a, b, n), (a, b, n)


def test_the_size_of_a_result_and_the_work():
    body = f"""%both = tensor.concat dim(0) %a, %a : ({T}, {T}) -> {T}
        %r = linalg.add ins(%both, %both : {T}, {T}) outs(%both : {T}) -> {T}"""
    f, reader = read(f"%a: {T}", body)
    (size,), rules = reader.of(f["r"]).shape, reader.rules()
    assert rules.value(size, [(5,)]) == rules.operations([(5,)]) == 10
