"""Small before-and-after tests of each statement and each phase of pipelining.

A `.mlir` file here states a rule, and then holds a schedule, a kernel and FileCheck's lines:

    // SCHEDULE: one line of the schedule
    // TARGET: the target, if it is not cpu
    // SHOW: a key of VIEWS, if it is not the scheduled IR that is checked
    // KEEP: a regular expression; only the lines of output that it matches are checked
    // VALUES: the integer arguments to specialize for, with `SHOW: printed`

To add a test, write a file without CHECK lines, run `make golden`, and read what it added.
"""

import re
import subprocess
from pathlib import Path

import pytest
from helpers import pinned
from helpers.paths import ROOT

FOLDER = Path(__file__).parent
FILES = sorted(FOLDER.glob("*/*.mlir"))
VIEWS = {
    "scheduled IR": pinned.scheduled_ir,
    "unfinished IR": pinned.unfinished_ir,
    "plan": pinned.plans,
    "SPIR-V": pinned.spirv,
    "printed": pinned.printed,
}
# A line such as `%c4 = arith.constant 4 : index` says no more than the name does.
INDEX_CONSTANT = re.compile(r"\s*%c(-?\d+)(_\d+)? = arith\.constant \1 : index")


def directives(text, name):
    return re.findall(rf"^// {name}: ?(.*)$", text, re.MULTILINE)


def directive(text, name, default):
    [value] = directives(text, name) or [default]
    return value


def output_lines(text):
    view = VIEWS[directive(text, "SHOW", "scheduled IR")]
    schedule = "\n".join(directives(text, "SCHEDULE")) + "\n"
    values = [int(value) for value in directive(text, "VALUES", "").split()]
    options = {"values": values} if values else {}
    output = view(text, schedule, directive(text, "TARGET", "cpu"), **options)
    kept = re.compile(directive(text, "KEEP", r"\S"))
    return [
        line.rstrip()
        for line in output.splitlines()
        if kept.search(line) and not INDEX_CONSTANT.fullmatch(line)
    ]


def with_checks(text, lines):
    """`text` with new CHECK lines at its end. Values keep the names that MLIR prints."""
    checks = []
    for line in lines:
        label = "CHECK-NEXT" if checks else "CHECK"
        label += "{LITERAL}:" if "[[" in line or "{{" in line else ":"
        checks.append(f"// {label:<11} {line}\n")
    rest = re.sub(r"^// CHECK.*\n", "", text, flags=re.MULTILINE)
    return f"{rest.rstrip()}\n\n{''.join(checks)}"


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_output_matches_the_check_lines(path):
    text = path.read_text()
    lines = output_lines(text)
    if pinned.UPDATING:
        path.write_text(with_checks(text, lines))
    command = [
        pinned.FILECHECK,
        path,
        "--match-full-lines",
        "--implicit-check-not={{[^[:space:]]}}",
    ]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
    if done.returncode:
        pytest.fail(f"{done.stderr}\nIf this change is intended, run `make golden`.", pytrace=False)


def test_every_statement_has_a_file_that_uses_it():
    reference = (ROOT / "docs/statements.md").read_text()
    files = {path.stem: path.read_text() for path in FILES if path.parent.name == "statements"}
    assert set(files) == set(re.findall(r"^## (\w+)$", reference, re.MULTILINE))
    for name, text in files.items():
        assert re.search(rf"\b{name}\(", "\n".join(directives(text, "SCHEDULE"))), name
