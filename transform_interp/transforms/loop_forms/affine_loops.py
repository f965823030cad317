"""Converts `affine` control flow and accesses to `scf`, `memref` and `vector`.

An affine op may be indexed only by the variables of affine loops, so the ops in a loop are
converted with it. Index arithmetic stays in `affine.apply`, which takes any index, and which the
analyses read exactly. Upstream's `lower-affine` expands that too, and converts the whole module.

    affine.for %i = 0 to min #map(%n) {          %end = affine.min #map(%n)
      %v = affine.load %x[%i mod 2]        ->    scf.for %i = %c0 to %end step %c1 {
    }                                              %at = affine.apply (d0) -> (d0 mod 2) (%i)
                                                   %v = memref.load %x[%at]
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import islice

from mlir import ir
from mlir.dialects import affine, arith, scf

from ...ir import ops
from ...ir.handles import Tracker
from ...support.errors import Refusal
from ..rewriting import build
from .written import take_over

_ACCESSES = {
    **{f"affine.{name}": f"memref.{name}" for name in ("load", "store", "prefetch")},
    **{f"affine.{name}": f"memref.{name}" for name in ("dma_start", "dma_wait")},
    **{f"affine.vector_{name}": f"vector.{name}" for name in ("load", "store")},
}
_INDEX_MAPS = ("map", "src_map", "dst_map", "tag_map")  # in the order of their buffers
_STRUCTURE = (
    *(*_INDEX_MAPS, "condition", "lowerBoundMap", "upperBoundMap", "step", "steps", "reductions"),
    *("lowerBoundsMap", "lowerBoundsGroups", "upperBoundsMap", "upperBoundsGroups"),
)
# The reductions of `affine.parallel` whose `arith` op has another name.
_COMBINERS = {"maxs": "maxsi", "maxu": "maxui", "mins": "minsi", "minu": "minui"}


def is_converted(op: ir.Operation) -> bool:
    return op.name in _ACCESSES or op.name in _CONTROL_FLOW


def convert_affine_ops(tracker: Tracker, root: ir.Operation) -> None:
    """Converts `root` and the ops in it, as far as they are affine ops."""
    for op in reversed(ops.walk(root)):
        if is_converted(op):
            with ir.InsertionPoint(op), op.location:
                new = _CONTROL_FLOW.get(op.name, _access)(op)
            build.replace_uses(op.results, new.results)
            take_over(tracker, op, new, _STRUCTURE)


def _results(map_: ir.AffineMap, operands: Sequence[ir.Value]) -> list[ir.Value]:
    values = []
    for number, result in enumerate(map_.results):
        if isinstance(result, ir.AffineConstantExpr):
            values.append(build.constant(result.value))
        elif isinstance(result, ir.AffineDimExpr):
            values.append(operands[result.position])
        elif isinstance(result, ir.AffineSymbolExpr):
            values.append(operands[map_.n_dims + result.position])
        else:
            values.append(affine.apply(map_.get_submap([number]), operands))
    return values


def _bound(
    choose: Callable[..., ir.Value], map_: ir.AffineMap, operands: Sequence[ir.Value]
) -> ir.Value:
    return _results(map_, operands)[0] if len(map_.results) == 1 else choose(map_, operands)


def _access(op: ir.Operation) -> ir.Operation:
    operands = iter(list(op.operands))
    stored = [next(operands)] if op.name.endswith("store") else []
    places = []
    for map_ in (op.attributes[key].value for key in _INDEX_MAPS if key in op.attributes):
        places.append([next(operands), *_results(map_, list(islice(operands, map_.n_inputs)))])
    if op.name == "affine.dma_start":  # its count follows the tag, where that of `memref` precedes
        places.insert(2, [next(operands)])
    given = [*stored, *(value for place in places for value in place), *operands]
    return ir.Operation.create(_ACCESSES[op.name], list(op.results.types), given).operation


def _move_body(old: ir.Block, new: ir.Block) -> list[ir.Value]:
    """Moves all but the terminator to the end of `new`. Returns the terminator's operands."""
    build.replace_uses(old.arguments, new.arguments)
    *body, end = ops.children(old)
    for op in body:
        new.append(op)
    return list(end.operands)


def _for(op: ir.Operation) -> ir.Operation:
    operands = iter(list(op.operands))
    lower, upper = (
        _bound(choose, map_, list(islice(operands, map_.n_inputs)))
        for choose, map_ in _sides(op, "BoundMap")
    )
    new = scf.ForOp(lower, upper, build.constant(op.attributes["step"].value), list(operands))
    scf.YieldOp(_move_body(ops.body(op), new.body), ip=ir.InsertionPoint(new.body))
    return new.operation


def _sides(op: ir.Operation, suffix: str) -> Iterator[tuple[Callable[..., ir.Value], ir.AffineMap]]:
    yield affine.max, op.attributes[f"lower{suffix}"].value
    yield affine.min, op.attributes[f"upper{suffix}"].value


def _if(op: ir.Operation) -> ir.Operation:
    # The bindings cannot read the set in an attribute, so its text is parsed again, as a map.
    text = str(op.attributes["condition"]).replace("affine_set", "affine_map").replace(":", "->")
    comparison = re.compile(r"([>=])= 0")
    sides = _results(ir.Attribute.parse(comparison.sub("", text)).value, list(op.operands))
    tests = [
        build.compare("sge" if sign == ">" else "eq", side, build.constant(0))
        for sign, side in zip(comparison.findall(text), sides)
    ]
    has_else = ops.has_body(op, 1)
    new = scf.IfOp(reduce(arith.andi, tests), list(op.results.types), has_else=has_else).operation
    for old, block in zip(ops.blocks(op), ops.blocks(new)):
        scf.YieldOp(_move_body(old, block), ip=ir.InsertionPoint(block))
    return new


def parallel_ranges(op: ir.Operation) -> list[list[ir.Value]]:
    """Emits the lower bounds, the upper bounds and the steps of an `affine.parallel`."""
    operands, bounds = iter(list(op.operands)), []
    for side, (choose, map_) in zip(("lower", "upper"), _sides(op, "BoundsMap")):
        inputs, numbers = list(islice(operands, map_.n_inputs)), iter(range(len(map_.results)))
        groups = (list(islice(numbers, size)) for size in op.attributes[f"{side}BoundsGroups"])
        bounds.append([_bound(choose, map_.get_submap(group), inputs) for group in groups])
    return [*bounds, [build.constant(step.value) for step in op.attributes["steps"]]]


def _parallel(op: ir.Operation) -> ir.Operation:
    kinds = [arith.AtomicRMWKind(kind.value).name for kind in op.attributes["reductions"]]
    types = list(op.results.types)
    inits = [_identity(op, kind, type_) for kind, type_ in zip(kinds, types)]
    new = scf.ParallelOp(types, *parallel_ranges(op), inits).operation
    block = new.regions[0].blocks.append(*ops.body(op).arguments.types)
    end = scf.ReduceOp(_move_body(ops.body(op), block), len(kinds), ip=ir.InsertionPoint(block))
    for region, kind, type_ in zip(end.regions, kinds, types):
        with ir.InsertionPoint(pair := region.blocks.append(type_, type_)):
            name = f"arith.{_COMBINERS.get(kind, kind)}"
            scf.ReduceReturnOp(ir.Operation.create(name, [type_], list(pair.arguments)).result)
    return new


def _identity(op: ir.Operation, kind: str, type_: ir.Type) -> ir.Value:
    """The value that a reduction starts from."""
    largest, infinity = 2 ** (getattr(type_, "width", 64) - 1) - 1, float("inf")
    identities = {
        **dict.fromkeys(("addf", "addi", "ori", "xori", "maxu"), 0),
        **{"mulf": 1, "muli": 1, "andi": -1, "minu": -1, "maxs": -largest - 1, "mins": largest},
        **{"maximumf": -infinity, "minimumf": infinity},
        **dict.fromkeys(("maxnumf", "minnumf"), float("nan")),
    }
    if kind not in identities or isinstance(type_, ir.ShapedType):
        raise Refusal(f"a reduction of {type_} by '{kind}' is not supported in this loop", op=op)
    return build.constant(identities[kind], type_)


_CONTROL_FLOW = {"affine.for": _for, "affine.if": _if, "affine.parallel": _parallel}
