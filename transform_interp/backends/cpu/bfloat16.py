"""Rounds f32 to bf16 with integer ops.

LLVM would call a library for each lane, or use an instruction that flushes subnormal numbers.
"""

from mlir import ir
from mlir.dialects import arith

from ...ir import ops
from ...transforms.rewriting.arithmetic import bits_of, element_type, like, with_element


def expand_bf16_casts(module: ir.Operation) -> None:
    for op in ops.walk(module):
        if op.name == "arith.truncf" and "roundingmode" not in op.attributes:
            wide, narrow = (element_type(value.type) for value in (op.operands[0], op.result))
            if isinstance(wide, ir.F32Type) and isinstance(narrow, ir.BF16Type):
                with ir.InsertionPoint(op), op.location:
                    op.result.replace_all_uses_with(_rounded(op.operands[0], op.result.type))
                op.erase()


def _rounded(x: ir.Value, type_: ir.Type) -> ir.Value:
    bits = bits_of(x)
    is_odd = arith.andi(arith.shrui(bits, like(bits, 16)), like(bits, 1))
    nearest = arith.addi(arith.addi(bits, like(bits, 0x7FFF)), is_odd)
    quiet = arith.ori(bits, like(bits, 1 << 22))
    chosen = arith.select(arith.cmpf(arith.CmpFPredicate.UNO, x, x), quiet, nearest)
    halves = with_element(type_, ir.IntegerType.get_signless(16))
    return arith.bitcast(type_, arith.trunci(halves, arith.shrui(chosen, like(bits, 16))))
