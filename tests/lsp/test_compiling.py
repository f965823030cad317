"""What the server learns from a worker."""

import asyncio
from pathlib import Path

import pytest
from helpers.editor import Editor, covered
from helpers.paths import ROOT
from lsprotocol import types

pytestmark = pytest.mark.slow
HEAD = '# for kernels/matmul.mlir\nmm = match("linalg.matmul")\n'
STAGED = HEAD + "i, j, k = tile(mm, [8, 16, 32])\nb = stage(mm, operand=1, at=k)\n"
SHIFT = """func.func @shift(%a: memref<64xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.constant 63 : index
  scf.for %i = %c0 to %end step %c1 {
    %next = arith.addi %i, %c1 : index
    %x = memref.load %a[%i] : memref<64xf32>
    memref.store %x, %a[%next] : memref<64xf32>
  }
  return
}
func.func @other() { return }
"""


def test_a_refusal_links_to_both_accesses(editor):
    (kernel := editor.root / "my shift.mlir").write_text(SHIFT)
    editor.type('# for my shift.mlir entry shift\nparallel(match("scf.for"), threads=2)')
    assert editor.diagnostics() == []
    (found,) = editor.diagnostics(compiled=True)
    assert covered(editor.text, found.range) == "parallel"
    links = [each.location for each in found.related_information]
    assert {link.uri for link in links} == {kernel.as_uri()}
    assert sorted(covered(SHIFT, link.range).split()[0] for link in links) == [
        "memref.load",
        "memref.store",
    ]


def test_a_refusal_in_an_imported_function_shows_at_its_call(editor):
    editor.type("def ring(b) { multibuffer(b, 0) }", "b.sched")
    (found,) = editor.type(STAGED + 'import "b.sched"\nring(b)').diagnostics(compiled=True)
    assert covered(editor.text, found.range) == "ring" and "b.sched:1:15" in found.message


def test_a_refusal_s_suggestion_is_a_quick_fix(editor):
    editor.type(HEAD.replace("linalg.matmul", "linalg.matmull")).diagnostics(compiled=True)
    assert editor.fixed() == HEAD


def test_an_invalid_kernel_shows_at_the_comment(editor):
    editor.type("func.func @f() {\n  oops\n}", "unsaved.mlir")
    (editor.root / "unsaved.mlir").write_text(SHIFT)
    (found,) = editor.type("# for unsaved.mlir").diagnostics(compiled=True)
    assert covered(editor.text, found.range) == "unsaved.mlir"
    assert found.related_information[0].location.range.start.line == 1


def test_the_target_of_the_comment_is_used(editor):
    text = (ROOT / "schedules/matmul_cuda_f32.sched").read_text()
    assert (
        editor.type(f"# for kernels/matmul.mlir on cuda:sm_80\n{text}").diagnostics(compiled=True)
        == []
    )
    assert editor.type(f"# for kernels/matmul.mlir\n{text}").diagnostics(compiled=True)


def hovered(editor, text):
    assert editor.type(text).diagnostics(compiled=True) == []
    return editor.hover()


def test_hover_shows_a_handle_as_it_is_on_that_line(editor):
    before = hovered(editor, STAGED.replace("tile(mm", "tile(‸mm"))
    assert "on tensors" in before and "tensor<?x?xf32>" in before.partition("bufferization")[0]
    staged = hovered(editor, STAGED + "multibuffer(‸b, 2)")
    assert (
        "tensor<32x16xf32>" in staged and "memref<32x16xf32" in staged.partition("bufferization")[2]
    )
    after = hovered(editor, STAGED + "bufferize()\nprint(‸mm)")
    assert "on buffers" in after and "memref<" in after and "tensor<" not in after


def test_hover_shows_each_run_of_a_line(editor):
    text = hovered(
        editor, HEAD + "for n in [4, 8] {\n try {\n  k = tile(mm, [‸n])\n  require n > 4\n }\n}"
    )
    assert "n = 4" in text and "n = 8" in text


@pytest.mark.parametrize("ring", ["multibuffer(b,\n  3)", 'import "b.sched"\nring(b)'])
def test_a_hint_gives_a_ring_s_bytes_and_distance(editor, ring):
    editor.type("def ring(b) { multibuffer(b, 3) }", "b.sched")
    editor.type(f"{STAGED}{ring}  # why\npipeline(k)")
    (hint,) = editor.ask("inlay_hint", types.InlayHintParams)
    assert hint.label.endswith(f"3 slots, {3 * 32 * 16 * 4:,} bytes, prefetch distance 2")
    assert hint.position == types.Position(5, len(ring.split("\n")[1]))


def test_match_completes_the_kernel_s_ops_in_a_broken_file(editor):
    editor.type('# for kernels/matmul.mlir\nmm = match("linalg.m‸')
    editor.ask("inlay_hint", types.InlayHintParams)  # this waits for the worker
    items = editor.ask("completion", types.CompletionParams)
    assert {"linalg.matmul", "contraction"} <= {item.label for item in items}
    assert covered(editor.text, items[0].text_edit.range) == "linalg.m"


@pytest.mark.parametrize(
    "call", ['run_tool("touch")', 'run_pass("snapshot-op-locations{filename=FILE}")']
)
def test_nothing_but_the_compiler_runs(editor, call, tmp_path):
    text = HEAD + call.replace("FILE", str(tmp_path / "written"))
    (found,) = editor.type(text).diagnostics(compiled=True)
    assert found.severity == types.DiagnosticSeverity.Information and not list(tmp_path.iterdir())


def test_a_crash_is_a_diagnostic(editor):
    (found,) = editor.type(HEAD + 'misbehave("crash")').diagnostics(compiled=True)
    assert found.range.start.line == 2 and "crashed" in found.message


def test_an_edit_cancels_the_worker_and_nothing_stale_arrives(editor):
    (written := editor.root / "site/worker.pid").unlink(missing_ok=True)

    async def started():
        while not (written.exists() and written.read_text()):
            await asyncio.sleep(0.05)

    editor.type(HEAD + 'misbehave("hang")').wait(started())
    old = editor.version
    assert editor.type(HEAD).diagnostics(compiled=True) == []
    assert [list(each.diagnostics) for each in editor.published if each.version == old] == [[]]
    assert not Path(f"/proc/{written.read_text()}").exists()


def test_a_time_out_is_a_diagnostic(workspace):
    editor = Editor(
        workspace, PYTHONPATH=f"{ROOT}:{workspace / 'site'}", TRANSFORM_INTERP_TIMEOUT="2"
    )
    try:
        (found,) = editor.type(HEAD + 'misbehave("hang")').diagnostics(compiled=True)
    finally:
        editor.quit()
    assert "took longer than 2 s" in found.message
