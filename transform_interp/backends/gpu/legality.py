"""Checks that a finished schedule's launches are valid, and blames the statement at fault."""

from collections.abc import Iterator
from contextlib import contextmanager

from mlir import ir

from ...analysis import pairing
from ...analysis.bounds import constant_bound
from ...ir import marks, ops, spaces, transfers
from ...ir.marks import MarkedBy
from ...ir.structured import Structured, is_structured
from ...support import limits
from ...support.errors import Refusal, Refused
from ...transforms.context import TransformContext
from ...transforms.pipelining.ring import Ring, Staged
from ...transforms.rewriting.tiling import extent
from .accumulators import accumulators_in
from .contraction import check_tile
from .nests import GROUP_SIZES, Nest, max_trip_count, nests_in, parallel_dimensions
from .rows.fusion import fused_plan
from .storage import handovers, lay_out, shared_bytes


def check_launches(context: TransformContext) -> None:
    for nest in nests_in(context.module):
        with blaming(context, nest.loops[-1].op):
            _check_nest(context, nest)
            _check_commits(nest.loops[0].op)
    for op in ops.walk(context.module):
        with blaming(context, op):
            if marks.text(op, marks.REGISTERS) == marks.TENSOR_CORE:
                check_tile(Structured(op))
            elif marks.REGISTERS in op.attributes and is_structured(op):
                _check_registers(Structured(op))
            elif op.name in ops.ALLOCATIONS and _is_shared(op) and not marks.levels_around(op):
                raise Refusal("shared memory exists only inside the loops of map_blocks", op=op)
    for nest in (nest for nest in nests_in(context.module) if nest.level == marks.BLOCKS):
        with blaming(context, nest.loops[-1].op):
            fused_plan(nest, context.aliasing())
            _check_shared_memory(context, nest.loops[0].op)


@contextmanager
def blaming(context: TransformContext, op: ir.Operation) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        blamed = _statement_of(context, refusal.op) or _statement_of(context, op)
        if blamed is None:  # the kernel itself came with the mark
            raise
        notes = [context.quote(refusal.op), *refusal.notes]
        raise Refused(f"{blamed.statement}: {refusal.cause}", blamed.place, notes) from None


def _statement_of(context: TransformContext, op: ir.Operation) -> MarkedBy | None:
    ring, staged = context.tracker.fact(op, Ring), context.tracker.fact(op, Staged)
    if ring is not None and (ring.depth > 1 or staged is None):
        return MarkedBy("multibuffer", ring.place)
    return context.tracker.fact(op, MarkedBy) if staged is None else MarkedBy("stage", staged.place)


def _is_shared(allocation: ir.Operation) -> bool:
    return spaces.is_shared(spaces.written(allocation.result.type.memory_space))


def _check_nest(context: TransformContext, nest: Nest) -> None:
    first, level = nest.loops[0].op, nest.level
    around, depth = marks.levels_around(first), marks.LEVELS.index(level)
    if around[:1] == [level]:
        cause = f"loops over {level} must lie directly inside each other, with no work between them"
        fix = "fuse and stage at the innermost of them, and do not peel them"
        raise Refusal(cause, fix=fix, op=first)
    if around and marks.LEVELS.index(around[0]) > depth:
        raise Refusal(f"a loop over {level} cannot be inside one over {around[0]}", op=first)
    if depth and marks.BLOCKS not in around:
        cause = f"a loop over {level} must be inside one over blocks"
        raise Refusal(cause, fix="use map_blocks", op=first)
    for loop in nest.loops:
        if max_trip_count(loop) is None and (depth or nest.bounds_vary(loop)):
            cause = "the number of the loop's iterations has no constant bound"
            raise Refusal(cause, fix="tile the op twice, and map the inner loops", op=loop.op)
    limit, group = context.target.max_threads, f"a block on {context.target.name}"
    if around and around[0] in GROUP_SIZES:
        limit, group = GROUP_SIZES[around[0]], f"a {around[0].removesuffix('s')}"
    if depth and nest.threads > limit:
        cause = f"these loops need {nest.threads:,} threads, over the limit of {limit:,}"
        raise Refusal(f"{cause} for {group}", fix="give each a larger tile", op=nest.loops[-1].op)


def _check_commits(loop: ir.Operation) -> None:
    """Each thread counts its own groups, where the loop as written counts those of all."""
    for commit in filter(pairing.commits, ops.walk(loop)):
        for wait in pairing.related(commit, (transfers.ASYNC_WAIT,)):
            is_outside = marks.levels_around(wait) and not ops.contains(loop, wait)
            if is_outside and transfers.groups_left(wait) and marks.level_of(loop) != marks.BLOCKS:
                cause = "this wait's numGroups would count the groups of one thread, not of all"
                raise Refusal(cause, fix="commit the group after the mapped loop", op=wait)


def _check_registers(linalg: Structured) -> None:
    op, count, limit = linalg.op, 1, limits.THREAD_TILE_ELEMENTS
    if marks.levels_around(op)[:1] != [marks.THREADS]:
        cause = "on a GPU, a register tile must belong to a single thread"
        raise Refusal(cause, fix="map its loops with map_threads", op=op)
    for d in parallel_dimensions(linalg):
        if (bound := constant_bound(extent(linalg, d))) is None:
            raise Refusal(f"dimension {d} has no constant bound", fix="tile it first", op=op)
        count *= max(bound, 1)
    if count > limit:
        raise Refusal(f"{count:,} elements are over a thread's limit of {limit}", op=op)


def _check_shared_memory(context: TransformContext, launch: ir.Operation) -> None:
    layout = lay_out(launch, accumulators_in(launch, context.aliasing()), context.target)
    if (total := shared_bytes(layout)) > (limit := context.target.shared_bytes):
        shared = {op: storage for op, storage in layout.items() if storage.first_byte is not None}
        last = next(op for op, storage in shared.items() if storage.end_byte > limit)
        parts = " + ".join(f"{storage.bytes:,}" for storage in shared.values())
        parts += ", of which some take turns" if handovers(layout) else ""
        cause = (
            f"a block needs {total:,} bytes of shared memory ({parts}), "
            f"over the limit of {limit:,} on {context.target.name}"
        )
        uses = (f"{storage.bytes:,} for {_purpose(context, op)}" for op, storage in shared.items())
        fix = "use smaller tiles or fewer slots"
        raise Refusal(cause, f"bytes: {'; '.join(uses)}", fix=fix, op=last)


def _purpose(context: TransformContext, op: ir.Operation) -> str:
    """Names what an entry of the layout of shared memory is for."""
    if op.name not in ops.ALLOCATIONS:
        return "mbarriers" if marks.MBARRIERS in op.attributes else "stores by TMA"
    if ring := context.tracker.fact(op, Ring):
        return f"ring '{ring.name}'"
    staged = context.tracker.fact(op, Staged)
    return f"the stage at {staged.place}" if staged else "a result that is not in registers"
