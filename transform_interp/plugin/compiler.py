"""What the part of a plug-in that runs in the worker may import. It loads MLIR."""

from ..backends.compiler import Compiler
from ..backends.cpu.compiler import CpuCompiler
from ..ir.handles import Handle
from ..ir.ops import walk
from ..schedule.statements.declaration import statement
from ..transforms.context import TransformContext
from ..transforms.pipelining.engine import Engine, EngineSpec

__all__ = [
    "Compiler",
    "CpuCompiler",
    "Engine",
    "EngineSpec",
    "Handle",
    "TransformContext",
    "statement",
    "walk",
]
