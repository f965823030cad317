"""What front ends export runs with no schedule, and can be scheduled."""

import numpy as np
import pytest
from helpers.kernel_text import generic
from helpers.paths import ROOT
from helpers.running import checked, integers

import transform_interp as ti

LAST = 'for op in match("contraction") {\n%s\n}'
STAGED = """k = tile(op, [0, 0, 8])
multibuffer(stage(op, operand=1, at=k), 2)
pipeline(k, engine="thread")"""
SCHEDULES = {
    "mlp": 'import "matmul.sched"',
    "conv_net": """conv = match("convolution")[0]
    im2col(conv)
    parallel(tile(conv, [1]), 2)
    tile(conv, [0, 4, 16, 1])
    vectorize(conv)""",
    "attention": LAST % STAGED,
    "layer_norm": """sums = match("reduction")
    tile(sums, [1, 1, 8])
    vectorize(sums)
    last = match("elementwise")[-1]
    fuse(producer(last, 0), into=tile(last, [1]))""",
}


@pytest.mark.parametrize("scheduled", [False, True])
@pytest.mark.parametrize("name", SCHEDULES)
@pytest.mark.slow
def test_against_pytorch(name, scheduled):
    path = ROOT / "tests/whole/models" / name
    kernel = ti.compile(path.with_suffix(".mlir"), SCHEDULES[name] if scheduled else None)
    saved = np.load(path.with_suffix(".npz"))
    np.testing.assert_allclose(kernel(saved["x"]), saved["y"], rtol=1e-5, atol=2e-6)


def test_globals_and_several_functions():
    t = "tensor<2xf32>"
    kernel = ti.compile(f"""
    ml_program.global private mutable @global_seed(dense<0> : tensor<i64>) : tensor<i64>
    ml_program.global private @bias(dense_resource<bias> : {t}) : {t}
    ml_program.global private mutable @total(dense<0.0> : {t}) : {t}
    func.func private @add(%a: {t}, %b: {t}) -> {t} {{
      %sum = arith.addf %a, %b : {t}
      return %sum : {t}
    }}
    func.func @forward(%x: {t}) -> {t} {{
      %bias = ml_program.global_load_const @bias : {t}
      %before = ml_program.global_load @total : {t}
      %biased = call @add(%x, %bias) : ({t}, {t}) -> {t}
      %after = call @add(%biased, %before) : ({t}, {t}) -> {t}
      ml_program.global_store @total = %after : {t}
      return %after : {t}
    }}
    {{-# dialect_resources: {{ builtin: {{ bias: "0x040000000000803F00000040" }} }} #-}}""")
    x = integers(2)
    for calls in (1, 2, 3):
        np.testing.assert_array_equal(kernel(x), calls * (x + np.float32([1, 2])))


def test_an_exported_softmax_is_fused_through_its_reshapes():
    schedule = """last = match("elementwise")[-1]
    rows = tile(last, [2])
    peaks, totals = match("reduction")
    for op in [totals, producer(last, 0), consumers(peaks), peaks] { fuse(op, into=rows) }
    require enclosing_loop(peaks) == rows"""
    saved = np.load(ROOT / "tests/whole/models/mlp.npz")
    kernel = ti.compile(ROOT / "tests/whole/models/mlp.mlir", schedule)
    np.testing.assert_allclose(kernel(saved["x"]), saved["y"], rtol=1e-5)


def test_an_op_with_an_assertion_can_be_scheduled_and_keeps_it():
    body = """%zero = arith.constant 0 : i32
    %safe = arith.cmpi ne, %v0, %zero : i32
    cf.assert %safe, "division by zero"
    %y = arith.divsi %v1, %v0 : i32"""
    schedule = 'op = match("elementwise")\nparallel(tile(op, [4]), 2)\nvectorize(op)'
    x = integers(11, dtype=np.int32, low=1)
    assert (
        "cf.assert"
        in checked(generic(["i", "i"], "p", ["?xi32"] * 2, body), schedule, (x, 9 * x + 5)).ir
    )
