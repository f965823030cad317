"""Builds the GPU function for one op of the entry, and the host action that launches it."""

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
from ...transforms.memories.declared import Memories
from ...transforms.rewriting.tiling import extent
from . import nests
from .accumulators import accumulators_in
from .emitter import NOWHERE, BufferParameter, TargetEmitter, row_major
from .indices import HostIndices
from .integers import Int, i32, i64
from .kernel import KernelEmitter, LaunchInputs
from .operands import Operands, dtype_of
from .ranges import HOST_CHECKED
from .registers import RegisterTile
from .rows.grids import block_count
from .rows.plans import plan_for
from .rows.teams import Scratch
from .storage import element_of, lay_out, shared_bytes

_MAX_BLOCKS_FOR_AN_OP = 1 << 16


@dataclass(frozen=True)
class Lowering:
    """The parts of the lowering that differ between GPU targets."""

    emitter: Callable[[str, list[BufferParameter], int], TargetEmitter]  # name, buffers, threads
    tiles: Mapping[str | None, type[RegisterTile]] = field(default_factory=dict)  # by their mark
    bindings: Callable[[list[Buffer]], tuple[tuple[int, int], ...]] = lambda buffers: ()
    max_reduction_length: int | None = None  # a longer reduction is split over several launches
    kernel: Callable[..., KernelEmitter] = KernelEmitter


class LaunchBuilder:
    def __init__(self, operands: Operands, op: ir.Operation, lowering: Lowering) -> None:
        self.operands, self.op, self.lowering = operands, op, lowering
        self.context = operands.context
        self.scalars: dict[Parameter, Any] = {}

    def build(self, name: str) -> HostAction:
        operands, op, context = self.operands, self.op, self.context
        accumulators = accumulators_in(op, context.aliasing())
        never_stored = {effects.underlying(acc.output) for acc in accumulators if not acc.is_stored}
        written = operands.roots(op, never_stored)
        for earlier in self._repeated_reads():
            written = {**operands.roots(earlier, set()), **written}
        # The entry's arguments come first, then its results, then the others as first used.
        self.roots = sorted(written, key=operands.number_of)
        buffers = [operands.buffers[operands.number_of(root)] for root in self.roots]
        bindings = self.lowering.bindings(buffers)
        elements = [*map(element_of, self.roots), i32()]
        is_written = [*(written[root] for root in self.roots), False]
        slots = bindings or [(0, 0)] * len(buffers)
        parameters = list(map(BufferParameter, elements, is_written, slots))
        layout, threads = lay_out(op, accumulators, context.target), nests.threads_of(op)
        self._check_shared_memory(shared_bytes(layout))
        self.emitter = self.lowering.emitter(name, parameters, nests.block_size(op))
        what = "the number of blocks"
        counts = [operands.term(size, op, what) for size in self._block_counts(threads)]
        host = HostIndices(self._host_term, self._term_scalar, operands.reader.terms)
        parts = self._reduction_parts()
        spans = {dimension: (loop.term, end) for dimension, (loop, end) in parts.items()}
        declared = (memory.bytes for memory in context.state(Memories).values())
        scratch = Scratch(shared_bytes(layout), min([context.target.shared_bytes, *declared]))
        inputs = LaunchInputs(
            self._outer_value, self._number, counts, threads, host, spans, scratch
        )
        tiles = self.lowering.tiles
        kernel = self.lowering.kernel(
            context, op, self.emitter, inputs, accumulators, layout, tiles
        )
        kernel.emit()
        passed = (
            Parameter(b.dtype, operands.number_of(root), written[root])
            for b, root in zip(buffers, self.roots)
        )
        total = operands.reader.terms.combine("muli", list(counts))
        action: HostAction = Launch(
            name,
            (*passed, *self.scalars),
            operands.term(total, op, what),
            nests.block_size(op),
            scratch.end,
            bindings,
            tuple(kernel.faults.sites),
            places.place_of(op.location, context.source),
        )
        for loop, _ in parts.values():
            action = Repeat(loop, (action,))
        return action

    def _check_shared_memory(self, needed: int) -> None:
        """Covers the launches that no statement made. `legality.py` has checked the others."""
        gpu = self.context.target
        if needed > gpu.shared_bytes:
            cause = (
                f"the buffers made in this op need {needed:,} bytes of shared memory, "
                f"over the limit of {gpu.shared_bytes:,} on {gpu.name}"
            )
            raise Refusal(cause, fix="allocate them outside it, or make them smaller", op=self.op)

    def _reduction_parts(self) -> dict[int, tuple[Counter, int]]:
        """Splits a long reduction over several launches.

        For each reduction dimension, innermost first, returns the host's loop along it and the end
        of the current part. A dimension is split only if those outside it have a step of 1, so the
        reduction keeps its order.
        """
        limit, reader = self.lowering.max_reduction_length, self.operands.reader
        if limit is None or not is_structured(self.op):
            return {}
        linalg, terms, number = Structured(self.op), reader.terms, reader.size
        bounds = [constant_bound(extent(linalg, d)) for d in linalg.reductions]
        is_short = None not in bounds and math.prod((b or 0) + 2 for b in bounds) <= limit
        if is_short or not nests.can_distribute(self.context, linalg):
            return {}
        parts, inner_cost = {}, number(1)
        for dimension in reversed(linalg.reductions):
            operand, axis = linalg.sources_of(dimension)[0]
            size = reader.of(linalg.operands[operand]).shape[axis]
            step = terms.apply("maxsi", terms.apply("divsi", number(limit), inner_cost), number(1))
            first = terms.leaf("counter", len(terms.positions))
            end = terms.apply("minsi", terms.apply("addi", first, step), size)
            # Entering and leaving a loop count as one iteration each.
            cost = terms.apply("addi", terms.apply("minsi", size, step), number(2))
            inner_cost = terms.apply("muli", inner_cost, cost)
            if size is None or step is None or end is None:
                return {}  # it depends on data, and the launch raises if it is cut short
            parts[dimension] = Counter(first, terms.constant(0), size, step), end
        return parts

    def _repeated_reads(self) -> list[ir.Operation]:
        """The loads before the launch whose values it uses. Each thread repeats them."""
        producers = filter(None, map(ops.producer, nests.backward_slice(ops.captured(self.op))))
        reads = sorted({op for op in producers if nests.has_effects(op)}, key=ops.SOURCE_ORDER)
        for read in reads:
            between = ops.between(read, ops.ancestor_in(read.block, self.op))
            since = (access for op in between for access in effects.accesses(op))
            kept = [access for access in since if access.op.name != "memref.dealloc"]
            self.operands.check_repeatable(read, kept, "a launch")
        return reads

    def _block_counts(self, threads: int) -> list[Size]:
        reader, op = self.operands.reader, self.op
        terms, one = reader.terms, reader.size(1)
        if marks.level_of(op) == marks.BLOCKS:
            counts, nest = [], nests.Nest.at(op)
            for loop in nest.loops:
                span = terms.apply("subi", reader.size(loop.upper), reader.size(loop.lower))
                count = terms.apply("ceildivsi", span, reader.size(loop.step))
                count = terms.apply("maxsi", count, reader.size(0))
                if nest.bounds_vary(loop):
                    count = reader.size(nests.max_trip_count(loop) or 1)
                counts.append(count)
            return counts
        if not is_structured(op):
            return [one]
        linalg = Structured(op)
        axes = (linalg.sources_of(dimension)[0] for dimension in nests.parallel_dimensions(linalg))
        sizes = [reader.of(linalg.operands[n]).shape[axis] for n, axis in axes]
        needed = terms.apply("ceildivsi", terms.combine("muli", sizes), reader.size(threads))
        plan = nests.can_distribute(self.context, linalg) and plan_for(self.emitter, linalg, None)
        if plan and (planned := block_count(self.operands, plan, threads)) is not None:
            needed = planned
        return [terms.apply("minsi", needed, reader.size(_MAX_BLOCKS_FOR_AN_OP))]

    def _outer_value(self, value: ir.Value) -> Any:
        operands = self.operands
        if ops.is_memref(value):
            if effects.underlying(value) != value:
                return None
            shape = operands.reader.of(value).shape
            sizes = [self._number(operands.term(n, self.op, "a buffer's size")) for n in shape]
            if value not in self.roots:
                return row_major(NOWHERE, sizes)
            return row_major(self.emitter.buffer(self.roots.index(value)), sizes)
        if value in operands.arguments:
            dtype, number = dtype_of(value.type, self.op), operands.arguments.index(value)
            return self._scalar(Parameter(dtype, argument=number), value.type)
        return None

    def _host_term(self, value: ir.Value) -> int | None:
        # The threads also repeat a loop before the launch that only computes a value.
        is_on_host = ops.scope(value) in ops.ancestors(self.op)
        if not is_on_host or ops.constant(value) is not None:
            return None
        return self.operands.reader.size(value)

    def _term_scalar(self, term: int, dtype: str) -> ir.Value:
        return self._scalar(Parameter(dtype, term=term), i64() if dtype == "int64" else i32())

    def _number(self, term: int) -> Int:
        operator, *fields = list(self.operands.reader.terms.positions)[term]
        if operator == "constant" and fields[0] in HOST_CHECKED:
            return Int(fields[0])
        return Int.of(self._term_scalar(term, "int32"))

    def _scalar(self, parameter: Parameter, type_: ir.Type) -> ir.Value:
        if parameter not in self.scalars:
            with ir.InsertionPoint.at_block_begin(self.emitter.entry):
                self.scalars[parameter] = self.emitter.add_scalar(type_)
        return self.scalars[parameter]
