"""Lowers a scheduled kernel to LLVM, and makes an object file of it."""

import ctypes
import platform
import re
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from mlir import ir
from mlir.dialects import llvm
from mlir.execution_engine import ExecutionEngine

from ...ir import op_models, ops
from ...program.interface import (
    C_ENTRY_SYMBOL,
    ENTRY_SYMBOL,
    TABLE_ENTRY_SYMBOL,
    THREAD_PREFIX,
    Convention,
    NativeCode,
    Program,
)
from ...program.memories import StaticBuffer
from ...program.triples import COMPILED, Triple
from ...runtime import native
from ...support.errors import CompilerFailure, KernelError
from ...support.isolation import channel
from ...transforms.buffers.boundaries import pass_in_results
from ...transforms.buffers.layout_maps import lower_layouts
from ...transforms.buffers.promises import drop_promises
from ...transforms.context import TransformContext
from ...transforms.dma.forms import DmaUsage
from ...transforms.instrumenting.transfer_model import model_transfers
from ...transforms.precomputing.splitting import Precomputing
from ...transforms.rewriting.modules import inline_outlined, symbols_of
from ...transforms.rewriting.passes import CANONICALIZE, run_passes
from ..compiler import Compiler
from ..llvm_tools import run_tool
from . import bare_metal, jobs
from .accumulators import prefetch_outputs
from .arenas import allocate_arenas
from .bfloat16 import expand_bf16_casts
from .blocks import Blocks
from .calling import adapt_entry, add_table_entry
from .codegen import object_code
from .default_loops import prepare_loops
from .dot_products import lower_dot_products
from .extrema import expand_extrema
from .guards import Guards
from .inline_math import expand_functions, expand_powers
from .interleaved import merge_interleaved_reads
from .loop_overflow import count_iterations
from .outlining import PART_PREFIX, layers_of, outline_nests
from .portable import library_object, llvm_ir
from .probes import insert_probes
from .prototypes import prototypes, replaced_functions
from .ranges import take_ranges
from .stack import move_to_heap, move_to_stack
from .storage import normalize_storage
from .thread_groups import lower_thread_groups
from .transfers import lower_transfers
from .unwinding import NEVER_INLINED, RUNTIME_FUNCTIONS, add_unwinding, return_after_faults
from .views import lower_views
from .workspace import build_workspace, inline_allocating_calls

_TO_LOOPS = (
    "convert-bufferization-to-memref,convert-math-to-funcs{min-width-of-fpowi-exponent=64},"
    "scf-forall-to-for,func.func(convert-linalg-to-loops,lower-vector-multi-reduction,"
    "lower-vector-mask,expand-realloc,affine-expand-index-ops),fold-memref-alias-ops,lower-affine"
)
_TO_LLVM = (
    f"convert-vector-to-scf,memref-expand,expand-strided-metadata,lower-affine,{CANONICALIZE},cse,"
    "convert-scf-to-cf,convert-complex-to-standard,arith-expand,"
    "convert-vector-to-llvm,convert-math-to-llvm,convert-math-to-libm,convert-vector-to-llvm,"
    "convert-to-llvm,reconcile-unrealized-casts"
)
_OPTIMIZATION_LEVEL = 2
_MANY_ARGUMENTS = 32
_MIN_PASSED_IN_BYTES = 16 << 10  # a smaller result gains little from a place in the arena


class _Layers(set[str]):
    """The names of a whole model's functions, noted while their loops can still be seen."""


class CpuCompiler(Compiler):
    def before_deallocation(self) -> None:
        context = self.context
        if context.request.module is None and not bare_metal.is_bare_metal(context):
            min_bytes = 0 if context.state(Precomputing).call else _MIN_PASSED_IN_BYTES
            context.phase(pass_in_results, context.tracker, context.entry, min_bytes)

    def generate(self, program: Program) -> Program:
        declared, replaced = prototypes(self.context), replaced_functions(self.context)
        convention, buffers = _lower(self.context, program)
        code, listing = _compile(self.context, convention)
        code = code and replace(code, static_buffers=buffers)
        code = code and replace(code, prototypes=declared, replaced_functions=replaced)
        return replace(program, code=code, listing=listing)


def _lower(
    context: TransformContext, program: Program
) -> tuple[Convention, tuple[StaticBuffer, ...]]:
    """Lowers the module to the LLVM dialect. Returns how its entry is called, and the buffers that
    take the place of a heap if there is none."""
    module, phase, guards = context.module, context.phase, Guards(context.source)
    channel.announce(f"{context.source.name}: lowering the kernel to LLVM")
    has_system, dma = not bare_metal.is_bare_metal(context), context.state(DmaUsage)
    phase(inline_outlined, module)
    blocks = Blocks(context)
    if not has_system:
        bare_metal.require_known_results(context.entry, program)
        phase(inline_allocating_calls, context.entry)
    phase(take_ranges, module)
    phase(guards.guard_accesses, module)
    if context.request.checking == "as scheduled":
        phase(model_transfers, context)
    if has_system:
        phase(allocate_arenas, context.entry)
    for lower in (drop_promises, lower_layouts, move_to_heap):
        phase(lower, module)
    phase(prepare_loops, context.entry, context.host)
    convention = blocks.add_to(phase(adapt_entry, context, program))
    if not has_system:
        phase(move_to_stack, module)
        phase(build_workspace, context.entry)
    buffers = () if has_system else bare_metal.static_buffers(module)
    phase(expand_powers, module)
    phase(lower_transfers, module)
    phase(prefetch_outputs, module, context.host)
    for lower in (lower_views, count_iterations, _to_loops):
        phase(lower, module)
    phase(guards.guard_arithmetic, module)
    if context.request.profiled:
        phase(insert_probes, context)
    is_x86 = _architecture(context) == "x86_64"
    phase(expand_extrema, module, is_x86)
    for lower in (normalize_storage, expand_functions, expand_bf16_casts, lower_thread_groups):
        phase(lower, module)
    threaded = phase(jobs.outline_jobs, module)
    if threaded:  # a resumed module may have threads that no statement has asked for here
        bare_metal.require_threads(context, "schedule the kernel again for this triple")
    phase(move_to_stack, module)
    phase(outline_nests, module)
    faulting = phase(
        add_unwinding, context.entry, guards, dma.functions, 0 if has_system else dma.pending
    )
    phase(merge_interleaved_reads, module)
    phase(lower_dot_products, module, context.host, is_x86)
    context.state(_Layers).update(layers_of(module))
    phase(_to_llvm, module)
    phase(return_after_faults, module, faulting)
    if threaded:
        phase(jobs.submit_jobs, module)
    if not has_system:
        phase(bare_metal.simplify_runtime, module, RUNTIME_FUNCTIONS)
        phase(bare_metal.assign_sections, module, buffers, program)
    _check_lowered(module, context)
    if context.request.cpu is None and context.request.emit == "code":
        phase(add_table_entry, module)
    return replace(convention, faults=tuple(guards.sites) if faulting else None), buffers


def _architecture(context: TransformContext) -> str:
    cpu = context.request.cpu
    return platform.machine() if cpu is None else cpu.triple.architecture


def _to_loops(module: ir.Operation) -> None:
    run_passes(module, _TO_LOOPS)


def _to_llvm(module: ir.Operation) -> None:
    run_passes(module, _TO_LLVM)


def _compile(context: TransformContext, convention: Convention) -> tuple[NativeCode | None, str]:
    """Returns the machine code and, if the request asks for one, a listing."""
    module, emit, cpu = context.module, context.request.emit, context.request.cpu
    functions = {name: op for name, op in symbols_of(module).items() if op.name == "llvm.func"}
    layers = context.state(_Layers)
    is_model = bool(layers) or len(context.interface.arguments) > _MANY_ARGUMENTS
    for name, function in functions.items():
        # The JIT wraps every function, and each wrapper would get an inlined copy of its body.
        if name in layers or name.startswith((ENTRY_SYMBOL, PART_PREFIX, *NEVER_INLINED)):
            function.attributes["no_inline"] = ir.UnitAttr.get()
        is_inner = ops.has_body(function) and name not in (C_ENTRY_SYMBOL, TABLE_ENTRY_SYMBOL)
        # LLVM then drops unused functions, and arguments: a model's entry has thousands of sizes.
        if name in RUNTIME_FUNCTIONS or (is_model and is_inner):
            function.attributes["linkage"] = ir.Attribute.parse("#llvm.linkage<internal>")
    if emit == "llvm":
        return None, llvm_ir(module, cpu) if cpu else llvm.translate_module_to_llvmir(module)
    channel.announce(f"{context.source.name}: generating machine code")
    declared = {name: op for name, op in functions.items() if not ops.has_body(op)}
    imports = tuple(name for name in declared if _comes_from_caller(name, context))
    library_functions = {name: op for name, op in declared.items() if name not in imports}
    if bare_metal.is_bare_metal(context):  # the program may define any function but MLIR's own
        runtime = (n for n in library_functions if native.defines(native.runner_libraries(), n))
        library_functions = {name: library_functions[name] for name in runtime}
    libraries = _libraries(library_functions, context)
    if cpu is not None:
        _check_exportable(library_functions, context)
        code = library_object(module, cpu)
        return NativeCode(code, (), convention, imports), _disassemble(
            code
        ) if emit == "asm" else ""
    state = _share_state(module)
    if is_model and sys.platform == "linux" and platform.machine() in COMPILED:
        text, triple = llvm.translate_module_to_llvmir(module), Triple(platform.machine())
        code = object_code(text.encode(), str(triple), ["-mcpu=native"], may_split=True)
    else:
        code = _jit_object(context, libraries, imports)
    listing = _disassemble(code) if emit == "asm" else ""
    return NativeCode(code, libraries, convention, imports, state), listing


def _jit_object(
    context: TransformContext, libraries: tuple[str, ...], imports: tuple[str, ...]
) -> bytes:
    """For a small module, this is quicker than to start LLVM's tools."""
    paths = [library for library in libraries if Path(library).is_absolute()]
    engine = ExecutionEngine(context.parsed, _OPTIMIZATION_LEVEL, shared_libs=paths)
    for name in imports:  # the code is never run here, so any address will do
        engine.raw_register_runtime(name, ctypes.c_void_p(1))
    if not engine.raw_lookup(C_ENTRY_SYMBOL):
        raise KernelError(f"{context.source.name}: the generated code could not be linked")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "kernel.o")
        engine.dump_to_object_file(str(path))
        return path.read_bytes()


def _check_lowered(module: ir.Operation, context: TransformContext) -> None:
    if unlowered := [op for op in ops.walk(module)[1:] if not op.name.startswith("llvm.")]:
        op = next((op for op in unlowered if not op.name.startswith("builtin.")), unlowered[0])
        raise CompilerFailure(f"the CPU target cannot compile {op.name}\n{context.quote(op)}")
    module.verify()


def _share_state(module: ir.Operation) -> tuple[str, ...]:
    """Makes the mutable globals weak, so that executables can share them. Returns their names."""
    names = []
    for name, op in symbols_of(module).items():
        is_mutable = op.name == "llvm.mlir.global" and "constant" not in op.attributes
        if is_mutable and ("value" in op.attributes or ops.has_body(op)):
            op.attributes["linkage"] = ir.Attribute.parse("#llvm.linkage<weak>")
            names.append(name)
    return tuple(names)


def _comes_from_caller(function: str, context: TransformContext) -> bool:
    """Whether the calling process supplies a function that the kernel only declares."""
    if function in context.external or function.startswith(THREAD_PREFIX):
        return True
    has_model = op_models.has_function(function.removeprefix("_mlir_ciface_"))
    return has_model and not native.defines(native.support_libraries(), function)


def _libraries(functions: dict[str, ir.Operation], context: TransformContext) -> tuple[str, ...]:
    libraries = native.support_libraries()
    for name, declaration in functions.items():
        if not native.defines(libraries, name):
            libraries = tuple(dict.fromkeys([*libraries, *native.runner_libraries()]))
        if not native.defines(libraries, name):
            cause = f"the kernel calls '{name}', which it does not define"
            raise KernelError(f"{cause}\n{context.quote(declaration)}")
    return libraries


def _check_exportable(functions: dict[str, ir.Operation], context: TransformContext) -> None:
    for name, declaration in functions.items():
        if not native.defines(["libm.so.6"], name):
            cause = f"the kernel calls '{name}' of MLIR's runtime, which an export does not have"
            raise KernelError(f"{cause}\n{context.quote(declaration)}")


def _disassemble(code: bytes) -> str:
    options = ["--no-show-raw-insn", "--no-leading-addr", "--symbolize-operands", "--reloc"]
    listing = run_tool("llvm-objdump", "--disassemble", *options, "-", given=code).decode()
    return re.sub(r"\A.*?file format.*?\n+", "", listing, flags=re.DOTALL)
