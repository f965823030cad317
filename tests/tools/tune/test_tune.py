"""How trials are judged, and which of them wins."""

import math
import shlex
from dataclasses import replace

import numpy as np
import pytest
from helpers.tuning import RINGED, tune

import transform_interp as ti
from transform_interp import api


def test_the_baselines_come_first_and_count():
    tuning = tune(RINGED.replace("2 in 1..3", "9 in 1..8"), trials=2)
    assert [trial.params["depth"] for trial in tuning.trials] == [9, 1]
    assert not tuning.exhaustive


FAULTS = {
    2: "%one = arith.constant 1 : i32\n memref.store %one, %sum[%c0] : memref<8xi32>",
    3: '%no = arith.cmpi eq, %rows, %c0 : index\n cf.assert %no, "planted"',
    4: """scf.while : () -> () {
      %on = arith.cmpi ne, %rows, %c0 : index
      scf.condition(%on)
    } do {
      %v = memref.load %sum[%c0] : memref<8xi32>
      %w = arith.addi %v, %v : i32
      memref.store %w, %sum[%c0] : memref<8xi32>
      scf.yield
    }""",
    5: "func.call @missing() : () -> ()",
}


def miscompile(monkeypatch, faults):
    build = api.build

    def faulty(request, *more):
        fault = faults.get(request.params.get("depth"), "")
        text = request.kernel.text.replace("// fault", fault) + "\nfunc.func private @missing()"
        return build(replace(request, kernel=replace(request.kernel, text=text)), *more)

    monkeypatch.setattr(api, "build", faulty)


@pytest.mark.slow
def test_a_wrong_result_a_crash_and_a_hang_are_recorded_and_never_win(monkeypatch):
    miscompile(monkeypatch, FAULTS)
    tuning = tune(RINGED.replace("1..3", "1..6") + "# faults", None, timeout=1)
    trials = {trial.params["depth"]: trial for trial in tuning.trials}
    statuses = [trials[depth].status for depth in range(1, 7)]
    assert statuses == ["ok", "wrong", "crashed", "timeout", "failed", "ok"]
    assert "elements differ" in trials[2].reason and "planted" in trials[3].reason
    assert "longer than 1 s" in trials[4].reason and "'missing'" in trials[5].reason
    assert tuning.best.params["depth"] in (1, 6) and tuning.over_defaults is None
    assert tuning.best.cores == 1 and trials[2].seconds is None


def test_a_wrong_result_loses_whatever_the_objective_says(monkeypatch):
    miscompile(monkeypatch, {3: FAULTS[2]})
    assert tune(RINGED + "# wrong").best.params == {"depth": 2}


def test_a_trial_that_fails_in_the_final_comparison_is_retracted(tmp_path):
    seen = shlex.quote(str(tmp_path / "seen"))
    script = f"case $0 in *3*) [ -e {seen} ] && exit 7; touch {seen}; echo 1;; *) echo 2;; esac"
    for _ in range(2):
        tuning = tune(objective=["sh", "-c", script, "{params}"], study=tmp_path / "s.db")
        lost = next(trial for trial in tuning.trials if trial.params["depth"] == 3)
        assert lost.status == "failed" and "run again" in lost.reason and "status 7" in lost.reason
        assert tuning.best.params["depth"] != 3 and len(tuning.trials) == 3


def test_objectives_that_misbehave():
    script = "case $0 in *1*) sleep 30;; *2*) echo fast;; *) kill -SEGV $$;; esac"
    tuning = tune(objective=["sh", "-c", script, "{params}"], timeout=0.5)
    assert sorted(trial.status for trial in tuning.trials) == ["crashed", "failed", "timeout"]
    assert tuning.best is None and tuning.schedule is None
    with pytest.raises(ti.Error, match="cannot run the objective"):
        tune(objective="./no-such-program {ir}")


@pytest.mark.slow
def test_several_shapes_cold_caches_given_arrays_and_the_cores_used():
    schedule = RINGED.replace("1..3", "1..2").replace("(k)", '(k, engine="thread")')
    arguments = {0: np.arange(8, dtype=np.int32)}
    options = {"shapes": [[(4, 8)], [(40_000, 8)]], "arguments": arguments, "caches": "cold"}
    tuning = tune(schedule, None, **options)
    assert tuning.shapes == [[[8], [4, 8]], [[8], [40_000, 8]]]
    for trial in tuning.trials:
        assert trial.seconds == pytest.approx(math.sqrt(math.prod(trial.seconds_by_shape)))
        assert trial.cores == min(trial.params["depth"], api.host().cores)
