"""The CUDA launcher, through the real `cuda-bindings`, on a model of the driver."""

import json
import os
import subprocess
import sys

import pytest
from helpers import driver_model, launcher_cases
from helpers.commands import tool
from helpers.gpu import CUDA, F16, SMALL, TENSOR_CORES
from helpers.paths import ROOT

import transform_interp as ti


def driver_library(folder, version):
    tool("cc")
    return driver_model.library_in(folder, version)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """The driver is the oldest that we support, and the exports are loaded without MLIR."""
    folder = tmp_path_factory.mktemp("launcher")
    params = {**SMALL, "depth": 4, "bk": 128}  # over 48 KB of shared memory
    files = ti.export(F16, TENSOR_CORES, folder / "matmul", target=CUDA, params=params)
    names = ["matmul_f16.ptx", "matmul_f16.scheduled.mlir", "manifest.json"]
    assert [file.name for file in files] == names
    ti.export(launcher_cases.ADD, None, folder / "add", target=CUDA)
    ti.export(launcher_cases.DIVIDE, None, folder / "divide", target=CUDA)
    command = [sys.executable, "-m", launcher_cases.__name__, driver_library(folder, 12000), folder]
    return subprocess.run(command, cwd=ROOT / "tests", capture_output=True, text=True, timeout=300)


@pytest.mark.slow
def test_each_case(finished):
    assert finished.stdout, finished.stderr
    failures = json.loads(finished.stdout)
    assert not failures, "\n".join(failures.values())


def test_capsules_may_outlive_python(finished):
    assert (finished.returncode, finished.stderr) == (0, "")


def test_a_driver_that_is_too_old_is_named(tmp_path):
    driver_library(tmp_path, 11080)
    script = "import sys, numpy, transform_interp as ti; a = numpy.ones((2, 2), 'f'); ti.load(sys.argv[1])(a, a)"  # fmt: skip
    command = [sys.executable, "-c", script, ROOT / "tests/stored/export_1_cuda"]
    environment = os.environ | {"LD_LIBRARY_PATH": str(tmp_path)}
    said = subprocess.run(command, env=environment, capture_output=True, text=True).stderr
    assert "driver is for CUDA 11.8, but running a kernel needs one for CUDA 12.0 or later" in said
