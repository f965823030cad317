"""Upstream's multi-buffering and pipelining ops run as the checked statements."""

import re

import numpy as np
import pytest
from helpers.running import integers, outputs, program_of, refusal
from helpers.scripts import MATMUL, checked, match, multibuffer, pipeline, rings, script, tile

import transform_interp as ti

slow = pytest.mark.slow
SHARED = "memref<?xf32, #gpu.address_space<workgroup>>"
LOOP, BUFFER = match("%k", "scf.for"), match("%buffer", "memref.alloc", type_="!alloc")


def kernel(body, before="", loop="scf.for %i = %c0 to %n step %c1"):
    return f"""func.func @f(%x: memref<?xf32>, %y: memref<?xf32>) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %n = memref.dim %x, %c0 : memref<?xf32>
      {before}
      {loop} {{
        {body}
      }}
      return
    }}"""


def load(name, buffer="%x", index="%i", type_="memref<?xf32>"):
    return f"{name} = memref.load {buffer}[{index}] : {type_}\n"


def store(name, buffer="%y", index="%i", type_="memref<?xf32>"):
    return f"memref.store {name}, {buffer}[{index}] : {type_}\n"


SQUARE = "%s = arith.mulf %v, %v : f32\n"
SQUARES = kernel(load("%v") + SQUARE + store("%s"))
CELL = {"buffer": "%cell", "index": "%c0", "type_": "memref<1xf32>"}
ALLOCATE = "%cell = memref.alloc() : memref<1xf32>"
THROUGH_CELL = load("%u") + store("%u", **CELL) + load("%v", **CELL) + SQUARE + store("%s")
CARRIED = kernel(load("%v", **CELL) + store("%v") + load("%u") + store("%u", **CELL), ALLOCATE)


def assert_computes(source, schedule, expected=lambda x, y: x * x):
    compiled = ti.compile(source, schedule)
    for count in (0, 1, 2, 3, 13):
        x, y = integers(count), np.ones(count, np.float32)
        np.testing.assert_array_equal(outputs(compiled, x, y)[1], expected(x, y))
    return compiled


def values_in_flight(compiled):
    """How many floats the widest loop carries."""
    return max(types.count("f32") for types in re.findall(r"iter_args.* -> (.*)", compiled.ir))


@pytest.mark.parametrize(
    ("attributes", "distance"),
    [
        pytest.param("", 10, marks=slow),
        ("{read_latency = 6, iteration_interval = 2}", 3),
        pytest.param("{read_latency = 1, iteration_interval = 5}", 1, marks=slow),
    ],
)
def test_with_no_ring_the_loads_run_ahead(attributes, distance):
    compiled = assert_computes(SQUARES, script(LOOP, pipeline(attributes=attributes)))
    assert values_in_flight(compiled) == distance


@slow
def test_a_load_of_what_the_loop_writes_stays_behind():
    add = "%s = arith.addf %v, %w : f32\n"
    source = kernel(load("%v") + load("%w", "%y", "%c0") + add + store("%s", index="%c0"))
    schedule = script(LOOP, pipeline(attributes="{read_latency = 2}"))
    compiled = assert_computes(
        source, schedule, lambda x, y: y + x.sum() * (np.arange(len(x)) == 0)
    )
    assert values_in_flight(compiled) == 2


def test_a_dependence_that_upstream_ignores_is_refused():
    source = kernel(load("%v", "%y", "%c0") + SQUARE + store("%s", index="%c0"))
    error = refusal(source, script(LOOP, pipeline()))
    assert error.line == 10 and "may touch the same memory" in error.cause


def test_skip_analysis_skips_nothing():
    error = refusal(CARRIED, script(BUFFER, multibuffer(2, more=", skip_analysis")))
    assert error.line == 9 and "memref.load" in str(error)


@slow
@pytest.mark.parametrize("allocation", ["memref.alloc", "memref.alloca"])
@pytest.mark.parametrize("loop", ["scf.for %i = %c0 to %n step %c1", "affine.for %i = 0 to %n"])
def test_other_loops_and_allocations_fit_upstreams_types(loop, allocation):
    source = kernel(THROUGH_CELL, ALLOCATE.replace("memref.alloc", allocation), loop)
    buffer = match("%buffer", allocation, type_="!alloc")
    schedule = script(match("%k", loop.split()[0]), buffer, multibuffer(3), pipeline())
    assert_computes(source, schedule)
    assert rings(source, schedule) == [(3, 2)]


@slow
def test_a_buffer_that_is_used_outside_loops_is_passed_over(capsys):
    other = "%other = memref.alloc(%n) : memref<?xf32>\nmemref.copy %x, %other : memref<?xf32> to memref<?xf32>"
    source = kernel(THROUGH_CELL.replace("%x[", "%other["), f"{ALLOCATE}\n{other}")
    assert_computes(
        source,
        script(BUFFER, multibuffer(2), 'transform.debug.emit_remark_at %ring, "ring" : !any'),
    )
    assert re.findall(r"<kernel>:(\d+):\d+: remark: ring", capsys.readouterr().out) == ["5"]


@slow
def test_attributes_are_the_options_of_pipeline():
    def schedule(option):
        return script(
            LOOP, BUFFER, multibuffer(3), pipeline(attributes=f"{{transform_interp.{option}}}")
        )

    source = kernel(THROUGH_CELL, ALLOCATE)
    assert_computes(source, schedule('engine = "thread"'))
    assert program_of(source, schedule('engine = "thread"')).rings[0].engine == "thread"
    assert rings(source, schedule("distance = 1")) == [(3, 1)]
    assert "did you mean 'engine'" in refusal(source, schedule('engin = "thread"')).cause
    assert "must be a string" in refusal(source, schedule("engine = 3")).cause


@slow
def test_a_refusal_can_be_suppressed_but_is_reported(capsys):
    sequence = f"transform.sequence %buffer : !alloc failures(suppress) {{ ^bb0(%b: !alloc):\n{multibuffer(2, '%b')} }}"
    assert rings(CARRIED, script(BUFFER, sequence)) == []
    assert (
        "warning: suppressed: <schedule>:10:9: transform.memref.multibuffer"
        in capsys.readouterr().out
    )


@slow
def test_alternatives_move_on_from_a_refusal():
    def alternatives(*regions):
        texts = (
            f"{{ ^bb0(%f: !any):\n{region.replace('%root', '%f')}\ntransform.yield }}"
            for region in regions
        )
        return script(
            match("%g", "func.func"), f"transform.alternatives %g : !any {', '.join(texts)}"
        )

    source, ring = kernel(THROUGH_CELL, ALLOCATE), f"{BUFFER}\n{multibuffer(2)}"
    assert rings(source, alternatives(f"{BUFFER}\n{multibuffer(999)}", ring)) == [(2, 0)]
    too_far = pipeline(attributes="{transform_interp.distance = 5}")
    assert (
        "cannot be undone" in refusal(source, alternatives(f"{ring}\n{LOOP}\n{too_far}", "")).cause
    )


def shared_copies(attributes):
    return script(
        LOOP,
        f"%p = transform.nvgpu.pipeline_shared_memory_copies failures(propagate) %k {attributes} : (!any) -> !any",
    )


@slow
@pytest.mark.parametrize("attributes", ["{depth = 2}", "{depth = 2, peel_epilogue}"])
def test_loads_for_shared_memory_run_ahead(attributes):
    shared = {"buffer": "%shared", "type_": SHARED}
    body = load("%u") + store("%u", **shared) + load("%v", **shared) + SQUARE + store("%s")
    source = kernel(body, f"%shared = memref.alloc(%n) : {SHARED}")
    assert values_in_flight(assert_computes(source, shared_copies(attributes))) == 2
    assert "nothing into shared memory" in refusal(SQUARES, shared_copies(attributes)).cause


@slow
@pytest.mark.parametrize("slots", ["%n", "%two"])
@pytest.mark.parametrize("attributes", ["{depth = 2}", "{depth = 2, peel_epilogue}"])
def test_asynchronous_copies_start_ahead_of_their_wait(attributes, slots):
    index = "%i" if slots == "%n" else "%slot"
    body = f"""%slot = arith.remui %i, %two : index
        %token = nvgpu.device_async_copy %x[%i], %shared[{index}], 1 : memref<?xf32> to {SHARED}
        %group = nvgpu.device_async_create_group %token
        nvgpu.device_async_wait %group
        {load("%v", "%shared", index, SHARED)}{SQUARE}{store("%s")}"""
    source = kernel(
        body, f"%two = arith.constant 2 : index\n%shared = memref.alloc({slots}) : {SHARED}"
    )
    before_wait = assert_computes(source, shared_copies(attributes)).ir.split("async_wait")[0]
    assert before_wait.count("device_async_copy") >= 2


@slow
def test_a_loop_that_is_shorter_than_the_latency_keeps_a_steady_state():
    source = kernel(
        load("%v") + SQUARE + store("%s"),
        "%six = arith.constant 6 : index",
        "scf.for %i = %c0 to %six step %c1",
    )
    compiled, x = ti.compile(source, script(LOOP, pipeline())), integers(6)
    np.testing.assert_array_equal(outputs(compiled, x, x)[1], x * x)
    assert values_in_flight(compiled) == 3


@slow
def test_a_loop_with_its_own_transfers_needs_no_ring():
    body = f"""memref.dma_start %x[%i], %t[%i], %c1, %tags[%i] : memref<?xf32>, memref<?xf32>, memref<?xi32>
        memref.dma_wait %tags[%i], %c1 : memref<?xi32>
        {load("%v", "%t")}{SQUARE}{store("%s")}"""
    before = "%t = memref.alloc(%n) : memref<?xf32>\n%tags = memref.alloc(%n) : memref<?xi32>"
    compiled = assert_computes(kernel(body, before), script(LOOP, pipeline()))
    assert compiled.ir.split("dma_wait")[0].count("dma_start") >= 2


def test_masked_loads_run_ahead():
    source = kernel(
        """%left = arith.subi %n, %i : index
        %mask = vector.create_mask %left : vector<4xi1>
        %v = vector.mask %mask { vector.transfer_read %x[%i], %zero : memref<?xf32>, vector<4xf32> }
          : vector<4xi1> -> vector<4xf32>
        %s = arith.mulf %v, %v : vector<4xf32>
        vector.transfer_write %s, %y[%i] : vector<4xf32>, memref<?xf32>""",
        "%zero = arith.constant 0.0 : f32\n%c4 = arith.constant 4 : index",
        "scf.for %i = %c0 to %n step %c4",
    )
    compiled = assert_computes(source, script(LOOP, pipeline(attributes="{read_latency = 2}")))
    assert values_in_flight(compiled) == 2


@slow
def test_a_pad_that_is_found_as_a_producer_gets_a_ring():
    pad = """%padded, %pads, %back = transform.structured.pad %tiled {padding_dimensions = [2],
      padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], nofold_flags = [1, 1, 0]} : (!any) -> (!any, !any, !any)
    %buffer = transform.get_producer_of_operand %padded[1] : (!any) -> !alloc"""
    schedule = script(tile(), pad, multibuffer(3), pipeline())
    checked(MATMUL, schedule)
    assert rings(MATMUL, schedule) == [(3, 2)]


def test_a_negative_size_is_refused_where_it_is_given():
    knob = '%size = transform.tune.knob<"size"> options = [-2] -> !int'
    assert "%size is" in refusal(MATMUL, script(knob, tile("%size", "!any, !int"))).cause
    assert "as -2 is" in refusal(MATMUL, script(tile("-2"))).cause
