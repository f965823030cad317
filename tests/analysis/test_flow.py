"""The values that may come to refer to a buffer."""

import pytest
from helpers.parsed import Parsed

from transform_interp.analysis.flow import Flow

M = "memref<4xi8>"
ARGUMENTS = f"%a: {M}, %b: {M}, %flag: i1, %table: memref<1x{M}>"
FUNCTIONS = f"""func.func private @external({M})
func.func private @second(%p: {M}, %q: {M}) -> {M} {{
  return %q : {M}
}}"""
FOR = f"%r = scf.for %i = %c0 to %c4 step %c1 iter_args(%x = %b) -> {M} {{\nscf.yield %a : {M}\n}}"


@pytest.mark.parametrize(
    "body, values, flags",
    [
        (f"memref.copy %a, %b : {M} to {M}", "", ""),
        (f"%r = memref.cast %a : {M} to memref<?xi8>", "r", ""),
        (f"%r = arith.select %flag, %a, %b : {M}", "r", ""),
        (FOR, "x r", ""),
        (f"%r = func.call @second(%a, %b) : ({M}, {M}) -> {M}", "p", ""),
        (f"%r = func.call @second(%b, %a) : ({M}, {M}) -> {M}", "q r", ""),
        (f"%r = arith.select %flag, %a, %b : {M}\nmemref.dealloc %r : {M}", "r", "freed"),
        (f"memref.store %a, %table[%c0] : memref<1x{M}>", "", "stored"),
        (f"%r = memref.view %a[%c1][] : {M} to memref<2xi8>", "r", "shifted"),
        (f"func.call @external(%a) : ({M}) -> ()", "", "lent"),
        (f'%r = "acme.op"(%a) : ({M}) -> {M}', "r", "lent shifted"),
    ],
)
def test_where_a_buffer_goes(body, values, flags):
    f = Parsed(ARGUMENTS, body, FUNCTIONS)
    flow = Flow([f["a"]], f.functions)
    assert set(flow.values) == {f[name] for name in ["a", *values.split()]}
    raised = [
        flag for flag in ("freed", "stored", "lent", "shifted") if getattr(flow, f"is_{flag}")
    ]
    assert raised == flags.split()
