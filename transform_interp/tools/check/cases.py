"""Chooses the cases of a `check`: the user's inputs or small ones, and then the edges."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ...program.check_sites import RingLoop
from ...program.sizes import Inputs
from ...runtime import arrays, calls
from ...runtime.arrays import Array
from ...support.errors import ArgumentError, InputError
from ..measure.fitting import Choice
from ..measure.inputs import InputMaker
from . import edges
from .checked_kernel import Fault, KernelFault
from .coverage import NO_FIT, REFERENCE_FAULT, TOO_LARGE, TOO_SLOW, Coverage, Skip
from .edges import NOT_RUN, Dial

Trips = dict[str, set[int]]  # by ring
Limits = dict[int, int]  # by argument: the most that any element of an array of integers may be
Case = tuple[Inputs, tuple[tuple[int, int], ...]]  # sizes, and the items of its limits

_SMALL_SIZE, _TINY_SIZE = 11, 3
_MAX_OPERATIONS = 10**10
_MAX_BYTES = 1 << 28
_LARGEST_RAISED_INTEGER = 1 << 16
_LARGEST_TRIED_SIZE = 1 << 15
_SLOW_SECONDS = 1


class ReferenceFault(Exception):
    """The unscheduled kernel faults on a case, so the case says nothing about the schedule."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault

    def skip(self, case: Case) -> Skip:
        return Skip(REFERENCE_FAULT, case, str(self.fault).partition("\n")[0])


class Cases:
    """Hands each case to `run`, and notes in `coverage` what it wanted to run and could not."""

    def __init__(
        self,
        maker: InputMaker,
        seed: int,
        coverage: Coverage,
        run: Callable[[list[Array], Limits], Trips],
    ) -> None:
        self.maker, self.program, self.seed = maker, maker.program, seed
        self.coverage, self.run = coverage, run
        self.outcomes: dict[Case, Trips | Skip] = {}
        self.wishes: Choice = {}  # the sizes that each edge starts from
        self.slow_at: dict[Dial, int] = {}  # the search turns a dial no further

    def run_all(self) -> None:
        start, *others = edges.starting_sizes(self.program)
        base = self._run_first(start)
        for other in others if self.maker.defaulted else []:
            self._note(self._try(self.maker.wishes(_SMALL_SIZE, other), {}, {}))
        loops = self.program.ring_loops
        for loop in loops:
            self._run_predicted_edges(loop, base)
        for leaf in self.maker.leaves:
            for size in (0, 1):
                self._run_edge({leaf: size})
        for ring in dict.fromkeys(loop.ring for loop in loops):
            if not self._is_predictable(ring, base):
                self._search(ring)

    def _run_predicted_edges(self, loop: RingLoop, base: Inputs) -> None:
        wanted = self.coverage.rings[loop.ring].wanted
        for context in loop.nest():
            for fixed, trips in edges.predicted_edges(
                self.program.ring_sizes, context, loop.depth, base
            ):
                if context == loop.context and trips in edges.edge_trips(loop.depth):
                    wanted.add(trips)
                self._run_edge(fixed)

    def _is_predictable(self, ring: str, base: Inputs) -> bool:
        """A context covers one call of a function, and only the first run of an `scf.while`."""
        contexts = [loop.context for loop in self.program.ring_loops if loop.ring == ring]
        counted, rules = self.outcomes[base, ()], self.program.ring_sizes
        assert not isinstance(counted, Skip)
        predicted = [n for each in contexts for n in edges.predicted_trips(rules, each, base)]
        return all(contexts) and max(counted[ring], default=0) <= max(predicted, default=0)

    def _run_first(self, start: Choice) -> Inputs:
        """A fault here is the kernel's, unless sizes of our choosing may be what it objects to."""
        faults: list[ReferenceFault] = []
        for default, begun in self._first_sizes(start):
            case = self.maker.sizes(default, begun), ()
            if case in self.outcomes or (faults and self._too_much(case[0])):
                continue
            try:
                self.outcomes[case] = self.run(self.maker.make(case[0], self.seed), {})
            except ReferenceFault as found:
                faults.append(found)
                self.outcomes[case] = found.skip(case)
                if isinstance(found.fault, KernelFault) or self._steering_arrays():
                    continue
                break
            for skip in (each for each in self.outcomes.values() if isinstance(each, Skip)):
                self.coverage.skip(skip, replaced=True)
            self.wishes = self.maker.wishes(default, begun)
            return case[0]
        raise faults[0]

    def _first_sizes(self, start: Choice) -> Iterator[tuple[int | None, Choice]]:
        """A default for all sizes, and the exceptions to it, in the order in which to try them."""
        sizes = self.maker.varied(self.maker.wishes(_SMALL_SIZE, start), {})
        yield _SMALL_SIZE, start if sizes and not self._too_much(sizes) else {}
        # No size check sees an assertion that two sizes are equal, or an index in an array.
        yield max(start.values(), default=_SMALL_SIZE), {}
        if indices := [int(self.maker.given[n].max(initial=0)) for n in self._steering_arrays()]:
            yield max(indices) + 1, {}
        yield None, {}

    def _run_edge(self, fixed: Choice) -> None:
        outcome = self._try_hard(fixed, {})
        self._note(outcome)
        if isinstance(outcome, Skip) and outcome.reason == NO_FIT:
            self._note(self._try_near(fixed))

    def _try_near(self, values: Choice) -> Trips | Skip:
        """The next sizes that fit are an edge too."""
        sizes = {leaf: value for leaf, value in values.items() if leaf in self.wishes}
        rest = {leaf: size for leaf, size in self.wishes.items() if leaf not in sizes}
        scalars = {leaf: value for leaf, value in values.items() if leaf[0] == "scalar"}
        return self._try(sizes | rest, scalars, {})

    def _try_hard(self, fixed: Choice, limits: Limits) -> Trips | Skip:
        """If the case cannot run, try it with other sizes beside the `fixed` ones."""
        first = self._try(self.wishes, fixed, limits)
        if isinstance(first, Skip):
            for other in self._substitutes(first.reason, fixed, limits):
                if not isinstance(outcome := self._try(*other), Skip):
                    self.coverage.skip(first, replaced=True)
                    return outcome
        return first

    def _substitutes(
        self, reason: str, fixed: Choice, limits: Limits
    ) -> Iterator[tuple[Choice, Choice, Limits]]:
        wishes = self.wishes
        if reason in (TOO_LARGE, TOO_SLOW):
            yield {leaf: min(size, _TINY_SIZE) for leaf, size in wishes.items()}, fixed, limits
        if reason == REFERENCE_FAULT:
            # Sizes that were equal may have to stay so, and indices to shrink with their sizes.
            moved = {wishes[leaf]: value for leaf, value in fixed.items() if leaf in wishes}
            twins = {leaf: moved[size] for leaf, size in wishes.items() if size in moved} | fixed
            last = max(min(moved.values(), default=0) - 1, 0)
            lowered = dict.fromkeys(self._steering_arrays() if moved else [], last) | limits
            yield from ((wishes, f, most) for most in (limits, lowered) for f in (fixed, twins))

    def _try(self, wishes: Choice, fixed: Choice, limits: Limits) -> Trips | Skip:
        sizes = self.maker.varied(wishes, fixed)
        if sizes is None:
            return Skip(NO_FIT, tuple(fixed.items()))
        if (case := (sizes, tuple(limits.items()))) not in self.outcomes:
            self.outcomes[case] = self._run(case)
        return self.outcomes[case]

    def _run(self, case: Case) -> Trips | Skip:
        sizes, limits = case
        if reason := self._too_much(sizes):
            return Skip(reason, case)
        try:
            calls.result_shapes(self.program.sizes, sizes)
        except ArgumentError:
            return Skip(NO_FIT, case)
        try:
            inputs = self.maker.make(sizes, self.seed)
        except (InputError, ArgumentError):
            return Skip(TOO_LARGE, case)  # for the memory, or for an argument's type
        for number, limit in limits:
            inputs[number] = np.minimum(inputs[number], limit, out=inputs[number].copy())
        try:
            return self.run(inputs, dict(limits))
        except ReferenceFault as found:
            return found.skip(case)

    def _too_much(self, sizes: Inputs) -> str | None:
        size = 0
        for number, (spec, shape) in enumerate(zip(self.program.arguments, sizes)):
            if isinstance(shape, tuple):
                item = arrays.dtype_of(spec.dtypes[0]).itemsize
                size += item * math.prod(shape) if None in (spec.shape or ()) else 0
            elif shape and shape > max(int(self.maker.given[number]), _LARGEST_RAISED_INTEGER):
                return TOO_SLOW
        if size > _MAX_BYTES:
            return TOO_LARGE
        return TOO_SLOW if (self.program.sizes.operations(sizes) or 0) > _MAX_OPERATIONS else None

    def _note(self, outcome: Trips | Skip) -> None:
        if isinstance(outcome, Skip):
            self.coverage.skip(outcome, replaced=outcome.reason == NO_FIT)

    def _search(self, ring: str) -> None:
        """Where sizes do not tell a loop's trips, turn each dial and see what the loop does."""
        covered = self.coverage.rings[ring]
        covered.wanted.update(edges.edge_trips(covered.depth))
        for dial, limit in self._dials() if self.program.device is None else ():
            values = edges.edge_values(partial(self._probe, ring, dial), covered.depth, limit)
            while covered.missing and next(values, None) is not None:
                pass  # each probe is a case

    def _probe(self, ring: str, dial: Dial, value: int) -> int:
        """The most trips that the ring's loop makes with the dial at this value."""
        if value > self.slow_at.get(dial, value):
            return NOT_RUN
        started, (kind, number, *_) = time.monotonic(), dial[0]
        fixed = {} if kind == "limit" else dict.fromkeys(dial, value)
        outcome = self._try_hard(fixed, {} if fixed else {number: value})
        if isinstance(outcome, Skip) and outcome.reason == NO_FIT:
            outcome = self._try_near(fixed)
        if time.monotonic() - started > _SLOW_SECONDS:
            self.slow_at[dial] = value
        if not isinstance(outcome, Skip):
            return max(outcome[ring], default=NOT_RUN)
        if outcome.reason == REFERENCE_FAULT:  # the others only end the search
            self._note(outcome)
        return NOT_RUN

    def _dials(self) -> Iterator[tuple[Dial, int]]:
        """Each with its largest value. Integers only go down, or the kernel might not end."""
        leaves, steering_arrays = self.maker.leaves, self._steering_arrays()
        for number in sorted(self.program.steering):
            kind = "limit" if number in steering_arrays else "scalar"
            yield ((kind, number),), int(self.maker.given[number].max(initial=0))
        yield from (((leaf,), _LARGEST_TRIED_SIZE) for leaf in leaves)
        yield from [(tuple(leaves), _LARGEST_TRIED_SIZE)] if len(leaves) > 1 else []

    def _steering_arrays(self) -> list[int]:
        return [n for n in self.program.steering if self.program.arguments[n].shape is not None]
