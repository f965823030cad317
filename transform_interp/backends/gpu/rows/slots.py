"""A *slot* is a few consecutive columns of one row, which one thread loads, computes and stores.

A thread loads several slots before it computes any, so that their loads are in flight together.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import product

from mlir import ir
from mlir.dialects import vector

from ....ir import ops
from ....transforms.rewriting import build
from ..emitter import PRIVATE, Memory, VectorAccessor, View
from ..integers import Bool, Int, all_of, as_value, delinearize
from ..iterations import Coords, Iterations
from ..values import Values, data_type
from .plans import Result, RowPlan, Step

Position = Mapping[int, Int]  # an index for some axes of a plan; the others are at 0


@dataclass(frozen=True)
class Stream:
    """An operand whose columns are consecutive. `strides` are those of the other axes."""

    emitter: VectorAccessor
    view: View
    strides: dict[int, Int]

    def start(self, row: Position) -> Int:
        return sum((row[axis] * stride for axis, stride in self.strides.items()), self.view.offset)

    def is_aligned(self, width: int, indices: Iterable[Int]) -> Bool:
        """Whether a slot can be accessed at each sum of multiples of these indices."""
        memory = self.view.memory
        piece = min(width, memory.chunk_elements)
        if piece == 1:
            return True
        base = self.emitter.is_aligned(memory, piece * (ops.element_bytes(memory.element) or 1))
        return all_of([base, *((index % piece).equals(0) for index in indices)])

    def load(self, first: Int, width: int, piece: int) -> list[ir.Value]:
        memory = self.view.memory
        piece = min(piece, memory.chunk_elements)
        positions = (memory.position(first + n) for n in range(0, width, piece))
        return [e for at in positions for e in self.emitter.load_vector(memory, at, piece)]

    def store(self, elements: list[ir.Value], first: Int, piece: int) -> None:
        memory = self.view.memory
        piece = min(piece, memory.chunk_elements)
        for n in range(0, len(elements), piece):
            self.emitter.store_vector(elements[n : n + piece], memory, memory.position(first + n))


class Steps:
    """A plan's ops, ready to be emitted."""

    def __init__(self, values: Values, plan: RowPlan) -> None:
        self.values, self.plan = values, plan
        self.iterations = {step: Iterations(values, step.linalg) for step in plan.steps}
        self.streams: dict[Hashable, Stream] = {}
        self.stream_names: dict[tuple[Step, int], Hashable] = {}  # steps share a stream's loads
        for step, operand in plan.streams:
            if (stream := self._stream(step, operand)) is not None:
                name = step.buffers[operand], *step.axes_of(operand)
                self.streams[name], self.stream_names[step, operand] = stream, name

    def _stream(self, step: Step, operand: int) -> Stream | None:
        view, emitter = self.iterations[step].views[operand], self.values.emitter
        pairs = zip(step.linalg.subscripts[operand], view.strides)
        strides = {step.axes[s.dimension]: size for s, size in pairs if s.dimension is not None}
        if view.memory.space == PRIVATE or strides[self.plan.columns[-1]].constant != 1:
            return None
        assert isinstance(emitter, VectorAccessor)
        others = (*self.plan.rows, *self.plan.outer)
        return Stream(emitter, view, {axis: strides[axis] for axis in others if axis in strides})

    def extents(self, axes: list[int]) -> list[Int]:
        return [self.iterations[step].extents[d] for step, d in map(self.plan.dimension_of, axes)]

    def coords(self, step: Step, at: Position) -> Coords:
        return [Int() if axis is None else at.get(axis, Int()) for axis in step.axes]


def element_type(step: Step, operand: int) -> ir.Type:
    return data_type(step.linalg.operands[operand].type.element_type)


def unwritten(step: Step, operand: int) -> ir.Value:
    return build.constant(0, element_type(step, operand))


@dataclass(frozen=True)
class Row:
    """What a row's slots share. `results` are those of the steps that give one value to a row."""

    steps: Steps
    at: Position
    aligned: Mapping[Hashable, Bool]  # for each stream, whether it takes vector accesses
    results: dict[Result, ir.Value]


@dataclass
class Kept:
    """What a slot has in registers: its part of each stream, and the results of steps."""

    packed: dict[Hashable, ir.Value] = field(default_factory=dict)
    registers: dict[Result, Memory] = field(default_factory=dict)


class Slot:
    """`width` columns from `column` on. Unless it is `valid`, the slot lies beyond the row.

    It then keeps zeros, since a register that is set on only one path stays live around the whole
    of an enclosing loop.
    """

    def __init__(self, row: Row, column: Int, width: int, valid: Bool, kept: Kept) -> None:
        self.row, self.column, self.width, self.valid = row, column, width, valid
        self.steps, self.values, self.kept = row.steps, row.steps.values, kept

    def missing(self, needed: list[Step]) -> list[Hashable]:
        """The streams that it has yet to load for these steps, and for their sources."""
        names: list[Hashable] = []
        for step in needed:
            if Result(step, step.linalg.outputs.start) not in self.kept.registers:
                earlier = (s for s in step.sources.values() if s and s not in self.row.results)
                names += self.missing([source.step for source in earlier])
                names += filter(None, (self.steps.stream_names.get((step, n)) for n in step.loaded))
        return [name for name in dict.fromkeys(names) if name not in self.kept.packed]

    def loaded(self, name: Hashable, piece: int) -> ir.Value:
        """The elements stay packed past the branch, since to unpack them is to wait for them."""
        stream = self.steps.streams[name]
        zeros = _zeros(stream, self.width)

        def load() -> list[ir.Value]:
            elements = stream.load(stream.start(self.row.at) + self.column, self.width, piece)
            return [vector.from_elements(zeros.type, elements)]

        return self.values.choose(self.valid, load, [zeros])[0]

    def if_valid(self, visit: Callable[[Slot], None]) -> None:
        count = len(self.kept.registers)

        def clear() -> None:
            for registers, n in product(
                list(self.kept.registers.values())[count:], range(self.width)
            ):
                self.values.emitter.store(build.constant(0, registers.element), registers, Int(n))

        self.values.either(self.valid, lambda: visit(self), clear)

    def accumulate(self, step: Step, totals: list[ir.Value]) -> list[ir.Value]:
        """Adds the slot's terms to a reduction."""
        iterations, cache = self.steps.iterations[step], dict[object, ir.Value]()
        for coords, given in self._inputs(step):
            totals = iterations.evaluate(
                coords, given | dict(zip(step.linalg.outputs, totals)), cache
            )
        return totals

    def store(self, results: list[Result]) -> None:
        # An op may work in place, so everything is read before anything is written.
        for result, elements in [(result, self._elements(result)) for result in results]:
            if (name := self.steps.stream_names.get(result)) is not None:
                self._store_stream(name, elements)
                continue
            for coords, element in zip(self._coords(result.step), elements):
                self.steps.iterations[result.step].store(element, result.operand, coords)

    def _store_stream(self, name: Hashable, elements: list[ir.Value]) -> None:
        stream = self.steps.streams[name]
        first = stream.start(self.row.at) + self.column
        self.values.either(
            self.width == 1 or self.row.aligned[name],
            lambda: stream.store(elements, first, self.width),
            lambda: stream.store(elements, first, 1),
        )

    def _elements(self, result: Result) -> list[ir.Value]:
        if result in self.row.results:
            return [self.row.results[result]] * self.width
        step, emitter = result.step, self.values.emitter
        if result in self.kept.registers:
            return [emitter.load(self.kept.registers[result], Int(n)) for n in range(self.width)]
        iterations, cache = self.steps.iterations[step], dict[object, ir.Value]()
        columns = [iterations.evaluate(*inputs, cache) for inputs in self._inputs(step)]
        outputs = dict(zip(step.linalg.outputs, map(list, zip(*columns))))
        for operand, elements in outputs.items() if len(self.steps.iterations) > 1 else ():
            registers = emitter.private(elements[0].type, self.width)
            self.kept.registers[Result(step, operand)] = registers
            for n, element in enumerate(elements):
                emitter.store(element, registers, Int(n))
        return outputs[result.operand]

    def _inputs(self, step: Step) -> list[tuple[Coords, dict[int, ir.Value]]]:
        """For each column, the step's coordinates and the operands that it need not load."""
        given = {}
        for operand, source in step.sources.items():
            if not step.kinds or operand in step.linalg.inputs:
                given[operand] = (
                    self._elements(source) if source else [unwritten(step, operand)] * self.width
                )
        for operand in step.loaded:
            if (name := self.steps.stream_names.get((step, operand))) is not None:
                packed = self.kept.packed[name]
                given[operand] = [vector.extract(packed, [], [n]) for n in range(self.width)]
        columns = enumerate(self._coords(step))
        return [(coords, {k: each[n] for k, each in given.items()}) for n, coords in columns]

    def _coords(self, step: Step) -> list[Coords]:
        axes = self.steps.plan.columns
        extents = self.steps.extents(axes)
        columns = (zip(axes, delinearize(self.column + n, extents)) for n in range(self.width))
        return [self.steps.coords(step, {**self.row.at, **dict(column)}) for column in columns]


def visit_slots(slots: list[Slot], needed: list[Step], visit: Callable[[Slot], None]) -> None:
    """Starts all the loads that the steps need, and then visits each slot that is valid."""
    for width in dict.fromkeys(slot.width for slot in slots):
        alike = [slot for slot in slots if slot.width == width]
        for name in alike[0].missing(needed):
            for slot, packed in zip(alike, _load_stream(alike, name)):
                slot.kept.packed[name] = packed
    for slot in slots:
        slot.if_valid(visit)


def _load_stream(slots: list[Slot], name: Hashable) -> list[ir.Value]:
    row, width = slots[0].row, slots[0].width

    def in_pieces(piece: int) -> list[ir.Value]:
        return [slot.loaded(name, piece) for slot in slots]

    if width == 1 or row.aligned[name] is True:
        return in_pieces(width)
    types = [_zeros(row.steps.streams[name], width).type] * len(slots)
    return build.branch(
        as_value(row.aligned[name]), lambda: in_pieces(width), lambda: in_pieces(1), types
    )


def _zeros(stream: Stream, width: int) -> ir.Value:
    zero = build.constant(0, data_type(stream.view.memory.element))
    return vector.broadcast(ir.VectorType.get([width], zero.type), zero)
