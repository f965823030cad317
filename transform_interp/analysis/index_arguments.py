"""Finds the arguments whose values become loop bounds, sizes or indices.

Random values for such an argument would run out of bounds, so the commands ask the user for it.
"""

from mlir import ir

from ..ir import affine, op_models, ops
from ..ir.structured import is_structured
from . import effects

# Prefixes of the ops whose index operands are indices, sizes or loop bounds.
_INDEXING = ("memref.", "tensor.", "bufferization.", "affine.", "scf.parallel", "scf.forall")


def index_arguments(entry: ir.Operation) -> set[int]:
    functions = ops.functions(entry.parent)
    return {
        number
        for number, argument in enumerate(ops.body(entry).arguments)
        if _holds_integers(argument.type) and _reaches_index(argument, functions)
    }


def _holds_integers(type_: ir.Type) -> bool:
    element = type_.element_type if isinstance(type_, ir.ShapedType) else type_
    is_integer = isinstance(element, ir.IntegerType) and element.width > 1
    return is_integer or isinstance(element, ir.IndexType)


def _reaches_index(argument: ir.Value, functions: dict[str, ir.Operation]) -> bool:
    reached, seen = [argument], {argument}
    for value in reached:
        for op, number in ops.uses(value):
            if _is_index_or_bound(op, number, value):
                return True
            for derived in _derived(op, number, functions):
                if derived not in seen and _holds_integers(derived.type):
                    seen.add(derived)
                    reached.append(derived)
    return False


def _is_index_or_bound(op: ir.Operation, number: int, value: ir.Value) -> bool:
    if op.name == "scf.for":
        return number < 3
    if op.name == "scf.while":
        return True
    if op.name in ("vector.gather", "vector.scatter") and isinstance(value.type, ir.VectorType):
        return True
    if not isinstance(value.type, ir.IndexType):
        return False
    widened = ops.producer(value, "arith.index_castui")
    if widened is not None and op.name in ("tensor.extract", "memref.load"):
        width = getattr(widened.operands[0].type, "width", 64)
        return op.operands[0].type.shape[number - 1] < 2**width  # else every value is in bounds
    stored = number == 0 and op.name in op_models.STORES
    if stored or op.name in affine.ARITHMETIC or op.name.endswith("yield"):
        return False
    return op.name in op_models.LOADS_AND_STORES or op.name.startswith(_INDEXING)


def _derived(op: ir.Operation, number: int, functions: dict[str, ir.Operation]) -> list[ir.Value]:
    if op.name in ("memref.dim", "tensor.dim"):
        return []
    if op.name == "scf.for":
        return [ops.body(op).arguments[number - 2], op.results[number - 3]]
    if op.name == "scf.yield" and op.parent.name == "scf.for":
        return _derived(op.parent, number + 3, functions)
    if op.name == "scf.yield" and op.parent.name == "scf.while":
        return [ops.body(op.parent).arguments[number]]
    if op.name == "scf.condition" and number:
        return [ops.body(op.parent, 1).arguments[number - 1], op.parent.results[number - 1]]
    if op.name == "affine.yield" and op.parent.name == "affine.for":
        return [ops.body(op.parent).arguments[number + 1], op.parent.results[number]]
    if is_structured(op):
        return [ops.body(op).arguments[number]]
    if op.name == "func.call" and ops.has_body(callee := functions[ops.callee_name(op)]):
        return [ops.body(callee).arguments[number], *op.results]
    holder = op.parent if op.name.endswith("yield") else op
    return [*holder.results, *map(effects.underlying, effects.written_buffers(holder))]
