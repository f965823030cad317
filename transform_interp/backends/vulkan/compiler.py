"""Compiles launches to one SPIR-V module, by way of the `gpu` dialect."""

from functools import partial

from mlir import ir
from mlir.dialects import gpu

from ...ir import ops
from ...transforms.rewriting.passes import run_passes
from ..gpu.compiler import GpuCompiler
from ..gpu.launches import Lowering
from ..llvm_tools import run_tool
from .bindings import bindings_for
from .emitter import VulkanEmitter
from .workarounds import apply_workarounds, check_types

_ENVIRONMENT = (
    "#spirv.target_env<#spirv.vce<v1.3, [Shader, Int64], [SPV_KHR_storage_buffer_storage_class]>,"
    " #spirv.resource_limits<>>"
)
_TO_SPIRV = (
    "convert-math-to-spirv,convert-gpu-to-spirv,"
    "spirv.module(spirv-lower-abi-attrs,spirv-update-vce)"
)
_BARRIER_SEMANTICS = "#spirv.memory_semantics<AcquireRelease|UniformMemory|WorkgroupMemory>"
# Mesa's CPU driver allows a thread 65,535 loop iterations, and one may compute three outputs.
_MAX_REDUCTION_LENGTH = 1 << 14


class VulkanCompiler(GpuCompiler):
    def lowering(self) -> Lowering:
        self.kernels.attributes["gpu.container_module"] = ir.UnitAttr.get()
        self.kernels.attributes["spirv.target_env"] = ir.Attribute.parse(_ENVIRONMENT)
        holder = gpu.GPUModuleOp("kernels", ip=ir.InsertionPoint(ops.body(self.kernels)))
        holder.operation.regions[0].blocks.append()
        bindings = partial(bindings_for, self.context)
        return Lowering(partial(VulkanEmitter, self.kernels), {}, bindings, _MAX_REDUCTION_LENGTH)

    def assemble(self, launches: int) -> tuple[bytes, str]:
        """The listing is in MLIR's `spirv` dialect."""
        if not launches:
            return b"", ""
        module = self.kernels
        run_passes(module, "canonicalize,cse,arith-expand,canonicalize")
        check_types(module)
        apply_workarounds(module)
        self.context.dump("workarounds", module)
        run_passes(module, _TO_SPIRV)
        for function in (op for op in ops.walk(module) if op.name == "spirv.func"):
            _order_storage_buffers(function)
        self.context.dump("to_spirv", module)
        text = next(str(op) for op in ops.children(ops.body(module)) if op.name == "spirv.module")
        options = "--no-implicit-module", "--serialize-spirv"
        return run_tool("mlir-translate", *options, given=text.encode()), text + "\n"


def _order_storage_buffers(function: ir.Operation) -> None:
    """Upstream's barrier orders only workgroup memory, but `barriers.py` counts on all memory.

    Another thread is sure to see a write to a storage buffer only if the buffer is also `Coherent`.
    """
    inside = ops.walk(function)
    barriers = [op for op in inside if op.name == "spirv.ControlBarrier"]
    for op in barriers:
        op.attributes["memory_semantics"] = ir.Attribute.parse(_BARRIER_SEMANTICS)
    symbols = ir.SymbolTable(function.parent)
    for store in (op for op in inside if barriers and op.name == "spirv.Store"):
        pointer = store.operands[0]
        while (chain := ops.producer(pointer, "spirv.AccessChain")) is not None:
            pointer = chain.operands[0]
        if (address := ops.producer(pointer, "spirv.mlir.addressof")) is not None:
            variable = symbols[address.attributes["variable"].value]
            if "binding" in variable.attributes:
                variable.attributes["coherent"] = ir.UnitAttr.get()
