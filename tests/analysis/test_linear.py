"""Index values and sizes as linear sums."""

import random

import pytest
from helpers.parsed import Parsed, apply

from transform_interp.analysis.linear import Atom, Linear, destination, linear, size_of

T = "tensor<?xf32>"
ARGUMENTS = f"%a: index, %b: index, %narrow: i32, %t: {T}, %u: {T}, %x: f32, %flag: i1"


def sum_of(f, offset=0, **coefficients):
    """The name of a tensor stands for its size."""
    terms = {Atom(f[n], 0 if n in "tu" else None): c for n, c in coefficients.items()}
    return Linear(offset, terms)


@pytest.mark.parametrize(
    "body, expected",
    [
        ("%r = arith.addi %a, %c3 : index", {"offset": 3, "a": 1}),
        ("%r = arith.subi %a, %a : index", {}),
        ("%r = arith.muli %c3, %b : index", {"b": 3}),
        ("%r = arith.muli %b, %c0 : index", {}),
        (apply("r", "a * 2 - b + 5", "a", "b"), {"offset": 5, "a": 2, "b": -1}),
        (f"%r = tensor.dim %t, %c0 : {T}", {"t": 1}),
        ("%r = arith.index_cast %narrow : i32 to index", {"narrow": 1}),
        # What is not linear is an atom.
        ("%r = arith.muli %a, %b : index", {"r": 1}),
        (apply("r", "a floordiv 2", "a"), {"r": 1}),
        ("%r = arith.addi %narrow, %narrow : i32", {"r": 1}),
        (f"%r = tensor.dim %t, %a : {T}", {"r": 1}),
    ],
)
def test_an_index(body, expected):
    f = Parsed(ARGUMENTS, body)
    assert linear(f["r"]) == sum_of(f, **expected)


@pytest.mark.parametrize("length", [12, 300], ids=["short", "beyond the budget"])
def test_random_arithmetic_has_the_value_of_its_sum(length):
    rng, lines, values = random.Random(0), [], {"a": 17, "b": -5, "c2": 2, "c3": 3}
    for number in range(length):
        left, right = list(values)[-1], rng.choice(["a", "b", "c2", "c3"])
        name, operator = rng.choice([("addi", "+"), ("subi", "-"), ("muli", "*")])
        right = "c2" if name == "muli" and length > 100 else right
        lines.append(f"%v{number} = arith.{name} %{left}, %{right} : index")
        values[f"v{number}"] = eval(f"{values[left]} {operator} {values[right]}")
    f = Parsed("%a: index, %b: index", "\n".join(lines))
    known = {Atom(f[name]): value for name, value in values.items() if name[0] != "c"}
    for atom in list(known)[-12:]:
        sum_ = linear(atom.value)
        assert sum_.offset + sum(c * known[a] for a, c in sum_.terms.items()) == known[atom]


@pytest.mark.parametrize(
    "body, expected",
    [
        ("%r = tensor.empty() : tensor<7xf32>", {"offset": 7}),
        (f"%r = tensor.empty(%a) : {T}", {"a": 1}),
        (f"%r = tensor.extract_slice %t[%a] [%b] [1] : {T} to {T}", {"b": 1}),
        (f"%r = bufferization.alloc_tensor() copy(%u) : {T}", {"u": 1}),
        (
            f"%r = tensor.pad %t low[2] high[%a] {{\n^bb0(%i: index):\ntensor.yield %x : f32\n}} : {T} to {T}",
            {"offset": 2, "t": 1, "a": 1},
        ),
    ],
)
def test_a_size(body, expected):
    f = Parsed(ARGUMENTS, body)
    assert size_of(f["r"], 0) == sum_of(f, **expected)


UPDATE = f"%new = tensor.insert %x into %old[%c0] : {T}"
FOR = f"%r = scf.for %i = %c0 to %a step %c1 iter_args(%old = %t) -> {T} {{\n{UPDATE}\nscf.yield %LAST : {T}\n}}"
IF = f"%r = scf.if %flag -> {T} {{\n{UPDATE.replace('old', 't')}\nscf.yield %new : {T}\n}} else {{\nscf.yield %LAST : {T}\n}}"


@pytest.mark.parametrize(
    "body, last, expected",
    [(FOR, "new", "t"), (FOR, "u", None), (IF, "t", "t"), (IF, "u", None)],
    ids=["updating loop", "replacing loop", "branches agree", "branches differ"],
)
def test_destination(body, last, expected):
    f = Parsed(ARGUMENTS, body.replace("LAST", last))
    assert destination(f["r"]) == (expected and f[expected])
