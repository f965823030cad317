"""Makes a checked build report the trip count of each ring's loop, and each reuse of a slot.

The arguments' sizes do not determine these: a bound may be loaded, or computed in an `scf.while`.
"""

from mlir import ir
from mlir.dialects import arith, func, memref

from ...ir import ops
from ...ir.loop import Loop
from ...program.check_sites import TRIPS_FUNCTION, WRAP_FUNCTION, Site
from ...support import limits
from ..context import TransformContext
from ..pipelining.plan import InPipeline, Pipelined
from ..pipelining.ring import Ring, rings_of
from ..rewriting import build, loops


def loops_of_ring(
    context: TransformContext, allocation: ir.Operation, ring: Ring
) -> list[ir.Operation]:
    """The loops over which a ring rotates. `ring.loop` also names clones that have other rings."""
    clones = ring.loop.live()
    return [loop for loop in clones if len(clones) == 1 or allocation in rings_of(context, loop)]


def loops_spanned(context: TransformContext, loop: ir.Operation) -> int:
    """How many loops, from `loop` outwards, belong to its pipeline."""
    count, fact = 1, context.tracker.fact
    while (
        fact(loop, InPipeline)
        and fact(loop.parent, InPipeline)
        and not fact(loop.parent, Pipelined)
    ):
        count, loop = count + 1, loop.parent
    return count


def declare_external(context: TransformContext, name: str, arguments: int) -> None:
    """Declares a function with `index` arguments that the calling process supplies."""
    if name not in context.external:
        with ir.InsertionPoint(ops.body(context.module)):
            func.FuncOp(name, ([ir.IndexType.get()] * arguments, []), visibility="private")
        context.external.add(name)


class TripReports:
    """Emits the reports. Each identifies its ring by the number of a site, added to `sites`."""

    def __init__(self, context: TransformContext, sites: list[Site]) -> None:
        self.site_of: dict[str, int] = {}
        declare_external(context, TRIPS_FUNCTION, 2)
        declare_external(context, WRAP_FUNCTION, 1)
        for allocation, ring in context.tracker.noted(Ring):
            self.site_of[ring.name] = len(sites)
            sites.append(Site(ring=ring.name, place=ring.place))
            for loop in loops_of_ring(context, allocation, ring):
                with loop.location:
                    self._report_trips(ring, Loop(loop))

    def _report_trips(self, ring: Ring, loop: Loop) -> None:
        if loop.continues is None:
            with ir.InsertionPoint(loop.op):
                return self._call(TRIPS_FUNCTION, ring, loops.trip_count(loop))
        # A loop that exits early counts its iterations as they run.
        with ir.InsertionPoint(loop.op):
            cell = build.allocate([], ir.IndexType.get(), None).result
            memref.StoreOp(build.constant(0), cell, [])
        with build.inside(loop), build.only_if(loop.continues):
            memref.StoreOp(arith.addi(memref.load(cell, []), build.constant(1)), cell, [])
        with ir.InsertionPoint.after(loop.op):
            self._call(TRIPS_FUNCTION, ring, memref.load(cell, []))

    def report_reuse(self, ring: Ring, holder: ir.Value) -> None:
        """Reports that a slot is taken from iteration `holder`, which is -1 for an unused slot."""
        # Only the first few are reported, since each report is a call into Python.
        with build.only_if(build.compare("ult", holder, build.constant(limits.RING_DEPTH))):
            self._call(WRAP_FUNCTION, ring)

    def _call(self, function: str, ring: Ring, *numbers: ir.Value) -> None:
        func.CallOp([], function, [build.constant(self.site_of[ring.name]), *numbers])
