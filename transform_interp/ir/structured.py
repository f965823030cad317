"""A view of a structured linalg op, named or generic, on tensors or on buffers."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from mlir import ir
from mlir.dialects import linalg

from . import affine, ops
from .reductions import COMBINERS, Accumulators


@dataclass(frozen=True)
class Subscript:
    """One result of an indexing map: the sum of `coefficients[d] * d`, plus `offset`.

    If it is not `linear` (floordiv, mod), `coefficients` only says which dimensions it uses.
    """

    coefficients: dict[int, int]
    offset: int = 0
    linear: bool = True

    @cached_property
    def dimension(self) -> int | None:
        """`d`, if the subscript is just the iteration dimension `d`."""
        if self.linear and not self.offset and list(self.coefficients.values()) == [1]:
            return next(iter(self.coefficients))
        return None

    @property
    def increasing(self) -> bool:
        return self.linear and self.offset >= 0 and all(c > 0 for c in self.coefficients.values())


_MAX_KEPT_MAPS = 4096
_subscripts: dict[str, list[Subscript]] = {}


def subscripts_of(map_: ir.AffineMap) -> list[Subscript]:
    """A model has thousands of ops, but few maps. They are kept by their text, which outlives the
    MLIR context."""
    if (text := str(map_)) not in _subscripts:
        if len(_subscripts) >= _MAX_KEPT_MAPS:
            _subscripts.clear()
        _subscripts[text] = _read_subscripts(map_)
    return list(_subscripts[text])


def _read_subscripts(map_: ir.AffineMap) -> list[Subscript]:
    dimensions = [Subscript({d: 1}) for d in range(map_.n_dims)]
    return affine.fold(map_, dimensions, lambda number: Subscript({}, number), _combine)


def _combine(operator: str, left: Subscript, right: Subscript) -> Subscript:
    linear = left.linear and right.linear
    if linear and operator == "muli" and not right.coefficients:
        scaled = {d: c * right.offset for d, c in left.coefficients.items()}
        return Subscript(scaled, left.offset * right.offset)
    used = {**left.coefficients, **right.coefficients}
    summed = {d: left.coefficients.get(d, 0) + right.coefficients.get(d, 0) for d in used}
    return Subscript(summed, left.offset + right.offset, linear and operator == "addi")


def is_structured(op: ir.Operation) -> bool:
    return op.name.startswith("linalg.") and len(op.regions) == 1


class Structured:
    def __init__(self, op: ir.Operation) -> None:
        self.op = op
        self.body = ops.body(op)
        self.maps = [attribute.value for attribute in linalg.get_indexing_maps(op)]
        self.rank = self.maps[0].n_dims
        first_output = len(self.maps) - len(self.yielded)
        self.inputs = range(first_output)
        self.outputs = range(first_output, len(self.maps))

    @cached_property
    def subscripts(self) -> list[list[Subscript]]:
        return [subscripts_of(map_) for map_ in self.maps]

    def set_maps(self, maps: list[ir.AffineMap]) -> None:
        """Changes the maps of a generic. Any other view of the op is then out of date."""
        self.op.attributes["indexing_maps"] = ir.ArrayAttr.get(
            list(map(ir.AffineMapAttr.get, maps))
        )
        self.maps = maps
        for cached in ("subscripts", "reductions"):
            vars(self).pop(cached, None)

    @property
    def operands(self) -> list[ir.Value]:
        return list(self.op.operands)

    @property
    def yielded(self) -> list[ir.Value]:
        return list(ops.terminator(self.body).operands)

    @property
    def on_tensors(self) -> bool:
        return len(self.op.results) > 0

    @cached_property
    def reductions(self) -> list[int]:
        """The dimensions along which some output element may be visited more than once."""
        plain = [{s.dimension for s in self.subscripts[output]} for output in self.outputs]
        return [d for d in range(self.rank) if any(d not in used for used in plain)]

    def reads(self, operand: int) -> bool:
        return bool(ops.uses(self.body.arguments[operand]))

    def covers(self, operand: int) -> bool:
        """Whether each element of the operand is visited, even if some extent is zero."""
        dimensions = [s.dimension for s in self.subscripts[operand]]
        return len(dimensions) == self.rank and set(dimensions) == set(range(self.rank))

    def overwrites(self, operand: int) -> bool:
        return operand in self.outputs and self.covers(operand) and not self.reads(operand)

    def sources_of(self, dimension: int) -> list[tuple[int, int]]:
        """Each (operand, axis) whose size is the extent of `dimension`, outputs first."""
        return [
            (operand, axis)
            for operand in [*self.outputs, *self.inputs]
            for axis, index in enumerate(self.subscripts[operand])
            if index.dimension == dimension
        ]

    def combiner(self, output: int) -> ir.Operation | None:
        """The op that folds values into an output, if that is a single one of `COMBINERS`."""
        yielded = self.yielded[output - self.outputs.start]
        op = ops.producer(yielded, *COMBINERS)
        if op is None or len(ops.uses(yielded)) != 1:
            return None
        accumulator_uses = ops.uses(self.body.arguments[output])
        return op if [user for user, _ in accumulator_uses] == [op] else None

    @property
    def accumulators(self) -> Accumulators:
        return Accumulators(self.body)

    @property
    def commutes(self) -> bool:
        """Whether the order of the iterations does not matter, but for rounding."""
        if all(self.combiner(output) is not None for output in self.outputs):
            return True
        return all(map(self.accumulators.is_combined_alone, range(len(self.outputs))))
