"""`check` runs a kernel's own transfers on its model, and finds the faults planted in them."""

import json

import pytest
from helpers.commands import cli
from helpers.own_transfers import SHARED, await_group, commit, copy, fetch, fold, kernel, wait
from helpers.planting import plant

pytestmark = pytest.mark.slow
TAGGED = kernel(fetch() + wait() + fold())
GROUPED = kernel(copy() + commit() + await_group() + fold(tile=SHARED), tile=SHARED)
SCHEDULE = 'multibuffer(match("memref.alloc")[0], 3)\npipeline(match("scf.for"))'


@pytest.fixture
def check(tmp_path):
    def run(source, schedule, status):
        files = [tmp_path / "k.mlir", tmp_path / "s.sched"][: 1 + bool(schedule)]
        for file, text in zip(files, (source, schedule)):
            file.write_text(text)
        return json.loads(cli("check", *map(str, files), "--json", status=status).stdout)

    return run


@pytest.mark.parametrize("source", [TAGGED, GROUPED], ids=["dma", "nvgpu"])
def test_a_sound_pipeline_passes(check, source):
    report = check(source, SCHEDULE, status=0)
    assert report["passed"] and report["dma_modelled"]
    assert all(set(trips) >= {0, 1, 2, 3, 4} for trips in report["trips"].values())


@pytest.mark.parametrize(
    "source, fault, words",
    [
        (TAGGED, "own waits are lost", "never awaited"),
        (GROUPED, "own waits are lost", "never awaited"),
        (TAGGED, "one tag for all slots", "used again while a transfer is in flight"),
        (GROUPED, "one group too many", "numGroups too large"),
        (GROUPED, "no empty groups", "numGroups too large"),
    ],
    ids=range(5),
)
def test_planted_faults(check, monkeypatch, source, fault, words):
    plant(monkeypatch, fault)
    found = check(source, SCHEDULE, status=1)["fault"]
    assert words in found["message"] and found["landing"] == "as scheduled"


@pytest.mark.parametrize(
    "body, words", [(fetch() + fold(), "never awaited"), (fetch() + fold() + wait(), "differs")]
)
def test_a_kernels_own_mistake_needs_no_schedule(check, body, words):
    assert words in check(kernel(body), None, status=1)["fault"]["message"]


@pytest.mark.slow
def test_a_transfer_that_is_never_awaited_is_located(check):
    source = kernel(fetch() + fold())
    line = source[: source.index("dma_start")].count("\n") + 1
    assert f"the start is at line {line} " in check(source, None, status=1)["fault"]["message"]
