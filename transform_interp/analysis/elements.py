"""The elements that one scalar or vector load or store touches."""

from mlir import ir

from ..ir import op_models, ops
from .bounds import at_most
from .linear import Linear, affine_results, linear
from .windows import Window, window_of

Span = tuple[list[Linear], list[Linear]]


def element_box(op: ir.Operation, view: ir.Value) -> Window | None:
    span = element_span(op, view)
    return None if span is None else window_of(view).narrowed(*span)


def element_span(op: ir.Operation, view: ir.Value, exactly: bool = True) -> Span | None:
    """The offsets and sizes, in the axes of `view`, of the box that `op` touches, if it is a box.

    Unless `exactly`, a box that contains the touched elements will do.
    """
    operands = list(op.operands)
    rank, first = view.type.rank, operands.index(view) + 1
    offsets: list[Linear | None] = [linear(index) for index in operands[first : first + rank]]
    sizes = [Linear(1)] * rank
    if op.name in ("affine.load", "affine.store"):
        offsets = affine_results(op, operands[first:])
    elif op.name.startswith("vector.") and op.name.endswith(("load", "store", "read", "write")):
        lengths = _vector_lengths(op, operands[first + rank :], exactly)
        if lengths is None:
            return None
        if isinstance(element := view.type.element_type, ir.VectorType):
            lengths = lengths[: len(lengths) - element.rank]  # the other axes lie in one element
        axes = list(range(rank - len(lengths), rank))
        if "permutation_map" in op.attributes:
            results = op.attributes["permutation_map"].value.results
            axes = [r.position if isinstance(r, ir.AffineDimExpr) else -1 for r in results]
        if axes != sorted(axes) or any(axis < 0 for axis in axes):
            return None
        for axis, length in zip(axes, lengths):
            sizes[axis] = length
    elif not (op.name.startswith("memref.") and has_indices(op)):
        return None
    known = [offset for offset in offsets if offset is not None]
    return (known, sizes) if len(known) == rank else None


def has_indices(op: ir.Operation) -> bool:
    return isinstance(op_models.of(op), op_models.Indexed) or op.name == "memref.prefetch"


def stops_at_view_end(op: ir.Operation) -> bool:
    """Whether the op is a transfer that may run over the end of its view, and stops there."""
    return op.name.startswith("vector.transfer") and not all(op.attributes["in_bounds"])


def _vector_lengths(
    op: ir.Operation, trailing: list[ir.Value], exactly: bool
) -> list[Linear] | None:
    vectors = [v for v in (*op.results, *op.operands) if isinstance(v.type, ir.VectorType)]
    if op.name in ("vector.expandload", "vector.compressstore") or vectors[0].type.scalable:
        return None
    masks = [value for value in trailing if isinstance(value.type, ir.VectorType)][:1]
    masks += [op.parent.operands[0]] if op.parent.name == "vector.mask" else []
    full = [Linear(length) for length in vectors[0].type.shape]
    if not masks:
        return full
    if mask := ops.producer(masks[0], "vector.create_mask", "vector.constant_mask"):
        lengths = [linear(n) for n in list(mask.operands) or mask.attributes["mask_dim_sizes"]]
        if all(map(at_most, lengths, full)):
            return lengths
    return None if exactly else full
