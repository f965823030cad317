"""The half of a backend that runs in the worker: from scheduled IR to code."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from ..program.interface import Program, RingReport
from ..program.request import Build
from ..transforms.context import TransformContext


class Compiler(ABC):
    """Each compilation makes its own instance, before the first statement runs."""

    def __init__(self, context: TransformContext, build: Callable[[Build], Program]) -> None:
        """`build` compiles another kernel, such as the part of this one that runs on the host."""
        self.context, self.build = context, build

    def review(self, rings: tuple[RingReport, ...]) -> tuple[RingReport, ...]:
        """May refuse the scheduled IR. Returns the reports of the rings, corrected if need be."""
        return rings

    @abstractmethod
    def generate(self, program: Program) -> Program:
        """Lowers `context.module`. Returns `program` with its code, or the listing asked for."""
