"""Collects the calls of statements that a suspended module stores, to make them again later.

Of a statement that calls others, only the inner calls that left work for later are kept: if
`ring_for` calls `stage` and `multibuffer`, then resuming must not stage a second time.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..language import syntax
from ..support.errors import Refusal
from ..transforms.context import NeedsBuffers, TransformContext
from .values import Value


@dataclass(frozen=True)
class KeptCall:
    """`callers` ends with the schedule's call: of `name`, or of a statement that called that."""

    callers: list[syntax.Call]
    name: str
    arguments: list[tuple[str, Value]]


class KeptCalls(list[KeptCall]):
    """In `context.state`."""


@contextmanager
def kept_if_needed(context: TransformContext, call: KeptCall, is_built_in: bool) -> Iterator[None]:
    """Surrounds a statement's work. Those of ours that are kept can all be repeated."""
    kept, outer_is_replayed = context.state(KeptCalls), context.is_replayed
    count, before = len(kept), None if is_built_in else str(context.module)

    def check_repeatable() -> None:
        if before is not None and before != str(context.module):
            cause = (
                "it cannot be suspended, as it changes the kernel and also leaves work for later"
            )
            raise Refusal(cause, fix="write it after bufferize(), or split it into two statements")

    context.is_replayed = False
    try:
        yield
    except NeedsBuffers:
        check_repeatable()
        del kept[count:]
        raise
    if context.is_replayed:
        check_repeatable()
        kept[count:] = [call]
    context.is_replayed = outer_is_replayed
