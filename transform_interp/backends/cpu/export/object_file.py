"""Packages a CPU kernel as an object file, for a program with no operating system."""

from dataclasses import asdict, replace

from ....program.cpu_features import Cpu
from ....program.interface import Program
from ....program.manifest import Json
from ....program.memories import StaticBuffer
from ...llvm_tools import run_tool
from . import toolchain
from .header import CInterface, identifier

_ONE_CALL = """Calls must not overlap, since they share the buffers below. Nothing is allocated, so
   the caller passes memory for every result, to ti_packed too."""
_BUFFER = """/* {about} It need not be zeroed.
   A linker script finds it in the section {section}. */
#define {macro}_BYTES {bytes}
extern unsigned char {symbol}[{bytes}]; /* aligned to {align} bytes */

"""


def package(program: Program, cpu: Cpu, name: str) -> tuple[Json, dict[str, bytes]]:
    """Returns the manifest's entries that describe the code, and the files to write, by name."""
    interface = CInterface(program, name)
    prefix, own = interface.prefix, interface.code.static_buffers
    buffers = [replace(b, symbol=f"{prefix}_{b.section.removeprefix('.bss.')}") for b in own]
    sources = interface.sources(interface.header(cpu, _ONE_CALL, ""), cpu)
    public = [prefix + suffix for suffix in ("", "_packed", "_shapes", "_error")]
    shared = ["ti_packed", "ti_packed_shapes"]  # weak, since every kernel has them
    options = [
        *(f"--redefine-sym={old.symbol}={new.symbol}" for old, new in zip(own, buffers)),
        *(f"--keep-global-symbol={s}" for s in (*public, *shared, *(b.symbol for b in own))),
        *(f"--weaken-symbol={symbol}" for symbol in shared),
        *("--remove-section=.eh_frame", "--strip-debug"),
    ]
    code = toolchain.link_object(cpu.triple, sources)
    code = run_tool("llvm-objcopy", *options, "-", "-", given=code)
    listed = run_tool("llvm-nm", "--undefined-only", "--just-symbol-name", "-", given=code)
    # Every linker defines the table.
    needed = [
        s for s in listed.decode(errors="replace").splitlines() if s != "_GLOBAL_OFFSET_TABLE_"
    ]
    header = interface.header(cpu, _ONE_CALL, _buffers(buffers, prefix) + _needs(needed))
    entries = {
        **interface.manifest_entries(cpu),
        "object": f"{name}.o",
        "imports": needed,
        "buffers": [asdict(buffer) for buffer in buffers],
    }
    return entries, {f"{name}.o": code, f"{name}.h": header.encode()}


def _buffers(buffers: list[StaticBuffer], prefix: str) -> str:
    text = ""
    for buffer in buffers:
        about = "The workspace, for temporaries in no declared memory."
        if buffer.memory is not None:
            about = f"The arena of the memory {identifier(buffer.memory)}."
        text += _BUFFER.format(about=about, macro=buffer.symbol.upper(), **asdict(buffer))
    if all(buffer.memory is not None for buffer in buffers):
        text += f"#define {prefix.upper()}_WORKSPACE_BYTES 0\n\n"
    return text


def _needs(symbols: list[str]) -> str:
    if not symbols:
        return "/* The object file needs no symbol from the program, or from any library. */\n"
    names = ", ".join(map(identifier, symbols))
    return f"/* The program, or a library, must define these and no others: {names}. */\n"
