"""Saves a compilation's state, so that what some statements did can be undone.

Only the functions that are about to change are copied, so the cost does not grow with the module.
That is enough for a statement that rewrites the functions in which its arguments lie. If anything
has happened that reaches further, such as a pass, `restore` says that it cannot undo it.
"""

import copy
from collections.abc import Iterable
from typing import Any

from mlir import ir

from ..ir import op_models, ops
from ..ir.handles import Identity
from .context import TransformContext


class Checkpoint:
    def __init__(self, context: TransformContext) -> None:
        self._context, self._outline = context, _outline(context)
        self._functions: dict[ir.Operation, _SavedFunction] = {}
        self._restore_handles = context.tracker.save_handles()
        self._containers = _saved_containers([*context.containers(), op_models.added_models()])
        self._is_complete = True

    def will_change(self, functions: Iterable[ir.Operation] | None) -> None:
        """Call this before each change. None stands for a change that may reach anywhere."""
        self._is_complete = self._is_complete and functions is not None and self._is_local()
        for function in functions if functions and self._is_complete else ():
            if function not in self._functions:
                self._functions[function] = _SavedFunction(self._context, function)

    def restore(self) -> bool:
        """Undoes the changes, and returns True, or else does nothing. It works only once."""
        if not self._is_complete or not self._is_local():
            return False
        for saved in self._functions.values():
            saved.restore()
        self._restore_handles()
        for container, content in self._containers:
            container.clear()
            (container.extend if isinstance(container, list) else container.update)(content)
        return True

    def _is_local(self) -> bool:
        return _outline(self._context) == self._outline


def _outline(context: TransformContext) -> list[object]:
    """What a change inside of functions leaves as it is. Ops count by their addresses, since
    these may have been freed by the time of the comparison."""
    members = [hash(op) for op in (context.entry, *ops.children(ops.body(context.module)))]
    attributes = {name: context.module.attributes[name] for name in context.module.attributes}
    return [context.tracker.sweeps, context.on_tensors, members, attributes]


class _SavedFunction:
    def __init__(self, context: TransformContext, function: ir.Operation) -> None:
        self.tracker, self.function = context.tracker, function
        self.copy = function.clone(ip=False).operation
        tracked = enumerate(map(self.tracker.identities.get, ops.walk(function)))
        self.identities = [(n, each, dict(each.facts)) for n, each in tracked if each is not None]

    def restore(self) -> None:
        """Swaps the bodies, so that the function stays the same op."""
        function, identities = self.function, self.tracker.identities
        for op in ops.walk(function):
            identities.pop(op, Identity(None)).op = None
        changed, original = ops.blocks(function), ops.blocks(self.copy)
        for blocks, owner in (changed, self.copy), (original, function):
            for block in blocks:
                block.append_to(owner.regions[0])
        for name in list(function.attributes):
            del function.attributes[name]
        for name in self.copy.attributes:
            function.attributes[name] = self.copy.attributes[name]
        restored = ops.walk(function)
        for number, identity, facts in self.identities:
            vars(identity).update(vars(Identity(restored[number], facts)))
            identities[restored[number]] = identity


def _saved_containers(roots: list[Any]) -> list[tuple[Any, Any]]:
    """Each list, set, dict and object that `roots` lead to, with a shallow copy of its content.

    They are restored in place, since a recorded directive may refer to any of them.
    """
    saved, seen, pending = [], set(), list(roots)
    while pending:
        if id(item := pending.pop()) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, list | set | dict):
            saved.append((item, copy.copy(item)))
        if isinstance(item, list | tuple | dict):
            pending += item.values() if isinstance(item, dict) else item
        if _is_feature_state(item):
            pending.append(vars(item))
    return saved


def _is_feature_state(item: object) -> bool:
    """The tracker saves its own objects, and the syntax tree never changes."""
    owned_elsewhere = "mlir.", "transform_interp.ir.", "transform_interp.language."
    is_data = hasattr(item, "__dict__") and not callable(item)
    is_foreign = type(item).__module__.startswith(owned_elsewhere)
    return is_data and not is_foreign and not isinstance(item, TransformContext)
