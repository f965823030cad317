"""A common view of `tensor.extract_slice`, `tensor.insert_slice` and `memref.subview`."""

from __future__ import annotations

from mlir import ir

from . import ops

SLICES = ("tensor.extract_slice", "memref.subview")


class Slice:
    """`part` is the slice of `whole`; `kept` lists the dimensions of `whole` that it still has."""

    def __init__(self, op: ir.Operation) -> None:
        self.op = op
        operands = iter(list(op.operands))
        self.part = next(operands) if op.name.endswith("insert_slice") else op.result
        self.whole = next(operands)
        self.offsets = ops.mixed(op.attributes["static_offsets"], operands)
        self.sizes = ops.mixed(op.attributes["static_sizes"], operands)
        self.strides = ops.mixed(op.attributes["static_strides"], operands)
        self.kept = self._kept_dimensions()

    @staticmethod
    def of(value: ir.Value) -> Slice | None:
        op = ops.producer(value, *SLICES)
        return None if op is None else Slice(op)

    @property
    def is_dense(self) -> bool:
        return all(ops.constant(stride) == 1 for stride in self.strides)

    def _kept_dimensions(self) -> list[int]:
        shape = self.part.type.shape
        kept: list[int] = []
        for dimension, size in enumerate(self.op.attributes["static_sizes"]):
            if len(kept) < len(shape) and size == shape[len(kept)]:
                kept.append(dimension)
        return kept


def padding(pad: ir.Operation) -> tuple[ops.Mixed, ops.Mixed]:
    """The low and high amounts of a `tensor.pad`."""
    operands = iter(list(pad.operands)[1:])
    low = ops.mixed(pad.attributes["static_low"], operands)
    return low, ops.mixed(pad.attributes["static_high"], operands)
