"""Bounds an iteration's number by a term that the host computes, and checks before each launch.

Across a nest, that number is a product of sizes, which might need 64 bits. Dividing such numbers
is a call to a slow subroutine, and ptxas keeps no `wgmma` in flight across a call.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from mlir import ir

from ...analysis.bounds import at_most
from ...analysis.linear import linear
from ...analysis.size_terms import Size
from ...ir import ops, places
from ...ir.loop import Loop
from .ranges import Range

if TYPE_CHECKING:
    from .indices import HostIndices

_TILE_SIZES = Range(0, 1 << 12)  # a wider range would give a bound far above the true number


def host_bound(value: ir.Value, host: HostIndices, range_of: Callable[[ir.Value], Range]) -> Size:
    """A term that the value never exceeds. There is one only if the value is never negative."""

    def bound(value: ir.Value) -> Size:
        range_, op = range_of(value), ops.producer(value)
        if range_.low >= 0 and (term := host.term(value)) is not None:
            return term
        if range_.within(_TILE_SIZES):
            return host.terms.constant(range_.high)
        if (loop := Loop.of_argument(value)) and loop.induction == value and range_.low >= 0:
            return bound(loop.upper)
        if op is None or not places.is_built_by_statement(op) or len(op.operands) != 2:
            return None
        name, (left, right) = op.name.removeprefix("arith."), op.operands
        if name == "subi" and range_of(right).low >= 0 and at_most(linear(right), linear(left)):
            return bound(left)
        if name in ("addi", "muli") or (name == "divui" and (ops.constant(right) or 0) > 0):
            divisor = host.terms.constant(ops.constant(right) or 1)
            return host.terms.apply(name, bound(left), divisor if name == "divui" else bound(right))
        return None

    return bound(value)
