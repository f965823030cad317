"""Kernels that start their own transfers run on the CPU, and on the model of `check`."""

import numpy as np
import pytest
from helpers.own_transfers import (
    SHARED,
    TOKEN,
    assert_computes,
    await_group,
    commit,
    copy,
    fetch,
    fold,
    folded,
    kernel,
    on_model,
    wait,
)
from helpers.running import integers

import transform_interp as ti
from transform_interp.tools.check.checked_kernel import Fault

STRIDED = "memref.dma_start %x[%c0, %k], %a[%c0], {}, %tag[%c0], {} : m<?x4>, {}, memref<2xi32>\n"
COLUMNS = "scf.for %k = %c0 to %c4 step %c1"


def arrays(rows=5):
    return np.zeros(4, np.float32), integers(rows, 4), integers(rows, 4)


@pytest.mark.slow
def test_affine_transfers():
    body = fetch("%a[0]", "%x[symbol(%n) - 1 - %k, 0]", "%tag[%k mod 2]", op="affine")
    body += wait("%tag[%k mod 2]", op="affine") + fold()
    source = kernel(body, loop="affine.for %k = 0 to %n")
    assert_computes(source, expected=lambda x, y: (folded(x[::-1]), y))


@pytest.mark.slow
def test_the_stride_is_on_the_side_of_the_slower_memory():
    back = "memref.dma_start %a[%c0], %y[%c1, %k], %c4, %tag[%c0], %c4, %c1 : m<4, 1>, m<?x4>, memref<2xi32>\n"
    source = kernel(STRIDED.format("%c4", "%c4, %c1", "m<4, 1>") + wait() + fold() + back + wait(), loop=COLUMNS)  # fmt: skip
    assert_computes(source, "", lambda x, y: (folded(x[:4].T), [y[0], *x[:4]]), counts=[5])
    with pytest.raises(ti.ExecutionError, match="out of bounds"):
        ti.compile(source)(*arrays(3))


@pytest.mark.slow
def test_the_last_chunk_may_be_short():
    body = STRIDED.format("%c4", "%c8, %c3", "m<4, 1>") + wait() + fold()
    source = kernel(body, loop="scf.for %k = %c0 to %c1 step %c1")
    assert_computes(source, "", lambda x, y: (x.flat[[0, 1, 2, 8]], y), counts=[3])


def test_a_stride_within_one_memory_space_is_refused():
    source = kernel(STRIDED.format("%c4", "%c4, %c1", "m<4>") + wait(), tile="m<4>", loop=COLUMNS)
    with pytest.raises(ti.KernelError, match=r"(?s)both are in the same space.*dma_start"):
        ti.compile(source)


def test_a_short_source_is_padded_with_zeros():
    body = "%some = arith.remui %k, %c4 : index\n" + copy(count="4, %some") + await_group("%t")
    source = kernel(body + fold(tile=SHARED), tile=SHARED)

    def expected(x, y):
        return folded(x * (np.arange(4) < np.arange(len(x))[:, None] % 4)), y

    assert_computes(source, "", expected, counts=[7])


@pytest.mark.slow
def test_tokens_pass_through_loops_and_more_than_the_destination_holds_is_a_fault():
    first = copy("%t0", at="%x[%c0, %c0]") + commit("%g0", "%t0")
    loop = f"%last = scf.for %k = %c1 to %n step %c1 iter_args(%before = %g0) -> {TOKEN}"
    body = await_group("%before") + fold(tile=SHARED) + copy(count="4, %c4") + commit()
    after = await_group("%last") + fold(tile=SHARED)
    source = kernel(f"{body}scf.yield %g : {TOKEN}", first, after, SHARED, loop)
    assert_computes(source, counts=[1, 4])
    with pytest.raises(ti.ExecutionError):
        ti.compile(source.replace("4, %c4 :", "4, %c8 :"))(*arrays())


@pytest.mark.slow
@pytest.mark.parametrize(
    "body, words",
    [
        (fetch() + fold(), "never awaited"),
        (fetch() + wait("%tag[%c1]") + fold(), "4 elements more"),
        (fetch() + fetch("%b[%c0]") + wait() + fold(), "used again while a transfer is in flight"),
        (copy() + commit() + await_group(left=1) + fold(tile=SHARED), "numGroups too large"),
    ],
)
def test_the_model_finds_a_kernels_own_mistakes(body, words):
    source = kernel(body, **({"tile": SHARED} if "nvgpu" in body else {}))
    with pytest.raises(Fault, match=words):
        on_model(source)(*arrays())


@pytest.mark.slow
def test_on_the_model_a_use_before_the_wait_reads_poison():
    assert np.isnan(on_model(kernel(fetch() + fold() + wait()))(*arrays())[0]).all()
