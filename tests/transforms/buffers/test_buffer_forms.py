"""Rings of buffers with every kind of layout, element, alignment and memory."""

import re

import numpy as np
import pytest
from helpers.commands import cli
from helpers.dma_model import NAMED, DmaModel
from helpers.gpu import both, on_gpu
from helpers.kernel_text import function
from helpers.running import fenced, integers, ints, refusal

import transform_interp as ti

ROWS, TILE = "memref<?x4x6xi32>", "memref<4x6xi32>"
ROW = "memref<4x6xi32, strided<[6, 1], offset: ?>>"
RING = 'k = match("scf.for")\nmultibuffer(match(["memref.alloc", "memref.alloca"]), 3)\n'
ENGINES = ("inline", "thread", "prefetch", "dma")


def schedule(engine="inline"):
    return RING + f'pipeline(k, engine="{engine}")\n'


def fold(source, kind):
    """sum = 3 * sum + source, which shows a row that is lost, repeated or moved."""
    return f"""linalg.generic {{iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>]}}
      ins({source} : {kind}) outs(%sum : {TILE}) {{
    ^bb0(%new: i32, %old: i32):
      %three = arith.constant 3 : i32
      %scaled = arith.muli %old, %three : i32
      %folded = arith.addi %scaled, %new : i32
      linalg.yield %folded : i32
    }}"""


def kernel(kind, allocation="alloc()", inside=False, before="", use=None, scope="{}"):
    """Folds the rows of %x through %buf. %s is a number that only the caller knows."""
    made = f"%buf = memref.{allocation} : {kind}"
    body = f"""{made if inside else ""}
    %row = memref.subview %x[%k, 0, 0] [1, 4, 6] [1, 1, 1] : {ROWS} to {ROW}
    linalg.copy {{fetch}} ins(%row : {ROW}) outs(%buf : {kind})
    {use or fold("%buf", kind)}"""
    return f"""func.func @f(%sum: {TILE}, %x: {ROWS}, %s: index) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %x, %c0 : {ROWS}
  %four = affine.apply affine_map<(s) -> (s - 3)>(%s)
  %six = affine.apply affine_map<(s) -> (s - 1)>(%s)
  %back = affine.apply affine_map<(s) -> (-s)>(%s)
  %far = affine.apply affine_map<(s) -> (s * 3)>(%s)
  {"" if inside else made}
  {before}
  scf.for %k = %c0 to %n step %c1 {{
    {scope.replace("{}", body)}
  }} {{main}}
  return
}}"""


def assert_folds(compiled, counts=(0, 1, 2, 7)):
    for count in counts:
        x, total = ints(count, 4, 6), np.zeros((4, 6), np.int32)
        compiled(total, fenced(x), 7)
        np.testing.assert_array_equal(total, np.tensordot(3 ** np.arange(count)[::-1], x, 1))


def assert_pipelined(compiled):
    assert len(re.findall(r"memref\.alloca?\(.*xi8", compiled.ir)) == 1
    assert not re.search(r"memref\.alloca?\(.*x[?6]xi32", compiled.ir)
    before_use = compiled.ir.split("linalg.generic")[0]
    assert len(re.findall("linalg.copy|memref.dma_start|memref.prefetch", before_use)) >= 2


def laid_out(layout, shape="4x6"):
    return f"memref<{shape}xi32, {layout}>"


def mapped(results, symbols="", shape="4x6"):
    return laid_out(f"affine_map<(i, j){symbols} -> ({results})>", shape)


TILED = mapped("i floordiv 2, j floordiv 4, i mod 2, j mod 4")
ANY_STRIDES = laid_out("strided<[?, 1], offset: ?>")
FORMS = {
    "padded rows": kernel(laid_out("strided<[9, 1], offset: 70>")),
    "tiled": kernel(TILED),
    "column-major": kernel(laid_out("strided<[1, 4]>")),
    "backwards": kernel(laid_out("strided<[-6, -1], offset: 23>")),
    "dynamic strides": kernel(ANY_STRIDES, "alloc()[%s, %s]"),
    "dynamic and backwards": kernel(ANY_STRIDES, "alloc()[%far, %back]"),
    "strides that vary": kernel(ANY_STRIDES, "alloc()[%k, %s]", inside=True),
    "dynamic sizes": kernel(laid_out("strided<[8, 1]>", "?x?"), "alloc(%four, %six)"),
    "strides as a map": kernel(mapped("i * 7 + j + s", "[s]"), "alloc()[%s]"),
    "permuted": kernel(mapped("j, i")),
    "permuted and dynamic": kernel(mapped("j, i", shape="?x?"), "alloc(%four, %six)"),
    "tiled and dynamic": kernel(mapped("j floordiv 4, i, j mod 4", "", "4x?"), "alloc(%six)"),
    "tiled by a symbol": kernel(mapped("j floordiv s, i, j mod s", "[s]"), "alloc()[%four]"),
    "skewed": kernel(mapped("i, (i + j) mod 6"), inside=True),
    "a named space": kernel(laid_out("strided<[8, 1]>, #gpu.address_space<workgroup>")),
    "a space of its own": kernel(laid_out('"sram"')),
    "on the stack": kernel(TILE, "alloca()"),
    "on the stack, tiled": kernel(TILED, "alloca()", inside=True),
    "on the stack, dynamic": kernel("memref<?x6xi32>", "alloca(%four)"),
    "in a scope": kernel(TILE, "alloca()", inside=True, scope="memref.alloca_scope {\n{}\n}"),
}


def quick(names, count):
    return [pytest.param(n, marks=[pytest.mark.slow] * (i >= count)) for i, n in enumerate(names)]


@pytest.mark.parametrize("engine", quick(ENGINES, 1))
@pytest.mark.parametrize("form", quick(FORMS, 2))
def test_each_form_is_pipelined(form, engine):
    compiled = ti.compile(FORMS[form], schedule(engine))
    assert_folds(compiled)
    assert_pipelined(compiled)
    assert ("memref.alloca(" in compiled.ir) == ("alloca" in FORMS[form])
    assert "{fetch}" in compiled.ir and "{main}" in compiled.ir


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
def test_each_form_runs_with_no_schedule(form):
    assert_folds(ti.compile(FORMS[form]))


SOME = ("padded rows", "dynamic strides", "permuted", "tiled", "on the stack", "in a scope")


@pytest.mark.slow
@both
@pytest.mark.parametrize("is_pipelined", [False, True])
@pytest.mark.parametrize("form", [*SOME, "backwards", "dynamic sizes"])
def test_forms_on_a_gpu(form, is_pipelined, target):
    assert_folds(on_gpu(FORMS[form], (RING + "pipeline(k)") * is_pipelined, target))


@pytest.mark.slow
@pytest.mark.parametrize("form, engine", list(zip(SOME, ["dma", "thread"] * 3)))
def test_check_passes(form, engine, tmp_path):
    (tmp_path / "k.mlir").write_text(FORMS[form])
    (tmp_path / "s.sched").write_text(schedule(engine))
    cli("check", str(tmp_path / "k.mlir"), str(tmp_path / "s.sched"), "--arg", "2=7")


@pytest.mark.slow
@pytest.mark.parametrize("form", SOME[:4])
def test_a_buffer_with_a_layout_is_staged(form):
    staged = """k = match("scf.for")
    use = match("linalg.generic")
    multibuffer(match("memref.alloc"), 3)
    multibuffer(stage(use, operand=0), 2)
    tile(use, [2, 4])
    pipeline(k)"""
    assert_folds(compiled := ti.compile(FORMS[form], staged))
    assert len(re.findall(r"memref\.alloc\(.*xi8", compiled.ir)) == 2


@pytest.mark.slow
def test_a_permuted_buffer_can_be_tiled_but_not_one_whose_layout_divides():
    tiling = 'use = match("linalg.generic")\ntile(use, [2, 4])\nvectorize(use)'
    assert_folds(ti.compile(FORMS["permuted"], tiling))
    assert "stage the whole operand first" in str(refusal(FORMS["tiled"], tiling))


@pytest.mark.slow
@pytest.mark.parametrize("allocation", ["alloc", "alloca"])
def test_every_slot_has_the_stated_alignment(allocation):
    source = kernel(TILE, f"{allocation}() {{alignment = 4096}}")
    compiled = ti.compile(source, schedule())
    assert_folds(compiled)
    assert "{alignment = 4096 : i64} : memref<12288xi8>" in compiled.ir


@pytest.mark.slow
@pytest.mark.parametrize("element", ["i1", "i4", "i24", "bf16", "vector<3xi8>", "vector<64xf32>"])
@pytest.mark.parametrize(
    "shape, at, layout", [("", "", ""), ("2x", "%c1", ", strided<[3], offset: 1>")]
)
@pytest.mark.parametrize("engine", ["inline", "thread"])
def test_elements_of_any_size_at_rank_0_and_with_strides(element, shape, at, layout, engine):
    kind, is_vector = f"memref<{shape}{element}{layout}>", element.startswith("vector")
    scalar = element.rstrip(">").rpartition("x")[2]
    narrow, widen = ("trunci", "extui") if scalar[0] == "i" else ("uitofp", "fptoui")
    source = function(
        "(%x: memref<?xi32>) -> i32",
        f"""%n = memref.dim %x, %c0 : memref<?xi32>; %buf = memref.alloc() : {kind}
        %start = arith.constant 0 : i32
        %sum = scf.for %k = %c0 to %n step %c1 iter_args(%old = %start) -> i32 {{
          %v = memref.load %x[%k] : memref<?xi32>; %e = arith.{narrow} %v : i32 to {scalar}
          {f"%all = vector.broadcast %e : {scalar} to {element}" * is_vector}
          memref.store {"%all" if is_vector else "%e"}, %buf[{at}] : {kind}
          %read = memref.load %buf[{at}] : {kind}
          {f"%lane = vector.extract %read[2] : {scalar} from {element}" * is_vector}
          %w = arith.{widen} {"%lane" if is_vector else "%read"} : {scalar} to i32
          %twice = arith.addi %old, %old : i32; %new = arith.addi %twice, %w : i32
          scf.yield %new : i32
        }}
        return %sum : i32""",
    )
    compiled = ti.compile(source, schedule(engine))
    assert compiled(np.int32([1, 0, 1, 1, 0, 0, 1])) == 0b1011001
    assert compiled.ir.count("memref.view") >= 2


@pytest.mark.slow
@pytest.mark.parametrize("stride, is_large", [(1024, False), (1 << 20, True)])
def test_a_ring_leaves_the_stack_only_if_it_is_large(stride, is_large, tmp_path):
    """The loop is inside another, in which an alloca would run again and again."""
    source = kernel(laid_out(f"strided<[{stride}, 1]>"), "alloca()")
    source = source.replace("scf.for %k", "scf.for %again = %c0 to %s step %c1 {\nscf.for %k")
    (tmp_path / "k.mlir").write_text(source.replace("{main}", "}"))
    (tmp_path / "s.sched").write_text(schedule("thread").replace('for")', 'for")[1]'))
    command = "apply", str(tmp_path / "k.mlir"), str(tmp_path / "s.sched")
    text = cli(*command).stdout
    assert text.index("memref.alloca") < text.index("scf.for")
    on_stack = re.findall(r"alloca i8, i64 (\d+)", cli(*command, "--emit", "llvm").stdout)
    assert any(int(size) > 4 * stride for size in on_stack) != is_large


@pytest.mark.slow
def test_a_tiled_buffer_is_passed_to_a_function():
    callee = f"""func.func private @use(%sum: {TILE}, %buf: {TILED}) {{
      {fold("%buf", TILED)}
      return
    }}"""
    source = kernel(TILED, use=f"func.call @use(%sum, %buf) : ({TILE}, {TILED}) -> ()")
    assert_folds(ti.compile(source + callee, schedule("thread")))


@pytest.mark.slow
@pytest.mark.parametrize(
    "layout", ["strided<[-6, 1]>", "strided<[5, 1]>", "affine_map<(i, j) -> (i, j mod 4)>"]
)
def test_a_layout_without_a_place_for_each_element_is_refused(layout):
    assert "two elements in one place" in str(refusal(kernel(laid_out(layout)), schedule()))
    with pytest.raises(ti.KernelError, match="two elements in one place"):
        ti.compile(kernel(laid_out(layout)))


@pytest.mark.slow
@pytest.mark.parametrize("given", [None, schedule()])
@pytest.mark.parametrize("symbols", ["%s, %back", "%s, %four", "%s, %c1"])
def test_dynamic_strides_are_tested_at_run_time(symbols, given):
    with pytest.raises(ti.Error, match="two elements in one place"):
        assert_folds(ti.compile(kernel(ANY_STRIDES, f"alloc()[{symbols}]"), given))


@pytest.mark.slow
@pytest.mark.parametrize(
    "form, position",
    [
        ("column-major", lambda i, j: i + 4 * j),
        ("permuted", lambda i, j: i + 4 * j),
        ("tiled", lambda i, j: i // 2 * 16 + j // 4 * 8 + i % 2 * 4 + j % 4),
    ],
)
def test_elements_are_where_the_layout_says(form, position):
    """A model of a DMA controller sees the address to which each element of a row goes."""
    moves = {}

    class Spy(DmaModel):
        def wait(self, tag):
            moves.update((source, target) for target, source, _ in self.pending[tag])
            super().wait(tag)

    assert_folds(Spy().kernel(FORMS[form], RING + f"pipeline(k, {NAMED})"), [1])
    targets = np.array([moves[source] for source in sorted(moves)]).reshape(4, 6)
    np.testing.assert_array_equal((targets - targets[0, 0]) // 4, position(*np.indices((4, 6))))


@pytest.mark.slow
def test_a_layout_does_not_hide_contents_that_pass_between_iterations():
    use = fold("%buf", TILED)
    source = kernel(TILED, use=" ").replace("%row =", f"{use}\n%row =")
    assert "may read what it has not written" in str(refusal(source, RING))


def test_a_buffer_that_no_loop_uses_stays_single():
    other = f"%other = memref.alloc() : {TILE}\nmemref.copy %sum, %other : {TILE} to {TILE}\n"
    compiled = ti.compile(kernel(TILE, before=other + fold("%other", TILE)), RING)
    assert re.findall(r"memref.alloc\(.*<(.*)>", compiled.ir) == ["4x6xi32", "384xi8"]


@pytest.mark.parametrize("engine", quick(ENGINES, 1))
@pytest.mark.parametrize("blank", ["tensor.empty", "bufferization.alloc_tensor"])
def test_attributes_survive_bufferization_and_clean_ups(blank, engine):
    source = function(
        "(%x: t<?x4>, %start: t<?>) -> t<?>",
        f"""%n = tensor.dim %x, %c0 : t<?x4>; %blank = {blank}(%c4) {{acme.bank = 2}} : t<?>
        %r = scf.for %k = %c0 to %n step %c1 iter_args(%old = %start) -> t<?> {{
          %row = tensor.extract_slice %x[%k, 0] [1, %c4] [1, 1] : t<?x4> to t<?>
          %tile = linalg.copy {{acme.channel = 3}} ins(%row : t<?>) outs(%blank : t<?>) -> t<?>
          %new = linalg.add ins(%old, %tile : t<?>, t<?>) outs(%old : t<?>) -> t<?>
          scf.yield %new : t<?>
        }} {{acme.hot}}
        return %r : t<?>""",
    )
    given = f'canonicalize()\nmultibuffer(match("{blank}"), 2)\npipeline(match("scf.for"), engine="{engine}")'
    compiled, x = ti.compile(source, given), integers(5, 4)
    np.testing.assert_array_equal(compiled(x, x[0].copy()), x[0] + x.sum(0))
    assert re.search(r"memref.alloc\(.*acme.bank = 2.*xi8", compiled.ir)
    assert re.search(r"(linalg.copy|memref.dma_start).*acme.channel = 3", compiled.ir)
    assert compiled.ir.count("acme.hot") == 1
    np.testing.assert_array_equal(ti.compile(compiled.ir)(x, x[0].copy()), x[0] + x.sum(0))


AS_MAP = mapped("i * 6 + j + s", "[s]")
CUBE = "memref<4x2x3xi32>"
EXPAND = (
    f"%e = memref.expand_shape %buf [[0], [1, 2]] output_shape [4, 2, 3] : {TILE} into {CUBE}\n"
)
VIEWS = {  # each makes %v, of the given type, which shows all of %buf
    "subview": (
        f"%v = memref.subview %buf[0, 0] [4, 6] [1, 1] : {TILE} to {mapped('i * 6 + j')}",
        mapped("i * 6 + j"),
    ),
    "cast": (f"%v = memref.cast %buf : {TILE} to {AS_MAP}", AS_MAP),
    "reshapes": (
        f"""{EXPAND}%c = memref.collapse_shape %e [[0], [1, 2]] : {CUBE} into {TILE}
        %v = memref.cast %c : {TILE} to memref<?x6xi32>""",
        "memref<?x6xi32>",
    ),
    "aligned": (f"%v = memref.assume_alignment %buf, 16 : {TILE}", TILE),
}


@pytest.mark.slow
@pytest.mark.parametrize("loop", ["scf.for", "affine.for"])
@pytest.mark.parametrize("is_outside", [False, True])
@pytest.mark.parametrize("name", VIEWS)
def test_a_slot_is_read_through_views(name, is_outside, loop):
    view, kind = VIEWS[name]
    source = kernel(
        TILE, before=view * is_outside, use=f"{view * (not is_outside)}\n{fold('%v', kind)}"
    )
    source = source.replace("return", f"memref.dealloc %buf : {TILE}\nreturn")
    if loop == "affine.for":
        source = source.replace("scf.for %k = %c0 to %n step %c1", "affine.for %k = 0 to %n")
    assert_folds(compiled := ti.compile(source, schedule().replace("scf.for", loop)))
    assert_pipelined(compiled)


@pytest.mark.slow
@pytest.mark.parametrize("size", ["20", "?"])
def test_a_buffer_of_bytes_is_viewed_before_it_is_filled(size):
    row, raw = f"memref<{size}xi8, strided<[1], offset: ?>>", f"memref<{size}xi8>"
    length = "%w" if size == "?" else size
    source = function(
        "(%x: memref<?x?xi8>, %sum: m<4>)",
        f"""%n = memref.dim %x, %c0 : memref<?x?xi8>; %w = memref.dim %x, %c1 : memref<?x?xi8>
        %buf = memref.alloc({"%w" * (size == "?")}) : {raw}
        scf.for %k = %c1 to %n step %c3 {{
          %floats = memref.view %buf[%c4][] : {raw} to m<4>
          %row = memref.subview %x[%k, 0] [1, {length}] [1, 1] : memref<?x?xi8> to {row}
          memref.copy %row, %buf : {row} to {raw}
          linalg.add ins(%sum, %floats : m<4>, m<4>) outs(%sum : m<4>)
        }}
        return""",
    )
    compiled, x, total = ti.compile(source, schedule()), integers(14, 5), np.zeros(4, np.float32)
    compiled(x.view(np.int8), total)
    np.testing.assert_array_equal(total, x[1::3, 1:].sum(0))
    assert compiled.ir.count("memref.copy") >= 2


@pytest.mark.slow
def test_an_argument_whose_strides_are_written_as_a_map():
    kind = "memref<4x6xf32, affine_map<(i, j)[s] -> (i * s + j)>>"
    body = f"memref.copy %x, %y : {kind} to m<4x6>; return"
    x, y = integers(4, 9)[:, :6], np.zeros((4, 6), np.float32)
    ti.compile(function(f"(%x: {kind}, %y: m<4x6>)", body))(x, y)
    np.testing.assert_array_equal(y, x)


@pytest.mark.slow
def test_ops_on_a_tiled_buffer_are_vectorized():
    vectorized = 'vectorize(match(["linalg.copy", "linalg.generic"]))\n'
    assert_folds(compiled := ti.compile(FORMS["tiled"], schedule() + vectorized))
    assert "vector.transfer_read" in compiled.ir and "linalg" not in compiled.ir


@pytest.mark.slow
def test_strides_may_be_zero_if_there_is_nothing_to_store():
    kind, rows = "m<2x?, strided<[?, 1]>>", "m<2x?, strided<[?, 1], offset: ?>>"
    source = function(
        "(%x: m<?x2x?>, %sum: m<2x?>, %stride: index)",
        f"""%n = memref.dim %x, %c0 : m<?x2x?>; %w = memref.dim %x, %c2 : m<?x2x?>
        scf.for %k = %c0 to %n step %c1 {{
          %buf = memref.alloc(%w)[%stride] : {kind}
          %row = memref.subview %x[%k, 0, 0] [1, 2, %w] [1, 1, 1] : m<?x2x?> to {rows}
          linalg.copy ins(%row : {rows}) outs(%buf : {kind})
          linalg.add ins(%sum, %buf : m<2x?>, {kind}) outs(%sum : m<2x?>)
        }}
        return""",
    )
    compiled = ti.compile(source, schedule())
    for count, width, stride in [(4, 3, 3), (4, 0, 0), (0, 3, 0)]:
        x, total = integers(count, 2, width), np.zeros((2, width), np.float32)
        compiled(x, total, stride)
        np.testing.assert_array_equal(total, x.sum(0))


@pytest.mark.slow
@pytest.mark.parametrize(
    "given",
    [
        'multibuffer(match("memref.alloca")[0], 2)\npipeline(k)',
        'pipeline(k, stages=[match("linalg.copy"), match("linalg.generic")])',
    ],
)
def test_a_scope_with_another_alloca_is_pipelined(given):
    use = f"%own = memref.alloca() : {TILE}\nmemref.copy %buf, %own : {TILE} to {TILE}\n"
    source = kernel(
        TILE, "alloca()", True, "", use + fold("%own", TILE), "memref.alloca_scope {{}}"
    )
    assert_folds(compiled := ti.compile(source, 'k = match("scf.for")\n' + given))
    assert compiled.ir.count("linalg.copy") >= 2
    assert compiled.ir.rindex("memref.alloca(") < compiled.ir.index("scf.for")
