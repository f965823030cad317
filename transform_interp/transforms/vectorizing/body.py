"""Evaluates a structured op's body for many points at once."""

from collections.abc import Callable, Sequence
from functools import partial

from mlir import ir
from mlir.dialects import arith, vector

from ...ir import ops
from ...ir.structured import Structured
from .lanes import Row


class Body:
    """Emits the body for the rows of a tile, computing once what several rows share."""

    def __init__(self, linalg: Structured) -> None:
        self.linalg = linalg
        self.arguments = list(linalg.body.arguments)
        self.steps = [(op, ops.captured(op)) for op in ops.children(linalg.body)[:-1]]
        self.depends_on: dict[ir.Value, set[int]] = {
            argument: {d for s in subscripts for d in s.coefficients}
            for argument, subscripts in zip(self.arguments, linalg.subscripts)
        }
        for op, used in self.steps:
            own = {op.attributes["dim"].value} if op.name == "linalg.index" else set()
            dimensions = own.union(*(self.depends_on.get(value, ()) for value in used))
            self.depends_on.update(dict.fromkeys(op.results, dimensions))
        self.fused = self._fused_products()

    def _fused_products(self) -> dict[ir.Operation, tuple[ir.Operation, ir.Value]]:
        """For each `accumulator + a * b`: its multiplication and its accumulator."""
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

    def emit(self, rows: Sequence[Row], held: Sequence[list[ir.Value]]) -> list[list[ir.Value]]:
        """The outputs' new values in each row, given those that they hold."""
        shared: dict[tuple[object, ...], list[ir.Value]] = {}
        return [self._row(row, outputs, shared) for row, outputs in zip(rows, held)]

    def _row(
        self, row: Row, held: list[ir.Value], shared: dict[tuple[object, ...], list[ir.Value]]
    ) -> list[ir.Value]:
        linalg, (lanes, point) = self.linalg, row
        values = dict(zip(self.arguments[linalg.outputs.start :], held))

        def define(results: list[ir.Value], compute: Callable[[], list[ir.Value]]) -> None:
            key = (results[0], *(point[d] for d in sorted(self.depends_on[results[0]])))
            if key not in shared:
                shared[key] = compute()
            values.update(zip(results, shared[key]))

        for n in filter(linalg.reads, linalg.inputs):
            define([self.arguments[n]], partial(self._read, n, row))
        skipped = {product for product, _ in self.fused.values()}
        for op, used in self.steps:
            if not len(op.results):  # an assertion
                self._compute(op, used, values, row)
            elif op not in skipped:
                define(list(op.results), partial(self._compute, op, used, values, row))
        return [lanes.spread(values.get(value, value)) for value in linalg.yielded]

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
            steps = vector.step(lanes.of(op.result.type))
            return [arith.addi(lanes.spread(point[dimension]), steps)]
        if op in self.fused:
            product, accumulator = self.fused[op]
            terms = [values.get(value, value) for value in (*product.operands, accumulator)]
            return [vector.fma(*map(lanes.spread, terms))]
        return lanes.apply(op, {value: values[value] for value in used if value in values})
