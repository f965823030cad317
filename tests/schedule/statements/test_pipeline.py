"""The `pipeline` statement."""

import numpy as np
import pytest
from helpers.kernel_text import function, mapped
from helpers.kernels import MM, accumulating_matmul
from helpers.running import checked, checked_matmul, integers, refusal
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

depths = pytest.mark.parametrize("depth", [1, 2, 3, 5])
PLAIN = stream(load() + fold())


def timeline_for(scheduled, rows):
    return timeline(scheduled, *stream_calls(counts=[rows])[0])


@pytest.mark.parametrize(
    "depth, option, rows, expected",
    [
        (1, "", 3, "cucucu"),
        (2, "", 4, "ccucucuu"),
        (3, "", 5, "cccucucuuu"),
        (4, "", 2, "ccuu"),
        (3, "", 0, ""),
        (4, ", distance=1", 3, "ccucuu"),
        (4, ", distance=0", 2, "cucu"),
    ],
)
def test_copies_run_ahead_and_each_runs_once(depth, option, rows, expected):
    kernel = checked(PLAIN, f"{RING}pipeline(k{option})", *stream_calls(), depth=depth)
    assert timeline_for(kernel, rows) == expected


@depths
@pytest.mark.parametrize("type_", ["index", "i32"])
def test_any_bounds_and_step_with_carried_values(depth, type_):
    cast = (
        "arith.addi %i, %c0 : index" if type_ == "index" else "arith.index_cast %i : i32 to index"
    )
    source = f"""func.func @f(%sum: {SUM}, %src: {SRC}, %lb: {type_}, %ub: {type_}, %step: {type_}) -> index {{
      %c0 = arith.constant 0 : index
      %c4 = arith.constant 4 : index
      %buf = memref.alloc() : {SUM}
      %r = scf.for %i = %lb to %ub step %step iter_args(%total = %c4) -> index : {type_} {{
        %j = {cast}
        %k = arith.addi %j, %c4 : index
        {load()}{fold()}
        %next = arith.addi %total, %k : index
        scf.yield %next : index
      }}
      return %r : index
    }}"""
    bounds = [(lb, ub, step) for lb, step in [(-4, 1), (0, 2), (1, 7)] for ub in range(-5, 9)]
    checked(source, PIPE, *[stream_calls(*each, counts=[12])[0] for each in bounds], depth=depth)


@depths
def test_an_address_that_is_carried_and_chased(depth):
    source = f"""func.func @f(%sum: {SUM}, %src: {SRC}, %links: memref<?xindex>, %n: index) -> index {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %buf = memref.alloc() : {SUM}
      %r = scf.for %i = %c0 to %n step %c1 iter_args(%k = %c0) -> index {{
        {load()}{fold()}
        %next = memref.load %links[%k] : memref<?xindex>
        scf.yield %next : index
      }}
      return %r : index
    }}"""
    links = np.array([3, 10**12, 1, 2])  # following the chain one link too far would crash
    checked(source, PIPE, *[stream_calls(links, n, counts=[4])[0] for n in range(5)], depth=depth)


@depths
def test_a_gather_reads_no_index_past_the_end(depth):
    body = f"%at = memref.load %picks[%k] : memref<?xindex>\n{load(index='at')}{fold()}"
    source = stream(body, extra=", %picks: memref<?xindex>")
    calls = [stream_calls(np.arange(n)[::-1].copy(), counts=[n])[0] for n in (0, 1, 6)]
    checked(source, PIPE, *calls, depth=depth)


TWO = f"%a = memref.alloc() : {SUM}\n%b = memref.alloc() : {SUM}"
A_TO_B = f"linalg.copy ins(%a : {SUM}) outs(%b : {SUM})\n"
CHAIN = stream(load("a") + A_TO_B + fold("b"), alloc=TWO)
NAMED = 'a, b = match("memref.alloc")\nk = match("scf.for")\n'


@pytest.mark.parametrize(
    "first, second, expected",
    [(3, 2, "ccccc" + "ucu" + "u"), (2, 4, "ccccuccuu"), (1, 3, "ccuccuccu"), (2, 1, "cccuccucu")],
)
def test_a_ring_is_filled_no_earlier_than_its_source(first, second, expected):
    schedule = f"{NAMED}multibuffer(a, {first})\nmultibuffer(b, {second})\npipeline(k)"
    assert timeline_for(checked(CHAIN, schedule, *stream_calls()), 3) == expected


def test_a_single_temporary_runs_ahead_with_the_ring_that_it_feeds():
    schedule = f"{NAMED}multibuffer(b, 2)\npipeline(k)"
    assert timeline_for(checked(CHAIN, schedule, *stream_calls()), 2) == "ccccuu"
    local = stream(f"{TWO}\n{load('a')}{A_TO_B}memref.dealloc %a : {SUM}\n{fold('b')}", alloc="")
    assert timeline_for(checked(local, schedule, *stream_calls()), 2) == "ccccuu"
    shared = stream(load("a") + A_TO_B + fold("b") + fold("a"), alloc=TWO)
    assert "fix: multibuffer the buffer" in str(refusal(shared, schedule))


def test_stages_place_ops_by_handle():
    named = f'{NAMED}multibuffer(a, 2)\nmultibuffer(b, 2)\nuse = match("linalg.generic")\n'
    kernel = checked(CHAIN, f"{named}pipeline(k, stages=[a, [b], use])", *stream_calls())
    assert timeline_for(kernel, 3) == "cccccucuu"
    assert "needs 3" in str(refusal(CHAIN, f"{named}pipeline(k, distance=2, stages=[a, b, use])"))
    assert "would swap" in str(refusal(CHAIN, f"{named}pipeline(k, stages=[b, a, use])"))


@pytest.mark.parametrize("container", ["tensor", "memref"])
def test_pipelines_at_two_levels(container):
    schedule = """j = tile(mm, [0, 8])
    outer = stage(mm, operand=1, at=j)
    k = tile(mm, [0, 0, 2])
    inner = stage(mm, operand=1, at=k)
    multibuffer(outer, 2)
    multibuffer(inner, 3)
    pipeline(k)
    pipeline(j)"""
    checked_matmul(schedule, accumulating_matmul(container))


def test_a_pipeline_in_a_called_function_sees_what_it_is_passed():
    callee = stream(load() + fold()).replace("func.func @stream", "func.func private @stream")
    view = f"%row = memref.reinterpret_cast %src to offset: [0], sizes: [8], strides: [1] : {SRC} to {SUM}"

    def caller(first):
        return f"""{callee}
        func.func @main(%sum: {SUM}, %src: {SRC}) {{
          {view}
          call @stream({first}, %src) : ({SUM}, {SRC}) -> ()
          return
        }}"""

    assert "same memory" in str(refusal(caller("%row"), PIPE))
    kernel, src = checked(caller("%sum"), PIPE, *stream_calls()), integers(4, 8, dtype=np.int32)
    with pytest.raises(ValueError, match="overlap"):
        kernel(src[2], src)


STORE = f"%v = memref.load %sum[%c0] : {SUM}\n"
HAZARDS = {
    "a store": (STORE + f"memref.store %v, %src[%c1, %c0] : {SRC}", "memref.store"),
    "through views": (
        f"""%flat = memref.collapse_shape %src [[0, 1]] : {SRC} into memref<?xi32>
        %cast = memref.cast %flat : memref<?xi32> to memref<16xi32>
        {STORE}memref.store %v, %cast[%c8] : memref<16xi32>""",
        "memref.store",
    ),
    "through a select": (
        f"""{line("l")}%own = memref.cast %sum : {SUM} to {LINE}
        %flag = arith.cmpi eq, %k, %c1 : index
        %either = arith.select %flag, %l, %own : {LINE}
        {fold("buf", SUM, "either", LINE)}""",
        "linalg.generic",
    ),
    "an external call": ("func.call @external() : () -> ()", "func.call"),
    "a callee": (f"func.call @clobber(%src) : ({SRC}) -> ()", "func.call"),
    "an unknown op": ('"vendor.barrier"() : () -> ()', "vendor.barrier"),
}
HELPERS = f"""
func.func private @external()
func.func private @clobber(%m: {SRC}) {{
  %zero = arith.constant 0 : i32
  linalg.fill ins(%zero : i32) outs(%m : {SRC})
  return
}}
func.func private @consume(%buf: {SUM}, %sum: {SUM}) {{
  {fold()}
  return
}}"""


@pytest.mark.parametrize("hazard, name", HAZARDS.values(), ids=HAZARDS)
def test_a_refusal_names_both_accesses(hazard, name):
    error = refusal(stream(load() + fold() + hazard) + HELPERS, PIPE)
    assert error.line == 5
    assert "read: linalg.copy at <kernel>:12:1" in str(error)
    assert f": {name} at <kernel>:" in str(error)


def test_a_copy_may_run_ahead_of_an_assertion():
    source = stream(
        load() + fold() + '%ok = arith.cmpi ne, %k, %c8 : index\ncf.assert %ok, "too far"'
    )
    kernel = checked(source, PIPE, *stream_calls(counts=(0, 1, 8)))
    assert timeline(kernel, *stream_calls(counts=(3,))[0]) == "ccucuu"
    with pytest.raises(ti.ExecutionError, match="too far"):
        kernel(*stream_calls(counts=(9,))[0])


def test_a_callee_that_is_known_to_be_harmless():
    source = stream(f"{load()}func.call @consume(%buf, %sum) : ({SUM}, {SUM}) -> ()") + HELPERS
    assert "scf.if" in checked(source, PIPE, *stream_calls()).ir


def test_an_index_that_the_compute_produces_is_refused():
    body = f"{STORE}%wide = arith.index_cast %v : i32 to index\n%at = arith.remui %wide, %rows : index\n"
    message = str(refusal(stream(body + load(index="at") + fold()), PIPE))
    assert "read: memref.load" in message and "update: linalg.generic" in message


def test_an_output_tile_that_is_written_back_is_refused():
    schedule = (
        f"{MM}k = tile(mm, [0, 0, 4])\nmultibuffer(stage(mm, operand=2, at=k), 2)\npipeline(k)"
    )
    assert "made by stage at schedule line 3" in str(refusal(accumulating_matmul(), schedule))


@pytest.mark.parametrize(
    "tail, message",
    [
        ("pipeline(k, distance=2)", "has 2 slots, but filling it 2 iterations ahead needs 3"),
        ("pipeline(k, distance=-1)", "between 0"),
        ('pipeline(k, engine="inlin")', "did you mean 'inline'"),
        ("pipeline(k)\npipeline(k)", "was pipelined at <schedule>:5:1"),
        ("unroll(k, 2)\npipeline(k)", "was unrolled at <schedule>:5:1"),
    ],
)
def test_other_refusals(tail, message):
    assert message in str(refusal(PLAIN, RING + tail))


def test_a_pipeline_that_would_do_nothing_is_an_error():
    assert "no buffer is multi-buffered" in str(refusal(PLAIN, 'pipeline(match("scf.for"))'))
    nested = stream(f"scf.execute_region {{ {load()}{fold()} scf.yield }}")
    assert "separate ops" in str(refusal(nested, PIPE))


def test_stages_of_vectorized_ops_stay_apart():
    schedule = """j = tile(mm, [0, 8])
    b = stage(mm, operand=1, at=j)
    copy = match("linalg.copy")
    multibuffer(b, 2)
    vectorize(copy)
    vectorize(mm)
    pipeline(j, stages=[copy, mm])"""
    source = accumulating_matmul(m=2, k=3)
    checked_matmul(schedule, source, sizes=[(2, 21, 3), (2, 8, 3)])


@pytest.mark.parametrize("between", ["", "vectorize(op)\n"])
def test_a_ring_of_an_operand_that_is_never_read(between):
    source = function(
        "(%x: t<?>, %y: t<?>) -> t<?>",
        mapped("%r", ["%x", "%y"], "%x", "%w = arith.negf %v0 : f32") + "; return %r : t<?>",
    )
    schedule = f'op = match("linalg.map")\ni = tile(op, [4])\nb = stage(op, operand=1, at=i)\n{between}multibuffer(b, 2)\npipeline(i)'
    assert "an operand that the op never reads" in str(refusal(source, schedule))
