"""`with_weights`: a kernel whose weight arguments come from a safetensors file."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..support.errors import InputError
from ..support.sources import Source
from ..support.weights.safetensors import with_tensors
from . import read_kernel


def with_weights(
    source: Any, weights: str | os.PathLike[str], names: Mapping[int, str] | None = None
) -> Source:
    """`source`, with the arguments that the safetensors file `weights` has turned into constants.

    An argument takes the tensor of its own name, or the one that `names` gives for its number.
    Pass the result as the kernel to `compile`, `jit`, `export` and so on.
    """
    if not isinstance(weights, str | os.PathLike):
        raise InputError(f"weights must be a path, not {type(weights).__name__}")
    names = {} if names is None else names
    pairs = names.items() if isinstance(names, Mapping) else [(None, None)]
    if not all(isinstance(number, int) and isinstance(name, str) for number, name in pairs):
        raise InputError("names must map argument numbers to the names of tensors")
    kernel = read_kernel(source)
    return replace(kernel, weights=with_tensors(kernel.weights, Path(weights), names))
