"""Compiles object code for an exported library, for a CPU that need not be this one."""

import json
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
from .codegen import object_code

_HEAP_FUNCTIONS = ("malloc", "calloc", "free")


def llvm_ir(module: ir.Operation, cpu: Cpu) -> str:
    module.attributes["llvm.target_triple"] = ir.StringAttr.get(str(cpu.triple))
    tuning = _tuning(cpu) if cpu.triple.architecture == "x86_64" else None
    name, features = _in_llvm_terms(cpu)
    for symbol, function in symbols_of(module).items():
        if function.name == "llvm.func" and ops.has_body(function):
            if tuning is not None:
                function.attributes["tune_cpu"] = ir.StringAttr.get(tuning)
            if name != "generic":
                function.attributes["target_cpu"] = ir.StringAttr.get(name)
            if features:
                listed = f"#llvm.target_features<{json.dumps(features)}>"
                function.attributes["target_features"] = ir.Attribute.parse(listed)
            if symbol != C_ENTRY_SYMBOL:  # so that its name cannot clash with the C library's
                function.attributes["linkage"] = ir.Attribute.parse("#llvm.linkage<internal>")
    return llvm.translate_module_to_llvmir(module)


def library_object(module: ir.Operation, cpu: Cpu) -> bytes:
    """Calls to `malloc` and the like go to the library's wrappers, which take an allocator."""
    code = _compile(llvm_ir(module, cpu).encode(), cpu)
    if cpu.triple.is_bare_metal:  # such a call is the kernel's own
        return code
    renames = [f"--redefine-sym={name}=transform_interp_{name}" for name in _HEAP_FUNCTIONS]
    return run_tool("llvm-objcopy", *renames, "-", "-", given=code)


def threads_object(cpu: Cpu) -> bytes:
    return _compile(Path(native.__file__).with_name("threads.ll").read_bytes(), cpu)


def _tuning(cpu: Cpu) -> str:
    """LLVM's name for the CPU, or "generic" if LLVM does not know it."""
    if cpu.name == "native":
        version = run_tool("llc", "--version", given=b"").decode()
        return version.partition("Host CPU: ")[2].partition("\n")[0].replace("(unknown)", "generic")
    command = [native.llvm_tool("llc"), f"-mtriple={cpu.triple}", f"-mcpu={cpu.name}"]
    return "generic" if subprocess.run(command, input=b"", capture_output=True).stderr else cpu.name


def _in_llvm_terms(cpu: Cpu) -> tuple[str, list[str]]:
    """The values of `-mcpu` and `-mattr`."""
    if cpu.triple.architecture == "x86_64":
        return "x86-64", [f"+{feature}" for feature in cpu.features]
    name, *added = cpu.name.split("+")
    return "generic" if name == "native" else name, [f"+{feature}" for feature in added]


def _compile(text: bytes, cpu: Cpu) -> bytes:
    name, features = _in_llvm_terms(cpu)
    options = [f"-mcpu={name}", *(f"-mattr={feature}" for feature in features)]
    return object_code(text, str(cpu.triple), options, may_split=not cpu.triple.is_bare_metal)
