"""`declare` on buffers, on tensors and in linalg bodies, and the tools on declared ops."""

import ctypes
import json
import re
import subprocess

import numpy as np
import pytest
from helpers.commands import cli
from helpers.gpu import on_gpu
from helpers.kernel_text import function, mapped, spelled
from helpers.own_transfers import TILE, assert_computes, fold, kernel, square
from helpers.running import integers, outputs, refusal, rings

import transform_interp as ti

slow = pytest.mark.slow
ROW = "memref<4xf32, strided<[1], offset: ?>>"
ROWS = "".join(
    f"%{name}k = memref.subview %{name}[%k, 0] [1, 4] [1, 1] : m<?x4> to {ROW}\n" for name in "xy"
)
LOAD = f'"npu.load"(%xk, %a) <{{port = 2 : i32}}> {{channel = 1}} : ({ROW}, {TILE}) -> ()\n'
STORE = f'"npu.store"(%b, %yk) : ({TILE}, {ROW}) -> ()\n'
FETCHING = kernel(ROWS + LOAD + fold())
LIKE_COPY = 'declare("npu.load", like="memref.copy")\n'
PIPELINE = 'multibuffer(match("memref.alloc")[0], 3)\npipeline(match("scf.for"))\n'


@slow
def test_an_op_like_a_copy_runs_ahead_and_keeps_its_attributes():
    text = assert_computes(FETCHING, LIKE_COPY + PIPELINE).ir
    assert text.count("<{port = 2 : i32}> {channel = 1 : i64}") == 2 and "memref.copy" not in text


def test_a_refusal_suggests_the_declaration_which_ends_with_its_compilation():
    ti.apply(FETCHING, LIKE_COPY + PIPELINE)
    assert 'declare("npu.load", reads=[0], writes=[1])' in str(refusal(FETCHING, PIPELINE))


@slow
def test_an_op_with_effects_alone_is_written_back_behind_but_cannot_run(tmp_path):
    source = kernel(ROWS + LOAD + square() + STORE)
    schedule = f"""{LIKE_COPY}declare("npu.store", reads=[0], writes=[1])
        multibuffer(match("memref.alloc")[1], 2)\n{PIPELINE}"""
    report = json.loads(run_tool(tmp_path, "apply", source, schedule, "--json").stdout)
    assert sorted((ring["ahead"], ring["behind"]) for ring in report["rings"]) == [(0, 1), (2, 0)]
    with pytest.raises(ti.KernelError, match=r'(?s)npu\.store.*declare\("npu.store", like='):
        ti.compile(source, schedule)


WRONG = {
    'declare("npu.load", reads=[2])': "there is no operand 2",
    'declare("npu.load", reads=[0], writes=[0])': "lists an operand twice",
    'declare("npu.load", reads=[0], pure=true)': "must either have",
    'declare("npu.lod", like="memref.copy")': "never occurs in the kernel; did you mean 'npu.load'",
    'declare("npu.load", like="memref.cpy")': "no op of MLIR; did you mean 'memref.copy'",
    'declare("npu.load", like="linalg.matmul")': "is not like linalg.matmul",
    'declare("npu.load", like="math.exp")': "is not like math.exp",
    'declare("npu.load", like="memref.dma_start")': "is not like memref.dma_start",
    'declare("npu.load", like="scf.for")': "cannot be like scf.for",
    'declare("npu.load", like="memref.copy", reads=[1])': "was declared otherwise",
    f'{LIKE_COPY}declare("npu.load", reads=[0], updates=[1])': "was declared otherwise at",
    'declare("linalg.generic", pure=true)': "clashes",
    'declare("load", pure=true)': "neither an op's name",
}


@pytest.mark.parametrize("schedule", WRONG)
def test_a_wrong_declaration_is_an_error_at_its_line(schedule):
    error = refusal(FETCHING, f"{schedule}\n{PIPELINE}")
    assert WRONG[schedule] in str(error) and error.line == schedule.count("\n") + 1


def run_tool(folder, command, source, schedule, *options):
    (folder / "k.mlir").write_text(source)
    (folder / "s.sched").write_text(schedule)
    return cli(command, str(folder / "k.mlir"), str(folder / "s.sched"), *options)


PRODUCT = function(
    "(%a: t<?x?>, %b: t<?x?>, %c: t<?x?>) -> (t<?x?>, t<?x?>)",
    """%r = "npu.mm"(%a, %b, %c) <{unit = 1 : i8}> : (t<?x?>, t<?x?>, t<?x?>) -> t<?x?>
    %s = "npu.abs"(%c) : (t<?x?>) -> t<?x?>
    return %r, %s : t<?x?>, t<?x?>""",
)
OF_PRODUCT = 'declare("npu.mm", like="linalg.matmul")\ndeclare("npu.abs", like="math.absf")\n'


@slow
def test_ops_on_tensors_are_bufferized_and_their_sizes_are_checked():
    compiled = ti.compile(PRODUCT, OF_PRODUCT)
    assert re.search(r'^ *"npu.mm"\(.*<\{unit = 1 : i8\}> : .* -> \(\)', compiled.ir, re.M)
    a, b, c = integers(3, 5), integers(5, 7), integers(3, 7)
    for actual, wanted in zip(outputs(compiled, a, b, c), (c + a @ b, abs(c), a, b, c)):
        np.testing.assert_array_equal(actual, wanted)
    with pytest.raises(ti.ArgumentError):
        compiled(a, b[1:].copy(), c)


@slow
@pytest.mark.parametrize("command", ["run", "check", "explain", "tune", "export"])
def test_each_tool_gives_the_ops_their_meaning(tmp_path, command):
    shapes = ["--shape", "9x4", "--shape", "9x4"]
    options = {"tune": [*shapes, "--trials", "2"], "export": ["-o", str(tmp_path / "out")]}
    schedule = f"param depth = 2 in 2..3\n{LIKE_COPY}{PIPELINE.replace('3', 'depth')}"
    run_tool(tmp_path, command, FETCHING, schedule, *options.get(command, shapes))


def test_a_result_with_no_destination_needs_sizes():
    declared = 'declare("npu.mm", reads=[0, 1], updates=[2])\ndeclare("npu.abs", pure=true%s)'
    assert "'sizes_like'" in str(refusal(PRODUCT, declared % ""))
    assert "tensor" not in ti.apply(PRODUCT, declared % ", sizes_like=0").ir
    with pytest.raises(ti.KernelError, match=r"cannot compile npu(?s:.*)like="):
        ti.compile(PRODUCT, declared % ", sizes_like=0")


@slow
@pytest.mark.parametrize("name", ["npu.twice", "@twice"])
def test_a_destination_is_updated_in_place_and_can_be_a_ring(name):
    head = f'"{name}"' if "." in name else f"func.call {name}"
    source = function(
        "(%x: t<?x4>, %init: t<4>) -> t<4>",
        f"""%n = tensor.dim %x, %c0 : t<?x4>
        %r = scf.for %k = %c0 to %n step %c1 iter_args(%sum = %init) -> t<4> {{
          %row = tensor.extract_slice %x[%k, 0] [1, 4] [1, 1] : t<?x4> to t<4>
          %blank = tensor.empty() : t<4>
          %tile = {head}(%row, %row, %blank) : (t<4>, t<4>, t<4>) -> t<4>
          %new = linalg.sub ins(%tile, %sum : t<4>, t<4>) outs(%sum : t<4>) -> t<4>
          scf.yield %new : t<4>
        }}
        return %r : t<4>""",
    )
    row = "tensor<4xf32>"
    source += f"func.func private @twice({row}, {row}, {row}) -> {row}"
    schedule = f'declare("{name}", like="linalg.add")\nmultibuffer(match("tensor.empty"), 2)\n'
    compiled, x = ti.compile(source, schedule + 'pipeline(match("scf.for"))'), integers(5, 4)
    assert rings(compiled) and compiled.ir.count(f"{head.removeprefix('func.')}(%") == 2
    wanted = 2 * (-1) ** np.arange(5) @ x
    np.testing.assert_array_equal(compiled(x, np.zeros(4, np.float32)), wanted)


IN_A_BODY = function(
    "(%x: t<?>, %y: t<?>) -> t<?>",
    "%n = tensor.dim %x, %c0 : t<?>; %e = tensor.empty(%n) : t<?>\n"
    + mapped("%t", ["%x", "%y"], "%e", '%w = "npu.max"(%v0, %v1) <{mode = 3}> : (f32, f32) -> f32')
    + mapped("\n%r", ["%t", "%x"], "%e", "%w = arith.mulf %v0, %v1 : f32")
    + "\nreturn %r : t<?>",
)
FUSED = 'first, last = match("linalg.map")\nfuse(first, into=tile(last, [8]))\nvectorize(first)\n'


@slow
def test_an_op_in_a_body_is_tiled_fused_and_vectorized():
    assert 'declare("npu.max", pure=true)' in str(refusal(IN_A_BODY, FUSED))
    compiled = ti.compile(IN_A_BODY, 'declare("npu.max", like="arith.maximumf")\n' + FUSED)
    uses = re.findall(r'"npu.max".*<\{mode = 3 : i64\}>.* -> (.*)', compiled.ir)
    assert set(uses) == {"vector<8xf32>"}
    for count in (0, 5, 19):
        x, y = integers(count), integers(count, low=-9)
        np.testing.assert_array_equal(outputs(compiled, x, y)[0], np.maximum(x, y) * x)


@slow
def test_a_view_follows_its_buffer_into_each_slot():
    view = f'%v = "npu.bank"(%a) : ({TILE}) -> m<4, 2>\n'
    source = kernel(ROWS + LOAD + fold("%v", "m<4, 2>"), before=view)
    schedule = f'{LIKE_COPY}declare("npu.bank", %s)\n{PIPELINE}'
    assert rings(assert_computes(source, schedule % 'like="memref.memory_space_cast"'))
    assert rings(ti.apply(source, schedule % "view_of=0"))
    assert rings(ti.apply(source, schedule % "pure=true"))
    assert 'declare("npu.bank", view_of=0)' in str(refusal(source, schedule % "reads=[0]"))


@slow
@pytest.mark.parametrize("frees", [0, 1])
def test_a_ring_comes_from_the_kernel_s_own_allocator(frees):
    allocation = f'%t = "npu.alloc"() <{{bank = 5}}> : () -> {TILE}\n'
    body = ROWS + allocation + LOAD.replace("%a", "%t") + fold("%t")
    source = kernel(body + f'"npu.free"(%t) {{lazy}} : ({TILE}) -> ()' * frees)
    schedule = f"""{LIKE_COPY}declare("npu.alloc", like="memref.alloc")
        declare("npu.free", like="memref.dealloc", optional=true)
        multibuffer(match("npu.alloc"), 2)\npipeline(match("scf.for"))"""
    text = assert_computes(source, schedule).ir
    assert re.findall(r'"npu.alloc"\(\) <\{bank = 5 : i64\}>.* -> (.*)', text) == [
        "memref<128xi8, 1>"
    ]
    assert text.count("{lazy} : (memref<128xi8, 1>)") == frees and "alloc " not in text


@slow
def test_a_function_with_no_meaning_is_called_if_it_is_loaded(tmp_path):
    (tmp_path / "f.c").write_text("float declared_cube(float x) { return x * x * x; }")
    subprocess.run(["cc", "-shared", "-fPIC", "f.c", "-o", "f.so"], cwd=tmp_path, check=True)
    call = "%w = func.call @declared_cube(%v0) : (f32) -> f32"
    source = function("(%x: t<?>) -> t<?>", mapped("%r", ["%x"], "%x", call) + "\nreturn %r : t<?>")
    source += "func.func private @declared_cube(f32) -> f32"
    schedule = 'declare("@declared_cube", pure=true)\nop = match("linalg.map")\ntile(op, [4])\nvectorize(op)'
    with pytest.raises(ti.Error, match="declared_cube"):
        ti.compile(source, schedule)
    ctypes.CDLL(str(tmp_path / "f.so"), ctypes.RTLD_GLOBAL)
    np.testing.assert_array_equal(ti.compile(source, schedule)(integers(7)), integers(7) ** 3)


@slow
def test_a_gpu_runs_the_meaning_too():
    schedule = """declare("npu.max", like="arith.maximumf")
        for op in match("linalg.map") { map_blocks(tile(op, [8]))\nmap_threads(tile(op, [1])) }"""
    x, y = integers(19), integers(19, low=-9)
    np.testing.assert_array_equal(on_gpu(IN_A_BODY, schedule)(x, y), np.maximum(x, y) * x)


def own_product(head='"npu.mm"'):
    """A loop on tensors, with a partial last tile."""
    loop = f"""%n = tensor.dim %a, %c1 : t<4x?>
    %r = scf.for %k = %c0 to %n step %c4 iter_args(%acc = %c) -> t<4x8> {{
      %l = affine.min affine_map<(k)[n] -> (4, n - k)>(%k)[%n]
      %x = tensor.extract_slice %a[0, %k] [4, %l] [1, 1] : t<4x?> to t<4x?>
      %y = tensor.extract_slice %b[%k, 0] [%l, 8] [1, 1] : t<?x8> to t<?x8>
      %z = {head}(%x, %y, %acc) : (t<4x?>, t<?x8>, t<4x8>) -> t<4x8>
      scf.yield %z : t<4x8>
    }}
    return %r : t<4x8>"""
    callee = spelled("func.func private @mm(t<4x?>, t<?x8>, t<4x8>) -> t<4x8>")
    return function("(%a: t<4x?>, %b: t<?x8>, %c: t<4x8>) -> t<4x8>", loop) + callee


ON_CHIP = """memory("spm", space=1, bytes=2048)
declare("%s", like="linalg.matmul")
mm = match(["npu.mm", "func.call"])
place(mm, "spm")
%s
for n in [0, 1] { multibuffer(stage(mm, operand=n, space=1), 2) }
pipeline(match("scf.for"), engine="dma")"""


@slow
@pytest.mark.parametrize(
    "name, between, suspends",
    [("npu.mm", "", False), ("npu.mm", "bufferize()", False), ("@mm", "", True)],
)
def test_an_op_s_operands_are_staged_and_its_result_is_placed(name, between, suspends):
    source = own_product(f'"{name}"' if "." in name else f"func.call {name}")
    given = source, ON_CHIP % (name, between)
    compiled = ti.compile(*[ti.apply(*given, until="tensors").ir] if suspends else given)
    (use,) = re.findall(r'(?:"npu.mm"|call @mm)\(.*', compiled.ir)
    assert use.count(", 1>") == 3 and "dma_start" in compiled.ir
    for count in (0, 3, 13):
        a, b, c = integers(4, count), integers(count, 8), integers(4, 8)
        np.testing.assert_array_equal(outputs(compiled, a, b, c)[0], c + a @ b)


def test_an_operand_that_the_op_also_writes_is_not_staged():
    source = kernel(ROWS + f'"npu.shift"(%xk, %xk) : ({ROW}, {ROW}) -> ()')
    schedule = 'declare("npu.shift", reads=[0], updates=[1])\nstage(match("npu.shift"), operand=0)'
    assert "may overlap another operand" in str(refusal(source, schedule))


@slow
@pytest.mark.parametrize(
    "schedule", ['dma(match("npu.load"))', PIPELINE.replace('for"))', 'for"), engine="dma")')]
)
def test_an_op_like_a_copy_becomes_transfers(schedule):
    text = assert_computes(FETCHING, LIKE_COPY + schedule).ir
    assert "dma_start" in text and "npu.load" not in text


@slow
def test_a_slice_and_an_allocator_of_the_user_s_with_an_arena():
    row = f'%xk = "npu.row"(%x, %k) : (m<?x4>, index) -> {ROW}\n'
    allocation = f'%t = "npu.alloc"() : () -> {TILE}\n'
    source = kernel(row + allocation + LOAD.replace("%a", "%t") + fold("%t"))
    schedule = f"""{LIKE_COPY}declare("npu.row", like="memref.subview")
        declare("npu.alloc", like="memref.alloc")\nmemory("spm", space=1, bytes=128)
        multibuffer(match("npu.alloc"), 2)\npipeline(match("scf.for"))"""
    text = assert_computes(source, schedule).ir
    assert text.count("npu.row") == 2 and "spm_arena" in text and "alloc" not in text


USE = f'"npu.use"(%a, %sum) : ({TILE}, m<4>) -> ()\n'
USING = kernel(f"{ROWS}memref.copy %xk, %a : {ROW} to {TILE}\n{USE}")
CALLING = kernel(
    f"{ROWS}memref.copy %xk, %a : {ROW} to {TILE}\nfunc.call @g() : () -> ()\n{fold()}"
)
UNKNOWN = {
    "pipeline": (USING, PIPELINE, '"npu.use", reads=[0], updates=[1]'),
    "parallel": (USING, 'parallel(match("scf.for"), 2)', '"npu.use", reads=[0], updates=[1]'),
    "function": (CALLING + "func.func private @g()", PIPELINE, '"@g", pure=true'),
    "in a callee": (
        CALLING + 'func.func private @g() { "npu.sync"() : () -> ()\nreturn }',
        PIPELINE,
        '"npu.sync", pure=true',
    ),
    "bufferization": (own_product(), "bufferize()", '"npu.mm", reads=[0, 1], updates=[2]'),
}


@pytest.mark.parametrize("case", UNKNOWN)
def test_each_kind_of_refusal_suggests_a_declaration_that_fits(case):
    source, schedule, arguments = UNKNOWN[case]
    assert f"declare({arguments})" in str(refusal(source, schedule))
    if case != "parallel":
        ti.apply(source, f"declare({arguments})\n{schedule}")


def test_an_op_in_a_body_keeps_its_properties_in_the_text():
    assert "<{mode = 3 : i64}>" in ti.apply(IN_A_BODY, 'declare("npu.max", pure=true)').ir


@pytest.mark.parametrize("operand", ["%y", "%x"])
def test_a_buffer_that_an_op_yields_may_be_its_operand_but_no_other_argument(operand):
    before = f'%v = "npu.pick"({operand}) : (m<?x4>) -> m<4>'
    source = kernel(ROWS + LOAD + fold().replace("%sum", "%v"), before=before)
    schedule = f'{LIKE_COPY}declare("npu.pick", reads=[0])\n{PIPELINE}'
    if operand == "%y":
        assert ti.apply(source, schedule).ir.count("npu.load") == 2
    else:
        assert "may touch the same memory" in str(refusal(source, schedule))


@pytest.mark.parametrize("role", ["writes", "updates"])
def test_a_fetch_may_pass_an_op_that_reads_its_source_but_not_one_that_changes_it(role):
    use = f'"npu.use"(%a, %x) : ({TILE}, m<?x4>) -> ()'
    source = kernel(f"{ROWS}memref.copy %xk, %a : {ROW} to {TILE}\n{use}")
    assert ti.apply(source, f'declare("npu.use", reads=[0, 1])\n{PIPELINE}').ir.count(".copy") == 2
    error = refusal(source, f'declare("npu.use", reads=[0], {role}=[1])\n{PIPELINE}')
    assert "would reorder it with npu.use" in str(error)
