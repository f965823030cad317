"""A linalg op, one iteration at a time; and a team of threads that shares its iterations."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from math import prod

from mlir import ir
from mlir.dialects import math

from ...analysis import effects
from ...analysis.bounds import constant_bound
from ...ir import ops
from ...ir.structured import Structured
from ...program.device_plan import MAX_ELEMENTS
from ...support.errors import Refusal
from ...transforms.rewriting import build
from ...transforms.rewriting.tiling import extent
from .bounds_checks import check_index, needs_tests
from .indices import Index
from .machine import View
from .numbers import Int, Truth, all_of, digits, product
from .ranges import Range
from .values import Values

Point = list[Int]


@dataclass(frozen=True)
class ThreadGroup:
    """The threads that run the current code together, and this one's number among them."""

    member: Int
    size: Int


class Iterations:
    """Operands in `elsewhere` are not in memory, so their values have to be given.

    Unless made `with_inputs`, it knows only the outputs and the parallel extents.
    """

    def __init__(
        self,
        values: Values,
        linalg: Structured,
        elsewhere: Callable[[ir.Value], bool] = lambda buffer: False,
        with_inputs: bool = True,
    ) -> None:
        self.values, self.linalg = values, linalg
        nested = effects.accesses(linalg.op)[len(effects.own_accesses(linalg.op)) :]
        for access in effects.without_assertions(nested):
            if access.writes:
                cause = f"a GPU target cannot compile {access.op.name} inside a linalg op"
                raise Refusal(cause, fix="put the op on the CPU with on_host", op=access.op)
        shaped = [
            (n, operand) for n, operand in enumerate(linalg.operands) if ops.is_memref(operand)
        ]
        shaped = [(n, operand) for n, operand in shaped if with_inputs or n in linalg.outputs]
        self.views: dict[int, View] = {n: values.view(operand) for n, operand in shaped}
        self.given = [n for n, operand in shaped if elsewhere(operand)]
        self.bounds = [constant_bound(extent(linalg, d)) for d in range(linalg.rank)]
        self.extents = [self._extent(dimension) for dimension in range(linalg.rank)]
        self.parallel = [d for d in range(linalg.rank) if d not in linalg.reductions]
        self._indices = [op for op in ops.walk(linalg.op) if op.name == "linalg.index"]
        self._asserting = [
            op for op in ops.children(linalg.body) if "cf.assert" in (o.name for o in ops.walk(op))
        ]
        self._is_tested = needs_tests(linalg.op)
        # Of each dimension. A launch may be given only a part of a reduction.
        self.spans = [(Int(), size) for size in self.extents]

    def _extent(self, dimension: int) -> Int:
        sizes = [
            self.views[n].sizes[axis]
            for n, axis in self.linalg.sources_of(dimension)
            if n in self.views
        ] or [Int()]
        known = extent(self.linalg, dimension).constant
        return (
            next((s for s in sizes if s.value is None), sizes[0]) if known is None else Int(known)
        )

    def load(self, number: int, point: Point) -> ir.Value:
        view, allowed = self.views[number], self._check(number, point)
        return self.values.load_if(
            allowed, view, lambda: view.position(self.subscripts(number, point))
        )

    def store(self, value: ir.Value, number: int, point: Point) -> None:
        view = self.views[number]
        with self.values.only_if(self._check(number, point)):
            position = view.position(self.subscripts(number, point))
            self.values.machine.store(value, view.memory, position)

    def subscripts(self, number: int, point: Point) -> list[Int]:
        plain = [subscript.dimension for subscript in self.linalg.subscripts[number]]
        if None not in plain:
            return [point[dimension or 0] for dimension in plain]
        return [index.low() for index in self._exact_subscripts(number, point)]

    def _exact_subscripts(self, number: int, point: Point) -> list[Index]:
        given = [Index.of(at, Range.below(bound)) for at, bound in zip(point, self.bounds)]
        return self.values.indices.affine(self.linalg.maps[number], given, self.linalg.op)

    def _check(self, number: int, point: Point) -> Truth:
        if not self._is_tested:
            return True
        indices, sizes = self._exact_subscripts(number, point), self.views[number].sizes
        return all_of(
            [
                check_index(self.values, self.linalg.op, index, size)
                for index, size, subscript in zip(indices, sizes, self.linalg.subscripts[number])
                if subscript.dimension is None
            ]
        )

    def evaluate(
        self,
        point: Point,
        given: Mapping[int, ir.Value],
        loaded: dict[object, ir.Value] | None = None,
    ) -> list[ir.Value]:
        """What the body yields. `loaded` keeps operands for other points in the same scope."""
        linalg, values, loaded = self.linalg, self.values, {} if loaded is None else loaded
        arguments = {}
        for number in filter(linalg.reads, range(len(linalg.operands))):
            key = number, *(point[d] for s in linalg.subscripts[number] for d in s.coefficients)
            if number in given or number not in self.views:
                loaded[key] = (
                    given[number] if number in given else values.data(linalg.operands[number])
                )
            elif key not in loaded:
                loaded[key] = self.load(number, point)
            arguments[linalg.body.arguments[number]] = loaded[key]
        with values.scope():
            values.known.update(arguments)
            values.known.update(
                {op.result: point[op.attributes["dim"].value] for op in self._indices}
            )
            for op in self._asserting:
                values.perform(op)
            return [self._yielded(output) for output in linalg.outputs]

    def _yielded(self, output: int) -> ir.Value:
        linalg, data = self.linalg, self.values.data
        total = linalg.combiner(output) if linalg.reductions else None
        if total is not None and total.name == "arith.addf" and total.result.type.width >= 32:
            for term in filter(None, (ops.producer(v, "arith.mulf") for v in total.operands)):
                return math.fma(*map(data, [*term.operands, linalg.body.arguments[output]]))
        return data(linalg.yielded[output - linalg.outputs.start])

    @contextmanager
    def shared_among(self, team: ThreadGroup) -> Iterator[Point]:
        """Each point of the parallel dimensions, with zeros for the others."""
        extents = [self.extents[d] for d in self.parallel]
        bounds = [self.bounds[d] for d in self.parallel]
        counts = extents
        if None not in bounds and prod(bound or 1 for bound in bounds) <= MAX_ELEMENTS:
            # Dividing by a constant is cheap, and the first digit needs no bound.
            counts = [*extents[:1], *(Int(max(bound or 1, 1)) for bound in bounds[1:])]
        with self.values.counting(team.member, product(counts), team.size) as number:
            place = digits(number, counts)
            inside = all_of([at.less(e) for at, e, c in zip(place, extents, counts) if c is not e])
            with self.values.only_if(inside):
                found = dict(zip(self.parallel, place))
                yield [found.get(dimension, Int()) for dimension in range(self.linalg.rank)]

    @contextmanager
    def counting(self, point: Point, dimensions: list[int]) -> Iterator[Point]:
        with ExitStack() as loops:
            at = {d: loops.enter_context(self.values.counting(*self.spans[d])) for d in dimensions}
            yield [at.get(dimension, own) for dimension, own in enumerate(point)]

    def run_at(self, point: Point) -> None:
        for output, value in zip(self.linalg.outputs, self.evaluate(point, {})):
            self.store(value, output, point)

    def run_reductions(self, point: Point) -> None:
        linalg = self.linalg
        used = {d for n in linalg.outputs for s in linalg.subscripts[n] for d in s.coefficients}
        if not linalg.reductions or used & set(linalg.reductions):
            with self.counting(point, linalg.reductions) as inner:
                self.run_at(inner)
            return
        initial = [self.load(output, point) for output in linalg.outputs]
        for output, value in zip(linalg.outputs, self._reduce(point, linalg.reductions, initial)):
            self.store(value, output, point)

    def _reduce(self, point: Point, dimensions: list[int], held: list[ir.Value]) -> list[ir.Value]:
        if not dimensions:
            return self.evaluate(point, dict(zip(self.linalg.outputs, held)))
        first, *rest = dimensions
        start, end = self.spans[first]
        loop = build.loop(start.emit(), end.emit(), Int(1).emit(), held)
        with build.inside(loop), self.values.scope():
            moved = [Int.of(loop.induction) if d == first else at for d, at in enumerate(point)]
            build.set_operands(loop.terminator, self._reduce(moved, rest, loop.carried))
        return list(loop.op.results)
