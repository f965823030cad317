"""Chooses loops for the linalg ops and copies that the schedule left alone.

The loops keep the order of every reduction, so they never change a result.
"""

from mlir import ir

from ...analysis import effects
from ...analysis.aliasing import Aliasing, Assumed
from ...analysis.bounds import at_most
from ...ir import ops, symbols
from ...ir.structured import Structured, is_structured
from ...program.host import Host
from ...transforms.rewriting import build, tiling
from .copies import copy_by_vectors, has_contiguous_rows
from .transposes import transpose_by_vectors

_BLOCK_COLUMNS, _BLOCK_REDUCTION, _SUMS_AT_ONCE = 512, 128, 6


def prepare_loops(entry: ir.Operation, host: Host) -> None:
    chosen = [op for op in ops.walk(entry.parent) if op.name == "memref.copy" or is_structured(op)]
    leaves = symbols.leaves(ops.functions(entry.parent).values())
    for op in reversed(chosen):  # inner ops first, as the outer ones may be erased
        if op.name == "memref.copy" and all(map(ops.is_ranked, op.operands)):
            if all(map(ops.has_plain_layout, op.operands)):
                continue  # becomes memcpy
            with ir.InsertionPoint(op), op.location:  # upstream would call a slow library routine
                copy = build.copy(*op.operands)
            op.erase()
            op = copy
        if is_structured(op) and _operands_are_separate(op, entry, leaves):
            with ir.InsertionPoint(op), op.location:
                if op.name == "linalg.copy" and has_contiguous_rows(op):
                    copy_by_vectors(op, host)
                elif not transpose_by_vectors(Structured(op), host):
                    _put_output_rows_innermost(Structured(op))


def _operands_are_separate(
    op: ir.Operation, entry: ir.Operation, leaves: set[ir.Operation]
) -> bool:
    """Whether no operand aliases one that is written, with no assumption about the arguments."""
    assumed: set[Assumed] = set()
    aliasing, accesses = Aliasing(entry, assumed, leaves=leaves), effects.accesses(op)
    pairs = [(a, b) for number, a in enumerate(accesses) for b in accesses[:number]]
    body_writes = any(access.op != op for access in accesses if access.writes)
    return not body_writes and not any(aliasing.conflict(*pair) for pair in pairs) and not assumed


def _put_output_rows_innermost(linalg: Structured) -> None:
    """Moves the reduction loops outside the output's last axis, so that LLVM can vectorize it."""
    subscripts = linalg.subscripts[linalg.outputs.start]
    inner = subscripts[-1].dimension if subscripts else None
    if inner is None or inner in linalg.reductions or all(d < inner for d in linalg.reductions):
        return
    if any(tiling.unsliceable_operand(linalg, d) is not None for d in range(linalg.rank)):
        return
    others = [d for d in range(linalg.rank) if d != inner]
    uses = [axes for axes in linalg.subscripts if any(inner in s.coefficients for s in axes)]
    blocks = [(inner, _BLOCK_COLUMNS)]  # so that blocks of the inputs stay in the cache
    if not all(inner in axes[-1].coefficients for axes in uses):
        blocks = [(inner, _SUMS_AT_ONCE)]  # the rows do not vectorize, so interleave a few sums
    elif len(linalg.reductions) == 1:
        blocks.append((linalg.reductions[0], _BLOCK_REDUCTION))
    for dimension, size in [*blocks, *((dimension, 1) for dimension in others)]:
        if size == 1 or not at_most(tiling.extent(linalg, dimension), size):
            tiling.tile_dimension(linalg.op, dimension, size)
