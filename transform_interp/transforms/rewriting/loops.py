"""Rewrites of `scf.for` that several statements share."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith

from ...analysis import effects
from ...analysis.bounds import at_most, minimum_operands
from ...analysis.linear import linear
from ...analysis.traps import may_trap
from ...ir import ops
from ...ir.handles import Handle, Tracker
from ...ir.loop import Loop
from ...support.errors import Refusal
from ..context import TransformContext
from . import build


@dataclass(frozen=True)
class Remainder:
    """Marks a loop that runs the iterations that `main` leaves over."""

    main: Handle


def is_or_remainder_of(
    tracker: Tracker, loop: ir.Operation, named: Collection[ir.Operation]
) -> bool:
    """Whether `loop` is one of the `named` loops, or a remainder loop of one."""
    if loop in named:
        return True
    remainder = tracker.fact(loop, Remainder)
    mains = remainder.main.live() if remainder else []
    return any(main != loop and is_or_remainder_of(tracker, main, named) for main in mains)


def follows(loop: ir.Operation, op: ir.Operation) -> bool:
    """Whether the loop is, or is inside, a later op of the block that holds `op`."""
    outer = ops.ancestor_in(op.block, loop)
    return outer is not None and op.is_before_in_block(outer)


def check_carries_nothing(context: TransformContext, loop: Loop, fix: str = "") -> None:
    if loop.carried:
        cause = f"the loop carries a value of type {loop.carried[0].type} between iterations"
        raise Refusal(cause, context.quote(loop.op), fix=fix)


def _as_index(value: ir.Value) -> ir.Value:
    index = ir.IndexType.get()
    return value if value.type == index else arith.index_castui(index, value)


def _if_entered(lower: ir.Value, upper: ir.Value, unsigned: bool, count: ir.Value) -> ir.Value:
    entered = build.compare("ult" if unsigned else "slt", lower, upper)
    return arith.select(entered, count, build.constant(0))


def trip_count(loop: Loop) -> ir.Value:
    if (values := loop.static_bounds()) is not None:
        return build.constant(len(values))
    return count_steps(loop.lower, loop.upper, loop.step, loop.unsigned)


def count_steps(lower: ir.Value, upper: ir.Value, step: ir.Value, unsigned: bool) -> ir.Value:
    """The trip count of a loop with these bounds."""
    steps = arith.ceildivui(_as_index(arith.subi(upper, lower)), _as_index(step))
    return _if_entered(lower, upper, unsigned, steps)


def iteration_number(loop: Loop) -> ir.Value:
    """0 in the first iteration, 1 in the second, and so on."""
    return arith.divui(_as_index(arith.subi(loop.induction, loop.lower)), _as_index(loop.step))


def induction_at(loop: Loop, iteration: ir.Value) -> ir.Value:
    type_ = loop.step.type
    narrowed = iteration if iteration.type == type_ else arith.index_castui(type_, iteration)
    return arith.addi(loop.lower, arith.muli(narrowed, loop.step))


def split(tracker: Tracker, loop: Loop, boundary: ir.Value) -> Loop:
    """Ends `loop` at `boundary`, and returns a copy that runs the remaining iterations."""
    with ir.InsertionPoint.after(loop.op):
        remainder = Loop(tracker.clone(loop.op, named=False))
    build.replace_uses(loop.op.results, remainder.op.results)
    build.set_operands(remainder.op, list(loop.op.results), first=3)
    loop.op.operands[1] = remainder.op.operands[0] = boundary
    tracker.note(remainder.op, Remainder(tracker.handle([loop.op])))
    return remainder


def peel(tracker: Tracker, loop: Loop) -> Loop:
    """Leaves `loop` with whole steps only, and returns a loop for the last, partial step."""
    with ir.InsertionPoint(loop.op):
        if (values := loop.static_bounds()) is not None:
            whole_steps = max(values.stop - values.start, 0) // values.step
            boundary = build.constant(values.start + whole_steps * values.step, loop.step.type)
        else:
            span = _as_index(arith.subi(loop.upper, loop.lower))
            whole = arith.divui(span, _as_index(loop.step))
            steps = _if_entered(loop.lower, loop.upper, loop.unsigned, whole)
            boundary = induction_at(loop, steps)
    slack = linear(loop.upper) - linear(loop.induction) - linear(loop.step)
    remainder = split(tracker, loop, boundary)
    # The main loop has a whole step left in every iteration, which decides each tile size's `min`.
    for op in [] if loop.unsigned else ops.walk(loop.op):
        operands = minimum_operands(op) or []
        candidates = [operand for operand in operands if operand is not None]
        if not candidates or len(candidates) != len(operands):
            continue
        for smallest in candidates if isinstance(op.result.type, ir.IndexType) else []:
            if all(at_most(smallest, c) or at_most(smallest + slack, c) for c in candidates):
                with ir.InsertionPoint(op):
                    op.result.replace_all_uses_with(build.index(smallest))
                break
    return remainder


def clone_iteration(
    tracker: Tracker, loop: Loop, body: Sequence[ir.Operation], arguments: Sequence[ir.Value]
) -> list[ir.Value]:
    """Clones `body` for the given induction and carried values. Returns the yielded values."""
    mapping = dict(zip(loop.body.arguments, arguments))
    clone_ops(tracker, body, mapping)
    return [mapping.get(value, value) for value in loop.yielded]


def clone_ops(
    tracker: Tracker, originals: Sequence[ir.Operation], mapping: dict[ir.Value, ir.Value]
) -> list[ir.Operation]:
    """Clones ops in order, replacing operands by `mapping` and adding their results to it."""
    copies = []
    for op in originals:
        copies.append(copy := tracker.clone(op))
        build.remap(copy, mapping)
        mapping.update(zip(op.results, copy.results))
    return copies


def with_iter_args(
    tracker: Tracker, loop: Loop, extra: Sequence[ir.Value], drop: Collection[int] = ()
) -> Loop:
    """Rebuilds `loop` without the carried values at the positions `drop`, and with `extra` last.

    The extra values are yielded unchanged. Users of a dropped value get its initial value.
    """
    kept = [number for number in range(len(loop.carried)) if number not in drop]
    with ir.InsertionPoint(loop.op), loop.op.location:
        inits = [*(loop.inits[number] for number in kept), *extra]
        new = build.loop(loop.lower, loop.upper, loop.step, inits)
    for name in loop.op.attributes:
        new.op.attributes[name] = loop.op.attributes[name]
    end = new.terminator
    for op in ops.children(loop.body)[:-1]:
        op.move_before(end)
    loop.induction.replace_all_uses_with(new.induction)
    for old, rebuilt in [(loop.carried, new.carried), (loop.op.results, new.op.results)]:
        build.replace_uses([old[n] for n in drop], [loop.inits[n] for n in drop])
        build.replace_uses([old[n] for n in kept], rebuilt)
    build.set_operands(end, [loop.yielded[number] for number in kept])
    tracker.replace(loop.op, [new.op])
    return new


def hoist_operand(op: ir.Operation, number: int, outer: ir.Operation) -> bool:
    """Hoists an operand of `op` out of `outer` if it is invariant. Returns whether it is."""
    value = op.operands[number]
    if not ops.defined_inside(value, outer):
        return True
    if isinstance(value.type, ir.IndexType) and not linear(value).varies_in(outer):
        with ir.InsertionPoint(outer):
            op.operands[number] = build.index(linear(value))
        return True
    producer = ops.producer(value)
    if producer is None or not producer.name.startswith(("arith.", "affine.")):
        return False
    if effects.accesses(producer) or may_trap(producer):
        return False
    if not all(hoist_operand(producer, n, outer) for n in range(len(producer.operands))):
        return False
    producer.move_before(outer)
    return True


def scaled_step(loop: Loop, count: int) -> ir.Value:
    """The loop's step times `count`."""
    step, type_ = ops.constant(loop.step), loop.step.type
    if step is not None and abs(step * count) < 2**31:
        return build.constant(step * count, type_)
    return arith.muli(loop.step, build.constant(count, type_))


def keep_whole_groups(context: TransformContext, loop: Loop, factor: int) -> None:
    """Moves the iterations that do not make up a group of `factor` to a remainder loop."""
    values, type_ = loop.static_bounds(), loop.step.type
    if isinstance(type_, ir.IntegerType) and type_.width < 32:
        raise Refusal(f"a longer step could overflow the loop's {type_}", context.quote(loop.op))
    if values is None or len(values) % factor:
        with ir.InsertionPoint(loop.op):
            if values is None:
                count = trip_count(loop)
                whole = arith.subi(count, arith.remui(count, build.constant(factor)))
                boundary = induction_at(loop, whole)
                if isinstance(type_, ir.IntegerType):  # one step past the end may overflow
                    boundary = arith.select(build.compare("eq", whole, count), loop.upper, boundary)
            else:
                boundary = build.constant(values[len(values) // factor * factor], type_)
        split(context.tracker, loop, boundary)


def replace_by_iterations(tracker: Tracker, loop: Loop, values: range) -> None:
    carried, body = loop.inits, ops.children(loop.body)[:-1]
    with ir.InsertionPoint(loop.op):
        for value in values:
            induction = build.constant(value, loop.step.type)
            carried = clone_iteration(tracker, loop, body, [induction, *carried])
    build.replace_uses(loop.op.results, carried)
    tracker.erase(loop.op)
