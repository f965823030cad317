"""Has a checked build report the trips that each ring's loop really makes, and when it wraps.

Sizes alone do not tell: a bound may be loaded from memory, or computed in an `scf.while`.
"""

from mlir import ir
from mlir.dialects import func

from ...ir import ops
from ...ir.loop import Loop
from ...program.check_sites import TRIPS_FUNCTION, WRAP_FUNCTION, Site
from ...support import limits
from ..context import TransformContext
from ..pipelining.engine import Spanned
from ..pipelining.plan import Pipelined
from ..pipelining.ring import Ring, rings_of
from ..rewriting import build, loops


def loops_turning(
    context: TransformContext, allocation: ir.Operation, ring: Ring
) -> list[ir.Operation]:
    """A ring that was copied with its loop names every copy of that, but turns with only one."""
    named = ring.loop.live()
    return [loop for loop in named if len(named) == 1 or allocation in rings_of(context, loop)]


def loops_spanned(context: TransformContext, loop: ir.Operation) -> int:
    """How many loops, from this one outwards, its pipeline runs through."""
    count, fact = 1, context.tracker.fact
    while fact(loop, Spanned) and fact(loop.parent, Spanned) and not fact(loop.parent, Pipelined):
        count, loop = count + 1, loop.parent
    return count


def declare(context: TransformContext, name: str, arguments: int) -> None:
    """Declare a function of indices that `check` supplies."""
    if name not in context.external:
        with ir.InsertionPoint(ops.body(context.module)):
            func.FuncOp(name, ([ir.IndexType.get()] * arguments, []), visibility="private")
        context.external.add(name)


class TripReports:
    """A report names its ring by a site, which is added to `sites`."""

    def __init__(self, context: TransformContext, sites: list[Site]) -> None:
        self.site_of: dict[str, int] = {}
        declare(context, TRIPS_FUNCTION, 2)
        declare(context, WRAP_FUNCTION, 1)
        for allocation, ring in context.tracker.noted(Ring):
            self.site_of[ring.name] = len(sites)
            sites.append(Site(ring=ring.name, place=ring.place))
            for loop in loops_turning(context, allocation, ring):
                with ir.InsertionPoint(loop), loop.location:
                    self._call(TRIPS_FUNCTION, ring, loops.trip_count(Loop(loop)))

    def take_over(self, ring: Ring, holder: ir.Value) -> None:
        """Emit where an iteration takes a slot from `holder`, which is -1 if the slot is new."""
        # The first few say enough, and each report is a call into Python.
        with build.only_if(build.compare("ult", holder, build.constant(limits.RING_DEPTH))):
            self._call(WRAP_FUNCTION, ring)

    def _call(self, function: str, ring: Ring, *numbers: ir.Value) -> None:
        func.CallOp([], function, [build.constant(self.site_of[ring.name]), *numbers])
