"""Finds the functions that compiled code needs from the calling process."""

from functools import cache
from pathlib import Path

from ..program.interface import THREAD_PREFIX, Program
from ..support.errors import KernelError
from . import native


@cache
def runtime(file: str) -> native.PermanentCode:
    """One of this folder's LLVM IR files, compiled once for the process."""
    return native.PermanentCode(Path(__file__).with_name(file).read_bytes())


def are_defined(program: Program) -> bool:
    """Whether the external functions that the program calls exist in this process."""
    names = program.code.imports if program.code else ()
    return all(name.startswith(THREAD_PREFIX) or native.loaded_function(name) for name in names)


def find(symbol: str) -> int:
    if symbol.startswith(THREAD_PREFIX):
        return runtime("threads.ll").address(symbol)
    if address := native.loaded_function(symbol):
        return address
    raise KernelError(
        f"the kernel calls the external function '{symbol}', which is not defined\n"
        "fix: define it in the kernel's file, or load its library with LD_PRELOAD or "
        "ctypes.CDLL(path, ctypes.RTLD_GLOBAL); `check` needs no DMA function\n"
        f'a declared function may instead be like an op, as in declare("@{symbol}", like=...)'
    )
