"""Frees the buffers that escape the block that allocates them.

The rule: at any time exactly one value owns such a buffer, and the owner is freed after the last
use of all its aliases. A terminator passes ownership on, as an `i1` flag beside each buffer that it
yields. A loop never owns its initial values. Here the flags and the `scf.if` are added:

    %r, %owned = scf.for ... iter_args(%x = %init, %own = %false) {
      %y = memref.alloc()
      ...
      scf.if %own { memref.dealloc %x }
      scf.yield %y, %true
    }

If it is not known which yielded value is the buffer, addresses are compared at run time. A buffer
that cannot be tracked this way, such as one passed between the blocks of a region, gets no
deallocation; on a CPU it is freed when the call ends.
"""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TypeAlias

from mlir import ir
from mlir.dialects import arith, memref

from ...analysis import effects
from ...analysis.aliasing import UNKNOWN, Aliasing, Root
from ...analysis.call_graph import CallGraph
from ...analysis.flow import Flow
from ...ir import ops
from ...ir.handles import Tracker
from ..rewriting import build, regions
from .lifetime import after_last_use, escapes

_SCF_OPS = ("scf.for", "scf.while", "scf.if", "scf.index_switch", "scf.execute_region")

Flag: TypeAlias = bool | ir.Value


@dataclass(frozen=True)
class _Owner:
    """`buffer` must be freed if `flag` is true. The values in `aliases` may be the same buffer."""

    buffer: ir.Value
    flag: Flag
    aliases: Sequence[ir.Value] = ()


@dataclass(frozen=True)
class _Results:
    """Who owns the buffers that a function returns."""

    owned: list[bool] | None  # whether the caller owns each; None if extra `i1` results say so
    may_repeat: bool = True  # whether two results may be the same buffer


def free_by_ownership(
    tracker: Tracker, entries: list[ir.Operation], escaping: list[ir.Operation]
) -> None:
    """`escaping` has the allocations that `place_deallocations` could not free."""
    for module in dict.fromkeys(entry.parent for entry in entries):
        own = [op for op in escaping if ops.module_of(op) == module]
        called = set(map(ops.referenced_function, ops.walk(module))) if own else set()
        outermost = {entry for entry in entries if ops.symbol_name(entry) not in called}
        if not all(op.parent in outermost and _is_returned_directly(op) for op in own):
            _Ownership(tracker, module, entries, set(own)).run()


def _is_returned_directly(allocation: ir.Operation) -> bool:
    returned = _buffers(ops.terminator(allocation.block).operands)
    return allocation.result in map(effects.underlying, returned)


def _buffers(values: Iterable[ir.Value]) -> list[ir.Value]:
    return [value for value in values if ops.is_memref(value)]


def _new_results(function: ir.Operation, escaping: set[ir.Operation]) -> list[bool]:
    """Whether each buffer that the function returns is, on every path, one that the call allocated.

    If all are, so are the results of a call of the function itself, by induction.
    """

    class Recursive(Aliasing):
        def returned_by(self, call: ir.Operation, number: int) -> list[Root | ir.Value]:
            return [] if ops.callee_of(call) == function else super().returned_by(call, number)

    def is_new(value: ir.Value, aliasing: Aliasing) -> bool:
        allocations: list[ir.Operation] = [root.allocation for root in aliasing.roots(value)]
        return set(allocations) <= escaping and not any(
            Flow([op.result], ops.functions(function.parent)).is_shifted for op in allocations
        )

    returned = _buffers(ops.terminator(ops.body(function)).operands)
    if all(is_new(value, Recursive(function, set())) for value in returned):
        return [True] * len(returned)
    return [is_new(value, Aliasing(function, set())) for value in returned]


class _Ownership:
    def __init__(
        self,
        tracker: Tracker,
        module: ir.Operation,
        entries: list[ir.Operation],
        escaping: set[ir.Operation],
    ) -> None:
        self.tracker, self.entries, self.escaping = tracker, entries, escaping
        self.graph, self.i1 = CallGraph(module), ir.IntegerType.get_signless(1)
        self.results: dict[ir.Operation, _Results] = {}
        self.frees: list[tuple[ir.Operation, _Owner]] = []

    def run(self) -> None:
        # A call through a pointer could not take flags, so such a function's caller owns nothing.
        address_taken = self.graph.address_taken
        for function in set(self.graph.order) - address_taken:
            if len(function.regions[0].blocks) > 1:
                continue
            if function in self.entries:  # its signature must stay, so it cannot return flags
                self._fix_results(function)
            elif function in self.graph.unknown_callers:
                self.results[function] = _Results(None)
        for function in self.graph.order:
            if len(function.regions[0].blocks) == 1:
                has_flags = function not in self.entries and function not in address_taken
                self._function(function, has_flags)
            else:
                for block in function.regions[0]:
                    self._block(block)
        # The deallocations are built last, so that `Flow` does not take them for the kernel's own.
        for mark, owner in self.frees:
            with ir.InsertionPoint(mark), mark.location, ExitStack() as stack:
                if owner.flag is not True:
                    stack.enter_context(build.only_if(mark.operands[0]))
                memref.dealloc(owner.buffer)
            mark.erase()

    def _fix_results(self, entry: ir.Operation) -> None:
        """A call owns the results that are new, unless two of them may be the same buffer."""
        aliasing, end = Aliasing(entry, set()), ops.terminator(ops.body(entry))
        roots = [aliasing.roots(value) - {UNKNOWN} for value in _buffers(end.operands)]
        is_alone = [sum(not one.isdisjoint(other) for other in roots) <= 1 for one in roots]
        owned = [new and alone for new, alone in zip(_new_results(entry, self.escaping), is_alone)]
        self.results[entry] = _Results(owned, may_repeat=False)

    def _function(self, function: ir.Operation, passes_ownership: bool) -> None:
        owners, end = self._block(ops.body(function)), ops.terminator(ops.body(function))
        flags = self._pass_on(end, owners)
        if not passes_ownership:
            return
        if function not in self.results and all(isinstance(flag, bool) for flag in flags):
            returned = _buffers(end.operands)
            counts = (sum(v in self._flow(owner).values for v in returned) for owner in owners)
            self.results[function] = _Results(list(map(bool, flags)), any(n > 1 for n in counts))
            return
        self.results[function], type_ = _Results(None), function.attributes["function_type"].value
        stated = list(function.attributes.get("res_attrs") or ())
        regions.set_signature(function, type_.inputs, [*type_.results, *[self.i1] * len(flags)])
        if stated:
            none = [ir.DictAttr.get({})] * len(flags)
            function.attributes["res_attrs"] = ir.ArrayAttr.get(stated + none)
        self._with_flags(end, flags, 0)

    def _block(self, block: ir.Block) -> list[_Owner]:
        """Frees the buffers that stay in the block. Returns the owners that may escape it."""
        owners: list[_Owner] = []
        for op in ops.children(block):
            if op.name == "func.call":
                owners += self._call(op)
            elif len(op.regions):
                owners += self._op_with_regions(op)
            elif op in self.escaping:
                owners.append(_Owner(op.result, True))
        return self._free_or_keep(block, owners)

    def _free_or_keep(self, block: ir.Block, owners: list[_Owner]) -> list[_Owner]:
        passed_on = []
        for owner in owners:
            flow = self._flow(owner)
            if escapes(flow, block):
                passed_on += [] if flow.is_shifted else [owner]
            elif (point := after_last_use(flow, owner.buffer)) is not None:
                with point, owner.buffer.location:
                    self._free(owner)
        return passed_on

    def _flow(self, owner: _Owner) -> Flow:
        return Flow([owner.buffer, *owner.aliases], self.graph.functions)

    def _call(self, op: ir.Operation) -> list[_Owner]:
        results, count = self.results.get(self.graph.callee(op)), len(_buffers(op.results))
        if results is None:
            return []
        flags: Sequence[Flag] | None = results.owned
        if flags is None:
            op = self._with_flags(op, [], count)
            flags = list(op.results)[len(op.results) - count :]
        buffers = _buffers(op.results)
        owners = [
            _Owner(buffer, flag, buffers if results.may_repeat else ())
            for buffer, flag in zip(buffers, flags)
            if flag is not False
        ]
        flows = map(self._flow, owners)
        return [owner for owner, f in zip(owners, flows) if not (f.is_freed or f.is_stored)]

    def _op_with_regions(self, op: ir.Operation) -> list[_Owner]:
        """Adds ownership flags to an op with regions. Returns the owners among its results."""
        blocks = [block for region in op.regions for block in region]
        passed_on = [self._block(block) for block in blocks]
        is_structured = op.name in _SCF_OPS and all(len(r.blocks) <= 1 for r in op.regions)
        if not is_structured or not any(passed_on):
            return []
        for block, owners in zip(blocks, passed_on):
            carried = _buffers(block.arguments)
            given = [_Owner(v, block.add_argument(self.i1, op.location), carried) for v in carried]
            end = ops.terminator(block)
            self._with_flags(end, self._pass_on(end, owners + self._free_or_keep(block, given)), 0)
        count = len(_buffers(op.results))
        op = self._with_flags(op, [False] * len(_buffers(op.operands)), count)
        buffers, flags = _buffers(op.results), list(op.results)[len(op.results) - count :]
        return [_Owner(buffer, flag, buffers) for buffer, flag in zip(buffers, flags)]

    def _pass_on(self, end: ir.Operation, owners: list[_Owner]) -> list[Flag]:
        """The flag for each buffer that `end` yields. An owner that is not yielded is freed."""
        yielded = _buffers(end.operands)
        flags: list[Flag] = [False] * len(yielded)
        with ir.InsertionPoint(end), end.location:
            for owner in owners:
                origins = list(map(effects.underlying, yielded))
                if owner.buffer in origins:
                    number = origins.index(owner.buffer)
                    flags[number] = _or(flags[number], owner.flag)
                    continue
                aliases, kept = self._flow(owner).values, self._value(owner.flag)
                for number in (n for n, value in enumerate(yielded) if value in aliases):
                    pair = owner.buffer, yielded[number]
                    addresses = map(memref.extract_aligned_pointer_as_index, pair)
                    handed = arith.andi(kept, build.compare("eq", *addresses))
                    flags[number], kept = _or(flags[number], handed), arith.xori(kept, handed)
                self._free(_Owner(owner.buffer, kept))
        return flags

    def _free(self, owner: _Owner) -> None:
        flag = [] if owner.flag is True else [owner.flag]
        self.frees.append((ir.Operation.create(ops.MARK, operands=flag).operation, owner))

    def _value(self, flag: Flag) -> ir.Value:
        return build.constant(flag, self.i1) if isinstance(flag, bool) else flag

    def _with_flags(self, op: ir.Operation, flags: Sequence[Flag], results: int) -> ir.Operation:
        """Rebuilds `op` with `flags` as extra operands, and `results` extra `i1` results."""
        with ir.InsertionPoint(op), op.location:
            operands = [*op.operands, *map(self._value, flags)]
        new = regions.recreated(op, [*op.results.types, *[self.i1] * results], operands)
        self.tracker.supersede(op, new)
        return new


def _or(first: Flag, second: Flag) -> Flag:
    if first is True or second is True:
        return True
    return second if first is False else first if second is False else arith.ori(first, second)
