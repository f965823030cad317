"""The syntax of schedules, and the errors for text that does not parse."""

import pytest
from helpers.paths import ROOT
from helpers.printing import EMPTY, printed
from hypothesis import given, settings
from hypothesis import strategies as st

import transform_interp as ti
from transform_interp.language import parser, recovery
from transform_interp.support import limits, sources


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


def test_a_huge_schedule_is_refused():
    with pytest.raises(ti.Error, match="larger than the limit"):
        ti.compile(EMPTY, "# comment\n" * limits.SCHEDULE_BYTES)


WORDS = 'param def if else for in return import version x 1 "s" ( ) [ ] { } , = + - .. . == # \n'


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS.split(" ")) | st.text(max_size=2), max_size=14))
def test_the_parser_only_fails_with_a_located_error(words):
    source = sources.load(" ".join(words) + "\n", "schedule", limits.SCHEDULE_BYTES)
    try:
        assert isinstance(parser.parse(source), tuple)
    except ti.ScheduleError as error:
        assert 1 <= error.line <= len(source.lines) and error.column >= 1


def test_parsing_by_statement_gives_the_same_tree():
    for path in (ROOT / "schedules").glob("m*.sched"):
        source = sources.read_file(path, "schedule", limits.SCHEDULE_BYTES)
        assert repr(recovery.parse_by_statement(source)) == repr((parser.parse(source), ()))
