"""What the decompositions share."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch._prims_common import ELEMENTWISE_TYPE_PROMOTION_KIND, elementwise_dtypes

aten = torch.ops.aten
Decomposition = Callable[..., Any]
OWN: dict[Any, Decomposition] = {}


def decomposes(*ops: Any) -> Callable[[Decomposition], Decomposition]:
    def register(function: Decomposition) -> Decomposition:
        OWN.update(dict.fromkeys(ops, function))
        return function

    return register


def widened(x: Tensor) -> Tensor:
    return x.float() if x.dtype in (torch.float16, torch.bfloat16) else x


def common_type(a: Tensor, b: Any) -> torch.dtype:
    """As `torch.result_type`, which takes no symbolic number."""
    return elementwise_dtypes(a, b, type_promotion_kind=ELEMENTWISE_TYPE_PROMOTION_KIND.DEFAULT)[1]
