"""Schedule MLIR kernels with multi-buffering and software pipelining."""

from .api import compile
from .errors import ArgumentError, Error, ExecutionError, KernelError, ScheduleError
from .exporting.api import export
from .exporting.loading import load
from .jitting.jit import Jit, jit
from .runtime.heap import Allocator
from .runtime.kernel import Kernel
from .tuning.api import tune

__all__ = [
    "Allocator",
    "ArgumentError",
    "Error",
    "ExecutionError",
    "Jit",
    "Kernel",
    "KernelError",
    "ScheduleError",
    "compile",
    "export",
    "jit",
    "load",
    "tune",
]
