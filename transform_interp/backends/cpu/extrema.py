"""Short code for `maximumf` and `minimumf`, which pass on a NaN and put -0 below +0.

The x86 instructions return their second operand if the two are equal or unordered. So the results
for both orders differ only for a NaN or for two zeros. Their bitwise OR keeps the NaN, and gives
the zero that a minimum needs. A maximum takes its sign from their AND.
"""

import math
from collections.abc import Callable

from mlir import ir
from mlir.dialects import arith, llvm, vector

from ...ir import ops
from ...transforms.rewriting.arithmetic import (
    at_least,
    at_most,
    bits_of,
    element_type,
    fits_llvm,
    like,
    splat_number,
    where,
)

_IS_MAXIMUM = {"arith.maximumf": True, "arith.minimumf": False}
# LLVM reduces these lane by lane, so they are halved here instead.
_KINDS: dict[str, Callable[[ir.Value, ir.Value], ir.Value]] = {
    "#vector.kind<maximumf>": lambda x, y: _both_orders(x, y, is_maximum=True),
    "#vector.kind<minimumf>": lambda x, y: _both_orders(x, y, is_maximum=False),
    "#vector.kind<maxnumf>": arith.maxnumf,
    "#vector.kind<minnumf>": arith.minnumf,
}


def expand_extrema(module: ir.Operation, is_x86: bool) -> None:
    for op in ops.walk(module):
        if op.name in _IS_MAXIMUM and _is_native(op.result.type):
            with ir.InsertionPoint(op), op.location:
                result = _extremum(op.operands[0], op.operands[1], _IS_MAXIMUM[op.name], is_x86)
        elif is_x86 and op.name == "vector.reduction" and _is_halved(op):
            with ir.InsertionPoint(op), op.location:
                result = _reduce(op, _KINDS[str(op.attributes["kind"])])
        else:
            continue
        op.result.replace_all_uses_with(result)
        op.erase()


def _is_native(type_: ir.Type) -> bool:
    return fits_llvm(type_) and isinstance(element_type(type_), ir.F32Type | ir.F64Type)


def _is_halved(reduction: ir.Operation) -> bool:
    type_ = reduction.operands[0].type
    if str(reduction.attributes["kind"]) not in _KINDS or not _is_native(type_):
        return False
    return type_.shape[0] == ops.next_power_of_two(type_.shape[0])


def _reduce(reduction: ir.Operation, combine: Callable[[ir.Value, ir.Value], ir.Value]) -> ir.Value:
    lanes, *initial = reduction.operands
    while (half := lanes.type.shape[0] // 2) > 0:
        low, high = (vector.shuffle(lanes, lanes, [*range(n, n + half)]) for n in (0, half))
        lanes = combine(low, high)
    result = vector.extract(lanes, [], [0])
    return combine(result, initial[0]) if initial else result


def _extremum(x: ir.Value, y: ir.Value, is_maximum: bool, is_x86: bool) -> ir.Value:
    if is_x86:
        for value, bound in ((x, y), (y, x)):
            number = splat_number(bound)
            if number is not None and not math.isnan(number):
                if number == 0 and is_maximum == (math.copysign(1, number) > 0):  # it wins a tie
                    return where(value, "UGT" if is_maximum else "ULT", bound, value, bound)
                return (at_least if is_maximum else at_most)(value, bound)
        if isinstance(x.type, ir.VectorType):
            return _both_orders(x, y, is_maximum)
    # LLVM can vectorize a scalar loop that reduces with these.
    return (llvm.intr_maximum if is_maximum else llvm.intr_minimum)(x, y)


def _both_orders(x: ir.Value, y: ir.Value, is_maximum: bool) -> ir.Value:
    pick = at_least if is_maximum else at_most
    first, second = bits_of(pick(x, y)), bits_of(pick(y, x))
    bits = arith.ori(first, second)
    if is_maximum:
        sign = like(bits, -1 << (element_type(x.type).width - 1))
        bits = arith.xori(bits, arith.andi(arith.xori(first, second), sign))
    return arith.bitcast(x.type, bits)
