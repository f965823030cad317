"""Emits the loop nest for a plan. For attention, with tiles of queries and blocks of keys:

for each tile of rows:
    peak, shift, total, sum = -inf, the lowest finite value, 0, 0
    for each block that is not hidden:
        scores = q @ k[block]
        peak = max(peak, scores)
        correction, shift = exp(shift - finite(peak)), finite(peak)
        weights = exp(scores - shift)
        total = total * correction + sum(weights)
        sum = sum * correction + weights @ v[block]
    result[rows] = sum * exp(shift - peak) / total
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from mlir import ir
from mlir.dialects import arith, tensor

from ...analysis.linear import Linear, linear
from ...ir import ops
from ..rewriting import build, reshaping
from . import masks, scales, terms
from .algebra import Exponential, Plan, extremum
from .reading import Graph
from .terms import Index, Term, Variable, apply, constant
from .tiles import Nest, Tile, axes_of, groups_of


@dataclass(frozen=True)
class Output:
    """A tensor that the nest computes. `term` is made of the kernel's reductions."""

    index: Index
    term: Term


class Emitter:
    """After `emit`, `loops` has the loop over each variable, and `updates` and `starts` have the
    ops that add to each reduction and that give it its initial value.

    With `for_launch`, the loops over rows are to become a GPU's blocks, so they get nothing between
    them, and the scores are scaled where they are used, which takes no instruction of its own."""

    def __init__(
        self, graph: Graph, plan: Plan, nest: Nest, steps: dict[Variable, int], for_launch: bool
    ) -> None:
        self.plan, self.nest, self.steps, self.for_launch = plan, nest, steps, for_launch
        self.shared, self.rows = graph.shared, graph.rows
        own = [variable for dimension in graph.dimensions for variable in dimension]
        indices = [load.detail[1] for load in terms.walk(plan.running) if load.kind == terms.LOAD]
        indices += [index for _, index in graph.elements]
        others = [variable for index in indices for variable in terms.variables_of(index)]
        self.order = list(dict.fromkeys([*self.rows, *own, *others]))
        self.exponentials = list(dict.fromkeys(e for some in plan.running.values() for e in some))
        self.shifts = list(dict.fromkeys(exponential.shift for exponential in self.exponentials))
        self.loops: dict[Variable, ir.Operation] = {}
        self.updates: dict[Term, ir.Operation] = {}
        self.starts: dict[Term, ir.Operation] = {}

    def emit(self, outputs: list[Output]) -> list[ir.Value]:
        wholes = []
        for output in outputs:
            axes = axes_of(output.index)
            sizes = [axis.size if axis else 1 for axis in axes]
            wholes.append(Tile(build.blank_tensor(sizes, output.term.type, None), axes))
        tiled = [variable for variable in self.steps if variable != self.shared]
        results = zip(self._row_loops(tiled, outputs, wholes), outputs)
        return [reshaping.collapse(value, groups_of(output.index)) for value, output in results]

    def _row_loops(
        self, tiled: list[Variable], outputs: list[Output], wholes: list[Tile]
    ) -> list[ir.Value]:
        if not tiled:
            self._block_loop()
            results = (terms.substitute(output.term, self.plan.results) for output in outputs)
            return [self.nest.compute(*pair).value for pair in zip(results, wholes)]
        variable, step = tiled[0], self.steps[tiled[0]]
        loop = build.loop(0, variable.size, step, [whole.value for whole in wholes])
        self.loops[variable] = loop.op
        with self.nest.inside(variable, loop, step, drop=step == 1) as level:
            carried = [Tile(value, whole.axes) for value, whole in zip(loop.carried, wholes)]
            boxes = [self.nest.box(whole, level) for whole in carried]
            parts = [Tile(build.slice_of(t.value, *box), t.axes) for t, box in zip(carried, boxes)]
            results_here = zip(self._row_loops(tiled[1:], outputs, parts), loop.carried, boxes)
            updated = [build.insert_slice(part, whole, *box) for part, whole, box in results_here]
            build.set_operands(loop.terminator, updated)
        return list(loop.op.results)

    def _block_loop(self) -> None:
        nest, step = self.nest, self.steps[self.shared]
        lower, upper = self._visible_range(step)
        state = {
            term: self._start(term, self._initial(term, lower, upper)) for term in self.plan.running
        }
        state |= {
            shift: self._store(constant(-_limit(shift), shift.type), shift) for shift in self.shifts
        }
        loop = build.loop(lower, upper, step, [tile.value for tile in state.values()])
        self.loops[self.shared] = loop.op
        with nest.inside(self.shared, loop, step, drop=False):
            old = {term: Tile(v, state[term].axes) for term, v in zip(state, loop.carried)}
            self._block(old)
            build.set_operands(loop.terminator, [nest.tiles[term].value for term in state])
        nest.tiles = {term: Tile(v, state[term].axes) for term, v in zip(state, loop.op.results)}

    def _block(self, old: dict[Term, Tile]) -> None:
        nest, running = self.nest, self.plan.running
        for term in terms.walk(running):
            if term.kind == terms.REDUCE and term not in running:
                self._update(term, self._start(term, term.operands[1]))
        peaks = [shift.operands[0] for shift in self.shifts]
        scaled_peaks = {p: x for p in peaks if self.for_launch and (x := _scale_last(p))}
        for shift in self.shifts:
            x = scaled_peaks.get(shift.operands[0])
            self._keep(_extremum(shift)[0] if x is None else x.operands[0])
        for term in (term for term in running if not running[term]):
            if term in scaled_peaks:
                self._update_scaled(term, scaled_peaks[term], old[term])
            else:
                self._update(term, old[term])
        corrections = {e: self._correction(e, old[e.shift]) for e in self.exponentials}
        for shift in self.shifts:
            moved = _moved(shift, terms.accumulator(shift.type), self.for_launch)
            nest.tiles[shift] = nest.compute(moved, old[shift])
        for term in (term for term in running if running[term]):
            self._keep(term.operands[0])
            scaled = terms.accumulator(term.type)
            for exponential in running[term]:
                scaled = apply(
                    "arith.mulf", scaled, terms.cast(corrections[exponential], term.type)
                )
            self._update(term, nest.compute(scaled, old[term]))

    def _correction(self, exponential: Exponential, old: Tile) -> Term:
        shift = exponential.shift
        before = Term("previous", shift.type, (shift,))
        self.nest.tiles[before] = old
        correction = exponential.at(before, _moved(shift, before, self.for_launch))
        self.nest.tiles[correction] = self._store(correction, shift)
        return correction

    def _keep(self, root: Term) -> None:
        """Stores the largest parts of `root` that are one value for each row and each `j`."""
        block, tiles = {*self.rows, self.shared}, self.nest.tiles

        def is_part(term: Term) -> bool:
            return term in tiles or (term.variables <= block and not terms.accumulates(term))

        for term in filter(is_part, terms.walk([root], is_part)):
            source = term.operands[0] if term.kind == "arith.extf" else term
            is_stored = term in tiles or source in tiles or source.kind == terms.LOAD
            if self.shared in term.variables and not is_stored:
                kept = source if source in self.plan.narrow else term
                if kept != term:
                    self._keep(kept.operands[0])  # a total needs the weights before their rounding
                tiles[kept] = self._store(kept, kept)

    def _store(self, value: Term, like: Term) -> Tile:
        variables = self._ordered({*self.rows, *like.variables})
        return self.nest.compute(value, self.nest.blank(variables, value.type))

    def _ordered(self, variables: Iterable[Variable]) -> list[Variable]:
        return sorted(variables, key=self.order.index)

    def _start(self, reduction: Term, initial: Term) -> Tile:
        tile = self._store(initial, reduction)
        self.starts[reduction] = ops.producer(tile.value)
        return tile

    def _update(self, reduction: Term, so_far: Tile) -> None:
        update = reduction.operands[0]
        if reduction.detail == (self.shared,) and not reduction.variables <= set(self.rows):
            self._keep(update)  # which leaves a plain contraction
        tile = self.nest.tiles[reduction] = self.nest.compute(update, so_far, reduction.detail)
        self.updates[reduction] = ops.producer(tile.value)

    def _update_scaled(self, peak: Term, x: Term, so_far: Tile) -> None:
        """Takes the block's extremum before the scale, which is the last op of `x`."""
        (unscaled, scale), kind, nest = x.operands, peak.operands[0].kind, self.nest
        term, sign = _extremum_of(peak)
        start = constant(math.nan if kind.endswith("numf") else -math.inf * sign, peak.type)
        own = terms.reduction(kind, unscaled, start, self.shared)
        self._update(own, self._store(start, peak))
        self.updates[peak], nest.formulas[term] = self.updates[own], x
        update = apply(kind, terms.accumulator(peak.type), apply(x.kind, own, scale))
        nest.tiles[peak] = nest.compute(update, so_far)

    def _initial(self, reduction: Term, lower: Linear, upper: Linear) -> Term:
        """`maxnumf` turns an initial NaN into the -inf of a hidden block, even of a skipped one."""
        update, initial = reduction.operands
        start, whole = terms.number(initial), (lower, upper) == (Linear(), self.shared.size)
        if whole or not update.kind.endswith("numf") or not (start is None or math.isnan(start)):
            return initial
        visited, length = build.maximum(upper - lower, 0), build.index(self.shared.size)
        skips = build.compare("slt", visited, length)
        hidden = constant(-math.inf if "max" in update.kind else math.inf, initial.type)
        condition = Term(terms.VALUE, skips.type, detail=skips)
        return apply("arith.select", condition, apply(update.kind, initial, hidden), initial)

    def _visible_range(self, step: int) -> tuple[Linear, Linear]:
        hidden, length = masks.hidden(self.plan, self.shared), self.shared.size
        firsts, ends = [], []
        for region in hidden.regions:
            least = region.offset  # over the rows of this tile
            for variable, coefficient in region.coefficients.items():
                if variable != self.shared:
                    start, size = self.nest.range_of(variable)
                    least += (start if coefficient > 0 else start + size - 1) * coefficient
            if region.coefficients[self.shared] > 0:
                ends.append(least * -1)
            else:
                firsts.append(least + 1)
        finite = masks.all_finite(hidden.finite, cache(self._magnitude)) if hidden.finite else None
        may_skip = None if finite is None else self.nest.scalar(finite)

        def if_finite(bound: ir.Value, otherwise: Linear) -> Linear:
            is_sure = may_skip is None
            return linear(
                bound if is_sure else arith.select(may_skip, bound, build.index(otherwise))
            )

        lower, upper = Linear(), length
        if firsts:
            # Blocks keep their places, so that they still match the panels of a packed operand.
            first = if_finite(build.maximum(0, *firsts), Linear())
            lower = linear(arith.divui(build.index(first), build.constant(step))) * step
        if ends:
            upper = if_finite(build.minimum(length, *ends), length)
        return lower, upper

    def _magnitude(self, load: Term) -> Term:
        """The largest absolute value in the part of a tensor that the current rows may read.

        As integers, NaN is above infinity, and LLVM vectorizes the maximum with no schedule."""
        nest, integer = self.nest, ir.IntegerType.get_signless(load.type.width)
        used = [n for n, level in enumerate(nest.levels, 1) if level.variable in load.variables]
        unsigned = constant(2 ** (integer.width - 1) - 1, integer)
        bits = apply("arith.andi", Term("arith.bitcast", integer, (load,)), unsigned)
        over = list(dict.fromkeys(terms.variables_of(load.detail[1])))
        if self.for_launch:
            # An earlier launch finds one for each head. It starts with one for each row of the
            # tensor, so that it has work for the whole GPU.
            levels = [lv for lv in nest.levels if lv.is_dropped and lv.variable in over]
            heads = [level.variable for level in levels]
            rest = [variable for variable in over if variable not in heads]
            with nest.outside(0):
                if len(rest) > 1:
                    rows = [variable for variable in over if variable != rest[-1]]
                    tile = self._largest(bits, rows, [rest.pop()])
                    bits = Term(terms.LOAD, integer, detail=(tile.value, tuple((v,) for v in rows)))
                largest = self._largest(bits, heads, rest)
            found = tensor.extract(largest.value, [level.loop.induction for level in levels])
            value = arith.bitcast(load.type, found)
        else:
            with nest.outside(max(used, default=0)):
                found = tensor.extract(self._largest(bits, [], over).value, [])
                value = arith.bitcast(load.type, found)
        return terms.cast(Term(terms.VALUE, load.type, detail=value), ir.F64Type.get())

    def _largest(self, bits: Term, kept: list[Variable], over: list[Variable]) -> Tile:
        zeros = self.nest.compute(constant(0, bits.type), self.nest.blank(kept, bits.type))
        update = apply("arith.maxui", terms.accumulator(bits.type), bits)
        return self.nest.compute(update, zeros, over)


def _extremum(shift: Term) -> tuple[Term, int]:
    return _extremum_of(shift.operands[0])


def _extremum_of(peak: Term) -> tuple[Term, int]:
    found = extremum(peak)
    assert found is not None
    return found


def _scale_last(peak: Term) -> Term | None:
    """The term whose extremum `peak` is, as a product with a positive constant, if it is one."""
    is_plain = peak.operands[0].kind != "arith.select"
    return scales.with_scale_last(_extremum_of(peak)[0]) if is_plain else None


def _limit(shift: Term) -> float:
    """The furthest that the shift may move."""
    return (terms.largest(shift.type) or 0) * _extremum(shift)[1]


def _moved(shift: Term, before: Term, by_extrema: bool) -> Term:
    """The new shift. It ignores a NaN, which reaches the results through the terms.

    A GPU has one instruction for such an extremum, and x86 has one for each of these selects.
    """
    peak, limit = shift.operands[0], constant(_limit(shift), shift.type)
    if by_extrema:
        further, nearer = ("max", "min") if _limit(shift) > 0 else ("min", "max")
        return apply(f"arith.{nearer}numf", apply(f"arith.{further}numf", peak, before), limit)
    beyond = "OGT" if _limit(shift) > 0 else "OLT"
    moved = apply("arith.select", terms.compare(beyond, peak, before), peak, before)
    return apply("arith.select", terms.compare(beyond, moved, limit), limit, moved)
