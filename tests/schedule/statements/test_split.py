"""The `split` statement."""

import pytest
from helpers.kernel_text import function
from helpers.running import integers, outputs
from numpy.testing import assert_array_equal

import transform_interp as ti


@pytest.mark.parametrize("where", ["at=0", "at=9", "multiple=2", "multiple=5"])
def test_split_with_a_part_of_no_iterations(where):
    body = """%r = linalg.generic {iterator_types = ["parallel"], indexing_maps = [affine_map<(i) -> (2 * i + 3)>, affine_map<(i) -> (i)>]}
      ins(%x : t<10>) outs(%o : t<4>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 } -> t<4>; return %r : t<4>"""
    kernel = ti.compile(
        function("(%x: t<10>, %o: t<4>) -> t<4>", body),
        f'split(match("linalg.generic"), 0, {where})\ncanonicalize()',
    )
    assert_array_equal(outputs(kernel, integers(10), integers(4))[0], integers(10)[3::2])
