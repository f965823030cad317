"""Checks a finished schedule against what a launch can be, and blames the statement at fault."""

from collections.abc import Iterator
from contextlib import contextmanager

from mlir import ir

from ...analysis.bounds import constant_bound
from ...ir import marks, ops
from ...ir.marks import MarkedBy
from ...ir.structured import Structured, is_structured
from ...program.targets import WARP
from ...support import limits
from ...support.errors import Refusal, ScheduleError
from ...transforms.context import TransformContext
from ...transforms.pipelining.ring import Ring, Staged
from ...transforms.rewriting.tiling import extent
from .accumulators import accumulators_in
from .contraction import check_tile
from .nests import Nest, max_trips, nests_in, varies_with_the_nest
from .storage import lay_out, shared_bytes


def check_launches(context: TransformContext) -> None:
    for nest in nests_in(context.module):
        with _blaming(context, nest.loops[-1].op):
            _check_nest(context, nest)
    for op in ops.walk(context.module):
        with _blaming(context, op):
            if marks.text(op, marks.REGISTERS) == marks.TENSOR_CORE:
                check_tile(Structured(op))
            elif marks.REGISTERS in op.attributes and is_structured(op):
                _check_registers(Structured(op))
            elif op.name in ops.ALLOCATIONS and _is_shared(op) and not marks.levels_around(op):
                raise Refusal("shared memory exists only inside the loops of map_blocks", op=op)
    for nest in (nest for nest in nests_in(context.module) if nest.level == marks.BLOCKS):
        with _blaming(context, nest.loops[-1].op):
            _check_shared_memory(context, nest.loops[0].op)


@contextmanager
def _blaming(context: TransformContext, op: ir.Operation) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        blamed = _maker(context, refusal.op) or _maker(context, op)
        if blamed is None:  # the kernel itself came with the mark
            raise
        notes = [context.quote(refusal.op), *refusal.notes]
        raise ScheduleError(f"{blamed.statement}: {refusal.cause}", blamed.place, notes) from None


def _maker(context: TransformContext, op: ir.Operation) -> MarkedBy | None:
    ring, staged = context.tracker.fact(op, Ring), context.tracker.fact(op, Staged)
    if ring is not None and (ring.depth > 1 or staged is None):
        return MarkedBy("multibuffer", ring.place)
    return context.tracker.fact(op, MarkedBy) if staged is None else MarkedBy("stage", staged.place)


def _is_shared(allocation: ir.Operation) -> bool:
    return getattr(allocation.result.type.memory_space, "value", None) == marks.SHARED_SPACE


def _check_nest(context: TransformContext, nest: Nest) -> None:
    first, level = nest.loops[0].op, nest.level
    around, depth = marks.levels_around(first), marks.LEVELS.index(level)
    if around[:1] == [level]:
        cause = f"loops over {level} must lie directly inside each other, with no work between them"
        raise Refusal(
            cause, fix="fuse and stage at the innermost of them, and do not peel them", op=first
        )
    if around and marks.LEVELS.index(around[0]) > depth:
        raise Refusal(f"a loop over {level} cannot be inside one over {around[0]}", op=first)
    if depth and marks.BLOCKS not in around:
        raise Refusal(
            f"a loop over {level} must be inside one over blocks", fix="use map_blocks", op=first
        )
    for loop in nest.loops:
        if max_trips(loop) is None and (depth or varies_with_the_nest(loop, nest)):
            raise Refusal(
                "the number of the loop's iterations has no constant bound",
                fix="tile the op twice, and map the inner loops",
                op=loop.op,
            )
    most, of = (
        (WARP, "a warp")
        if marks.WARPS in around
        else (context.target.max_threads, f"a block on {context.target.name}")
    )
    if depth and nest.threads > most:
        cause = f"these loops need {nest.threads:,} threads, over the limit of {most:,} for {of}"
        raise Refusal(cause, fix="give each a larger tile", op=nest.loops[-1].op)


def _check_registers(linalg: Structured) -> None:
    if marks.levels_around(linalg.op)[:1] != [marks.THREADS]:
        raise Refusal(
            "on a GPU, a register tile is one thread's",
            fix="map its loops with map_threads",
            op=linalg.op,
        )
    count = 1
    for dimension in (d for d in range(linalg.rank) if d not in linalg.reductions):
        if (bound := constant_bound(extent(linalg, dimension))) is None:
            raise Refusal(
                f"dimension {dimension} has no constant bound", fix="tile it first", op=linalg.op
            )
        count *= max(bound, 1)
    if count > limits.THREAD_TILE_ELEMENTS:
        raise Refusal(
            f"{count:,} elements are over a thread's limit of {limits.THREAD_TILE_ELEMENTS}",
            op=linalg.op,
        )


def _check_shared_memory(context: TransformContext, launch: ir.Operation) -> None:
    layout = lay_out(launch, accumulators_in(launch, context.aliasing()))
    if (total := shared_bytes(layout)) > (most := context.target.shared_bytes):
        shared = {op: kept for op, kept in layout.items() if kept.first_byte is not None}
        last = next(op for op, kept in shared.items() if (kept.first_byte or 0) + kept.bytes > most)
        parts = " + ".join(f"{kept.bytes:,}" for kept in shared.values())
        cause = (
            f"a block needs {total:,} bytes of shared memory ({parts}), "
            f"over the limit of {most:,} on {context.target.name}"
        )
        raise Refusal(cause, fix="use smaller tiles or fewer slots", op=last)
