"""Compiles launches to PTX, by way of the LLVM dialect."""

from dataclasses import replace
from functools import partial

from mlir.dialects import llvm

from ...ir import marks
from ...program.interface import Program, RingReport
from ...transforms.rewriting.passes import run_passes
from ..gpu.compiler import GpuCompiler
from ..gpu.launches import Lowering
from ..llvm_tools import run_tool
from .emitter import CudaEmitter
from .engine import with_engines_used
from .line_numbers import WITH_LINES, number_sites
from .tensor_cores import TensorCoreTile

# Without arith-expand, which would turn a float maximum into comparisons and selects.
_TO_LLVM = "canonicalize,cse,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts"


class CudaCompiler(GpuCompiler):
    ptx_version = "ptx78"  # the first with sm_90; drivers since CUDA 11.8 read it

    def review(self, rings: tuple[RingReport, ...]) -> tuple[RingReport, ...]:
        return with_engines_used(self.context, super().review(rings))

    def lowering(self) -> Lowering:
        return Lowering(partial(CudaEmitter, self.kernels), {marks.TENSOR_CORE: TensorCoreTile})

    def generate(self, program: Program) -> Program:
        return replace(super().generate(program), access_sites=self._sites)

    def assemble(self, launches: int) -> tuple[bytes, str]:
        is_checked = self.context.request.checking is not None
        self._sites = number_sites(self.context, self.kernels) if is_checked else ()
        run_passes(self.kernels, f"{_TO_LLVM},{WITH_LINES}" if is_checked else _TO_LLVM)
        self.context.dump("to_llvm", self.kernels)
        self.kernels.verify()
        text = llvm.translate_module_to_llvmir(self.kernels)
        code = _to_ptx(text, self.context.target.name.rpartition(":")[2], self.ptx_version)
        return code, text if self.context.request.emit == "llvm" else code.decode()


def _to_ptx(text: str, chip: str, version: str) -> bytes:
    flags = ["-mtriple=nvptx64-nvidia-cuda", f"-mcpu={chip}", f"-mattr=+{version}"]
    flags.append("-nvptx-short-ptr")  # pointers to shared memory have 32 bits
    # Only the schedule unrolls loops: more unrolling would cost registers.
    optimized = run_tool("opt", "-O3", "-disable-loop-unrolling", *flags, given=text.encode())
    return run_tool("llc", "-O3", *flags, given=optimized)
