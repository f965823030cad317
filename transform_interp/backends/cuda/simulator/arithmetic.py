"""The instructions that only compute. Each becomes a function of the registers, or is refused."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ....runtime.arrays import Array
from ....runtime.gpu.device import SimulatedFault
from .parser import Instruction
from .registers import TYPE, Registers, dtype_of, items

Action = Callable[[Registers], None]
Formula = Callable[..., Any]

_COMPARISONS = {"eq": "eq", "ne": "ne", "lt": "lt", "le": "le", "gt": "gt", "ge": "ge"}
_COMPARISONS |= {"lo": "lt", "ls": "le", "hi": "gt", "hs": "ge"}
_ROUNDINGS: dict[str, Formula] = {"rni": np.rint, "rzi": np.trunc, "rmi": np.floor, "rpi": np.ceil}
_LOGIC: dict[str, Formula] = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}


def _exact(x: Array) -> Array:
    """Converts to a type that is wide enough for an exact product."""
    if x.dtype.kind not in "iu":
        return x.astype(np.longdouble if x.itemsize == 8 else np.float64)
    return x.astype(object if x.itemsize == 8 else f"{x.dtype.kind}8")


def _quotient(a: Array, b: Array) -> Array:
    b = np.where(b == 0, 1, b).astype(a.dtype)
    return (a - np.fmod(a, b)) // b


def _mul_high(a: Array, b: Array) -> Array:
    return (_exact(a) * _exact(b) >> 8 * a.itemsize).astype(a.dtype)


def _mul_wide(a: Array, b: Array) -> Array:
    twice = f"{a.dtype.kind}{2 * a.itemsize}"
    return a.astype(twice) * b.astype(twice)


def _extreme(pick: Formula, of_zeros: Formula) -> Formula:
    """A float min or max that orders -0 below +0, by combining the bits of equal operands."""

    def choose(a: Array, b: Array) -> Array:
        bits = f"u{a.itemsize}"
        return np.where(a == b, of_zeros(a.view(bits), b.view(bits)).view(a.dtype), pick(a, b))

    return choose


def _extract_field(a: Array, start: Array, length: Array) -> Array:
    width, length = 8 * a.itemsize, length.astype(np.uint8)
    length = np.minimum(length, width - np.minimum(start.astype(np.uint8), width)).astype(a.dtype)
    at_the_top = a << (width - start.astype(a.dtype) - length)
    return np.where(length == 0, 0, at_the_top >> (width - length)).astype(a.dtype)


def _insert_field(a: Array, b: Array, start: Array, length: Array) -> Array:
    mask = ((np.ones_like(a) << length.astype(a.dtype)) - 1) << start.astype(a.dtype)
    return b & ~mask | (a << start.astype(a.dtype)) & mask


def _permute(a: Array, b: Array, selector: Array) -> Array:
    both, result = b.astype(np.uint64) << 32 | a, np.zeros_like(a)
    for place in range(4):
        choice = selector >> 4 * place
        byte = (both >> (choice & 7).astype(np.uint64) * 8).astype(np.uint32) & 0xFF
        result |= np.where(choice & 8, (byte >> 7) * 0xFF, byte).astype(np.uint32) << 8 * place
    return result


def _funnel(left: bool, wraps: bool) -> Formula:
    def shift(a: Array, b: Array, count: Array) -> Array:
        both, count = b.astype(np.uint64) << 32 | a, count & 31 if wraps else np.minimum(count, 32)
        count = count.astype(np.uint64)
        return (both << count >> 32 if left else both >> count).astype(np.uint32)

    return shift


def _shift_count(a: Array, count: Array) -> Array:
    return np.minimum(count, 8 * a.itemsize).astype(a.dtype)  # NumPy shifts everything out too


def _flushed(x: Array) -> Array:
    """Subnormal numbers become zeros of the same sign."""
    return np.where(abs(x) < np.finfo(np.float32).tiny, x * 0, x) if x.dtype == np.float32 else x


def _in_double(formula: Formula) -> Formula:
    """An approximate instruction gives the nearest number here. A GPU's last bits differ."""
    return lambda x: formula(x.astype(np.float64)).astype(x.dtype)


def _directed_product(towards: float) -> Formula:
    """Rounds a product of f32, which a double holds exactly, towards an infinity or zero."""

    def multiply(a: Array, b: Array) -> Array:
        exact = _exact(a) * _exact(b)
        nearest = exact.astype(a.dtype)
        is_past = (nearest - exact) * towards < 0 if towards else abs(nearest) > abs(exact)
        return np.where(is_past, np.nextafter(nearest, a.dtype.type(towards)), nearest)

    return multiply


def _logic_table(a: Array, b: Array, c: Array, table: Array) -> Array:
    result = np.zeros_like(a)
    for row in range(8):
        term = (a if row & 4 else ~a) & (b if row & 2 else ~b) & (c if row & 1 else ~c)
        result |= term * (table >> row & 1)
    return result


def _bits(a: Array) -> Array:
    """A row for each lane, with the most significant bit first."""
    return np.unpackbits(a.astype(f">u{a.itemsize}").view(np.uint8).reshape(len(a), -1), axis=1)


# Keyed by name and modifiers. Operands have the instruction's type, except `_OPERAND_TYPES`.
_FOR_ALL: dict[str, Formula] = {
    "neg": operator.neg,
    "abs": abs,
    "selp": lambda a, b, c: np.where(c, a, b),
}
_FOR_INTEGERS: dict[str, Formula] = {
    **_LOGIC,
    **{"add": operator.add, "sub": operator.sub, "not": operator.invert},
    **{"mul.lo": operator.mul, "mul.hi": _mul_high, "mul.wide": _mul_wide},
    "mad.lo": lambda a, b, c: a * b + c,
    "mad.wide": lambda a, b, c: _mul_wide(a, b) + c.astype(f"{a.dtype.kind}{2 * a.itemsize}"),
    "mad.hi": lambda a, b, c: _mul_high(a, b) + c,
    "lop3": _logic_table,
    "popc": lambda a: _bits(a).sum(1),
    "clz": lambda a: (_bits(a).cumsum(1) == 0).sum(1),
    "div": _quotient,
    "rem": lambda a, b: a - b * _quotient(a, b),
    **{"min": np.minimum, "max": np.maximum},
    "min.relu": lambda a, b: np.maximum(np.minimum(a, b), 0),
    "max.relu": lambda a, b: np.maximum(np.maximum(a, b), 0),
    "bmsk.clamp": lambda start, length: ~(~np.zeros_like(length) << length) << start,
    "szext.clamp": lambda a, length: _extract_field(a, 0 * length, np.minimum(length, 32)),
    **{"bfe": _extract_field, "bfi": _insert_field, "prmt": _permute},
    "shl": lambda a, count: a << _shift_count(a, count),
    "shr": lambda a, count: a >> _shift_count(a, count),
    **{"shf.l.wrap": _funnel(True, True), "shf.l.clamp": _funnel(True, False)},
    **{"shf.r.wrap": _funnel(False, True), "shf.r.clamp": _funnel(False, False)},
}
_FOR_FLOATS: dict[str, Formula] = {
    **{"add": operator.add, "sub": operator.sub, "mul": operator.mul},
    **{"add.rn": operator.add, "sub.rn": operator.sub, "mul.rn": operator.mul},
    "fma.rn": lambda a, b, c: (_exact(a) * _exact(b) + _exact(c)).astype(a.dtype),
    **{"div.rn": operator.truediv, "rcp.rn": np.reciprocal, "sqrt.rn": np.sqrt},
    **{"min": _extreme(np.fmin, operator.or_), "max": _extreme(np.fmax, operator.and_)},
    "min.NaN": _extreme(np.minimum, operator.or_),
    "max.NaN": _extreme(np.maximum, operator.and_),
    **{"div.full": operator.truediv, "div.approx": lambda a, b: a * _flushed(1 / b)},
    **{"rcp.approx": np.reciprocal, "sqrt.approx": np.sqrt},
    **{"ex2.approx": _in_double(np.exp2), "lg2.approx": _in_double(np.log2)},
    **{"tanh.approx": _in_double(np.tanh), "rsqrt.approx": _in_double(lambda x: 1 / np.sqrt(x))},
    **{"sin.approx": _in_double(np.sin), "cos.approx": _in_double(np.cos)},
    "copysign": lambda sign, size: np.copysign(size, sign),
}
_FOR_F32 = _FOR_FLOATS | {
    f"mul.{mode}": _directed_product(towards)
    for mode, towards in (("rm", -np.inf), ("rp", np.inf), ("rz", 0.0))
}
_SOURCE_COUNTS = {
    **dict.fromkeys(("mov", "cvt", "neg", "abs", "not", "popc", "clz", "rcp", "sqrt"), 1),
    **dict.fromkeys(("rsqrt", "ex2", "lg2", "tanh", "sin", "cos"), 1),
    **dict.fromkeys(("selp", "mad", "fma", "bfe", "prmt", "shf"), 3),
    **dict.fromkeys(("bfi", "lop3"), 4),
}  # the others have two
_OPERAND_TYPES = {
    **{name: {1: "u32"} for name in ("shl", "shr")},
    **{"bfe": {1: "u32", 2: "u32"}, "bfi": {2: "u32", 3: "u32"}, "selp": {2: "pred"}},
    **{"mad.wide": {2: "b64"}, "szext.clamp": {1: "u32"}},
}


def action_for(instruction: Instruction) -> Action | None:
    types = [word for word in instruction.modifiers if TYPE.fullmatch(word)]
    words = [word for word in instruction.modifiers if word not in (*types, "ftz")]
    if not types or not instruction.operands:
        return None
    type_, key = types[-1], ".".join([instruction.name, *words])
    destination, *sources = instruction.operands
    packs = instruction.name == "cvt" and types[0].endswith("x2")
    combines = instruction.name == "setp" and len(words) > 1
    if len(sources) != _SOURCE_COUNTS.get(instruction.name, 2) + packs + combines:
        return None
    if key == "mov":
        return _move(type_, destination, sources[0])
    flushes = "ftz" in instruction.modifiers
    if instruction.name == "setp":
        return None if flushes else _comparison(type_, words, destination, sources)
    if instruction.name == "cvt":
        formula = _conversion(types[0], type_, words)
    else:
        floats = _FOR_F32 if type_ == "f32" else _FOR_FLOATS
        formula = _FOR_ALL.get(key) or (floats if "f" in type_ else _FOR_INTEGERS).get(key)
    if formula is None:
        return None
    source_types = [_OPERAND_TYPES.get(key, {}).get(n, type_) for n in range(len(sources))]

    def compute(registers: Registers) -> None:
        operands = list(map(registers.read, sources, source_types))
        if key in ("div", "rem"):  # a GPU would go on with an unspecified value
            is_zero = operands[1] == 0
            if (is_zero if registers.active is None else is_zero & registers.active).any():
                raise SimulatedFault(f"division by zero: {instruction}")
        result = _flushed(formula(*map(_flushed, operands))) if flushes else formula(*operands)
        registers.write(destination, result)

    return compute


def _move(type_: str, destination: str, source: str) -> Action:
    parts = items(destination if "{" in destination else source)
    part = type_ if len(parts) == 1 else f"b{8 * dtype_of(type_).itemsize // len(parts)}"

    def move(registers: Registers) -> None:
        if len(parts) == 1:
            registers.write(destination.strip("{}"), registers.read(source.strip("{}"), type_))
        elif "{" in destination:
            split = registers.read(source, type_).view(dtype_of(part)).reshape(-1, len(parts))
            for name, column in zip(parts, split.T):
                registers.write(name, column.copy())
        else:
            joined = np.stack([registers.read(name, part) for name in parts], 1)
            registers.write(destination, joined.view(dtype_of(type_)).ravel())

    return move


def _comparison(type_: str, words: list[str], outputs: str, sources: list[str]) -> Action | None:
    relation, *logic = words or [""]
    name = _COMPARISONS.get(relation.removesuffix("u"))
    if (name is None and relation not in ("nan", "num")) or not set(logic) <= _LOGIC.keys():
        return None

    def compare(registers: Registers) -> None:
        a, b = (registers.read(source, type_) for source in sources[:2])
        unordered = (a != a) | (b != b)
        holds = unordered == (relation == "nan") if name is None else getattr(operator, name)(a, b)
        holds = np.where(unordered, relation.endswith("u"), holds) if name else holds
        halves = holds.reshape(registers.lanes, -1).T if "x2" in type_ else [holds, ~holds]
        for register, half in zip(outputs.split("|"), halves):
            other = [registers.read(source, "pred") for source in sources[2:]]
            registers.write(register, _LOGIC[logic[0]](half, *other) if logic else half)

    return compare


def _conversion(to: str, source: str, words: list[str]) -> Formula | None:
    dtype, rounding = dtype_of(to), words[0] if words else "rn"
    if len(words) > 1 or rounding not in ("rn", *_ROUNDINGS):
        return None
    round_: Formula = _ROUNDINGS.get(rounding, np.asarray)
    if to.endswith("x2"):
        return lambda high, low: np.stack([low, high], 1).astype(dtype).ravel()
    if "f" in source and "f" not in to:
        limits = np.iinfo(dtype)

        def saturate(x: Array) -> Array:
            rounded = np.nan_to_num(round_(x.astype(np.float64))).astype(np.longdouble)
            return np.clip(rounded, limits.min, limits.max).astype(dtype)

        return saturate
    return lambda x: round_(x).astype(dtype)
