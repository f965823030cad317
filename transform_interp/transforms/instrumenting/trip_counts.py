"""Makes a checked build report what a case reaches: trip counts, reused slots and branches.

The arguments' sizes do not determine these: a bound may be loaded, or computed in an `scf.while`.
"""

from mlir import ir
from mlir.dialects import arith, func, memref

from ...ir import ops, places
from ...ir.loop import Loop
from ...program import check_sites
from ...program.check_sites import Site
from ...support import limits
from ..context import TransformContext
from ..pipelining.ring import Ring
from ..rewriting import build, loops
from .watched_loops import DataCondition, counted_loops


def declare_external(context: TransformContext, name: str, arguments: int) -> None:
    """Declares a function with `index` arguments that the calling process supplies."""
    if name not in context.external:
        with ir.InsertionPoint(ops.body(context.module)):
            func.FuncOp(name, ([ir.IndexType.get()] * arguments, []), visibility="private")
        context.external.add(name)


class TripReports:
    """Emits the reports. Each identifies itself by the number of a site, added to `sites`."""

    def __init__(self, context: TransformContext, sites: list[Site]) -> None:
        self.context, self.sites, tracker = context, sites, context.tracker
        counted = counted_loops(context)
        for watched, op in counted:
            with op.location:
                self._report_trips(Site(ring=watched.name, place=watched.place), op)
        for mark in dict.fromkeys(op for _, op in counted if op.name == ops.MARK):
            tracker.erase(mark)
        for op, condition in tracker.noted(DataCondition):
            with ir.InsertionPoint(op), op.location:
                truth = arith.index_castui(ir.IndexType.get(), op.operands[0])
                site = Site(op=condition.mention, is_condition=True)
                self._call(check_sites.BRANCH_FUNCTION, site, truth)
        for op in (op for op in ops.walk(context.module) if op.name == "scf.while"):
            with op.location:
                self._report_progress(op)

    def _report_trips(self, site: Site, op: ir.Operation) -> None:
        if op.name == ops.MARK or Loop(op).continues is None:
            with ir.InsertionPoint(op):
                count = op.operands[0] if op.name == ops.MARK else loops.trip_count(Loop(op))
                return self._call(check_sites.TRIPS_FUNCTION, site, count)
        # A loop that exits early counts its iterations as they run.
        loop, cell = Loop(op), _counter_before(op)
        with build.inside(loop), build.only_if(loop.continues):
            _count(cell)
        with ir.InsertionPoint.after(op):
            self._call(check_sites.TRIPS_FUNCTION, site, memref.load(cell, []))

    def _report_progress(self, loop: ir.Operation) -> None:
        """A while loop may never end on data that `check` has changed, such as a list's links."""
        cell = _counter_before(loop)
        with ir.InsertionPoint.at_block_begin(ops.body(loop)):
            position = arith.remui(_count(cell), build.constant(check_sites.PROGRESS_INTERVAL))
            with build.only_if(build.compare("eq", position, build.constant(0))):
                site = Site(op=places.mention(loop, self.context.source))
                self._call(check_sites.PROGRESS_FUNCTION, site)

    def report_reuse(self, ring: Ring, holder: ir.Value) -> None:
        """Reports that a slot is taken from iteration `holder`, which is -1 for an unused slot."""
        # Only the first few are reported, since each report is a call into Python.
        with build.only_if(build.compare("ult", holder, build.constant(limits.RING_DEPTH))):
            self._call(check_sites.WRAP_FUNCTION, Site(ring=ring.name, place=ring.place))

    def _call(self, function: str, site: Site, *numbers: ir.Value) -> None:
        declare_external(self.context, function, 1 + len(numbers))
        func.CallOp([], function, [build.constant(len(self.sites)), *numbers])
        self.sites.append(site)


def _counter_before(op: ir.Operation) -> ir.Value:
    with ir.InsertionPoint(op):
        cell = build.allocate([], ir.IndexType.get(), None).result
        memref.StoreOp(build.constant(0), cell, [])
    return cell


def _count(cell: ir.Value) -> ir.Value:
    count = arith.addi(memref.load(cell, []), build.constant(1))
    memref.StoreOp(count, cell, [])
    return count
