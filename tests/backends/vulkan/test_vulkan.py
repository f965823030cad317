"""The Vulkan target, on a real driver."""

import gc
import json
import os
import re
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from helpers.commands import cli, tool
from helpers.gpu import assert_multiplies, built, need_vulkan, on_gpu
from helpers.kernel_text import generic
from helpers.kernels import MATMUL, MM
from helpers.paths import ROOT
from helpers.running import integers

import transform_interp as ti
from transform_interp import api
from transform_interp.backends.vulkan import device
from transform_interp.tools.check.check import run_check
from transform_interp.tools.measure import timing
from transform_interp.tools.measure.run import RunOptions

SCHEDULE = ROOT / "schedules/matmul_vulkan.sched"
FILES = str(ROOT / "kernels/matmul.mlir"), str(SCHEDULE), "--target", "vulkan"


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_the_bundled_schedule(depth):
    kernel = on_gpu(MATMUL, SCHEDULE, "vulkan", depth=depth)
    assert_multiplies(
        kernel, [(64, 32, 64), (37, 70, 45), (1, 1, 1), (5, 3, 0), (0, 3, 2)], np.float32
    )


def test_spirv_is_valid_and_has_its_rings_in_workgroup_memory(tmp_path):
    cli("apply", *FILES, "--set", "depth=3", "--emit", "spirv", "-o", str(tmp_path / "k.spv"))
    subprocess.run([tool("spirv-val"), "--target-env", "vulkan1.1", tmp_path / "k.spv"], check=True)
    text = cli("apply", *FILES, "--set", "depth=3", "--emit", "spirv").stdout
    assert f"array<{3 * 32 * 8} x f32>)>, Workgroup>" in text and text.count("ControlBarrier") == 1
    assert "has no --emit ptx" in cli("apply", *FILES, "--emit", "ptx", status=2).stderr


@pytest.mark.slow
def test_run_and_tune(monkeypatch):
    need_vulkan()
    monkeypatch.setattr(
        "transform_interp.tools.tune.final_comparison._CONFIRMING_REPEATS", 2
    )  # each opens the device
    shapes = ["--shape", "40x20", "--shape", "20x33", "--json"]
    assert json.loads(cli("run", *FILES, *shapes).stdout)["matches"]
    schedule = MM + "param rows = 8 in {8}\nmap_blocks(tile(mm, [rows, 8]))"
    assert ti.tune(MATMUL, schedule, target="vulkan", shapes=[(9, 9), (9, 9)]).best.status == "ok"


def test_check_runs_the_edge_sizes():
    need_vulkan()
    program = replace(api.read_request(*FILES[:2], None, None, "vulkan"), checking="as scheduled")
    builds = {"as scheduled": api.build(program)}
    report = run_check(
        builds, api.build(program.unscheduled()), RunOptions([], [], 0, (None, None), 60)
    )
    assert report["passed"] and report["trips"]["a"] == [0, 1, 2, 3, 4]


def test_more_blocks_than_one_axis_takes():
    source = "func.func @f(%x: memref<?xi32>) {\n linalg.add ins(%x, %x : memref<?xi32>, memref<?xi32>) outs(%x : memref<?xi32>)\n return }"  # fmt: skip
    schedule = 'op = match("linalg.add")\nmap_blocks(tile(op, [1]))\nmap_threads(tile(op, [1]))'
    x = np.arange(70_001, dtype=np.int32)
    on_gpu(source, schedule, "vulkan")(x)
    np.testing.assert_array_equal(x, 2 * np.arange(70_001))


def test_a_barrier_orders_storage_buffers_too():
    listing = built(MATMUL, SCHEDULE, "vulkan").listing
    assert "coherent" in re.search(r".*bind\(0, 2\).*", listing)[0]
    barriers = re.findall("spirv.ControlBarrier.*", listing)
    assert barriers and all("UniformMemory" in b and "WorkgroupMemory" in b for b in barriers)


@pytest.mark.parametrize("shape", [(3, 1, 70_000), (2, 300, 301), (1, 40_000, 2), (2, 0, 5)])
def test_a_long_reduction_is_right_and_in_order(shape):
    body = (
        "%c = arith.constant 3 : i32\n%t = arith.muli %v1, %c : i32\n%y = arith.addi %t, %v0 : i32"
    )
    source = generic(["i, j, k", "i"], "prr", ["?x?x?xi32", "?xi32"], body)
    x = integers(*shape, dtype=np.int32)
    powers = np.cumprod(np.full(x[0].size, 3, np.uint64))[::-1] * np.uint64(pow(3, -1, 2**64))
    expected = (x.reshape(len(x), -1).astype(np.uint64) @ powers).astype(np.int32)
    found = on_gpu(source, None, "vulkan")(x, np.zeros(len(x), np.int32))
    np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize("staged", ["", "stage(mm, 0, k)"])
def test_loops_that_the_driver_cuts_short_raise(staged):
    schedule = MM + f"i, j, k = tile(mm, [2, 2, 16])\nmap_blocks([i, j])\nmap_threads(tile(mm, [1, 1]))\n{staged}"  # fmt: skip
    kernel, a = on_gpu(MATMUL, schedule, "vulkan"), np.ones((2, 70_000), np.float32)
    try:
        assert (kernel(a, a.T) == 70_000).all()
    except ti.ExecutionError as error:
        assert "after 65,535 iterations" in str(error) and "linalg.matmul" in str(error)
    assert_multiplies(kernel, [(3, 3, 10_000)], np.float32)


def test_a_constant_is_uploaded_once(monkeypatch):
    source = "func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {\n%c = arith.constant dense<[7.0, 9.0]> : tensor<2xf32>\n%y = arith.addf %x, %c : tensor<2xf32>\nreturn %y : tensor<2xf32> }"  # fmt: skip
    kernel, uploads, upload = on_gpu(source, None, "vulkan"), [], device._VulkanQueue.upload
    monkeypatch.setattr(device._VulkanQueue, "upload", lambda queue, data, to: (uploads.append(data.tolist()), upload(queue, data, to)))  # fmt: skip
    for _ in range(2):
        assert kernel(np.float32([1, 2])).tolist() == [8, 11]
    assert uploads.count([7, 9]) == 1


def test_a_device_with_little_shared_memory_fails_only_that_trial(monkeypatch):
    need_vulkan()
    limits = device._open(os.getpid())[1].limits
    monkeypatch.setitem(limits, "max-compute-workgroup-storage-size", 4096)
    program, a = built(MATMUL, SCHEDULE, "vulkan", depth=4), integers(9, 9)
    cases = [([a.shape] * 2, [a, a], {"result0": a @ a})]
    failure = timing._time_in_fork(
        [program], cases, timing.TimingRules((1, 1), 0, False, (None, None))
    )
    gc.enable()
    assert failure.status == "failed" and "shared memory, but this GPU has 4,096" in failure.reason


def test_jit_specializes_for_vulkan():
    need_vulkan()
    matmul, a = ti.jit(MATMUL, SCHEDULE, target="vulkan", specialize="always"), integers(37, 37)
    np.testing.assert_array_equal(matmul(a, a), a @ a)
