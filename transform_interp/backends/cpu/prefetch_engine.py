"""The prefetch engine: prefetches a later tile's source, a few lines at a time, during the compute.

The copy itself then runs just before its own iteration, and finds its source in the cache.
"""

from mlir import ir

from ...transforms.context import TransformContext
from ...transforms.pipelining.body import LoopBody
from ...transforms.pipelining.engine import Engine, EngineSpec
from ...transforms.pipelining.nest import Numbering
from ...transforms.pipelining.plan import Plan, Stage
from .lookahead import nothing_to_prefetch, prefetch_ahead, sources_of
from .prefetch_loops import spread_at_end


class PrefetchEngine(Engine):
    spec = EngineSpec("prefetch")

    def __init__(self, context: TransformContext, body: LoopBody, plan: Plan) -> None:
        super().__init__(context, body, plan)
        self.sources = [
            (stage.distance, source)
            for stage in plan.copy_stages
            for position in stage.ops
            if stage.distance > 0 and position in body.writers
            for source in sources_of(context, body, position)
        ]
        if not self.sources:
            raise nothing_to_prefetch(context, body.loop.op, 'use the engine "inline" or "thread"')

    def runs_at_start(self, stage: Stage) -> bool:
        return stage.distance < 0

    def before_compute(self, numbering: Numbering, iteration: ir.Value) -> None:
        loops = [prefetch_ahead(self.body, numbering, s, iteration, d) for d, s in self.sources]
        spread_at_end(self.context, loops)
