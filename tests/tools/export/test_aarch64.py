"""The bundled schedules on an emulated Cortex-A53, against NumPy."""

import re

import ml_dtypes
import numpy as np
import pytest
from helpers.emulated import Emulated, llvm
from helpers.kernel_text import function, mapped
from helpers.library import LIBRARY, MATMUL
from helpers.paths import ROOT
from helpers.running import integers

pytestmark = pytest.mark.slow


def recurrence(codes, codebooks, inputs, state):
    for tile, segment in zip(codes.view(np.uint16), inputs):
        matrix = sum(codebooks[n][tile >> 4 * n & 15] for n in range(4))
        for x in segment:
            state = np.clip((state @ matrix + x) / 32, -1, 1)
    return state


RECURRENCE = "recurrence", recurrence, [(21, 64, 64), (4, 16), (21, 3, 64), (64,)]
SCHEDULES = {f"{name}.sched": case for name, case in LIBRARY.items()}
SCHEDULES |= {"recurrence.sched": RECURRENCE, "matmul_script.mlir": MATMUL}
MLP_SHAPES = [(64, 96), (192, 96), (192,), (96, 192)]
SCHEDULES["model.sched"] = (
    "mlp",
    lambda x, v, b, w: np.maximum(x @ v.T + b, 0) @ w.T + x,
    MLP_SHAPES,
)
WITH_COPY_THREADS = {"matmul_stream.sched", "recurrence.sched", "matmul_int8.sched"}


def test_every_bundled_schedule_for_a_cpu_is_listed():
    others = (
        r"cuda|hopper|vulkan|^(gpu|library|online|tiles|layers|upstream_tiling)\."  # only imported
    )
    others += r"|_(i8|bf16|int4)\."  # see test_narrow_library.py
    names = {path.name for path in (ROOT / "schedules").iterdir()}
    assert {name for name in names if not re.search(others, name)} == set(SCHEDULES)


@pytest.mark.parametrize("name", SCHEDULES)
def test_a_bundled_schedule(name, tmp_path):
    kernel, expected, shapes = SCHEDULES[name]
    arguments, params = [integers(*shape) for shape in shapes], {"threads": 2}
    if kernel == "matmul_int8":
        arguments[1] = arguments[1].astype(np.int8)
        params |= {"engine": "thread", "depth": 2}
    elif kernel == "recurrence":
        arguments[0] = np.random.default_rng(0).integers(-(2**15), 2**15, shapes[0], np.int16)
        arguments[1] /= 4  # so that rounding errors shrink from step to step
    paths = ROOT / f"kernels/{kernel}.mlir", ROOT / "schedules" / name
    compiled = Emulated(tmp_path, *paths, params=params if name.endswith(".sched") else {})
    np.testing.assert_allclose(compiled(*arguments), expected(*arguments), atol=2e-5)
    assert ("thread_hand_over" in compiled.ir) == (name in WITH_COPY_THREADS)
    assert ("scf.parallel" in compiled.ir) == name.endswith(".sched")
    assert re.search(r"f(mla|mul|add)\s+v\d+\.4s", llvm("llvm-objdump", "-d", compiled.code))


@pytest.mark.parametrize(("element", "dtype"), [("f16", np.float16), ("bf16", ml_dtypes.bfloat16)])
def test_floats_of_16_bits(element, dtype, tmp_path):
    type_, body = f"tensor<?x{element}>", f"%w = arith.mulf %v0, %v1 : {element}"
    product = mapped("%r", ["%x", "%y"], "%x", body, element=element)
    source = function(f"(%x: {type_}, %y: {type_}) -> {type_}", f"{product}\nreturn %r : {type_}")
    compiled = Emulated(tmp_path, source, 'm = match("linalg.map")\ntile(m, [8])\nvectorize(m)')
    x, y = np.random.default_rng(0).normal(size=(2, 37)).astype(dtype)
    assert compiled(x, y).tobytes() == (x * y).tobytes()
