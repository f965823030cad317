"""A bounded cache in which each key's value is computed once, however many threads ask for it."""

import os
import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class Abandoned(Exception):
    """The caller that claimed a key gave up, so another may try. It is not kept as a failure."""


class Once(Generic[Value]):
    """The least recently used values are dropped. Failures are never dropped."""

    def __init__(self, capacity: int, on_drop: Callable[[], None] = lambda: None) -> None:
        self.capacity, self._on_drop = capacity, on_drop
        self._made: OrderedDict[Hashable, Future[Value]] = OrderedDict()
        self._failed: dict[Hashable, Future[Value]] = {}
        self._reset()
        _all.add(self)

    def _reset(self) -> None:
        self._pending: dict[Hashable, Future[Value]] = {}
        self._changed = threading.Condition()

    def __len__(self) -> int:
        return len(self._made)

    def claim(self, key: Hashable, urgent: bool = True) -> tuple[Future[Value] | None, bool]:
        """The key's future, and whether the caller must now `settle` it.

        Unless `urgent`, a new key gets no future while `capacity` others are pending.
        """
        with self._changed:
            self.touch(key)
            future = self._made.get(key) or self._failed.get(key) or self._pending.get(key)
            if future is not None or (not urgent and len(self._pending) >= self.capacity):
                return future, False
            future = self._pending[key] = Future()
            return future, True

    def touch(self, key: Hashable) -> None:
        try:  # noqa: SIM105 - this is on the path of every call
            self._made.move_to_end(key)
        except KeyError:
            pass

    def settle(self, key: Hashable, outcome: Value | Exception) -> None:
        with self._changed:
            future = self._pending.pop(key)
            if isinstance(outcome, Exception):
                future.set_exception(outcome)
                if not isinstance(outcome, Abandoned):
                    self._failed[key] = future
            else:
                future.set_result(outcome)
                self._made[key] = future
                if len(self._made) > self.capacity:
                    self._made.popitem(last=False)
                    self._on_drop()
            self._changed.notify_all()

    def wait(self, timeout: float | None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: not self._pending, timeout)


_all: "weakref.WeakSet[Once[Any]]" = weakref.WeakSet()


def _forget_parents_work() -> None:
    for cache in _all:
        cache._reset()


os.register_at_fork(after_in_child=_forget_parents_work)
