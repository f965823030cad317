"""A Gaussian process over a grid, which learns how much each axis matters."""

from collections.abc import Sequence

import numpy as np

from ...runtime.arrays import Array
from .space import Scalar

_RELEVANCES = np.array([0.02, 0.1, 0.3, 0.7, 1.0])
_LENGTH_SCALE = 0.6  # as a share of an ordered axis's length
_NOISES = (0.02, 0.1, 0.3)  # as a share of the signal's variance


def similarity(values: Sequence[Scalar]) -> Array:
    """The expected correlation between the times of each pair of an axis's values."""
    if not all(type(value) is int for value in values):
        return np.eye(len(values), dtype=np.float32)
    rank = np.linspace(0, 1, len(values), dtype=np.float32)
    return np.exp(-np.abs(rank[:, None] - rank) / _LENGTH_SCALE)


class Surrogate:
    """Points are rows of positions along the axes.

    The covariance is a product with one factor for each axis. So it models every main effect and
    every interaction, and gives less weight to interactions of more axes.
    """

    def __init__(self, axes: list[Array], points: Array, values: Array, min_spread: float) -> None:
        self.axes, self.points = axes, points
        self.level = float(values.mean()) if len(values) else 0.0
        self.residuals = values - self.level
        self.relevance, self.noise = np.full(len(axes), 0.3), _NOISES[1]
        if len(values) > 4:
            self._fit()
        self.inverse = np.linalg.inv(self._covariance())
        self.weights = self.inverse @ self.residuals
        fitted = float(self.residuals @ self.weights)
        self.variance = (fitted + 3 * min_spread**2) / (len(values) + 3)

    def predict(self, points: Array) -> tuple[Array, Array]:
        """The mean and the variance."""
        cross = self._kernel(points)
        unexplained = np.maximum(1 - ((cross @ self.inverse) * cross).sum(axis=1), 1e-6)
        return self.level + cross @ self.weights, self.variance * unexplained

    def _kernel(self, points: Array) -> Array:
        product = np.ones((len(points), len(self.points)))
        for axis, (similar, relevance) in enumerate(zip(self.axes, self.relevance)):
            product *= (1 - relevance * (1 - similar[:, self.points[:, axis]]))[points[:, axis]]
        return product

    def _covariance(self) -> Array:
        return self._kernel(self.points) + self.noise * np.eye(len(self.points))

    def _fit(self) -> None:
        """Maximize the likelihood, one hyperparameter at a time."""
        for axis in range(len(self.axes)):
            scores = []
            for self.relevance[axis] in _RELEVANCES:
                scores.append(self._likelihood() - 0.2 * np.log(self.relevance[axis] / 0.3) ** 2)
            self.relevance[axis] = _RELEVANCES[np.argmax(scores)]
        scores = []
        for self.noise in _NOISES:
            scores.append(self._likelihood())
        self.noise = _NOISES[int(np.argmax(scores))]

    def _likelihood(self) -> float:
        lower = np.linalg.cholesky(self._covariance())
        whitened = np.linalg.solve(lower, self.residuals)
        spread = whitened @ whitened + 1e-12
        return float(-len(whitened) / 2 * np.log(spread) - np.log(lower.diagonal()).sum())
