"""Finds the ops before which the threads of a block, or of a warp, must wait for each other.

Two accesses conflict if they may touch the same memory and one writes it. The walk keeps the
accesses made since the last barrier, and puts a barrier before any op that conflicts with one of
them. Different stages of one pipeline are exempt, because its engine has already ordered them.

For example, a block computes a matmul from a ring of depth 2 in shared memory. The loop over `k`
is pipelined, and the sums are in registers. The copies have a prefetch distance of 1.

    for t:
        barrier                                        # added by this module
        copy a[t, 0] -> ring[0]                        # A
        for k:
            wait for the copies; barrier               # from the engine
            copy a[t, k + 1] -> ring[(k + 1) % 2]      # B
            sums += ring[k % 2] * b[t, k]              # C

C reads a slot that other threads filled in A or B, and B overwrites the slot that C last read. The
engine's barrier orders both pairs. Within an iteration B and C use different slots, so they need no
barrier between them, though both touch `ring`. The exemption ends with the pipeline: A of the next
`t` may overwrite a slot that slower threads are still reading in C, so A gets a barrier.

If the loop over `k` is not pipelined, nothing is exempt, and both the copy and C get a barrier.
"""

from itertools import takewhile
from typing import NamedTuple

from mlir import ir

from ...analysis import effects
from ...analysis.aliasing import Aliasing
from ...analysis.effects import Access
from ...ir import marks, ops, transfers
from .accumulators import Accumulator, in_registers
from .nests import CONTROL, Nest
from .panels import signalling_stage

_Distances = dict[ir.Operation, int]  # a prefetch distance for each enclosing pipeline


class _Pending(NamedTuple):
    """An access that was made since the last barrier."""

    access: Access
    distances: _Distances


_Accesses = list[_Pending]


class Barriers:
    """`before` is the result. Each visitor takes the pending accesses and returns the new ones."""

    def __init__(
        self,
        launch: ir.Operation,
        accumulators: list[Accumulator],
        aliasing: Aliasing,
        required: set[ir.Operation],
    ) -> None:
        self.before = set(required)
        self._accumulators, self._aliasing = accumulators, aliasing
        if marks.level_of(launch) == marks.BLOCKS:
            self._block(Nest.at(launch).body, [], {})
        else:
            self._op(launch, [], {})

    def _block(self, block: ir.Block, pending: _Accesses, distances: _Distances) -> _Accesses:
        return self._ops(ops.children(block), pending, distances)

    def _ops(self, run: list[ir.Operation], pending: _Accesses, distances: _Distances) -> _Accesses:
        for op in run:
            if op.name != "memref.dealloc":
                pending = self._op(op, pending, distances)
        return pending

    def _op(self, op: ir.Operation, pending: _Accesses, distances: _Distances) -> _Accesses:
        if op.name == marks.BARRIER:
            return []
        # Nothing else touches a box while it is in registers, so its store can be ordered early.
        in_memory = [acc for acc in self._accumulators if acc.is_stored]
        accesses = [acc.access for acc in in_memory if acc.first == op]
        stores = [_Pending(acc.access, distances) for acc in in_memory if acc.last == op]
        is_control = op.name in CONTROL and marks.level_of(op) is None
        if is_control and marks.SIGNALS in op.attributes and distances:
            # Other threads may run such a stage, so it counts as one op.
            self._block(ops.body(op), [], {})
            distances = {**distances, list(distances)[-1]: op.attributes[marks.SIGNALS].value}
            is_control = False
        if not is_control:
            accesses += self._accesses(op)
        new = [_Pending(access, distances) for access in accesses]
        # A thread waits only for its own copies, so the barrier belongs after the wait.
        ordered = [] if op.name == transfers.ASYNC_WAIT else new
        if op in self.before or any(self._conflict(a, b) for a in pending for b in ordered):
            self.before.add(op)
            pending = []
        if marks.level_of(op) in (marks.WARPGROUPS, marks.WARPS):
            self._block(Nest.at(op).body, [], {})
        return (self._regions(op, pending, distances) if is_control else pending) + new + stores

    def _regions(self, op: ir.Operation, pending: _Accesses, distances: _Distances) -> _Accesses:
        body = ops.body(op)
        if op.name == "scf.if":
            after = self._block(body, pending, distances)
            if not ops.has_body(op, 1):
                return _distinct(after + pending)
            return _distinct(after + self._block(ops.body(op, 1), pending, distances))
        if op.name == "scf.for":  # the second visit finds conflicts with the previous iteration
            once = self._block(body, pending, distances)
            return _distinct(pending + self._block(body, _distinct(once + pending), distances))
        # A stage of the innermost pipeline, unless that pipeline is the host's and so not listed.
        if marks.PREFETCH_DISTANCE in op.attributes and distances:
            distance = op.attributes[marks.PREFETCH_DISTANCE].value
            return self._block(body, pending, {**distances, list(distances)[-1]: distance})
        # The op holds a whole pipeline. Its engine does not order what precedes the first stage.
        children = ops.children(body)
        setup = list(takewhile(lambda child: not _has_stage(child), children))
        pending = self._ops(setup, pending, distances)
        after = self._ops(children[len(setup) :], pending, {**distances, op: 0})
        return [_Pending(a, {p: n for p, n in inner.items() if p != op}) for a, inner in after]

    def _accesses(self, op: ir.Operation) -> list[Access]:
        """The op's accesses, except those to registers and to buffers that it allocates itself."""
        held = in_registers(
            acc
            for acc in self._accumulators
            if not acc.is_stored or not ops.contains(op, acc.first.parent)
        )

        def is_private(access: Access) -> bool:
            roots = self._aliasing.roots(access.buffer)
            return any(root.allocation and ops.contains(op, root.allocation) for root in roots)

        return [
            access
            for access in effects.without_assertions(effects.accesses(op))
            if access.op.name != "memref.dealloc"
            and (access.op, access.buffer) not in held
            and not is_private(access)
        ]

    def _conflict(self, earlier: _Pending, later: _Pending) -> bool:
        common = earlier.distances.keys() & later.distances.keys()
        if any(earlier.distances[pipeline] != later.distances[pipeline] for pipeline in common):
            return False  # the engine's barrier orders different stages
        op = earlier.access.op
        if common and all(signalling_stage(each.access.op) for each in (earlier, later)):
            return False  # so do its mbarriers, for the iterations of one stage
        # If the iterations of a stage depend on each other, the plan has a wait between them.
        is_same_op = op == later.access.op and earlier.distances == later.distances
        if is_same_op and marks.PREFETCH_DISTANCE in op.parent.attributes:
            return False
        return self._aliasing.conflict(earlier.access, later.access)


def _has_stage(op: ir.Operation) -> bool:
    return any(marks.PREFETCH_DISTANCE in inner.attributes for inner in ops.walk(op))


def _distinct(pending: _Accesses) -> _Accesses:
    return list({(entry.access, *entry.distances.items()): entry for entry in pending}.values())
