"""`match` selects ops by where they come from in the user's source."""

import re

import pytest
from helpers.running import integers, refusal
from numpy.testing import assert_array_equal

import transform_interp as ti

T = "tensor<8x8xf32>"
LOCATIONS = [
    'loc("src/model.py":7:4)',
    'loc("encoder/layer2"("src/model.py":12:4 to :20))',
    'loc(callsite("lib/nn.py":90:1 at fused["mymodel.py":7:1, "main.py":3:1]))',
    "",
]
LINES = [
    f"  %r{n + 1} = linalg.matmul {{n = {n}}} ins(%r{n}, %w : {T}, {T}) outs(%w : {T}) -> {T} {location}"
    for n, location in enumerate(LOCATIONS)
]
SOURCE = "\n".join([f"func.func @f(%r0: {T}, %w: {T}) -> {T} {{", *LINES, f"return %r4 : {T} }}"])


@pytest.mark.parametrize(
    ("location", "expected"),
    [
        ("model.py:7", [0]),
        ("src/model.py", [0, 1]),
        (":7", [0, 2]),
        ("model.py:7-12", [0, 1]),
        ("model.py:12:10", [1]),
        ("encoder/*", [1]),
        ("nn.py:90", [2]),
        ("main.py:3", [2]),
        (":5", [3]),
    ],
)
def test_the_ops_at_a_location_are_scheduled_and_no_others(location, expected):
    text = ti.apply(SOURCE, f'tile(match(location="{location}"), [2])').ir
    assert [int(n) for n in re.findall(r"n = (\d) .*: memref<2x8", text)] == expected


def test_new_ops_are_at_the_location_of_the_op_that_they_were_made_for():
    schedule = """tile(match("linalg.matmul"), [0, 0, 2])
    k = match("scf.for", location="encoder/layer2")
    require len(k) == 1
    multibuffer(stage(match("linalg.matmul", within=k), operand=1), 2)
    pipeline(k)"""
    x, w = integers(8, 8), integers(8, 8).T.copy()
    kernel, expected = ti.compile(SOURCE, schedule), x
    for _ in LOCATIONS:
        expected = w + expected @ w
    assert_array_equal(kernel(x, w), expected)


def test_a_location_with_no_op_lists_those_that_have_one():
    message = str(refusal(SOURCE, 'match("linalg.matmul", location="model.py:8")'))
    assert "no such op is at 'model.py:8'" in message and "encoder/layer2" in message
    ti.apply(SOURCE, 'require len(match(location="model.py:8", optional=true)) == 0')


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [("", "'name'"), ('location="model.py:9-7"', "wrong order"), ('location=""', "no such op")],
)
def test_mistakes(arguments, expected):
    assert expected in str(refusal(SOURCE, f"match({arguments})"))
