"""`fuse_reductions`, against NumPy in f64."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest
from helpers import attention
from helpers.attention import Graph, datasets, laid_out, variant
from helpers.library import softmax
from helpers.paths import ROOT
from helpers.running import integers, outputs, refusal, rings

import transform_interp as ti

PLAIN, CAUSAL = ROOT / "kernels/attention.mlir", ROOT / "kernels/attention_causal.mlir"
LAST = 'last = match(["reduction", "contraction"])[-1]\n'
SEEDS = range(*map(int, os.environ.get("ATTENTION_SEEDS", "0:46").split(":")))


def check(graph, results, schedule, all_data):
    kernel = ti.compile(graph.source(*results), schedule)
    for data in all_data:
        for found, result in zip(outputs(kernel, *graph.arrays(data)), results):
            np.testing.assert_allclose(found, laid_out(result, data), rtol=1e-4, atol=1e-4)
    return kernel


def normal(*shape):
    return np.random.default_rng(shape).standard_normal(shape).astype(np.float32)


def buffers(kernel):
    """The shape of each buffer that the scheduled kernel allocates."""
    return re.findall(r"memref\.alloc\(.*memref<([\d?x]*)x[fi]\d+>", kernel.ir)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*SEEDS, 231])  # 231 skips blocks of an empty row
def test_variants_of_attention(seed):
    case = variant(seed)
    check(case.graph, case.results, case.schedule, datasets(case, seed))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_no_variant_stores_a_row_of_scores(seed):
    case = variant(seed, static="bhijfd", i=19, j=21, rows=4, block=8, returns_weights=False)
    source = case.graph.source(*case.results)
    assert any({"19", "21"} <= set(shape.split("x")) for shape in buffers(ti.apply(source, "")))
    for shape in buffers(ti.apply(source, case.schedule)):
        # Only the kernel's own copies of K and V, for a reshape, have all the keys.
        assert "21" not in shape or (case.choices["collapses"] and "19" not in shape)


@pytest.mark.slow
@pytest.mark.parametrize("mask", [None, "causal"])
def test_memory_does_not_grow_with_the_square_of_the_length(mask):
    def elements(length, fuses):
        fixed = {"static": "bhijfd", "i": length, "j": length, "rows": 4, "block": 8, "bias": ""}
        case = variant(0, mask=mask, dropout=False, returns_weights=False, collapses=False, **fixed)
        scheduled = ti.apply(case.graph.source(*case.results), case.schedule * fuses)
        return sum(np.prod(list(map(int, shape.split("x")))) for shape in buffers(scheduled))

    assert elements(4096, fuses=False) > 15 * elements(1024, fuses=False)
    assert elements(4096, fuses=True) <= 4 * elements(1024, fuses=True)


@pytest.mark.slow
def test_a_length_whose_scores_would_not_fit_in_memory():
    """Each query sees five keys, so this also takes hours unless hidden blocks are skipped."""
    length, graph = 2**20, Graph({"f": 2, "d": 2})
    q, k, v = graph.argument("q", "if"), graph.argument("k", "jf"), graph.argument("v", "jd")
    seen, scores = attention.index_mask(graph, "window"), graph.contract(q, k, "ij", "f")
    masked = graph.map([seen, scores], "%r = arith.select %0, %1, %ninf : f32", None)
    result = graph.contract(attention.softmax(graph, masked), v, "id", "j")
    kernel = ti.compile(graph.source(result), LAST + "fuse_reductions(last, [8, 0, 8])")
    q, k, v = normal(3, length, 2)
    keys, values = (np.lib.stride_tricks.sliding_window_view(a, 5, axis=0) for a in (k, v))
    expected = np.einsum("ij,idj->id", softmax(np.einsum("if,ifj->ij", q[4:], keys)), values)
    np.testing.assert_allclose(kernel(q, k, v)[4:], expected, atol=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("masking", ["select", "add", "both", "lowest"])
@pytest.mark.parametrize("mask", attention.INDEX_MASKS)
def test_blocks_are_skipped_just_where_that_is_certain(mask, masking):
    fixed = {"static": "bhijfd", "i": 19, "j": 21, "rows": 4, "block": 4, "vectorizes": False}
    case = variant(1, mask=mask, masking=masking, form="before", returns_weights=False, **fixed)
    kernel = check(case.graph, case.results, case.schedule, datasets(case, 0))
    lower, upper = re.findall(r"scf.for \S+ = (\S+) to (\S+) step", kernel.ir)[-1]
    skips = masking != "lowest" and mask != "prefix"
    assert (lower != "%c0") == (skips and mask in ("future", "window"))
    assert (upper != "%c21") == (skips and mask != "future")


def test_handles_follow_the_ops_into_the_loop_where_k_and_v_get_rings():
    kernel = ti.compile(PLAIN, """scores, sums = match("contraction")
    peaks, totals = match("reduction")
    weights, result = match("elementwise")
    no_scores = producer(scores, 2)
    heads, rows, keys = fuse_reductions(sums, [1, 8, 0, 16])
    require scores + sums == match("contraction", within=keys)
    require peaks + totals == match("reduction", within=keys)
    require weights == producer(sums, 0) and no_scores == match("linalg.fill", within=keys)
    require enclosing_loop(result) == rows and sizes(result) == [8, 64]
    parallel(rows, 2)
    for op in scores + sums { multibuffer(stage(op, operand=1, at=keys), 3) }
    pipeline(keys, engine="thread")""")  # fmt: skip
    q, k, v = normal(2, 19, 64), normal(2, 75, 64), normal(2, 75, 64)[::-1].copy()
    expected = softmax(q.astype(float) @ k.transpose(0, 2, 1) / 8) @ v
    np.testing.assert_allclose(outputs(kernel, q, k, v)[0], expected, atol=1e-5)
    assert rings(kernel) == [str(3 * 16 * 64 * 4)] * 2


@pytest.mark.slow
@pytest.mark.parametrize("params", [{}, {"threads": 2, "depth": 2}])
def test_the_bundled_schedule_on_the_causal_kernel(params):
    kernel = ti.compile(CAUSAL, ROOT / "schedules/attention_flash.sched", params=params)
    for queries, keys in [(301, 301), (5, 140), (150, 7)]:
        q, k, v = normal(3, queries, 64), *normal(2, 3, keys, 64)
        scores = np.where(
            np.tri(queries, keys), q.astype(float) @ k.transpose(0, 2, 1) / 8, -np.inf
        )
        np.testing.assert_allclose(outputs(kernel, q, k, v)[0], softmax(scores) @ v, atol=1e-5)


@pytest.mark.parametrize("block", [8, pytest.param(2**31, marks=pytest.mark.slow)])
def test_online_softmax(block):
    schedule = f"""import "online.sched"
    rows, blocks = fuse_reductions(match("linalg.softmax"), [4, {block}])
    require len(match("reduction", within=blocks)) == 2 and len(match("reduction")) == 2
    vectorize_rows(rows, 1)
    for op in match("elementwise") {{ fuse_consumer(op, rows) }}
    parallel(rows, 2)"""
    kernel, x = ti.compile(ROOT / "kernels/softmax.mlir", schedule), normal(6, 29) * 50
    x[0, :17], x[1], x[2, 9], x[3, 20], x[4] = -np.inf, -np.inf, np.inf, np.nan, -3e38
    x[5].sort()  # so that the maximum grows in every block
    with np.errstate(invalid="ignore"):
        np.testing.assert_allclose(outputs(kernel, x)[0], softmax(x.astype(float)), atol=1e-6)


def rows_and_data():
    graph = Graph({})
    x, rng = graph.argument("given", "ij"), np.random.default_rng(0)
    sizes = [dict.fromkeys("bhfd", 3) | {"i": 5, "j": length} for length in (19, 1, 0)]
    return graph, x, (graph.data(each, rng) for each in sizes)


def test_an_rms_factor_moves_out_of_a_matmul():
    graph, x, data = rows_and_data()
    squares = graph.total(graph.map([x], "%r = arith.mulf %0, %0 : f32", np.square))
    body = "%x = arith.addf %0, %half : f32; %r = math.rsqrt %x : f32"
    scale = graph.map([squares], body, lambda total: (total + 0.5) ** -0.5)
    body = "%x = arith.mulf %0, %1 : f32; %r = arith.mulf %2, %x : f32"
    normed = graph.map([x, scale, graph.argument("gain", "j")], body, lambda a, b, c: a * b * c)
    result = graph.contract(normed, graph.argument("w", "dj"), "id", "j")
    schedule = """rows, blocks = fuse_reductions(last, [2, 0, 4])
    require len(match(["reduction", "contraction"], within=blocks)) == 2"""
    check(graph, [result], LAST + schedule, data)


@pytest.mark.slow
def test_a_minimum_and_two_products_with_the_same_weights():
    graph, x, data = rows_and_data()
    least = lambda a, **along: a.min(initial=1.0, **along)  # noqa: E731
    low = graph.reduce(x, "%r = arith.minimumf %0, %acc : f32", least, "%one")
    weights = attention.powers(graph, low, x)
    results = [graph.contract(weights, graph.argument(n, f"j{n}"), f"i{n}", "j") for n in "fd"]
    schedule = """blocks = fuse_reductions(match("contraction"), [0, 0, 4])
    require len(blocks) == 1 and len(match("contraction", within=blocks)) == 2"""
    check(graph, results, schedule, data)


@pytest.mark.slow
def test_a_model_from_torch_mlir():
    stored = np.load(ROOT / "tests/whole/models/attention.npz")
    schedule = """heads, rows, keys = fuse_reductions(match("linalg.batch_matmul")[-1], [1, 4, 0, 4])
    require len(match("contraction", within=keys)) == 2"""
    kernel = ti.compile(ROOT / "tests/whole/models/attention.mlir", schedule)
    np.testing.assert_allclose(kernel(stored["x"]), stored["y"], atol=1e-5)
    assert not any(shape.endswith("6x6") for shape in buffers(kernel))


SUBTRACT = "%x = arith.subf %0, %1 : f32; "
IN_THE_WAY = {
    "math.tanh": SUBTRACT + "%r = math.tanh %x : f32",
    "arith.subf": SUBTRACT + "%r = arith.mulf %x, %x : f32",
    "arith.select": "%t = arith.cmpf oeq, %0, %1 : f32; %r = arith.select %t, %0, %zero : f32",
    "math.exp": "%x = arith.subf %1, %0 : f32; %r = math.exp %x : f32",
    "arith.divf": SUBTRACT + "%y = math.exp %x : f32; %r = arith.divf %one, %y : f32",
    "cf.assert": SUBTRACT + 'cf.assert %true, "never"; %r = math.exp %x : f32',
}


@pytest.mark.parametrize("name", IN_THE_WAY)
def test_a_refusal_names_the_op_in_the_way(name):
    graph, x, _ = rows_and_data()
    total = graph.total(graph.map([x, attention.maximum(graph, x)], IN_THE_WAY[name], None))
    message = str(refusal(graph.source(total), LAST + "fuse_reductions(last, [0, 4])"))
    assert "is in the way" in message and name in message.splitlines()[0]


def test_a_slice_between_the_reductions_is_named():
    graph, x, _ = rows_and_data()
    weights = attention.softmax(graph, x)
    text = f"{weights.name}[0, 0] [%ni, %nj] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>"
    weights.name = graph.line(f"tensor.extract_slice {text}")
    error = refusal(graph.source(graph.total(weights)), LAST + "fuse_reductions(last, [0, 4])")
    assert "tensor.extract_slice is in the way" in str(error)


@pytest.mark.parametrize(
    "call, cause",
    [
        ("fuse_reductions(sums, [1, 8])", "needs the size of a block"),
        ("fuse_reductions(sums, [1, 8, 8, 8])", "not all of the reductions have dimension 2"),
        ("fuse_reductions(scores, [1, 8, 0, 8])", "depends on no earlier reduction"),
        ('fuse_reductions(match("elementwise")[0], [1])', "name the last reduction"),
        ("bufferize()\nfuse_reductions(sums, [1, 8, 0, 8])", "must be on tensors"),
    ],
)
def test_wrong_arguments(call, cause):
    assert cause in str(refusal(PLAIN, f'scores, sums = match("contraction")\n{call}'))


def attend(graph, q, k, v, bias=None):
    scores = graph.contract(q, k, "ij", "f")
    if bias:
        scores = graph.map([scores, bias], "%r = arith.addf %0, %1 : f32", np.add)
    return graph.contract(attention.softmax(graph, scores), v, "i" + v.axes[1], "j")


@pytest.mark.slow
def test_one_handle_for_two_layers_that_share_a_mask():
    graph = Graph({"f": 3})
    q, k, v = graph.argument("q", "if"), graph.argument("k", "jf"), graph.argument("v", "jf")
    body = "%r = arith.select %0, %zero, %ninf : f32"
    bias = graph.map(
        [attention.index_mask(graph, "causal")], body, lambda s: np.where(s, 0, -np.inf)
    )
    result = attend(graph, attend(graph, q, k, v, bias), k, v, bias)
    schedule = """all = match("contraction")
    rows, keys = fuse_reductions(all[1] + all[3], [4, 0, 4])
    require len(keys) == 2 and all == match("contraction", within=keys)"""
    data = graph.data({"b": 1, "h": 1, "i": 9, "j": 14, "f": 3, "d": 1}, np.random.default_rng(0))
    assert "?x?" not in buffers(check(graph, [result], schedule, [data]))


RELATIVE = """#cell = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
!scores = tensor<5x9xTYPE>
func.func @f(%x: !scores, %bias: tensor<7xTYPE>) -> (tensor<5xTYPE>, tensor<5xi64>) {
  %zero = arith.constant dense<0.0> : tensor<5xTYPE>
  %floor = arith.constant dense<-1000.0> : tensor<5xTYPE>
  %first = arith.constant dense<0> : tensor<5xi64>
  %biased = linalg.generic {indexing_maps = [affine_map<(i, j) -> ((j - i + 4) floordiv 2)>, #cell],
      iterator_types = ["parallel", "parallel"]} ins(%bias : tensor<7xTYPE>) outs(%x : !scores) {
  ^bb0(%b: TYPE, %s: TYPE):
    %r = arith.addf %b, %s : TYPE
    linalg.yield %r : TYPE
  } -> !scores
  %peak:2 = linalg.generic {indexing_maps = [#cell, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%biased : !scores) outs(%floor, %first : tensor<5xTYPE>, tensor<5xi64>) {
  ^bb0(%s: TYPE, %m: TYPE, %at: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %larger = arith.maximumf %s, %m : TYPE
    %is_new = arith.cmpf ogt, %s, %m : TYPE
    %where = arith.select %is_new, %here, %at : i64
    linalg.yield %larger, %where : TYPE, i64
  } -> (tensor<5xTYPE>, tensor<5xi64>)
  %total = linalg.generic {indexing_maps = [#cell, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%biased, %peak#0 : !scores, tensor<5xTYPE>) outs(%zero : tensor<5xTYPE>) {
  ^bb0(%s: TYPE, %m: TYPE, %so_far: TYPE):
    %below = arith.subf %s, %m : TYPE
    %power = math.exp %below : TYPE
    %r = arith.subf %so_far, %power : TYPE
    linalg.yield %r : TYPE
  } -> tensor<5xTYPE>
  return %total, %peak#1 : tensor<5xTYPE>, tensor<5xi64>
}"""


@pytest.mark.slow
@pytest.mark.parametrize("type_, tolerance", [("f16", 1e-3), ("f32", 1e-6), ("f64", 1e-14)])
def test_a_relative_bias_and_a_maximum_whose_index_is_used(type_, tolerance):
    schedule = LAST + 'require len(match("math.exp", within=fuse_reductions(last, [2, 4])[1])) == 2'
    kernel = ti.compile(RELATIVE.replace("TYPE", type_), schedule)
    x, bias = integers(5, 9, dtype=f"float{type_[1:]}"), integers(7, dtype=f"float{type_[1:]}")
    scores = x.astype(float) + bias[(np.arange(9) - np.arange(5)[:, None] + 4) // 2]
    total, where, *_ = outputs(kernel, x, bias)
    np.testing.assert_allclose(total, -np.exp(scores.T - scores.max(1)).sum(0), rtol=tolerance)
    np.testing.assert_array_equal(where, scores.argmax(1))


@pytest.mark.slow
def test_an_assertion_on_a_row_is_kept():
    graph, x, data = rows_and_data()
    weights = attention.powers(graph, x, attention.maximum(graph, x))
    body = '%t = arith.cmpf one, %0, %zero : f32; cf.assert %t, "no sum"; %r = arith.divf %one, %0 : f32'
    inverse = graph.map([graph.total(weights)], body, np.reciprocal)
    weights = graph.map([weights, inverse], "%r = arith.mulf %0, %1 : f32", np.multiply)
    result = graph.contract(weights, graph.argument("v", "jd"), "id", "j")
    *some, empty = data
    kernel = check(graph, [result], LAST + "fuse_reductions(last, [2, 0, 4])", some)
    with pytest.raises(ti.ExecutionError, match="no sum"):
        kernel(*graph.arrays(empty))


# It runs in a process of its own, since torch-mlir's bindings and ours cannot both be loaded.
EXPORT = """
import torch
from torch_mlir import fx

class Attention(torch.nn.Module):
    def forward(self, q, k, v):
        future = torch.triu(torch.ones(q.shape[2], k.shape[2], dtype=torch.bool), 1)
        return (q @ k.mT / 3).masked_fill(future, -torch.inf).softmax(-1) @ v

tensors = [torch.zeros(2, 3, length, 8) for length in (11, 13, 13)]
for axes in (None, [dict.fromkeys([0, 2], torch.export.Dim.AUTO)] * 3):
    print(fx.export_and_import(Attention(), *tensors, output_type="linalg-on-tensors", dynamic_shapes=axes))
    print("-----")
"""


@pytest.mark.slow
def test_causal_attention_as_torch_mlir_exports_it_with_static_and_dynamic_sizes():
    printed = subprocess.run([sys.executable, "-c", EXPORT], capture_output=True, check=True).stdout
    static, dynamic, _ = printed.decode().split("-----")
    q, k, v = normal(2, 3, 11, 8), *normal(2, 2, 3, 13, 8)
    expected = (
        softmax(np.where(np.tri(11, 13), q.astype(float) @ k.swapaxes(2, 3) / 3, -np.inf)) @ v
    )
    schedule = """heads, rows, keys = fuse_reductions(match("contraction")[-1], [1, 4, 0, 4])
    require match("contraction") == match("contraction", within=keys)"""
    for source in (static, dynamic):
        kernel = ti.compile(source, schedule)
        np.testing.assert_allclose(kernel(q, k, v), expected, atol=1e-5)
        assert not any(shape.endswith(("11x13", "?x?")) for shape in buffers(kernel))


@pytest.mark.slow
def test_sizes_that_disagree_are_still_caught():
    kernel = ti.compile(CAUSAL, 'fuse_reductions(match("contraction")[1], [1, 8, 0, 8])')
    with pytest.raises(ti.Error):
        kernel(normal(2, 9, 64), normal(2, 9, 64), normal(2, 8, 64))
