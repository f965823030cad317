"""`check` passes sound schedules, and finds faults that are planted in the compiler."""

import json

import numpy as np
import pytest
from helpers.commands import cli
from helpers.kernels import MM, accumulating_matmul
from helpers.paths import ROOT
from helpers.planting import plant
from helpers.streams import RING, fold, load, stream

SCHEDULE = f"""{MM}i = tile(mm, [4])
a = stage(mm, operand=0, at=i)
c = stage(mm, operand=2, at=i)
multibuffer(a, 3)
multibuffer(c, 3)
pipeline(i, engine="%s")
"""


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(source, schedule, *options, status=0):
        (tmp_path / "k.mlir").write_text(source)
        (tmp_path / "s.sched").write_text(schedule)
        output = cli("check", "k.mlir", "s.sched", *options, status=status).stdout
        return json.loads(output) if "--json" in options else output

    return run


@pytest.mark.parametrize("engine", ["inline", "thread", "prefetch", "dma"])
@pytest.mark.slow
def test_a_sound_schedule_passes_at_every_edge_trip_count(check, engine):
    report = check(accumulating_matmul(), SCHEDULE % engine, "--json")
    assert report["passed"] and set(report["trips"]["a"]) >= {0, 1, 2, 3, 4, 5}


@pytest.mark.parametrize(
    "fault, engine, landing, buffer, slot, iteration, words",
    [
        ("a slot too few", "inline", "early", "ring 'a'", 0, 0, "iteration 2 has taken the slot"),
        (
            "no wait for a fetch",
            "thread",
            "late",
            "ring 'a'",
            0,
            0,
            "before its copy has completed",
        ),
        ("a fetch past the end", "dma", "early", "argument 0", 0, 3, "touches elements"),
    ],
)
def test_planted_faults(check, monkeypatch, fault, engine, landing, buffer, slot, iteration, words):
    plant(monkeypatch, fault)
    source = accumulating_matmul(m=12) if "end" in fault else accumulating_matmul()
    found = check(source, SCHEDULE % engine, "--json", status=1)["fault"]
    assert (found["buffer"], found["slot"], found["iteration"]) == (buffer, slot, iteration)
    assert (found["landing"], found["line"]) == (landing, 7) and words in found["message"]


def test_a_prefetch_past_the_end(check, monkeypatch):
    plant(monkeypatch, "a prefetch past the end")
    text = check(stream(load() + fold()), RING + 'pipeline(k, engine="prefetch")', status=1)
    assert "memref.prefetch" in text and "of argument 1" in text and "s.sched:5" in text


def test_a_write_back_that_is_never_awaited(check, monkeypatch):
    plant(monkeypatch, "no wait for a write-back")
    assert "result0 differs" in check(accumulating_matmul(), SCHEDULE % "thread", status=1)


def test_an_index_that_is_out_of_bounds_with_no_schedule(check):
    body = f"%at = memref.load %picks[%k] : memref<?xindex>\n{load(index='at')}{fold()}"
    source, schedule = stream(body, extra=", %picks: memref<?xindex>"), RING + "pipeline(k)"
    np.save("picks.npy", np.array([2, 0, 3, 1]))
    assert "no fault" in check(source, schedule, "--arg", "2=picks.npy", "--shape", "4x8")
    text = check(source, schedule, "--arg", "2=picks.npy", "--shape", "3x8", status=1)
    assert "with no schedule" in text and "elements 3 to 3 of 3" in text


def test_a_bound_that_is_an_argument(check):
    source = stream(load() + fold(), extra=", %n: index").replace("to %rows", "to %n")
    report = check(source, RING + "pipeline(k)", "--arg", "2=9", "--json")
    assert report["trips"] == {"buf": [0, 1, 2, 3, 4, 9]}


@pytest.mark.slow
@pytest.mark.parametrize(
    "kernel, schedule",
    [
        ("matmul", "matmul_stream"),
        ("recurrence",) * 2,
        ("conv2d",) * 2,
    ],
)
def test_bundled_schedules_with_threads_and_windows(kernel, schedule):
    files = ROOT / f"kernels/{kernel}.mlir", ROOT / f"schedules/{schedule}.sched"
    assert "no fault" in cli("check", *map(str, files)).stdout
