"""What is tried, what wins, and what is said about it."""

import csv
import math
import shlex
from dataclasses import replace

import numpy as np
import pytest
from helpers.commands import cli
from helpers.kernels import MATMUL, MM
from helpers.paths import ROOT
from helpers.tuning import RINGED, STREAM, files, objective, report, tried, tune

import transform_interp as ti
from transform_interp import api
from transform_interp.support import sources
from transform_interp.support.isolation import pool
from transform_interp.tools.measure.race import _is_clear_loser
from transform_interp.tools.tune.defaults import with_defaults
from transform_interp.tools.tune.finals import _interval
from transform_interp.tools.tune.records import Survey
from transform_interp.tools.tune.search import Search


def space_of(schedule, source=STREAM, **params):
    request = api.read_request(source, schedule, params, None, "cpu")
    return pool.run("transform_interp.tools.tune.dry_run:list_space", request)


def test_the_space_follows_requires_settings_and_domains_that_depend_on_others():
    schedule = """param a = 1 in 1..3
    param b = a in 1..a
    param c = "x" in {"x", "y"}
    param plain = 7
    loops = match("scf.for")
    param n = 1 in 1..len(loops) + 1
    require a * b != 4
    require len(loops) == 99"""
    space = space_of(schedule.replace("99", "1"), c="y")
    assert list(space.axes) == ["a", "b", "n"] and space.defaults == (1, 1, 1)
    assert {point[:2] for point in space.points} == {(1, 1), (2, 1), (3, 1), (3, 2), (3, 3)}
    assert (len(space.points), space.excluded, space.settings) == (10, 2, {"c": "y"})


def test_points_are_pruned_before_they_are_compiled_and_equal_ir_is_measured_once(monkeypatch):
    compiled, build = [], api.build
    monkeypatch.setattr(api, "build", lambda r, *more: compiled.append(r.params) or build(r, *more))
    schedule = RINGED.replace("1..3", "0..5") + "param unused = 1 in 1..2\nrequire depth != 3\n"
    tuning = tune(schedule, ring_bytes=4 * 64, trials=100)
    assert tried(tuning, "depth") == [1, 2, 4] and tuning.exhaustive and tuning.duplicates == 3
    assert {params["depth"] for params in compiled if params} == {1, 2, 4}
    assert sorted(tuning.pruned.values()) == [2, 2, 2]
    assert any("depth must be between" in reason for reason in tuning.pruned)
    assert tuning.best.params["depth"] == 4 and tuning.best.ring_bytes == 256
    assert tuning.over_defaults.ratio == pytest.approx(2) and tuning.over_defaults.measurable
    assert tuning.over_single_buffered.ratio == pytest.approx(4)
    assert [trial.params["depth"] for trial in tuning.frontier] == [1, 2, 4]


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


def test_a_finalist_that_fails_later_is_retracted(tmp_path):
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


def test_several_shapes_cold_caches_given_arrays_and_the_cores_used():
    schedule = RINGED.replace("1..3", "1..2").replace("(k)", '(k, engine="thread")')
    arguments = {0: np.arange(8, dtype=np.int32)}
    options = {"shapes": [[(4, 8)], [(40_000, 8)]], "arguments": arguments, "caches": "cold"}
    tuning = tune(schedule, None, **options)
    assert tuning.shapes == [[[8], [4, 8]], [[8], [40_000, 8]]]
    for trial in tuning.trials:
        assert trial.seconds == pytest.approx(math.sqrt(math.prod(trial.seconds_by_shape)))
        assert trial.cores == min(trial.params["depth"], api.host().cores)


def test_a_space_without_a_legal_point_is_a_located_error():
    with pytest.raises(ti.ScheduleError, match="no other point") as caught:
        tune(RINGED + "require depth > 5")
    assert caught.value.line == 6


def test_a_time_budget_ends_the_search_of_a_space_too_large_to_list():
    schedule = RINGED + "param a = 1 in 1..9\nunroll(k, a)\nparam b = 1 in 1..3000\nrequire b > a"
    tuning = tune(schedule, seconds=3)
    assert tuning.points is None and not tuning.exhaustive and tuning.trials
    assert all(trial.params["b"] > trial.params["a"] for trial in tuning.trials)


def test_the_guided_search_finds_a_hidden_optimum_that_random_search_does_not():
    space = space_of("\n".join(f"param {name} = 1 in 1..6" for name in "abcd"))

    def found(strategy):
        """The static estimate knows about two of the axes."""
        search, times = Search(space, strategy, 0, lambda p: Survey({}, {}, "", 0, 0, known(p))), []
        for _ in range(25):
            point = search.propose()
            times.append(math.exp(known(point) + 0.05 * (abs(point[2] - 2) + abs(point[3] - 5))))
            search.tell(point, known(point), times[-1])
        return min(times)

    def known(point):
        return 0.1 * abs(point[0] * point[1] - 20) ** 0.5

    assert found("guided") == 1 and found("random") > 1.05


def test_the_static_estimate_sees_spills_idle_ports_and_cache_footprints():
    schedule = ROOT / "benchmarks/search_space.sched"
    avx2 = replace(api.host(), vector_bytes=32, vector_registers=16, l2_bytes=512 << 10)

    def cost(**params):
        good = {"mr": 6, "nr": 16, "kc": 256, "nc": 96}
        request = api.read_request(MATMUL, schedule, good | params, None, "cpu")
        sizes = [((2000, 2048), (2048, 2304))]
        job = "transform_interp.tools.tune.survey:survey"
        return math.exp(pool.run(job, replace(request, host=avx2), sizes, True).cost)

    good = cost()
    assert cost(mr=12, nr=32) > 1.5 * good and cost(mr=2, nr=8) > 2 * good
    assert cost(nc=2304) > 1.02 * good


def test_only_clear_losers_are_dropped():
    def dropped(*ratios):
        return _is_clear_loser([[[ratio], [1]] for ratio in ratios], 0.5)

    assert dropped(1.1) and not dropped(0.9) and dropped(0.6, 0.9, 0.7)
    assert not dropped(0.9, 0.9, 0.52)


def test_the_interval_holds_the_true_gain_about_19_times_in_20():
    samples = np.random.default_rng(0).normal(math.log(1.2), 0.05, (1000, 6))
    held = [low < 1.2 < high for _, low, high in map(_interval, samples.tolist())]
    assert 0.93 < np.mean(held) < 0.97


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_only_the_defaults_change(encoding, newline):
    text = """# caf\u00e9: param a = 1
param\ta={}  in 1..4 # a = 1
param kept = 2 * 3
param b = {} in {{"in", "q\\"#"}}
param c = {}"""
    before = text.format("(1 +\n 1)", '"in"', "true").replace("\n", newline).encode(encoding)
    after = text.format("-3", '"q\\"#"', "false").replace("\n", newline).encode(encoding)
    changed = {"a": -3, "b": 'q"#', "c": False}
    assert with_defaults(sources.load(before, "schedule", 1000), changed) == after


def test_a_param_of_an_imported_file_gets_its_default_in_the_users(tmp_path):
    (tmp_path / "base.sched").write_text(RINGED)
    (tmp_path / "mine.sched").write_text('import "base.sched"  # mine')
    best = tune(tmp_path / "mine.sched").schedule
    assert best == b'import "base.sched"  # mine\nparam depth = 3\n'
    (tmp_path / "mine.sched").write_bytes(best)
    again = tune(tmp_path / "mine.sched")
    assert again.trials[0].params == {"depth": 3} and len(again.trials) == 3
    assert again.schedule == best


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
