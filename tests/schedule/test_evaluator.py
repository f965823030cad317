"""Running a schedule: expressions, names, params and limits."""

import pytest
from helpers.printing import EMPTY, printed
from helpers.running import refusal

import transform_interp as ti
from transform_interp.support import limits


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
        ('2 in [1, 2], 1 in [true], 3 not in {1, 2}, "f" in "f32"', "true false true true"),
        ("[0] * 3, 2 * [1, 2], [7] * -1, [1, 2, 3, 2] - [2]", "[0, 0, 0] [1, 2, 1, 2] [] [1, 3]"),
        ("(1..5)[1:-1], (1..5)[:2], (1..5)[3:], (1..5)[9:]", "[2, 3, 4] [1, 2] [4, 5] []"),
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
@pytest.mark.slow
def test_run_time_errors_and_limits(schedule, message):
    assert message in str(refusal(EMPTY, schedule))
