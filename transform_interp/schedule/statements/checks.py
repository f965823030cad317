"""Checks that several statements make on their arguments."""

import sys
from collections.abc import Sequence

from mlir import ir

from ...analysis import effects
from ...analysis.windows import window_of
from ...ir import marks, op_models, ops
from ...ir.handles import Handle
from ...ir.loop import LOOPS, PARALLEL_LOOPS, Loop
from ...ir.modelled import Modelled, inputs_and_outputs
from ...ir.structured import Structured, is_structured
from ...support import limits
from ...support.errors import Refusal, counted
from ...transforms.buffers.decomposition import DECOMPOSABLE
from ...transforms.context import TransformContext
from ...transforms.foreign.destinations import add_destinations
from ...transforms.loop_forms.conversion import as_for_loops, convert_loops_around
from ...transforms.loop_forms.early_exits import check_runs_to_end
from ...transforms.pipelining.plan import CopiesInFlight, InPipeline
from ...transforms.pipelining.ring import rings_of
from ...transforms.rewriting import partial_reductions, reshaping, tiling
from ...transforms.rewriting.assertions import assert_sizes
from ...transforms.rewriting.loops import check_carries_nothing
from ...transforms.vectorizing.emit import Vectorized

_LARGEST_SIZE = 2**31


def out_of_range(owner: str, count: int, noun: str, number: int) -> str:
    return f"{owner} has {counted(count, noun)}, numbered from 0, so there is no {noun} {number}"


def loops(
    context: TransformContext, handle: Handle, argument: str = "loop", parallel: bool = False
) -> list[ir.Operation]:
    """The handle's loops, converted to `scf.for`. With `parallel`, they may be parallel loops."""
    members = handle.members()
    for op in members:
        if op.name not in LOOPS:
            raise Refusal(f"'{argument}' must name loops, not {op.name}", context.quote(op))
        if op.name in PARALLEL_LOOPS and not parallel:
            cause = f"'{argument}' must name sequential loops, but the iterations of {op.name} "
            fix = "name a loop inside or around it"
            raise Refusal(f"{cause}run side by side", context.quote(op), fix=fix)
    return as_for_loops(context, members)


def loops_to_fuse_into(
    context: TransformContext, into: Handle, fused: Handle
) -> list[ir.Operation]:
    """Like `loops`, but also converts the loops that the fused ops enter on their way."""
    members, outside = loops(context, into, "into"), fused.members()
    convert_loops_around(context, members, lambda o: not all(ops.contains(o, f) for f in outside))
    return into.members()


def structured_ops(context: TransformContext, handle: Handle) -> list[ir.Operation]:
    """The handle's ops, checked to be linalg ops that a statement can still rewrite."""
    members = handle.members()
    for op in members:
        if vectorized := context.tracker.fact(op, Vectorized):
            cause = f"the op was vectorized at {vectorized.place}\n{vectorized.place.excerpt()}"
            raise Refusal(cause, fix=f"write {context.call.name} before vectorize")
        if not is_structured(op):
            fix = "tile its consumer, then fuse the pad" if op.name == "tensor.pad" else ""
            fix = "decompose it first" if op.name in DECOMPOSABLE else fix
            if op_models.added(op) is not None:
                fix = f"{context.call.name} the linalg op that it is like, and then tensorize that"
            raise Refusal(f"{op.name} is not a structured linalg op", context.quote(op), fix=fix)
        assert_sizes(context.tracker, op)
    return members


def ops_with_outputs(context: TransformContext, handle: Handle) -> list[Structured | Modelled]:
    """Like `structured_ops`, for a statement that also takes declared ops."""
    add_destinations(context.tracker, context.module, context.quote, handle.members())
    views = {op: inputs_and_outputs(op) for op in handle.members()}
    if others := [op for op, view in views.items() if not isinstance(view, Modelled)]:
        for op in filter(op_models.added, others):
            cause = f"{op.name} must just read and write its operands, all tensors or all buffers"
            raise Refusal(cause, context.quote(op))
        structured_ops(context, context.tracker.handle(others))
    return [view for view in views.values() if view is not None]


def nesting(op: ir.Operation, added: int) -> None:
    if len(list(ops.ancestors(op))) + added > limits.REGION_NESTING:
        raise Refusal(f"loops would nest deeper than the limit of {limits.REGION_NESTING}")


def no_copies_in_flight(context: TransformContext, loop: ir.Operation) -> None:
    if context.tracker.fact(loop, CopiesInFlight):
        cause = "an engine runs this loop's copies asynchronously, so its body cannot be changed"
        raise Refusal(cause, context.quote(loop), fix=f"write {context.call.name} before pipeline")


def with_plain_subscripts(context: TransformContext, op: ir.Operation) -> Structured:
    """Rewrites a generic, where that is free, so that more of its subscripts are dimensions."""
    reshaping.absorb_unit_axes(context.tracker, op)
    return with_forward_outputs(context, op)


def with_forward_outputs(context: TransformContext, op: ir.Operation) -> Structured:
    """Makes a generic that writes its outputs backwards read its inputs backwards instead."""
    linalg = Structured(op)
    for dimension in tiling.reversed_dimensions(linalg):
        free_to_reorder(context, linalg)
        with context.building_for(op):
            tiling.reverse(linalg, dimension)
    return linalg


def ready_for_order(
    context: TransformContext, linalg: Structured, tiles: list[tuple[int, int]]
) -> Structured:
    """Like `tileable`, but rewrites a selection whose terms the tiles reorder. Returns the op."""
    if (
        tiling.keeps_reduction_order(linalg, tiles)
        or linalg.commutes
        or not partial_reductions.can_rank(linalg)
    ):
        tileable(context, linalg, tiles)
        return linalg
    free_to_reorder(context, linalg)
    with context.building_for(linalg.op):
        return partial_reductions.rank(context.tracker, linalg)


def tileable(context: TransformContext, linalg: Structured, tiles: list[tuple[int, int]]) -> None:
    """`tiles` are (dimension, size) pairs, outermost first."""
    if not linalg.commutes and not tiling.keeps_reduction_order(linalg, tiles):
        cause = "this reorders a reduction whose result depends on the order"
        if linalg.accumulators.selections():
            cause += ", if terms are equal or NaN"
        fix = f"keep dimensions {linalg.reductions} in that order, and tile all but the last by 1"
        raise Refusal(cause, context.quote(linalg.op), fix=fix)
    free_to_reorder(context, linalg)


def sizes_for(context: TransformContext, linalg: Structured, sizes: list[int]) -> None:
    for size in sizes:
        if not 0 <= size <= _LARGEST_SIZE:
            raise Refusal(f"size {size} is not between 0 and {_LARGEST_SIZE}")
    if len(sizes) > linalg.rank:
        has = counted(linalg.rank, "dimension")
        cause = f"{counted(len(sizes), 'size')} given, but {linalg.op.name} has {has}"
        raise Refusal(cause, context.quote(linalg.op))


def dimension(context: TransformContext, linalg: Structured, number: int) -> None:
    if not 0 <= number < linalg.rank:
        cause = out_of_range(linalg.op.name, linalg.rank, "dimension", number)
        raise Refusal(cause, context.quote(linalg.op))


def on_tensors(context: TransformContext, handle: Handle) -> list[ir.Operation]:
    members = structured_ops(context, handle)
    for op in members:
        if not len(op.results) or any(map(ops.is_memref, op.operands)):
            fix = "write this statement before bufferize(); on buffers, use stage on the operands"
            raise Refusal("the op must be on tensors", context.quote(op), fix=fix)
    return members


def rearrangeable_loop(context: TransformContext, loop: Loop, may_carry: bool = False) -> None:
    """Refuses a loop whose iterations cannot be rearranged, such as a pipelined one."""
    if rings_of(context, loop.op) or context.tracker.fact(loop.op, InPipeline) is not None:
        fix = f"write {context.call.name} before multibuffer and pipeline"
        raise Refusal("the loop is multi-buffered or pipelined", context.quote(loop.op), fix=fix)
    check_runs_to_end(context, loop)
    if not may_carry:
        check_carries_nothing(context, loop)


def runs_on_gpu(context: TransformContext, op: ir.Operation) -> bool:
    return context.target.has_launches and not marks.is_on_host(op)


def on_gpu(context: TransformContext, members: list[ir.Operation]) -> list[ir.Operation]:
    if not context.target.has_launches:
        fix = "choose a GPU, as in --target cuda:sm_80 or vulkan"
        raise Refusal("the target is the CPU", fix=fix)
    for op in members:
        if not runs_on_gpu(context, op):
            raise Refusal("the op runs on the host", context.quote(op))
    return members


def target_has(context: TransformContext, is_supported: bool, what: str) -> None:
    on_gpu(context, [])
    if not is_supported:
        cause = f"the target {context.target.name} has no {what}"
        raise Refusal(cause, fix="use map_threads and vectorize")


def on_cpu(context: TransformContext, members: list[ir.Operation], fix: str) -> None:
    for op in members:
        if runs_on_gpu(context, op):
            cause = "this is for a CPU, but the op runs on the GPU"
            raise Refusal(cause, context.quote(op), fix=fix)


def threads_exist() -> None:
    if sys.platform != "linux":
        raise Refusal("threads are supported only on Linux")


def permutation(given: Sequence[int], of: Sequence[int], what: str) -> None:
    if sorted(given) != sorted(of):
        raise Refusal(f"'order' must list each of {what} once: {list(of)} in some order")


def free_to_reorder(context: TransformContext, linalg: Structured) -> bool:
    """Refuses an op whose iterations depend on each other through memory.

    Returns whether it works in place: an input is the same elements as an output, indexed alike.
    """
    operand_accesses = effects.own_accesses(linalg.op)
    nested = effects.without_assertions(effects.accesses(linalg.op)[len(operand_accesses) :])
    for access in nested:
        if access.writes:
            raise Refusal("the op's body has side effects", context.quote(access.op))
    aliasing, in_place = context.aliasing(linalg.op), False
    buffers = [
        (number, effects.Access(linalg.op, value, True, number in linalg.outputs))
        for number, value in enumerate(linalg.operands)
        if ops.is_memref(value) and (linalg.reads(number) or number in linalg.outputs)
    ]
    for output, written in (pair for pair in buffers if pair[1].writes):
        if hazard := aliasing.first_conflict(nested, [written]):
            raise Refusal("the op's body reads its own output", *context.quote_hazard(*hazard))
        for other, access in buffers:
            if other == output or _is_newer(written.buffer, access.buffer):
                continue
            if not aliasing.conflict(written, access):
                continue
            first, second = window_of(written.buffer), window_of(access.buffer)
            if first.disjoint(second):
                continue
            in_place = first.same_box(second) and first.kept == second.kept
            if not in_place or linalg.maps[output] != linalg.maps[other] or linalg.reductions:
                cause = f"operand {other} may overlap operand {output}, which the op writes, "
                cause += "so the order of its iterations matters"
                raise Refusal(cause, context.quote(linalg.op))
    return in_place


def _is_newer(buffer: ir.Value, other: ir.Value) -> bool:
    """Whether `buffer` is allocated after `other` exists, so that the two cannot overlap."""
    allocation = ops.producer(effects.underlying(buffer), *ops.ALLOCATIONS)
    older = effects.underlying(other)
    made_by = ops.producer(older) or ops.scope(older)
    return allocation is not None and ops.compare_order(made_by, allocation) < 0
