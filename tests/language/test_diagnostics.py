"""The checker reports every mistake in a schedule, once, with its span."""

from pathlib import Path

import pytest

from transform_interp.language.checker import MAX_DIAGNOSTICS, mistakes_in
from transform_interp.language.kinds import Kind, Parameter, Signature
from transform_interp.language.parser import parse
from transform_interp.language.reading import read_program
from transform_interp.support.errors import ScheduleError
from transform_interp.support.sources import Imports, Source

BUILTINS = {"peel": Signature("peel", [Parameter("loop", Kind.LOOP)], Kind.LOOP)}
FIELDS = {"cores": Kind.INTEGER}


def parsed(text):
    return parse(Source("a.sched", text, Path()))


def diagnosed(text):
    return mistakes_in(parsed(text), BUILTINS, FIELDS)


def lines_with_mistakes(text):
    return [diagnostic.place.line for diagnostic in diagnosed(text)]


def extent(diagnostic):
    span = diagnostic.place
    return span.line, span.column, span.end_column


def test_a_correct_schedule_has_no_diagnostics():
    assert diagnosed("param n = 2 in 1..4\nrequire n <= target.cores") == []


def test_mistakes_are_found_in_blocks_and_functions_too():
    schedule = """peel(1)
    if 1 {
        peal(1)
        x = -"a"
    } else { return }
    for x in 3 {
        peel(x, x)
    }
    def unused(a = missing) {
        peel("a")
        peel([])
    }"""
    assert lines_with_mistakes(schedule) == [1, 2, 3, 4, 5, 6, 7, 9, 10, 11]


@pytest.mark.parametrize(
    "schedule, expected",
    [
        ("x = missing + 1", (1, 5, 12)),
        ("x = peal(1) + 1", (1, 5, 9)),
        ("peel([1,\n  2])", (1, 6, 7)),
        ("peel(lop=1)", (1, 6, 9)),
        ('x = 1 // ("a")  # comment', (1, 7, 9)),
        ("x = 512[0]", (1, 5, 8)),
        ("x = target.core", (1, 12, 16)),
        ("return\n", (1, 1, 7)),
        ("x = 1\nversion 1", (2, 1, 8)),
    ],
)
def test_a_span_covers_the_token_at_fault(schedule, expected):
    assert list(map(extent, diagnosed(schedule))) == [expected]


@pytest.mark.parametrize(
    "mistake",
    [
        "x = missing",
        'x = 1; x = -"a"',
        "x, y = 1, 2, 3",
        "param x = []",
        "def x(a, a) { }",
        "if true { def x() { } }",
        "for x in 1 { peel(x) }",
        "def f() { return missing }; x = f()",
    ],
)
def test_names_from_a_failed_statement_cause_no_further_errors(mistake):
    assert len(diagnosed(mistake.replace("; ", "\n") + "\npeel(x)\nz = x + 1\na, b = x")) == 1


def test_a_mistake_in_a_function_is_reported_once_with_its_first_call():
    first, second = diagnosed('def f(x) { peel(x)\nmissing() }\nf(1)\nf("a")\nf([])')
    assert "not an integer" in first.cause and "unknown name" in second.cause
    assert first.notes == second.notes == ("in f, called at a.sched:3:1",)


@pytest.mark.parametrize("deep", ["x = DEEP", "def unused() { return DEEP }"])
def test_checking_goes_on_after_a_statement_that_nests_too_deeply(deep):
    diagnostics = diagnosed(deep.replace("DEEP", "-" * 5000 + "1") + "\npeel(1)")
    messages = {diagnostic.place.line: diagnostic.cause for diagnostic in diagnostics}
    assert "nests too deeply" in messages[1] and "must be a loop" in messages[2]


@pytest.mark.parametrize("template", ["{}", "def f() {{ {} }}"])
def test_the_number_of_diagnostics_is_bounded(template):
    assert len(diagnosed(template.format("peel(1)\n" * 3 * MAX_DIAGNOSTICS))) == MAX_DIAGNOSTICS


def test_reading_raises_the_first_diagnostic():
    schedule = "def f(x) { peel(x) }\nf(1)\nmissing()"
    with pytest.raises(ScheduleError) as raised:
        read_program(Source("a.sched", schedule, Path()), Imports(), BUILTINS, FIELDS)
    assert [str(e) for e in (raised.value, *raised.value.others)] == list(
        map(str, diagnosed(schedule))
    )


@pytest.mark.parametrize(
    "text, ending",
    [
        ("copy(1, loop=2)", "has no argument 'loop'; did you mean 'at'?"),
        ("copy(1, loop=2, at=3)", "has no argument 'loop'"),
        ("copy(opp=1)", "did you mean 'op'?"),
        ("copy(1) // done", "comments start with '#'"),
        ("x = 1\nx += 1", "there is no '+=', so write x = x + ..."),
        ("x\0 \0=\0", "as UTF-16 with a byte order mark"),
    ],
)
def test_advice_leads_to_no_other_mistake(text, ending):
    copy = Signature("copy", [Parameter("op"), Parameter("at", Kind.LOOP, optional=True)])
    try:
        (error,) = mistakes_in(parsed(text), {"copy": copy}, FIELDS)
    except ScheduleError as raised:
        error = raised
    assert error.cause.endswith(ending)
