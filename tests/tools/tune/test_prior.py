"""A machine model that only guides the search."""

import pytest
from helpers import tuning as tuning_helpers
from helpers.commands import cli
from helpers.machines import RINGED, STREAM, machine
from helpers.tuning import files, objective

import transform_interp as ti
from transform_interp.support.errors import InputError
from transform_interp.tools.tune.search import Search

pytestmark = pytest.mark.slow


def tune(prior, schedule=RINGED, **options):
    options = {"objective": objective('p["depth"]'), "trials": 2, **options}
    return ti.tune(STREAM, schedule, shapes=[(64, 8)], prior=prior, **options)


def test_the_search_hears_the_model_also_of_stored_trials_and_the_measurement_decides(
    tmp_path, monkeypatch
):
    heard, tell = {}, Search.tell

    def listen(self, point, cost, seconds):
        heard[point] = cost
        tell(self, point, cost, seconds)

    monkeypatch.setattr(Search, "tell", listen)
    tune(None, study=tmp_path / "study.db")
    assert set(heard.values()) == {0}
    tuning = tune(machine(2, 10, 500), study=tmp_path / "study.db", trials=4)
    by_depth = [heard[point] for point in sorted(heard)]
    assert len(set(by_depth)) == 4 and by_depth == sorted(by_depth, reverse=True)
    assert (tuning.best.params["depth"], tuning.best.seconds, tuning.estimated) == (1, 1, False)
    assert [trial.cost for trial in tuning.trials] == [0] * 4


def test_a_prior_that_lacks_a_figure_is_an_error():
    with pytest.raises(InputError, match=r"cannot estimate this kernel: .*no \[memory.1\]"):
        tune({"memory": {"main": {"bandwidth": 1e9}}}, schedule=tuning_helpers.RINGED)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"search": "random"}, "only the guided search"),
        ({"estimate": machine(), "objective": None}, "takes no prior"),
        ({"target": "cuda:sm_80"}, "has no GPUs"),
    ],
)
def test_a_prior_that_would_be_ignored_is_an_error(options, cause):
    with pytest.raises(InputError, match=cause):
        tune(machine(), **options)


def test_the_command_takes_a_prior_for_real_trials(tmp_path):
    (model := tmp_path / "host.toml").write_text(
        'compute.rate = "10 Gop/s"\nmemory.main = {bandwidth = "10 GB/s", local = true}'
    )
    result = cli("tune", *files(tmp_path), "--prior", str(model), "--trials", "3")
    assert result.exit_code == 0, result.output
