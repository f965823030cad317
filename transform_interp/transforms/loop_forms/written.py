"""Lets a converted op keep what the kernel's author gave it: its name, attributes and handles."""

from collections.abc import Collection
from dataclasses import dataclass

from mlir import ir

from ...ir.handles import Tracker


@dataclass(frozen=True)
class WrittenAs:
    """The name that an op has in the user's kernel; "" for scaffolding, which `match` skips."""

    name: str


def written_name(tracker: Tracker, op: ir.Operation) -> str:
    fact = tracker.fact(op, WrittenAs)
    return op.name if fact is None else fact.name


def take_over(
    tracker: Tracker, old: ir.Operation, new: ir.Operation, dropped: Collection[str] = ()
) -> None:
    """Erases `old`. `new` gets its location, its handles, and its attributes except `dropped`."""
    for key in old.attributes:
        if key not in dropped and key != "operandSegmentSizes":
            new.attributes[key] = old.attributes[key]
    new.location = old.location
    tracker.note(old, WrittenAs(written_name(tracker, old)))
    tracker.replace(old, [new])
