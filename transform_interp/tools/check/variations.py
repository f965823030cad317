"""Changes the elements of inputs, to reach what no choice of sizes does.

Random integers are never 0, so a mask that is left to chance would never skip an iteration. And the
row pointers that a user gives may have no empty row:

    mask      3 -1  8  2  ->  3  0  0  2     some elements zeroed
    pointers  0  2  5  9  ->  0  0  5  5     some elements repeated
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ...runtime.arrays import Array

Variation = tuple[str, list[Array]]  # what was changed, and the inputs

_Change = Callable[[Array], Array]


def _some(count: int) -> Array:
    """Picks one position and then two in a row, with others between and before them."""
    return np.isin(np.arange(count) % 7, (1, 3, 4))


def _zeroed(array: Array) -> Array:
    changed = array.copy()
    changed[_some(len(array))] = 0
    return changed


def _others_zeroed(array: Array) -> Array:
    """It changes the first element, and it picks along the last axis, for a mask of blocks."""
    changed = array.copy()
    changed[..., ~_some(array.shape[-1])] = 0
    return changed


def _repeated(array: Array) -> Array:
    positions = np.arange(len(array))
    return array[np.maximum.accumulate(np.where(_some(len(array)), 0, positions))]


def _varied(
    inputs: list[Array], numbers: Sequence[int], changes: dict[str, _Change]
) -> Iterator[Variation]:
    for number in (number for number in numbers if inputs[number].ndim):
        for words, change in changes.items():
            changed = [*inputs[:number], change(inputs[number]), *inputs[number + 1 :]]
            yield f"argument {number} with {words}", changed


def with_zeros(inputs: list[Array], numbers: Sequence[int]) -> Iterator[Variation]:
    """For the conditions that depend on these arguments."""
    changes: dict[str, _Change] = {"some zeros": _zeroed, "many zeros": _others_zeroed}
    return _varied(inputs, numbers, changes | {"only zeros": np.zeros_like})


def with_empty_runs(inputs: list[Array], numbers: Sequence[int]) -> Iterator[Variation]:
    """For loops whose bounds are in these arguments, as pointers or as lengths."""
    return _varied(inputs, numbers, {"some elements repeated": _repeated, "some zeros": _zeroed})
