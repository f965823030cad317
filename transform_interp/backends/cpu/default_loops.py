"""Loops for the linalg ops and copies that the schedule left alone.

These keep the order of every reduction, so they never change a result.
"""

from mlir import ir

from ...analysis import effects
from ...analysis.aliasing import Aliasing
from ...analysis.bounds import at_most
from ...ir import ops
from ...ir.structured import Structured, is_structured
from ...program.host import Host
from ...transforms.rewriting import build, tiling
from .copies import copy_by_vectors, has_contiguous_rows

_BLOCK_COLUMNS, _BLOCK_STEPS, _SUMS_AT_ONCE = 512, 128, 6


def prepare_loops(entry: ir.Operation, host: Host) -> None:
    found = [op for op in ops.walk(entry.parent) if op.name == "memref.copy" or is_structured(op)]
    for op in reversed(found):  # inner ops first, as the outer ones may be erased
        if op.name == "memref.copy" and all(map(ops.is_ranked, op.operands)):
            if all(map(ops.has_plain_layout, op.operands)):
                continue  # becomes memcpy
            with ir.InsertionPoint(op), op.location:  # any other would call a slow library routine
                copy = build.copy(*op.operands)
            op.erase()
            op = copy
        if is_structured(op) and _operands_are_separate(op, entry):
            with ir.InsertionPoint(op), op.location:
                if op.name == "linalg.copy" and has_contiguous_rows(op):
                    copy_by_vectors(op, host)
                else:
                    _put_output_rows_innermost(Structured(op))


def _operands_are_separate(op: ir.Operation, entry: ir.Operation) -> bool:
    """Without assuming anything about the arguments."""
    assumed: set[tuple[int, int]] = set()
    aliasing, touched = Aliasing(entry, assumed), effects.accesses(op)
    pairs = [(a, b) for number, a in enumerate(touched) for b in touched[:number]]
    own_writes = all(access.op == op for access in touched if access.writes)
    return own_writes and not any(aliasing.conflict(*pair) for pair in pairs) and not assumed


def _put_output_rows_innermost(linalg: Structured) -> None:
    """Run reductions outside the output's last axis, which LLVM can then vectorize."""
    subscripts = linalg.subscripts[linalg.outputs.start]
    inner = subscripts[-1].dimension if subscripts else None
    if inner is None or inner in linalg.reductions or all(d < inner for d in linalg.reductions):
        return
    uses = [axes for axes in linalg.subscripts if any(inner in s.coefficients for s in axes)]
    others = [d for d in range(linalg.rank) if d != inner]
    if any(tiling.unsliceable_operand(linalg, d) is not None for d in range(linalg.rank)):
        return
    contiguous = all(inner in axes[-1].coefficients for axes in uses)
    # Blocks of the inputs stay in the cache. Where rows do not vectorize, a few sums run together.
    blocks = [(inner, _BLOCK_COLUMNS), (linalg.reductions[0], _BLOCK_STEPS)]
    blocks = blocks[: 1 + (len(linalg.reductions) == 1)] if contiguous else [(inner, _SUMS_AT_ONCE)]
    for dimension, size in [*blocks, *((dimension, 1) for dimension in others)]:
        if size == 1 or not at_most(tiling.extent(linalg, dimension), size):
            tiling.tile_dimension(linalg.op, dimension, size)
