"""Finds which windows follow one another, and how far apart they are.

`peel` and `unroll` leave several copies of one fetch. These windows, 1 row apart, are one sweep:

    for i in 0..m step 2:  copy x[i:i+3];  copy x[i+1:i+4]         a run of two fetches
    for i in m..n:         copy x[i:i+3]                           a run of one
"""

from dataclasses import dataclass, replace

from ...analysis.bounds import at_most, equal, invariant_bound
from ...analysis.linear import Atom, Linear, linear
from ...ir import ops
from ...ir.loop import Loop
from ...support.errors import Refusal
from ..context import TransformContext
from ..rewriting import loops
from .fetches import LEAVE_OUT, Fetch, write_of_source

Run = list[Fetch]  # the windows that one iteration of a loop takes, in order


@dataclass(frozen=True)
class Motion:
    """Each window is `distance` rows from the one before, along the buffer's `axis`. The two have
    at most `shared` rows in common."""

    axis: int
    distance: Linear
    is_backwards: bool
    shared: Linear


@dataclass(frozen=True)
class Sweep:
    """The runs of a loop and of its remainders. With no `motion`, there is nothing to keep."""

    runs: list[Run]
    motion: Motion | None


def sweeps_of(context: TransformContext, fetches: list[Fetch]) -> list[Sweep]:
    """`fetches` are in source order."""
    runs: list[Run] = []
    for clones in _clones(fetches):
        runs += [clones] if _is_evenly_spaced(clones) else [[fetch] for fetch in clones]
    groups: list[list[Run]] = []
    for run in runs:
        if group := next((g for g in reversed(groups) if _continues(context, g, run)), None):
            group.append(run)
        else:
            groups.append([run])
    return [Sweep(group, _motion(context, group)) for group in groups]


def runs_at_most_once(loop: Loop) -> bool:
    return not loop.unsigned and at_most(linear(loop.upper), linear(loop.lower) + linear(loop.step))


def _clones(fetches: list[Fetch]) -> list[list[Fetch]]:
    groups: dict[object, list[Fetch]] = {}
    for fetch in fetches:
        key = fetch.loop.op, fetch.window.base, str(fetch.copy.location)
        groups.setdefault(key, []).append(fetch)
    return list(groups.values())


def _spacing(run: Run) -> Linear | None:
    """How far the loop's counter would advance from one window to the next, without unrolling."""
    step, count = linear(run[0].loop.step), len(run)
    if count == 1:
        return step
    return None if step.terms or step.offset % count else Linear(step.offset // count)


def _is_evenly_spaced(run: Run) -> bool:
    counter, spacing = linear(run[0].loop.induction), _spacing(run)
    return spacing is not None and all(
        _is_window(fetch, counter, run[0], counter + spacing * number)
        for number, fetch in enumerate(run)
    )


def _is_window(fetch: Fetch, counter: Linear, first: Fetch, first_counter: Linear) -> bool:
    """Whether `fetch` at `counter` takes what `first` would at `first_counter`, but for the number
    of rows. A window that moves backwards must have as many rows too."""
    ours, theirs = fetch.window, first.window
    if (ours.base, ours.kept) != (theirs.base, theirs.kept):
        return False
    rates = [offset.terms.get(Atom(first.loop.induction), 0) for offset in theirs.offsets]
    sizes = zip(rates, ours.sizes, theirs.sizes)
    return fetch.offsets_at(counter) == first.offsets_at(first_counter) and all(
        rate > 0 or equal(one, other) for rate, one, other in sizes
    )


def _continues(context: TransformContext, group: list[Run], run: Run) -> bool:
    """Whether `run` is in a remainder loop whose windows follow the last one of `group`."""
    main, last, loop = group[0][0], group[-1][0].loop, run[0].loop
    is_remainder = context.tracker.fact(loop.op, loops.Remainder) is not None
    if not is_remainder or loop.op == last.op or loop.op.block != last.op.block:
        return False
    counter, spanned = linear(loop.induction), [main.loop.op, *ops.between(main.loop.op, loop.op)]
    return (
        last.op in _mains(context, loop)
        and equal(linear(loop.lower), linear(last.upper))
        and _spacing(run) == _spacing(group[0])
        and _is_window(run[0], counter, main, counter)
        and not write_of_source(context, run[0].copy, [*spanned, loop.op])
    )


def _mains(context: TransformContext, loop: Loop) -> set[object]:
    """The loops of which `loop` is a remainder, and their other remainders."""
    tracker = context.tracker
    remainder = tracker.fact(loop.op, loops.Remainder)
    named = remainder.main.live() if remainder else []
    siblings = (op for op in ops.children(loop.op.block) if op.name == "scf.for")
    return {op for op in siblings if loops.is_or_remainder_of(tracker, op, named)}


def _motion(context: TransformContext, runs: list[Run]) -> Motion | None:
    fetch, spacing = runs[0][0], _spacing(runs[0]) or Linear()
    loop, window, counter = fetch.loop, fetch.window, Atom(fetch.loop.induction)
    motions, varying = [], 0
    for axis, (offset, size) in enumerate(zip(window.offsets, window.sizes)):
        varying += offset.varies_in(loop.op) or size.varies_in(loop.op)
        rate, most = abs(offset.terms.get(counter, 0)), invariant_bound(size, loop.op)
        if rate and most is not None and not offset.replace(counter, Linear()).varies_in(loop.op):
            if axis not in window.kept:
                return None
            shared = Linear() if at_most(most, rate) else most - spacing * rate
            is_backwards = offset.terms[counter] < 0
            motions.append(Motion(window.kept.index(axis), spacing * rate, is_backwards, shared))
    if apart := [motion for motion in motions if at_most(motion.shared, 0)]:
        return replace(apart[0], shared=Linear())
    if runs == [[fetch]] and runs_at_most_once(loop):
        return replace(motions[0], shared=Linear()) if motions else None
    if (refusal := _why_not(context, fetch, motions, varying)) and not runs_at_most_once(loop):
        raise refusal
    return None if refusal else motions[0]


def _why_not(
    context: TransformContext, fetch: Fetch, motions: list[Motion], varying: int
) -> Refusal | None:
    """`varying` counts the axes along which the window changes, and `motions` are the even ones."""
    loop, quote = fetch.loop, context.quote(fetch.copy)
    if loop.unsigned:
        return Refusal("'slide' needs a loop with a signed counter", quote, fix=LEAVE_OUT)
    if not varying:
        cause = "the window is the same in every iteration of 'at', so it does not slide"
        return Refusal(cause, quote, fix=f"{LEAVE_OUT}, and hoist the buffer out of the loop")
    if varying > 1:
        cause = "the window changes along several axes, and can slide along only one"
        return Refusal(cause, quote, fix=LEAVE_OUT)
    if not motions or any(linear(size).varies_in(loop.op) for size in fetch.allocation.operands):
        cause = "the window must move the same distance in each iteration, and have a largest size"
        return Refusal(cause, quote, fix=LEAVE_OUT)
    (motion,) = motions
    is_regular = not motion.distance.terms and not fetch.sizes[motion.axis].varies_in(loop.op)
    if motion.is_backwards and not is_regular:
        cause = "a window that moves backwards needs a constant step, and must keep its size"
        return Refusal(cause, quote, fix=LEAVE_OUT)
    return None
