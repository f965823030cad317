"""Finds sizes that pass a kernel's size checks, near the preferred sizes.

The checks hold products and quotients of sizes, which isl cannot solve. So this is a search: it
fixes the first failing check by changing one size, and continues from the most promising result.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from ...program.sizes import Check, Counter, Inputs, SizeRules, Term, Violation

# A leaf is a term that comes from the inputs: ("size", argument, axis) or ("scalar", argument).
LeafValues = dict[Term, int]
Tie = tuple[Term, ...]  # sizes that must be equal, and so change together

LEAVES = ("size", "scalar")
_MAX_SIZE = 1 << 31
_SMALL_SIZE, _MAX_FACTOR = 3, 4096
_VISITS, _VISITS_PER_SIZE = 40, 8  # the search's budget


def fit(rules: SizeRules, inputs: Inputs, free: Sequence[Term]) -> Inputs | None:
    """`inputs` with only `free` sizes changed. Tied sizes take the value of the first in `free`."""
    if rules.violation(inputs) is None:
        return inputs
    ties = []
    for tie in _ties(rules, free):
        pinned = [term for term in tie if term not in free]
        inputs = changed(inputs, (t for t in tie if t in free), _value(inputs, [*pinned, *tie][0]))
        ties += [] if pinned else [tie]
    # An empty array passes most checks and tests nothing, so it is the last resort.
    return _search(rules, inputs, ties, low=1) or _search(rules, inputs, ties, low=0)


def with_values(inputs: Inputs, values: LeafValues) -> Inputs:
    result: list[Any] = list(inputs)
    for (kind, number, *axis), value in values.items():
        if kind == "scalar":
            result[number] = value
        else:
            result[number] = (*result[number][: axis[0]], value, *result[number][axis[0] + 1 :])
    return tuple(result)


def changed(inputs: Inputs, leaves: Iterable[Term], value: int) -> Inputs:
    return with_values(inputs, dict.fromkeys(leaves, value))


def terms_behind(
    rules: SizeRules, roots: Iterable[int], context: Sequence[Counter | int]
) -> list[Term]:
    """The terms that `roots` depend on, nearest first. A counter depends on its loop's bounds."""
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
    """The terms that a check reads. The right side is first, since it is best fixed by growing."""
    context = [entry.term if isinstance(entry, Counter) else entry for entry in check.context]
    sides = ([check.right], [check.left], context)
    return list(dict.fromkeys(t for s in sides for t in terms_behind(rules, s, check.context)))


def _value(inputs: Any, term: Term) -> int:
    if term[0] == "constant":
        return term[1]
    return inputs[term[1]] if term[0] == "scalar" else inputs[term[1]][term[2]]


def _ties(rules: SizeRules, free: Sequence[Term]) -> list[Tie]:
    """Group each free size with the terms that it must equal on every path through the kernel."""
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


def _search(rules: SizeRules, inputs: Inputs, ties: list[Tie], low: int) -> Inputs | None:
    """A best-first search over the tied sizes, none of which goes below `low`."""
    rule_of = {check: replace(rules, checks={check: ""}) for check in rules.checks}
    tie_of = {leaf: tie for tie in ties for leaf in tie}
    queue: list[tuple[int, int, int, Inputs, list[Violation]]] = []
    seen, order = set(), count()

    def consider(sizes: Inputs, changes: int) -> None:
        if sizes not in seen:
            seen.add(sizes)
            failing = [v for rule in rule_of.values() if (v := rule.violation(sizes))]
            # Many checks can fail for one reason, so equal failures count once.
            cost = changes + len({(v.left, v.right) for v in failing})
            heapq.heappush(queue, (cost, -changes, next(order), sizes, failing))

    consider(inputs, 0)
    for _ in range(_VISITS + _VISITS_PER_SIZE * len(ties)):
        if not queue:
            break
        _, changes, _, sizes, failing = heapq.heappop(queue)
        if not failing:
            return sizes
        terms = terms_of(rules, failing[0].check)
        constants = {abs(term[1]) for term in terms if term[0] == "constant" and term[1]}
        for tie in dict.fromkeys(tie_of[term] for term in terms if term in tie_of):
            for value in _fixes(rule_of[failing[0].check], sizes, tie, constants, low):
                consider(changed(sizes, tie, value), 1 - changes)
    return None


def _fixes(rule: SizeRules, sizes: Inputs, tie: Tie, constants: set[int], low: int) -> list[int]:
    """Values for `tie` that pass the rule's one check, or that let another size then pass it."""

    def excess(value: int) -> int:
        violation = rule.violation(changed(sizes, tie, value))
        return violation.left - violation.right if violation else 0

    now, failure = _value(sizes, tie[0]), rule.violation(sizes)
    assert failure is not None
    gap = failure.left - failure.right
    guesses = {now - gap, now + gap, *_crossings(lambda value: excess(value) * gap > 0, now, low)}
    guesses |= {(now // step + up) * step for step in constants for up in (0, 1)}
    passing = [value for value in guesses if low <= value < _MAX_SIZE and not excess(value)]
    above, below = [v for v in passing if v > now], [v for v in passing if v < now]
    nearest = [*sorted(above)[:1], *sorted(below)[-1:]]
    if above and not failure.check.exact and failure.left == 0:
        # A size that has just stopped being negative is 0, so leave it some room.
        roomy = min(above) + max(now, 1)
        return nearest if excess(roomy) else [roomy, *nearest]
    if nearest:
        return nearest
    # A factor must divide the other side, and a term of a sum must leave room for the others.
    sides = [side for side in (failure.left, failure.right) if side > 0 and failure.check.exact]
    factors = [
        next((n for n in range(min(now, _MAX_FACTOR), 1, -1) if side % n == 0 and n != now), 1)
        for side in sides
    ]
    return [*factors, min(now, _SMALL_SIZE), low]


def _crossings(still_fails: Callable[[int], bool], now: int, low: int) -> Iterator[int]:
    """On either side of `now`, a value at which the check stops failing in the same direction."""
    for end in (_MAX_SIZE, min(low, now)):
        near, far, step = now, now, 1 if end > now else -1
        while far != end and still_fails(far):
            near, far, step = far, min(max(far + step, min(low, now)), _MAX_SIZE), 2 * step
        while abs(far - near) > 1:
            middle = (near + far) // 2
            near, far = (middle, far) if still_fails(middle) else (near, middle)
        yield far
