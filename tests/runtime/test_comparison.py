"""Comparing results within a tolerance."""

import numpy as np

from transform_interp.runtime.comparison import compare


def test_comparison():
    x = np.array([1, -100, np.inf, np.nan] * 8, np.float32)
    assert not compare(x * (1 + 2**-21), x, 1).difference
    assert compare(x * (1 + 2**-16), x, 1).difference
    assert not compare(x * (1 + 2**-16), x, 4096).difference
    assert not compare(x * 1.01, x, 1, rtol=0.02).difference
    assert "first, at [2]" in compare(np.where(np.isinf(x), -x, x), x, 1).difference
    assert compare(np.nan_to_num(x, posinf=np.inf), x, 1, rtol=1).difference
    assert compare(np.array([2**62 + 1]), np.array([2**62]), 99, rtol=1).difference
