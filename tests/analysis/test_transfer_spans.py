"""The elements that a transfer moves, and the accesses that its start and its wait have."""

import pytest
from helpers.parsed import Parsed

from transform_interp.analysis import effects
from transform_interp.analysis.linear import linear
from transform_interp.analysis.transfer_spans import moved_span
from transform_interp.ir.transfers import Transfer

ROWS, ANY, TAG = "memref<?x8xf32>", "memref<?x?xf32>", "memref<2xi32>"
GAPS, LOCAL = "memref<4x4xf32, strided<[8, 1]>>", "memref<64xf32, 1>"
WAIT = f"memref.dma_wait %tag[%c0], %c4 : {TAG} // wait"


def parsed(source, type_, count, strides="", after=""):
    body = f"""%local = memref.alloc() : {LOCAL}
    %tag = memref.alloc() : {TAG}
    %width = memref.dim %any, %c1 : {ANY}
    %area = arith.muli %n, %width : index
    %eights = arith.muli %n, %c8 : index
    %few = arith.minui %n, %c16 : index
    %gaps = memref.subview %rows[0, 0] [4, 4] [1, 1] : {ROWS} to {GAPS}
    memref.dma_start {source}, %local[%c0], {count}, %tag[%c0]{strides} : {type_}, {LOCAL}, {TAG} // start
    {after}"""
    return Parsed(f"%rows: {ROWS}, %any: {ANY}, %k: index, %n: index", body)


@pytest.mark.parametrize(
    "source, type_, count, strides, exact, enclosing",
    [
        ("%rows[%k, %c2]", ROWS, "%c6", "", [1, 6], [1, 6]),
        ("%rows[%k, %c2]", ROWS, "%c8", "", None, None),
        ("%rows[%k, %c0]", ROWS, "%c16", "", [2, 8], [2, 8]),
        ("%rows[%k, %c0]", ROWS, "%eights", "", ["n", 8], ["n", 8]),
        ("%rows[%k, %c0]", ROWS, "%few", "", None, [2, 8]),
        ("%any[%k, %c0]", ANY, "%c4", "", None, None),
        ("%any[%k, %c0]", ANY, "%width", "", [1, "width"], [1, "width"]),
        ("%any[%k, %c0]", ANY, "%area", "", ["n", "width"], ["n", "width"]),
        ("%gaps[%c0, %c0]", GAPS, "%c8", "", None, None),
        ("%rows[%k, %c4]", ROWS, "%c12", ", %c8, %c4", [3, 4], [3, 4]),
        ("%rows[%k, %c6]", ROWS, "%c12", ", %c8, %c4", None, None),
        ("%rows[%k, %c0]", ROWS, "%c16", ", %c16, %c8", None, [3, 8]),
    ],
)
def test_the_box_of_a_run(source, type_, count, strides, exact, enclosing):
    kernel = parsed(source, type_, count, strides)
    for exactly, sizes in ((True, exact), (False, enclosing)):
        span = moved_span(Transfer(kernel.op("start")).source, exactly)
        wanted = sizes and [linear(kernel[n] if isinstance(n, str) else n) for n in sizes]
        assert (span and span[1]) == wanted


def test_a_run_across_the_gaps_of_a_view_reads_the_whole_buffer():
    kernel = parsed("%gaps[%c0, %c0]", GAPS, "%c8", after=WAIT)
    assert effects.own_accesses(kernel.op("start"))[0].buffer == kernel["rows"]


@pytest.mark.parametrize(
    "after, verbs, is_paired",
    [
        (WAIT, ["read", "write", "update"], True),
        (WAIT.replace("[%c0]", "[%k]"), ["read", "write", "update"], False),
        (WAIT.replace("[%c0]", "[%c1]"), ["update"], False),
    ],
)
def test_a_wait_has_the_accesses_of_the_transfers_that_it_may_complete(after, verbs, is_paired):
    kernel = parsed("%rows[%k, %c0]", ROWS, "%c4", after=after)
    accesses = effects.own_accesses(kernel.op("wait"))
    assert [access.verb for access in accesses] == verbs
    assert (accesses[0].side is not None) == is_paired
