"""From kernels in the LLVM dialect to PTX."""

from mlir import ir
from mlir.dialects import llvm

from ...transforms.rewriting.passes import run_passes
from ..llvm_tools import run_tool

_TO_LLVM = (
    "canonicalize,cse,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts"
)
_PTX_VERSION = "ptx78"  # the first with sm_90; drivers since CUDA 11.8 read it


def to_llvm(module: ir.Operation) -> str:
    run_passes(module, _TO_LLVM)
    module.verify()
    return llvm.translate_module_to_llvmir(module)


def to_ptx(text: str, chip: str) -> bytes:
    machine = [
        "-mtriple=nvptx64-nvidia-cuda",
        f"-mcpu={chip}",
        f"-mattr=+{_PTX_VERSION}",
        "-nvptx-short-ptr",
    ]
    # Unrolling is the schedule's to decide, and would cost registers.
    optimized = run_tool("opt", "-O3", "-disable-loop-unrolling", *machine, given=text.encode())
    return run_tool("llc", "-O3", *machine, given=optimized)
