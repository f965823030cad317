"""`dma` moves a buffer's copies by DMA, at any depth and outside loops."""

import re

import numpy as np
import pytest
from helpers.allocators import Counting
from helpers.dma_model import FUNCTIONS, DmaModel
from helpers.kernel_text import function
from helpers.kernels import MM, accumulating_matmul
from helpers.memories import SPM, allocations, convolved, layout, two_convolutions, two_matmuls
from helpers.running import checked_matmul, integers, program_of, refusal
from helpers.transfers import FORMS, OWN_OPS, assert_multiplies, late
from numpy.testing import assert_array_equal

import transform_interp as ti

slow = pytest.mark.slow
MATMUL = accumulating_matmul()
EACH_FORM = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
TILED = f"""{SPM}{MM}param depth = 1
i, j, k = tile(mm, [4, 8, 4])
c = place(mm, "spm")
a = stage(mm, operand=0, at=k, space=1)
b = stage(mm, operand=1, at=k, space=1)
"""
RINGS = "multibuffer(a + b, depth)\npipeline(k%s)\n"
WEIGHTS = f"""{SPM}{MM}param depth = 1
i = tile(mm, [4])
w = stage(mm, operand=1, at=i, space=1)
hoist(w, out_of=i)
x = stage(mm, operand=0, at=i, space=1)
y = stage(mm, operand=2, at=i, space=1)
dma(w + x + y, %s)
multibuffer(x + y, depth)
pipeline(i)
"""
NARROW = accumulating_matmul(n=8, k=6)


def events(model):
    """f for the start of a fetch, s for that of a store, and w for a wait."""
    return "".join("w" if e[0] == "wait" else "f" if e[2] else "s" for e in model.log)


def test_one_schedule_moves_the_same_transfers_at_every_depth():
    schedule = f"{TILED}dma(a + b + c)\n" + RINGS % f', engine="dma", {FUNCTIONS}'
    single, double = DmaModel(), DmaModel()
    for depth, model in enumerate([single, double], 1):
        assert_multiplies(late(MATMUL, schedule, model, depth=depth), [(4, 8, 11)])
    assert sorted(single.transfers) == sorted(double.transfers)
    assert sum(transfer.bytes for transfer in single.transfers) == 4 * (44 + 88 + 2 * 32)
    assert events(single) == "fw" + "ffww" * 3 + "sw"
    assert events(double) == "fffw" + "ffw" * 2 + "w" + "sw"


@slow
@EACH_FORM
@pytest.mark.parametrize("depth", [1, 2, 3])
def test_accumulators_and_operands_in_ragged_tiles(form, depth):
    assert_multiplies(late(MATMUL, f"{TILED}dma(a + b + c, {form})\n{RINGS % ''}", depth=depth))


@pytest.mark.parametrize("depth", [1, pytest.param(3, marks=slow)])
def test_hoisted_weights_are_fetched_once_and_never_for_an_empty_loop(depth):
    model = DmaModel()
    run = late(NARROW, WEIGHTS % FUNCTIONS, model, depth=depth)
    assert_multiplies(run, [(0, 8, 6)])
    assert not model.transfers
    assert_multiplies(run, [(18, 8, 6)])
    assert [transfer.bytes for transfer in model.transfers].count(6 * 8 * 4) == 1
    assert sum(transfer.bytes for transfer in model.transfers) == 4 * (48 + 18 * (6 + 8 + 8))


@slow
@EACH_FORM
@pytest.mark.parametrize("rest", ["", "bufferize()\nunroll(i, 2)", "bufferize()\npeel(i)"])
def test_weights_and_write_backs_around_a_pipeline(form, rest):
    run = late(NARROW, WEIGHTS % form + rest, depth=3)
    assert_multiplies(run, [(m, 8, 6) for m in (0, 3, 8, 21)])


@slow
@pytest.mark.parametrize(
    "rest",
    [
        RINGS % ', engine="inline"',
        RINGS % ', engine="thread"',
        RINGS % ", peel=true",
        RINGS % ", unroll=true",
        "multibuffer(c, 3)\npipeline(j)\n" + RINGS % "",
        "multibuffer(a, 2)\nmultibuffer(b, 1)\npipeline(k)",
        RINGS % "" + "parallel(i, 2)",
    ],
)
@pytest.mark.parametrize("form", ["calls", "token ops"])
def test_with_other_engines_and_shapes_of_pipeline(form, rest):
    assert_multiplies(late(MATMUL, f"{TILED}dma(a + b + c, {FORMS[form]})\n{rest}", depth=2))


ROW = "m<8, strided<[1], offset: ?>>"
SCALED = function(
    "(%y: m<?x8>, %x: m<?x8>)",
    f"""%n = memref.dim %x, %c0 : m<?x8>
    %in = memref.alloc() : memref<8xf32, 1>; %out = memref.alloc() : memref<8xf32, 1>
    scf.for %i = %c0 to %n step %c1 {{
      %from = memref.subview %x[%i, 0] [1, 8] [1, 1] : m<?x8> to {ROW}
      %to = memref.subview %y[%i, 0] [1, 8] [1, 1] : m<?x8> to {ROW}
      memref.copy %from, %in : {ROW} to memref<8xf32, 1>
      linalg.negf ins(%in : memref<8xf32, 1>) outs(%out : memref<8xf32, 1>)
      memref.copy %out, %to : memref<8xf32, 1> to {ROW}
    }}
    memref.dealloc %in : memref<8xf32, 1>; memref.dealloc %out : memref<8xf32, 1>
    return""",
)


@pytest.mark.parametrize("named", ["memref.alloc", pytest.param("memref.copy", marks=slow)])
def test_a_write_back_overlaps_the_next_fetch(named):
    model, x = DmaModel(), integers(3, 8)
    run = late(SCALED, f'dma(match("{named}"), {FUNCTIONS})', model)
    assert_array_equal(run(0 * x, x), -x)
    assert events(model) == "fws" + "fwws" * 2 + "w"


@slow
@EACH_FORM
@pytest.mark.parametrize("memory", ["", SPM], ids=["heap", "arena"])
def test_a_write_back_is_awaited_before_a_fetch_of_the_same_row(form, memory):
    source = SCALED.replace("%x[%i, 0]", "%y[%c0, 0]").replace("%y[%i, 0]", "%y[%c0, 0]")
    run, y = late(source, f'{memory}dma(match("memref.alloc"), {form})'), integers(1, 8)
    for n in (0, 1, 2, 3):
        assert_array_equal(run(y, integers(n, 8)), y * (-1) ** n)


@slow
@EACH_FORM
def test_layers_share_the_arena_only_after_their_transfers_are_over(form):
    schedule = f"""{SPM}for mm in match("linalg.matmul") {{
      i = tile(mm, [4])
      w = stage(mm, operand=1, at=i, space=1)
      hoist(w, out_of=i)
      dma(w + stage(mm, operand=2, at=i, space=1), {form})
    }}"""
    x, a, b = integers(8, 16), integers(16, 16), integers(16, 16, low=-2)
    assert_array_equal(late(two_matmuls(), schedule)(x, a, b), x @ a @ b)
    assert layout(two_matmuls(), schedule)[1] < 2 * a.nbytes


def test_tags_are_in_the_arena():
    text = ti.apply(NARROW, WEIGHTS % "channel=1", params={"depth": 2}).ir
    assert "memref<2xi32, 1>" in text and not [t for t in allocations(text) if ", 1>" in t]


@slow
@EACH_FORM
def test_padded_tiles_of_convolutions(form):
    schedule = f"""{SPM}first, second = match("convolution")
    outer_pad, inner_pad = match("tensor.pad")
    y = tile(second, [4])
    fuse(inner_pad, into=y)\nfuse(first, into=y)\nfuse(outer_pad, into=y)
    dma(place(outer_pad, "spm") + place(second, "spm"), {form})"""
    x, v, w = integers(14, 9), integers(3, 3), integers(3, 3, low=-2)
    found = late(two_convolutions(14, 9), schedule)(x, v, w)
    assert_array_equal(found, convolved(convolved(x, v), w))


@pytest.mark.parametrize("depth", [2, pytest.param(1, marks=slow)])
def test_a_buffer_keeps_its_channel_and_the_others_get_the_least_used(depth):
    model, options = DmaModel(has_channels=True), f', engine="dma", channels=3, {FUNCTIONS}'
    schedule = f"{TILED}dma(a + b)\ndma(c, channel=0, {FUNCTIONS})\n{RINGS % options}"
    assert_multiplies(late(MATMUL, schedule, model, depth=depth), [(4, 8, 12)])
    assert {(t.row_bytes, t.levels[0][1], t.channel) for t in model.transfers if t.channel} == {
        (16, 16, 1),
        (32, 32, 2),
    }
    assert [transfer.channel for transfer in model.transfers].count(0) == 2


@slow
@EACH_FORM
def test_copies_of_one_stage_on_several_channels(form):
    schedule = f"{TILED}dma(a + b + c, channels=2, {form})\n{RINGS % ''}"
    assert_multiplies(late(MATMUL, schedule, DmaModel(has_channels=True), depth=2))
    if form != FUNCTIONS:
        text = ti.apply(MATMUL, schedule, params={"depth": 2}).ir
        for kind in ("start", "wait"):
            assert set(re.findall(rf"[._]{kind}\b.*channel = (\d)", text)) == {"0", "1"}


@slow
def test_a_fault_awaits_each_channel_before_anything_is_freed():
    source = SCALED.replace("linalg.negf", '%ok = arith.cmpi ne, %i, %c2 : index\ncf.assert %ok, "two"\nlinalg.negf')  # fmt: skip
    model, allocator = DmaModel(has_channels=True), Counting()
    program = program_of(source, f'dma(match("memref.alloc"), channel=5, {FUNCTIONS})')
    with pytest.raises(ti.ExecutionError, match="two"):
        model.load(program, allocator=allocator)(integers(4, 8), integers(4, 8))
    assert len(model.transfers) == 5 and not model.pending and not allocator.live


def test_own_ops_take_whole_memrefs_and_run_here():
    kernel = checked_matmul(f"{TILED.replace(MM, '')}dma(a + b, {OWN_OPS})", MATMUL)
    starts = re.findall(r'"npu.start"\(%\w+, %\w+, %\w+\) : (.*)', kernel.ir)
    assert len(starts) == 2 and all(types.count("memref<?x?xf32") == 2 for types in starts)
    assert kernel.ir.count('"npu.wait"') == 2 and "reinterpret_cast" not in kernel.ir


@slow
@pytest.mark.parametrize(
    "declaration, form",
    [
        ('like="memref.copy", wait="npu.wait", tag=2', "tagged ops"),
        ('reads=[0], writes=[1], wait="npu.wait", tag=2', "tagged ops"),
        ('like="memref.dma_start"', "tagged ops"),
        ('like="memref.copy", wait="npu.wait"', "token ops"),
    ],
)
def test_own_ops_may_be_declared_too(declaration, form):
    declared = f'declare("npu.start", {declaration})\n{TILED}'
    assert_multiplies(late(MATMUL, f"{declared}dma(a + b + c, {FORMS[form]})"))
    ringed = declared + RINGS % f', engine="dma", {FORMS[form]}'
    assert_multiplies(late(MATMUL, ringed.replace('c = place(mm, "spm")', ""), depth=2))


@slow
def test_a_convolution_in_transfers_of_rank_3():
    x, w, o = "t<2x9x10x3>", "t<3x3x3x5>", "t<2x7x8x5>"
    source = function(
        f"(%x: {x}, %w: {w}, %o: {o}) -> {o}",
        f"%r = linalg.conv_2d_nhwc_hwcf ins(%x, %w : {x}, {w}) outs(%o : {o}) -> {o}; return %r : {o}",
    )
    schedule = f"""{SPM}conv = match("convolution")
    rows, columns = tile(conv, [0, 3, 3])
    tiles = stage(conv, operand=0, at=columns, space=1) + stage(conv, operand=2, at=columns, space=1)
    dma(tiles, max_rank=3, {FUNCTIONS})
    multibuffer(tiles, 3)
    pipeline(columns)"""
    x, w, o, model = integers(2, 9, 10, 3), integers(3, 3, 3, 5), integers(2, 7, 8, 5), DmaModel(3)
    windows = np.lib.stride_tricks.sliding_window_view(x, (3, 3), (1, 2))
    expected = o + np.einsum("nyxchw,hwcf->nyxf", windows, w)
    assert_array_equal(late(source, schedule, model)(x, w, o), expected)
    assert len(model.transfers) == 3 * 9  # each tile goes in one


def test_a_function_may_be_named_as_in_declare():
    texts = [
        ti.apply(MATMUL, f'{TILED}dma(a, start="{at}go", wait="{at}stop")').ir for at in ("", "@")
    ]
    assert texts[0] == texts[1] and "call @go" in texts[0]


def test_the_same_request_twice_is_one():
    once = f"{TILED}dma(a, channel=1)\n"
    assert ti.apply(MATMUL, once).ir == ti.apply(MATMUL, f"{once}dma(a, channel=1)").ir


@slow
def test_it_survives_a_suspension():
    schedule = WEIGHTS % f"channels=2, {OWN_OPS}"
    suspended = ti.apply(NARROW, schedule, params={"depth": 2}, until="tensors").ir
    text = ti.apply(suspended, resume=True).ir
    direct = ti.apply(NARROW, schedule, params={"depth": 2}).ir
    assert text.count("npu.start") == direct.count("npu.start") > 3


@pytest.mark.parametrize(
    "line, words",
    [
        ('dma(a, start="go")', "must be given together"),
        ('dma(a, start="go", wait="npu.wait")', "two functions, or two ops"),
        ('dma(a, start="go", wait="go")', "must be different"),
        ('dma(a, start="memref.copy", wait="npu.wait")', "an op of upstream's"),
        ('dma(a, start="memref.go", wait="npu.wait")', "clashes with"),
        ('dma(a, start="go", wait="stop", token="i32")', "'token' needs"),
        (f'dma(a, {OWN_OPS}, token="f32")', "'token' must be"),
        ("dma(a, channels=2, channel=2)", "'channel' must be between 0 and 1, not 2"),
        ("dma(a, max_rank=0)", "'max_rank' must be between 1 and 16"),
        ("dma(a, max_bytes=3)", "'max_bytes' is less than one element"),
        ("dma(a)\ndma(a, channel=1)", "already moved by DMA"),
        (f"dma(a, {FUNCTIONS})\ndma(b, {FUNCTIONS}, channel=0)", "a channel to all or to none"),
        ('vectorize(match("linalg.copy"))\ndma(a)', "no plain copy"),
        ("dma(k)", "must be"),
    ],
)
def test_refusals(line, words):
    error = refusal(MATMUL, TILED + line)
    assert words in str(error) and error.place.text == line.splitlines()[-1]


@slow
def test_a_copy_that_is_rewritten_afterwards_is_an_error():
    error = refusal(SCALED.replace("memref.copy %from, %in : ", "linalg.copy ins(%from : ").replace(" to memref<8xf32, 1>", ") outs(%in : memref<8xf32, 1>)"),
                    'dma(match("memref.alloc")[0])\nvectorize(match("linalg.copy"))')  # fmt: skip
    assert error.line == 1 and "no plain copy" in str(error)


@pytest.mark.parametrize("target", ["cuda:sm_80", "vulkan"])
def test_a_gpu_has_no_controller(target):
    schedule = f"{MM}k = tile(mm, [0, 0, 4])\ndma(stage(mm, operand=0, at=k))"
    with pytest.raises(ti.ScheduleError, match=r"(?s)no DMA controller.*multibuffer") as caught:
        ti.apply(MATMUL, schedule, target=target)
    assert caught.value.line == 3
