"""A view of `scf.for`."""

from __future__ import annotations

from mlir import ir

from . import ops

# Statements convert the other sequential loops to `scf.for` when they need them.
SEQUENTIAL_LOOPS = ("scf.for", "affine.for", "scf.while")
PARALLEL_LOOPS = ("scf.forall", "scf.parallel", "affine.parallel")
LOOPS = SEQUENTIAL_LOOPS + PARALLEL_LOOPS
STATIC_BOUNDS = ("staticLowerBound", "staticUpperBound", "staticStep")  # of an `scf.forall`

Bounds = tuple[int | ir.Value, ...]  # lower bound, upper bound and step


class Loop:
    def __init__(self, op: ir.Operation) -> None:
        self.op = op
        self.body = ops.body(op)
        self.induction, *self.carried = self.body.arguments
        self.unsigned = "unsignedCmp" in op.attributes

    @staticmethod
    def of_argument(value: ir.Value) -> Loop | None:
        """The loop of which `value` is the induction variable or a carried value."""
        is_argument = isinstance(value.owner, ir.Block)
        return Loop(op) if is_argument and (op := ops.scope(value)).name == "scf.for" else None

    @property
    def lower(self) -> ir.Value:
        return self.op.operands[0]

    @property
    def upper(self) -> ir.Value:
        return self.op.operands[1]

    @property
    def step(self) -> ir.Value:
        return self.op.operands[2]

    @property
    def inits(self) -> list[ir.Value]:
        return list(self.op.operands)[3:]

    @property
    def terminator(self) -> ir.Operation:
        return ops.terminator(self.body)

    @property
    def yielded(self) -> list[ir.Value]:
        return list(self.terminator.operands)

    @property
    def continues(self) -> ir.Value | None:
        """The carried flag of a loop that exits early, which was an `scf.while`. Once the flag is
        false, it stays false, and no iteration does anything."""
        users = ((user, value) for value in self.carried for user in ops.users(value))
        return next((value for user, value in users if user.name == ops.EXIT), None)

    def set_init(self, number: int, value: ir.Value) -> None:
        self.op.operands[3 + number] = value

    def static_bounds(self) -> range | None:
        """The induction variable's values, if the bounds and the step are constants."""
        lower, upper, step = (ops.constant(v) for v in (self.lower, self.upper, self.step))
        if lower is None or upper is None or step is None or step <= 0:
            return None
        if (self.unsigned and min(lower, upper) < 0) or upper - lower >= 2**63:
            return None
        return range(lower, upper, step)


def parallel_bounds(op: ir.Operation) -> list[Bounds]:
    """The bounds of each induction variable of an `scf.forall` or `scf.parallel`; else nothing."""
    operands = list(op.operands)
    if op.name == "scf.parallel":
        count = len(ops.body(op).arguments)
        return list(zip(operands[:count], operands[count:], operands[2 * count :]))
    dynamic, keys = iter(operands), STATIC_BOUNDS if op.name == "scf.forall" else ()
    return list(zip(*(ops.mixed(op.attributes[key], dynamic) for key in keys)))


def loops_around(op: ir.Operation, names: tuple[str, ...] = ("scf.for",)) -> list[ir.Operation]:
    """The loops around `op` that have one of these names, innermost first."""
    return [around for around in ops.ancestors(op) if around.name in names]


def default_loops(op: ir.Operation, count: int = 1) -> list[ir.Operation]:
    """The loops around `op` from which a statement picks when none is named, innermost first.

    Other forms count only if there are fewer than `count` of `scf.for`, so that a schedule that
    was written for those alone picks the same loop.
    """
    plain = loops_around(op)
    return plain if len(plain) >= count else loops_around(op, LOOPS)
