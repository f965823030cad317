"""Running a schedule: expressions, names, params and limits."""

import codecs

import pytest
from helpers.kernels import MATMUL, MM
from helpers.paths import ROOT
from helpers.running import refusal
from hypothesis import given, settings
from hypothesis import strategies as st

import transform_interp as ti
from transform_interp.language import parser
from transform_interp.support import limits, sources

EMPTY = "func.func @f() { return }"


def printed(capsys, schedule, **params):
    ti.compile(EMPTY, schedule, params=params)
    return [line.split(": ", 1)[1] for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize(
    "expression, value",
    [
        ("1 + 2 * 3 - 4", "3"),
        ("-7 // 2, -7 % 2, 7 % -2", "-4 1 -1"),
        ("not 1 < 2 or 2 <= 2 and 3 != 4", "true"),
        ("false and 1 // 0 == 1", "false"),
        ('min(3, 1, 2), max([4, 9]), len([1, [2, 3]]), len("abc")', "1 9 2 3"),
        ('[1] + [2, "x"], "a" + "b\\"", 2..4', '[1, 2, "x"] ab" [2, 3, 4]'),
        ("[[1, 2], [3]][0][-1], [1] == [1], [1] == [true]", "2 true false"),
        ("target.vector_bytes >= 16 and target.l2_bytes > target.cores", "true"),
        ('target.name == "cpu", target.name != "vulkan", target.name + "!"', "true true cpu!"),
        ("len(target.name), target.shared_bytes + target.max_threads", "3 0"),
    ],
)
def test_expressions(capsys, expression, value):
    assert printed(capsys, f"print({expression})") == [value]


@pytest.mark.parametrize("target", ["cpu", "cuda:sm_80", "vulkan"])
def test_a_schedule_chooses_by_the_name_of_the_target(capsys, target):
    schedule = """def on(machine, name) { return machine.name == name }
    if target.name == "cpu" { print("cpu") }
    else if on(target, "vulkan") { print("vulkan") }
    else { print(target.name) }"""
    ti.compile(EMPTY, schedule, target=target)
    assert capsys.readouterr().out.endswith(f": {target}\n")


@pytest.mark.parametrize("wrong", ["target.name > 1", 'target.cores == "2"', "-target.name"])
def test_the_kinds_of_target_fields_are_checked_in_branches_not_taken(wrong):
    assert "does not apply to" in str(refusal(EMPTY, f"if false {{ print({wrong}) }}"))


def test_blocks_functions_and_free_layout(capsys):
    schedule = """version 1
    def gcd(a, b = 12) { if b == 0 { return a }
        return gcd(b, a % b) }
    def pair(x) { return x, -x }
    total = 0
    for n, m in [pair(1),
                 pair(2),] { total = total + n * m }
    if total > 0 { print("positive") }
    else if total == -5
    {
        print(gcd(18), gcd(b=4, a=6,))
    }
    version = 3
    print(version)"""
    assert printed(capsys, schedule) == ["6 2", "3"]


def test_names_shadow_builtins_and_locals_stay_local(capsys):
    schedule = "def tile(x) { y = x\nreturn y + 1 }\ny = 5\nmin = 2\nprint(tile(min), y)"
    assert printed(capsys, schedule) == ["3 5"]


def test_params_may_leave_their_domain_but_not_break_a_require(capsys):
    schedule = 'param n = 2 in 1..4\nparam s = "a" in {"a", "b",}\nparam on = true\nrequire n < 9\nprint(n, s, on)'
    assert printed(capsys, schedule) == ["2 a true"]
    assert printed(capsys, schedule, n="8", s="7", on="false") == ["8 7 false"]
    error = refusal(EMPTY, schedule, n=9)
    assert error.line == 4 and "n = 9" in str(error)
    assert "did you mean 'on'" in str(refusal(EMPTY, schedule, onn=True))
    for wrong in ("two", 2.0, True, None):
        assert "must be an integer" in str(refusal(EMPTY, schedule, n=wrong))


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


@pytest.mark.parametrize(
    "schedule, message",
    [
        ("x = 1 % 0", "division by zero"),
        ("x = [1][1]", "out of range"),
        ("if false { x = 1 }\nprint(x)", "no value yet"),
        ("x = min([])", "empty"),
        ("version 2", "version 1"),
        ("def f(n) { return f(n + 1) }\nf(0)", f"limit of {limits.CALL_DEPTH}"),
        ("x = " + "(" * 500 + "1" + ")" * 500, f"limit of {limits.BRACKET_NESTING}"),
        ("x = " + "-" * 30_000 + "1", "nests too deeply"),
        ("x = 1..1000000000000", "limit of 100,000"),
        ('x = "ab"\nfor i in 1..99 { x = x + x }', "limit of 100,000"),
        ("x = [1]\nfor i in 1..99 { x = [x, x] }", "limit of 2,000,000"),
        ("for i in 1..99999 { x = 1..99999 }", "limit of 2,000,000"),
        ("x = 2\nfor i in 1..99 { x = x * x }", "64 bits"),
        ("x = " + "9" * 5000, "64 bits"),
    ],
    ids=lambda text: text[:24],
)
def test_run_time_errors_and_limits(schedule, message):
    assert message in str(refusal(EMPTY, schedule))


def test_a_huge_schedule_is_refused():
    with pytest.raises(ti.Error, match="larger than the limit"):
        ti.compile(EMPTY, "# comment\n" * limits.SCHEDULE_BYTES)


def test_imports(tmp_path, capsys):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/a.sched").write_text(
        'version 1\nimport "b.sched"\ndef four() { return 2 * two }'
    )
    (tmp_path / "lib/b.sched").write_text('param two = 2\nprint("b")')
    (tmp_path / "main.sched").write_text(
        'import "lib/a.sched"\nimport "lib/b.sched"\nprint(four())'
    )
    assert printed(capsys, tmp_path / "main.sched", two=3) == ["b", "6"]

    (tmp_path / "lib/b.sched").write_text('\nimport "a.sched"')
    error = refusal(EMPTY, tmp_path / "main.sched")
    assert "a.sched -> b.sched -> a.sched" in str(error)
    assert error.file.endswith("b.sched") and error.line == 2
    assert "did you mean 'matmul.sched'" in str(refusal(EMPTY, 'import "matmull.sched"'))


def test_imports_fall_back_on_the_bundled_schedules():
    bundled = ti.compile(MATMUL, ROOT / "schedules/matmul.sched").ir
    assert ti.compile(MATMUL, 'import "matmul.sched"').ir == bundled


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.encode("cp1252"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_files_read_the_same_however_they_were_saved(tmp_path, save):
    schedule = f"# größe\n{MM}tile(mm, [4, 8,],)  # ×\n"  # noqa: RUF001
    (tmp_path / "k.mlir").write_bytes(save("// größe\n" + MATMUL))
    (tmp_path / "s.sched").write_bytes(save(schedule))
    assert (
        ti.compile(tmp_path / "k.mlir", tmp_path / "s.sched").ir == ti.compile(MATMUL, schedule).ir
    )


WORDS = 'param def if else for in return import version x 1 "s" ( ) [ ] { } , = + - .. . == # \n'


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS.split(" ")) | st.text(max_size=2), max_size=14))
def test_the_parser_only_fails_with_a_located_error(words):
    source = sources.load(" ".join(words) + "\n", "schedule", limits.SCHEDULE_BYTES)
    try:
        assert isinstance(parser.parse(source), tuple)
    except ti.ScheduleError as error:
        assert 1 <= error.line <= len(source.lines) and error.column >= 1
