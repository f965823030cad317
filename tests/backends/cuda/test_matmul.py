"""The CUDA target: assembled by ptxas, and run in the simulator."""

import json
import re
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from helpers.commands import cli
from helpers.gpu import (
    CUDA,
    F16,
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
from helpers.planting import plant
from helpers.running import integers

import transform_interp as ti
from transform_interp.backends.cuda.simulator import batch
from transform_interp.backends.cuda.simulator.device import SimulatedQueue, Simulator
from transform_interp.backends.cuda.simulator.instructions import Work
from transform_interp.backends.cuda.simulator.parser import Fault
from transform_interp.runtime import native

F32 = ROOT / "schedules/matmul_cuda_f32.sched"
FUSED = ROOT / "kernels/matmul_f16_bias_relu.mlir"
# Aligned, ragged, odd, and with K shorter than the pipeline.
SIZES = [(64, 64, 192), (40, 72, 104), (33, 37, 67), (16, 8, 32), (1, 1, 1), (3, 5, 0), (0, 5, 3)]


@pytest.mark.parametrize("target, depth", [(CUDA, 5), ("cuda:sm_90", 3)])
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
def test_every_depth_at_every_kind_of_size(depth):
    assert_multiplies(runnable(bundled_small(depth)), SIZES)


def test_f32_without_tensor_cores(tmp_path):
    program = built(MATMUL, F32)
    ptxas_accepts(program, tmp_path)
    assert "cp.async.cg" in program.listing and "mma" not in program.listing
    assert_multiplies(runnable(program), [(128, 64, 64), (33, 67, 19)], np.float32)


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
    a[0, 20] = np.inf  # it stays in the slot that the last, short, step uses
    found = runnable(bundled_small(2))(a, b)
    assert np.isposinf(found[0]).all() and (found[1:] == 72).all()


def test_ldmatrix_has_no_bank_conflicts(monkeypatch):
    worst, original = [], batch.Batch._load_matrices

    def spy(self, instruction):
        rows = self.registers.address(instruction.operands[1])[self._lanes()].reshape(-1, 8)
        worst.append(min(len(set(banks)) for banks in rows // 16 % 8))
        original(self, instruction)

    monkeypatch.setattr(batch.Batch, "_load_matrices", spy)
    for params in ({"bk": 32, "bn": 128, "wn": 64}, {"bk": 64, "bn": 32}):
        assert_multiplies(on_gpu(F16, TENSOR_CORES, **{**SMALL, **params}), [(32, 128, 128)])
    assert set(worst) == {8}


def test_fragments_are_loaded_a_step_ahead():
    request = ti.api.read_request(F16, TENSOR_CORES, {**SMALL, "bk": 48}, None, CUDA)
    text = ti.api.build(replace(request, emit="llvm")).listing
    order = "".join(word[0] for word in re.findall(r"call .*nvvm\.(ldmatrix|mma)", text))
    assert order.startswith("ll" + "llmm" * 2 + "mm")


def fault_in(program, code):
    with pytest.raises(Fault) as caught:
        assert_multiplies(runnable(program, code.encode()), SIZES[:3])
    return str(caught.value)


NESTED = (
    MM
    + """i, j, outer = tile(mm, [32, 32, 80])
fuse(match("linalg.fill"), j)
k = tile(mm, [0, 0, 16])
a = stage(mm, 0, k)
b = stage(mm, 1, k)
map_blocks([i, j])
map_warps(tile(mm, [16, 16]))
tensor_core(mm)
multibuffer(a + b, 2)
pipeline(k)"""
)


@pytest.mark.parametrize("depth, barriers", [(1, 2), (2, 1), (4, 1), ("nested", 2)])
def test_removing_any_barrier_is_a_race(depth, barriers):
    program = built(F16, NESTED) if depth == "nested" else bundled_small(depth)
    found = list(re.finditer(r"bar\.sync\s+0;", program.listing))
    assert len(found) == barriers
    assert_multiplies(runnable(program), SIZES[:1])
    for barrier in found:
        code = program.listing[: barrier.start()] + program.listing[barrier.end() :]
        assert "race in shared memory" in fault_in(program, code)


@pytest.mark.parametrize("depth", [2, 3, 5])
def test_a_wait_count_that_is_too_high(depth):
    program = bundled_small(depth)
    code = re.sub(r"wait_group\s+\d+", f"wait_group {depth - 1}", program.listing)
    assert "is still copying to" in fault_in(program, code)


def test_check_finds_a_slot_too_few(monkeypatch):
    options = [str(F16), str(TENSOR_CORES), "--target", CUDA, "--json"]
    options += [word for pair in SMALL.items() for word in ("--set", "{}={}".format(*pair))]
    report = json.loads(cli("check", *options).stdout)
    assert report["passed"] and report["simulated"] and report["trips"]["a"] == [0, 1, 2, 3, 4, 5]
    plant(monkeypatch, "a slot too few")
    assert (
        "race in shared memory"
        in json.loads(cli("check", *options, status=1).stdout)["fault"]["message"]
    )


@pytest.mark.parametrize(
    "old, new, problem",
    [
        (r"cp\.async\.commit_group;", "wgmma.fence.sync.aligned;", "does not know wgmma.fence"),
        (r"mul\.wide\.s32", "mul.wide.sat.s32", "does not know mul.wide.sat"),
        (r"%tid\.x", "%laneid", "does not know the operand %laneid"),
        (r"(st\.global\.b32\s+\[%rd\d+)\]", r"\1+65536]", "out of bounds"),
        (r"(ldmatrix[^\[]*\[%r\d+)\]", r"\1+8]", "misaligned"),
    ],
)
def test_what_else_the_simulator_refuses(old, new, problem):
    program = bundled_small(3)
    assert problem in fault_in(program, re.sub(old, new, program.listing))


@pytest.mark.parametrize(
    "source, stage, engines",
    [
        (MATMUL, "stage(mm, 0, k)", ["cp.async", "cp.async"]),
        (MATMUL, "stage(mm, 0, k, order=[1, 0])", ["inline", "cp.async"]),
        (accumulating_matmul(k=30), "stage(mm, 0, k)", ["inline", "cp.async"]),
        (accumulating_matmul(k=30, n=30), "stage(mm, 0, k)", ["inline", "inline"]),
        (accumulating_matmul(element="i8"), "stage(mm, 0, k)", ["inline", "inline"]),
    ],
)
def test_a_ring_reports_the_engine_that_fills_it(source, stage, engines):
    schedule = MM + f"i, j, k = tile(mm, [8, 8, 8])\nmap_blocks([i, j])\na = {stage}\nb = stage(mm, 1, k)\nmultibuffer(a, 2)\nmultibuffer(b, 2)\npipeline(k)"  # fmt: skip
    program = built(source, schedule)
    assert [ring["engine"] for ring in program.describe_rings(None)] == engines
    assert ("cp.async" in program.listing) == ("cp.async.cg" in program.listing) == ("cp.async" in engines)  # fmt: skip


def test_with_no_driver_it_says_so():
    try:
        ti.runtime.loading.device_name(CUDA)
    except ti.Error as error:
        assert "`check` simulates" in str(error)
        assert "NVIDIA driver" in cli("run", str(F16), "--target", CUDA, status=1).stderr
    else:
        assert_multiplies(ti.compile(F16, TENSOR_CORES, target=CUDA), SIZES)


def test_a_cuda_export_in_format_1_loads():
    stored = ti.load(ROOT / "tests/stored/export_1_cuda")
    assert_multiplies(runnable(stored._program), [(17, 9, 20)], np.float32)


UPSTREAM = """
gpu.func @k(%a: memref<16x16xf16, 3>, %b: memref<16x8xf16, 3>, %c: memref<16x8xf32, 1>) kernel {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f16
  %sums = arith.constant dense<0.0> : vector<16x8xf32>
  %x = vector.transfer_read %a[%c0, %c0], %zero {in_bounds = [true, true]} : memref<16x16xf16, 3>, vector<16x16xf16>
  %y = vector.transfer_read %b[%c0, %c0], %zero {in_bounds = [true, true], permutation_map = affine_map<(k, n) -> (n, k)>} : memref<16x8xf16, 3>, vector<8x16xf16>
  %z = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]} %x, %y, %sums : vector<16x16xf16>, vector<8x16xf16> into vector<16x8xf32>
  vector.transfer_write %z, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x8xf32>, memref<16x8xf32, 1>
  gpu.return
}"""


def test_the_simulator_agrees_with_upstream_on_the_layout_of_fragments():
    """Our compiler and our simulator could share a mistake, so this PTX is MLIR's own."""
    source = UPSTREAM.replace("f16, 3>", "f16, #gpu.address_space<workgroup>>")
    passes = "convert-vector-to-gpu{use-nvgpu},convert-nvgpu-to-nvvm,lower-affine,convert-vector-to-llvm,gpu.module(convert-gpu-to-nvvm{use-bare-ptr-memref-call-conv}),canonicalize,reconcile-unrealized-casts,nvvm-attach-target{chip=sm_80 features=+ptx78},gpu-module-to-binary{format=isa}"  # fmt: skip
    command = [native.llvm_tool("mlir-opt"), f"--pass-pipeline=builtin.module({passes})"]
    printed = subprocess.run(command, input=f"gpu.module @m {{{source}}}", capture_output=True, text=True, check=True).stdout  # fmt: skip
    text = re.sub(r"\\(\w\w)", lambda code: chr(int(code[1], 16)), re.search('assembly = "(.*?)"', printed)[1])  # fmt: skip
    queue = SimulatedQueue(Simulator(text.replace("%laneid", "%tid.x").encode()))
    a, b, c = (
        integers(16, 16, dtype=np.float16),
        integers(16, 8, dtype=np.float16),
        queue.allocate(512),
    )
    parameters = [np.uint64(address).tobytes() for address in (0, 512, c)]
    block = batch.Batch(Work(queue.simulator.entries["k"], [], parameters, 32, 1024, queue.buffers), range(1))  # fmt: skip
    block.shared.data[:768] = np.frombuffer(a.tobytes() + b.tobytes(), np.uint8)
    block.run([])
    np.testing.assert_array_equal(queue.bytes_at(c, 512).view(np.float32).reshape(16, 8), a @ b)
