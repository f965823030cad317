"""Random loops of every form against their meaning in Python, and proof that faults show."""

import pytest
from loops.trials import FAILED, PIPELINED, trial_for


def assert_right(trial):
    assert trial.outcome != FAILED, "\n".join(
        [trial.remark, trial.case.source, trial.case.schedule]
    )


@pytest.mark.parametrize("seed", range(2))
def test_a_random_loop_is_refused_or_right(seed):
    assert_right(trial_for(seed))


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 200, 50))
def test_half_of_many_are_pipelined(first):
    trials = [trial_for(seed) for seed in range(first, first + 50)]
    for trial in trials:
        assert_right(trial)
    assert sum(trial.outcome == PIPELINED for trial in trials) >= 25
