"""A draft computes what NumPy does, has the loops and buffers that it speaks of, and can be tuned."""

import re

import ml_dtypes
import numpy as np
import pytest
from helpers.commands import cli
from helpers.gpu import on_gpu
from helpers.paths import ROOT
from helpers.running import integers, program_of
from loops.cases import case_for
from loops.trials import _GuardedRunner
from oracle.graphs import graph_for
from oracle.running import Runner

import transform_interp as ti

slow = pytest.mark.slow
MATMUL = ROOT / "kernels/matmul.mlir"
DOUBLED = """
func.func @doubled(%x: tensor<?xTYPE>) -> tensor<?xTYPE> {
  %product = linalg.add ins(%x, %x : tensor<?xTYPE>, tensor<?xTYPE>) outs(%x : tensor<?xTYPE>) -> tensor<?xTYPE>
  return %product : tensor<?xTYPE>
}
"""
FLOATS = DOUBLED.replace("TYPE", "f32")
ON_BUFFERS = """
func.func @transposed(%b: memref<?x?xf64>, %a: memref<?x?xf64>, %c: memref<?x?xf64>) {
  linalg.contract indexing_maps = [affine_map<(k, n, m) -> (n, k)>, affine_map<(k, n, m) -> (k, m)>,
                                   affine_map<(k, n, m) -> (m, n)>]
    ins(%b, %a : memref<?x?xf64>, memref<?x?xf64>) outs(%c : memref<?x?xf64>)
  return
}
"""


def kernel(name):
    return ROOT / f"kernels/{name}.mlir"


def softmax(x):
    powers = np.exp(x - x.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def convolved(x, w):
    windows = np.lib.stride_tricks.sliding_window_view(x, (3, 3), (1, 2))
    return np.einsum("nyxcij,ijcf->nyxf", windows, w)


def blurred(x):
    return np.lib.stride_tricks.sliding_window_view(x, (3, 3)).mean((2, 3))


def test_the_command_keeps_an_existing_file_unless_it_is_forced(tmp_path):
    file = tmp_path / "mine.sched"
    file.write_text("# mine\n")
    assert "--force" in cli("draft", "-", "-o", str(file), stdin=FLOATS, status=2).output
    assert file.read_text() == "# mine\n"
    cli("draft", "-", "-o", str(file), "--force", "--set", "columns=5", stdin=FLOATS)
    assert file.read_text().startswith("# for <stdin> on cpu\n")
    # The kernel's name for its op is that of a statement, which tiles.sched may call.
    assert "product =" not in file.read_text()
    doubled, x = ti.compile(FLOATS, file), integers(13)
    assert "vector<5xf32>" in doubled.ir or "vector<8xf32>" in doubled.ir
    np.testing.assert_array_equal(doubled(x), 2 * x)


@pytest.mark.parametrize(
    "options, message",
    [
        (["--memory", "spm"], "write NAME=BYTES"),
        (["--memory", "spm=0"], "a memory has from 1"),
        (["--memory", 'a"b=1K'], "a memory's name"),
        (["--memory", "spm=1K", "--target", "vulkan"], "shared memory"),
        (["--set", "colums=8"], "did you mean 'columns'"),
        (["--set", "columns=wide"], "takes an integer"),
    ],
)
def test_wrong_usage_names_its_cause(options, message):
    assert message in cli("draft", "-", *options, stdin=FLOATS, status=2).output


def test_a_part_that_is_refused_leaves_a_comment_that_says_why():
    source = DOUBLED.replace("TYPE", "complex<f32>")
    text, x = ti.draft(source), integers(5).astype(np.complex64)
    assert "vectors cannot hold complex" in text and "vectorize(" not in text
    np.testing.assert_array_equal(ti.compile(source, text)(x), 2 * x)


BUNDLED = {
    "matmul_bias_relu": (
        [(13, 37), (37, 53), (53,)],
        lambda a, b, bias: np.maximum(a @ b + bias, 0),
        "fuse_consumer(",
    ),
    "conv2d": ([(2, 7, 9, 5), (3, 3, 5, 19)], convolved, "stage_panels("),
    "blur": ([(11, 37)], blurred, "fuse(across"),
    "softmax": ([(5, 43)], softmax, "prefetch("),
    "attention": (
        [(2, 53, 64)] * 3,
        lambda q, k, v: softmax(q @ k.transpose(0, 2, 1) / 8) @ v,
        "fuse_reductions(",
    ),
}


@slow
@pytest.mark.parametrize("name", BUNDLED)
def test_each_structure_gets_its_own_schedule(name):
    shapes, expected, statement = BUNDLED[name]
    text, arrays = ti.draft(kernel(name)), [integers(*shape) for shape in shapes]
    assert statement in text and "Refused" not in text and len(text.splitlines()) < 40
    compiled = ti.compile(kernel(name), text, params={"threads": 2})
    assert "vector<" in compiled.ir
    np.testing.assert_allclose(compiled(*arrays), expected(*arrays), rtol=1e-4, atol=1e-4)


@slow
@pytest.mark.parametrize(
    "name, dtype, statement",
    [("matmul_i8", np.int8, "dot_types()"), ("matmul_bf16", ml_dtypes.bfloat16, "producer=widen")],
)
def test_narrow_factors_are_converted_while_they_are_packed(name, dtype, statement):
    text, a, b = ti.draft(kernel(name)), integers(13, 37), integers(37, 21)
    assert statement in text
    found = ti.compile(kernel(name), text)(a.astype(dtype), b.astype(dtype))
    np.testing.assert_array_equal(found, a @ b)


@slow
def test_a_contraction_on_buffers_with_its_dimensions_in_any_order():
    text = ti.draft(ON_BUFFERS)
    assert "Refused" not in text
    compiled = ti.compile(ON_BUFFERS, text, params={"kc": 8, "depth_b": 2, "engine": "thread"})
    assert [ring["depth"] for ring in compiled._program.describe_rings(None)] == [2]
    for m, n, k in [(13, 150, 21), (3, 2, 0)]:
        a, b, c = (integers(*shape, dtype=np.float64) for shape in [(k, m), (n, k), (m, n)])
        expected = c + a.T @ b.T
        compiled(b, a, c)
        np.testing.assert_array_equal(c, expected)


@slow
def test_shapes_choose_the_loops_but_do_not_bind_them():
    text = ti.draft(MATMUL, shapes=[(8, 4096), (4096, 4096)])
    a, b = integers(70, 67), integers(67, 30)
    assert "few rows" in text
    np.testing.assert_array_equal(ti.compile(MATMUL, text)(a, b), a @ b)


@slow
@pytest.mark.parametrize(
    "params, depths",
    [
        ({}, [2, 2]),
        ({"buffer_a": False, "depth_c": 2, "engine": "inline"}, [2, 2]),
        ({"tile_k": 4, "depth_a": 3, "depth_b": 4, "depth_c": 2}, [2, 3, 4]),
    ],
)
def test_three_buffers_fit_a_declared_memory(params, depths):
    text = ti.draft(MATMUL, memory={"spm": 8192})
    applied = ti.apply(MATMUL, text, params=params)
    assert sorted(ring["depth"] for ring in applied.rings if ring["depth"] > 1) == depths
    assert ("memref.dma_start" in applied.ir) == ("engine" not in params)
    assert 2048 < int(re.search(r"@spm_arena : memref<(\d+)xi8", applied.ir)[1]) <= 8192
    a, b = integers(37, 70), integers(70, 41)
    np.testing.assert_array_equal(ti.compile(MATMUL, text, params=params)(a, b), a @ b)


@slow
@pytest.mark.parametrize("target, mark", [("cuda:sm_80", "mma.sync"), ("cuda:sm_90a", "wgmma")])
def test_a_gpu_draft_uses_the_tensor_cores(target, mark):
    text = ti.draft(kernel("matmul_f16"), target=target, shapes=[(40, 24), (24, 40)])
    compiled, a, b = on_gpu(kernel("matmul_f16"), text, target), integers(40, 24), integers(24, 40)
    assert text.splitlines()[0].endswith(f" on {target}")
    assert "param threads" not in text and "multibuffer(shared_a, depth)" in text
    assert mark in str(compiled._program.device.code)
    np.testing.assert_array_equal(compiled(a.astype(np.float16), b.astype(np.float16)), a @ b)


@slow
@pytest.mark.parametrize("seed", [1, 23])
def test_a_draft_runs_for_a_generated_graph(seed):
    graph = graph_for(seed)
    assert Runner(program_of(graph.text, ti.draft(graph.text))).fault(graph.calls()) is None


@slow
@pytest.mark.parametrize("seed", [1, 2])
def test_a_draft_runs_for_a_generated_loop(seed):
    case = case_for(seed)
    assert _GuardedRunner(program_of(case.source, ti.draft(case.source))).fault(case.calls) is None


STRIDED = """
func.func @conv(%x: memref<2x5x41xf32>, %w: memref<7x5x3xf32>, %o: memref<2x7x19xf32>) {
  linalg.conv_1d_ncw_fcw {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
    ins(%x, %w : memref<2x5x41xf32>, memref<7x5x3xf32>) outs(%o : memref<2x7x19xf32>)
  return
}
"""


@slow
def test_a_scratchpad_draft_counts_windows_and_its_map_points_at_its_own_lines():
    text = ti.draft(STRIDED, memory={"spm": 1024})
    assert "* 5 * (2 * min(tile_n, 19) + 3) * 4" in text
    applied = ti.apply(STRIDED, text, params={"tile_n": 4})
    assert applied.rings[0]["bytes"] == 2 * 256  # 5 x 11 floats, rounded up to 64 bytes
    with pytest.raises(ti.ScheduleError, match="require"):
        ti.apply(STRIDED, text, params={"tile_n": 4, "depth_a": 4, "depth_b": 4})
    with pytest.raises(ti.ScheduleError, match="do not fit") as refusal:
        ti.apply(STRIDED, text, params={"tile_n": 4, "depth_a": 4})
    lines = dict(re.findall(r"\n  (conv|conv \(2\))  +\S+ +\S+ +(\d+)", str(refusal.value)))
    assert "local_ring(conv, 0" in text.splitlines()[int(lines["conv"]) - 1]
    assert "local_ring(conv, 1" in text.splitlines()[int(lines["conv (2)"]) - 1]


@slow
def test_a_scratchpad_draft_does_not_overrate_an_axis_that_wraps():
    wrapping = """
    func.func @f(%x: memref<4xf32>, %o: memref<64xf32>) {
      linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 4)>, affine_map<(i) -> (i)>],
                      iterator_types = ["parallel"]} ins(%x : memref<4xf32>) outs(%o : memref<64xf32>) {
      ^bb0(%a: f32, %b: f32):
        %c = arith.addf %a, %b : f32
        linalg.yield %c : f32
      }
      return
    }"""
    assert "bytes_a = slots(buffer_a, depth_a) * 4\n" in ti.draft(wrapping, memory={"spm": 2048})


@slow
def test_a_draft_says_that_a_scratchpad_is_too_small():
    assert "even the smallest tiles need more than 4 bytes" in ti.draft(FLOATS, memory={"spm": 4})


@slow
def test_a_draft_names_its_kernel_from_its_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sub").mkdir()
    (tmp_path / "k.mlir").write_text(FLOATS)
    cli("draft", "k.mlir", "-o", "sub/k.sched")
    assert (tmp_path / "sub/k.sched").read_text().startswith("# for ../k.mlir on cpu\n")
