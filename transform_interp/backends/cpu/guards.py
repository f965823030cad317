"""Puts a guard before each op that may fault. `unwinding.py` gives the guards their effect."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from mlir import ir
from mlir.dialects import arith, memref, vector

from ...analysis import effects
from ...analysis.bounds import at_most, equal
from ...analysis.linear import Atom, Linear, linear, size_of
from ...analysis.traps import DIVISIONS, SIGNED_DIVISIONS
from ...ir import op_models, ops, places
from ...ir.handles import Tracker
from ...ir.loop import Loop
from ...ir.structured import Structured, is_structured
from ...program import faults
from ...program.faults import FaultSite
from ...support.sources import Source
from ...transforms.instrumenting.ranges import Condition, Equality, NotNegative, Range, Touch, touch
from ...transforms.rewriting import build
from ...transforms.rewriting.scalars import scalarize

SITE = "site"  # the attribute of a guard that numbers its fault, from 1
_ARITHMETIC = ("arith.", "math.", "affine.min", "affine.max", "affine.apply")


class Guards:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.sites: dict[FaultSite, int] = {}

    def number(self, op: ir.Operation, cause: str) -> int:
        return self.sites.setdefault(places.fault_site(op, self.source, cause), len(self.sites) + 1)

    def add(self, op: ir.Operation, cause: str, failing: ir.Value, *numbers: ir.Value) -> None:
        """A guard at the insertion point, on behalf of `op`. `cause` may quote two `numbers`."""
        number = ir.IntegerAttr.get(ir.IndexType.get(), self.number(op, cause))
        ir.Operation.create(ops.GUARD, operands=[failing, *numbers], attributes={SITE: number})

    def guard_accesses(self, module: ir.Operation) -> None:
        """For what the checks before a call do not cover. It needs linalg ops and views intact."""
        everything = ops.walk(module)
        for op in (op for op in everything if op.name == "math.ipowi"):
            with ir.InsertionPoint(op), op.location:  # it divides, if the exponent is negative
                base, exponent = op.operands
                both = arith.andi(_test("eq", base, 0), _test("slt", exponent, 0))
                self.add(op, faults.DIVISION_BY_ZERO, _any(both))
        doubted = _unproven(everything)
        for op in reversed([op for op in doubted if is_structured(op) and _is_irregular(op)]):
            with op.location:
                scalarize(Tracker(), op)
        for op in _unproven(ops.walk(module)) if doubted else ():
            with (
                ir.InsertionPoint(op.parent if op.parent.name == "vector.mask" else op),
                op.location,
            ):
                self._guard(op)

    def _guard(self, op: ir.Operation) -> None:
        for step in _steps(op):
            test = _test("eq" if "unsignedCmp" in op.attributes else "sle", step, 0)
            self.add(op, faults.STEP_NOT_POSITIVE, test, build.as_indices(step))
        touches, is_exempt = [], effects.is_inspection(op) or op.name == "memref.dealloc"
        if op.name in ops.ALLOCATIONS:
            touches = [Touch([], [NotNegative(linear(size)) for size in op.operands])]
        elif op.name == "memref.dim" and ops.constant(op.operands[1]) is None:
            view, rank = op.operands[0], linear(memref.rank(op.operands[0]))
            touches = [Touch([], [Range(view, 0, linear(op.operands[1]), Linear(1), rank)])]
        elif op_models.viewed(op) is None and not is_exempt:
            views = dict.fromkeys(v for v in op.operands if ops.is_memref(v) and ops.is_ranked(v))
            touches = [*_agreement(op), *(touch(op, view) for view in views)]
        for each in touches:
            for condition in each.conditions:
                self._require(op, condition, each.lengths)

    def _require(self, op: ir.Operation, condition: Condition, lengths: list[Linear]) -> None:
        if _always_holds(condition):
            return
        lengths = [length for length in lengths if not at_most(Linear(1), length)]
        if isinstance(condition, NotNegative):
            size = build.index(condition.size)
            self.add(condition.view or op, faults.NEGATIVE_SIZE, _test("slt", size, 0), size)
        elif isinstance(condition, Equality):
            left, right = build.index(condition.left), build.index(condition.right)
            unequal = _unless_empty(build.compare("ne", left, right), lengths)
            self.add(condition.view or op, faults.SIZES_DISAGREE, unequal, left, right)
        elif (loop := _loop_to_leave(op, condition, lengths)) is None:
            self._require_range(op, condition, lengths)
        else:
            # A guard in the loop would keep LLVM from vectorizing it, so test its ends before it.
            with ir.InsertionPoint(loop.op):
                lower, span = linear(loop.lower), linear(loop.upper) - linear(loop.lower)
                step = ops.constant(loop.step) or 1
                for end in (lower, lower + build.quotient(span - 1, step) * step):
                    start = condition.start.replace(Atom(loop.induction), end)
                    self._require_range(op, replace(condition, start=start), [*lengths, span])

    def _require_range(self, op: ir.Operation, wanted: Range, lengths: list[Linear]) -> None:
        first, extent = build.index(wanted.start), build.index(wanted.extent)
        outside, culprit = build.compare("uge", first, extent), first
        if wanted.count != Linear(1):
            count = build.index(wanted.count)
            culprit = arith.select(outside, first, build.index(wanted.start + wanted.count - 1))
            outside = arith.ori(outside, build.compare("sgt", count, arith.subi(extent, first)))
        failing = _unless_empty(outside, lengths)
        self.add(wanted.view or op, faults.INDEX_OUT_OF_BOUNDS, failing, culprit, extent)

    def guard_arithmetic(self, module: ir.Operation) -> None:
        """For divisions and assertions, once those in affine maps have been spelled out."""
        for op in ops.walk(module):
            if op.name == "cf.assert":
                with ir.InsertionPoint(op), op.location:
                    cause = faults.failed_assertion(op.attributes["msg"].value)
                    self.add(op, cause, _test("eq", op.operands[0], 0))
                op.erase()
            elif op.name in DIVISIONS and (ops.constant(op.operands[1]) or 0) in (0, -1):
                with ir.InsertionPoint(op), op.location:
                    self._guard_division(op)

    def _guard_division(self, op: ir.Operation) -> None:
        dividend, divisor = op.operands
        self.add(op, faults.DIVISION_BY_ZERO, _any(_test("eq", divisor, 0)))
        if op.name not in SIGNED_DIVISIONS:
            return
        # The processor also traps on the least value divided by -1, of which the remainder is 0.
        is_minus_one = _test("eq", divisor, -1)
        if "rem" in op.name:
            op.operands[1] = arith.select(is_minus_one, _like(divisor, 1), divisor)
        else:
            width = getattr(getattr(divisor.type, "element_type", divisor.type), "width", 64)
            least = arith.shli(_like(divisor, 1), _like(divisor, width - 1))
            overflows = arith.andi(is_minus_one, build.compare("eq", dividend, least))
            self.add(op, faults.DIVISION_OVERFLOW, _any(overflows))


def _unproven(found: list[ir.Operation]) -> list[ir.Operation]:
    return [op for op in found if not op.name.startswith(_ARITHMETIC) and places.is_unproven(op)]


def _is_irregular(op: ir.Operation) -> bool:
    """Whether a subscript of a linalg op has a `mod` or a division, so that its ends say little."""
    return any(not subscript.linear for each in Structured(op).subscripts for subscript in each)


def _steps(op: ir.Operation) -> list[ir.Value]:
    steps = []
    if op.name == "scf.for":
        steps = [op.operands[2]]
    elif op.name in ("scf.parallel", "scf.forall"):
        counts = list(op.attributes["operandSegmentSizes"])
        steps = list(op.operands)[sum(counts[:2]) : sum(counts[:3])]
    return [step for step in steps if (ops.constant(step) or 0) <= 0]


def _agreement(op: ir.Operation) -> Iterable[Touch]:
    """That the operands of a copy or a linalg op have sizes that fit together."""
    if op.name == "memref.copy" and all(map(ops.is_ranked, op.operands)):
        axes = range(op.operands[0].type.rank)
        yield Touch([], [Equality(*(size_of(v, axis) for v in op.operands)) for axis in axes])
    if not is_structured(op):
        return
    linalg = Structured(op)
    sizes = [
        [size_of(linalg.operands[n], axis) for n, axis in linalg.sources_of(dimension)]
        for dimension in range(linalg.rank)
    ]
    largest = [linear(build.maximum(*each)) if each[1:] else each[0] for each in sizes]
    yield Touch(largest, [Equality(each[0], other) for each in sizes for other in each[1:]])
    extents = [each[0] for each in sizes]
    for operand, subscripts in zip(linalg.operands, linalg.subscripts):
        for axis, subscript in ((a, s) for a, s in enumerate(subscripts) if s.dimension is None):
            reaches = [((extents[d] - 1) * c, c) for d, c in subscript.coefficients.items()]
            low = sum((reach for reach, c in reaches if c < 0), Linear(subscript.offset))
            high = sum((reach for reach, c in reaches if c > 0), Linear(subscript.offset))
            yield Touch(
                extents, [Range(operand, axis, low, high - low + 1, size_of(operand, axis))]
            )


def _always_holds(condition: Condition) -> bool:
    if isinstance(condition, NotNegative):
        return at_most(Linear(), condition.size)
    if isinstance(condition, Equality):
        return equal(condition.left, condition.right)
    end = condition.start + condition.count
    return at_most(Linear(), condition.start) and at_most(end, condition.extent)


def _loop_to_leave(op: ir.Operation, wanted: Range, lengths: list[Linear]) -> Loop | None:
    """The loop directly around the op, if only its induction variable changes what is wanted."""
    loop = Loop(op.parent) if op.parent.name == "scf.for" else None
    if loop is None or loop.unsigned or (ops.constant(loop.step) or 0) <= 0:
        return None
    rest = wanted.start.replace(Atom(loop.induction), Linear())
    if any(each.varies_in(loop.op) for each in (rest, wanted.count, wanted.extent, *lengths)):
        return None
    # An assertion in the loop should be the one to report what it is there for.
    is_plain = not any(inner.name == "cf.assert" for inner in ops.children(loop.body))
    return loop if is_plain and isinstance(loop.induction.type, ir.IndexType) else None


def _unless_empty(failing: ir.Value, lengths: list[Linear]) -> ir.Value:
    return reduce(arith.andi, (_test("sgt", build.index(n), 0) for n in lengths), failing)


def _like(value: ir.Value, number: int) -> ir.Value:
    """A constant of the value's type, which may be a vector."""
    if not isinstance(value.type, ir.VectorType):
        return build.constant(number, value.type)
    return vector.broadcast(value.type, build.constant(number, value.type.element_type))


def _test(predicate: str, value: ir.Value, number: int) -> ir.Value:
    return build.compare(predicate, value, _like(value, number))


def _any(lanes: ir.Value) -> ir.Value:
    return build.reduced("or", lanes) if isinstance(lanes.type, ir.VectorType) else lanes
