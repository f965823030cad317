"""Builds `linalg.generic` ops, and the blank tensors and buffers that they write."""

import math
from collections.abc import Sequence

from mlir import ir
from mlir.dialects import linalg, tensor

from ...ir import ops
from ...ir.handles import Tracker
from ...ir.structured import COMBINERS, Structured, subscripts_of
from . import build


def projection(rank: int, dimensions: Sequence[int]) -> ir.AffineMap:
    return ir.AffineMap.get(rank, 0, [ir.AffineExpr.get_dim(d) for d in dimensions])


def substituted(map_: ir.AffineMap, rank: int, dimensions: Sequence[int]) -> ir.AffineMap:
    """`map_` with each dimension `d` renamed `dimensions[d]`, out of `rank`."""
    renaming = projection(rank, dimensions)
    return ir.AffineMap.get(rank, 0, [result.compose(renaming) for result in map_.results])


def bodiless(
    inputs: Sequence[ir.Value], outputs: Sequence[ir.Value], maps: Sequence[ir.AffineMap]
) -> ir.Operation:
    """A dimension is parallel if it is a subscript of every output."""
    written = [{s.dimension for s in subscripts_of(map_)} for map_ in maps[len(inputs) :]]
    parallel = (all(d in each for each in written) for d in range(maps[0].n_dims))
    kinds = (f"#linalg.iterator_type<{'parallel' if p else 'reduction'}>" for p in parallel)
    return linalg.GenericOp(
        [output.type for output in outputs if ops.is_tensor(output)],
        list(inputs),
        list(outputs),
        ir.ArrayAttr.get([ir.AffineMapAttr.get(map_) for map_ in maps]),
        ir.ArrayAttr.get([ir.Attribute.parse(kind) for kind in kinds]),
    ).operation


def rebuilt(
    tracker: Tracker, old: Structured, operands: Sequence[ir.Value], maps: Sequence[ir.AffineMap]
) -> ir.Operation:
    """A generic that takes over the body and the handles of `old`, which the caller erases."""
    first_output = len(operands) - len(old.outputs)
    new = bodiless(operands[:first_output], operands[first_output:], maps)
    old.body.append_to(new.regions[0])
    for name in old.op.attributes:
        if name not in _OWN_ATTRIBUTES:
            new.attributes[name] = old.op.attributes[name]
    tracker.also(old.op, new)
    return new


_OWN_ATTRIBUTES = {
    *("operandSegmentSizes", "indexing_maps", "iterator_types", "linalg.memoized_indexing_maps"),
    *("cast", "strides", "dilations", "permutation", "dimensions", "kind"),
}


def supersede(tracker: Tracker, old: ir.Operation, results: Sequence[ir.Value]) -> None:
    for result, replacement in zip(old.results, results):
        result.replace_all_uses_with(build.cast(replacement, result.type))
    tracker.erase(old)


def moved(source: ir.Value, target: ir.Value, maps: Sequence[ir.AffineMap]) -> ir.Operation:
    """A generic that copies elements from `source` to `target`."""
    op = bodiless([source], [target], maps)
    block = op.regions[0].blocks.append(*[target.type.element_type] * 2)
    linalg.YieldOp([block.arguments[0]], ip=ir.InsertionPoint(block))
    return op


def blank(like: ir.Value, sizes: Sequence[build.Index], element: ir.Type | None = None) -> ir.Value:
    """A tensor or a buffer, as `like` is, with no contents."""
    element = element or like.type.element_type
    if ops.is_tensor(like):
        return tensor.empty([build.fold(size) for size in sizes], element)
    return build.allocate(sizes, element, None).result


def contents(op: ir.Operation, number: int = 0) -> ir.Value:
    """What holds an output once `op` has run."""
    return op.results[number] if len(op.results) else op.operands[Structured(op).outputs[number]]


def neutral(combiner: ir.Operation, kind: ir.Type) -> ir.Value:
    """The value of type `kind` that the combiner leaves any other unchanged by."""
    name = COMBINERS[combiner.name]
    if isinstance(kind, ir.FloatType):
        floats = {"add": -0.0, "mul": 1.0, "maximumf": -math.inf, "minimumf": math.inf}
        return build.constant(floats.get(name, math.nan), kind)
    half = 1 << (getattr(kind, "width", 64) - 1)
    integers = {"mul": 1, "maxsi": -half, "minsi": half - 1, "minui": -1, "and": -1}
    return build.constant(integers.get(name, 0), kind)
