"""Which ops are hidden from upstream's canonicalizer."""

import pytest
from helpers.parsed import Parsed

from transform_interp.analysis.misfolds import is_folded_wrongly

T, M = "tensor<?xi32>", "memref<4x4xf32>"
FOR = f"%r = scf.for %i = %c0 to %c4 step %c1 iter_args(%x = %t) -> {T} {{{{\nscf.yield %{{}} : {T}\n}}}}"
SUBVIEW = f"%r = memref.subview %m[0, 0] [1, 1] [1, {{0}}] : {M} to memref<1xf32, strided<[4]>>"


@pytest.mark.parametrize(
    "body, expected",
    [
        (f"%r = arith.subi %t, %u : {T}", True),
        (f"%r = arith.addi %t, %u : {T}", False),
        ("%r = arith.subi %c1, %c2 : index", False),
        (FOR.format("u"), True),
        (FOR.format("x"), False),
        (SUBVIEW.format(2), True),
        (SUBVIEW.format(1), False),
    ],
)
def test_an_op(body, expected):
    assert is_folded_wrongly(Parsed(f"%t: {T}, %u: {T}, %m: {M}", body).op("r")) == expected
