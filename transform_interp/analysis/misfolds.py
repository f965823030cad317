"""Valid ops that upstream's canonicalizer gets wrong or aborts on, so clean-ups must hide them."""

from mlir import ir

from ..ir import ops
from ..ir.loop import Loop
from ..ir.slices import Slice
from .bounds import equal
from .linear import destination, sizes_of

# With equal operands these fold to a constant, even one of a dynamic shape.
_CONSTANT_FOR_EQUAL_OPERANDS = ("arith.cmpi", "arith.subi", "arith.xori")


def is_folded_wrongly(op: ir.Operation) -> bool:
    name = op.name
    if name == "memref.subview":
        return op.result.type.rank < op.operands[0].type.rank and _drops_ambiguous_axes(Slice(op))
    if name == "scf.for":
        return any(_may_change_shape(Loop(op), result) for result in op.results)
    return name in _CONSTANT_FOR_EQUAL_OPERANDS and _is_dynamic_tensor(op.results[0])


def _is_dynamic_tensor(value: ir.Value) -> bool:
    return ops.is_tensor(value) and not value.type.has_static_shape


def _may_change_shape(loop: Loop, result: ir.Value) -> bool:
    """Upstream gives a carried tensor the static shape of its initial value, even if it changes."""
    if not _is_dynamic_tensor(result) or destination(result) is not None:
        return False
    carried, yielded = (values[ops.position(result)] for values in (loop.carried, loop.yielded))
    return not (ops.is_ranked(result) and all(map(equal, sizes_of(carried), sizes_of(yielded))))


def _drops_ambiguous_axes(part: Slice) -> bool:
    """If a subview keeps an axis of size 1, upstream infers the dropped axes from the strides.

    That fails for a strided subview, and where a kept axis has the stride of a dropped one.
    """
    sizes = [ops.constant(size) for size in part.sizes]
    strides = part.whole.type.get_strides_and_offset()[0]
    units = [axis for axis in part.kept if sizes[axis] == 1]
    dropped = [axis for axis in range(len(sizes)) if axis not in part.kept]
    return bool(units and not part.is_dense) or any(
        strides[kept] == strides[other] and set(sizes[min(kept, other) : max(kept, other)]) != {1}
        for kept in units
        for other in dropped
    )
