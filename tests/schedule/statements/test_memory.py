"""`memory` gives every buffer in a space a fixed place, and refuses what does not fit."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import gpu
from helpers.commands import cli
from helpers.kernel_text import function
from helpers.kernels import MATMUL, MM
from helpers.memories import SPM, allocations, layout, overlap, two_matmuls
from helpers.planting import plant
from helpers.running import checked_matmul, integers, outputs, refusal
from helpers.tuning import tried, tune
from numpy.testing import assert_array_equal

import transform_interp as ti

STAGED = """i, j, k = tile(mm, [4, 8, 3])
left = stage(mm, operand=0, at=k, space=1)
right = stage(mm, operand=1, at=k, space=1)
multibuffer(right, 3)
"""
LAYERS = """first, second = match("linalg.matmul")
k = tile(first, [0, 0, 4])
a = stage(first, operand=1, at=k, space=1)
multibuffer(a, 2)
pipeline(k%s)
k = tile(second, [0, 0, 4])
b = stage(second, operand=1, at=k, space=1)
multibuffer(b, 2)
pipeline(k%s)
"""
ARRAYS = X, A, B = integers(8, 16), integers(16, 16), integers(16, 16, low=-2)
S = "memref<8xf32, 1>"


def scratch(body, more=""):
    """`IN t` allocates %t and fills it with abs(x), and `OUT t` adds it to y."""
    for name in "tuv":
        body = body.replace(f"IN {name}", f"%{name} = memref.alloc() : {S}; SET {name}")
        body = body.replace(f"SET {name}", f"linalg.abs ins(%x : m<8>) outs(%{name} : {S})")
        body = body.replace(
            f"OUT {name}", f"linalg.add ins(%{name}, %y : {S}, m<8>) outs(%y : m<8>)"
        )
    return function("(%x: m<8>, %y: m<8>, %n: index)", f"{body}\nreturn", more or "f", bool(more))


def files(folder, source, schedule):
    (folder / "k.mlir").write_text(source)
    (folder / "s.sched").write_text(schedule)
    return str(folder / "k.mlir"), str(folder / "s.sched")


def test_the_buffers_fit_exactly_and_need_no_allocator():
    schedule = 'memory("spm", space=1, bytes=%d, align=16)\n' + STAGED + "pipeline(k)"
    kernel = checked_matmul(schedule % (48 + 3 * 96))
    assert allocations(kernel.ir) == ["memref<?x?xf32>"] and "dealloc" not in kernel.ir
    assert "memref.global @spm_arena : memref<336xi8, 1>" in kernel.ir


def test_going_over_shows_the_map():
    schedule = MM + 'memory("spm", space=1, bytes=3000, align=1024)\n' + STAGED
    error = refusal(MATMUL, schedule)
    assert error.line == 2 and "3,000 bytes of 'spm'" in error.cause
    assert [note.split() for note in error.notes[2:4]] == [
        ["right", "0", "3,072", "5", "0"],
        ["left", "3,072", "48", "4", "0"],
    ]
    assert "they need 3,120 bytes" in error.notes[0]


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["", "thread", "prefetch", "dma"])
def test_layers_share_bytes_on_every_engine(engine, tmp_path):
    option = engine and f', engine="{engine}"'
    schedule = SPM + LAYERS % (option, option)
    buffers, used = layout(two_matmuls(), schedule)
    assert overlap(buffers["a"], buffers["b"]) and used == 512 + 8 * (engine == "dma")
    assert ("DMA tags" in buffers) == (engine == "dma")
    assert_array_equal(ti.compile(two_matmuls(), schedule)(*ARRAYS), X @ A @ B)
    if engine in ("thread", "dma"):
        cli("check", *files(tmp_path, two_matmuls(), schedule))


def test_calls_of_dma_functions_do_not_keep_a_ring_live():
    option = ', engine="dma", start="go", wait="stop"'
    map_ = ti.apply(two_matmuls(), SPM + LAYERS % (option, option)).memories[0]
    assert map_["used"] == 512 and [buffer["live"] for buffer in map_["buffers"]] == [(0,), (1,)]


LOOP = "scf.for %i = %c0 to %n step %c1"
EARLY = f"%t = memref.alloc() : {S}; %u = memref.alloc() : {S}"
BRANCH = "%c = arith.cmpi eq, %n, %c3 : index; %r = scf.if %c -> " + S
TAG = "%tag = memref.alloc() : memref<1xi32>"
START = f"memref.dma_start %t[%c0], %y[%c0], %c8, %tag[%c0] : {S}, m<8>, memref<1xi32>"
WAIT = "memref.dma_wait %tag[%c0], %c8 : memref<1xi32>"
CALL = "func.call @g(%x, %y, %n) : (m<8>, m<8>, index) -> ()"
CALLEE = scratch("IN v; OUT v", "g")
# Each kernel, the bytes that it needs, and how many times it adds abs(x) to zeros if n is 3.
LIFETIMES = {
    "in turn": (scratch("IN t; OUT t; IN u; OUT u"), 32, 2),
    "interleaved": (scratch("IN t; IN u; OUT t; OUT u"), 64, 2),
    "freed late": (scratch(f"{EARLY}; SET t; OUT t; SET u; OUT u; memref.dealloc %t : {S}"), 32, 2),
    "hoisted": (scratch(f"{EARLY}; {LOOP} {{ SET t; OUT t; SET u; OUT u }}"), 32, 6),
    "kept over a loop": (scratch(f"IN t; {LOOP} {{ OUT t; IN u; OUT u }}"), 64, 6),
    "carried by a loop": (
        scratch(f"""{EARLY}; {LOOP} {{ %later = arith.cmpi ne, %i, %c0 : index
            scf.if %later {{ OUT t }}; SET t; SET u; OUT u }}"""),
        64,
        5,
    ),
    "yielded by a branch": (
        scratch(f"""{BRANCH} {{ IN t; scf.yield %t : {S} }} else {{ IN u; scf.yield %u : {S} }}
            IN v; OUT v; linalg.add ins(%r, %y : {S}, m<8>) outs(%y : m<8>)"""),
        96,
        2,
    ),
    "in flight": (scratch(f"{TAG}; IN t; {START}; IN u; {WAIT}; OUT u"), 64, 2),
    "awaited": (scratch(f"{TAG}; IN t; {START}; {WAIT}; IN u; OUT u"), 32, 2),
    "around a call": (CALLEE + scratch(f"{CALL}; IN t; {CALL}; OUT t"), 64, 3),
    "between calls": (CALLEE + scratch(f"{CALL}; IN t; OUT t; {CALL}"), 32, 3),
}


@pytest.mark.slow
@pytest.mark.parametrize("source, size, times", LIFETIMES.values(), ids=LIFETIMES)
def test_lifetimes_of_the_kernels_own_buffers(source, size, times):
    kernel, x = ti.compile(source, SPM), integers(8)
    assert f"@spm_arena : memref<{size}xi8, 1>" in kernel.ir and S not in allocations(kernel.ir)
    assert_array_equal(outputs(kernel, x, np.zeros_like(x), 3)[1], times * abs(x))


def test_an_unknown_op_may_keep_a_buffer_until_it_is_freed():
    body = f'IN t; "npu.send"(%t) : ({S}) -> (); %s; IN u; OUT u'
    for free, size in (("", 64), (f"memref.dealloc %t : {S}", 32)):
        assert f"memref<{size}xi8, 1>" in ti.apply(scratch(body.replace("%s", free)), SPM).ir


REFUSED = {
    "no constant bound": "%t = memref.alloc(%n) : memref<?xf32, 1>; linalg.fill ins(%one : f32) outs(%t : memref<?xf32, 1>); %w = memref.load %t[%c0] : memref<?xf32, 1>; memref.store %w, %y[%c0] : m<8>",
    "allocates it anew": f"IN t; %r = {LOOP} iter_args(%v = %t) -> {S} {{ IN u; OUT v; scf.yield %u : {S} }}",
    "their number has no bound": "scf.forall (%i) in (%n) { IN t; OUT t }",
    "would share it": f"scf.forall (%i) in (4) {{ {CALL} }}",
    "at any time": '"npu.spawn"() ({ IN t; OUT t; "npu.end"() : () -> () }) : () -> ()',
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_buffer_that_cannot_have_one_place_is_refused(words):
    with pytest.raises(ti.ScheduleError, match=words) as error:
        ti.apply(CALLEE + scratch(REFUSED[words]), SPM)
    assert error.value.line == 1 and "kernel: " in str(error.value)


@pytest.mark.parametrize(
    "schedule, words",
    [
        ('memory("a b", space=1, bytes=8)', "letters, digits"),
        ('memory("m", space=0, bytes=8)', "main memory"),
        ('memory("m", space="#", bytes=8)', "not a valid MLIR attribute"),
        ('memory("m", space=1, bytes=0)', "'bytes' must be"),
        ('memory("m", space=1, bytes=8, align=48)', "power of two"),
        (SPM + 'memory("m", space=1, bytes=8)', "has the same space"),
    ],
)
def test_bad_declarations(schedule, words):
    assert words in refusal(scratch(""), schedule).cause


@pytest.mark.slow
def test_each_thread_has_its_own_buffers():
    schedule = SPM + STAGED + 'parallel(i, 3)\npipeline(k, engine="dma")'
    checked_matmul(schedule)
    buffers, used = layout(MATMUL, MM + schedule)
    assert {(buffer.copies, buffer.stride) for buffer in buffers.values()} == {(3, 384)}
    assert 2 * 384 < used <= 3 * 384


@pytest.mark.slow
def test_a_copy_thread_has_its_buffers_for_the_whole_pipeline():
    body = f"""%ring = memref.alloc() : m<8>
    {LOOP} {{ IN t; linalg.abs ins(%t : {S}) outs(%ring : m<8>)
      IN u; linalg.add ins(%ring, %y : m<8>, m<8>) outs(%u : {S}); memref.copy %u, %y : {S} to m<8> }}"""
    schedule = SPM + 'multibuffer(match("memref.alloc")[0], 2)\npipeline(match("scf.for")%s)'
    for option, size in (("", 32), (', engine="thread"', 96)):
        kernel, x = ti.compile(scratch(body), schedule % option), integers(8)
        assert f"@spm_arena : memref<{size}xi8, 1>" in kernel.ir
        assert_array_equal(outputs(kernel, x, np.zeros_like(x), 5)[1], 5 * abs(x))


@pytest.mark.slow
def test_one_kernel_is_called_from_several_threads():
    schedule = SPM + MM + STAGED.replace("[4, 8, 3]", "[16, 32, 8]") + 'outline(j, "rows")'
    text = ti.apply(MATMUL, schedule).ir
    assert text.count("memref.global @spm_arena") == 2 and text.count("uninitialized") == 1
    b = integers(200, 150)
    inputs = [integers(200 + n, 200) for n in range(8)]
    for kernel in (ti.compile(MATMUL, schedule), ti.compile(text)):
        with ThreadPoolExecutor(4) as pool:
            for a, found in zip(inputs, pool.map(kernel, inputs, [b] * 8)):
                assert_array_equal(found, a @ b)


@pytest.mark.slow
@pytest.mark.parametrize(
    "space", ["#npu.sram", '#npu.bank<2, "a">', "#gpu.address_space<workgroup>"]
)
def test_a_space_may_be_an_attribute(space):
    declared = SPM.replace("space=1", f"space={json.dumps(space)}")
    staged = STAGED.replace("space=1", 'space="spm"')
    text = checked_matmul(declared + staged + 'pipeline(k, engine="dma")').ir
    assert f"xi8, {space}>" in text and allocations(text) == ["memref<?x?xf32>"]
    own = ti.compile(scratch("IN t; OUT t").replace(", 1>", f", {space}>"), declared)
    assert f"@spm_arena : memref<32xi8, {space}>" in own.ir


def test_the_kernels_globals_count_and_its_alignments_and_layouts_hold():
    strided = "memref<8xf32, strided<[2]>, 1>"
    body = f"""IN t; %u = memref.alloc() {{alignment = 256}} : {strided}
    memref.copy %x, %u : m<8> to {strided}; memref.copy %u, %y : {strided} to m<8>; OUT t"""
    source = f"memref.global @table : memref<100xi8, 1> = uninitialized\n{scratch(body)}"
    (map_,) = ti.apply(source, SPM).memories
    placed = {buffer["bytes"]: buffer["offset"] for buffer in map_["buffers"]}
    assert placed == {60: 0, 32: 64} and map_["used"] == 196


@pytest.mark.slow
def test_check_finds_a_wrong_sharing(monkeypatch, tmp_path):
    """Both buffers hold the same values, so only the poison shows that they share bytes."""
    paths = files(tmp_path, LIFETIMES["interleaved"][0], SPM)
    cli("check", *paths)
    plant(monkeypatch, "buffers always share bytes")
    cli("run", *paths)
    assert "differs" in cli("check", *paths, status=1).output


@pytest.mark.slow
def test_reports(tmp_path):
    paths = files(tmp_path, two_matmuls(), SPM + LAYERS % ("", ""))
    commands = [["apply"], ["run"], ["explain", "--no-timing"]]
    maps = [json.loads(cli(*command, *paths, "--json").stdout)["memories"] for command in commands]
    assert maps[0] == maps[1] == maps[2]
    assert [(b["name"], b["offset"], b["line"]) for b in maps[0][0]["buffers"]] == [
        ("a", 0, 4),
        ("b", 0, 8),
    ]
    files(tmp_path, two_matmuls(), SPM.replace("1048576", "500") + LAYERS % ("", ""))
    shown = cli("explain", *paths, status=1).stdout
    assert "Memory 'spm', 512 of 500 bytes" in shown and "0 to 512  a       b" in shown
    cli("explain", *paths, "--html", str(tmp_path / "page.html"), status=1)
    assert "b: 512 bytes at 0" in (tmp_path / "page.html").read_text()


@pytest.mark.slow
def test_tuning_prunes_what_does_not_fit():
    schedule = "param depth = 1 in 1..4\n" + SPM.replace("1048576", "600") + LAYERS % ("", "")
    tuning = tune(
        schedule.replace(", 2)", ", depth)"),
        source=two_matmuls(),
        shapes=[],
    )
    assert tried(tuning, "depth") == [1, 2]
    assert tuning.pruned == {"line 2: memory: the buffers do not fit in the 600 bytes of 'spm'": 2}


@pytest.mark.slow
def test_shared_memory_on_a_gpu():
    schedule = """memory("smem", space="#gpu.address_space<workgroup>", bytes=%d)
    mm = match("linalg.matmul")
    i, j, k = tile(mm, [8, 8, 8])
    b = stage(mm, operand=1, at=k, space="smem")
    multibuffer(b, 2)
    map_blocks([i, j])"""
    gpu.assert_multiplies(gpu.on_gpu(MATMUL, schedule % 512), [(9, 10, 20)], np.float32)
    assert "they need 512 bytes" in str(gpu.refused(MATMUL, schedule % 511))
