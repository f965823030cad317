"""Chooses the cases of a `check`: the user's inputs or small ones, and then the edge cases."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from ...program.check_sites import RingLoop
from ...program.sizes import Inputs
from ...runtime import arrays, calls
from ...runtime.arrays import Array
from ...runtime.gpu.tensor_maps import ALIGNMENT
from ...support.errors import ArgumentError, InputError
from ..measure.fitting import LeafValues
from ..measure.inputs import InputMaker
from . import edges, variations
from .checked_kernel import Fault, KernelFault
from .coverage import NO_FIT, REFERENCE_FAULT, TOO_LARGE, TOO_SLOW, Coverage, Skip
from .edges import NOT_RUN, LeafGroup

Trips = dict[str, set[int]]  # the trip counts of each ring's loop
Limits = dict[int, int]  # by argument: the maximum for the elements of an integer array
Case = tuple[Inputs, tuple[tuple[int, int], ...]]  # sizes, and the items of its limits

_SMALL_SIZE, _TINY_SIZE = 11, 3
_MAX_OPERATIONS = 10**10
_MAX_BYTES = 1 << 28
_MAX_RAISED_INTEGER = 1 << 16
_MAX_TRIED_SIZE = 1 << 15
_SLOW_SECONDS = 1


class ReferenceFault(Exception):
    """The unscheduled kernel faults on a case, so the case says nothing about the schedule."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault

    def skip(self, case: Case) -> Skip:
        return Skip(REFERENCE_FAULT, case, str(self.fault).partition("\n")[0])


@dataclass
class Cases:
    """Passes each case to `run`, and records in `coverage` the cases that could not run."""

    maker: InputMaker
    seed: int
    coverage: Coverage
    run: Callable[[list[Array], Limits, str | None], Trips]  # also takes what was changed

    def __post_init__(self) -> None:
        self.program = program = self.maker.program
        # The arrays whose elements determine control flow or indices.
        self.index_arrays = [n for n in program.steering if program.arguments[n].shape is not None]
        self.outcomes: dict[Case, Trips | Skip] = {}
        self.preferred: LeafValues = {}  # the sizes that each edge case starts from
        self.slow_at: dict[LeafGroup, int] = {}  # the search tries no larger value for the group
        self.faulted: list[Skip] = []  # the cases of the current search that could not run

    def run_all(self) -> None:
        start, *others = edges.starting_sizes(self.program)
        base = self._run_first(start)
        for other in others if self.maker.defaulted else []:
            self._record_skip(self._try(self.maker.preferred(_SMALL_SIZE, other), {}, {}))
        loops = self.program.ring_loops
        for loop in loops:
            self._run_predicted_edges(loop, base)
        for leaf in self.maker.leaves:
            for size in (0, 1):
                self._run_edge({leaf: size})
        searched = [n for n in dict.fromkeys(o.ring for o in loops) if self._needs_search(n, base)]
        for ring in searched:
            self._search(ring)
        self._run_aligned()
        self._vary_elements(base, [loop for loop in loops if loop.ring in searched])

    def _run_aligned(self) -> None:
        """Repeats each case that TMA could not take, with its sizes rounded up so that it can."""
        for sizes in [sizes for cases in self.coverage.unmapped.values() for sizes in cases]:
            arrays_ = (spec for spec in self.program.arguments if spec.shape is not None)
            items = [arrays.dtype_of(spec.dtypes[0]).itemsize for spec in arrays_]
            step = ALIGNMENT // min(items, default=1)
            shapes: Any = sizes
            values = {leaf: shapes[leaf[1]][leaf[2]] for leaf in self.maker.leaves}
            self._try({leaf: size + -size % step for leaf, size in values.items()}, {}, {})

    def _vary_elements(self, base: Inputs, searched: list[RingLoop]) -> None:
        """Runs cases in which conditions on data fail, and in which inner loops are empty."""
        inputs, varied = self.maker.make(base, self.seed), []
        if self.coverage.conditions or any(not (o.context or o.is_fixed) for o in searched):
            left_to_us = [n for n in range(len(inputs)) if n not in self.maker.given]
            varied.append(variations.with_zeros(inputs, left_to_us))
        if any(loop.spanned > 1 for loop in searched):
            varied.append(variations.with_empty_runs(inputs, self.index_arrays))
        for changed, arguments in chain(*varied):
            try:
                self.run(arguments, {}, changed)
            except ReferenceFault:
                self.coverage.skip(Skip(REFERENCE_FAULT, changed), replaced=True)

    def _run_predicted_edges(self, loop: RingLoop, base: Inputs) -> None:
        wanted, rules = self.coverage.rings[loop.ring].wanted, self.program.ring_sizes
        for context in loop.nest():
            for fixed, trips in edges.predicted_edges(rules, context, loop.depth, base):
                is_whole = context == loop.context and not loop.is_part
                if is_whole and trips in edges.edge_trips(loop.depth):
                    wanted.add(trips)
                self._run_edge(fixed)

    def _needs_search(self, ring: str, base: Inputs) -> bool:
        """Whether the trip counts of the ring's loops are not known to follow from sizes.

        A context covers only one call of a function, and the first iteration of an `scf.while`.
        """
        loops = [loop for loop in self.program.ring_loops if loop.ring == ring and not loop.is_part]
        if not (contexts := [loop.context for loop in loops if not loop.is_fixed]):
            return False
        counted, rules = self.outcomes[base, ()], self.program.ring_sizes
        assert not isinstance(counted, Skip)
        predicted = [n for context in contexts for n in edges.predicted_trips(rules, context, base)]
        return not all(contexts) or max(counted[ring], default=0) > max(predicted, default=0)

    def _run_first(self, start: LeafValues) -> Inputs:
        """Run the first case. If our choice of sizes may have caused a fault, try other sizes."""
        faults: list[ReferenceFault] = []
        for default, overrides in self._first_sizes(start):
            case = self.maker.sizes(default, overrides), ()
            if case in self.outcomes or (faults and self._skip_reason(case[0])):
                continue
            try:
                self.outcomes[case] = self.run(self.maker.make(case[0], self.seed), {}, None)
            except ReferenceFault as error:
                faults.append(error)
                self.outcomes[case] = error.skip(case)
                if isinstance(error.fault, KernelFault) or self.index_arrays:
                    continue
                break
            for skip in (o for o in self.outcomes.values() if isinstance(o, Skip)):
                self.coverage.skip(skip, replaced=True)
            self.preferred = self.maker.preferred(default, overrides)
            return case[0]
        raise faults[0]

    def _first_sizes(self, start: LeafValues) -> Iterator[tuple[int | None, LeafValues]]:
        """Pairs of a default size and the sizes that override it, in the order to try them."""
        sizes = self.maker.varied(self.maker.preferred(_SMALL_SIZE, start), {})
        yield _SMALL_SIZE, start if sizes and not self._skip_reason(sizes) else {}
        # No size check sees an assertion that two sizes are equal, or an index in an array.
        yield max(start.values(), default=_SMALL_SIZE), {}
        if indices := [int(self.maker.given[n].max(initial=0)) for n in self.index_arrays]:
            yield max(indices) + 1, {}
        yield None, {}

    def _run_edge(self, fixed: LeafValues) -> None:
        outcome = self._try_or_substitute(fixed, {})
        self._record_skip(outcome)
        if isinstance(outcome, Skip) and outcome.reason == NO_FIT:
            self._record_skip(self._try_near(fixed))

    def _try_near(self, values: LeafValues) -> Trips | Skip:
        """Try the accepted sizes that are nearest to `values`, as they are an edge case too."""
        sizes = {leaf: value for leaf, value in values.items() if leaf in self.preferred}
        others = {leaf: size for leaf, size in self.preferred.items() if leaf not in sizes}
        scalars = {leaf: value for leaf, value in values.items() if leaf[0] == "scalar"}
        return self._try(sizes | others, scalars, {})

    def _try_or_substitute(self, fixed: LeafValues, limits: Limits) -> Trips | Skip:
        """Try a case. If it cannot run, try substitutes that keep the `fixed` values."""
        first = self._try(self.preferred, fixed, limits)
        if isinstance(first, Skip):
            for other in self._substitutes(first.reason, fixed, limits):
                if not isinstance(outcome := self._try(*other), Skip):
                    self.coverage.skip(first, replaced=True)
                    return outcome
        return first

    def _substitutes(
        self, reason: str, fixed: LeafValues, limits: Limits
    ) -> Iterator[tuple[LeafValues, LeafValues, Limits]]:
        sizes = self.preferred
        if reason in (TOO_LARGE, TOO_SLOW):
            yield {leaf: min(size, _TINY_SIZE) for leaf, size in sizes.items()}, fixed, limits
        if reason == REFERENCE_FAULT:
            # Sizes that were equal may have to stay equal, and indices to shrink with the sizes.
            new_size = {sizes[leaf]: value for leaf, value in fixed.items() if leaf in sizes}
            kept_equal = {leaf: new_size[n] for leaf, n in sizes.items() if n in new_size} | fixed
            max_index = max(min(new_size.values(), default=0) - 1, 0)
            lowered = dict.fromkeys(self.index_arrays if new_size else [], max_index) | limits
            for new_limits in (limits, lowered):
                yield sizes, fixed, new_limits
                yield sizes, kept_equal, new_limits
            if new_size:  # or one array may have to be as long as another
                yield sizes, dict.fromkeys(sizes, min(new_size.values())) | fixed, lowered

    def _try(self, preferred: LeafValues, fixed: LeafValues, limits: Limits) -> Trips | Skip:
        sizes = self.maker.varied(preferred, fixed)
        if sizes is None:
            return Skip(NO_FIT, tuple(fixed.items()))
        if (case := (sizes, tuple(limits.items()))) not in self.outcomes:
            self.outcomes[case] = self._run(case)
        return self.outcomes[case]

    def _run(self, case: Case) -> Trips | Skip:
        sizes, limits = case
        if reason := self._skip_reason(sizes):
            return Skip(reason, case)
        try:
            calls.result_shapes(self.program.sizes, sizes)
        except ArgumentError:
            return Skip(NO_FIT, case)
        try:
            inputs = self.maker.make(sizes, self.seed)
        except (InputError, ArgumentError):
            return Skip(TOO_LARGE, case)  # too large for the memory, or for an argument's type
        for number, limit in limits:
            inputs[number] = np.minimum(inputs[number], limit, out=inputs[number].copy())
        try:
            return self.run(inputs, dict(limits), None)
        except ReferenceFault as error:
            return error.skip(case)

    def _skip_reason(self, sizes: Inputs) -> str | None:
        """TOO_LARGE or TOO_SLOW, if a case of these sizes should be skipped."""
        size = 0
        for number, (spec, shape) in enumerate(zip(self.program.arguments, sizes)):
            if isinstance(shape, tuple):
                item = arrays.dtype_of(spec.dtypes[0]).itemsize
                size += item * math.prod(shape) if None in (spec.shape or ()) else 0
            elif shape and shape > max(int(self.maker.given[number]), _MAX_RAISED_INTEGER):
                return TOO_SLOW
        if size > _MAX_BYTES:
            return TOO_LARGE
        return TOO_SLOW if (self.program.sizes.operations(sizes) or 0) > _MAX_OPERATIONS else None

    def _record_skip(self, outcome: Trips | Skip) -> None:
        if isinstance(outcome, Skip):
            self.coverage.skip(outcome, replaced=outcome.reason == NO_FIT)

    def _search(self, ring: str) -> None:
        """Where sizes do not determine a loop's trip count, vary the inputs and observe it."""
        covered = self.coverage.rings[ring]
        covered.wanted.update(edges.edge_trips(covered.depth))
        for group, limit in self._groups() if self.program.device is None else ():
            values = edges.edge_values(partial(self._probe, ring, group), covered.depth, limit)
            while covered.missing and next(values, None) is not None:
                pass  # advancing the search runs the cases
        while self.faulted:  # other cases stand in for these, if they gave every trip count
            self.coverage.skip(self.faulted.pop(0), replaced=not covered.missing)

    def _probe(self, ring: str, group: LeafGroup, value: int) -> int:
        """The largest trip count of the ring's loop, with the group set to `value`."""
        if value > self.slow_at.get(group, value):
            return NOT_RUN
        started, (kind, number, *_) = time.monotonic(), group[0]
        fixed = {} if kind == "limit" else dict.fromkeys(group, value)
        outcome = self._try_or_substitute(fixed, {} if fixed else {number: value})
        if isinstance(outcome, Skip) and outcome.reason == NO_FIT:
            outcome = self._try_near(fixed)
        if time.monotonic() - started > _SLOW_SECONDS:
            self.slow_at[group] = value
        if not isinstance(outcome, Skip):
            return max(outcome[ring], default=NOT_RUN)
        if outcome.reason == REFERENCE_FAULT:  # other reasons only end the search
            self.faulted.append(outcome)
        return NOT_RUN

    def _groups(self) -> Iterator[tuple[LeafGroup, int]]:
        """Each group to vary, with its maximum.

        Integers are only lowered, since a larger one could keep the kernel from ending.
        """
        for number in sorted(self.program.steering):
            kind = "limit" if number in self.index_arrays else "scalar"
            yield ((kind, number),), int(self.maker.given[number].max(initial=0))
        yield from ((group, _MAX_TRIED_SIZE) for group in edges.leaf_groups(self.maker.leaves))
