"""A warp's tile on tensor cores: `ldmatrix` from shared memory, and `mma.sync` of 16 x 8 x 16."""

from mlir import ir
from mlir.dialects import arith

from ...transforms.rewriting import build
from ..gpu.contraction import FRAGMENT, contraction_of, in_fragments
from ..gpu.numbers import Int, all_of, as_value, i32
from ..gpu.points import Point
from ..gpu.registers import RegisterTile
from .machine import CudaMachine

Fragments = list[list[ir.Value]]  # four registers for each square of 16 x 16
_HALF = FRAGMENT // 2


class TensorCoreTile(RegisterTile):
    def held_points(self) -> list[Point]:
        self.roles = roles = contraction_of(self.held.op)
        lane, points = self.team.member, []
        row, column = lane // 4, lane % 4 * 2
        for m in range(0, self.reach(roles.m), FRAGMENT):
            for n in range(0, self.reach(roles.n), _HALF):
                for down, right in ((0, 0), (0, 1), (_HALF, 0), (_HALF, 1)):
                    points.append(
                        self._point({roles.m: row + m + down, roles.n: column + n + right})
                    )
        return points

    def reach(self, dimension: int) -> int:
        is_matrix = dimension in (self.roles.m, self.roles.n, self.roles.k)
        return in_fragments(self.op.bounds[dimension] or 0) if is_matrix else 1

    def _point(self, given: dict[int, Int]) -> Point:
        return [given.get(dimension, Int()) for dimension in range(self.held.op.rank)]

    def update(self) -> None:
        depth, most = self.op.extents[self.roles.k], self.reach(self.roles.k)

        def whole() -> None:
            """The next step's fragments are loaded before this one's are multiplied."""
            current = self._load(Int())
            for k in range(FRAGMENT, most, FRAGMENT):
                following = self._load(Int(k))
                self._multiply(*current)
                current = following
            self._multiply(*current)

        def ragged() -> None:
            with self.values.counting(0, depth, FRAGMENT) as k:
                a, b = self._load(k)
                first = k + self.team.member % 4 * 2
                low, high = (_mask(first + half, depth) for half in (0, _HALF))
                a = [list(map(arith.andi, square, (low, low, high, high))) for square in a]
                b = [list(map(arith.andi, square, (low, high, low, high))) for square in b]
                self._multiply(a, b)

        others = [self.op.extents[d] for d in self.held.op.reductions if d != self.roles.k]
        with self.values.only_if(all_of([Int().less(size) for size in others])):
            self.values.either(depth.equals(most), whole, ragged)

    def _load(self, k: Int) -> tuple[Fragments, Fragments]:
        roles, lane = self.roles, self.team.member
        first, second = lane // 8 % 2 * _HALF, lane // 16 * _HALF
        return self._squares(0, roles.m, first, k + second), self._squares(
            1, roles.n, second, k + first
        )

    def _squares(self, operand: int, dimension: int, across: Int, k: Int) -> Fragments:
        """Each lane gives the address of one row of the 8 x 8 matrix at (`across`, `k`)."""
        machine, linalg, row = self.values.machine, self.held.op, self.team.member % 8
        assert isinstance(machine, CudaMachine)
        rows_are_k = linalg.subscripts[operand][-1].dimension == dimension
        across, k = (across, k + row) if rows_are_k else (across + row, k)
        view, found = self.op.views[operand], []
        for start in range(0, self.reach(dimension), FRAGMENT):
            point = self._point({dimension: across + start, self.roles.k: k})
            position = view.position(self.op.subscripts(operand, point))
            found.append(machine.load_matrices(view.memory, position, transposed=rows_are_k))
        return found

    def _multiply(self, a: Fragments, b: Fragments) -> None:
        machine, element = self.values.machine, self.op.views[0].memory.element
        assert isinstance(machine, CudaMachine)
        columns = [square[half : half + 2] for square in b for half in (0, 2)]
        pairs = ((rows, column) for rows in a for column in columns)
        for number, (rows, column) in enumerate(pairs):
            registers = range(4 * number, 4 * number + 4)
            sums = machine.multiply(element, rows, column, list(map(self.get, registers)))
            for register, value in zip(registers, sums):
                self.set(register, value)


def _mask(k: Int, depth: Int) -> ir.Value:
    """For a register with elements `k` and `k + 1`. What lies past the edge may be NaN."""
    none, low, both = (build.constant(bits, i32()) for bits in (0, 0xFFFF, -1))
    return arith.select(
        as_value((k + 1).less(depth)), both, arith.select(as_value(k.less(depth)), low, none)
    )
