"""A warp's tile on tensor cores: `ldmatrix` from shared memory, and `mma.sync` of 16 x 8 x 16."""

from dataclasses import replace

from mlir import ir
from mlir.dialects import arith

from ...transforms.rewriting import build
from ..gpu.contraction import FRAGMENT, contraction_of, whole_fragments
from ..gpu.integers import Int, all_of, as_value, i32
from ..gpu.interior import kept_in_place
from ..gpu.iterations import Coords
from ..gpu.registers import RegisterTile, offsets_of
from ..gpu.zero_fill import is_zero_padded
from .emitter import CudaEmitter
from .exchanges import packed, transposed_among_lanes

Fragments = list[list[ir.Value]]  # four registers for each square of 16 x 16
_HALF = FRAGMENT // 2
_SWIZZLE_PERIOD = 64  # elements


class TensorCoreTile(RegisterTile):
    def register_coords(self) -> list[Coords]:
        self.roles = roles = contraction_of(self.linalg)
        lane, elements = self.group.member, []
        row, column = lane // 4, lane % 4 * 2
        for m in range(0, self.padded_size(roles.m), FRAGMENT):
            for n in range(0, self.padded_size(roles.n), _HALF):
                for down, right in ((0, 0), (0, 1), (_HALF, 0), (_HALF, 1)):
                    indices = {roles.m: row + m + down, roles.n: column + n + right}
                    elements.append(self._coords(indices))
        return elements

    def padded_size(self, dimension: int) -> int:
        is_matrix = dimension in (self.roles.m, self.roles.n, self.roles.k)
        return whole_fragments(self.bounds[dimension] or 0) if is_matrix else 1

    def lane_masks(self, dimension: int) -> list[int]:
        return {self.roles.n: [1, 2], self.roles.m: [4, 8, 16]}.get(dimension, [])

    def exchanged(self, runs: list[list[ir.Value]], masks: list[int]) -> list[list[ir.Value]]:
        emitter = self.values.emitter
        assert isinstance(emitter, CudaEmitter)
        return transposed_among_lanes(emitter, self.group.member, runs, masks)

    def _coords(self, indices: dict[int, Int]) -> Coords:
        return [indices.get(dimension, Int()) for dimension in range(self.linalg.rank)]

    def update(self) -> None:
        depth, padded_depth = self.op.extents[self.roles.k], self.padded_size(self.roles.k)

        def whole() -> None:
            """Loads the next fragments along k before it multiplies the current ones."""
            current = self._load(Int())
            for k in range(FRAGMENT, padded_depth, FRAGMENT):
                following = self._load(Int(k))
                self._multiply(*current)
                current = following
            self._multiply(*current)

        def masked(k: Int) -> None:
            a, b = self._load(k)
            low, high = self._masks(k)
            if 0 not in self.registers:
                a = [list(map(arith.andi, square, (low, low, high, high))) for square in a]
            b = [list(map(arith.andi, square, (low, high, low, high))) for square in b]
            self._multiply(a, b)

        def ragged() -> None:
            if 0 in self.registers:  # which only constants can index
                for k in range(0, padded_depth, FRAGMENT):
                    masked(Int(k))
                return
            with self.values.counting(0, depth, FRAGMENT) as at:
                masked(at)

        others = [self.op.extents[d] for d in self.linalg.reductions if d != self.roles.k]
        is_padded = all(n in self.registers or is_zero_padded(self.linalg, n) for n in (0, 1))
        with self.values.only_if(all_of([Int().less(size) for size in others])):
            self.values.either(is_padded or depth.equals(padded_depth), whole, ragged)

    def fragments(self, k: int) -> Fragments:
        """Operand 0, if that is in `registers`: a square for each 16 of the warp's rows.

        They hold the 16 columns from `k`, and zeros past the op's depth.
        """
        roles, registers = self.roles, self.registers[0]
        rows, squares = sorted({coords[roles.m].offset for coords in self.elements}), []

        def word(row: int, column: int) -> ir.Value:
            pair = (self._coords({roles.m: Int(row), roles.k: Int(column + n)}) for n in (0, 1))
            return packed([registers.get(offsets_of(coords)) for coords in pair])

        for top, bottom in zip(rows[::2], rows[1::2]):
            squares.append([word(row, at) for at in (k, k + _HALF) for row in (top, bottom)])
        if (self.op.extents[roles.k].constant or 0) >= k + FRAGMENT:
            return squares
        low, high = self._masks(Int(k))
        return [list(map(arith.andi, square, (low, low, high, high))) for square in squares]

    def _masks(self, k: Int) -> list[ir.Value]:
        """The masks for this lane's registers in each half of the square that begins at `k`."""
        lane = self.values.once(
            (self, "lane"), lambda: kept_in_place(self.values, self.group).member
        )
        first, depth = k + lane % 4 * 2, self.op.extents[self.roles.k]
        return [_mask(first + half, depth) for half in (0, _HALF)]

    def _load(self, k: Int) -> tuple[Fragments, Fragments]:
        roles, lane = self.roles, self.group.member
        first, second = lane // 8 % 2 * _HALF, lane // 16 * _HALF
        if 0 in self.registers:
            a = self.fragments(k.offset)
        else:
            a = self._squares(0, roles.m, first, k + second)
        return a, self._squares(1, roles.n, second, k + first)

    def _squares(
        self, operand: int, dimension: int, across: Int, k: Int, apart: int = FRAGMENT
    ) -> Fragments:
        """Each lane gives the address of one row of the 8 x 8 matrix at (`across`, `k`)."""
        emitter, linalg, row = self.values.emitter, self.linalg, self.group.member % 8
        assert isinstance(emitter, CudaEmitter)
        rows_are_k = linalg.subscripts[operand][-1].dimension == dimension
        across, k = (across, k + row) if rows_are_k else (across + row, k)
        slot, squares = self.op.views[operand].memory, []
        view = replace(self.op.views[operand], memory=replace(slot, start=Int()))
        for start in range(0, self.padded_size(dimension), apart):
            coords = self._coords({dimension: across + start, self.roles.k: k})
            *outer, column = self.op.subscripts(operand, coords)
            # A swizzle repeats along a row, so its later periods need no addresses of their own.
            periods = column.offset - column.offset % _SWIZZLE_PERIOD
            position = view.position([*outer, column - periods])
            position += view.memory.position(Int(periods))
            squares.append(emitter.load_matrices(slot, position, transposed=rows_are_k))
        return squares

    def _multiply(self, a: Fragments, b: Fragments) -> None:
        emitter, element = self.values.emitter, self.linalg.body.arguments[0].type
        assert isinstance(emitter, CudaEmitter)
        columns = [square[half : half + 2] for square in b for half in (0, 2)]
        pairs = ((rows, column) for rows in a for column in columns)
        for number, (rows, column) in enumerate(pairs):
            registers = range(4 * number, 4 * number + 4)
            sums = emitter.multiply(element, rows, column, list(map(self.get, registers)))
            for register, value in zip(registers, sums):
                self.set(register, value)


def _mask(k: Int, depth: Int) -> ir.Value:
    """Masks a register with elements `k` and `k + 1`, since one past the edge may be NaN."""
    none, low, both = (build.constant(bits, i32()) for bits in (0, 0xFFFF, -1))
    has_both = as_value((k + 1).less(depth))
    return arith.select(has_both, both, arith.select(as_value(k.less(depth)), low, none))
