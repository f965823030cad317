"""Tuning on a machine model."""

import pytest
from helpers.commands import cli
from helpers.kernels import MATMUL
from helpers.machines import RINGED, STREAM, machine, ns
from helpers.streams import SUM
from helpers.tuning import files, objective, report

import transform_interp as ti

ROWS = 1000
FITTING = 'memory("spm", space=1, bytes=5 * 64)\n' + RINGED.replace(
    "dma(buf)", 'dma(buf, start="s", wait="w")'
)


def tune(model, schedule=FITTING, source=STREAM, **options):
    return ti.tune(source, schedule, shapes=[(ROWS, 8)], estimate=model, **options)


def test_the_deepest_ring_that_fits_wins_when_latency_dominates():
    tuning = tune(machine(2, 10, 500))
    assert tuning.estimated and tuning.exhaustive and tuning.best.params["depth"] == 5
    assert tuning.best.seconds == ns(ROWS // 5 * 512 + 40)
    assert tuning.over_single_buffered.ratio == pytest.approx(512 * ROWS / (ROWS // 5 * 512 + 40))
    ((reason, count),) = tuning.pruned.items()
    assert "do not fit" in reason and count == 3


@pytest.mark.slow
def test_of_equal_times_the_smallest_ring_wins():
    assert tune(machine(2, 10), search="tpe", trials=5).best.params["depth"] == 2


@pytest.mark.slow
def test_a_foreign_op_needs_a_cost_and_no_meaning():
    source = STREAM.replace("linalg.generic", f'"npu.tick"(%sum) : ({SUM}) -> ()\nlinalg.generic')
    schedule = 'declare("npu.tick", updates=[0])\n' + RINGED
    failed = tune(machine(), schedule, source, trials=2)
    assert failed.best is None and "npu.tick" in failed.trials[0].reason
    assert (
        tune(machine(op={"npu.tick": {"time": 1}}), schedule, source, trials=2).best.seconds > ROWS
    )


@pytest.mark.slow
def test_one_database_keeps_measured_times_and_each_model_s_apart(tmp_path):
    options = {"schedule": RINGED, "study": tmp_path / "study.db", "trials": 2}
    measured = tune(None, objective=objective("7"), **options)
    slow, fast = (tune(machine(work=work), **options) for work in (200, 100))
    assert not measured.estimated and {trial.seconds for trial in measured.trials} == {7}
    assert (slow.best.seconds, fast.best.seconds) == (ns(32 + 200 * ROWS), ns(32 + 100 * ROWS))
    new = []
    resumed = tune(machine(work=200), **options | {"trials": 3}, on_trial=new.append)
    assert resumed.trials == [*slow.trials, *new] and len(new) == 1


@pytest.mark.slow
def test_each_set_of_shapes_is_estimated():
    schedule = (
        'param n = 2 in {2, 4}\nmm = match("linalg.matmul")\ntile(mm, [n])\ntensorize(mm, "npu.mm")'
    )
    shapes = [[(n, n), (n, n)] for n in (4, 10)]
    best = ti.tune(MATMUL, schedule, shapes=shapes, estimate=machine()).best
    assert best.seconds_by_shape == [ns(n * n + 2 * n**3) for n in (4, 10)]


@pytest.mark.slow
def test_the_command(tmp_path):
    (model := tmp_path / "m.toml").write_text(
        "[compute]\nrate = 1e9\n[memory.main]\nbandwidth = 1e9"
    )
    command = "tune", *files(tmp_path), "--estimate", str(model)
    assert "all times are estimated" in cli(*command, "--html", str(tmp_path / "t.html")).stdout
    assert report(cli(*command, "--json"))["estimated"]
    assert "takes no objective" in cli(*command, "--objective", "true", status=2).output
    assert "no estimate for vulkan" in cli(*command, "--target", "vulkan", status=2).output
