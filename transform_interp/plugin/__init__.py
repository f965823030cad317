"""What a plug-in may import. docs/plugins.md explains each name.

This module needs no MLIR, so a backend can use it in the caller's process. Statements, engines and
compilers run in the worker, and also use `transform_interp.plugin.compiler`.
"""

from ..backends.backend import Backend, LoadOptions
from ..backends.cpu.backend import CpuBackend
from ..language.kinds import Kind, Parameter
from ..program.interface import Program
from ..program.op_model import OpModel
from ..program.plugins import Plugin
from ..program.targets import Target
from ..runtime.kernel import Kernel
from ..support.errors import Refusal

__all__ = [
    "Backend",
    "CpuBackend",
    "Kernel",
    "Kind",
    "LoadOptions",
    "OpModel",
    "Parameter",
    "Plugin",
    "Program",
    "Refusal",
    "Target",
]
