"""Repairs ops that compute the right thing, but whose types MLIR's verifier rejects.

A rewrite may make some sizes static and not others, or leave an op with no iterations. Repairing
that in one place, just before upstream sees the kernel, spares each rewrite from these rules.
"""

from mlir import ir

from ...ir import ops
from ...ir.handles import Tracker
from ...ir.structured import Structured, is_structured
from . import build

# In these ops, a size must be static in all the operands that have it, or in none.
_STRICT = ("linalg.transpose", "linalg.broadcast", "linalg.reduce", "linalg.map")


def legalize(tracker: Tracker, module: ir.Operation) -> None:
    for op in ops.walk(module):
        if op.name == "tensor.insert_slice":
            _match_inserted_type(op)
    for op in reversed([op for op in ops.walk(module) if is_structured(op)]):
        linalg = Structured(op)
        extents = [_static_extent(linalg, dimension) for dimension in range(linalg.rank)]
        if 0 in extents:
            build.replace_uses(op.results, linalg.operands[linalg.outputs.start :])
            tracker.erase(op)
        elif op.name in _STRICT:
            with ir.InsertionPoint(op), op.location:
                _share_sizes(linalg, extents)


def _match_inserted_type(op: ir.Operation) -> None:
    """Casts the inserted tensor to the static sizes of the `insert_slice`.

    Upstream's canonicalizer moves constant sizes into that tensor's type, and then into the op. It
    skips the op if the slice is out of bounds, as one in dead code may be.
    """
    part, sizes = op.operands[0], list(op.attributes["static_sizes"])
    if part.type.rank == len(sizes) and part.type.shape != sizes:
        with ir.InsertionPoint(op), op.location:
            op.operands[0] = build.cast(part, build.with_shape(part.type, sizes))


def _static_extent(linalg: Structured, dimension: int) -> int:
    """The static size of the dimension; negative if it is dynamic in every operand."""
    return max(linalg.operands[n].type.shape[axis] for n, axis in linalg.sources_of(dimension))


def _share_sizes(linalg: Structured, extents: list[int]) -> None:
    op = linalg.op
    for number, (operand, subscripts) in enumerate(zip(linalg.operands, linalg.subscripts)):
        shape = [extents[subscript.dimension or 0] for subscript in subscripts]
        op.operands[number] = build.cast(operand, build.with_shape(operand.type, shape))
    for result, output in zip(op.results, linalg.outputs):
        uses, old_type = ops.uses(result), result.type
        result.set_type(op.operands[output].type)
        with ir.InsertionPoint.after(op):
            build.redirect(uses, build.cast(result, old_type))
