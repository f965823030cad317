"""Builds `linalg.generic` ops, and the blank tensors and buffers that they write."""

import math
from collections.abc import Sequence

from mlir import ir
from mlir.dialects import linalg, tensor

from ...ir import ops
from ...ir.handles import Tracker
from ...ir.structured import Structured, subscripts_of
from . import build

# These define what a linalg op computes, so a rebuilt op does not inherit them.
_DEFINING_ATTRIBUTES = {
    *("operandSegmentSizes", "indexing_maps", "iterator_types", "linalg.memoized_indexing_maps"),
    *("cast", "strides", "dilations", "permutation", "dimensions", "kind"),
}


def projection(rank: int, dimensions: Sequence[int]) -> ir.AffineMap:
    return ir.AffineMap.get(rank, 0, [ir.AffineExpr.get_dim(d) for d in dimensions])


def substituted(map_: ir.AffineMap, rank: int, dimensions: Sequence[int]) -> ir.AffineMap:
    """Rewrites `map_` over `rank` dimensions, with `dimensions[d]` in place of dimension `d`."""
    renaming = projection(rank, dimensions)
    return ir.AffineMap.get(rank, 0, [result.compose(renaming) for result in map_.results])


def without_body(
    inputs: Sequence[ir.Value], outputs: Sequence[ir.Value], maps: Sequence[ir.AffineMap]
) -> ir.Operation:
    """A generic without a body. The dimensions that index every output are the parallel ones."""
    written = [{s.dimension for s in subscripts_of(map_)} for map_ in maps[len(inputs) :]]
    parallel = (all(d in dimensions for dimensions in written) for d in range(maps[0].n_dims))
    iterators = (f"#linalg.iterator_type<{'parallel' if p else 'reduction'}>" for p in parallel)
    return linalg.GenericOp(
        [output.type for output in outputs if ops.is_tensor(output)],
        list(inputs),
        list(outputs),
        ir.ArrayAttr.get([ir.AffineMapAttr.get(map_) for map_ in maps]),
        ir.ArrayAttr.get([ir.Attribute.parse(iterator) for iterator in iterators]),
    ).operation


def rebuilt(
    tracker: Tracker,
    old: Structured,
    operands: Sequence[ir.Value],
    maps: Sequence[ir.AffineMap],
    outputs: int = 0,
) -> ir.Operation:
    """A generic that takes over the body and the handles of `old`, which the caller erases.

    It has as many outputs as `old`, unless `outputs` is given.
    """
    first_output = len(operands) - (outputs or len(old.outputs))
    new = without_body(operands[:first_output], operands[first_output:], maps)
    old.body.append_to(new.regions[0])
    inherit_attributes(old.op, new)
    tracker.add_successor(old.op, new)
    return new


def inherit_attributes(old: ir.Operation, new: ir.Operation) -> None:
    for name in old.attributes:
        if name not in _DEFINING_ATTRIBUTES:
            new.attributes[name] = old.attributes[name]


def supersede(tracker: Tracker, old: ir.Operation, results: Sequence[ir.Value]) -> None:
    for result, replacement in zip(old.results, results):
        result.replace_all_uses_with(build.cast(replacement, result.type))
    tracker.erase(old)


def copy(source: ir.Value, destination: ir.Value, maps: Sequence[ir.AffineMap]) -> ir.Operation:
    """A generic that copies elements from `source` to `destination`."""
    op = without_body([source], [destination], maps)
    block = op.regions[0].blocks.append(*[destination.type.element_type] * 2)
    linalg.YieldOp([block.arguments[0]], ip=ir.InsertionPoint(block))
    return op


def blank(like: ir.Value, sizes: Sequence[build.Index], element: ir.Type | None = None) -> ir.Value:
    """An uninitialized tensor if `like` is a tensor, and otherwise a new buffer."""
    element = element or like.type.element_type
    if ops.is_tensor(like):
        return tensor.empty([build.fold(size) for size in sizes], element)
    return build.allocate(sizes, element, None).result


def contents(op: ir.Operation, number: int = 0) -> ir.Value:
    """The value that holds output `number` after `op`: a result, or on buffers the operand."""
    return op.results[number] if len(op.results) else op.operands[Structured(op).outputs[number]]


def neutral(name: str, type_: ir.Type) -> ir.Value:
    """The neutral element of a kind of combiner, as a constant of `type_`."""
    if isinstance(type_, ir.FloatType):
        floats = {"add": -0.0, "mul": 1.0, "maximumf": -math.inf, "minimumf": math.inf}
        return build.constant(floats.get(name, math.nan), type_)
    half = 1 << (getattr(type_, "width", 64) - 1)
    integers = {"mul": 1, "maxsi": -half, "minsi": half - 1, "minui": -1, "and": -1}
    return build.constant(integers.get(name, 0), type_)
