"""Turns a scheduled kernel into the host's steps, and PTX or SPIR-V for its launches."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mlir import ir

from ...analysis import effects
from ...ir import marks, ops, places
from ...ir.loop import Loop
from ...program.device_plan import Allocate, Assert, DevicePlan, HostCall, Repeat, Step, When
from ...program.interface import Program
from ...program.request import Build
from ...program.sizes import Counter
from ...support.errors import Refusal
from ...support.isolation import channel
from ...transforms.context import TransformContext
from ..cuda import ptx
from ..cuda.machine import CudaMachine
from ..vulkan import spirv
from ..vulkan.machine import VulkanMachine
from .faults import assertion_cause
from .hosting import host_program, host_run, own_allocations
from .launches import LaunchBuilder, MachineMaker
from .nests import acts, is_the_hosts
from .operands import Operands
from .preparation import prepare
from .unsupported import Unsupported


def generate(
    context: TransformContext, program: Program, emit: str, compile_: Callable[[Build], Program]
) -> tuple[DevicePlan, str]:
    """The plan, and a listing of its code. `compile_` is for what runs on the host."""
    gpu, kernels = context.gpu, ir.Module.create()
    assert gpu is not None
    channel.announce(f"{context.source.name}: lowering the kernel for {gpu.name}")
    if not gpu.is_cuda:
        spirv.prepare(kernels.operation)
    results, unproven = prepare(context.entry, not context.carries_memrefs)
    operands = Operands(context, results)
    checks = operands.checks_for(unproven)
    machine = partial(CudaMachine if gpu.is_cuda else VulkanMachine, kernels.operation)
    planner = _Planner(operands, machine, compile_)
    steps = planner.steps(ops.body(context.entry))
    channel.announce(f"{context.source.name}: generating code for {gpu.name}")
    kernels.operation.verify()
    if gpu.is_cuda:
        text = ptx.to_llvm(kernels.operation)
        code = ptx.to_ptx(text, gpu.chip)
        listing = text if emit == "llvm" else code.decode()
    else:
        code, listing = spirv.to_spirv(kernels.operation) if planner.launches else (b"", "")
    sizes = replace(
        operands.reader.rules(),
        checks=checks,
        result_shapes=(),
        reduction_lengths=(),
        work=None,
    )
    buffers, written = tuple(operands.buffers), tuple(sorted(context.written))
    return DevicePlan(
        gpu.name,
        code,
        sizes,
        buffers,
        steps,
        written,
        tuple(planner.programs),
        operands.divisions(),
    ), listing


class _Planner:
    def __init__(
        self, operands: Operands, make_machine: MachineMaker, compile_: Callable[[Build], Program]
    ) -> None:
        self.operands, self.make_machine, self.compile_ = operands, make_machine, compile_
        self.programs: list[Program] = []
        self.launches = 0

    def steps(self, block: ir.Block) -> tuple[Step, ...]:
        siblings, done = ops.children(block), set[ir.Operation]()
        found: list[Step | ir.Value] = []
        for position, op in enumerate(siblings):
            if op in done:
                continue
            if marks.HOST in op.attributes:
                done.update(run := host_run(siblings, position))
                own = own_allocations(run)
                found += [o.result for o in run if o.name in ops.ALLOCATIONS and o not in own]
                found += self._on_host(run)
            elif op.name in ops.ALLOCATIONS:
                found.append(op.result)
            elif op.name == "cf.assert":
                found.append(self._assertion(op))
            elif _has_an_effect(op):
                found += self._control(op) if is_the_hosts(op) else [self._launch(op)]
        numbers = self.operands.numbers  # it has only the buffers that some step uses
        return tuple(
            Allocate(numbers[step]) if isinstance(step, ir.Value) else step
            for step in found
            if not isinstance(step, ir.Value) or step in numbers
        )

    def _assertion(self, op: ir.Operation) -> Step:
        if (condition := self.operands.reader.size(op.operands[0])) is None:
            return self._launch(op)
        source = self.operands.context.source
        return Assert(condition, places.fault_site(op, source, assertion_cause(op)))

    def _on_host(self, run: list[ir.Operation]) -> list[Step]:
        if not any(map(acts, run)):
            return []
        program, parameters = host_program(self.operands, run, self.compile_)
        self.programs.append(program)
        return [HostCall(len(self.programs) - 1, parameters)]

    def _control(self, op: ir.Operation) -> tuple[Step, ...]:
        reader = self.operands.reader

        def term(value: ir.Value) -> int:
            return self.operands.term(reader.size(value), op, "a bound or a condition")

        if len(op.results) or op.name not in ("scf.for", "scf.if", "scf.execute_region"):
            raise Unsupported(
                op,
                "around launches or host ops, there can be only scf.for and scf.if, "
                "and they cannot pass on numbers or memrefs",
            )
        inner = self.steps(ops.body(op))
        if op.name == "scf.if":
            otherwise = self.steps(ops.body(op, 1)) if ops.has_body(op, 1) else ()
            return (When(term(op.operands[0]), inner, otherwise),)
        if op.name == "scf.for":
            loop = Loop(op)
            counter = Counter(*map(term, (loop.induction, loop.lower, loop.upper, loop.step)))
            place = places.place_of(op.location, self.operands.context.source)
            return (Repeat(counter, inner, place),)
        return inner

    def _launch(self, op: ir.Operation) -> Step:
        own = re.sub(r"\W", "_", ops.symbol_name(self.operands.context.entry), flags=re.ASCII)
        name, self.launches = f"ti_{own}_{self.launches}", self.launches + 1
        try:
            return LaunchBuilder(self.operands, op).build(name, self.make_machine)
        except Unsupported:
            raise
        except Refusal as refusal:
            error = Unsupported(op, refusal.cause)
            error.notes = refusal.notes
            raise error from None


def _has_an_effect(op: ir.Operation) -> bool:
    asserts = any(inner.name == "cf.assert" for inner in ops.walk(op))
    return asserts or (acts(op) and any(access.writes for access in effects.accesses(op)))
