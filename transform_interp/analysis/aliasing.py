"""Whether two accesses may touch the same memory."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from mlir import ir

from ..ir import ops
from ..ir.loop import Loop
from . import effects
from .effects import Access


@dataclass(frozen=True)
class Root:
    """Where memory comes from: an argument's number, an allocation's op, or a global's name.

    `carried` is the loop-carried value, if any, that brought the memory into the current iteration.
    """

    argument: int | None = None
    allocation: ir.Operation | None = None
    symbol: str | None = None
    carried: ir.Value | None = None


UNKNOWN = Root()


class Aliasing:
    """Answers alias queries, and caches them, so the IR must not change between queries.

    Distinct arguments of the entry are assumed not to overlap. Each pair of arguments for which an
    answer relies on that is added to `assumed_disjoint`, and is checked at every call.

    `within` promises that both accesses are in one iteration of each loop around that op. A buffer
    that such a loop carries then differs from those that the iteration allocates (`x = a @ x`).
    """

    def __init__(
        self,
        entry: ir.Operation,
        assumed_disjoint: set[tuple[int, int]],
        within: ir.Operation | None = None,
    ) -> None:
        self.entry, self.assumed_disjoint = entry, assumed_disjoint
        self._enclosing = [] if within is None else list(ops.ancestors(within))
        self._roots: dict[ir.Value, frozenset[Root]] = {}
        self._exposed: dict[ir.Operation, bool] = {}

    def roots(self, buffer: ir.Value | None) -> frozenset[Root]:
        if buffer is None:
            return frozenset([UNKNOWN])
        if buffer not in self._roots:
            pending: list[Root | ir.Value] = [buffer]
            roots, seen = set(), set()
            for source in pending:
                if isinstance(source, Root):
                    roots.add(source)
                elif (value := effects.underlying(source)) not in seen:
                    seen.add(value)
                    pending += self._sources(value)
            self._roots[buffer] = frozenset(roots)
        return self._roots[buffer]

    def conflict(self, first: Access, second: Access) -> bool:
        """Whether swapping the two accesses could change a result."""
        if not (first.writes or second.writes):
            return False
        # An access that may fault has its own guard, so it may be moved past an assertion.
        if {access.op.name for access in (first, second) if access.buffer is None} == {"cf.assert"}:
            return False
        pairs = [(a, b) for a in self.roots(first.buffer) for b in self.roots(second.buffer)]
        if any(self._overlap(a, b) for a, b in pairs):
            return True
        for a, b in pairs:
            if a.argument is not None and b.argument not in (None, a.argument):
                low, high = sorted([a.argument, b.argument])
                self.assumed_disjoint.add((low, high))
        return False

    def first_conflict(
        self, some: Iterable[Access], others: Iterable[Access]
    ) -> tuple[Access, Access] | None:
        return next((pair for pair in product(some, others) if self.conflict(*pair)), None)

    def written_among(self, arguments: set[int]) -> frozenset[int]:
        """The given arguments of the entry that the kernel may write."""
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

    def _is_older(self, first: Root, second: Root) -> bool:
        """Whether a loop carried `first` into the iteration that allocates `second`."""
        if first.carried is None or second.allocation is None:
            return False
        loop = ops.scope(first.carried)
        function = next(op for op in ops.ancestors(loop) if op.name == "func.func")
        # What another call of the function allocated may come back in through a parameter.
        parameters = filter(ops.is_memref, ops.body(function).arguments)
        passed_in = {root.allocation for value in parameters for root in self.roots(value)}
        return ops.contains(loop, second.allocation) and second.allocation not in passed_in

    def _stay_apart(self, first: ir.Value, second: ir.Value, assumed: set[object]) -> bool:
        """Whether two loop-carried values start as different buffers, and each iteration only
        permutes them or yields new allocations. `assumed` is the induction hypothesis."""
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
        new = [ops.producer(v, "memref.alloc") for v in (one, other) if v not in loop.carried]
        return one != other and all(op is not None and ops.contains(loop.op, op) for op in new)

    def _is_exposed(self, allocation: ir.Operation) -> bool:
        """Whether code or pointers that are not analyzed may reach the allocation."""
        if allocation not in self._exposed:
            users = effects.buffer_users(allocation.result)
            unknown = any(a.buffer is None for op in users for a in effects.own_accesses(op))
            self._exposed[allocation] = unknown or effects.escape(allocation.result) is not None
        return self._exposed[allocation]

    def _sources(self, value: ir.Value) -> list[Root | ir.Value]:
        number, op = ops.position(value), ops.producer(value)
        if op is None:
            return self._argument_sources(value)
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

    def _argument_sources(self, value: ir.Value) -> list[Root | ir.Value]:
        holder, number = ops.scope(value), ops.position(value)
        is_first_block = value.owner == ops.body(holder)
        if holder.name == "func.func" and is_first_block:
            return self._passed_as(holder, number)
        if holder.name == "scf.while" and not is_first_block:
            return [holder.results[number]]
        if holder.name not in ("scf.for", "scf.while"):
            return [UNKNOWN]
        if holder in self._enclosing:
            roots = Aliasing(self.entry, self.assumed_disjoint).roots(value)
            return [root if root == UNKNOWN else replace(root, carried=value) for root in roots]
        if holder.name == "scf.for":
            return [holder.results[number - 1]]
        return [holder.operands[number], ops.terminators(holder)[1].operands[number]]

    def _passed_as(self, function: ir.Operation, number: int) -> list[Root | ir.Value]:
        if function == self.entry:
            return [Root(argument=number)]  # nothing in the module calls the entry
        references = self._references.get(ops.symbol_name(function), [])
        return [op.operands[number] if op.name == "func.call" else UNKNOWN for op in references]

    @cached_property
    def _references(self) -> dict[str, list[ir.Operation]]:
        references: dict[str, list[ir.Operation]] = {}
        for op in ops.walk(self.entry.parent):
            if (symbol := ops.referenced_function(op)) is not None:
                references.setdefault(symbol, []).append(op)
        return references
