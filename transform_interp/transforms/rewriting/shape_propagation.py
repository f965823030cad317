"""Propagates static shapes through the ops at which canonicalization stops.

A cast that hides a static shape moves from an op's operands to its result. Repeating that, with
canonicalization between, carries the shape through the kernel and its calls:

    %d = tensor.cast %x : <4> to <?>    ->    %s = arith.negf %x : <4>
    %r = arith.negf %d : <?>                  %r = tensor.cast %s : <4> to <?>
"""

from mlir import ir

from ...ir import ops
from . import build, regions
from .build import DYNAMIC
from .pins import HIDES_SHAPE, PIN

CASTS = ("tensor.cast", "memref.cast")
_TAKE_ANY_RANK = (
    *(f"{dialect}.{name}" for dialect in ("tensor", "memref") for name in ("rank", "reshape")),
    *("memref.copy", "shape.shape_of"),
)


def propagate_shapes(op: ir.Operation) -> bool:
    """Makes the types of `op` as static as its operands allow. Returns whether any changed."""
    if op.name == "func.func":
        return _propagate_through_calls(op)
    if op.name in _TAKE_ANY_RANK and any(refined(value) != value for value in op.operands):
        build.set_operands(op, list(map(refined, op.operands)))
        return True
    if len(op.results) != 1 or not (ops.is_tensor(op.result) or ops.is_memref(op.result)):
        return False
    if op.name in ("tensor.reshape", "memref.reshape") and not ops.is_ranked(op.result):
        rank = op.operands[1].type.shape[0]
        if rank != DYNAMIC:
            _retype_result(op.result, build.with_shape(op.result.type, [None] * rank))
        return rank != DYNAMIC
    if op.name != PIN and not op.name.startswith(("arith.", "math.", "complex.")):
        return False
    if HIDES_SHAPE in op.attributes:
        return False
    known = [source.type for value in op.operands if (source := refined(value)) != value]
    if not known or (ops.is_memref(op.result) and op.name != PIN):
        return False
    shape = [max(sizes) for sizes in zip(*(type_.shape for type_ in known))]
    with ir.InsertionPoint(op), op.location:
        for number, operand in enumerate(op.operands):
            if isinstance(operand.type, ir.ShapedType):
                op.operands[number] = build.cast(operand, build.with_shape(operand.type, shape))
    _retype_result(op.result, build.with_shape(op.result.type, shape))
    return True


def retype(value: ir.Value, type_: ir.Type) -> None:
    """Changes the type of `value`. Its users get a cast to the old type, at the insertion point."""
    old, uses = value.type, ops.uses(value)
    value.set_type(type_)
    build.redirect(uses, build.cast(value, old))


def refined(value: ir.Value) -> ir.Value:
    """The source of the cast `value`, if its type is at least as static; otherwise `value`."""
    cast = ops.producer(value, *CASTS)
    if cast is None or not ops.is_ranked(source := cast.operands[0]):
        return value
    ranked = filter(ops.is_ranked, (source, value))
    if ops.is_memref(value) and not all(map(ops.has_plain_layout, ranked)):
        return value
    if not ops.is_ranked(value):
        return source
    pairs = zip(source.type.shape, value.type.shape)
    return source if all(new == old or old == DYNAMIC for new, old in pairs) else value


def _retype_result(result: ir.Value, type_: ir.Type) -> None:
    with ir.InsertionPoint.after(result.owner), result.owner.location:
        retype(result, type_)


def _propagate_through_calls(function: ir.Operation) -> bool:
    name, changed = ops.symbol_name(function), False
    calls = [op for op in ops.walk(function.parent) if ops.referenced_function(op) == name]
    if not ops.has_body(function) or any(call.name != "func.call" for call in calls):
        return False
    for number, argument in enumerate(ops.body(function).arguments):
        if (type_ := _refine_operand(calls, number)) is not None:
            with ir.InsertionPoint.at_block_begin(ops.body(function)), function.location:
                retype(argument, type_)
            changed = True
    returns = _returns(function)
    for number in range(len(returns[0].operands)) if returns else []:
        if (type_ := _refine_operand(returns, number)) is not None:
            for call in calls:
                _retype_result(call.results[number], type_)
            changed = True
    update_signature(function)
    return changed


def _refine_operand(users: list[ir.Operation], number: int) -> ir.Type | None:
    """If all `users` take a cast from the same more static type, drops the casts and returns it."""
    sources = [refined(user.operands[number]) for user in users]
    types = {source.type for source in sources}
    if len(types) != 1 or sources[0].type == users[0].operands[number].type:
        return None
    for user, source in zip(users, sources):
        user.operands[number] = source
    return sources[0].type


def _returns(function: ir.Operation) -> list[ir.Operation]:
    return [op for op in ops.walk(function) if op.name == "func.return"]


def update_signature(function: ir.Operation) -> None:
    returns, old = _returns(function), function.attributes["function_type"].value
    results = [value.type for value in returns[0].operands] if returns else old.results
    regions.set_signature(function, ops.body(function).arguments.types, results)
