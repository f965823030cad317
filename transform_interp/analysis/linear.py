"""Index values as linear sums of atoms, so that offsets and sizes can be compared."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from mlir import ir

from ..ir import affine, op_models, ops
from ..ir.loop import Loop
from ..ir.reshapes import Reshape
from ..ir.slices import SLICES, Slice, padding
from ..ir.structured import is_structured

# How many ops one query may visit. A longer chain ends in an atom, which only costs precision.
_BUDGET = 200
_SIZED_BY_OPERANDS = (*ops.ALLOCATIONS, "tensor.empty", "bufferization.alloc_tensor", "memref.view")
_DESTINATION_OPERAND = {"tensor.insert_slice": 1, "tensor.insert": 1, "vector.transfer_write": 1}


@dataclass(frozen=True)
class Atom:
    """An integer value, or the size of `axis` of a shaped value."""

    value: ir.Value
    axis: int | None = None


@dataclass(frozen=True)
class Linear:
    """`offset` plus the sum of each atom in `terms` times its coefficient."""

    offset: int = 0
    terms: dict[Atom, int] = field(default_factory=dict)

    @property
    def constant(self) -> int | None:
        return None if self.terms else self.offset

    def __add__(self, other: Linear | int) -> Linear:
        if isinstance(other, int):
            return Linear(self.offset + other, self.terms)
        terms = dict(self.terms)
        for atom, coefficient in other.terms.items():
            terms[atom] = terms.get(atom, 0) + coefficient
        return Linear(self.offset + other.offset, {a: c for a, c in terms.items() if c})

    def __mul__(self, factor: int) -> Linear:
        terms = {atom: c * factor for atom, c in self.terms.items()} if factor else {}
        return Linear(self.offset * factor, terms)

    def __sub__(self, other: Linear | int) -> Linear:
        return self + other * -1

    def divided(self, divisor: int) -> Linear:
        """Rounds the offset down. `divisor` must divide every coefficient."""
        return Linear(self.offset // divisor, {a: c // divisor for a, c in self.terms.items()})

    def replace(self, atom: Atom, by: Linear) -> Linear:
        return self + (by - Linear(0, {atom: 1})) * self.terms.get(atom, 0)

    def remapped(self, mapping: dict[ir.Value, ir.Value]) -> Linear:
        terms = {Atom(mapping.get(a.value, a.value), a.axis): c for a, c in self.terms.items()}
        return Linear(self.offset, terms)

    def varies_in(self, op: ir.Operation) -> bool:
        return any(ops.defined_inside(atom.value, op) for atom in self.terms)


def linear(index: int | ir.Value | Linear) -> Linear:
    return index if isinstance(index, Linear) else _Reader().index(index)


def size_of(shaped: ir.Value, axis: int) -> Linear:
    return _Reader().size(shaped, axis)


def sizes_of(shaped: ir.Value) -> list[Linear]:
    return [size_of(shaped, axis) for axis in range(shaped.type.rank)]


def affine_results(
    op: ir.Operation, operands: Sequence[ir.Value], key: str = "map"
) -> list[Linear | None]:
    """The results of the op's affine map; None for each that is not linear."""
    return _Reader().affine(op.attributes[key].value, operands)


def given_sizes(op: ir.Operation) -> ops.Mixed | None:
    """The sizes of the op's result, if the op is given each one that is dynamic."""
    operands = list(op.operands)
    if op.name == "memref.reinterpret_cast":
        first = sum(list(op.attributes["operandSegmentSizes"])[:2])
        return ops.mixed(op.attributes["static_sizes"], iter(operands[first:]))
    if op.name not in _SIZED_BY_OPERANDS and not ops.is_layout_cast(op):
        return None
    first = {"memref.view": 2, ops.CAST: 1}.get(op.name, 0)
    return ops.mixed(op.result.type.shape, iter(operands[first:]))


def destination(value: ir.Value) -> ir.Value | None:
    """The tensor that `value` is an updated version of, which therefore has its shape."""
    op = ops.producer(value)
    if op is None:
        return None
    if op.name in _DESTINATION_OPERAND:
        return op.operands[_DESTINATION_OPERAND[op.name]]
    number = ops.position(value)
    if is_structured(op):
        return op.operands[len(op.operands) - len(op.results) + number]
    if op.name == "scf.for":
        return _init_of_same_shape(Loop(op), number)
    if op.name == "scf.if":
        origins = [_origin(end.operands[number], op) for end in ops.terminators(op)]
        return origins[0] if origins[0] == origins[1] else None
    if ops.is_tensor(value) and (written := op_models.destinations(op)):
        return op.operands[written[sum(map(ops.is_tensor, list(op.results)[:number]))]]
    return None


def _origin(value: ir.Value, within: ir.Operation) -> ir.Value:
    while ops.defined_inside(value, within) and (earlier := destination(value)) is not None:
        value = earlier
    return value


def _init_of_same_shape(loop: Loop, number: int) -> ir.Value | None:
    kept = _origin(loop.yielded[number], loop.op) == loop.carried[number]
    return loop.inits[number] if kept else None


def _combine(operator: str, left: Linear | None, right: Linear | None) -> Linear | None:
    if left is None or right is None:
        return None
    if operator == "addi":
        return left + right
    return left * right.offset if operator == "muli" and not right.terms else None


class _Reader:
    def __init__(self) -> None:
        self.budget = _BUDGET

    def index(self, value: int | ir.Value) -> Linear:
        if isinstance(value, int):
            return Linear(value)
        if (number := ops.constant(value)) is not None:
            return Linear(number)
        self.budget -= 1
        op = ops.producer(value)
        # Narrower integers wrap, so their arithmetic is not linear.
        readable = op is not None and self.budget > 0 and isinstance(value.type, ir.IndexType)
        return (readable and self._arithmetic(op)) or Linear(0, {Atom(value): 1})

    def _arithmetic(self, op: ir.Operation) -> Linear | None:
        name, operands = op.name, list(op.operands)
        if name in ("arith.addi", "arith.subi", "arith.muli"):
            left, right = self.index(operands[0]), self.index(operands[1])
            if name == "arith.muli":
                return _combine("muli", left, right) or _combine("muli", right, left)
            return left + right if name == "arith.addi" else left - right
        if name == "arith.index_cast":
            return self.index(operands[0])
        if name == "affine.apply":
            return self.affine(op.attributes["map"].value, operands)[0]
        if name in ("tensor.dim", "memref.dim") and ops.is_ranked(operands[0]):
            axis = ops.constant(operands[1])
            if axis is not None and 0 <= axis < operands[0].type.rank:
                return self.size(operands[0], axis)
        return None

    def affine(self, map_: ir.AffineMap, operands: Sequence[ir.Value]) -> list[Linear | None]:
        return affine.fold(map_, [self.index(operand) for operand in operands], Linear, _combine)

    def size(self, shaped: ir.Value, axis: int) -> Linear:
        if not (type_ := shaped.type).is_dynamic_dim(axis):
            return Linear(type_.shape[axis])
        self.budget -= 1
        size = self._size_from_definition(shaped, axis) if self.budget > 0 else None
        return size or Linear(0, {Atom(shaped, axis): 1})

    def _size_from_definition(self, shaped: ir.Value, axis: int) -> Linear | None:
        # Chains of updates are left to `bounds`, which follows them only as far as it must.
        op = ops.producer(shaped)
        if op is None:
            loop = Loop.of_argument(shaped)
            init = None if loop is None else _init_of_same_shape(loop, ops.position(shaped) - 1)
            return None if init is None else self.size(init, axis)
        if op.name in SLICES:
            part = Slice(op)
            return self.index(part.sizes[part.kept[axis]])
        if op.name == "bufferization.alloc_tensor" and op.attributes["operandSegmentSizes"][1]:
            return self.size(op.operands[0], axis)
        if (sizes := given_sizes(op)) is not None:
            return self.index(sizes[axis])
        if op.name == ops.DISTINCT:
            return self.size(op.operands[ops.position(shaped)], axis)
        if (model := op_models.of(op)) and model.sizes_like is not None and shaped == op.results[0]:
            like = op.operands[model.sizes_like]
            return self.size(like, axis) if ops.is_ranked(like) else None
        if op.name in ("tensor.expand_shape", "memref.expand_shape"):
            return self.index(Reshape(op).sizes[axis])
        if op.name == "tensor.collapse_shape":
            source = op.operands[0]
            product: Linear | None = Linear(1)
            for size in (self.size(source, inner) for inner in Reshape(op).groups[axis]):
                product = _combine("muli", product, size) or _combine("muli", size, product)
            return product
        if op.name == "memref.transpose":
            moved = op.attributes["permutation"].value.results[axis]
            return self.size(op.operands[0], moved.position)
        if op.name == "tensor.pad":
            low, high = padding(op)
            return self.size(op.operands[0], axis) + self.index(low[axis]) + self.index(high[axis])
        return None
