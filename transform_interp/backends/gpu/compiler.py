"""Turns a scheduled kernel into a list of host actions, and a GPU function for each launch."""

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
from ...program.memories import MemoryMap
from ...program.request import Build
from ...program.sizes import Counter
from ...support.errors import Refusal
from ...support.isolation import channel
from ...transforms.buffers.fixed_buffers import carries_buffers
from ...transforms.context import TransformContext
from ...transforms.rewriting.transfers import drop_tokens
from ..compiler import Compiler
from .faults import assertion_cause
from .host_programs import host_program, host_run, local_allocations
from .launches import LaunchBuilder, Lowering
from .legality import check_launches
from .loop_forms import convert_device_loops
from .memory_maps import shared_memory_maps
from .nests import CONTROL, has_assertion, has_effects, is_host_control_flow
from .operands import Operands
from .peeled_nests import separate_remainders
from .preparation import prepare
from .repeated_fills import repeat_fills


class GpuCompiler(Compiler):
    def __init__(self, context: TransformContext, build: Callable[[Build], Program]) -> None:
        super().__init__(context, build)
        self.kernels = ir.Module.create().operation  # gets a function for each launch
        self._carries_memrefs = carries_buffers(context.module)

    @abstractmethod
    def lowering(self) -> Lowering:
        """Called once, before any function is added to `kernels`."""

    @abstractmethod
    def assemble(self, launches: int) -> tuple[bytes, str]:
        """The device's code for `kernels`, and the listing that the request asks for."""

    def launch(self, builder: LaunchBuilder, name: str) -> HostAction:
        """Adds the launch's function to `kernels`."""
        return builder.build(name)

    def review(self, rings: tuple[RingReport, ...]) -> tuple[RingReport, ...]:
        self.context.phase(convert_device_loops, self.context)
        self.context.phase(separate_remainders, self.context)
        self.context.phase(repeat_fills, self.context)
        check_launches(self.context)
        self._maps = shared_memory_maps(self.context)
        return rings

    def buffers_in_memories(self) -> set[ir.Operation]:
        return set()

    def lay_out_memories(self) -> tuple[MemoryMap, ...]:
        return self._maps

    def generate(self, program: Program) -> Program:
        context, name = self.context, self.context.target.name
        channel.announce(f"{context.source.name}: lowering the kernel for {name}")
        results, unproven = context.phase(prepare, context, not self._carries_memrefs)
        drop_tokens(context.module)
        operands = Operands(context, results)
        checks = operands.checks_for(unproven)
        planner = _Planner(operands, self)
        actions = planner.actions(ops.body(context.entry))
        channel.announce(f"{context.source.name}: generating code for {name}")
        context.dump("launches", self.kernels)
        self.kernels.verify()
        code, listing = self.assemble(planner.launches)
        rules = operands.reader.rules()
        sizes = replace(rules, checks=checks, result_shapes=(), reduction_lengths=(), work=None)
        buffers, written = tuple(operands.buffers), tuple(sorted(context.written_arguments))
        hosted, divisions = tuple(planner.programs), operands.divisions()
        plan = DevicePlan(code, sizes, buffers, actions, written, hosted, divisions)
        return replace(program, device=plan, listing=listing)


class _Planner:
    """Reads the host actions off the entry function, and builds the launches and host programs."""

    def __init__(self, operands: Operands, compiler: GpuCompiler) -> None:
        self.operands, self.compiler, self.lowering = operands, compiler, compiler.lowering()
        self.programs: list[Program] = []
        self.launches = 0

    def actions(self, block: ir.Block) -> tuple[HostAction, ...]:
        siblings, done = ops.children(block), set[ir.Operation]()
        actions: list[HostAction | ir.Value] = []  # a value stands for its allocation
        for position, op in enumerate(siblings):
            if op in done:
                continue
            if marks.HOST in op.attributes:
                done.update(run := host_run(siblings, position))
                local = local_allocations(run)
                actions += [o.result for o in run if o.name in ops.ALLOCATIONS and o not in local]
                actions += self._on_host(run)
            elif op.name in ops.ALLOCATIONS:
                actions.append(op.result)
            elif op.name == "cf.assert":
                actions.append(self._assertion(op))
            elif _writes_or_asserts(op):
                actions += self._control(op) if is_host_control_flow(op) else [self._launch(op)]
        numbers = self.operands.numbers  # lists only the buffers that some action uses
        return tuple(
            Allocate(numbers[action]) if isinstance(action, ir.Value) else action
            for action in actions
            if not isinstance(action, ir.Value) or action in numbers
        )

    def _assertion(self, op: ir.Operation) -> HostAction:
        if (condition := self.operands.reader.size(op.operands[0])) is None:
            return self._launch(op)
        source = self.operands.context.source
        return Assert(condition, places.fault_site(op, source, assertion_cause(op)))

    def _on_host(self, run: list[ir.Operation]) -> list[HostAction]:
        if not any(map(has_effects, run)):
            return []
        program, parameters = host_program(self.operands, run, self.compiler.build)
        self.programs.append(program)
        return [HostCall(len(self.programs) - 1, parameters)]

    def _control(self, op: ir.Operation) -> tuple[HostAction, ...]:
        def term(value: ir.Value) -> int:
            size = self.operands.reader.size(value)
            return self.operands.term(size, op, "a bound or a condition")

        if len(op.results) or op.name not in CONTROL:
            cause = "around launches or host ops, there can be only scf.for and scf.if"
            raise Refusal(f"{cause}, and they cannot pass on numbers or memrefs", op=op)
        inner = self.actions(ops.body(op))
        if op.name == "scf.if":
            otherwise = self.actions(ops.body(op, 1)) if ops.has_body(op, 1) else ()
            return (When(term(op.operands[0]), inner, otherwise),)
        if op.name == "scf.for":
            loop = Loop(op)
            counter = Counter(*map(term, (loop.induction, loop.lower, loop.upper, loop.step)))
            place = places.place_of(op.location, self.operands.context.source)
            return (Repeat(counter, inner, place),)
        return inner

    def _launch(self, op: ir.Operation) -> HostAction:
        entry = re.sub(r"\W", "_", ops.symbol_name(self.operands.context.entry), flags=re.ASCII)
        name = f"ti_{entry}_{self.launches}"
        self.launches += 1
        try:
            return self.compiler.launch(LaunchBuilder(self.operands, op, self.lowering), name)
        except Refusal as refusal:
            refusal.op = refusal.op or op
            raise


def _writes_or_asserts(op: ir.Operation) -> bool:
    return has_assertion(op) or (has_effects(op) and any(a.writes for a in effects.accesses(op)))
