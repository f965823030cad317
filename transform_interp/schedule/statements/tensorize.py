"""`tensorize` replaces a tile of a linalg op by the user's own op or micro-kernel."""

from dataclasses import replace

from mlir import ir
from mlir.dialects import func

from ...analysis import effects
from ...ir import likes, marks, op_models, ops
from ...ir.handles import Handle
from ...ir.structured import Structured
from ...language.kinds import Kind, Parameter
from ...program.op_model import OpModel
from ...support.errors import Refusal, printable
from ...transforms.buffers import views
from ...transforms.context import TransformContext
from ...transforms.foreign import originals, spelling
from ...transforms.foreign.declarations import Declarations, add_model, check_agreement
from ...transforms.foreign.meanings import DEFINING_ATTRIBUTES, definition_of
from ...transforms.rewriting import build
from ...transforms.scope import symbol_named
from ...transforms.vectorizing.emit import Vectorized
from . import checks
from .declaration import statement
from .declare import check_name


@statement("tensorize", Parameter("op", Kind.OP), Parameter("name", Kind.STRING))
def tensorize(context: TransformContext, op: Handle, name: str) -> None:
    """Replaces a linalg op by [your own op](foreign-ops.md#tensorize), or by a call of `"@name"`.

    The new op takes the same buffers, with no copy, and is declared to be like the original. It has
    the original's attributes, such as `strides`. Values that the body of a generic takes from
    outside, other than constants, become further operands.

    A function that the kernel lacks is declared with dynamic sizes and strides. One that it has
    must accept the buffers as they are. On tensors the statement is recorded, and `bufferize`
    applies it.

    Handles: `op` names the new op.

    ```sched
    mm = match("linalg.matmul")
    tile(mm, [16, 16, 16])
    tensorize(mm, "npu.matmul")       # "npu.matmul"(%a_tile, %b_tile, %c_tile)
    ```
    """
    check_name(name)
    if mistake := op_models.mistake_in(OpModel(name, pure=True)):
        raise Refusal(f"'{name}' {mistake}")

    def pending() -> list[ir.Operation]:
        members = [member for member in op.members() if op_models.name_of(member) != name]
        for vectorized in filter(None, (context.tracker.fact(m, Vectorized) for m in members)):
            cause = (
                f"the op is also vectorized, at {vectorized.place}\n{vectorized.place.excerpt()}"
            )
            fix = "an op becomes either vector code or your op, so leave out one of the two"
            raise Refusal(cause, fix=fix)
        return checks.structured_ops(context, context.tracker.handle(members)) if members else []

    def directive() -> None:
        for member in pending():
            with ir.InsertionPoint(member), context.building_for(member):
                _tensorize(context, member, name)

    for member in pending():
        originals.remember(context.tracker, member)
        context.tracker.note(member, originals.ToTensorize())
    context.on_buffers(directive)


def _tensorize(context: TransformContext, op: ir.Operation, name: str) -> None:
    if marks.REGISTERS in op.attributes:
        raise Refusal("the op is held in registers", context.quote(op), fix="do not vectorize it")
    checks.free_to_reorder(context, Structured(op))
    inside = (value for inner in ops.children(ops.body(op)) for value in ops.captured(inner))
    outside = (value for value in dict.fromkeys(inside) if not ops.defined_inside(value, op))
    captured = [value for value in outside if not ops.producer(value, "arith.constant")]
    like, attributes = _as_written(context, op, name)
    model = _model(op, name, captured) if like in likes.WITH_BODIES else OpModel(name, like=like)
    operands = [*op.operands, *captured]
    if name.startswith("@"):
        callee = _function(context, op, name[1:], operands)
        _check_same_attributes(context, op, name, attributes)
        types = callee.attributes["function_type"].value.inputs
        new = func.CallOp([], name[1:], list(map(build.cast, operands, types))).operation
    else:
        new = ir.Operation.create(name, [], operands).operation
    for key, attribute in attributes.items():
        new.attributes[key] = attribute
    context.tracker.replace(op, [new])
    for kind in (originals.Original, originals.ToTensorize):
        context.tracker.identities[new].facts.pop(kind, None)
    earlier = op_models.named(name)
    if new.name == "func.call" and earlier is not None and earlier.like is None:
        check_agreement(context, earlier, model, [new])  # the function itself is then called
        context.state(Declarations).used.add(name)
    else:
        add_model(context, model, made=[new])


def _as_written(
    context: TransformContext, op: ir.Operation, name: str
) -> tuple[str, dict[str, ir.Attribute]]:
    if written := originals.as_written(context.tracker, op):
        return written
    original = context.tracker.fact(op, originals.Original)
    assert original is not None
    cause = f"the {printable(original.name)} has been rewritten into an op with other operands or "
    cause += f"another body, so '{name}' would compute something else"
    fix = "run the pass that rewrites it after tensorize has been applied, or leave this op alone; "
    raise Refusal(
        cause, context.quote(op), fix=fix + "write a statement that does so before tensorize"
    )


def _model(op: ir.Operation, name: str, captured: list[ir.Value]) -> OpModel:
    linalg = Structured(op)
    read = {access.buffer for access in effects.accesses(op) if access.reads}
    numbered = enumerate([*op.operands, *captured])
    reads = tuple(n for n, value in numbered if value in read and n not in linalg.outputs)
    writes = tuple(filter(linalg.overwrites, linalg.outputs))
    model = OpModel(name, reads, writes, tuple(n for n in linalg.outputs if n not in writes))
    return replace(model, like=likes.GENERIC, definition=definition_of(op, captured))


class _CallAttributes(dict[str, dict[str, ir.Attribute]]):
    """For each micro-kernel, the attributes that are part of what it computes."""


def _check_same_attributes(
    context: TransformContext, op: ir.Operation, name: str, attributes: spelling.Attributes
) -> None:
    defining = {key: attributes[key] for key in DEFINING_ATTRIBUTES if key in attributes}
    if context.state(_CallAttributes).setdefault(name, defining) != defining:
        cause = f"'{name}' already stands for an op with other attributes, which it cannot see"
        raise Refusal(cause, context.quote(op), fix="give this op a function of its own")


def _function(
    context: TransformContext, op: ir.Operation, name: str, operands: list[ir.Value]
) -> ir.Operation:
    """The function to call, which is declared if the kernel lacks it."""
    function = symbol_named(context, ops.module_of(op), name)
    if function is None:
        with ir.InsertionPoint(ops.body(ops.module_of(op))):
            signature = list(map(_any_view, operands)), list[ir.Type]()
            return func.FuncOp(name, signature, visibility="private").operation
    is_entry = function == context.entry and not context.request.is_whole_module
    if function.name != "func.func" or is_entry or ops.contains(function, op):
        raise Refusal(f"'@{name}' is the name of something else", fix="choose another name")
    type_ = function.attributes["function_type"].value
    fits = len(type_.inputs) == len(operands) and all(map(_accepts, type_.inputs, operands))
    if type_.results or not fits:
        given = spelling.types_text([value.type for value in operands])
        cause = f"'@{name}' has the type {type_}, and cannot be called on ({given}) with no copy"
        fix = "give it dynamic sizes and strides, or stage the operands and pad the tiles"
        raise Refusal(cause, context.quote(op), fix=fix)
    return function


def _any_view(value: ir.Value) -> ir.Type:
    if not ops.is_ranked(value) or not ops.is_strided(value):
        return value.type
    unknown = [build.DYNAMIC] * value.type.rank
    return build.strided_type(value.type, unknown, unknown, build.DYNAMIC)


def _accepts(type_: ir.Type, value: ir.Value) -> bool:
    """Whether `value` is sure to have `type_`, whatever its dynamic sizes and strides are."""
    given = value.type
    if given == type_ or not (isinstance(type_, ir.MemRefType) and ops.is_ranked(value)):
        return given == type_
    if (given.rank, given.element_type) != (type_.rank, type_.element_type):
        return False
    sizes_fit = all(size in (ours, build.DYNAMIC) for ours, size in zip(given.shape, type_.shape))
    have_strides = ops.has_strides(given) and ops.has_strides(type_)
    return sizes_fit and have_strides and views.has_layout_of(value, type_)
