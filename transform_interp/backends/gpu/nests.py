"""Nests of mapped loops, how many threads they need, and which ops become launches."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from mlir import ir

from ...analysis import effects
from ...analysis.bounds import constant_bound
from ...analysis.linear import linear, sizes_of
from ...ir import marks, ops, transfers
from ...ir.loop import Loop
from ...ir.structured import Structured
from ...program.targets import WARP, WARPGROUP
from ...schedule.statements.checks import free_to_reorder
from ...support.errors import Refusal
from ...transforms.context import TransformContext

CONTROL = ("scf.for", "scf.if", "scf.execute_region")
DEFAULT_THREADS = 256
GROUP_SIZES = {marks.WARPGROUPS: WARPGROUP, marks.WARPS: WARP, marks.THREADS: 1}
_EFFECTS_WITHOUT_ACCESSES = (marks.BARRIER, marks.COMMIT, marks.WAIT, "cf.assert", *transfers.ALL)


@dataclass(frozen=True)
class Nest:
    """Perfectly nested loops of one level, outermost first. The innermost varies fastest."""

    level: str
    loops: list[Loop]

    @staticmethod
    def at(op: ir.Operation) -> "Nest":
        level, loops = marks.level_of(op), [Loop(op)]
        assert level is not None
        while True:
            inner = [o for o in ops.children(loops[-1].body) if has_effects(o) or marks.level_of(o)]
            if len(inner) != 1 or marks.level_of(inner[0]) != level:
                return Nest(level, loops)
            loops.append(Loop(inner[0]))

    @property
    def body(self) -> ir.Block:
        return self.loops[-1].body

    @property
    def threads(self) -> int:
        iterations = math.prod(max_trip_count(loop) or 1 for loop in self.loops)
        return iterations * GROUP_SIZES.get(self.level, 1)

    def bounds_vary(self, loop: Loop) -> bool:
        """Whether the loop's bounds or step depend on the counter of a loop in this nest."""
        bounds = (linear(value) for value in (loop.lower, loop.upper, loop.step))
        used = backward_slice(atom.value for bound in bounds for atom in bound.terms)
        return any(outer.induction in used for outer in self.loops)


def has_effects(op: ir.Operation) -> bool:
    """Whether the op touches memory, synchronizes or asserts."""
    return any(
        effects.own_accesses(inner) or inner.name in _EFFECTS_WITHOUT_ACCESSES
        for inner in ops.walk(op)
        if inner.name != "memref.dealloc"
    )


def has_assertion(op: ir.Operation) -> bool:
    return any(inner.name == "cf.assert" for inner in ops.walk(op))


def can_distribute(context: TransformContext, linalg: Structured) -> bool:
    """Whether threads can divide the iterations: none may depend on another through memory."""
    try:
        free_to_reorder(context, linalg)
    except Refusal:
        return False
    return True


def is_host_control_flow(op: ir.Operation) -> bool:
    """Whether the op is control flow around launches, and not a launch itself."""
    inside = ops.walk(op)[1:]
    has_launch = any(marks.level_of(o) == marks.BLOCKS for o in inside)
    has_host_op = any(marks.HOST in o.attributes for o in inside)
    allocations = (o.result for o in inside if o.name in ops.ALLOCATIONS)
    unbounded = any(None in map(constant_bound, sizes_of(buffer)) for buffer in allocations)
    return (has_launch or has_host_op or unbounded) and marks.level_of(op) is None


def launch_around(op: ir.Operation) -> ir.Operation:
    """The outermost op around `op` that is not host control flow. That op becomes the launch."""
    around = takewhile(lambda outer: outer.name != "func.func", ops.ancestors(op))
    return next((outer for outer in reversed(list(around)) if not is_host_control_flow(outer)), op)


def max_trip_count(loop: Loop) -> int | None:
    span, step = constant_bound(linear(loop.upper) - linear(loop.lower)), ops.constant(loop.step)
    return None if span is None or step is None or step <= 0 else max(-(-span // step), 1)


def nests_in(root: ir.Operation) -> list[Nest]:
    nests: list[Nest] = []
    for op in filter(marks.level_of, ops.walk(root)):
        if not any(op == loop.op for nest in nests for loop in nest.loops):
            nests.append(Nest.at(op))
    return nests


class RowSettings(NamedTuple):
    threads: int
    elements: int


def row_settings(launch: ir.Operation) -> RowSettings | None:
    """The arguments of `map_rows`, if that made the launch."""
    marked = (op.attributes[marks.ROWS] for op in ops.walk(launch) if marks.ROWS in op.attributes)
    return next((RowSettings(*settings) for settings in marked), None)


def threads_of(launch: ir.Operation) -> int:
    """How many threads of a block compute: what its widest nest needs, in whole groups."""
    if (settings := row_settings(launch)) is not None:
        return settings.threads
    nests = [nest for nest in nests_in(launch) if nest.level != marks.BLOCKS]
    has_warpgroups = has_producer(launch) or any(n.level == marks.WARPGROUPS for n in nests)
    unit = WARPGROUP if has_warpgroups else WARP
    return -(-max((nest.threads for nest in nests), default=DEFAULT_THREADS) // unit) * unit


def has_producer(launch: ir.Operation) -> bool:
    """Whether a block has one more warpgroup, which runs the copy stages of its pipelines."""
    return any(marks.PRODUCER in op.attributes for op in ops.walk(launch))


def block_size(launch: ir.Operation) -> int:
    return threads_of(launch) + WARPGROUP * has_producer(launch)


def backward_slice(values: Iterable[ir.Value]) -> set[ir.Value]:
    """All the values from which `values` are computed, including themselves."""
    visited, pending = set(), list(values)
    while pending:
        if (value := pending.pop()) not in visited:
            visited.add(value)
            if (op := ops.producer(value)) is not None:
                pending += ops.captured(op)
    return visited


def parallel_dimensions(linalg: Structured) -> list[int]:
    return [d for d in range(linalg.rank) if d not in linalg.reductions]
