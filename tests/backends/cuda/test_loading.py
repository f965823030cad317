"""Loading CUDA kernels with no driver, and from a stored export."""

import numpy as np
from helpers.commands import cli
from helpers.gpu import CUDA, F16, SIZES, TENSOR_CORES, assert_multiplies, runnable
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
