"""A common view of `expand_shape` and `collapse_shape`, on tensors or on buffers."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from mlir import ir

from . import ops

MEMREF_RESHAPES = ("memref.expand_shape", "memref.collapse_shape")
TENSOR_RESHAPES = ("tensor.expand_shape", "tensor.collapse_shape")

T = TypeVar("T")


class Reshape:
    """`groups` lists, for each axis of the collapsed side, its axes in `expanded`."""

    def __init__(self, op: ir.Operation) -> None:
        self.op, self.source, self.expands = op, op.operands[0], op.name.endswith("expand_shape")
        self.expanded = op.result if self.expands else self.source
        self.groups = [[axis.value for axis in group] for group in op.attributes["reassociation"]]

    @property
    def sizes(self) -> ops.Mixed:
        """The sizes of an `expand_shape`'s result."""
        dynamic = iter(list(self.op.operands)[1:])
        return ops.mixed(self.op.attributes["static_output_shape"], dynamic)

    def grouped(self, per_axis: Sequence[T]) -> list[list[T]]:
        """`per_axis`, which has an item for each axis of `expanded`, split into the groups."""
        return [[per_axis[axis] for axis in group] for group in self.groups]

    def split_strides(self, outer: Sequence[T], one: T, times: Callable[[T, int], T]) -> list[T]:
        """The strides of `expanded`, from those of the collapsed side.

        `times(stride, axis)` multiplies by the size of an axis of `expanded`.
        """
        strides = [one] * self.expanded.type.rank
        for stride, group in zip(outer, self.groups):
            for axis in reversed(group):
                strides[axis], stride = stride, times(stride, axis)
        return strides
