"""Emits the code that each thread of one launch runs.

Code outside mapped loops runs on all the threads of a block alike, which share its linalg ops. In a
loop over warps the team is a warp, and in one over threads it is a single thread.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any

from mlir import ir

from ...ir import marks, ops
from ...ir.loop import Loop
from ...ir.structured import Structured, is_structured
from ...program.targets import WARP
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from .accumulators import Accumulator, mapped_loops
from .barriers import Barriers
from .bounds_checks import check_element, check_operands, check_view, needs_tests
from .control import CONTROL, emit_control
from .copies import can_copy_by_chunks, copies_asynchronously, copy_by_chunks
from .faults import Faults, assertion_cause
from .indices import HostIndices, Index
from .machine import NOWHERE, ChunkCopier, Machine, Memory, View, row_major
from .nests import Nest, acts, can_share, max_trips, varies_with_the_nest
from .numbers import Int, Truth, all_of, digits, product
from .points import Iterations, ThreadGroup
from .ranges import Range
from .registers import RegisterTile
from .storage import Storage
from .values import Values


@dataclass(frozen=True)
class Outside:
    """What the launch is given. `value` translates one from outside it, or gives None."""

    value: Callable[[Values, ir.Value], Any]
    number: Callable[[int], Int]  # for a term that the host works out
    block_counts: list[int]  # terms: one for each loop over blocks, or else that of all the blocks
    threads: int
    indices: HostIndices
    spans: dict[int, tuple[int, int]]  # terms: the part of each reduction that this launch does


class KernelEmitter:
    def __init__(
        self,
        context: TransformContext,
        launch: ir.Operation,
        machine: Machine,
        outside: Outside,
        accumulators: list[Accumulator],
        layout: dict[ir.Operation, Storage],
        tiles: Mapping[str | None, type[RegisterTile]],
    ) -> None:
        self.context, self.launch, self.machine, self.outside = context, launch, machine, outside
        self.accumulators, self.layout, self.tiles = accumulators, layout, tiles
        self.barriers = Barriers(launch, accumulators, context.aliasing()).before
        self.absorbed = {op.op for held in accumulators for op in held.absorbed}
        self.faults = Faults(machine, context.source)
        self.values = Values(self.faults, outside.indices, self._special, self._op)
        self.has_async_copies = any(map(copies_asynchronously, ops.walk(launch)))
        self.registers: dict[ir.Operation, Memory] = {}
        self.memories: dict[ir.Operation, Memory] = {}

    def emit(self) -> None:
        machine, outside = self.machine, self.outside
        with ir.InsertionPoint.at_block_terminator(machine.entry):
            self.team = ThreadGroup(machine.thread(), Int(outside.threads))
            for op, kept in self.layout.items():
                own = kept.first_byte is None
                memory = (
                    machine.private(kept.element, kept.count)
                    if own
                    else machine.shared(kept.element, kept.first_byte or 0, kept.count)
                )
                self.memories[op] = replace(
                    memory, swizzled_row=kept.padded[-1] if kept.padded else 0
                )
            if marks.level_of(self.launch) == marks.BLOCKS:
                self._op(self.launch)
            else:
                blocks = outside.number(outside.block_counts[0])
                if is_structured(self.launch):  # all the blocks share it
                    self.team = ThreadGroup(
                        machine.block() * outside.threads + self.team.member,
                        blocks * outside.threads,
                    )
                with self.values.only_if(machine.block().less(blocks)):
                    self._op(self.launch)
        machine.finish()

    def _special(self, value: ir.Value) -> Any:
        op, values = ops.producer(value), self.values
        if op is not None and op.name == "memref.view":
            return self._slot(op)
        is_outer = not ops.defined_inside(value, self.launch) or ops.producer(
            value, "memref.get_global"
        )
        if is_outer and (found := self.outside.value(values, value)) is not None:
            return found
        if op is not None and op.name in ops.ALLOCATIONS:
            sizes = list(map(values.index, ops.mixed(value.type.shape, iter(list(op.operands)))))
            padded = (
                self.layout[op].padded
                if op in self.layout and not self.layout[op].slot_bytes
                else None
            )
            memory = self.memories.get(op, NOWHERE)
            return row_major(memory, sizes, list(map(Int, padded or [])))
        if op is not None and op.name in CONTROL:
            emit_control(values, op, self._block)
            return values.known[value]
        return None

    def _slot(self, op: ir.Operation) -> View:
        ring, shift, *dynamic = op.operands
        memory, kept = self.values.view(ring).memory, self.layout.get(ops.producer(ring))
        sizes = list(map(self.values.index, ops.mixed(op.result.type.shape, iter(dynamic))))
        if kept is None or kept.padded is None:
            start = self.values.index(shift) // (ops.element_bytes(memory.element) or 1)
            return row_major(replace(memory, start=start), sizes)
        padded = list(map(Int, kept.padded))
        start = self.values.index(shift) // kept.slot_bytes * product(padded)
        return row_major(replace(memory, start=start), sizes, padded)

    def _block(self, block: ir.Block) -> None:
        for op in ops.children(block):
            if op in self.barriers:
                self._barrier()
            if acts(op) and op not in self.absorbed:
                self._op(op)

    def _op(self, op: ir.Operation) -> None:
        held = [each for each in self.accumulators if each.region == op]
        with op.location:
            for each in held:
                with self._register_tile(each) as tile:
                    tile.begin()
            self._plain_op(op)
            for each in held:
                with self._register_tile(each) as tile:
                    tile.end()

    def _plain_op(self, op: ir.Operation) -> None:
        values = self.values
        if marks.level_of(op):
            with self._entered(nest := Nest.at(op)):
                self._block(nest.body)
        elif op.name in CONTROL:
            emit_control(values, op, self._block)
        elif is_structured(op):
            linalg = Structured(op)
            with (
                values.only_if(check_operands(values, linalg)),
                self.faults.at_level(marks.THREADS),
            ):
                self._structured(linalg)
        elif op.name == "cf.assert":
            self.faults.require(values.get(op.operands[0]), op, assertion_cause(op))
        elif op.name == "memref.load":
            values.get(op.result)
        elif op.name == "memref.store":
            stored, buffer, *indices = op.operands
            is_leader = self.team.size.constant == 1 or self.team.member.equals(0)
            allowed = check_element(values, op, buffer, indices)
            with values.only_if(all_of([is_leader, allowed])), self.faults.at_level(marks.THREADS):
                view = values.view(buffer)
                self.machine.store(
                    values.data(stored),
                    view.memory,
                    view.position(list(map(values.index, indices))),
                )
        elif op.name == marks.BARRIER:
            self._barrier()
        elif op.name in (marks.COMMIT, marks.WAIT):
            if self.has_async_copies:
                op.clone()
        else:
            raise Refusal(
                f"a GPU target cannot compile {op.name}",
                fix="put it on the CPU with on_host",
                op=op,
            )

    def _barrier(self) -> None:
        if self.team.size.constant != 1:
            self.machine.barrier(whole_block=self.team.size.constant == self.outside.threads)

    @contextmanager
    def _entered(self, nest: Nest) -> Iterator[None]:
        """Go into the iteration that is this block's, warp's or thread's, if there is one."""
        values, outer = self.values, self.team
        counts = [Int(max_trips(loop) or 1) for loop in nest.loops]
        if nest.level == marks.BLOCKS:
            number, counts = (
                self.machine.block(),
                list(map(self.outside.number, self.outside.block_counts)),
            )
        elif nest.level == marks.WARPS:
            number, self.team = outer.member // WARP, ThreadGroup(outer.member % WARP, Int(WARP))
        else:
            number, self.team = outer.member, ThreadGroup(Int(), Int(1))
        with values.scope(), self.faults.at_level(nest.level):
            inside = [self._enter(*pair, nest) for pair in zip(nest.loops, digits(number, counts))]
            with values.only_if(all_of(inside)):
                yield
        self.team = outer

    def _enter(self, loop: Loop, trip: Int, nest: Nest) -> Truth:
        """Gives the loop's counter its value in this trip. Returns whether there is such a trip."""
        indices = self.values.indices
        (lower, upper, step), counter, is_narrow = indices.loop_bounds(loop)
        if nest.level != marks.BLOCKS:
            trips = Range.below(self.outside.threads)
        else:
            trips = Range.below(max_trips(loop) if varies_with_the_nest(loop, nest) else None)
        distance = indices.apply(loop.op, "muli", Index.of(trip, trips), step)
        at = indices.apply(loop.op, "addi", lower, distance)
        if nest.level == marks.BLOCKS and is_narrow and not varies_with_the_nest(loop, nest):
            at = Index.narrow(counter, at.low)  # the host has counted the trips
        self.values.known[loop.induction] = at.low() if at.range.is_narrow else at.wide()
        return replace(indices.of(loop.induction), range=at.range).less(upper)

    @contextmanager
    def _register_tile(self, held: Accumulator) -> Iterator[RegisterTile]:
        """Where the accumulator's region begins or ends, go to where its op would run."""
        with ExitStack() as entered:
            done: list[ir.Operation] = []
            for loop in reversed(mapped_loops(held)):
                if loop.op not in done:
                    entered.enter_context(self._entered(nest := Nest.at(loop.op)))
                    done += [each.op for each in nest.loops]
            allowed = [check_operands(self.values, op) for op in held.absorbed]
            if needs_tests(held.op.op):
                allowed.append(check_view(self.values, held.output))
            with self.values.only_if(all_of(allowed)), self.faults.at_level(marks.THREADS):
                yield self._tile(held, updating=False)

    def _tile(self, held: Accumulator, updating: bool) -> RegisterTile:
        op = held.op.op
        kind = self.tiles.get(marks.text(op, marks.REGISTERS), RegisterTile)
        tile = kind(self.values, held, self.team, self.registers.get(op), updating)
        self.registers[op] = tile.registers
        return tile

    def _structured(self, linalg: Structured) -> None:
        op = linalg.op
        for held in (each for each in self.accumulators if each.op.op == op):
            self._tile(held, updating=True).update()
            return
        iterations, team = Iterations(self.values, linalg), self.team
        for dimension, terms in self.outside.spans.items():
            first, end = map(self.outside.number, terms)
            iterations.spans[dimension] = first, end
        if not can_share(self.context, linalg):
            with (
                self.values.only_if(team.member.equals(0)),
                iterations.counting([Int()] * linalg.rank, list(range(linalg.rank))) as point,
            ):
                iterations.run_at(point)
            return
        if isinstance(self.machine, ChunkCopier) and can_copy_by_chunks(op):
            copy_by_chunks(iterations, team, copies_asynchronously(op))
        else:
            with iterations.shared_among(team) as point:
                iterations.run_reductions(point)
