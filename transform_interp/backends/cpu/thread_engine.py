"""The thread engine: hands each copy to a persistent thread (runtime/threads.c).

A copy is a sealed region that calls `hand_over`. In the scheduled IR that function and the others
do nothing, so the IR keeps its meaning anywhere; `jobs.py` gives them their real one.
"""

from typing import Any

from mlir import ir
from mlir.dialects import arith, func, memref

from ...analysis.linear import size_of
from ...ir import ops
from ...language.kinds import Kind, Parameter
from ...program.interface import THREAD_PREFIX
from ...schedule.statements.checks import threads_exist
from ...transforms.context import TransformContext
from ...transforms.pipelining.body import LoopBody
from ...transforms.pipelining.emission import exists
from ...transforms.pipelining.engine import Engine, EngineSpec, Work
from ...transforms.pipelining.nest import Numbering
from ...transforms.pipelining.plan import Plan, Stage
from ...transforms.pipelining.ring import Ring
from ...transforms.pipelining.timetable import Timetable
from ...transforms.rewriting import build
from .sweeps import spread_at_end, sweep_over

# The number of arguments and of results; each is an index.
FUNCTIONS = {"open": (0, 1), "hand_over": (1, 1), "wait": (2, 0), "close": (1, 0)}
STREAMING = "transform_interp.streaming"


class ThreadEngine(Engine):
    spec = EngineSpec("thread", options=(Parameter("streaming", Kind.BOOLEAN),), overlaps=True)

    @classmethod
    def check_options(cls, **options: Any) -> None:
        threads_exist()

    def __init__(
        self, context: TransformContext, body: LoopBody, plan: Plan, streaming: bool = False
    ) -> None:
        super().__init__(context, body, plan)
        self.streaming = streaming

    def prepare(self, timetable: Timetable) -> None:
        index = ir.IndexType.get()
        self.tickets = {
            stage: build.allocate([timetable.in_flight(stage)], index, None).result
            for stage in self.plan.copy_stages
        }
        define_functions(self.context.module)

    def open(self) -> None:
        (self.thread,) = call("open")

    def close(self) -> None:
        call("close", self.thread)

    def start(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        def job() -> list[ir.Value]:
            ticket = call("hand_over", self.thread)
            if self.streaming and stage.distance > 0:
                ticket[0].owner.attributes[STREAMING] = ir.UnitAttr.get()
            work()
            return ticket

        ticket = build.sealed(job, [iteration.type]).result
        memref.StoreOp(ticket, *self._ticket_of(stage, iteration))

    def wait(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        call("wait", self.thread, memref.load(*self._ticket_of(stage, iteration)))

    def before_compute(self, numbering: Numbering, iteration: ir.Value) -> None:
        """No slot is in this core's cache, so ask for the next one if it is likely to be full."""
        stages = [stage for stage in self.plan.copy_stages if stage.distance > 1]
        sweeps = []
        for ring in (ring for stage in stages for ring in self._rings_filled(stage)):
            following = arith.addi(iteration, build.constant(1))
            sweeps.append(
                sweep_over(self._slot(ring, following), exists(following, numbering.total))
            )
        if sweeps:
            spread_at_end(self.context, sweeps)

    def _rings_filled(self, stage: Stage) -> list[ir.Operation]:
        body = self.body
        written = (body.allocation(a) for n in stage.ops for a in body.accesses[n] if a.writes)
        outer = [op for op in dict.fromkeys(written) if op and not ops.contains(body.loop.op, op)]
        return [op for op in outer if self._depth(op) > 1]

    def _depth(self, allocation: ir.Operation) -> int:
        ring = self.context.tracker.fact(allocation, Ring)
        return ring.depth if ring and self.body.loop.op in ring.loop.live() else 0

    def _slot(self, ring: ir.Operation, iteration: ir.Value) -> ir.Value:
        size = size_of(ring.result, 0).divided(self._depth(ring))
        number = arith.remui(iteration, build.constant(self._depth(ring)))
        return build.slice_of(ring.result, [arith.muli(number, build.index(size))], [size])

    def _ticket_of(self, stage: Stage, iteration: ir.Value) -> tuple[ir.Value, list[ir.Value]]:
        tickets = self.tickets[stage]
        return tickets, [arith.remui(iteration, build.constant(tickets.type.shape[0]))]


def call(name: str, *arguments: ir.Value) -> list[ir.Value]:
    results = [ir.IndexType.get()] * FUNCTIONS[name][1]
    return list(func.CallOp(results, THREAD_PREFIX + name, list(arguments)).results)


def define_functions(module: ir.Operation) -> None:
    index = ir.IndexType.get()
    for name, (takes, gives) in FUNCTIONS.items():
        if THREAD_PREFIX + name not in ops.functions(module):
            with ir.InsertionPoint(ops.body(module)):
                signature = [index] * takes, [index] * gives
                function = func.FuncOp(THREAD_PREFIX + name, signature, visibility="private")
            with ir.InsertionPoint(function.add_entry_block()):
                func.ReturnOp([build.constant(0) for _ in range(gives)])
