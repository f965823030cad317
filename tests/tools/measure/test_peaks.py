import numpy as np
import pytest

from transform_interp.tools.measure import peaks


def test_the_probes_do_the_work_that_is_counted():
    multiplying, reading = peaks._kernels(4)
    y = np.full(4, 2, np.float32)
    multiplying(np.zeros(16, np.float32), y, 10)
    assert y.tolist() == [2 + 12 * 10 * 2 * 2] * 4
    x, y = np.arange(64, dtype=np.float32), np.zeros(4, np.float32)
    reading(x, y, 16)
    assert y.sum() == x.sum() + sum(x[n : n + 4].sum() for n in range(4))


@pytest.mark.slow
@pytest.mark.parametrize("threads", [1, 3])
def test_the_rates_are_those_of_a_processor(threads):
    peak = peaks.measure_peak(threads)
    assert peak.threads == threads and 1 < peak.gflops < 3000 and 0.2 < peak.gbps < 1000
