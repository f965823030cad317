"""Any schedule of a linalg op is refused with a located error, or keeps the result exactly.

RANDOM_CASES=10000 runs that many cases, and with `-s` prints what became of them.
"""

import functools
import os
import sys
from collections import Counter

import numpy as np
import pytest
from helpers.dma_model import NAMED, DmaModel
from helpers.random_schedules import CASES, random_schedule
from helpers.running import assert_same, program_of
from hypothesis import HealthCheck, given, note, seed, settings
from hypothesis import strategies as st

import transform_interp as ti
from transform_interp.program.check_sites import COMPLETION_TIMES
from transform_interp.tools.check.check import CheckedKernel
from transform_interp.tools.measure.outputs import run_once

TOTAL = int(os.environ.get("RANDOM_CASES", "70"))
FIRST_SEED = int(os.environ.get("RANDOM_SEED", "0"))
ENGINES = {
    "inline": 'engine="inline"',
    "thread": 'engine="thread"',
    "prefetch": 'engine="prefetch"',
    "dma ops": 'engine="dma"',
    "dma calls": NAMED,
}
BATCHES = max(TOTAL // 1000, 1)
plain = functools.lru_cache(64)(ti.compile)


class Draws:
    """Hypothesis shrinks towards the first choice, and towards chances that do not come off."""

    def __init__(self, draw):
        self.draw = draw

    def choice(self, choices):
        return choices[self.draw(st.sampled_from(range(len(choices))))]

    def randint(self, low, high):
        return self.choice(range(low, high + 1))

    def chance(self, percent):
        return self.randint(0, 99) >= 100 - percent

    def shuffled(self, items):
        return self.draw(st.permutations(list(items)))


@st.composite
def cases(draw, engine):
    rng = Draws(draw)
    case = rng.choice(CASES)
    sizes = [[rng.choice([17, 0, 1, 2, 5, 8, 33]) for _ in range(3)] for _ in range(3)]
    calls = [case.arguments(*each) for each in [*sizes, [21, 41, 19]]]
    return case.source, random_schedule(rng, case, engine), calls


def outcome(source, schedule, calls, landing):
    """Raises if the property does not hold."""
    try:
        program = program_of(source, schedule)
    except ti.ScheduleError as error:
        assert 1 <= error.line <= len(schedule.splitlines())
        assert not any(sign in str(error) for sign in ("internal error", "crashed", "rejected"))
        return "refused"
    model = DmaModel()
    kernel = model.load(program)
    for arguments in calls:
        assert_same(kernel, plain(source), *arguments)
        model.assert_idle()
    if landing:  # a real thread seldom lands a copy at either extreme
        checked = CheckedKernel(program_of(source, schedule, landing))
        for arguments in calls:
            expected = run_once(plain(source), program, arguments)[0]
            np.testing.assert_equal(checked(arguments), expected)
    return "pipelined" if any(ring.engine for ring in program.rings) else "accepted"


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(BATCHES))
@pytest.mark.parametrize("engine", ENGINES)
def test_a_schedule_is_refused_or_keeps_the_result(engine, batch):
    outcomes = Counter()

    @seed(f"{engine} {FIRST_SEED + batch}")
    @settings(
        max_examples=TOTAL // BATCHES // len(ENGINES),
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(cases(ENGINES[engine]), st.sampled_from([None, None, None, *COMPLETION_TIMES]))
    def holds(case, landing):
        source, schedule, calls = case
        note(f"{source}\n{schedule}")
        outcomes[outcome(source, schedule, calls, landing)] += 1

    holds()
    print(f"\n{engine}: {dict(outcomes)}", file=sys.stderr)
    assert outcomes["pipelined"] >= outcomes.total() * 0.3
