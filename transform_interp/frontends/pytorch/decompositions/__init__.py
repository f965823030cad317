"""How PyTorch's composite ops become the simple ones that torch-mlir lowers well.

torch-mlir's own forms compute variances in f64, pass over a softmax five times, and leave attention
as one opaque op. These give the plain form of each, in f32 for the 16-bit types as PyTorch does.
Others avoid a lowering that is wrong. One that returns NotImplemented leaves the op as it is.
"""

from functools import cache
from typing import Any

from torch._decomp import get_decompositions
from torch_mlir.extras.fx_decomp_util import get_decomposition_table

from . import arithmetic, comparisons, indexing, layers, reductions  # noqa: F401 (they fill `OWN`)
from .common import OWN, Decomposition, aten

# torch-mlir's forms of these overflow, and PyTorch's do not.
_FROM_PYTORCH = [aten.logaddexp, aten.logaddexp2]


@cache
def table() -> dict[Any, Decomposition]:
    return {**get_decomposition_table(), **get_decompositions(_FROM_PYTORCH), **OWN}
