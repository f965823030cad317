"""Decides which ops of a function can run ahead of the call, and which of their results to keep.

The rule: an op at the function's top level is constant if it is pure and uses only constant values.
A local buffer is constant if constant ops write it, and all of them before any other op reads it.

    %t = memref.alloc()                  constant, and only needed while preparing
    %p = memref.alloc()                  kept
    %y = memref.alloc()                  not constant, because of the matmul
    linalg.transpose %w -> %t            prepared
    linalg.copy %t -> %p                 prepared
    linalg.fill %y                       stays, as it uses %y
    linalg.matmul %x, %p -> %y           stays

Everything is first taken to be constant, and is then struck out until the rule holds.
"""

import math
from collections.abc import Callable, Iterable

from mlir import ir

from ...analysis import effects
from ...analysis.constants import Purity
from ...analysis.uses import Use, Uses
from ...ir import ops

_SMALL_BYTES = 16 << 10  # keeping less than this costs nothing
_BROADCAST_FACTOR = 4
_COMPUTING = ("arith.", "math.", "complex.", "vector.fma", "vector.reduction", "vector.contract")


class Division:
    """`prepared` has the ops that run ahead, and `kept` the allocations that the others read."""

    def __init__(
        self,
        function: ir.Operation,
        constants: set[ir.Value],
        uses: Uses,
        purity: Purity,
        is_staged: Callable[[ir.Operation], bool],
    ) -> None:
        self.block, self.is_staged = ops.body(function), is_staged
        self.ops = ops.children(self.block)
        self.position = {op: number for number, op in enumerate(self.ops)}
        self.inputs = {op: ops.captured(op) for op in self.ops}
        self.constant = {op for op in self.ops[:-1] if _can_move(op, purity)}
        # For each op, those that are not constant unless it is.
        self.dependents: dict[ir.Operation, list[ir.Operation]] = {op: [] for op in self.ops}
        self.writers: dict[ir.Operation, set[ir.Operation]] = {}
        self.readers: dict[ir.Operation, set[ir.Operation]] = {}
        self.frees: dict[ir.Operation, ir.Operation] = {}  # for each, its allocation
        varying = [op for op in self.ops if op not in self.constant]
        for op, values in self.inputs.items():
            for value in values:
                if (source := ops.producer(value)) is not None:
                    self.dependents[source].append(op)
                elif value not in constants:
                    varying.append(op)
        self._strike(varying)
        for op in self.ops:
            if op.name in ops.ALLOCATIONS and op in self.constant:
                self._follow(op, uses)
        self._strike([a for a, writers in self.writers.items() if not writers <= self.constant])
        while refused := self._settle():
            self._strike(refused)

    def _follow(self, allocation: ir.Operation, uses: Uses) -> None:
        writers = self.writers.setdefault(allocation, set())
        readers = self.readers.setdefault(allocation, set())
        for user, use in uses.of(allocation.result):
            if (op := ops.ancestor_in(self.block, user)) is None or use == Use.READ:
                readers.add(op)
            elif use == Use.WRITE:
                writers.add(op)
                self.dependents[op].append(allocation)
            elif use == Use.FREE and op == user:
                self.frees[op] = allocation
            else:
                self._strike([allocation])

    def _strike(self, varying: list[ir.Operation]) -> None:
        self.constant.difference_update(varying)
        for op in varying:
            for other in self.dependents[op]:
                if other in self.constant:
                    self.constant.remove(other)
                    varying.append(other)

    def _settle(self) -> list[ir.Operation]:
        """Divides the ops. Returns the buffers that this would keep, but should not."""
        self.prepared = {op for op in self.constant if _does_work(op) and op not in self.frees}
        self.staying = self.with_inputs(op for op in self.ops if op not in self.constant)
        self.kept = [op for op in self.ops if op in self.writers and op in self.staying]
        self.kept = [op for op in self.kept if op in self.constant]
        return [op for op in self.kept if not self._can_keep(op) or self._is_cheap(op)]

    def with_inputs(self, roots: Iterable[ir.Operation]) -> set[ir.Operation]:
        """`roots` and the ops that give them views, sizes and scalars, short of prepared ones."""
        pending = list(roots)
        found = set(pending)
        for op in pending:
            for source in filter(None, map(ops.producer, self.inputs[op])):
                if source not in found and source not in self.prepared:
                    found.add(source)
                    pending.append(source)
        return found

    def sizing(self, allocations: Iterable[ir.Operation]) -> list[ir.Operation]:
        """The allocations and the ops that compute their sizes, in order."""
        return sorted(self.with_inputs(allocations), key=self.position.__getitem__)

    def _can_keep(self, allocation: ir.Operation) -> bool:
        written = [self.position[op] for op in self.writers[allocation]]
        read = [self.position[op] for op in self.readers[allocation] & self.staying]
        if not written or min(read, default=len(self.ops)) < max(written):
            return False
        buffer = allocation.result
        if not ops.has_plain_layout(buffer) or not ops.element_bytes(buffer.type.element_type):
            return False
        sizing = self.sizing([allocation])
        inputs = (ops.producer(value) for op in sizing for value in self.inputs[op])
        is_loaded = any(effects.own_accesses(op) or op in self.writers for op in sizing[:-1])
        return not is_loaded and self.prepared.isdisjoint(inputs)

    def _is_cheap(self, allocation: ir.Operation) -> bool:
        """Whether it is a large fill or broadcast, which is quicker to redo than to fetch."""
        writers, buffer = self.writers[allocation], allocation.result
        if (self.readers[allocation] - writers) & self.prepared or _bytes(buffer) <= _SMALL_BYTES:
            return False
        used = {
            effects.underlying(v) for op in writers for v in self.inputs[op] if ops.is_ranked(v)
        }
        sources = [v for v in used if v != buffer and not self._is_scratch(v, writers)]
        if sources and self.is_staged(allocation):
            return False
        if any(_BROADCAST_FACTOR * _bytes(v) > _bytes(buffer) for v in sources):
            return False
        if any(math.isinf(_bytes(v)) and v.type.rank >= buffer.type.rank for v in sources):
            return False
        return not any(map(_computes, writers))

    def _is_scratch(self, buffer: ir.Value, users: set[ir.Operation]) -> bool:
        source = ops.producer(buffer)
        return source in self.writers and self.writers[source] <= users


def _can_move(op: ir.Operation, purity: Purity) -> bool:
    buffers = [value for value in op.results if ops.is_memref(value)]
    if op.name in ops.ALLOCATIONS:
        return op.result.type.memory_space is None
    if buffers and op.name != "memref.get_global" and effects.underlying(buffers[0]) == buffers[0]:
        return False
    return (not _does_work(op) or all(map(_can_store, op.results))) and purity.is_pure(op)


def _can_store(value: ir.Value) -> bool:
    return ops.element_bytes(value.type) is not None


def _does_work(op: ir.Operation) -> bool:
    """Any other op only makes a buffer, a view or a scalar, so both parts can have a copy of it."""
    has_effect = not len(op.results) or bool(effects.own_accesses(op) and op.name != "memref.load")
    return op.name == "func.call" or len(op.regions) > 0 or has_effect


def _bytes(buffer: ir.Value) -> float:
    if not buffer.type.has_static_shape:
        return math.inf
    return math.prod(buffer.type.shape) * (ops.element_bytes(buffer.type.element_type) or 1)


def _is_data(op: ir.Operation) -> bool:
    return not str(op.results[0].type).rstrip(">").endswith(("index", "i1"))


def _computes(root: ir.Operation, calling: tuple[ir.Operation, ...] = ()) -> bool:
    """Whether the op does arithmetic on data, and not just on indices and masks."""
    for op in ops.walk(root):
        if op.name == "func.call":
            if (callee := ops.callee_of(op)) in calling or _computes(callee, (*calling, callee)):
                return True
        elif op.name.startswith(_COMPUTING) and op.name != "arith.constant" and _is_data(op):
            return True
    return False
