"""Adds the run-time tests of `check`: of the bounds of every access, and of every use of a slot.

Each ring gets a record of which iteration last wrote each slot. An iteration's first write poisons
the whole slot, so that no stale value can pass for a fresh one.
"""

from collections.abc import Sequence

from mlir import ir
from mlir.dialects import arith, func, memref

from ...analysis import effects
from ...analysis.effects import Access
from ...analysis.linear import Linear, sizes_of
from ...ir import ops, places, transfers
from ...ir.loop import Loop, loops_around
from ...ir.structured import is_structured
from ...program import check_sites
from ...program.check_sites import Site
from ...support import limits
from ..context import TransformContext
from ..pipelining.plan import Pipelined
from ..pipelining.ring import Ring, slots_of
from ..rewriting import build, loops
from .ranges import Range, all_positive, touch
from .trip_counts import TripReports, declare_external


def instrument(context: TransformContext) -> tuple[Site, ...]:
    """Adds the tests, and returns the sites by whose numbers they report faults."""
    accesses_of = {op: _accesses(op) for op in ops.walk(context.module)[1:]}
    tests = _Tests(context)
    for op in filter(accesses_of.get, accesses_of):
        with ir.InsertionPoint(op.parent if op.parent.name == "vector.mask" else op), op.location:
            for access in accesses_of[op]:
                tests.bounds(op, access.buffer)
            for access in sorted(accesses_of[op], key=lambda access: not access.reads):
                tests.slot(op, access.buffer, access.reads, access.writes)
    return tuple(tests.sites)


def _accesses(op: ir.Operation) -> list[Access]:
    """The op's own accesses to ranked buffers. A prefetch neither reads nor writes."""
    if op.name == "memref.prefetch":
        return [Access(op, op.operands[0], reads=False, writes=False)]
    accesses = [] if op.name == "memref.dealloc" else effects.own_accesses(op)
    if transfers.kind(op) in transfers.WAITS:  # the transfer's buffers are tested at its start
        accesses = list(filter(effects.is_of_tag, accesses))
    ranked = [a for a in accesses if a.buffer is not None and ops.is_ranked(a.buffer)]
    if op.name == "memref.copy" or is_structured(op):
        return ranked
    # Any other op, such as a call, may write a buffer before it reads it.
    views, written = dict.fromkeys(a.buffer for a in ranked), {a.buffer for a in ranked if a.writes}
    return [Access(op, view, reads=view not in written, writes=view in written) for view in views]


class _Tests:
    def __init__(self, context: TransformContext) -> None:
        self.context, self.aliasing = context, context.aliasing()
        self.sites: list[Site] = []
        self.slot_ops: dict[ir.Value, ir.Operation] = {}  # by the view of the slot
        # For each slot op: its ring, the ring's bytes, and the iteration that holds each slot.
        self.rings: dict[ir.Operation, tuple[Ring, ir.Value, ir.Value]] = {}
        declare_external(context, check_sites.FAULT_FUNCTION, 6)
        self.trips = TripReports(context, self.sites)
        for allocation, ring in context.tracker.noted(Ring):
            # If a user's pass has folded a slot op away, the ring's record would miss a write.
            slots, users = slots_of(allocation), ops.users(allocation.result)
            if slots and len(dict(slots)) == sum(op.name == "memref.view" for op in users):
                with ir.InsertionPoint.after(allocation):
                    holders = build.allocate([limits.RING_DEPTH], ir.IndexType.get(), None).result
                    build.fill(build.constant(-1), holders)
                self.slot_ops.update(slots)
                self.rings.update((op, (ring, allocation.result, holders)) for _, op in slots)

    def bounds(self, op: ir.Operation, view: ir.Value) -> None:
        """Tests the op's indices. Mismatched sizes are left to the guards that every build has."""
        touched = touch(op, view)
        with build.only_if(all_positive(touched.lengths)):
            for span in (c for c in touched.conditions if isinstance(c, Range)):
                if span.start == Linear() and span.count == span.extent:
                    continue
                ends = span.start, span.start + span.count - 1
                numbers = first, last, extent = list(map(build.index, (*ends, span.extent)))
                outside = arith.ori(*(build.compare("uge", end, extent) for end in (first, last)))
                with build.only_if(outside):
                    self._report(check_sites.OUT_OF_BOUNDS, op, span.buffer, span.axis, numbers)

    def slot(self, op: ir.Operation, view: ir.Value, reads: bool, writes: bool) -> None:
        """Tests that this iteration holds the slot, or takes it over if the op only writes."""
        slot_op = self._slot_op_of(view)
        if slot_op is None or not (reads or writes):
            return
        (ring, storage, holders), (iteration, depth) = self.rings[slot_op], slot_op.operands
        holder = memref.load(holders, [slot_op.result])
        held_by_another = build.compare("ne", holder, iteration)
        with build.only_if(arith.andi(held_by_another, all_positive(touch(op, view).lengths))):
            with build.only_if(build.compare("sgt", holder, iteration)):
                self._report(check_sites.OVERWRITTEN, op, view, 0, [holder])
            if reads:
                self._report(check_sites.UNFILLED, op, view, 0, [holder])
                return
            self.trips.report_reuse(ring, holder)
            size = arith.divui(build.index(sizes_of(storage)[0]), depth)
            slot = build.slice_of(storage, [arith.muli(slot_op.result, size)], [size])
            build.fill(build.constant(-1, storage.type.element_type), slot)  # NaN as a float
            memref.StoreOp(iteration, holders, [slot_op.result])

    def _slot_op_of(self, view: ir.Value) -> ir.Operation | None:
        views = [view, *(source for _, source in effects.view_chain(view))]
        return next(filter(None, map(self.slot_ops.get, views)), None)

    def _slot_op_near(self, op: ir.Operation, view: ir.Value) -> ir.Operation | None:
        """The slot op of a slot that `op` uses, or else the last slot op before `op`."""
        for buffer in filter(ops.is_memref, (view, *op.operands)):
            if slot_op := self._slot_op_of(buffer):
                return slot_op
        earlier = [slot_op for slot_op in self.rings if loops.follows(op, slot_op)]
        return max(earlier, key=ops.SOURCE_ORDER, default=None)

    def _report(
        self, wording: str, op: ir.Operation, view: ir.Value, axis: int, numbers: Sequence[ir.Value]
    ) -> None:
        """Emits a fault report, which blames the nearest `pipeline`, or else `multibuffer`."""
        tracker, slot_op = self.context.tracker, self._slot_op_near(op, view)
        pipelined = [loop for loop in loops_around(op) if tracker.fact(loop, Pipelined)]
        ring = None
        iteration = slot = unknown = build.constant(-1)
        if slot_op is not None:
            ring, iteration, slot = self.rings[slot_op][0], slot_op.operands[0], slot_op.result
        elif pipelined:
            iteration = loops.iteration_number(Loop(pipelined[0]))
        suspects = [*(ring.loop.live() if ring else []), *pipelined]
        blamed = next(filter(None, (tracker.fact(loop, Pipelined) for loop in suspects)), ring)
        mention, ring_name = places.mention(op, self.context.source), ring.name if ring else None
        place = blamed.place if blamed else None
        arguments = [build.constant(len(self.sites)), iteration, slot, *numbers, unknown, unknown]
        self.sites.append(Site(wording, mention, self._describe(view), axis, ring_name, place))
        func.CallOp([], check_sites.FAULT_FUNCTION, arguments[:6])

    def _describe(self, view: ir.Value) -> str:
        root, *others = self.aliasing.roots(view)
        if others or root.allocation is None:
            return "a buffer" if others or root.argument is None else f"argument {root.argument}"
        if ring := self.context.tracker.fact(root.allocation, Ring):
            return f"ring '{ring.name}'"
        return places.mention(root.allocation, self.context.source)
