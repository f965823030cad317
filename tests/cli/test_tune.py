"""The `tune` command."""

import csv
import shlex

import pytest
from helpers.commands import cli
from helpers.kernels import MATMUL, MM
from helpers.tuning import RINGED, files, objective, report

import transform_interp as ti


def test_the_command_writes_the_schedule_json_and_csv(tmp_path):
    schedule = RINGED + 'param label = "=1+1"   # kept\n'
    common = ["tune", *files(tmp_path, schedule), "--study", str(tmp_path / "a b?%.db")]
    common += ["--objective", shlex.join(objective('p["depth"] == 3 ? 0.5 : 1'))]
    outputs = ["-o", str(tmp_path / "best.sched"), "--csv", str(tmp_path / "t.csv")]
    found = report(cli(*common, *outputs, "--json"))
    assert found["best"]["params"] == {"depth": 3, "label": "=1+1"}
    assert [trial["status"] for trial in found["trials"]] == ["ok"] * 3
    assert (tmp_path / "best.sched").read_text() == schedule.replace("depth = 2", "depth = 3")
    rows = list(csv.DictReader((tmp_path / "t.csv").open()))
    assert [(row["params_depth"], row["params_label"]) for row in rows[:1]] == [("2", "'=1+1")]
    printed = cli(*common)
    assert "2.00x (95% interval 1.99 to 2.01) over the defaults: depth=2" in printed.stdout
    assert "resuming a study of 3" in printed.stderr


def test_equal_times_are_no_measurable_gain(tmp_path):
    printed = cli("tune", *files(tmp_path), "--objective", "echo 1").stdout
    assert printed.count("no measurable gain") == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--time", "soon"], "90s, 5m"),
        (["--ring-bytes", "-1"], "512K"),
        (["--caches", "colt"], "did you mean 'cold'"),
        (["--set", "dept=1"], "did you mean 'depth'"),
        (["--objective", "'"], "must be a command"),
        (["--study", "s.sched"], "would replace an input"),
        (["--study", "x", "--csv", "./x"], "this one file"),
        (["--study", "nothing://user:secret@/db"], "nothing://user:***@"),
    ],
)
def test_wrong_usage(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    assert message in cli("tune", *files(tmp_path), *options, status=2).stderr


def test_a_schedule_without_params_is_one_trial():
    tuning = ti.tune(MATMUL, MM + "tile(mm, [4])", shapes=[(5, 6), (6, 7)], objective="echo 2")
    assert [trial.params for trial in tuning.trials] == [{}] and tuning.best.seconds == 2
