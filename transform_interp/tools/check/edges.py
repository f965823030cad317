"""Finds sizes at which a ring's loop has no iterations, too few to fill it, or a few more."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise

from ...program.check_sites import RingLoop
from ...program.interface import Program
from ...program.sizes import Check, Counter, Inputs, SizeRules, Term
from ..measure.fitting import LEAVES, LeafValues, changed, terms_behind, with_values

Context = Sequence[Counter | int]
LeafGroup = tuple[Term, ...]  # sizes or integer arguments that are all set to one value

NOT_RUN = -1  # in place of a trip count
_EXTRA_TRIPS = 2
_MAX_START_SIZE = 600
_MAX_PREDICTED = 1 << 40
_ALIGNED = 8
_NEAR_A_CONSTANT = [(2, 1), (2, 0), (1, 1), (1, 0), (1, -1)]  # a factor and an offset


def edge_trips(depth: int) -> range:
    """The trip counts that a ring should be tested with."""
    return range(depth + _EXTRA_TRIPS + 1)


def edge_values(trips_at: Callable[[int], int], depth: int, limit: int) -> Iterator[int]:
    """The values up to `limit` on both sides of each change from one edge trip count to the next.

    For a tiled loop, they give a full last tile, and a last tile of one element. They are found by
    bisection, since after `split_reduction` an iteration advances by a step in every part.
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
                is_past = (trips_at(middle) >= trips) == enough
                low, high = (low, middle) if is_past else (middle, high)
            yield from (value for value in (low, high) if trips_at(value) in wanted)
            break


def predicted_edges(
    rules: SizeRules, context: Context, depth: int, base: Inputs
) -> Iterator[tuple[LeafValues, int]]:
    """Changes to `base`, each with the edge trip count that it gives the context's last loop."""
    entry = _entering(rules, context, base)
    if entry is None:
        return
    base, covered = with_values(base, entry), set[int]()
    leaves = [leaf for leaf in _leaves(rules, context, context[-1]) if base[leaf[1]] is not None]
    for group in leaf_groups(leaves):
        trips_at = partial(_trips_at, rules, context, base, group)
        values = dict.fromkeys(edge_values(trips_at, depth, _MAX_PREDICTED))
        edges = [(entry | dict.fromkeys(group, value), trips_at(value)) for value in values]
        yield from (edge for edge in edges if edge[1] not in covered)
        covered.update(trips for _, trips in edges)
    if not covered:  # the trip count is fixed, so it is enough to reach the loop
        yield entry, max(predicted_trips(rules, context, base), default=NOT_RUN)


def _entering(rules: SizeRules, context: Context, base: Inputs) -> LeafValues | None:
    """Changes to `base` with which the context's last loop is reached, if any are found.

    The loop may be in a remainder, or in the version of the code for a partial tile.
    """
    entry: LeafValues = {}
    for depth, guard in enumerate(context[:-1], 1):
        root = guard.term if isinstance(guard, Counter) else guard
        terms = terms_behind(rules, [root], context)
        constants = sorted({abs(term[1]) for term in terms if term[0] == "constant"}, reverse=True)
        values = [factor * c + offset for factor, offset in _NEAR_A_CONSTANT for c in constants]
        leaves = [term for term in terms if term[0] in LEAVES and base[term[1]] is not None]
        groups = [*((leaf,) for leaf in leaves), leaves]
        for change in [{}, *(dict.fromkeys(g, n) for g in groups for n in values if n > 0)]:
            if _is_entered(rules, context[:depth], with_values(base, entry | change)):
                entry |= change
                break
        else:
            return None
    return entry


def _is_entered(rules: SizeRules, context: Context, inputs: Inputs) -> bool:
    """Whether all of `context` is entered: exactly then, a check of 0 == 1 inside it fails."""
    count = len(rules.terms)
    never = Check(tuple(context), True, count, count + 1)
    terms = (*rules.terms, ("constant", 0), ("constant", 1))
    return replace(rules, terms=terms, checks={never: ""}).violation(inputs) is not None


def predicted_trips(rules: SizeRules, context: Context, inputs: Inputs) -> set[int]:
    """Empty if the context's last loop is not reached, or its bounds are not known."""
    return {count for count, _ in rules.trips(context, inputs)} if context else set()


def predicted_slot_uses(rules: SizeRules, loop: RingLoop, inputs: Inputs) -> int:
    """For how many iterations a ring's slots rotate before it restarts at the first slot."""
    counts = [predicted_trips(rules, context, inputs) for context in loop.nest()]
    return math.prod(max(trips, default=0) for trips in counts) if counts else 0


def _trips_at(rules: SizeRules, context: Context, base: Inputs, group: LeafGroup, n: int) -> int:
    return max(predicted_trips(rules, context, changed(base, group, n)), default=NOT_RUN)


def leaf_groups(leaves: list[Term]) -> list[LeafGroup]:
    """Each leaf alone, and then all sizes together, for a bound that is their minimum."""
    sizes = tuple(leaf for leaf in leaves if leaf[0] == "size")
    return [*((leaf,) for leaf in leaves), *([sizes] if len(sizes) > 1 else [])]


def starting_sizes(program: Program) -> list[LeafValues]:
    """The sizes of the first cases. The edge cases are derived from the first of these."""
    if program.device is None:
        return [_for_cpu(program)]
    aligned = _for_gpu(program)
    return [aligned, {leaf: size - 3 for leaf, size in aligned.items()}]


def _for_cpu(program: Program) -> LeafValues:
    """Sizes at which the loops around the rings have two full iterations and a partial one."""
    start: LeafValues = {}
    for leaf, step in tile_steps(program):
        if step < 8 * _MAX_START_SIZE:
            size = 2 * step + 3 if 2 * step < _MAX_START_SIZE else step + 3
            start[leaf] = max(start.get(leaf, size), size)
    return start


def _for_gpu(program: Program) -> LeafValues:
    """Sizes for a full tile and a partial one, with rows aligned for a GPU's widest copies."""
    start: LeafValues = {}
    for leaf, step in tile_steps(program):
        size = (step // _ALIGNED + 1) * _ALIGNED
        start[leaf] = min(start.get(leaf, size), size)
    return start


def tile_steps(program: Program) -> Iterator[tuple[Term, int]]:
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
