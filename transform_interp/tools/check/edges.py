"""Finds the sizes at which each ring's loop has no trips, too few to fill it, and a few more."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise

from ...program.check_sites import RingLoop
from ...program.interface import Program
from ...program.sizes import Check, Counter, Inputs, SizeRules, Term
from ..measure.fitting import LEAVES, Choice, changed, terms_behind, with_values

Context = Sequence[Counter | int]
Dial = tuple[Term, ...]  # sizes or integer arguments that are all set to one value

NOT_RUN = -1  # in place of a trip count
_EXTRA_TRIPS = 2
_LARGEST_BASE = 600
_LARGEST_PREDICTED = 1 << 40
_ALIGNED = 8
_AROUND_A_MARK = [(2, 1), (2, 0), (1, 1), (1, 0), (1, -1)]  # a factor, and what to add


def edge_trips(depth: int) -> range:
    """The trip counts that a ring should be tested with."""
    return range(depth + _EXTRA_TRIPS + 1)


def edge_values(trips_at: Callable[[int], int], depth: int, limit: int) -> Iterator[int]:
    """The values up to `limit` on both sides of each step from one edge trip count to the next.

    For a tiled loop, they give a last tile that is full, and one of a single element. It searches
    because the step says little: after `split_reduction`, a trip takes a step in every part.
    """
    trips_at, wanted = cache(trips_at), edge_trips(depth)
    # At powers of two, most remainder loops would be empty.
    samples = [min((1 << bits) - 1, limit) for bits in range(limit.bit_length() + 1)]
    for trips in (count + 1 for count in wanted):
        for low, high in pairwise(samples):
            enough = trips_at(high) >= trips
            if trips_at(high) == NOT_RUN or (trips_at(low) >= trips) == enough:
                continue
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (
                    (low, middle) if (trips_at(middle) >= trips) == enough else (middle, high)
                )
            yield from (value for value in (low, high) if trips_at(value) in wanted)
            break


def predicted_edges(
    rules: SizeRules, context: Context, depth: int, base: Inputs
) -> Iterator[tuple[Choice, int]]:
    """Changes to `base`, each with the edge trip count that it gives the context's last loop."""
    entry = _entering(rules, context, base)
    if entry is None:
        return
    base, covered = with_values(base, entry), set[int]()
    for dial in _dials(rules, context, base):
        trips_at = partial(_trips_with, rules, context, base, dial)
        values = dict.fromkeys(edge_values(trips_at, depth, _LARGEST_PREDICTED))
        found = [(entry | dict.fromkeys(dial, value), trips_at(value)) for value in values]
        yield from (edge for edge in found if edge[1] not in covered)
        covered.update(trips for _, trips in found)
    if not covered:  # its trips are fixed, so what is left is to get there
        yield entry, max(predicted_trips(rules, context, base), default=NOT_RUN)


def _entering(rules: SizeRules, context: Context, base: Inputs) -> Choice | None:
    """Changes to `base` with which the context's last loop is reached, if any are found.

    The loop may be in a remainder, or in the version of a tile that is for an edge.
    """
    entry: Choice = {}
    for depth, guard in enumerate(context[:-1], 1):
        root = guard.term if isinstance(guard, Counter) else guard
        terms = terms_behind(rules, [root], context)
        marks = sorted({abs(term[1]) for term in terms if term[0] == "constant"})
        values = [n * mark + more for n, more in _AROUND_A_MARK for mark in marks[::-1]]
        leaves = [term for term in terms if term[0] in LEAVES and base[term[1]] is not None]
        dials = [*((leaf,) for leaf in leaves), leaves]
        tries = [{}, *(dict.fromkeys(dial, n) for dial in dials for n in values if n > 0)]
        reaching = (
            t for t in tries if _is_entered(rules, context[:depth], with_values(base, entry | t))
        )
        found = next(reaching, None)
        if found is None:
            return None
        entry |= found
    return entry


def _is_entered(rules: SizeRules, context: Context, inputs: Inputs) -> bool:
    """A check that never holds fails just where it is reached."""
    count = len(rules.terms)
    never = Check(tuple(context), True, count, count + 1)
    terms = (*rules.terms, ("constant", 0), ("constant", 1))
    return replace(rules, terms=terms, checks={never: ""}).violation(inputs) is not None


def predicted_trips(rules: SizeRules, context: Context, inputs: Inputs) -> set[int]:
    """Empty if the context's last loop is not reached, or its bounds are not known."""
    return {count for count, _ in rules.trips(context, inputs)} if context else set()


def predicted_turns(rules: SizeRules, loop: RingLoop, inputs: Inputs) -> int:
    """How many slots a ring hands out before it starts afresh."""
    counts = [predicted_trips(rules, context, inputs) for context in loop.nest()]
    return math.prod(max(each, default=0) for each in counts) if counts else 0


def _trips_with(rules: SizeRules, context: Context, base: Inputs, dial: Dial, value: int) -> int:
    return max(predicted_trips(rules, context, changed(base, dial, value)), default=NOT_RUN)


def _dials(rules: SizeRules, context: Context, base: Inputs) -> list[Dial]:
    """Each leaf of the last loop's bounds, and then all its sizes, as a minimum of them needs."""
    leaves = [leaf for leaf in _leaves(rules, context, context[-1]) if base[leaf[1]] is not None]
    sizes = tuple(leaf for leaf in leaves if leaf[0] == "size")
    return [*((leaf,) for leaf in leaves), *([sizes] if len(sizes) > 1 else [])]


def starting_sizes(program: Program) -> list[Choice]:
    """The sizes of the first cases. The edges are changes to the very first."""
    if program.device is None:
        return [_several_trips(program)]
    aligned = _few_blocks(program)
    return [aligned, {leaf: size - 3 for leaf, size in aligned.items()}]


def _several_trips(program: Program) -> Choice:
    """Sizes at which the loops around the rings have two full trips and a ragged one."""
    start: Choice = {}
    for leaf, step in _steps(program):
        if step < 8 * _LARGEST_BASE:
            size = 2 * step + 3 if 2 * step < _LARGEST_BASE else step + 3
            start[leaf] = max(start.get(leaf, size), size)
    return start


def _few_blocks(program: Program) -> Choice:
    """A full tile and a ragged one, in rows that are aligned for a GPU's widest copies."""
    start: Choice = {}
    for leaf, step in _steps(program):
        size = (step // _ALIGNED + 1) * _ALIGNED
        start[leaf] = min(start.get(leaf, size), size)
    return start


def _steps(program: Program) -> Iterator[tuple[Term, int]]:
    """For each loop around a ring, each size that bounds it, with the loop's step."""
    rules = program.ring_sizes
    for loop in program.ring_loops:
        for counter in (entry for entry in loop.context if isinstance(entry, Counter)):
            step = rules.value(counter.step, ()) or 1
            leaves = _leaves(rules, loop.context, counter)
            yield from ((leaf, step) for leaf in leaves if leaf[0] == "size")


def _leaves(rules: SizeRules, context: Context, counter: Counter | int) -> list[Term]:
    """The sizes and integer arguments on which a counter's range depends."""
    assert isinstance(counter, Counter)
    return [term for term in terms_behind(rules, [counter.term], context) if term[0] in LEAVES]
