"""Times are compared only where the work differs many times over, so that load cannot matter."""

import json
from html.parser import HTMLParser

import numpy as np
import pytest
from helpers.commands import cli
from helpers.layers import PACKED, layers
from helpers.paths import ROOT

import transform_interp as ti
from transform_interp import api
from transform_interp.tools.profile.api import build_with_probes
from transform_interp.tools.profile.recording import ProbedKernel

FUSED = ROOT / "kernels/matmul_bias_relu.mlir", ROOT / "schedules/matmul_bias_relu.sched"
SQUARE = """func.func private @square(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %y = linalg.matmul ins(%x, %x : tensor<?x?xf32>, tensor<?x?xf32>)
      outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}
func.func @both(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %small = call @square(%a) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %large = call @square(%b) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %small, %large : tensor<?x?xf32>, tensor<?x?xf32>
}"""


def profile(*given, seconds=0.02, **options):
    return ti.profile(*given, seconds=seconds, **options)


def named(result, name):
    return [op for op in result.ops if op.op and op.op.name == name]


def test_each_op_has_its_line_its_work_and_its_rate():
    result = profile(FUSED[0], shapes=[(96, 400), (400, 64), (64,)])
    (fill,), (product,), (epilogue,) = (
        named(result, f"linalg.{name}") for name in ("fill", "matmul", "generic")
    )
    assert [op.op.line for op in (fill, product, epilogue)] == [13, 14, 16]
    assert product.op.text.startswith("%product = linalg.matmul") and epilogue.op.body == ["addf"]
    assert (product.operations, product.extents) == (2 * 96 * 400 * 64, [96, 64, 400])
    assert product.bytes == 4 * (96 * 400 + 400 * 64 + 2 * 96 * 64)
    assert (fill.operations, fill.bytes, fill.bound) == (0, 4 * 96 * 64, "memory")
    assert product.gflops == pytest.approx(product.operations / product.seconds / 1e9)
    assert (product.bound, product.of_peak) == ("compute", pytest.approx(product.gflops / 100))
    assert result.groups[0].total.op == product.op and product.seconds > 5 * epilogue.seconds
    assert result.accounted_seconds == pytest.approx(sum(op.seconds for op in result.ops))
    assert 0 < result.clock_seconds < result.accounted_seconds < result.seconds


@pytest.mark.parametrize("threads", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_fused_nest_is_one_op_with_parts(threads):
    shapes = [(256, 900), (900, 512), (512,)]
    result = profile(*FUSED, shapes=shapes, params={"threads": threads}, seconds=0.3)
    (op,) = (op for op in result.ops if op.op)
    assert [op.op.line, *(each.line for each in op.fused)] == [14, 13, 16]
    assert op.bytes == 4 * (256 * 900 + 900 * 512 + 512 + 256 * 512)  # no intermediate
    assert op.threads == threads and 0 < op.busy_threads <= threads + 1e-9
    assert [peak.threads for peak in result.peaks][-1] == threads
    assert op.of_peak == pytest.approx(op.gflops / (100 * threads))
    lines = {(line.statement, line.file.rpartition("/")[2], line.line) for line in op.schedule}
    assert {("tile", FUSED[1].name, 12), ("stage", FUSED[1].name, 13)} <= lines
    assert any(line.through == f"{FUSED[1]}:20" for line in op.schedule)
    assert op.samples and sum(part.seconds for part in op.parts) == pytest.approx(op.seconds)
    computing = next(part for part in op.parts if part.activity == "compute")
    assert [each.line for each in computing.ops] == [14] and computing.seconds > op.seconds / 4


def test_each_call_site_is_timed_apart():
    small, large = named(profile(SQUARE, shapes=[(8, 8), (160, 160)]), "linalg.matmul")
    assert [op.called_from[0].line for op in (small, large)] == [7, 8]
    assert (small.operations, large.operations) == (2 * 8**3, 2 * 160**3)
    assert large.seconds > 10 * small.seconds


@pytest.mark.slow
def test_repeated_layers_are_grouped_and_precomputing_is_apart():
    result = profile(layers(3), PACKED)
    (group,) = (g for g in result.groups if g.total.op and g.total.op.name == "linalg.matmul")
    assert (len(group.members), group.total.calls) == (3, 3)
    assert group.total.operations == 3 * 2 * 8 * 40 * 40
    assert group.total.seconds == pytest.approx(sum(result.ops[n].seconds for n in group.members))
    assert result.precompute_seconds > 0 and not named(result, "linalg.add")


@pytest.mark.slow
def test_layers_that_share_a_region_keep_their_own_lines():
    t = "tensor<64x64xf32>"
    lines = [
        f"%z{n} = linalg.fill ins(%zero : f32) outs(%e : {t}) -> {t}\n"
        f"%m{n} = linalg.matmul ins(%x{n}, %w : {t}, {t}) outs(%z{n} : {t}) -> {t}\n"
        f"%x{n + 1} = linalg.tanh ins(%m{n} : {t}) outs(%e : {t}) -> {t}\n"
        for n in range(4)
    ]
    kernel = f"""func.func @f(%x0: {t}, %w: {t}) -> {t} {{
      %zero = arith.constant 0.0 : f32
      %e = tensor.empty() : {t}\n{"".join(lines)} return %x4 : {t} }}"""
    schedule = ROOT / "schedules/model.sched"
    assert ti.apply(kernel, schedule).ir.count("func.func") < 5
    products = named(profile(kernel, schedule, seconds=0.4), "linalg.matmul")
    assert [op.op.line for op in products] == [5, 8, 11, 14]
    for op in products:
        assert op.operations == 2 * 64**3 + 64**2 and op.op.line + 1 in [f.line for f in op.fused]
        assert all(abs(each.line - op.op.line) <= 1 for part in op.parts for each in part.ops)


LOOPED = """func.func private @step(%a: memref<64x64xf32>, %c: memref<64x64xf32>) {
  %one = arith.constant 1.0 : f32
  linalg.fill ins(%one : f32) outs(%c : memref<64x64xf32>)
  linalg.matmul ins(%a, %a : memref<64x64xf32>, memref<64x64xf32>) outs(%c : memref<64x64xf32>)
  return
}
func.func @f(%a: memref<64x64xf32>, %c: memref<64x64xf32>, %v: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    func.call @step(%a, %c) : (memref<64x64xf32>, memref<64x64xf32>) -> ()
  }
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %v[%i] : memref<?xf32>
    %y = arith.mulf %x, %x : f32
    memref.store %y, %v[%i] : memref<?xf32>
  }
  return
}"""


def test_loops_multiply_the_work_and_a_hand_written_one_is_an_op():
    result = profile(LOOPED, arguments={3: 100}, shapes=[(500,)], seconds=0.2)
    (product,), (loop,) = named(result, "linalg.matmul"), named(result, "scf.for")
    assert product.operations == 100 * 2 * 64**3 and [each.line for each in product.fused] == [3]
    assert [each.line for each in product.parts[0].ops] == [4]
    assert (loop.op.line, loop.operations, loop.bytes) == (13, 100, 2 * 4 * 100)


@pytest.mark.slow
def test_probes_keep_the_result():
    request = api.read_request(*FUSED, {"threads": 2, "depth": 2}, None, "cpu")
    rng = np.random.default_rng(0)
    a, b, bias = (rng.integers(-4, 5, s).astype(np.float32) for s in [(37, 50), (50, 700), (700,)])
    actual = ProbedKernel(build_with_probes(request))(a, b, bias)
    np.testing.assert_array_equal(actual, np.maximum(a @ b + bias, 0))


@pytest.mark.slow
@pytest.mark.parametrize(
    "body",
    [
        "return",
        "cf.cond_br %flag, ^a, ^b\n^a: memref.copy %x, %y : !m to !m\nreturn\n^b: return",
        "scf.if %flag { %no = arith.constant false\n"
        "func.call @f(%x, %y, %no) : (!m, !m, i1) -> () }\nmemref.copy %x, %y : !m to !m\nreturn",
    ],
    ids=["empty", "jumps", "recursive"],
)
def test_any_control_flow_is_accounted_for(body):
    kernel = f"!m = memref<9000xf32>\nfunc.func @f(%x: !m, %y: !m, %flag: i1) {{\n{body}\n}}"
    result = profile(kernel, arguments={2: True})
    assert 0 < result.accounted_seconds < result.seconds


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["attention", "blur", "conv2d", "matmul_int8", "recurrence", "softmax"]
)
def test_bundled_kernels(name):
    files = [str(ROOT / f"kernels/{name}.mlir"), str(ROOT / f"schedules/{name}.sched")]
    report = json.loads(cli("profile", *files, "--seconds", "0.05", "--json").stdout)
    slowest = report["groups"][0]["total"]
    assert slowest["op"]["line"] and slowest["schedule"] and slowest["of_peak"] > 0


def test_the_terminal_and_the_page_show_users_text_as_text(tmp_path):
    kernel, page, t = tmp_path / "k.mlir", tmp_path / "p.html", "memref<9000xf32>"
    kernel.write_text(
        f"func.func @f(%x: {t}, %y: {t}) {{\n"
        f'linalg.exp ins(%x : {t}) outs(%y : {t}) loc("<script>[red]\\1B"("<b>.py":7:1))\nreturn }}'
    )
    printed = cli("profile", str(kernel), "--seconds", "0").stdout
    assert printed.startswith("time ") and "\x1b" not in printed
    assert "slowest <script>[red]" in printed and "<b>.py:7" in printed
    cli("profile", str(kernel), "--seconds", "0", "--html", str(page))
    parser, tags, text = HTMLParser(), [], []
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), text.append
    parser.feed(page.read_text())
    assert "table" in tags and not {"script", "b"} & set(tags) and "<b>.py:7" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-"], "give it with --arg 3=VALUE"),
        (["-", "--seconds", "-1"], "must be a number of seconds"),
        (["missing.py:make"], "missing.py: there is no such file"),
        (["missing.pt2", "--shape", "4"], "apply to a kernel, not to a model"),
    ],
)
def test_bad_input(arguments, message):
    assert message in cli("profile", *arguments, status=2, stdin=LOOPED).stderr


def test_inputs_in_place_of_the_schedule():
    with pytest.raises(ti.Error, match=r"give the inputs as arguments="):
        ti.profile(LOOPED, (np.zeros(3),))
