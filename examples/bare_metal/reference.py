"""Writes random inputs, and NumPy's result for them, as files that main.c includes."""

import sys
from pathlib import Path

import numpy as np


def convolve(image, weights):
    windows = np.lib.stride_tricks.sliding_window_view(image, (3, 3), (1, 2))
    return np.einsum("nyxcij,ijcf->nyxf", windows, weights)


# Sums of small integers are exact in any order, so the results must be equal.
random = np.random.default_rng(0)
shapes = (1, 52, 132, 16), (3, 3, 16, 32), (3, 3, 32, 16)
image, w1, w2 = (random.integers(-3, 4, shape).astype(np.float32) for shape in shapes)
expected = convolve(np.maximum(convolve(image, w1), 0), w2)
for name, array in {"image": image, "w1": w1, "w2": w2, "expected": expected}.items():
    array.astype("<f4").tofile(Path(sys.argv[1], f"{name}.bin"))
