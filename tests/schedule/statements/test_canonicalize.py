"""The `canonicalize` statement."""

from helpers.kernel_text import F32, function
from numpy.testing import assert_array_equal

import transform_interp as ti


def test_a_loop_whose_tensor_grows_survives_canonicalization():
    body = """%start = tensor.cast %x : t<2> to t<?>
      %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %start) -> t<?> {
        %u = tensor.concat dim(0) %t, %x : (t<?>, t<2>) -> t<?>; scf.yield %u : t<?> }; return %r : t<?>"""
    assert_array_equal(
        ti.compile(function("(%x: t<2>, %n: index) -> t<?>", body), "canonicalize()")(
            F32([1, 2]), 2
        ),
        [1, 2] * 3,
    )
