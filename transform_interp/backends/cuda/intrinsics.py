"""Calls NVIDIA's intrinsics from the LLVM dialect, and inlines PTX where LLVM has none."""

from collections.abc import Sequence

from mlir import ir
from mlir.dialects import llvm


def intrinsic(name: str, arguments: list[ir.Value], result: ir.Type | None = None) -> ir.Value:
    """Calls `llvm.nvvm.<name>`."""
    call = llvm.CallIntrinsicOp(result, f"llvm.nvvm.{name}", arguments, [], [])
    return call.operation.result if result is not None else None


def asm(
    template: str,
    constraints: str,
    operands: Sequence[ir.Value] = (),
    results: Sequence[ir.Type] = (),
) -> list[ir.Value]:
    """Inlines PTX that LLVM neither drops nor moves across an access to memory.

    `template` refers to the results and then the operands as `$0`, `$1` and so on. `constraints`
    has their register classes in that order, as in `"=f,r,l"`.
    """
    is_packed = len(results) > 1
    type_ = llvm.StructType.get_literal(list(results)) if is_packed else next(iter(results), None)
    clobbering = ",".join(filter(None, [constraints, "~{memory}"]))
    op = llvm.InlineAsmOp(type_, list(operands), template, clobbering, has_side_effects=True)
    return fields(op.result, results) if is_packed else list(op.results)


def fields(packed: ir.Value, types: Sequence[ir.Type]) -> list[ir.Value]:
    """The fields of a struct, which is how LLVM returns several results."""
    return [llvm.extractvalue(type_, packed, [number]) for number, type_ in enumerate(types)]
