"""Studies survive interruptions, and keep results with different subjects apart."""

import contextlib
import resource
import shlex
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers.commands import cli
from helpers.paths import ROOT
from helpers.tuning import EIGHT, RINGED, STREAM, files, report, tune

import transform_interp as ti
from transform_interp.tools.tune.study import Database, Study
from transform_interp.tools.tune.tuner import _mention_other_studies


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def stalling(folder, at):
    """An objective that logs its calls, and blocks in call number `at`."""
    script = f'echo "$0" >> log; [ $(wc -l < log) = {at} ] && touch stalled && sleep 20; echo 1'
    return ["sh", "-c", f"cd {shlex.quote(str(folder))}; {script}", "{params}"]


@pytest.mark.slow
@pytest.mark.parametrize(("ending", "named"), [(signal.SIGKILL, True), (signal.SIGINT, False)])
def test_the_same_command_resumes(tmp_path, ending, named):
    command = ["tune", *files(tmp_path, EIGHT), "--trials", "4", "--json"]
    command += ["--objective", shlex.join(stalling(tmp_path, 3))]
    command += ["--study", str(tmp_path / "s.db")] * named
    process = subprocess.Popen(
        [sys.executable, "-m", "transform_interp", *command], stderr=subprocess.PIPE, text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )  # fmt: skip
    eventually((tmp_path / "stalled").exists)
    process.send_signal(ending)
    stderr = process.communicate()[1]
    assert named or (process.returncode == 130 and "resumes from 2 finished trials" in stderr)
    assert "Traceback" not in stderr
    resumed = cli(*command)
    depths = [trial["params"]["depth"] for trial in report(resumed)["trials"]]
    assert "resuming a study of 2" in resumed.stderr
    assert depths[:2] == [2, 1] and len(set(depths)) == 4
    assert Path(report(resumed)["study"]).is_file()


@pytest.mark.slow
def test_trials_are_a_total_and_a_full_disk_loses_none(tmp_path):
    study = tmp_path / "s.db"
    first = tune(EIGHT, trials=2, study=study).trials
    original = resource.getrlimit(resource.RLIMIT_FSIZE)

    def fill_the_disk(trial):
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, original[1]))

    try:
        with pytest.raises(ti.Error, match=r"cannot write|File too large"):
            tune(EIGHT, trials=5, study=study, on_trial=fill_the_disk)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, original)
    new = []
    later = tune(EIGHT, trials=5, study=f"sqlite:///{study}", on_trial=new.append).trials
    assert later[:2] == first and later[3:] == new and {t.status for t in later} == {"ok"}
    assert tune(EIGHT, trials=1, study=study).trials == later


@pytest.mark.slow
def test_results_with_different_subjects_never_mix(tmp_path):
    (tmp_path / "base.sched").write_text(RINGED)
    (tmp_path / "s.sched").write_text('import "base.sched"')
    common = {"schedule": tmp_path / "s.sched", "study": tmp_path / "s.db", "trials": 1}

    def is_new(**changed):
        new = []
        assert len(tune(**common | changed, on_trial=new.append).trials) == 1
        return bool(new)

    assert is_new() and not is_new(source="// a comment\n" + STREAM, seed=1)
    assert is_new(shapes=[(65, 8)]) and is_new(params={"depth": 3}) and is_new(caches="cold")
    assert is_new(source=STREAM.replace("constant 3", "constant 5"))
    (tmp_path / "base.sched").write_text("# a comment\n" + RINGED)
    assert not is_new()
    (tmp_path / "base.sched").write_text(RINGED + "canonicalize()")
    assert is_new()


def test_the_note_names_a_part_that_only_the_earlier_study_has():
    notes = []
    observer = SimpleNamespace(note=notes.append)
    _mention_other_studies(
        {"earlier": {"caches": "warm", "plugins": [["a", "1"]]}}, {"caches": "warm"}, observer
    )
    assert notes[0].endswith("differs in its plugins")


def test_other_files_and_newer_formats_are_refused_untouched(tmp_path):
    (tmp_path / "text.db").write_text("my notes\n" * 50)
    with contextlib.closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("create table mine (x)")
    newer = Database(str(tmp_path / "newer.db"))
    Study(newer, {})._set_attr("about", {"format": 2})
    newer.close()
    for name, message in [("text", "not a study"), ("other", "not a study"), ("newer", "format 2")]:
        before = (tmp_path / f"{name}.db").read_bytes()
        with pytest.raises(ti.Error, match=message):
            tune(study=tmp_path / f"{name}.db")
        assert (tmp_path / f"{name}.db").read_bytes() == before


def test_a_study_of_format_1_opens_whole(tmp_path, monkeypatch):
    with contextlib.closing(sqlite3.connect(tmp_path / "s.db")) as database:
        database.executescript((ROOT / "tests/stored/study_1.sql").read_text())
    monkeypatch.setattr("transform_interp.tools.tune.runner.hardware", lambda: "a machine")
    new = []
    tuning = tune(EIGHT, objective="echo 2", trials=3, study=tmp_path / "s.db", on_trial=new.append)
    assert [(t.params["depth"], t.seconds) for t in tuning.trials[:2]] == [(2, 2), (1, 2)]
    assert new == tuning.trials[2:] and len(new) == 1
