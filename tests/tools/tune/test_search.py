"""The space of params, and which points of it are tried."""

import math

import pytest
from helpers.tuning import RINGED, STREAM, tried, tune

import transform_interp as ti
from transform_interp import api
from transform_interp.support.isolation import pool
from transform_interp.tools.tune import dry_run
from transform_interp.tools.tune.records import PointInfo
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


def test_a_space_without_a_legal_point_is_a_located_error():
    with pytest.raises(ti.ScheduleError, match="no other point") as caught:
        tune(RINGED + "require depth > 5")
    assert caught.value.line == 6


@pytest.mark.slow
def test_a_time_budget_ends_the_search_of_a_space_too_large_to_list():
    schedule = RINGED + "param a = 1 in 1..9\nunroll(k, a)\nparam b = 1 in 1..3000\nrequire b > a"
    tuning = tune(schedule, seconds=3)
    assert tuning.points is None and not tuning.exhaustive and tuning.trials
    assert all(trial.params["b"] > trial.params["a"] for trial in tuning.trials)


def test_the_guided_search_finds_a_hidden_optimum_that_random_search_does_not():
    space = space_of("\n".join(f"param {name} = 1 in 1..6" for name in "abcd"))

    def best_time(strategy):
        """The static estimate knows about two of the axes."""
        search, times = (
            Search(space, strategy, 0, lambda p: PointInfo({}, {}, "", 0, 0, estimate(p))),
            [],
        )
        for _ in range(25):
            point = search.propose()
            times.append(math.exp(estimate(point) + 0.05 * (abs(point[2] - 2) + abs(point[3] - 5))))
            search.tell(point, estimate(point), times[-1])
        return min(times)

    def estimate(point):
        return 0.1 * abs(point[0] * point[1] - 20) ** 0.5

    assert best_time("guided") == 1 and best_time("random") > 1.05


@pytest.mark.slow
def test_a_vast_space_is_sampled_without_being_counted(monkeypatch):
    monkeypatch.delattr(dry_run._DryRun, "all_points")
    schedule = "".join(f"param p{n} = 1 in 1..8\n" for n in range(9))
    space = dry_run.list_space(api.read_request(STREAM, schedule, {}, None, "cpu"))
    assert not space.listed and len(space.points) > 1900
