"""Finds the ops before which a block's threads, or a warp's, have to wait for each other.

A pipeline's plan has already put one barrier in each trip, which orders its stages. Any other two
accesses that conflict get a barrier before the later one.
"""

from typing import NamedTuple

from mlir import ir

from ...analysis import effects
from ...analysis.aliasing import Aliasing
from ...analysis.effects import Access
from ...ir import marks, ops
from .accumulators import Accumulator
from .nests import Nest


class _Seen(NamedTuple):
    """An access since the last barrier, with its lead in each pipeline that is still running."""

    access: Access
    leads: dict[ir.Operation, int]


class Barriers:
    def __init__(
        self, launch: ir.Operation, accumulators: list[Accumulator], aliasing: Aliasing
    ) -> None:
        self.before: set[ir.Operation] = set()
        self._accumulators, self._aliasing = accumulators, aliasing
        self._absorbed = {op.op for held in accumulators for op in held.absorbed}
        if marks.level_of(launch) == marks.BLOCKS:
            self._block(Nest.at(launch).body, [], {})
        else:
            self._op(launch, [], {})

    def _block(
        self, block: ir.Block, seen: list[_Seen], leads: dict[ir.Operation, int]
    ) -> list[_Seen]:
        for op in ops.children(block):
            if op not in self._absorbed and op.name != "memref.dealloc":
                seen = self._op(op, seen, leads)
        return seen

    def _op(
        self, op: ir.Operation, seen: list[_Seen], leads: dict[ir.Operation, int]
    ) -> list[_Seen]:
        if op.name == marks.BARRIER:
            return []
        held = (each for each in self._accumulators if each.region == op)
        edges = [_Seen(access, leads) for each in held for access in each.accesses()]
        is_shared_out = marks.level_of(op) is not None
        is_control = op.name in ("scf.for", "scf.if", "scf.execute_region") and not is_shared_out
        own = edges if is_control else [*edges, *(_Seen(a, leads) for a in self._accesses(op))]
        if op in self.before or any(self._conflict(a, b) for a in seen for b in own):
            self.before.add(op)
            seen = []
        if marks.level_of(op) == marks.WARPS:
            self._block(Nest.at(op).body, [], {})
        return (self._inside(op, seen, leads) if is_control else seen) + own

    def _inside(
        self, op: ir.Operation, seen: list[_Seen], leads: dict[ir.Operation, int]
    ) -> list[_Seen]:
        if op.name == "scf.if":
            regions = [n for n in (0, 1) if ops.has_body(op, n)]
            ends = [each for n in regions for each in self._block(ops.body(op, n), seen, leads)]
            return _distinct(ends + seen * (len(regions) == 1))
        if op.name == "scf.for":
            once = self._block(ops.body(op), seen, leads)
            return _distinct(seen + self._block(ops.body(op), _distinct(once + seen), leads))
        if (
            marks.PREFETCH_DISTANCE in op.attributes and leads
        ):  # with none, the pipeline is the host's
            pipeline = list(leads)[-1]
            return self._block(
                ops.body(op),
                seen,
                {**leads, pipeline: op.attributes[marks.PREFETCH_DISTANCE].value},
            )
        after = self._block(ops.body(op), seen, {**leads, op: 0})
        return [
            _Seen(each.access, {p: n for p, n in each.leads.items() if p != op}) for each in after
        ]

    def _accesses(self, op: ir.Operation) -> list[Access]:
        """Without those to registers, and to the buffers of single threads."""
        inside = {held.op.op for held in self._accumulators if ops.contains(held.region, op)}
        return [
            access
            for access in effects.without_assertions(effects.accesses(op))
            if access.op.name != "memref.dealloc"
            and not (access.writes and access.op in inside)
            and not any(
                r.allocation and ops.contains(op, r.allocation)
                for r in self._aliasing.roots(access.buffer)
            )
        ]

    def _conflict(self, earlier: _Seen, later: _Seen) -> bool:
        common = earlier.leads.keys() & later.leads.keys()
        if any(earlier.leads[pipeline] != later.leads[pipeline] for pipeline in common):
            return False
        op = earlier.access.op
        # If the iterations of a stage depend on each other, the plan has a wait between them.
        if (
            op == later.access.op
            and marks.PREFETCH_DISTANCE in op.parent.attributes
            and earlier.leads == later.leads
        ):
            return False
        return self._aliasing.conflict(earlier.access, later.access)


def _distinct(seen: list[_Seen]) -> list[_Seen]:
    return list({(each.access, *each.leads.items()): each for each in seen}.values())
