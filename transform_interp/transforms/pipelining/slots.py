"""Decides how each slot and DMA tag number, `iteration % depth`, is computed.

It is a constant where the remainder is known, as in a loop that is unrolled by the depth, and the
slot's view then moves out of the loop. In a loop that has `RotatesSlots` it comes from a counter:

    for i in 0..n:                   for i in 0..n, carrying s = 0:
        copy -> (i + 2) % 3    ->        copy -> 2 if s < 1 else s - 1
        compute(i % 3)                   compute(s)
                                         s = s + 1 if s < 2 else 0

Anywhere else it is a remainder.
"""

from collections import defaultdict

from mlir import ir
from mlir.dialects import affine, arith

from ...analysis.integers import Integers
from ...analysis.polynomials import Polynomial
from ...ir import marks, op_models, ops, places
from ...ir.loop import Loop, loops_around
from ..context import TransformContext
from ..rewriting import build, loops
from ..rewriting.folding import Writer

_ITERATION_ARITHMETIC = (
    *("arith.addi", "arith.subi", "arith.muli", "arith.divui", "arith.index_castui"),
    "affine.apply",
)
# The slot ops that one counter serves, each with how far it is ahead of that counter.
_Followers = list[tuple[ir.Operation, int]]


class RotatesSlots:
    """Marks a loop whose slot and tag numbers rotate through iter_args, with no remainder."""


def slot_number(iteration: ir.Value, depth: int) -> ir.Value:
    """Emits the stand-in for `iteration % depth`."""
    return ir.Operation.create(
        ops.SLOT, [iteration.type], [iteration, build.constant(depth)]
    ).result


def iteration_arithmetic(module: ir.Operation) -> set[ir.Operation]:
    """The ops with which statements number the iterations that use slots. These cannot wrap."""
    found: set[ir.Operation] = set()
    pending = [op for op in ops.walk(module) if op.name == ops.SLOT]
    for op in pending:
        for maker in (ops.producer(value, *_ITERATION_ARITHMETIC) for value in op.operands):
            if maker is not None and maker not in found and places.is_built_by_statement(maker):
                found.add(maker)
                pending.append(maker)
    return found


def resolve_slots(context: TransformContext, integers: Integers) -> None:
    """Replaces each slot op. `integers` has read the module."""
    counters: dict[ir.Operation, dict[tuple[int, int, Polynomial], _Followers]]
    counters = defaultdict(lambda: defaultdict(list))  # by loop; then by depth, stride and start
    for op in [op for op in ops.walk(context.module) if op.name == ops.SLOT]:
        whole, depth = integers.form(op.operands[0]).polynomial, ops.constant(op.operands[1]) or 1
        iteration = divmod(whole, Polynomial.of(depth))[1]  # without the multiples of the depth
        if rotation := _rotation(context, integers, op, iteration):
            loop, stride, start = rotation
            counters[loop][depth, stride % depth, start - start.offset].append((op, start.offset))
            continue
        with ir.InsertionPoint(op), op.location:
            if iteration.constant is None and iteration.variables == whole.variables:
                _replace(context, op, arith.remui(*op.operands))
            else:
                _hoist_views(_replace(context, op, _remainder(integers, iteration, depth)))
    # Rebuilding a loop replaces its induction variable, so all the initial values come first.
    initial = {}
    for loop, wanted in counters.items():
        with ir.InsertionPoint(loop), next(iter(wanted.values()))[0][0].location:
            initial[loop] = [_remainder(integers, start, depth) for depth, _, start in wanted]
    for old, wanted in counters.items():
        new = loops.with_iter_args(context.tracker, Loop(old), initial[old])
        for number, (key, followers) in enumerate(wanted.items(), len(new.carried) - len(wanted)):
            _rotate(context, new, number, key[0], key[1], followers)


def _replace(context: TransformContext, op: ir.Operation, number: ir.Value) -> ir.Value:
    op.result.replace_all_uses_with(number)
    context.tracker.erase(op)
    return number


def _remainder(integers: Integers, iteration: Polynomial, depth: int) -> ir.Value:
    iteration += iteration.offset % depth - iteration.offset
    writer, index = Writer(integers, {}), ir.IndexType.get()
    value = writer.emit(writer.with_inductions(iteration, index), index)
    if iteration.constant is not None:
        return value
    if integers.prover.range_of(iteration)[0] >= 0:
        return arith.remui(value, build.constant(depth))
    return affine.apply(ir.AffineMap.get(1, 0, [ir.AffineExpr.get_dim(0) % depth]), [value])


def _rotation(
    context: TransformContext, integers: Integers, op: ir.Operation, iteration: Polynomial
) -> tuple[ir.Operation, int, Polynomial] | None:
    """The loop that should carry the slot, how far the slot moves each time, and its start."""
    latest = max(iteration.variables, default=-1)
    counter = integers.counters.get(latest)
    if counter is None or (loop := Loop.of_argument(counter.induction)) is None:
        return None
    stride = iteration.factor_of(latest)
    if stride.constant is None or not context.tracker.fact(loop.op, RotatesSlots):
        return None
    # Neither a GPU's parallel loops nor the loops around its launches can carry values.
    if context.target.has_launches and (
        marks.level_of(loop.op) or not marks.levels_around(loop.op)
    ):
        return None
    return loop.op, stride.offset, iteration - stride * Polynomial.variable(latest)


def _rotate(
    context: TransformContext, loop: Loop, number: int, depth: int, stride: int, slots: _Followers
) -> None:
    """Makes the carried value `number` a counter modulo `depth`, and takes the slots from it."""
    counter = loop.carried[number]

    def ahead(distance: int) -> ir.Value:
        if distance == 0:
            return counter
        if depth == 2:
            return arith.subi(build.constant(1), counter)
        room = build.constant(depth - distance)
        # Next to the ring's ends, one of the two choices is a constant.
        further = build.constant(distance)
        further = further if distance == depth - 1 else arith.addi(counter, further)
        wrapped = build.constant(0) if distance == 1 else arith.subi(counter, room)
        return arith.select(build.compare("ult", counter, room), further, wrapped)

    with ir.InsertionPoint.at_block_begin(loop.body), slots[0][0].location:
        numbers = {n: ahead(n) for n in sorted({stride, *(offset % depth for _, offset in slots)})}
    loop.terminator.operands[number] = numbers[stride]
    for op, offset in slots:
        _replace(context, op, numbers[offset % depth])


def _hoist_views(number: ir.Value) -> None:
    """Hoists the views of a slot that is invariant in their loops. Upstream's pass would leave
    those under a condition or in a sealed region."""
    pending = ops.users(number)
    for op in pending:
        if op.name == "arith.muli":
            pending += ops.users(op.result)
        elif op_models.viewed(op) is not None:
            for loop in loops_around(op):
                if not all(loops.hoist_operand(op, n, loop) for n in range(len(op.operands))):
                    break
                op.move_before(loop)
