"""Fuses a producer on buffers into a loop that uses its output."""

from mlir import ir

from ...analysis import effects
from ...analysis.effects import Access
from ...analysis.windows import Window, window_of
from ...ir import ops
from ...ir.structured import Structured
from ...support.errors import Refusal
from ..context import TransformContext
from . import footprints, gathers, obstacles, tiling
from .loops import follows

AccessesByLoop = dict[ir.Operation, list[Access]]


def fuse(context: TransformContext, producer: ir.Operation, loops: list[ir.Operation]) -> bool:
    """Returns whether any of `loops` used the producer's output."""
    linalg = Structured(producer)
    if len(linalg.outputs) != 1:
        raise Refusal("on buffers, the producer must have one output", context.quote(producer))
    output = linalg.operands[-1]
    uses = {loop: _accesses_to(output, loop) for loop in loops if follows(loop, producer)}
    uses = {loop: accesses for loop, accesses in uses.items() if accesses}
    if not uses:
        return False
    inside = [access for accesses in uses.values() for access in accesses]
    last = max((ops.ancestor_in(producer.block, loop) for loop in uses), key=ops.SOURCE_ORDER)
    _check_hazards(context, producer, last, inside)
    if _can_recompute(linalg, inside):
        for loop, accesses in uses.items():
            for anchor in dict.fromkeys(footprints.anchor_in(loop, a.op) for a in accesses):
                views = [a.buffer for a in accesses if ops.contains(anchor, a.op)]
                with ir.InsertionPoint(anchor):
                    box = footprints.footprint([_window_in(v, output) for v in views], anchor)
                    _emit_tile(context, producer, box)
    else:
        tile = _exact_tile(context, producer, uses, last)
        with ir.InsertionPoint.after(ops.producer(tile)):
            _emit_tile(context, producer, _window_in(tile, output))
    context.tracker.erase(producer)
    return True


def _window_in(view: ir.Value, output: ir.Value) -> Window:
    return window_of(view, stop=lambda value: value == output)


def _accesses_to(output: ir.Value, loop: ir.Operation) -> list[Access]:
    ranked = [a for a in effects.accesses(loop) if a.buffer is not None and ops.is_ranked(a.buffer)]
    return [access for access in ranked if _window_in(access.buffer, output).base == output]


def _check_hazards(
    context: TransformContext, producer: ir.Operation, last: ir.Operation, inside: list[Access]
) -> None:
    crossed = [a for op in ops.between(producer, last)[1:] for a in effects.accesses(op)]
    expected = {(access.op, access.buffer) for access in inside}
    others = [a for a in crossed if a.buffer is None or (a.op, a.buffer) not in expected]
    produced, aliasing = effects.accesses(producer), context.aliasing(producer)
    inputs = [access for access in produced if not access.writes]
    hazard = aliasing.first_conflict(produced, others) or aliasing.first_conflict(inputs, inside)
    if hazard:
        cause = "the producer would move past another use of the same memory"
        raise Refusal(cause, *context.quote_hazard(*hazard))


def _can_recompute(linalg: Structured, inside: list[Access]) -> bool:
    """Whether it is safe to compute parts of the output twice, or not at all."""
    buffer = effects.underlying(linalg.operands[-1])
    if ops.producer(buffer, *ops.ALLOCATIONS) is None or any(a.writes for a in inside):
        return False
    if any(a.reads and effects.underlying(a.buffer) == buffer for a in effects.accesses(linalg.op)):
        return False
    allowed = {linalg.op, *(access.op for access in inside)}
    allowed |= {op.parent for op in allowed if gathers.is_gather(op)}
    users = effects.buffer_users(buffer)
    return all(op in allowed or op.name == "memref.dealloc" for op in users)


def _exact_tile(
    context: TransformContext, producer: ir.Operation, uses: AccessesByLoop, outermost: ir.Operation
) -> ir.Value:
    """The view in the loop through which each element of the output is used exactly once."""
    (loop, accesses), *others = uses.items()
    output = producer.operands[len(producer.operands) - 1]
    tiles = [window_of(a.buffer, stop=lambda v: ops.scope(v) == loop).base for a in accesses]
    tile, view_op = tiles[0], ops.producer(tiles[0])
    if not others and view_op is not None and all(other == tile for other in tiles):
        covered = footprints.tiled_exactly(tile, view_op, outermost)
        if covered is not None and covered == output:
            return tile
    raise Refusal(
        "the loop does not visit each element of the producer's output exactly once, and the "
        "output cannot be recomputed, as it is not a local buffer that only the loop reads",
        context.quote(producer),
        *obstacles.quotes(context, [*_other_users(output, producer, loop), loop][:1]),
    )


def _other_users(
    output: ir.Value, producer: ir.Operation, loop: ir.Operation
) -> list[ir.Operation]:
    users = effects.buffer_users(effects.underlying(output))
    outside = (op for op in users if op != producer and not ops.contains(loop, op))
    return sorted((op for op in outside if op.name != "memref.dealloc"), key=ops.SOURCE_ORDER)


def _emit_tile(context: TransformContext, producer: ir.Operation, box: Window) -> None:
    linalg = Structured(context.tracker.clone(producer))
    with ir.InsertionPoint(linalg.op):
        tiling.restrict_to_output(linalg, linalg.outputs.start, box)
