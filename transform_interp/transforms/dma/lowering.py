"""Replaces routed copies by starts and waits, when the schedule has ended.

All waits are placed before the first copy is replaced, since a copy shows which memory it touches,
and a call with addresses does not.
"""

from dataclasses import dataclass, field
from functools import reduce

from mlir import ir
from mlir.dialects import arith

from ...analysis import effects
from ...analysis.aliasing import Aliasing
from ...analysis.linear import sizes_of
from ...ir import ops
from ..context import TransformContext
from ..rewriting import build
from ..rewriting.variables import Variables
from .controller import Controller
from .forms import Calls, DmaOps, DmaUsage, Form, ModelCalls, Scope
from .own_ops import TaggedOps, TokenOps
from .routes import InStage, Request, Route, note_routes
from .waits import Waits, find_waits, first_use


class DmaPipeline:
    """Marks the region that holds a pipeline of the DMA engine. The computing thread runs it."""


@dataclass(frozen=True)
class _Flight:
    """Marks a copy outside the stages. The other ops are marks, which outlast rebuilt loops."""

    scope: Scope
    begin: ir.Operation
    waits: list[ir.Operation]


@dataclass
class _Progress:
    is_planned: bool = False
    routed: set[Request] = field(default_factory=set)  # the requests that have copies


def form_for(context: TransformContext, controller: Controller, scope: Scope) -> Form:
    if controller.start is None:
        return DmaOps(context, controller, scope)
    if controller.has_ops:
        return (TokenOps if controller.token else TaggedOps)(context, controller, scope)
    return (ModelCalls if context.request.is_instrumented else Calls)(context, controller, scope)


def keeps_copies(context: TransformContext) -> bool:
    """`explain` times the copies themselves, and `check` also moves them to their extremes."""
    request = context.request
    return bool(request.clocked) or (request.is_instrumented and request.checking != "as scheduled")


def plan_transfers(context: TransformContext) -> None:
    """Routes every copy, and gives those outside the stages their waits and tags, only once."""
    progress, tracker = context.state(_Progress), context.tracker
    if progress.is_planned:
        return
    progress.is_planned, aliasing = True, context.aliasing()
    progress.routed = note_routes(context)
    single = [(op, route) for op, route in tracker.noted(Route) if not tracker.fact(op, InStage)]
    found = [_waits(context, aliasing, copy, route) for copy, route in single]
    for (copy, route), waits in zip(single, found):
        with copy.location:
            tracker.note(copy, _flight(context, route, waits))


def _waits(
    context: TransformContext, aliasing: Aliasing, copy: ir.Operation, route: Route
) -> Waits:
    """A pipeline that needs the copy may first start its own transfers."""
    waits = find_waits(aliasing, copy)
    if route.controller.token or not context.tracker.fact(waits.last, DmaPipeline):
        return waits
    inside = ops.children(ops.body(waits.last))
    use = first_use(aliasing, effects.own_accesses(copy), waits.outermost, inside)
    return Waits(waits.outermost, waits.in_loops, use or waits.last)


def _flight(context: TransformContext, route: Route, waits: Waits) -> _Flight:
    begin = _mark(ir.InsertionPoint(waits.outermost))
    marks = [_mark(ir.InsertionPoint(op)) for op in (*waits.in_loops, waits.last)]
    first, last = begin, ops.ancestor_in(begin.block, marks[-1])
    while first.parent.name in ("scf.for", "scf.if"):  # so that a tag is allocated only once
        first = last = first.parent
    ends = _mark(ir.InsertionPoint(first)), _mark(ir.InsertionPoint.after(last))
    space = route.buffer.type.memory_space if route.buffer else None
    return _Flight(Scope(*ends, context.state(DmaUsage).reserve(1), space), begin, marks)


def _mark(point: ir.InsertionPoint) -> ir.Operation:
    with point:
        return ir.Operation.create(ops.MARK).operation


def is_routed(context: TransformContext, request: Request) -> bool:
    plan_transfers(context)
    return request in context.state(_Progress).routed


def lower_request(context: TransformContext, request: Request) -> None:
    """Lowers the request's copies, but for those that a pipeline starts."""
    tracker = context.tracker
    plan_transfers(context)
    for copy, flight in tracker.noted(_Flight):
        if (route := tracker.fact(copy, Route)) is not None and route.request is request:
            with copy.location:
                _lower(context, copy, route.controller, flight)


def _lower(
    context: TransformContext, copy: ir.Operation, controller: Controller, flight: _Flight
) -> None:
    form, variables = form_for(context, controller, flight.scope), Variables(context.tracker)
    with ir.InsertionPoint(flight.begin):
        zero = build.constant(0)
        total = variables.new(zero)  # of the elements in flight
    with ir.InsertionPoint(copy):
        sizes = map(build.index, sizes_of(copy.operands[1]))
        total.set(arith.addi(total.get(), reduce(arith.muli, sizes, build.constant(1))))
    form.start_all(zero, [copy], flight.begin.parent)
    for mark in flight.waits:
        with ir.InsertionPoint(mark):
            form.wait(zero, total.get())
            if mark != flight.waits[-1]:
                total.set(zero)
    variables.resolve()
    form.close()
    for mark in (flight.scope.first, flight.begin, *flight.waits, flight.scope.last):
        mark.erase()
