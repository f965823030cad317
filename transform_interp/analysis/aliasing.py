"""Whether two accesses may touch the same memory."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from mlir import ir

from ..ir import ops
from ..ir.loop import Loop
from . import effects
from .call_graph import CallGraph
from .effects import Access


@dataclass(frozen=True)
class Root:
    """Where memory comes from: an argument's number, an allocation's op, or a global's name.

    `carried` is set if a loop around the code in question brought it into the current iteration.
    """

    argument: int | None = None
    allocation: ir.Operation | None = None
    symbol: str | None = None
    carried: ir.Value | None = None


UNKNOWN = Root()


class Aliasing:
    """Answers queries on IR that does not change in between.

    Distinct arguments of the entry are taken not to overlap. Each pair for which an answer
    rested on that goes into `assumed_disjoint`, and is checked at every call.

    `within` promises that the accesses are in one iteration of each loop around that op. What such
    a loop carries is then older than what the iteration allocates, as in `x = a @ x`.
    """

    def __init__(
        self,
        entry: ir.Operation,
        assumed_disjoint: set[tuple[int, int]],
        within: ir.Operation | None = None,
    ) -> None:
        self.entry, self.assumed_disjoint = entry, assumed_disjoint
        self._around = [] if within is None else list(ops.ancestors(within))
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
        # An access has its own test where it needs one, so it may pass an assertion.
        unknown = [access.op.name for access in (first, second) if access.buffer is None]
        if unknown in (["cf.assert"], ["cf.assert"] * 2):
            return False
        pairs = [(a, b) for a in self.roots(first.buffer) for b in self.roots(second.buffer)]
        if any(self._overlap(a, b) for a, b in pairs):
            return True
        for a, b in pairs:
            if a.argument is not None and b.argument not in (None, a.argument):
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
        if replace(first, carried=None) == replace(second, carried=None):
            if first.carried is not None and second.carried is not None:
                return not self._stay_apart(first.carried, second.carried, set())
            return not self._is_older(first, second) and not self._is_older(second, first)
        if UNKNOWN not in (first, second):
            return False
        allocation = first.allocation or second.allocation
        return allocation is None or self._is_exposed(allocation)

    def _is_older(self, carried: Root, other: Root) -> bool:
        if carried.carried is None or other.allocation is None:
            return False
        loop = ops.scope(carried.carried)
        function = next(op for op in ops.ancestors(loop) if op.name == "func.func")
        is_reentered = function != self.entry and function in self._graph.unknown_callers
        return ops.contains(loop, other.allocation) and not is_reentered

    def _stay_apart(self, first: ir.Value, second: ir.Value, assumed: set[object]) -> bool:
        """Whether two values that a loop carries start as different buffers, and only change
        places or give way to new ones."""
        loop = Loop.of_argument(first)
        if first == second or loop is None or second not in loop.carried:
            return False
        if (first, second) in assumed:
            return True
        numbers = [loop.carried.index(value) for value in (first, second)]
        inits = [Access(loop.op, loop.inits[number], True, True) for number in numbers]
        if Aliasing(self.entry, self.assumed_disjoint, loop.op).conflict(*inits):
            return False
        one, other = (effects.underlying(loop.yielded[number]) for number in numbers)
        if one in loop.carried and other in loop.carried:
            return self._stay_apart(one, other, assumed | {(first, second)})
        made = [ops.producer(v, "memref.alloc") for v in (one, other) if v not in loop.carried]
        return one != other and all(op is not None and ops.contains(loop.op, op) for op in made)

    def _is_exposed(self, allocation: ir.Operation) -> bool:
        if allocation not in self._exposed:
            users = effects.buffer_users(allocation.result)
            unknown = any(a.buffer is None for op in users for a in effects.own_accesses(op))
            self._exposed[allocation] = unknown or effects.escape(allocation.result) is not None
        return self._exposed[allocation]

    def _sources(self, value: ir.Value) -> list[Root | ir.Value]:
        number, op = ops.position(value), ops.producer(value)
        if op is None:
            return self._argument_sources(value, ops.scope(value), number)
        if op.name in ops.ALLOCATIONS:
            return [Root(allocation=op)]
        if op.name == "memref.get_global":
            return [Root(symbol=op.attributes["name"].value)]
        if op.name == "arith.select":
            return list(op.operands)[1:]
        if op.name == "func.call" and ops.has_body(callee := ops.callee_of(op)):
            return [o.operands[number] for o in ops.walk(callee) if o.name == "func.return"]
        if op.name in ("scf.if", "scf.index_switch"):
            return [end.operands[number] for end in ops.terminators(op)]
        if op.name == "scf.for":
            return [Loop(op).inits[number], Loop(op).yielded[number]]
        if op.name == "scf.while":
            return [ops.terminators(op)[0].operands[number + 1]]
        return [UNKNOWN]

    def _argument_sources(
        self, value: ir.Value, holder: ir.Operation, number: int
    ) -> list[Root | ir.Value]:
        is_first_block = value.owner == ops.body(holder)
        if holder.name == "func.func" and is_first_block:
            return self._passed_as(holder, number)
        if holder.name == "scf.while" and not is_first_block:
            return [holder.results[number]]
        if holder.name not in ("scf.for", "scf.while"):
            return [UNKNOWN]
        if holder in self._around:
            roots = Aliasing(self.entry, self.assumed_disjoint).roots(value)
            return [root if root == UNKNOWN else replace(root, carried=value) for root in roots]
        if holder.name == "scf.for":
            return [holder.results[number - 1]]
        return [holder.operands[number], ops.terminators(holder)[1].operands[number]]

    def _passed_as(self, function: ir.Operation, number: int) -> list[Root | ir.Value]:
        if function == self.entry:
            return [Root(argument=number)]  # nothing in the module calls the entry
        sources: list[Root | ir.Value] = []
        for reference in self._references.get(ops.symbol_name(function), []):
            sources.append(reference.operands[number] if reference.name == "func.call" else UNKNOWN)
        return sources

    @cached_property
    def _graph(self) -> CallGraph:
        return CallGraph(self.entry.parent)

    @cached_property
    def _references(self) -> dict[str, list[ir.Operation]]:
        references: dict[str, list[ir.Operation]] = {}
        for op in ops.walk(self.entry.parent):
            if (symbol := ops.referenced_function(op)) is not None:
                references.setdefault(symbol, []).append(op)
        return references
