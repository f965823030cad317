"""Whether two accesses may touch the same memory."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from mlir import ir

from ..ir import op_models, ops, symbols
from ..ir.loop import Loop
from . import effects
from .effects import Access


@dataclass(frozen=True)
class Root:
    """Where memory comes from: an argument's number, an allocation's op, or a global's name.

    `function` is the entry whose argument it is.
    `carried` is the loop-carried value, if any, that brought the memory into the current iteration.
    `calls` are the calls, innermost first, during which the allocation is known to have run.
    `fresh` is a tensor, or the result of a call of a declared function that promises new memory.
    """

    argument: int | None = None
    allocation: ir.Operation | None = None
    symbol: str | None = None
    carried: ir.Value | None = None
    calls: tuple[ir.Operation, ...] = ()
    fresh: ir.Value | None = None
    function: ir.Operation | None = None


# An entry's qualified name, and a pair that must not overlap: two of its arguments, or one and a
# global's "@name".
Assumed = tuple[str, int, int | str]
UNKNOWN = Root()
_FOREIGN = Root(symbol="")  # the memory that foreign ops have of their own, or any global
NO_ALIAS = "llvm.noalias"  # on a declared function's result: it is new memory, as from `malloc`
_MAX_CALL_DEPTH = 4
_RUN_ONCE = ("builtin.module", "func.func", "scf.if", "scf.execute_region", "memref.alloca_scope")


def _distinct_results(buffer: ir.Value | None) -> list[ir.Value]:
    """The results of `memref.distinct_objects` that `buffer` is sure to stay within."""
    results: list[ir.Value] = []
    for op, source in () if buffer is None else effects.view_chain(buffer):
        if op.name in ("memref.extract_strided_metadata", "memref.reinterpret_cast"):
            break
        results += [buffer] if op.name == ops.DISTINCT else []
        buffer = source
    return results


def _storage_of(tensor: ir.Value) -> list[Root | ir.Value]:
    """A tensor that the user's compiler will bufferize gets memory of its own, or else that of a
    buffer from which it was computed."""
    sources: list[Root | ir.Value] = [Root(fresh=tensor)]
    pending = [tensor]
    for value in pending:
        op = ops.producer(value) or ops.scope(value)
        inputs = [] if op.name == "func.func" else ops.captured(op)
        sources += filter(ops.is_memref, inputs)
        pending += [v for v in inputs if ops.is_tensor(v) and v not in pending]
    return sources


def _declared_sources(op: ir.Operation) -> list[Root | ir.Value]:
    """A declared op keeps no reference, so it can return only its own memory or an operand's.

    One that takes only scalars may be given any address."""
    buffers = list(filter(ops.is_memref, op.operands))
    is_known = op_models.returns_unknown_buffer(op) and (buffers or not len(op.operands))
    return [*buffers, _FOREIGN] if is_known else [UNKNOWN]


def _is_passed_before(*buffers: ir.Value | None) -> bool:
    """Whether one is a function's argument, and the other is allocated in that function.

    They differ, even if the argument is what an earlier call of the function allocated there.
    """
    passed, allocated = set[ir.Operation](), set[ir.Operation]()
    for base in (effects.underlying(buffer) for buffer in buffers if buffer is not None):
        if (op := ops.producer(base, *ops.ALLOCATIONS)) is not None:
            allocated.update(ops.ancestors(op))
        elif (holder := ops.scope(base)).name == "func.func" and base.owner == ops.body(holder):
            passed.add(holder)
    return not passed.isdisjoint(allocated)


def _has_jumps(op: ir.Operation) -> bool:
    return any(len(region.blocks) > 1 for region in op.regions)


class Aliasing:
    """Answers alias queries, and caches them, so the IR must not change between queries.

    Distinct arguments of the entry are assumed not to overlap. Each pair of arguments for which an
    answer relies on that is added to `assumed_disjoint`, and is checked at every call.

    With `module`, every function in it that may have unknown callers is an entry. Its arguments are
    what the known calls pass, or else its own, which are also assumed not to be globals.

    `within` promises that both accesses are in one iteration of each loop around that op. A buffer
    that such a loop carries then differs from those that the iteration allocates (`x = a @ x`).

    `leaves` are functions that are known to call none, which saves searching a model's layers.
    """

    def __init__(
        self,
        entry: ir.Operation,
        assumed_disjoint: set[Assumed],
        within: ir.Operation | None = None,
        module: ir.Operation | None = None,
        leaves: Collection[ir.Operation] = (),
    ) -> None:
        self._leaves = leaves
        self.entry, self.assumed_disjoint, self.module = entry, assumed_disjoint, module
        self._enclosing = [] if within is None else list(ops.ancestors(within))
        self._roots: dict[ir.Value, frozenset[Root]] = {}
        self._references: dict[ir.Operation, dict[str, list[ir.Operation]]] = {}
        self._exposed: dict[ir.Operation, bool] = {}
        self._callers: tuple[ir.Operation, ...] = ()  # the functions whose calls led to `entry`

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
        if _is_passed_before(first.buffer, second.buffer):
            return False
        pairs = [(a, b) for a in self.roots(first.buffer) for b in self.roots(second.buffer)]
        if any(self._overlap(a, b) for a, b in pairs):
            return not self._declared_distinct(first.buffer, second.buffer)
        for a, b in pairs:
            self._assume_apart(a, b)
            self._assume_apart(b, a)
        return False

    def may_be_global(self, buffer: ir.Value, symbol: str) -> bool:
        """Whether the module's own code may make `buffer` a part of that global."""
        for root in self.roots(buffer):
            self._assume_apart(root, Root(symbol=symbol))
        return any(root.symbol == symbol for root in self.roots(buffer))

    def _assume_apart(self, first: Root, second: Root) -> None:
        """The arguments of two entries never meet, since a call from outside enters only one."""
        if first.function is None or first.argument is None:
            return
        other: int | str
        if second.function == first.function and (second.argument or 0) > first.argument:
            other = second.argument or 0
        elif second.symbol is not None and self.module is not None:
            other = f"@{second.symbol}"
        else:
            return
        self.assumed_disjoint.add((symbols.qualified_name(first.function), first.argument, other))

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
        if replace(first, carried=None, calls=()) == replace(second, carried=None, calls=()):
            if any(one != other for one, other in zip(first.calls, second.calls)):
                return False
            if first.carried is not None and second.carried is not None:
                return not self._stay_apart(first.carried, second.carried, set())
            return not self._is_older(first, second) and not self._is_older(second, first)
        if UNKNOWN not in (first, second):
            return (
                _FOREIGN.symbol in (symbols := {first.symbol, second.symbol})
                and None not in symbols
            )
        allocation = first.allocation or second.allocation
        return allocation is None or self._is_exposed(allocation)

    def _declared_distinct(self, first: ir.Value | None, second: ir.Value | None) -> bool:
        """Whether the buffers are views of different results of one `memref.distinct_objects`.

        The op speaks only of the operands of one run. So if it may run again between the accesses,
        as in a loop that swaps two buffers, it must have the same operands each time.
        """
        for one, other in product(_distinct_results(first), _distinct_results(second)):
            if one != other and (op := one.owner.operation) == other.owner.operation:
                operands = [op.operands[ops.position(result)] for result in (one, other)]
                around = [o for o in ops.ancestors(op) if o not in self._enclosing]
                repeating = [o for o in around if o.name not in _RUN_ONCE or _has_jumps(o)]
                varies = any(ops.defined_inside(v, o) for v in operands for o in repeating)
                if operands[0] != operands[1] and not varies:
                    return True
        return False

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
        if Aliasing(self.entry, self.assumed_disjoint, loop.op, self.module, self._leaves).conflict(
            *inits
        ):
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
        if op.name == "bufferization.to_buffer":
            return _storage_of(op.operands[0])
        if op.name == "func.call":
            return self.returned_by(op, number)
        if op.name in ("scf.if", "scf.index_switch"):
            return [end.operands[number] for end in ops.terminators(op)]
        if op.name == "scf.for":
            return [Loop(op).inits[number], Loop(op).yielded[number]]
        if op.name == "scf.while":
            return [ops.terminators(op)[0].operands[number + 1]]
        return _declared_sources(op)

    def returned_by(self, call: ir.Operation, number: int) -> list[Root | ir.Value]:
        """Follows a result into the callee, and from the callee's arguments back to this call."""
        callee = ops.callee_of(call)
        if not ops.has_body(callee):
            promises = callee.attributes.get("res_attrs")
            is_fresh = promises is not None and NO_ALIAS in promises[number]
            return [Root(fresh=call.results[number]) if is_fresh else UNKNOWN]
        returned = [op.operands[number] for op in ops.walk(callee) if op.name == "func.return"]
        inner = Aliasing(callee, set(), leaves=self._leaves)
        inner._callers = (*self._callers, self.entry)
        if callee in inner._callers or len(inner._callers) > _MAX_CALL_DEPTH:
            return [UNKNOWN]
        roots = {root for value in returned for root in inner.roots(value)}
        if UNKNOWN in roots and not self._callers:
            return returned  # to be followed through all the callee's callers at once
        return [
            call.operands[root.argument]
            if root.argument is not None
            else replace(root, calls=(*root.calls, call) if root.allocation else ())
            for root in roots
        ]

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
            outer = Aliasing(self.entry, self.assumed_disjoint, None, self.module, self._leaves)
            roots = outer.roots(value)
            return [root if root == UNKNOWN else replace(root, carried=value) for root in roots]
        if holder.name == "scf.for":
            return [holder.results[number - 1]]
        return [holder.operands[number], ops.terminators(holder)[1].operands[number]]

    def _passed_as(self, function: ir.Operation, number: int) -> list[Root | ir.Value]:
        own = Root(argument=number, function=function)
        if self.module is None and function == self.entry:
            return [own]  # nothing in the module calls the entry
        references = self._references_in(function.parent).get(ops.symbol_name(function), [])
        passed = [op.operands[number] if op.name == "func.call" else UNKNOWN for op in references]
        is_entry = self.module is not None and (
            symbols.is_public(function) or not passed or function in self._entries
        )
        return [own, *passed] if is_entry else passed

    def _references_in(self, module: ir.Operation) -> dict[str, list[ir.Operation]]:
        if module not in self._references:
            found = self._references[module] = {}
            callers = (each for each in ops.functions(module).values() if each not in self._leaves)
            for op in (op for each in callers for op in ops.walk(each)):
                if (symbol := ops.referenced_function(op)) is not None:
                    found.setdefault(symbol, []).append(op)
        return self._references[module]

    @cached_property
    def _entries(self) -> list[ir.Operation]:
        return symbols.entries(self.module)
