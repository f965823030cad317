"""Treats a nest of loops as one sequence of iterations, for `pipeline(..., across=...)`."""

from functools import reduce

from mlir import ir
from mlir.dialects import arith

from ...ir.loop import Loop
from ..rewriting import build, loops


class Numbering:
    """Numbers a nest's iterations from 0. Construct it at an insertion point before the nest."""

    lead = 0  # how many iterations before the first one `begin_iteration` must start

    def __init__(self, nest: list[Loop]) -> None:
        self.nest, self._counts = nest, [loops.trip_count(loop) for loop in nest]
        self._total = reduce(arith.muli, self._counts)

    @property
    def total(self) -> ir.Value:
        """The number of iterations, or a larger one while the end is out of the stages' reach."""
        return self._total

    def final_total(self) -> ir.Value:
        """The number of iterations, after the nest."""
        return self._total

    def current(self, levels: int | None = None) -> ir.Value:
        """Emits the number of the current iteration of the innermost loop, or of outer `levels`."""
        number = loops.iteration_number(self.nest[0])
        for loop, count in zip(self.nest[1:levels], self._counts[1:]):
            number = arith.addi(arith.muli(number, count), loops.iteration_number(loop))
        return number

    def current_run(self) -> tuple[ir.Value, ir.Value, ir.Value]:
        """Emits, before the innermost loop, its trip count and the iterations before and after."""
        count = self._counts[-1]
        if len(self.nest) == 1:
            return count, build.constant(0), build.constant(0)
        earlier = arith.muli(self.current(len(self.nest) - 1), count)
        return count, earlier, arith.subi(arith.subi(self._total, earlier), count)

    def begin_iteration(self, now: ir.Value) -> None:
        """Emits the start of an iteration of the prologue, the innermost loop or the epilogue."""

    def end_iteration(self) -> None:
        """Emits the end of an iteration of the prologue, the innermost loop or the epilogue."""

    def values_at(self, number: ir.Value, offset: int) -> dict[ir.Value, ir.Value]:
        """Emits the induction variables of iteration `number`, which must exist.

        That iteration is `offset` after the current one.
        """
        values = {}
        for loop, count in zip(self.nest[:0:-1], self._counts[:0:-1]):
            values[loop.induction] = loops.induction_at(loop, arith.remui(number, count))
            number = arith.divui(number, count)
        return {**values, self.nest[0].induction: loops.induction_at(self.nest[0], number)}

    def values_if(
        self, exists: ir.Value, now: ir.Value, later: ir.Value, offset: int
    ) -> dict[ir.Value, ir.Value]:
        """Like `values_at` for iteration `later` if it `exists`, and else for the current one."""
        return self.values_at(arith.select(exists, later, now), offset)
