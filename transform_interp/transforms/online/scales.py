"""What constant factors allow: a bound on a weight, and a scale that can follow a maximum."""

import math
from dataclasses import replace

from . import terms
from .terms import Term


def largest(term: Term) -> float:
    """A bound on the magnitude of the term's finite values."""
    if (number := terms.number(term)) is not None:
        return abs(number)
    kind, operands = term.kind, term.operands
    if kind == "math.exp" and any(inner.kind == terms.SHIFT for inner in terms.walk([term])):
        return 1  # the shift is the largest exponent so far
    if kind == "arith.uitofp" and operands[0].type.width == 1:
        return 1
    if kind in (*terms.CASTS, "arith.negf"):
        return largest(operands[0])
    if kind == "arith.select":
        return max(map(largest, operands[1:]))
    if kind == "arith.mulf":
        return math.prod(map(largest, operands))
    if kind == "arith.divf" and (divisor := terms.number(operands[1])):
        return largest(operands[0]) / abs(divisor)
    return terms.largest(term.type) or math.inf


def with_scale_last(term: Term) -> Term | None:
    """The same value as `x * c` or `x / c` for a positive constant, if it can be written so.

    Rounding keeps the order of values, so such a scale commutes exactly with a maximum. It leaves
    infinities as they are, so it also commutes with a mask that selects one.
    """
    if term.kind in ("arith.mulf", "arith.divf"):
        scale = terms.number(term.operands[1]) or 0
        return term if 2.0**-14 <= scale <= 2.0**14 else None  # in any type, neither 0 nor infinite
    for kept, masked in ((1, 2), (2, 1)) if term.kind == "arith.select" else ():
        is_infinite = math.isinf(terms.number(term.operands[masked]) or 0)
        if is_infinite and (inner := with_scale_last(term.operands[kept])):
            choices = list(term.operands)
            choices[kept], scale_term = inner.operands
            return replace(inner, operands=(replace(term, operands=tuple(choices)), scale_term))
    return None
