"""The DMA engine, against a model of a controller."""

import ctypes
import re
import shutil
import subprocess

import numpy as np
import pytest
from helpers.allocators import Counting
from helpers.dma_model import NAMED, DmaModel
from helpers.kernels import MM, accumulating_matmul
from helpers.paths import ROOT
from helpers.planting import plant
from helpers.running import assert_same, checked, checked_matmul, integers, program_of, refusal
from helpers.streams import PLAIN, RING, stream_calls
from helpers.transfers import FORMS, assert_multiplies, late

import transform_interp as ti

IN_AND_OUT = f"""{MM}i = tile(mm, [4])
a = stage(mm, operand=0, at=i, space=1)
c = stage(mm, operand=2, at=i, space=1, %s)
multibuffer(a, 2)
multibuffer(c, 3)
pipeline(i, %s)"""


@pytest.mark.parametrize("storage", ["block=[0, 0]", "block=[2, 4]", "order=[1, 0]"])
@pytest.mark.parametrize("form", ["calls", "ops"])
def test_dma_against_a_model_that_completes_late(form, storage, monkeypatch):
    source, model = accumulating_matmul("memref"), DmaModel()
    plain = ti.compile(source)
    if form == "ops":
        plant(monkeypatch, "DMA ops as calls")
    kernel = model.kernel(
        source, IN_AND_OUT % (storage, NAMED if form == "calls" else 'engine="dma"')
    )
    for m in (0, 1, 4, 9, 23):
        assert_same(kernel, plain, integers(m, 5), integers(5, 7), integers(m, 7))
        model.assert_idle()
    assert model.log


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_the_engine_has_the_options_of_the_statement(form):
    schedule = IN_AND_OUT % ("block=[0, 0]", f'engine="dma", channels=2, max_rows=3, {form}')
    assert_multiplies(late(accumulating_matmul(), schedule, DmaModel(has_channels=True)))


def test_dma_tags_and_spaces():
    model = DmaModel()
    kernel = model.kernel(accumulating_matmul("memref"), IN_AND_OUT % ("block=[0, 0]", NAMED))
    kernel(integers(12, 5), integers(5, 7), integers(12, 7))
    fetch, store = (lambda tag: [("start", tag, 1, 0)] * 2), (lambda tag: [("start", tag, 0, 1)])
    assert model.log == [
        *fetch(0), *fetch(1), ("wait", 0), *store(2),
        *fetch(0), ("wait", 1), *store(3),
        ("wait", 2), ("wait", 0), *store(4),
        ("wait", 3), ("wait", 4),
    ]  # fmt: skip
    ops_form = ti.compile(
        accumulating_matmul("memref"), IN_AND_OUT % ("block=[0, 0]", 'engine="dma"')
    )
    assert re.search(r"dma_wait .* memref<2xi32, 1>", ops_form.ir)


def test_the_model_notices_a_missing_wait(monkeypatch):
    plain, model = ti.compile(PLAIN), DmaModel()
    plant(monkeypatch, "no wait for a fetch")
    # A transfer that is never awaited may complete after its ring was freed, so nothing is freed.
    leaking = Counting()
    leaking.free = lambda address: None
    kernel = model.load(program_of(PLAIN, f"{RING}pipeline(k, {NAMED})"), allocator=leaking)
    with pytest.raises(AssertionError):
        assert_same(kernel, plain, *stream_calls()[-1])


def test_dma_functions_in_the_kernel_file():
    functions = """
    func.func private @start(%tag: index, %to: index, %from: index, %bytes: index,
                             %rows: index, %a: index, %b: index, %c: index, %d: index) {
      func.call @move(%to, %from, %bytes) : (index, index, index) -> ()
      return
    }
    func.func private @move(%to: index, %from: index, %bytes: index) {
      func.call @memmove(%to, %from, %bytes) : (index, index, index) -> ()
      return
    }
    func.func private @memmove(index, index, index)
    func.func private @wait(%tag: index) { return }"""
    schedule = RING + 'pipeline(k, engine="dma", start="start", wait="%s")'
    assert "linalg.copy" not in checked(PLAIN + functions, schedule % "wait", *stream_calls()).ir
    assert "'move' must be a function of (%tag: index)" in str(
        refusal(PLAIN + functions, schedule % "move")
    )
    with pytest.raises(ti.KernelError, match="function 'absent', which is not defined"):
        ti.compile(PLAIN + functions, schedule % "absent")


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_dma_driver_in_the_docs(tmp_path):
    (tmp_path / "dma.c").write_text(
        re.search(r"```c\n(.*?)```", (ROOT / "docs/dma.md").read_text(), re.DOTALL)[1]
    )
    subprocess.run(["cc", "-shared", "-fPIC", "dma.c", "-o", "dma.so"], cwd=tmp_path, check=True)
    ctypes.CDLL(str(tmp_path / "dma.so"), ctypes.RTLD_GLOBAL)
    options = 'engine="dma", start="dma_start", wait="dma_wait"'
    checked_matmul(IN_AND_OUT % ("block=[0, 0]", options), accumulating_matmul())


@pytest.mark.parametrize(
    "tail, message",
    [
        ('pipeline(k, engine="dma", start="go")', "given together"),
        ('pipeline(k, engine="dma", start="a b", wait="c")', "not a function's name"),
        ('vectorize(match("linalg.copy"))\npipeline(k, engine="dma")', "can only copy"),
        ('pipeline(k, engine="dma")\nvectorize(match("linalg.copy"))', "can only copy"),
    ],
)
def test_dma_refusals(tail, message):
    error = refusal(PLAIN, RING + tail)
    assert message in str(error) and "pipeline(" in error.place.text


def test_a_temporary_is_not_freed_under_a_transfer():
    source, model = ROOT.joinpath("kernels/matmul_int8.mlir").read_text(), DmaModel()
    schedule = f"""{MM}k = tile(mm, [0, 0, 4])
    fuse(producer(mm, 1), into=k)
    multibuffer(stage(mm, operand=0, at=k) + stage(mm, operand=1, at=k), 3)
    pipeline(k, {NAMED})"""
    arguments = integers(3, 21), integers(21, 40, dtype=np.int8), integers(40)
    assert_same(model.kernel(source, schedule), ti.compile(source), *arguments)
    assert [entry[0] for entry in model.log].count("start") == 6  # for A alone
