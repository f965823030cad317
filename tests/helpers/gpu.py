"""Runs GPU kernels: CUDA's in the simulator, and Vulkan's on a real driver."""

import importlib.util
import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import transform_interp as ti
from helpers.commands import tool
from helpers.paths import ROOT
from helpers.running import integers
from transform_interp import api
from transform_interp.backends.cuda.simulator.device import Simulator
from transform_interp.runtime.loading import device_name, kernel_of

CUDA = "cuda:sm_80"
F16 = ROOT / "kernels/matmul_f16.mlir"
TENSOR_CORES = ROOT / "schedules/matmul_cuda.sched"
SMALL = {"bm": 32, "bn": 32, "wm": 16, "wn": 16, "group": 2}
both = pytest.mark.parametrize("target", [CUDA, "vulkan"])


def need_vulkan():
    try:
        device_name("vulkan")
    except ti.Error as error:
        (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)(str(error))


def ptxas():
    spec = importlib.util.find_spec("nvidia")
    found = [p for f in (spec.submodule_search_locations if spec else []) for p in Path(f).glob("cuda_nvcc/bin/ptxas")]  # fmt: skip
    return shutil.which("ptxas") or next(iter(found), None) or tool("ptxas")


def ptxas_accepts(program, folder):
    """And with no spills."""
    (folder / "k.ptx").write_bytes(program.device.code)
    command = [ptxas(), "-v", f"-arch={program.device.target[5:]}", "k.ptx", "-o", "k.cubin"]
    said = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stderr
    assert set(re.findall(r"(\d+) bytes (?:spill|stack)", said)) == {"0"}


def built(source, schedule, target=CUDA, **params):
    return api.build(api.read_request(source, schedule or None, params, None, target))


def runnable(program, code=None):
    if program.device.target == "vulkan":
        need_vulkan()
        return kernel_of(program)
    return kernel_of(program, device=Simulator(code or program.device.code))


def on_gpu(source, schedule, target=CUDA, **params):
    return runnable(built(source, schedule, target, **params))


@cache
def bundled_small(depth):
    return built(F16, TENSOR_CORES, depth=depth, **SMALL)


def assert_multiplies(kernel, sizes, dtype=np.float16):
    for m, n, k in sizes:
        a, b = integers(m, k), integers(k, n)
        np.testing.assert_array_equal(
            kernel(a.astype(dtype), b.astype(dtype)), a @ b, str((m, n, k))
        )


def refused(source, schedule, target=CUDA, **params):
    with pytest.raises((ti.ScheduleError, ti.KernelError)) as caught:
        ti.compile(source, schedule or None, target=target, params=params)
    assert "internal error" not in str(caught.value) and "crashed" not in str(caught.value)
    return caught.value
