"""Any schedule is refused with a located error, or keeps the result exactly.

RANDOM_SCHEDULES=5000 runs more of them.
"""

import functools
import os
import random

import pytest
from generators import CASES, random_schedule
from support import assert_same

import transform_interp as ti

COUNT, BATCH = int(os.environ.get("RANDOM_SCHEDULES", "160")), 20
plain = functools.cache(ti.compile)


def holds(seed):
    """Whether the schedule was accepted. Raises if the property fails."""
    rng = random.Random(seed)
    case = CASES[seed % len(CASES)]
    schedule = random_schedule(rng, case)
    print(f"seed {seed}\n{schedule}")
    try:
        kernel = ti.compile(case.source, schedule)
    except ti.ScheduleError as error:
        assert not any(
            sign in str(error) for sign in ("internal error", "crashed", "MLIR rejected")
        )
        return False
    sizes = [[rng.choice([0, 1, 2, 5, 8, 17, 33]) for _ in range(3)] for _ in range(4)]
    for each in [*sizes, [21, 41, 19]]:
        assert_same(kernel, plain(case.source), *case.arguments(*each))
    return True


@pytest.mark.parametrize("first", range(0, COUNT, BATCH))
def test_a_schedule_is_refused_or_keeps_the_result(first):
    accepted = [holds(seed) for seed in range(first, first + BATCH)]
    assert sum(accepted) >= BATCH // 2
