"""A linalg op of static sizes as a formula, which can be rewritten without touching the IR.

    result[i, j] = compute(a[i, k], b[j, k]), summed over k

The first `rank` dimensions are the result's axes, in order, and the others are reductions. No
dimension and no axis has size 1. A formula reads a tensor in any shape that has the same elements
in row-major order, so reshapes do not appear in it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from operator import mul

from mlir import ir

from ...ir.structured import Subscript

Shape = tuple[int, ...]
# Emits the body, given an element of each input, the accumulator, and the value of each index.
Compute = Callable[[Sequence[ir.Value], ir.Value, Sequence[ir.Value]], ir.Value]


def plain(dimensions: Sequence[int]) -> tuple[Subscript, ...]:
    return tuple(Subscript({d: 1}) for d in dimensions)


def substituted(subscript: Subscript, values: Sequence[Subscript]) -> Subscript:
    """The subscript with `values[d]` in place of each dimension `d`."""
    coefficients: dict[int, int] = {}
    offset = subscript.offset
    for dimension, factor in subscript.coefficients.items():
        offset += factor * values[dimension].offset
        for d, c in values[dimension].coefficients.items():
            coefficients[d] = coefficients.get(d, 0) + factor * c
    return Subscript({d: c for d, c in coefficients.items() if c}, offset)


@dataclass(frozen=True)
class Read:
    """An element of `value`, viewed as `shape`. A scalar has no axes."""

    value: ir.Value
    shape: Shape = ()
    subscripts: tuple[Subscript, ...] = ()

    @property
    def dimensions(self) -> list[int]:
        """The dimensions that it depends on, from its slowest axis to its fastest."""
        return list(dict.fromkeys(d for s in self.subscripts for d in s.coefficients))

    def at(self, values: Sequence[Subscript]) -> Read:
        return replace(self, subscripts=tuple(substituted(s, values) for s in self.subscripts))


@dataclass(frozen=True)
class Formula:
    extents: Shape
    rank: int
    element: ir.Type
    inputs: tuple[Read, ...]
    compute: Compute
    initial: Read | None = None  # where a reduction starts
    indices: tuple[Subscript, ...] = ()  # what the body asks of `linalg.index`
    size: int = 0  # the number of ops in the body
    commutes: bool = True
    is_product: bool = False  # it is a contraction or a convolution
    origins: tuple[ir.Operation, ...] = ()  # the ops whose work it does

    @property
    def shape(self) -> Shape:
        return self.extents[: self.rank]

    @property
    def reduces(self) -> bool:
        return self.initial is not None

    @property
    def is_copy(self) -> bool:
        return self.compute is first_input

    @property
    def reads(self) -> tuple[Read, ...]:
        return self.inputs if self.initial is None else (*self.inputs, self.initial)

    def is_whole(self, read: Read) -> bool:
        """Whether each iteration reads an element of its own, and each element is read."""
        dimensions = [s.dimension for s in read.subscripts]
        return len(dimensions) == len(self.extents) == len(set(dimensions) - {None})

    def rewritten(
        self, extents: Shape, rank: int, values: Sequence[Subscript], read: Callable[[Read], Read]
    ) -> Formula:
        return replace(
            self,
            extents=extents,
            rank=rank,
            inputs=tuple(map(read, self.inputs)),
            initial=self.initial and read(self.initial),
            indices=tuple(substituted(index, values) for index in self.indices),
        )


def first_input(elements: Sequence[ir.Value], _: ir.Value, __: Sequence[ir.Value]) -> ir.Value:
    return elements[0]


def copy_of(read: Read, shape: Shape, element: ir.Type) -> Formula:
    return Formula(shape, len(shape), element, (read,), first_input)


def permuted(formula: Formula, order: Sequence[int]) -> Formula:
    """Dimension `n` is the old `order[n]`. Those that `order` leaves out follow, as they were."""
    order = [*order, *(d for d in range(len(formula.extents)) if d not in order)]
    values = plain([order.index(d) for d in range(len(order))])
    extents = tuple(formula.extents[d] for d in order)
    return formula.rewritten(extents, formula.rank, values, lambda read: read.at(values))


def split(formula: Formula, dimension: int, sizes: Shape) -> Formula:
    """Replaces a dimension by several, whose sizes multiply to its extent."""
    more = len(sizes) - 1
    parts = range(dimension, dimension + len(sizes))
    values = list(plain([d + more * (d > dimension) for d in range(len(formula.extents))]))
    values[dimension] = Subscript({d: math.prod(sizes[n + 1 :]) for n, d in enumerate(parts)})

    def read(old: Read) -> Read:
        shape: list[int] = []
        subscripts: list[Subscript] = []
        for size, subscript in zip(old.shape, old.subscripts):
            is_split = subscript.dimension == dimension
            shape += sizes if is_split else [size]
            subscripts += plain(parts) if is_split else [substituted(subscript, values)]
        return Read(old.value, tuple(shape), tuple(subscripts))

    extents = (*formula.extents[:dimension], *sizes, *formula.extents[dimension + 1 :])
    return formula.rewritten(
        extents, formula.rank + more * (dimension < formula.rank), values, read
    )


def joined(formula: Formula, outer: int) -> Formula | None:
    """Makes one dimension of `outer` and the next, if they are neighbours wherever they occur."""
    inner, size = outer + 1, formula.extents[outer + 1]

    def in_step(subscript: Subscript) -> bool:
        return subscript.coefficients.get(outer, 0) == subscript.coefficients.get(inner, 0) * size

    def seam(read: Read) -> int | None:
        pairs = list(pairwise(s.dimension for s in read.subscripts))
        return pairs.index((outer, inner)) if (outer, inner) in pairs else None

    others = list(formula.indices)
    for old in formula.reads:
        axis = seam(old)
        others += old.subscripts if axis is None else _without_pair(old.subscripts, axis)
    if inner == formula.rank or not all(map(in_step, others)):
        return None
    values = list(plain([d - (d > outer) for d in range(len(formula.extents))]))
    values[outer] = Subscript({})

    def read(old: Read) -> Read:
        new, axis = old.at(values), seam(old)
        if axis is None:
            return new
        subscripts = (*new.subscripts[:axis], *new.subscripts[axis + 1 :])
        return Read(old.value, _join(old.shape, axis), subscripts)

    rank = formula.rank - (outer < formula.rank)
    return formula.rewritten(_join(formula.extents, outer), rank, values, read)


def _without_pair(subscripts: tuple[Subscript, ...], axis: int) -> tuple[Subscript, ...]:
    return subscripts[:axis] + subscripts[axis + 2 :]


def _join(shape: Shape, axis: int) -> Shape:
    return (*shape[:axis], shape[axis] * shape[axis + 1], *shape[axis + 2 :])


def pieces(shape: Shape, other: Shape) -> list[Shape] | None:
    """How to cut each axis of `shape` so that it also has a cut wherever `other` has one."""
    own = [1, *accumulate(shape, mul)]
    cuts = sorted({*own, *accumulate(other, mul)})
    if any(later % earlier for earlier, later in pairwise(cuts)):
        return None
    return [
        tuple(later // earlier for earlier, later in pairwise(cuts) if start <= earlier < end)
        for start, end in pairwise(own)
    ]


def with_input_cut(formula: Formula, number: int, other: Shape) -> Formula | None:
    """Splits dimensions, so that read `number` has a cut wherever the shape `other` has one."""
    while (cut := pieces(formula.reads[number].shape, other)) is not None:
        axis = next((axis for axis, sizes in enumerate(cut) if len(sizes) > 1), None)
        if axis is None:
            return formula
        if (dimension := formula.reads[number].subscripts[axis].dimension) is None:
            return None
        formula = split(formula, dimension, cut[axis])
    return None


def with_result_shape(formula: Formula, shape: Shape) -> Formula:
    """`shape` must have a cut wherever the result has one."""
    for dimension, sizes in reversed(list(enumerate(pieces(formula.shape, shape) or ()))):
        formula = split(formula, dimension, sizes)
    return formula


def merged(consumer: Formula, number: int, producer: Formula) -> Formula:
    """The consumer, computing its input `number` itself. The producer has no reduction."""
    at = consumer.inputs[number].subscripts
    reads = tuple(read.at(at) for read in producer.inputs)
    end, asked = number + len(reads), len(consumer.indices)

    def compute(elements: Sequence[ir.Value], old: ir.Value, index: Sequence[ir.Value]) -> ir.Value:
        element = producer.compute(elements[number:end], old, index[asked:])
        return consumer.compute([*elements[:number], element, *elements[end:]], old, index[:asked])

    return replace(
        consumer,
        inputs=(*consumer.inputs[:number], *reads, *consumer.inputs[number + 1 :]),
        compute=consumer.compute if producer.is_copy else compute,
        indices=(*consumer.indices, *(substituted(index, at) for index in producer.indices)),
        size=consumer.size + producer.size,
        origins=consumer.origins if producer.is_copy else (*consumer.origins, *producer.origins),
    )


def is_expressible(formula: Formula) -> bool:
    """Whether linalg accepts it: an axis with a plain subscript must have that extent."""
    return all(
        s.dimension is None or size == formula.extents[s.dimension]
        for read in formula.reads
        for size, s in zip(read.shape, read.subscripts)
    )
