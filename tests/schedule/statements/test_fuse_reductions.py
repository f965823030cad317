"""`fuse_reductions`, against NumPy in f64."""

import os
import re

import numpy as np
import pytest
from helpers import attention
from helpers.attention import Graph, datasets, laid_out, variant
from helpers.library import softmax
from helpers.paths import ROOT
from helpers.running import outputs, refusal, rings

import transform_interp as ti

PLAIN, CAUSAL = ROOT / "kernels/attention.mlir", ROOT / "kernels/attention_causal.mlir"
LAST = 'last = match(["reduction", "contraction"])[-1]\n'
SEEDS = range(*map(int, os.environ.get("ATTENTION_SEEDS", "0:60").split(":")))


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
@pytest.mark.parametrize("seed", SEEDS)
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


def test_online_softmax():
    schedule = """blocks = fuse_reductions(match("linalg.softmax"), [0, 8])
    require len(match("reduction", within=blocks)) == 2 and len(match("reduction")) == 2"""
    kernel, x = ti.compile(ROOT / "kernels/softmax.mlir", schedule), normal(6, 29) * 50
    x[0, :17], x[1], x[2, 9], x[3, 20], x[4] = -np.inf, -np.inf, np.inf, np.nan, -3e38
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
