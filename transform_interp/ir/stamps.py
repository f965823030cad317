"""Carries handles through upstream passes, which keep an op's location but little else."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from mlir import ir

from . import ops
from .handles import Tracker

_STAMP = "transform-interp handle "
# Passes also give an op's location to helper ops, so a handle follows only these changes of name.
_BECOMES = {
    **dict.fromkeys([*ops.TENSOR_ALLOCATIONS, "tensor.generate", "tensor.splat"], "memref.alloc"),
    **dict.fromkeys(["tensor.from_elements", "tensor.concat"], "memref.alloc"),
    "tensor.extract_slice": "memref.subview",
    "tensor.insert_slice": "memref.subview",
    "tensor.extract": "memref.load",
    "tensor.insert": "memref.store",
    "tensor.dim": "memref.dim",
    "tensor.cast": "memref.cast",
    "tensor.expand_shape": "memref.expand_shape",
    "tensor.collapse_shape": "memref.collapse_shape",
    "arith.constant": "memref.get_global",
}
_EMPTY_AS_ALLOCATION = "tensor.empty", "bufferization.alloc_tensor"


@contextmanager
def handles_preserved(
    tracker: Tracker,
    module: ir.Operation,
    replaced: Mapping[ir.Operation, list[ir.Operation]] | None = None,
) -> Iterator[None]:
    """Run any passes inside this block; afterwards handles name what their ops became.

    The block may note in `replaced` what took an op's place without taking its location, as the
    op that CSE keeps does.
    """
    stamped = [(identity, op.name) for op, identity in tracker.identities.items()]
    for number, op in enumerate(tracker.identities):
        op.location = ir.Location.name(f"{_STAMP}{number}", op.location)
    tracker.identities.clear()
    yield
    successors: list[list[ir.Operation]] = [[] for _ in stamped]
    generics: dict[int, list[ir.Operation]] = {}
    for op in ops.walk(module) if stamped else []:
        numbers: list[int] = []
        location = _without_stamps(op.location, numbers)
        if numbers:
            op.location = location
        for number in dict.fromkeys(numbers):
            name = stamped[number][1]
            if op.name in (name, _BECOMES.get(name)) or (name, op.name) == _EMPTY_AS_ALLOCATION:
                successors[number].append(op)
            elif name.startswith("linalg.") and op.name == "linalg.generic":
                generics.setdefault(number, []).append(op)
    for number, found in generics.items():
        if not successors[number] and len(found) == 1:  # the op was generalized
            successors[number] = found
    for (identity, _), new_ops in zip(stamped, successors):
        tracker.forward(identity, new_ops or (replaced or {}).get(identity.op, []))


def _without_stamps(location: ir.Location, numbers: list[int]) -> ir.Location:
    if location.is_a_name() and location.name_str.startswith(_STAMP):
        numbers.append(int(location.name_str[len(_STAMP) :]))
        return location.child_loc
    if location.is_a_fused() and location.locations:
        return [_without_stamps(part, numbers) for part in location.locations][0]  # noqa: RUF015
    return location
