"""`parallel`: threads with their own rings."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers.dma_model import NAMED, DmaModel
from helpers.kernel_text import function
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.running import checked, checked_matmul, integers, outputs, refusal, rings
from helpers.streams import LINE, fold, line, load, stream, stream_calls
from numpy.testing import assert_array_equal

import transform_interp as ti

STAGED = "j, k = tile(mm, [0, 4, 3])\nb = stage(mm, operand=1, at=k)\n"


@pytest.mark.parametrize("container", ["tensor", "memref"])
@pytest.mark.parametrize("engine", ["inline", "thread"])
@pytest.mark.parametrize("across", ["", ", across=j"])
def test_each_thread_has_its_own_ring(container, engine, across):
    schedule = f'{STAGED}parallel(j, 3)\nmultibuffer(b, 2)\npipeline(k, engine="{engine}"{across})'
    kernel = checked_matmul(
        schedule, accumulating_matmul(container), [(9, 400, 50), (2, 5, 4), (1, 0, 1)]
    )
    assert len(rings(kernel)) == 1 and kernel.ir.index("scf.parallel") < kernel.ir.index("xi8>")


def test_the_parallel_loop_itself_is_pipelined():
    head = "j = tile(mm, [0, 4])\nb = stage(mm, operand=1, at=j)\n"
    for order in ("parallel(j, 2)\nmultibuffer(b, 3)", "multibuffer(b, 3)\nparallel(j, 2)"):
        kernel = checked_matmul(f"{head}{order}\npipeline(j)", sizes=[(9, 400, 50), (1, 3, 2)])
        assert kernel.ir.index("scf.parallel") < kernel.ir.index("xi8>")
    assert "before pipeline" in str(
        refusal(MATMUL, f"{MM}{head}multibuffer(b, 2)\npipeline(j)\nparallel(j, 2)")
    )


@pytest.mark.parametrize("threads, ranges", [(2, 7), (3, 40)])
def test_each_range_runs_once_whichever_thread_takes_it(threads, ranges):
    head = "j = tile(mm, [0, 4])\nb = stage(mm, operand=1, at=j)\n"
    schedule = f"{head}parallel(j, {threads}, ranges={ranges})\nmultibuffer(b, 2)\npipeline(j)"
    sizes = [(9, 400, 50), (2, 9, 3), (1, 0, 1)]
    kernel = checked_matmul(schedule, accumulating_matmul("memref"), sizes)
    assert f"transform_interp.shared_by = {threads}" in kernel.ir
    assert "'ranges' must be" in str(refusal(MATMUL, f"{MM}{head}parallel(j, 2, ranges=0)"))


def test_a_scratch_buffer_from_outside_the_loop_is_copied():
    source = stream(load() + line("own") + fold(into="own", into_kind=LINE))
    kernel = checked(source, 'parallel(match("scf.for"), 4)', *stream_calls(counts=(0, 3, 5000)))
    assert kernel.ir.index("scf.parallel") < kernel.ir.index("memref.alloc")
    kept = stream(load() + line("own") + fold(into="own", into_kind=LINE), after=fold())
    assert "same memory" in str(refusal(kept, 'parallel(match("scf.for"), 4)'))


@pytest.mark.parametrize("threads", [1, 2])
def test_a_reduction_is_refused(threads):
    error = refusal(MATMUL, f"{MM}k = tile(mm, [0, 0, 4])\nparallel(k, {threads})")
    assert "split_reduction" in str(error) and "update: linalg.matmul" in str(error)


def test_nested_loops_and_concurrent_calls():
    kernel = checked_matmul("i, j = tile(mm, [4, 8])\nparallel(i, 2)\nparallel(j, 3)")
    a, b = integers(40, 9), integers(9, 70)
    with ThreadPoolExecutor(4) as threads:
        assert all(
            np.array_equal(c, a @ b) for c in threads.map(lambda _: kernel(a, b), range(200))
        )


def test_the_work_is_handed_to_threads():
    assert (
        "transform_interp_thread_submit"
        in ti.compile(MATMUL, MM + "parallel(tile(mm, [4]), 2)")._program.code.imports
    )
    assert not ti.compile(MATMUL, MM + "parallel(tile(mm, [4]), 1)")._program.code.imports


def test_threads_have_their_own_dma_tags():
    model = DmaModel()
    kernel = model.kernel(
        MATMUL, f"{MM}{STAGED}parallel(j, 3)\nmultibuffer(b, 2)\npipeline(k, {NAMED})"
    )
    a, b = integers(5, 20), integers(20, 40)
    assert np.array_equal(kernel(a, b), a @ b) and {entry[1] for entry in model.log} == set(
        range(6)
    )


def test_threads_share_a_loop_of_masked_stores():
    body = """%n = memref.dim %x, %c0 : m<?>; %ones = arith.constant dense<1.0> : vector<8xf32>
      scf.for %i = %c0 to %n step %c8 { %left = arith.subi %n, %i : index; %mask = vector.create_mask %left : vector<8xi1>
        vector.maskedstore %x[%i], %mask, %ones : m<?>, vector<8xi1>, vector<8xf32> }; return"""
    kernel = ti.compile(function("(%x: m<?>)", body), 'parallel(match("scf.for"), 2)')
    assert "scf.parallel" in kernel.ir
    assert_array_equal(outputs(kernel, integers(29))[0], np.ones(29))
