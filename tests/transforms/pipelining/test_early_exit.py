"""Pipelines of while loops whose condition depends on data."""

import numpy as np
import pytest
from helpers.kernel_text import function
from helpers.running import ints, outputs, program_of, refusal
from helpers.streams import LINE, SRC, SUM, fold, load, timeline

import transform_interp as ti

slow = pytest.mark.slow
LINKS = "memref<?xindex>"
OPTIONS = ["", *(pytest.param(f'engine="{e}"', marks=slow) for e in ("thread", "dma"))]


def while_loop(test, body, extra=""):
    """`test` defines %go from the counter %i, and `body` defines %next from the counter %k."""
    return function(
        f"(%sum: {SUM}, %src: {SRC}{extra}) -> index",
        f"""%rows = memref.dim %src, %c0 : {SRC}; %buf = memref.alloc() : {SUM}
        %r = scf.while (%i = %c0) : (index) -> index {{ {test}; scf.condition(%go) %i : index
        }} do {{ ^bb0(%k: index): {body}; scf.yield %next : index }}
        return %r : index""",
    )


def schedule(options="", depth=3):
    return f'multibuffer(match("memref.alloc"), {depth})\npipeline(match("scf.while"), {options})'


COUNT = "%next = arith.addi %k, %c1 : index"
SMALL = f"%first = memref.load %sum[%c0] : {SUM}; %small = arith.cmpi slt, %first, %limit : i32"
BOUNDED = f"{SMALL}; %more = arith.cmpi slt, %i, %rows : index; %go = arith.andi %more, %small : i1"


def until_large(rows, limit):
    """Each total, from the first, which is zero."""
    totals = [np.zeros(8, np.int32)]
    while len(totals) <= len(rows) and totals[-1][0] < limit:
        totals.append(3 * totals[-1] + rows[len(totals) - 1])
    return totals


@pytest.mark.parametrize("options", OPTIONS)
def test_a_walk_along_links_fetches_no_row_too_many(options):
    walk = f"{load()}{fold()}%next = memref.load %links[%k] : {LINKS}"
    source = while_loop("%go = arith.cmpi sge, %i, %c0 : index", walk, f", %links: {LINKS}")
    kernel, rows = ti.compile(source, schedule(options)), ints(5, 8)
    for path in ([0], [0, 4], [0, 3, 1], [0, 2, 4, 1, 3]):
        links, expected = np.full(5, 1 << 40), np.zeros(8, np.int32)
        links[path] = [*path[1:], -7]
        last, total, *_ = outputs(kernel, expected, rows, links)
        for row in rows[path]:
            expected = 3 * expected + row
        assert last == -7
        np.testing.assert_array_equal(total, expected)
    assert [ring.ahead for ring in program_of(source, schedule(options)).rings] == [2]


@pytest.mark.parametrize("options", [*OPTIONS, pytest.param('engine="prefetch"', marks=slow)])
def test_a_fetch_that_cannot_fault_runs_ahead_of_a_test_of_the_result(options):
    source = while_loop(BOUNDED, load() + fold() + COUNT, ", %limit: i32")
    kernel = ti.compile(source, schedule(options))
    for rows in (ints(count, 8, low=1) for count in (0, 1, 2, 3, 7)):
        for limit in (0, 1, 20, 100, 10**6):
            totals = until_large(rows, limit)
            count, total, _ = outputs(kernel, totals[0], rows, limit)
            assert count == len(totals) - 1
            np.testing.assert_array_equal(total, totals[-1])
    assert [ring.ahead for ring in program_of(source, schedule(options)).rings] == [2]
    assert "scf.while" in kernel.ir


@slow
def test_the_order_of_fetches_around_an_exit():
    source = while_loop(BOUNDED, load() + fold() + COUNT, ", %limit: i32")
    source = source.replace(" -> index {", " {", 1).replace("return %r : index", "return")
    kernel = ti.compile(source, schedule())
    assert timeline(kernel, np.zeros(8, np.int32), np.ones((9, 8), np.int32), 4) == "cccucu"


@slow
@pytest.mark.parametrize("options", OPTIONS)
def test_write_backs_complete_after_an_exit(options):
    back = f"""%out = memref.alloc() : {SUM}; linalg.add ins(%sum, %sum : {SUM}, {SUM}) outs(%out : {SUM})
    %to = memref.subview %y[%k, 0] [1, 8] [1, 1] : {SRC} to {LINE}
    linalg.copy ins(%out : {SUM}) outs(%to : {LINE})\n"""
    source = while_loop(BOUNDED, load() + fold() + back + COUNT, f", %y: {SRC}, %limit: i32")
    kernel, rows = ti.compile(source, schedule(options)), ints(6, 8, low=1)
    assert [ring.behind for ring in program_of(source, schedule(options)).rings] == [0, 2]
    for limit in (0, 1, 20, 100, 10**6):
        first, *totals = until_large(rows, limit)
        expected = np.zeros_like(rows)
        expected[: len(totals)] = 2 * np.reshape(totals, (-1, 8))
        np.testing.assert_array_equal(outputs(kernel, first, rows, rows * 0, limit)[3], expected)


@pytest.mark.parametrize(
    "test, index",
    [
        (f"{SMALL}; %go = arith.andi %small, %small : i1", "%j = arith.addi %k, %c0 : index"),
        (BOUNDED, "%j = arith.addi %k, %c1 : index"),
        pytest.param(BOUNDED, "%j = arith.divui %c0, %k : index", marks=slow),
    ],
    ids=["no bound", "past the bound", "division"],
)
def test_a_fetch_that_might_fault_is_refused(test, index):
    source = while_loop(test, f"{index}; {load(index='j')}{fold()}{COUNT}", ", %limit: i32")
    assert "an iteration that never comes" in str(refusal(source, schedule()))


def test_the_steady_state_of_such_a_loop_is_unknown():
    source = while_loop(BOUNDED, load() + fold() + COUNT, ", %limit: i32")
    message = str(refusal(source, schedule("peel=true")))
    assert "not counted" in message and "leave out 'peel'" in message
    assert "kernel: scf.while" in message


def test_a_stage_of_a_dead_op_is_refused_in_plain_words():
    dead = "%dead = arith.muli %k, %k {dead} : index\n"
    source = while_loop(BOUNDED, load() + fold() + dead + COUNT, ", %limit: i32")
    stages = 'stages=[match("linalg.copy"), match("arith.muli", attr="dead")]'
    assert "never used" in refusal(source, f'pipeline(match("scf.while"), {stages})').cause
