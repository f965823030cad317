"""An assertion may be there to protect the ops after it, so it runs as early as they do.

That is possible only if its test does not depend on the work of the loops. One in the pipelined
loop moves to the stage. One between the loops of a nest is repeated there, and in the cursor.
"""

from collections.abc import Collection, Container, Iterable

from mlir import ir

from ...analysis.effects import without_assertions
from ...ir import ops
from .body import LoopBody
from .distances import Distances
from .plan import Stage


def early_assertions(body: LoopBody, positions: Iterable[int]) -> list[int]:
    """The assertions at `positions` that can be tested any number of iterations ahead."""
    writes = without_assertions([a for _, a in body.accesses_at(body.writers) if a.writes])

    def is_independent(position: int) -> bool:
        needed = body.closure([position])[0]
        reads = without_assertions([access for _, access in body.accesses_at(needed)])
        needs_writer = len(body.writers.intersection(needed)) > 1  # besides the assertion itself
        return not needs_writer and not body.aliasing.first_conflict(reads, writes)

    return [p for p in positions if body.ops[p].name == "cf.assert" and is_independent(p)]


def assertions_to_move(body: LoopBody, placed: Distances, stages: list[Stage]) -> Distances:
    moved = {}
    for position in (p for p in early_assertions(body, body.inner_positions) if not placed[p]):
        needed, carried = body.closure([position])
        for stage in (stage for stage in stages if stage.distance > 0):
            is_ready = all(
                placed[p] >= stage.distance for p in needed if p in placed and p != position
            )
            if is_ready and carried <= set(stage.carried) and stage.ops[-1] > position:
                moved[position] = stage.distance
                break
    return moved


def with_assertions(
    body: LoopBody, positions: Collection[int], assertions: list[int], known: Container[ir.Value]
) -> set[int]:
    """Adds to a slice those of `assertions` that precede one of its ops, and what they need.

    `known` has the carried values that the slice is given.
    """
    extended = set(positions)
    nest = [loop.op for loop in body.nest]
    for assertion in assertions:
        loop = next(op for op in ops.ancestors(body.ops[assertion]) if op in nest)
        if any(p > assertion and ops.contains(loop, body.ops[p]) for p in positions):
            needed, carried = body.closure([assertion], body.is_carried)
            if all(body.carried[number] in known for number in carried):
                extended.update(needed)
    return extended
