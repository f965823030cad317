"""Converts an `scf.while` to an `scf.for`.

An iteration of the new loop runs the first region and then the second. A counted test gives it its
bounds, and every counter is computed from the induction variable. If the first region only tests,
its last run, which fails the test, is left to after the loop:

    %r = scf.while (%k = %c0) {                scf.for %k = %c0 to %n step %c1 { work(%k) }
      scf.condition(%k < %n) %k          ->    %r = %c0 + trips * %c1
    } do { work(%k); scf.yield %k + 1 }

If the first region does work, as in a do-while loop, there is one more iteration, which skips the
second region. If the condition is more than a counted test, the loop carries it as a flag, and
`early_exits.py` makes an `scf.while` of it again when the schedule ends:

    scf.for %k = ... iter_args(%go = condition(0)) {
      "transform_interp.exit_unless"(%go)
      %next = scf.if %go { work(%k); scf.yield condition(%k + 1) } else { scf.yield %go }

A counter that wraps around does not count. Where that takes a bound at the type's very end, or a
step of the wrong sign, the loop counts all the same, and an assertion tests for it.
"""

from collections.abc import Iterable, Sequence

from mlir import ir
from mlir.dialects import arith, cf

from ...analysis import effects
from ...analysis.bounds import at_most
from ...analysis.linear import linear
from ...analysis.traps import first_unsafe
from ...ir import ops
from ...ir.loop import LOOPS
from ...ir.structured import is_structured
from ...support.errors import Refusal
from ..context import TransformContext
from ..rewriting import build, loops
from .counters import Amount, CountedTest, While, width
from .early_exits import UNBOUNDED
from .written import WrittenAs, take_over

_WORK = (*LOOPS, *ops.ALLOCATIONS, "func.call", "cf.assert", "tensor.insert", "tensor.insert_slice")
_COUNTING = ("arith.cmpi", "arith.addi", "arith.subi", "arith.muli", "index.add", "index.cmp")
# A loop gets an assertion only if its counter takes at least this many steps to go round once.
_STEPS_PER_ROUND = 2**16
_WRAPS = "the counter of this loop never meets its bound, or wraps around first"

Values = dict[int, ir.Value]  # by the position of a carried value


def convert_while(context: TransformContext, op: ir.Operation, only_counted: bool = False) -> None:
    conversion = _Conversion(context, While(op, context.aliasing(op)))
    if not (only_counted and conversion.has_flag):
        with ir.InsertionPoint(op), op.location:
            conversion.run()


class _Conversion:
    def __init__(self, context: TransformContext, old: While) -> None:
        self.context, self.tracker, self.old = context, context.tracker, old
        conjuncts = old.conjuncts()
        usable = (test for test in conjuncts if test and _gives_bounds(test, len(conjuncts) == 1))
        self.test = next(usable, None)
        self.has_flag = self.test is None or len(conjuncts) > 1
        self.before, self.after = (ops.children(block)[:-1] for block in (old.before, old.after))
        self.tests_first = not any(_is_work(op) for top in self.before for op in ops.walk(top))
        self.used = [number for number, result in enumerate(old.op.results) if ops.uses(result)]

    def run(self) -> None:
        old, test = self.old, self.test
        # A do-while loop's result is a carried value, or else gets a position of its own.
        inits, holders = dict(enumerate(old.inits)), dict[int, int]()
        self.passed_on = {
            n: ops.position(value)
            for n, value in enumerate(old.yielded)
            if old.source(value) != value
        }
        for result in [] if self.tests_first else self.used:
            holders[result] = next(
                (n for n, r in self.passed_on.items() if r == result), len(inits)
            )
            if holders[result] == len(inits):
                self.passed_on[len(inits)] = result
                inits[len(inits)] = self._placeholder(old.op.results[result].type)
        wanted = [old.forwarded[result] for result in self.used]
        read_after = self._slice(wanted)[1] if self.tests_first else set(holders.values())
        computed = set(old.steps) - (read_after if self.has_flag else set())
        self.kept = [n for n in inits if n not in computed and n not in old.unchanged]

        self.inits, self.steps = inits, {n: step.emit() for n, step in old.steps.items()}
        flags = [self._first_flag()] if self.has_flag else []
        self.loop = loop = build.loop(*self._bounds(), [*(inits[n] for n in self.kept), *flags])
        if test and test.may_wrap() and not self.has_flag:
            with ir.InsertionPoint(loop.op):
                self._assert_test_fails(test)
        with build.inside(loop):
            build.set_operands(loop.terminator, self._guarded() if flags else self._iteration())
        if test and test.may_wrap() and self.has_flag:
            _assert_not(loop.op.results[len(self.kept)])

        final = inits | dict(zip(self.kept, loop.op.results))
        for number in sorted(computed & read_after):
            final[number] = self._advanced(number, self._trips())
        if self.tests_first:
            results = self._evaluate(wanted, final)
        else:
            results = [final[holders[result]] for result in self.used]
        build.replace_uses([old.op.results[result] for result in self.used], results)
        take_over(self.tracker, old.op, loop.op)
        for op in reversed(ops.walk(loop.op)):  # the tests and increments that are not needed now
            if op.name in _COUNTING and ops.is_unused(op):
                self.tracker.erase(op)

    def _first_flag(self) -> ir.Value:
        if self.tests_first:
            return self._evaluate([self.old.condition], self.inits)[0]
        return build.constant(1, self.old.condition.type)

    def _runs_over_counter(self) -> bool:
        """Whether the tested value can be the induction variable. If not, that counts from 0."""
        test = self.test
        if test is None or not self.tests_first or not test.ascends:
            return False
        if test.predicate in ("slt", "sle"):
            return True
        first = test.first.constant
        is_index = isinstance(test.bound.type, ir.IndexType) and test.step.constant is not None
        is_above = is_index and first is not None and first >= 0
        lowest = first if test.predicate == "ne" else 0
        return is_above and at_most(linear(lowest or 0), linear(test.bound))

    def _bounds(self) -> tuple[build.Index, build.Index, build.Index]:
        if (test := self.test) is None:
            return 0, UNBOUNDED, 1
        if not self._runs_over_counter():
            count, more = _count(test), int(not self.tests_first)
            return 0, linear(count) + more, 1
        type_, upper, step = test.bound.type, test.bound, self.steps[test.counter]
        one = build.constant(1, type_)
        if test.is_inclusive and self.has_flag:  # the largest integer may stand for "no limit"
            upper = arith.minsi(upper, build.constant(2 ** (width(type_) - 1) - 2, type_))
        upper = Amount(type_, ((1, upper), (1, one))).emit() if test.is_inclusive else upper
        return test.first.emit(), upper, step if test.step.constant else arith.maxsi(step, one)

    def _trips(self) -> ir.Value:
        return loops.trip_count(self.loop)

    def _assert_test_fails(self, test: CountedTest) -> None:
        passed = build.index(linear(self._trips()) - int(not self.tests_first))
        last = test.offset.plus(self._advanced(test.counter, passed)).emit()
        goes_on = build.compare(test.predicate, last, test.bound)
        if test.step.constant is None and test.predicate != "ne":
            entered = build.compare(test.predicate, test.first.emit(), test.bound)
            wrong_way, zero = "sle" if test.ascends else "sge", build.constant(0, last.type)
            stalls = build.compare(wrong_way, self.steps[test.counter], zero)
            goes_on = arith.ori(goes_on, arith.andi(entered, stalls))
        _assert_not(goes_on)

    def _advanced(self, counter: int, iterations: ir.Value) -> ir.Value:
        """The counter's value after so many iterations."""
        step, type_ = self.steps[counter], self.steps[counter].type
        steps = iterations if iterations.type == type_ else arith.index_castui(type_, iterations)
        distance = steps if ops.constant(step) == 1 else arith.muli(steps, step)
        return Amount(type_, ((1, self.inits[counter]), (1, distance))).emit()

    def _current(self) -> Values:
        """The old loop's carried values in the new loop's iteration."""
        values, test = self.inits | dict(zip(self.kept, self.loop.carried)), self.test
        counters = [number for number in self.steps if number not in self.old.unchanged]
        if test and self._runs_over_counter():
            counters.remove(test.counter)
            values[test.counter] = (-test.offset).plus(self.loop.induction).emit()
        is_plain = (ops.constant(self.loop.lower), ops.constant(self.loop.step)) == (0, 1)
        if counters:
            is_plain &= isinstance(self.loop.induction.type, ir.IndexType)
            iteration = self.loop.induction if is_plain else loops.iteration_number(self.loop)
            values |= {number: self._advanced(number, iteration) for number in counters}
        return values

    def _guarded(self) -> list[ir.Value]:
        flag, carried = self.loop.carried[-1], self.loop.carried
        ir.Operation.create(ops.EXIT, operands=[flag])
        current = self._current()
        types = [value.type for value in carried]
        results = build.branch(flag, lambda: self._iteration(current), lambda: carried, types)
        self.tracker.note(ops.producer(results[0]), WrittenAs(""))
        return results

    def _iteration(self, current: Values | None = None) -> list[ir.Value]:
        """Emits one iteration. Returns what the new loop carries to the next."""
        old, current = self.old, current or self._current()
        if self.tests_first:
            needed = [n for n, argument in enumerate(old.after.arguments) if ops.uses(argument)]
            received = self._evaluate([old.forwarded[n] for n in needed], current)
            build.replace_uses([old.after.arguments[n] for n in needed], received)
            following = self._second_region(range(len(old.carried)))
            flags = self._evaluate([old.condition], following) if self.has_flag else []
        else:
            build.replace_uses(old.carried, [current[n] for n in range(len(old.carried))])
            build.replace_uses(old.after.arguments, old.forwarded)
            for op in self.before:
                build.move_here(op)
            following = {n: old.forwarded[result] for n, result in self.passed_on.items()}
            following |= self._unless_last([n for n in self.kept if n not in following], current)
            flags = [old.condition] if self.has_flag else []
        return [*(following[number] for number in self.kept), *flags]

    def _second_region(self, numbers: Iterable[int]) -> Values:
        for op in self.after:
            build.move_here(op)
        return {number: self.old.yielded[number] for number in numbers}

    def _unless_last(self, numbers: list[int], current: Values) -> Values:
        """Emits the second region of a loop whose last iteration ends after the first region."""
        is_scalar = not any(len(op.regions) or _is_work(op) for op in self.after)
        if is_scalar and first_unsafe(self.after) is None:
            return self._second_region(numbers)
        old = [current[number] for number in numbers]
        types = [value.type for value in old]
        build.branch(
            self.old.condition,
            lambda: list(self._second_region(numbers).values()),
            (lambda: old) if old else None,
            types,
        )
        branch = self.after[0].parent
        self.tracker.note(branch, WrittenAs(""))
        return dict(zip(numbers, branch.results))

    def _slice(self, values: Sequence[ir.Value]) -> tuple[list[ir.Operation], set[int]]:
        """The ops of the first region that compute `values`, and the carried values they read."""
        needed, pending, read = set[ir.Operation](), list(values), set[int]()
        for value in pending:
            if value in self.old.carried:
                read.add(ops.position(value))
            elif (op := ops.producer(value)) in self.before and op not in needed:
                needed.add(op)
                pending += ops.captured(op)
        return [op for op in self.before if op in needed], read

    def _evaluate(self, values: Sequence[ir.Value], carried: Values) -> list[ir.Value]:
        """Emits a run of the first region, as far as it is needed for `values`."""
        mapping = {argument: carried[number] for number, argument in enumerate(self.old.carried)}
        loops.clone_ops(self.tracker, self._slice(values)[0], mapping)
        return [mapping.get(value, value) for value in values]

    def _placeholder(self, type_: ir.Type) -> ir.Value:
        """The initial value for a result that the loop computes before it first tests."""
        if isinstance(type_, ir.IndexType | ir.IntegerType | ir.FloatType):
            return build.constant(0, type_)
        if isinstance(type_, ir.RankedTensorType):
            sizes = [build.constant(0) if size < 0 else size for size in type_.shape]
            return build.blank_tensor(sizes, type_.element_type, None)
        if isinstance(type_, ir.VectorType):
            return ir.Operation.create("ub.poison", [type_]).result
        cause = f"the loop returns a {type_} that it does not pass to its next iteration"
        raise Refusal(cause, self.context.quote(self.old.op), fix="make it a carried value")


def _is_work(op: ir.Operation) -> bool:
    """Whether the op must run exactly once, or is too costly to repeat."""
    is_named = op.name in _WORK or is_structured(op)
    return is_named or any(access.writes for access in effects.own_accesses(op))


def _gives_bounds(test: CountedTest, is_alone: bool) -> bool:
    if not test.may_wrap():
        return True
    step, values = test.step.constant, 2 ** width(test.bound.type)
    if test.static_count() is not None or abs(step or 1) * _STEPS_PER_ROUND >= values:
        return False
    # Beside another test, a step of any sign or a bound that is never met may well be intended.
    return is_alone or (step is not None and test.predicate in ("slt", "sle", "sgt", "sge", "ult"))


def _count(test: CountedTest) -> int | ir.Value:
    """Emits how often the test holds before the counter reaches its bound."""
    if (count := test.static_count()) is not None:
        return min(count, UNBOUNDED)
    type_, first = test.bound.type, test.first.emit()
    zero, one = build.constant(0, type_), build.constant(1, type_)
    entered = build.compare(test.predicate, first, test.bound)
    low, high = (first, test.bound) if test.ascends else (test.bound, first)
    span, stride = arith.subi(high, low), (test.step if test.ascends else -test.step).emit()
    if test.step.constant is None:
        if test.predicate == "ne":
            descends = build.compare("slt", stride, zero)
            span, stride = (arith.select(descends, arith.subi(zero, v), v) for v in (span, stride))
        stride = arith.maxsi(stride, one)
    span = span if test.is_inclusive else arith.subi(span, one)
    further = span if ops.constant(stride) == 1 else arith.divui(span, stride)
    if not isinstance(type_, ir.IndexType):
        further = arith.index_castui(ir.IndexType.get(), further)
    if width(type_) == 64:
        further = arith.minui(further, build.constant(UNBOUNDED))
    return arith.select(entered, arith.addi(further, build.constant(1)), build.constant(0))


def _assert_not(condition: ir.Value) -> None:
    cf.AssertOp(arith.xori(condition, build.constant(1, condition.type)), _WRAPS)
