"""Schedule MLIR kernels with multi-buffering and software pipelining."""

from .api import compile
from .api.applying import Applied, apply
from .api.weights import with_weights
from .frontends.profiling import profile
from .runtime.heap import Allocator
from .runtime.kernel import Kernel
from .support.errors import ArgumentError, Error, ExecutionError, KernelError, ScheduleError
from .tools.draft.api import draft
from .tools.estimate.api import estimate
from .tools.explain.api import explain
from .tools.export.api import export
from .tools.export.loading import load
from .tools.jit.jit import Jit, jit
from .tools.tune.api import tune

__all__ = [
    "Allocator",
    "Applied",
    "ArgumentError",
    "Error",
    "ExecutionError",
    "Jit",
    "Kernel",
    "KernelError",
    "ScheduleError",
    "apply",
    "compile",
    "draft",
    "estimate",
    "explain",
    "export",
    "jit",
    "load",
    "profile",
    "tune",
    "with_weights",
]
