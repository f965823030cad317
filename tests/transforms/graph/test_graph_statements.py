import re

import numpy as np
import pytest
from helpers.kernels import MATMUL
from helpers.paths import ROOT
from helpers.running import integers, refusal
from numpy.lib.stride_tricks import sliding_window_view

import transform_interp as ti

MODEL = ROOT / "schedules/model.sched"
MLP, CONVOLUTIONS = ROOT / "kernels/mlp.mlir", ROOT / "kernels/conv_block.mlir"
T = "tensor<8x8xf32>"


def layers(*weights):
    """One product for each weight. `%c` and `%d` are constant, and `%v` is not."""
    lines, last = [], "%x"
    for n, weight in enumerate(weights):
        lines.append(
            f"%p{n} = linalg.matmul ins({last}, {weight} : {T}, {T}) outs(%zeros : {T}) -> {T}"
        )
        last = f"%p{n}"
    constant = f"{T} {{transform_interp.constant}}"
    return f"""func.func @f(%x: {T}, %c: {constant}, %d: {constant}, %v: {T}) -> {T} {{
      %zeros = arith.constant dense<0.0> : {T}
      {" ".join(lines)}
      return {last} : {T}
    }}"""


@pytest.mark.parametrize("threads", [1, 2])
def test_the_model_schedule_packs_each_weight_of_an_mlp_once(threads):
    x, w1, b1, w2 = integers(64, 96), integers(192, 96), integers(192), integers(96, 192)
    kernel = ti.compile(MLP, MODEL, params={"threads": threads})
    expected = np.maximum(x @ w1.T + b1, 0) @ w2.T + x
    np.testing.assert_array_equal(kernel.bind({1: w1, 2: b1, 3: w2})(x), expected)
    assert "transform_interp.precomputed = 2" in kernel.ir
    assert "vector.fma" in kernel.ir and "linalg.generic" not in kernel.ir


def test_channels_stay_last_from_one_convolution_to_the_next():
    x, w1, w2 = integers(1, 64, 28, 28), integers(64, 64, 3, 3), integers(64, 64, 1, 1)
    windows = sliding_window_view(np.pad(x, [(0, 0), (0, 0), (1, 1), (1, 1)]), (3, 3), (2, 3))
    hidden = np.maximum(np.einsum("nchwij,fcij->nfhw", windows, w1, optimize=True), 0)
    kernel = ti.compile(CONVOLUTIONS, MODEL)
    np.testing.assert_array_equal(
        kernel(x, w1, w2), np.einsum("nchw,fc->nfhw", hidden, w2[..., 0, 0]) + x
    )
    allocated = re.findall(r"memref.alloc\(\).* memref<(.*)xf32>", kernel.ir)
    assert {"28x28x64", "784x64"} <= set(allocated) and allocated.count("64x28x28") == 1


def test_identical_layers_share_a_function_unless_a_weight_varies():
    schedule = """products = match("contraction")
    simplify()
    require len(partition()) == 2 and len(products) == 2
    require is_constant(products[0], 1) and not is_constant(products[1], 1)
    tile(products[0], [3])"""
    kernel = ti.compile(layers("%c", "%d", "%v", "%c"), schedule)
    x, c = integers(8, 8), integers(8, 8, low=-1)
    d, v = c.T.copy(), integers(8, 8, low=-2)
    np.testing.assert_array_equal(kernel(x, c, d, v), x @ c @ d @ v @ c)
    assert kernel.ir.count("call @region_0") == 3 and kernel.ir.count("scf.for") == 1


def test_threads_share_a_layer_that_reads_its_own_earlier_result():
    schedule = 'simplify()\npartition()\nparallel(tile(match("contraction"), [0, 4]), 2)'
    x, c = integers(8, 8), integers(8, 8, low=-1)
    kernel = ti.compile(layers("%c", "%d", "%c"), schedule)
    np.testing.assert_array_equal(kernel(x, c, x, x), x @ c @ x @ c)
    assert kernel.ir.count("scf.parallel") == 1


def test_a_fault_in_one_of_two_like_layers_names_its_own_line():
    t = "tensor<4xi32>"
    kernel = ti.compile(
        f"""func.func @f(%a: {t}, %b: {t}, %c: {t}) -> ({t}, {t}) {{
          %e = tensor.empty() : {t}
          %one = linalg.div ins(%a, %b : {t}, {t}) outs(%e : {t}) -> {t}
          %two = linalg.div ins(%a, %c : {t}, {t}) outs(%e : {t}) -> {t}
          return %one, %two : {t}, {t}
        }}""",
        "partition()",
    )
    ones = np.ones(4, np.int32)
    with pytest.raises(ti.ExecutionError, match="%two"):
        kernel(ones, ones, ones - 1)


def test_the_handle_of_a_merged_op_names_the_op_that_does_its_work():
    schedule = """sum, relu = match("linalg.add")[0], match("linalg.max")
    simplify()
    require sum == relu and sum == consumers(match("contraction")[0])"""
    assert ti.apply(MLP, schedule).ir.count("linalg.generic") == 4


def test_a_staged_operand_survives():
    schedule = 'stage(match("linalg.matmul")[0], operand=1, block=[0, 16])\nsimplify()\npartition()'
    assert "memref<12x96x16xf32>" in ti.apply(MLP, schedule).ir


def test_the_model_schedule_takes_dynamic_sizes():
    a, b = integers(13, 70), integers(70, 101)
    kernel = ti.compile(MATMUL, MODEL)
    np.testing.assert_array_equal(kernel(a, b), a @ b)
    assert "vector.fma" in kernel.ir


@pytest.mark.parametrize(
    "source, schedule, cause",
    [
        (MLP, "bufferize()\nsimplify()", "write simplify() before bufferize()"),
        (MLP, 'channels_last(match("contraction"))', "is not a convolution"),
        (ROOT / "kernels/conv2d.mlir", 'channels_last(match("convolution"))', "static sizes"),
    ],
)
def test_refusals(source, schedule, cause):
    assert cause in str(refusal(source, schedule))


def test_a_computed_scalar_feeds_an_op_of_rank_0():
    source = """func.func @f(%x: tensor<f32>, %s: f32) -> tensor<f32> {
      %square = arith.mulf %s, %s : f32
      %filled = linalg.fill ins(%square : f32) outs(%x : tensor<f32>) -> tensor<f32>
      %r = linalg.add ins(%filled, %x : tensor<f32>, tensor<f32>) outs(%x : tensor<f32>) -> tensor<f32>
      return %r : tensor<f32>
    }"""
    kernel = ti.compile(source, "simplify()")
    assert kernel(np.array(2, np.float32), 3.0) == 11 and "linalg.fill" not in kernel.ir


@pytest.mark.parametrize("m, k, n", [(0, 3, 4), (2, 0, 4), (2, 3, 0)])
def test_the_model_schedule_takes_empty_products(m, k, n):
    a, b, c = (f"tensor<{rows}x{columns}xf32>" for rows, columns in [(m, k), (k, n), (m, n)])
    source = f"""func.func @f(%a: {a}, %b: {b}, %c: {c}) -> {c} {{
      %r = linalg.matmul ins(%a, %b : {a}, {b}) outs(%c : {c}) -> {c}
      return %r : {c}
    }}"""
    initial = integers(m, n)
    result = ti.compile(source, MODEL)(integers(m, k), integers(k, n), initial.copy())
    np.testing.assert_array_equal(result, initial)
