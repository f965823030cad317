"""What changes in the lowering when there is no operating system: no heap, and no threads."""

from mlir import ir
from mlir.dialects import llvm

from ...ir import ops
from ...program.interface import Program
from ...program.memories import ARENA, StaticBuffer
from ...schedule.statements.checks import threads_exist
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.rewriting.modules import symbols_of
from .workspace import WORKSPACE


def is_bare_metal(context: TransformContext) -> bool:
    cpu = context.request.cpu
    return cpu is not None and cpu.triple.is_bare_metal


def require_threads(context: TransformContext, fix: str) -> None:
    threads_exist()
    if is_bare_metal(context):
        raise Refusal("threads need an operating system, and the triple has none", fix=fix)


def require_known_results(entry: ir.Operation, program: Program) -> None:
    for number, shape in enumerate(program.sizes.result_shapes):
        if shape is None:
            cause = f"result {number} has a size that depends on data, so it needs a heap"
            fix = "return a tensor of the largest size, and the count of its elements in use"
            end = next(op for op in ops.terminators(entry) if op.name == "func.return")
            raise Refusal(f"{cause}, and the triple has no operating system", fix=fix, op=end)


def static_buffers(module: ir.Operation) -> tuple[StaticBuffer, ...]:
    found = []
    for symbol, op in symbols_of(module).items():
        if op.name == "memref.global" and (ARENA in op.attributes or symbol == WORKSPACE):
            memory = op.attributes[ARENA].value if symbol != WORKSPACE else None
            section = ".bss.workspace" if memory is None else f".bss.{memory}_arena"
            size, align = op.attributes["type"].value.shape[0], op.attributes["alignment"].value
            found.append(StaticBuffer(symbol, memory, section, size, align))
    return tuple(found)


def assign_sections(
    module: ir.Operation, buffers: tuple[StaticBuffer, ...], program: Program
) -> None:
    """A linker script that knows nothing of these sections still finds them by their prefixes."""
    sections = {buffer.symbol: buffer.section for buffer in buffers}
    for map_ in program.memories:
        sections |= dict.fromkeys(map_.globals, f".data.{map_.memory.name}_globals")
    for symbol, op in symbols_of(module).items():
        if op.name == "llvm.mlir.global":
            op.attributes["dso_local"] = ir.UnitAttr.get()  # so that it needs no table of addresses
            if symbol in sections and ("value" in op.attributes or ops.has_body(op)):
                op.attributes["section"] = ir.StringAttr.get(sections[symbol])


def simplify_runtime(module: ir.Operation, runtime_functions: tuple[str, ...]) -> None:
    """Takes the heap and the atomic operation out of the functions that clean up after a fault.

    Their list of transfers has room for every tag, so it never grows. An exclusive access may hang
    while the caches are off.
    """
    for name, function in symbols_of(module).items():
        for op in ops.walk(function) if name in runtime_functions else ():
            with ir.InsertionPoint(op), op.location:
                if op.name == "llvm.cmpxchg":
                    _compare_and_store(op)
                elif _callee(op) in ("malloc", "free"):
                    for result in op.results:
                        result.replace_all_uses_with(llvm.mlir_zero(result.type))
                    op.erase()
    for op in (op for op in ops.walk(module) if _callee(op) == "malloc"):
        cause = "this op allocates memory, and with no operating system there is no heap"
        raise Refusal(cause, fix="use ranked buffers whose sizes have a bound", op=op)


def _callee(op: ir.Operation) -> str | None:
    is_direct = op.name == "llvm.call" and "callee" in op.attributes
    return op.attributes["callee"].value if is_direct else None


def _compare_and_store(exchange: ir.Operation) -> None:
    address, expected, new = exchange.operands
    old = llvm.load(new.type, address)
    is_equal = llvm.icmp(llvm.ICmpPredicate.eq, old, expected)
    llvm.store(llvm.select(is_equal, new, old), address)
    pair = llvm.insertvalue(llvm.mlir_undef(exchange.result.type), old, [0])
    exchange.result.replace_all_uses_with(llvm.insertvalue(pair, is_equal, [1]))
    exchange.erase()
