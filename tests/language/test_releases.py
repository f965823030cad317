"""IR from and for MLIR 19 to 21.

The slow tests give each result to Debian's `mlir-opt-19`.
`OLD_MLIR_OPT=20=/path/to/mlir-opt,21=/other/mlir-opt` adds other releases.
"""

import os
import subprocess

import numpy as np
import pytest
from helpers.commands import tool
from helpers.paths import ROOT
from mlir import ir

import transform_interp as ti
from transform_interp.language import releases

T, M, V = "tensor<4x4xf32>", "memref<4x4xf32>", "vector<4xf32>"
PACKED, BATCH = "tensor<2x2x2x2xf32>", "tensor<1x4x4xf32>"
TOOLS = dict(item.split("=") for item in os.environ.get("OLD_MLIR_OPT", "").split(",") if item)
INSTALLED = sorted({19, *map(int, TOOLS)})
X, Y = np.random.default_rng(0).integers(-4, 5, (2, 4, 4)).astype(np.float32)
TILES = "inner_dims_pos = [0, 1] inner_tiles = [2, 2]"
OUT = f"outs(%y : {T}) -> {T}"
# For each spelling: a release that has it, ops that compute %r from %x and %y, and NumPy's result.
OLD = {
    "map": (
        19,
        f"""%r = linalg.map ins(%x, %y : {T}, {T}) outs(%y : {T})
          (%a: f32 loc("m.py":1:2), %b: f32) {{
            %d = arith.subf %a, %b : f32
            %p = arith.mulf %d, %a : f32
            linalg.yield %p : f32
          }}""",
        (X - Y) * X,
    ),
    "one type": (
        19,
        f"""%m = bufferization.to_memref %x read_only : {M}
        memref.assume_alignment %m, 4 : {M}
        %r = bufferization.to_tensor %m : {M}""",
        X,
    ),
    "two types": (
        20,
        f"""%m = bufferization.to_memref %x read_only : {T} to {M}
        %r = bufferization.to_tensor %m : {M} to {T}""",
        X,
    ),
    "pack": (
        20,
        f"""%e = tensor.empty() : {PACKED}
        %p = tensor.pack %x {TILES} into %e : {T} -> {PACKED}
        %r = tensor.unpack %p {TILES} into %y : {PACKED} -> {T}""",
        X,
    ),
    "elements": (
        19,
        f"""%c0 = arith.constant 0 : index
        %two = arith.constant 2 : i32
        %s = tensor.extract %x[%c0, %c0] : {T}
        %row = vector.transfer_read %y[%c0, %c0], %s : {T}, {V}
        %e = vector.extractelement %row[%two : i32] : {V}
        %v = vector.splat %s : {V}
        %w = vector.insertelement %e, %v[%c0 : index] : {V}
        %r = vector.transfer_write %w, %y[%c0, %c0] : {V}, {T}""",
        np.vstack([[Y[0, 2], *[X[0, 0]] * 3], Y[1:]]),
    ),
    "transposed": (
        19,
        f"""%p = linalg.matmul_transpose_b ins(%x, %y : {T}, {T}) {OUT}
        %r = linalg.matmul_transpose_a ins(%x, %p : {T}, {T}) {OUT}""",
        Y + X.T @ (Y + X @ Y.T),
    ),
    "batch": (
        21,
        f"""%a = tensor.expand_shape %x [[0, 1], [2]] output_shape [1, 4, 4] : {T} into {BATCH}
        %b = tensor.expand_shape %y [[0, 1], [2]] output_shape [1, 4, 4] : {T} into {BATCH}
        %p = linalg.batch_matmul_transpose_a ins(%a, %b : {BATCH}, {BATCH}) outs(%b : {BATCH})
          -> {BATCH}
        %r = tensor.collapse_shape %p [[0, 1], [2]] : {BATCH} into {T}""",
        Y + X.T @ Y,
    ),
    "elemwise": (
        19,
        f"""%two = arith.constant 2.0 : f32
        %a = linalg.elemwise_unary {{fun = #linalg.unary_fn<abs>}} ins(%x : {T}) {OUT}
        %b = linalg.elemwise_binary {{fun = #linalg.binary_fn<mul>}}
          ins(%a, %two : {T}, f32) {OUT}
        %r = linalg.elemwise_binary ins(%b, %y : {T}, {T}) {OUT}""",
        2 * abs(X) + Y,
    ),
}


def kernel(body, name="f"):
    return f"func.func @{name}(%x: {T}, %y: {T}) -> {T} {{\n{body}\nreturn %r : {T}\n}}\n"


def old_command(release, *passes):
    return [TOOLS.get(str(release)) or tool("mlir-opt-19"), "--allow-unregistered-dialect", *passes]


def through(release, text, *passes):
    done = subprocess.run(old_command(release, *passes), input=text, text=True, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_parses(text, release):
    assert releases.oldest_reader(text) <= release
    if release in INSTALLED:
        through(release, text)


@pytest.mark.parametrize("name", OLD)
def test_old_spellings_stay_on_their_lines(name):
    source = kernel(OLD[name][1])
    assert releases.upgraded(source).count("\n") == source.count("\n")
    assert releases.oldest_reader(source) <= OLD[name][0]
    with ir.Context():
        with pytest.raises(ir.MLIRError):
            ir.Module.parse(source)
        text = str(ir.Module.parse(releases.upgraded(source)))
    assert releases.upgraded(text) == text


@pytest.mark.slow
@pytest.mark.parametrize("name", OLD)
def test_old_spellings_work_and_come_back(name):
    release, body, expected = OLD[name]
    assert_parses(source := kernel(body) + kernel(body, "kept"), release)
    applied = ti.apply(source, entry="f")
    for text in (applied.ir, applied.ir_with_locations):
        assert_parses(text, release)
    assert applied.module().operation.verify()
    for entry in ("f", "kept"):
        np.testing.assert_array_equal(ti.compile(applied.ir, entry=entry)(X, Y), expected)


@pytest.mark.slow
def test_what_we_add_has_a_spelling_that_every_release_parses():
    source = kernel(f"""%one = arith.constant 1.0 : f32
      %g = tensor.generate {{ ^bb0(%i: index, %j: index):
        %e = tensor.extract %x[%j, %i] : {T}
        tensor.yield %e : f32 }} : {T}
      %r = linalg.matmul ins(%g, %y : {T}, {T}) {OUT}""")
    schedule = """mm = match("linalg.matmul")
      k = tile(mm, [0, 0, 1])
      multibuffer(stage(mm, operand=0, at=k), 2)
      pipeline(k, engine="thread")"""
    current, text = (ti.apply(source, schedule, mlir_version=v).ir for v in (22, None))
    for spelling in ("linalg.map", "no_inline"):
        assert spelling in current and spelling not in text
    for release in (19, 20, 21):
        assert_parses(text, release)
    again = ti.compile(text)
    assert again.ir.count("scf.execute_region") == text.count("scf.execute_region")
    np.testing.assert_array_equal(again(X, Y), Y + X.T @ Y)


@pytest.mark.slow
@pytest.mark.parametrize("release", INSTALLED)
def test_the_bundled_schedules_give_what_old_releases_parse(release):
    for path in (ROOT / "tests" / "golden").glob("*.mlir"):
        assert_parses(path.read_text(), release)


@pytest.mark.slow
@pytest.mark.parametrize("release", INSTALLED)
@pytest.mark.parametrize("options", ["", "=bufferize-function-boundaries"])
@pytest.mark.parametrize("as_tool", [False, True])
def test_an_old_release_may_bufferize(release, options, as_tool):
    source = kernel(f"%r = linalg.matmul ins(%x, %x : {T}, {T}) {OUT}")
    passes = "--canonicalize", f"--one-shot-bufferize{options}"
    schedule = f"""mm = match("linalg.matmul")
      k = tile(mm, [0, 0, 1])
      staged = stage(mm, operand=0, at=k)
      {'run_tool("old")' * as_tool}
      multibuffer(staged, 2)
      pipeline(k, engine="dma")"""
    if as_tool:
        applied = ti.apply(source, schedule, tools={"old": " ".join(old_command(release, *passes))})
    else:
        suspended = ti.apply(source, schedule, until="tensors").ir
        applied = ti.apply(through(release, suspended, *passes), resume=True)
    assert applied.rings[0]["ahead"] == 1 and applied.ir.count("memref.copy") <= 1
    assert_parses(applied.ir, release)
    np.testing.assert_array_equal(ti.compile(applied.ir)(X, Y.copy()), Y + X @ X)


@pytest.mark.slow
def test_a_module_object_keeps_the_ops_of_its_own_release():
    body = f"%r = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%x : {T}) {OUT}"
    with ir.Context():
        module = ir.Module.parse(kernel(body))
        assert "linalg.elementwise" in ti.apply(module).ir
        assert_parses(ti.apply(module, mlir_version=19).ir, 19)


@pytest.mark.slow
@pytest.mark.slow
@pytest.mark.parametrize("release", INSTALLED)
def test_a_tensorized_op_that_the_release_lacks_keeps_its_kind(release):
    kind = "kind=#linalg.elementwise_kind<mul>"
    source = kernel(f"%r = linalg.elementwise {kind} ins(%x, %y : {T}, {T}) {OUT}")
    schedule = 'tensorize(match("elementwise"), "npu.op")'
    text = ti.apply(source, schedule, until="tensors", mlir_version=release).ir
    text = through(release, text, "--canonicalize")
    text = through(release, ti.apply(text, resume=True, mlir_version=release).ir)
    compiled = ti.compile(text, 'declare("npu.op", like="linalg.elementwise")')
    np.testing.assert_array_equal(compiled(X, Y), X * Y)


def test_only_the_name_of_an_op_shows_a_release():
    assert (
        releases.oldest_reader('"npu.op"() {a = "\\"", was = "linalg.contract"} : () -> ()') == 19
    )
    assert releases.oldest_reader('"linalg.contract"(%a)') == 21


def test_an_op_that_the_release_lacks():
    source = "func.func @f(%x: f32) -> i1 {\n%r = math.isnan %x : f32\nreturn %r : i1\n}"
    assert "math.isnan" in ti.apply(source).ir
    with pytest.raises(ti.KernelError, match=r"(?s)MLIR 20 .* math.isnan.* 21.*<kernel>:2"):
        ti.apply(source, mlir_version=20)
    with pytest.raises(ti.Error, match="from 19 to 22, not 18"):
        ti.apply(source, mlir_version=18)


@pytest.mark.parametrize(
    "source, cause",
    [
        (kernel(f'%r = "vector.splat"(%x) : ({T}) -> {T}'), "vector.splat is an op of MLIR 21"),
        (
            kernel(f"%r = linalg.elemwise_unary ins(%x : tensor<4x4xf16>) {OUT}"),
            "linalg.elemwise_unary is an op of MLIR 20",
        ),
        (b"ML\xefR\x0dMLIR19.1.7\0\x01", "MLIR 19.1.7 wrote this bytecode"),
    ],
)
def test_what_cannot_be_respelled_names_the_release(source, cause):
    with pytest.raises(ti.KernelError, match=cause):
        ti.apply(source)
