"""Sizes that would run out of bounds are caught before the call, under any control flow."""

import pytest
from helpers.running import checked, integers

import transform_interp as ti

T, M = "tensor<?xf32>", "memref<?xf32>"
ROTATING = f"""func.func @f(%a: {T}, %b: {T}, %c: {T}, %n: index) -> {T} {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:3 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a, %y = %b, %z = %c) -> ({T}, {T}, {T}) {{
    %size = tensor.dim %x, %c0 : {T}
    %e = tensor.empty(%size) : {T}
    %s = linalg.add ins(%x, %y : {T}, {T}) outs(%e : {T}) -> {T}
    scf.yield %y, %z, %s : {T}, {T}, {T}
  }}
  return %r#2 : {T}
}}"""


def test_tensors_that_rotate_through_a_loop():
    a, short = integers(9), integers(4)
    kernel = checked(ROTATING, 'bufferize()\ntile(match("linalg.add"), [4])', (a, a, a, 5))
    assert (kernel(a, a, short, 1) == 2 * a).all()
    for arguments in [(a, short, a, 1), (a, a, short, 2)]:
        with pytest.raises(ti.ArgumentError, match="sizes disagree"):
            kernel(*arguments)


STORE = f"memref.store %zero, %m[%i] : {M}"
PAIR = "%zeros, %m[%i]"
NESTS = {
    "parallel": f"scf.parallel (%i) = (%c0) to (%n) step (%c1) {{ {STORE} }}",
    "forall": f"scf.forall (%i) in (%n) {{ {STORE} }}",
    "affine": f"affine.for %i = 0 to %n {{ affine.store %zero, %m[%i] : {M} }}",
    "region": f"scf.execute_region {{ %i = arith.subi %n, %c1 : index\n{STORE}\nscf.yield }}",
    "vector": f"%i = arith.subi %n, %c2 : index\nvector.store {PAIR} : {M}, vector<2xf32>",
    "transfer": f"%i = arith.subi %n, %c2 : index\nvector.transfer_write {PAIR} {{in_bounds = [true]}} : vector<2xf32>, {M}",
}


@pytest.mark.parametrize("nest", NESTS.values(), ids=NESTS)
def test_an_element_past_the_end(nest):
    kernel = ti.compile(f"""func.func @f(%m: {M}, %n: index) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %zero = arith.constant 0.0 : f32
      %zeros = arith.constant dense<0.0> : vector<2xf32>
      {nest}
      return
    }}""")
    m = integers(5, low=1)
    kernel(m, 5)
    assert m[4] == 0
    with pytest.raises(ti.ArgumentError, match="6 elements are needed"):
        kernel(m, 6)
