"""Measures the table of docs/transform-dialect.md: each row is one script, run by both tools."""

import re
import subprocess

import numpy as np
import pytest
from helpers.paths import ROOT
from helpers.running import integers, outputs
from helpers.scripts import ALIASES, BUFFERIZE, match, multibuffer, pipeline, rings, script

import transform_interp as ti
from transform_interp.runtime.native import llvm_tool

PAGE = ROOT / "docs/transform-dialect.md"
ROWS, ROW, TILE = "memref<24x4xf32>", "memref<4xf32, strided<[1], offset: ?>>", "memref<4xf32>"
SHARED = "memref<24x4xf32, 3>"
FOR = "scf.for %i = %c0 to %c24 step %c1 { BODY }"
DYNAMIC = FOR.replace("%c24", "%n")
AFFINE = "affine.for %i = 0 to 24 { BODY }"
WHILE = """%end = scf.while (%j = %c0) : (index) -> index {
  %more = arith.cmpi slt, %j, %c24 : index
  scf.condition(%more) %j : index
} do { ^bb0(%i: index): BODY
  %next = arith.addi %i, %c1 : index
  scf.yield %next : index }"""
ALLOCATE = f"%t = memref.alloc() : {TILE}"


def row(name, rows):
    return f"{name} = memref.subview {rows}[%i, 0] [1, 4] [1, 1] : {ROWS} to {ROW}\n"


def fetch(tile=TILE):
    return row("%from", "%x") + f"memref.copy %from, %t : {ROW} to {tile}\n"


def square(tile=TILE):
    return row("%to", "%y") + f"linalg.mul ins(%t, %t : {tile}, {tile}) outs(%to : {ROW})\n"


def vectors(source=f"%x[%i, %c0], %zero : {ROWS}"):
    return f"""%v = vector.transfer_read {source}, vector<4xf32>
    %s = arith.mulf %v, %v : vector<4xf32>
    vector.transfer_write %s, %y[%i, %c0] : vector<4xf32>, {ROWS}"""


def kernel(body, before=ALLOCATE, loop=FOR):
    """Each kernel stores the squares of %x in %y. A call gives 24 for %n."""
    constants = "\n".join(f"%c{n} = arith.constant {n} : index" for n in (0, 1, 4, 24))
    return f"""func.func @f(%x: {ROWS}, %y: {ROWS}, %n: index) {{
    {constants}
    %zero = arith.constant 0.0 : f32
    {before}
    {loop.replace("BODY", body)}
    return }}"""


def with_tile(allocation, tile):
    return kernel(fetch(tile) + square(tile), f"%t = {allocation} : {tile}")


def ring(allocation="memref.alloc", more=""):
    return [match("%buffer", allocation, type_="!alloc"), multibuffer(2, more=more)]


def ahead(loop="scf.for"):
    return [match("%k", loop), pipeline(attributes="{read_latency = 2}")]


def has_slots(text):
    return bool(re.search(r"memref\.alloca?\(.*memref<(2x|.*xi8)", text))


def runs_ahead(early, use):
    return lambda text: text.split(use)[0].count(early) >= 2


COPY, LOAD = runs_ahead("memref.copy", "linalg.mul"), runs_ahead("transfer_read", "arith.mulf")
STAGED = kernel(fetch() + square())
# Each iteration squares the row that the one before has left in a buffer.
NEXT = """%after = arith.addi %i, %c1 : index
    %i2 = arith.remui %after, %c24 : index\n"""
CARRIED = kernel(
    f"""%start = arith.cmpi eq, %i, %c0 : index
    scf.if %start {{ {fetch()} }}
    {square()}{NEXT}{fetch().replace("%i,", "%i2,")}"""
)
THROUGH_MEMORY = kernel(
    vectors(f"%t[%c0], %zero : {TILE}") + f"\n{NEXT}{fetch().replace('%i,', '%i2,')}",
    f"{ALLOCATE}\n{fetch().replace('%i,', '%c0,').replace('%from', '%first')}",
)
GUARDED = f"%in = arith.cmpi slt, %i, %n : index\nscf.if %in {{ {vectors()} }}"
TAG = f"{ALLOCATE}\n%tag = memref.alloc() : memref<1xi32>"
DMA = f"""memref.dma_start %x[%i, %c0], %t[%c0], %c4, %tag[%c0] : {ROWS}, {TILE}, memref<1xi32>
    memref.dma_wait %tag[%c0], %c4 : memref<1xi32>\n"""
ASYNC = f"""%token = nvgpu.device_async_copy %x[%i, %c0], %t[%i, %c0], 4 : {ROWS} to {SHARED}
    nvgpu.device_async_wait %token
    {vectors(f"%t[%i, %c0], %zero : {SHARED}")}"""
SHARED_COPIES = [
    match("%k", "scf.for"),
    "transform.nvgpu.pipeline_shared_memory_copies failures(propagate) %k {depth = 2, peel_epilogue} : (!any) -> !any",
]
TENSOR = "tensor<24x4xf32>"
ON_TENSORS = f"""func.func @f(%x: {TENSOR}, %y: {TENSOR}, %n: index) -> {TENSOR} {{
  %s = linalg.mul ins(%x, %x : {TENSOR}, {TENSOR}) outs(%y : {TENSOR}) -> {TENSOR}
  return %s : {TENSOR} }}"""
TILED = [
    match("%mul", "linalg.mul"),
    "%tiled, %k = transform.structured.tile_using_for %mul tile_sizes [1] : (!any) -> (!any, !any)",
]
ANNOTATE = 'transform.annotate %tiled "named" : !any'
PROMOTED = [
    "%in = transform.get_operand %tiled[0] : (!any) -> !value",
    "%copy = transform.structured.promote_tensor %in : !value",
]
PASS = [
    match("%f", "func.func"),
    '%g = transform.apply_registered_pass "cse" to %f : (!any) -> !any',
]
KNOB = [
    match("%mul", "linalg.mul"),
    '%size = transform.tune.knob<"size"> options = [2, 4] -> !int',
    "transform.structured.tile_using_for %mul tile_sizes [%size] : (!any, !int) -> (!any, !any)",
]

# By the table's first column: the kernel, the script, and how to see that it did its job.
CASES = {
    "A handle after `one_shot_bufferize`": (
        ON_TENSORS,
        [*TILED, BUFFERIZE, ANNOTATE],
        lambda t: "{named}" in t,
    ),
    "A handle after a pass": (ON_TENSORS, [*TILED, *PASS, ANNOTATE], lambda t: "{named}" in t),
    "`multibuffer` on tensors": (
        ON_TENSORS,
        [*TILED, *PROMOTED, *ring("bufferization.alloc_tensor")],
        has_slots,
    ),
    "A knob with no selected value": (ON_TENSORS, KNOB, lambda t: "scf.for" in t),
    "A ring over `scf.for`": (STAGED, ring(), has_slots),
    "A ring over `affine.for`": (kernel(fetch() + square(), loop=AFFINE), ring(), has_slots),
    "A ring over `scf.while`": (kernel(fetch() + square(), loop=WHILE), ring(), has_slots),
    "A ring of a buffer that is allocated in the loop": (
        kernel(f"{ALLOCATE}\n{fetch()}{square()}", ""),
        ring(),
        has_slots,
    ),
    "A ring of a `memref.alloca`": (
        with_tile("memref.alloca()", TILE),
        ring("memref.alloca"),
        has_slots,
    ),
    "A ring of a buffer with a dynamic size": (
        kernel(
            row("%r", "%x")
            + row("%q", "%y")
            + f"""%from = memref.cast %r : {ROW} to {ROW.replace("4x", "?x")}
            memref.copy %from, %t : {ROW.replace("4x", "?x")} to memref<?xf32>
            linalg.mul ins(%t, %t : memref<?xf32>, memref<?xf32>) outs(%q : {ROW})""",
            "%t = memref.alloc(%c4) : memref<?xf32>",
        ),
        ring(),
        has_slots,
    ),
    "A ring of a buffer with a strided layout": (
        with_tile("memref.alloc()", "memref<4xf32, strided<[2]>>"),
        ring(),
        has_slots,
    ),
    "A ring that `linalg.copy` fills": (
        kernel(
            row("%from", "%x") + f"linalg.copy ins(%from : {ROW}) outs(%t : {TILE})\n" + square()
        ),
        ring(),
        has_slots,
    ),
    "`skip_analysis`, where the buffer carries data": (
        CARRIED,
        ring(more=", skip_analysis"),
        has_slots,
    ),
    "Loads ahead, with static bounds": (kernel(vectors(), ""), ahead(), LOAD),
    "Loads ahead, with dynamic bounds": (kernel(vectors(), "", DYNAMIC), ahead(), LOAD),
    "Loads ahead in `affine.for`": (kernel(vectors(), "", AFFINE), ahead("affine.for"), LOAD),
    "Loads ahead in `scf.while`": (kernel(vectors(), "", WHILE), ahead("scf.while"), LOAD),
    "Loads ahead under `scf.if`": (kernel(GUARDED, ""), ahead(), LOAD),
    "A load of what an earlier iteration stores": (THROUGH_MEMORY, ahead(), LOAD),
    "A ring's `memref.copy` ahead": (STAGED, [*ring(), *ahead()], COPY),
    "A ring's `memref.dma_start` ahead": (
        kernel(DMA + square(), TAG),
        [*ring(more=", skip_analysis"), *ahead()],
        runs_ahead("dma_start", "dma_wait"),
    ),
    "`nvgpu.device_async_copy` ahead": (
        kernel(ASYNC, f"%t = memref.alloc() : {SHARED}"),
        SHARED_COPIES,
        runs_ahead("async_copy", "async_wait"),
    ),
    "Loads ahead of a call to a declared function": (
        "func.func private @sched_yield() -> i32\n"
        + kernel(vectors() + "\n%status = func.call @sched_yield() : () -> i32", ""),
        ahead(),
        LOAD,
    ),
}


def verdict(compiled, text, did_its_job):
    x = integers(24, 4, low=1)
    found = outputs(compiled, x, np.zeros_like(x), 24)
    if not np.array_equal(found[0] if len(found) == 3 else found[1], x * x):
        return "Wrong result"
    return "Yes" if did_its_job(text) else "No effect"


def upstream(source, lines, did_its_job):
    text = ALIASES + source + script(*lines).removeprefix(ALIASES)
    command = [llvm_tool("mlir-opt"), "--transform-interpreter"]
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    if done.returncode:
        return "Error"
    with pytest.warns(UserWarning, match="ignored"):
        compiled = ti.compile(done.stdout)
    return verdict(compiled, done.stdout.split("module attributes")[0], did_its_job)


def ours(source, lines, did_its_job):
    try:
        compiled = ti.compile(source, script(*lines))
    except ti.ScheduleError as error:
        assert "crashed" not in error.cause and "internal error" not in error.cause
        return "Refused"
    return verdict(compiled, compiled.ir, did_its_job)


def table():
    rows = re.findall(r"^\| (.*?) \| (.*?) \| (.*?) \|$", PAGE.read_text(), re.MULTILINE)[1:]
    return {name: [cell.partition(":")[0] for cell in cells] for name, *cells in rows}


@pytest.mark.slow
def test_the_pages_scripts_run():
    whole, alternatives = re.findall(r"```mlir\n(.*?)```", PAGE.read_text(), re.DOTALL)
    assert whole in (ROOT / "schedules/matmul_script.mlir").read_text()
    tunable = re.sub(r"transform\.memref\.multibuffer.*", alternatives, whole)
    found = [rings(ROOT / "kernels/matmul.mlir", tunable, buffers=n) for n in (0, 1)]
    assert found == [[(1, 0)], [(2, 1)]]


def test_every_row_is_measured():
    assert list(table()) == list(CASES)


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_the_table_says_what_both_tools_do(name):
    source, _, _ = case = CASES[name]
    assert verdict(ti.compile(source), "", lambda text: True) == "Yes"
    assert [upstream(*case), ours(*case)] == table()[name]
