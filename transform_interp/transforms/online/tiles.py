"""Emits loops over index variables, and linalg ops that compute terms for one tile of those."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field

from mlir import ir
from mlir.dialects import arith, linalg

from ...analysis.linear import Linear, linear, sizes_of
from ...ir.loop import Loop
from ..rewriting import build, generics, reshaping, tiling
from . import terms
from .terms import Index, Term, Variable

_LARGEST_STATIC_TILE = 4096


@dataclass(frozen=True)
class Tile:
    """A tensor, with the variable along each axis. An axis of size 1 may have none."""

    value: ir.Value
    axes: tuple[Variable | None, ...]


@dataclass
class Level:
    variable: Variable
    loop: Loop
    step: int
    size: Linear
    is_dropped: bool  # the ops inside have no dimension for the variable
    views: dict[Tile, Tile] = field(default_factory=dict)

    def capacity(self) -> Linear:
        """The size of the largest tile. A very large step just stands for the whole dimension."""
        is_whole = self.step > _LARGEST_STATIC_TILE
        return linear(build.minimum(self.step, self.variable.size) if is_whole else self.step)


def groups_of(index: Index) -> list[list[int]]:
    """For each axis of a tensor, its axes once it has one for each variable."""
    numbers = iter(range(sum(len(axis) or 1 for axis in index)))
    return [[next(numbers) for _ in axis or [None]] for axis in index]


def axes_of(index: Index) -> tuple[Variable | None, ...]:
    return tuple(variable for axis in index for variable in axis or [None])


class Nest:
    """`tiles` has the terms that are stored for the current tile. `hosts` has, for each op of the
    kernel, the first new op that does some of its work. `formulas` has terms that are computed in
    another way than they say."""

    def __init__(self, located: Callable[[ir.Operation], AbstractContextManager[None]]) -> None:
        self.levels: list[Level] = []
        self.tiles: dict[Term, Tile] = {}
        self.formulas: dict[Term, Term] = {}
        self.hosts: dict[ir.Operation, ir.Operation] = {}
        self._wholes: dict[Term, Tile] = {}
        self._located = located

    @contextmanager
    def inside(self, variable: Variable, loop: Loop, step: int, drop: bool) -> Iterator[Level]:
        with build.inside(loop):
            size = tiling.tile_size(step, variable.size, loop.induction) if step > 1 else Linear(1)
            self.levels.append(Level(variable, loop, step, size, drop))
            yield self.levels[-1]
            self.levels.pop()

    @contextmanager
    def outside(self, depth: int) -> Iterator[None]:
        """Emits ops in the first `depth` loops only."""
        levels = self.levels
        with ir.InsertionPoint(levels[depth].loop.op) if depth < len(levels) else nullcontext():
            self.levels = levels[:depth]
            yield
            self.levels = levels

    def level_of(self, variable: Variable | None) -> Level | None:
        return next((level for level in self.levels if level.variable == variable), None)

    def range_of(self, variable: Variable) -> tuple[Linear, Linear]:
        """The variable's first value in the current tile, and how many it has there."""
        level = self.level_of(variable)
        return (linear(level.loop.induction), level.size) if level else (Linear(), variable.size)

    def kept(self, variables: Sequence[Variable]) -> list[Variable]:
        return [v for v in variables if not ((level := self.level_of(v)) and level.is_dropped)]

    def box(self, tile: Tile, level: Level) -> tuple[list[build.Index], list[build.Index]]:
        """The offsets and sizes of the part of `tile` for one iteration of a loop."""
        along = [axis == level.variable for axis in tile.axes]
        sizes = [level.size if own else size for own, size in zip(along, sizes_of(tile.value))]
        return [level.loop.induction if own else 0 for own in along], list(map(build.fold, sizes))

    def blank(self, variables: Sequence[Variable], element: ir.Type) -> Tile:
        """It has the size of a full tile, so that it can be allocated once."""
        axes = tuple(self.kept(variables))
        sizes = [self.range_of(variable)[1] for variable in axes]
        levels = map(self.level_of, axes)
        full = [level.capacity() if level and n.terms else n for level, n in zip(levels, sizes)]
        value = build.blank_tensor(full, element, None)
        return Tile(value if full == sizes else build.slice_of(value, [0] * len(axes), sizes), axes)

    def compute(self, term: Term, output: Tile, over: Sequence[Variable] = ()) -> Tile:
        """Emits an op that gives `output` the value of `term`, for each value of `over` in turn."""
        if term.kind == terms.CONSTANT and not over:
            return Tile(build.fill(self.scalar(term), output.value).result, output.axes)
        if self.formulas:
            term = terms.substitute(term, self.formulas | {stored: stored for stored in self.tiles})
        order = terms.walk([term], lambda inner: inner in self.tiles)
        loaded = [inner for inner in order if inner in self.tiles or inner.kind == terms.LOAD]
        inputs = {inner: self.tiles.get(inner) or self._view(inner) for inner in loaded}
        dimensions = self.kept([*filter(None, output.axes), *over])
        # As in a matmul, the operand with the rows comes first.
        loaded.sort(
            key=lambda inner: any(axis in dimensions[:1] for axis in inputs[inner].axes) ^ 1
        )
        operands = [inputs[inner] for inner in loaded]
        for variable in self.kept(over):
            if not any(variable in operand.axes for operand in operands):
                operands.append(self.blank([variable], term.type))  # only gives the size
        maps = [_map(operand.axes, dimensions) for operand in [*operands, output]]
        origins = [_linalg_op(inner.origin) for inner in order if inner not in inputs]
        sources = [origin for origin in origins if origin is not None]
        known = {t: self.scalar(t) for t in order if t.kind in (terms.CONSTANT, terms.EXTENT)}
        starts = {v: build.index(self.range_of(v)[0]) for v in _positions(order, inputs)}
        with self._located(sources[-1]) if sources else nullcontext():
            op = generics.without_body([tile.value for tile in operands], [output.value], maps)
            types = [tile.value.type.element_type for tile in [*operands, output]]
            block = op.regions[0].blocks.append(*types)
            known |= dict(zip(loaded, block.arguments))
            known[terms.accumulator(types[-1])] = block.arguments[len(operands)]
            with ir.InsertionPoint(block):
                for variable, start in starts.items():
                    position = Term(terms.POSITION, start.type, detail=variable)
                    is_own = variable in dimensions
                    own = linalg.IndexOp(dimensions.index(variable)).result if is_own else None
                    known[position] = start if own is None else arith.addi(own, start)
                linalg.YieldOp([self.scalar(term, known)])
        for source in sources:
            self.hosts.setdefault(source, op)
        return Tile(op.result, output.axes)

    def scalar(self, root: Term, known: dict[Term, ir.Value] | None = None) -> ir.Value:
        values = dict(known or {})
        for term in terms.walk([root], lambda term: term in values):
            if term in values:
                continue
            if term.kind == terms.CONSTANT and (number := terms.number(term)) is not None:
                values[term] = build.constant(number, term.type)
            elif term.kind in (terms.VALUE, terms.EXTENT):
                is_value = term.kind == terms.VALUE
                values[term] = term.detail if is_value else build.index(term.detail.size)
            else:
                # The location of an op that may fault says whether it needs a guard.
                may_fault = term.origin is not None and term.kind in terms.MAY_FAULT
                operands = [values[operand] for operand in term.operands]
                with self._located(term.origin) if may_fault else nullcontext():
                    op = ir.Operation.create(term.kind, [term.type], operands, dict(term.detail))
                values[term] = op.result
        return values[root]

    def _view(self, load: Term) -> Tile:
        """Each loop slices what the loop around it has, as after `tile`."""
        if load not in self._wholes:
            with self.outside(0):
                self._wholes[load] = _whole(*load.detail)
        tile = self._wholes[load]
        for depth, level in enumerate(self.levels, 1):
            if level.variable in tile.axes and tile not in level.views:
                dropped = (None, level.variable) if level.is_dropped else (None,)
                kept = [number for number, axis in enumerate(tile.axes) if axis not in dropped]
                with self.outside(depth):
                    part = build.slice_of(tile.value, *self.box(tile, level), kept)
                level.views[tile] = Tile(part, tuple(tile.axes[number] for number in kept))
            tile = level.views.get(tile, tile)
        return tile


def _whole(tensor: ir.Value, index: Index) -> Tile:
    sizes = [
        size
        for axis, whole in zip(index, sizes_of(tensor))
        for size in ([variable.size for variable in axis] if len(axis) > 1 else [whole])
    ]
    return Tile(reshaping.expand(tensor, groups_of(index), sizes), axes_of(index))


def _map(axes: Sequence[Variable | None], dimensions: list[Variable]) -> ir.AffineMap:
    zero, along = ir.AffineExpr.get_constant(0), ir.AffineExpr.get_dim
    results = [along(dimensions.index(axis)) if axis in dimensions else zero for axis in axes]
    return ir.AffineMap.get(len(dimensions), 0, results)


def _positions(order: list[Term], inputs: dict[Term, Tile]) -> list[Variable]:
    return [term.detail for term in order if term.kind == terms.POSITION and term not in inputs]


def _linalg_op(origin: ir.Operation | None) -> ir.Operation | None:
    if origin is None or origin.name.startswith("linalg."):
        return origin
    return origin.parent if origin.parent.name.startswith("linalg.") else None
