"""Packs narrow elements into registers, and transposes registers among the lanes of a warp."""

from mlir import ir
from mlir.dialects import arith, llvm

from ..gpu.emitter import Shuffler
from ..gpu.integers import Int, as_value

_WORD_BITS = 32


def packed(elements: list[ir.Value]) -> ir.Value:
    """An integer that holds the elements, with the first in its lowest bits."""
    vector = llvm.mlir_poison(ir.VectorType.get([len(elements)], elements[0].type))
    for number, element in enumerate(elements):
        vector = llvm.insertelement(vector, element, Int(number).emit())
    bits = len(elements) * elements[0].type.width
    return llvm.bitcast(ir.IntegerType.get_signless(bits), vector)


def _unpacked(word: ir.Value, like: list[ir.Value]) -> list[ir.Value]:
    vector = llvm.bitcast(ir.VectorType.get([len(like)], like[0].type), word)
    return [llvm.extractelement(vector, Int(number).emit()) for number in range(len(like))]


def transposed_among_lanes(
    emitter: Shuffler, member: Int, runs: list[list[ir.Value]], masks: list[int]
) -> list[list[ir.Value]]:
    """Swaps each bit of a run's number with one bit, `masks`, of the lane's number."""
    bits = runs[0][0].type.width
    packs = bool(masks) and bits >= 8 and bits < bits * len(runs[0]) <= _WORD_BITS
    words = [[packed(run)] if packs else list(run) for run in runs]
    for bit, mask in enumerate(masks):
        is_low = as_value((member // mask % 2).equals(0))
        for number in (number for number in range(len(runs)) if not number >> bit & 1):
            low, high = words[number], words[number + (1 << bit)]
            for n, (first, second) in enumerate(zip(low, high)):
                received = emitter.shuffle_xor(arith.select(is_low, second, first), mask)
                low[n] = arith.select(is_low, first, received)
                high[n] = arith.select(is_low, received, second)
    return [_unpacked(word[0], run) for word, run in zip(words, runs)] if packs else words
