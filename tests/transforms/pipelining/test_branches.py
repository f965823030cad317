"""Copies under a condition, and assertions in a pipelined loop."""

import numpy as np
import pytest
from helpers.running import outputs, program_of, refusal
from helpers.streams import PIPE, RING, SRC, SUM, fold, load, stream, stream_calls, timeline

import transform_interp as ti
from transform_interp.tools.check.checked_kernel import CheckedKernel

slow = pytest.mark.slow
PICKS = "memref<?xindex>"
# %row is the row that iteration %k picks. One that does not exist is to be skipped.
PICK = f"%row = memref.load %picks[%k] : {PICKS}\n%keep = arith.cmpi ult, %row, %rows : index\n"
FETCH = load(index="row")
FORMS = {
    "one branch": f"scf.if %keep {{ {FETCH}{fold()} }}",
    "two branches": f"scf.if %keep {{ {FETCH} }}\nscf.if %keep {{ {fold()} }}",
    "nested": f"""%near = arith.cmpi slt, %row, %rows : index
        scf.if %near {{ scf.if %keep {{ {FETCH}{fold()} }} }}""",
    "else": f"""%skip = arith.cmpi uge, %row, %rows : index
        scf.if %skip {{ }} else {{ {FETCH}{fold()} }}""",
    "result": f"""%at = scf.if %keep -> index {{ {FETCH}{fold()} scf.yield %row : index }}
        else {{ scf.yield %row : index }}
        memref.store %at, %seen[] : memref<index>""",
}


def picking(body):
    seen = "%seen = memref.alloca() : memref<index>"
    return stream(PICK + body, before=seen, extra=f", %picks: {PICKS}")


def assert_folds_the_picked_rows(kernel):
    for total, rows in stream_calls():
        picks = np.array([1 << 40, 2, 0, -1, -1, 5, 1, 8, 77])[: len(rows)]
        found = outputs(kernel, total, rows, picks)[0]
        for pick in picks[(picks >= 0) & (picks < len(rows))]:
            total = 3 * total + rows[pick]
        np.testing.assert_array_equal(found, total)


@pytest.mark.parametrize("form", [pytest.param(f, marks=[slow] * (n > 1)) for n, f in enumerate(FORMS)])  # fmt: skip
def test_a_guarded_copy_runs_ahead_and_only_if_its_guard_holds(form):
    kernel = ti.compile(picking(FORMS[form]), PIPE)
    assert_folds_the_picked_rows(kernel)
    (call,) = stream_calls(np.array([0, 9, 1, 2]), counts=[4])
    assert timeline(kernel, *call) == "cuccuu"


@slow
@pytest.mark.parametrize("option", ['engine="thread"', 'engine="dma"', "peel=true", "unroll=true"])
def test_guarded_copies_with_each_engine_and_form(option):
    schedule = RING + f"pipeline(k, {option})"
    kernel = ti.compile(picking(FORMS["one branch"]), schedule, params={"depth": 3})
    assert_folds_the_picked_rows(kernel)
    assert [
        ring.ahead for ring in program_of(picking(FORMS["one branch"]), schedule, depth=3).rings
    ] == [2]


@slow
def test_nothing_is_prefetched_for_a_copy_that_its_guard_skips():
    source, schedule = picking(FORMS["else"]), RING + 'pipeline(k, engine="prefetch")'
    assert_folds_the_picked_rows(ti.compile(source, schedule))
    (call,) = stream_calls(np.array([0, 9, 1, 2]), counts=[4])
    checked = program_of(source, schedule, checking="as scheduled")  # it tests prefetches too
    assert "memref.prefetch" in checked.ir
    CheckedKernel(checked)(call)


@slow
def test_a_guarded_load_passes_its_value_on():
    body = f"""scf.if %keep {{
      %v = vector.load %src[%row, %c0] : {SRC}, vector<8xi32>
      vector.store %v, %buf[%c0] : {SUM}, vector<8xi32>
      {fold()} }}"""
    stages = '[match("vector.load"), match("linalg.generic")]'
    kernel = ti.compile(picking(body), f'pipeline(match("scf.for"), stages={stages}, distance=2)')
    assert_folds_the_picked_rows(kernel)
    assert kernel.ir.split("vector.store")[0].count("vector.load") == 2


def test_a_guard_that_the_loop_changes():
    change = f"memref.store %c0, %picks[%row] : {PICKS}"
    error = refusal(picking(f"scf.if %keep {{ {FETCH}{fold()}{change} }}"), PIPE)
    assert "memref.load" in str(error) and "may touch the same memory" in str(error)


def test_a_use_under_another_condition_than_the_copy():
    other = "%other = arith.cmpi ne, %k, %c1 : index\n"
    source = picking(f"scf.if %keep {{ {FETCH} }}\n{other}scf.if %other {{ {fold()} }}")
    assert "may read what it has not written" in str(refusal(source, PIPE))
    source = picking(f"scf.if %keep {{ {FETCH} }}\nscf.if %keep {{ }} else {{ {fold()} }}")
    assert "may read what it has not written" in str(refusal(source, PIPE))


@pytest.mark.parametrize("engine", ["inline", *(pytest.param(e, marks=slow) for e in ("thread", "dma"))])  # fmt: skip
def test_an_assertion_still_protects_the_copy_after_it(engine):
    source = picking(f'cf.assert %keep, "no such row"\n{FETCH}{fold()}')
    kernel = ti.compile(source, RING + f'pipeline(k, engine="{engine}")')
    ((total, rows),) = stream_calls(counts=[3])
    expected = ((total * 3 + rows[2]) * 3 + rows[0]) * 3 + rows[1]
    np.testing.assert_array_equal(outputs(kernel, total, rows, np.array([2, 0, 1]))[0], expected)
    with pytest.raises(ti.ExecutionError, match="no such row"):
        kernel(total, rows, np.array([2, 1 << 40, 1]))
    assert kernel.ir.split("linalg.generic")[0].count("cf.assert") == 2


@slow
def test_an_assertion_on_the_result_stays_with_the_compute():
    test = f"""%first = memref.load %sum[%c0] : {SUM}\n%limit = arith.constant 1000 : i32
    %small = arith.cmpi slt, %first, %limit : i32\ncf.assert %small, "too large"\n"""
    kernel = ti.compile(stream(test + load() + fold()), PIPE)
    total, rows = np.ones(8, np.int32), np.zeros((7, 8), np.int32)
    assert outputs(kernel, total, rows)[0][0] == 3**7
    with pytest.raises(ti.ExecutionError, match="too large"):
        kernel(total, np.zeros((8, 8), np.int32))
    assert kernel.ir.count("cf.assert") == 1 and kernel.ir.count("linalg.copy") == 2
