"""Walks through a nest ahead of its compute, where arithmetic cannot tell what comes next.

That is so if an inner loop's bounds vary, or if the stages need values that the nest carries. The
cursor repeats the ops that compute those, and skips the runs of an inner loop that are empty:

    for g in 0..groups:                         while left == 0 and there is another g:
        for k in ends[g]..ends[g + 1]:    ->        g += 1;  k = ends[g] - 1
            ...                                     left = ends[g + 1] - ends[g]
                                                k += 1;  left -= 1
"""

from collections.abc import Sequence

from mlir import ir
from mlir.dialects import arith

from ...analysis import dependence
from ...analysis.dependence import Dependences
from ...ir import ops
from ...ir.loop import Loop
from ...support.errors import Refusal
from ..context import TransformContext
from ..rewriting import build, loops
from ..rewriting.variables import Variable, Variables, placeholder, while_loop
from .assertions import early_assertions, with_assertions
from .body import LoopBody
from .branches import Cloned, clone_slice
from .nest import Numbering
from .plan import Plan
from .queues import Queue

_UNKNOWN_TOTAL = 2**62


def needs_cursor(body: LoopBody, plan: Plan) -> bool:
    bounds = (value for loop in body.nest for value in _bounds(loop))
    vary = any(ops.defined_inside(value, body.nest[0].op) for value in bounds)
    return vary or (len(body.nest) > 1 and bool(stage_inputs(body, plan)))


def _bounds(loop: Loop) -> list[ir.Value]:
    return [loop.lower, loop.upper, loop.step]


def stage_inputs(body: LoopBody, plan: Plan) -> list[ir.Value]:
    """The carried values that the stages take from the cursor."""
    return [body.carried[number] for stage in plan.moved_stages for number in stage.carried]


def followed_values(
    context: TransformContext, body: LoopBody, wanted: list[ir.Value]
) -> list[ir.Value]:
    """The carried values that a cursor needs for the bounds and for `wanted`.

    Refuses if they cannot be computed any number of iterations ahead.
    """
    bounds = [value for loop in body.nest for value in _bounds(loop)]
    positions, numbers = body.closure_of([*bounds, *wanted])
    cause = "with 'across', inner bounds, ring sizes and carried values are computed ahead"
    for position in positions:
        if position in body.writers or body.allocates(position):
            quote = context.quote(body.ops[position], "computed by")
            raise Refusal(f"{cause}, but an op that writes or allocates memory is needed", quote)
    writes = [access for _, access in body.accesses_at(sorted(body.writers)) if access.writes]
    anywhere = Dependences([body.nest[0].op], dependence.anywhere)
    for _, read in body.accesses_at(sorted(positions)):
        for write in writes:
            if body.aliasing.conflict(read, write) and anywhere.may_touch_same_element(read, write):
                cause += ", but they are read from memory that the loops may write"
                raise Refusal(cause, *context.quote_hazard(read, write))
    followed = [body.carried[number] for number in sorted(numbers)]
    if buffer := next(filter(ops.is_memref, followed), None):
        cause = "with 'across', a copy cannot use a buffer that a loop carries"
        raise Refusal(cause, context.quote(ops.scope(buffer)))
    return followed


class Cursor:
    """Construct it before the nest. It starts before the first iteration.

    It follows the carried values that `wanted` need.
    """

    def __init__(
        self, context: TransformContext, body: LoopBody, wanted: list[ir.Value], state: Variables
    ) -> None:
        self._tracker, self._body, nest = context.tracker, body, body.nest
        carried = followed_values(context, body, wanted)
        self._assertions = early_assertions(body, range(len(body.ops)))
        self._carried = [[value for value in loop.carried if value in carried] for loop in nest]
        followed = [*(loop.induction for loop in nest), *carried]

        def unset(values: Sequence[ir.Value]) -> list[Variable]:
            return [state.new(placeholder(value.type)) for value in values]

        # The induction variables and carried values of this iteration, and of each loop's next.
        self.current = dict(zip(followed, unset(followed)))
        self._next = dict(zip(followed, unset(followed)))
        varying = [loop.step for loop in nest if ops.defined_inside(loop.step, nest[0].op)]
        self._steps = dict(zip(varying, unset(varying)))
        self._left = [state.new(build.constant(0)) for _ in nest]  # iterations not yet begun
        self._begun = [state.new(_boolean(False)) for _ in nest]
        self.exists = state.new(_boolean(True))  # false once it has passed the last iteration
        self._enter(0)

    def advance(self) -> None:
        """Emits the move to the next iteration of the innermost loop."""
        self._advance(len(self._body.nest) - 1)

    def _advance(self, level: int) -> None:
        left, loop = self._left[level], self._body.nest[level]

        def compare_left(predicate: str) -> ir.Value:
            return build.compare(predicate, left.get(), build.constant(0))

        if level == 0:
            self.exists.set(compare_left("ne"))
        else:
            with while_loop(lambda: arith.andi(compare_left("eq"), self.exists.get())):
                self._finish_outer(level - 1)
                self._advance(level - 1)
                with build.only_if(self.exists.get()):
                    self._enter(level)
        with build.only_if(self.exists.get()):
            for value in [loop.induction, *self._carried[level]]:
                self.current[value].set(self._next[value].get())
            induction = self._next[loop.induction]
            step = self._steps[loop.step].get() if loop.step in self._steps else loop.step
            induction.set(arith.addi(induction.get(), step))
            left.set(arith.subi(left.get(), build.constant(1)))
            self._begun[level].set(_boolean(True))
            if loop is self._body.loop:
                self._finish(level)

    def _enter(self, level: int) -> None:
        """Emits the start of a run of one loop."""
        loop, carried = self._body.nest[level], self._carried[level]
        inits = [loop.inits[loop.carried.index(value)] for value in carried]
        lower, upper, step, *inits = self.compute([*_bounds(loop), *inits])
        for value, initial in zip([loop.induction, *carried], [lower, *inits]):
            self._next[value].set(initial)
        if loop.step in self._steps:
            self._steps[loop.step].set(step)
        self._left[level].set(loops.count_steps(lower, upper, step, loop.unsigned))

    def _finish_outer(self, level: int) -> None:
        if self._carried[level]:
            with build.only_if(self._begun[level].get()):
                self._finish(level)

    def _finish(self, level: int) -> None:
        """Emits what the current iteration of one loop yields."""
        loop, carried = self._body.nest[level], self._carried[level]
        yielded = self.compute([loop.yielded[loop.carried.index(value)] for value in carried])
        for value, following in zip(carried, yielded):
            self._next[value].set(following)

    def compute(self, values: list[ir.Value]) -> list[ir.Value]:
        """Emits what `values` are in the cursor's iteration."""
        body = self._body
        cloned: Cloned = {value: variable.get() for value, variable in self.current.items()}
        for loop in body.nest[1:]:  # a loop's results are what its next iteration would be given
            pairs = zip(loop.carried, loop.op.results)
            cloned |= {result: self._next[v].get() for v, result in pairs if v in self._next}
        needed = body.closure_of(values, body.is_carried)[0]
        clone_slice(
            self._tracker, body, with_assertions(body, needed, self._assertions, cloned), cloned
        )
        return [cloned.get(value, value) for value in values]


class CursorNumbering(Numbering):
    """Counts the iterations as they come. The cursor runs `lead` ahead, and fills queues."""

    def __init__(
        self,
        context: TransformContext,
        body: LoopBody,
        plan: Plan,
        state: Variables,
        lead: int,
        last_offset: int,
    ) -> None:
        self.nest, self.lead = body.nest, lead
        self._cursor = Cursor(context, body, stage_inputs(body, plan), state)
        self._number = state.new(build.constant(-lead))
        self._limit = state.new(build.constant(_UNKNOWN_TOTAL))
        self._queues = {v: Queue(state, v.type, lead, last_offset) for v in self._cursor.current}

    @property
    def total(self) -> ir.Value:
        return self._limit.get()

    def final_total(self) -> ir.Value:
        self._limit.set(self._number.get())
        return self.total

    def current(self, levels: int | None = None) -> ir.Value:
        return self._number.get()

    def current_run(self) -> tuple[ir.Value, ir.Value, ir.Value]:
        cause = "'peel' needs to know where the nest ends, but that is found only as it runs"
        raise Refusal(cause, op=self.nest[-1].op, fix="leave out 'peel' or 'across'")

    def begin_iteration(self, now: ir.Value) -> None:
        self._cursor.advance()
        reached = arith.minsi(self.total, arith.addi(now, build.constant(self.lead)))
        self._limit.set(arith.select(self._cursor.exists.get(), self.total, reached))
        for value, queue in self._queues.items():
            queue.begin()
            queue.put(self._cursor.current[value].get())

    def end_iteration(self) -> None:
        self._number.set(arith.addi(self._number.get(), build.constant(1)))
        for queue in self._queues.values():
            queue.shift()

    def values_at(self, number: ir.Value, offset: int) -> Cloned:
        return {
            value: queue.at(offset) if offset else value for value, queue in self._queues.items()
        }

    def values_if(self, exists: ir.Value, now: ir.Value, later: ir.Value, offset: int) -> Cloned:
        ahead = self.values_at(later, offset)
        return {value: arith.select(exists, ahead[value], value) for value in ahead}


def _boolean(truth: bool) -> ir.Value:
    return build.constant(truth, ir.IntegerType.get_signless(1))
