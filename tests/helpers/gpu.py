"""Runs GPU kernels: CUDA's in the simulator, and Vulkan's on a real driver."""

import importlib.util
import os
import re
import shutil
import subprocess
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import transform_interp as ti
from helpers.commands import tool
from helpers.kernels import MM
from helpers.paths import ROOT
from helpers.running import integers
from transform_interp import api
from transform_interp.backends.backend import backend_of, kernel_of

CUDA = "cuda:sm_80"
F16 = ROOT / "kernels/matmul_f16.mlir"
TENSOR_CORES = ROOT / "schedules/matmul_cuda.sched"
SMALL = {"bm": 32, "bn": 32, "wm": 16, "wn": 16, "group": 2}
both = pytest.mark.parametrize("target", [CUDA, "vulkan"])


def need_vulkan():
    try:
        backend_of(api.find_target("vulkan")).device_name()
    except ti.Error as error:
        (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)(str(error))


def ptxas():
    spec = importlib.util.find_spec("nvidia")
    found = [p for f in (spec.submodule_search_locations if spec else []) for p in Path(f).glob("cuda_nvcc/bin/ptxas")]  # fmt: skip
    return shutil.which("ptxas") or next(iter(found), None) or tool("ptxas")


def ptxas_accepts(program, folder):
    """Asserts that ptxas assembles the program, spills no registers and serializes no wgmma."""
    (folder / "k.ptx").write_bytes(program.device.code)
    command = [ptxas(), "-v", f"-arch={program.target.name[5:]}", "k.ptx", "-o", "k.cubin"]
    report = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stderr
    assert set(re.findall(r"(\d+) bytes (?:spill|stack)", report)) == {"0"}
    assert "Performance Loss" not in report and "warning" not in report, report


def built(source, schedule, target=CUDA, **params):
    return api.build(api.read_request(source, schedule or None, params, None, target))


def runnable(program, code=None):
    if program.target.name == "vulkan":
        need_vulkan()
        return kernel_of(program)
    if code is not None:
        program = replace(program, device=replace(program.device, code=code))
    return kernel_of(program, simulate=True)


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


# Aligned, ragged, odd, and with K shorter than the pipeline.
SIZES = [(64, 64, 192), (40, 72, 104), (33, 37, 67), (16, 8, 32), (1, 1, 1), (3, 5, 0), (0, 5, 3)]
BLOCKS = MM + "i, j, k = tile(mm, [16, 16, 8])\nmap_blocks([i, j])\n"


CHAIN = """!t = tensor<?x?xf32>
func.func @chain(%a: !t, %b: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : !t
  %n = tensor.dim %a, %c1 : !t
  %half = affine.apply affine_map<(n) -> (n floordiv 2)>(%n)
  %product = linalg.matmul ins(%a, %b : !t, !t) outs(%a : !t) -> !t
  %left = tensor.extract_slice %product[0, 0] [%m, %half] [1, 2] : !t to !t
  %empty = tensor.empty(%m, %half) : !t
  %sine = linalg.map { math.sin } ins(%left : !t) outs(%empty : !t)
  %rest = affine.apply affine_map<(n) -> (n - 1)>(%half)
  %right = tensor.extract_slice %sine[0, 1] [%m, %rest] [1, 1] : !t to !t
  %blank = tensor.empty(%m, %rest) : !t
  %cosine = linalg.map { math.cos } ins(%right : !t) outs(%blank : !t)
  %last = tensor.empty(%m, %rest) : !t
  %sum = linalg.add ins(%cosine, %cosine : !t, !t) outs(%last : !t) -> !t
  return %sum : !t
}"""
