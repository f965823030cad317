"""Sizes. A graph is evaluated in several worlds, each with its own dynamic sizes and data."""

import operator
from dataclasses import dataclass, field, replace

WORLDS = 3
_ARITHMETIC = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "divui": operator.floordiv,
}


@dataclass(frozen=True)
class Size:
    """`recipe` is the arith op, and the two sizes, from which a kernel can compute it."""

    extents: tuple[int, ...]
    dynamic: bool
    recipe: tuple | None = field(default=None, compare=False)

    def __str__(self):
        return "?" if self.dynamic else str(self.extents[0])

    def __add__(self, other):
        return self._apply("addi", other)

    def __sub__(self, other):
        return self._apply("subi", other)

    def __mul__(self, other):
        return self._apply("muli", other)

    def __floordiv__(self, other):
        return self._apply("divui", other)

    def _apply(self, name, other):
        other = as_size(other)
        extents = tuple(map(_ARITHMETIC[name], self.extents, other.extents))
        return Size(extents, self.dynamic or other.dynamic, (name, self, other))

    @property
    def least(self):
        return min(self.extents)

    @property
    def most(self):
        return max(self.extents)

    def hidden(self):
        """The same size, which the type no longer shows."""
        return replace(self, dynamic=True)


def as_size(size):
    return size if isinstance(size, Size) else Size((size,) * WORLDS, False)


def product(sizes):
    total = as_size(1)
    for number, size in enumerate(sizes):
        total = total * size if number else size
    return total


def in_world(shape, world):
    return tuple(size.extents[world] for size in shape)


def agree(first, second):
    """Whether two shapes are the same at run time."""
    return [size.extents for size in first] == [size.extents for size in second]
