"""Handles, and the tracker that keeps them pointing at the right ops.

The bindings do not notice when an op is freed, so a rewrite erases, replaces and clones ops only
through the tracker.
"""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from mlir import ir

from ..support import limits
from ..support.errors import Refusal, Removed
from . import ops

Fact = TypeVar("Fact")


@dataclass(eq=False)
class Identity:
    """Stands for one op. After the op is duplicated, `successors` stand for the copies. After it
    is erased, `removed_by` names the statement responsible. If another program's passes left no
    trace of it, `lost` is the error for each handle that names it."""

    op: ir.Operation | None
    facts: dict[type, Any] = field(default_factory=dict)
    successors: list[Identity] = field(default_factory=list)
    removed_by: str = ""
    lost: Refusal | None = None


class CloneGroup:
    """Shared by a loop and all its copies, whether or not a handle names them."""


class Handle:
    """An ordered set of ops that follows them through rewrites."""

    def __init__(self, identities: list[Identity]) -> None:
        self._identities = identities
        self._removed_by = ""
        self._lost: Refusal | None = None

    def live(self) -> list[ir.Operation]:
        """The members that still exist."""
        if not all(identity.op is not None for identity in self._identities):
            self._follow()
        return [identity.op for identity in self._identities]

    def surviving(self) -> list[ir.Operation]:
        """Like `live`, but raises if any member was lost, since that may still be there."""
        members = self.live()
        if self._lost is not None:
            raise Refusal(self._lost.cause, *self._lost.notes)
        return members

    def losses(self) -> tuple[str, tuple[str, ...]]:
        """What removed the members, if none is left; and the error's lines, if any was lost."""
        removed_by = "" if self.live() else self._removed_by
        return removed_by, (self._lost.cause, *self._lost.notes) if self._lost else ()

    def members_or_empty(self) -> list[ir.Operation]:
        """Like `members`, but a handle that never named an op gives an empty list."""
        return self.members() if self.surviving() or self._removed_by else []

    def members(self) -> list[ir.Operation]:
        """Like `surviving`, but also raises if there are no members."""
        if members := self.surviving():
            return members
        if self._removed_by:
            raise Removed(f"what this handle named was removed by {self._removed_by}")
        raise Refusal("this handle names no op")

    def _follow(self) -> None:
        live: dict[Identity, None] = {}
        pending = self._identities[::-1]
        while pending:
            identity = pending.pop()
            pending += identity.successors[::-1]
            self._removed_by = identity.removed_by or self._removed_by
            self._lost = self._lost or identity.lost
            if identity.op is not None:
                live[identity] = None
        self._identities = sorted(live, key=lambda identity: ops.SOURCE_ORDER(identity.op))


class Tracker:
    def __init__(self) -> None:
        self.identities: dict[ir.Operation, Identity] = {}
        self.statement = ""  # the running statement, which errors name as the remover of an op
        self.sweeps = 0  # how often all the ops were given to passes
        self._added_ops = 0
        self._handles: weakref.WeakSet[Handle] = weakref.WeakSet()

    def handle(self, members: Iterable[ir.Operation]) -> Handle:
        handle = Handle([self._identity(op) for op in dict.fromkeys(members)])
        self._handles.add(handle)
        return handle

    def adopt(self, handle: Handle) -> None:
        """Counts a handle that was read from a suspended module among this tracker's."""
        self._handles.add(handle)

    def release_all(self) -> None:
        """Unregisters every identity, before passes that may replace any op."""
        self.identities.clear()
        self.sweeps += 1

    def save_handles(self) -> Callable[[], None]:
        """Returns a function that puts the handles back as they are now, and drops newer ones."""
        saved = weakref.WeakKeyDictionary({each: dict(vars(each)) for each in self._handles})
        added_ops = self._added_ops

        def restore() -> None:
            self._handles, self._added_ops = weakref.WeakSet(saved), added_ops
            for handle, fields in saved.items():
                vars(handle).update(fields)

        return restore

    def named(self) -> set[ir.Operation]:
        """The ops named by a handle that something still holds: a variable, or a directive."""
        return {op for handle in self._handles for op in handle.live()}

    def note(self, op: ir.Operation, fact: object) -> None:
        """Attach `fact` to the op and to all its future copies. An op has one fact of each type."""
        self._identity(op).facts[type(fact)] = fact

    def fact(self, op: ir.Operation, type_: type[Fact]) -> Fact | None:
        identity = self.identities.get(op)
        return None if identity is None else identity.facts.get(type_)

    def has_facts(self, op: ir.Operation) -> bool:
        return op in self.identities and bool(self.identities[op].facts)

    def noted(self, type_: type[Fact]) -> list[tuple[ir.Operation, Fact]]:
        """Every op with a fact of this type, in source order."""
        pairs = [(op, i.facts[type_]) for op, i in self.identities.items() if type_ in i.facts]
        return sorted(pairs, key=lambda pair: ops.SOURCE_ORDER(pair[0]))

    def clone(self, op: ir.Operation, *, named: bool = True) -> ir.Operation:
        """Copy `op` to the insertion point. A handle of a nested op also names that op's copy.

        A handle of `op` itself names the copy only if `named`.
        """
        originals = ops.walk(op)
        self.add_ops(len(originals))
        copy = op.clone().operation
        for original, duplicate in zip(originals, ops.walk(copy)):
            if original.name == "scf.for":
                group = self.fact(original, CloneGroup) or CloneGroup()
                self.note(original, group)
                self.note(duplicate, group)
            if named or original != op:
                self.add_successor(original, duplicate)
        return copy

    def check_op_limit(self, count: int) -> None:
        """Refuse early if `count` more ops would pass the limit."""
        if self._added_ops + count > limits.ADDED_OPS:
            raise Refusal(
                f"the schedule would add {self._added_ops + count:,} ops to the kernel, "
                f"over the limit of {limits.ADDED_OPS:,}"
            )

    def add_ops(self, count: int) -> None:
        self.check_op_limit(count)
        self._added_ops += count

    def add_successor(self, op: ir.Operation, other: ir.Operation) -> None:
        """Make whatever names `op` name `other` too."""
        if op in self.identities:
            self.forward(self.identities.pop(op), [op, other])

    def replace(self, op: ir.Operation, successors: list[ir.Operation]) -> None:
        """Erase `op`; whatever named it names `successors`."""
        if op in self.identities:
            self.forward(self.identities.pop(op), successors)
        self.erase(op)

    def supersede(self, op: ir.Operation, new: ir.Operation) -> None:
        """Replace `op` by `new`, and the uses of its results by the first results of `new`."""
        for result, replacement in zip(op.results, new.results):
            result.replace_all_uses_with(replacement)
        self.replace(op, [new])

    def erase(self, op: ir.Operation) -> None:
        for inner in ops.walk(op):
            if inner in self.identities:
                self.forward(self.identities.pop(inner), [])
        op.erase()

    def forward(self, identity: Identity, successors: list[ir.Operation]) -> None:
        """Hand an identity that is no longer registered over to `successors`."""
        if len(successors) == 1 and successors[0] not in self.identities:
            identity.op = successors[0]
            self.identities[successors[0]] = identity
            return
        identity.op = None
        identity.successors = [self._identity(op) for op in successors]
        identity.removed_by = "" if successors else self.statement
        for successor in identity.successors:
            successor.facts.update(identity.facts)

    def _identity(self, op: ir.Operation) -> Identity:
        if op not in self.identities:
            self.identities[op] = Identity(op)
        return self.identities[op]
