"""Numbers the ops of the user's kernel for `profile`, and records the work of each."""

from dataclasses import dataclass
from itertools import pairwise

from mlir import ir

from ...analysis.op_work import WorkReader, makes_tensor, operations_of
from ...ir import ops, origins, places, source_locations
from ...ir.loop import LOOPS
from ...ir.structured import is_structured
from ...program.profiling import KernelOps, Probes, SourceOp
from ..context import TransformContext

_WITH_OWN_BODY = ("linalg.generic", "linalg.reduce", "linalg.map")
_COARSE = ("func.call", "memref.copy", "tensor.insert_slice")


@dataclass
class SourceOps:
    kernel: KernelOps | None = None
    probes: Probes | None = None  # once the backend has added them


def number_source_ops(context: TransformContext) -> None:
    listed: list[SourceOp] = []
    numbers: dict[ir.Operation, int] = {}
    functions = ops.functions(context.module).values()
    pending = [op for function in functions for op in _inside(function)][::-1]
    while pending:
        op = pending.pop()
        is_one = _is_one_op(op)
        numbers.update(dict.fromkeys(ops.walk(op) if is_one else [op], len(listed)))
        place = places.place_of(op.location, context.source)
        listed.append(SourceOp(op.name, place, tuple(source_locations.names(op)), _body(op)))
        pending += [] if is_one else _inside(op)[::-1]
    reader = WorkReader(context.entry, context.source, numbers)
    kernel = KernelOps(tuple(listed), reader.op_work(), reader.visible, reader.rules())
    context.state(SourceOps).kernel = kernel
    for op, number in numbers.items():
        origins.note_op(op, number)


def _body(op: ir.Operation) -> tuple[str, ...]:
    inside = ops.walk(op) if op.name in _WITH_OWN_BODY else []
    return tuple(
        dict.fromkeys(each.name.partition(".")[2] for each in inside if operations_of(each))
    )


def _inside(op: ir.Operation) -> list[ir.Operation]:
    return [child for block in ops.blocks(op) for child in ops.children(block)]


def _is_one_op(op: ir.Operation) -> bool:
    """A linalg op counts as one with its body, and so does a single nest of hand-written loops."""
    if op.name not in LOOPS:
        return is_structured(op) or makes_tensor(op)
    everything = ops.walk(op)
    if any(inner.name.startswith("linalg.") or inner.name in _COARSE for inner in everything):
        return False
    loops = [inner for inner in everything if inner.name in LOOPS]
    return all(ops.contains(outer, inner) for outer, inner in pairwise(loops))
