"""Fixes the ranks, sizes or values of the entry's arguments, and spreads that through the kernel.

Every loop, buffer and linalg op survives, so that a schedule matches what it does without this.
"""

from collections.abc import Sequence

import numpy as np
from mlir import ir
from mlir.dialects import arith, tensor

from ..analysis import effects
from ..errors import ArgumentError
from ..handles.pins import PIN, pinned
from ..handles.tracker import Tracker
from ..payload import ops, places
from ..payload.loop import Loop
from ..request import Specialized
from ..sources import Source
from . import build
from .loops import clone_body, clone_ops
from .passes import run_passes

_CASTS = ("tensor.cast", "memref.cast")
_TAKE_ANY_RANK = (
    *(f"{dialect}.{name}" for dialect in ("tensor", "memref") for name in ("rank", "reshape")),
    *("memref.copy", "shape.shape_of"),
)
_MOST_AXES = 64
_SHORT_LISTS = [[length] for length in range(_MOST_AXES)]
_DYNAMIC = ir.ShapedType.get_dynamic_size()


def specialize(entry: ir.Operation, facts: Sequence[Specialized], source: Source) -> None:
    module = entry.parent
    for argument, fact in zip(ops.body(entry).arguments, facts):
        with ir.InsertionPoint.at_block_begin(ops.body(entry)), entry.location:
            if fact.shape is not None:
                # A size of 0 stays dynamic, or slices in loops that never run would be invalid.
                shape = [size if fact.value is not None else size or None for size in fact.shape]
                _retype(argument, _with_shape(argument.type, shape))
            if fact.value is not None:
                argument.replace_all_uses_with(_constant(argument.type, fact.value, entry))
    _update_signature(entry)
    _check_casts(entry, source)
    shape_work = {
        inner for op in ops.walk(module) if _computes_shapes(op) for inner in ops.walk(op)
    }
    with pinned(set(ops.walk(module)) - shape_work, module):
        changed = True
        while changed:
            run_passes(module, "canonicalize")
            changed = any([_spread(op) for op in ops.walk(module)])  # noqa: C419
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
    with ir.InsertionPoint(op), op.location:
        if op.name == "scf.for":
            values = Loop(op).static_bounds()
            if values is None or len(values) > _MOST_AXES:
                return False
            results = Loop(op).inits
            for value in values:
                induction = build.constant(value, Loop(op).step.type)
                results = clone_body(Tracker(), Loop(op), [induction, *results])
        elif op.name == "tensor.generate" and op.result.type.shape in _SHORT_LISTS:
            *steps, end = ops.children(ops.body(op))
            sizes = []
            for position in range(op.result.type.shape[0]):
                mapping = {ops.body(op).arguments[0]: build.constant(position)}
                clone_ops(Tracker(), steps, mapping)
                sizes.append(mapping.get(end.operands[0], end.operands[0]))
            results = [tensor.from_elements(op.result.type, sizes)]
        else:
            return False
    for old, new in zip(op.results, results):
        old.replace_all_uses_with(new)
    op.erase()
    return True


def _with_shape(kind: ir.Type, shape: Sequence[int | None]) -> ir.Type:
    known = kind.shape if kind.has_rank else [_DYNAMIC] * len(shape)
    sizes = [old if new is None else new for old, new in zip(known, shape)]
    if isinstance(kind, ir.UnrankedMemRefType):
        return ir.MemRefType.get(sizes, kind.element_type, memory_space=kind.memory_space)
    if isinstance(kind, ir.MemRefType):
        return ir.MemRefType.get(sizes, kind.element_type, kind.layout, kind.memory_space)
    return ir.RankedTensorType.get(sizes, kind.element_type)


def _constant(kind: ir.Type, data: bytes, entry: ir.Operation) -> ir.Value:
    shaped = isinstance(kind, ir.ShapedType)
    element, shape = (kind.element_type, kind.shape) if shaped else (kind, [])
    bits = getattr(element, "width", 64)
    raw = np.frombuffer(data, np.bool_ if bits == 1 else f"i{bits // 8}").copy()
    contents = ir.DenseElementsAttr.get(raw, type=None if bits == 1 else element, shape=shape)
    with ir.InsertionPoint.at_block_begin(ops.body(entry)):
        return arith.constant(kind, contents if shaped else contents.get_splat_value())


def _retype(value: ir.Value, kind: ir.Type) -> None:
    """Its users keep seeing the old type, through a cast at the insertion point."""
    old, uses = value.type, ops.uses(value)
    value.set_type(kind)
    build.redirect(uses, build.cast(value, old))


def _sharper(value: ir.Value) -> ir.Value:
    """What `value` is a cast of, if that type says all that its own does, and more."""
    cast = ops.producer(value, *_CASTS)
    if cast is None or not ops.is_ranked(source := cast.operands[0]):
        return value
    if ops.is_memref(value) and not (ops.has_plain_layout(source) and _is_plain(value)):
        return value
    if not ops.is_ranked(value):
        return source
    pairs = zip(source.type.shape, value.type.shape)
    return source if all(new == old or old == _DYNAMIC for new, old in pairs) else value


def _is_plain(buffer: ir.Value) -> bool:
    return not ops.is_ranked(buffer) or ops.has_plain_layout(buffer)


def _spread(op: ir.Operation) -> bool:
    """Carry static shapes through an op that canonicalization leaves. Returns whether it did."""
    if op.name == "func.func":
        return _spread_through_calls(op)
    if op.name in _TAKE_ANY_RANK and any(_sharper(value) != value for value in op.operands):
        build.set_operands(op, list(map(_sharper, op.operands)))
        return True
    if len(op.results) != 1 or not (ops.is_tensor(op.result) or ops.is_memref(op.result)):
        return False
    if op.name in ("tensor.reshape", "memref.reshape") and not ops.is_ranked(op.result):
        rank = op.operands[1].type.shape[0]
        if rank != _DYNAMIC:
            _retype_result(op.result, _with_shape(op.result.type, [None] * rank))
        return rank != _DYNAMIC
    if op.name != PIN and not op.name.startswith(("arith.", "math.", "complex.")):
        return False
    known = [s.type for v in op.operands if (s := _sharper(v)) != v]
    if not known or (ops.is_memref(op.result) and op.name != PIN):
        return False
    shape = [max(sizes) for sizes in zip(*(kind.shape for kind in known))]
    with ir.InsertionPoint(op), op.location:
        for number, operand in enumerate(op.operands):
            if isinstance(operand.type, ir.ShapedType):
                op.operands[number] = build.cast(operand, _with_shape(operand.type, shape))
    _retype_result(op.result, _with_shape(op.result.type, shape))
    return True


def _retype_result(result: ir.Value, kind: ir.Type) -> None:
    op = ops.producer(result)
    assert op is not None
    with ir.InsertionPoint.after(op), op.location:
        _retype(result, kind)


def _spread_through_calls(function: ir.Operation) -> bool:
    name, changed = ops.symbol_name(function), False
    calls = [op for op in ops.walk(function.parent) if ops.referenced_function(op) == name]
    if not ops.has_body(function) or any(call.name != "func.call" for call in calls):
        return False
    for number, argument in enumerate(ops.body(function).arguments):
        if (kind := _sharpen_operand(calls, number)) is not None:
            with ir.InsertionPoint.at_block_begin(ops.body(function)), function.location:
                _retype(argument, kind)
            changed = True
    returns = _returns(function)
    for number in range(len(returns[0].operands)) if returns else []:
        if (kind := _sharpen_operand(returns, number)) is not None:
            for call in calls:
                _retype_result(call.results[number], kind)
            changed = True
    _update_signature(function)
    return changed


def _sharpen_operand(users: list[ir.Operation], number: int) -> ir.Type | None:
    """If the operand is a cast from one type in all the users, they take that type."""
    sources = [_sharper(user.operands[number]) for user in users]
    kinds = {source.type for source in sources}
    if len(kinds) != 1 or sources[0].type == users[0].operands[number].type:
        return None
    for user, source in zip(users, sources):
        user.operands[number] = source
    return sources[0].type


def _returns(function: ir.Operation) -> list[ir.Operation]:
    return [op for op in ops.walk(function) if op.name == "func.return"]


def _update_signature(function: ir.Operation) -> None:
    returns, old = _returns(function), function.attributes["function_type"].value
    results = [value.type for value in returns[0].operands] if returns else old.results
    signature = ir.FunctionType.get(list(ops.body(function).arguments.types), results)
    function.attributes["function_type"] = ir.TypeAttr.get(signature)


def _check_casts(entry: ir.Operation, source: Source) -> None:
    """Refuse ranks and axes that an op which always runs cannot take."""
    for op in ops.children(ops.body(entry)):
        if op.name in ("tensor.dim", "memref.dim") and ops.is_ranked(op.operands[0]):
            axis, rank = ops.constant(op.operands[1]), op.operands[0].type.rank
            if axis is not None and not 0 <= axis < rank:
                cause = f"an array of rank {rank} has no axis {axis}"
                raise ArgumentError(f"{cause}, for {places.mention(op, source)}")
        if op.name in (*_CASTS, "memref.copy") or op.name.startswith(("arith.", "math.")):
            values = [*map(_sharper, op.operands), *op.results]
            kinds = [value.type for value in values if ops.is_ranked(value)]
            other = next((kind for kind in kinds if kind.rank != kinds[0].rank), None)
            if other is not None:
                raise ArgumentError(
                    f"ranks disagree: {kinds[0].rank} and {other.rank} must be equal for "
                    + places.mention(op, source)
                )
