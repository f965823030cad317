"""Carries handles through upstream passes, which keep an op's location but little else."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from mlir import ir

from . import ops
from .handles import Tracker

_STAMP = "transform-interp handle "
# Passes also give an op's location to helper ops, so a handle follows only these changes of name.
BECOMES = {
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
        stamp(op, number)
    tracker.release_all()
    yield
    successors: list[list[ir.Operation]] = [[] for _ in stamped]
    generics: dict[int, list[ir.Operation]] = {}
    for op in ops.walk(module) if stamped else []:
        for number in take_stamps(op):
            name = stamped[number][1]
            if can_become(name, op.name):
                successors[number].append(op)
            elif name.startswith("linalg.") and op.name == "linalg.generic":
                generics.setdefault(number, []).append(op)
    for number, found in generics.items():
        if not successors[number] and len(found) == 1:  # the op was generalized
            successors[number] = found
    for (identity, _), new_ops in zip(stamped, successors):
        tracker.forward(identity, new_ops or (replaced or {}).get(identity.op, []))


def can_become(name: str, new_name: str) -> bool:
    return new_name in (name, BECOMES.get(name)) or (name, new_name) == _EMPTY_AS_ALLOCATION


def stamp(op: ir.Operation, number: int) -> None:
    op.location = ir.Location.name(f"{_STAMP}{number}", op.location)


def take_stamps(op: ir.Operation) -> list[int]:
    """Removes the stamps from the op's location, and returns their numbers."""
    numbers: list[int] = []
    op.location = _without_stamps(op.location, numbers)
    return list(dict.fromkeys(numbers))


def _without_stamps(location: ir.Location, numbers: list[int]) -> ir.Location:
    before = len(numbers)
    if location.is_a_name():
        name = location.name_str
        if name.startswith(_STAMP) and name[len(_STAMP) :].isdecimal():
            numbers.append(int(name[len(_STAMP) :]))
            return location.child_loc
        child = _without_stamps(location.child_loc, numbers)
        return ir.Location.name(name, child) if len(numbers) > before else location
    if location.is_a_callsite():  # the op was inlined, and is not the call
        callee = _without_stamps(location.callee, numbers)
        caller = _without_stamps(location.caller, calls := list[int]())
        has_changed = len(numbers) > before or calls
        return ir.Location.callsite(callee, [caller]) if has_changed else location
    parts = location.locations if location.is_a_fused() else []
    parts = [_without_stamps(part, numbers) for part in parts]
    return parts[0] if len(numbers) > before else location
