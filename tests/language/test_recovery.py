"""A syntax error hides no other mistake, and causes none."""

import json
import pickle
from pathlib import Path

import pytest
from helpers.commands import cli
from helpers.paths import ROOT

from transform_interp.language import syntax
from transform_interp.language.kinds import Kind, Parameter, Signature
from transform_interp.language.parser import parse
from transform_interp.language.reading import read_program
from transform_interp.language.recovery import parse_recovering
from transform_interp.support.errors import ScheduleError
from transform_interp.support.sources import Imports, Source

BUILTINS = {"peel": Signature("peel", [Parameter("loop", Kind.LOOP)], Kind.LOOP)}


def mistakes(text):
    with pytest.raises(ScheduleError) as raised:
        read_program(Source("a.sched", text, Path()), Imports(), BUILTINS, {})
    error = pickle.loads(pickle.dumps(raised.value))
    return [error, *error.others]


@pytest.mark.parametrize(
    "broken",
    [
        "x = peel([1, 2]",
        "x = peel([1, 2)",
        "x = peel(\n  [1,\n  2\n)",
        "x = 1)",
        'x = "open',
        "x = 'a'",
        "x = 4 / 2",
        "x =",
        "param = 2",
        "param x = 2 {1, 2}",
        "def f(a) {\n  if a return 1 }\n  return 2\n}\nx = 1",
        "y, x = 1 2",
        "parm x = 2",
        "param x = 2 in {1, 2",
        "param x = 2 in",
        "x = 1\n}",
        "def x(a b) {\n  return a\n}",
        "dfe x(a) {\n  return a\n}",
        "def x(a)\n  return a\n}",
        "def x(a):\n  return a",
        "def f(a) {\n  return a\nx = f(1)",
        "def f(a) {\n  if a {\n    a = 1\n  return a\n}\nx = f(true)",
        "def f() {\n  return 1 +\n}\nx = f() + 1",
        "if true {\n  x = 1\n} elif false {\n  x = 2\n}",
        "if true && false { x = 1 }",
        "if true { x = (1 }",
        "if true:\n  x = 1\nelse:\n  x = 2",
        "for i in 1..2 {\n  x = i",
        "fro i in 1..2 {\n  x = i\n}",
        'imprt "library.sched"',
        'import "missing.sched"',
    ],
)
def test_a_broken_statement_is_one_mistake_and_the_next_is_found(broken):
    found = mistakes(f"{broken}\nz = x + 1\npeel(1)\n")
    assert len(found) == 2, list(map(str, found))
    assert found[0].line <= broken.count("\n") + 1
    assert (found[1].line, found[1].column) == (broken.count("\n") + 3, 6)


def test_the_blocks_around_a_syntax_error_are_checked():
    text = "def f(a) {\n if a {\n  b = = 1\n  peel(1)\n } else try {\n  peel(2)\n } else { c = $ }\n peel(3)\n}"
    assert [error.line for error in mistakes(text)] == [3, 7, 4, 6, 8]


def test_each_argument_may_have_a_mistake():
    assert [error.column for error in mistakes("peal(a, b)")] == [1, 6, 9]


@pytest.mark.parametrize("name", ["layers", "matmul_cuda"])
def test_statement_by_statement_gives_the_same_tree(name):
    text = (ROOT / f"schedules/{name}.sched").read_text()
    block, errors = parse_recovering(Source("a", f"{text}\n$", Path()))
    whole = parse(Source("a", text, Path()))
    assert len(errors) == 1
    shapes = [[(type(n), n.place) for n in syntax.nodes(each)] for each in (block[:-1], whole)]
    assert shapes[0] == shapes[1]


def test_a_command_reports_every_mistake():
    text = 'mm = match("linalg.matmul"\ntile(mm, size=[8])\nvectorise(mm)\n'
    result = cli("run", str(ROOT / "kernels/matmul.mlir"), "-", "--json", stdin=text, status=1)
    assert all(f"<stdin>:{line}:" in result.stderr for line in (1, 2, 3))
    report = json.loads(result.stdout)
    assert (report["line"], report["column"]) == (1, 11) and "vectorize" not in report["error"]
    assert [other["line"] for other in report["others"]] == [2, 3]
