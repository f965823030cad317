"""Writes a view with symbolic sizes as `tensor.collapse_shape` and `tensor.expand_shape`.

torch-mlir sees only `?` for such a size, and guesses: to view ?x?x8 as ?x8, it assumes that the
second size is 1. PyTorch's symbols say which axes merge or split.
"""

import math
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from operator import mul
from typing import Any

import sympy
import torch

# Writes an op with one result, and returns the result's name.
Emit = Callable[[str], str]


def tensor_type(shape: Sequence[Any], element: str) -> str:
    sizes = "".join(f"{size}x" if isinstance(size, int) else "?x" for size in shape)
    return f"tensor<{sizes}{element}>"


def reshape(
    emit: Emit, source: str, element: str, old: torch.Size, new: torch.Size, sizes: list[str | None]
) -> str:
    """`sizes` has the new sizes as index values, with None for one that is to be inferred."""
    cuts = _cuts(old, new)
    merges, splits = ([list(range(*pair)) for pair in pairwise(side)] for side in zip(*cuts))
    merged, unsplit = (
        tensor_type([_product([shape[axis] for axis in group]) for group in groups], element)
        for shape, groups in ((old, merges), (new, splits))
    )
    value = source
    if len(merges) < len(old):
        value = emit(
            f"tensor.collapse_shape {value} {merges} : {tensor_type(old, element)} into {merged}"
        )
    value = emit(f"tensor.cast {value} : {merged} to {unsplit}")
    if len(splits) == len(new):
        return value
    shape = []
    for number, group in enumerate(splits):
        for axis in group:
            size = str(new[axis]) if isinstance(new[axis], int) else sizes[axis]
            if size is None or (len(group) == 1 and not isinstance(new[axis], int)):
                index = emit(f"arith.constant {number} : index")
                size = emit(f"tensor.dim {value}, {index} : {unsplit}")
                for other in (sizes[each] for each in group if each != axis):
                    size = emit(f"arith.divui {size}, {other} : index")
            shape.append(size)
    types = f"{unsplit} into {tensor_type(new, element)}"
    return emit(f"tensor.expand_shape {value} {splits} output_shape [{', '.join(shape)}] : {types}")


def _product(sizes: list[Any]) -> int | None:
    return math.prod(sizes) if all(isinstance(size, int) for size in sizes) else None


def _cuts(old: torch.Size, new: torch.Size) -> list[tuple[int, int]]:
    """The pairs of axes before which both shapes have the same number of elements."""

    def axes_by_count(shape: torch.Size) -> dict[Any, int]:
        sizes = [size if isinstance(size, int) else size.node.expr for size in shape]
        return {sympy.expand(count): n for n, count in enumerate(accumulate(sizes, mul), 1)}

    before, after = axes_by_count(old), axes_by_count(new)
    common = [(before[count], after[count]) for count in before if count in after and count != 1]
    inner = [(one, other) for one, other in common if one < len(old) and other < len(new)]
    return [(0, 0), *inner, (len(old), len(new))]
