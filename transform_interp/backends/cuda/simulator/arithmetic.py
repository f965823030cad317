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
_TO_WHOLE: dict[str, Formula] = {"rni": np.rint, "rzi": np.trunc, "rmi": np.floor, "rpi": np.ceil}
_LOGIC: dict[str, Formula] = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}


def _exact(x: Array) -> Array:
    """In a type that has room for a product."""
    if x.dtype.kind not in "iu":
        return x.astype(np.longdouble if x.itemsize == 8 else np.float64)
    return x.astype(object if x.itemsize == 8 else f"{x.dtype.kind}8")


def _quotient(a: Array, b: Array) -> Array:
    b = np.where(b == 0, 1, b).astype(a.dtype)
    return (a - np.fmod(a, b)) // b


def _high(a: Array, b: Array) -> Array:
    return (_exact(a) * _exact(b) >> 8 * a.itemsize).astype(a.dtype)


def _wide(a: Array, b: Array) -> Array:
    twice = f"{a.dtype.kind}{2 * a.itemsize}"
    return a.astype(twice) * b.astype(twice)


def _extreme(pick: Formula, of_zeros: Formula) -> Formula:
    """-0 is less than +0."""

    def choose(a: Array, b: Array) -> Array:
        bits = f"u{a.itemsize}"
        return np.where(a == b, of_zeros(a.view(bits), b.view(bits)).view(a.dtype), pick(a, b))

    return choose


def _field(a: Array, start: Array, length: Array) -> Array:
    width, length = 8 * a.itemsize, length.astype(np.uint8)
    length = np.minimum(length, width - np.minimum(start.astype(np.uint8), width)).astype(a.dtype)
    return np.where(
        length == 0, 0, a << (width - start.astype(a.dtype) - length) >> (width - length)
    ).astype(a.dtype)


def _insert(a: Array, b: Array, start: Array, length: Array) -> Array:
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
        return (
            both << count.astype(np.uint64) >> 32 if left else both >> count.astype(np.uint64)
        ).astype(np.uint32)

    return shift


def _shift_count(a: Array, count: Array) -> Array:
    return np.minimum(count, 8 * a.itemsize).astype(a.dtype)  # NumPy shifts everything out too


# By name and modifiers. An operand has the instruction's type, unless `_OTHER_OPERANDS` says not.
_FOR_ALL: dict[str, Formula] = {
    "neg": operator.neg,
    "abs": abs,
    "selp": lambda a, b, c: np.where(c, a, b),
}
_FOR_INTEGERS: dict[str, Formula] = {
    **_LOGIC,
    **{"add": operator.add, "sub": operator.sub, "not": operator.invert},
    **{"mul.lo": operator.mul, "mul.hi": _high, "mul.wide": _wide},
    "mad.lo": lambda a, b, c: a * b + c,
    "mad.wide": lambda a, b, c: _wide(a, b) + c.astype(f"{a.dtype.kind}{2 * a.itemsize}"),
    "div": _quotient,
    "rem": lambda a, b: a - b * _quotient(a, b),
    **{"min": np.minimum, "max": np.maximum, "bfe": _field, "bfi": _insert, "prmt": _permute},
    "shl": lambda a, count: a << _shift_count(a, count),
    "shr": lambda a, count: a >> _shift_count(a, count),
    **{
        f"shf.{side}.{mode}": _funnel(side == "l", mode == "wrap")
        for side in "lr"
        for mode in ("wrap", "clamp")
    },
}
_FOR_FLOATS: dict[str, Formula] = {
    **{
        f"{name}{how}": getattr(operator, name)
        for name in ("add", "sub", "mul")
        for how in ("", ".rn")
    },
    "fma.rn": lambda a, b, c: (_exact(a) * _exact(b) + _exact(c)).astype(a.dtype),
    **{"div.rn": operator.truediv, "rcp.rn": np.reciprocal, "sqrt.rn": np.sqrt},
    **{"min": _extreme(np.fmin, operator.or_), "max": _extreme(np.fmax, operator.and_)},
    **{
        "min.NaN": _extreme(np.minimum, operator.or_),
        "max.NaN": _extreme(np.maximum, operator.and_),
    },
    "copysign": lambda sign, size: np.copysign(size, sign),
}
_OTHER_OPERANDS = {
    **{name: {1: "u32"} for name in ("shl", "shr")},
    **{"bfe": {1: "u32", 2: "u32"}, "bfi": {2: "u32", 3: "u32"}, "selp": {2: "pred"}},
    "mad.wide": {2: "b64"},
}


def action_for(instruction: Instruction) -> Action | None:
    kinds = [word for word in instruction.modifiers if TYPE.fullmatch(word)]
    words = [word for word in instruction.modifiers if word not in kinds]
    if not kinds or not instruction.operands:
        return None
    kind, key, (target, *sources) = (
        kinds[-1],
        ".".join([instruction.name, *words]),
        instruction.operands,
    )
    if key == "mov":
        return _move(kind, target, sources[0])
    if instruction.name == "setp":
        return _comparison(kind, words, target, sources)
    if instruction.name == "cvt":
        formula = _conversion(kinds[0], kind, words)
    else:
        formula = _FOR_ALL.get(key) or (_FOR_FLOATS if "f" in kind else _FOR_INTEGERS).get(key)
    if formula is None:
        return None
    typed = [
        (source, _OTHER_OPERANDS.get(key, {}).get(n, kind)) for n, source in enumerate(sources)
    ]

    def compute(registers: Registers) -> None:
        operands = [registers.read(*each) for each in typed]
        if key in ("div", "rem"):  # a GPU would go on with an unspecified value
            is_zero = operands[1] == 0
            if (is_zero if registers.active is None else is_zero & registers.active).any():
                raise SimulatedFault(f"division by zero: {instruction}")
        registers.write(target, formula(*operands))

    return compute


def _move(kind: str, target: str, source: str) -> Action:
    parts = items(target if "{" in target else source)
    part = kind if len(parts) == 1 else f"b{8 * dtype_of(kind).itemsize // len(parts)}"

    def move(registers: Registers) -> None:
        if "{" in target:
            split = registers.read(source, kind).view(dtype_of(part)).reshape(-1, len(parts))
            for name, column in zip(parts, split.T):
                registers.write(name, column.copy())
        else:
            joined = np.stack([registers.read(name, part) for name in parts], 1)
            registers.write(target, joined.view(dtype_of(kind)).ravel())

    return move


def _comparison(kind: str, words: list[str], target: str, sources: list[str]) -> Action | None:
    relation, *logic = words or [""]
    name = _COMPARISONS.get(relation.removesuffix("u"))
    if (name is None and relation not in ("nan", "num")) or not set(logic) <= _LOGIC.keys():
        return None

    def compare(registers: Registers) -> None:
        a, b = (registers.read(source, kind) for source in sources[:2])
        unordered = (a != a) | (b != b)
        holds = unordered == (relation == "nan") if name is None else getattr(operator, name)(a, b)
        holds = np.where(unordered, relation.endswith("u"), holds) if name else holds
        halves = holds.reshape(registers.lanes, -1).T if "x2" in kind else [holds, ~holds]
        for destination, half in zip(target.split("|"), halves):
            other = [registers.read(source, "pred") for source in sources[2:]]
            registers.write(destination, _LOGIC[logic[0]](half, *other) if logic else half)

    return compare


def _conversion(to: str, source: str, words: list[str]) -> Formula | None:
    dtype, rounding = dtype_of(to), words[0] if words else "rn"
    if len(words) > 1 or rounding not in ("rn", *_TO_WHOLE):
        return None
    whole: Formula = _TO_WHOLE.get(rounding, np.asarray)
    if to.endswith("x2"):
        return lambda high, low: np.stack([low, high], 1).astype(dtype).ravel()
    if "f" in source and "f" not in to:
        least, most = np.iinfo(dtype).min, np.iinfo(dtype).max
        return lambda x: np.clip(
            np.nan_to_num(whole(x.astype(np.float64))).astype(np.longdouble), least, most
        ).astype(dtype)
    return lambda x: whole(x).astype(dtype)
