"""Loops that are mapped together, and how many blocks, warps or threads they need."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

from mlir import ir

from ...analysis import effects
from ...analysis.bounds import constant_bound
from ...analysis.linear import linear, sizes_of
from ...ir import marks, ops
from ...ir.loop import Loop
from ...ir.structured import Structured
from ...program.targets import WARP
from ...schedule.statements.checks import free_to_reorder
from ...support.errors import Refusal
from ...transforms.context import TransformContext

DEFAULT_THREADS = 256
_EFFECTS_WITHOUT_ACCESSES = (marks.BARRIER, marks.COMMIT, marks.WAIT, "cf.assert")


@dataclass(frozen=True)
class Nest:
    """Outermost first. The last loop's iterations go to neighbours."""

    level: str
    loops: list[Loop]

    @staticmethod
    def at(op: ir.Operation) -> "Nest":
        level, loops = marks.level_of(op), [Loop(op)]
        assert level is not None
        while True:
            acting = [o for o in ops.children(loops[-1].body) if acts(o) or marks.level_of(o)]
            if len(acting) != 1 or marks.level_of(acting[0]) != level:
                return Nest(level, loops)
            loops.append(Loop(acting[0]))

    @property
    def body(self) -> ir.Block:
        return self.loops[-1].body

    @property
    def members(self) -> int:
        return math.prod(max_trips(loop) or 1 for loop in self.loops)

    @property
    def threads(self) -> int:
        return self.members * (WARP if self.level == marks.WARPS else 1)


def acts(op: ir.Operation) -> bool:
    """Whether the op does more than compute its results."""
    return any(
        effects.own_accesses(inner) or inner.name in _EFFECTS_WITHOUT_ACCESSES
        for inner in ops.walk(op)
        if inner.name != "memref.dealloc"
    )


def can_share(context: TransformContext, linalg: Structured) -> bool:
    """Not if the op's iterations depend on each other through memory."""
    try:
        free_to_reorder(context, linalg)
    except Refusal:
        return False
    return True


def is_the_hosts(op: ir.Operation) -> bool:
    """Whether the op is control flow around launches, and not a launch itself."""
    inside = ops.walk(op)[1:]
    holds = any(marks.level_of(o) == marks.BLOCKS or marks.HOST in o.attributes for o in inside)
    allocations = (o.result for o in inside if o.name in ops.ALLOCATIONS)
    unbounded = any(None in map(constant_bound, sizes_of(buffer)) for buffer in allocations)
    return (holds or unbounded) and marks.level_of(op) is None


def launch_around(op: ir.Operation) -> ir.Operation:
    """The op of the function that becomes the launch in which `op` runs."""
    around = takewhile(lambda outer: outer.name != "func.func", ops.ancestors(op))
    return next((outer for outer in reversed(list(around)) if not is_the_hosts(outer)), op)


def max_trips(loop: Loop) -> int | None:
    span, step = constant_bound(linear(loop.upper) - linear(loop.lower)), ops.constant(loop.step)
    return None if span is None or step is None or step <= 0 else max(-(-span // step), 1)


def nests_in(root: ir.Operation) -> list[Nest]:
    found: list[Nest] = []
    for op in filter(marks.level_of, ops.walk(root)):
        if not any(op == loop.op for nest in found for loop in nest.loops):
            found.append(Nest.at(op))
    return found


def threads_of(launch: ir.Operation) -> int:
    """A block has as many as its widest nest needs, in whole warps."""
    nests = (nest for nest in nests_in(launch) if nest.level != marks.BLOCKS)
    return -(-max((nest.threads for nest in nests), default=DEFAULT_THREADS) // WARP) * WARP


def sources(values: Iterable[ir.Value]) -> set[ir.Value]:
    """All the values from which these are computed, themselves included."""
    found, pending = set(), list(values)
    while pending:
        if (value := pending.pop()) not in found:
            found.add(value)
            if (op := ops.producer(value)) is not None:
                pending += ops.captured(op)
    return found


def varies_with_the_nest(loop: Loop, nest: Nest) -> bool:
    """Whether the loop's range differs from one iteration of the outer ones to the next."""
    bounds = (linear(value) for value in (loop.lower, loop.upper, loop.step))
    used = sources(atom.value for bound in bounds for atom in bound.terms)
    return any(outer.induction in used for outer in nest.loops)
