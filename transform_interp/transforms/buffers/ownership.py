"""Frees the buffers that leave the block in which they are made.

At any time one value owns such a buffer, and is freed after the last use of all its aliases. A
terminator hands ownership on, in a flag beside each buffer that it yields. A loop never owns its
initial values:

    %r, %owned = scf.for ... iter_args(%x = %init, %own = %false) {
      %y = memref.alloc()
      ...
      scf.if %own { memref.dealloc %x }
      scf.yield %y, %true
    }

Where it is not known which yielded value is the buffer, addresses are compared at run time. A
buffer that cannot be followed so, as between the blocks of one region, gets no deallocation; on a
CPU it is freed when the call ends.
"""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TypeAlias

from mlir import ir
from mlir.dialects import arith, memref

from ...analysis import effects
from ...analysis.call_graph import CallGraph
from ...analysis.flow import Flow
from ...ir import ops
from ...ir.handles import Tracker
from ..rewriting import build, regions
from .lifetime import after_last_use, leaves

_CARRIERS = ("scf.for", "scf.while", "scf.if", "scf.index_switch", "scf.execute_region")

Flag: TypeAlias = bool | ir.Value


@dataclass(frozen=True)
class _Owner:
    """`buffer` is to be freed if `flag` holds. The values in `twins` may be the same buffer."""

    buffer: ir.Value
    flag: Flag
    twins: Sequence[ir.Value] = ()


@dataclass(frozen=True)
class _Results:
    """Whether a function's caller owns each buffer that it returns; None if flags follow them."""

    owned: list[bool] | None
    may_repeat: bool = True


def free_by_ownership(tracker: Tracker, entry: ir.Operation, leaving: list[ir.Operation]) -> None:
    """`leaving` are the allocations that `place_deallocations` left."""
    if not all(op.parent == entry and _is_returned_as_it_is(op) for op in leaving):
        _Ownership(tracker, entry, set(leaving)).run()


def _is_returned_as_it_is(allocation: ir.Operation) -> bool:
    end = ops.terminator(allocation.block)
    return any(
        ops.is_memref(v) and effects.underlying(v) == allocation.result for v in end.operands
    )


def _buffers(values: Iterable[ir.Value]) -> list[ir.Value]:
    return [value for value in values if ops.is_memref(value)]


class _Ownership:
    def __init__(self, tracker: Tracker, entry: ir.Operation, leaving: set[ir.Operation]) -> None:
        self.tracker, self.entry, self.leaving = tracker, entry, leaving
        self.graph, self.bit = CallGraph(entry.parent), ir.IntegerType.get_signless(1)
        self.results: dict[ir.Operation, _Results] = {}
        self.frees: list[tuple[ir.Operation, _Owner]] = []

    def run(self) -> None:
        # A call through a pointer could not take flags, so such a function's caller owns nothing.
        pointed_at = self.graph.pointed_at
        for function in self.graph.unknown_callers - pointed_at:
            if len(function.regions[0].blocks) == 1:
                self.results[function] = _Results(None)
        for function in self.graph.order:
            if len(function.regions[0].blocks) == 1:
                self._function(function, function != self.entry and function not in pointed_at)
            else:
                for block in function.regions[0]:
                    self._block(block)
        # They come last, so that no flow takes them for the kernel's own.
        for mark, owner in self.frees:
            with ir.InsertionPoint(mark), mark.location, ExitStack() as stack:
                if owner.flag is not True:
                    stack.enter_context(build.only_if(mark.operands[0]))
                memref.dealloc(owner.buffer)
            mark.erase()

    def _function(self, function: ir.Operation, hands_over: bool) -> None:
        owners, end = self._block(ops.body(function)), ops.terminator(ops.body(function))
        flags = self._pass_on(end, owners)
        if not hands_over:
            return
        if function not in self.results and all(isinstance(flag, bool) for flag in flags):
            places = (
                sum(v in self._flow(o).values for v in _buffers(end.operands)) for o in owners
            )
            self.results[function] = _Results(list(map(bool, flags)), any(n > 1 for n in places))
            return
        self.results[function], kind = _Results(None), function.attributes["function_type"].value
        regions.set_signature(function, kind.inputs, [*kind.results, *[self.bit] * len(flags)])
        self._extend(end, flags, 0)

    def _block(self, block: ir.Block) -> list[_Owner]:
        """Frees what the block owns and keeps. Returns the owners that it may pass on."""
        owners: list[_Owner] = []
        for op in ops.children(block):
            if op.name == "func.call":
                owners += self._call(op)
            elif len(op.regions):
                owners += self._holder(op)
            elif op in self.leaving:
                owners.append(_Owner(op.result, True))
        return self._free_or_keep(block, owners)

    def _free_or_keep(self, block: ir.Block, owners: list[_Owner]) -> list[_Owner]:
        passed_on = []
        for owner in owners:
            flow = self._flow(owner)
            if leaves(flow, block):
                passed_on += [] if flow.is_shifted else [owner]
            elif (point := after_last_use(flow, owner.buffer)) is not None:
                with point, owner.buffer.location:
                    self._free(owner)
        return passed_on

    def _flow(self, owner: _Owner) -> Flow:
        return Flow([owner.buffer, *owner.twins], self.graph.functions)

    def _call(self, op: ir.Operation) -> list[_Owner]:
        results, count = self.results.get(self.graph.callee(op)), len(_buffers(op.results))
        if results is None:
            return []
        flags: Sequence[Flag] | None = results.owned
        if flags is None:
            op = self._extend(op, [], count)
            flags = list(op.results)[len(op.results) - count :]
        buffers = _buffers(op.results)
        owners = [
            _Owner(buffer, flag, buffers if results.may_repeat else ())
            for buffer, flag in zip(buffers, flags)
            if flag is not False
        ]
        flows = map(self._flow, owners)
        return [owner for owner, f in zip(owners, flows) if not (f.is_freed or f.is_stored)]

    def _holder(self, op: ir.Operation) -> list[_Owner]:
        """For an op with regions: the owners among its results."""
        blocks = [block for region in op.regions for block in region]
        passed_on = [self._block(block) for block in blocks]
        is_structured = op.name in _CARRIERS and all(len(r.blocks) <= 1 for r in op.regions)
        if not is_structured or not any(passed_on):
            return []
        for block, owners in zip(blocks, passed_on):
            carried = _buffers(block.arguments)
            given = [_Owner(v, block.add_argument(self.bit, op.location), carried) for v in carried]
            end = ops.terminator(block)
            self._extend(end, self._pass_on(end, owners + self._free_or_keep(block, given)), 0)
        count = len(_buffers(op.results))
        op = self._extend(op, [False] * len(_buffers(op.operands)), count)
        buffers, flags = _buffers(op.results), list(op.results)[len(op.results) - count :]
        return [_Owner(buffer, flag, buffers) for buffer, flag in zip(buffers, flags)]

    def _pass_on(self, end: ir.Operation, owners: list[_Owner]) -> list[Flag]:
        """The flag for each buffer that `end` yields. An owner that is none of them is freed."""
        yielded = _buffers(end.operands)
        flags: list[Flag] = [False] * len(yielded)
        with ir.InsertionPoint(end), end.location:
            for owner in owners:
                origins = list(map(effects.underlying, yielded))
                if owner.buffer in origins:
                    number = origins.index(owner.buffer)
                    flags[number] = _either(flags[number], owner.flag)
                    continue
                aliases, kept = self._flow(owner).values, self._value(owner.flag)
                for number in (n for n, value in enumerate(yielded) if value in aliases):
                    pair = map(
                        memref.extract_aligned_pointer_as_index, (owner.buffer, yielded[number])
                    )
                    handed = arith.andi(kept, build.compare("eq", *pair))
                    flags[number], kept = _either(flags[number], handed), arith.xori(kept, handed)
                self._free(_Owner(owner.buffer, kept))
        return flags

    def _free(self, owner: _Owner) -> None:
        flag = [] if owner.flag is True else [owner.flag]
        self.frees.append((ir.Operation.create(ops.MARK, operands=flag).operation, owner))

    def _value(self, flag: Flag) -> ir.Value:
        return build.constant(flag, self.bit) if isinstance(flag, bool) else flag

    def _extend(self, op: ir.Operation, flags: Sequence[Flag], results: int) -> ir.Operation:
        """`op` again, with `flags` after its operands and as many more results."""
        with ir.InsertionPoint(op), op.location:
            operands = [*op.operands, *map(self._value, flags)]
        new = regions.recreated(op, [*op.results.types, *[self.bit] * results], operands)
        self.tracker.supersede(op, new)
        return new


def _either(first: Flag, second: Flag) -> Flag:
    if first is True or second is True:
        return True
    return second if first is False else first if second is False else arith.ori(first, second)
