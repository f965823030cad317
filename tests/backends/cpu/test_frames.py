"""Intermediate buffers share one arena, which is reused from call to call."""

import resource
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers.layers import PACKED, layers, layers_reference
from helpers.running import integers, program_of
from numpy.testing import assert_array_equal

import transform_interp as ti

ROWS, WIDTH, COUNT = 2048, 32, 6
SOURCE, ACTIVATION = layers(COUNT, ROWS, WIDTH), ROWS * WIDTH * 4
WEIGHTS = [np.roll(integers(WIDTH, WIDTH), n) for n in range(COUNT)]
THREADED = """mm = match("linalg.matmul")
i, k = tile(mm, [64, 0, 16])
stage(mm, operand=0, at=i)
parallel(i, 2)
"""


def test_layers_take_turns_in_the_arena():
    # A layer's input, its product and its result.
    assert program_of(SOURCE, PACKED).code.convention.arena_bytes == 3 * ACTIVATION


def test_a_later_call_touches_no_new_page():
    x, out = integers(ROWS, WIDTH), np.empty((ROWS, WIDTH), np.float32)
    bound = ti.compile(SOURCE, PACKED).bind(dict(enumerate(WEIGHTS, 1)))
    bound(x, out=out)
    before = resource.getrusage(resource.RUSAGE_THREAD).ru_minflt
    for _ in range(5):
        bound(x, out=out)
    assert resource.getrusage(resource.RUSAGE_THREAD).ru_minflt - before < ACTIVATION // 4096
    assert_array_equal(out, layers_reference(x, WEIGHTS))


@pytest.mark.slow
@pytest.mark.parametrize("schedule", [PACKED, THREADED], ids=["packed", "threaded"])
def test_calls_at_the_same_time_have_their_own_arenas(schedule):
    bound = ti.compile(SOURCE, schedule).bind(dict(enumerate(WEIGHTS, 1)))
    xs = [np.roll(integers(ROWS, WIDTH), n) for n in range(24)]
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(bound, xs))
    assert_array_equal(found, [layers_reference(x, WEIGHTS) for x in xs])


@pytest.mark.slow
def test_dynamic_sizes():
    bound = ti.compile(layers(COUNT, "?", WIDTH), PACKED).bind(dict(enumerate(WEIGHTS, 1)))
    for rows in (5, 0, 300, 5):
        x = integers(rows, WIDTH)
        assert_array_equal(bound(x), layers_reference(x, WEIGHTS))
