"""Counts the arithmetic and the bytes of each op of a kernel, as terms of its arguments' sizes."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from mlir import ir

from ..ir import op_models, ops
from ..ir.structured import Structured, is_structured
from ..program.profiling import Count, OpWork, Transfer
from ..support.sources import Source
from .shapes import ShapeReader
from .size_facts import Context, Known
from .size_terms import Size

_TENSOR_VIEWS = {
    f"tensor.{name}" for name in ("extract_slice", "cast", "expand_shape", "collapse_shape")
}
_ARITHMETIC = tuple(
    f"arith.{name}" for name in ("add", "sub", "mul", "div", "rem", "neg", "max", "min")
)
_REDUCING = ("vector.reduction", "vector.multi_reduction")
_FUSED = ("vector.fma", "math.fma", "vector.outerproduct")
_SOFTMAX_OPERATIONS = 5  # for each element: max, subtract, exp, add and divide


def operations_of(op: ir.Operation) -> int:
    """The arithmetic of an op on scalars or vectors. A multiply-add is two, and `exp` is one."""
    if not len(op.results) or not len(op.operands):
        return 0
    if op.name == "vector.contract":
        maps = zip(op.attributes["indexing_maps"], op.operands[:2])
        extents = {str(d): n for m, v in maps for d, n in zip(m.value.results, v.type.shape)}
        return 2 * math.prod(extents.values())
    if op.name in _REDUCING:
        return _lanes(op.operands[0].type)
    if op.name in _FUSED:
        return 2 * _lanes(op.results[0].type)
    computes = op.name.startswith((*_ARITHMETIC, "math."))
    is_data = str(_element(op.results[0].type)) not in ("index", "i1")
    return _lanes(op.results[0].type) if computes and is_data else 0


def _lanes(type_: ir.Type) -> int:
    return math.prod(type_.shape) if isinstance(type_, ir.VectorType) else 1


def _element(type_: ir.Type) -> ir.Type:
    return type_.element_type if isinstance(type_, ir.ShapedType) else type_


def _bytes(type_: ir.Type) -> int:
    return ops.element_bytes(_element(type_)) or 1


@dataclass
class _Tally:
    operations: list[Count] = field(default_factory=list)
    transfers: list[Transfer] = field(default_factory=list)
    extents: tuple[Size, ...] = ()
    element: str = ""


class WorkReader(ShapeReader):
    """`numbers` gives each op the number of the source op that it is, or is a part of."""

    def __init__(
        self, entry: ir.Operation, source: Source, numbers: Mapping[ir.Operation, int]
    ) -> None:
        self._numbers, self._calls = numbers, tuple[int, ...]()
        self._tallies: dict[tuple[int, tuple[int, ...]], _Tally] = {}
        self._values: dict[tuple[ir.Value, tuple[int, ...]], int] = {}
        self._is_counting = True
        super().__init__(entry, source)
        returned = [v for end in ops.terminators(entry) for v in end.operands]
        outside = [*ops.body(entry).arguments, *returned]
        self.visible = frozenset(self._number(_whole(value)) for value in outside)

    def op_work(self) -> tuple[OpWork, ...]:
        return tuple(
            OpWork(*key, tuple(t.operations), tuple(t.transfers), t.extents, t.element)
            for key, t in self._tallies.items()
        )

    def _first_run(self, op: ir.Operation, arguments: list[Known], context: Context) -> list[Known]:
        """A loop that is read ahead, and a linalg op's body, are counted elsewhere."""
        before = self._is_counting
        self._is_counting &= op.name != "scf.for" and not is_structured(op)
        repeats = op.name == "scf.while"
        yielded = super()._first_run(op, arguments, None if repeats else context)
        self._is_counting = before
        return yielded

    def _op(self, op: ir.Operation, context: Context) -> Sequence[Known]:
        number, calls, is_counting = self._numbers.get(op), self._calls, self._is_counting
        if op.name == "func.call" and number is not None:
            self._calls += (number,)
        self._is_counting &= not makes_tensor(op) or is_structured(op)  # as in a pad's body
        results = super()._op(op, context)
        self._calls, self._is_counting = calls, is_counting
        if is_counting and number is not None and op.name != "func.call":
            self.define(op.results, results or [Known()] * len(op.results))
            self._count(op, self._tallies.setdefault((number, calls), _Tally()), context)
        return results

    def _count(self, op: ir.Operation, tally: _Tally, context: Context) -> None:
        accesses: list[tuple[ir.Value, bool, Size]] = []
        operations: Size = self.size(operations_of(op))
        if is_structured(op):
            linalg = Structured(op)
            sources = (linalg.sources_of(dimension)[:1] for dimension in range(linalg.rank))
            tally.extents = tuple(
                next((self.of(linalg.operands[n]).shape[axis] for n, axis in one), None)
                for one in sources
            )
            each = sum(map(operations_of, ops.walk(op)[1:]))
            operations = self._times(tally.extents, each)
            accesses = list(self._structured_accesses(linalg, tally.extents))
        elif isinstance(model := op_models.of(op), op_models.Indexed) or op.name in (
            "tensor.extract",
            "tensor.insert",
        ):
            moved = op.results[0] if len(op.results) else op.operands[0]
            moved = op.operands[0] if ops.is_ranked(moved) else moved
            size = self.size(_lanes(moved.type) * _bytes(moved.type))
            writes = model.writes if isinstance(model, op_models.Indexed) else "insert" in op.name
            accesses = [(v, bool(writes), size) for v in op.operands if ops.is_ranked(v)][:1]
        elif op.name in ("memref.copy", "tensor.insert_slice"):
            size, target = self._size(op.operands[0]), [*op.results, op.operands[1]][0]
            accesses = [(op.operands[0], False, size), (target, True, size)]
        elif makes_tensor(op) or (op.name.startswith("linalg.") and len(op.operands) > 1):
            written = list(op.results) or [op.operands[1]]
            read = list(op.operands)[: 1 if op.name.startswith("linalg.") else None]
            accesses = [(v, False, self._size(v)) for v in read if ops.is_ranked(v)]
            accesses += [(v, True, self._size(v)) for v in written if ops.is_ranked(v)]
            tally.extents = tuple(self.of(written[0]).shape)
            each = _SOFTMAX_OPERATIONS if op.name == "linalg.softmax" else operations_of(op)
            operations = self._times(tally.extents, each)
        if operations != self.size(0):
            tally.operations.append(_counted(context, operations))
        for value, writes, size in accesses:
            whole = _whole(value)
            transfer = self._number(whole), writes, _counted(context, size), self._size(whole)
            tally.transfers.append(Transfer(*transfer))
            tally.element = tally.element or str(_element(value.type))

    def _structured_accesses(
        self, linalg: Structured, extents: Sequence[Size]
    ) -> Iterator[tuple[ir.Value, bool, Size]]:
        for number, operand in enumerate(linalg.operands):
            if ops.is_ranked(operand) and linalg.reads(number):
                yield operand, False, self._size(operand)
        for inner in ops.walk(linalg.op)[1:]:
            if inner.name in ("tensor.extract", "memref.load"):  # a gather
                yield inner.operands[0], False, self._times(extents, _bytes(inner.result.type))
        for value in list(linalg.op.results) or linalg.operands[linalg.outputs.start :]:
            yield value, True, self._size(value)

    def _times(self, sizes: Sequence[Size], factor: int) -> Size:
        return self.terms.combine("muli", [*sizes, self.size(factor)]) if factor else self.size(0)

    def _size(self, value: ir.Value) -> Size:
        return self._times(self.of(value).shape, _bytes(value.type))

    def _number(self, value: ir.Value) -> int:
        return self._values.setdefault((value, self._calls), len(self._values))


def makes_tensor(op: ir.Operation) -> bool:
    """Whether an op that is not structured computes all of a new tensor."""
    is_new = op.name.startswith(("arith.", "math.", "linalg.")) or op.name in (
        *("tensor.pad", "tensor.concat", "tensor.generate", "tensor.splat"),
    )
    return is_new and op.name != "arith.constant" and any(map(ops.is_tensor, op.results))


def _counted(context: Context, size: Size) -> Count:
    return None if context is None or size is None else (context, size)


def _whole(value: ir.Value) -> ir.Value:
    """The tensor or buffer that `value` is a view of."""
    while (op := ops.producer(value)) is not None:
        source = op.operands[0] if op.name in _TENSOR_VIEWS else op_models.viewed(op)
        if source is None:
            break
        value = source
    return value
