"""From which op to which a block needs each buffer, so that others may have its bytes otherwise.

Both ends are ops that the whole block runs, in one list of ops. Threads do not keep in step within
a mapped loop, and copies are in flight throughout a pipeline, so a use in either counts as all of
it. So does a use in any loop that may carry the buffer's contents to its next iteration.

    for k: copy into a; sums += a * ...        # a: the copy and the sum, in each iteration
    barrier                                    # since b has the same bytes
    for k: copy into b; more += b * ...
"""

from mlir import ir

from ...analysis import effects
from ...analysis.windows import window_of
from ...ir import marks, ops, transfers
from ...transforms.memories.timeline import Interval
from .accumulators import Accumulator
from .zero_fill import is_zero_filled, overwritten


class Lifetimes:
    """An interval counts the ops of the launch, in the order of the text."""

    def __init__(self, launch: ir.Operation, accumulators: list[Accumulator]) -> None:
        self._launch, self._accumulators = launch, accumulators
        self._times = {op: time for time, op in enumerate(ops.walk(launch))}
        self.whole = self._interval(launch, launch)

    def of(self, buffer: ir.Value) -> Interval:
        users = [op for op in effects.buffer_users(buffer) if op.name != "memref.dealloc"]
        is_transferred = any(transfers.kind(op) in transfers.ALL for op in users)
        if not users or is_transferred or effects.escape(buffer) is not None:
            return self.whole
        held = (acc for acc in self._accumulators if effects.underlying(acc.output) == buffer)
        users += [end for acc in held for end in (acc.first, acc.last)]
        ends = list(map(self._run_in_step, users))
        around = (ends[0], *ops.ancestors(ends[0]))
        block = next(o.block for o in around if all(ops.ancestor_in(o.block, e) for e in ends))
        first, *_, last = sorted(2 * [ops.ancestor_in(block, e) for e in ends], key=self._time)
        if not is_zero_filled(buffer) and not _overwrites_all(first, buffer):
            for loop in (op for op in self._in_block(first) if op.name == "scf.for"):
                first = last = loop
        return self._interval(first, last)

    def _time(self, op: ir.Operation) -> int:
        return self._times[op]

    def _interval(self, first: ir.Operation, last: ir.Operation) -> Interval:
        return Interval(first, self._times[first], self._times[ops.walk(last)[-1]])

    def _in_block(self, op: ir.Operation) -> list[ir.Operation]:
        """The ops around `op` that one block runs, innermost first."""
        around = (outer for outer in ops.ancestors(op) if outer in self._times)
        return [outer for outer in around if marks.level_of(outer) != marks.BLOCKS]

    def _run_in_step(self, op: ir.Operation) -> ir.Operation:
        """The innermost op, from `op` outward, before which the whole block can have a barrier."""
        for outer in self._in_block(op):
            if marks.level_of(outer) or outer.name not in ("scf.for", "scf.if"):
                op = outer
        return op


def _overwrites_all(op: ir.Operation, buffer: ir.Value) -> bool:
    """Whether the op overwrites every element that any op uses, and reads none."""
    views, output = effects.views_of(buffer), overwritten(op)
    users = [user for user in effects.buffer_users(buffer) if user.name != "memref.dealloc"]
    used = [(user, operand) for user in users for operand in user.operands if operand in views]
    if output not in views or sum(ops.contains(op, user) for user, _ in used) != 1:
        return False
    return all(window_of(output).holds(window_of(operand)) for _, operand in used)
