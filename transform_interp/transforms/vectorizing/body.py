"""Emits a structured op's body on vectors, once for each row of a tile."""

from collections.abc import Callable, Sequence
from functools import partial

from mlir import ir
from mlir.dialects import arith, vector

from ...ir import ops
from ...ir.structured import Structured
from .lanes import Row

# An op's results, keyed by its first result and the coordinates that it depends on.
Cache = dict[tuple[object, ...], list[ir.Value]]


class Body:
    """Emits the body for the rows of a tile. A value that rows share is computed only once."""

    def __init__(self, linalg: Structured) -> None:
        self.linalg = linalg
        self.arguments = list(linalg.body.arguments)
        self.body_ops = [(op, ops.captured(op)) for op in ops.children(linalg.body)[:-1]]
        self.depends_on: dict[ir.Value, set[int]] = {
            argument: {d for s in subscripts for d in s.coefficients}
            for argument, subscripts in zip(self.arguments, linalg.subscripts)
        }
        for op, used in self.body_ops:
            indexed = {op.attributes["dim"].value} if op.name == "linalg.index" else set()
            dimensions = indexed.union(*(self.depends_on.get(value, ()) for value in used))
            self.depends_on.update(dict.fromkeys(op.results, dimensions))
        self.fused, self.results = self._fused_products(), linalg.yielded

    def _fused_products(self) -> dict[ir.Operation, tuple[ir.Operation, ir.Value]]:
        """Maps each `accumulator + a * b` that becomes an FMA to its product and accumulator."""
        fused = {}
        for output in self.linalg.outputs if self.linalg.reductions else []:
            sum_ = self.linalg.combiner(output)
            if sum_ is None or not isinstance(sum_.result.type, ir.F32Type | ir.F64Type):
                continue
            for term in sum_.operands if sum_.name == "arith.addf" else []:
                product = ops.producer(term, "arith.mulf")
                if product is not None and term in self.depends_on and len(ops.uses(term)) == 1:
                    fused[sum_] = product, self.arguments[output]
        return fused

    def emit(self, rows: Sequence[Row], accumulators: list[ir.Value]) -> list[ir.Value]:
        """Updates `accumulators`, which has the value of each output for each row in turn."""
        cache: Cache = {}
        count, updated = len(self.linalg.outputs), []
        for number, row in enumerate(rows):
            updated += self._row(row, accumulators[number * count : (number + 1) * count], cache)
        return updated

    def _row(self, row: Row, accumulators: list[ir.Value], cache: Cache) -> list[ir.Value]:
        linalg, (lanes, point) = self.linalg, row
        values = dict(zip(self.arguments[linalg.outputs.start :], accumulators))

        def define(results: list[ir.Value], compute: Callable[[], list[ir.Value]]) -> None:
            key = (results[0], *(point[d] for d in sorted(self.depends_on[results[0]])))
            if key not in cache:
                cache[key] = compute()
            values.update(zip(results, cache[key]))

        for n in filter(linalg.reads, linalg.inputs):
            define([self.arguments[n]], partial(self._read, n, row))
        skipped = {product for product, _ in self.fused.values()}
        for op, used in self.body_ops:
            if not len(op.results):  # an assertion
                self._compute(op, used, values, row)
            elif op not in skipped:
                define(list(op.results), partial(self._compute, op, used, values, row))
        return [lanes.broadcast(values.get(value, value)) for value in self.results]

    def _read(self, number: int, row: Row) -> list[ir.Value]:
        lanes, point = row
        return [lanes.read(self.linalg, number, self.linalg.operands[number], point)]

    def _compute(
        self, op: ir.Operation, used: list[ir.Value], values: dict[ir.Value, ir.Value], row: Row
    ) -> list[ir.Value]:
        lanes, point = row
        if op.name == "linalg.index":
            dimension = op.attributes["dim"].value
            if dimension != lanes.dimension:
                return [point[dimension]]
            offsets = vector.step(lanes.vector_type(op.result.type))
            return [arith.addi(lanes.broadcast(point[dimension]), offsets)]
        if op in self.fused:
            product, accumulator = self.fused[op]
            terms = [values.get(value, value) for value in (*product.operands, accumulator)]
            return [vector.fma(*map(lanes.broadcast, terms))]
        return lanes.apply(op, {value: values[value] for value in used if value in values})
