"""Swizzles each array in shared memory in the way that suits the code that was emitted for it.

It samples the addresses of every load, store and `cp.async`. The strides between neighbouring lanes
suggest swizzles, and the one that takes the fewest passes through the banks wins. A swizzle with
small units splits wider accesses, and that counts against it.

Any permutation is correct if every access goes through it. So an array keeps its layout if anything
else takes its address, as tensor cores and TMA do.
"""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
from mlir import ir
from mlir.dialects import llvm

from ...ir import ops
from ...program.targets import WARP
from ...runtime.arrays import Array
from ..gpu.emitter import CHUNK_BYTES
from ..gpu.integers import Int, i64
from ..gpu.swizzles import BANK_BYTES, Swizzle
from .pointers import COPY, advanced_by_bytes, start_copy
from .sampling import Sample
from .simulator.traffic import wavefronts

_UNITS = (CHUNK_BYTES, 8, 4)
_INSTRUCTION_COST = 0.5  # in wavefronts
_MAX_DEPTH = 12  # of the sums and products that are searched for an offset's alignment


@dataclass(frozen=True)
class _Access:
    """`op` moves `size` bytes. Their offset is the sum of each index times its scale."""

    op: ir.Operation
    size: int
    terms: tuple[tuple[ir.Value, int], ...]


@dataclass(frozen=True)
class _Pattern:
    """The offsets at which some threads move `size` bytes, and how often they do."""

    offsets: tuple[int, ...]
    threads: tuple[int, ...]
    size: int
    is_load: bool


def avoid_bank_conflicts(array: ir.Value, size: int, sample: Sample) -> None:
    accesses = _accesses(array, ())
    if accesses is None or not (patterns := _patterns(accesses, sample)):
        return
    candidates = [each for each in _candidates(patterns) if size % each.span == 0]
    best = min([None, *candidates], key=lambda swizzle: _cost(patterns, swizzle))
    if best is None:
        return
    for access in accesses:
        with ir.InsertionPoint(access.op), access.op.location:
            _redirect(access, array, best)


def _accesses(pointer: ir.Value, terms: tuple[tuple[ir.Value, int], ...]) -> list[_Access] | None:
    """None if the pointer has any other use."""
    found: list[_Access] = []
    for op, operand in ops.uses(pointer):
        if op.name == "llvm.getelementptr":
            term = op.operands[1], _size_of(op.attributes["elem_type"].value)
            if (inner := _accesses(op.result, (*terms, term))) is None:
                return None
            found += inner
        elif op.name == "llvm.load" or (op.name == "llvm.store" and operand == 1):
            moved = op.result if op.name == "llvm.load" else op.operands[0]
            found.append(_Access(op, _size_of(moved.type), terms))
        elif op.name == "llvm.call_intrinsic" and (
            copy := COPY.search(op.attributes["intrin"].value)
        ):
            found.append(_Access(op, int(copy[1]), terms))
        else:
            return None
    return found


def _size_of(type_: ir.Type) -> int:
    if isinstance(type_, ir.VectorType):
        return type_.shape[0] * _size_of(type_.element_type)
    return ops.element_bytes(type_) or 1


def _patterns(accesses: list[_Access], sample: Sample) -> dict[_Pattern, float]:
    """How often each pattern occurs."""
    by_block: dict[ir.Block, set[_Pattern]] = defaultdict(set)
    for access in accesses:
        threads = np.flatnonzero(sample.runs(access.op.block))
        if not len(threads):
            continue
        offsets: Array | None = np.zeros(len(threads), int)
        for index, scale in access.terms:
            term = sample.of(index)
            offsets = None if term is None or offsets is None else offsets + term[threads] * scale
        if offsets is not None:
            listed = tuple(offsets.tolist()), tuple(threads.tolist())
            by_block[access.op.block].add(
                _Pattern(*listed, access.size, len(access.op.results) > 0)
            )
    counts: dict[_Pattern, float] = defaultdict(float)
    for block, patterns in by_block.items():
        for pattern in _vectorized(patterns):
            counts[pattern] += sample.runs(block).max()
    return counts


def _vectorized(patterns: set[_Pattern]) -> set[_Pattern]:
    """Joins the neighbouring accesses of one block, as LLVM will."""
    for size in (1, 2, 4, 8):
        for low in [pattern for pattern in patterns if pattern.size == size]:
            high = replace(low, offsets=tuple(offset + size for offset in low.offsets))
            if high in patterns and not any(offset % (2 * size) for offset in low.offsets):
                patterns.difference_update((low, high))
                patterns.add(replace(low, size=2 * size))
    return patterns


def _candidates(patterns: dict[_Pattern, float]) -> list[Swizzle]:
    """Those with the largest units come first, and so win ties."""
    strides: set[int] = set()
    for pattern in patterns:
        steps = np.abs(np.diff(pattern.offsets))
        strides.update(steps[steps > 0][:1].tolist())
    found = (Swizzle.for_stride(stride, unit) for unit in _UNITS for stride in sorted(strides))
    plain = list(dict.fromkeys(filter(None, found)))
    long = [each for each in plain if each.line > BANK_BYTES and each.unit < CHUNK_BYTES]
    return plain + [replace(each, twist=twist) for each in long for twist in (1, 2)]


def _cost(patterns: dict[_Pattern, float], swizzle: Swizzle | None) -> float:
    total = 0.0
    for pattern, count in patterns.items():
        offsets, size = np.array(pattern.offsets), pattern.size
        if swizzle is not None:
            offsets ^= swizzle.flip(offsets)
            size = min(size, swizzle.unit)
        taken, _ = wavefronts(offsets, size, np.array(pattern.threads), pattern.is_load)
        warps = len({thread // WARP for thread in pattern.threads})
        total += count * pattern.size // size * (taken + _INSTRUCTION_COST * warps)
    return total


def _redirect(access: _Access, array: ir.Value, swizzle: Swizzle) -> None:
    op, size = access.op, min(access.size, swizzle.unit)
    terms = (_as_int(index) * scale for index, scale in access.terms)
    offset, steps = sum(terms, Int()), range(0, access.size, size)
    # LLVM joins neighbouring accesses only if it sees that they are in one aligned unit.
    is_known = offset.value is None or _alignment(offset.value) % swizzle.unit == 0
    inner = offset.offset % swizzle.unit if is_known else 0
    positions = (swizzle.position(offset - inner + step) + inner for step in steps)
    pointers = [advanced_by_bytes(array, position) for position in positions]
    if size == access.size:
        op.operands[int(op.name == "llvm.store")] = pointers[0]
        if is_known and op.name != "llvm.call_intrinsic":
            op.attributes["alignment"] = ir.IntegerAttr.get(i64(), math.gcd(inner, swizzle.unit))
        return
    piece = ir.IntegerType.get_signless(8 * size)
    whole = ir.VectorType.get([len(steps)], piece)
    if op.name == "llvm.load":
        vector = llvm.mlir_poison(whole)
        for number, pointer in enumerate(pointers):
            vector = llvm.insertelement(
                vector, llvm.load(piece, pointer, alignment=size), Int(number).emit()
            )
        op.result.replace_all_uses_with(llvm.bitcast(op.result.type, vector))
    elif op.name == "llvm.store":
        vector = llvm.bitcast(whole, op.operands[0])
        for number, pointer in enumerate(pointers):
            llvm.store(llvm.extractelement(vector, Int(number).emit()), pointer, alignment=size)
    else:
        _, source, *counted = op.operands
        read = Int.of(counted[0]) if counted else Int(access.size)
        for step, pointer in zip(steps, pointers):
            part = (read - step).maximum(0).minimum(size)
            start_copy(pointer, advanced_by_bytes(source, Int(step)), size, part)
    op.erase()


def _alignment(value: ir.Value, depth: int = _MAX_DEPTH) -> int:
    """A number that divides the value, of which only the factors of two count."""
    if (constant := ops.constant(value)) is not None:
        return abs(constant)
    op = ops.producer(value, "arith.addi", "arith.subi", "arith.muli", "arith.divui")
    if op is None or not depth:
        return 1
    left, right = (_alignment(operand, depth - 1) for operand in op.operands)
    if op.name == "arith.divui":
        divisor = ops.constant(op.operands[1]) or 0
        is_exact = divisor > 0 and math.gcd(left, 2**32) % divisor == 0
        return math.gcd(left, 2**32) // divisor if is_exact else 1
    return left * right if op.name == "arith.muli" else math.gcd(left, right)


def _as_int(index: ir.Value) -> Int:
    constant = ops.constant(index)
    return Int.of(index if constant is None else constant)
