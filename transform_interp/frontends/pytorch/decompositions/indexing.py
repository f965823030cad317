"""Ops that move elements."""

import operator
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import torch
from torch import Tensor
from torch.fx.experimental.symbolic_shapes import has_free_symbols, statically_known_true

from .common import aten, decomposes


@decomposes(aten.roll.default)
def _roll(x: Tensor, shifts: Sequence[int], dims: Sequence[int] = ()) -> Tensor:
    """torch-mlir's does nothing for a shift that exceeds the size."""
    if x.numel() == 0 or x.dim() == 0:
        return x.clone()
    if not dims:
        return _roll(x.flatten(), shifts, [0]).view(x.shape)
    for shift, dim in zip(shifts, dims):
        size = x.shape[dim]
        if isinstance(size, int) and isinstance(shift, int):
            start = -shift % size
            x = torch.cat([x.narrow(dim, start, size - start), x.narrow(dim, 0, start)], dim)
        else:
            x = x.index_select(dim, (torch.arange(size) - shift) % size)
    return x


@decomposes(aten.index.Tensor)
def _index(x: Tensor, indices: Sequence[Tensor | None]) -> Any:
    wide = [n.long() if n is not None and n.dtype == torch.int32 else n for n in indices]
    if not all(map(operator.is_, wide, indices)):
        return aten.index.Tensor(x, wide)
    given = [n for n in indices if n is not None and n.dtype == torch.int64]
    if len(given) != len(indices) or len(given) < 2 or not has_free_symbols([x, *given]):
        return NotImplemented
    # With symbolic sizes torch-mlir takes only one index, so they are combined.
    flat, is_valid = x.new_zeros((), dtype=torch.int64), x.new_ones((), dtype=torch.bool)
    for index, size in zip(given, x.shape):
        index = torch.where(index < 0, index + size, index)
        flat, is_valid = flat * size + index, is_valid & (index >= 0) & (index < size)
    rows = x.flatten(0, len(given) - 1)
    return rows[torch.where(is_valid, flat, torch.iinfo(torch.int64).max)]


@decomposes(aten.repeat.default)
def _repeat(x: Tensor, counts: Sequence[int]) -> Any:
    """torch-mlir loses the other sizes of an empty tensor."""
    if not statically_known_true(x.numel() == 0):
        return NotImplemented
    sizes = [1] * (len(counts) - x.dim()) + list(x.shape)
    return x.new_zeros([size * count for size, count in zip(sizes, counts)])


@decomposes(aten.split_with_sizes.default)
def _split(x: Tensor, sizes: Sequence[int], dim: int = 0) -> list[Tensor]:
    return [x.narrow(dim, start, size) for start, size in zip(accumulate(sizes, initial=0), sizes)]


@decomposes(aten.index_put.default)
def _index_put(x: Tensor, indices: Sequence[Any], values: Tensor, accumulate: bool = False) -> Any:
    """`x[mask] = number` is a select."""
    mask = indices[0]
    if len(indices) != 1 or mask.dtype != torch.bool or values.dim() or accumulate:
        return NotImplemented
    mask = mask.reshape([*mask.shape] + [1] * (x.dim() - mask.dim()))
    return torch.where(mask, values.to(x.dtype), x)


@decomposes(aten.constant_pad_nd.default)
def _pad(x: Tensor, pad: Sequence[int], value: Any = 0) -> Any:
    """A negative amount crops, which `tensor.pad` cannot."""
    if all(amount >= 0 for amount in pad):
        return NotImplemented
    x = aten.constant_pad_nd(x, [max(amount, 0) for amount in pad], value)
    for number in range(len(pad) // 2):
        before, after = (max(-amount, 0) for amount in pad[2 * number : 2 * number + 2])
        x = x.narrow(-1 - number, before, x.shape[-1 - number] - before - after)
    return x.clone()


@decomposes(aten.squeeze.default, aten.squeeze.dim, aten.squeeze.dims)
def _squeeze(x: Tensor, dim: int | Sequence[int] | None = None) -> Tensor:
    """torch-mlir takes a symbolic size for 1."""
    named = range(x.dim()) if dim is None else [dim] if isinstance(dim, int) else dim
    axes = {axis % max(x.dim(), 1) for axis in named}
    return x.view([size for axis, size in enumerate(x.shape) if axis not in axes or size != 1])


@decomposes(aten.cat.default)
def _cat(tensors: Sequence[Tensor], dim: int = 0) -> Any:
    """Drops the empty vectors that PyTorch accepts beside any shape, as in a new KV cache."""
    kept = [x for x in tensors if x.dim() != 1 or not statically_known_true(x.numel() == 0)]
    if not kept or len(kept) == len(tensors) or len({x.dtype for x in tensors}) > 1:
        return NotImplemented
    return (
        torch.cat(kept, dim)
        if len(kept) > 1
        else kept[0].clone(memory_format=torch.contiguous_format)
    )
