"""Emits the start of one iteration of a stage that completes on an mbarrier. See `stages.py`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from mlir import ir

from ....ir import ops
from ....program.targets import WARP
from ...gpu.integers import Int
from . import instructions
from .boxes import Load, corner_of
from .stages import SignallingStage, work_in

if TYPE_CHECKING:
    from .kernel import HopperKernel


def start_stage(kernel: HopperKernel, stage: SignallingStage, region: ir.Operation) -> None:
    values, (position, parity) = kernel.values, stage.starts.next()
    if stage.granted is not None and not kernel.is_producer:
        kernel.emitter.barrier(WARP)
        with values.only_if(instructions.is_elected()):
            instructions.arrive(stage.granted + position)
        return
    loads = {op: stage.loads[op] for op in work_in(region) if op in stage.loads}
    size = sum(math.prod(load.shape) * _element_bytes(op) for op, load in loads.items())
    filled = stage.filled + position
    # Only threads that arrive may wait for the grant: nothing holds the ring back for others.
    with values.only_if(kernel.is_alone or not stage.is_all_tma or kernel.is_elected()):
        if stage.granted is not None:
            for load in loads.values():  # the producer has time for this while it waits
                instructions.pinned([at.emit() for at in corner_of(values, load.tile.window)])
            instructions.await_phase(stage.granted + position, parity)
        if stage.is_all_tma:
            instructions.arrive(filled, size)
            _load(kernel, loads, filled)
            return
        with values.only_if(bool(loads) and kernel.is_elected()):
            instructions.expect_bytes(filled, size)
            _load(kernel, loads, filled)
        kernel._block(ops.body(region))
        instructions.expect_async_copies(filled)
        instructions.arrive(filled)


def _load(kernel: HopperKernel, loads: dict[ir.Operation, Load], mbarrier: Int) -> None:
    for op, load in loads.items():
        *rows, columns = load.shape
        swizzle = load.width * _element_bytes(op) * load.is_swizzled
        number = kernel.maps.number_of(load.tile, [*rows, load.width], swizzle)
        *others, first = corner_of(kernel.values, load.tile.window)
        slot = kernel.values.view(op.operands[1]).memory
        for column in range(0, columns, load.width):
            panel = instructions.address_of(slot, column * math.prod(rows))
            corner = [*others, first + column]
            instructions.load_box(kernel.emitter.tensor_map(number), corner, panel, mbarrier)


def _element_bytes(copy: ir.Operation) -> int:
    return ops.element_bytes(copy.operands[0].type.element_type) or 1
