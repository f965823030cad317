"""Any text is a valid schedule, or gets an error that points into it."""

import os
import re
from dataclasses import replace

import pytest
from helpers.kernels import MATMUL
from helpers.paths import ROOT
from hypothesis import HealthCheck, assume, given, seed, settings
from hypothesis import strategies as st

import transform_interp as ti
from transform_interp import api
from transform_interp.support import sources

COUNT = int(os.environ.get("RANDOM_TEXTS", "200"))
SAMPLES = [path.read_text() for path in sorted((ROOT / "schedules").glob("matmul*.sched"))]
SAMPLES += re.findall(r"```sched\n(.*?)```", (ROOT / "docs/language.md").read_text(), re.DOTALL)
TOKEN = re.compile(r'"[^"\n]*"|\w+|\s+|.')
WORDS = sorted({token for text in SAMPLES for token in TOKEN.findall(text)})
ODD = ["\r", "\0", "\\", "'", "0x1", "9" * 25, "-", "[]", "..", "\u00e9", "\u202e", "return", "1.5"]
pieces = st.sampled_from(WORDS) | st.sampled_from(ODD) | st.text(max_size=3)


@st.composite
def mutations(draw):
    tokens = TOKEN.findall(re.sub("#.*", "", draw(st.sampled_from(SAMPLES))))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.sampled_from(range(len(tokens))))
        tokens[at : at + draw(st.integers(0, 2))] = draw(st.lists(pieces, max_size=2))
    return "".join(tokens).encode(errors="replace")


@pytest.mark.slow
@seed(0)
@settings(max_examples=COUNT, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(
    mutations()
    | st.lists(pieces).map(lambda each: " ".join(each).encode(errors="replace"))
    | st.binary()
)
def test_any_text(text):
    kernel, schedule = (sources.load(each, "text", 1 << 20) for each in (MATMUL, text))
    assume(not schedule.bytecode)
    try:
        api.build(replace(api.read_request(kernel, schedule, {}, None, "cpu"), emit="mlir"), len)
    except ti.ScheduleError as error:
        assert error.column >= 1 and error.line >= 1
        assert error.file != schedule.name or error.line <= len(schedule.lines)
        assert not any(sign in error.cause for sign in ("internal error", "crashed", "took longer"))
