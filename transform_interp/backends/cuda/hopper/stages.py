"""The mbarriers of a pipeline's stage, and the code that starts and awaits its iterations.

A stage has an mbarrier for each iteration that may be in flight, which is one for each slot that
is being filled or waits to be read. Starts and waits go round them in the same order, so each
side only counts its turns. The counts go on from one run of the pipeline to the next.

With a producer warpgroup, a second set passes the other way. Where the scheduled IR starts an
iteration, each computing warp arrives on it, and the producer starts once they all have:

    computing warps                             producer
    arrive on granted[i + 2]                    await granted[i + 2]
    await filled[i]                             copy, completing on filled[i + 2]
    compute(i)

So the producer's copies run no earlier than the plan says, whatever it is that they must wait for.
"""

from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith

from ....ir import marks, ops
from ...gpu.emitter import Memory, TargetEmitter
from ...gpu.integers import Int, as_value, i32
from ...gpu.nests import has_effects
from . import instructions
from .boxes import Load

_MBARRIER_BYTES = 8


class Turns:
    """Counts round `count` mbarriers. Its position is in bytes; its parity flips with each lap."""

    def __init__(self, emitter: TargetEmitter, count: int) -> None:
        self._emitter, self._end = emitter, count * _MBARRIER_BYTES
        self._state = emitter.private(i32(), 2)
        self._set(Int(), Int())

    def next(self) -> tuple[Int, Int]:
        """Returns the position and the parity, and moves on."""
        position, parity = (Int.of(self._emitter.load(self._state, Int(n))) for n in range(2))
        following = position + _MBARRIER_BYTES
        wraps = as_value(following.equals(self._end))
        flip = Int.of(arith.extui(i32(), wraps))
        self._set(Int.of(arith.select(wraps, Int().emit(), following.emit())), parity ^ flip)
        return position, parity

    def _set(self, *numbers: Int) -> None:
        for position, number in enumerate(numbers):
            self._emitter.store(number.emit(), self._state, Int(position))


@dataclass
class SignallingStage:
    """`loads` are the ops of the stage's regions that TMA carries out. Threads run the others."""

    filled: Int  # the address of the first mbarrier
    granted: Int | None
    count: int
    loads: dict[ir.Operation, Load]
    is_all_tma: bool
    starts: Turns
    waits: Turns

    def initialize(self, copying_threads: int, computing_warps: int) -> None:
        for position in range(0, self.count * _MBARRIER_BYTES, _MBARRIER_BYTES):
            arrivals = 1 if self.is_all_tma else copying_threads
            instructions.initialize(self.filled + position, arrivals)
            if self.granted is not None:
                instructions.initialize(self.granted + position, computing_warps)


def pipeline_of(op: ir.Operation) -> ir.Operation | None:
    """The region of the pipeline to which a stage or a wait with the mark `SIGNALS` belongs."""
    if marks.SIGNALS not in op.attributes:
        return None
    return next((outer for outer in ops.ancestors(op) if marks.MBARRIERS in outer.attributes), None)


def regions_of(pipeline: ir.Operation, distance: int) -> list[ir.Operation]:
    """The copies of a stage, in the prologue and the loop."""
    marked = (op for op in ops.walk(pipeline) if len(op.regions) and pipeline_of(op) == pipeline)
    return [op for op in marked if op.attributes[marks.SIGNALS].value == distance]


def work_in(region: ir.Operation) -> list[ir.Operation]:
    return list(filter(has_effects, ops.children(ops.body(region))))


def stages_of(
    pipeline: ir.Operation, emitter: TargetEmitter, memory: Memory, loads: dict[ir.Operation, Load]
) -> dict[int, SignallingStage]:
    """The pipeline's stages by their distances, with their mbarriers in `memory`."""
    stages, first = {}, instructions.address_of(memory)
    for entry in pipeline.attributes[marks.MBARRIERS]:
        distance, count = int(entry.name), entry.attr.value
        work = [op for region in regions_of(pipeline, distance) for op in work_in(region)]
        own = {op: loads[op] for op in work if op in loads}
        filled, first, granted = first, first + count * _MBARRIER_BYTES, None
        if marks.PRODUCER in pipeline.attributes:
            granted, first = first, first + count * _MBARRIER_BYTES
        turns = Turns(emitter, count), Turns(emitter, count)
        is_all_tma = len(own) == len(work)
        stages[distance] = SignallingStage(filled, granted, count, own, is_all_tma, *turns)
    return stages
