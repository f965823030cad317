"""`check` reaches each ring's edge trip counts, or says that it did not."""

import json

import numpy as np
import pytest
from helpers.commands import cli
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.planting import plant
from helpers.streams import PIPE, RING, SRC, fold, load, stream

EDGES = {0, 1, 2, 3, 4}  # the edge trip counts for a ring of depth 2
ROWS = stream(load() + fold())
LOADED_BOUND = stream(
    load() + fold(), before="%n = memref.load %count[] : memref<index>", extra=", %count: memref<index>"
).replace("to %rows", "to %n")  # fmt: skip
SPLIT_K = f"""{MM}parts, combine = split_reduction(mm, 2, 8)
k = tile(mm, [0, 0, 16])
b = stage(mm, operand=1, at=k)
multibuffer(b, 3)
pipeline(k)
"""


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(source, schedule, *options, status=0, text=False):
        (tmp_path / "k.mlir").write_text(source)
        files = ["k.mlir", *(["-"] if schedule else [])]
        options = options if text else (*options, "--json")
        output = cli("check", *files, *options, status=status, stdin=schedule).stdout
        return output if text else json.loads(output)

    return run


def wrapped_in(opening, closing):
    """The stream's loop inside other control flow."""
    return stream(load() + fold(), before=opening, after=closing)


def test_split_k_wraps_its_ring(check):
    report = check(MATMUL, SPLIT_K, "--strict")
    assert set(report["trips"]["b"]) >= {0, 1, 2, 3, 4, 5} and report["wrapped"] == {"b": True}


@pytest.mark.slow
def test_split_k_shows_a_slot_too_few(check, monkeypatch):
    plant(monkeypatch, "a slot too few")
    assert "taken the slot over" in check(MATMUL, SPLIT_K, status=1)["fault"]["message"]


WHILE = """%last = scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi slt, %i, %c2 : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%j: index):"""
CALLER = f"""func.func @f(%sum: memref<8xi32>, %src: {SRC}) {{
  call @stream(%sum, %src) : (memref<8xi32>, {SRC}) -> ()
  return
}}\n"""
HIDDEN = {
    "while": wrapped_in(WHILE, "%next = arith.addi %j, %c1 : index\nscf.yield %next : index }"),
    "deep": wrapped_in(
        "".join(f"scf.for %o{n} = %c0 to %c1 step %c1 {{\n" for n in range(7)), "}" * 7
    ),
    "callee": CALLER + ROWS.replace("func.func", "func.func private"),
    "shifted": stream(load() + fold(), before="%n = arith.shrui %rows, %c4 : index").replace(
        "to %rows", "to %n"
    ),
}


@pytest.mark.parametrize(
    "kind", ["while", *(pytest.param(kind, marks=pytest.mark.slow) for kind in list(HIDDEN)[1:])]
)
def test_trip_counts_are_observed_where_sizes_do_not_determine_them(check, kind):
    schedule = PIPE.replace('("scf.for")[0]', '("scf.for")[-1]')
    report = check(HIDDEN[kind], schedule, "--strict")
    assert set(report["trips"]["buf"]) >= EDGES and report["wrapped"]["buf"]


def test_a_bound_in_memory_is_lowered_and_the_sizes_grow_to_fit_it(check):
    report = check(LOADED_BOUND, PIPE, "--arg", "2=20")
    assert set(report["trips"]["buf"]) >= {*EDGES, 20} and report["wrapped"]["buf"]
    # With the first, small sizes, and with 0 rows and 1, the bound is past the end.
    assert report["skipped"]["reference_fault"] == 3 and report["complete"]


@pytest.mark.slow
def test_indices_in_an_array_shrink_with_the_sizes(check):
    body = f"%at = memref.load %picks[%k] : memref<?xindex>\n{load(index='at')}{fold()}"
    np.save("picks.npy", np.array([5, 0, 3, 1, 4, 2]))
    options = "--arg", "2=picks.npy", "--shape", "6x8", "--strict"
    report = check(stream(body, extra=", %picks: memref<?xindex>"), PIPE, *options)
    assert set(report["trips"]["buf"]) >= EDGES and report["skipped"]["reference_fault"]


def test_a_ring_that_never_wraps_is_reported(check):
    options = "--arg", "2=2", "--shape", "5x8", "--strict"
    text = check(LOADED_BOUND, PIPE, *options, status=1, text=True)
    for words in (
        "INCOMPLETE",
        "ring 'buf' never wrapped",
        "trip counts: 3, 4",
        "skipped 2 cases, because",
    ):
        assert words in text
    assert "none" not in text


@pytest.mark.slow
def test_a_file_keeps_its_shape_and_so_its_trip_count(check):
    np.save("src.npy", np.ones((3, 8), np.int32))
    report = check(ROWS, PIPE, "--arg", "1=src.npy")
    assert report["passed"] and not report["complete"]
    assert report["missing_trips"] == {"buf": [0, 1, 2, 4]}


@pytest.mark.slow
def test_an_integer_argument_is_raised_until_the_ring_wraps(check):
    source = stream(load() + fold(), extra=", %n: index").replace("to %rows", "to %n")
    assert check(source, PIPE, "--arg", "2=1", "--strict")["trips"] == {"buf": sorted(EDGES)}


@pytest.mark.slow
def test_a_ring_whose_loop_is_unrolled_is_still_seen_to_wrap(check):
    report = check(ROWS.replace("to %rows", "to %c4"), RING + "unroll(k, 4)", "--strict")
    assert report["wrapped"] == {"buf": True}


@pytest.mark.slow
def test_a_ring_wraps_across_an_outer_loop(check):
    schedule = f"""{MM}i, k = tile(mm, [4, 0, 4])
    b = stage(mm, operand=1, at=k)
    multibuffer(b, 3)
    pipeline(k, across=i)"""
    report = check(accumulating_matmul(k=8), schedule, "--strict")
    assert report["trips"] == {"b": [2]} and report["wrapped"]["b"]


@pytest.mark.slow
def test_cases_that_are_too_large_are_counted(check):
    schedule = (
        f"{MM}k = tile(mm, [0, 0, 100000000])\nb = stage(mm, operand=1, at=k)\nmultibuffer(b, 1)"
    )
    report = check(MATMUL, schedule)
    assert report["skipped"]["too_large"] and report["missing_trips"] == {"b": [2, 3]}
    assert any("too large" in gap for gap in report["gaps"])


def test_with_no_schedule_nothing_is_compared(check):
    text = check(ROWS, None, text=True)
    assert "results are not compared" in text and "only bounds are checked" in text


@pytest.mark.slow
def test_a_result_that_is_all_nan_proves_nothing(check):
    report = check(MATMUL.replace("0.0 : f32", "0x7FC00000 : f32"), MM + "tile(mm, [4])")
    assert report["gaps"] == ["result0 had no finite element, so comparing it shows little"]


DMA = RING + 'pipeline(k, engine="dma"%s)'
NAMED = ', start="elsewhere_start", wait="elsewhere_wait"'


@pytest.mark.parametrize(
    "fault, functions, words",
    [
        ("a DMA wait for the wrong tag", NAMED, "never awaited"),
        pytest.param("DMA rows that are too short", "", "1 element more", marks=pytest.mark.slow),
        pytest.param("a DMA wait that counts one", "", "7 elements fewer", marks=pytest.mark.slow),
    ],
)
def test_the_dma_engine_is_lowered_and_run(check, monkeypatch, fault, functions, words):
    assert check(ROWS, DMA % functions, "--strict")["dma_modelled"]
    plant(monkeypatch, fault)
    found = check(ROWS, DMA % functions, status=1)["fault"]
    assert found["landing"] == "as scheduled" and words in found["message"]


@pytest.mark.slow
def test_a_slot_that_a_users_pass_has_folded_is_no_fault(check):
    staged = "k = tile(mm, [0, 0, 4])\nmultibuffer(stage(mm, operand=0, at=k), 2)\npipeline(k)\n"
    assert check(MATMUL, MM + staged + 'bufferize()\nrun_pass("canonicalize,cse")')["passed"]
