"""Expands one structured op on buffers into loops of loads and stores."""

from contextlib import ExitStack

from mlir import ir
from mlir.dialects import memref

from ...ir import ops
from ...ir.handles import Tracker
from ...ir.structured import Structured
from . import build
from .tiling import extent


def scalarize(tracker: Tracker, op: ir.Operation) -> ir.Operation:
    """Replaces `op`, which must have at least one dimension. Returns the outermost loop."""
    linalg, nest = Structured(op), []
    with ir.InsertionPoint(op), ExitStack() as inside:
        for size in [build.index(extent(linalg, d)) for d in range(linalg.rank)]:
            nest.append(inside.enter_context(build.inside(build.loop(0, size, 1))))
        point = {dimension: loop.induction for dimension, loop in enumerate(nest)}
        mapping = {}
        for number, (argument, operand) in enumerate(zip(linalg.body.arguments, linalg.operands)):
            if not ops.is_memref(operand):
                mapping[argument] = operand
            elif linalg.reads(number):
                mapping[argument] = memref.load(operand, build.subscripts(linalg, number, point))
        for inner in ops.walk(op):
            if inner.name == "linalg.index":
                inner.result.replace_all_uses_with(point[inner.attributes["dim"].value])
                tracker.erase(inner)
        for inner in ops.children(linalg.body)[:-1]:
            build.move_here(inner)
            build.remap(inner, mapping)
        for output, value in zip(linalg.outputs, linalg.yielded):
            at = build.subscripts(linalg, output, point)
            memref.StoreOp(mapping.get(value, value), linalg.operands[output], at)
    tracker.erase(op)
    return nest[0].op
