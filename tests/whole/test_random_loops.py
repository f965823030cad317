"""Random loops of every form against their meaning in Python, and proof that faults show."""

from itertools import islice

import pytest
from helpers.planting import plant
from loops.cases import case_for
from loops.trials import FAILED, PIPELINED, trial_for

# Each fault in the compiler, and the forms of the loops in which it can show.
FAULTS = {
    "a moved copy with no guard": {"guard: one", "chain: copies"},
    "a queue one entry short": {"chain: scalars"},
    "a cursor that stops at an empty row": {"option: across", "bounds: loaded"},
    "a steady state too long": {"option: peel", "distance: 2"},
    "no test of own slots": {"hazard: too few slots"},
    "own waits are lost": {"copy: memref.dma_start", "check: late"},
    "a slot too few": {"placing: by rings", "engine: inline"},
}


def assert_right(trial):
    assert trial.outcome != FAILED, "\n".join(
        [trial.remark, trial.case.source, trial.case.schedule]
    )


@pytest.mark.parametrize("seed", range(2))
def test_a_random_loop_is_refused_or_right(seed):
    assert_right(trial_for(seed))


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1381, 2153], ids=["a ring", "a guarded ring"])
def test_a_gpu_follows_links_ahead_with_no_race(seed):
    trial = trial_for(seed)
    assert {"while: along links", "target: cuda:sm_80"} <= trial.case.forms
    assert trial.outcome == PIPELINED, trial.remark


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 200, 50))
def test_half_of_many_are_pipelined(first):
    trials = [trial_for(seed) for seed in range(first, first + 50)]
    for trial in trials:
        assert_right(trial)
    assert sum(trial.outcome == PIPELINED for trial in trials) >= 25


@pytest.mark.slow
@pytest.mark.parametrize("fault, forms", FAULTS.items(), ids=FAULTS)
def test_the_loops_find_a_planted_fault(fault, forms, monkeypatch):
    seeds = islice((seed for seed in range(3000) if forms <= case_for(seed).forms), 10)
    with monkeypatch.context() as faulty:
        plant(faulty, fault)
        failing = next((seed for seed in seeds if trial_for(seed).outcome == FAILED), None)
    assert failing is not None
    assert_right(trial_for(failing))
