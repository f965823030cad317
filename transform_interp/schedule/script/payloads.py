"""What the values of a script stand for while it runs.

Each is a list, as upstream's handles keep their order and may name an op twice. An item is a
`Handle` for one op and whatever becomes of it, a `ValueRef`, or the attribute of a param.
"""

from dataclasses import dataclass
from typing import Any

from mlir import ir

from ...ir import ops
from ...ir.handles import Handle, Tracker
from ...ir.structured import is_structured
from ...support.errors import Refusal

Payload = list[Any]

# Upstream's multibuffer and pipeline fix the types of their handles, and ours take more ops.
_ALSO_NAMES = {
    "memref.alloc": ("memref.alloca", *ops.TENSOR_ALLOCATIONS),
    "scf.for": ("affine.for", "scf.while"),
}


class Silenceable(Refusal):
    """A failure that `failures(suppress)` silences, and that makes a matcher pass an op over."""


@dataclass
class ValueRef:
    """Result `number` of an op or, with a `block`, an argument of that block of the op."""

    owner: Handle
    number: int
    block: int | None = None

    @staticmethod
    def of(tracker: Tracker, value: ir.Value) -> "ValueRef":
        if (op := ops.producer(value)) is not None:
            return ValueRef(tracker.handle([op]), ops.position(value))
        op = ops.scope(value)
        block = ops.blocks(op).index(value.owner)
        return ValueRef(tracker.handle([op]), ops.position(value), block)

    def values(self) -> list[ir.Value]:
        return [self._value_of(op) for op in self.owner.members()]

    def _value_of(self, op: ir.Operation) -> ir.Value:
        values = list(op.results if self.block is None else ops.blocks(op)[self.block].arguments)
        if not values and is_structured(op):  # on buffers, the results are in the outputs
            values = list(op.operands)[op.attributes["operandSegmentSizes"][0] :]
        if self.number >= len(values):
            raise Refusal(f"this handle named a value of {op.name} that it no longer has")
        return values[self.number]


def names_ops(type_: ir.Type) -> bool:
    return str(type_).startswith(("!transform.any_op", "!transform.op<", "!pdl.operation"))


def names_values(type_: ir.Type) -> bool:
    return str(type_) == "!transform.any_value"


def required_name(type_: ir.Type) -> str | None:
    """The name in a type such as `!transform.op<"scf.for">`."""
    return str(type_).split('"')[1] if str(type_).startswith("!transform.op<") else None


def fits(op: ir.Operation, type_: ir.Type) -> bool:
    name = required_name(type_)
    return name in (None, op.name) or op.name in _ALSO_NAMES.get(name or "", ())


def of_ops(tracker: Tracker, members: list[ir.Operation]) -> Payload:
    return [tracker.handle([op]) for op in members]


def live(payload: Payload) -> list[ir.Operation]:
    return [op for handle in payload for op in handle.live()]


def resolve(payload: Payload) -> list[Any]:
    """The ops, values or attributes. Raises if the handle has lost all the ops that it named."""
    if payload and isinstance(payload[0], Handle):
        return live(payload) or payload[0].members()
    if payload and isinstance(payload[0], ValueRef):
        return [value for item in payload for value in item.values()]
    return payload


def items(tracker: Tracker, payload: Payload) -> Payload:
    """The payload with an item for each op that it names now."""
    is_ops = payload and isinstance(payload[0], Handle)
    return of_ops(tracker, resolve(payload)) if is_ops else payload
