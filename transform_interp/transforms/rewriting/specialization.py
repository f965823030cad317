"""Fixes the ranks, sizes or values of the entry's arguments, and spreads that through the kernel.

Every loop, buffer and linalg op survives, so that a schedule matches what it does without this.
"""

from collections.abc import Sequence

import numpy as np
from mlir import ir
from mlir.dialects import arith, tensor

from ...analysis import effects
from ...ir import ops, places
from ...ir.handles import Tracker
from ...ir.loop import Loop
from ...program.request import Specialized
from ...support.errors import ArgumentError
from ...support.sources import Source
from . import build
from .loops import clone_ops, replace_by_iterations
from .passes import run_passes
from .pins import pinned
from .spreading import CASTS, retype, sharper, spread, update_signature

_MAX_AXES = 64
_SHORT_LISTS = [[length] for length in range(_MAX_AXES)]


def specialize(entry: ir.Operation, facts: Sequence[Specialized], source: Source) -> None:
    module = entry.parent
    for argument, fact in zip(ops.body(entry).arguments, facts):
        with ir.InsertionPoint.at_block_begin(ops.body(entry)), entry.location:
            if fact.shape is not None:
                # A size of 0 stays dynamic, or slices in loops that never run would be invalid.
                shape = [size if fact.value is not None else size or None for size in fact.shape]
                retype(argument, build.with_shape(argument.type, shape))
            if fact.value is not None:
                argument.replace_all_uses_with(_constant(argument.type, fact.value, entry))
    update_signature(entry)
    _check_casts(entry, source)
    shape_work = {
        inner for op in ops.walk(module) if _computes_shapes(op) for inner in ops.walk(op)
    }
    with pinned(set(ops.walk(module)) - shape_work, module):
        changed = True
        while changed:
            run_passes(module, "canonicalize")
            changed = any([spread(op) for op in ops.walk(module)])  # noqa: C419
            changed |= any([_unroll(op) for op in ops.walk(module)[::-1] if _computes_shapes(op)])  # noqa: C419
            _check_casts(entry, source)


def _computes_shapes(op: ir.Operation) -> bool:
    """Whether the op only makes sizes: a loop over the axes of an argument, or a list of sizes."""
    kinds = [getattr(kind, "element_type", kind) for kind in op.results.types]
    if not kinds or not all(isinstance(kind, ir.IndexType) for kind in kinds):
        return False
    if op.name not in ("scf.for", "tensor.generate"):
        return op.name in ("tensor.empty", "tensor.insert") and op.result.type.rank == 1
    inside = ops.walk(op)[1:]
    reads_axes = any(
        o.name.endswith(".dim") and ops.constant(o.operands[1]) is None for o in inside
    )
    return reads_axes and not effects.accesses(op)


def _unroll(op: ir.Operation) -> bool:
    """Once the number of axes is known, so that the sizes become constants too."""
    if op.name == "scf.for":
        values = Loop(op).static_bounds()
        if values is None or len(values) > _MAX_AXES:
            return False
        with op.location:
            replace_by_iterations(Tracker(), Loop(op), values)
        return True
    if op.name != "tensor.generate" or op.result.type.shape not in _SHORT_LISTS:
        return False
    *steps, end = ops.children(ops.body(op))
    sizes = []
    with ir.InsertionPoint(op), op.location:
        for position in range(op.result.type.shape[0]):
            mapping = {ops.body(op).arguments[0]: build.constant(position)}
            clone_ops(Tracker(), steps, mapping)
            sizes.append(mapping.get(end.operands[0], end.operands[0]))
        op.result.replace_all_uses_with(tensor.from_elements(op.result.type, sizes))
    op.erase()
    return True


def _constant(kind: ir.Type, data: bytes, entry: ir.Operation) -> ir.Value:
    shaped = isinstance(kind, ir.ShapedType)
    element, shape = (kind.element_type, kind.shape) if shaped else (kind, [])
    bits = getattr(element, "width", 64)
    raw = np.frombuffer(data, np.bool_ if bits == 1 else f"i{bits // 8}").copy()
    contents = ir.DenseElementsAttr.get(raw, type=None if bits == 1 else element, shape=shape)
    with ir.InsertionPoint.at_block_begin(ops.body(entry)):
        return arith.constant(kind, contents if shaped else contents.get_splat_value())


def _check_casts(entry: ir.Operation, source: Source) -> None:
    """Refuse ranks and axes that an op which always runs cannot take."""
    for op in ops.children(ops.body(entry)):
        if op.name in ("tensor.dim", "memref.dim") and ops.is_ranked(op.operands[0]):
            axis, rank = ops.constant(op.operands[1]), op.operands[0].type.rank
            if axis is not None and not 0 <= axis < rank:
                cause = f"an array of rank {rank} has no axis {axis}"
                raise ArgumentError(f"{cause}, for {places.mention(op, source)}")
        if op.name in (*CASTS, "memref.copy") or op.name.startswith(("arith.", "math.")):
            values = [*map(sharper, op.operands), *op.results]
            kinds = [value.type for value in values if ops.is_ranked(value)]
            other = next((kind for kind in kinds if kind.rank != kinds[0].rank), None)
            if other is not None:
                raise ArgumentError(
                    f"ranks disagree: {kinds[0].rank} and {other.rank} must be equal for "
                    + places.mention(op, source)
                )
