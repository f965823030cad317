"""Sends every start and wait of a build for `check` to the model in `tools/check/dma_model.py`.

A CPU would copy at the start and drop the wait, which would hide a wrong or missing wait.
"""

from mlir import ir
from mlir.dialects import arith, func

from ...ir import ops, places, transfers
from ...ir.transfers import Transfer
from ...program import check_sites
from ..context import TransformContext
from ..rewriting import build
from ..rewriting.transfers import address, drop_tokens, each_run, erase_all, in_bytes
from .trip_counts import declare_external


def declare_model(context: TransformContext) -> None:
    for name, arguments in check_sites.DMA_FUNCTIONS.items():
        declare_external(context, name, arguments)


def model_transfers(context: TransformContext) -> None:
    module = context.module
    if not any(op.name in transfers.ALL for op in ops.walk(module)):
        return
    declare_model(context)
    drop_tokens(module)
    for op in (op for op in ops.walk(module) if op.name in transfers.ALL):
        with ir.InsertionPoint(op), op.location:
            if (tag := transfers.tag_of(op)) is None:
                _grouped(op)
            else:
                place = places.place_of(op.location, context.source)
                _tagged(op, address(tag), place.line if place else 0)
    erase_all(module)


def _tagged(op: ir.Operation, tag: ir.Value, line: int) -> None:
    count = build.index(transfers.count_of(op))
    if op.name in transfers.WAITS:
        _call(check_sites.DMA_COUNT, tag, arith.subi(build.constant(0), count), line)
        _call(check_sites.DMA_WAIT, tag)
        return
    _call(check_sites.DMA_COUNT, tag, count, line)
    with each_run(Transfer(op)) as (source, destination, size):
        _call(check_sites.DMA_START, tag, destination, source, size, 1, size, size, 0, 0)


def _grouped(op: ir.Operation) -> None:
    if op.name == transfers.ASYNC_COMMIT:
        _call(check_sites.GROUP_COMMIT)
    elif op.name == transfers.ASYNC_WAIT:
        _call(check_sites.GROUP_WAIT, transfers.groups_left(op))
    else:
        transfer = Transfer(op)
        with each_run(transfer) as (source, destination, size):
            whole = in_bytes(transfer, transfer.count)
            _call(check_sites.GROUP_COPY, destination, source, size, whole)


def _call(function: str, *arguments: int | ir.Value) -> None:
    func.CallOp([], function, list(map(build.index, arguments)))
