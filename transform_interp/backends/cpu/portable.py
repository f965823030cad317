"""Compiles object code for an exported library, for a CPU that need not be this one."""

import subprocess
from pathlib import Path

from mlir import ir
from mlir.dialects import llvm

from ...ir import ops
from ...program.cpu_features import Cpu
from ...program.interface import C_ENTRY_SYMBOL
from ...runtime import native
from ...transforms.rewriting.modules import symbols_of
from ..llvm_tools import run_tool

_HEAP_FUNCTIONS = ("malloc", "calloc", "free")


def library_object(module: ir.Operation, cpu: Cpu) -> bytes:
    """Calls to `malloc` and the like go to the library's wrappers, which take an allocator."""
    tuning = _tuning(cpu)
    for name, function in symbols_of(module).items():
        if function.name == "llvm.func" and ops.has_body(function):
            function.attributes["tune_cpu"] = ir.StringAttr.get(tuning)
            if name != C_ENTRY_SYMBOL:  # so that its name cannot clash with the C library's
                function.attributes["linkage"] = ir.Attribute.parse("#llvm.linkage<internal>")
    code = _compile(llvm.translate_module_to_llvmir(module).encode(), cpu)
    renames = [f"--redefine-sym={name}=transform_interp_{name}" for name in _HEAP_FUNCTIONS]
    return run_tool("llvm-objcopy", *renames, "-", "-", given=code)


def threads_object(cpu: Cpu) -> bytes:
    return _compile(Path(native.__file__).with_name("threads.ll").read_bytes(), cpu)


def _tuning(cpu: Cpu) -> str:
    """LLVM's name for the CPU, or "generic" if LLVM does not know it."""
    if cpu.name == "native":
        version = run_tool("llc", "--version", given=b"").decode()
        return version.partition("Host CPU: ")[2].partition("\n")[0].replace("(unknown)", "generic")
    command = [native.llvm_tool("llc"), f"-mcpu={cpu.name}"]
    return "generic" if subprocess.run(command, input=b"", capture_output=True).stderr else cpu.name


def _compile(text: bytes, cpu: Cpu) -> bytes:
    machine = [
        f"-mtriple={cpu.architecture}-unknown-linux-gnu",
        f"-mcpu={'x86-64' if cpu.architecture == 'x86_64' else 'generic'}",
        *(f"-mattr=+{feature}" for feature in cpu.features),
        "-relocation-model=pic",
    ]
    optimized = run_tool("opt", "-O2", *machine, given=text)
    return run_tool("llc", "-O2", "-filetype=obj", *machine, given=optimized)
