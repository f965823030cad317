"""Moves ops of one block into a function that takes scalars and row-major arrays."""

from mlir import ir
from mlir.dialects import func

from ...analysis import effects
from ...analysis.bounds import constant_bound
from ...analysis.linear import sizes_of
from ...ir import argument_specs, ops
from ...ir.slices import Slice
from ...support.errors import Refusal
from ..context import TransformContext
from . import build
from .loops import clone_ops

# These cost nothing to repeat, and would be odd things to ask a caller for.
_REPEATED = ("arith.constant", "tensor.empty", "tensor.dim", "memref.dim")


def extract(context: TransformContext, members: list[ir.Operation], name: str) -> ir.Operation:
    """`members` are in source order. Returns the function."""
    moved, later = _separate(context, members)
    inside = {inner for op in moved for inner in ops.walk(op)}
    results = [r for op in moved for r in op.results if any(u not in inside for u in ops.users(r))]
    inputs, repeated = _inputs(moved)
    for value in [*inputs, *results]:
        if not argument_specs.can_pass(value.type) or (value in results and ops.is_memref(value)):
            cause = f"a value of type {value.type} would have to enter or leave the function"
            fix = "name the op that makes it, and all that use it"
            raise Refusal(cause, context.quote(ops.producer(value) or moved[0]), fix=fix)
    promises = ir.ArrayAttr.get(list(map(_promises, inputs)))
    touched = [access for op in moved for access in effects.accesses(op)]
    with ir.InsertionPoint.after(moved[-1]):
        passed = [_row_major(context, value, touched) for value in inputs]
        call = func.CallOp([result.type for result in results], name, passed).operation
        for value, copy in zip(inputs, passed):
            if copy != value and _may_write(context, touched, value):
                build.copy(copy, value)
        for op in later:
            build.place(op)
    for result, replacement in zip(results, call.results):
        build.redirect([use for use in ops.uses(result) if use[0] not in inside], replacement)
    with ir.InsertionPoint(ops.body(context.module)):
        kinds = [value.type for value in passed], [result.type for result in results]
        function = func.FuncOp(name, kinds, visibility="private")
    function.attributes["arg_attrs"] = promises
    with ir.InsertionPoint(function.add_entry_block()):
        mapping = dict(zip(inputs, function.arguments))
        clone_ops(context.tracker, repeated, mapping)
        for op in moved:
            build.place(op)
            build.remap(op, mapping)
        func.ReturnOp(results)
    for op in reversed(repeated):
        if ops.is_unused(op):
            context.tracker.erase(op)
    if any(copy != value for value, copy in zip(inputs, passed)):
        _mend_view_types(function.operation)
    function.attributes[ops.OUTLINED] = ir.UnitAttr.get()
    return function.operation


def _separate(
    context: TransformContext, members: list[ir.Operation]
) -> tuple[list[ir.Operation], list[ir.Operation]]:
    """The ops to move, and the others among them that must follow the call."""
    aliasing, moved, later = (
        context.aliasing(members[0]),
        list[ir.Operation](),
        list[ir.Operation](),
    )

    def needs(op: ir.Operation, others: list[ir.Operation]) -> ir.Operation | None:
        makers, touched = set(map(ops.producer, ops.captured(op))), effects.accesses(op)
        return next(
            (
                other
                for other in others
                if other in makers or aliasing.first_conflict(effects.accesses(other), touched)
            ),
            None,
        )

    for op in ops.between(members[0], members[-1]):
        if op in members or (_is_glue(op) and needs(op, moved) and not needs(op, later)):
            if (between := needs(op, later)) is not None:
                raise Refusal(
                    "an op that is not named has to run between the named ones",
                    context.quote(between),
                    fix="name it too, or outline the two sides separately",
                )
            moved.append(op)
        elif needs(op, moved + later):
            later.append(op)
    return moved, later


def _is_glue(op: ir.Operation) -> bool:
    """Whether the op only carries sizes or views from one named op to the next."""
    shapes = ("tensor.cast", "tensor.extract_slice", "tensor.expand_shape", "tensor.collapse_shape")
    on_indices = len(op.results) == 1 and isinstance(op.result.type, ir.IndexType)
    return op.name in (*_REPEATED, *shapes) or (on_indices and op.name.startswith(("arith", "aff")))


def _inputs(moved: list[ir.Operation]) -> tuple[list[ir.Value], list[ir.Operation]]:
    """What the function takes, and the ops from outside that it repeats."""
    used = dict.fromkeys(
        v for op in moved for v in ops.captured(op) if ops.producer(v) not in moved
    )
    inputs: list[ir.Value] = []
    repeated: list[ir.Operation] = []

    def visit(value: ir.Value) -> None:
        op = ops.producer(value, *_REPEATED)
        if op is None or (op.name.endswith(".dim") and op.operands[0] not in used):
            inputs.extend([] if value in inputs else [value])
        elif op not in repeated:
            for operand in op.operands:
                visit(operand)
            repeated.append(op)

    for value in used:
        visit(value)
    order = list(used)
    return sorted(inputs, key=lambda v: order.index(v) if v in order else len(order)), repeated


def _promises(value: ir.Value) -> ir.Attribute:
    """A tile's bounds go with it, so that it can still be vectorized."""
    sizes = sizes_of(value) if ops.is_ranked(value) and not value.type.has_static_shape else []
    bounds = [-1 if (bound := constant_bound(size)) is None else bound for size in sizes]
    known = any(bound >= 0 and size.terms for bound, size in zip(bounds, sizes))
    return ir.DictAttr.get({ops.AT_MOST: ir.DenseI64ArrayAttr.get(bounds)} if known else {})


def _may_write(context: TransformContext, touched: list[effects.Access], buffer: ir.Value) -> bool:
    reading = effects.Access(touched[0].op, buffer, True, False) if touched else None
    return reading is not None and context.aliasing().first_conflict(touched, [reading]) is not None


def _row_major(
    context: TransformContext, value: ir.Value, touched: list[effects.Access]
) -> ir.Value:
    if not ops.is_memref(value) or ops.has_plain_layout(value):
        return value
    views = set(effects.views_of(value))
    own = [access for access in touched if access.buffer in views]
    others = [access for access in touched if access.buffer not in views]
    if hazard := context.aliasing().first_conflict(own, others):
        cause = "a buffer has to be copied to be row-major, but another access may overlap it"
        raise Refusal(cause, *context.quote_hazard(*hazard))
    copy = build.allocate(sizes_of(value), value.type.element_type, None).result
    build.copy(value, copy)
    return build.cast(copy, ir.MemRefType.get(value.type.shape, value.type.element_type))


def _mend_view_types(function: ir.Operation) -> None:
    """Views of a buffer that has become row-major have other strides."""
    for op in ops.walk(function):
        if op.name == "memref.subview":
            part = Slice(op)
            with ir.InsertionPoint(op):
                view = build.slice_of(part.whole, part.offsets, part.sizes, part.kept, part.strides)
            op.result.set_type(view.type)
            view.owner.erase()
