"""Makes a kernel of one op of the entry, with the description from which it is launched."""

from collections.abc import Callable
from typing import Any

from mlir import ir

from ...analysis import effects
from ...analysis.size_terms import Size
from ...payload import ops
from ...payload.structured import Structured, is_structured
from ...runtime.gpu.plan import Launch, Parameter
from . import marks
from .accumulators import accumulators_in
from .bindings import bindings_for
from .kernel import KernelEmitter, Outside
from .machine import NOWHERE, BufferParameter, Machine, row_major
from .nests import Nest, acts, most_trips, sources, threads_of, varies_with_the_nest
from .numbers import Int, i32
from .operands import Operands, dtype_of
from .storage import element_of, lay_out, shared_bytes
from .unsupported import Unsupported
from .values import Values

MachineMaker = Callable[[str, list[BufferParameter], int], Machine]
_MOST_BLOCKS_FOR_AN_OP = 1 << 16


class LaunchBuilder:
    def __init__(self, operands: Operands, op: ir.Operation) -> None:
        self.operands, self.op, self.session = operands, op, operands.session
        self.scalars: dict[Parameter, Any] = {}

    def build(self, name: str, make_machine: MachineMaker) -> Launch:
        operands, op, session = self.operands, self.op, self.session
        held = accumulators_in(op, session.aliasing())
        self.unused = {effects.underlying(each.output) for each in held if not each.is_stored}
        written = operands.roots(op, self.unused)
        for earlier in self._repeated_reads():
            written = {**operands.roots(earlier, set()), **written}
        self.roots = operands.in_order(written)
        buffers = [operands.buffers[operands.number_of(root)] for root in self.roots]
        bindings = bindings_for(session, buffers)
        elements = [*map(element_of, self.roots), i32()]
        flags = [*(written[root] for root in self.roots), False]
        parameters = list(
            map(BufferParameter, elements, flags, bindings or [(0, 0)] * len(buffers))
        )
        layout, threads = lay_out(op, held), threads_of(op)
        self.machine = make_machine(name, parameters, threads)
        counts = [
            operands.term(size, op, "the number of blocks") for size in self._block_counts(threads)
        ]
        outside = Outside(self._outer_value, self._number, counts, threads)
        KernelEmitter(session, op, self.machine, outside, held, layout).emit()
        passed = (
            Parameter(b.dtype, operands.number_of(root), written[root])
            for b, root in zip(buffers, self.roots)
        )
        blocks = operands.reader.terms.combine("muli", list(counts)) or 0
        return Launch(
            name, (*passed, *self.scalars), blocks, threads, shared_bytes(layout), bindings
        )

    def _repeated_reads(self) -> list[ir.Operation]:
        """Each thread repeats the loads whose values the launch uses, if nothing has changed."""
        makers = filter(None, map(ops.producer, sources(ops.captured(self.op))))
        reads = sorted({op for op in makers if acts(op)}, key=ops.SOURCE_ORDER)
        for read in reads:
            touched, last = effects.accesses(read), ops.ancestor_in(read.block, self.op)
            since = [
                a
                for op in ops.between(read, last)
                for a in effects.accesses(op)
                if a.op.name != "memref.dealloc"
            ]
            if any(a.writes for a in touched) or self.session.aliasing().first_conflict(
                touched, since
            ):
                raise Unsupported(
                    read, "a launch cannot take this op's result", "pass it on in a buffer"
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
                    reader.size(most_trips(loop) or 1)
                    if varies_with_the_nest(loop, nest)
                    else trips
                )
            return counts
        if not is_structured(op):
            return [one]
        linalg = Structured(op)
        places = (linalg.sources_of(d)[0] for d in range(linalg.rank) if d not in linalg.reductions)
        points = terms.combine(
            "muli", [reader.of(linalg.operands[n]).shape[axis] for n, axis in places]
        )
        needed = terms.apply("ceildivsi", points, reader.size(threads))
        return [terms.apply("minsi", needed, reader.size(_MOST_BLOCKS_FOR_AN_OP))]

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
        if isinstance(value.type, ir.IndexType):
            term = operands.reader.size(value)
            return None if term is None or ops.constant(value) is not None else self._number(term)
        if value in operands.arguments:
            number = operands.arguments.index(value)
            return self._scalar(
                Parameter(dtype_of(value.type, self.op), argument=number), value.type
            )
        return None

    def _number(self, term: int) -> Int:
        kind, *fields = list(self.operands.reader.terms.positions)[term]
        return (
            Int(fields[0])
            if kind == "constant"
            else Int.of(self._scalar(Parameter("int32", term=term), i32()))
        )

    def _scalar(self, parameter: Parameter, kind: ir.Type) -> ir.Value:
        if parameter not in self.scalars:
            with ir.InsertionPoint.at_block_begin(self.machine.entry):
                self.scalars[parameter] = self.machine.add_scalar(kind)
        return self.scalars[parameter]
