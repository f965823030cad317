"""`convert` gives an op an input in another element type."""

from mlir import ir

from ...ir import ops
from ...ir.handles import Handle
from ...ir.structured import Structured
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.rewriting import conversions
from ...transforms.rewriting.conversions import EXTENSIONS, FLOAT, SIGNED, UNSIGNED
from . import checks
from .declaration import statement

_BYTES = {"i8": SIGNED, "u8": UNSIGNED}
_TYPES = ("f32", "f64", "i16", "i32", "i64", *_BYTES)


@statement(
    "convert",
    Parameter("op", Kind.OP),
    Parameter("operand", Kind.INTEGER),
    Parameter("to", Kind.STRING, choices=_TYPES),
    returns=Kind.OP,
)
def convert(context: TransformContext, op: Handle, operand: int, to: str) -> Handle:
    """Converts an input to the element type `to` in an op of its own, and returns that op.

    Give it to `stage` as the `producer`, and each element is converted once, while it is packed.
    It works on tensors, and never changes a result. If the input has that type already, the handle
    is empty.

    `"f32"`, `"f64"`, `"i16"`, `"i32"` and `"i64"` widen an input that the op only extends, to that
    type or further.

    `"u8"` and `"i8"` suit bytes to the [dot-product instructions](library.md#narrow-types). They
    add 128 to signed bytes or subtract it from unsigned ones, and take a scalar zero point out of
    the op, as in `linalg.quantized_matmul`. The op must sum the products of two inputs. A new op,
    which is then the `producer` of its output, makes up for that with the sums of the other input.
    `precompute` does those sums once if they are constant.

    Handles: `op` names the op, now a `linalg.generic`. The new op may replace a fill of the output.

    ```sched
    # for kernels/matmul_bf16.mlir
    mm = match("contraction")
    widening = convert(mm, operand=1, to="f32")
    j, k = tile(mm, [0, 64, 32])
    stage(mm, operand=1, at=k, block=[0, 16], producer=widening)
    ```
    """
    if to not in _TYPES:
        raise Refusal(f"'to' must be one of {', '.join(_TYPES)}, not {to!r}")
    made = []
    for member in checks.on_tensors(context, op):
        linalg = Structured(member)
        if operand not in linalg.inputs or not ops.is_ranked(linalg.operands[operand]):
            raise Refusal(f"operand {operand} is not an input tensor", context.quote(member))
        with context.building_for(member), ir.InsertionPoint(member):
            made += (_recenter if to in _BYTES else _widen)(context, linalg, operand, to)
    return context.tracker.handle(made)


def _widen(
    context: TransformContext, linalg: Structured, number: int, to: str
) -> list[ir.Operation]:
    argument, wide = linalg.body.arguments[number], ir.Type.parse(to)
    if argument.type == wide:
        return []
    names = {user.name for user in ops.users(argument)}
    if len(names) != 1 or not names <= set(EXTENSIONS):
        cause = f"the op does not only extend operand {number}, in one way"
        raise Refusal(cause, context.quote(linalg.op), fix="leave it in its own type")
    narrowest = min((user.result.type for user in ops.users(argument)), key=lambda t: t.width)
    is_between = argument.type.width < wide.width <= narrowest.width
    if not is_between or (FLOAT in names) != isinstance(wide, ir.FloatType):
        cause = f"the op extends operand {number} from {argument.type} to {narrowest}"
        raise Refusal(f"{cause}, and {to} is not on the way", context.quote(linalg.op))
    return [conversions.widen(context.tracker, linalg, number, wide)]


def _recenter(
    context: TransformContext, linalg: Structured, number: int, to: str
) -> list[ir.Operation]:
    arguments, quote = list(linalg.body.arguments), context.quote(linalg.op)
    if str(arguments[number].type) != "i8":
        raise Refusal(f"operand {number} holds {arguments[number].type}, not bytes", quote)
    factors = conversions.factors_of(linalg) or {}
    has_zero = number in factors and factors[number].zero is not None
    if not has_zero and {user.name for user in ops.users(arguments[number])} == {_BYTES[to]}:
        return []
    if number not in factors:
        cause = "the op must only sum the products of this input and another, both extended"
        raise Refusal(cause, quote, fix="leave it out; vectorize makes up for the signs itself")
    factor, (other,) = factors.pop(number), factors.values()
    axes, written = ([s.dimension for s in linalg.subscripts[n]] for n in (other.number, -1))
    is_plain = all(None not in used and len(set(used)) == len(used) for used in (axes, written))
    if not is_plain or set(linalg.reductions) - {*axes}:
        cause = f"operand {other.number} needs an axis for each reduction, and plain subscripts"
        raise Refusal(cause, quote, fix="convert the other input")
    return conversions.recenter(context.tracker, linalg, factor, other, _BYTES[to])
