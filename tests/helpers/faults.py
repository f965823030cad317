"""Jobs for a worker that compile with a fault planted in the compiler."""

import ctypes
import dataclasses
import importlib
from unittest import mock

from mlir import ir
from mlir.dialects import func, memref

from transform_interp.analysis.dependence import Dependences
from transform_interp.analysis.linear import Linear
from transform_interp.driver import compiler
from transform_interp.ir import ops, transfers
from transform_interp.transforms.dma import blocks, forms, lowering
from transform_interp.transforms.pipelining import own_transfers
from transform_interp.transforms.pipelining.branches import clone_slice
from transform_interp.transforms.pipelining.peeling import peel_loop
from transform_interp.transforms.pipelining.queues import Queue
from transform_interp.transforms.pipelining.ring import make_ring
from transform_interp.transforms.pipelining.timetable import make_timetable
from transform_interp.transforms.rewriting import build
from transform_interp.transforms.rewriting.tiling import tile_dimension


def _abort(*_):
    return ir.Attribute.parse("18446744073709551616999 : i128").value  # fails an assertion


def _bug(*_):
    raise KeyError("planted")


def _hang(*_):
    ctypes.PyDLL(None).sleep(600)  # holds the GIL, as MLIR does


def _a_slot_too_few(context, allocation, loop, depth):
    return make_ring(context, allocation, loop, depth - 1)


def _without_waits(for_fetches):
    def planted(plan, in_order):
        timetable = make_timetable(plan, in_order)
        kept = (e for e in timetable.before if e.starts or (e.stage.distance > 0) != for_fetches)
        return dataclasses.replace(timetable, before=tuple(kept))

    return planted


def _one_past_the_end(iteration, total):
    return build.compare("ule", iteration, total)


class _WrongTag(forms.ModelCalls):
    def wait(self, number, total):
        super().wait(build.constant(0), total)


class _CountsOne(forms.DmaOps):
    def wait(self, number, total):
        memref.DmaWaitOp(self.tags, [number], build.constant(1))


def _waits_on_channel_zero(context, controller, scope, make=lowering.form_for):
    form = make(context, controller, scope)
    form.wait = make(context, dataclasses.replace(controller, channel=0), scope).wait
    return form


def _not_split(source, target, controller, rank, emit):
    blocks.cut(source, target, type(controller)(), rank, emit)


def _of_a_higher_rank(source, target, controller, rank, emit):
    def deepened(block):
        once = blocks.Axis(Linear(1), (Linear(1), Linear(1)), 1)
        emit(dataclasses.replace(block, levels=[once] * rank))

    blocks.cut(source, target, controller, rank, deepened)


def _short_rows(source, target, controller, rank, emit):
    def shortened(block):
        emit(dataclasses.replace(block, length=block.length - 1))

    blocks.cut(source, target, controller, rank, shortened)


def _waits_too_late(aliasing, copy, find=lowering.find_waits):
    waits = find(aliasing, copy)
    return dataclasses.replace(waits, last=ops.terminator(waits.last.block))


def _dma_ops_as_calls(module):
    """Not a fault: hands `memref.dma_start` and `dma_wait` to the tests' DMA model."""
    index = ir.IndexType.get()
    with ir.InsertionPoint(ops.body(module)):
        func.FuncOp(f"{MODEL}start", ([index] * 9, []), visibility="private")
        func.FuncOp(f"{MODEL}wait_for", ([index] * 2, []), visibility="private")
    for op in (op for op in ops.walk(module) if op.name.startswith("memref.dma_")):
        operands = list(op.operands)
        with ir.InsertionPoint(op):
            if op.name == "memref.dma_wait":
                tag = build.address(operands[0], operands[1:2])[0]
                func.CallOp([], f"{MODEL}wait_for", [tag, operands[2]])
            else:
                half = 1 + operands[0].type.rank
                parts = operands[:half], operands[half : 2 * half], operands[-2:]
                source, target, tag = (build.address(view, at)[0] for view, *at in parts)
                size = build.constant(ops.element_bytes(operands[0].type.element_type))
                one_by_one = [size, operands[-3], size, size]
                func.CallOp([], f"{MODEL}start", [tag, target, source, *one_by_one, size, size])
        op.erase()


# With this prefix, the compiler leaves a function to the loader.
MODEL = "transform_interp_thread_model_"


def _invalid_tile(op, dimension, step):
    """Loops that end in the wrong way, which only MLIR's verifier notices."""
    loop = tile_dimension(op, dimension, step)
    if step == 7:
        build.set_operands(loop.terminator, [loop.induction])
    return loop


class _LosesWaits(own_transfers.OwnTransfers):
    def close(self):
        for op in self.body.ops:
            if op.name in transfers.WAITS:
                with ir.InsertionPoint(op), build.only_if(build.constant(0, _bit())):
                    build.move_here(op)


class _OneGroupTooMany(own_transfers.OwnTransfers):
    def close(self):
        for op in (op for op in self.body.ops if op.name == transfers.ASYNC_WAIT):
            count = op.attributes["numGroups"]
            op.attributes["numGroups"] = ir.IntegerAttr.get(count.type, count.value + 1)


class _NoEmptyGroups(own_transfers.OwnTransfers):
    def if_absent(self, stage):
        return None


class _OneTag(own_transfers.OwnTransfers):
    def prepare(self, timetable):
        single = build.allocate([2], ir.IntegerType.get_signless(32), None).result
        for tag in filter(None, map(transfers.tag_of, self.body.ops)):
            tag.op.operands[tag.number] = single


def _bit():
    return ir.IntegerType.get_signless(1)


def _opens_every_branch(tracker, body, positions, cloned, *more):
    true = build.constant(1, ir.IntegerType.get_signless(1))
    clones = clone_slice(tracker, body, positions, cloned, *more)
    for branch in (op for op in clones if op.name == "scf.if"):
        branch.operands[0] = true
    return clones


class _ShortQueue(Queue):
    def at(self, offset):
        return super().at(offset or 1)


class _NeverDependent(Dependences):
    def may_touch_same_element(self, *_):
        return False


def _runs_once(condition):
    return build.only_if(condition())


def _peels_too_little(tracker, op, reach):
    peel_loop(tracker, op, dataclasses.replace(reach, later=build.constant(1)))


def _all_at_zero(items, rivals):
    return dict.fromkeys(items, 0)


FAULTS = {
    "a moved copy with no guard": (
        "transforms.pipelining.emission",
        "clone_slice",
        _opens_every_branch,
    ),
    "a queue one entry short": ("transforms.pipelining.emission", "Queue", _ShortQueue),
    "a cursor that stops at an empty row": (
        "transforms.pipelining.cursor",
        "while_loop",
        _runs_once,
    ),
    "a steady state too long": ("transforms.pipelining.emission", "peel_loop", _peels_too_little),
    "no test of own slots": ("transforms.pipelining.hazards", "Dependences", _NeverDependent),
    "own waits are lost": ("schedule.statements.pipeline_loop", "OwnTransfers", _LosesWaits),
    "one group too many": ("schedule.statements.pipeline_loop", "OwnTransfers", _OneGroupTooMany),
    "no empty groups": ("schedule.statements.pipeline_loop", "OwnTransfers", _NoEmptyGroups),
    "one tag for all slots": ("schedule.statements.pipeline_loop", "OwnTransfers", _OneTag),
    "buffers always share bytes": ("transforms.memories.packing", "_first_fit", _all_at_zero),
    "invalid IR": ("transforms.rewriting.tiling", "tile_dimension", _invalid_tile),
    "abort in the lowering": ("backends.cpu.jobs", "submit_jobs", _abort),
    "a bug": ("schedule.statements.canonicalize", "clean_up", _bug),
    "a bug in the lowering": ("backends.cpu.compiler", "lower_transfers", _bug),
    "abort": ("schedule.statements.canonicalize", "clean_up", _abort),
    "hang": ("schedule.statements.canonicalize", "clean_up", _hang),
    "a slot too few": ("schedule.statements.multibuffer", "make_ring", _a_slot_too_few),
    "no wait for a fetch": (
        "transforms.pipelining.emission",
        "make_timetable",
        _without_waits(True),
    ),
    "no wait for a write-back": (
        "transforms.pipelining.emission",
        "make_timetable",
        _without_waits(False),
    ),
    "a fetch past the end": ("transforms.pipelining.emission", "exists", _one_past_the_end),
    "a prefetch past the end": ("backends.cpu.lookahead", "exists", _one_past_the_end),
    "a DMA wait for the wrong tag": ("transforms.dma.lowering", "ModelCalls", _WrongTag),
    "a DMA wait that counts one": ("transforms.dma.lowering", "DmaOps", _CountsOne),
    "DMA rows that are too short": ("transforms.dma.forms", "cut", _short_rows),
    "a DMA wait after the use": ("transforms.dma.lowering", "find_waits", _waits_too_late),
    "a DMA wait on the wrong channel": (
        "transforms.dma.lowering",
        "form_for",
        _waits_on_channel_zero,
    ),
    "a DMA transfer that is not split": ("transforms.dma.forms", "cut", _not_split),
    "a DMA transfer of too high a rank": ("transforms.dma.forms", "cut", _of_a_higher_rank),
    "DMA ops as calls": ("backends.cpu.compiler", "lower_transfers", _dma_ops_as_calls),
}


def build_with_fault(fault, request):
    module, name, planted = FAULTS[fault]
    with mock.patch.object(importlib.import_module(f"transform_interp.{module}"), name, planted):
        return compiler.build(request)
