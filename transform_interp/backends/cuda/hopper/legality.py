"""Refuses the pipelines whose mbarriers, or whose producer, could not keep to the plan."""

from mlir import ir

from ....analysis import effects
from ....ir import marks, ops
from ....program.targets import WARPGROUP
from ....support.errors import Refusal
from ....transforms.context import TransformContext
from ...gpu.legality import blaming
from ...gpu.nests import block_size, launch_around, nests_in
from ...gpu.panels import signalling_stage
from .boxes import written_roots
from .stages import pipeline_of


def check_pipelines(context: TransformContext) -> None:
    for op in (op for op in ops.walk(context.module) if marks.MBARRIERS in op.attributes):
        with blaming(context, op):
            if marks.levels_around(op)[:1] != [marks.BLOCKS] or signalling_stage(op):
                cause = (
                    "this engine needs a loop that a whole block runs, outside other copy stages"
                )
                fix = 'pipeline a loop inside map_blocks and outside warps, or use "cp.async"'
                raise Refusal(cause, fix=fix, op=op)
            if marks.PRODUCER in op.attributes:
                _check_producer(context, op)


def _check_producer(context: TransformContext, pipeline: ir.Operation) -> None:
    launch, fix = launch_around(pipeline), 'use the engine "tma"'
    if (threads := block_size(launch)) > (limit := context.target.max_threads):
        cause = f"with the producer, a block has {threads:,} threads, over the limit of {limit:,}"
        raise Refusal(cause, fix=fix, op=pipeline)
    written = written_roots(launch)
    for stage in (op for op in ops.walk(pipeline) if len(op.regions) and pipeline_of(op)):
        for nest in (nest for nest in nests_in(stage) if nest.threads > WARPGROUP):
            cause = f"the copy stage needs {nest.threads} threads, but a producer has {WARPGROUP}"
            raise Refusal(cause, fix="give each a larger tile", op=nest.loops[0].op)
        # The producer repeats the ops that these values come from, and at another time.
        around = [op for op in ops.ancestors(stage) if ops.contains(launch, op)]
        for op in _makers([*ops.captured(stage), *(v for each in around for v in _inputs(each))]):
            touched = (a.buffer for a in effects.own_accesses(op) if a.buffer is not None)
            if not written.isdisjoint(map(effects.underlying, touched)):
                cause = "the producer would need this value, from memory that the launch writes"
                raise Refusal(cause, fix=fix, op=op)


def _inputs(op: ir.Operation) -> list[ir.Value]:
    """The op's operands, and what its regions yield."""
    return [value for each in (op, *ops.terminators(op)) for value in each.operands]


def _makers(values: list[ir.Value]) -> set[ir.Operation]:
    """The ops that the values are computed by, and not the other work in their loops."""
    makers: set[ir.Operation] = set()
    while values:
        if (op := ops.producer(values.pop())) is not None and op not in makers:
            makers.add(op)
            values += _inputs(op)
    return makers
