"""Full pipelines: write-back, placing stages, pipelines across a nest, and in-place updates."""

import numpy as np
import pytest
from helpers.dma_model import NAMED, DmaModel
from helpers.kernels import MM, accumulating_matmul
from helpers.running import assert_same, checked, checked_matmul, integers, refusal
from helpers.streams import (
    LINE,
    PIPE,
    RING,
    SRC,
    SUM,
    fold,
    line,
    load,
    stream,
    stream_calls,
    timeline,
)

import transform_interp as ti

engines = pytest.mark.parametrize("engine", ["inline", "thread", "dma"])


def store(source, index="k", array="src"):
    view = line(f"out_{index}", index).replace("%src", f"%{array}")
    return f"{view}linalg.copy ins(%{source} : {SUM}) outs(%out_{index} : {LINE})\n"


def calls(*extra, counts=(0, 1, 2, 3, 9)):
    return [(*call, call[1] * 0, *extra) for call in stream_calls(counts=counts)]


COMPUTE = f"""linalg.generic {{iterator_types = ["parallel"], indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}}
  ins(%a : {SUM}) outs(%b : {SUM}) {{
^bb0(%v: i32, %unused: i32):
  %square = arith.muli %v, %v : i32
  linalg.yield %square : i32
}}
"""
TWO = f"%a = memref.alloc() : {SUM}\n%b = memref.alloc() : {SUM}"
LOAD_COMPUTE_STORE = stream(
    load("a") + COMPUTE + store("b", array="dst"), alloc=TWO, extra=f", %dst: {SRC}"
)
NAMES = """a, b = match("memref.alloc")
k = match("scf.for")
use = match("linalg.generic")
fetch, put = match("linalg.copy")
"""


@pytest.mark.parametrize(
    "depths, option, expected",
    [
        ((2, 2), "", "ccucucucc"),
        ((1, 3), "", "cucucuccc"),
        ((2, 2), ", stages=[fetch, use, put]", "ccucucucc"),
        ((2, 2), ", stages=[a, use, b]", "ccucucucc"),
        ((1, 2), ", stages=[use, b]", "cucuccucc"),
    ],
)
def test_load_compute_store(depths, option, expected):
    schedule = (
        f"{NAMES}multibuffer(a, {depths[0]})\nmultibuffer(b, {depths[1]})\npipeline(k{option})"
    )
    kernel = checked(LOAD_COMPUTE_STORE, schedule, *calls())
    assert timeline(kernel, *calls(counts=[3])[0]) == expected
    ring = kernel._program.rings[1]
    assert (ring.ahead, ring.behind) == (0, depths[1] - 1)


@pytest.mark.parametrize(
    "depths, message",
    [
        ((3, 2), "ring 'b' has 2 slots, but writing it back 2 iterations behind needs 3"),
        ((2, 3), "ring 'a' has 2 slots, but filling it 2 iterations ahead needs 3"),
        ((3, 1), "with a depth of at least 3"),
    ],
)
def test_the_minimum_depth_is_named(depths, message):
    schedule = f"{NAMES}multibuffer(a, {depths[0]})\nmultibuffer(b, {depths[1]})\n"
    assert message in str(
        refusal(LOAD_COMPUTE_STORE, schedule + "pipeline(k, distance=2, stages=[a, use, b])")
    )


@engines
@pytest.mark.parametrize("container", ["tensor", "memref"])
@pytest.mark.parametrize("depth, ahead, behind", [(2, 1, 0), (3, 1, 1), (4, 2, 1)])
def test_a_staged_output_is_fetched_and_written_back(engine, container, depth, ahead, behind):
    schedule = f'i = tile(mm, [3])\nmultibuffer(stage(mm, operand=2, at=i), {depth})\npipeline(i, engine="{engine}")'
    (ring,) = checked_matmul(schedule, accumulating_matmul(container))._program.rings
    assert (ring.ahead, ring.behind) == (ahead, behind)


@pytest.mark.parametrize("engine, ahead, behind", [("inline", 0, 3), ("dma", 2, 1)])
def test_a_hand_written_buffer_that_is_updated_and_written_back(engine, ahead, behind):
    """The update counts as part of the fill, except with an engine that can only copy."""
    body = load() + fold("sum", into="buf") + store("buf", array="dst")
    source, schedule = stream(body, extra=f", %dst: {SRC}"), f'{RING}pipeline(k, engine="{engine}")'
    (ring,) = checked(source, schedule, *calls(), depth=4)._program.rings
    assert (ring.ahead, ring.behind) == (ahead, behind)


def test_a_computed_ring_that_can_neither_lag_nor_run_ahead_is_refused():
    compute = f"linalg.add ins(%previous, %previous : {LINE}, {LINE}) outs(%buf : {SUM})\n"
    body = line("previous", "c0") + compute + store("buf")
    assert "1 iteration behind would reorder" in str(refusal(stream(body), PIPE))


def in_place(fetched, stored, depth=2):
    """Row `stored` of %src becomes the running sum after row `fetched`."""
    rows = "".join(
        f"%{n} = affine.apply affine_map<(k, n) -> ({e})>(%k, %rows)\n"
        for n, e in [("from", fetched), ("to", stored)]
    )
    source = stream(
        rows + load(index="from") + fold() + store("sum", "to"), extra=", %count: index"
    )
    return source.replace("to %rows step", "to %count step"), PIPE.replace("= 2", f"= {depth}")


@pytest.mark.parametrize(
    "fetched, stored, depth, accepted",
    [
        ("k", "k", 4, True),
        ("k + 1", "k", 4, True),
        ("k", "k + 1", 2, False),
        ("k", "k + 2", 2, True),
        ("k", "k + 2", 3, False),
        ("2 * k", "2 * k + 3", 4, True),
        ("n - 1 - k", "n - 1 - k", 3, True),
        ("k", "n - 1 - k", 2, False),
        ("k mod 3", "k mod 3", 3, True),
        ("k mod 3", "k mod 3", 4, False),
        ("k floordiv 2", "k floordiv 2", 2, False),
    ],
)
def test_tiles_of_one_buffer(fetched, stored, depth, accepted):
    source, schedule = in_place(fetched, stored, depth)
    if accepted:
        checked(source, schedule, *[stream_calls(n, counts=[20])[0] for n in (0, 1, 2, 8)])
    else:
        assert "may touch the same memory" in str(refusal(source, schedule))


@pytest.mark.parametrize("extra, accepted", [("c0", True), ("c1", False)])
def test_tiles_of_a_size_that_is_an_argument(extra, accepted):
    flat, part = "memref<?xi32>", "memref<?xi32, strided<[1], offset: ?>>"
    source = f"""func.func @f(%x: {flat}, %tile: index, %count: index) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %size = arith.addi %tile, %{extra} : index
      %buf = memref.alloc(%size) : {flat}
      scf.for %k = %c0 to %count step %c1 {{
        %start = arith.muli %k, %tile : index
        %part = memref.subview %x[%start] [%size] [1] : {flat} to {part}
        linalg.copy ins(%part : {part}) outs(%buf : {flat})
        linalg.add ins(%buf, %buf : {flat}, {flat}) outs(%part : {part})
      }}
      return
    }}"""
    if accepted:
        checked(source, PIPE, (integers(30, dtype=np.int32), 7, 4), depth=3)
    else:
        assert "may touch the same memory" in str(refusal(source, PIPE))


def test_a_row_that_the_same_iteration_has_just_written():
    source = stream(store("sum") + load() + fold())
    assert "may touch the same memory" in str(refusal(source, PIPE))


PASSES = stream(load() + fold(), before="scf.for %pass = %c0 to %c2 step %c1 {", after="}")
NEST = 'outer, k = match("scf.for")\nmultibuffer(match("memref.alloc"), 2)\n'


def test_a_pipeline_across_an_outer_loop_fills_once():
    call = stream_calls(counts=[3])[0]
    assert timeline(checked(PASSES, NEST + "pipeline(k)", call), *call) == "ccucuu" * 2
    kernel = checked(PASSES, NEST + "pipeline(k, across=outer)", *stream_calls())
    assert timeline(kernel, *call) == "c" + "cu" * 5 + "u"


@engines
def test_across_two_outer_loops_with_work_between(engine):
    schedule = f"""i, j, k = tile(mm, [4, 8, 3])
    fuse(match("linalg.fill"), into=j)
    multibuffer(stage(mm, operand=1, at=k), 3)
    pipeline(k, engine="{engine}", across=i)"""
    checked_matmul(schedule)


def test_across_names_an_outer_loop():
    schedule = "k, j = tile(mm, [0, 16, 4])\nmultibuffer(stage(mm, operand=1, at=k), 2)\n"
    error = refusal(accumulating_matmul(), MM + schedule + "pipeline(k, across=j)")
    assert "not inside the loop 'across'" in str(error)


def test_the_next_pass_needs_what_this_one_writes():
    source = PASSES.replace("linalg.generic", store("sum") + "linalg.generic")
    checked(source, NEST + "pipeline(k)", *stream_calls())
    assert "may touch the same memory" in str(refusal(source, NEST + "pipeline(k, across=outer)"))
    between = PASSES.replace("scf.for %k", store("sum", "c0") + "scf.for %k")
    assert "may touch the same memory" in str(refusal(between, NEST + "pipeline(k, across=outer)"))


@pytest.mark.parametrize("depth", [3, 4])
def test_a_slot_is_refilled_only_after_its_write_back(depth):
    body = load() + fold("sum", into="buf") + store("buf", array="dst")
    source, model = stream(body, extra=f", %dst: {SRC}"), DmaModel()
    kernel = model.kernel(source, f"{RING}pipeline(k, {NAMED})", depth=depth)
    assert_same(kernel, ti.compile(source), *calls()[-1])
    assert kernel._program.rings[0].behind == 1
