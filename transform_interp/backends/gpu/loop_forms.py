"""Converts the device's loops to `scf.for`, the one form that launches are generated from.

A parallel loop becomes a nest, which is mapped as its `mapping` attribute asks:

    scf.forall (%i, %j) in (4, 8) { ... }           scf.for %j ... {     // over blocks
      {mapping = [#gpu.block<x>, #gpu.block<y>]}      scf.for %i ... {   // over blocks, fastest

The attribute is a promise that the iterations are independent. A loop of which that cannot be
proved, as `map_blocks` must, runs in order.
"""

import re

from mlir import ir

from ...analysis import effects
from ...ir import marks, ops
from ...ir.handles import Handle
from ...ir.loop import PARALLEL_LOOPS, Loop
from ...schedule.statements import checks
from ...support.errors import Refusal
from ...transforms.buffers.fixed_buffers import device_ops
from ...transforms.context import TransformContext
from ...transforms.loop_forms.affine_loops import convert_affine_ops, is_converted
from ...transforms.loop_forms.conversion import as_for_loops
from ...transforms.loop_forms.parallel_loops import as_nest
from ...transforms.loop_forms.while_loops import convert_while
from ...transforms.privatization import check_independent, privatize
from ...transforms.rewriting import build
from ...transforms.rewriting.loops import clone_ops
from .nests import backward_slice, launch_around

# As in `#gpu.block<y>`, `#gpu.thread<linear_dim_1>` and `#gpu.loop_dim_map<processor = block_y>`.
_PROCESSOR = re.compile(r"(block|warp|thread|lane)[<_](?:([xyz])|linear_dim_(\d))")
_LEVELS = {
    "block": marks.BLOCKS,
    "warp": marks.WARPS,
    "thread": marks.THREADS,
    "lane": marks.THREADS,
}


def convert_device_loops(context: TransformContext) -> None:
    for op in device_ops(context.module):
        if op.name == "scf.while":
            convert_while(context, op)
    for op in device_ops(context.module):
        if is_converted(op):
            convert_affine_ops(context.tracker, op)
    # Outer loops go first, since threads are mapped only inside blocks.
    parallel = [op for op in device_ops(context.module) if op.name in PARALLEL_LOOPS]
    for op in sorted(parallel, key=ops.SOURCE_ORDER):
        _convert_parallel(context, op)


def convert_early_exits(context: TransformContext) -> None:
    """Converts the loops that the schedule's end has made `scf.while` again.

    The test before the first iteration may read what the loop writes, so it joins the launch.
    """
    for op in as_for_loops(
        context, [o for o in device_ops(context.module) if o.name == "scf.while"]
    ):
        launch = launch_around(op)
        producers = filter(None, map(ops.producer, backward_slice(Loop(op).inits)))
        scalars = {o for o in producers if not any(map(ops.is_memref, o.results))}
        test = sorted((o for o in scalars if o.block == launch.block), key=ops.SOURCE_ORDER)
        test = [o for o in test if o.is_before_in_block(launch)]
        reads = [access for o in test for access in effects.accesses(o)]
        if not reads or marks.level_of(launch) or any(read.writes for read in reads):
            continue
        since = ops.between(ops.ancestor_in(launch.block, reads[0].op), launch)[:-1]
        if not context.aliasing().first_conflict(
            reads, (a for o in since for a in effects.accesses(o))
        ):
            with launch.location:
                build.enclose(launch)
            with ir.InsertionPoint(launch):
                clone_ops(context.tracker, test, mapping := dict[ir.Value, ir.Value]())
            build.remap(launch, mapping)


def as_nests(context: TransformContext, loops: Handle) -> None:
    """Converts the handle's parallel loops, which a statement maps in place of their attribute."""
    for op in [op for op in loops.members() if op.name == "affine.parallel"][::-1]:
        convert_affine_ops(context.tracker, op)
    for op in [op for op in loops.members() if op.name in PARALLEL_LOOPS]:
        as_nest(context.tracker, op, [dimension for dimension, _ in _requested(context, op)])


def map_loop(context: TransformContext, loop: Loop, level: str) -> None:
    """Refuses, and changes nothing, if the iterations may not run side by side."""
    checks.rearrangeable_loop(context, loop)
    for allocation in check_independent(context, loop):
        with ir.InsertionPoint.at_block_begin(loop.body):
            privatize(context, allocation, loop)
    loop.op.attributes[ops.MAPPING] = ir.StringAttr.get(level)


def _requested(context: TransformContext, op: ir.Operation) -> list[tuple[int, str | None]]:
    """The dimensions, outermost first, each with the level that the loop's attribute asks for."""
    entries = list(op.attributes["mapping"]) if "mapping" in op.attributes else []
    ranked: list[tuple[int, int, int, str | None]] = []
    for dimension in range(len(ops.body(op).arguments)):
        found = _PROCESSOR.search(str(entries[dimension])) if dimension < len(entries) else None
        level = found and _LEVELS[found[1]]
        if not found or not level or (level == marks.WARPS and not context.target.has_warps):
            ranked.append((len(marks.LEVELS), 0, dimension, None))
        else:
            axis = "xyz".index(found[2]) if found[2] else int(found[3])
            ranked.append((marks.LEVELS.index(level), -axis, dimension, level))
    return [(dimension, level) for _, _, dimension, level in sorted(ranked)]


def _convert_parallel(context: TransformContext, op: ir.Operation) -> None:
    dimensions, levels = zip(*_requested(context, op))
    for loop, level in zip(as_nest(context.tracker, op, list(dimensions)), levels):
        if level is None or any(map(marks.is_on_host, _callees(loop.op))):
            return
        with loop.op.location:
            try:
                map_loop(context, loop, level)
            except Refusal:
                return
            if marks.BLOCKS not in [level, *marks.levels_around(loop.op)]:
                _put_in_one_block(loop.op)


def _callees(op: ir.Operation) -> list[ir.Operation]:
    return [ops.callee_of(inner) for inner in ops.walk(op) if inner.name == "func.call"]


def _put_in_one_block(op: ir.Operation) -> None:
    with ir.InsertionPoint(op):
        block = build.loop(0, 1, 1)
    op.move_before(block.terminator)
    block.op.attributes[ops.MAPPING] = ir.StringAttr.get(marks.BLOCKS)
