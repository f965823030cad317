"""Makes a kernel of one op of the entry, with the description from which it is launched."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from mlir import ir

from ...analysis import effects
from ...analysis.bounds import constant_bound
from ...analysis.size_terms import Size
from ...ir import marks, ops, places
from ...ir.structured import Structured, is_structured
from ...program.device_plan import Buffer, HostAction, Launch, Parameter, Repeat
from ...program.sizes import Counter
from ...support.errors import Refusal
from ...transforms.rewriting.tiling import extent
from .accumulators import accumulators_in
from .indices import HostIndices
from .kernel import KernelEmitter, Outside
from .machine import NOWHERE, BufferParameter, Machine, row_major
from .nests import Nest, acts, can_share, max_trips, sources, threads_of, varies_with_the_nest
from .numbers import Int, i32, i64
from .operands import Operands, dtype_of
from .ranges import HOST_CHECKED
from .registers import RegisterTile
from .storage import element_of, lay_out, shared_bytes
from .values import Values

_MAX_BLOCKS_FOR_AN_OP = 1 << 16


@dataclass(frozen=True)
class Lowering:
    """What the launches of one GPU target differ in."""

    machine: Callable[[str, list[BufferParameter], int], Machine]  # given name, buffers and threads
    tiles: Mapping[str | None, type[RegisterTile]] = field(default_factory=dict)  # by their mark
    bindings: Callable[[list[Buffer]], tuple[tuple[int, int], ...]] = lambda buffers: ()
    max_reduction_trips: int | None = None  # a longer reduction is split over several launches


class LaunchBuilder:
    def __init__(self, operands: Operands, op: ir.Operation, lowering: Lowering) -> None:
        self.operands, self.op, self.lowering = operands, op, lowering
        self.context = operands.context
        self.scalars: dict[Parameter, Any] = {}

    def build(self, name: str) -> HostAction:
        operands, op, context = self.operands, self.op, self.context
        held = accumulators_in(op, context.aliasing())
        self.unused = {effects.underlying(each.output) for each in held if not each.is_stored}
        written = operands.roots(op, self.unused)
        for earlier in self._repeated_reads():
            written = {**operands.roots(earlier, set()), **written}
        self.roots = operands.in_order(written)
        buffers = [operands.buffers[operands.number_of(root)] for root in self.roots]
        bindings = self.lowering.bindings(buffers)
        elements = [*map(element_of, self.roots), i32()]
        flags = [*(written[root] for root in self.roots), False]
        parameters = list(
            map(BufferParameter, elements, flags, bindings or [(0, 0)] * len(buffers))
        )
        layout, threads = lay_out(op, held), threads_of(op)
        self._check_shared_memory(shared_bytes(layout))
        self.machine = self.lowering.machine(name, parameters, threads)
        counts = [
            operands.term(size, op, "the number of blocks") for size in self._block_counts(threads)
        ]
        parts, host = self._reduction_parts(), HostIndices(self._host_term, self._term_scalar)
        spans = {dimension: (loop.term, end) for dimension, (loop, end) in parts.items()}
        outside = Outside(self._outer_value, self._number, counts, threads, host, spans)
        emitter = KernelEmitter(
            context, op, self.machine, outside, held, layout, self.lowering.tiles
        )
        emitter.emit()
        passed = (
            Parameter(b.dtype, operands.number_of(root), written[root])
            for b, root in zip(buffers, self.roots)
        )
        total = operands.reader.terms.combine("muli", list(counts))
        step: HostAction = Launch(
            name,
            (*passed, *self.scalars),
            operands.term(total, op, "the number of blocks"),
            threads,
            shared_bytes(layout),
            bindings,
            tuple(emitter.faults.sites),
            places.place_of(op.location, context.source),
        )
        for loop, _ in parts.values():
            step = Repeat(loop, (step,))
        return step

    def _check_shared_memory(self, needed: int) -> None:
        """For a launch that no statement made. The others were checked with their statements."""
        gpu = self.context.target
        if needed > gpu.shared_bytes:
            cause = (
                f"the buffers made in this op need {needed:,} bytes of shared memory, "
                f"over the limit of {gpu.shared_bytes:,} on {gpu.name}"
            )
            raise Refusal(cause, fix="allocate them outside it, or make them smaller", op=self.op)

    def _reduction_parts(self) -> dict[int, tuple[Counter, int]]:
        """The host's loop along each dimension of a long reduction, and a part's end.

        The innermost comes first. One is split only if those outside it go one step at a time, so
        the terms keep their order.
        """
        limit, reader = self.lowering.max_reduction_trips, self.operands.reader
        if limit is None or not is_structured(self.op):
            return {}
        linalg, terms, number = Structured(self.op), reader.terms, reader.size
        bounds = [constant_bound(extent(linalg, d)) for d in linalg.reductions]
        is_short = None not in bounds and math.prod((b or 0) + 2 for b in bounds) <= limit
        if is_short or not can_share(self.context, linalg):
            return {}
        parts, trips = {}, number(1)
        for dimension in reversed(linalg.reductions):
            operand, axis = linalg.sources_of(dimension)[0]
            size = reader.of(linalg.operands[operand]).shape[axis]
            step = terms.apply("maxsi", terms.apply("divsi", number(limit), trips), number(1))
            first = terms.leaf("counter", len(terms.positions))
            end = terms.apply("minsi", terms.apply("addi", first, step), size)
            # Entering and leaving a loop cost a trip each.
            own = terms.apply("addi", terms.apply("minsi", size, step), number(2))
            trips = terms.apply("muli", trips, own)
            if size is None or step is None or end is None:
                return {}  # it depends on data, and the launch raises if it is cut short
            parts[dimension] = Counter(first, terms.constant(0), size, step), end
        return parts

    def _repeated_reads(self) -> list[ir.Operation]:
        """Each thread repeats the loads whose values the launch uses, if nothing has changed."""
        makers = filter(None, map(ops.producer, sources(ops.captured(self.op))))
        reads = sorted({op for op in makers if acts(op)}, key=ops.SOURCE_ORDER)
        for read in reads:
            touched = effects.without_assertions(effects.accesses(read))
            last = ops.ancestor_in(read.block, self.op)
            since = [
                a
                for op in ops.between(read, last)
                for a in effects.without_assertions(effects.accesses(op))
                if a.op.name != "memref.dealloc"
            ]
            if any(a.writes for a in touched) or self.context.aliasing().first_conflict(
                touched, since
            ):
                raise Refusal(
                    "a launch cannot take this op's result", fix="pass it on in a buffer", op=read
                )
        return reads

    def _block_counts(self, threads: int) -> list[Size]:
        reader, op = self.operands.reader, self.op
        terms, one = reader.terms, reader.size(1)
        if marks.level_of(op) == marks.BLOCKS:
            counts, nest = [], Nest.at(op)
            for loop in nest.loops:
                span = terms.apply("subi", reader.size(loop.upper), reader.size(loop.lower))
                trips = terms.apply(
                    "maxsi", terms.apply("ceildivsi", span, reader.size(loop.step)), reader.size(0)
                )
                counts.append(
                    reader.size(max_trips(loop) or 1) if varies_with_the_nest(loop, nest) else trips
                )
            return counts
        if not is_structured(op):
            return [one]
        linalg = Structured(op)
        axes = (linalg.sources_of(d)[0] for d in range(linalg.rank) if d not in linalg.reductions)
        points = terms.combine(
            "muli", [reader.of(linalg.operands[n]).shape[axis] for n, axis in axes]
        )
        needed = terms.apply("ceildivsi", points, reader.size(threads))
        return [terms.apply("minsi", needed, reader.size(_MAX_BLOCKS_FOR_AN_OP))]

    def _outer_value(self, values: Values, value: ir.Value) -> Any:
        operands = self.operands
        if ops.is_memref(value):
            if effects.underlying(value) != value:
                return None
            sizes = [
                self._number(operands.term(size, self.op, "a buffer's size"))
                for size in operands.reader.of(value).shape
            ]
            return row_major(
                self.machine.buffer(self.roots.index(value)) if value in self.roots else NOWHERE,
                sizes,
            )
        if value in operands.arguments:
            number = operands.arguments.index(value)
            return self._scalar(
                Parameter(dtype_of(value.type, self.op), argument=number), value.type
            )
        return None

    def _host_term(self, value: ir.Value) -> int | None:
        if ops.defined_inside(value, self.op) or ops.constant(value) is not None:
            return None
        return self.operands.reader.size(value)

    def _term_scalar(self, term: int, dtype: str) -> ir.Value:
        return self._scalar(Parameter(dtype, term=term), i64() if dtype == "int64" else i32())

    def _number(self, term: int) -> Int:
        kind, *fields = list(self.operands.reader.terms.positions)[term]
        if kind == "constant" and fields[0] in HOST_CHECKED:
            return Int(fields[0])
        return Int.of(self._term_scalar(term, "int32"))

    def _scalar(self, parameter: Parameter, kind: ir.Type) -> ir.Value:
        if parameter not in self.scalars:
            with ir.InsertionPoint.at_block_begin(self.machine.entry):
                self.scalars[parameter] = self.machine.add_scalar(kind)
        return self.scalars[parameter]
