"""Writes a tile of results from registers to global memory by TMA.

Each warp works by itself, on panels of 16 rows. It has two in shared memory, and fills one while
TMA reads the other. No thread waits for global memory, or tests for an edge.
"""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from mlir import ir
from mlir.dialects import arith

from ....analysis import effects
from ....analysis.bounds import constant_bound
from ....analysis.linear import sizes_of
from ....ir import marks, ops
from ....ir.loop import loops_around
from ....ir.marks import MarkedBy
from ....program.targets import WARP
from ...gpu.bounds_checks import needs_guards
from ...gpu.contraction import FRAGMENT, contraction_of, whole_fragments
from ...gpu.emitter import Memory
from ...gpu.integers import Int, all_of, as_value
from ...gpu.panels import PANEL_BYTES, STORE_PANELS
from ...gpu.registers import RegisterTile, Result
from . import instructions
from .boxes import NotByTma, Tile, corner_of, global_tile
from .emitter import HopperEmitter

if TYPE_CHECKING:
    from .kernel import HopperKernel

_MIN_PANEL_BYTES = 32
_Position = tuple[int, int]  # a row and a column


class Stores:
    def __init__(self, kernel: HopperKernel) -> None:
        self._kernel = kernel
        self.are_used = False

    def write(self, tile: RegisterTile, result: Result) -> bool:
        try:
            self._check_alone(result)
            destination, shape = self._destination(tile, result)
        except NotByTma as reason:
            self._kernel.maps.declined.append(f"for a store only, {reason}")
            return False
        self._emit(tile, result, destination, shape)
        self.are_used = True
        return True

    def _check_alone(self, result: Result) -> None:
        """Nothing may have to wait for the store, which is awaited only when the launch ends."""
        kernel, op = self._kernel, result.linalg.op
        view = result.linalg.operands[result.number]
        spans = [a for a in kernel.accumulators if a.uses[0].linalg.op == op and a.output == view]
        members, last = (spans[0].members, spans[0].last) if spans else ({op}, op)
        buffers = (
            (a.op, a.buffer) for a in effects.accesses(kernel.launch) if a.buffer is not None
        )
        root = effects.underlying(view)
        if not members >= {user for user, each in buffers if effects.underlying(each) == root}:
            raise NotByTma("other ops of the launch use the same buffer")
        loops = (loop for loop in loops_around(last) if ops.contains(kernel.launch, loop))
        is_mapped = (marks.level_of(o) or kernel.context.tracker.fact(o, MarkedBy) for o in loops)
        if not all(is_mapped):
            raise NotByTma("it is in a loop that is not mapped, and may write an element again")
        if needs_guards(op):
            raise NotByTma("its bounds are tested at run time")

    def _destination(self, tile: RegisterTile, result: Result) -> tuple[Tile, list[int]]:
        """The tile of the buffer, and the shape of a panel in that tile's axes."""
        view, roles = result.linalg.operands[result.number], contraction_of(tile.linalg)
        if result.along[-1] != roles.n or roles.m not in result.along:
            raise NotByTma("the result is transposed")
        whole = [constant_bound(size) or 0 for size in sizes_of(view)]
        size = ops.element_bytes(view.type.element_type) or 1
        if 0 in whole:
            raise NotByTma("the tile has no constant bound")
        steps = {}
        for dimension in (roles.m, roles.n):
            axis, part = result.along.index(dimension), tile.bounds[dimension] or 0
            is_divided = part < whole[axis]
            whole[axis] = whole_fragments(
                whole[axis]
            )  # `global_tile` sees that the rest is cut off
            steps[dimension] = math.gcd(whole[axis], part if is_divided else 0)
        width = math.gcd(PANEL_BYTES // size, steps[roles.n])
        is_even = all(step % FRAGMENT == 0 for step in steps.values())
        if not is_even or width * size < _MIN_PANEL_BYTES:
            raise NotByTma(f"the tiles are not multiples of {FRAGMENT} rows and columns")
        shape = [
            {roles.m: FRAGMENT, roles.n: width}.get(-1 if a is None else a, 1) for a in result.along
        ]
        return global_tile(view, whole, self._kernel.launch), shape

    def _emit(
        self, tile: RegisterTile, result: Result, destination: Tile, shape: list[int]
    ) -> None:
        kernel, roles, width = self._kernel, contraction_of(tile.linalg), shape[-1]
        emitter, values = kernel.emitter, kernel.values
        element = result.linalg.operands[result.number].type.element_type
        size, lane = ops.element_bytes(element) or 1, tile.group.member % WARP
        tensor_map = emitter.tensor_map(kernel.maps.number_of(destination, shape, width * size))
        (panels,) = (s for op, s in kernel.layout.items() if marks.STORES_BY_TMA in op.attributes)
        scratch = emitter.shared(element, panels.first_byte or 0, 0)
        origin = corner_of(values, destination.window)
        for axis, start in zip(destination.window.kept, result.corner):
            origin[axis] += start
        row_axis = result.along.index(roles.m)
        warp_row = kernel.warp % (tile.group.size // WARP) * FRAGMENT
        for turn, ((top, left), firsts) in enumerate(_panels(tile, width).items()):
            computed = result.values([first + n for first in firsts.values() for n in (0, 1)])
            pairs = {at: computed[2 * n : 2 * n + 2] for n, at in enumerate(firsts)}
            number = kernel.warp * STORE_PANELS + turn % STORE_PANELS
            start = number * (FRAGMENT * PANEL_BYTES // size)
            panel = replace(scratch, start=start, swizzled_row=width)
            instructions.await_stores(STORE_PANELS - 1 if turn else 0, only_reads=True)
            emitter.barrier(WARP)
            _fill(emitter, panel, lane, pairs)
            instructions.proxy_fence()
            emitter.barrier(WARP)
            within = [Int()] * len(shape)
            within[row_axis], within[-1] = warp_row + top, Int(left)
            corner = list(origin)
            for axis, at in zip(destination.window.kept, within):
                corner[axis] += at
            exists = all_of([at.less(limit) for at, limit in zip(within, result.sizes)])
            with values.only_if(instructions.is_elected()):
                with values.only_if(exists):
                    instructions.store_box(tensor_map, corner, instructions.address_of(panel))
                instructions.commit_stores()


def _panels(tile: RegisterTile, width: int) -> dict[_Position, dict[_Position, int]]:
    """The first of each pair of registers, by the corner of its panel and its offset in that."""
    roles = contraction_of(tile.linalg)
    panels: dict[_Position, dict[_Position, int]] = {}
    for number in range(0, len(tile.elements), 2):
        row, column = (tile.elements[number][d].offset for d in (roles.m, roles.n))
        pairs = panels.setdefault((row - row % FRAGMENT, column - column % width), {})
        pairs[row % FRAGMENT, column % width] = number
    return panels


def _fill(
    emitter: HopperEmitter, panel: Memory, lane: Int, pairs: dict[_Position, list[ir.Value]]
) -> None:
    """Stores a thread's pairs of values.

    With 32 columns of 4 bytes, the swizzle leaves the same columns of an even row and the next in
    the same banks. So odd rows take the two halves of the panel in the opposite order.
    """
    width, row_in_group = panel.swizzled_row, lane // 4
    half = width // 2 if (width, ops.element_bytes(panel.element)) == (32, 4) else 0
    is_odd = as_value((row_in_group % 2).equals(1))
    for (row, column), pair in pairs.items():
        first = Int(column)
        if half:
            pair = [arith.select(is_odd, *both) for both in zip(pairs[row, column ^ half], pair)]
            first ^= row_in_group % 2 * half
        index = (row_in_group + row) * width + lane % 4 * 2 + first
        emitter.store_vector(pair, panel, panel.position(index))
