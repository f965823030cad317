"""Puts a guard before group op that may fault. `unwinding.py` gives the guards their effect."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from mlir import ir
from mlir.dialects import arith, memref, vector

from ...analysis import effects
from ...analysis.bounds import at_most, equal
from ...analysis.linear import Atom, Linear, linear, size_of, sizes_of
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

SITE = "site"  # a guard's attribute: the number of its fault site, from 1
_ARITHMETIC = ("arith.", "math.", "affine.min", "affine.max", "affine.apply")


class Guards:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.sites: dict[FaultSite, int] = {}

    def site_number(self, op: ir.Operation, cause: str) -> int:
        return self.sites.setdefault(places.fault_site(op, self.source, cause), len(self.sites) + 1)

    def add(self, op: ir.Operation, cause: str, failing: ir.Value, *numbers: ir.Value) -> None:
        """Emits a guard for `op` that faults if `failing`. `cause` may quote two `numbers`."""
        number = ir.IntegerAttr.get(ir.IndexType.get(), self.site_number(op, cause))
        ir.Operation.create(ops.GUARD, operands=[failing, *numbers], attributes={SITE: number})

    def guard_accesses(self, module: ir.Operation) -> None:
        """Guards what the checks before a call leave unproven. Runs before views are lowered."""
        everything = ops.walk(module)
        for op in (op for op in everything if op.name == "math.ipowi"):
            with ir.InsertionPoint(op), op.location:  # it divides, if the exponent is negative
                base, exponent = op.operands
                both = arith.andi(_test("eq", base, 0), _test("slt", exponent, 0))
                self.add(op, faults.DIVISION_BY_ZERO, _any(both))
        unproven = _unproven(everything)
        for op in reversed(list(filter(_has_nonlinear_subscript, unproven))):
            with op.location:
                scalarize(Tracker(), op)
        for op in _unproven(ops.walk(module)) if unproven else ():
            anchor = op.parent if op.parent.name == "vector.mask" else op
            with ir.InsertionPoint(anchor), op.location:
                self._guard(op)

    def _guard(self, op: ir.Operation) -> None:
        for step in _unproven_steps(op):
            test = _test("eq" if "unsignedCmp" in op.attributes else "sle", step, 0)
            self.add(op, faults.STEP_NOT_POSITIVE, test, build.as_indices(step))
        accesses, is_exempt = [], effects.is_inspection(op) or op.name == "memref.dealloc"
        if op.name in ops.ALLOCATIONS:
            accesses = [Touch([], [NotNegative(size) for size in sizes_of(op.result)])]
        elif op.name == "memref.dim" and ops.constant(op.operands[1]) is None:
            view, rank = op.operands[0], linear(memref.rank(op.operands[0]))
            accesses = [Touch([], [Range(view, 0, linear(op.operands[1]), Linear(1), rank)])]
        elif op_models.viewed(op) is None and not is_exempt:
            views = dict.fromkeys(v for v in op.operands if ops.is_memref(v) and ops.is_ranked(v))
            accesses = [*_size_conditions(op), *(touch(op, view) for view in views)]
        for access in accesses:
            for condition in access.conditions:
                self._require(op, condition, access.lengths)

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
        elif (loop := _loop_to_hoist_from(op, condition, lengths)) is None:
            self._require_range(op, condition, lengths)
        else:
            # A guard in the loop would keep LLVM from vectorizing it, so test the first and the
            # last iteration before the loop.
            with ir.InsertionPoint(loop.op):
                lower, span = linear(loop.lower), linear(loop.upper) - linear(loop.lower)
                step = ops.constant(loop.step) or 1
                for end in (lower, lower + build.quotient(span - 1, step) * step):
                    start = condition.start.replace(Atom(loop.induction), end)
                    self._require_range(op, replace(condition, start=start), [*lengths, span])

    def _require_range(self, op: ir.Operation, range_: Range, lengths: list[Linear]) -> None:
        first, extent = build.index(range_.start), build.index(range_.extent)
        outside, bad_index = build.compare("uge", first, extent), first
        if range_.count != Linear(1):
            count = build.index(range_.count)
            bad_index = arith.select(outside, first, build.index(range_.start + range_.count - 1))
            outside = arith.ori(outside, build.compare("sgt", count, arith.subi(extent, first)))
        failing = _unless_empty(outside, lengths)
        self.add(range_.view or op, faults.INDEX_OUT_OF_BOUNDS, failing, bad_index, extent)

    def guard_arithmetic(self, module: ir.Operation) -> None:
        """Guards divisions and assertions. Runs after affine maps are lowered to arithmetic."""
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
        # The processor also traps on the minimum value divided by -1. Its remainder is just 0.
        is_minus_one = _test("eq", divisor, -1)
        if "rem" in op.name:
            op.operands[1] = arith.select(is_minus_one, _constant_like(divisor, 1), divisor)
        else:
            width = getattr(getattr(divisor.type, "element_type", divisor.type), "width", 64)
            minimum = arith.shli(_constant_like(divisor, 1), _constant_like(divisor, width - 1))
            overflows = arith.andi(is_minus_one, build.compare("eq", dividend, minimum))
            self.add(op, faults.DIVISION_OVERFLOW, _any(overflows))


def _unproven(among: list[ir.Operation]) -> list[ir.Operation]:
    return [op for op in among if not op.name.startswith(_ARITHMETIC) and places.is_unproven(op)]


def _has_nonlinear_subscript(op: ir.Operation) -> bool:
    """With a `mod` or a division, a linalg op's first and last points do not bound its indices."""
    return is_structured(op) and not all(s.linear for row in Structured(op).subscripts for s in row)


def _unproven_steps(op: ir.Operation) -> list[ir.Value]:
    steps = []
    if op.name == "scf.for":
        steps = [op.operands[2]]
    elif op.name in ("scf.parallel", "scf.forall"):
        counts = list(op.attributes["operandSegmentSizes"])
        steps = list(op.operands)[sum(counts[:2]) : sum(counts[:3])]
    return [step for step in steps if (ops.constant(step) or 0) <= 0]


def _size_conditions(op: ir.Operation) -> Iterable[Touch]:
    """The conditions under which the operand sizes of a copy or a linalg op fit together."""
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
    largest = [linear(build.maximum(*group)) if len(group) > 1 else group[0] for group in sizes]
    yield Touch(largest, [Equality(group[0], other) for group in sizes for other in group[1:]])
    extents = [group[0] for group in sizes]
    for operand, subscripts in zip(linalg.operands, linalg.subscripts):
        for axis, subscript in ((a, s) for a, s in enumerate(subscripts) if s.dimension is None):
            reaches = [((extents[d] - 1) * c, c) for d, c in subscript.coefficients.items()]
            low = sum((reach for reach, c in reaches if c < 0), Linear(subscript.offset))
            high = sum((reach for reach, c in reaches if c > 0), Linear(subscript.offset))
            in_bounds = Range(operand, axis, low, high - low + 1, size_of(operand, axis))
            yield Touch(extents, [in_bounds])


def _always_holds(condition: Condition) -> bool:
    if isinstance(condition, NotNegative):
        return at_most(Linear(), condition.size)
    if isinstance(condition, Equality):
        return equal(condition.left, condition.right)
    end = condition.start + condition.count
    return at_most(Linear(), condition.start) and at_most(end, condition.extent)


def _loop_to_hoist_from(op: ir.Operation, range_: Range, lengths: list[Linear]) -> Loop | None:
    """The loop directly around `op`, if the range varies in it only by the induction variable."""
    loop = Loop(op.parent) if op.parent.name == "scf.for" else None
    if loop is None or loop.unsigned or (ops.constant(loop.step) or 0) <= 0:
        return None
    base = range_.start.replace(Atom(loop.induction), Linear())
    if any(part.varies_in(loop.op) for part in (base, range_.count, range_.extent, *lengths)):
        return None
    # A hoisted guard would fail before an assertion in the loop that reports the same fault better.
    asserts = any(inner.name == "cf.assert" for inner in ops.children(loop.body))
    return loop if not asserts and isinstance(loop.induction.type, ir.IndexType) else None


def _unless_empty(failing: ir.Value, lengths: list[Linear]) -> ir.Value:
    return reduce(arith.andi, (_test("sgt", build.index(n), 0) for n in lengths), failing)


def _constant_like(value: ir.Value, number: int) -> ir.Value:
    """A constant of the value's type, which may be a vector."""
    if not isinstance(value.type, ir.VectorType):
        return build.constant(number, value.type)
    return vector.broadcast(value.type, build.constant(number, value.type.element_type))


def _test(predicate: str, value: ir.Value, number: int) -> ir.Value:
    return build.compare(predicate, value, _constant_like(value, number))


def _any(lanes: ir.Value) -> ir.Value:
    return build.reduce_lanes("or", lanes) if isinstance(lanes.type, ir.VectorType) else lanes
