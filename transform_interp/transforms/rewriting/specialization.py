"""Fixes the ranks, sizes or values of the entry's arguments, and propagates them.

Every loop, buffer and linalg op survives, so a schedule matches the same ops as it otherwise would.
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
from .shape_propagation import CASTS, propagate_shapes, refined, retype, update_signature

_MAX_AXES = 64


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
    _check_ranks(entry, source)
    shape_ops = {
        op for outer in filter(_computes_shapes, ops.walk(module)) for op in ops.walk(outer)
    }
    with pinned(set(ops.walk(module)) - shape_ops, module):
        changed = True
        while changed:
            run_passes(module, "canonicalize")
            changes = [propagate_shapes(op) for op in ops.walk(module)]
            changes += [_unroll(op) for op in reversed(ops.walk(module)) if _computes_shapes(op)]
            changed = any(changes)
            _check_ranks(entry, source)


def _computes_shapes(op: ir.Operation) -> bool:
    """Whether the op only makes sizes: a loop over the axes of an argument, or a list of sizes."""
    types = [getattr(type_, "element_type", type_) for type_ in op.results.types]
    if not types or not all(isinstance(type_, ir.IndexType) for type_ in types):
        return False
    if op.name not in ("scf.for", "tensor.generate"):
        return op.name in ("tensor.empty", "tensor.insert") and op.result.type.rank == 1
    axes = [inner.operands[1] for inner in ops.walk(op) if inner.name.endswith(".dim")]
    return any(ops.constant(axis) is None for axis in axes) and not effects.accesses(op)


def _unroll(op: ir.Operation) -> bool:
    """Unrolls a shape computation whose length is known, so that the sizes in it can fold."""
    if op.name == "scf.for":
        values = Loop(op).static_bounds()
        if values is None or len(values) > _MAX_AXES:
            return False
        with op.location:
            replace_by_iterations(Tracker(), Loop(op), values)
        return True
    shape = op.result.type.shape
    if op.name != "tensor.generate" or len(shape) != 1 or not 0 <= shape[0] < _MAX_AXES:
        return False
    *body, end = ops.children(ops.body(op))
    sizes = []
    with ir.InsertionPoint(op), op.location:
        for position in range(shape[0]):
            mapping = {ops.body(op).arguments[0]: build.constant(position)}
            clone_ops(Tracker(), body, mapping)
            sizes.append(mapping.get(end.operands[0], end.operands[0]))
        op.result.replace_all_uses_with(tensor.from_elements(op.result.type, sizes))
    op.erase()
    return True


def _constant(type_: ir.Type, data: bytes, entry: ir.Operation) -> ir.Value:
    shaped = isinstance(type_, ir.ShapedType)
    element, shape = (type_.element_type, type_.shape) if shaped else (type_, [])
    bits = getattr(element, "width", 64)
    raw = np.frombuffer(data, np.bool_ if bits == 1 else f"i{bits // 8}").copy()
    contents = ir.DenseElementsAttr.get(raw, type=None if bits == 1 else element, shape=shape)
    with ir.InsertionPoint.at_block_begin(ops.body(entry)):
        return arith.constant(type_, contents if shaped else contents.get_splat_value())


def _check_ranks(entry: ir.Operation, source: Source) -> None:
    """Raises if an op that always runs cannot take the ranks that the arguments now have."""
    for op in ops.children(ops.body(entry)):
        if op.name in ("tensor.dim", "memref.dim") and ops.is_ranked(op.operands[0]):
            axis, rank = ops.constant(op.operands[1]), op.operands[0].type.rank
            if axis is not None and not 0 <= axis < rank:
                cause = f"an array of rank {rank} has no axis {axis}"
                raise ArgumentError(f"{cause}, for {places.mention(op, source)}")
        if op.name in (*CASTS, "memref.copy") or op.name.startswith(("arith.", "math.")):
            values = [*map(refined, op.operands), *op.results]
            ranks = list(dict.fromkeys(value.type.rank for value in values if ops.is_ranked(value)))
            if len(ranks) > 1:
                cause = f"ranks disagree: {ranks[0]} and {ranks[1]} must be equal"
                raise ArgumentError(f"{cause} for {places.mention(op, source)}")
