"""Linear layers, norms, softmax, attention and activations, each in its plain form."""

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.fx.experimental.symbolic_shapes import statically_known_true

from .common import aten, decomposes, widened


def _stored_like(model: Tensor, x: Tensor) -> Tensor:
    """The graph's later views rely on the strides that PyTorch's own kernel gives its result."""
    order = list(torch.empty_like(model).dim_order())
    return x.permute(order).contiguous().permute([order.index(n) for n in range(x.dim())])


@decomposes(aten.addmm.default)
def _addmm(bias: Tensor, a: Tensor, b: Tensor, beta: Any = 1, alpha: Any = 1) -> Tensor:
    product = widened(torch.mm(a, b))
    product = product if alpha == 1 else product * alpha
    if beta != 0:
        product = product + (widened(bias) if beta == 1 else widened(bias) * beta)
    return product.to(a.dtype)


@decomposes(aten.native_layer_norm.default)
def _layer_norm(
    x: Tensor, shape: Sequence[int], weight: Tensor | None, bias: Tensor | None, eps: float
) -> tuple[Tensor, Tensor, Tensor]:
    axes = list(range(x.dim() - len(shape), x.dim()))
    mean = widened(x).mean(axes, keepdim=True)
    centered = widened(x) - mean
    scale = torch.rsqrt((centered * centered).mean(axes, keepdim=True) + eps)
    result = centered * scale
    result = result if weight is None else result * widened(weight)
    result = result if bias is None else result + widened(bias)
    return result.to(x.dtype).contiguous(), mean.to(x.dtype), scale.to(x.dtype)


@decomposes(aten.native_group_norm.default)
def _group_norm(
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    batch: int,
    channels: int,
    pixels: int,
    groups: int,
    eps: float,
) -> tuple[Tensor, Tensor, Tensor]:
    grouped = widened(x).reshape(batch, groups, channels // groups, pixels)
    result, mean, scale = _layer_norm(grouped, grouped.shape[2:], None, None, eps)
    result = result if weight is None else result * widened(weight).view(groups, -1, 1)
    result = result if bias is None else result + widened(bias).view(groups, -1, 1)
    mean, scale = (each.view(batch, groups).to(x.dtype) for each in (mean, scale))
    return _stored_like(x, result.view(x.shape).to(x.dtype)), mean, scale


@decomposes(aten._native_batch_norm_legit_no_training.default)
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
    scale = torch.rsqrt(widened(variance) + eps)
    scale = scale if weight is None else scale * widened(weight)
    shift = -widened(mean) * scale if bias is None else widened(bias) - widened(mean) * scale
    channels = [-1] + [1] * (x.dim() - 2)
    result = widened(x) * scale.view(channels) + shift.view(channels)
    return result.to(x.dtype), x.new_empty(0), x.new_empty(0)


@decomposes(aten._softmax.default)
def _softmax(x: Tensor, dim: int, half_to_float: bool = False) -> Any:
    if x.numel() == 0:
        return NotImplemented
    if x.dim() == 0:  # torch-mlir would never finish
        return _softmax(x.view(1), 0, half_to_float).view(())
    powers = torch.exp(widened(x) - widened(x).amax(dim, keepdim=True))
    result = powers * powers.sum(dim, keepdim=True).reciprocal()
    return (result if half_to_float else result.to(x.dtype)).contiguous()


@decomposes(aten._safe_softmax.default)
def _safe_softmax(x: Tensor, dim: int, dtype: torch.dtype | None = None) -> Any:
    """A softmax that gives zeros for a row of -inf, with no further pass over the elements.

    In any other row the maximum is finite and the sum is at least 1, so the clamps change nothing.
    """
    if x.numel() == 0:
        return NotImplemented
    if x.dim() == 0:
        return _safe_softmax(x.view(1), 0, dtype).view(())
    wide = widened(x.to(dtype or x.dtype))
    top = wide.amax(dim, keepdim=True).clamp_min(torch.finfo(wide.dtype).min)
    powers = torch.exp(wide - top)
    total = powers.sum(dim, keepdim=True).clamp_min(1.0)
    return (powers * total.reciprocal()).to(dtype or x.dtype)


@decomposes(aten._scaled_dot_product_flash_attention_for_cpu.default)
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
    scores = widened(query) @ widened(key).transpose(2, 3)
    scores = scores * (1 / torch.sym_sqrt(depth) if scale is None else scale)
    if is_causal:
        visible = torch.arange(key.shape[2]) <= torch.arange(rows).unsqueeze(1)
        scores = torch.where(visible, scores, -math.inf)
    if attn_mask is None:
        weights = _softmax(scores, -1)
    else:
        weights = _safe_softmax(scores + widened(attn_mask), -1)
    result = _stored_like(query, (weights @ widened(value)).to(query.dtype))
    return result, scores.new_empty(batch, heads, rows)  # only the backward pass reads the second


@decomposes(aten.gelu.default)
def _gelu(x: Tensor, approximate: str = "none") -> Tensor:
    wide = widened(x)
    if approximate == "tanh":
        step = torch.tanh(math.sqrt(2 / math.pi) * (wide + 0.044715 * (wide * wide * wide)))
    else:
        step = torch.erf(wide * math.sqrt(0.5))
    return (wide * 0.5 * (step + 1)).to(x.dtype)


@decomposes(aten.adaptive_max_pool2d.default)
def _adaptive_max_pool(x: Tensor, sizes: Sequence[int]) -> Any:
    pairs = list(zip(x.shape[-2:], sizes))
    if not all(size and statically_known_true(whole % size == 0) for whole, size in pairs):
        return NotImplemented
    return aten.max_pool2d_with_indices(x, [whole // size for whole, size in pairs])
