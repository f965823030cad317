"""The steps for the ops that take time: arithmetic, loads and stores, copies and foreign ops."""

import math
from collections import Counter
from collections.abc import Iterator

from mlir import ir

from ...ir import likes, op_models, ops, places
from ...ir.structured import Structured, is_structured
from ...program.op_model import OpModel
from ...transforms.foreign.meanings import emit_meaning
from . import views
from .arithmetic import Term, constant, lifted, product
from .costs import Unstated, names_of
from .events import Work, append
from .terms import Step, Terms
from .values import Unknown, fixed
from .views import BUFFER, SIZE, Part

_COPIES = ("memref.copy", "linalg.copy")
_COMPUTING = ("arith.", "math.", "complex.")
_FREE = (
    *("constant", "bitcast", "extf", "extsi", "extui", "truncf", "trunci"),
    *("index_cast", "index_castui", "create", "re", "im"),
)
_REDUCING = ("vector.reduction", "vector.multi_reduction", "vector.scan")
_FUSED = ("vector.fma", "math.fma", "vector.outerproduct")
_WITHOUT_COST = (
    *("cf.assert", "vector.print", ops.CAST, "bufferization.dealloc"),
    "memref.extract_aligned_pointer_as_index",
)


def _lanes(value: ir.Value) -> int:
    return math.prod(value.type.shape) if isinstance(value.type, ir.VectorType) else 1


def _is_data(value: ir.Value) -> bool:
    """Indices, flags, views and tokens only steer."""
    element = value.type.element_type if isinstance(value.type, ir.VectorType) else value.type
    is_number = isinstance(element, ir.IntegerType | ir.FloatType | ir.ComplexType)
    return is_number and str(element) != "i1"


def operations_of(op: ir.Operation) -> int:
    """How many operations an op on scalars or vectors stands for. A multiply-add is two."""
    model = op_models.stated(op)
    name = model.like if model and model.like else op.name
    if name == "vector.contract":
        extents = {
            dimension: size
            for map_, operand in zip(op.attributes["indexing_maps"], op.operands[:2])
            for dimension, size in zip(map(str, map_.value.results), operand.type.shape)
        }
        return 2 * math.prod(extents.values())
    if name in _REDUCING:
        return _lanes(op.operands[0])
    if name in _FUSED:
        return 2 * _lanes(op.results[0])
    is_computing = name.startswith(_COMPUTING) and name.partition(".")[2] not in _FREE
    return _lanes(op.results[0]) if is_computing and any(map(_is_data, op.operands)) else 0


def is_free(op: ir.Operation) -> bool:
    """Whether an op that neither computes nor moves data is known to take no time to speak of."""
    if (model := op_models.stated(op)) is not None:
        return model.view_of is not None or (model.like is not None and not model.accessed)
    return op.name in _WITHOUT_COST or op_models.of(op) is not None


def _means_linalg_op(model: OpModel, op: ir.Operation) -> bool:
    like = model.like or ""
    was_on_tensors = like.startswith(likes.ELEMENTWISE) and op_models.DESTINATIONS in op.attributes
    return bool(model.definition) or likes.is_named_linalg(like) or was_on_tensors


class WorkSteps:
    def __init__(self, term: Terms) -> None:
        self.term, self.costs, self.walk = term, term.costs, term.walk

    def straight(self, run: list[ir.Operation]) -> Iterator[Step]:
        """Steps for ops on scalars and vectors that run in a row. Like ops share one."""
        operations, counts = Counter[str](), Counter[str]()
        moved: dict[tuple[Term | None, Term | None], list[int]] = {}
        for op in run:
            if count := operations_of(op):
                operations[key := self.costs.key_of(op)] += count
                counts[key] += key in names_of(op)
            for sides, size in self._loads_and_stores(op):
                moved.setdefault(sides, []).append(size)
        for (source, destination), sizes in moved.items():
            yield self._moving(source, destination, constant(sum(sizes)), len(sizes))
        for key, count in operations.items():
            yield self._computing(key, constant(count), constant(counts[key]))

    def _loads_and_stores(
        self, op: ir.Operation
    ) -> Iterator[tuple[tuple[Term | None, Term | None], int]]:
        """A store of what was just loaded is a copy."""
        if not isinstance(model := op_models.of(op), op_models.Indexed):
            return
        view = op.operands[model.accessed[0]]
        if not ops.is_memref(view) or self.term.holds_cells(view):
            return
        value = _moved_value(op)
        size, buffer = views.element_size(view) * _lanes(value), self.term(view, BUFFER)
        load = ops.producer(value, *op_models.LOADS)
        if not model.writes and not _is_only_stored(value):
            yield (buffer, None), size
        if model.writes and load is not None and _is_only_stored(value):
            yield (self.term(load.operands[0], BUFFER), buffer), size
        elif not model.reads:
            yield (None, buffer), size

    def of_buffers(self, op: ir.Operation) -> list[Step] | None:
        """Steps for a copy, a linalg op or a foreign op. None for an op that `straight` takes."""
        model, key = op_models.stated(op), op_models.name_of(op)
        is_stated = key in self.costs.machine.ops
        if (sides := copied(op, model)) and not is_stated:
            source, destination = (self.term(side, BUFFER) for side in sides)
            return [self._moving(source, destination, self.bytes_of(sides[1]))]
        if is_structured(op):
            return list(self._structured(op, op))
        if model is not None and _means_linalg_op(model, op):
            with ir.InsertionPoint(op), op.location:
                meaning = emit_meaning(model, op, likes.data_operands(model, op), [])
            steps = list(self._structured(meaning, op))
            meaning.erase()
            return steps
        if operations_of(op) or isinstance(op_models.of(op), op_models.Indexed):
            return None
        if is_stated:
            accesses = self._accesses(op, model) if model is not None and not sides else []
            return [self._computing(key, self._largest(op), constant(1)), *accesses]
        return None if is_free(op) and not len(op.regions) else [self.without_cost(op)]

    def without_cost(self, op: ir.Operation) -> Step:
        where, key = places.mention(op, self.term.context.source), op_models.name_of(op)

        def step() -> None:
            raise Unstated(f'{where} has no cost; give [op."{key}"] a time or a rate')

        return step

    def elements_of(self, value: ir.Value) -> Term:
        if not ops.is_memref(value):
            return constant(_lanes(value))
        if not ops.is_ranked(value):
            return constant(Unknown("a memref of unknown rank"))
        return lifted(product, *views.sizes(self.term, value))

    def bytes_of(self, view: ir.Value) -> Term:
        return lifted(product, self.elements_of(view), constant(views.element_size(view)))

    def _largest(self, op: ir.Operation) -> Term:
        if self.costs.machine.ops[op_models.name_of(op)].rate is None:
            return constant(0)
        counts = map(self.elements_of, (*op.operands, *op.results))
        return lifted(lambda *each: max(map(fixed, each), default=1), *counts)

    def _accesses(self, op: ir.Operation, model: OpModel) -> Iterator[Step]:
        for numbers, writes in (
            (model.reads, False),
            (model.updates, False),
            (model.writes + model.updates, True),
        ):
            yield from (self._access(op.operands[number], writes) for number in numbers)

    def _access(self, view: ir.Value, writes: bool, size: Term | None = None) -> Step:
        buffer, size = self.term(view, BUFFER), size or self.bytes_of(view)
        return self._moving(None, buffer, size) if writes else self._moving(buffer, None, size)

    def _structured(self, op: ir.Operation, named: ir.Operation) -> Iterator[Step]:
        """`op` does the work of `named`, which is either itself or a foreign op that is like it."""
        linalg, key = Structured(op), self.costs.key_of(named)
        axes = (linalg.sources_of(dimension)[:1] for dimension in range(linalg.rank))
        extents = [
            self.term(linalg.operands[n], Part(SIZE, axis)) for one in axes for n, axis in one
        ]
        if len(extents) < linalg.rank:
            yield self.without_cost(named)
            return
        points, operations, runs = lifted(product, *extents), Counter({key: 0}), Counter[str]()

        def each(count: int) -> Term:
            return lifted(product, points, constant(count))

        for number, view in enumerate(linalg.operands):
            if ops.is_memref(view) and linalg.reads(number):
                yield self._access(view, False)
        for inner in ops.walk(op)[1:]:
            is_stated = op_models.name_of(inner) in self.costs.machine.ops
            if inner.name in op_models.LOADS:
                view = inner.operands[0]
                yield self._access(view, False, each(views.element_size(view)))
            elif count := operations_of(inner) or int(is_stated):
                operations[own := self.costs.key_of(inner, (key,))] += count
                runs[own] += is_stated
            elif not is_free(inner):
                yield self.without_cost(inner)
        operations[key] += not any(operations.values())  # a fill or a transpose
        for name, count in operations.items():
            yield self._computing(
                name, each(count), constant(1) if name == key else each(runs[name])
            )
        yield from (self._access(linalg.operands[number], True) for number in linalg.outputs)

    def _computing(self, key: str, operations: Term, runs: Term) -> Step:
        walk, compute = self.walk, self.costs.compute
        return lambda: append(walk.events, Work(compute(key), fixed(operations()), fixed(runs())))

    def _moving(
        self, source: Term | None, destination: Term | None, size: Term, runs: int = 1
    ) -> Step:
        walk, costs = self.walk, self.costs

        def step() -> None:
            sides = [None if side is None else fixed(side()) for side in (source, destination)]
            if None in sides and costs.is_local(sides[0] or sides[1] or 0):
                return
            if (count := fixed(size())) > 0:
                append(walk.events, Work(costs.move(*sides), count, runs))

        return step


def copied(op: ir.Operation, model: OpModel | None) -> list[ir.Value]:
    """The source and the destination, if the op only moves bytes."""
    sides = list(op.operands)[:2] if (model.like if model else op.name) in _COPIES else []
    return (
        sides
        if all(map(ops.is_memref, sides)) and len({str(s.type.element_type) for s in sides}) == 1
        else []
    )


def _moved_value(access: ir.Operation) -> ir.Value:
    if len(access.results):
        return access.results[0]
    return access.operands[len(access.operands) - 1 if ops.is_memref(access.operands[0]) else 0]


def _is_only_stored(value: ir.Value) -> bool:
    users = ops.users(value)
    return bool(users) and all(
        u.name in op_models.STORES and _moved_value(u) == value for u in users
    )
