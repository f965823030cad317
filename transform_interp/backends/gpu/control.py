"""Emits the loops and branches that a thread runs in order."""

from collections.abc import Callable
from typing import Any

from mlir import ir
from mlir.dialects import arith, scf

from ...ir import ops, places
from ...ir.loop import Loop
from ...program import faults
from ...support.errors import Refusal
from ...transforms.rewriting import build
from .nests import sources
from .numbers import Int
from .values import Values, data_type, is_index

CONTROL = ("scf.for", "scf.if", "scf.execute_region")
Body = Callable[[list[Any]], list[ir.Value]]


def emit_control(values: Values, op: ir.Operation, emit_block: Callable[[ir.Block], None]) -> None:
    kinds = [data_type(kind) for kind in op.results.types]
    if any(map(ops.is_memref, op.results)):
        raise Refusal(f"on a GPU, {op.name} cannot pass a buffer on as its result", op=op)

    def run(region: int, arguments: list[Any]) -> list[ir.Value]:
        with values.scope():
            values.known.update(zip(ops.body(op, region).arguments, arguments))
            emit_block(ops.body(op, region))
            return list(map(values.data, ops.terminator(ops.body(op, region)).operands))

    if op.name == "scf.if":
        otherwise = (lambda: run(1, [])) if ops.has_body(op, 1) else None
        results = build.branch(values.get(op.operands[0]), lambda: run(0, []), otherwise, kinds)
    elif op.name == "scf.execute_region":
        results = run(0, [])
    else:
        results = _loop(values, Loop(op), lambda arguments: run(0, arguments))
    values.known.update(zip(op.results, results))


def _loop(values: Values, old: Loop, body: Body) -> list[ir.Value]:
    given, is_narrow = [old.lower, old.upper, old.step], False
    if is_index(old.induction):
        indices, _, is_narrow = values.indices.loop_bounds(old)
        bounds = [index.low().emit() if is_narrow else index.wide() for index in indices]
    else:
        bounds = list(map(values.get, given))
    inits = list(map(values.data, old.inits))

    def trip(arguments: list[ir.Value]) -> list[ir.Value]:
        return body([Int.of(arguments[0]) if is_narrow else arguments[0], *arguments[1:]])

    is_fixed = ops.constant(old.step) is not None
    if any(map(_is_data, sources(given))) or (places.is_unproven(old.op) and not is_fixed):
        if not is_fixed:
            zero = build.constant(0, bounds[2].type)
            is_positive = build.compare("ugt" if old.unsigned else "sgt", bounds[2], zero)
            values.faults.require(is_positive, old.op, faults.STEP_NOT_POSITIVE, bounds[2])
        return _until_a_fault(values, bounds, inits, old.unsigned, trip)
    loop = Loop(scf.ForOp(*bounds, inits).operation)
    if old.unsigned:
        loop.op.attributes["unsignedCmp"] = ir.UnitAttr.get()
    with ir.InsertionPoint(loop.body):
        scf.YieldOp(trip(list(loop.body.arguments)))
    return list(loop.op.results)


def _is_data(value: ir.Value) -> bool:
    """Whether it is read from memory, or carried by a loop."""
    if (op := ops.producer(value)) is not None:
        return op.name == "memref.load"
    loop = Loop.of_argument(value)
    return value != loop.induction if loop else ops.scope(value).name != "func.func"


def _until_a_fault(
    values: Values, bounds: list[ir.Value], inits: list[ir.Value], unsigned: bool, trip: Body
) -> list[ir.Value]:
    """A bound that is wrong enough to cause a fault may also keep the loop running for years."""
    lower, upper, step = bounds
    kinds = [value.type for value in (lower, *inits)]
    loop = scf.WhileOp(kinds, [lower, *inits]).operation
    test, body = (region.blocks.append(*kinds) for region in loop.regions)
    with ir.InsertionPoint(test):
        has_more = build.compare("ult" if unsigned else "slt", test.arguments[0], upper)
        scf.ConditionOp(arith.andi(has_more, values.faults.none_so_far()), list(test.arguments))
    with ir.InsertionPoint(body):
        carried = trip(list(body.arguments))
        scf.YieldOp([arith.addi(body.arguments[0], step), *carried])
    return list(loop.results)[1:]
