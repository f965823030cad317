"""Moves ops of one block into a function that takes scalars and row-major arrays."""

from mlir import ir
from mlir.dialects import func

from ...analysis import effects
from ...analysis.bounds import constant_bound
from ...analysis.effects import Access
from ...analysis.linear import sizes_of
from ...ir import argument_specs, ops
from ...ir.slices import Slice
from ...support.errors import Refusal
from ..context import TransformContext
from . import build
from .loops import clone_ops

# These ops are cloned into the function: they are free, and would make odd arguments.
_CLONED = ("arith.constant", "tensor.empty", "tensor.dim", "memref.dim")


def extract(context: TransformContext, members: list[ir.Operation], name: str) -> ir.Operation:
    """Replaces `members`, which are in source order, by a call. Returns the new function."""
    moved, later = _partition(context, members)
    inside = {inner for op in moved for inner in ops.walk(op)}
    results = [r for op in moved for r in op.results if any(u not in inside for u in ops.users(r))]
    inputs, cloned = _inputs(moved)
    for value in [*inputs, *results]:
        if not argument_specs.can_pass(value.type) or (value in results and ops.is_memref(value)):
            cause = f"a value of type {value.type} would have to enter or leave the function"
            fix = "name the op that makes it, and all that use it"
            raise Refusal(cause, context.quote(ops.producer(value) or moved[0]), fix=fix)
    size_bounds = ir.ArrayAttr.get(list(map(_size_bounds, inputs)))
    accesses = [access for op in moved for access in effects.accesses(op)]
    with ir.InsertionPoint.after(moved[-1]):
        passed = [_row_major(context, value, accesses) for value in inputs]
        call = func.CallOp([result.type for result in results], name, passed).operation
        for value, copy in zip(inputs, passed):
            if copy != value and _may_write(context, accesses, value):
                build.copy(copy, value)
        for op in later:
            build.move_here(op)
    for result, replacement in zip(results, call.results):
        build.redirect([use for use in ops.uses(result) if use[0] not in inside], replacement)
    with ir.InsertionPoint(ops.body(ops.module_of(call))):
        signature = [value.type for value in passed], [result.type for result in results]
        function = func.FuncOp(name, signature, visibility="private")
    function.attributes["arg_attrs"] = size_bounds
    with ir.InsertionPoint(function.add_entry_block()):
        mapping = dict(zip(inputs, function.arguments))
        clone_ops(context.tracker, cloned, mapping)
        for op in moved:
            build.move_here(op)
            build.remap(op, mapping)
        func.ReturnOp(results)
    for op in reversed(cloned):
        if ops.is_unused(op):
            context.tracker.erase(op)
    if any(copy != value for value, copy in zip(inputs, passed)):
        _update_view_types(function.operation)
    function.attributes[ops.OUTLINED] = ir.UnitAttr.get()
    return function.operation


def _partition(
    context: TransformContext, members: list[ir.Operation]
) -> tuple[list[ir.Operation], list[ir.Operation]]:
    """The ops to move into the function, and the ops between them that must follow the call."""
    aliasing = context.aliasing(members[0])
    moved: list[ir.Operation] = []
    later: list[ir.Operation] = []

    def dependency(op: ir.Operation, others: list[ir.Operation]) -> ir.Operation | None:
        """The first of `others` that `op` depends on, through a value or through memory."""
        producers, accesses = set(map(ops.producer, ops.captured(op))), effects.accesses(op)
        for other in others:
            if other in producers or aliasing.first_conflict(effects.accesses(other), accesses):
                return other
        return None

    for op in ops.between(members[0], members[-1]):
        if op in members or (_is_glue(op) and dependency(op, moved) and not dependency(op, later)):
            if (between := dependency(op, later)) is not None:
                cause = "an op that is not named has to run between the named ones"
                fix = "name it too, or outline the two sides separately"
                raise Refusal(cause, context.quote(between), fix=fix)
            moved.append(op)
        elif dependency(op, moved + later):
            later.append(op)
    return moved, later


def _is_glue(op: ir.Operation) -> bool:
    """Whether the op only carries sizes or views from one named op to the next."""
    shapes = ("tensor.cast", "tensor.extract_slice", "tensor.expand_shape", "tensor.collapse_shape")
    on_indices = len(op.results) == 1 and isinstance(op.result.type, ir.IndexType)
    return op.name in (*_CLONED, *shapes) or (on_indices and op.name.startswith(("arith", "aff")))


def _inputs(moved: list[ir.Operation]) -> tuple[list[ir.Value], list[ir.Operation]]:
    """The values that become the function's arguments, and the outside ops to clone into it."""
    captured = (value for op in moved for value in ops.captured(op))
    used = dict.fromkeys(value for value in captured if ops.producer(value) not in moved)
    inputs: list[ir.Value] = []
    cloned: list[ir.Operation] = []

    def visit(value: ir.Value) -> None:
        op = ops.producer(value, *_CLONED)
        if op is None or (op.name.endswith(".dim") and op.operands[0] not in used):
            inputs.extend([] if value in inputs else [value])
        elif op not in cloned:
            for operand in op.operands:
                visit(operand)
            cloned.append(op)

    for value in used:
        visit(value)
    order = list(used)
    return sorted(inputs, key=lambda v: order.index(v) if v in order else len(order)), cloned


def _size_bounds(value: ir.Value) -> ir.Attribute:
    """Argument attributes that bound a tile's sizes, so that the function can be vectorized."""
    sizes = sizes_of(value) if ops.is_ranked(value) and not value.type.has_static_shape else []
    bounds = [-1 if (bound := constant_bound(size)) is None else bound for size in sizes]
    known = any(bound >= 0 and size.terms for bound, size in zip(bounds, sizes))
    return ir.DictAttr.get({ops.MAX_SIZES: ir.DenseI64ArrayAttr.get(bounds)} if known else {})


def _may_write(context: TransformContext, accesses: list[Access], buffer: ir.Value) -> bool:
    read = [Access(accesses[0].op, buffer, True, False)] if accesses else []
    return context.aliasing().first_conflict(accesses, read) is not None


def _row_major(context: TransformContext, value: ir.Value, accesses: list[Access]) -> ir.Value:
    if not ops.is_memref(value) or ops.has_plain_layout(value):
        return value
    views = set(effects.views_of(value))
    through_value = [access for access in accesses if access.buffer in views]
    others = [access for access in accesses if access.buffer not in views]
    if hazard := context.aliasing().first_conflict(through_value, others):
        cause = "a buffer has to be copied to be row-major, but another access may overlap it"
        raise Refusal(cause, *context.quote_hazard(*hazard))
    element, space = value.type.element_type, value.type.memory_space
    copy = build.allocate(sizes_of(value), element, space).result
    build.copy(value, copy)
    return build.cast(copy, ir.MemRefType.get(value.type.shape, element, memory_space=space))


def _update_view_types(function: ir.Operation) -> None:
    """Recomputes the type of each subview, whose source may have become row-major."""
    for op in ops.walk(function):
        if op.name == "memref.subview":
            part = Slice(op)
            with ir.InsertionPoint(op):
                view = build.slice_of(part.whole, part.offsets, part.sizes, part.kept, part.strides)
            op.result.set_type(view.type)
            view.owner.erase()
