"""Adds run-time tests to a scheduled kernel: of every access's bounds, and of every use of a slot.

Each ring gets a record of which iteration last wrote each slot. An iteration's first write poisons
the whole slot, so that no stale value can pass for a fresh one.
"""

from collections.abc import Sequence

from mlir import ir
from mlir.dialects import arith, func, memref

from ...analysis import effects
from ...analysis.linear import Linear, sizes_of
from ...ir import ops, places
from ...ir.loop import Loop, loops_around
from ...ir.structured import is_structured
from ...program import check_sites
from ...program.check_sites import Site
from ...support import limits
from ..context import TransformContext
from ..pipelining.plan import Pipelined
from ..pipelining.ring import Ring, slots_of
from ..rewriting import build, loops
from .ranges import Range, touch
from .trips import TripReports, declare


def instrument(context: TransformContext) -> tuple[Site, ...]:
    found = [(op, touched) for op in ops.walk(context.module)[1:] if (touched := _touched(op))]
    tests = _Tests(context)
    for op, touched in found:
        with ir.InsertionPoint(op.parent if op.parent.name == "vector.mask" else op), op.location:
            for view, _, _ in touched:
                tests.bounds(op, view)
            for view, reads, writes in sorted(touched, key=lambda each: not each[1]):
                tests.slot(op, view, reads, writes)
    return tuple(tests.sites)


def _touched(op: ir.Operation) -> list[tuple[ir.Value, bool, bool]]:
    """Each view that the op uses, with whether it reads it and whether it writes it."""
    if op.name == "memref.prefetch":
        return [(op.operands[0], False, False)]
    accesses = [] if op.name == "memref.dealloc" else effects.own_accesses(op)
    ranked = [(a.buffer, a) for a in accesses if a.buffer is not None and ops.is_ranked(a.buffer)]
    if op.name == "memref.copy" or is_structured(op):
        return [(view, access.reads, access.writes) for view, access in ranked]
    # Any other op, such as a call, may write before it reads.
    written = {view for view, access in ranked if access.writes}
    return [(view, view not in written, view in written) for view in dict(ranked)]


class _Tests:
    def __init__(self, context: TransformContext) -> None:
        self.context, self.aliasing = context, context.aliasing()
        self.sites: list[Site] = []
        self.turn_of: dict[ir.Value, ir.Operation] = {}
        self.rings: dict[ir.Operation, tuple[Ring, ir.Value, ir.Value]] = {}  # by turn
        index = ir.IndexType.get()
        declare(context, check_sites.FAULT_FUNCTION, 6)
        self.trips = TripReports(context, self.sites)
        for allocation, ring in context.tracker.noted(Ring):
            if slots := slots_of(allocation):
                with ir.InsertionPoint.after(allocation):
                    holders = build.allocate([limits.RING_DEPTH], index, None).result
                    build.fill(build.constant(-1), holders)
                self.turn_of.update(slots)
                self.rings.update((turn, (ring, allocation.result, holders)) for _, turn in slots)

    def bounds(self, op: ir.Operation, view: ir.Value) -> None:
        """Sizes that disagree are left to the guards that every build has."""
        touched = touch(op, view)
        with build.only_if(_all_positive(touched.lengths)):
            for each in (c for c in touched.conditions if isinstance(c, Range)):
                if each.start == Linear() and each.count == each.extent:
                    continue
                ends = each.start, each.start + each.count - 1
                first, last, length = map(build.index, (*ends, each.extent))
                outside = arith.ori(*(build.compare("uge", end, length) for end in (first, last)))
                with build.only_if(outside):
                    numbers = [first, last, length]
                    self._report(check_sites.OUT_OF_BOUNDS, op, each.buffer, each.axis, numbers)

    def slot(self, op: ir.Operation, view: ir.Value, reads: bool, writes: bool) -> None:
        turn = self._turn_of_view(view)
        if turn is None or not (reads or writes):
            return
        (about, ring, holders), (iteration, depth) = self.rings[turn], turn.operands
        holder = memref.load(holders, [turn.result])
        other = arith.andi(
            build.compare("ne", holder, iteration), _all_positive(touch(op, view).lengths)
        )
        with build.only_if(other):
            with build.only_if(build.compare("sgt", holder, iteration)):
                self._report(check_sites.OVERWRITTEN, op, view, 0, [holder])
            if reads:
                self._report(check_sites.UNFILLED, op, view, 0, [holder])
                return
            self.trips.take_over(about, holder)
            size = arith.divui(build.index(sizes_of(ring)[0]), depth)
            slot = build.slice_of(ring, [arith.muli(turn.result, size)], [size])
            build.fill(build.constant(-1, ring.type.element_type), slot)  # NaN as a float
            memref.StoreOp(iteration, holders, [turn.result])

    def _turn_of_view(self, view: ir.Value) -> ir.Operation | None:
        views = [view, *(source for _, source in effects.view_chain(view))]
        return next((self.turn_of[each] for each in views if each in self.turn_of), None)

    def _turn_near(self, op: ir.Operation, view: ir.Value) -> ir.Operation | None:
        """The slot that the op uses, or else the last one taken before it."""
        own = (self._turn_of_view(v) for v in (view, *op.operands) if ops.is_memref(v))
        if turn := next(filter(None, own), None):
            return turn
        earlier = [
            turn
            for turn in self.rings
            if (holder := ops.ancestor_in(turn.block, op)) and turn.is_before_in_block(holder)
        ]
        return max(earlier, key=ops.SOURCE_ORDER, default=None)

    def _report(
        self, wording: str, op: ir.Operation, view: ir.Value, axis: int, numbers: Sequence[ir.Value]
    ) -> None:
        tracker, turn, unknown = self.context.tracker, self._turn_near(op, view), build.constant(-1)
        pipelined = next((o for o in loops_around(op) if tracker.fact(o, Pipelined)), None)
        ring, when = None, [unknown, unknown]
        if turn is not None:
            ring, when = self.rings[turn][0], [turn.operands[0], turn.result]
        elif pipelined is not None:
            when[0] = loops.iteration_number(Loop(pipelined))
        blamed = [*(ring.loop.live() if ring else []), *([pipelined] if pipelined else [])]
        pipeline = next(filter(None, (tracker.fact(loop, Pipelined) for loop in blamed)), None)
        place = pipeline.place if pipeline else ring.place if ring else None
        mention = places.mention(op, self.context.source)
        site = build.constant(len(self.sites))
        self.sites.append(
            Site(wording, mention, self._name(view), axis, ring.name if ring else None, place)
        )
        func.CallOp([], check_sites.FAULT_FUNCTION, [site, *when, *numbers, unknown, unknown][:6])

    def _name(self, view: ir.Value) -> str:
        root, *others = self.aliasing.roots(view)
        if others or root.allocation is None:
            known = not others and root.argument is not None
            return f"argument {root.argument}" if known else "a buffer"
        ring = self.context.tracker.fact(root.allocation, Ring)
        return (
            f"ring '{ring.name}'" if ring else places.mention(root.allocation, self.context.source)
        )


def _all_positive(sizes: list[Linear]) -> ir.Value:
    return build.compare("sgt", build.minimum(1, *sizes), build.constant(0))
