"""The state of a walk through the kernel, and the loop that skips iterations which are alike.

A loop is walked in attempts. Each runs `period` iterations with a new symbol (`values.py`), and so
learns how often they repeat. A carried value is guessed to grow as it did in the last attempt, and
the guess counts only if the attempt ends one such step further. Tags rotate, so at first nothing
repeats; once the attempts themselves form a pattern, its length becomes the period, which the
loop's next run starts with.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...support import limits
from ...support.errors import KernelError
from .events import Event, append_repeated
from .values import Affine, Number, Symbol, Undetermined, Unknown, Value, at, fixed, present

ENDLESS = 1 << 62  # the trip count of a loop that only its body ends
_MAX_PATTERN, _MAX_PERIOD = 64, 512
_TOKENS = "tokens"

Variables = dict[Hashable, Value]


@dataclass
class _Attempt:
    events: list[Event]
    iterations: int
    growth: dict[Hashable, int]


@dataclass
class Walk:
    """`slots` hold the SSA values that matter, and `cells` what small buffers of integers hold."""

    slots: list[Value] = field(default_factory=list)
    cells: Variables = field(default_factory=lambda: {_TOKENS: 0})
    events: list[Event] = field(default_factory=list)
    unknown: dict[str, None] = field(default_factory=dict)
    periods: dict[Hashable, tuple[int, dict[Hashable, int]]] = field(default_factory=dict)
    level: int = 0
    walked: int = 0

    @contextmanager
    def apart(self) -> Iterator[list[Event]]:
        """Collects the events of the block in a list of their own."""
        outer, self.events = self.events, []
        try:
            yield self.events
        finally:
            self.events = outer

    def new_token(self) -> int:
        """The lowest number that is not in flight, so that tokens rotate as tags do."""
        taken = fixed(self.cells[_TOKENS])
        self.cells[_TOKENS] = taken | taken + 1
        return (~taken & taken + 1).bit_length()

    def release(self, token: int) -> None:
        if 0 < token <= (taken := fixed(self.cells[_TOKENS])).bit_length():
            self.cells[_TOKENS] = taken & ~(1 << token - 1)

    def loop(
        self,
        loop: Hashable,
        trips: int,
        carried: Sequence[int],
        body: Callable[[Number], bool],
        name: str,
    ) -> None:
        """Calls `body` with the number of an iteration. It returns whether the loop goes on."""
        self.walked = self.walked if self.level else 0  # the limit is for each nest
        done, history = 0, list[_Attempt]()
        period, growth = self.periods.get(loop, (1, {}))
        while done < trips:
            if trips - done < 2 * period:
                period, growth, history = 1, {}, []
            self.walked += period
            if self.walked > limits.ESTIMATED_ITERATIONS:
                limit = f"{limits.ESTIMATED_ITERATIONS:,} iterations that differ"
                raise KernelError(f"{name} takes the estimate past {limit}\nfix: use smaller sizes")
            symbol, before = Symbol(self.level, (trips - done) // period), self._read(carried)
            repeat = Affine(0, {symbol: 1})
            self._write(carried, _grown(before, growth, repeat))
            self.level += 1
            try:
                with self.apart() as events:
                    goes_on = all(body(repeat * period + done + n) for n in range(period))
            finally:
                self.level -= 1
            after = self._read(carried)
            is_alike = goes_on and after == _grown(before, growth, repeat + 1)
            count = symbol.count if is_alike else 1
            self._write(carried, {k: at(value, symbol, count - 1) for k, value in after.items()})
            symbol.count = 1  # it is 0 in what a while loop leaves behind
            if trips == ENDLESS and count > ENDLESS >> 16:
                raise Undetermined(Unknown("a condition that never fails"))
            append_repeated(self.events, events, count)
            if not goes_on:
                return
            done += count * period
            growth = _growth(before, after)
            if count > 1:
                self.periods[loop] = period, growth
            history.append(
                _Attempt(events, count * period, {k: n * count for k, n in growth.items()})
            )
            if pattern := _pattern(history, min(_MAX_PERIOD, (trips - done) // 2)):
                period, history = sum(attempt.iterations for attempt in pattern), []
                growth = {key: sum(a.growth.get(key, 0) for a in pattern) for key in after}

    def _read(self, carried: Sequence[int]) -> Variables:
        return {**self.cells, **{slot: self.slots[slot] for slot in carried}}

    def _write(self, carried: Sequence[int], variables: Variables) -> None:
        for slot in carried:
            self.slots[slot] = variables.pop(slot)
        self.cells = variables


def _grown(variables: Variables, growth: dict[Hashable, int], repeats: Number) -> Variables:
    grown = dict(variables)
    for key, step in growth.items():
        if step and key in grown and not isinstance(value := grown[key], Unknown):
            grown[key] = value + repeats * step
    return grown


def _growth(before: Variables, after: Variables) -> dict[Hashable, int]:
    growth = {}
    for key, old in before.items():
        if not (isinstance(old, Unknown) or isinstance(new := after[key], Unknown)):
            growth[key] = present(new) - present(old)
    return {key: step for key, step in growth.items() if step}


def _pattern(history: list[_Attempt], max_iterations: int) -> list[_Attempt]:
    """The last few attempts, if they are the same as those before them."""
    del history[: -2 * _MAX_PATTERN]
    for length in range(2, len(history) // 2 + 1):
        last = history[-length:]
        if history[-1] == history[-1 - length] and last == history[-2 * length : -length]:
            return last if sum(attempt.iterations for attempt in last) <= max_iterations else []
    return []
