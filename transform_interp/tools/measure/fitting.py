"""Finds sizes that pass a kernel's size checks, near those that are wished for.

The checks hold products and quotients of sizes, which isl cannot solve. So this is a search: it
mends the first check that fails by changing one size, and goes on from the most promising result.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from ...program.sizes import Check, Counter, Inputs, SizeRules, Term, Violation

Choice = dict[Term, int]  # values for ("size", argument, axis) and ("scalar", argument)
Tie = tuple[Term, ...]  # sizes that must be equal, and so change together

LEAVES = ("size", "scalar")
_LARGEST_SIZE = 1 << 31
_FEW, _FACTOR = 3, 4096  # a small size that is not trivial, and the largest factor to look for
_STEPS, _STEPS_PER_SIZE = 40, 8


def fit(rules: SizeRules, inputs: Inputs, free: Sequence[Term]) -> Inputs | None:
    """`inputs` with only `free` sizes changed. Of tied sizes, the first in `free` has its way."""
    if rules.violation(inputs) is None:
        return inputs
    ties = []
    for tie in _ties(rules, free):
        pinned = [term for term in tie if term not in free]
        inputs = changed(inputs, tie, _value(inputs, [*pinned, *tie][0]), only=free)
        ties += [] if pinned else [tie]
    # An empty array passes most checks and tests nothing, so it is the last resort.
    return _search(rules, inputs, ties, least=1) or _search(rules, inputs, ties, least=0)


def changed(
    inputs: Inputs, leaves: Iterable[Term], value: int, only: Sequence[Term] | None = None
) -> Inputs:
    result: list[Any] = list(inputs)
    for kind, number, *axis in (leaf for leaf in leaves if only is None or leaf in only):
        old = result[number]
        result[number] = (
            value if kind == "scalar" else (*old[: axis[0]], value, *old[axis[0] + 1 :])
        )
    return tuple(result)


def with_values(inputs: Inputs, values: Choice) -> Inputs:
    for leaf, value in values.items():
        inputs = changed(inputs, [leaf], value)
    return inputs


def terms_behind(
    rules: SizeRules, roots: Iterable[int], context: Sequence[Counter | int]
) -> list[Term]:
    """All that `roots` are computed from, nearest first. A counter comes from its loop's bounds."""
    counters = {entry.term: entry for entry in context if isinstance(entry, Counter)}
    reached = list(dict.fromkeys(roots))
    for position in reached:
        term = rules.terms[position]
        operands = () if term[0] in (*LEAVES, "constant", "counter") else term[2:]
        if counter := counters.get(position):
            operands = counter.upper, counter.lower, counter.step
        reached += [new for new in dict.fromkeys(operands) if new not in reached]
    return [rules.terms[position] for position in reached]


def terms_of(rules: SizeRules, check: Check) -> list[Term]:
    """Those of the right side come first: if it is too small, it is better grown."""
    context = [entry.term if isinstance(entry, Counter) else entry for entry in check.context]
    sides = ([check.right], [check.left], context)
    return list(dict.fromkeys(t for s in sides for t in terms_behind(rules, s, check.context)))


def _value(inputs: Any, term: Term) -> int:
    if term[0] == "constant":
        return term[1]
    return inputs[term[1]] if term[0] == "scalar" else inputs[term[1]][term[2]]


def _ties(rules: SizeRules, free: Sequence[Term]) -> list[Tie]:
    """Groups the free sizes with all that they equal on every path through the kernel."""
    equals: dict[Term, list[Term]] = {}
    for check in (check for check in rules.checks if check.exact and not check.context):
        left, right = rules.terms[check.left], rules.terms[check.right]
        for one, other in ((left, right), (right, left)):
            if one in free and other[0] in (*LEAVES, "constant"):
                equals.setdefault(one, []).append(other)
    ties: list[Tie] = []
    for leaf in free:
        if not any(leaf in tie for tie in ties):
            tied = [leaf]
            for term in tied:
                tied += [other for other in equals.get(term, []) if other not in tied]
            ties.append(tuple(tied))
    return ties


def _search(rules: SizeRules, inputs: Inputs, ties: list[Tie], least: int) -> Inputs | None:
    singly = {check: replace(rules, checks={check: ""}) for check in rules.checks}
    tie_of = {leaf: tie for tie in ties for leaf in tie}
    queue: list[tuple[int, int, int, Inputs, list[Violation]]] = []
    seen, order = set(), count()

    def consider(sizes: Inputs, changes: int) -> None:
        if sizes not in seen:
            seen.add(sizes)
            failing = [found for rule in singly.values() if (found := rule.violation(sizes))]
            # Many checks can fail for one reason, so equal failures count once.
            cost = changes + len({(found.left, found.right) for found in failing})
            heapq.heappush(queue, (cost, -changes, next(order), sizes, failing))

    consider(inputs, 0)
    for _ in range(_STEPS + _STEPS_PER_SIZE * len(ties)):
        if not queue:
            break
        _, changes, _, sizes, failing = heapq.heappop(queue)
        if not failing:
            return sizes
        terms = terms_of(rules, failing[0].check)
        constants = {abs(term[1]) for term in terms if term[0] == "constant" and term[1]}
        for tie in dict.fromkeys(tie_of[term] for term in terms if term in tie_of):
            for value in _repairs(singly[failing[0].check], sizes, tie, constants, least):
                consider(changed(sizes, tie, value), 1 - changes)
    return None


def _repairs(
    rule: SizeRules, sizes: Inputs, tie: Tie, constants: set[int], least: int
) -> list[int]:
    """Values for `tie` that pass the rule's one check, or else let another size pass it."""

    def excess(value: int) -> int:
        found = rule.violation(changed(sizes, tie, value))
        return found.left - found.right if found else 0

    now, failure = _value(sizes, tie[0]), rule.violation(sizes)
    assert failure is not None
    gap = failure.left - failure.right
    guesses = {now - gap, now + gap, *_crossings(lambda value: excess(value) * gap > 0, now, least)}
    guesses |= {(now // step + up) * step for step in constants for up in (0, 1)}
    passing = [value for value in guesses if least <= value < _LARGEST_SIZE and not excess(value)]
    above, below = [v for v in passing if v > now], [v for v in passing if v < now]
    nearest = [*sorted(above)[:1], *sorted(below)[-1:]]
    if above and not failure.check.exact and failure.left == 0:
        # A size that has just stopped being negative is 0, so leave it some room.
        roomy = min(above) + max(now, 1)
        return nearest if excess(roomy) else [roomy, *nearest]
    if nearest:
        return nearest
    # A factor has to divide the other side, and a term of a sum to leave room for the rest.
    sides = [side for side in (failure.left, failure.right) if side > 0 and failure.check.exact]
    factors = [
        next((n for n in range(min(now, _FACTOR), 1, -1) if side % n == 0 and n != now), 1)
        for side in sides
    ]
    return [*factors, min(now, _FEW), least]


def _crossings(fails_alike: Callable[[int], bool], now: int, least: int) -> Iterator[int]:
    """On either side of `now`, a value at which the check stops failing in the same direction."""
    for end in (_LARGEST_SIZE, min(least, now)):
        near, far, step = now, now, 1 if end > now else -1
        while far != end and fails_alike(far):
            near, far, step = far, min(max(far + step, min(least, now)), _LARGEST_SIZE), 2 * step
        while abs(far - near) > 1:
            middle = (near + far) // 2
            near, far = (middle, far) if fails_alike(middle) else (near, middle)
        yield far
