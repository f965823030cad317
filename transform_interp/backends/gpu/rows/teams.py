"""A *team* is the threads that share a row. Its size is a power of two, chosen at run time.

The lanes of a warp combine their partial results by shuffles. If a team has several warps, each
writes its result to shared memory, and all then read and combine those. Every thread of the block
takes part in both, even if its team has no row.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith

from ....ir import ops
from ....program.targets import WARP
from ....transforms.rewriting.partial_reductions import combined
from ..emitter import Shuffler
from ..integers import Bool, Int
from ..iterations import ThreadGroup
from ..values import Values

_CELL_BYTES = 8  # for one warp's result, of any type
_OUTPUT_BYTES = WARP * _CELL_BYTES  # a block has at most as many warps as a warp has lanes


@dataclass
class Scratch:
    """The shared memory that a launch's buffers leave over. Teams have used it up to `end`."""

    end: int
    limit: int

    def __post_init__(self) -> None:
        self.start = -(-self.end // _CELL_BYTES) * _CELL_BYTES

    def reserve(self, outputs: int) -> bool:
        end = self.start + outputs * _OUTPUT_BYTES
        self.end = max(self.end, end) if end <= self.limit else self.end
        return end <= self.limit


class Teams:
    """Divides a group into teams of at least `wanted` threads, if it can. `most` bounds that."""

    def __init__(
        self,
        values: Values,
        group: ThreadGroup,
        scratch: Scratch,
        wanted: Int,
        most: int | None,
        outputs: int,
    ) -> None:
        self._values, self._group, self._scratch = values, group, scratch
        self._block = group.block or group
        threads = self._block.size.offset
        self._limit = min(
            threads & -threads, ops.next_power_of_two(wanted.constant or most or threads)
        )
        if self._limit > WARP and not scratch.reserve(outputs):
            self._limit = WARP
        self.size = Int(self._limit) if wanted.constant else _power_of_two(wanted, self._limit)
        self.member = self._block.member % self.size

    @contextmanager
    def rows(self, count: Int) -> Iterator[tuple[Int, Bool]]:
        """Emits a loop over this team's rows. It gives each one's number, and whether it exists."""
        group, block = self._group, self._block
        first = Int() if group is block else (group.member - block.member) // self.size
        with self._values.counting(first, count, group.size // self.size) as batch:
            row = batch + block.member // self.size
            yield row, row.less(count)

    def combine(self, kinds: list[str], partials: list[ir.Value]) -> list[ir.Value]:
        """Gives each member the totals of its team."""
        totals = self._in_warp(kinds, partials, self.size, min(self._limit, WARP))
        has_warps = self._limit > WARP and Int(WARP).less(self.size)
        return self._values.choose(has_warps, lambda: self._across_warps(kinds, totals), totals)

    def barrier(self) -> None:
        self._values.emitter.barrier(self._block.size.offset)

    def _in_warp(
        self, kinds: list[str], totals: list[ir.Value], lanes: Int, limit: int
    ) -> list[ir.Value]:
        emitter = self._values.emitter
        assert isinstance(emitter, Shuffler)
        for mask in (1 << bit for bit in range(limit.bit_length() - 1)):
            joined = [combined(k, v, emitter.shuffle_xor(v, mask)) for k, v in zip(kinds, totals)]
            if (is_inside := Int(mask).less(lanes)) is not True:
                joined = [arith.select(is_inside, new, old) for new, old in zip(joined, totals)]
            totals = joined
        return totals

    def _across_warps(self, kinds: list[str], totals: list[ir.Value]) -> list[ir.Value]:
        emitter, warps = self._values.emitter, self.size // WARP
        warp, lane = emitter.thread() // WARP, self.member % WARP
        other = warp - self.member // WARP + lane % warps
        cells = []
        for n, total in enumerate(totals):
            step = _CELL_BYTES // (ops.element_bytes(total.type) or 1)
            memory = emitter.shared(
                total.type, self._scratch.start + n * _OUTPUT_BYTES, WARP * step
            )
            cells.append((memory, other * step))
            with self._values.only_if(lane.equals(0)):
                emitter.store(total, memory, warp * step)
        self.barrier()
        partials = [emitter.load(*cell) for cell in cells]
        self.barrier()  # the next reduction uses the same cells
        return self._in_warp(kinds, partials, warps, self._limit // WARP)


def _power_of_two(number: Int, limit: int) -> Int:
    """The least one from `number` on, up to `limit`. As a shift, it is cheap to divide by."""
    exponent = Int()
    for bit in range(limit.bit_length() - 1):
        exponent += Int.of(arith.extui(number.emit().type, Int(1 << bit).less(number)))
    return Int.of(arith.shli(Int(1).emit(), exponent.emit()))
