"""Finds the boxes of buffers that can live in registers, and for how long.

The rule: a box stays in registers across a span of ops if every op there that touches it fits its
layout (see `spreads.py`). The search starts at the output of each anchor. A linalg op that fits
runs on the registers, so its iterations have a layout too, and the search goes on from its outputs.

    fill sums                              # sums: from here ...
    for each block of keys:
        fill scores                        # scores: from here ...
        scores += q @ k        (anchor)
        peak = max(peak, scores)           # fits, and gives peak the layout of the rows
        weights = exp(scores - peak)       # ... to here; gives weights the layout of scores
        sums += weights @ v    (anchor)    # takes its first operand from registers
    result = sums / total                  # ... to here

A box is loaded where its span begins, unless the first op overwrites it. It is stored where the
span ends, unless nothing reads its buffer from memory. So an op that does not fit only ends spans.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mlir import ir

from ...analysis import effects
from ...analysis.aliasing import Aliasing
from ...analysis.effects import Access
from ...analysis.windows import Window, window_of
from ...ir import marks, ops
from ...ir.structured import Structured, is_structured
from .nests import CONTROL, Nest, backward_slice, has_effects
from .spreads import (
    COLUMNS,
    Layout,
    bounds_of,
    dimensions_of,
    is_anchor,
    joined,
    nests_between,
    own_layout,
)


@dataclass(frozen=True)
class Use:
    """Operand `number` of an op is in registers. `layout` is that of the op's iterations."""

    linalg: Structured
    number: int
    layout: Layout

    @property
    def buffer(self) -> ir.Value:
        return self.linalg.operands[self.number]

    @property
    def dimensions(self) -> dict[int, int]:
        return dimensions_of(self.linalg, self.number, window_of(self.buffer)) or {}

    @property
    def buffer_layout(self) -> Layout:
        return self.layout.renamed({d: axis for axis, d in self.dimensions.items()})


@dataclass(frozen=True)
class Accumulator:
    """A box that is in registers from the op `first` to the op `last` of one block.

    `box` and `layout` are as the block `frame` sees them. That is the span's block, unless the
    parts of some mapped loops between the two make up no box. The search began at `uses[0]`.
    """

    uses: tuple[Use, ...]
    box: Window
    layout: Layout
    frame: ir.Block
    first: ir.Operation
    last: ir.Operation
    is_loaded: bool
    is_stored: bool = True

    @property
    def output(self) -> ir.Value:
        return self.uses[0].buffer

    @property
    def members(self) -> set[ir.Operation]:
        return {use.linalg.op for use in self.uses}

    @property
    def access(self) -> Access:
        """The load at the start of the span, and the store at its end."""
        return Access(self.uses[0].linalg.op, self.output, reads=self.is_loaded, writes=True)


def accumulators_in(launch: ir.Operation, aliasing: Aliasing) -> list[Accumulator]:
    search = _Search(launch, aliasing)
    # A span cannot grow out of a branch, but it can take one in.
    for op in sorted(filter(is_anchor, ops.walk(launch)), key=_branches_around):
        anchor = Structured(op)
        if (op, anchor.outputs.start) not in search.taken:
            search.keep(search.grown(Use(anchor, anchor.outputs.start, own_layout(anchor))))
    while (use := search.next_output()) is not None:
        search.derive(use)
    return [replace(acc, is_stored=not _is_scratch(acc, search.found)) for acc in search.found]


def in_registers(accumulators: Iterable[Accumulator]) -> set[tuple[ir.Operation, ir.Value]]:
    """Each op and operand that is not read or written in memory."""
    return {(use.linalg.op, use.buffer) for acc in accumulators for use in acc.uses}


def _branches_around(op: ir.Operation) -> int:
    return sum(around.name == "scf.if" for around in ops.ancestors(op))


class _Search:
    def __init__(self, launch: ir.Operation, aliasing: Aliasing) -> None:
        self.launch, self.aliasing = launch, aliasing
        self.found: list[Accumulator] = []
        self.taken: set[tuple[ir.Operation, int]] = set()
        self.layouts: dict[ir.Operation, Layout] = {}
        self._outputs: list[Use] = []

    def keep(self, acc: Accumulator) -> None:
        self.found.append(acc)
        for use in acc.uses:
            self.taken.add((use.linalg.op, use.number))
            if use.linalg.op not in self.layouts and not is_anchor(use.linalg.op):
                self._outputs += [replace(use, number=number) for number in use.linalg.outputs]
            self.layouts[use.linalg.op] = use.layout

    def next_output(self) -> Use | None:
        """Matrices come before rows, which fit an op only once a matrix has given it a layout."""
        self._outputs = [u for u in self._outputs if (u.linalg.op, u.number) not in self.taken]
        self._outputs.sort(key=lambda use: -len(use.buffer_layout.keys))
        return self._outputs.pop(0) if self._outputs else None

    def derive(self, use: Use) -> None:
        """Puts an output of an op that runs on registers in registers too, if that saves work."""
        acc = self.grown(use)
        is_small = acc.layout.is_replicated or bool(use.linalg.reductions)
        if not is_small and not _is_scratch(acc, [*self.found, acc]):
            acc = self.grown(use, beside_anchors=False)  # whose sums need the registers more
        if is_small or len(acc.members) > 1:
            self.keep(acc)

    def grown(self, use: Use, beside_anchors: bool = True) -> Accumulator:
        op, box = use.linalg.op, window_of(use.buffer)
        acc = Accumulator((use,), box, use.buffer_layout, op.block, op, op, is_loaded=True)
        acc = self._with(acc, op) or acc
        acc = replace(acc, is_loaded=not _overwrites(acc, op))
        while acc.first != self.launch:
            for backwards in (True, False):
                acc = self._extended(acc, backwards, beside_anchors)
            if (outer := self._raised(acc)) is None:
                break
            acc = outer
        return acc

    def _extended(self, acc: Accumulator, backwards: bool, beside_anchors: bool) -> Accumulator:
        siblings = list(filter(has_effects, ops.children(acc.first.block)))
        before, after = (
            siblings[: siblings.index(acc.first)],
            siblings[siblings.index(acc.last) + 1 :],
        )
        for op in reversed(before) if backwards else after:
            if backwards and not acc.is_loaded:
                break
            wider = self._with(replace(acc, first=op) if backwards else replace(acc, last=op), op)
            if wider is None:
                break
            if len(wider.uses) > len(acc.uses):
                acc = replace(wider, is_loaded=not _overwrites(wider, op)) if backwards else wider
            elif not beside_anchors and any(map(is_anchor, ops.walk(op))):
                break
        return acc

    def _raised(self, acc: Accumulator) -> Accumulator | None:
        """The same box across the whole of the loop, or of the nest, that holds its span."""
        around, level = acc.first.parent, marks.level_of(acc.first.parent)
        is_stage = marks.PREFETCH_DISTANCE in around.attributes
        if (
            around.name not in ("scf.for", "scf.execute_region")
            or level == marks.BLOCKS
            or is_stage
        ):
            return None
        if around.name == "scf.for" and level is None and not acc.is_loaded:
            return None  # each iteration makes the box anew
        outer, is_framed = acc, acc.frame == acc.first.block
        while level is not None and marks.level_of(around.parent) == level:
            around = around.parent
        if is_framed and level is None:
            outer = replace(acc, frame=around.block)
        elif is_framed and (whole := joined(acc.box, Nest.at(around), may_repeat=False)):
            layout = replace(acc.layout, divisions=(whole[1], *acc.layout.divisions))
            outer = replace(acc, box=whole[0], layout=layout, frame=around.block)
        elif not acc.is_loaded:
            return None
        raised = self._with(replace(outer, first=around, last=around), around)
        # A new member comes before the op that overwrites the box, and would need its old value.
        return raised if raised and (acc.is_loaded or raised.uses == acc.uses) else None

    def _with(self, acc: Accumulator, added: ir.Operation) -> Accumulator | None:
        """Makes members of the ops in `added` that touch the box. None if one does not fit."""
        uses = {(use.linalg.op, use.number): use for use in acc.uses}
        held = acc.access
        for access in (a for a in effects.accesses(added) if self.aliasing.conflict(held, a)):
            if not is_structured(access.op) or access.buffer is None:
                return None
            linalg = Structured(access.op)
            for number, operand in enumerate(linalg.operands):
                if operand == access.buffer and (access.op, number) not in uses:
                    if (use := self._fitted(acc, linalg, number)) is not None:
                        uses[access.op, number] = use
                    elif not _lies_beside(acc, linalg, number):
                        return None
        acc = replace(acc, uses=tuple(uses.values()))
        return acc if _can_address(acc, acc.uses[0].linalg.op, acc.output) else None

    def _fitted(self, acc: Accumulator, linalg: Structured, number: int) -> Use | None:
        op, box = linalg.op, window_of(linalg.operands[number])
        outermost, along = ops.ancestor_in(acc.frame, op), dimensions_of(linalg, number, box)
        if (op, number) in self.taken or outermost is None or along is None:
            return None
        around = (outer for outer in ops.ancestors(op) if ops.contains(outermost, outer))
        if any(o.name not in CONTROL or marks.PREFETCH_DISTANCE in o.attributes for o in around):
            return None
        nests, divisions = nests_between(op, acc.frame), acc.layout.divisions
        if len(nests) > len(divisions):
            return None
        for nest, division in reversed(list(zip(nests, divisions))):
            whole = joined(box, nest, may_repeat=number in linalg.inputs)
            if whole is None or whole[1] != division:
                return None
            box = whole[0]
        wanted = replace(acc.layout, divisions=divisions[len(nests) :])
        if not box.same_box(acc.box) or not wanted.keys <= along.keys():
            return None
        if is_anchor(op):
            layout, takes_it = own_layout(linalg), number in linalg.outputs
            takes_it |= number == 0 and marks.text(op, marks.REGISTERS) == marks.TENSOR_CORE
        else:
            layout = self.layouts.get(op) or wanted.renamed(along)
            takes_it = op in self.layouts or self._can_run_on(linalg, layout)
        use = Use(linalg, number, layout)
        return use if takes_it and use.buffer_layout == wanted else None

    def _can_run_on(self, linalg: Structured, layout: Layout) -> bool:
        """Whether each thread can run the iterations that the layout gives it."""
        op, bounds = linalg.op, bounds_of(linalg)
        if len(effects.accesses(op)) != len(effects.own_accesses(op)):
            return False
        if any(d not in layout.keys and bound not in (0, 1) for d, bound in enumerate(bounds)):
            return False
        for d in linalg.reductions:  # only the lanes of one warp can combine their results
            role = layout.spreads[d].role if d in layout.spreads else None
            if d in layout.cut_keys or role not in (None, COLUMNS):
                return False
        return all(self._can_write(linalg, number) for number in linalg.outputs)

    def _can_write(self, linalg: Structured, output: int) -> bool:
        buffer = linalg.operands[output]
        along = dimensions_of(linalg, output, window_of(buffer))
        if along is None or set(along.values()) & set(linalg.reductions):
            return False
        written = Access(linalg.op, buffer, reads=False, writes=True)
        is_in_place = (
            number in linalg.inputs
            and not linalg.reductions
            and operand == buffer
            and linalg.maps[number] == linalg.maps[output]
            for number, operand in enumerate(linalg.operands)
            if number != output
            and ops.is_memref(operand)
            and self.aliasing.conflict(written, Access(linalg.op, operand, True, False))
        )
        return all(is_in_place) and (not linalg.reductions or linalg.combiner(output) is not None)


def _overwrites(acc: Accumulator, op: ir.Operation) -> bool:
    """Whether `op` writes the whole box, and reads none of it."""
    uses = [use for use in acc.uses if use.linalg.op == op]
    return bool(uses) and all(
        use.number in use.linalg.outputs
        and not use.linalg.reads(use.number)
        and not use.linalg.reductions
        for use in uses
    )


def _lies_beside(acc: Accumulator, linalg: Structured, number: int) -> bool:
    """Whether the operand is another fixed part of the buffer, as in a copy that `unroll` made."""
    buffer, home = linalg.operands[number], acc.uses[0].linalg.op
    is_sibling = is_anchor(linalg.op) and linalg.op.block == home.block and linalg.op != home
    is_apart = is_sibling and window_of(buffer).disjoint(window_of(acc.output))
    return is_apart and _can_address(acc, linalg.op, buffer)


def _can_address(acc: Accumulator, op: ir.Operation, buffer: ir.Value) -> bool:
    """Whether the op's operand is the same throughout the span, and is known at both its ends."""
    loops = [loop for nest in nests_between(op, acc.first.block) for loop in nest.loops]
    span = ops.between(acc.first, acc.last)
    for value in backward_slice([buffer, *(v for loop in loops for v in loop.op.operands)]):
        maker = ops.producer(value)
        if not any(ops.contains(outer, maker or ops.scope(value)) for outer in span):
            continue
        if maker is None and marks.level_of(ops.scope(value)) is None:
            return False
        if maker is not None and (has_effects(maker) or maker.name in ops.ALLOCATIONS):
            return False
    return True


def _is_scratch(acc: Accumulator, accumulators: list[Accumulator]) -> bool:
    """Whether the buffer is a temporary whose every value is made and used in registers."""
    buffer = effects.underlying(acc.output)
    if ops.producer(buffer, *ops.ALLOCATIONS) is None:
        return False
    views = effects.views_of(buffer)
    held = in_registers(other for other in accumulators if not other.is_loaded)
    users = (op for op in effects.buffer_users(buffer) if op.name != "memref.dealloc")
    is_ring = any(ops.producer(view, "memref.view") for view in views)
    return not is_ring and all((op, v) in held for op in users for v in op.operands if v in views)
