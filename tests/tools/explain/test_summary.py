"""`explain` answers first: a line for each statement, and diffs only on request."""

import numpy as np
import pytest
from helpers.commands import cli
from helpers.kernels import MATMUL, MM
from helpers.paths import ROOT

import transform_interp as ti

MLP = ROOT / "kernels/mlp.mlir"
GROWING = """mms = match("contraction")
tile(mms[0], [4, 8, 1])
vectorize(mms[0])
tile(mms[-1], [2])
second = mms[1]
"""
RINGS = f"""{MM}import "library.sched"
k = tile(mm, [0, 0, 8])
for operand in [0, 1] {{
    multibuffer(stage(mm, operand=operand, at=k), 2)   # a comment
}}
pipeline(k)
try {{ tile(mm, [3])
    require false }} else {{ in_registers(mm, [2, 4, 1]) }}
"""


def explain(*options, status=0):
    kernel = str(ROOT / "kernels/matmul.mlir")
    return cli("explain", kernel, "-", "--no-timing", *options, stdin=RINGS, status=status).output


def lines_of(kernel, schedule):
    result = ti.explain(kernel, schedule, timing=False)
    return {line.place.line: line for line in result.summary}


def test_a_handle_that_has_grown_is_pointed_out():
    lines = lines_of(MLP, GROWING)
    shift = "mms[1] is now a piece of the op that was mms[0], and the old mms[1] is mms[4]"
    assert lines[3].notes == [f"mms has grown from 2 to 5 ops: {shift}"]
    assert not lines[2].notes and not lines[4].notes and lines[5].notes[0] == shift
    assert "vector.transfer_write" in lines[5].effect


@pytest.mark.slow
def test_a_line_for_each_statement_and_then_the_pipelines():
    lines = lines_of(MATMUL, RINGS)
    assert list(lines) == [1, 3, 5, 7, 8, 9] and lines[3].effect == "k = scf.for by 8"
    assert lines[5].runs == 2 and lines[5].effect.count("is a ring of 2 slots") == 2
    assert lines[7].effect == "fill 1 ahead, inline engine"
    assert lines[8].effect.startswith("its block is refused at <schedule>:9:5: this 'require'")
    assert lines[9].effect.startswith("tile, vectorize; ") and "-1 linalg.matmul" in lines[9].effect
    printed = explain()
    assert printed.index("pipeline(k)") < printed.index("Pipeline at")
    assert "@@" not in printed and "a comment" not in printed and printed.count("\n") < 25


@pytest.mark.slow
def test_diffs_on_request_or_for_one_line():
    everything, one = explain("--diff"), explain("--line", "9")
    assert everything.index("Pipeline at") < everything.index("@@") and "@@" in explain("--full")
    assert "vectorize(op)" in one and "@@" in one and "multibuffer" not in one
    assert all(line in everything for line in one.splitlines() if line.startswith(("  +", "  -")))
    line = (ROOT / "schedules/library.sched").read_text().split("\n").index("    vectorize(op)") + 1
    imported = explain("--line", f"library.sched:{line}")
    assert "vectorize(op)" in imported and "loops = tile" not in imported
    deferred = explain("--line", "5", "--full")
    assert deferred.count("carried out now") == 2 and "+ " in deferred
    assert "bufferization.to_buffer" not in deferred and "implied" not in deferred
    assert "no statement of that line" in explain("--line", "2", status=2)
    assert "write a line's number" in explain("--line", "x", status=2)


@pytest.mark.slow
def test_a_model_takes_a_screen():
    model, schedule = ROOT / "tests/whole/models/attention.mlir", ROOT / "schedules/model.sched"
    text = str(ti.explain(model, schedule))
    assert text.count("\n") < 30 and "dense_layer()" in text and "+7 func.func" in text


@pytest.mark.slow
def test_from_python():
    arguments = {1: np.ones((16, 4), np.float32)}
    result = ti.explain(MATMUL, RINGS, shapes=[(6, 16)], arguments=arguments, diffs=True)
    assert result.shapes == [(6, 16), (16, 4)] and result.splits and result.as_dict()["steps"]
    refused = ti.explain(MATMUL, MM + "k = tile(mm, [8])\npipeline(k)")
    assert refused.error.line == 3 and refused.summary[-1].effect.startswith("refused")
    assert "no buffer is multi-buffered" in str(refused)


@pytest.mark.slow
def test_a_line_is_credited_only_with_what_it_did():
    schedule = GROWING.replace("tile(mms[-1], [2])\nsecond = mms[1]", "peel(tile(mms[-1], [7]))")
    line = lines_of(MLP, schedule)[4]
    assert "mms now names" in line.effect and not line.notes
    refused = cli("explain", str(MLP), "-", stdin=GROWING + "tile(second, [-1])", status=1).output
    assert "refused" in refused and "applied" not in refused
