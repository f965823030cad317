"""What the server answers by itself, without a kernel."""

import asyncio
from pathlib import Path

import pytest
from helpers.editor import Editor, covered, edited
from helpers.paths import ROOT
from lsprotocol import types
from pygls.exceptions import JsonRpcException

pytestmark = pytest.mark.slow
MM = 'mm = match("linalg.matmul")\n'


@pytest.mark.parametrize("start, ending", [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_all_mistakes_are_marked_at_once(editor, start, ending):
    lines = [
        'print("😀\f", mising)',
        'mm = match("linalg.matmul"',
        "tile(mm, size=[8])",
        "misbehave(1)",
    ]
    lines += ['peel(match("linalg.matmul"))', "i, j, k = tile(mm, [8, 8])", "x = target.core"]
    found = editor.type(start + ending.join(lines)).diagnostics()
    assert [covered(editor.text, each.range) for each in found] == [
        "(",
        "mising",
        "size",
        "1",
        "match",
        "i",
        "core",
    ]


def test_the_server_loads_no_mlir(editor):
    assert (
        "Does what no statement"
        in editor.type('# for kernels/matmul.mlir\nif false { mis‸behave("") }').hover()
    )
    assert editor.diagnostics(compiled=True) == []
    libraries = Path(f"/proc/{editor.process.pid}/maps").read_text()
    assert "numpy" in libraries and "/mlir/" not in libraries


def test_the_bundled_schedules_have_no_mistakes(editor):
    for path in (ROOT / "schedules").glob("*.sched"):
        assert editor.type(path.read_text()).diagnostics() == [], path


@pytest.mark.parametrize(
    "wrong, right",
    [
        (MM + "vectorise(mm)", MM + "vectorize(mm)"),
        (MM + "tile(mm, size=[8])", MM + "tile(mm, sizes=[8])"),
        ('print("😀", target.core)', 'print("😀", target.cores)'),
        ('import "libary.sched"', 'import "library.sched"'),
        (MM + "stage(mm, 1, loop=tile(mm, [8]))", MM + "stage(mm, 1, at=tile(mm, [8]))"),
        (MM + "vectorize(mm) // done", MM + "vectorize(mm) # done"),
        ("parm x = 1", "param x = 1"),
        ("x = 4 / 2\ny = true&&false\nz = !y", "x = 4 // 2\ny = true and false\nz = not y"),
        ("if true { } elif false { }", "if true { } else if false { }"),
        ("print('a')", 'print("a")'),
        ("// note", "# note"),
        ("# for kernels/matmull.mlir", "# for kernels/matmul.mlir"),
        ("# for kernels/matmul.mlir on vulcan", "# for kernels/matmul.mlir on vulkan"),
    ],
)
def test_a_suggestion_is_a_quick_fix(editor, wrong, right):
    assert editor.type(wrong).fixed() == right


def test_an_unsaved_import_counts_and_its_mistakes_show_at_the_import(editor):
    (editor.root / "b.sched").write_text("n = 1\n")
    assert editor.type('import "b.sched"\nprint(n)').diagnostics() == []
    uri = editor.uri
    editor.type("n = 1 +", "b.sched")
    editor.until(lambda: editor.published[-1].uri == uri and editor.published[-1].diagnostics)
    (found,) = editor.published[-1].diagnostics
    assert found.range.start.line == 0 and found.message.startswith("b.sched:1:")
    assert found.related_information[0].location.uri == editor.uri


@pytest.mark.parametrize(
    "text, offered, absent",
    [
        ("param kc = 1\nx = (\nti‸", {"tile", "kc", "x", "misbehave", "for", "try"}, {"and"}),
        (MM + "stage(mm, operand=1,\n  ‸", {"at=", "space=", "mm"}, {"operand=", "op=", "for"}),
        ('import "library.sched"\nahead(‸)', {"depth=", "nr", "register_tile"}, set()),
        ("def f(a) {\n  b = 1\n  ‸\n}\nlater = 1", {"a", "b", "later", "f"}, set()),
        ("def f(a) { b = 1 }\n‸\nlater = 1", {"f"}, {"a", "b", "later"}),
        ("x = target.‸", {"l2_bytes", "shared_bytes"}, {"tile"}),
        ('pipeline(k, engine="‸")', {"thread", "dma"}, {"tile"}),
        ("pipeline(k, engine=‸)", {'"thread"'}, set()),
        (
            '# for kernels/matmul.mlir on cuda:sm_80\npipeline(k, engine="‸',
            {"cp.async"},
            {"thread"},
        ),
        ('memory("sram", space=1, bytes=64)\nstage(mm, space="‸', {"sram", "shared"}, set()),
        ('misbehave("‸")', {"crash", "hang"}, set()),
        ('import "li‸', {"library.sched"}, set()),
        ("# for kernels/matmul.mlir on cu‸", {"cuda:sm_80"}, {"tile"}),
        ("# ti‸", set(), {"tile"}),
        ("‸", {"tile"}, set()),
    ],
)
def test_completion(editor, text, offered, absent):
    labels = set(editor.type(text).completions())
    assert offered <= labels and not absent & labels


@pytest.mark.parametrize(
    "text, active",
    [
        ("tile(mm, [8, ‸", "sizes"),
        ('tile(match("a,b")‸)', "op"),
        ("x = $\nstage(mm, at=k,\n  operand=min(1, 2)‸", "operand"),
        ("def f(a, b = 1) { }\nf(1, ‸", "b"),
    ],
)
def test_signature_help(editor, text, active):
    found = editor.type(text).ask("signature_help", types.SignatureHelpParams)
    start, end = found.signatures[0].parameters[found.active_parameter].label
    assert found.signatures[0].label[start:end].rstrip("=") == active


def test_hover_shows_documentation(editor):
    assert "prefetch distance" in editor.type("pipe‸line(k").hover()
    assert (
        "# Doubles ```.\ndef f(a)\n````"
        in editor.type("# Doubles ```.\ndef f(a) {\n}\n‸f(1)").hover()
    )


def test_definitions_are_found_across_imports(editor):
    library = editor.type(
        'print("😀")\r\nif "😀" == "" { n = 1 }\r\ndef f(n) { return n }', "b.sched"
    )
    uri, text = library.uri, library.text
    for use, line in ("x = $ + ‸n", 1), ("‸f(1", 2), ("f(‸n=1)", 2):
        (found,) = editor.type(f'import "b.sched"\n{use}').ask("definition", types.DefinitionParams)
        assert (found.uri, found.range.start.line) == (uri, line)
        assert covered(text, found.range) == use.partition("‸")[2][0]


@pytest.mark.parametrize(
    "marked",
    [
        '‸@ = 1\ndef f(n) { return n }\ndef g() { return @ }\nf(n=@)  # n\nprint("😀n", @)',
        "n = 1\ndef f(‸@) { return @ }\nf(@=n)",
        "n = 1\ndef f() {\n ‸@ = 2\n return @\n}",
        "n = 1\ndef f(c) {\n if c { @ = 2 } else { @ = 3 }\n return ‸@\n}",
        "‸@ = [1]\ndef f() {\n @[0] = 2\n @ = @ + [1]\n}",
        "for ‸@, m in [] {\r\n x = (@\r\n}\r\nprint(@)",
    ],
)
def test_rename_respects_scopes(editor, marked):
    assert editor.type(marked.replace("@", "n")).renamed("new") == {
        "a.sched": marked.replace("@", "new").replace("‸", "")
    }


def test_rename_leaves_a_built_in_of_the_same_name(editor):
    assert editor.type("‸size = size(0, 0)").renamed("n") == {"a.sched": "n = size(0, 0)"}


def test_rename_reaches_every_importer(editor):
    (editor.root / "b.sched").write_text("param n = 1\n")
    (editor.root / "c.sched").write_text('import "b.sched"\nparam n = 2\n')
    (editor.root / "unrelated.sched").write_text("param n = 3\n")
    changed = editor.type('import "b.sched"\nprint(‸n)').renamed("m")
    assert changed == {
        "a.sched": 'import "b.sched"\nprint(m)',
        "b.sched": "param m = 1\n",
        "c.sched": 'import "b.sched"\nparam m = 2\n',
    }
    assert covered(editor.text, editor.ask("prepare_rename", types.PrepareRenameParams)) == "n"


@pytest.mark.parametrize(
    "text, new, cause",
    [
        ("‸tile(x)", "y", "not defined by a schedule"),
        ('import "library.sched"\nprint(‸nr)', "y", "bundled library.sched"),
        ("‸x = 1", "for", "not a valid name"),
        ("‸x = 1\ny = 2", "y", "already in use"),
        ("‸x = 1\ndef f(y) { return x }", "y", "already in use"),
        ("‸x = 1\nprint(x)", "print", "already in use"),
    ],
)
def test_a_rename_that_would_change_the_meaning_is_declined(editor, text, new, cause):
    with pytest.raises(JsonRpcException, match=cause):
        editor.type(text).renamed(new)


def test_a_declined_request_logs_no_traceback(tmp_path):
    editor = Editor(tmp_path)
    with pytest.raises(JsonRpcException):
        editor.type("‸x = 1").renamed("for")
    editor.quit()
    assert b"Traceback" not in asyncio.run(editor.process.stderr.read())


@pytest.mark.parametrize(
    "text, formatted", [("x=1\r\ny=[ x ]", "x = 1\r\ny = [x]\r\n"), ("x=(", "x=(")]
)
def test_formatting(editor, text, formatted):
    options = types.FormattingOptions(4, True)
    assert (
        edited(
            text,
            editor.type(text).ask("formatting", types.DocumentFormattingParams, options=options),
        )
        == formatted
    )
