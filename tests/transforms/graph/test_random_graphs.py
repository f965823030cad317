"""`RANDOM_GRAPHS=1000` runs more graphs than the usual number."""

import os

import numpy as np
import pytest
from helpers.exported_graphs import Graph
from helpers.paths import ROOT

import transform_interp as ti

COUNT = int(os.environ.get("RANDOM_GRAPHS", 40))
REWRITES = """for op in match("convolution", optional=true) { try { channels_last(op) } }
simplify()
partition()"""


def seeds(first):
    slow = pytest.mark.slow
    return [pytest.param(first + n, marks=[slow] if n >= 3 else []) for n in range(COUNT)]


def assert_matches(graph, schedule, **params):
    results = ti.compile(graph.text, schedule, params=params)(*graph.inputs)
    for result, expected in zip(results if len(graph.expected) > 1 else [results], graph.expected):
        np.testing.assert_array_equal(result, expected, strict=True)


@pytest.mark.parametrize("seed", seeds(0))
def test_the_rewrites_keep_the_result(seed):
    assert_matches(Graph(seed), REWRITES)


@pytest.mark.parametrize("seed", seeds(100_000))
def test_the_model_schedule_keeps_the_result(seed):
    assert_matches(Graph(seed, steps=8), ROOT / "schedules/model.sched", threads=1 + seed % 2)
