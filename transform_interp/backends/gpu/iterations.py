"""Emits a linalg op one iteration at a time, and divides its iterations among a thread group."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import compress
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
from .bounds_checks import check_index, needs_guards
from .emitter import View
from .indices import Index
from .integers import Bool, Int, all_of, delinearize, product
from .nests import has_assertion, parallel_dimensions
from .ranges import Range
from .values import Values

Coords = list[Int]  # one iteration of a linalg op: an index for each loop dimension


@dataclass(frozen=True)
class ThreadGroup:
    """The `size` threads that run the current code together. This thread is number `member`.

    If they are a whole grid, `block` is the part of them that can wait for each other.
    """

    member: Int
    size: Int
    block: "ThreadGroup | None" = None


class Iterations:
    """Emits loads, stores and the body of a linalg op at given coordinates.

    Operands for which `in_registers` is true are not in memory, so the caller gives their values.
    Without `with_inputs`, only the outputs and the parallel extents are known.
    """

    def __init__(
        self,
        values: Values,
        linalg: Structured,
        in_registers: Callable[[ir.Value], bool] = lambda buffer: False,
        with_inputs: bool = True,
    ) -> None:
        self.values, self.linalg = values, linalg
        nested = effects.accesses(linalg.op)[len(effects.own_accesses(linalg.op)) :]
        for access in effects.without_assertions(nested):
            if access.writes:
                cause = f"a GPU target cannot compile {access.op.name} inside a linalg op"
                raise Refusal(cause, fix="put the op on the CPU with on_host", op=access.op)
        wanted = range(len(linalg.maps)) if with_inputs else linalg.outputs
        shaped = [(n, v) for n, v in enumerate(linalg.operands) if n in wanted and ops.is_memref(v)]
        self.views: dict[int, View] = {n: values.view(operand) for n, operand in shaped}
        self.register_operands = [n for n, operand in shaped if in_registers(operand)]
        self.bounds = [constant_bound(extent(linalg, d)) for d in range(linalg.rank)]
        self.extents = [self._extent(dimension) for dimension in range(linalg.rank)]
        self.parallel = parallel_dimensions(linalg)
        self._indices = [op for op in ops.walk(linalg.op) if op.name == "linalg.index"]
        self._asserting = list(filter(has_assertion, ops.children(linalg.body)))
        self._needs_guards = needs_guards(linalg.op)
        # The start and end of each dimension. A launch may be given only a part of a reduction.
        self.spans = [(Int(), size) for size in self.extents]

    def _extent(self, dimension: int) -> Int:
        if (constant := extent(self.linalg, dimension).constant) is not None:
            return Int(constant)
        axes = self.linalg.sources_of(dimension)
        sizes = [self.views[n].sizes[axis] for n, axis in axes if n in self.views] or [Int()]
        return next((size for size in sizes if size.value is None), sizes[0])

    def load(self, number: int, coords: Coords) -> ir.Value:
        view, allowed = self.views[number], self._check(number, coords)
        return self.values.load_if(allowed, view, lambda: self.subscripts(number, coords))

    def store(self, value: ir.Value, number: int, coords: Coords) -> None:
        view = self.views[number]
        with self.values.only_if(self._check(number, coords)):
            position = view.position(self.subscripts(number, coords))
            self.values.emitter.store(value, view.memory, position)

    def subscripts(self, number: int, coords: Coords) -> list[Int]:
        plain = [subscript.dimension for subscript in self.linalg.subscripts[number]]
        if None not in plain:
            return [coords[dimension or 0] for dimension in plain]
        return [index.low() for index in self._exact_subscripts(number, coords)]

    def _exact_subscripts(self, number: int, coords: Coords) -> list[Index]:
        indices = [Index.of(at, Range.below(bound)) for at, bound in zip(coords, self.bounds)]
        return self.values.indices.affine(self.linalg.maps[number], indices, self.linalg.op)

    def _check(self, number: int, coords: Coords) -> Bool:
        if not self._needs_guards:
            return True
        axes = zip(self._exact_subscripts(number, coords), self.views[number].sizes)
        compound = compress(axes, (s.dimension is None for s in self.linalg.subscripts[number]))
        return all_of([check_index(self.values, self.linalg.op, *axis) for axis in compound])

    def evaluate(
        self,
        coords: Coords,
        given: Mapping[int, ir.Value],
        loaded: dict[object, ir.Value] | None = None,
    ) -> list[ir.Value]:
        """Emits the body, and returns what it yields.

        `given` has the values of operands that are not to be loaded. `loaded` caches the loads for
        other iterations in the same scope.
        """
        linalg, values, loaded = self.linalg, self.values, {} if loaded is None else loaded
        arguments = {}
        for number in filter(linalg.reads, range(len(linalg.operands))):
            key = number, *(coords[d] for s in linalg.subscripts[number] for d in s.coefficients)
            if number in given:
                loaded[key] = given[number]
            elif number not in self.views:
                loaded[key] = values.data(linalg.operands[number])
            elif key not in loaded:
                loaded[key] = self.load(number, coords)
            arguments[linalg.body.arguments[number]] = loaded[key]
        with values.scope():
            values.known.update(arguments)
            for op in self._indices:
                values.known[op.result] = coords[op.attributes["dim"].value]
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
    def distributed(self, group: ThreadGroup) -> Iterator[Coords]:
        """Emits a loop over this thread's share of the parallel iterations. Other indices are 0."""
        extents = [self.extents[d] for d in self.parallel]
        bounds = [self.bounds[d] for d in self.parallel]
        counts = extents
        if None not in bounds and prod(bound or 1 for bound in bounds) <= MAX_ELEMENTS:
            # Dividing by a constant is cheap, and the first index needs no bound.
            counts = [*extents[:1], *(Int(max(bound or 1, 1)) for bound in bounds[1:])]
        with self.values.counting(group.member, product(counts), group.size) as number:
            indices = delinearize(number, counts)
            inside = [at.less(e) for at, e, c in zip(indices, extents, counts) if c is not e]
            with self.values.only_if(all_of(inside)):
                by_dimension = dict(zip(self.parallel, indices))
                yield [by_dimension.get(dimension, Int()) for dimension in range(self.linalg.rank)]

    @contextmanager
    def counting(self, coords: Coords, dimensions: list[int]) -> Iterator[Coords]:
        with ExitStack() as loops:
            at = {d: loops.enter_context(self.values.counting(*self.spans[d])) for d in dimensions}
            yield [at.get(dimension, index) for dimension, index in enumerate(coords)]

    def run_at(self, coords: Coords) -> None:
        for output, value in zip(self.linalg.outputs, self.evaluate(coords, {})):
            self.store(value, output, coords)

    def run_reductions(self, coords: Coords) -> None:
        linalg = self.linalg
        used = {d for n in linalg.outputs for s in linalg.subscripts[n] for d in s.coefficients}
        if not linalg.reductions or used & set(linalg.reductions):
            with self.counting(coords, linalg.reductions) as inner:
                self.run_at(inner)
            return
        initial = [self.load(output, coords) for output in linalg.outputs]
        for output, value in zip(linalg.outputs, self._reduce(coords, linalg.reductions, initial)):
            self.store(value, output, coords)

    def _reduce(self, coords: Coords, dims: list[int], carried: list[ir.Value]) -> list[ir.Value]:
        if not dims:
            return self.evaluate(coords, dict(zip(self.linalg.outputs, carried)))
        first, *inner = dims
        start, end = self.spans[first]
        loop = build.loop(start.emit(), end.emit(), Int(1).emit(), carried)
        with build.inside(loop), self.values.scope():
            moved = [Int.of(loop.induction) if d == first else at for d, at in enumerate(coords)]
            build.set_operands(loop.terminator, self._reduce(moved, inner, loop.carried))
        return list(loop.op.results)
