"""Applies a schedule, and runs the result on a machine model. It runs in a worker."""

from collections.abc import Mapping
from dataclasses import replace

from ...driver import compiler
from ...driver.restarts import restarting
from ...ir import affine, ops
from ...ir.stamps import handles_preserved
from ...program.interface import Interface, Program
from ...program.request import Build
from ...program.sizes import Inputs
from ...runtime.arrays import Array
from ...schedule.evaluator import Evaluator
from ...schedule.statements.multibuffer import ForcedDepth
from ...support import limits
from ...support.isolation import channel
from ...transforms.context import TransformContext
from ...transforms.rewriting.passes import run_passes
from . import summary
from .costs import Costs, read_origins
from .machine import Machine
from .reader import Reader
from .result import Estimate
from .simulation import Simulation
from .trace import Trace


def interface_of(request: Build) -> Interface:
    with compiler.opened(replace(request, emit="mlir", dump_folder=None)) as context:
        return context.interface


@restarting
def schedule_and_estimate(
    request: Build,
    machine: Machine,
    inputs: Inputs,
    given: Mapping[int, Array],
    traced: bool,
    depth: int | None = None,
) -> Estimate:
    with compiler.opened(replace(request, emit="mlir")) as context:
        context.state(ForcedDepth).depth = depth
        estimator = Estimator(context, machine)
        return estimator.estimate(compiler.schedule(Evaluator(context)), inputs, given, traced)


class Estimator:
    """Make it before the schedule is applied, so that it sees the kernel's ops as they were."""

    def __init__(self, context: TransformContext, machine: Machine) -> None:
        self.context, self.machine, self.origins = context, machine, read_origins(context)

    def estimate(
        self, program: Program, inputs: Inputs, given: Mapping[int, Array], traced: bool = False
    ) -> Estimate:
        """It changes the context's IR, which is then good only for more estimates."""
        channel.announce("estimating the kernel's time")
        self._lower_loops()
        machine, costs = (
            self.machine,
            Costs(self.context, self.machine, self.origins, program.memories),
        )
        reader = Reader(self.context, costs, inputs, given)
        events, unknown = reader.read()
        trace = Trace(limits.TRACE_SLICES * traced)
        times = summary.times(end := Simulation(machine, trace).finish(events))
        notes = []
        if unused := [name for name in machine.ops if name not in costs.used_ops]:
            notes.append(f"no op that ran has the model's cost for {', '.join(unused)}")
        if machine.compute.cores == 1 and reader.starts.threads:
            notes.append("the model has one core, so the copy thread's work is not overlapped")
        return Estimate(
            kernel=program.name,
            machine=machine.name,
            params=program.params,
            shapes=list(inputs),
            default_shapes=False,
            seconds=None if unknown else times["at_least"],
            rings=program.describe_rings(inputs),
            memories=[memory.as_dict() for memory in program.memories],
            unknown=unknown,
            notes=notes,
            trace=trace.as_dict(program.name, end.now) if traced else None,
            **times,
            **summary.totals(events, machine, times["stalls"]),
        )

    def _lower_loops(self) -> None:
        """Leaves only the loops, branches and accesses of `scf` and `memref`."""
        module = self.context.module
        names = {op.name for op in ops.walk(module)} - {*affine.ARITHMETIC}
        if any(name.startswith(("affine.", "scf.forall")) for name in names):
            with handles_preserved(self.context.tracker, module):
                run_passes(
                    module, "scf-forall-to-for,func.func(affine-expand-index-ops),lower-affine"
                )
