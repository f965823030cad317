"""Whether two accesses may touch the same memory."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from mlir import ir

from ..payload import ops
from ..payload.loop import Loop
from . import effects
from .effects import Access


@dataclass(frozen=True)
class Root:
    """Where memory comes from: an argument's number, an allocation's op, or a global's name."""

    argument: int | None = None
    allocation: ir.Operation | None = None
    symbol: str | None = None


UNKNOWN = Root()


class Aliasing:
    """Answers queries on IR that does not change in between.

    Distinct arguments of the entry are taken not to overlap. Each pair for which an answer
    rested on that goes into `assumed_disjoint`, and is checked at every call.
    """

    def __init__(self, entry: ir.Operation, assumed_disjoint: set[tuple[int, int]]) -> None:
        self.entry, self.assumed_disjoint = entry, assumed_disjoint
        self._roots: dict[ir.Value, frozenset[Root]] = {}
        self._exposed: dict[ir.Operation, bool] = {}

    def roots(self, buffer: ir.Value | None) -> frozenset[Root]:
        if buffer is None:
            return frozenset([UNKNOWN])
        if buffer not in self._roots:
            found: set[Root] = set()
            pending, seen = [buffer], set()
            while pending:
                value = effects.underlying(pending.pop())
                if value not in seen:
                    seen.add(value)
                    for source in self._sources(value):
                        found.add(source) if isinstance(source, Root) else pending.append(source)
            self._roots[buffer] = frozenset(found)
        return self._roots[buffer]

    def conflict(self, first: Access, second: Access) -> bool:
        """Whether running the two in another order could change a result."""
        if not (first.writes or second.writes):
            return False
        pairs = [(a, b) for a in self.roots(first.buffer) for b in self.roots(second.buffer)]
        if any(self._overlap(a, b) for a, b in pairs):
            return True
        for a, b in pairs:
            if a.argument is not None and b.argument is not None:
                self.assumed_disjoint.add(
                    (min(a.argument, b.argument), max(a.argument, b.argument))
                )
        return False

    def first_conflict(
        self, some: Iterable[Access], others: Iterable[Access]
    ) -> tuple[Access, Access] | None:
        rest = list(others)
        return next(((a, b) for a in some for b in rest if self.conflict(a, b)), None)

    def written_among(self, arguments: set[int]) -> frozenset[int]:
        writes = [a for a in effects.accesses(self.entry) if a.writes] if arguments else []
        roots = {root for a in writes if a.buffer is not None for root in self.roots(a.buffer)}
        return frozenset(arguments if UNKNOWN in roots else arguments & {r.argument for r in roots})

    def _overlap(self, first: Root, second: Root) -> bool:
        if first == second:
            return True
        if UNKNOWN not in (first, second):
            return False
        allocation = first.allocation or second.allocation
        return allocation is None or self._is_exposed(allocation)

    def _is_exposed(self, allocation: ir.Operation) -> bool:
        if allocation not in self._exposed:
            users = effects.buffer_users(allocation.result)
            unknown = any(a.buffer is None for op in users for a in effects.own_accesses(op))
            self._exposed[allocation] = unknown or effects.escape(allocation.result) is not None
        return self._exposed[allocation]

    def _sources(self, value: ir.Value) -> list[Root | ir.Value]:
        number, op = ops.position(value), ops.producer(value)
        if op is None:
            holder = ops.scope(value)
            if holder.name == "func.func" and value.owner == ops.body(holder):
                return self._passed_as(holder, number)
            op, number = holder, number - 1
        elif op.name in ops.ALLOCATIONS:
            return [Root(allocation=op)]
        elif op.name == "memref.get_global":
            return [Root(symbol=op.attributes["name"].value)]
        elif op.name == "arith.select":
            return list(op.operands)[1:]
        elif op.name == "func.call" and ops.has_body(callee := effects.callee_of(op)):
            return [o.operands[number] for o in ops.walk(callee) if o.name == "func.return"]
        elif op.name == "scf.if":
            return [ops.terminator(ops.body(op, branch)).operands[number] for branch in (0, 1)]
        if op.name == "scf.for":
            return [Loop(op).inits[number], Loop(op).yielded[number]]
        return [UNKNOWN]

    def _passed_as(self, function: ir.Operation, number: int) -> list[Root | ir.Value]:
        if function == self.entry:
            return [Root(argument=number)]  # nothing in the module calls the entry
        sources: list[Root | ir.Value] = []
        for reference in self._references.get(ops.symbol_name(function), []):
            sources.append(reference.operands[number] if reference.name == "func.call" else UNKNOWN)
        return sources

    @cached_property
    def _references(self) -> dict[str, list[ir.Operation]]:
        references: dict[str, list[ir.Operation]] = {}
        for op in ops.walk(self.entry.parent):
            if (symbol := ops.referenced_function(op)) is not None:
                references.setdefault(symbol, []).append(op)
        return references
