"""Emits the loops and branches that a thread runs in order."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mlir import ir
from mlir.dialects import arith, scf

from ...ir import marks, ops, places
from ...ir.loop import Loop
from ...program import faults
from ...support.errors import Refusal
from ...transforms.rewriting import build
from .integers import Bool, Int, as_value
from .nests import backward_slice
from .values import Values, data_type, is_index

Body = Callable[[list[Any]], list[ir.Value]]


def emit_control(values: Values, op: ir.Operation, emit_block: Callable[[ir.Block], None]) -> None:
    types = [data_type(type_) for type_ in op.results.types]
    if any(map(ops.is_memref, op.results)):
        raise Refusal(f"on a GPU, {op.name} cannot pass a buffer on as its result", op=op)

    def run(region: int, arguments: list[Any]) -> list[ir.Value]:
        with values.scope():
            values.known.update(zip(ops.body(op, region).arguments, arguments))
            emit_block(ops.body(op, region))
            return list(map(values.data, ops.terminator(ops.body(op, region)).operands))

    if op.name == "scf.if":
        otherwise = (lambda: run(1, [])) if ops.has_body(op, 1) else None
        results = build.branch(values.get(op.operands[0]), lambda: run(0, []), otherwise, types)
    elif op.name == "scf.execute_region":
        results = run(0, [])
    else:
        results = _loop(values, Loop(op), lambda arguments: run(0, arguments))
    values.known.update(zip(op.results, results))


def _loop(values: Values, old: Loop, body: Body) -> list[ir.Value]:
    old_bounds, is_narrow = [old.lower, old.upper, old.step], False
    if is_index(old.induction):
        indices, _, is_narrow = values.indices.loop_bounds(old)
        bounds = [index.low().emit() if is_narrow else index.wide() for index in indices]
    else:
        bounds = list(map(values.get, old_bounds))
    inits = list(map(values.data, old.inits))

    def iteration(arguments: list[ir.Value]) -> list[ir.Value]:
        return body([Int.of(arguments[0]) if is_narrow else arguments[0], *arguments[1:]])

    step_varies = ops.constant(old.step) is None
    depends_on_data = any(map(_is_data, _sources(old_bounds)))
    flag = None if old.continues is None else ops.position(old.continues)
    if flag or depends_on_data or (places.is_unproven(old.op) and step_varies):
        is_positive: Bool = True
        if step_varies:
            zero = build.constant(0, bounds[2].type)
            is_positive = build.compare("ugt" if old.unsigned else "sgt", bounds[2], zero)
            values.faults.require(is_positive, old.op, faults.STEP_NOT_POSITIVE, bounds[2])
        may_go_on = values.faults.none_so_far
        if any(marks.SIGNALS in op.attributes for op in ops.walk(old.op)):
            # Leaving early would put the mbarriers out of step, and some thread would wait forever.
            may_go_on = partial(as_value, is_positive)
        return _while_allowed(may_go_on, bounds, inits, old.unsigned, iteration, flag)
    loop = Loop(scf.ForOp(*bounds, inits).operation)
    if old.unsigned:
        loop.op.attributes["unsignedCmp"] = ir.UnitAttr.get()
    with ir.InsertionPoint(loop.body):
        scf.YieldOp(iteration(list(loop.body.arguments)))
    return list(loop.op.results)


def _sources(bounds: list[ir.Value]) -> set[ir.Value]:
    """What the bounds are computed from. Data that only chooses between two makes neither wrong."""
    choices = [ops.producer(bound, "arith.select") for bound in bounds]
    chosen = ([bound] if op is None else op.operands[1:] for bound, op in zip(bounds, choices))
    return backward_slice(value for some in chosen for value in some)


def _is_data(value: ir.Value) -> bool:
    """Whether the value is loaded from memory or carried by a loop."""
    if (op := ops.producer(value)) is not None:
        return op.name == "memref.load"
    loop = Loop.of_argument(value)
    return value != loop.induction if loop else ops.scope(value).name != "func.func"


def _while_allowed(
    may_go_on: Callable[[], ir.Value],
    bounds: list[ir.Value],
    inits: list[ir.Value],
    unsigned: bool,
    iteration: Body,
    flag: int | None,
) -> list[ir.Value]:
    """Emits a loop that also ends once `may_go_on`, or the argument `flag`, is false.

    That is after a fault: a bound wrong enough to cause one might keep it running for years.
    """
    lower, upper, step = bounds
    types = [value.type for value in (lower, *inits)]
    loop = scf.WhileOp(types, [lower, *inits]).operation
    test, body = (region.blocks.append(*types) for region in loop.regions)
    with ir.InsertionPoint(test):
        has_more = build.compare("ult" if unsigned else "slt", test.arguments[0], upper)
        has_more = has_more if flag is None else arith.andi(has_more, test.arguments[flag])
        scf.ConditionOp(arith.andi(has_more, may_go_on()), list(test.arguments))
    with ir.InsertionPoint(body):
        carried = iteration(list(body.arguments))
        scf.YieldOp([arith.addi(body.arguments[0], step), *carried])
    return list(loop.results)[1:]
