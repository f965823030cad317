"""Statements that ask an op for its sizes, iterators and operands, and change nothing."""

from collections.abc import Callable
from typing import TypeVar

from mlir import ir

from ...analysis.bounds import constant_bound
from ...analysis.constants import Constants
from ...analysis.linear import Linear, size_of
from ...ir import ops, patterns
from ...ir.handles import Handle
from ...ir.structured import Structured, is_structured
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal, suggestion
from ...transforms.context import TransformContext
from ...transforms.loop_forms.written import written_name
from ...transforms.rewriting.tiling import extent
from ...transforms.vectorizing.emit import Vectorized
from ..values import format_value
from . import checks
from .declaration import statement

Answer = TypeVar("Answer")

_OP, _OPERAND = Parameter("op", Kind.HANDLE), Parameter("operand", Kind.INTEGER)
_DYNAMIC = -1


def _ask(context: TransformContext, op: Handle, query: Callable[[ir.Operation], Answer]) -> Answer:
    """The answer that all ops of the handle share."""
    first, *others = op.members()
    answer = query(first)
    for other in others:
        if (different := query(other)) != answer:
            cause = f"the handle's ops give {format_value(answer)} and {format_value(different)}"
            quotes = context.quote(first), context.quote(other)
            raise Refusal(cause, *quotes, fix="ask each op in a 'for', or pick one with h[0]")
    return answer


def _structured(context: TransformContext, op: ir.Operation) -> Structured:
    if vectorized := context.tracker.fact(op, Vectorized):
        cause = f"the op was vectorized at {vectorized.place}\n{vectorized.place.excerpt()}"
        raise Refusal(cause, fix=f"write {context.call.name} before vectorize")
    if not is_structured(op):
        raise Refusal(f"{op.name} is not a structured linalg op", context.quote(op))
    return Structured(op)


def _operand(context: TransformContext, op: ir.Operation, number: int) -> ir.Value:
    operands = list(op.operands)
    if not -len(operands) <= number < len(operands):
        cause = checks.out_of_range(op.name, len(operands), "operand", number)
        raise Refusal(cause, context.quote(op))
    return operands[number]


def _element(context: TransformContext, op: ir.Operation, number: int) -> ir.Type:
    type_ = _operand(context, op, number).type
    return type_.element_type if isinstance(type_, ir.ShapedType) else type_


def _bound(size: Linear) -> int:
    bound = constant_bound(size)
    return _DYNAMIC if bound is None else max(bound, 0)


@statement(
    "sizes", _OP, Parameter("operand", Kind.INTEGER, optional=True), returns=Kind.LIST, query=True
)
def sizes(context: TransformContext, op: Handle, operand: int | None = None) -> list[int]:
    """Returns the size of each iteration dimension of a linalg op, in the order that `tile` takes.

    With `operand`, it returns the shape of that operand of any op. Operands count from 0, inputs
    first, and -1 is the last. For a tile that may be partial, a size is its constant upper bound.
    A size with no such bound is -1.

    Like the other queries, it takes a handle of several ops only if they all give the same answer.

    ```sched
    mm = match("linalg.matmul")
    tile(mm, [8, 16, 0])
    require sizes(mm) == [8, 16, -1] and sizes(mm, operand=1) == [-1, 16]
    ```
    """

    def query(member: ir.Operation) -> list[int]:
        if operand is None:
            linalg = _structured(context, member)
            return [_bound(extent(linalg, dimension)) for dimension in range(linalg.rank)]
        value = _operand(context, member, operand)
        if ops.is_ranked(value):
            return [_bound(size_of(value, axis)) for axis in range(value.type.rank)]
        if ops.is_tensor(value) or ops.is_memref(value):
            raise Refusal(f"operand {operand} has no rank", context.quote(member))
        return list(value.type.shape) if isinstance(value.type, ir.VectorType) else []

    return _ask(context, op, query)


@statement("iterators", _OP, returns=Kind.LIST, query=True)
def iterators(context: TransformContext, op: Handle) -> list[str]:
    """Returns `"parallel"` or `"reduction"` for each iteration dimension of a linalg op.

    A dimension is a reduction if it may visit an element of an output more than once.

    ```sched
    require iterators(match("linalg.matmul")) == ["parallel", "parallel", "reduction"]
    ```
    """

    def query(member: ir.Operation) -> list[str]:
        linalg = _structured(context, member)
        return ["reduction" if d in linalg.reductions else "parallel" for d in range(linalg.rank)]

    return _ask(context, op, query)


@statement("input_count", _OP, returns=Kind.INTEGER, query=True)
def input_count(context: TransformContext, op: Handle) -> int:
    """Returns the number of inputs of a linalg op. That is also the number of its first output.

    ```sched
    require input_count(match("linalg.matmul")) == 2
    ```
    """
    return _ask(context, op, lambda member: len(_structured(context, member).inputs))


@statement("operand_count", _OP, returns=Kind.INTEGER, query=True)
def operand_count(context: TransformContext, op: Handle) -> int:
    """Returns the number of operands of any op. Those of a linalg op are its inputs and outputs.

    ```sched
    require operand_count(match("linalg.matmul")) == 3
    ```
    """
    return _ask(context, op, lambda member: len(member.operands))


@statement("element_type", _OP, _OPERAND, returns=Kind.STRING, query=True)
def element_type(context: TransformContext, op: Handle, operand: int) -> str:
    """Returns the type of an operand's elements as MLIR writes it, such as `"f32"` or `"i8"`.

    ```sched
    require element_type(match("linalg.matmul"), 0) == "f32"
    ```
    """
    return _ask(context, op, lambda member: str(_element(context, member, operand)))


@statement("element_bytes", _OP, _OPERAND, returns=Kind.INTEGER, query=True)
def element_bytes(context: TransformContext, op: Handle, operand: int) -> int:
    """Returns the bytes that one element of an operand takes in memory.

    ```sched
    mm = match("linalg.matmul")
    tile(mm, [4, target.vector_bytes // element_bytes(mm, -1)])
    ```
    """

    def query(member: ir.Operation) -> int:
        element = _element(context, member, operand)
        if (size := ops.element_bytes(element)) is None:
            raise Refusal(f"the type {element} has no fixed size", context.quote(member))
        return size

    return _ask(context, op, query)


@statement("dimensions", _OP, _OPERAND, returns=Kind.LIST, query=True)
def dimensions(context: TransformContext, op: Handle, operand: int) -> list[int]:
    """Returns, for each axis of an operand, the iteration dimension that subscripts it.

    The entry is -1 if the subscript is not one plain dimension, as in `x[i + k]` or `x[0]`.

    ```sched
    require dimensions(match("linalg.matmul"), 1) == [2, 1]
    ```
    """

    def query(member: ir.Operation) -> list[int]:
        linalg = _structured(context, member)
        _operand(context, member, operand)
        return [-1 if s.dimension is None else s.dimension for s in linalg.subscripts[operand]]

    return _ask(context, op, query)


@statement(
    "uses_dimension",
    _OP,
    _OPERAND,
    Parameter("dimension", Kind.INTEGER),
    returns=Kind.BOOLEAN,
    query=True,
)
def uses_dimension(context: TransformContext, op: Handle, operand: int, dimension: int) -> bool:
    """Returns whether an iteration dimension occurs in any subscript of an operand.

    ```sched
    mm = match("linalg.matmul")
    require uses_dimension(mm, 0, 2) and not uses_dimension(mm, 0, 1)
    ```
    """

    def query(member: ir.Operation) -> bool:
        linalg = _structured(context, member)
        _operand(context, member, operand)
        checks.dimension(context, linalg, dimension)
        return any(dimension in subscript.coefficients for subscript in linalg.subscripts[operand])

    return _ask(context, op, query)


@statement(
    "is_a",
    _OP,
    Parameter("name", Kind.STRING | Kind.LIST, Kind.STRING),
    returns=Kind.BOOLEAN,
    query=True,
)
def is_a(context: TransformContext, op: Handle, name: str | list[str]) -> bool:
    """Returns whether [`match`](#match) finds the op under `name`, or under any name in a list.

    ```sched
    mm = match("linalg.matmul")
    require is_a(mm, "contraction") and not is_a(mm, ["elementwise", "linalg.generic"])
    ```
    """
    names = [name] if isinstance(name, str) else name
    for each in names:
        if "." not in each and each not in patterns.STRUCTURES:
            advice = suggestion(each, patterns.STRUCTURES)
            known = ", ".join(patterns.STRUCTURES)
            raise Refusal(f"'{each}' is neither an op's name nor one of {known}{advice}")

    def query(member: ir.Operation) -> bool:
        own = member.name, written_name(context.tracker, member), patterns.structure_of(member)
        return any(each in own for each in names)

    return _ask(context, op, query)


@statement("is_constant", _OP, _OPERAND, returns=Kind.BOOLEAN, query=True)
def is_constant(context: TransformContext, op: Handle, operand: int) -> bool:
    """Returns whether an operand is the same in every call of the kernel, as a weight is.

    That holds for a constant, for an argument with the attribute `transform_interp.constant`, and
    for what is computed from those alone. In a private function, it must hold at every call site.

    ```sched
    require not is_constant(match("linalg.matmul"), 1)
    ```
    """
    constants = context.state(Constants)
    return _ask(context, op, lambda each: constants.is_constant(_operand(context, each, operand)))
