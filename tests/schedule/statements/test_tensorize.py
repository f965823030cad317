"""`tensorize` to an op and to a micro-kernel."""

import ctypes
import re
import subprocess

import numpy as np
import pytest
from helpers.commands import cli
from helpers.kernel_text import function, mapped
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.running import checked_matmul, integers, outputs, refusal

import transform_interp as ti

slow = pytest.mark.slow
STAGED = """i, j, k = tile(mm, [4, 8, 4])
b = stage(mm, operand=1, at=k, space=1)
multibuffer(b, 2)
"""
ANY = "memref<?x?xf32, strided<[?, ?], offset: ?>>"


def copies(text):
    return len(re.findall(r"\.copy|\.alloc", text))


@pytest.mark.parametrize("name", ["npu.mm", pytest.param("@micro", marks=slow)])
@pytest.mark.parametrize(
    "rest",
    [
        "pipeline(k)\nTENSORIZE",
        pytest.param('TENSORIZE\npipeline(k, engine="thread", peel=true)', marks=slow),
        pytest.param('pipeline(k, engine="dma")\nbufferize()\nTENSORIZE\nTENSORIZE', marks=slow),
    ],
)
def test_a_tile_becomes_the_op_with_no_extra_copy(name, rest):
    text = checked_matmul(STAGED + rest.replace("TENSORIZE", f'tensorize(mm, "{name}")')).ir
    plain = ti.apply(MATMUL, MM + STAGED + rest.replace("TENSORIZE", "")).ir
    assert name in text and "linalg.matmul" not in text and copies(text) == copies(plain)


@slow
@pytest.mark.parametrize("name", ["npu.mm", "@micro"])
def test_the_op_takes_a_panel_of_a_packed_buffer(name):
    schedule = "k = tile(mm, [0, 0, 8])\nstage(mm, operand=1, at=k, block=[0, 8])\n"
    assert name in checked_matmul(f'{schedule}tile(mm, [4, 8])\ntensorize(mm, "{name}")').ir


@slow
def test_attributes_that_define_the_op_stay_with_it():
    source = function(
        "(%x: t<1x9x2>, %w: t<3x2x2>, %y: t<1x4x2>) -> t<1x4x2>",
        """%r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, core = 1}
        ins(%x, %w : t<1x9x2>, t<3x2x2>) outs(%y : t<1x4x2>) -> t<1x4x2>\nreturn %r : t<1x4x2>""",
    )
    compiled = ti.compile(
        source, 'c = match("convolution")\ntile(c, [0, 2])\ntensorize(c, "npu.conv")'
    )
    assert re.search(r'"npu.conv".*core = 1.*strides = dense<2>', compiled.ir)
    x, w, y = integers(1, 9, 2), integers(3, 2, 2), integers(1, 4, 2)
    wanted = y + sum(x[:, n : n + 7 : 2] @ w[n] for n in range(3))
    np.testing.assert_array_equal(compiled(x, w, y), wanted)


SCALED = function(
    "(%x: t<?>, %scale: f32) -> t<?>",
    """%r = linalg.map ins(%x : t<?>) outs(%x : t<?>) (%v: f32, %old: f32) {
      %p = arith.mulf %v, %scale : f32; %w = arith.addf %p, %one : f32; linalg.yield %w : f32 }
    %s = linalg.abs ins(%r : t<?>) outs(%r : t<?>) -> t<?>
    return %s : t<?>""",
)


@slow
def test_a_body_is_the_meaning_and_what_it_captures_is_passed():
    schedule = 'op = match("linalg.map")\npeel(tile(op, [4]))\ntensorize(op, "npu.scale")'
    compiled, x = ti.compile(SCALED, schedule), integers(11)
    assert len(re.findall(r'"npu.scale"\(%\w+, %\w+, %arg1\)', compiled.ir)) == 2
    np.testing.assert_array_equal(outputs(compiled, x, 3.0)[0], abs(3 * x + 1))


@slow
def test_a_body_may_hold_a_foreign_op_and_a_call():
    body = '%s = func.call @square(%v0) : (f32) -> f32\n%w = "npu.sub"(%s, %v0) : (f32, f32) -> f32'
    source = function("(%x: t<?>) -> t<?>", mapped("%r", ["%x"], "%x", body) + "\nreturn %r : t<?>")
    square = "%y = arith.mulf %x, %x : f32; return %y : f32"
    source += function("(%x: f32) -> f32", square, "square", private=True)
    schedule = 'declare("npu.sub", like="arith.subf")\ntensorize(match("linalg.map"), "npu.f")'
    compiled, x = ti.compile(source, schedule), integers(11)
    assert "npu.f" in compiled.ir and "linalg" not in compiled.ir
    np.testing.assert_array_equal(outputs(compiled, x)[0], x * x - x)


def test_one_name_cannot_mean_two_things():
    error = refusal(
        SCALED, 'tensorize(match("linalg.map"), "npu.f")\ntensorize(match("linalg.abs"), "npu.f")'
    )
    assert error.line == 2 and "declared otherwise" in str(error)


def test_a_function_that_would_need_a_copy_is_refused():
    plain = "memref<?x?xf32>"
    source = f"{MATMUL}\nfunc.func private @micro({plain}, {plain}, {plain})"
    assert "with no copy" in str(refusal(source, f'{MM}tile(mm, [4, 4])\ntensorize(mm, "@micro")'))


@slow
def test_check_compares_a_function_of_the_kernel_with_the_op(tmp_path):
    body = f"linalg.matmul ins(%a, %b : {ANY}, {ANY}) outs(%c : {ANY})\n"
    (tmp_path / "s.sched").write_text(f'{MM}tile(mm, [4, 4])\ntensorize(mm, "@micro")')
    for times in (1, 2):
        micro = (
            f"func.func private @micro(%a: {ANY}, %b: {ANY}, %c: {ANY}) {{ {body * times} return }}"
        )
        (tmp_path / "k.mlir").write_text(f"{accumulating_matmul(m=5, n=6, k=7)}\n{micro}")
        cli("check", str(tmp_path / "k.mlir"), str(tmp_path / "s.sched"), status=times - 1)


MICRO = """int calls;
void loaded_micro(float *a_, float *a, long a0, long m, long k, long ai, long aj,
                  float *b_, float *b, long b0, long k_, long n, long bi, long bj,
                  float *c_, float *c, long c0, long m_, long n_, long ci, long cj) {
    calls++;
    for (long i = 0; i < m; i++) for (long j = 0; j < n; j++) for (long p = 0; p < k; p++)
        c[c0 + i * ci + j * cj] += a[a0 + i * ai + p * aj] * b[b0 + p * bi + j * bj];
}"""


@slow
def test_a_function_that_is_declared_by_its_effects_is_called(tmp_path):
    (tmp_path / "f.c").write_text(MICRO)
    subprocess.run(["cc", "-shared", "-fPIC", "f.c", "-o", "f.so"], cwd=tmp_path, check=True)
    calls = ctypes.c_int.in_dll(ctypes.CDLL(str(tmp_path / "f.so"), ctypes.RTLD_GLOBAL), "calls")
    schedule = 'declare("@loaded_micro", reads=[0, 1], updates=[2])\ntensorize(mm, "@loaded_micro")'
    checked_matmul(f"{STAGED}pipeline(k)\n{schedule}", sizes=[(5, 9, 11)])
    assert calls.value == 2 * 2 * 3


@pytest.mark.parametrize("first", ["", "bufferize()\n"])
def test_outline_leaves_operands_in_their_memory_space(first):
    schedule = f"k = tile(mm, [0, 0, 8])\nstage(mm, operand=1, at=k, space=1)\ntile(mm, [0, 8])\n{first}outline(mm)"
    (signature,) = re.findall(r"func.func @outlined\(.*", ti.apply(MATMUL, MM + schedule).ir)
    assert signature.count("xf32, 1>") == 1
