"""Carries static shapes through the ops at which canonicalization stops."""

from mlir import ir

from ...ir import ops
from . import build
from .pins import PIN

CASTS = ("tensor.cast", "memref.cast")
_TAKE_ANY_RANK = (
    *(f"{dialect}.{name}" for dialect in ("tensor", "memref") for name in ("rank", "reshape")),
    *("memref.copy", "shape.shape_of"),
)
_DYNAMIC = ir.ShapedType.get_dynamic_size()


def spread(op: ir.Operation) -> bool:
    """Carry static shapes through an op that canonicalization leaves. Returns whether it did."""
    if op.name == "func.func":
        return _spread_through_calls(op)
    if op.name in _TAKE_ANY_RANK and any(sharper(value) != value for value in op.operands):
        build.set_operands(op, list(map(sharper, op.operands)))
        return True
    if len(op.results) != 1 or not (ops.is_tensor(op.result) or ops.is_memref(op.result)):
        return False
    if op.name in ("tensor.reshape", "memref.reshape") and not ops.is_ranked(op.result):
        rank = op.operands[1].type.shape[0]
        if rank != _DYNAMIC:
            _retype_result(op.result, build.with_shape(op.result.type, [None] * rank))
        return rank != _DYNAMIC
    if op.name != PIN and not op.name.startswith(("arith.", "math.", "complex.")):
        return False
    known = [s.type for v in op.operands if (s := sharper(v)) != v]
    if not known or (ops.is_memref(op.result) and op.name != PIN):
        return False
    shape = [max(sizes) for sizes in zip(*(kind.shape for kind in known))]
    with ir.InsertionPoint(op), op.location:
        for number, operand in enumerate(op.operands):
            if isinstance(operand.type, ir.ShapedType):
                op.operands[number] = build.cast(operand, build.with_shape(operand.type, shape))
    _retype_result(op.result, build.with_shape(op.result.type, shape))
    return True


def retype(value: ir.Value, kind: ir.Type) -> None:
    """Its users keep seeing the old type, through a cast at the insertion point."""
    old, uses = value.type, ops.uses(value)
    value.set_type(kind)
    build.redirect(uses, build.cast(value, old))


def sharper(value: ir.Value) -> ir.Value:
    """What `value` is a cast of, if that type says all that its own does, and more."""
    cast = ops.producer(value, *CASTS)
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


def _retype_result(result: ir.Value, kind: ir.Type) -> None:
    op = ops.producer(result)
    assert op is not None
    with ir.InsertionPoint.after(op), op.location:
        retype(result, kind)


def _spread_through_calls(function: ir.Operation) -> bool:
    name, changed = ops.symbol_name(function), False
    calls = [op for op in ops.walk(function.parent) if ops.referenced_function(op) == name]
    if not ops.has_body(function) or any(call.name != "func.call" for call in calls):
        return False
    for number, argument in enumerate(ops.body(function).arguments):
        if (kind := _sharpen_operand(calls, number)) is not None:
            with ir.InsertionPoint.at_block_begin(ops.body(function)), function.location:
                retype(argument, kind)
            changed = True
    returns = _returns(function)
    for number in range(len(returns[0].operands)) if returns else []:
        if (kind := _sharpen_operand(returns, number)) is not None:
            for call in calls:
                _retype_result(call.results[number], kind)
            changed = True
    update_signature(function)
    return changed


def _sharpen_operand(users: list[ir.Operation], number: int) -> ir.Type | None:
    """If the operand is a cast from one type in all the users, they take that type."""
    sources = [sharper(user.operands[number]) for user in users]
    kinds = {source.type for source in sources}
    if len(kinds) != 1 or sources[0].type == users[0].operands[number].type:
        return None
    for user, source in zip(users, sources):
        user.operands[number] = source
    return sources[0].type


def _returns(function: ir.Operation) -> list[ir.Operation]:
    return [op for op in ops.walk(function) if op.name == "func.return"]


def update_signature(function: ir.Operation) -> None:
    returns, old = _returns(function), function.attributes["function_type"].value
    results = [value.type for value in returns[0].operands] if returns else old.results
    signature = ir.FunctionType.get(list(ops.body(function).arguments.types), results)
    function.attributes["function_type"] = ir.TypeAttr.get(signature)
