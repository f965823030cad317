"""The examples in the docs run, and the generated parts are current."""

import re
import shlex
import subprocess

import numpy as np
import pytest
from helpers.commands import cli, tool
from helpers.gpu import built, runnable
from helpers.kernels import MATMUL
from helpers.paths import ROOT
from helpers.pinned import TOOLS
from helpers.running import assert_same, integers, refusal

import transform_interp as ti
from transform_interp import api
from transform_interp.support import limits

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```([\w ]+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
WITH_EXAMPLES = [page for page in PAGES if re.search("```(sched|sh|python)", page.read_text())]


@pytest.mark.slow
@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("examples")
    plain, error = ti.compile(MATMUL), None
    for kind, text in BLOCK.findall(page.read_text()):
        if kind == "sched" and (other := re.match(r"# for (\S+) on (\S+)\n", text)):
            program = built(other[1], text, other[2])
            inputs = [integers(*[40] * len(p.shape), dtype=p.dtypes[0]) for p in program.arguments]
            found, expected = runnable(program)(*inputs), ti.compile(other[1])(*inputs)
            # Softmax rounds differently on a GPU. On these integers, sums are exact.
            np.testing.assert_allclose(found, expected, rtol=2e-6)
        elif kind == "sched" and (other := re.match(r"# for (kernels/\w+\.mlir)\n", text)):
            cli("run", other[1], "-", stdin=text)
        elif named := re.match(r"(?:#|//) (\w+\.(?:toml|mlir|sched(?= for )))", text):
            (tmp_path / named[1]).write_text(text)  # for the commands that follow
        elif kind == "sched":
            scheduled = ti.compile(MATMUL, text, tools=TOOLS)
            assert_same(scheduled, plain, integers(13, 300), integers(300, 150))
            if named := re.match(r"# (\w+\.sched)\n", text):
                (tmp_path / named[1]).write_text(text)
        elif kind == "sched refused":
            error = refusal("kernels/matmul.mlir", text)
        elif kind == "text" and error:
            assert str(error).startswith(text)
        elif kind == "sh":
            for line in text.splitlines():
                cli(*shlex.split(line)[1:])
        elif kind == "python":
            exec(text, {})
        elif kind == "c" and "int main(" in text:
            (tmp_path / "main.c").write_text(text)
            tool("cc")
            subprocess.run(re.search("`(cc main.c .*?)`", page.read_text())[1].split(), check=True)
            subprocess.run(["./a.out"], check=True)


def test_the_statement_reference_is_current():
    assert (ROOT / "docs/statements.md").read_text() == api.catalog().reference(), "run `make docs`"


def test_every_limit_is_documented_with_its_value():
    rows = re.findall(r"\| ([\d,]+) \| `(\w+)` \|", (ROOT / "docs/limits.md").read_text())
    actual = {name: value for name, value in vars(limits).items() if type(value) is int}
    assert {name: int(value.replace(",", "")) for value, name in rows} == actual


def test_links_lead_somewhere():
    for page in PAGES:
        prose = re.sub("`[^`]*`", "", BLOCK.sub("", page.read_text()))
        for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose):
            linked = page.parent / path if path else page
            assert linked.exists(), f"{page.name}: {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.MULTILINE)
                slugs = [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
                assert anchor in slugs, f"{page.name}: {path}#{anchor}"


@pytest.mark.parametrize("page", ["CONTRIBUTING.md", "docs/architecture.md"])
def test_the_files_that_a_page_names_exist(page):
    folders = ("transform_interp", "tests", "benchmarks")
    files = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*")]
    named = re.findall(r"`([\w/]+\.(?:py|c|ll))`", (ROOT / page).read_text())
    assert named
    assert [name for name in named if not any(f.endswith(f"/{name}") for f in files)] == []
