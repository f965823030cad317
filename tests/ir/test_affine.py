"""The fold over affine maps, against Python's integers."""

import itertools
import operator
import random

import pytest
from helpers.parsed import CONTEXT
from mlir import ir

from transform_interp.ir import affine
from transform_interp.ir.structured import Subscript, subscripts_of

OPERATORS = {
    "addi": operator.add,
    "muli": operator.mul,
    "mod": operator.mod,
    "floordivsi": operator.floordiv,
    "ceildivsi": lambda a, b: -(-a // b),
}
FORMS = {
    "+": "({} + {})",
    "-": "({} - {})",
    "*": "({} * {})",
    "mod": "({} % {})",
    "floordiv": "({} // {})",
    "ceildiv": "(-(-{} // {}))",
}


def parse(text):
    return ir.Attribute.parse(f"affine_map<{text}>", CONTEXT).value


def expression(rng, depth):
    """The same random expression in MLIR's syntax and in Python's."""
    if not depth:
        return [rng.choice(["i", "j", "s", "3"])] * 2
    name, left = rng.choice(list(FORMS)), expression(rng, depth - 1)
    right = expression(rng, depth - 1) if name in "+-" else [rng.choice("s234")] * 2
    return f"({left[0]} {name} {right[0]})", FORMS[name].format(left[1], right[1])


@pytest.mark.parametrize("seed", range(10))
def test_a_random_map(seed):
    rng = random.Random(seed)
    in_mlir, in_python = zip(*(expression(rng, depth) for depth in range(4)))
    map_ = parse(f"(i, j)[s] -> ({', '.join(in_mlir)})")
    for inputs in itertools.product([-7, 0, 5], [-2, 9], [1, 3]):
        results = affine.fold(map_, inputs, int, lambda name, a, b: OPERATORS[name](a, b))
        assert results == [eval(text, dict(zip("ijs", inputs))) for text in in_python]


def test_subscripts():
    plain, window, constant, halved = subscripts_of(
        parse("(i, j) -> (j, i * 2 + j + 1, 0, i floordiv 2)")
    )
    assert (plain, window, constant) == (
        Subscript({1: 1}),
        Subscript({0: 2, 1: 1}, 1),
        Subscript({}),
    )
    assert (halved.linear, list(halved.coefficients)) == (False, [0])
    assert [s.dimension for s in (plain, window, constant, halved)] == [1, None, None, None]
