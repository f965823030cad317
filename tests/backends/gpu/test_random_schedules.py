"""Random GPU schedules keep a matmul's result."""

import os

import ml_dtypes
import numpy as np
import pytest
from helpers.gpu import CUDA, built, runnable
from helpers.kernel_text import generic
from helpers.running import integers
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st


@st.composite
def matmul_schedules(draw):
    def pick(*choices):
        return draw(st.sampled_from(choices))

    cores, target = pick((True, CUDA), (True, CUDA), (False, CUDA), (False, "vulkan"))
    sizes = [pick(0, 1, 7, 16, 24, 40, 64, 72) for _ in "mnk"]
    m, n, k = (size if draw(st.integers(0, 3)) == 0 else "?" for size in sizes)
    element = pick("f16", "bf16") if cores else pick("f32", "i32")
    a, b = pick("ik", "ki"), pick("kj", "jk")
    extent = dict(zip("ijk", (m, n, k)))
    operands = [f"{extent[x]}x{extent[y]}x{e}" for (x, y), e in [(a, element), (b, element), ("ij", "f32" if cores else element)]]  # fmt: skip
    suffix = "i" if element == "i32" else "f"
    widen = (
        "".join(f"%w{i} = arith.extf %v{i} : {element} to f32\n" for i in (0, 1)) if cores else ""
    )
    x, kind = "w" if cores else "v", "f32" if cores else element
    body = f"{widen}%p = arith.mul{suffix} %{x}0, %{x}1 : {kind}\n%y = arith.add{suffix} %v2, %p : {kind}"
    source = generic(
        [", ".join(a), ", ".join(b), "i, j"], "ppr", operands, body, pick("tensor", "memref")
    )
    bm, bn, bk = (
        (pick(16, 32, 48), pick(16, 32), pick(16, 32))
        if cores
        else (pick(8, 12), pick(8, 16), pick(3, 8))
    )
    lines = [f'mm = match("contraction")\ni, j = tile(mm, [{bm}, {bn}])\nmap_blocks([i, j])']
    lines += pick([], [], ["stage(mm, 2, j)"])
    outer = draw(st.integers(0, 3)) == 0
    lines += [f"ko = tile(mm, [0, 0, {2 * bk}])"] * outer + [f"k = tile(mm, [0, 0, {bk}])"]
    layout = "" if cores else pick("", "", ", order=[1, 0]", ", block=[4, 0]")
    lines += [f"a = stage(mm, 0, k{layout})", "b = stage(mm, 1, k)"]
    if cores:
        lines += [f"map_warps(tile(mm, [{pick(8, 16, 32)}, {pick(16, 32)}]))", *pick([], [], ["tile(mm, [0, 0, 16])"]), pick("tensor_core(mm)", "tensor_core(mm)", "")]  # fmt: skip
    else:
        lines += ["map_warps(tile(mm, [4, 8]))"] * (target == CUDA and draw(st.booleans()))
        lines += pick([], *[[f"map_threads(tile(mm, [{pick(1, 2, 3)}, {pick(1, 4)}]))", pick("vectorize(mm)", "vectorize(mm)", "")]] * 3)  # fmt: skip
    lines += pick([], [], ["peel(k)"])
    engine = pick("", "", ', engine="inline"')
    lines += [
        f"multibuffer(a, {pick(1, 2, 3)})",
        f"multibuffer(b, {pick(1, 2, 4)})",
        pick(*[f"pipeline(k{engine})"] * 4, ""),
    ]
    extent = dict(zip("ijk", sizes))
    dtypes = {"f16": np.float16, "bf16": ml_dtypes.bfloat16, "f32": np.float32, "i32": np.int32}
    arguments = [integers(extent[x], extent[y], dtype=dtypes[e]) for (x, y), e in [(a, element), (b, element), ("ij", kind)]]  # fmt: skip
    return source, "\n".join(lines), target, arguments


@pytest.mark.slow
@seed(int(os.environ.get("RANDOM_SEED", 0)))
@settings(max_examples=int(os.environ.get("RANDOM_CASES", 200)) // 10, deadline=None, database=None, suppress_health_check=list(HealthCheck))  # fmt: skip
@given(matmul_schedules())
def test_random_schedules_keep_the_result(case):
    source, schedule, target, arguments = case
    a, b = (x.astype(np.float32) for x in arguments[:2])
    a, b = a.T if "(k, i)" in source else a, b.T if "(j, k)" in source else b
    expected = arguments[2] + a @ b
    program = built(source, schedule, target)
    assert any(r.engine == "cp.async" for r in program.rings) == ("cp.async" in program.listing)
    found = runnable(program)(*arguments)
    np.testing.assert_array_equal(arguments[2] if found is None else found, expected)
