"""Emits a launch that may use TMA, `wgmma` and a producer warpgroup.

With a producer, the launch is emitted twice, under a branch on the thread's number. The computing
threads get all but the bodies of its stages. The producer gets only those, and the loops and
branches around them.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from mlir import ir

from ....ir import marks, ops
from ....ir.loop import Loop
from ....ir.structured import Structured
from ....program.targets import WARP, WARPGROUP
from ...gpu.bounds_checks import needs_guards
from ...gpu.contraction import is_on_warpgroups
from ...gpu.integers import Bool, Int, all_of
from ...gpu.iterations import ThreadGroup
from ...gpu.kernel import KernelEmitter
from ...gpu.nests import CONTROL, Nest, has_effects, has_producer
from ...gpu.registers import Registers, RegisterTile
from . import instructions
from .boxes import Load
from .emitter import HopperEmitter
from .fetches import start_stage
from .register_budget import split_registers
from .stages import SignallingStage, pipeline_of, stages_of
from .stores import Stores
from .tensor_maps import TensorMaps
from .tiles import WarpgroupTile, WarpTile, starts_from_zero


class HopperKernel(KernelEmitter):
    emitter: HopperEmitter

    def __init__(
        self, *arguments: Any, maps: TensorMaps, loads: dict[ir.Operation, Load] | None
    ) -> None:
        """`loads` are the copies that go by TMA. With None, as in a fallback, no store does."""
        super().__init__(*arguments)
        self.maps, self.loads = maps, loads or {}
        self.stores = None if loads is None else Stores(self)
        self.is_producer = False
        self.is_alone = False  # only the elected thread runs the current code
        self._unguarded: ir.Operation | None = None  # the nest that is being entered with no guard
        self.stages: dict[tuple[ir.Operation, int], SignallingStage] = {}

    @cached_property
    def _needs_fences(self) -> bool:
        return bool(self.loads) or any(map(is_on_warpgroups, ops.walk(self.launch)))

    def _launch(self) -> None:
        emitter, computing = self.emitter, self.inputs.threads
        # By way of a shuffle, ptxas knows that a warp's lanes agree, and uses uniform registers.
        self.warp = Int.of(emitter.shuffle((emitter.thread() // WARP).emit(), Int()))
        setup = self._set_up_stages()
        if has_producer(self.launch):
            self.values.either(self.warp.less(computing // WARP), self._compute, self._produce)
        else:
            super()._launch()
        if self.stores is not None and self.stores.are_used:
            instructions.await_stores(0, only_reads=False)
        if setup is not None:
            with setup:
                emitter.prefetch_maps()

    def _set_up_stages(self) -> ir.InsertionPoint | None:
        """Initializes the mbarriers. Returns the place for more code in the thread that does so."""
        threads = self.inputs.threads
        for op in (op for op in ops.walk(self.launch) if marks.MBARRIERS in op.attributes):
            stages = stages_of(op, self.emitter, self.memories[op], self.loads)
            self.stages.update({(op, distance): stage for distance, stage in stages.items()})
        if not self.stages:
            return None
        with self.values.only_if(self.is_elected()):
            for stage in self.stages.values():
                stage.initialize(threads if stage.granted is None else WARPGROUP, threads // WARP)
            instructions.proxy_fence()
            setup = ir.InsertionPoint.current
        self.emitter.barrier(threads + WARPGROUP * has_producer(self.launch))
        return setup

    @cached_property
    def _producer_is_one_thread(self) -> bool:
        return all(stage.is_all_tma for stage in self.stages.values() if stage.granted is not None)

    def _share_registers(self) -> None:
        if split := split_registers(self.inputs.threads, self._producer_is_one_thread):
            self.emitter.limit_registers(split.at_launch)
            own = split.producer if self.is_producer else split.computing
            instructions.set_register_limit(own, raises=not self.is_producer)

    def _compute(self) -> None:
        self.emitter.role = 0, self.inputs.threads
        self._share_registers()
        super()._launch()

    def _produce(self) -> None:
        self.is_producer = True
        self.emitter.role = self.inputs.threads // WARPGROUP + 1, WARPGROUP
        self._share_registers()
        self.group = ThreadGroup(self.group.member - self.inputs.threads, Int(WARPGROUP))
        with self.values.only_if(not self._producer_is_one_thread or self.is_elected()):
            self.is_alone = self._producer_is_one_thread
            super()._launch()

    def is_elected(self) -> Bool:
        """Whether this is the one thread that acts for the producer, or for all the others."""
        first = self.inputs.threads // WARP if self.is_producer else 0
        return all_of([self.warp.equals(first), instructions.is_elected()])

    def _divided(self, group: ThreadGroup, size: int) -> tuple[Int, ThreadGroup]:
        number, inner = super()._divided(group, size)
        if size >= WARP and group.size.constant == self.inputs.threads and not self.is_producer:
            number = self.warp // (size // WARP)
        return number, inner

    def _enter(self, loop: Loop, iteration: Int, nest: Nest) -> Bool:
        exists = super()._enter(loop, iteration, nest)
        return nest.loops[0].op == self._unguarded or exists

    def _tile(
        self, anchor: Structured, group: ThreadGroup, registers: Mapping[int, Registers]
    ) -> RegisterTile:
        if marks.text(anchor.op, marks.REGISTERS) != marks.TENSOR_CORE:
            return super()._tile(anchor, group, registers)
        tile: WarpTile
        if is_on_warpgroups(anchor.op):
            tile = WarpgroupTile(self.values, anchor, group, registers)
            tile.starts_from_zero = any(starts_from_zero(a, anchor) for a in self.accumulators)
        else:
            tile = WarpTile(self.values, anchor, group, registers)
        if self.stores is not None and marks.STORES_BY_TMA in anchor.op.attributes:
            tile.store = self.stores.write
        return tile

    def _block(self, block: ir.Block) -> None:
        owner = block.owner.operation
        if not self.is_producer or any(map(pipeline_of, [owner, *ops.ancestors(owner)])):
            super()._block(block)
            return
        for op in filter(_has_produced_stage, ops.children(block)):
            with op.location:
                self._plain_op(op)

    def _op(self, op: ir.Operation) -> None:
        if self.is_producer and op == self.launch:
            self._plain_op(op)
        else:
            super()._op(op)
        # The fence goes where the whole group is, before the barrier that follows the writes.
        is_awaited = any(marks.ASYNCHRONOUS in outer.attributes for outer in ops.ancestors(op))
        if self.group.size.constant != 1 and self.emitter.wrote_shared:
            self.emitter.wrote_shared = False
            if self._needs_fences and not is_awaited:
                instructions.proxy_fence()

    def _plain_op(self, op: ir.Operation) -> None:
        pipeline = pipeline_of(op)
        stage = pipeline and self.stages.get((pipeline, op.attributes[marks.SIGNALS].value))
        if stage and op.name in CONTROL:
            start_stage(self, stage, op)
        elif stage:
            position, parity = stage.waits.next()
            instructions.await_phase(stage.filled + position, parity)
        elif op not in self.loads:
            self._unguarded = op if self._needs_no_guard(op) else None
            super()._plain_op(op)
            self._unguarded = None
        is_copy_wait = op.name == marks.WAIT and not (stage and stage.is_all_tma)
        if is_copy_wait and self._needs_fences:
            instructions.proxy_fence()
        ends_pipeline = marks.MBARRIERS in op.attributes and not self.is_producer
        if ends_pipeline and any(marks.RELEASES_LATE in o.attributes for o in ops.walk(op)):
            instructions.await_multiplies(0)

    def _needs_no_guard(self, op: ir.Operation) -> bool:
        """Whether all warpgroups may enter the nest `op`, also those whose tile is past an edge.

        There, `wgmma` only reads padding, which costs less than a branch in each iteration.
        """
        if marks.level_of(op) != marks.WARPGROUPS:
            return False
        work = list(filter(has_effects, ops.children((nest := Nest.at(op)).body)))
        is_held = not any(a.first != op and ops.contains(op, a.first) for a in self.accumulators)
        is_plain = len(work) == 1 and is_on_warpgroups(work[0]) and not needs_guards(work[0])
        return is_plain and is_held and nest.threads == self.inputs.threads


def _has_produced_stage(op: ir.Operation) -> bool:
    regions = (inner for inner in ops.walk(op) if inner.name in CONTROL and has_effects(inner))
    return any(marks.PRODUCER in p.attributes for p in filter(None, map(pipeline_of, regions)))
