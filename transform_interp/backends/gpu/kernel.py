"""Emits the code that each thread of one launch runs.

The threads that run some code uniformly, and divide its linalg ops among themselves, are its thread
group. Directly in a loop over blocks the group is the block. In a loop over warps it is a warp, and
in a loop over threads it is a single thread.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from mlir import ir

from ...ir import marks, ops, transfers
from ...ir.loop import Loop
from ...ir.structured import Structured, is_structured
from ...transforms.context import TransformContext
from .accumulators import Accumulator
from .barriers import Barriers
from .bounds_checks import check_element, check_operands
from .control import emit_control
from .copies import can_copy_by_chunks, copies_asynchronously, copy_by_chunks, zero_padding
from .emitter import NOWHERE, ChunkCopier, Memory, TargetEmitter, View, row_major, unsupported
from .faults import Faults, assertion_cause
from .indices import HostIndices, Index
from .integers import Bool, Int, all_of, delinearize, product
from .interior import emit_block
from .iterations import Iterations, ThreadGroup
from .nests import CONTROL, GROUP_SIZES, Nest, can_distribute, has_effects, max_trip_count
from .ranges import Range
from .register_file import RegisterFile
from .registers import Registers, RegisterTile
from .rows.fusion import fused_plan
from .rows.plans import RowPlan, plan_for
from .rows.sweeps import emit_plan
from .rows.teams import Scratch
from .storage import Storage, handovers
from .transfers import await_groups, emit_commit_or_wait, emit_copy
from .values import Values


@dataclass(frozen=True)
class LaunchInputs:
    """What a launch gets from the host. `value` translates a value from outside, or gives None."""

    value: Callable[[ir.Value], Any]
    number: Callable[[int], Int]  # passes in a term that the host computes
    block_counts: list[int]  # terms: the trip count of each loop over blocks, or else the total
    threads: int
    indices: HostIndices
    spans: dict[int, tuple[int, int]]  # terms: this launch's part of each reduction dimension
    scratch: Scratch


class KernelEmitter:
    def __init__(
        self,
        context: TransformContext,
        launch: ir.Operation,
        emitter: TargetEmitter,
        inputs: LaunchInputs,
        accumulators: list[Accumulator],
        layout: dict[ir.Operation, Storage],
        tiles: Mapping[str | None, type[RegisterTile]],
    ) -> None:
        self.context, self.launch, self.emitter, self.inputs = context, launch, emitter, inputs
        self.accumulators, self.layout, self.tiles = accumulators, layout, tiles
        self.handovers = handovers(layout)
        self.barriers = Barriers(launch, accumulators, context.aliasing(), self.handovers).before
        self.faults = Faults(emitter, context.source)
        self.values = Values(self.faults, inputs.indices, self._special, self._op)
        self.has_async_copies = any(map(copies_asynchronously, ops.walk(launch)))
        self.registers = RegisterFile(self, accumulators)
        self.memories: dict[ir.Operation, Memory] = {}

    def emit(self) -> None:
        emitter, inputs = self.emitter, self.inputs
        with ir.InsertionPoint.at_block_terminator(emitter.entry):
            self.group = ThreadGroup(emitter.thread(), Int(inputs.threads))
            for op, storage in self.layout.items():
                if storage.first_byte is None:
                    memory = emitter.private(storage.element, storage.count)
                else:
                    with op.location:  # by this, `check` tells the buffers' accesses apart
                        memory = emitter.shared(storage.element, storage.first_byte, storage.count)
                row = storage.padded[-1] if storage.padded else 0
                self.memories[op] = replace(memory, swizzled_row=row, panel=storage.panel)
            self._launch()
        emitter.finish()

    def _launch(self) -> None:
        emitter, inputs = self.emitter, self.inputs
        if marks.level_of(self.launch) == marks.BLOCKS:
            self._op(self.launch)
            return
        blocks = inputs.number(inputs.block_counts[0])
        if is_structured(self.launch):  # its thread group is the whole grid
            member = emitter.block() * inputs.threads + self.group.member
            self.group = ThreadGroup(member, blocks * inputs.threads, self.group)
        with self.values.only_if(emitter.block().less(blocks)):
            self._op(self.launch)

    def _special(self, value: ir.Value) -> Any:
        """Translates the values that `Values` cannot, and returns None for the others."""
        op, values = ops.producer(value), self.values
        if op is not None and op.name == "memref.view":
            return self._slot(op)
        is_global = ops.producer(value, "memref.get_global") is not None
        is_outer = is_global or not ops.defined_inside(value, self.launch)
        if is_outer and (translated := self.inputs.value(value)) is not None:
            return translated
        if op is not None and op.name in ops.ALLOCATIONS:
            sizes = list(map(values.index, ops.mixed(value.type.shape, iter(list(op.operands)))))
            storage = self.layout.get(op)
            padded = storage.padded if storage and not storage.slot_bytes else None
            return row_major(self.memories.get(op, NOWHERE), sizes, list(map(Int, padded or [])))
        if op is not None and op.name in CONTROL:
            emit_control(values, op, self._block)
            return values.known[value]
        return None

    def _slot(self, op: ir.Operation) -> View:
        ring, shift, *dynamic = op.operands
        memory, storage = self.values.view(ring).memory, self.layout.get(ops.producer(ring))
        sizes = list(map(self.values.index, ops.mixed(op.result.type.shape, iter(dynamic))))
        if storage is None or storage.padded is None:
            start = self.values.index(shift) // (ops.element_bytes(memory.element) or 1)
            return row_major(replace(memory, start=start), sizes)
        padded = list(map(Int, storage.padded))
        start = self.values.index(shift) // storage.slot_bytes * product(padded)
        return row_major(replace(memory, start=start), sizes, padded)

    def _block(self, block: ir.Block) -> None:
        def emit(op: ir.Operation) -> None:
            if op in self.handovers and self.has_async_copies:
                await_groups(0)  # a pipeline that ends early may leave copies in flight
            if op in self.barriers:
                self._barrier()
            self._op(op)

        emit_block(self.values, block, self.registers.uses, emit)

    def _op(self, op: ir.Operation) -> None:
        with op.location:
            self.registers.before(op)
            self._plain_op(op)
            self.registers.after(op)

    def _plain_op(self, op: ir.Operation) -> None:
        values = self.values
        if marks.level_of(op):
            with self._entered(nest := Nest.at(op)):
                if (plan := fused_plan(nest, self.context.aliasing())) is None:
                    self._block(nest.body)
                else:
                    self._rows(nest, plan)
        elif op.name in CONTROL:
            emit_control(values, op, self._block)
        elif is_structured(op):
            linalg = Structured(op)
            with self._guarded(check_operands(values, linalg)):
                self._structured(linalg)
        elif op.name == "cf.assert":
            self.faults.require(values.get(op.operands[0]), op, assertion_cause(op))
        elif op.name == "memref.load":
            values.get(op.result)
        elif op.name == "memref.store":
            stored, buffer, *indices = op.operands
            is_leader = self._is_leader()
            allowed = check_element(values, op, buffer, indices)
            with self._guarded(all_of([is_leader, allowed])):
                view, element = values.view(buffer), values.data(stored)
                position = view.position(list(map(values.index, indices)))
                self.emitter.store(element, view.memory, position)
        elif op.name == transfers.ASYNC_COPY:
            with self._guarded(self._is_leader()):
                emit_copy(values, op)
        elif op.name in (transfers.ASYNC_COMMIT, transfers.ASYNC_WAIT):
            emit_commit_or_wait(values, op)
        elif op.name == marks.BARRIER:
            self._barrier()
        elif op.name in (marks.COMMIT, marks.WAIT):
            if self.has_async_copies:
                op.clone()
        else:
            raise unsupported(op)

    def _rows(self, nest: Nest, plan: RowPlan) -> None:
        for op in filter(has_effects, ops.children(nest.body)):
            if not is_structured(op):
                self._op(op)
        with self._guarded(all_of([check_operands(self.values, s.linalg) for s in plan.steps])):
            emit_plan(self.values, plan, self.group, self.inputs.scratch)

    def _is_leader(self) -> Bool:
        return self.group.size.constant == 1 or self.group.member.equals(0)

    @contextmanager
    def _guarded(self, allowed: Bool) -> Iterator[None]:
        """For code that runs only if `allowed`, and in which each thread may fault by itself."""
        with self.values.only_if(allowed), self.faults.at_level(marks.THREADS):
            yield

    def _barrier(self) -> None:
        if self.group.size.constant != 1:
            self.emitter.barrier(self.group.size.offset)

    @contextmanager
    def _entered(self, nest: Nest) -> Iterator[None]:
        """Enters the iteration that belongs to this block, warp or thread, if it has one."""
        values, outer = self.values, self.group
        counts = [Int(max_trip_count(loop) or 1) for loop in nest.loops]
        if nest.level == marks.BLOCKS:
            number = self.emitter.block()
            counts = list(map(self.inputs.number, self.inputs.block_counts))
        else:
            number, self.group = self._divided(outer, GROUP_SIZES[nest.level])
        with values.scope(), self.faults.at_level(nest.level):
            iterations = delinearize(number, counts)
            inside = [self._enter(loop, at, nest) for loop, at in zip(nest.loops, iterations)]
            with values.only_if(all_of(inside)):
                yield
        self.group = outer

    def _divided(self, group: ThreadGroup, size: int) -> tuple[Int, ThreadGroup]:
        """Divides a group into groups of `size`. Returns this thread's, and its number first."""
        return group.member // size, ThreadGroup(group.member % size, Int(size))

    def _enter(self, loop: Loop, iteration: Int, nest: Nest) -> Bool:
        """Binds the loop's counter for this iteration. Returns whether the iteration exists."""
        indices = self.values.indices
        (lower, upper, step), counter, is_narrow = indices.loop_bounds(loop)
        is_ragged = nest.level == marks.BLOCKS and nest.bounds_vary(loop)
        if nest.level != marks.BLOCKS:
            numbers = Range.below(self.inputs.threads)
        else:
            numbers = Range.below(max_trip_count(loop) if is_ragged else None)
        distance = indices.apply(loop.op, "muli", Index.of(iteration, numbers), step)
        at = indices.apply(loop.op, "addi", lower, distance)
        if nest.level == marks.BLOCKS and is_narrow and not is_ragged:
            at = Index.narrow(counter, at.low)  # the host launches exactly the trip count
        self.values.known[loop.induction] = at.low() if at.range.is_narrow else at.wide()
        return replace(indices.of(loop.induction), range=at.range).less(upper)

    def _tile(
        self, anchor: Structured, group: ThreadGroup, registers: Mapping[int, Registers]
    ) -> RegisterTile:
        tile_class = self.tiles.get(marks.text(anchor.op, marks.REGISTERS), RegisterTile)
        return tile_class(self.values, anchor, group, registers)

    def _structured(self, linalg: Structured) -> None:
        op = linalg.op
        is_free = op not in self.registers.uses and can_distribute(self.context, linalg)
        is_move = is_free and isinstance(self.emitter, ChunkCopier) and can_copy_by_chunks(op)
        if not is_move:
            zero_padding(self.values, linalg, self.group)
        if op in self.registers.uses:
            self.registers.run(linalg)
            return
        iterations, group = Iterations(self.values, linalg), self.group
        for dimension, (start, end) in self.inputs.spans.items():
            iterations.spans[dimension] = self.inputs.number(start), self.inputs.number(end)
        if not is_free:
            with (
                self.values.only_if(group.member.equals(0)),
                iterations.counting([Int()] * linalg.rank, list(range(linalg.rank))) as coords,
            ):
                iterations.run_at(coords)
        elif is_move:
            copy_by_chunks(iterations, group, copies_asynchronously(op))
        elif plan := plan_for(self.emitter, linalg, None if group.block else group.size.constant):
            emit_plan(self.values, plan, group, self.inputs.scratch)
        else:
            with iterations.distributed(group) as coords:
                iterations.run_reductions(coords)
