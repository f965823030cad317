"""Starts and waits of the user's own dialect, paired by a tag or a token."""

import re

import numpy as np
import pytest
from helpers.own_transfers import TAG, TILE, assert_computes, fold, kernel, on_model, square
from helpers.running import integers, refusal

import transform_interp as ti

ROW = "memref<4xf32, strided<[1], offset: ?>>"
ROWS = "".join(
    f"%{name}k = memref.subview %{name}[%k, 0] [1, 4] [1, 1] : m<?x4> to {ROW}\n" for name in "xy"
)
PAIR = (
    'declare("npu.start", like="memref.dma_start")\ndeclare("npu.wait", like="memref.dma_wait")\n'
)
PIPELINE = 'multibuffer(match("memref.alloc")[0], 3)\npipeline(match("scf.for"))\n'


def ends(key, types, sides=f"%xk, %a : {ROW}, {TILE}"):
    """A start on whole buffers and its wait. A key that begins with %t_ is a token."""
    buffers, buffer_types = sides.split(" : ")
    wait = f'"npu.wait"({key}) : ({types}) -> ()\n'
    if key.startswith("%t_"):
        return f'{key} = "npu.start"({buffers}) : ({buffer_types}) -> {types}\n', wait
    return f'"npu.start"({buffers}, {key}) : ({buffer_types}, {types}) -> ()\n', wait


FORMS = {
    "token": ends("%t_in", "!npu.token"),
    "integer token": ends("%t_in", "i32"),
    "tag": ends("%tag", TAG),
    "element of tags": ends("%tag, %c1", f"{TAG}, index"),
    "number": ends("%c1", "index"),
    "as memref.dma_start": (
        f'"npu.start"(%x, %k, %c0, %a, %c0, %c4, %tag, %c0) : '
        f"(m<?x4>, index, index, {TILE}, index, index, {TAG}, index) -> ()\n",
        f'"npu.wait"(%tag, %c0, %c4) : ({TAG}, index, index) -> ()\n',
    ),
}


def order_of(text, rows=4):
    """Runs scheduled IR, and logs each start as s, each wait as w and each linalg op as u."""
    lines = []
    for n, line in enumerate(text.splitlines()):
        line = (
            line.replace(") {", ", %log: memref<?xi8>, %at: memref<index>) {")
            if "func.func" in line
            else line
        )
        if found := re.search(r"npu\.(s)tart|npu\.(w)ait|linalg\.(?:generic|square)", line):
            lines.append(f"""%mark{n} = arith.constant {ord(found[1] or found[2] or "u")} : i8
            %now{n} = memref.load %at[] : memref<index>
            memref.store %mark{n}, %log[%now{n}] : memref<?xi8>
            %then{n} = affine.apply affine_map<(i) -> (i + 1)>(%now{n})
            memref.store %then{n}, %at[] : memref<index>""")
        lines.append(line)
    log, at = np.zeros(99, np.int8), np.array(0)
    arguments = np.zeros(4, np.float32), integers(rows, 4), integers(rows, 4), log, at
    ti.compile("\n".join(lines), PAIR)(*arguments)
    return log[:at].tobytes().decode()


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
def test_the_start_runs_ahead_and_the_wait_stays_with_the_use(form):
    compiled = assert_computes(kernel(ROWS + "".join(FORMS[form]) + fold()), PAIR + PIPELINE)
    assert order_of(compiled.ir) == "ss" + "swu" * 2 + "wu" * 2
    if form == "number":  # each transfer in flight has its own
        assert not re.search(r'npu.wait"\(%c', compiled.ir)


@pytest.mark.slow
@pytest.mark.parametrize(
    "keys", [("%t_in", "%t_out", "!npu.token"), ("%tag", "%tag", TAG), ("%c0", "%c1", "index")]
)
def test_an_outgoing_transfer_is_awaited_behind(keys):
    out = ends(keys[1], keys[2], f"%b, %yk : {TILE}, {ROW}")
    source = kernel(ROWS + "".join(ends(keys[0], keys[2])) + square() + "".join(out))
    schedule = PAIR + 'multibuffer(match("memref.alloc")[1], 2)\n' + PIPELINE.replace("3", "2")
    compiled = assert_computes(source, schedule, lambda x, y: (np.zeros(4), x * x))
    assert order_of(compiled.ir, 3) == "s" + "swus" + "swusw" + "wusw" + "w"


@pytest.mark.slow
def test_the_model_of_check_finds_a_late_wait():
    start, wait = FORMS["token"]
    total, *_ = on_model(kernel(ROWS + start + fold() + wait), PAIR)(
        np.zeros(4, np.float32), integers(2, 4), integers(2, 4)
    )
    assert np.isnan(total).all()


@pytest.mark.parametrize("form", ["token", "element of tags", "as memref.dma_start"])
def test_a_refusal_suggests_the_pair(form):
    source = kernel(ROWS + "".join(FORMS[form]) + fold())
    declaration = 'declare("npu.start", like="memref.dma_start", wait="npu.wait")'
    assert declaration in str(refusal(source, PIPELINE))
    assert ti.apply(source, f"{declaration}\n{PIPELINE}").ir.count("npu.start") == 2


def test_a_pair_may_be_declared_by_its_effects_and_must_be_awaited():
    start, wait = FORMS["token"]
    schedule = 'declare("npu.start", reads=[0], writes=[1], wait="npu.wait")\n' + PIPELINE
    text = ti.apply(kernel(ROWS + start + wait + fold()), schedule).ir
    assert (text.count("npu.start"), text.count("npu.wait")) == (2, 1)
    sometimes = f"%odd = arith.cmpi eq, %k, %c1 : index\nscf.if %odd {{ {wait} }}\n"
    assert "still be in flight" in str(refusal(kernel(ROWS + start + sometimes + fold()), schedule))
