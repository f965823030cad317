"""Chooses the instructions for the dot products that `vectorizing/dots.py` describes."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from mlir import ir
from mlir.dialects import arith, llvm, vector

from ...ir import marks, ops
from ...program.host import Host
from ...transforms.rewriting.arithmetic import fma, like, splat, splat_number
from ...transforms.vectorizing.dots import is_dot

_SIGNED, _UNSIGNED, _FLOAT = "arith.extsi", "arith.extui", "arith.extf"
_FORMS = {"i8": (4, "i32"), "i16": (2, "i32"), "bf16": (2, "f32")}  # a group's size, and the sum
_MIN_LANES = 4
_PMADDWD = {4: "sse2.pmadd.wd", 8: "avx2.pmadd.wd", 16: "avx512.pmaddw.d.512"}


@dataclass(frozen=True)
class _Factor:
    elements: ir.Value  # a one-dimensional vector, group after group
    extension: str


Instruction = Callable[[ir.Value, _Factor, _Factor], ir.Value]


def lower_dot_products(module: ir.Operation, host: Host, is_x86: bool) -> None:
    for op in filter(is_dot, ops.walk(module)):
        if (element := _narrow_element(op)) is None:
            continue  # upstream lowers it
        with ir.InsertionPoint(op), op.location:
            *operands, sums = op.operands
            x, y = (_factor(operand, element) for operand in operands)
            instruction = _instruction(x, y, host, is_x86, marks.FLUSHES in op.attributes)
            if sums.type.shape[0] < _MIN_LANES:
                instruction = _one_by_one
            result = _by_registers(instruction, sums, x, y, host.vector_bytes // 4)
            op.result.replace_all_uses_with(result)
        op.erase()


def _narrow_element(op: ir.Operation) -> ir.Type | None:
    """The type from which both factors are extended, if a group of it fills a lane."""
    *factors, sums = op.operands
    lanes, size = factors[0].type.shape
    if op.parent.name == "vector.mask" or sums.type.scalable or lanes & (lanes - 1):
        return None
    # The canonicalizer folds the extension of a constant, such as the flipped zero.
    varying = [x for x in factors if size != 4 or splat_number(x) not in range(-128, 256)]
    extensions = [ops.producer(x, _SIGNED, _UNSIGNED, _FLOAT) for x in varying]
    elements = {extension and extension.operands[0].type.element_type for extension in extensions}
    element, wide = elements.pop() if len(elements) == 1 else None, sums.type.element_type
    is_known = _FORMS.get(str(element)) == (size, str(wide))
    return element if is_known and all(x.type.element_type == wide for x in factors) else None


def _factor(extended: ir.Value, element: ir.Type) -> _Factor:
    flat = ir.VectorType.get([math.prod(extended.type.shape)], element)
    if (number := splat_number(extended)) is not None:
        return _Factor(
            splat((number + 128) % 256 - 128, flat), _SIGNED if number < 128 else _UNSIGNED
        )
    extension = extended.owner
    return _Factor(vector.shape_cast(flat, extension.operands[0]), extension.name)


def _instruction(x: _Factor, y: _Factor, host: Host, is_x86: bool, flushes: bool) -> Instruction:
    element, is_mixed = str(x.elements.type.element_type), x.extension != y.extension
    if element == "i8" and host.int8_dot == ("mixed" if is_mixed else "same"):
        return _vpdpbusd if is_x86 else _neon_dot
    if is_x86 and element == "i8":
        return _bytes_as_words
    if is_x86 and element == "i16" and x.extension == y.extension == _SIGNED:
        return lambda sums, x, y: _pmaddwd(sums, x.elements, y.elements)
    if element == "bf16" and flushes and host.bf16_dot:
        return _vdpbf16ps
    return _one_by_one


def _by_registers(
    instruction: Instruction, sums: ir.Value, x: _Factor, y: _Factor, width: int
) -> ir.Value:
    lanes = sums.type.shape[0]
    if lanes <= width:
        return instruction(sums, x, y)
    halves = []
    for half in (partial(_half, number=number) for number in (0, 1)):
        left, right = (_Factor(half(factor.elements), factor.extension) for factor in (x, y))
        halves.append(_by_registers(instruction, half(sums), left, right, width))
    return vector.shuffle(*halves, [*range(lanes)])


def _half(whole: ir.Value, number: int) -> ir.Value:
    count = whole.type.shape[0] // 2
    return vector.shuffle(whole, whole, [*range(number * count, (number + 1) * count)])


def _call(name: str, result: ir.Type, *operands: ir.Value) -> ir.Value:
    return llvm.call_intrinsic(result, f"llvm.{name}", list(operands), [], [])


def _vpdpbusd(sums: ir.Value, x: _Factor, y: _Factor) -> ir.Value:
    unsigned, signed = (x, y) if x.extension == _UNSIGNED else (y, x)
    name = f"x86.avx512.vpdpbusd.{32 * sums.type.shape[0]}"  # AVX-VNNI has the same name
    return _call(name, sums.type, sums, unsigned.elements, signed.elements)


def _vdpbf16ps(sums: ir.Value, x: _Factor, y: _Factor) -> ir.Value:
    name = f"x86.avx512bf16.dpbf16ps.{32 * sums.type.shape[0]}"
    return _call(name, sums.type, sums, x.elements, y.elements)


def _neon_dot(sums: ir.Value, x: _Factor, y: _Factor) -> ir.Value:
    name = "aarch64.neon.sdot" if x.extension == _SIGNED else "aarch64.neon.udot"
    return _call(name, sums.type, sums, x.elements, y.elements)


def _pmaddwd(sums: ir.Value, x: ir.Value, y: ir.Value) -> ir.Value:
    return arith.addi(sums, _call(f"x86.{_PMADDWD[sums.type.shape[0]]}", sums.type, x, y))


def _bytes_as_words(sums: ir.Value, x: _Factor, y: _Factor) -> ir.Value:
    """vpmaddubsw would take the bytes as they are, but it saturates."""
    for member in (0, 1):
        sums = _pmaddwd(sums, _member(x, member, 2), _member(y, member, 2))
    return sums


def _one_by_one(sums: ir.Value, x: _Factor, y: _Factor) -> ir.Value:
    size = x.elements.type.shape[0] // sums.type.shape[0]
    for member in range(size):
        left, right = _member(x, member, size), _member(y, member, size)
        if x.extension == _FLOAT:
            sums = fma(arith.bitcast(sums.type, left), arith.bitcast(sums.type, right), sums)
        else:
            sums = arith.addi(sums, arith.muli(left, right))
    return sums


def _member(factor: _Factor, number: int, size: int) -> ir.Value:
    """One member of each group of `size`, extended to the bits of its whole group."""
    (count,), bits = factor.elements.type.shape, factor.elements.type.element_type.width
    wide = ir.VectorType.get([count // size], ir.IntegerType.get_signless(bits * size))
    groups = vector.bitcast(wide, factor.elements)
    at_top = arith.shli(groups, like(groups, bits * (size - 1 - number)))
    if factor.extension == _FLOAT:  # a bf16 is the top half of an f32
        return arith.andi(at_top, like(groups, -1 << bits))
    shift = arith.shrsi if factor.extension == _SIGNED else arith.shrui
    return shift(at_top, like(groups, bits * (size - 1)))
