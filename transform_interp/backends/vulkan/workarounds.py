"""Rewrites the ops that would go wrong on their way to SPIR-V, or through `wgpu`.

MLIR gives SPIR-V's integers no sign, and `wgpu` takes the sign of some instructions from their
types. It also treats every float comparison as ordered, and refuses constants that are not finite.
"""

import math
from collections.abc import Callable

import numpy as np
from mlir import ir
from mlir.dialects import arith, gpu

from ...ir import ops
from ...ir.loop import Loop
from ...support.errors import Refusal
from ...transforms.rewriting import build
from ..gpu.integers import as_value, i32

_TYPES = ("i1", "i32", "i64", "f32", "index")
_Predicate = arith.CmpFPredicate
# Each unordered predicate is the negation of an ordered one.
_OPPOSITES = {
    "UEQ": "ONE",
    "UGT": "OLE",
    "UGE": "OLT",
    "ULT": "OGE",
    "ULE": "OGT",
    "UNE": "OEQ",
    "UNO": "ORD",
}


def check_types(module: ir.Operation) -> None:
    """Refuses other types, which upstream would compute with as if they had 32 bits."""
    for op in ops.walk(module):
        for type_ in op.results.types:
            if not isinstance(type_, ir.MemRefType) and str(type_) not in _TYPES:
                cause = f"the Vulkan target cannot compute with {type_}"
                raise Refusal(cause, fix="put the op on the CPU with on_host", op=op)


def apply_workarounds(module: ir.Operation) -> None:
    for op in ops.walk(module)[1:]:
        if op.name == "scf.for" and len(op.results):
            _fix_empty_loop_results(Loop(op))
        with ir.InsertionPoint(op), op.location:
            replacement = _replacement(op)
        if replacement is not None:
            op.result.replace_all_uses_with(replacement)
            op.erase()


def _fix_empty_loop_results(loop: Loop) -> None:
    """Upstream's conversion leaves the results of a loop with no iterations undefined."""
    with ir.InsertionPoint.after(loop.op), loop.op.location:
        entered = build.compare("ult" if loop.unsigned else "slt", loop.lower, loop.upper)
        for result, initial in zip(loop.op.results, loop.inits):
            uses = ops.uses(result)
            build.redirect(uses, arith.select(entered, result, initial))


def _replacement(op: ir.Operation) -> ir.Value | None:
    name = op.name.removeprefix("arith.")
    if name == "constant" and isinstance(op.result.type, ir.F32Type):
        number = op.attributes["value"].value
        return None if math.isfinite(number) else _opaque(number)
    if name == "cmpf":
        return _compare(_Predicate(op.attributes["predicate"].value).name, *op.operands)
    if name in _SIGNED and all(str(operand.type) != "i1" for operand in op.operands):
        return _SIGNED[name](op.result.type, *op.operands)
    return None


def _opaque(number: float) -> ir.Value:
    """Builds a constant from a zero that no compiler can fold, so it need not be finite."""
    thread = arith.index_cast(i32(), gpu.thread_id(gpu.Dimension.x))
    zero = arith.shrui(thread, build.constant(30, i32()))
    bits = build.constant(int(np.float32(number).view(np.int32)), i32())
    return arith.bitcast(ir.F32Type.get(), arith.ori(bits, zero))


def _compare(predicate: str, a: ir.Value, b: ir.Value) -> ir.Value:
    if predicate in _OPPOSITES:
        true = as_value(True)
        return arith.xori(_compare(_OPPOSITES[predicate], a, b), true)
    if predicate == "ONE":
        return arith.ori(_compare("OLT", a, b), _compare("OGT", a, b))
    if predicate == "ORD":
        return arith.andi(_is_not_nan(a), _is_not_nan(b))
    return arith.cmpf(_Predicate[predicate], a, b)


def _is_not_nan(x: ir.Value) -> ir.Value:
    magnitude = arith.andi(arith.bitcast(i32(), x), build.constant(2**31 - 1, i32()))
    return build.compare("ule", magnitude, build.constant(0x7F800000, i32()))


def _sign(x: ir.Value) -> ir.Value:
    """All ones for a negative number, else zero."""
    zero = build.constant(0, x.type)
    return arith.subi(zero, arith.shrui(x, build.constant(x.type.width - 1, x.type)))


def _with_sign(x: ir.Value, sign: ir.Value) -> ir.Value:
    return arith.subi(arith.xori(x, sign), sign)


def _abs(x: ir.Value) -> ir.Value:
    return _with_sign(x, _sign(x))


def _is_less(a: ir.Value, b: ir.Value) -> ir.Value:
    return build.compare("slt", a, b)


def _to_integer(type_: ir.Type, x: ir.Value) -> ir.Value:
    is_negative = _compare("OLT", x, arith.constant(x.type, 0.0))
    magnitude = arith.fptoui(type_, arith.select(is_negative, arith.negf(x), x))
    return arith.select(is_negative, arith.subi(build.constant(0, type_), magnitude), magnitude)


def _to_float(type_: ir.Type, x: ir.Value) -> ir.Value:
    magnitude = arith.uitofp(type_, _abs(x))
    return arith.select(_is_less(x, build.constant(0, x.type)), arith.negf(magnitude), magnitude)


def _extended(type_: ir.Type, x: ir.Value) -> ir.Value:
    top = build.constant(1 << x.type.width - 1, type_)
    return arith.subi(arith.xori(arith.extui(type_, x), top), top)


_SIGNED: dict[str, Callable[..., ir.Value]] = {
    "shrsi": lambda _, x, count: arith.xori(arith.shrui(arith.xori(x, _sign(x)), count), _sign(x)),
    "divsi": lambda _, a, b: _with_sign(arith.divui(_abs(a), _abs(b)), _sign(arith.xori(a, b))),
    "remsi": lambda _, a, b: _with_sign(arith.remui(_abs(a), _abs(b)), _sign(a)),
    "minsi": lambda _, a, b: arith.select(_is_less(a, b), a, b),
    "maxsi": lambda _, a, b: arith.select(_is_less(a, b), b, a),
    "math.absi": lambda _, x: _abs(x),
    "fptosi": _to_integer,
    "sitofp": _to_float,
    "extsi": _extended,
}
