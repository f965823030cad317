"""The bundled kernels and schedules for narrow types, against NumPy."""

import re
from dataclasses import replace

import numpy as np
import pytest
from helpers.emulated import Emulated, llvm
from helpers.narrow import machines, values
from helpers.paths import ROOT
from helpers.running import integers, outputs
from numpy.testing import assert_array_equal

from transform_interp import api

pytestmark = pytest.mark.slow


def matmuls(kind, wide):
    for m, n, k in [(139, 301, 603), (6, 64, 8), (1, 1, 1), (5, 3, 0), (0, 3, 4)]:
        a, b = values(kind, m, k), values(kind, k, n)
        yield (a, b), a.astype(wide) @ b.astype(wide)


def gemvs(rounds=False):
    for rows, groups in [(77, 5), (1, 1), (3, 0)]:
        x, weights = integers(32 * groups), values("u8", rows, groups, 16)
        scales = integers(rows, groups) / 4
        levels = np.stack([weights & 15, weights >> 4], -1).reshape(rows, groups, 32) - 8.0
        matrix = (levels * scales[..., None]).reshape(rows, 32 * groups)
        seen = x
        if rounds:  # the steps are 1 and 2, so that the sums are exact
            steps = np.repeat(np.arange(groups, dtype=np.float32) % 2 + 1, 32)
            x = np.where(np.arange(len(x)) % 32 == 7, -127, x * np.float32(7.3)) * steps
            seen = np.rint(x / steps) * steps
        yield (x, weights.view(np.int8), scales), matrix @ seen


CASES = {
    "matmul_i8": lambda: matmuls("i8", np.int32),
    "matmul_bf16": lambda: matmuls("bf16", np.float32),
    "gemv_int4": gemvs,
    "gemv_int4_i8": lambda: gemvs(rounds=True),
}


def files(name):
    return ROOT / f"kernels/{name}.mlir", ROOT / f"schedules/{name}.sched"


@pytest.mark.parametrize("machine", ["here", "plain"])
@pytest.mark.parametrize(
    "name, params", [*((name, {}) for name in CASES), ("matmul_bf16", {"flush_subnormals": True})]
)
def test_results_on_two_threads(name, params, machine):
    request = api.read_request(*files(name), {"threads": 2, **params}, None, "cpu")
    kernel = api.kernel_of(api.build(replace(request, host=machines()[machine])))
    for (first, *weights), expected in CASES[name]():
        assert_array_equal(outputs(kernel, first, *weights)[0], expected)
        assert_array_equal(kernel.bind(dict(enumerate(weights, 1)))(first), expected)
    assert "scf.parallel" in kernel.ir
    assert ("vector.contract" in kernel.ir) or (
        not name.endswith("i8") and "vector.fma" in kernel.ir
    )


@pytest.mark.parametrize(
    "name, cpu, instruction",
    [
        ("matmul_i8", "cortex-a76", "sdot"),
        ("matmul_i8", "cortex-a53", "s?mla"),
        ("matmul_bf16", "cortex-a53", "fmla"),
        ("gemv_int4_i8", "cortex-a76", "sdot"),
        ("gemv_int4", "cortex-a53", "fmla"),
    ],
)
def test_on_aarch64(name, cpu, instruction, tmp_path):
    compiled = Emulated(tmp_path, *files(name), cpu=cpu)
    compiled.emulated_cpu = cpu
    arguments, expected = next(CASES[name]())
    assert_array_equal(compiled(*arguments), expected)
    assert re.search(rf"\s{instruction}\w*\s+v", llvm("llvm-objdump", "-d", compiled.code))
