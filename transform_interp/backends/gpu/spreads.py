"""Layouts of register tiles: which thread holds which element of a box.

Every layout comes from an *anchor*, an op that `tensor_core` or `vectorize` has marked. Mapped
loops cut the box into a part for each warp or thread, and the anchor's tile class spreads a part
over the lanes. A layout is keyed either by a buffer's axes or by an op's dimensions, and an
indexing map carries it from one to the other. For four warps with 32 x 64 sums each:

    sums[i, j]:   i is cut into 4 parts of 32, which are spread as ROWS; j is spread as COLUMNS
    peak[i]:      the same without j, so the four lanes that share a row each have a copy
    flipped[j, i] the same as `sums`, with the keys swapped
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from mlir import ir

from ...analysis.bounds import alignment, constant_bound
from ...analysis.linear import Atom, Linear, linear
from ...analysis.windows import Window, is_tile_size
from ...ir import marks, ops
from ...ir.loop import Loop
from ...ir.structured import Structured
from ...transforms.rewriting.tiling import extent
from .contraction import contraction_of
from .nests import GROUP_SIZES, Nest, max_trip_count, parallel_dimensions

ROWS, COLUMNS = "rows", "columns"


@dataclass(frozen=True)
class Spread:
    """Up to `size` indices that one group holds. With no `role`, each of its threads has all."""

    role: str | None
    size: int
    dimension: int = field(compare=False)  # the anchor's


@dataclass(frozen=True)
class Cut:
    """Group `g` has the part of `key` that begins at `g // stride % count * step`."""

    key: int
    step: int
    stride: int
    count: int


@dataclass(frozen=True)
class Division:
    """A nest of mapped loops, which divides a box among `groups` groups of `group_size` threads."""

    group_size: int
    groups: int
    cuts: tuple[Cut, ...]


@dataclass(frozen=True)
class Layout:
    """`divisions` come outermost first. A key that nothing mentions has at most one index."""

    anchor: Structured = field(compare=False)
    group_size: int
    spreads: Mapping[int, Spread]
    divisions: tuple[Division, ...] = ()

    @property
    def cut_keys(self) -> set[int]:
        return {cut.key for division in self.divisions for cut in division.cuts}

    @property
    def keys(self) -> set[int]:
        return {*self.spreads, *self.cut_keys}

    @property
    def is_replicated(self) -> bool:
        """Whether several lanes hold each element."""
        roles = {spread.role for spread in self.spreads.values()}
        return self.group_size > 1 and not roles >= {ROWS, COLUMNS}

    def renamed(self, names: Mapping[int, int]) -> Layout:
        """The layout with new keys, and without those that have no new name."""

        def divided(division: Division) -> Division:
            cuts = (replace(c, key=names[c.key]) for c in division.cuts if c.key in names)
            return replace(division, cuts=tuple(cuts))

        spreads = {names[key]: spread for key, spread in self.spreads.items() if key in names}
        return replace(self, spreads=spreads, divisions=tuple(map(divided, self.divisions)))


def bounds_of(linalg: Structured) -> list[int | None]:
    return [constant_bound(extent(linalg, dimension)) for dimension in range(linalg.rank)]


def is_anchor(op: ir.Operation) -> bool:
    mark = marks.text(op, marks.REGISTERS)
    levels = (marks.WARPS, marks.WARPGROUPS) if mark == marks.TENSOR_CORE else (marks.THREADS,)
    if mark is None or next(iter(marks.levels_around(op)), None) not in levels:
        return False
    linalg = Structured(op)
    subscripts = [s.dimension for s in linalg.subscripts[linalg.outputs.start]]
    plain = None not in subscripts and len(subscripts) == len(parallel_dimensions(linalg))
    return bool(linalg.reductions) and len(linalg.outputs) == 1 and plain


def own_layout(anchor: Structured) -> Layout:
    """Tensor cores take the depth of their first operand as they give the columns of their sums."""
    roles: dict[int, str] = {}
    if marks.text(anchor.op, marks.REGISTERS) == marks.TENSOR_CORE:
        parts = contraction_of(anchor)
        roles = {parts.m: ROWS, parts.n: COLUMNS, parts.k: COLUMNS}
    spreads = {
        d: Spread(roles.get(d), max(bound or 1, 1), d)
        for d, bound in enumerate(bounds_of(anchor))
        if d in roles or (d not in anchor.reductions and (bound or 1) > 1)
    }
    return Layout(anchor, GROUP_SIZES[marks.levels_around(anchor.op)[0]], spreads)


def dimensions_of(linalg: Structured, number: int, window: Window) -> dict[int, int] | None:
    """The dimension along each axis of the window's base. None unless the others have size 1."""
    along: dict[int, int] = {}
    for axis, subscript in zip(window.kept, linalg.subscripts[number]):
        if subscript.dimension is not None and subscript.dimension not in along.values():
            along[axis] = subscript.dimension
        elif subscript.coefficients or window.sizes[axis].constant != 1:
            return None
    return along


def nests_between(op: ir.Operation, block: ir.Block) -> list[Nest]:
    """The nests of mapped loops around `op` that lie in `block`, outermost first."""
    outermost, nests = ops.ancestor_in(block, op), list[Nest]()
    for around in reversed(list(ops.ancestors(op))):
        is_new = not nests or all(around != loop.op for loop in nests[-1].loops)
        if marks.level_of(around) and ops.contains(outermost, around) and is_new:
            nests.append(Nest.at(around))
    return nests


def joined(window: Window, nest: Nest, may_repeat: bool) -> tuple[Window, Division] | None:
    """The box that the windows of all the nest's iterations make up, if they do.

    With `may_repeat`, the window need not move with a loop of at most one iteration.
    """
    offsets, sizes, cuts, stride = list(window.offsets), list(window.sizes), list[Cut](), 1
    for loop in reversed(nest.loops):
        counter, count = Atom(loop.induction), max_trip_count(loop) or 1
        axes = [axis for axis, offset in enumerate(offsets) if counter in offset.terms]
        if not axes and count == 1 and may_repeat:
            continue
        if len(axes) != 1 or not _tiles(
            loop, factor := offsets[axes[0]].terms[counter], sizes[axes[0]]
        ):
            return None
        offsets[axes[0]] -= linear(loop.induction) * factor
        sizes[axes[0]] = linear(loop.upper) * factor
        if count > 1:
            cuts.insert(0, Cut(axes[0], linear(loop.step).offset * factor, stride, count))
        stride *= count
    division = Division(GROUP_SIZES[nest.level], stride, tuple(cuts))
    return Window(window.base, offsets, sizes, window.kept), division


def _tiles(loop: Loop, factor: int, size: Linear) -> bool:
    """Whether parts of `size`, at `factor` times the counter, leave neither gaps nor overlaps."""
    step = ops.constant(loop.step)
    if not step or linear(loop.lower) != Linear():
        return False
    is_whole = size.constant == factor * step and alignment(linear(loop.upper)) % step == 0
    return is_whole or (factor == 1 and is_tile_size(size, loop))
