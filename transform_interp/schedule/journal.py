"""Lets a schedule stop in the middle, and go on in another process.

Given its params, a schedule's course depends only on what it learns from the kernel and the target:
a statement's result, a handle's members. The journal lists those answers. To go on, the schedule
is evaluated again from its start, with the answers in place of the work, until they run out:

    k = tile(mm, [0, 0, 8])      the answer is the handle, and nothing is tiled
    bufferize()                  no answer is left, so this and all that follows really runs
    unroll(k, 2)

So it may stop inside any function, loop or expression, and none of those needs a stored form.
"""

import weakref
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..ir.handles import Handle
from ..support.errors import Place, ScheduleError
from .values import Value


@dataclass(frozen=True)
class Answer:
    line: int
    value: Value = None


class Journal:
    def __init__(self, is_recording: bool = False, known: Iterable[Answer] = ()) -> None:
        self.is_recording = is_recording
        self._known, self._recorded = deque(known), list[Answer]()

    def ask(self, place: Place, work: Callable[[], Value]) -> Value:
        if self._known:
            if (answer := self._known.popleft()).line != place.line:
                cause = "the suspended module is damaged: its record does not fit this statement"
                raise ScheduleError(cause, place)
            return answer.value
        value = work()
        if self.is_recording:
            self._recorded.append(Answer(place.line, _weakly(value)))
        return value

    @property
    def is_replaying(self) -> bool:
        return bool(self._known)

    def __len__(self) -> int:
        return len(self._recorded)

    def amend(self, count: int, value: Value) -> None:
        """Forgets all but `count` answers, and changes the last of those. That is for a `try` whose
        block was undone, so that a replay skips the block."""
        if self.is_recording:
            self._recorded[count - 1 :] = [Answer(self._recorded[count - 1].line, value)]

    def answers(self) -> list[Answer]:
        """A handle that nothing holds any more is empty here, since nothing can ask about it."""
        return [Answer(answer.line, _strongly(answer.value)) for answer in self._recorded]


def _weakly(value: Value) -> object:
    """The journal must not hold handles, as a clean-up spares the ops of those that are held."""
    if isinstance(value, list):
        return list(map(_weakly, value))
    return weakref.ref(value) if isinstance(value, Handle) else value


def _strongly(value: object) -> Value:
    if isinstance(value, list):
        return list(map(_strongly, value))
    return value() or Handle([]) if isinstance(value, weakref.ref) else value
