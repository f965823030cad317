"""Chooses sizes at which each ring's loop has no trips, too few to fill it, and a few more."""

from collections.abc import Callable, Iterator

from ..runtime.interface import Program
from ..runtime.sizes import Counter, Inputs, SizeRules, Term
from .faults import RingLoop

Choice = dict[Term, int]  # values for ("size", argument, axis) and ("scalar", argument)
Complete = Callable[[Choice, Choice], Inputs | None]

_EXTRA_TRIPS = 2
_LARGEST_BASE = 600
_ALIGNED = 8


def edge_choices(program: Program, complete: Complete) -> Iterator[tuple[Choice, Choice]]:
    """Pairs of values to start from, and values that must stay.

    `complete` gives the sizes that such a pair leads to, or None if the kernel cannot take them.
    """
    rules = program.ring_sizes
    start = _several_trips(program) if program.device is None else _few_blocks(program)
    yield start, {}
    if program.device is not None:
        yield {leaf: size - 3 for leaf, size in start.items()}, {}
    for loop in program.ring_loops:
        base, counter = complete(start, {}), loop.context[-1]
        assert isinstance(counter, Counter)
        step = (base and rules.value(counter.step, base)) or 1
        counts = range(loop.depth + _EXTRA_TRIPS + 1)
        values = sorted({n * step + d for n in counts for d in (-1, 0, 1) if n * step + d >= 0})
        seen: set[tuple[int, bool]] = set()
        for leaf in _leaves(rules, loop, counter):
            for value in values:
                inputs = complete(start, {leaf: value})
                found = set() if inputs is None else rules.trips(loop.context, inputs)
                if any(count in counts for count, _ in found - seen):
                    seen |= found
                    yield start, {leaf: value}
    for number, port in enumerate(program.arguments):
        for axis in (axis for axis, size in enumerate(port.shape or ()) if size is None):
            yield from ((start, {("size", number, axis): size}) for size in (0, 1))


def _several_trips(program: Program) -> Choice:
    """Sizes at which the loops around the rings have two full trips and a ragged one."""
    rules = program.ring_sizes
    start: Choice = {}
    for loop in program.ring_loops:
        for counter in (entry for entry in loop.context if isinstance(entry, Counter)):
            step = rules.value(counter.step, ()) or 1
            size = 2 * step + 3 if 2 * step < _LARGEST_BASE else step + 3
            for leaf in (leaf for leaf in _leaves(rules, loop, counter) if leaf[0] == "size"):
                start[leaf] = max(start.get(leaf, 0), size if step < 8 * _LARGEST_BASE else 0)
    return {leaf: size for leaf, size in start.items() if size}


def _few_blocks(program: Program) -> Choice:
    """A full tile and a ragged one, in rows that are aligned for a GPU's widest copies."""
    rules = program.ring_sizes
    start: Choice = {}
    for loop in program.ring_loops:
        for counter in (entry for entry in loop.context if isinstance(entry, Counter)):
            size = ((rules.value(counter.step, ()) or 1) // _ALIGNED + 1) * _ALIGNED
            for leaf in (leaf for leaf in _leaves(rules, loop, counter) if leaf[0] == "size"):
                start[leaf] = min(start.get(leaf, size), size)
    return start


def _leaves(rules: SizeRules, loop: RingLoop, counter: Counter) -> list[Term]:
    """The sizes and integer arguments on which a counter's range depends."""
    counters = {entry.term: entry for entry in loop.context if isinstance(entry, Counter)}
    reached, leaves = [counter.term], []
    for position in reached:
        term = rules.terms[position]
        if term[0] in ("size", "scalar"):
            leaves.append(term)
        inputs = term[2:] if term[0] not in ("size", "scalar", "constant", "counter") else ()
        if position in counters:
            inputs = counters[position].lower, counters[position].upper, counters[position].step
        reached += [new for new in dict.fromkeys(inputs) if new not in reached]
    return leaves
