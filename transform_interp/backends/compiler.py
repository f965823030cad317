"""The half of a backend that runs in the worker: from scheduled IR to code."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from mlir import ir

from ..program.interface import Program, RingReport
from ..program.memories import MemoryMap
from ..program.request import Build
from ..transforms.context import TransformContext
from ..transforms.memories.arena import build_arenas, mark_last_uses
from ..transforms.memories.declared import Memories


class Compiler(ABC):
    """Each compilation makes its own instance, before the first statement runs."""

    def __init__(self, context: TransformContext, build: Callable[[Build], Program]) -> None:
        """`build` compiles another kernel, such as the part of this one that runs on the host."""
        self.context, self.build = context, build

    def review(self, rings: tuple[RingReport, ...]) -> tuple[RingReport, ...]:
        """May refuse the scheduled IR. Returns the reports of the rings, corrected if need be."""
        return rings

    def before_deallocation(self) -> None:  # noqa: B027
        """May rewrite the kernel when its buffers are final, and none is freed yet."""

    def buffers_in_memories(self) -> set[ir.Operation]:
        """The allocations that `lay_out_memories` will replace, which nothing may hoist or free."""
        context = self.context
        return context.phase(mark_last_uses, context) if context.state(Memories) else set()

    def lay_out_memories(self) -> tuple[MemoryMap, ...]:
        """Gives each buffer in a declared memory its offset, or refuses if they do not fit."""
        context = self.context
        return context.phase(build_arenas, context) if context.state(Memories) else ()

    @abstractmethod
    def generate(self, program: Program) -> Program:
        """Lowers `context.module`. Returns `program` with its code, or the listing asked for."""
