"""Schedule MLIR kernels with multi-buffering and software pipelining."""

from .api import compile
from .errors import ArgumentError, Error, KernelError, ScheduleError
from .runtime.kernel import Kernel
from .tuning.api import tune

__all__ = ["ArgumentError", "Error", "Kernel", "KernelError", "ScheduleError", "compile", "tune"]
