"""Splits a ragged tile into a full version and an edge version, outside its reduction loops."""

from dataclasses import replace
from functools import reduce

from mlir import ir
from mlir.dialects import arith, scf

from ...analysis import effects
from ...analysis.bounds import at_most
from ...analysis.linear import Linear, linear
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.structured import is_structured
from ..rewriting import build
from .emit import Emitter, Tile


def emit_versions(emitter: Emitter, tile: Tile, ragged: dict[int, Linear]) -> None:
    """`ragged` has the extent of each dimension that may fall short of its bound."""
    shape = emitter.shape
    if not ragged:
        emitter.emit(tile, {})
        return
    with ir.InsertionPoint(tile.region):
        sizes = {dimension: build.index(size) for dimension, size in ragged.items()}
        full = [build.compare("eq", n, build.constant(shape.bound(d))) for d, n in sizes.items()]
        edge = _branch(emitter.tracker, tile, full, copy=True)
    emitter.emit(tile, {})
    if maybe_empty := [sizes[d] for d, size in ragged.items() if not at_most(Linear(1), size)]:
        with ir.InsertionPoint(edge.region):
            nonempty = [build.compare("sgt", size, build.constant(0)) for size in maybe_empty]
            _branch(emitter.tracker, edge, nonempty, copy=False)
    wide = shape.lane in ragged and shape.lanes > shape.register_lanes
    if wide and not shape.reduces_lanes and only_accumulates(edge):
        _emit_by_register(emitter, edge, sizes)
    else:
        emitter.emit(edge, sizes)


def only_accumulates(tile: Tile) -> bool:
    """Whether the tile's loops do nothing but run its op, so that they can be skipped or rerun."""
    others = [op for op in ops.walk(tile.region) if op != tile.op]
    return len(tile.region.results) == len(tile.op.results) and not any(
        is_structured(op)
        or op.name in ops.TENSOR_ALLOCATIONS
        or any(access.writes for access in effects.own_accesses(op))
        for op in others
    )


def _emit_by_register(emitter: Emitter, edge: Tile, sizes: dict[int, ir.Value]) -> None:
    """Loops over the lanes a register at a time, so that a narrow edge costs less than a tile."""
    shape, region = emitter.shape, edge.region
    length, width = sizes[shape.lane], shape.register_lanes
    with ir.InsertionPoint(region):
        loop = build.loop(0, length, width, _initial_values(region))
    with build.inside(loop):
        valid = build.minimum(width, linear(length) - linear(loop.induction))
    build.wrap(loop, region, len(region.operands) - len(region.results))
    bounds = [width if d == shape.lane else bound for d, bound in enumerate(shape.bounds)]
    narrow = replace(emitter, shape=replace(shape, bounds=bounds))
    narrow.emit(edge, {**sizes, shape.lane: valid}, loop.induction)


def _initial_values(region: ir.Operation) -> list[ir.Value]:
    """The operands that a loop's or a linalg op's results start from."""
    return list(region.operands)[len(region.operands) - len(region.results) :]


def _branch(tracker: Tracker, tile: Tile, conditions: list[ir.Value], copy: bool) -> Tile:
    """Runs the tile only if all `conditions` hold. With `copy`, returns a copy in the `else`."""
    region, otherwise, yielded = tile.region, tile, _initial_values(tile.region)
    branch = scf.IfOp(reduce(arith.andi, conditions), region.results.types, has_else=True).operation
    with ir.InsertionPoint(ops.body(branch, 1)):
        if copy:
            clone_of = dict(zip(ops.walk(region), ops.walk(tracker.clone(region))))
            otherwise = Tile(clone_of[tile.op], [clone_of[loop] for loop in tile.nest])
            yielded = list(clone_of[region].results)
        scf.YieldOp(yielded)
    scf.YieldOp(list(region.results), ip=ir.InsertionPoint(ops.body(branch)))
    build.move_into(branch, region)
    return otherwise
