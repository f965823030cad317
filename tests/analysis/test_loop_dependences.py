"""Dependences between iterations decide which loops may be reordered."""

import pytest
from helpers.running import checked, ints, refusal


def stencil(down, right):
    """x[i, j] += 3 * x[i + down, j + right], away from the border."""
    return f"""func.func @f(%x: memref<9x9xi32>) {{
      %c1 = arith.constant 1 : index
      %c8 = arith.constant 8 : index
      %three = arith.constant 3 : i32
      scf.for %i = %c1 to %c8 step %c1 {{
        scf.for %j = %c1 to %c8 step %c1 {{
          %p = affine.apply affine_map<(i) -> (i + {down})>(%i)
          %q = affine.apply affine_map<(j) -> (j + {right})>(%j)
          %other = memref.load %x[%p, %q] : memref<9x9xi32>
          %own = memref.load %x[%i, %j] : memref<9x9xi32>
          %scaled = arith.muli %other, %three : i32
          %sum = arith.addi %own, %scaled : i32
          memref.store %sum, %x[%i, %j] : memref<9x9xi32>
        }}
      }}
      return
    }}"""


@pytest.mark.parametrize("down", [-1, 0, 1])
@pytest.mark.parametrize("right", [-1, 0, 1])
@pytest.mark.parametrize(
    "statement", ["interchange(i, j)", "unroll_and_jam(i, 3)", "parallel(i, 2)", "parallel(j, 3)"]
)
def test_dependences_between_iterations(down, right, statement):
    schedule = f'i, j = match("scf.for")\n{statement}'
    legal = {"parallel(i, 2)": not down, "parallel(j, 3)": down or not right}.get(
        statement, down * right >= 0
    )
    if legal:
        checked(stencil(down, right), schedule, (ints(9, 9),))
    else:
        message = str(refusal(stencil(down, right), schedule))
        assert "memref.load" in message and "memref.store" in message
