"""Puts the lifetimes of a memory's buffers on one clock, which follows calls into their callees.

Two buffers may share bytes if their intervals do not meet. The order of the text is the order in
time, except in two places:

- A copy thread runs a job at any time during its pipeline, so the job's buffers get the interval of
  the whole pipeline.
- Parallel iterations do not keep in step. The buffers of such a loop form a `Frame`, in which they
  share bytes only with each other. Each iteration gets a copy of the frame, for the whole loop.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

from mlir import ir

from ...analysis.call_graph import CallGraph
from ...ir import ops
from ...ir.loop import PARALLEL_LOOPS, SEQUENTIAL_LOOPS
from ...program.interface import THREAD_PREFIX
from ...support.errors import Refusal
from .lifetimes import Span, function_of

_IN_ORDER = (
    *SEQUENTIAL_LOOPS,
    *("scf.if", "affine.if", "scf.index_switch", "scf.execute_region", "memref.alloca_scope"),
)
_MAX_TICKS = 1_000_000


@dataclass
class Interval:
    """`op` is the first op in it."""

    op: ir.Operation
    start: int
    end: int = 0

    def meets(self, other: Interval) -> bool:
        return self.start <= other.end and other.start <= self.end


@dataclass(eq=False)
class Item:
    """A buffer, whose `op` allocates it. `offset` is from the start of its frame."""

    op: ir.Operation
    frame: Frame | None = None
    intervals: list[Interval] = field(default_factory=list)
    bytes: int = 0
    align: int = 1
    offset: int = 0

    def meets(self, other: Item) -> bool:
        return any(ours.meets(theirs) for ours in self.intervals for theirs in other.intervals)


@dataclass(eq=False)
class Frame(Item):
    """The buffers of the parallel loop `op`, or of the whole module."""

    items: list[Item] = field(default_factory=list)
    copies: int = 1
    stride: int = 0


class Timeline:
    def __init__(self, module: ir.Operation, spans: dict[ir.Operation, Span | None]) -> None:
        self.graph, self.clock = CallGraph(module), count()
        self.whole = Frame(module)
        self.items: dict[ir.Operation, Item] = {}
        self.starting: dict[ir.Operation, list[ir.Operation]] = defaultdict(list)
        self.ending: dict[ir.Operation, list[ir.Operation]] = defaultdict(list)
        for allocation, span in spans.items():
            self.starting[span.first if span else allocation].append(allocation)
            self.ending[span.last if span else allocation].append(allocation)
        self.relevant = {around for op in spans for around in (op, *ops.ancestors(op))}
        roots = self._add_callers(list(spans))
        for function in roots:
            self._regions(function, self.whole, None, None)
        always = next(self.clock)
        for allocation in (op for op, span in spans.items() if span is None):
            self.items[allocation].intervals = [Interval(allocation, 0, always)]

    def _add_callers(self, buffers: list[ir.Operation]) -> list[ir.Operation]:
        """Makes the calls that lead to buffers relevant. Returns the functions that none calls."""
        calls = defaultdict(list)
        for op in (op for function in self.graph.order for op in ops.walk(function)):
            if op.name == "func.call":
                calls[self.graph.callee(op)].append(op)
        self.example = {function_of(op): op for op in buffers}
        functions = list(self.example)
        for function in functions:
            if function in self.graph.unknown_callers:
                name = ops.symbol_name(function)
                cause = f"'{name}' is recursive or is called through a pointer, so its calls"
                fix = "allocate the buffer outside that function, and pass it in"
                raise Refusal(f"{cause} cannot be counted", fix=fix, op=self.example[function])
            for call in calls[function]:
                self.relevant.update((call, *ops.ancestors(call)))
                if (caller := function_of(call)) not in self.example:
                    self.example[caller] = self.example[function]
                    functions.append(caller)
        return sorted((f for f in functions if not calls[f]), key=ops.SOURCE_ORDER)

    def _regions(
        self, holder: ir.Operation, frame: Frame, sealed: Interval | None, job: Interval | None
    ) -> None:
        """`sealed` is the interval of the nearest sealed region, and `job` that of the pipeline
        whose copy thread runs these ops."""
        for block in ops.blocks(holder):
            live = {}
            for op in ops.children(block):
                for allocation in self.starting.get(op, ()):
                    live[allocation] = self._open(Item(allocation), op, frame, job)
                if op in self.relevant:
                    self._op(op, frame, sealed, job)
                for allocation in self.ending.get(op, ()):
                    live[allocation].end = next(self.clock)

    def _op(
        self, op: ir.Operation, frame: Frame, sealed: Interval | None, job: Interval | None
    ) -> None:
        if op.name == "func.call":
            callee = self.graph.callee(op)
            if frame is not self.whole:
                cause = f"parallel iterations call '{ops.symbol_name(callee)}', and would share it"
                fix = "allocate the buffer outside that function, or outline the whole loop"
                raise Refusal(cause, fix=fix, op=self.example[callee])
            self._regions(callee, frame, sealed, job)
        elif op.name in PARALLEL_LOOPS:
            interval = self._open(Frame(op), op, frame, job)
            inner = self.items[op]
            assert isinstance(inner, Frame)
            self._regions(op, inner, None, None)
            interval.end = next(self.clock)
        elif op.name == "scf.execute_region":
            interval = Interval(op, next(self.clock))
            self._regions(op, frame, interval, job or (sealed if _is_job(op) else None))
            interval.end = next(self.clock)
        elif op.name in _IN_ORDER:
            self._regions(op, frame, sealed, job)
        elif len(op.regions):
            cause = f"it is used in {op.name}, which may run its region at any time"
            raise Refusal(cause, fix="allocate the buffer before that op", op=op)

    def _open(self, new: Item, at: ir.Operation, frame: Frame, job: Interval | None) -> Interval:
        item, interval = self.items.setdefault(new.op, new), Interval(at, next(self.clock))
        if interval.start > _MAX_TICKS:
            raise Refusal("its function is reached through too many chains of calls", op=new.op)
        if item is new:
            item.frame = frame
            frame.items.append(item)
        item.intervals.append(job or interval)
        return interval


def _is_job(region: ir.Operation) -> bool:
    callees = map(ops.referenced_function, ops.children(ops.body(region)))
    return THREAD_PREFIX + "hand_over" in callees
