"""The bundled kernels and schedules, against NumPy."""

import re

import numpy as np
import pytest
from helpers.library import LIBRARY
from helpers.paths import ROOT
from helpers.running import integers, outputs

import transform_interp as ti


def allocations(kernel, arguments):
    """The size in bytes of each buffer that a call allocates, found by running the scheduled IR."""
    lines = []
    for n, line in enumerate(kernel.ir.splitlines()):
        lines.append(re.sub(r"(func.func @\w+\(.*?)\) ->", r"\1, %log: memref<?xindex>) ->", line))
        if found := re.search(r"memref\.alloc\((.*?)\).* : memref<((?:[\d?]+x)*)\w+?(\d*)>", line):
            sizes = found[1].split(", ") if found[1] else []
            static = (
                np.prod([int(s) for s in re.findall(r"\d+", found[2])]) * int(found[3] or 64) // 8
            )
            lines.append(f"%size{n}_0 = arith.constant {int(static)} : index")
            lines += [
                f"%size{n}_{i + 1} = arith.muli %size{n}_{i}, {s} : index"
                for i, s in enumerate(sizes)
            ]
            lines.append(f"%line{n} = arith.constant {n} : index")
            lines.append(f"memref.store %size{n}_{len(sizes)}, %log[%line{n}] : memref<?xindex>")
    log = np.zeros(len(lines), np.int64)
    ti.compile("\n".join(lines))(*arguments, log)
    return sorted(log[log > 0])


def arguments_for(name, shapes):
    return [
        integers(*s, dtype=np.int8 if name == "matmul_int8" and n == 1 else np.float32)
        for n, s in enumerate(shapes)
    ]


@pytest.mark.parametrize("name", LIBRARY)
@pytest.mark.slow
def test_results_on_two_threads(name):
    kernel, expected, shapes = LIBRARY[name]
    schedule, arguments = ROOT / f"schedules/{name}.sched", arguments_for(name, shapes)
    compiled = ti.compile(ROOT / f"kernels/{kernel}.mlir", schedule, params={"threads": 2})
    np.testing.assert_allclose(outputs(compiled, *arguments)[0], expected(*arguments), atol=2e-5)
    assert "scf.parallel" in compiled.ir
    assert len(schedule.read_text().splitlines()) < 40


LARGE = {
    "matmul": [(2100, 1100), (1100, 1100)],
    "matmul_skinny": [(48, 4500), (4500, 4500)],
    "batch_matmul": [(2, 600, 600), (2, 600, 600)],
    "matmul_bias_relu": [(700, 700), (700, 2000), (2000,)],
    "matmul_int8": [(64, 2000), (2000, 2000), (2000,)],
    "conv2d": [(2, 50, 50, 64), (3, 3, 64, 512)],
    "blur": [(500, 500)],
    "softmax": [(500, 500)],
    "attention": [(8, 400, 64)] * 3,
}


@pytest.mark.slow
@pytest.mark.parametrize("name", LARGE)
def test_on_one_thread_no_whole_tensor_is_copied(name):
    kernel = ti.compile(ROOT / f"kernels/{LIBRARY[name][0]}.mlir", ROOT / f"schedules/{name}.sched")
    small = arguments_for(name, LIBRARY[name][2])
    np.testing.assert_allclose(outputs(kernel, *small)[0], LIBRARY[name][1](*small), atol=2e-5)
    arguments = arguments_for(name, LARGE[name])
    result = kernel(*arguments)
    extra = allocations(kernel, arguments)
    extra.remove(result.nbytes)
    smallest = min(array.nbytes for array in [result, *arguments] if array.ndim > 1)
    assert "memref.copy" not in kernel.ir and max(extra) <= smallest / 2


def test_that_measure_sees_a_whole_copy():
    a = integers(64, 64)
    packed = ti.compile(ROOT / "kernels/matmul.mlir", 'pack(match("contraction"), [0, 16, 0])')
    assert allocations(packed, [a, a]).count(a.nbytes) > 1
