"""The statistics that compare timings."""

import math

import numpy as np

from transform_interp.tools.measure.timing import _is_clear_loser
from transform_interp.tools.tune.final_comparison import _interval


def test_only_clear_losers_are_dropped():
    def dropped(*ratios):
        return _is_clear_loser([[[ratio], [1]] for ratio in ratios], 0.5)

    assert dropped(1.1) and not dropped(0.9) and dropped(0.6, 0.9, 0.7)
    assert not dropped(0.9, 0.9, 0.52)


def test_the_interval_holds_the_true_gain_about_19_times_in_20():
    samples = np.random.default_rng(0).normal(math.log(1.2), 0.05, (1000, 6))
    held = [low < 1.2 < high for _, low, high in map(_interval, samples.tolist())]
    assert 0.93 < np.mean(held) < 0.97
