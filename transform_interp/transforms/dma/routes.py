"""Decides which copies become transfers, and with which options and channel.

A buffer's own options come first, and then those of the DMA pipeline around the copy or, outside
any, those that all of them have. That is settled when the schedule has ended, so the order of the
statements does not matter.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from mlir import ir

from ...analysis import dependence, effects
from ...analysis.aliasing import Aliasing
from ...analysis.dependence import Dependences
from ...ir import op_models, ops
from ...ir.handles import Handle
from ..buffers.layout_maps import has_addresses
from ..context import TransformContext
from ..sliding.kept_rows import KEPT_ROWS
from .controller import Controller


@dataclass(eq=False)
class Request:
    """A `dma` statement. `named` are allocations and copies, once the kernel is bufferized."""

    named: Handle
    controller: Controller


class Requests(list[Request]):
    pass


@dataclass(frozen=True)
class PipelineOptions:
    """Marks a copy in a loop, with `nesting` ops around it, that was given to the DMA engine."""

    controller: Controller
    nesting: int


class InStage:
    """Marks a copy that a pipeline starts and awaits. The processor runs the stage's other ops."""


@dataclass(frozen=True)
class Route:
    """Marks a copy that becomes transfers. `buffer` is the side that was asked for, if any."""

    controller: Controller
    request: Request | None
    buffer: ir.Value | None


def is_plain_copy(op: ir.Operation) -> bool:
    if op_models.acts_as(op) not in ("linalg.copy", "memref.copy") or len(op.operands) != 2:
        return False
    if not all(ops.is_memref(v) and ops.is_ranked(v) and has_addresses(v) for v in op.operands):
        return False
    source_type, destination_type = (buffer.type.element_type for buffer in op.operands)
    return source_type == destination_type and ops.element_bytes(source_type) is not None


def requested_copies(
    context: TransformContext, requests: list[Request]
) -> dict[ir.Operation, tuple[Request, ir.Operation, ir.Value]]:
    """For each copy: its request, the op that this names, and the side that belongs to that.

    A request for the copy itself comes first, then its destination's, and then its source's.
    """
    named = {op: request for request in requests for op in request.named.live()}
    found, aliasing = {}, context.aliasing()
    for copy in filter(is_plain_copy, ops.walk(context.module)) if named else ():
        sides = list(copy.operands)[::-1]
        owners = [(copy, sides[0])]
        owners += [(root.allocation, side) for side in sides for root in aliasing.roots(side)]
        owner, side = next((pair for pair in owners if pair[0] in named), (None, None))
        if (
            owner is not None
            and KEPT_ROWS not in copy.attributes
            and not _may_overlap(aliasing, copy)
        ):
            found[copy] = named[owner], owner, side
    return found


def _may_overlap(aliasing: Aliasing, copy: ir.Operation) -> bool:
    read, write = effects.own_accesses(copy)
    anywhere = Dependences([], dependence.anywhere)
    return aliasing.conflict(read, write) and anywhere.may_touch_same_element(read, write)


def note_routes(context: TransformContext) -> set[Request]:
    """Returns the requests that have a copy, also if another request decides its route."""
    tracker, requests = context.tracker, context.state(Requests)
    requested = requested_copies(context, requests)
    copies = sorted(requested, key=lambda copy: requests.index(requested[copy][0]))
    copies += [copy for copy, _ in tracker.noted(InStage) if copy not in requested]
    routes: dict[ir.Operation, Route] = {}
    sharers: dict[ir.Operation, object] = {}  # a buffer's copies, or a copy's clones, have one
    pipelines = {options.controller for _, options in tracker.noted(PipelineOptions)}
    shared = pipelines.pop() if len(pipelines) == 1 else Controller()
    for copy in copies:
        request, owner, side = requested.get(copy, (None, copy, None))
        around = tracker.fact(copy, PipelineOptions)
        controller = around.controller if around else shared
        controller = request.controller.over(controller) if request else controller
        routes[copy] = Route(controller, request, side)
        sharers[copy] = owner if owner != copy else tracker.fact(copy, InStage) or copy
    for copy, route in _with_channels(routes, sharers):
        tracker.note(copy, route)
    used = {request for request, _, _ in requested.values()}
    return {r for r in requests if r in used or requested_copies(context, [r])}


def _with_channels(
    routes: dict[ir.Operation, Route], sharers: dict[ir.Operation, object]
) -> Iterator[tuple[ir.Operation, Route]]:
    """Where only the number of channels is given, picks the one with the fewest buffers."""
    taken = {(sharers[copy], route.controller.channel) for copy, route in routes.items()}
    load, chosen = Counter(channel for _, channel in taken), dict[object, int]()
    for copy, route in routes.items():
        if route.controller.channel is None and (count := route.controller.channels):
            if (key := (sharers[copy], count)) not in chosen:
                chosen[key] = min(range(count), key=load.__getitem__)
                load[chosen[key]] += 1
            route = replace(route, controller=replace(route.controller, channel=chosen[key]))
        yield copy, route
