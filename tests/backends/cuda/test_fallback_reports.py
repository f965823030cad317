"""`run` and `check` say when a launch could not use TMA."""

import json
from dataclasses import replace
from unittest import mock

import pytest
from helpers.gpu import F16

from transform_interp import api
from transform_interp.backends.cuda import backend
from transform_interp.cli.report.runs import print_check, print_report
from transform_interp.runtime.gpu.tensor_maps import BoundMap
from transform_interp.tools.check.check import run_check
from transform_interp.tools.check.coverage import Coverage
from transform_interp.tools.measure.run import RunOptions, run_and_compare

pytestmark = pytest.mark.slow
SCHEDULE = """mm = match("contraction")
i, j, k = tile(mm, [16, 16, 16])
a = stage(mm, operand=0, at=k, space="shared")
map_blocks([i, j])
multibuffer(a, 2)
pipeline(k, engine="tma")
"""
REASON = "argument 0 has a stride of 14 bytes, and TMA needs a multiple of 16"


@pytest.fixture(scope="module")
def programs():
    request = api.read_request(F16, SCHEDULE, {}, None, "cuda:sm_90a")
    return api.build(replace(request, checking="late")), api.build(request.unscheduled())


def options(*shapes):
    return RunOptions(list(shapes), [], 0, (None, None), 60)


def printed(capsys):
    return " ".join(capsys.readouterr().out.split())


def test_run(programs, monkeypatch, capsys):
    monkeypatch.setattr(backend, "CudaDevice", lambda code, _: backend.Simulator(code))
    monkeypatch.setattr(backend, "description", lambda: "Simulator")
    odd, even = (run_and_compare(*programs, options(f"5x{k}", f"{k}x3"))[0] for k in (7, 8))
    assert json.loads(json.dumps(odd))["fallbacks"] == [{"launch": mock.ANY, "reason": REASON}]
    assert odd["matches"] and even["matches"] and even["fallbacks"] == []
    print_report(odd, programs[0])
    assert f"ran without TMA: {REASON}" in printed(capsys)


def test_check_repeats_with_aligned_sizes_what_fell_back(programs, capsys):
    with mock.patch.object(Coverage, "fell_back", autospec=True, side_effect=Coverage.fell_back) as spy:  # fmt: skip
        report = run_check({"late": programs[0]}, programs[1], options("5x7", "7x3"))
    by_tma = {sizes[0][1] for _, fallbacks, sizes in (c.args for c in spy.mock_calls) if not fallbacks}  # fmt: skip
    assert {-(-k // 16) for k in by_tma} >= {1, 2, 3} and 8 in by_tma
    assert report["complete"] and 0 < report["fallbacks"][0]["cases"] < report["cases"]
    print_check(report, on_device=False)
    assert REASON in printed(capsys)


def test_check_is_incomplete_if_no_case_used_tma(programs, monkeypatch):
    monkeypatch.setattr(BoundMap, "obstacle", lambda *_, **__: "is unfit")
    report = run_check({"late": programs[0]}, programs[1], options())
    assert report["passed"] and "so its TMA code is unchecked" in report["gaps"][0]
