"""What both GPU targets do with a kernel and a schedule."""

import itertools
import math
import os

import ml_dtypes
import numpy as np
import pytest
from helpers.gpu import CUDA, F16, assert_multiplies, both, built, on_gpu, refused, runnable
from helpers.kernel_text import generic
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.library import LIBRARY
from helpers.paths import ROOT
from helpers.running import assert_same, integers, refusal
from helpers.streams import fold, load, stream, stream_calls
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

import transform_interp as ti
from transform_interp.runtime.gpu import steps

FUSED = (ROOT / "kernels/matmul_bias_relu.mlir").read_text()
BLOCKS = MM + "i, j, k = tile(mm, [16, 16, 8])\nmap_blocks([i, j])\n"


@both
@pytest.mark.parametrize("name", ["conv2d", "blur", "attention"])
def test_ops_that_no_statement_maps_become_launches(name, target):
    _, reference, shapes = LIBRARY[name]
    arguments = [
        integers(*(size if size == 64 else min(size, 9) for size in shape)) / 4 for shape in shapes
    ]
    found = on_gpu(ROOT / f"kernels/{name}.mlir", None, target)(*arguments)
    np.testing.assert_allclose(found, reference(*arguments), rtol=1e-4, atol=1e-5)


@both
def test_math_functions(target):
    names = {"exp": np.exp, "log": np.log, "tanh": np.tanh, "sqrt": np.sqrt, "rsqrt": lambda x: 1 / np.sqrt(x), "erf": np.vectorize(math.erf)}  # fmt: skip
    kind = "tensor<?xf32>"
    body = "\n".join(f"%{name} = math.{name} %x : {kind}" for name in names)
    kinds = ", ".join([kind] * len(names))
    kernel = on_gpu(f"func.func @f(%x: {kind}) -> ({kinds}) {{\n{body}\nreturn {', '.join(f'%{n}' for n in names)} : {kinds}\n}}", None, target)  # fmt: skip
    sizes = np.geomspace(1e-6, 80, 400)
    x = np.float32(
        [*sizes, *-sizes, *[0, 1, np.inf, -np.inf, np.nan, 1e-40, 200] * (target == CUDA)]
    )
    with np.errstate(all="ignore"):
        for found, (name, function) in zip(kernel(x), names.items()):
            np.testing.assert_allclose(
                found, function(x.astype(np.float64)).astype(np.float32), rtol=5e-7, err_msg=name
            )


INTEGER_OPS = "addi subi muli divsi divui remsi remui floordivsi ceildivsi ceildivui andi ori xori minsi maxsi minui maxui"
FLOAT_OPS = "addf subf mulf divf minimumf maximumf minnumf maxnumf"


def every_operation(whole, real):
    """A kernel that writes a row for each operation."""
    lines = [f"%seven = arith.constant 7 : {whole}", f"%count = arith.andi %j, %seven : {whole}"]
    lines += [
        f"%low = arith.trunci %i : {whole} to i1",
        f"%whole = arith.sitofp %i : {whole} to {real}",
    ]
    integers_ = [f"arith.{name} %i, %j : {whole}" for name in INTEGER_OPS.split()]
    integers_ += [f"arith.{name} %i, %count : {whole}" for name in ("shli", "shrsi", "shrui")]
    integers_ += [f"math.absi %i : {whole}", f"arith.extsi %low : i1 to {whole}", f"arith.fptosi %whole : {real} to {whole}"]  # fmt: skip
    tests = [
        f"arith.cmpi {name}, %i, %j : {whole}"
        for name in ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
    ]
    tests += [f"arith.cmpf {name}, %x, %y : {real}" for name in ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno"]]  # fmt: skip
    reals = [f"arith.{name} %x, %y : {real}" for name in FLOAT_OPS.split()] + [
        f"arith.negf %x : {real}"
    ]
    reals += [f"math.{name} %x : {real}" for name in ("absf", "floor", "ceil", "roundeven")]
    reals += [f"math.copysign %x, %y : {real}", f"arith.uitofp %i : {whole} to {real}", f"arith.sitofp %j : {whole} to {real}"]  # fmt: skip
    for n, test in enumerate(tests):
        lines.append(f"%test{n} = {test}")
        integers_.append(f"arith.extui %test{n} : i1 to {whole}")
    for name, kind, found in (("whole", whole, integers_), ("real", real, reals)):
        for n, line in enumerate(found):
            lines.append(f"%{name}{n} = {line}\n%row_{name}{n} = arith.constant {n} : index")
            lines.append(
                f"memref.store %{name}{n}, %{name}s[%row_{name}{n}, %n] : memref<?x?x{kind}>"
            )
    return f"""func.func @f(%wholes: memref<?x?x{whole}>, %reals: memref<?x?x{real}>, %is: memref<2x?x{whole}>, %xs: memref<2x?x{real}>) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %size = memref.dim %is, %c1 : memref<2x?x{whole}>
      scf.for %n = %c0 to %size step %c1 {{
        %i = memref.load %is[%c0, %n] : memref<2x?x{whole}>
        %j = memref.load %is[%c1, %n] : memref<2x?x{whole}>
        %x = memref.load %xs[%c0, %n] : memref<2x?x{real}>
        %y = memref.load %xs[%c1, %n] : memref<2x?x{real}>
        {chr(10).join(lines)}
      }}
      return
    }}"""


@pytest.mark.parametrize(
    "target, whole, real",
    [("vulkan", np.int32, np.float32), (CUDA, np.int32, np.float32), (CUDA, np.int8, np.float16), (CUDA, np.int64, np.float64), (CUDA, np.int16, ml_dtypes.bfloat16)],
)  # fmt: skip
def test_every_operation_agrees_with_the_cpu(target, whole, real):
    names = (np.dtype(t).name.replace("int", "i").replace("float", "f") for t in (whole, real))
    source = every_operation(*names)
    wholes = np.array(
        list(itertools.product([-100, -7, -1, 0, 1, 6, 101], [-9, -2, 1, 3, 64])), whole
    ).T
    values = [-2.5, -1, 0.5, 1.5, 3, np.inf, np.nan]
    reals = np.array(list(itertools.product(values, [-1, 0.25, 3, -np.inf, np.nan])), real).T
    found = []
    for kernel in (on_gpu(source, None, target), ti.compile(source)):
        found.append([np.zeros((50, 35), whole), np.zeros((20, 35), real)])
        kernel(*found[-1], wholes, reals)
    np.testing.assert_array_equal(found[0][0], found[1][0])
    np.testing.assert_array_equal(*(each[1].astype(np.float64) for each in found))


@both
def test_scalars_constants_indices_and_memrefs(target):
    source = """func.func @f(%m: memref<?xi32>, %n: index, %s: f32, %flag: i1, %x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
      %table = arith.constant dense<[1.0, 2.0, 4.0]> : tensor<3xf32>
      %c3 = arith.constant 3 : index
      %big = arith.constant 3000000019 : index
      %part = tensor.extract_slice %x[1] [%n] [2] : tensor<?xf32> to tensor<?xf32>
      %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%part : tensor<?xf32>) {
      ^bb0(%old: f32):
        %i = linalg.index 0 : index
        %at = arith.remui %i, %c3 : index
        %t = tensor.extract %table[%at] : tensor<3xf32>
        %chosen = arith.select %flag, %t, %s : f32
        %y = arith.mulf %old, %chosen : f32
        linalg.yield %y : f32
      } -> tensor<?xf32>
      linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<?xi32>) {
      ^bb0(%old: i32):
        %i = linalg.index 0 : index
        %wide = arith.muli %i, %big : index
        %high = arith.divui %wide, %c3 : index
        %low = arith.index_cast %high : index to i32
        %y = arith.xori %old, %low : i32
        linalg.yield %y : i32
      }
      return %r, %x : tensor<?xf32>, tensor<?xf32>
    }"""
    kernel, plain = on_gpu(source, None, target), ti.compile(source)
    for flag in (True, False):
        assert_same(kernel, plain, integers(700, dtype=np.int32), 5, 0.5, flag, integers(11))


@both
@pytest.mark.parametrize("depth", [1, 3])
def test_a_hand_written_loop_is_one_block_with_a_ring(target, depth):
    source = stream("%buf = memref.alloc() : memref<8xi32>\n" + load() + fold(), alloc="")
    schedule = f'multibuffer(match("memref.alloc"), {depth})\npipeline(match("scf.for"))'
    kernel, plain = on_gpu(source, schedule, target), ti.compile(source)
    for arguments in stream_calls():
        assert_same(kernel, plain, *arguments)


@both
def test_launches_in_a_loop_of_the_host(target):
    schedule = MM + "tile(mm, [0, 0, 4])\nmap_blocks(tile(mm, [8, 8]))"
    kernel = on_gpu(accumulating_matmul(), schedule, target)
    a, b, c = integers(9, 10), integers(10, 17), integers(9, 17)
    expected = c + a @ b
    assert kernel(a, np.asfortranarray(b), c, out=c) is c and (c == expected).all()


@both
def test_a_pipeline_of_the_host_around_launches(target):
    schedule = MM + "k = tile(mm, [0, 0, 4])\nmultibuffer(stage(mm, 1), 2)\nmap_blocks(tile(mm, [8, 8]))\npipeline(k)"  # fmt: skip
    assert_multiplies(on_gpu(MATMUL, schedule, target), [(9, 10, 13)], np.float32)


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


CHAIN = """!t = tensor<?x?xf32>
func.func @chain(%a: !t, %b: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : !t
  %n = tensor.dim %a, %c1 : !t
  %half = affine.apply affine_map<(n) -> (n floordiv 2)>(%n)
  %product = linalg.matmul ins(%a, %b : !t, !t) outs(%a : !t) -> !t
  %left = tensor.extract_slice %product[0, 0] [%m, %half] [1, 2] : !t to !t
  %empty = tensor.empty(%m, %half) : !t
  %sine = linalg.map { math.sin } ins(%left : !t) outs(%empty : !t)
  %rest = affine.apply affine_map<(n) -> (n - 1)>(%half)
  %right = tensor.extract_slice %sine[0, 1] [%m, %rest] [1, 1] : !t to !t
  %blank = tensor.empty(%m, %rest) : !t
  %cosine = linalg.map { math.cos } ins(%right : !t) outs(%blank : !t)
  %last = tensor.empty(%m, %rest) : !t
  %sum = linalg.add ins(%cosine, %cosine : !t, !t) outs(%last : !t) -> !t
  return %sum : !t
}"""
ON_HOST = BLOCKS + 'for op in match("linalg.map") { on_host(op) }\n'


@both
@pytest.mark.parametrize(
    "more", ["", 'last = match("linalg.map")[1]\nparallel(tile(last, [2]), 2)']
)
def test_a_device_host_device_chain_makes_one_round_trip(target, more, monkeypatch, tmp_path):
    moves = []
    on_device, on_host = steps.Placed.on_device, steps.Placed.on_host
    monkeypatch.setattr(steps.Placed, "on_device", lambda p, *a: (moves.extend(["up"] * p.device_is_stale), on_device(p, *a))[1])  # fmt: skip
    monkeypatch.setattr(steps.Placed, "on_host", lambda p, *a: (moves.extend([p.shape] * p.host_is_stale), on_host(p, *a))[1])  # fmt: skip
    a, b = integers(19, 10), integers(10, 10)
    expected = 2 * np.cos(np.sin((a + a @ b)[:, ::2])[:, 1:])
    np.testing.assert_allclose(on_gpu(CHAIN, ON_HOST + more, target)(a, b), expected, rtol=1e-6)
    assert moves == [
        "up",
        "up",
        (19, 5),
        "up",
        (19, 4),
    ]  # the slice is made compact before it moves
    if target == "vulkan" and more:
        ti.export(CHAIN, ON_HOST + more, tmp_path, target=target)
        np.testing.assert_allclose(ti.load(tmp_path)(a, b), expected, rtol=1e-6)


def test_a_host_op_takes_host_arguments_and_gives_host_results_directly():
    program = built(FUSED, 'on_host(match(["linalg.fill", "linalg.matmul", "linalg.generic"]))')
    assert [type(step).__name__ for step in program.device.steps] == ["Allocate", "HostCall"]
    assert_same(runnable(program), ti.compile(FUSED), integers(3, 4), integers(4, 5), integers(5))


STAGED = 'a = stage(mm, 0, k, space="shared")\n'


@pytest.mark.parametrize(
    "source, schedule, line, problem",
    [
        (MATMUL, MM + "map_blocks(tile(mm, [0, 0, 4]))", 2, "may touch the same memory"),
        (MATMUL, MM + "map_threads(tile(mm, [4]))", 2, "inside one over blocks"),
        (MATMUL, MM + "map_blocks(tile(mm, [4]))\nmap_threads(tile(mm, [0, 1]))", 3, "no constant bound"),
        (MATMUL, MM + "map_blocks(tile(mm, [64, 64]))\nmap_threads(tile(mm, [1, 2]))", 3, "2,048 threads, over the limit of 1,024"),
        (MATMUL, BLOCKS + "map_warps(tile(mm, [8]))\nmap_threads(tile(mm, [1, 1]))", 5, "limit of 32 for a warp"),
        (MATMUL, MM + "map_threads(tile(mm, [4]))\nmap_blocks(tile(mm, [1]))", 2, "inside one over blocks"),
        (MATMUL, MM + "i, j = tile(mm, [4, 4])\nfuse(match(\"linalg.fill\"), i)\nmap_blocks([i, j])", 4, "directly inside"),
        (MATMUL, MM + "i, j, k = tile(mm, [128, 8, 128])\nmap_blocks([i, j])\n" + STAGED + "multibuffer(a, 3)", 5, "196,608 bytes of shared memory"),
        (MATMUL, MM + "i, j, k = tile(mm, [512, 8, 128])\nmap_blocks([i, j])\n" + STAGED, 4, "over the limit of 166,912"),
        (MATMUL, MM + "j = tile(mm, [0, 8])\nmap_blocks(j)\nstage(mm, 1)", 4, "constant bound on its size"),
        (MATMUL, MM + "i, j, k = tile(mm, [8, 8, 8])\n" + STAGED, 3, "only inside the loops of map_blocks"),
        (MATMUL, BLOCKS + "vectorize(mm)", 4, "map_threads"),
        (MATMUL, BLOCKS + "parallel(k)", 4, "this is for a CPU"),
        (MATMUL, BLOCKS + STAGED + 'multibuffer(a, 2)\npipeline(k, engine="thread")', 6, "cp.async, inline"),
        (MATMUL, BLOCKS + "multibuffer(stage(mm, 0, j), 2)", 4, "side by side"),
        (MATMUL, BLOCKS + "tensor_core(mm)", 4, "two f16"),
        (F16, BLOCKS + "tensor_core(mm)", 4, "a whole warp"),
        (F16, BLOCKS + STAGED + "map_warps(tile(mm, [16]))\ntensor_core(mm)", 6, "operand 1 is not a plain buffer in shared memory"),
        (MATMUL, BLOCKS + "bufferize()\non_host(mm)", 5, "part of a launch"),
        (MATMUL, BLOCKS + "on_host(mm)", 4, "part of a launch"),
        (MATMUL, MM + "on_host(mm)\nmap_blocks(tile(mm, [4]))", 3, "runs on the host"),
        (MATMUL, "bind(argument=0)", 1, "only the Vulkan target"),
    ],
)  # fmt: skip
def test_refusals_name_the_statement(source, schedule, line, problem):
    error = refused(source, schedule)
    assert problem in str(error) and error.line == line


@pytest.mark.parametrize(
    "source, target, problem",
    [
        (CHAIN, CUDA, "cannot compile math.sin"),
        (ROOT / "kernels/unique.mlir", CUDA, "does not follow from the sizes"),
        ("func.func @f(%x: f32) -> f32 { return %x : f32 }", CUDA, "cannot return a scalar"),
        (F16, "vulkan", "only f32 and i32"),
        (
            generic(
                ["i"],
                "p",
                ["?xf32"],
                "%h = arith.truncf %v0 : f32 to f16\n%y = arith.extf %h : f16 to f32",
            ),
            "vulkan",
            "compute with f16",
        ),
    ],
)
def test_kernels_that_a_gpu_cannot_take(source, target, problem):
    assert problem in str(refused(source, None, target))


def test_a_launch_of_one_block_that_needs_too_much_shared_memory():
    source = """func.func @f(%x: memref<9000xi32>, %wanted: i1) {
      scf.if %wanted {
        %old = memref.alloc() : memref<9000xi32>
        linalg.copy ins(%x : memref<9000xi32>) outs(%old : memref<9000xi32>)
        linalg.add ins(%old, %old : memref<9000xi32>, memref<9000xi32>) outs(%x : memref<9000xi32>)
      }
      return
    }"""
    assert "36,000 bytes of shared memory" in str(refused(source, None, "vulkan"))


def test_gpu_statements_are_refused_on_the_cpu():
    assert "--target cuda" in str(refusal(MATMUL, BLOCKS))


@pytest.mark.slow
def test_the_limits_prune_tuning_and_an_objective_needs_no_gpu():
    schedule = MM + "param depth = 1 in {1, 2, 64}\nparam t = 4 in {1, 4}\ni, j, k = tile(mm, [64, 64, 16])\nmap_blocks([i, j])\n" + STAGED + "map_threads(tile(mm, [t, t]))\nvectorize(mm)\nmultibuffer(a, depth)\npipeline(k)"  # fmt: skip
    objective = ["sh", "-c", "case $0 in *2*) echo 1;; *) echo 2;; esac", "{params}"]
    tuning = ti.tune(accumulating_matmul(k=32), schedule, target=CUDA, objective=objective)
    assert tuning.best.params == {"depth": 2, "t": 4} and len(tuning.trials) == 2
    assert all(
        any(word in reason for reason in tuning.pruned) for word in ("threads", "shared memory")
    )


def test_the_scheduled_ir_is_still_a_sequential_program():
    kernel = ti.compile(MATMUL, BLOCKS + "map_threads(tile(mm, [2, 2]))", target=CUDA)
    a = integers(20, 20)
    np.testing.assert_array_equal(ti.compile(kernel.ir)(a, a), a @ a)


def test_overlapping_memrefs_are_refused():
    kernel, a = on_gpu(accumulating_matmul("memref"), None), integers(4, 4)
    with pytest.raises(ValueError, match="overlap"):
        kernel(a, a.copy(), a)


RECURRENCE = """!t = tensor<?x?xf32>
func.func @f(%x: !t, %y: !t, %steps: index, %grow: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %step = %c0 to %steps step %c1 iter_args(%old = %x, %new = %y) -> (!t, !t) {
    %m = tensor.dim %x, %c0 : !t
    %n = tensor.dim %x, %c1 : !t
    %rows = arith.addi %m, %grow : index
    %empty = tensor.empty(%m, %n) : !t
    %sum = linalg.add ins(%old, %new : !t, !t) outs(%empty : !t) -> !t
    %next = tensor.extract_slice %sum[0, 0] [%rows, %n] [1, 1] : !t to !t
    scf.yield %new, %next : !t, !t
  }
  return %r#1 : !t
}"""


@both
def test_loops_that_pass_tensors_on(target):
    kernel, x, y = on_gpu(RECURRENCE, None, target), integers(3, 4), integers(4, 3).T
    for steps_, expected in [(0, y), (1, x + y), (4, 3 * x + 5 * y)]:
        np.testing.assert_array_equal(kernel(x, y, steps_, 0), expected)
    with pytest.raises(ti.ArgumentError, match="on a GPU"):
        kernel(x, y, 1, -1)
    hosted = on_gpu(MATMUL, MM + "tile(mm, [8, 16, 8])\non_host(mm)\ntile(mm, [2])", target)
    assert_multiplies(hosted, [(9, 20, 11)], np.float32)


@both
def test_a_branch_that_chooses_between_tensors(target):
    source = """!t = tensor<?xf32>
    func.func @f(%x: !t, %first: i1) -> (!t, !t) {
      %r:2 = scf.if %first -> (!t, !t) {
        %twice = arith.addf %x, %x : !t
        scf.yield %twice, %x : !t, !t
      } else {
        %negated = arith.negf %x : !t
        scf.yield %x, %negated : !t, !t
      }
      return %r#0, %r#1 : !t, !t
    }"""
    kernel, x = on_gpu(source, None, target), integers(5)
    np.testing.assert_array_equal(kernel(x, True), [2 * x, x])
    np.testing.assert_array_equal(kernel(x, False), [x, -x])
    source = "!t = tensor<5xf32>\nfunc.func @f(%x: !t, %y: !t, %first: i1) -> !t {\n%r = scf.if %first -> !t { scf.yield %x : !t } else { scf.yield %y : !t }\nreturn %r : !t }"  # fmt: skip
    np.testing.assert_array_equal(on_gpu(source, None, target)(x, x + 1, False), x + 1)


@both
def test_a_sum_of_no_terms_keeps_its_first_value(target):
    a, b, c = integers(3, 0), integers(0, 4), integers(3, 4)
    np.testing.assert_array_equal(on_gpu(accumulating_matmul(), None, target)(a, b, c), c)
