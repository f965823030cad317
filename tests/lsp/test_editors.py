"""What `editors/` has for Neovim and for VS Code."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from helpers.commands import tool
from helpers.paths import ROOT

LUA = ROOT / "editors/neovim/transform-interp.lua"
HERE = Path(__file__).parent
GRAMMAR = (ROOT / "transform_interp/language/grammar.lark").read_text()
KEYWORDS = {
    *re.findall(r'^\w+: "([a-z]+)"$', GRAMMAR, re.MULTILINE),
    *re.search(r"%declare (.*)", GRAMMAR)[1].lower().split(),
}


def test_the_page_shows_the_lines_that_are_tested():
    assert f"```lua\n{LUA.read_text()}```" in (ROOT / "docs/editors.md").read_text()


def test_the_two_grammars_have_the_same_keywords():
    patterns = json.loads((ROOT / "editors/vscode/sched.tmLanguage.json").read_text())["patterns"]
    expressions = re.sub(r"\\.", " ", " ".join(each.get("match", "") for each in patterns))
    assert set(re.findall("[a-z]+", expressions)) == KEYWORDS | {"target"}


@pytest.mark.slow
def test_neovim(tmp_path):
    shutil.copy(ROOT / "kernels/matmul.mlir", tmp_path)
    lines = ["# for matmul.mlir", 'mm = match("linalg.matmul")', 'print("😀", mn)', "tile(mm, [8"]
    (tmp_path / "a.sched").write_bytes("\r\n".join(lines).encode())
    folders = {f"XDG_{name}_HOME": str(tmp_path) for name in ("CONFIG", "CACHE", "DATA", "STATE")}
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    command = [
        tool("nvim"),
        "--headless",
        "-n",
        "-u",
        LUA,
        "a.sched",
        "-S",
        HERE / "neovim_probe.lua",
    ]
    environment = {**os.environ, **folders, "PATH": path}
    run = subprocess.run(
        command,
        cwd=tmp_path,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=300,
    )
    assert run.returncode == 0, run
    shown = json.loads(run.stdout)
    assert sorted(shown["mistakes"]) == [[2, len('print("😀", '.encode())], [3, len("tile(mm, ")]]
    assert shown["refusal"].startswith("tile: ")
    assert "linalg.matmul at matmul.mlir" in shown["hover"]
    assert shown["lines"] == ['product = match("linalg.matmul")', "tile(product, [8, 8, 8, 8])"]


@pytest.mark.slow
def test_the_extension_builds_and_colours(tmp_path):
    tool("npm")
    folder = tmp_path / "editors/vscode"
    shutil.copytree(ROOT / "editors/vscode", folder, ignore=shutil.ignore_patterns("node_modules"))
    subprocess.run(
        [tool("make"), "-f", ROOT / "Makefile", "vsix"], cwd=tmp_path, check=True, timeout=900
    )
    packed = set(zipfile.ZipFile(tmp_path / "dist/transform-interp.vsix").namelist())
    needed = [
        "extension.js",
        "sched.tmLanguage.json",
        "language-configuration.json",
        "node_modules/vscode-languageclient/node.js",
    ]
    assert {f"extension/{name}" for name in needed} <= packed

    text = """version 1
    import "unclosed
    param depth = 1_024 in 1..4  # for "now"
    def ring(a) { return not a or true and false }
    for x in [] { try { require tile("#") } else { if target.cores { } } }
    version = format"""
    command = [tool("node"), HERE / "vscode_probe.js"]
    found = json.loads(
        subprocess.run(
            command, cwd=folder, input=text, text=True, stdout=subprocess.PIPE, check=True
        ).stdout
    )
    assert found["server"] == {"command": "transform-interp", "args": ["lsp"]}
    scopes = dict(reversed(found["tokens"]))
    is_keyword = re.compile(r"keyword\.|constant\.language").match
    assert {
        word for word, scope in scopes.items() if word.isalpha() and is_keyword(scope)
    } == KEYWORDS
    kinds = [scopes[word].split(".")[0] for word in ("1_024", '# for "now"', "#", "ring", "tile")]
    assert kinds == ["constant", "comment", "string", "entity", "entity"]
    assert found["tokens"][-3] == ["version", "source.sched"]
