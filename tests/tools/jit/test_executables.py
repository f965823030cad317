"""`ti.jit` compiles each specialization once, and keeps it or its failure."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers.jitting import DOUBLE, Held, logged
from helpers.running import integers

import transform_interp as ti


def test_many_threads_compile_a_shape_once():
    double, log = logged(DOUBLE)
    gate, x = threading.Barrier(16), integers(9)

    def call(_):
        gate.wait()
        return double(x)

    with ThreadPoolExecutor(16) as threads:
        assert all((y == 2 * x).all() for y in threads.map(call, range(16)))
    assert log.of("started") == ["9"]


def test_the_cache_drops_what_was_used_longest_ago():
    double, log = logged(DOUBLE, cache_size=2)
    for n in (1, 2, 1, 1, 3, 1, 2):
        assert (double(x := integers(n)) == 2 * x).all()
    assert log.of("compiled") == ["1", "2", "3", "2"]


@pytest.mark.parametrize("mode", ["always", "enabled"])
def test_a_failure_is_raised_again_and_never_retried(mode):
    held = Held()
    options = {"executor": held} if mode == "enabled" else {}
    double, log = logged(
        DOUBLE, "require size(0, 0, unknown=0) != 3", mode, cache_size=1, **options
    )
    if mode == "enabled":
        double(integers(3))
        held.release()
    for other in (4, 5):
        with pytest.raises(ti.ScheduleError, match="does not hold"):
            double(integers(3))
        assert len(double(integers(other))) == other
        held.release()
    assert log.of("started").count("3") == 1 and log.of("failed") == ["3"]


def test_a_call_from_the_executors_own_thread_does_not_wait_for_itself():
    with ThreadPoolExecutor(1) as pool:
        double, _ = logged(DOUBLE, executor=pool)
        assert pool.submit(double, np.float32([4])).result(60) == [8]
    with pytest.raises(ti.Error, match="takes no work"):
        double(integers(2))
    assert double.wait(0)


def test_a_cancelled_job_is_submitted_again_and_a_listener_may_fail():
    held = Held()
    double = ti.jit(DOUBLE, executor=held, listener=lambda event: 1 / 0, disk_cache=False)
    with pytest.warns(UserWarning, match="listener"):
        double(integers(2))
        assert held.jobs.pop()[1].cancel() and double.wait(0)
        double(integers(2))
    assert len(held.jobs) == 1
