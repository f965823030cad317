"""Names loaded code for Linux's `perf`, which reads a file of a fixed name for each process."""

import os
import struct
import sys
import warnings

from ...program.interface import C_ENTRY_SYMBOL, ENTRY_SYMBOL, Program
from ...runtime.cpu_kernel import CpuKernel
from ...runtime.kernel import Kernel

_SYMBOL_TABLE, _FUNCTION = 2, 2
_named: list[Kernel] = []  # never unloaded, or other code could get their addresses


def name_for_perf(kernel: Kernel, program: Program, label: str) -> None:
    if not isinstance(kernel, CpuKernel) or program.code is None or sys.platform != "linux":
        return
    _named.append(kernel)
    functions = _functions_in(program.code.object_file)
    start, lines = kernel.linked.entry - functions[C_ENTRY_SYMBOL][0], []
    for symbol, (offset, size) in functions.items():
        part = "" if symbol == ENTRY_SYMBOL else f" {symbol.removeprefix('transform_interp_')}"
        lines.append(f"{start + offset:x} {size:x} {' '.join((label + part).split())}\n")
    flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | os.O_NOFOLLOW
    try:
        with open(os.open(f"/tmp/perf-{os.getpid()}.map", flags, 0o644), "wb", 0) as file:
            file.write("".join(lines).encode())
    except OSError as error:
        warnings.warn(f"cannot name the kernel for perf: {error}", stacklevel=2)


def _functions_in(elf: bytes) -> dict[str, tuple[int, int]]:
    """Each function's offset and size. LLVM's C API cannot give a symbol's size."""
    start, size, count = struct.unpack_from("<Q10xHH", elf, 0x28)
    sections = [struct.unpack_from("<4xI16xQQI", elf, start + n * size) for n in range(count)]
    _, table, length, link = next(s for s in sections if s[0] == _SYMBOL_TABLE)
    names, functions = sections[link][1], {}
    for name, kind, offset, size in struct.iter_unpack("<IB3xQQ", elf[table : table + length]):
        if kind & 0xF == _FUNCTION:
            symbol = elf[names + name : elf.index(0, names + name)]
            functions[symbol.decode(errors="replace")] = offset, size
    return functions
