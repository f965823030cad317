"""Decides whether two results are equal, within a tolerance for floats."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Array, is_integer

_ROUNDINGS = 8
_MAX_RTOL = 0.25
_FEW_ELEMENTS = 16  # with fewer sums than this, a typical one is taken to be at least 1


@dataclass(frozen=True)
class Comparison:
    """`difference` says where the results first differ, and is empty if they do not."""

    largest_error: float
    rtol: float
    atol: float
    difference: str = ""


def default_rtol(dtype: np.dtype[Any], reduction_length: int) -> float:
    """Rounding errors add up like a random walk, so they grow with the root of the length."""
    epsilon = 2.0**-7 if dtype.name == "bfloat16" else float(np.finfo(dtype).eps)
    return min(_ROUNDINGS * epsilon * math.sqrt(max(reduction_length, 1)), _MAX_RTOL)


def compare(
    actual: Array,
    expected: Array,
    reduction_length: int,
    rtol: float | None = None,
    atol: float | None = None,
) -> Comparison:
    if actual.shape != expected.shape:
        return Comparison(0, 0, 0, f"the shape is {actual.shape}, not {expected.shape}")
    if is_integer(expected.dtype):
        error = np.abs(actual.astype(np.float64) - expected.astype(np.float64))
        wrong, rtol, atol = actual != expected, 0, 0
    else:
        wide = np.complex128 if expected.dtype.kind == "c" else np.float64
        got, wanted = actual.astype(wide), expected.astype(wide)
        finite = np.isfinite(got) & np.isfinite(wanted)
        if rtol is None:
            rtol = default_rtol(expected.dtype, reduction_length)
        with np.errstate(all="ignore"):
            if atol is None:
                # A sum can cancel to near zero, so its error is judged against a typical element.
                typical = float(np.abs(wanted[finite]).mean()) if finite.any() else 0
                few = wanted.size < _FEW_ELEMENTS and reduction_length > 1
                atol = rtol * max(typical, float(few))
            error = np.where(finite, np.abs(got - wanted), 0)
            same_special = (got == wanted) | (np.isnan(got) & np.isnan(wanted))
            wrong = np.where(finite, error > atol + rtol * np.abs(wanted), ~same_special)
    difference = ""
    if wrong.any():
        at = tuple(int(n) for n in np.unravel_index(np.argmax(wrong), wrong.shape))
        difference = (
            f"{np.count_nonzero(wrong)} of {wrong.size} elements differ; "
            f"the first, at {list(at)}, is {actual[at]} and should be {expected[at]}"
        )
    return Comparison(float(error.max(initial=0)), rtol, atol, difference)
