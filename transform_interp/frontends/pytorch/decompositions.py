"""How PyTorch's composite ops become the simple ones that torch-mlir lowers well.

torch-mlir's own forms compute variances in f64, pass over a softmax five times, and leave attention
as one opaque op. These give the plain form of each, in f32 for the 16-bit types as PyTorch does.
Others avoid a lowering that is wrong. One that returns NotImplemented leaves the op as it is.
"""

import math
import operator
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

import torch
from torch import Tensor
from torch.fx.experimental.symbolic_shapes import has_free_symbols, statically_known_true
from torch_mlir.extras.fx_decomp_util import get_decomposition_table

aten = torch.ops.aten
Decomposition = Callable[..., Any]
_OWN: dict[Any, Decomposition] = {}


@cache
def table() -> dict[Any, Decomposition]:
    return {**get_decomposition_table(), **_OWN}


def _decomposes(*ops: Any) -> Callable[[Decomposition], Decomposition]:
    def register(function: Decomposition) -> Decomposition:
        _OWN.update(dict.fromkeys(ops, function))
        return function

    return register


def _is_narrow(x: Tensor) -> bool:
    return x.dtype in (torch.float16, torch.bfloat16)


def _wide(x: Tensor) -> Tensor:
    return x.float() if _is_narrow(x) else x


def _axes(x: Tensor, dim: Sequence[int] | None) -> list[int]:
    return list(dim or range(x.dim()))


@_decomposes(aten.addmm.default)
def _addmm(bias: Tensor, a: Tensor, b: Tensor, beta: Any = 1, alpha: Any = 1) -> Tensor:
    product = _wide(torch.mm(a, b))
    product = product if alpha == 1 else product * alpha
    if beta != 0:
        product = product + (_wide(bias) if beta == 1 else _wide(bias) * beta)
    return product.to(a.dtype)


@_decomposes(aten.mean.dim, aten.mean.default)
def _mean(x: Tensor, dim: Any = None, keepdim: bool = False, *, dtype: Any = None) -> Any:
    if x.dim() == 0:
        return NotImplemented
    axes = _axes(x, dim)
    total = _wide(x.to(dtype or x.dtype)).sum(axes, keepdim)
    return (total / math.prod(x.shape[axis] for axis in axes)).to(dtype or x.dtype)


@_decomposes(aten.var_mean.correction)
def _var_mean(x: Tensor, dim: Any = None, *, correction: Any = None, keepdim: bool = False) -> Any:
    if x.dim() == 0 or x.is_complex():
        return NotImplemented
    axes = _axes(x, dim)
    count = math.prod(x.shape[axis] for axis in axes)
    if correction != 0:
        count = torch.sym_max(count - (1 if correction is None else correction), 0)
    mean = _wide(x).mean(axes, keepdim=True)
    centered = _wide(x) - mean
    variance = (centered * centered).sum(axes, keepdim) / count
    return variance.to(x.dtype), mean.reshape(variance.shape).to(x.dtype)


@_decomposes(aten.var.correction)
def _var(x: Tensor, dim: Any = None, **options: Any) -> Any:
    both = _var_mean(x, dim, **options)
    return both if both is NotImplemented else both[0]


@_decomposes(aten.native_layer_norm.default)
def _layer_norm(
    x: Tensor, shape: Sequence[int], weight: Tensor | None, bias: Tensor | None, eps: float
) -> tuple[Tensor, Tensor, Tensor]:
    axes = list(range(x.dim() - len(shape), x.dim()))
    mean = _wide(x).mean(axes, keepdim=True)
    centered = _wide(x) - mean
    scale = torch.rsqrt((centered * centered).mean(axes, keepdim=True) + eps)
    result = centered * scale
    result = result if weight is None else result * _wide(weight)
    result = result if bias is None else result + _wide(bias)
    return result.to(x.dtype).contiguous(), mean.to(x.dtype), scale.to(x.dtype)


@_decomposes(aten._native_batch_norm_legit_no_training.default)
def _batch_norm(
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    mean: Tensor,
    variance: Tensor,
    momentum: float,
    eps: float,
) -> tuple[Tensor, Tensor, Tensor]:
    """One multiply and one add for each element, as the rest depends only on weights."""
    scale = torch.rsqrt(_wide(variance) + eps)
    scale = scale if weight is None else scale * _wide(weight)
    shift = -_wide(mean) * scale if bias is None else _wide(bias) - _wide(mean) * scale
    channels = [-1] + [1] * (x.dim() - 2)
    result = _wide(x) * scale.view(channels) + shift.view(channels)
    return result.to(x.dtype), x.new_empty(0), x.new_empty(0)


@_decomposes(aten._softmax.default)
def _softmax(x: Tensor, dim: int, half_to_float: bool = False) -> Any:
    if x.dim() == 0 or x.numel() == 0:
        return NotImplemented
    powers = torch.exp(_wide(x) - _wide(x).amax(dim, keepdim=True))
    result = powers * powers.sum(dim, keepdim=True).reciprocal()
    return (result if half_to_float else result.to(x.dtype)).contiguous()


@_decomposes(aten._safe_softmax.default)
def _safe_softmax(x: Tensor, dim: int, dtype: torch.dtype | None = None) -> Any:
    """A softmax that gives zeros for a row of -inf, with no further pass over the elements.

    In any other row the maximum is finite and the sum is at least 1, so the clamps change nothing.
    """
    if x.dim() == 0 or x.numel() == 0:
        return NotImplemented
    wide = _wide(x.to(dtype or x.dtype))
    top = wide.amax(dim, keepdim=True).clamp_min(torch.finfo(wide.dtype).min)
    powers = torch.exp(wide - top)
    total = powers.sum(dim, keepdim=True).clamp_min(1.0)
    return (powers * total.reciprocal()).to(dtype or x.dtype)


@_decomposes(aten._scaled_dot_product_flash_attention_for_cpu.default)
def _attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    attn_mask: Tensor | None = None,
    scale: float | None = None,
) -> Any:
    if dropout_p:
        return NotImplemented
    batch, heads, rows, depth = query.shape
    if key.shape[1] != heads:
        key, value = (x.repeat_interleave(heads // x.shape[1], 1) for x in (key, value))
    scores = _wide(query) @ _wide(key).transpose(2, 3)
    scores = scores * (1 / torch.sym_sqrt(depth) if scale is None else scale)
    if is_causal:
        visible = torch.arange(key.shape[2]) <= torch.arange(rows).unsqueeze(1)
        scores = torch.where(visible, scores, -math.inf)
    if attn_mask is None:
        weights = _softmax(scores, -1)
    else:
        weights = _safe_softmax(scores + _wide(attn_mask), -1)
    result = (weights @ _wide(value)).to(query.dtype)
    # The graph's later views rely on the strides of PyTorch's kernel, which are the query's.
    order = list(torch.empty_like(query).dim_order())
    result = result.permute(order).contiguous().permute([order.index(n) for n in range(4)])
    return result, scores.new_empty(batch, heads, rows)  # only the backward pass reads the second


@_decomposes(aten.gelu.default)
def _gelu(x: Tensor, approximate: str = "none") -> Tensor:
    wide = _wide(x)
    if approximate == "tanh":
        step = torch.tanh(math.sqrt(2 / math.pi) * (wide + 0.044715 * (wide * wide * wide)))
    else:
        step = torch.erf(wide * math.sqrt(0.5))
    return (wide * 0.5 * (step + 1)).to(x.dtype)


@_decomposes(aten.pow.Tensor_Scalar)
def _power(x: Tensor, exponent: Any) -> Any:
    forms: dict[float, Callable[[Tensor], Tensor]] = {
        2: lambda x: x * x,
        3: lambda x: x * x * x,
        0.5: torch.sqrt,
        -0.5: torch.rsqrt,
        -1: torch.reciprocal,
    }
    is_square = type(exponent) is int and exponent == 2 and x.dtype != torch.bool
    if type(exponent) not in (int, float) or not (x.is_floating_point() or is_square):
        return NotImplemented
    return forms[exponent](_wide(x)).to(x.dtype) if exponent in forms else NotImplemented


@_decomposes(aten.reciprocal.default)
def _reciprocal(x: Tensor) -> Any:
    """torch-mlir asserts that no element is zero."""
    return x.new_ones(()) / x if not x.is_complex() else NotImplemented


@_decomposes(aten.true_divide.Tensor, aten.true_divide.Scalar)
def _true_divide(a: Tensor, b: Any) -> Tensor:
    return aten.div.Tensor(a, b)


@_decomposes(aten.maximum.default)
def _maximum(a: Tensor, b: Tensor) -> Any:
    """torch-mlir's drops a NaN, as does its minimum."""
    return torch.where((a > b) | a.isnan(), a, b) if a.is_floating_point() else NotImplemented


@_decomposes(aten.minimum.default)
def _minimum(a: Tensor, b: Tensor) -> Any:
    return torch.where((a < b) | a.isnan(), a, b) if a.is_floating_point() else NotImplemented


@_decomposes(aten.hardtanh.default)
def _hardtanh(x: Tensor, min_val: Any = -1, max_val: Any = 1) -> Any:
    return x.clamp(min_val, max_val) if x.is_floating_point() else NotImplemented


@_decomposes(aten.eq.Tensor)
def _equal(a: Tensor, b: Tensor) -> Any:
    """torch-mlir folds a comparison of a tensor with itself, which is how NaNs are found."""
    return ~a.isnan() if a is b else NotImplemented


@_decomposes(aten.ne.Tensor)
def _unequal(a: Tensor, b: Tensor) -> Any:
    return a.isnan() if a is b else NotImplemented


@_decomposes(aten.index.Tensor)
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


@_decomposes(aten.split_with_sizes.default)
def _split(x: Tensor, sizes: Sequence[int], dim: int = 0) -> list[Tensor]:
    return [x.narrow(dim, start, size) for start, size in zip(accumulate(sizes, initial=0), sizes)]


@_decomposes(aten.index_put.default)
def _index_put(x: Tensor, indices: Sequence[Any], values: Tensor, accumulate: bool = False) -> Any:
    """`x[mask] = number` is a select."""
    mask = indices[0]
    if len(indices) != 1 or mask.dtype != torch.bool or values.dim() or accumulate:
        return NotImplemented
    mask = mask.reshape([*mask.shape] + [1] * (x.dim() - mask.dim()))
    return torch.where(mask, values.to(x.dtype), x)


@_decomposes(aten.constant_pad_nd.default)
def _pad(x: Tensor, pad: Sequence[int], value: Any = 0) -> Any:
    """A negative amount crops, which `tensor.pad` cannot."""
    if all(amount >= 0 for amount in pad):
        return NotImplemented
    x = aten.constant_pad_nd(x, [max(amount, 0) for amount in pad], value)
    for number in range(len(pad) // 2):
        before, after = (max(-amount, 0) for amount in pad[2 * number : 2 * number + 2])
        x = x.narrow(-1 - number, before, x.shape[-1 - number] - before - after)
    return x.clone()


@_decomposes(aten.squeeze.default, aten.squeeze.dim, aten.squeeze.dims)
def _squeeze(x: Tensor, dim: int | Sequence[int] | None = None) -> Tensor:
    """torch-mlir takes a symbolic size for 1."""
    named = range(x.dim()) if dim is None else [dim] if isinstance(dim, int) else dim
    axes = {axis % max(x.dim(), 1) for axis in named}
    return x.view([size for axis, size in enumerate(x.shape) if axis not in axes or size != 1])


@_decomposes(aten.cat.default)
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
