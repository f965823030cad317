"""Decides whether an op can be vectorized, and which of its dimensions becomes the lanes."""

import math
from dataclasses import dataclass, replace

from mlir import ir

from ...analysis import effects
from ...analysis.bounds import constant_bound
from ...ir import ops
from ...ir.structured import Structured
from ...support import limits
from ...support.errors import Refusal
from ..context import TransformContext
from ..rewriting.tiling import extent
from .dots import Dot, find_dot
from .storage import fastest_axis, has_groups

_GUESSED_EXTENT = 64
_HORIZONTAL_COST = 4
_MIN_DOT_LANES = 4
_INTERLEAVING_COST = 1.5


@dataclass(frozen=True)
class TileShape:
    """The role of each dimension of a tile in the vector code."""

    bounds: list[int | None]  # the largest extent of each dimension, if it is known
    lane: int  # the dimension that runs along each vector
    rows: list[int]  # the other parallel dimensions, which are unrolled
    reductions: list[int]  # the other reduction dimensions, which run in order
    reduces_lanes: bool  # whether `lane` is a reduction
    register_lanes: int  # how many lanes fit in one register
    dot: Dot | None = None  # if several products add into each lane of the sums
    group: int | None = None  # the reduction along which those run, unless it is `lane`

    def bound(self, dimension: int) -> int:
        return self.bounds[dimension] or 1

    @property
    def lanes(self) -> int:
        return self.bound(self.lane)

    @property
    def row_count(self) -> int:
        return math.prod(self.bound(dimension) for dimension in self.rows)


def choose_shape(context: TransformContext, linalg: Structured, flushes: bool = False) -> TileShape:
    def refusal(cause: str, fix: str = "") -> Refusal:
        return Refusal(cause, context.quote(linalg.op), fix=fix)

    if problem := _unsupported(linalg):
        raise refusal(problem)
    raw_bounds = [constant_bound(extent(linalg, d)) for d in range(linalg.rank)]
    bounds = [bound if bound is None else max(bound, 1) for bound in raw_bounds]
    parallel = [d for d in range(linalg.rank) if d not in linalg.reductions]
    for dimension in parallel:
        if bounds[dimension] is None:
            raise refusal(f"dimension {dimension} has no constant bound", "tile it first")
    widest = max(ops.element_bytes(argument.type) or 1 for argument in linalg.body.arguments)
    width = max(context.host.vector_bytes // widest, 1)
    shapes, reducible = [], linalg.reductions
    if not linalg.commutes:  # then only the innermost reduction of a selection will do
        body, longer = linalg.accumulators, [d for d in reducible if bounds[d] != 1]
        reducible = (longer or reducible)[-1:] if body.only_selects() or body.selections() else []
    for lane in reversed(range(linalg.rank)):
        if lane in parallel or (lane in reducible and bounds[lane] is not None):
            rows = [d for d in parallel if d != lane]
            reductions = [d for d in linalg.reductions if d != lane]
            shapes.append(TileShape(bounds, lane, rows, reductions, lane not in parallel, width))
    if not shapes and reducible:
        raise refusal("no dimension has a constant bound", "tile it first")
    if not shapes:
        raise refusal("the op is one reduction whose result depends on the order")
    max_lanes, max_size = limits.VECTOR_LANES, limits.VECTOR_TILE_ELEMENTS
    fitting = [s for s in shapes if s.lanes <= max_lanes and s.lanes * s.row_count <= max_size]
    if not fitting:
        sizes = " x ".join(str(bound or "?") for bound in bounds)
        limit = f"{max_lanes} lanes and {max_size} elements in registers"
        raise refusal(f"a tile of {sizes} is over the limit of {limit}", "use smaller tiles")
    if (dot := find_dot(linalg, context.host, flushes)) is not None:
        width = context.host.vector_bytes // 4
        fitting += [new for shape in fitting for new in _with_dot(linalg, shape, dot, width)]
    return min(fitting, key=lambda shape: _cost(context, linalg, shape))


def _with_dot(linalg: Structured, shape: TileShape, dot: Dot, width: int) -> list[TileShape]:
    """The ways to form groups for a dot product, with `width` sums in a register."""
    if shape.reduces_lanes:
        is_long = shape.lanes >= _MIN_DOT_LANES * dot.size
        return [replace(shape, dot=dot, register_lanes=width * dot.size)] if is_long else []
    indexed = {
        op.attributes["dim"].value for op in ops.walk(linalg.op) if op.name == "linalg.index"
    }
    return [
        replace(shape, dot=dot, group=d, register_lanes=width)
        for d in shape.reductions
        if (shape.bounds[d] or dot.size) >= dot.size and indexed.isdisjoint((shape.lane, d))
    ]


def _unsupported(linalg: Structured) -> str:
    """Why the op cannot be vectorized, or "" if it can."""
    parallel = sorted(d for d in range(linalg.rank) if d not in linalg.reductions)
    for output in linalg.outputs:
        used = [s.dimension for s in linalg.subscripts[output] if s.coefficients]
        if None in used or sorted(d for d in used if d is not None) != parallel:
            return f"operand {output} is not indexed by each parallel dimension exactly once"
    for op in [linalg.op, *ops.children(linalg.body)]:
        for value in linalg.body.arguments if op == linalg.op else op.results:
            if not isinstance(value.type, ir.IntegerType | ir.FloatType | ir.IndexType):
                return f"vectors cannot hold {value.type}"
            if isinstance(value.type, ir.IntegerType) and not value.type.is_signless:
                return f"vector arithmetic needs signless integers, not {value.type}"
    if any(op.name == "linalg.index" and op.parent != linalg.op for op in ops.walk(linalg.op)):
        return "a linalg.index is inside a nested region"
    if any(isinstance(operand.type, ir.VectorType) for operand in linalg.operands):
        return "an operand is a vector already"
    if any(a.buffer is None for a in effects.without_assertions(effects.accesses(linalg.op))):
        return "the op's body has side effects"
    return ""


def _cost(context: TransformContext, linalg: Structured, shape: TileShape) -> float:
    """A rough count of instructions for one tile."""
    registers = math.ceil(shape.lanes / shape.register_lanes)

    def points(dimensions: set[int]) -> int:
        return math.prod(shape.bounds[d] or _GUESSED_EXTENT for d in dimensions - {shape.lane})

    cost = float(points(set(range(linalg.rank))) * registers)
    if (dot := shape.dot) is not None:
        at_once = dot.size if dot.is_integer or (dot.flushes and context.host.bf16_dot) else 1
        cost *= (dot.size if shape.reduces_lanes else 1) / at_once
    cost += _HORIZONTAL_COST * shape.row_count * shape.reduces_lanes
    for operand, subscripts in zip(linalg.operands, linalg.subscripts):
        axes = [axis for axis, s in enumerate(subscripts) if shape.lane in s.coefficients]
        is_innermost = bool(axes) and axes == [fastest_axis(context.tracker, operand)]
        is_contiguous = is_innermost and subscripts[axes[0]].coefficients[shape.lane] == 1
        access_cost: float = registers if is_contiguous else 2 * shape.lanes if axes else 1
        if shape.dot is not None and shape.group is not None:
            within = [axis for axis, s in enumerate(subscripts) if shape.group in s.coefficients]
            if within and not axes:
                is_one_load = within == [fastest_axis(context.tracker, operand)]
                access_cost = 1 / shape.dot.size if is_one_load else 2
            elif within and has_groups(
                context.tracker, operand, axes[0], within[0], shape.dot.size
            ):
                access_cost = registers / shape.dot.size
            elif axes:
                access_cost *= _INTERLEAVING_COST
        cost += access_cost * points({d for s in subscripts for d in s.coefficients})
    return cost
