"""Tiles of sums on Hopper's tensor cores: a warp's, and a warpgroup's with `wgmma`.

One `wgmma` adds a product of depth 16 to 64 rows of sums, of which warp `w` has the 16 from
`16 * w`, laid out as for `mma.sync`. It reads its operands from shared memory, or the first from
registers, and runs while the threads go on.
"""

from collections.abc import Callable

from mlir import ir

from ....analysis.windows import window_of
from ....ir import marks, ops
from ....ir.structured import Structured
from ....program.targets import WARP
from ....transforms.rewriting.arithmetic import splat_number
from ...gpu.accumulators import Accumulator
from ...gpu.contraction import FRAGMENT, WARPGROUP_ROWS, contraction_of, padded_extent
from ...gpu.integers import Int, all_of
from ...gpu.iterations import Coords
from ...gpu.registers import RegisterTile, Result
from ...gpu.zero_fill import is_zero_padded
from ..tensor_cores import Fragments, TensorCoreTile
from . import instructions
from .boxes import corner_of

_HALF = FRAGMENT // 2
_MAX_COLUMNS = 256  # of one `wgmma`


class WarpTile(TensorCoreTile):
    """`store` writes a result by TMA, and returns whether it could."""

    store: Callable[[RegisterTile, Result], bool] | None = None

    def write(self, result: Result, by_threads: Callable[[], None]) -> None:
        if self.store is None or not self.store(self, result):
            by_threads()


class WarpgroupTile(WarpTile):
    starts_from_zero = False  # the sums are zeros, which the first multiply need not read

    def register_coords(self) -> list[Coords]:
        self.roles = roles = contraction_of(self.linalg)
        member = self.group.member
        row, column = member // WARP * FRAGMENT + member % WARP // 4, member % 4 * 2
        return [
            self._coords({roles.m: row + m + down, roles.n: column + n + right})
            for m in range(0, self.padded_size(roles.m), WARPGROUP_ROWS)
            for n in range(0, self.padded_size(roles.n), _HALF)
            for down in (0, _HALF)
            for right in (0, 1)
        ]

    def padded_size(self, dimension: int) -> int:
        is_matrix = dimension in (self.roles.m, self.roles.n, self.roles.k)
        return (
            padded_extent(self.linalg, dimension, self.bounds[dimension] or 0) if is_matrix else 1
        )

    @property
    def _is_padded(self) -> bool:
        """Whether the operands have zeros past a ragged depth, since `wgmma` cannot mask them."""
        return all(n in self.registers or is_zero_padded(self.linalg, n) for n in (0, 1))

    @property
    def _stays_in_flight(self) -> bool:
        may = marks.RELEASES_LATE in self.linalg.op.attributes
        return may and self._is_padded and 0 not in self.registers

    def update(self) -> None:
        extents, k = self.op.extents, self.roles.k
        is_whole = self._is_padded or extents[k].equals(self.padded_size(k))
        has_terms = all_of([Int().less(extents[d]) for d in self.linalg.reductions if d != k])

        def multiply() -> None:
            with self.values.only_if(has_terms):
                self._start(reads_sums=not (self.starts_from_zero and has_terms is True))
            instructions.commit_multiplies()
            if self._stays_in_flight:
                instructions.await_multiplies(1)
            else:
                self._await_sums()

        self.values.either(is_whole, multiply, super().update)

    def settle(self) -> None:
        if self._stays_in_flight:
            self._await_sums()

    def _await_sums(self) -> None:
        numbers = range(len(self.elements))
        sums = instructions.await_multiplies(0, list(map(self.get, numbers)))
        for number, value in zip(numbers, sums):
            self.set(number, value)

    def _start(self, reads_sums: bool) -> None:
        roles, element = self.roles, self.linalg.body.arguments[0].type
        rows, columns, depth = map(self.padded_size, (roles.m, roles.n, roles.k))
        sums = list(map(self.get, range(len(self.elements))))
        sums = instructions.pinned(sums) if reads_sums else sums
        steps = range(0, depth, FRAGMENT)
        fragments = {
            k: list(map(instructions.pinned, self.fragments(k)))
            for k in steps
            if 0 in self.registers
        }
        transposed = self._is_transposed(0), self._is_transposed(1)
        instructions.begin_multiplies()
        for k in steps:
            for slab, m in enumerate(range(0, rows, WARPGROUP_ROWS)):
                a = fragments[k][slab] if fragments else self._descriptor(0, m, k)
                for n in range(0, columns, _MAX_COLUMNS):
                    first, last = (
                        slab * columns + at for at in (n, min(n + _MAX_COLUMNS, columns))
                    )
                    part, b = slice(first // 2, last // 2), self._descriptor(1, n, k)
                    adds = reads_sums or k > 0
                    sums[part] = instructions.multiply(element, sums[part], a, b, transposed, adds)
        for number, value in enumerate(sums):
            self.set(number, value)

    def _is_transposed(self, operand: int) -> bool:
        """To `wgmma`, it is usual for both operands to have rows that run along k."""
        return self.linalg.subscripts[operand][-1].dimension != self.roles.k

    def _descriptor(self, operand: int, across: int, k: int) -> ir.Value:
        """Describes the operand's part that begins at `across`, along m or n, and at `k`."""
        window, memory = window_of(self.linalg.operands[operand]), self.op.views[operand].memory
        assert memory.panel is not None
        (height, width), size = memory.panel, ops.element_bytes(memory.element) or 1
        *leading, column = corner_of(self.values, window)
        strides = self.values.view(window.base).strides
        row = sum((at * (s // memory.swizzled_row) for at, s in zip(leading, strides)), Int())
        down, right = (k, across) if self._is_transposed(operand) else (across, k)
        row, column = row + down, column + right
        first = (column // width * height + row) * width + column % width
        address = instructions.address_of(memory, first)
        return instructions.matrix_descriptor(address, width * size, height * width * size)

    def _load(self, k: Int) -> tuple[Fragments, Fragments]:
        """For `mma.sync`, with which each warp multiplies its own rows if it has to mask."""
        roles, lane = self.roles, self.group.member % WARP
        first, second = lane // 8 % 2 * _HALF, lane // 16 * _HALF
        if 0 in self.registers:
            a = self.fragments(k.offset)
        else:
            top = self.group.member // WARP * FRAGMENT
            a = self._squares(0, roles.m, top + first, k + second, apart=WARPGROUP_ROWS)
        return a, self._squares(1, roles.n, second, k + first)


def starts_from_zero(acc: Accumulator, anchor: Structured) -> bool:
    """Whether the sums are filled with zeros, and the anchor then updates them first and once."""
    fill, op = acc.first, anchor.op
    if fill.name != "linalg.fill" or splat_number(fill.operands[0]) != 0 or acc.is_loaded:
        return False
    is_output = any(use.linalg.op == op and use.number in anchor.outputs for use in acc.uses)
    others = sorted(acc.members - {fill}, key=ops.SOURCE_ORDER)
    around = (outer for outer in ops.ancestors(op) if not ops.contains(outer, fill))
    return is_output and others[0] == op and all(map(marks.level_of, around))
