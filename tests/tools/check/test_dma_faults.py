"""`check` runs the transfers of `dma` on its model, in each form, and finds planted faults."""

import json

import pytest
from helpers.commands import cli
from helpers.planting import plant
from helpers.streams import fold, load, stream
from helpers.transfers import FORMS

pytestmark = pytest.mark.slow
ALL = list(FORMS)


@pytest.fixture
def check(tmp_path):
    (kernel := tmp_path / "k.mlir").write_text(stream(load() + fold()))

    def run(form, status, limit="max_bytes=16"):
        schedule = f'dma(match("memref.alloc"), {FORMS[form]}, channel=1, {limit})'
        done = cli("check", str(kernel), "-", "--json", status=status, stdin=schedule)
        return json.loads(done.stdout)

    return run


@pytest.mark.parametrize("form", ALL)
def test_a_right_schedule_passes_on_the_model(check, form):
    assert check(form, 0)["dma_modelled"]


@pytest.mark.parametrize(
    "fault, form, words",
    [
        *(("a DMA wait after the use", form, "differs") for form in ALL),
        *(("a DMA wait on the wrong channel", form, "never awaited") for form in ALL[1:3]),
        *(("a DMA transfer that is not split", form, "exceeds max_bytes=16") for form in ALL[:2]),
    ],
)
def test_planted_faults(check, monkeypatch, fault, form, words):
    plant(monkeypatch, fault)
    found = check(form, 1)["fault"]
    assert found["landing"] == "as scheduled" and words in found["message"]


def test_a_transfer_of_too_high_a_rank_is_a_fault(check, monkeypatch):
    check("calls", 0, "max_rank=1")
    plant(monkeypatch, "a DMA transfer of too high a rank")
    assert "exceeds max_rank=1" in check("calls", 1, "max_rank=1")["fault"]["message"]
