"""Loading CUDA kernels with no driver, and from a stored export."""

import json
import subprocess

import numpy as np
import pytest
from helpers.commands import cli
from helpers.gpu import CUDA, F16, SIZES, TENSOR_CORES, assert_multiplies, built, runnable
from helpers.paths import ROOT

import transform_interp as ti
from transform_interp import api
from transform_interp.backends.backend import backend_of


def test_with_no_driver_it_says_so():
    try:
        backend_of(api.find_target(CUDA)).device_name()
    except ti.Error as error:
        assert "`check` simulates" in str(error)
        assert "NVIDIA driver" in cli("run", str(F16), "--target", CUDA, status=1).stderr
    else:
        assert_multiplies(ti.compile(F16, TENSOR_CORES, target=CUDA), SIZES)


def test_a_cuda_export_in_format_1_loads():
    stored = ti.load(ROOT / "tests/stored/export_1_cuda")
    assert_multiplies(runnable(stored._program), [(17, 9, 20)], np.float32)


def test_a_cuda_export_in_format_4_loads_with_its_fallback():
    kernel = runnable(ti.load(ROOT / "tests/stored/export_4_cuda")._program)
    assert_multiplies(kernel, [(17, 8, 7)])
    (fallback,) = kernel.fallbacks
    assert fallback.reason.startswith("argument 0 has a stride of 14 bytes")
    assert_multiplies(kernel, [(17, 8, 24)])
    assert kernel.fallbacks == ()


@pytest.mark.slow
def test_only_an_export_with_tensor_maps_has_format_4(tmp_path):
    hopper = ROOT / "schedules/matmul_hopper.sched"
    for schedule, target, version in [(None, CUDA, 2), (hopper, "cuda:sm_90a", 4)]:
        ti.export(F16, schedule, tmp_path, target=target)
        text = (tmp_path / "manifest.json").read_text()
        assert (json.loads(text)["version"], "tensor_maps" in text) == (version, version == 4)


@pytest.mark.slow
def test_code_for_sm_80_assembles_for_later_gpus(tmp_path):
    assembler = pytest.importorskip("triton").knobs.nvidia.ptxas_blackwell.path
    program = built(F16, TENSOR_CORES)
    assert program.device.launches()[0].shared_bytes <= 99 << 10  # which is all that sm_120 has
    (tmp_path / "k.ptx").write_bytes(program.device.code)
    for chip in ("sm_90", "sm_100", "sm_120"):
        subprocess.run([assembler, f"-arch={chip}", "k.ptx"], cwd=tmp_path, check=True)
