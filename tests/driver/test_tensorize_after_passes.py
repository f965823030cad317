"""A tensorized op keeps its attributes and its meaning, whatever has generalized it meanwhile."""

import numpy as np
import pytest
from helpers.paths import ROOT
from helpers.suspending import after_passes, suspended

import transform_interp as ti

T = "tensor<4x4xf32>"
A, B, C = np.random.default_rng(0).integers(-4, 5, (3, 4, 4)).astype(np.float32)
GENERALIZE = "func.func(linalg-generalize-named-ops)"


def square(op):
    return f"""func.func @f(%a: {T}, %b: {T}, %c: {T}) -> {T} {{
      %r = {op} ins(%a, %b : {T}, {T}) outs(%c : {T}) -> {T}
      return %r : {T} }}"""


MAPS = ", ".join(f"affine_map<(i, j, k) -> ({axes})>" for axes in ("i, k", "j, k", "i, j"))
TRANSPOSED = square(f"linalg.matmul indexing_maps = [{MAPS}]")
PRODUCT = square("linalg.elementwise kind=#linalg.elementwise_kind<mul>")
CONV = """func.func @f(%x: tensor<1x9x2xf32>, %w: tensor<3x2xf32>, %y: tensor<1x4x2xf32>)
    -> tensor<1x4x2xf32> {
  %r = linalg.depthwise_conv_1d_nwc_wc {strides = dense<2> : tensor<1xi64>, npu.mode = 3}
    ins(%x, %w : tensor<1x9x2xf32>, tensor<3x2xf32>) outs(%y : tensor<1x4x2xf32>) -> tensor<1x4x2xf32>
  return %r : tensor<1x4x2xf32> }"""
MATCH = 'op = match(["contraction", "convolution", "elementwise"])\n'
TENSORIZE = 'tensorize(op, "npu.op")\n'
slow = pytest.mark.slow


def emitted(applied):
    (line,) = (line for line in applied.ir.splitlines() if '"npu.op"' in line)
    return line[line.index("{") : line.index("} :")]


def test_a_back_end_computes_the_same_after_suspending():
    finished = ti.apply(suspended(TRANSPOSED, MATCH + TENSORIZE), resume=True)
    kernel = ti.compile(finished.ir, 'declare("npu.op", like="linalg.matmul")')
    np.testing.assert_array_equal(kernel(A, B, C.copy()), A @ B.T + C)


@slow
@pytest.mark.parametrize("source", [TRANSPOSED, PRODUCT, CONV], ids=["maps", "kind", "strides"])
def test_the_attributes_are_those_of_a_direct_run(source):
    expected, schedule = emitted(ti.apply(source, MATCH + TENSORIZE)), MATCH + TENSORIZE
    tools = {"ours": lambda text: after_passes(text, GENERALIZE)}
    generalized = after_passes(suspended(source, schedule), GENERALIZE, locations=False)
    later = after_passes(suspended(source, f"{MATCH}bufferize()\n{TENSORIZE}"), GENERALIZE)
    assert "linalg.generic" in generalized
    for applied in (
        ti.apply(suspended(source, schedule), resume=True),
        ti.apply(generalized, resume=True),
        ti.apply(later, resume=True),
        ti.apply(suspended(source, ""), schedule, resume=True),
        ti.apply(source, f'{schedule}run_tool("ours")', tools=tools),
        ti.apply(source, f'{MATCH}run_tool("ours")\n{TENSORIZE}', tools=tools),
        ti.apply(source, f"{schedule}generalize(op)"),
    ):
        assert emitted(applied) == expected


@slow
def test_the_order_of_the_loops_does_not_matter():
    applied = ti.apply(TRANSPOSED, f"{MATCH}{TENSORIZE}interchange(op, [2, 0, 1])")
    assert "indexing_maps" in emitted(applied)


@slow
@pytest.mark.parametrize("first", ["", "generalize(op)\n"])
def test_an_op_that_lost_an_axis_is_refused(first):
    text = suspended(CONV, MATCH + first + TENSORIZE)
    text = after_passes(text, f"{GENERALIZE},func.func(linalg-fold-unit-extent-dims)")
    with pytest.raises(ti.ScheduleError, match="would compute something else"):
        ti.apply(text, resume=True)


@slow
def test_an_op_with_another_body_is_refused():
    text = after_passes(suspended(PRODUCT, MATCH + TENSORIZE), GENERALIZE)
    text = text.replace("arith.mulf", "arith.addf")
    with pytest.raises(ti.ScheduleError, match="would compute something else"):
        ti.apply(text, resume=True)


@slow
def test_statements_may_rewrite_an_op_that_the_passes_kept():
    schedule = f'{MATCH}run_tool("ours")\npack(op, [2, 2, 2])\n{TENSORIZE}'
    assert '"npu.op"' in ti.apply(square("linalg.matmul"), schedule, tools={"ours": str}).ir


@slow
@pytest.mark.parametrize("both", [f"{TENSORIZE}vectorize(op)", f"vectorize(op)\n{TENSORIZE}"])
@pytest.mark.parametrize("first", ["", "bufferize()\n"])
def test_an_op_is_either_vectorized_or_tensorized(first, both):
    with pytest.raises(ti.ScheduleError, match="leave out one of the two"):
        ti.apply(square("linalg.matmul"), MATCH + first + both)


@slow
def test_one_name_for_two_ops_gives_the_difference():
    second = f"%s = linalg.add ins(%r, %b : {T}, {T}) outs(%c : {T}) -> {T}\nreturn %s"
    with pytest.raises(ti.ScheduleError) as caught:
        ti.apply(square("linalg.matmul").replace("return %r", second), MATCH + TENSORIZE)
    for words in ("two different ops", "first: like=linalg.matmul", "now: like=linalg.add", "fix:"):
        assert words in str(caught.value)


@slow
def test_a_stored_module_still_has_the_attributes():
    finished = ti.apply(ROOT / "tests/stored/tensorized_suspended_1.mlir", resume=True)
    assert "(d1, d2)" in finished.ir and "indexing_maps" in emitted(finished)
    assert "bufferize.result" in finished.ir
