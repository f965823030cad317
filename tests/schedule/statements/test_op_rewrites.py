"""Handle forwarding and refusals of the statements that reshape an op or its loops."""

import numpy as np
import pytest
from helpers.kernel_text import generic
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.paths import ROOT
from helpers.random_schedules import AFTER, HORNER, INDEXED, followed_by, with_rows
from helpers.running import checked, checked_matmul, integers, refusal, rings
from helpers.streams import fold, load, stream, stream_calls

import transform_interp as ti

containers = pytest.mark.parametrize("container", ["tensor", "memref"])
OP = 'op = match("linalg.generic")\n'
RING = "k = tile(mm, [0, 0, 2])\nmultibuffer(stage(mm, operand=1, at=k), 2)\npipeline(k)"


def ints(*shape, low=-4):
    return integers(*shape, dtype=np.int32, low=low)


@pytest.mark.parametrize(
    "statement",
    [
        "interchange(mm, [1, 0, 2])",
        "split(mm, 1, at=5)",
        "mm = split(mm, 2, multiple=3)",
        "split_reduction(mm, 2, 3)",
        "pad(mm, [4, 8, 3])",
        "pack(mm, [4, 8, 3])",
        'run_pass("canonicalize")',
    ],
)
def test_the_handle_goes_on_to_drive_a_pipeline(statement):
    assert (
        len(rings(checked_matmul(f"{statement}\n{RING}\nbufferize()\nrequire len(mm) == 1"))) == 1
    )


@containers
@pytest.mark.parametrize("consumer", AFTER)
def test_consumer_fusion(container, consumer):
    source, loop = followed_by(consumer, container), "i" if "reduce" in consumer else "j"
    head = f'{MM}i, j, k = tile(mm, [4, 8, 3])\nafter = match("{consumer}")\n'
    schedule = f"{head}fuse_consumer(after, into={loop})\ntile(after, [2])\nbufferize()\nrequire enclosing_loop(after, 2) == {loop}"
    checked(source, schedule, with_rows(9, 19, 7), with_rows(1, 3, 0))
    assert "exactly one iteration" in str(refusal(source, f"{head}fuse_consumer(after, into=k)"))
    if loop == "i":
        assert "several tiles" in str(refusal(source, f"{head}fuse_consumer(after, into=j)"))


def test_a_fused_epilogue_needs_no_buffer():
    schedule = f"{MM}j = tile(mm, [0, 8])\nfuse_consumer(consumers(mm), into=j)"
    kernel = checked(
        ROOT / "kernels/matmul_bias_relu.mlir",
        schedule,
        (integers(5, 3), integers(3, 19), integers(19)),
    )
    assert kernel.ir.count("memref.alloc") == 1


def test_indices_follow_their_dimensions():
    source = generic(
        ["i, j", "j, i", "i, j"], "pp", ["?x?xi32"] * 3, INDEXED.replace("divsi", "muli")
    )
    for statement in ("interchange(op, [1, 0])", "pack(op, [2, 3])", "split(op, 1, at=2)"):
        checked(source, OP + statement, (ints(5, 7), ints(7, 5), ints(5, 7)))


@pytest.mark.parametrize(
    "statement, message",
    [
        ("interchange(op, [2, 1, 0])", "depends on the order"),
        ("interchange(op, [0, 1])", "each of the op's dimensions once"),
        ("split(op, 2, at=1)", "depends on the order"),
        ("split(op, 3, at=1)", "has 3 dimensions"),
        ("split(op, 0)", "either 'at' or 'multiple'"),
        ("split_reduction(op, 0, 2)", "not one sum"),
        ("split_reduction(op, 1, 2)", "not a reduction"),
        ("pad(op, [2])", "no padding value"),
        ("pack(op, [0, 0, 2])", "depends on the order"),
        ("im2col(op)", "not a convolution"),
        ("decompose(op)", "only linalg.softmax"),
        ("bufferize()\npad(op, [0, 2])", "must be on tensors"),
        ("producer(op, 0)", "no op computes operand 0"),
        ("enclosing_loop(op)", "inside 0 loops"),
    ],
)
def test_refusals(statement, message):
    assert message in str(
        refusal(generic(["i, j, k", "j"], "rpr", ["?x?x?xi32", "?xi32"], HORNER), OP + statement)
    )


@pytest.mark.parametrize("combiner", ["maxsi", "minsi", "minui", "muli", "andi", "xori"])
@pytest.mark.parametrize("statement", ["pad(op, [0, 8])", "split_reduction(op, 1, 4)"])
def test_neutral_values(combiner, statement):
    source = generic(
        ["i, j", "i"], "pr", ["?x?xi32", "?xi32"], f"%y = arith.{combiner} %v0, %v1 : i32"
    )
    checked(
        source,
        OP + statement,
        *[(ints(3, 2, low=1) * sign, ints(3, low=1) * sign) for sign in (1, -1)],
    )


def test_padding_does_not_meet_infinities_or_divisions():
    kernel, a = ti.compile(MATMUL, MM + "pad(mm, [4, 4, 4])"), np.full((3, 3), np.inf, np.float32)
    assert np.isposinf(kernel(a, a)).all()
    dividing = generic(["i, j", "j, i", "i, j"], "pp", ["?x?xi32"] * 3, INDEXED)
    assert "arith.divsi could fail" in str(refusal(dividing, OP + "pad(op, [4])"))


CONVOLUTIONS = {
    "conv_2d_nhwc_hwcf": ("2x9x11x3", "3x2x3x5", "2x4x5x5"),
    "conv_2d_nchw_fchw": ("2x3x9x11", "5x3x3x2", "2x5x4x5"),
    "depthwise_conv_2d_nhwc_hwc": ("2x9x11x3", "3x2x3", "2x4x5x3"),
}


@pytest.mark.parametrize("name", CONVOLUTIONS)
@pytest.mark.parametrize(
    "tail",
    [
        "im2col(op)",
        "w = im2col(op, collapse=false)\nstage(op, operand=0, at=tile(op, [1]), producer=w)",
    ],
)
def test_im2col(name, tail):
    x, w, y = (f"tensor<{shape}xf32>" for shape in CONVOLUTIONS[name])
    source = f"""func.func @f(%x: {x}, %w: {w}, %y: {y}) -> {y} {{
      %r = linalg.{name} {{strides = dense<2> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}}
        ins(%x, %w : {x}, {w}) outs(%y : {y}) -> {y}
      return %r : {y}
    }}"""
    arrays = [integers(*map(int, shape.split("x"))) for shape in CONVOLUTIONS[name]]
    checked(
        source, f'op = match("convolution")\n{tail}\nrequire op == match("contraction")', arrays
    )


def test_matching_by_structure_and_navigation():
    for prefix in ("", "bufferize()\n"):
        ti.compile(
            ROOT / "kernels/attention.mlir",
            f"""{prefix}scores, sums = match("contraction")
        peaks, totals = match("reduction")
        weights, means = match("elementwise")
        generalize(scores)
        tile(scores + weights, [1, 4])
        require scores + sums == match("contraction")
        require consumers(scores) == peaks + weights and producer(sums, 0) == weights
        require len(match("convolution", optional=true)) == 0""",
        )
    assert "did you mean 'contraction'" in str(refusal(MATMUL, 'match("contration")'))


@pytest.mark.parametrize("prefix", ["", "bufferize()\n"])
def test_a_staged_producer_runs_in_the_copy_stage(prefix):
    schedule = f"""{MM}{prefix}decode = producer(mm, 1)
    j, k = tile(mm, [0, 16, 4])
    b = stage(mm, operand=1, at=k, block=[0, 8], producer=decode)
    multibuffer(b, 2)
    pipeline(k, engine="thread")"""
    arguments = integers(5, 11), integers(11, 37, dtype=np.int8), integers(37)
    text = checked(ROOT / "kernels/matmul_int8.mlir", schedule, arguments).ir
    assert "linalg.copy" not in text and text.index("sitofp") > text.index("hand_over")
    assert text.count("memref.alloc(%") == 1  # the result


@containers
def test_hoisting(container):
    source = accumulating_matmul(container)
    head = f"{MM}i, j, k = tile(mm, [4, 8, 16])\n"
    kernel = checked_matmul(
        "i, j = tile(mm, [4, 8])\na = stage(mm, operand=0, at=j)\nhoist(a, out_of=j)",
        source,
        [(9, 19, 5), (3, 0, 2)],
    )
    assert kernel.ir[: kernel.ir.index("linalg.copy")].count("scf.for") == 1
    assert "something else in each" in str(
        refusal(source, head + "hoist(stage(mm, operand=0, at=k), out_of=j)")
    )


def test_hoisting_what_the_loop_changes():
    for body in (load(index="c0") + fold("sum", into="buf") + fold(), fold() + load(index="c0")):
        assert "changes from one" in str(
            refusal(stream(body), 'hoist(match("linalg.copy"), out_of=match("scf.for"))')
        )
    assert "changes from one" in str(
        refusal(stream(fold()), 'hoist(match("linalg.generic"), out_of=match("scf.for"))')
    )
    checked(
        stream(load(index="c0") + fold()),
        'hoist(match("linalg.copy"), out_of=match("scf.for"))',
        *stream_calls(),
    )


def stencil(down, right):
    """x[i, j] += 3 * x[i + down, j + right], away from the border."""
    return f"""func.func @f(%x: memref<9x9xi32>) {{
      %c1 = arith.constant 1 : index
      %c8 = arith.constant 8 : index
      %three = arith.constant 3 : i32
      scf.for %i = %c1 to %c8 step %c1 {{
        scf.for %j = %c1 to %c8 step %c1 {{
          %p = affine.apply affine_map<(i) -> (i + {down})>(%i)
          %q = affine.apply affine_map<(j) -> (j + {right})>(%j)
          %other = memref.load %x[%p, %q] : memref<9x9xi32>
          %own = memref.load %x[%i, %j] : memref<9x9xi32>
          %scaled = arith.muli %other, %three : i32
          %sum = arith.addi %own, %scaled : i32
          memref.store %sum, %x[%i, %j] : memref<9x9xi32>
        }}
      }}
      return
    }}"""


@pytest.mark.parametrize("down", [-1, 0, 1])
@pytest.mark.parametrize("right", [-1, 0, 1])
@pytest.mark.parametrize(
    "statement", ["interchange(i, j)", "unroll_and_jam(i, 3)", "parallel(i, 2)", "parallel(j, 3)"]
)
def test_dependences_between_iterations(down, right, statement):
    schedule = f'i, j = match("scf.for")\n{statement}'
    legal = {"parallel(i, 2)": not down, "parallel(j, 3)": down or not right}.get(
        statement, down * right >= 0
    )
    if legal:
        checked(stencil(down, right), schedule, (ints(9, 9),))
    else:
        message = str(refusal(stencil(down, right), schedule))
        assert "memref.load" in message and "memref.store" in message


def test_jammed_register_tiles_share_their_loop():
    schedule = 'i, j, k = tile(mm, [1, 8, 1], order=[1, 0, 2])\nvectorize(mm)\nunroll_and_jam(i, 3)\nbufferize()\nrequire len(match("vector.fma", within=k[0])) == 3'
    checked_matmul(schedule, accumulating_matmul(n=16), [(7, 16, 5), (2, 16, 1)])


SEQUENCES = """module attributes {transform.with_named_sequence} {
  transform.named_sequence @whole(%root: !transform.any_op {transform.readonly}) -> !transform.any_op {
    %found = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.yield %found : !transform.any_op
  }
  transform.named_sequence @fails(%op: !transform.op<"scf.for"> {transform.readonly}) {
    transform.yield
  }
}"""


def test_upstream_sequences(tmp_path):
    (tmp_path / "up.mlir").write_text(SEQUENCES)
    (tmp_path / "s.sched").write_text(
        f'{MM}require run_sequence("up.mlir", "whole") == producer(mm, 2)\n{RING}'
    )
    assert (
        "transform"
        not in checked(MATMUL, tmp_path / "s.sched", (integers(3, 5), integers(5, 2))).ir
    )
    for call, message in [
        ('"fails", mm', "'fails' failed"),
        ('"hole"', "did you mean 'whole'"),
        ('"whole", [mm, mm]', "takes 1 handle"),
    ]:
        (tmp_path / "s.sched").write_text(f'{MM}run_sequence("up.mlir", {call})')
        assert message in str(refusal(MATMUL, tmp_path / "s.sched"))
    assert "cannot find" in str(refusal(MATMUL, 'run_sequence("absent.mlir", "x")'))


def test_upstream_passes():
    checked_matmul(
        'bufferize()\nrun_pass("convert-linalg-to-loops")\nunroll(match("scf.for")[-1], 2)'
    )
    options = "bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
    checked_matmul(
        f'run_pass("one-shot-bufferize{{{options}}}")\ntile(mm, [2])', accumulating_matmul()
    )
    assert "does not refer to a registered pass" in str(refusal(MATMUL, 'run_pass("no-such-pass")'))
    error = refusal(MATMUL, MM + 'bufferize()\nrun_pass("convert-linalg-to-loops")\ntile(mm, [2])')
    assert error.line == 4 and "removed by run_pass" in str(error)
    assert "is gone" in str(refusal(MATMUL, 'bufferize()\nrun_pass("convert-func-to-llvm")'))


def test_a_ring_in_panels_whose_part_is_always_empty():
    checked_matmul("""k = tile(mm, [5, 1])[1]
    mm = mm + split(mm, 0, multiple=1)
    multibuffer(stage(mm, operand=0, at=k, block=[0, 2]), 5)
    pipeline(k)""")


def test_decomposing_upstream_pack_and_unpack():
    plain, packed = "tensor<5x7xf32>", "tensor<2x2x3x4xf32>"
    layout = "inner_dims_pos = [0, 1] inner_tiles = [3, 4]"
    source = f"""func.func @f(%x: {plain}) -> ({packed}, {plain}) {{
      %zero = arith.constant 0.0 : f32
      %e = tensor.empty() : {packed}
      %p = linalg.pack %x padding_value(%zero : f32) {layout} into %e : {plain} -> {packed}
      %u = linalg.unpack %p {layout} into %x : {packed} -> {plain}
      return %p, %u : {packed}, {plain}
    }}"""
    schedule = """ops = match(["linalg.pack", "linalg.unpack"])
    require decompose(ops) == ops and len(match("linalg.transpose")) == 2
    tile(ops, [1])"""
    checked(source, schedule, (integers(5, 7),))


def test_prefetching_one_argument_or_all():
    head = "k = tile(mm, [0, 0, 4])\n"
    one, both = (checked_matmul(f"{head}prefetch(k{option})").ir for option in (", argument=1", ""))
    assert 0 < one.count("memref.prefetch") < both.count("memref.prefetch")
    assert "nothing can be prefetched" in str(refusal(MATMUL, f"{MM}{head}prefetch(k, argument=5)"))
