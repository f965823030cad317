"""Loops that start their own transfers: the start runs ahead, and the wait stays with the use."""

import re

import numpy as np
import pytest
from helpers.own_transfers import (
    SHARED,
    TILE,
    assert_computes,
    await_group,
    commit,
    copy,
    fetch,
    fold,
    folded,
    kernel,
    order_of,
    send,
    square,
    wait,
)
from helpers.running import program_of, refusal

import transform_interp as ti

slow = pytest.mark.slow
NAMES = """allocations = match("memref.alloc")
a = allocations[0]
b = allocations[1]
tag = allocations[2]
k = match("scf.for")[0]
"""
PLAIN = kernel(fetch() + wait() + fold())
GROUPED = kernel(copy() + commit() + await_group() + fold(tile=SHARED), tile=SHARED)
SECOND = "%y[%k, %c0]"
ODD = "%rest = arith.remui %k, %c2 : index; %odd = arith.cmpi eq, %rest, %c1 : index\n"
HALVES = "scf.for %h = %c0 to %c4 step %c2"


def schedule(a=2, b=1, options=""):
    rings = f"multibuffer(a, {a})\n" + f"multibuffer(b, {b})\n" * (b > 1)
    return f"{NAMES}{rings}pipeline(k{', ' * bool(options)}{options})"


def interleaved(x, y):
    return folded(np.stack([x, y], 1).reshape(-1, 4)), y


def groups_left(compiled):
    return [int(n) for n in re.findall(r"numGroups = (\d+)", compiled.ir)]


def test_the_start_runs_ahead_and_the_tag_gets_a_ring():
    compiled = assert_computes(PLAIN, schedule(3))
    assert order_of(compiled, 4) == "ss" + "swu" * 2 + "wu" * 2
    rings = [(ring.name, ring.depth, ring.ahead) for ring in program_of(PLAIN, schedule(3)).rings]
    assert sorted(rings) == [("a", 3, 2), ("tags of a", 3, 2)]


@slow
@pytest.mark.parametrize("source", [PLAIN, GROUPED], ids=["dma", "nvgpu"])
@pytest.mark.parametrize(
    "options, order",
    [
        ("distance=1", "sswuswuswuwu"),
        ("peel=true", "ssswuswuwuwu"),
        ("unroll=true", "ssswuswuwuwu"),
        ('stages=[a, match("linalg.generic")]', "sswuswuswuwu"),
        ("distance=0", "swu" * 4),
    ],
)
def test_options(source, options, order):
    assert order_of(assert_computes(source, schedule(3, options=options), counts=range(9)), 4) == order  # fmt: skip


@slow
def test_an_affine_loop_with_its_buffers_inside():
    allocations = f"%t = memref.alloc() : {TILE}; %g = memref.alloc() : memref<2xi32>\n"
    body = fetch("%t[0]", "%x[%k, 0]", "%g[1]", op="affine") + wait("%g[1]", op="affine") + fold("%t")  # fmt: skip
    frees = f"memref.dealloc %g : memref<2xi32>; memref.dealloc %t : {TILE}\n"
    source = kernel(allocations + body + frees, loop="affine.for %k = 0 to %n step 2")
    steps = 'multibuffer(match("memref.alloc")[4], 2)\npipeline(match("affine.for"))'
    assert order_of(assert_computes(source, steps, lambda x, y: (folded(x[::2]), y)), 5) == "sswuswuwu"  # fmt: skip


@slow
def test_the_tag_may_be_named():
    named = schedule().replace("pipeline", "multibuffer(tag, 4)\npipeline")
    compiled = assert_computes(PLAIN, named)
    assert {ring.name: ring.depth for ring in program_of(PLAIN, named).rings} == {"a": 2, "tag": 4}
    assert order_of(compiled, 2) == "sswuwu"
    shallow = named.replace("(a, 2)", "(a, 5)")
    assert "ring 'tag' has 4 slots, but filling it 4 iterations ahead" in str(refusal(PLAIN, shallow))  # fmt: skip


TWO = {
    "two tags": (fetch() + fetch("%b[%c0]", SECOND, "%tag2[%c0]") + wait() + wait("%tag2[%c0]"), "sssssww"),
    "one array": (fetch() + fetch("%b[%c0]", SECOND, "%tag[%c1]") + wait("%tag[%c1]") + wait(), "sssssww"),
    "shared": (fetch() + fetch("%b[%c0]", SECOND) + wait(count="%c8"), "ssssswu"),
    "shared, two waits": (fetch() + fetch("%b[%c0]", SECOND) + wait() + wait(), "sssssww"),
    "in turns": (fetch() + wait() + fetch("%b[%c0]", SECOND) + wait(), "sssssww"),
}  # fmt: skip


@slow
@pytest.mark.parametrize("form", TWO)
@pytest.mark.parametrize("depths", [(2, 3), (3, 2)])
def test_two_transfers(form, depths):
    body, order = TWO[form]
    compiled = assert_computes(kernel(body + fold() + fold("%b")), schedule(*depths), interleaved)
    assert order_of(compiled, 5).startswith(order)


@slow
def test_a_transfer_into_a_single_buffer_stays_in_the_compute():
    source = kernel(TWO["shared"][0] + fold() + fold("%b"))
    assert order_of(assert_computes(source, schedule(2), interleaved), 2) == "s" + "sswuu" + "swuu"


PARTS = {
    "one wait": f"{HALVES} {{ {fetch('%a[%h]', '%x[%k, %h]', count='%c2')} }}\n{wait()}",
    "a loop of waits": f"""scf.for %h = %c0 to %c2 step %c1 {{ %at = arith.muli %h, %c2 : index
        {fetch("%a[%at]", "%x[%k, %at]", "%tag[%h]", "%c2")} }}
        scf.for %g = %c0 to %c2 step %c1 {{ {wait("%tag[%g]", "%c2")} }}\n""",
    "in turns": fetch(count="%c2") + wait(count="%c2") + fetch("%a[%c2]", "%x[%k, %c2]", count="%c2") + wait(count="%c2"),
}  # fmt: skip


@slow
@pytest.mark.parametrize("form", PARTS)
def test_a_slot_is_filled_in_parts(form):
    assert order_of(assert_computes(kernel(PARTS[form] + fold()), schedule()), 3).startswith("ssssw")  # fmt: skip


@slow
def test_dynamic_sizes_and_strides():
    """A column of any length is gathered, and its sum added up."""
    column = "m<?, 1>"
    body = f"""memref.dma_start %x[%c0, %k], %column[%c0], %n, %tag[%c0], %c4, %c1 : m<?x4>, {column}, memref<2xi32>
    {wait(count="%n")}
    scf.for %r = %c0 to %n step %c1 {{
      %new = memref.load %column[%r] : {column}; %old = memref.load %sum[%k] : m<4>
      %both = arith.addf %old, %new : f32; memref.store %both, %sum[%k] : m<4> }}"""
    source = kernel(body, f"%column = memref.alloc(%n) : {column}", loop="scf.for %k = %c0 to %c4 step %c1")  # fmt: skip
    steps = NAMES + "multibuffer(allocations[4], 2, k)\npipeline(k)"
    assert order_of(assert_computes(source, steps, lambda x, y: (x.sum(0), y)), 3) == "sswswsww"


@slow
def test_an_outgoing_transfer_is_awaited_behind():
    source = kernel(fetch() + wait() + square() + send(tag="%tag[%c0]") + wait())
    compiled = assert_computes(source, schedule(2, 3), lambda x, y: (np.zeros(4), x * x))
    assert order_of(compiled, 5) == "s" + "swus" * 3 + "swwus" + "wwus" + "www"


@slow
@pytest.mark.parametrize("depth, behind", [(2, 0), (3, 1), (4, 1)])
def test_rows_are_updated_in_place(depth, behind):
    body = fetch(at=SECOND) + wait() + square(to="%a") + send("%a[%c0]") + wait("%tag2[%c0]")
    assert_computes(kernel(body), schedule(depth), lambda x, y: (np.zeros(4), y * y))
    (ring,) = (ring for ring in program_of(kernel(body), schedule(depth)).rings if ring.name == "a")
    assert (ring.ahead, ring.behind) == (depth - 1 - behind, behind)


@slow
def test_a_wait_stays_with_its_start_if_the_next_iteration_reads_what_was_sent():
    look = """%seen = memref.load %y[%c0, %c0] : m<?x4>; %old = memref.load %sum[%c0] : m<4>
    %both = arith.addf %old, %seen : f32; memref.store %both, %sum[%c0] : m<4>\n"""
    source = kernel(fetch() + wait() + square() + send() + wait("%tag2[%c0]") + look)
    compiled = assert_computes(source, schedule(2, 2), lambda x, y: ([(x[:1, 0] ** 2).sum() * len(x), 0, 0, 0], x * x))  # fmt: skip
    assert order_of(compiled, 2) == "s" + "swusw" + "wusw"


NEST = fetch() + wait() + fold() + f"""scf.for %j = %c0 to %n step %c1 {{
    {fetch("%b[%c0]", "%y[%j, %c0]")}{wait()}{fold("%b")} }}"""  # fmt: skip


@slow
@pytest.mark.parametrize("loops", ["jk", "kj"])
def test_transfers_at_each_level_of_a_nest(loops):
    steps = NAMES + 'j = match("scf.for")[1]\nmultibuffer(a, 2)\nmultibuffer(b, 2)\n'
    steps += "".join(f"pipeline({loop})\n" for loop in loops)
    compiled = assert_computes(kernel(NEST), steps, lambda x, y: (folded([r for row in x for r in (row, *y)]), y), counts=range(4))  # fmt: skip
    assert order_of(compiled, 2) == "sswu" + "sswuwu" + "wu" + "sswuwu"


@slow
@pytest.mark.parametrize("end", ["%n", "%i"])
@pytest.mark.parametrize("grouped", [False, True])
def test_across_an_outer_loop(end, grouped):
    tile = SHARED if grouped else TILE
    body = (copy() + commit() + await_group() if grouped else fetch() + wait()) + fold(tile=tile)
    source = kernel(f"scf.for %k = %c0 to {end} step %c1 {{ {body} }}", tile=tile, loop="scf.for %i = %c0 to %n step %c1")  # fmt: skip
    steps = NAMES + 'j = match("scf.for")[1]\nmultibuffer(a, 3)\npipeline(j, across=k)'

    def expected(x, y):
        return folded([row for i in range(len(x)) for row in x[: i if end == "%i" else None]]), y

    order = order_of(assert_computes(source, steps, expected, counts=range(5)), 4)
    assert re.fullmatch("ss(swu)+wuwu", order)


@slow
@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("branches", [1, 2])
def test_under_a_condition(grouped, branches):
    tile = SHARED if grouped else TILE
    start, end = (copy() + commit(), await_group()) if grouped else (fetch(), wait())
    body = f"scf.if %odd {{ {start}{end}{fold(tile=tile)} }}"
    if branches == 2:
        kind = "!nvgpu.device.async.token"
        first = f"scf.if %odd {{ {start} }}"
        if grouped:
            first = f"""%maybe = scf.if %odd -> {kind} {{ {start} scf.yield %g : {kind} }}
              else {{ %none = ub.poison : {kind}; scf.yield %none : {kind} }}"""
        body = f"{first}\nscf.if %odd {{ {end.replace('%g', '%maybe')}{fold(tile=tile)} }}"
    compiled = assert_computes(kernel(ODD + body, tile=tile), schedule(3), lambda x, y: (folded(x[1::2]), y), counts=range(8))  # fmt: skip
    assert order_of(compiled, 6) == "sswuswuwu" and groups_left(compiled) == [2] * grouped


@slow
@pytest.mark.parametrize("grouped", [False, True])
def test_slots_of_the_kernels_own_need_no_ring(grouped):
    space = 3 if grouped else 1
    slots, slot = f"memref<12xf32, {space}>", f"memref<4xf32, strided<[1], offset: ?>, {space}>"
    move = copy(to="%slots[%at]") + await_group("%t") if grouped else fetch("%slots[%at]") + wait()
    body = f"""%slot = arith.remui %k, %c3 : index; %at = arith.muli %slot, %c4 : index
    {move.replace(SHARED if grouped else TILE, slots)}
    %row = memref.subview %slots[%at] [4] [1] : {slots} to {slot}\n{fold("%row", slot)}"""
    source = kernel(body, f"%slots = memref.alloc() : {slots}")
    assert order_of(assert_computes(source, NAMES + "pipeline(k, distance=2)"), 3) == "ssswuwuwu"
    assert "may touch the same memory" in str(refusal(source, NAMES + "pipeline(k, distance=3)"))


def test_tokens_rotate_and_num_groups_counts_the_groups_in_flight():
    compiled = assert_computes(GROUPED, schedule(3))
    assert groups_left(compiled) == [2]
    assert re.search(r"scf\.for .* iter_args.*token.*token", compiled.ir)


A, B = copy(), copy("%u", "%b[%c0]", SECOND)
USE_A, USE_B = fold(tile=SHARED), fold("%b", SHARED)
GROUPS = {
    "one group": (A + B + commit(tokens="%t, %u") + await_group() + USE_A + USE_B, {(3, 3): [2], (3, 2): [1], (3, 1): [0]}),
    "two groups": (A + commit() + B + commit("%h", "%u") + await_group(left=1) + USE_A + await_group("%h") + USE_B, {(3, 3): [5, 4], (3, 2): [4, 2], (2, 1): [2, 0]}),
    "one wait": (A + commit() + B + commit("%h", "%u") + await_group("%h") + USE_A + USE_B, {(2, 2): [2], (2, 3): [2]}),
}  # fmt: skip


@slow
@pytest.mark.parametrize("form, depths", [(f, d) for f in GROUPS for d in GROUPS[f][1]])
def test_several_groups(form, depths):
    body, counts = GROUPS[form]
    compiled = assert_computes(kernel(body, tile=SHARED), schedule(*depths), interleaved)
    assert groups_left(compiled) == counts[depths]


OUTSIDE = "%before = arith.subi %k, %c1 : index; %last = arith.maxsi %before, %c0 : index\n"
REFUSED = {
    "no wait": (kernel(fetch() + fold()), "may still be in flight", ["dma_start"]),
    "a wait that may be skipped": (kernel(ODD + fetch() + f"scf.if %odd {{ {wait()} }}\n" + fold()), "may still be in flight", ["dma_start", "dma_wait"]),
    "another tag": (kernel(ODD + fetch() + wait("%tag[%rest]") + fold()), "may still be in flight", ["dma_start", "dma_wait"]),
    "a wait after the loop": (kernel(fetch() + fold(), after=wait()), "may still be in flight", ["dma_start", "dma_wait"]),
    "a start before the loop": (kernel(fetch() + wait() + fold(), fetch("%b[%c0]", "%y[%c0, %c0]")), "starts outside it", ["%y[%c0, %c0]", "dma_wait"]),
    "a wrong count": (kernel(fetch() + wait(count="%c2") + fold()), "not sure to count all", ["dma_start", "dma_wait"]),
    "a tag that is read": (kernel(fetch() + wait() + "%v = memref.load %tag[%c0] : memref<2xi32>\n" + fold()), "more than tags", ["dma_start", "memref.load"]),
    "half a slot": (kernel(fetch(count="%c2") + wait(count="%c2") + fold()), "may read what it has not written", ["dma_start", "linalg.generic"]),
    "the row that was just sent": (kernel(OUTSIDE + fetch(at="%y[%last, %c0]") + wait() + square() + send() + wait("%tag2[%c0]")), "may touch the same memory", ["%y[%last", "%y[%k"]),
    "a run into the row that was just sent": (kernel(fetch(at="%y[%k, %c0]") + wait() + square() + send(to="%y[%k, %c1]") + wait("%tag2[%c0]")), "may touch the same memory", ["%y[%k, %c0]", "%y[%k, %c1]"]),
    "a group left in flight": (kernel(A + commit() + await_group(left=1) + USE_A, tile=SHARED), "may still be in flight", ["async_copy", "async_wait"]),
}  # fmt: skip


@pytest.mark.parametrize("case", REFUSED)
def test_refusals_name_both_ends(case):
    source, cause, lines = REFUSED[case]
    message = str(refusal(source, schedule()))
    assert cause in message and all(line in message for line in lines), message


@pytest.mark.parametrize(
    "source, options",
    [
        (PLAIN, 'engine="thread"'),
        (PLAIN, 'engine="prefetch"'),
        (PLAIN, 'engine="dma", start="begin", wait="end"'),
        (GROUPED, 'engine="dma"'),
    ],
)
def test_an_engine_cannot_take_the_transfers_over(source, options):
    assert "the kernel starts its own transfers" in str(refusal(source, schedule(options=options)))


@slow
def test_the_dma_engine_means_the_kernels_transfers():
    assert ti.compile(PLAIN, schedule(options='engine="dma"')).ir == ti.compile(PLAIN, schedule()).ir  # fmt: skip


@slow
def test_a_short_last_tile_of_several_rows():
    tile, row = "memref<3x4xf32, 1>", "memref<4xf32, strided<[1], offset: ?>, 1>"
    body = f"""%left = arith.subi %n, %k : index; %rows = arith.minsi %left, %c3 : index
    %count = arith.muli %rows, %c4 : index
    {fetch("%tile[%c0, %c0]", count="%count", tile=tile)}{wait(count="%count")}
    scf.for %r = %c0 to %rows step %c1 {{
      %row = memref.subview %tile[%r, 0] [1, 4] [1, 1] : {tile} to {row}\n{fold("%row", row)} }}"""
    source = kernel(body, f"%tile = memref.alloc() : {tile}", loop="scf.for %k = %c0 to %n step %c3")  # fmt: skip
    steps = NAMES + "multibuffer(allocations[4], 2, k)\npipeline(k)"
    assert order_of(assert_computes(source, steps), 4) == "sswuuuwu"


@slow
def test_groups_at_each_level_of_a_nest():
    inner = copy("%u", "%b[%c0]", "%y[%j, %c0]") + await_group("%u") + USE_B
    body = A + await_group("%t") + USE_A + f"scf.for %j = %c0 to %n step %c1 {{ {inner} }}"
    steps = NAMES + 'j = match("scf.for")[1]\nmultibuffer(a, 2)\nmultibuffer(b, 3)\npipeline(j)\npipeline(k)'  # fmt: skip
    compiled = assert_computes(kernel(body, tile=SHARED), steps, lambda x, y: (folded([r for row in x for r in (row, *y)]), y), counts=range(5))  # fmt: skip
    assert groups_left(compiled) == [1, 2]


@slow
def test_each_thread_of_a_parallel_loop_has_its_own_tags():
    allocations = f"%t = memref.alloc() : {TILE}; %g = memref.alloc() : memref<2xi32>\n"
    moves = fetch("%t[%c0]", tag="%g[%c0]") + wait("%g[%c0]") + square("%t", "%t")
    moves += send("%t[%c0]", tag="%g[%c0]") + wait("%g[%c0]")
    body = f"""{allocations}%first = arith.muli %p, %c4 : index; %next = arith.addi %first, %c4 : index
    %end = arith.minsi %next, %n : index; scf.for %k = %first to %end step %c1 {{ {moves} }}"""
    source = kernel(body, loop="scf.for %p = %c0 to %c2 step %c1")
    steps = NAMES + 'j = match("scf.for")[1]\nmultibuffer(allocations[4], 3)\npipeline(j)\nparallel(k, 2)'  # fmt: skip
    compiled = assert_computes(source, steps, lambda x, y: (np.zeros(4), x * x))
    assert compiled.ir.index("scf.parallel") < compiled.ir.index("xi8>")


def test_a_ring_of_tags_keeps_their_attributes():
    source = PLAIN.replace("%tag = memref.alloc()", '%tag = memref.alloc() {mine = "tags"}')
    assert re.search(r'mine = "tags"} : memref<\d+xi8>', ti.apply(source, schedule(3)).ir)


def test_a_hazard_between_the_ends_of_a_transfer_names_the_buffer():
    error = refusal(PLAIN, f"{NAMES}multibuffer(tag, 3)\npipeline(k)")
    assert any(note.startswith("buffer:") and "%a = " in note for note in error.notes)
