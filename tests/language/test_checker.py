"""Mistakes in a schedule are found before it runs."""

import pytest
from helpers.kernels import MATMUL, MM
from helpers.printing import EMPTY
from helpers.running import refusal


@pytest.mark.parametrize("wrong", ["target.name > 1", 'target.cores == "2"', "-target.name"])
def test_the_kinds_of_target_fields_are_checked_in_branches_not_taken(wrong):
    assert "does not apply to" in str(refusal(EMPTY, f"if false {{ print({wrong}) }}"))


@pytest.mark.parametrize(
    "statement, column, message",
    [
        ("tyle(mm, [1])", 1, "unknown name 'tyle'; did you mean 'tile'?"),
        ("tile(mn, [1])", 6, "unknown name 'mn'"),
        ("tile(mm, [1], ordr=[0])", 15, "did you mean 'order'?"),
        ("tile(mm, 4)", 10, "must be a list, not an integer"),
        ('tile(mm, [4, "8"])', 10, "each item"),
        ("tile(mm)", 1, "needs the argument 'sizes'"),
        ("peel(mm)", 6, "must be a loop, not an op"),
        ("peel(tile(mm, [1, 1]))", 6, "must be a loop, not a list"),
        ("i, j = tile(mm, [1, 1, 1])", 1, "2 names on the left, but 3 values"),
        ("x = vectorize(mm)", 1, "returns nothing"),
        ("x = target.l2_byte", 12, "did you mean 'l2_bytes'?"),
        ("x = True", 5, "did you mean 'true'?"),
        ('x = 1 + "a"', 7, "does not apply to an integer and a string"),
        ("if 1 { }", 1, "must be a boolean"),
        ("if false { unrol(mm, 2) }", 12, "did you mean 'unroll'?"),
        ("def never() { peal(1) }", 15, "did you mean 'peel'?"),
        ("bufferize", 1, "must be called"),
        ("parm n = 2", 1, "did you mean 'param'?"),
        ("fro x in [1] { }", 1, "did you mean 'for'?"),
        ('improt "x.sched"', 1, "did you mean 'import'?"),
        ("x = 4 / 2", 7, "divide with '//'"),
        ("x = 0.5", 7, "must be integers"),
        ("x = 'a'", 5, "double quotes"),
        ("x = [1, 2", 5, "never closed"),
        ("x = 1)", 6, "no matching opening"),
        ("x =", 4, "not complete"),
        ("return 1", 1, "outside a def"),
        ("version 1", 1, "must be the first"),
        ("if true { param p = 1 }", 17, "cannot be inside a block"),
        ('__import__("os")', 1, "unknown name"),
    ],
)
def test_mistakes_are_caught_before_anything_runs(capsys, statement, column, message):
    error = refusal(MATMUL, f'{MM}print("ran")\n{statement}')
    assert (error.line, error.column) == (3, column)
    assert message in str(error)
    assert f"    {statement}\n    {' ' * (column - 1)}^" in str(error)
    assert capsys.readouterr().out == ""


def test_a_wrong_kind_is_followed_into_a_function(capsys):
    error = refusal(MATMUL, f'def f(x) {{ peel(x) }}\nprint("ran")\n{MM}f(mm)')
    assert error.line == 1 and "called at <schedule>:4:1" in str(error)
    assert capsys.readouterr().out == ""
