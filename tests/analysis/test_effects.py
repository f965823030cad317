"""Which memory an op reads and writes."""

import pytest
from helpers.parsed import Parsed

from transform_interp.analysis import effects

M, D = "memref<4xf32>", "memref<?xf32>"
ARGUMENTS = f"%a: {M}, %b: {M}, %x: f32, %t: tensor<4xf32>, %table: memref<1x{M}>"
FUNCTIONS = f"""func.func private @external({M})
func.func private @copy(%from: {M}, %to: {M}) {{
  %scratch = memref.alloca() : {M}
  memref.copy %from, %scratch : {M} to {M}
  memref.copy %scratch, %to : {M} to {M}
  return
}}
func.func private @recursive(%p: {M}) {{
  func.call @recursive(%p) : ({M}) -> ()
  return
}}"""
UNKNOWN = ["update a", "unknown effects"]


@pytest.mark.parametrize(
    "op, expected",
    [
        (f"%r = memref.load %a[%c0] : {M}", ["read a"]),
        (f"memref.store %x, %a[%c0] : {M}", ["write a"]),
        (f"memref.copy %a, %b : {M} to {M}", ["read a", "write b"]),
        (f"%r = memref.atomic_rmw addf %x, %a[%c0] : (f32, {M}) -> f32", ["update a"]),
        (f"linalg.fill ins(%x : f32) outs(%a : {M})", ["write a"]),
        (
            f"linalg.reduce {{ arith.addf }} ins(%a : {M}) outs(%b : {M}) dimensions = []",
            ["read a", "update b"],
        ),
        (f"%r = memref.dim %a, %c0 : {M}", []),
        ("%r = tensor.extract %t[%c0] : tensor<4xf32>", []),
        (f"func.call @copy(%b, %a) : ({M}, {M}) -> ()", ["read b", "write a"]),
        (f"func.call @external(%a) : ({M}) -> ()", UNKNOWN),
        (f"func.call @recursive(%a) : ({M}) -> ()", UNKNOWN),
        (f'"acme.op"(%a) : ({M}) -> ()', UNKNOWN),
    ],
)
def test_the_accesses_of_an_op(op, expected):
    f = Parsed(ARGUMENTS, op, FUNCTIONS)
    names = {f["a"]: " a", f["b"]: " b", None: ""}
    assert [a.verb + names[a.buffer] for a in effects.accesses(f.entry)] == expected


@pytest.mark.parametrize(
    "use, escapes",
    [
        (f"memref.store %x, %again[%c0] : {M}", False),
        (f"func.call @copy(%again, %b) : ({M}, {M}) -> ()", False),
        (f"memref.store %again, %table[%c0] : memref<1x{M}>", True),
        (f"%r = memref.extract_aligned_pointer_as_index %again : {M} -> index", True),
        (f"%r = bufferization.to_tensor %again : {M} to tensor<4xf32>", True),
    ],
)
def test_views_users_and_escapes(use, escapes):
    body = f"""%view = memref.cast %a : {M} to {D}
        %again = memref.cast %view : {D} to {M}
        %size = memref.dim %view, %c0 : {D}
        {use} // use"""
    f = Parsed(ARGUMENTS, body, FUNCTIONS)
    assert effects.underlying(f["again"]) == f["a"]
    assert effects.views_of(f["a"]) == [f["a"], f["view"], f["again"]]
    assert effects.buffer_users(f["a"]) == [f.op("use")]
    assert effects.escape(f["a"]) == (f.op("use") if escapes else None)
