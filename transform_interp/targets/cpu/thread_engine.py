"""The thread engine: hands each copy to a persistent thread (runtime/copy_thread.ll).

A copy is a sealed region that calls `hand_over`. In the scheduled IR that function and the others
do nothing, so the IR keeps its meaning anywhere; `jobs.py` gives them their real one.
"""

from mlir import ir
from mlir.dialects import arith, func, memref

from ...payload import ops
from ...pipelining.engine import Engine, Work
from ...pipelining.plan import Stage
from ...pipelining.timetable import Timetable
from ...rewriting import build
from ...runtime.interface import COPY_THREAD

# The number of arguments and of results; each is an index.
FUNCTIONS = {"open": (0, 1), "hand_over": (1, 1), "wait": (2, 0), "close": (1, 0)}


class ThreadEngine(Engine):
    overlaps = True

    def prepare(self, timetable: Timetable) -> None:
        index, module = ir.IndexType.get(), self.session.module
        self.tickets = {
            stage: build.allocate([timetable.in_flight(stage)], index, None).result
            for stage in self.plan.copy_stages
        }
        for name, (takes, gives) in FUNCTIONS.items():
            if COPY_THREAD + name not in ops.functions(module):
                with ir.InsertionPoint(ops.body(module)):
                    signature = [index] * takes, [index] * gives
                    function = func.FuncOp(COPY_THREAD + name, signature, visibility="private")
                with ir.InsertionPoint(function.add_entry_block()):
                    func.ReturnOp([build.constant(0) for _ in range(gives)])

    def open(self) -> None:
        (self.thread,) = _call("open")

    def close(self) -> None:
        _call("close", self.thread)

    def start(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        def job() -> list[ir.Value]:
            ticket = _call("hand_over", self.thread)
            work()
            return ticket

        ticket = build.sealed(job, [iteration.type]).result
        memref.StoreOp(ticket, *self._ticket_of(stage, iteration))

    def wait(self, stage: Stage, iteration: ir.Value, work: Work) -> None:
        _call("wait", self.thread, memref.load(*self._ticket_of(stage, iteration)))

    def _ticket_of(self, stage: Stage, iteration: ir.Value) -> tuple[ir.Value, list[ir.Value]]:
        tickets = self.tickets[stage]
        return tickets, [arith.remui(iteration, build.constant(tickets.type.shape[0]))]


def _call(name: str, *arguments: ir.Value) -> list[ir.Value]:
    results = [ir.IndexType.get()] * FUNCTIONS[name][1]
    return list(func.CallOp(results, COPY_THREAD + name, list(arguments)).results)
