"""Matmuls for CUDA: assembled by ptxas, and run in the simulator."""

import re
from dataclasses import replace

import numpy as np
import pytest
from helpers.gpu import (
    CUDA,
    F16,
    SIZES,
    SMALL,
    TENSOR_CORES,
    assert_multiplies,
    built,
    bundled_small,
    on_gpu,
    ptxas_accepts,
    runnable,
)
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.paths import ROOT
from helpers.running import integers

import transform_interp as ti
from transform_interp.backends.cuda.simulator import accesses

F32 = ROOT / "schedules/matmul_cuda_f32.sched"
FUSED = ROOT / "kernels/matmul_f16_bias_relu.mlir"


@pytest.mark.parametrize("target, depth", [(CUDA, 5), ("cuda:sm_90", 3)])
@pytest.mark.slow
def test_the_bundled_schedule_assembles_without_spills(target, depth, tmp_path):
    program = built(F16, TENSOR_CORES, target, depth=depth)
    ptxas_accepts(program, tmp_path)
    assert program.device.steps[-1].shared_bytes == depth * 16384
    for word in ["cp.async.cg", "commit_group", "ldmatrix", "mma.sync.aligned.m16n8k16", f".target {target[5:]}"]:  # fmt: skip
        assert word in program.listing
    assert re.findall(r"wait_group\s+(\d+)", program.listing) == [str(depth - 2)]
    assert program.listing.count("bar.sync") == 1 and "ld.global.b32" not in program.listing
    assert_multiplies(runnable(program), [(136, 128, 200)])


@pytest.mark.parametrize("depth", [1, 2, 3, 4, 5])
@pytest.mark.slow
def test_every_depth_at_every_kind_of_size(depth):
    assert_multiplies(runnable(bundled_small(depth)), SIZES)


@pytest.mark.slow
def test_f32_without_tensor_cores(tmp_path):
    program = built(MATMUL, F32)
    ptxas_accepts(program, tmp_path)
    assert "cp.async.cg" in program.listing and "mma" not in program.listing
    assert_multiplies(runnable(program), [(128, 64, 64), (33, 67, 19)], np.float32)


@pytest.mark.slow
def test_bias_and_activation_stay_in_registers(tmp_path):
    program = built(FUSED, TENSOR_CORES)
    ptxas_accepts(program, tmp_path)
    assert [buffer.dtype for buffer in program.device.buffers] == [
        "float16",
        "float16",
        "float32",
        "float16",
    ]
    assert program.listing.count("bar.sync") == 1
    a, b, bias = integers(70, 40), integers(40, 136), integers(136)
    found = runnable(program)(a.astype(np.float16), b.astype(np.float16), bias)
    np.testing.assert_array_equal(found, np.maximum(a @ b + bias, 0))


def test_a_batch_dimension_is_not_padded():
    source = (ROOT / "kernels/batch_matmul.mlir").read_text()
    source = re.sub(
        r"(%[ab]: |dim %[ab], %c\d : )(!\w+|tensor<[?x]+f32>)", r"\1tensor<?x?x?xf16>", source
    )
    source = re.sub(
        r"ins\(%a, %b : [^)]*\)", "ins(%a, %b : tensor<?x?x?xf16>, tensor<?x?x?xf16>)", source
    )
    schedule = """mm = match("contraction")
    n, i, j, k = tile(mm, [1, 32, 32, 32])
    multibuffer(stage(mm, 0, k) + stage(mm, 1, k), 3)
    map_blocks([n, i, j])
    map_warps(tile(mm, [0, 16, 32]))
    tensor_core(mm)
    pipeline(k)"""
    program, a, b = built(source, schedule), integers(3, 33, 72), integers(3, 72, 40)
    assert program.device.steps[-1].shared_bytes == 3 * 2 * 32 * 32 * 2
    np.testing.assert_array_equal(
        runnable(program)(a.astype(np.float16), b.astype(np.float16)), a @ b
    )


def test_infinities_past_an_edge_do_not_reach_the_result():
    a, b = np.ones((16, 72), np.float16), np.ones((72, 16), np.float16)
    a[0, 20] = np.inf  # it stays in the slot that the last, partial tile uses
    found = runnable(bundled_small(2))(a, b)
    assert np.isposinf(found[0]).all() and (found[1:] == 72).all()


@pytest.mark.slow
def test_ldmatrix_has_no_bank_conflicts(monkeypatch):
    worst, original = [], accesses.load_matrices

    def spy(self, instruction):
        rows = self.registers.address(instruction.operands[1])[self.lanes()].reshape(-1, 8)
        worst.append(min(len(set(banks)) for banks in rows // 16 % 8))
        original(self, instruction)

    monkeypatch.setattr(accesses, "load_matrices", spy)
    for params in ({"bk": 32, "bn": 128, "wn": 64}, {"bk": 64, "bn": 32}):
        assert_multiplies(on_gpu(F16, TENSOR_CORES, **{**SMALL, **params}), [(32, 128, 128)])
    assert set(worst) == {8}


def test_the_next_fragments_are_loaded_before_a_multiply():
    request = ti.api.read_request(F16, TENSOR_CORES, {**SMALL, "bk": 48}, None, CUDA)
    text = ti.api.build(replace(request, emit="llvm")).listing
    order = "".join(word[0] for word in re.findall(r"call .*nvvm\.(ldmatrix|mma)", text))
    assert order.startswith("ll" + "llmm" * 2 + "mm")


@pytest.mark.parametrize(
    "source, stage, engines",
    [
        (MATMUL, "stage(mm, 0, k)", ["cp.async", "cp.async"]),
        (MATMUL, "stage(mm, 0, k, order=[1, 0])", ["cp.async", "cp.async"]),
        (accumulating_matmul(k=30), "stage(mm, 0, k, block=[0, 4])", ["cp.async", "cp.async"]),
        (
            accumulating_matmul(element="i8"),
            "stage(mm, 0, k, order=[1, 0])",
            ["inline", "cp.async"],
        ),
        (accumulating_matmul(k=30, n=30, element="i8"), "stage(mm, 0, k)", ["inline", "inline"]),
    ],
)
def test_a_ring_reports_the_engine_that_fills_it(source, stage, engines):
    schedule = MM + f"i, j, k = tile(mm, [8, 8, 8])\nmap_blocks([i, j])\na = {stage}\nb = stage(mm, 1, k)\nmultibuffer(a, 2)\nmultibuffer(b, 2)\npipeline(k)"  # fmt: skip
    program = built(source, schedule)
    assert [ring["engine"] for ring in program.describe_rings(None)] == engines
    assert ("cp.async" in program.listing) == ("cp.async.ca" in program.listing) == ("cp.async" in engines)  # fmt: skip
