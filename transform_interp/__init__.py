"""Schedule MLIR kernels with multi-buffering and software pipelining."""

from .api import compile
from .errors import ArgumentError, Error, KernelError, ScheduleError
from .runtime.kernel import Kernel

__all__ = ["ArgumentError", "Error", "Kernel", "KernelError", "ScheduleError", "compile"]
