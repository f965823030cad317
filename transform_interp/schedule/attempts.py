"""The bookkeeping of `try`: which blocks are running, and how to undo them.

A block is undone in the cheapest way that is exact. If it only asked questions, there is nothing to
undo. If it rewrote some functions, their saved copies come back (`transforms/checkpoint.py`).
Otherwise the compilation starts over, and skips the block.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from mlir import ir

from ..ir import ops
from ..ir.handles import Handle
from ..transforms.checkpoint import Checkpoint
from ..transforms.context import TransformContext
from ..transforms.deferred import Origin, StartOver
from .statements.declaration import Statement
from .values import Value


@dataclass
class _Open:
    key: str
    checkpoint: Checkpoint | None = None  # made before the first statement that changes anything


class Attempts:
    def __init__(self, context: TransformContext) -> None:
        self._context = context
        self._open: list[_Open] = []

    @contextmanager
    def running(self, key: str) -> Iterator[None]:
        self._open.append(_Open(key))
        try:
            yield
        finally:
            self._open.pop()

    @contextmanager
    def calling(self, statement: Statement, arguments: list[Value]) -> Iterator[None]:
        """Surrounds the work of each statement."""
        if statement.is_query:
            yield
            return
        context = self._context
        functions = _functions_of(arguments) if statement.is_built_in else None
        if unsaved := [each for each in self._open if each.checkpoint is None]:
            shared = Checkpoint(context)
            for each in unsaved:
                each.checkpoint = shared
        for checkpoint in {each.checkpoint for each in self._open if each.checkpoint}:
            checkpoint.will_change(functions)
        key = self._open[-1].key if self._open else None
        context.origin = Origin(key, frozenset(map(ops.symbol_name, functions or ())))
        if key is not None:
            context.tries_at.setdefault(context.call.place, set()).add(key)
        try:
            yield
        finally:
            context.origin = Origin()

    def undo(self, why: str) -> None:
        """Undoes the innermost block."""
        key, checkpoint = self._open[-1].key, self._open[-1].checkpoint
        if checkpoint is not None and not checkpoint.restore():
            raise StartOver({key: why})
        for each in self._open:
            if each.checkpoint is checkpoint:  # that block is back at its start too
                each.checkpoint = None
        self._context.refused_tries[key] = why


def _functions_of(arguments: list[Value]) -> set[ir.Operation] | None:
    """The functions that hold the arguments' ops. None if there are no handles, or other ops."""
    if not (handles := list(_handles_in(arguments))):
        return None
    functions = set()
    for op in {op if op.name == "func.func" else op.parent for h in handles for op in h.live()}:
        while op is not None and op.name != "func.func":
            op = op.parent
        functions.add(op)
    return None if None in functions else functions


def _handles_in(values: list[Value]) -> Iterator[Handle]:
    for value in values:
        if isinstance(value, list):
            yield from _handles_in(value)
        elif isinstance(value, Handle):
            yield value
