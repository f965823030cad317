"""Reorders reductions without changing which element a selection ends with.

To split a selection, each part starts from the output's initial value and notes whether it took a
term. The parts' winners then go through the op's own comparison, in order. To visit the terms in
any other order, the op also keeps the position of its winner, which then breaks the ties.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from mlir import ir
from mlir.dialects import arith
from mlir.dialects import linalg as linalg_ops

from ...analysis.linear import Linear, linear, sizes_of
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.reductions import (
    COMBINERS,
    IGNORES_NAN,
    REPLACES_NAN,
    RESTARTS_AT_NAN,
    Accumulators,
    Selection,
)
from ...ir.structured import Structured
from . import build, generics, tiling
from .reshaped_tiles import times

# The most that a part has done with a selected output: nothing, taken a term in place of a NaN that
# it started from, taken one by the op's test, or met a NaN that voids all earlier terms.
_NOTHING, _SEEDED, _TAKEN, _RESTARTED = range(4)


@dataclass(frozen=True)
class _Partial:
    """A result of each part, shaped like an output. It starts from `start`, or as output `like`."""

    like: int
    start: ir.Value | None = None


@dataclass
class _Plan:
    partials: list[_Partial]  # first one for each output
    states: dict[int, int] = field(default_factory=dict)  # for each selected output, its partial
    keys: dict[int, int] = field(default_factory=dict)  # and the one with its winner's key


def _is_nan(value: ir.Value) -> ir.Value:
    return arith.cmpf(arith.CmpFPredicate.UNO, value, value)


def _state(number: int) -> ir.Value:
    return build.constant(number, ir.IntegerType.get_signless(32))


def _skips_first(body: Accumulators, own: Selection) -> bool:
    """Whether the first number replaces a NaN in the key, but is not taken by this selection."""
    return own.nan == IGNORES_NAN and body.rule_of(own.key)[1] == REPLACES_NAN


def _negated(flag: ir.Value) -> ir.Value:
    return arith.xori(flag, build.constant(1, flag.type))


def _takes(body: Accumulators, own: Selection, mapping: dict[ir.Value, ir.Value]) -> ir.Value:
    """Builds the selection's test, on other accumulators and terms."""
    values = dict(mapping)
    for op in body.steps(own.condition, set(mapping)):
        values.update(zip(op.results, build.clone(op, values)))
    return values[own.condition] if own.taken_if else _negated(values[own.condition])


def _compared(
    body: Accumulators, selections: dict[int, Selection], own: Selection
) -> dict[int, tuple[ir.Value, ir.Value]]:
    """The accumulator and the term of each output that a selection's test looks at."""
    pairs = {own.key: (body.arguments[own.key], own.key_term)}
    if own.tie is not None:
        pairs[own.tie] = body.arguments[own.tie], selections[own.tie].term
    return pairs


def _add_accumulator(linalg: Structured, type_: ir.Type) -> ir.Value:
    return linalg.body.add_argument(type_, linalg.op.location)


def _with_outputs(
    tracker: Tracker,
    old: Structured,
    outputs: Sequence[ir.Value],
    maps: Sequence[ir.AffineMap],
    yielded: Sequence[ir.Value],
) -> Structured:
    """Rebuilds an op whose body has more accumulators now."""
    end = ops.terminator(old.body)
    linalg_ops.YieldOp(list(yielded), ip=ir.InsertionPoint(end))
    end.erase()
    inputs = old.operands[: old.outputs.start]
    with ir.InsertionPoint(old.op):
        new = generics.rebuilt(tracker, old, [*inputs, *outputs], maps, len(outputs))
        generics.supersede(tracker, old.op, list(new.results))
    return Structured(new)


def can_rank(linalg: Structured) -> bool:
    """Whether the op's result depends on the order of its terms only through ties."""
    body = linalg.accumulators
    selections = body.selections()
    return selections is not None and all(
        own.nan != RESTARTS_AT_NAN and own.nan == body.rule_of(own.key)[1]
        for own in selections.values()
    )


def rank(tracker: Tracker, linalg: Structured) -> Structured:
    """Rewrites an op that `can_rank`, so that its iterations may run in any order."""
    body, first = linalg.accumulators, linalg.outputs.start
    selections, extents = body.selections() or {}, tiling.sizes_of_dimensions(linalg)
    outputs, maps, yielded = linalg.operands[first:], list(linalg.maps), list(body.yielded)
    i64 = ir.IntegerType.get_signless(64)
    with ir.InsertionPoint(linalg.op):
        extents = [linear(build.index(size)) for size in extents]
        for n in selections:
            blank = generics.blank(outputs[n], sizes_of(outputs[n]), i64)
            outputs.append(generics.contents(build.fill(build.constant(-1, i64), blank)))
            maps.append(maps[first + n])
    with ir.InsertionPoint(ops.terminator(linalg.body)):
        position = Linear()
        for d in linalg.reductions:
            position = times(position, extents[d]) + linear(linalg_ops.IndexOp(d).result)
        here = arith.index_cast(i64, build.index(position))
        for n, own in selections.items():
            pairs = _compared(body, selections, own).values()
            swapped = {a: b for pair in pairs for a, b in (pair, pair[::-1])}
            # An earlier term wins unless the present winner would have replaced it.
            if_earlier = _negated(_takes(body, own, swapped))
            if own.nan == IGNORES_NAN and isinstance(own.key_term.type, ir.FloatType):
                if_earlier = arith.andi(if_earlier, _negated(_is_nan(own.key_term)))
            if_later, winner = (
                _takes(body, own, {a: a for a in swapped}),
                _add_accumulator(linalg, i64),
            )
            takes = arith.select(build.compare("slt", here, winner), if_earlier, if_later)
            yielded[n] = arith.select(takes, own.term, body.arguments[n])
            yielded.append(arith.select(takes, here, winner))
    return _with_outputs(tracker, linalg, outputs, maps, yielded)


def can_split(linalg: Structured) -> bool:
    selections, maps = linalg.accumulators.selections(), linalg.maps[linalg.outputs.start :]
    return selections is not None and all(
        maps[n] == maps[own.key] == maps[n if own.tie is None else own.tie]
        for n, own in selections.items()
    )


def split(
    tracker: Tracker, linalg: Structured, dimension: int, parts: int, multiple: int = 1
) -> tuple[ir.Operation, list[ir.Operation]]:
    """Splits an op that `can_split`. Returns the loop over the parts, and the combining ops."""
    body, first = linalg.accumulators, linalg.outputs.start
    selections, outputs = body.selections() or {}, linalg.operands[first:]
    uses = [ops.uses(result) for result in linalg.op.results]
    with ir.InsertionPoint(linalg.op):
        plan, extent = _plan(body, selections), tiling.extent(linalg, dimension)
        shapes = [sizes_of(outputs[partial.like]) for partial in plan.partials]
        wholes = [
            generics.blank(
                outputs[partial.like], [parts, *sizes], partial.start and partial.start.type
            )
            for partial, sizes in zip(plan.partials, shapes)
        ]
        units = arith.ceildivui(build.index(extent), build.constant(parts * multiple))
        part_size = linear(units) * multiple
        loop = build.loop(0, parts, 1, wholes if linalg.on_tensors else [])
        filled, combining = list(loop.op.results) or wholes, []
        for map_ in dict.fromkeys(linalg.maps[first:]):
            alike = [n for n in range(len(outputs)) if linalg.maps[first + n] == map_]
            combining.append(
                _combine(body, selections, plan, filled, {n: outputs[n] for n in alike})
            )
            for n, result in zip(alike, combining[-1].results):
                build.redirect(uses[n], result)
    boxes = [([loop.induction, *[0] * len(sizes)], [1, *sizes]) for sizes in shapes]
    with build.inside(loop):
        started = []
        for partial, whole, box in zip(plan.partials, loop.carried or wholes, boxes):
            part = build.slice_of(whole, *box, kept=range(1, len(box[1])))
            start = (
                build.fill(partial.start, part)
                if partial.start
                else build.copy(outputs[partial.like], part)
            )
            started.append(generics.contents(start))
        offset = linear(build.minimum(arith.muli(loop.induction, build.index(part_size)), extent))
        size = linear(build.minimum(part_size, extent - offset))
        build.move_here(linalg.op)
    if selections:
        maps = [*linalg.maps[:first], *(linalg.maps[first + p.like] for p in plan.partials)]
        linalg = _with_outputs(
            tracker, linalg, started, maps, _note_winners(linalg, selections, plan)
        )
    build.set_operands(linalg.op, started, first)
    with ir.InsertionPoint(linalg.op):
        tiling.restrict(linalg, {dimension: (offset, size)})
    with build.inside(loop):
        for n, (result, whole, box) in enumerate(zip(linalg.op.results, loop.carried, boxes)):
            loop.terminator.operands[n] = build.insert_slice(result, whole, *box)
    return loop.op, combining


def _plan(body: Accumulators, selections: dict[int, Selection]) -> _Plan:
    plan, keys = _Plan([]), {own.key for own in selections.values()}
    for n, accumulator in enumerate(body.arguments):
        start = None
        if n not in selections and n not in keys:
            start = generics.neutral(body.kind(n) or "", accumulator.type)
        elif n in keys and body.rule_of(n)[1] == RESTARTS_AT_NAN:
            start = build.constant(math.nan, accumulator.type)  # any first term replaces it
        plan.partials.append(_Partial(n, start))
    for n, own in selections.items():
        plan.states[n] = len(plan.partials)
        plan.partials.append(_Partial(n, _state(_NOTHING)))
        plan.keys[n] = own.key
        if own.nan != body.rule_of(own.key)[1]:  # the key may go on to a NaN without this output
            plan.keys[n] = len(plan.partials)
            plan.partials.append(_Partial(own.key))
    return plan


def _note_winners(
    linalg: Structured, selections: dict[int, Selection], plan: _Plan
) -> list[ir.Value]:
    """Adds the accumulators of the plan to the body. Returns what it must then yield."""
    body, yielded = linalg.accumulators, list(linalg.yielded)
    with ir.InsertionPoint(ops.terminator(linalg.body)):
        for n, own in selections.items():
            takes = own.condition if own.taken_if else _negated(own.condition)
            state = arith.select(takes, _state(_TAKEN), _state(_NOTHING))
            if own.nan == RESTARTS_AT_NAN:
                state = arith.select(_is_nan(own.key_term), _state(_RESTARTED), state)
            if _skips_first(body, own):  # an earlier part may have had a number to compare it to
                is_first = arith.andi(
                    _is_nan(body.arguments[own.key]), _negated(_is_nan(own.key_term))
                )
                state, takes = (
                    arith.select(is_first, _state(_SEEDED), state),
                    arith.ori(takes, is_first),
                )
                yielded[n] = arith.select(takes, own.term, body.arguments[n])
            yielded.append(arith.maxui(_add_accumulator(linalg, state.type), state))
            if plan.keys[n] != own.key:
                kept = _add_accumulator(linalg, own.key_term.type)
                yielded.append(arith.select(takes, own.key_term, kept))
    return yielded


def _combine(
    body: Accumulators,
    selections: dict[int, Selection],
    plan: _Plan,
    filled: list[ir.Value],
    outputs: dict[int, ir.Value],
) -> ir.Operation:
    """Folds the parts' results into some outputs that are indexed alike."""
    inputs = {n: filled[n] for n, partial in enumerate(plan.partials) if partial.like in outputs}
    rank = next(iter(inputs.values())).type.rank
    whole, reduced = (generics.projection(rank, range(first, rank)) for first in (0, 1))
    maps = [whole] * len(inputs) + [reduced] * len(outputs)
    op = generics.without_body(list(inputs.values()), list(outputs.values()), maps)
    block = op.regions[0].blocks.append(*(value.type.element_type for value in op.operands))
    parts = dict(zip(inputs, block.arguments))
    totals, results = dict(zip(outputs, list(block.arguments)[len(inputs) :])), []
    with ir.InsertionPoint(block):
        for n, total in totals.items():
            if (own := selections.get(n)) is None:
                results.append(combined(body.kind(n) or "", parts[n], total))
                continue
            mapping: dict[ir.Value, ir.Value] = {}
            for m, (accumulator, term) in _compared(body, selections, own).items():
                mapping |= {
                    accumulator: totals[m],
                    term: parts[plan.keys[n] if m == own.key else m],
                }
            needed = _state(_RESTARTED)
            if _skips_first(body, own):
                needed = arith.select(_is_nan(totals[own.key]), _state(_TAKEN), needed)
            needed = arith.select(_takes(body, own, mapping), _state(_SEEDED), needed)
            takes = build.compare("uge", parts[plan.states[n]], needed)
            results.append(arith.select(takes, parts[n], total))
        linalg_ops.YieldOp(results)
    return op


def combined(kind: str, left: ir.Value, right: ir.Value) -> ir.Value:
    is_float = isinstance(left.type, ir.FloatType)
    (name,) = (n for n, k in COMBINERS.items() if k == kind and n.endswith("f") == is_float)
    return ir.Operation.create(name, [left.type], [left, right]).result
