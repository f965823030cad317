"""A handle lives as long as the schedule."""

import numpy as np
import pytest
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.running import checked, checked_matmul, integers, refusal, rings

import transform_interp as ti

STAGED = "j, k = tile(mm, [0, 16, 4])\nb = stage(mm, operand=1, at=k)\n"
REWRITES = {
    "tile": ("tile(mm, [2, 2, 2])", 1),
    "stage": ("stage(mm, operand=0, at=k)", 1),
    "fuse": ('fuse(match("linalg.fill"), into=j)', 1),
    "generalize": ("generalize(mm)", 1),
    "canonicalize": ("canonicalize()", 1),
    "vectorize": ("tile(mm, [2, 8, 1])\nvectorize(mm)\ncanonicalize()", 1),
    "declare": ('declare("npu.mm", like="linalg.matmul", optional=true)', 1),
    "tensorize": ('tensorize(mm, "npu.mm")', 1),
    "precompute": ("precompute(constant=[1])", 1),
    "peel": ("peel(k)", 1),
    "peel outer": ("peel(j)", 2),
    "unroll": ("unroll(k, 2)", 2),
    "unroll outer": ("unroll(j, 2)", 3),
}


@pytest.mark.parametrize("rewrite, count", REWRITES.values(), ids=REWRITES)
@pytest.mark.slow
def test_directives_before_and_after_a_rewrite_and_bufferization(rewrite, count):
    directives = "multibuffer(b, 3)\npipeline(k)\n"
    early = checked_matmul(f"{STAGED}{directives}{rewrite}")
    late = checked_matmul(f"{STAGED}{rewrite}\nbufferize()\n{directives}")
    assert early.ir == late.ir
    assert rings(early) == [str(3 * 4 * 16 * 4)] * count


@pytest.mark.parametrize("rewrite", [rewrite for rewrite, _ in REWRITES.values()], ids=REWRITES)
def test_rewrites_after_pipelining(rewrite):
    schedule = f"{STAGED}multibuffer(b, 2)\npipeline(k)\nbufferize()\n{rewrite}"
    assert rings(checked_matmul(schedule))


@pytest.mark.parametrize("rewrite", [rewrite for rewrite, _ in REWRITES.values()], ids=REWRITES)
@pytest.mark.slow
def test_dma_before_and_after_a_rewrite_and_bufferization(rewrite):
    early = checked_matmul(f"{STAGED}dma(b)\n{rewrite}\nbufferize()\nrequire len(b) > 0")
    assert early.ir == ti.apply(MATMUL, f"{MM}{STAGED}{rewrite}\nbufferize()\ndma(b)").ir
    assert "memref.dma_start" in early.ir


def test_a_duplicated_op_is_named_in_all_its_copies_and_a_later_handle_is_not():
    checked_matmul("""j, k = tile(mm, [0, 16, 4])
    rest = peel(j)
    require len(j) == 1 and len(k) == 2 and mm == match("linalg.matmul")
    second = mm[1]
    bufferize()
    require second == match("linalg.matmul", within=rest) and len(mm) == 2""")


T = "tensor<8x8xf32>"
TWINS = f"""func.func @f(%a: {T}) -> ({T}, {T}) {{
  %one = linalg.matmul {{tag = "left"}} ins(%a, %a : {T}, {T}) outs(%a : {T}) -> {T}
  %two = linalg.matmul {{tag = "right", n = 2}} ins(%a, %a : {T}, {T}) outs(%a : {T}) -> {T}
  return %one, %two : {T}, {T}
}}"""


@pytest.mark.parametrize("which", [0, 1])
def test_of_two_identical_ops_the_one_named_is_transformed(which):
    source = TWINS.replace('{tag = "left"}', "").replace('{tag = "right", n = 2}', "")
    schedule = f'mm = match("linalg.matmul")[{which}]\ncanonicalize()\nbufferize()\ntile(mm, [2])'
    text = checked(source, schedule, (integers(8, 8),)).ir
    assert text.count("linalg.matmul") == 2 and text.count("scf.for") == 1
    assert (text.index("scf.for") < text.index("linalg.matmul")) == (which == 0)


def test_match_by_attribute_and_its_errors():
    ti.compile(TWINS, f"""{MM}require match("linalg.matmul", attr="tag=right") == mm[1]
    require match("linalg.matmul", attr="n") == match("linalg.matmul", attr="n = 2")
    require len(match(["linalg.matmul", "func.func"])) == 3
    for each in mm {{ require len(each) == 1 }}""")  # fmt: skip
    message = str(refusal(TWINS, 'match("linalg.matmull")'))
    assert "did you mean 'linalg.matmul'" in message and "linalg.matmul (2)" in message
    assert "has the attribute 'tag=up'" in str(
        refusal(TWINS, 'match("linalg.matmul", attr="tag=up")')
    )
    assert "2 members" in str(refusal(TWINS, MM + "x = mm[2]"))


def test_a_clean_up_keeps_what_is_named_and_folds_the_rest():
    source = accumulating_matmul(m=4, n=4, k=4)
    schedule = """k = tile(mm, [0, 0, 4])
    tile(mm, [4])
    multibuffer(stage(mm, operand=1, at=k), 2)
    canonicalize()
    require match("scf.for") == k
    pipeline(k)"""
    assert len(rings(checked_matmul(schedule, source, [(4, 4, 4)]))) == 1


@pytest.mark.parametrize("between", ["", "canonicalize()"])
def test_a_default_loop_and_a_remainder_of_one_trip_are_kept(between):
    source, sizes = accumulating_matmul(m=4, n=4, k=8), [(4, 4, 8)]
    peeled = f"k = tile(mm, [0, 0, 3])\npeel(k)\nb = stage(mm, operand=0)\n{between}\n"
    assert len(rings(checked_matmul(peeled + "multibuffer(b, 2, loop=k)", source, sizes))) == 1
    once = tensor_stream(FILL, EMPTY).replace("to %n step", "to %c4 step")
    schedule = f'multibuffer(match("linalg.fill"), 2)\n{between}'
    assert len(rings(checked(once, schedule, (integers(3), integers(4))))) == 1


def test_an_op_that_a_clean_up_removed_is_reported_with_both_lines():
    source = MATMUL.replace("  return", "  %dead = arith.addi %m, %n : index\n  return")
    error = refusal(source, 'sum = match("arith.addi")\ncanonicalize()\nprint(sum)')
    assert error.line == 3 and "removed by canonicalize at <schedule>:2:1" in str(error)


def test_print_shows_what_a_handle_names_now(capsys):
    ti.compile(MATMUL, f"{MM}{STAGED}print(b)\nbufferize()\nprint(b)")
    before, after = capsys.readouterr().out.split("<schedule>:")[1:]
    assert "bufferization.alloc_tensor" in before and "tensor<4x16xf32>" in before
    assert "memref.alloc made by stage at schedule line 3" in after


def tensor_stream(produce, before=""):
    return f"""func.func @f(%x: tensor<?xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {{
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  {before}
  %r = scf.for %k = %c0 to %n step %c4 iter_args(%acc = %init) -> tensor<4xf32> {{
    %size = affine.min affine_map<(k, n) -> (4, n - k)>(%k, %n)
    %part = tensor.extract_slice %x[%k] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    {produce}
    %next = linalg.map ins(%tile, %acc : tensor<4xf32>, tensor<4xf32>) outs(%acc : tensor<4xf32>)
      (%v: f32, %a: f32, %o: f32) {{
        %d = arith.subf %v, %a : f32
        linalg.yield %d : f32
      }}
    scf.yield %next : tensor<4xf32>
  }}
  return %r : tensor<4xf32>
}}"""


PAD = """%high = arith.subi %c4, %size : index
    %tile = tensor.pad %part low[0] high[%high] {
    ^bb0(%i: index):
      tensor.yield %zero : f32
    } : tensor<?xf32> to tensor<4xf32>"""
FILL = """%filled = linalg.fill ins(%zero : f32) outs(%blank : tensor<4xf32>) -> tensor<4xf32>
    %tile = tensor.insert_slice %part into %filled[0] [%size] [1] : tensor<?xf32> into tensor<4xf32>"""
EMPTY, ALLOC = (
    "%blank = tensor.empty() : tensor<4xf32>\n",
    "%blank = bufferization.alloc_tensor() : tensor<4xf32>\n",
)
BUFFERS = {
    "pad": (tensor_stream(PAD), "tensor.pad"),
    "empty inside": (tensor_stream(EMPTY + FILL), "tensor.empty"),
    "empty outside": (tensor_stream(FILL, EMPTY), "tensor.empty"),
    "alloc_tensor": (tensor_stream(FILL, ALLOC), "bufferization.alloc_tensor"),
    "result": (tensor_stream(FILL, EMPTY), "linalg.fill"),
    "out-of-place result": (tensor_stream(FILL.replace("%blank", "%init")), "linalg.fill"),
}


@pytest.mark.parametrize("source, name", BUFFERS.values(), ids=BUFFERS)
@pytest.mark.parametrize("between", ["", "canonicalize()", "bufferize()\ncanonicalize()"])
@pytest.mark.slow
def test_buffers_that_stage_did_not_make(source, name, between):
    schedule = (
        f'b = match("{name}")\nk = match("scf.for")\n{between}\nmultibuffer(b, 3)\npipeline(k)'
    )
    kernel = checked(
        source, schedule, *[(integers(n), np.ones(4, np.float32)) for n in (0, 3, 8, 22)]
    )
    assert rings(kernel) == ["192"] and "scf.if" in kernel.ir


def test_a_vectorized_producer_still_names_its_buffer():
    schedule = (
        'f = match("linalg.fill")\nvectorize(f)\nmultibuffer(f, 2)\npipeline(match("scf.for"))'
    )
    kernel = checked(tensor_stream(FILL, EMPTY), schedule, (integers(22), integers(4)))
    assert rings(kernel) == ["128"] and "linalg.fill" not in kernel.ir


def test_an_op_stays_findable_when_it_is_edited():
    """The bindings hash an op by its contents, unless the payload package has mended that."""
    from mlir import ir

    from transform_interp.ir import ops

    with ir.Context():
        module = ir.Module.parse(MATMUL)
        (matmul,) = found = {op for op in ops.walk(module.operation) if op.name == "linalg.matmul"}
        matmul.operands[0] = matmul.operands[1]
        assert ops.producer(matmul.result) in found
