"""`check` passes each form of loop with nothing missed, and finds a fault planted in each."""

import json

import numpy as np
import pytest
from helpers import own_transfers
from helpers.commands import cli
from helpers.kernel_text import function
from helpers.planting import plant
from helpers.running import ints
from helpers.streams import LINE, PIPE, PLAIN, RING, SUM, fold, line, load, stream

LIST = "memref<?xi32>"
FOR = "scf.for %k = %c0 to %rows step %c1 {"
SLOW = pytest.mark.slow


def lookup(name, index):
    return f"""%{name}_i32 = memref.load %list[%{index}] : {LIST}
    %{name} = arith.index_cast %{name}_i32 : i32 to index\n"""


def with_list(body, **parts):
    return stream(body, extra=f", %list: {LIST}", **parts)


def while_loop(test, following):
    opening = f"""%end = scf.while (%i = %c0) : (index) -> index {{
      {test}\nscf.condition(%more) %i : index }} do {{ ^bb0(%k: index):"""
    return with_list(f"{load()}{fold()}{following}\nscf.yield %next : index").replace(FOR, opening)


IS_SET = lookup("flag", "k") + "%keep = arith.cmpi ne, %flag, %c0 : index\n"
# The rows that the mask skips would overwrite %src with a slot that was never filled.
MASKED = with_list(f"""{IS_SET}scf.if %keep {{
  linalg.fill ins(%flag_i32 : i32) outs(%buf : {SUM})\n{fold("sum", SUM, "buf")}{line("row")}
  linalg.copy ins(%buf : {SUM}) outs(%row : {LINE}) }}""")
MASKED_FETCH = with_list(f"{IS_SET}scf.if %keep {{ {load()}{fold()} }}")
RAGGED = with_list(
    f"""%after = arith.addi %g, %c1 : index\n{lookup("from", "g")}{lookup("to", "after")}
    scf.for %k = %from to %to step %c1 {{ {load()}{fold()} }}""",
    before=f"%count = memref.dim %list, %c0 : {LIST}\n%groups = arith.subi %count, %c1 : index",
).replace(FOR, "scf.for %g = %c0 to %groups step %c1 {")
ACROSS = 'buf = match("memref.alloc")\ng, k = match("scf.for")\nmultibuffer(buf, 2)\npipeline(k, across=g)'
POINTERS = "--arg", "1=rows.npy", "--arg", "2=pointers.npy"
WHILE = PIPE.replace("scf.for", "scf.while")
BELOW = "%below = arith.cmpi slt, %i, %rows : index\n"
NEXT = "%next = arith.addi %k, %c1 : index"
COUNTED = while_loop(BELOW.replace("below", "more"), NEXT)
SENTINEL = while_loop(
    f"""{BELOW}%more = scf.if %below -> i1 {{ {lookup("flag", "i")}
      %set = arith.cmpi ne, %flag, %c0 : index\nscf.yield %set : i1 }} else {{ scf.yield %below : i1 }}""",
    NEXT,
)
LINKED = while_loop(BELOW.replace("below", "more"), lookup("next", "k"))
VALUES = function(
    "(%v: m<?>) -> f32",
    """%n = memref.dim %v, %c0 : m<?>
    %total = scf.for %k = %c0 to %n step %c1 iter_args(%sum = %zero) -> f32 {
      %e = memref.load %v[%k] : m<?>; %square = arith.mulf %e, %e : f32
      %next = arith.addf %sum, %square : f32; scf.yield %next : f32 }
    return %total : f32""",
)
STAGES = (
    'pipeline(match("scf.for"), stages=[match("memref.load"), match("arith.mulf")], distance=2%s)'
)
OWN_SLOTS = stream(
    f"""%slot = arith.remui %k, %c2 : index
    %to = memref.subview %buf[%slot, 0] [1, 8] [1, 1] : memref<2x8xi32> to {LINE}
    {load("to", kind=LINE)}{fold("to", LINE)}""",
    alloc="%buf = memref.alloc() : memref<2x8xi32>",
)
BY_HAND = 'pipeline(match("scf.for"), stages=[match("linalg.copy"), match("linalg.generic")]%s)'
OWN_DMA = own_transfers.kernel(own_transfers.fetch() + own_transfers.wait() + own_transfers.fold())
AFFINE = PLAIN.replace(FOR, "affine.for %k = 0 to %rows {")
NO_RING = "the pipeline at line 1"


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("pointers.npy", np.int32([0, 2, 3, 9, 11, 12, 15]))  # no row is empty
    np.save("rows.npy", ints(15, 8))

    def run(source, schedule, *options, status=0):
        (tmp_path / "k.mlir").write_text(source)
        done = cli("check", "k.mlir", "-", *options, status=status, stdin=schedule)
        return json.loads(done.stdout) if "--json" in options else done.stdout + done.stderr

    return run


FORMS = {
    "mask": (MASKED_FETCH, PIPE),
    "masked write-back": (MASKED, PIPE),
    "row pointers": (RAGGED, ACROSS, *POINTERS),
    "affine": (AFFINE, PIPE.replace("scf.for", "affine.for")),
    "counted while": (COUNTED, WHILE),
    "sentinel": (SENTINEL, WHILE),
    "peel": (PLAIN, RING + "pipeline(k, peel=true)"),
    "unroll": (PLAIN, RING + 'pipeline(k, unroll=true, engine="dma")'),
    "no ring": (VALUES, STAGES % ""),
    "no ring, peeled": (VALUES, STAGES % ", peel=true"),
    "own slots": (OWN_SLOTS, BY_HAND % ""),
    "own transfers": (OWN_DMA, PIPE.replace('alloc")', 'alloc")[0]')),
}


@pytest.mark.parametrize(
    "form", [pytest.param(form, marks=[] if "peeled" in form else SLOW) for form in FORMS]
)
def test_a_right_kernel_passes_and_reaches_every_edge(check, form):
    report = check(*FORMS[form], "--json")
    assert report["passed"] and report["gaps"] == []
    assert report["trips"] and all({0, 1, 2, 3, 4} <= set(n) for n in report["trips"].values())


@SLOW
@pytest.mark.parametrize(
    "form, fault, words",
    [
        ("masked write-back", "a moved copy with no guard", "argument 2 with some zeros"),
        ("row pointers", "a cursor that stops at an empty row", "argument 2 with some elements"),
        ("no ring", "a queue one entry short", "result0 differs"),
        ("peel", "a steady state too long", "touches elements"),
        ("no ring, peeled", "a steady state too long", "touches elements"),
        ("unroll", "a steady state too long", "touches elements"),
        ("sentinel", "a slot too few", "has taken the slot over"),
        ("counted while", "a fetch past the end", "out of bounds"),
        ("affine", "a fetch past the end", "touches elements"),
        ("own transfers", "a slot too few", "has taken the slot over"),
    ],
)
def test_a_planted_fault_is_found(check, monkeypatch, form, fault, words):
    plant(monkeypatch, fault)
    text = " ".join(check(*FORMS[form], status=1).split())
    assert "FAULT with copies" in text and words in text


@SLOW
def test_too_few_slots_of_the_kernels_own(check, monkeypatch):
    plant(monkeypatch, "no test of own slots")
    assert "arg0 differs" in check(OWN_SLOTS, BY_HAND % ", distance=2", status=1)


@SLOW
@pytest.mark.parametrize("rows", [0, 1, 4, 8])
def test_a_peeled_loop_reports_its_whole_trip_count(check, rows):
    source = VALUES.replace("to %n", f"to %c{rows}")
    report = check(source, STAGES % ", unroll=true", "--json")
    assert report["trips"] == {NO_RING: [rows]} and report["gaps"] == []


@SLOW
def test_a_mask_that_is_given_and_never_skips_is_reported(check):
    text = check(MASKED_FETCH, PIPE, "--arg", "2=1", "--strict", status=1)
    assert "the condition of scf.if at k.mlir:" in text and "never false" in text


@SLOW
def test_links_that_are_lowered_into_a_cycle_are_skipped(check):
    np.save("links.npy", np.int32([1, 2, 4, 0, 5, 6, 7]))
    report = check(LINKED, WHILE, "--arg", "2=links.npy", "--shape", "7x8", "--json")
    assert report["passed"] and report["complete"] and report["skipped"]["reference_fault"]
    assert set(report["trips"]["buf"]) >= {0, 1, 2, 3, 4, 6}


@pytest.mark.parametrize("source, schedule", [(RAGGED, ACROSS), (LINKED, WHILE)], ids=["", "links"])
@SLOW
def test_it_says_how_to_give_row_pointers(check, source, schedule):
    assert "--arg 2=FILE.npy" in check(source, schedule, status=2)
