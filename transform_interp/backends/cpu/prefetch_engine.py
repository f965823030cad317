"""The prefetch engine: prefetches a later tile's source, a few lines at a time, during the compute.

The copy itself then runs just before its own iteration, and finds its source in the cache.
"""

from mlir import ir

from ...ir import op_models
from ...transforms.context import TransformContext
from ...transforms.pipelining.body import LoopBody
from ...transforms.pipelining.engine import Engine, EngineSpec
from ...transforms.pipelining.nest import Numbering
from ...transforms.pipelining.plan import Plan, Stage
from .lookahead import Source, nothing_to_prefetch, prefetch_ahead, sources_of
from .prefetch_loops import spread_at_end


class PrefetchEngine(Engine):
    spec = EngineSpec("prefetch")

    def __init__(self, context: TransformContext, body: LoopBody, plan: Plan) -> None:
        super().__init__(context, body, plan)
        self.sources: list[tuple[int, Source]] = []
        for stage in (stage for stage in plan.copy_stages if stage.distance > 0):
            for position in _copying(body, stage):
                known = [source.boxes for _, source in self.sources]
                found = sources_of(context, body, position, stage.ignores_exit)
                new = (source for source in found if source.boxes not in known)
                self.sources += [(stage.distance, source) for source in new]
        if not self.sources:
            raise nothing_to_prefetch(context, body.loop.op, 'use the engine "inline" or "thread"')

    def runs_at_start(self, stage: Stage) -> bool:
        return stage.distance < 0

    def before_compute(self, numbering: Numbering, iteration: ir.Value) -> None:
        loops = [prefetch_ahead(self.body, numbering, s, iteration, d) for d, s in self.sources]
        spread_at_end(self.context, loops)


def _copying(body: LoopBody, stage: Stage) -> list[int]:
    """The stage's ops that write, and the loads of what they store, as in a vectorized copy."""
    writers = body.writers.intersection(stage.ops)
    stored = (body.ops[p].operands[0] for p in writers if body.ops[p].name in op_models.STORES)
    loads = set(map(body.defined_at, stored))
    return [position for position in stage.ops if position in writers | loads]
