"""The formatter changes only white space, and the lexer takes any text."""

import random
import re
import sys
from pathlib import Path

import pytest
from helpers.commands import cli
from helpers.paths import ROOT
from hypothesis import HealthCheck, given, seed, settings
from language.test_parser_fuzz import COUNT, SAMPLES, mutations
from pygments import token

import transform_interp as ti
from transform_interp.cli.report.code import print_mistake
from transform_interp.language import syntax
from transform_interp.language.formatter import format_schedule
from transform_interp.language.highlighting import ScheduleLexer
from transform_interp.language.parser import parse
from transform_interp.support.sources import Source

UNUSUAL = """\
version 1
try = -1
version = try - -try
-try
(try)
a, b, = [1, 2,][:]
x[-1] = not (a) and b not in {1, -2,} or [a][0] in -1..-a
def f(a, b = [f(a=1)], c = -1) { return -a, (b), [c][:-1] }
if a in {1} { } else if try { try { return } else try { target.cores } }
for a, b in [[1, 2]] { print("# { no comment", a % 2 // 1) }
"""
PIECE = re.compile(r'"(?:[^"\\\n]|\\.)*"|#.*|[0-9][0-9_]*|\w+|\.\.|//|[=!<>]=|\n|\S')


def tree(text):
    def plain(item):
        if isinstance(item, syntax.Node):
            return type(item), [plain(v) for k, v in vars(item).items() if k != "place"]
        return list(map(plain, item)) if isinstance(item, tuple) else repr(item)

    return plain(parse(Source("s", re.sub("\r\n?", "\n", text), Path())))


def assert_is_only_laid_out(text):
    def pieces(text):
        return [p.rstrip() for p in PIECE.findall(re.sub("\r\n?", "\n", text)) if p != "\n"]

    formatted = format_schedule(text)
    assert tree(formatted) == tree(text)
    assert pieces(formatted) == pieces(re.sub("[\ufeff\u200b\x1a]", "", text))
    assert format_schedule(formatted) == formatted


def scrambled(text, rng):
    """Random spaces between the tokens, and line breaks and comments where they end nothing."""
    parts, brackets, pieces = [], [], PIECE.findall(text)
    for before, piece in zip(["\n", *pieces], pieces):
        may_break = any(brackets) or piece in ("{", "else", "\n") or before == "\n"
        may_break |= before == "{" or piece == "}"
        if may_break and not before.startswith("#") and rng.random() < 0.25:
            breaks = ["\n", "\n\n\n", " # c {\n", "\n\t#d  \n", "\n" + " " * 41 + "# e\n"]
            parts += rng.choices(breaks, k=rng.randint(1, 2))
        touch = re.fullmatch(r"\w\w", before[-1] + piece[0])
        parts += [rng.choice([" ", "\t", "   "] + [""] * (not touch)), piece]
        if piece in ("(", "[", "{"):
            brackets.append(piece != "{" or before == "in")
        elif piece in (")", "]", "}"):
            brackets.pop()
    return "".join(parts)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (UNUSUAL, UNUSUAL),
        ("", ""),
        ("\n\n# only\n\n\n", "# only\n"),
        ("a,b=tile( m,[ 1,- 2 ] ,at = k )", "a, b = tile(m, [1, -2], at=k)\n"),
        ("def f(a,b=1){return a[ 1 : ]}", "def f(a, b = 1) { return a[1:] }\n"),
        ("if a\n{ b()\n\n\n\tc() }\nelse\n{\n\nd()\n\n}", "if a {\n    b()\n\n    c()\n} else {\n    d()\n}\n"),
        ("if a { b() } # why\nelse { c() }", f"{'if a { b() }':41}# why\nelse {{ c() }}\n"),
        ("f(a,\nb)\nx = [\n1,\n# two\n2,\n  ]", "f(a,\n  b)\nx = [\n    1,\n    # two\n    2,\n]\n"),
        ("a = 1 # one\n      # more\n# alone", f"{'a = 1':41}# one\n{'':41}# more\n# alone\n"),
        (f"a #1\n{'b' * 45} #2\n{'c' * 70} #3\n\nd #4", f"{'a':48}#1\n{'b' * 45}   #2\n{'c' * 70}   #3\n\n{'d':41}#4\n"),
        ("\ufeffa=1\r\nb=2\n", "\ufeffa = 1\r\nb = 2\r\n"),
    ],
)  # fmt: skip
def test_the_style(text, expected):
    assert format_schedule(text) == expected == format_schedule(expected)


@pytest.mark.slow
def test_any_layout_keeps_its_tree_and_its_comments():
    texts = [*SAMPLES, (ROOT / "schedules/tiles.sched").read_text(), *[UNUSUAL] * 10]
    for number in range(COUNT // 4):
        rng = random.Random(number)
        assert_is_only_laid_out(scrambled(rng.choice(texts), rng))


@pytest.mark.slow
@seed(0)
@settings(
    max_examples=COUNT // 2, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(mutations())
def test_any_text_is_formatted_or_refused_as_by_the_parser(data):
    text = data.decode()
    assert "".join(piece for *_, piece in ScheduleLexer().get_tokens_unprocessed(text)) == text
    try:
        tree(text)
    except ti.ScheduleError as error:
        with pytest.raises(ti.ScheduleError, match=re.escape(error.cause)):
            format_schedule(text)
    else:
        assert_is_only_laid_out(text)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "latin-1"])
def test_a_file_keeps_its_encoding_and_line_ends(tmp_path, encoding, line_end):
    def saved(text):
        return ("\ufeff" * ("16" in encoding) + text).replace("\n", line_end).encode(encoding)

    path, before, after = tmp_path / "a.sched", saved("# \u00e9\na=1"), saved("# \u00e9\na = 1\n")
    path.write_bytes(before)
    assert cli("fmt", "--check", str(path), status=1).stdout == f"{path}:2: not formatted\n"
    assert path.read_bytes() == before and cli("fmt", "-", stdin=before).stdout_bytes == after
    assert "formatted" in cli("fmt", str(tmp_path)).stdout and path.read_bytes() == after
    assert not cli("fmt", "--check", str(path)).output and not cli("fmt", str(path)).output


def test_a_bad_file_is_untouched_and_the_others_are_formatted(tmp_path):
    texts = {"a.sched": "x=1\ny = (", "b.sched": "x=1", "c.sched": "func.func @f() { return }"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    errors = cli("fmt", str(tmp_path), str(tmp_path / "d.sched"), status=2).stderr
    assert "a.sched:2:5: '(' is never closed" in errors and "c.sched: this is MLIR" in errors
    assert "d.sched: no such schedule file" in errors
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == texts | {"b.sched": "x = 1\n"}
    assert not cli("fmt", "-", stdin="x = (", status=1).stdout


def test_the_hidden_files_of_a_folder_are_passed_over(tmp_path):
    (tmp_path / "a.sched").write_text("x = 1\n")
    (tmp_path / ".#a.sched").symlink_to("user@host.1234")  # Emacs's lock
    (tmp_path / "._a.sched").write_bytes(b"\0\5\26\7")  # macOS's attributes
    assert not cli("fmt", str(tmp_path)).output


def test_the_lexer():
    def kinds(text):
        return [kind for kind, piece in ScheduleLexer().get_tokens(text) if piece.strip()]

    assert token.Error not in kinds(UNUSUAL + "".join(SAMPLES))
    assert kinds("try {")[0] == kinds("version 1")[0] == token.Keyword
    assert kinds("try = 1")[0] == kinds("version = 1")[0] == kinds("format")[0] == token.Name
    assert kinds('f("#") # "')[::2] == [token.Name.Function, token.String.Double, token.Comment.Single]  # fmt: skip


def test_an_error_has_colours_only_on_a_terminal(capsys, monkeypatch):
    with pytest.raises(ti.ScheduleError) as caught:
        format_schedule('tile(mm, "a" 8)')
    print_mistake(caught.value)
    assert capsys.readouterr().err == f"{caught.value}\n"
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    print_mistake(caught.value)
    coloured = capsys.readouterr().err
    assert '\x1b[32m"a"' in coloured and re.sub("\x1b.*?m", "", coloured) == f"{caught.value}\n"
