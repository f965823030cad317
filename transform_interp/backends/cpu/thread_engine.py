"""The thread engine: hands each copy to a persistent thread (runtime/threads.c).

Each copy is an `scf.execute_region` that calls `hand_over`. The call returns a ticket: the job's
number in the thread's queue, which `wait` inputs. In the scheduled IR these functions are empty, so
any other tool runs the copies in order; `jobs.py` lowers them to the real runtime.
"""

from collections.abc import Iterator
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
from ...transforms.pipelining.slots import slot_number
from ...transforms.pipelining.timetable import Timetable
from ...transforms.rewriting import build
from .bare_metal import require_threads
from .prefetch_loops import prefetch_loop, spread_at_end

_STREAMING = Parameter("streaming", Kind.BOOLEAN)
# How many arguments and results each of the runtime's functions has. All are of type index.
FUNCTIONS = {"open": (0, 1), "hand_over": (1, 1), "wait": (2, 0), "close": (1, 0)}
STREAMING = "transform_interp.streaming"


class ThreadEngine(Engine):
    spec = EngineSpec("thread", options=(_STREAMING,), overlaps=True, needs_core=True)

    @classmethod
    def check_options(cls, **options: Any) -> None:
        threads_exist()

    def __init__(
        self, context: TransformContext, body: LoopBody, plan: Plan, streaming: bool = False
    ) -> None:
        require_threads(context, 'use engine="dma", "inline" or "prefetch"')
        super().__init__(context, body, plan)
        self.streaming = streaming

    def prepare(self, timetable: Timetable) -> None:
        index = ir.IndexType.get()
        self.tickets = {
            stage: build.allocate([timetable.in_flight(stage)], index, None).result
            for stage in self.plan.copy_stages
        }
        define_functions(ops.module_of(self.body.loop.op))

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
        memref.StoreOp(ticket, *self._ticket_place(stage, iteration))

    def wait(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        call("wait", self.thread, memref.load(*self._ticket_place(stage, iteration)))

    def before_compute(self, numbering: Numbering, iteration: ir.Value) -> None:
        """The other core fills the slots, so prefetches the next one if it is likely complete."""
        stages = [stage for stage in self.plan.copy_stages if stage.distance > 1]
        loops = []
        for ring, depth in (pair for stage in stages for pair in self._rings_filled(stage)):
            following = arith.addi(iteration, build.constant(1))
            size = size_of(ring, 0).divided(depth)
            start = arith.muli(slot_number(following, depth), build.index(size))
            slot = build.slice_of(ring, [start], [size])
            loops.append(prefetch_loop(slot, exists(following, numbering.total)))
        if loops:
            spread_at_end(self.context, loops)

    def _rings_filled(self, stage: Stage) -> Iterator[tuple[ir.Value, int]]:
        """The rings over this loop that `stage` writes, each with its depth."""
        body = self.body
        written = (body.allocation(a) for n in stage.ops for a in body.accesses[n] if a.writes)
        for op in dict.fromkeys(written):
            if op and not ops.contains(body.loop.op, op):
                ring = self.context.tracker.fact(op, Ring)
                if ring and ring.depth > 1 and body.loop.op in ring.loop.live():
                    yield op.result, ring.depth

    def _ticket_place(self, stage: Stage, iteration: ir.Value) -> tuple[ir.Value, list[ir.Value]]:
        tickets = self.tickets[stage]
        return tickets, [slot_number(iteration, tickets.type.shape[0])]


def call(name: str, *arguments: ir.Value) -> list[ir.Value]:
    results = [ir.IndexType.get()] * FUNCTIONS[name][1]
    return list(func.CallOp(results, THREAD_PREFIX + name, list(arguments)).results)


def define_functions(module: ir.Operation) -> None:
    index = ir.IndexType.get()
    for name, (inputs, results) in FUNCTIONS.items():
        if THREAD_PREFIX + name not in ops.functions(module):
            with ir.InsertionPoint(ops.body(module)):
                signature = [index] * inputs, [index] * results
                function = func.FuncOp(THREAD_PREFIX + name, signature, visibility="private")
            with ir.InsertionPoint(function.add_entry_block()):
                func.ReturnOp([build.constant(0) for _ in range(results)])
