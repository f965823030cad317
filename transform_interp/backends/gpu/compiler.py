"""Turns a scheduled kernel into the steps that the host takes, and a function for each launch."""

import re
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace

from mlir import ir

from ...analysis import effects
from ...ir import marks, ops, places
from ...ir.loop import Loop
from ...program.device_plan import Allocate, Assert, DevicePlan, HostAction, HostCall, Repeat, When
from ...program.interface import Program, RingReport
from ...program.request import Build
from ...program.sizes import Counter
from ...support.errors import Refusal
from ...support.isolation import channel
from ...transforms.context import TransformContext
from ..compiler import Compiler
from .faults import assertion_cause
from .hosting import host_program, host_run, own_allocations
from .launches import LaunchBuilder, Lowering
from .legality import check_launches
from .nests import acts, is_the_hosts
from .operands import Operands
from .preparation import prepare


class GpuCompiler(Compiler):
    def __init__(self, context: TransformContext, build: Callable[[Build], Program]) -> None:
        super().__init__(context, build)
        self.kernels = ir.Module.create().operation  # gets a function for each launch
        loops = (op for op in ops.walk(context.module) if op.name == "scf.for")
        self._carries_memrefs = any(ops.is_memref(value) for op in loops for value in op.results)

    @abstractmethod
    def lowering(self) -> Lowering:
        """Called once, before any function is added to `kernels`."""

    @abstractmethod
    def assemble(self, launches: int) -> tuple[bytes, str]:
        """The device's code for `kernels`, and the listing that the request asks for."""

    def review(self, rings: tuple[RingReport, ...]) -> tuple[RingReport, ...]:
        check_launches(self.context)
        return rings

    def generate(self, program: Program) -> Program:
        context, name = self.context, self.context.target.name
        channel.announce(f"{context.source.name}: lowering the kernel for {name}")
        results, unproven = context.phase(prepare, context.entry, not self._carries_memrefs)
        operands = Operands(context, results)
        checks = operands.checks_for(unproven)
        planner = _Planner(operands, self.lowering(), self.build)
        steps = planner.steps(ops.body(context.entry))
        channel.announce(f"{context.source.name}: generating code for {name}")
        context.dump("launches", self.kernels)
        self.kernels.verify()
        code, listing = self.assemble(planner.launches)
        rules = operands.reader.rules()
        sizes = replace(rules, checks=checks, result_shapes=(), reduction_lengths=(), work=None)
        buffers, written = tuple(operands.buffers), tuple(sorted(context.written_arguments))
        hosted, divisions = tuple(planner.programs), operands.divisions()
        plan = DevicePlan(code, sizes, buffers, steps, written, hosted, divisions)
        return replace(program, device=plan, listing=listing)


class _Planner:
    def __init__(
        self, operands: Operands, lowering: Lowering, compile_: Callable[[Build], Program]
    ) -> None:
        self.operands, self.lowering, self.compile_ = operands, lowering, compile_
        self.programs: list[Program] = []
        self.launches = 0

    def steps(self, block: ir.Block) -> tuple[HostAction, ...]:
        siblings, done = ops.children(block), set[ir.Operation]()
        found: list[HostAction | ir.Value] = []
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

    def _assertion(self, op: ir.Operation) -> HostAction:
        if (condition := self.operands.reader.size(op.operands[0])) is None:
            return self._launch(op)
        source = self.operands.context.source
        return Assert(condition, places.fault_site(op, source, assertion_cause(op)))

    def _on_host(self, run: list[ir.Operation]) -> list[HostAction]:
        if not any(map(acts, run)):
            return []
        program, parameters = host_program(self.operands, run, self.compile_)
        self.programs.append(program)
        return [HostCall(len(self.programs) - 1, parameters)]

    def _control(self, op: ir.Operation) -> tuple[HostAction, ...]:
        reader = self.operands.reader

        def term(value: ir.Value) -> int:
            return self.operands.term(reader.size(value), op, "a bound or a condition")

        if len(op.results) or op.name not in ("scf.for", "scf.if", "scf.execute_region"):
            raise Refusal(
                "around launches or host ops, there can be only scf.for and scf.if, "
                "and they cannot pass on numbers or memrefs",
                op=op,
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

    def _launch(self, op: ir.Operation) -> HostAction:
        own = re.sub(r"\W", "_", ops.symbol_name(self.operands.context.entry), flags=re.ASCII)
        name, self.launches = f"ti_{own}_{self.launches}", self.launches + 1
        try:
            return LaunchBuilder(self.operands, op, self.lowering).build(name)
        except Refusal as refusal:
            refusal.op = refusal.op or op
            raise


def _has_an_effect(op: ir.Operation) -> bool:
    asserts = any(inner.name == "cf.assert" for inner in ops.walk(op))
    return asserts or (acts(op) and any(access.writes for access in effects.accesses(op)))
