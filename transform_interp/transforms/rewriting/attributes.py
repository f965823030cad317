"""Keeps the attributes that a user put on allocations, copies and loops, when an op is rebuilt."""

from collections.abc import Iterator
from contextlib import contextmanager

from mlir import ir

from ...ir import ops
from ...ir.handles import Tracker

# Upstream's patterns and passes rebuild these ops, and some leave the attributes behind.
_REBUILT = (*ops.ALLOCATIONS, *ops.TENSOR_ALLOCATIONS, "memref.copy", "scf.for")
# The bindings list these, which are part of an op's meaning, together with the user's own.
_INHERENT = {
    *("operandSegmentSizes", "alignment", "memory_space", "unsignedCmp", "cast"),
    *("nofold", "static_low", "static_high", "static_offsets", "static_sizes", "static_strides"),
    *("restrict", "writable", "callee"),
    "bufferization.manual_deallocation",  # the buffer of a tensor is freed whatever this says
}


def discardable(op: ir.Operation) -> dict[str, ir.Attribute]:
    """The user's attributes on an allocation, a copy or a loop."""
    return {name: op.attributes[name] for name in op.attributes if name not in _INHERENT}


def inherit(new: ir.Operation, old: ir.Operation) -> None:
    for name, attribute in discardable(old).items():
        new.attributes[name] = attribute


class KeptAttributes(dict[str, ir.Attribute]):
    """What `attributes_kept` must put back on the op."""


@contextmanager
def attributes_kept(tracker: Tracker, module: ir.Operation) -> Iterator[None]:
    """The passes in this block must run under `handles_preserved`, which finds each op again."""
    for op in ops.walk(module):
        if op.name in _REBUILT and (attributes := discardable(op)):
            tracker.note(op, KeptAttributes(attributes))
    yield
    for op, kept in tracker.noted(KeptAttributes):
        for name, attribute in kept.items():
            op.attributes[name] = attribute
        tracker.note(op, KeptAttributes())
