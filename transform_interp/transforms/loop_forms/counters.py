"""Finds the counters of an `scf.while`, and a test of one that gives the loop a trip count.

A counter is a carried integer to which each iteration adds the same amount. A counted test compares
it with a loop-invariant bound, and is the loop's condition or one of its conjuncts:

    scf.while (%k = %c0) {
      %more = arith.cmpi slt, %k, %n         // a counted test
      %far = arith.cmpf ogt, %error, %tolerance
      scf.condition(arith.andi %more, %far) %k
    } do { ... scf.yield arith.addi %k, %c4 }

Integers wrap around, so a counter can jump over its bound and go on: with `%n` the largest i32,
this one does. `may_wrap` tells whether that is ruled out.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith, index

from ...analysis import effects
from ...analysis.aliasing import Aliasing
from ...analysis.traps import may_trap
from ...ir import op_models, ops
from ..rewriting import build

_SIGNS = {"arith.addi": 1, "arith.subi": -1, "index.add": 1, "index.sub": -1}
_SWAPPED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_NEGATED = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}
_ARITHMETIC = ("arith.", "index.", "affine.apply", "affine.min", "affine.max")
_DEEPEST = 50  # how many ops deep a counter or a bound is followed


def width(type_: ir.Type) -> int:
    return getattr(type_, "width", 64)


def wrapped(number: int, type_: ir.Type, signed: bool = True) -> int:
    half = 2 ** (width(type_) - 1) if signed else 0
    return (number + half) % 2 ** width(type_) - half


@dataclass(frozen=True)
class Amount:
    """A sum of loop-invariant integers, each with a sign."""

    type: ir.Type
    terms: tuple[tuple[int, ir.Value], ...] = ()

    def plus(self, value: ir.Value, sign: int = 1) -> Amount:
        return Amount(self.type, (*self.terms, (sign, value)))

    def __neg__(self) -> Amount:
        return Amount(self.type, tuple((-sign, value) for sign, value in self.terms))

    @property
    def constant(self) -> int | None:
        numbers = [(sign, ops.constant(value)) for sign, value in self.terms]
        known = [sign * number for sign, number in numbers if number is not None]
        return wrapped(sum(known), self.type) if len(known) == len(numbers) else None

    def emit(self) -> ir.Value:
        if (number := self.constant) is not None:
            return build.constant(number, self.type)
        added, taken = ([v for sign, v in self.terms if sign == wanted] for wanted in (1, -1))
        total = added.pop() if added else build.constant(0, self.type)
        for operator, values in ((arith.addi, added), (arith.subi, taken)):
            for value in (value for value in values if ops.constant(value) != 0):
                total = operator(total, value)
        return total


@dataclass(frozen=True)
class CountedTest:
    """The loop goes on only while `predicate` holds between `counter + offset` and `bound`."""

    counter: int  # its position among the carried values
    offset: Amount
    first: Amount  # the value that is tested first
    step: Amount
    predicate: str
    bound: ir.Value
    is_clamped: bool = False  # the loop's own bound is wider, and may be out of the counter's reach

    @property
    def is_signed(self) -> bool:
        return not self.predicate.startswith("u")

    @property
    def is_inclusive(self) -> bool:
        return self.predicate.endswith(("le", "ge"))

    @property
    def ascends(self) -> bool:
        if self.predicate == "ne":
            return (self.step.constant or 1) > 0
        return self.predicate[1] == "l"

    def static_count(self) -> int | None:
        """How often the test holds before the counter reaches its bound, if that is a constant."""
        first, step, bound = self.first.constant, self.step.constant, ops.constant(self.bound)
        if first is None or not step or bound is None:
            return None
        first, bound = (wrapped(n, self.bound.type, self.is_signed) for n in (first, bound))
        span = bound - first if self.ascends else first - bound
        span = wrapped(span, self.bound.type, signed=False) if self.predicate == "ne" else span
        return max((span + self.is_inclusive - 1) // abs(step) + 1, 0)

    def may_wrap(self) -> bool:
        """Whether the test may still hold after the counter has stepped past the bound."""
        type_, step, bound = self.bound.type, self.step.constant, ops.constant(self.bound)
        if step is None or self.is_clamped:
            return True
        if abs(step) == 1 and not self.is_inclusive:
            return False
        if bound is not None:
            bound, count = wrapped(bound, type_, self.is_signed), self.static_count()
            if count is not None:
                last = wrapped(self.first.constant or 0, type_, self.is_signed) + count * step
            else:
                last = bound + step - (0 if self.is_inclusive else 1 if self.ascends else -1)
            if self.predicate == "ne":
                return count is None or wrapped(last, type_) != bound
            return last != wrapped(last, type_, self.is_signed)
        # An index is far from its limits, except from 0 if it is unsigned.
        is_far = self.predicate != "ne" and (self.is_signed or self.ascends) and abs(step) < 2**31
        return not (is_far and isinstance(type_, ir.IndexType))


class While:
    """A view of `scf.while`. Its queries move loop-invariant ops in front of the loop."""

    def __init__(self, op: ir.Operation, aliasing: Aliasing) -> None:
        self.op, self.aliasing = op, aliasing
        self.before, self.after = ops.blocks(op)
        self.carried, self.inits = list(self.before.arguments), list(op.operands)
        self._hoisted: dict[ir.Operation, bool] = {}
        self.unchanged = {
            number
            for number, (carried, init) in enumerate(zip(self.carried, self.inits))
            if self.source(self.yielded[number]) in (carried, init)
        }
        for number in self.unchanged:
            self.carried[number].replace_all_uses_with(self.inits[number])
        for received, forwarded in zip(self.after.arguments, self.forwarded):
            if not ops.defined_inside(forwarded, op):
                received.replace_all_uses_with(forwarded)
        self.steps: dict[int, Amount] = {}  # of each counter
        for number, value in enumerate(self.yielded):
            if (found := self._counter_in(value)) and found[0] == number:
                self.steps[number] = found[1]

    @property
    def condition(self) -> ir.Value:
        return ops.terminator(self.before).operands[0]

    @property
    def forwarded(self) -> list[ir.Value]:
        return list(ops.terminator(self.before).operands)[1:]

    @property
    def yielded(self) -> list[ir.Value]:
        return list(ops.terminator(self.after).operands)

    def source(self, value: ir.Value) -> ir.Value:
        """What the first region forwards, if `value` is an argument of the second; else `value`."""
        is_received = isinstance(value.owner, ir.Block) and value.owner == self.after
        return self.forwarded[ops.position(value)] if is_received else value

    def conjuncts(self) -> list[CountedTest | None]:
        """The tests that must all hold for the loop to go on; None for each that is not counted."""
        return [self._counted(value) for value in _conjuncts(self.condition)]

    def _counted(self, condition: ir.Value) -> CountedTest | None:
        flip = ops.producer(condition, "arith.xori")
        is_negated = flip is not None and bool(ops.constant(flip.operands[1]))
        test = ops.producer(flip.operands[0] if flip and is_negated else condition)
        if test is None or not (predicate := _predicate(test)):
            return None
        sign, order = predicate[:-2], _NEGATED[predicate[-2:]] if is_negated else predicate[-2:]
        left, right = test.operands
        for tested, bound, how in (left, right, order), (right, left, _SWAPPED.get(order, order)):
            cast = ops.producer(tested, "arith.index_cast", "arith.extsi")
            is_widened = cast is not None and width(cast.operands[0].type) <= width(tested.type)
            is_widened &= sign + how in ("slt", "sgt")
            found = self._counter_in(cast.operands[0] if cast and is_widened else tested)
            if how == "eq" or not found or found[0] not in self.steps or not self._hoist(bound):
                continue
            number, offset = found
            first, step = offset.plus(self.inits[number]), self.steps[number]
            with ir.InsertionPoint(self.op), self.op.location:
                narrow = _clamped(bound, step.type) if is_widened else bound
            is_clamped = is_widened and ops.constant(narrow) is None
            counted = CountedTest(number, offset, first, step, sign + how, narrow, is_clamped)
            if step.constant is None or (step.constant and (step.constant > 0) == counted.ascends):
                return counted
        return None

    def _counter_in(self, value: ir.Value, depth: int = 0) -> tuple[int, Amount] | None:
        """The position of a carried value, and the invariant amount by which `value` exceeds it."""
        value = self.source(value)
        if not isinstance(value.type, ir.IndexType | ir.IntegerType) or depth > _DEEPEST:
            return None
        if value in self.carried and 1 < width(value.type) <= 64:
            return ops.position(value), Amount(value.type)
        if (op := ops.producer(value, *_SIGNS)) is None or not ops.contains(self.op, op):
            return None
        pairs = [tuple(op.operands), tuple(op.operands)[::-1]][: 2 if _SIGNS[op.name] > 0 else 1]
        for counter, amount in pairs:
            if self._hoist(amount):
                found = self._counter_in(counter, depth + 1)
                return found and (found[0], found[1].plus(amount, _SIGNS[op.name]))
        return None

    def _hoist(self, value: ir.Value, depth: int = 0) -> bool:
        """Moves the ops that compute `value` in front of the loop, if it is invariant."""
        if not ops.defined_inside(value, self.op):
            return True
        if (op := ops.producer(value)) is None or depth > _DEEPEST:
            return False
        if op not in self._hoisted:
            operands = (self._hoist(operand, depth + 1) for operand in op.operands)
            self._hoisted[op] = self._may_run_once(op) and all(operands)
            if self._hoisted[op]:
                op.move_before(self.op)
        return self._hoisted[op]

    def _may_run_once(self, op: ir.Operation) -> bool:
        always_runs = op.block == self.before
        if op.name in op_models.LOADS:  # such as the end of a sparse row
            return always_runs and not self.aliasing.first_conflict(
                effects.own_accesses(op), effects.accesses(self.op)
            )
        is_arithmetic = op.name.startswith(_ARITHMETIC) or op.name in ("memref.dim", "tensor.dim")
        return is_arithmetic and (always_runs or not may_trap(op))


def _clamped(bound: ir.Value, type_: ir.Type) -> ir.Value:
    """The signed value of `type_` that is nearest to `bound`."""
    largest = 2 ** (width(type_) - 1) - 1
    if (number := ops.constant(bound)) is not None and abs(number) <= largest:
        return build.constant(number, type_)
    bound = arith.minsi(bound, build.constant(largest, bound.type))
    bound = arith.maxsi(bound, build.constant(-largest - 1, bound.type))
    has_index = ir.IndexType.get() in (type_, bound.type)
    return (arith.index_cast if has_index else arith.trunci)(type_, bound)


def _predicate(test: ir.Operation) -> str:
    if test.name == "arith.cmpi":
        return arith.CmpIPredicate(test.attributes["predicate"].value).name
    names = (predicate.name.lower() for predicate in index.IndexCmpPredicate)
    is_index = test.name == "index.cmp"
    return next(name for name in names if name in str(test.attributes["pred"])) if is_index else ""


def _conjuncts(condition: ir.Value) -> Iterator[ir.Value]:
    """Splits `a && b`, also where it is written as `a ? b : false`."""
    pending, seen = [condition], set()
    while pending:
        if (value := pending.pop()) in seen:
            continue
        seen.add(value)
        op = ops.producer(value, "arith.andi", "arith.select", "scf.if")
        parts = [] if op is None else list(op.operands)
        if op is not None and op.name == "scf.if":
            parts += [end.operands[ops.position(value)] for end in ops.terminators(op)]
        if len(parts) == 2 or (parts and (ops.constant(parts[2]) == 0 or parts[2] == parts[0])):
            pending += parts[1::-1]
        else:
            yield value
