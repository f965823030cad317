"""Turns a program into the kernel for its target."""

from collections.abc import Mapping

from .cpu_kernel import CpuKernel
from .heap import Allocator
from .interface import Program
from .kernel import Kernel
from .linking import link


def kernel_of(
    program: Program, supplied: Mapping[str, int] | None = None, allocator: Allocator | None = None
) -> Kernel:
    """`supplied` has addresses for some of the functions that the program imports."""
    return CpuKernel(program, link(program, supplied, allocator))
