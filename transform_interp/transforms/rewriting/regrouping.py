"""Moves a reshape from an op's operand to its results, by splitting or joining its dimensions.

%f = collapse %x [[0, 1]]                    %e = expand %y [[0, 1]]
%r = generic (n): %f[n] + %y[n]       ->     %s = generic (i, j): %x[i, j] + %e[i, j]
                                             %r = collapse %s [[0, 1]]
"""

from dataclasses import dataclass
from itertools import accumulate

from mlir import ir
from mlir.dialects import arith
from mlir.dialects import linalg as linalg_ops

from ...analysis.bounds import equal
from ...analysis.linear import Linear, linear, sizes_of
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.reshapes import TENSOR_RESHAPES, Reshape
from ...ir.structured import Structured
from . import build, generics, reshaping
from .reshaped_tiles import product, times


@dataclass(frozen=True)
class _Change:
    """Replaces the dimensions `old` by `new`. One list has a single entry, for all of `sizes`."""

    old: list[int]
    new: list[int]
    sizes: list[Linear]
    renamed: dict[int, int]  # the other dimensions

    @property
    def splits(self) -> bool:
        return len(self.old) == 1

    @property
    def rank(self) -> int:
        return len(self.renamed) + len(self.new)

    def substitution(self) -> ir.AffineMap:
        """The old dimensions in terms of the new. The sizes but the first must be constant."""
        dimension = ir.AffineExpr.get_dim
        results = {old: dimension(new) for old, new in self.renamed.items()}
        inner = [size.constant or 1 for size in self.sizes[1:]]
        position = dimension(self.new[0])
        if self.splits:
            for new, size in zip(self.new[1:], inner):
                position = position * size + dimension(new)
        else:
            for old, size in reversed(list(zip(self.old[1:], inner))):
                results[old] = ir.AffineExpr.get_mod(position, size)
                position = ir.AffineExpr.get_floor_div(position, size)
        results[self.old[0]] = position
        return ir.AffineMap.get(self.rank, 0, [results[old] for old in sorted(results)])


def move_past(tracker: Tracker, linalg: Structured, number: int, group: int) -> ir.Operation | None:
    """Moves one group of the reshape that makes operand `number`. Returns the new op, if it can."""
    reshape = Reshape(ops.producer(linalg.operands[number]))
    axes = reshape.groups[group] if reshape.expands else [group]
    old = [d for a in axes if (d := linalg.subscripts[number][a].dimension) is not None]
    if len(set(old)) != len(axes) or set(old) & set(linalg.reductions):
        return None
    sizes = reshape.grouped(sizes_of(reshape.expanded))[group]
    others = [d for d in range(linalg.rank) if d not in old]
    first = sum(d < old[0] for d in others)
    new = list(range(first, first + (1 if reshape.expands else len(sizes))))
    change = _Change(
        old, new, sizes, {d: n + len(new) * (n >= first) for n, d in enumerate(others)}
    )
    starts = [_run_start(linalg, n, old) for n in range(len(linalg.maps))]
    is_static = all(size.constant for size in sizes[1:])
    for n in (n for n, start in enumerate(starts) if start is None):
        is_used = any(set(old) & set(s.coefficients) for s in linalg.subscripts[n])
        if is_used and (n in linalg.outputs or not is_static):
            return None
    with ir.InsertionPoint(linalg.op):
        return _rewrite(tracker, linalg, change, starts)


def _run_start(linalg: Structured, number: int, run: list[int]) -> int | None:
    """The axis from which an operand has the dimensions `run`, in order, and nowhere else."""
    subscripts = linalg.subscripts[number]
    axes = [axis for axis, s in enumerate(subscripts) if set(run) & set(s.coefficients)]
    is_run = [subscripts[axis].dimension for axis in axes] == run
    return axes[0] if is_run and axes[-1] - axes[0] == len(run) - 1 else None


def _rewrite(
    tracker: Tracker, linalg: Structured, change: _Change, starts: list[int | None]
) -> ir.Operation:
    forward, backward = (_split, _joined) if change.splits else (_joined, _split)
    operands, maps, substitution = [], [], change.substitution()
    for operand, map_, start in zip(linalg.operands, linalg.maps, starts):
        results = [result.compose(substitution) for result in map_.results]
        if start is not None:
            results[start : start + len(change.old)] = map(ir.AffineExpr.get_dim, change.new)
        maps.append(ir.AffineMap.get(change.rank, 0, results))
        operands.append(operand if start is None else forward(operand, start, change.sizes))
    _renumber_indices(linalg, change)
    new = generics.rebuilt(tracker, linalg, operands, maps)
    outputs = zip(new.results, starts[linalg.outputs.start :])
    restored = [backward(result, start or 0, change.sizes) for result, start in outputs]
    unused = [ops.producer(operand, *TENSOR_RESHAPES) for operand in linalg.operands]
    generics.supersede(tracker, linalg.op, restored)
    for op in dict.fromkeys(unused):
        if op is not None and ops.is_unused(op):
            tracker.erase(op)
    return new


def _renumber_indices(linalg: Structured, change: _Change) -> None:
    def index(dimension: int) -> Linear:
        return linear(linalg_ops.IndexOp(dimension).result)

    for op in [op for op in ops.walk(linalg.op) if op.name == "linalg.index"]:
        old = op.attributes["dim"].value
        with ir.InsertionPoint(op):
            if old in change.renamed:
                value = build.index(index(change.renamed[old]))
            elif change.splits:
                strides = (product(change.sizes[n + 1 :]) for n in range(len(change.new)))
                terms = (times(index(new), stride) for new, stride in zip(change.new, strides))
                value = build.index(sum(terms, Linear()))
            else:
                n = change.old.index(old)
                stride = build.maximum(product(change.sizes[n + 1 :]), 1)
                value = arith.divui(build.index(index(change.new[0])), stride)
                value = arith.remui(value, build.maximum(change.sizes[n], 1))
        op.result.replace_all_uses_with(value)
        op.erase()


def _grouping(rank: int, axis: int, count: int) -> list[list[int]]:
    """Groups `rank` axes singly, but for `count` of them from `axis` on."""
    later = ([a] for a in range(axis + count, rank))
    return [*([a] for a in range(axis)), list(range(axis, axis + count)), *later]


def _regrouped(lengths: list[int]) -> list[list[int]]:
    ends = list(accumulate(lengths))
    return [list(range(end - length, end)) for length, end in zip(lengths, ends)]


def _split(value: ir.Value, axis: int, parts: list[Linear]) -> ir.Value:
    """`value` with an axis split into `parts`. A collapse that made the axis is undone."""
    if (op := ops.producer(value, "tensor.collapse_shape")) is not None:
        reshape = Reshape(op)
        joined = reshape.grouped(sizes_of(reshape.source))[axis]
        if len(joined) == len(parts) and all(map(equal, joined, parts)):
            lengths = [len(group) for group in reshape.groups]
            lengths[axis : axis + 1] = [1] * len(parts)
            return reshaping.collapse(reshape.source, _regrouped(lengths))
    sizes = sizes_of(value)
    sizes[axis : axis + 1] = parts
    if ops.producer(value, "tensor.empty"):
        return generics.blank(value, sizes)
    return reshaping.expand(value, _grouping(len(sizes), axis, len(parts)), sizes)


def _joined(value: ir.Value, axis: int, parts: list[Linear]) -> ir.Value:
    """`value` with the axes of `parts` joined. An expansion that made them is undone."""
    op, sizes = ops.producer(value, "tensor.expand_shape", "tensor.empty"), sizes_of(value)
    axes = list(range(axis, axis + len(parts)))
    if op is not None and op.name == "tensor.empty":
        sizes[axis : axis + len(parts)] = [product(parts)]
        return generics.blank(value, sizes)
    if op is not None and axes in (reshape := Reshape(op)).groups:
        whole = sizes_of(reshape.source)[reshape.groups.index(axes)]
        sizes[axis : axis + len(parts)] = [whole]
        lengths = [1 if group == axes else len(group) for group in reshape.groups]
        return reshaping.expand(reshape.source, _regrouped(lengths), sizes)
    return reshaping.collapse(value, _grouping(value.type.rank, axis, len(parts)))
