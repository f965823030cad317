"""The simulator runs Triton's PTX as it is, and finds the faults that are planted in it."""

import re
import sys

import ml_dtypes
import numpy as np
import pytest
from helpers.running import integers

from transform_interp.runtime.gpu.device import SimulatedFault

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs Triton")]
SIZES = ("i32",) * 3


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    from helpers import triton_kernels

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRITON_CACHE_DIR", str(tmp_path_factory.mktemp("triton")))
        yield triton_kernels


def multiply(kernels, kernel, blocks, m, n, k, edit=None, dtypes=(np.float16, np.float32), transposed=False):  # fmt: skip
    """`edit` changes the PTX first."""
    a, b, ptx = integers(m, k), integers(k, n), kernel.asm["ptx"]
    if edit is not None:
        ptx = edit(ptx)
        assert ptx != kernel.asm["ptx"]
    arrays = [np.ascontiguousarray(x.T if transposed else x, dtypes[0]) for x in (a, b)]
    scalars = [k] if kernel.name == "matmul_specialized" else [m, n, k]
    found = kernels.simulate(kernel, blocks, [*arrays, np.full((m, n), np.nan, dtypes[1])], scalars, ptx)  # fmt: skip
    np.testing.assert_array_equal(found, (a @ b).astype(dtypes[1]))
    return ptx


def with_copies(kernels, edit=None, chip=90, tile=(64, 32, 32), transposed=False, element="fp16"):
    (bm, bn, bk), types = tile, (f"*{element}", f"*{element}", "*fp32", *SIZES)
    kernel = kernels.compiled(kernels.matmul, chip, types, bm // 16, BM=bm, BN=bn, BK=bk, TRANSPOSED=transposed)  # fmt: skip
    dtypes = np.float16 if element == "fp16" else ml_dtypes.bfloat16, np.float32
    return multiply(kernels, kernel, 4, bm + 16, bn + 16, 5 * bk + 16, edit, dtypes, transposed)


def with_tma(kernels, edit=None, tile=(64, 32, 64)):
    bm, bn, bk = tile
    types = tuple(kernels.descriptor("fp16", *box) for box in ((bm, bk), (bk, bn), (bm, bn)))
    kernel = kernels.compiled(kernels.matmul_tma, 90, types + SIZES, bm // 16, BM=bm, BN=bn, BK=bk)
    return multiply(kernels, kernel, 2, 2 * bm + 16, bn + 16, 7 * bk - 16, edit, [np.float16] * 2)


def with_producer(kernels, edit=None):
    types = tuple(kernels.descriptor("fp16", rows, 32, swizzle=64) for rows in (128, 32, 128))
    kernel = kernels.compiled(kernels.matmul_specialized, 90, (*types, "i32"), 8)
    return multiply(kernels, kernel, 2, 200, 24, 208, edit, [np.float16] * 2)


@pytest.mark.parametrize("transposed", [False, True])
def test_a_matmul_with_mma(kernels, transposed):
    ptx = with_copies(kernels, chip=80, transposed=transposed)
    assert all(word in ptx for word in ("cp.async.cg", "ldmatrix", "mma.sync"))


@pytest.mark.parametrize(
    "tile, transposed, element",
    [
        ((64, 32, 32), False, "fp16"),
        ((64, 16, 16), False, "bf16"),
        ((128, 128, 64), False, "fp16"),
        ((64, 16, 16), True, "fp16"),
        ((128, 64, 64), True, "bf16"),
    ],
)
def test_a_matmul_with_wgmma(kernels, tile, transposed, element):
    """These have both majors of both operands, and each swizzle."""
    ptx = with_copies(kernels, tile=tile, transposed=transposed, element=element)
    assert "cp.async.cg" in ptx and re.search(rf"wgmma.* {int(transposed)}, {int(not transposed)};", ptx)  # fmt: skip


@pytest.mark.parametrize("tile", [(64, 32, 64), (128, 128, 16)])
def test_a_persistent_matmul_with_tma(kernels, tile):
    ptx = with_tma(kernels, tile=tile)
    assert all(word in ptx for word in ("wgmma", "complete_tx", "bulk_group"))


def test_a_matmul_with_a_producer_warp(kernels):
    assert "setmaxnreg" in with_producer(kernels)


@pytest.mark.parametrize("box", [(64,), (8, 4), (2, 8, 8), (2, 2, 8, 16), (2, 2, 2, 4, 32)])
def test_boxes_of_each_rank(kernels, box):
    types = (*[kernels.descriptor("fp32", *box)] * 2, "u32")
    kernel = kernels.compiled(kernels.copy_box, 90, types, BOX=box)
    source = np.random.default_rng(0).random(box, np.float32)
    expected = np.pad(source, [(0, 1)] * (len(box) - 1) + [(0, 0)])[(slice(1, None),) * (len(box) - 1)]  # fmt: skip
    found = kernels.simulate(kernel, 1, [source, np.zeros_like(source)], [1])
    np.testing.assert_array_equal(found, expected + 1)


@pytest.mark.parametrize("chip, warps, causal", [(80, 4, True), (90, 4, True), (90, 8, False)])
def test_flash_attention(kernels, chip, warps, causal):
    tokens, depth, rows, types = 144, 8 * warps, 16 * warps, (*["*fp16"] * 4, "i32", "fp32")
    kernel = kernels.compiled(kernels.attention, chip, types, warps, BM=rows, BN=32, D=depth, CAUSAL=causal)  # fmt: skip
    assert "shfl.sync" in kernel.asm["ptx"] and ("wgmma" in kernel.asm["ptx"]) == (chip == 90)
    q, k, v = np.random.default_rng(0).standard_normal((3, tokens, depth)).astype(np.float16)
    found = kernels.simulate(kernel, -(-tokens // rows), [q, k, v, 0 * q], [tokens, 0.25])
    weights = np.exp2(q.astype(float) @ k.T / 4)
    weights = np.tril(weights) if causal else weights
    np.testing.assert_allclose(found, weights @ v / weights.sum(1)[:, None], atol=2e-3)


@pytest.mark.parametrize("dtype, rows, columns", [("i32", 4, 128), ("fp32", 2, 512), ("fp32", 32, 16)])  # fmt: skip
def test_scans_and_reductions(kernels, dtype, rows, columns):
    kernel = kernels.compiled(kernels.row_sums, 80, (f"*{dtype}",) * 2, ROWS=rows, COLUMNS=columns)
    x = np.random.default_rng(0).integers(-999, 999, (rows, columns)).astype(dtype[0] + "4")
    found = kernels.simulate(kernel, 1, [x, 0 * x], [])
    np.testing.assert_array_equal(found, x.cumsum(1) - x.max(1)[:, None])


def replaced(old, new=""):
    return lambda ptx: re.sub(old, new, ptx)


def released_before_the_wait(ptx):
    wait = "wgmma.wait_group.sync.aligned 0;"
    return re.sub(r"mbarrier\.arrive\.shared[^;]*;", rf"\g<0> {wait}", ptx.replace(wait, ""))


def other_parity(which):
    def edit(ptx):
        wait = list(re.finditer(r"(mbarrier\.try_wait[^;]*, )(%r\d+);", ptx))[which]
        flipped = f"{{ .reg .b32 other; xor.b32 other, {wait[2]}, 1; {wait[1]} other; }}"
        return ptx[: wait.start()] + flipped + ptx[wait.end() :]

    return edit


BYTES = r"(expect_tx[^;]*, )(\d+);"
FAULTS = {
    "a wgmma too many in flight": (with_tma, replaced(r"(wgmma.wait_group\S*) 1", r"\1 2"), "a wgmma of warpgroup 0 .* may still be reading"),
    "the same under cp.async": (with_copies, replaced(r"(wgmma.wait_group\S*) 1", r"\1 2"), "a wgmma of warpgroup 0 .* may still be reading"),
    "a slot released early": (with_producer, released_before_the_wait, "writes .* a wgmma of warpgroup"),
    "a slot never released": (with_producer, replaced(r"@\S+ mbarrier\.arrive\.shared[^;]*;"), "deadlock .* phase 0 of the mbarrier .* lacks 1 of 1 arrivals"),
    "the other phase": (with_tma, other_parity(0), "wrong phase"),
    "the producer's other phase": (with_producer, other_parity(0), "deadlock|wrong phase"),
    "the consumers' other phase": (with_producer, other_parity(1), "deadlock|wrong phase|a TMA load .* may still be writing"),
    "too many bytes expected": (with_tma, replaced(BYTES, lambda m: f"{m[1]}{int(m[2]) + 16};"), "deadlock .* 0 of 1 arrivals and 16 bytes"),
    "too few bytes expected": (with_tma, replaced(BYTES, lambda m: f"{m[1]}{int(m[2]) - 16};"), "16 more bytes than it expects"),
    "one operand's bytes expected": (with_tma, replaced(BYTES, r"\g<1>8192;"), "may count towards phase 0 or 1"),
    "no wait for the loads": (with_tma, replaced(r"mbarrier\.try_wait[^;]*;", "mov.pred complete, 1;"), "a TMA load .* may still be writing"),
    "no wait for the copies": (with_copies, replaced(r"cp\.async\.wait_group\s+2;"), "is still copying to"),
    "no wait for the sums": (with_tma, replaced(r"wgmma\.wait_group\S* 0;"), "reads a register of the wgmma"),
    "no wait for the last store": (with_tma, replaced(r"cp\.async\.bulk\.wait_group\s+0;"), "ends with a TMA transfer in flight"),
    "no wait between stores": (with_tma, replaced(r"cp\.async\.bulk\.wait_group\.read\s+0;"), "a TMA store by thread 0 .* may still be reading"),
    "no proxy fence before a store": (with_tma, replaced(r"fence\.proxy\S*;"), "no fence.proxy.async"),
    "no proxy fence before wgmma": (with_copies, replaced(r"fence\.proxy\S*;"), "no fence.proxy.async"),
    "a proxy fence for global memory": (with_copies, replaced(r"async\.shared::cta;", "async.global;"), "no fence.proxy.async"),
    "no wgmma.fence": (with_tma, replaced(r"wgmma\.fence\S*;"), "needs a wgmma.fence"),
    "no barrier after init": (with_tma, replaced(r"bar\.sync\s+0;"), "may not be initialized"),
    "too many registers": (with_producer, replaced(r"(setmaxnreg\.dec\S*\s+)\d+", r"\g<1>64"), "deadlock .* more registers"),
}  # fmt: skip


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault(kernels, fault):
    run, edit, message = FAULTS[fault]
    with pytest.raises(SimulatedFault, match=message):
        run(kernels, edit)


@pytest.mark.parametrize("run", [with_copies, with_tma])
def test_descriptors_of_the_wrong_swizzle_give_wrong_numbers(kernels, run):
    """The two top bits of the constant half of a descriptor say the swizzle: here, 32 bytes."""
    edit = replaced(
        r"(or\.b64[^;]*, )(-?\d{18,});", lambda m: f"{m[1]}{int(m[2]) % 2**62 - 2**62};"
    )
    with pytest.raises(AssertionError, match="not equal"):
        run(kernels, edit)
