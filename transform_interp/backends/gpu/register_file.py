"""Emits what a launch does with its register tiles: loads, stores, and the ops that run on them."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from mlir import ir

from ...ir import marks, ops
from ...ir.structured import Structured
from . import sweeps
from .accumulators import Accumulator, Use
from .bounds_checks import check_view, needs_guards
from .emitter import Memory
from .integers import Int
from .interior import kept_in_place
from .iterations import Iterations, ThreadGroup
from .nests import GROUP_SIZES
from .registers import Offsets, Registers
from .shares import Share
from .spreads import Layout, is_anchor, nests_between
from .values import data_type

if TYPE_CHECKING:
    from .kernel import KernelEmitter


class RegisterFile:
    def __init__(self, kernel: KernelEmitter, accumulators: list[Accumulator]) -> None:
        self._kernel, self._values, self._accumulators = kernel, kernel.values, accumulators
        self._memories: dict[int, tuple[Memory, dict[Offsets, int]]] = {}
        self.uses: dict[ir.Operation, list[tuple[int, Use]]] = defaultdict(list)
        for position, acc in enumerate(accumulators):
            for use in acc.uses:
                self.uses[use.linalg.op].append((position, use))
        self.uses = dict(self.uses)
        anchors = filter(is_anchor, self.uses)
        self._settled = {self._updated_across(op): Structured(op) for op in anchors}

    def before(self, op: ir.Operation) -> None:
        for acc in self._accumulators:
            if acc.first == op and acc.is_loaded:
                with self._at_its_op(acc) as (share, use):
                    sweeps.load(share, use.linalg, use.number, self._of(use.linalg.op)[use.number])

    def after(self, op: ir.Operation) -> None:
        for (region, _), anchor in self._settled.items():
            if region == op:
                group = self._kernel.group
                for nest in nests_between(anchor.op, op.block):
                    group = self._kernel._divided(group, GROUP_SIZES[nest.level])[1]
                self._kernel._tile(anchor, group, self._of(anchor.op)).settle()
        for acc in self._accumulators:
            if acc.last == op and acc.is_stored:
                with self._at_its_op(acc) as (share, use):
                    sweeps.store(share, use.linalg, use.number, self._of(use.linalg.op)[use.number])

    def run(self, linalg: Structured) -> None:
        """Emits an op that has an operand in registers."""
        registers = self._of(linalg.op)
        if is_anchor(linalg.op):
            self._kernel._tile(linalg, self._kernel.group, registers).update()
        else:
            op, layout = Iterations(self._values, linalg), self.uses[linalg.op][0][1].layout
            sweeps.run(self._share(layout, op.extents), op, registers)

    def _updated_across(self, anchor: ir.Operation) -> tuple[ir.Operation, int]:
        """The outermost op in which only updates of the same sums touch the anchor's registers."""
        tiles = [self._accumulators[position] for position, _ in self.uses[anchor]]
        (position,) = (p for p, use in self.uses[anchor] if use.number in use.linalg.outputs)
        sums, region = self._accumulators[position], anchor
        updates = {u.linalg.op for u in sums.uses if is_anchor(u.linalg.op) and u.number}
        others = {op for acc in tiles for op in acc.members} - updates
        while region.block != sums.first.block:
            outer = region.parent
            while marks.level_of(outer) and marks.level_of(outer) == marks.level_of(outer.parent):
                outer = outer.parent
            if any(ops.contains(outer, other) for other in others):
                break
            region = outer
        return region, position

    def _of(self, op: ir.Operation) -> dict[int, Registers]:
        """The registers of each of the op's operands that has some."""
        registers = {}
        for position, use in self.uses[op]:
            layout = self._accumulators[position].layout
            if position not in self._memories:
                tile = self._kernel._tile(layout.anchor, ThreadGroup(Int(), Int(1)), {})
                along = [spread.dimension for spread in layout.spreads.values()]
                count = math.prod(len({coords[d] for coords in tile.elements}) for d in along)
                element = data_type(use.buffer.type.element_type)
                self._memories[position] = self._values.emitter.private(element, count), {}
            dimensions = tuple(use.dimensions[axis] for axis in sorted(layout.spreads))
            registers[use.number] = Registers(
                self._values.emitter, *self._memories[position], dimensions
            )
        return registers

    def _share(self, layout: Layout, extents: list[Int]) -> Share:
        group, numbers = self._kernel.group, []
        for division in layout.divisions:
            number, group = self._kernel._divided(group, division.group_size)
            numbers.append(number)
        tile = self._kernel._tile(layout.anchor, kept_in_place(self._values, group), {})
        return Share(layout, tile, numbers, extents)

    @contextmanager
    def _at_its_op(self, acc: Accumulator) -> Iterator[tuple[Share, Use]]:
        """At either end of a span, enters the mapped loops around the op that gives its address."""
        use, kernel, values = acc.uses[0], self._kernel, self._values
        with ExitStack() as entered:
            for nest in nests_between(use.linalg.op, acc.first.block):
                entered.enter_context(kernel._entered(nest))
            allowed = not needs_guards(use.linalg.op) or check_view(values, use.buffer)
            with kernel._guarded(allowed):
                axes = zip(use.linalg.subscripts[use.number], values.view(use.buffer).sizes)
                sizes = {subscript.dimension: size for subscript, size in axes}
                layout = use.layout.renamed({d: d for d in sizes if d is not None})
                extents = [sizes.get(d, Int(1)) for d in range(use.linalg.rank)]
                yield self._share(layout, extents), use
