"""The `stage` statement."""

import numpy as np
import pytest
from helpers.kernel_text import F32, function, generic
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.paths import ROOT
from helpers.random_schedules import MAC
from helpers.running import checked, checked_matmul, integers, outputs, refusal
from numpy.testing import assert_array_equal

import transform_interp as ti

on_tensors_and_buffers = pytest.mark.parametrize("container", ["tensor", "memref"])
TILED = "i, j, k = tile(mm, [8, 16, 4])\n"


@on_tensors_and_buffers
@pytest.mark.parametrize(
    "operand, at, shape",
    [
        (0, "k", "8x4"),
        (1, "k", "4x16"),
        (2, "j", "8x16"),
        (1, "j", "?x16"),
        (0, "i", "8x?"),
        (2, "i", "8x?"),
    ],
)
def test_the_buffer_holds_what_one_iteration_touches(container, operand, at, shape):
    kernel = checked_matmul(
        f"{TILED}stage(mm, operand={operand}, at={at})", accumulating_matmul(container)
    )
    assert f": memref<{shape}xf32>\n" in kernel.ir
    assert kernel.ir.count("linalg.copy") == (2 if operand == 2 else 1)


@on_tensors_and_buffers
@pytest.mark.parametrize(
    "storage, shape",
    [
        ("block=[0, 8]", "2x4x8"),
        ("order=[1, 0]", "16x4"),
        ("block=[3, 5], order=[1, 0]", "4x2x5x3"),
    ],
)
@pytest.mark.parametrize("then", ["", "tile(mm, [2, 6, 1])\nvectorize(mm)", "tile(mm, [2, 8, 3])"])
@pytest.mark.slow
def test_block_and_order_change_only_the_storage(container, storage, shape, then):
    schedule = f"{TILED}stage(mm, operand=1, at=k, {storage})\n{then}"
    assert f"memref<{shape}xf32>" in checked_matmul(schedule, accumulating_matmul(container)).ir


@on_tensors_and_buffers
@pytest.mark.parametrize("index", ["2 * i + j + 1", "i + 6 - j", "i floordiv 2", "3"])
def test_panels_under_any_subscript(container, index):
    source = generic(
        [f"k, {index}", "j", "k, i"], "prp", ["?x20xf32", "3xf32", "?x7xf32"], MAC, container
    )
    schedule = (
        'op = match("linalg.generic")\ntile(op, [0, 0, 2])\nstage(op, operand=0, block=[0, 2])'
    )
    checked(source, schedule, (integers(5, 20), integers(3), integers(5, 7)))


@on_tensors_and_buffers
def test_an_output_that_is_overwritten_is_not_copied_in(container):
    source = generic(
        ["i, j", "i, j"], "pp", ["?x?xf32"] * 2, "%y = arith.negf %v0 : f32", container
    )
    schedule = 'op = match("linalg.generic")\ni, j = tile(op, [3, 4])\nstage(op, operand=1, at=i)'
    assert (
        checked(source, schedule, (integers(7, 9), integers(7, 9) + 1)).ir.count("linalg.copy") == 1
    )


@on_tensors_and_buffers
def test_two_levels_outer_first(container):
    source = accumulating_matmul(container)
    outer, inner = (
        "stage(mm, operand=1, at=j, block=[0, 8])\n",
        "stage(mm, operand=1, at=k, order=[1, 0])\n",
    )
    checked_matmul(TILED + outer + inner, source)
    assert "outer loop first" in str(refusal(source, MM + TILED + inner + outer))


def test_a_peeled_inner_loop_shares_the_copy():
    schedule = (
        f"{TILED}peel(j)\nb = stage(mm, operand=0, at=i)\nrequire len(b) == 1 and len(mm) == 2"
    )
    checked_matmul(schedule)


@on_tensors_and_buffers
def test_outputs_of_a_peeled_inner_loop(container):
    checked_matmul(f"{TILED}peel(k)\nstage(mm, operand=2, at=j)", accumulating_matmul(container))


HAND_TILED = """func.func @f(%x: memref<32xf32>, %y: memref<32xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  scf.for %i = %c0 to %c32 step %c8 {
    scf.for %j = %c0 to %c8 step %c2 {
      %at = arith.addi %i, %j : index
      %a = memref.subview %x[%at] [2] [1] : memref<32xf32> to memref<2xf32, strided<[1], offset: ?>>
      %b = memref.subview %y[%at] [2] [1] : memref<32xf32> to memref<2xf32, strided<[1], offset: ?>>
      linalg.negf ins(%a : memref<2xf32, strided<[1], offset: ?>>) outs(%b : memref<2xf32, strided<[1], offset: ?>>)
      // more
    }
  }
  return
}"""
AT_OUTER = 'stage(match("linalg.negf"), operand=0, at=match("scf.for")[0])'


def test_the_part_is_found_across_hand_written_loops():
    assert ": memref<8xf32>\n" in checked(HAND_TILED, AT_OUTER, (integers(32), integers(32) + 1)).ir


def test_a_slice_that_an_inner_loop_never_takes_is_not_read():
    source = HAND_TILED.replace("%i = %c0 to %c32", "%i = %c0 to %far").replace(
        "%i, %j : index", "%i, %c0 : index"
    )
    source = source.replace("scf.for %j = %c0 to %c8", "scf.for %j = %i to %c32").replace(
        ") {", ", %far: index) {", 1
    )
    checked(source, AT_OUTER, (integers(32), integers(32) + 1, 64))


def test_a_source_that_changes_meanwhile_is_refused():
    store = "%v = memref.load %y[%at] : memref<32xf32>\nmemref.store %v, %x[%c2] : memref<32xf32>"
    message = str(refusal(HAND_TILED.replace("// more", store), AT_OUTER))
    assert (
        "read: linalg.negf at <kernel>:11" in message
        and "write: memref.store at <kernel>:13" in message
    )


def test_space_is_in_the_type_and_still_runs():
    kernel = checked_matmul(
        f"{TILED}b = stage(mm, operand=1, at=k, space=3)\nmultibuffer(b, 2)\npipeline(k)"
    )
    assert "memref<512xi8, 3>" in kernel.ir


@pytest.mark.parametrize(
    "call, message",
    [
        ("stage(mm, operand=3, at=k)", "operands 0 to 2"),
        ("stage(mm, operand=0, at=k, block=[4])", "needs 2 sizes"),
        ("stage(mm, operand=0, at=k, block=[-4, 0])", "0 or more"),
        ("stage(mm, operand=0, at=k, order=[0, 0])", "in some order"),
        ("stage(mm, operand=0, at=k, block=[99999, 99999])", "over the limit"),
        ('stage(match("linalg.fill"), operand=0, at=k)', "is a scalar"),
        ('stage(match("linalg.fill"), operand=1, at=k)', "not inside the loop"),
    ],
)
def test_bad_arguments(call, message):
    error = refusal(MATMUL, MM + TILED + call)
    assert error.line == 3 and message in str(error)


@pytest.mark.parametrize("storage", ["block=[0, 0]", "block=[2, 3]", "order=[1, 0]"])
def test_an_operand_that_is_a_slice_of_lower_rank(storage):
    whole, part = "memref<?x5x7xf32>", "memref<5x7xf32, strided<[7, 1], offset: ?>>"
    source = f"""func.func @f(%x: {whole}, %sum: memref<5x7xf32>) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %n = memref.dim %x, %c0 : {whole}
      scf.for %pass = %c0 to %n step %c1 {{
        scf.for %i = %c0 to %n step %c1 {{
          %s = memref.subview %x[%i, 0, 0] [1, 5, 7] [1, 1, 1] : {whole} to {part}
          linalg.add ins(%s, %sum : {part}, memref<5x7xf32>) outs(%sum : memref<5x7xf32>)
        }}
      }}
      return
    }}"""
    schedule = f'stage(match("linalg.add"), operand=0, at=match("scf.for")[0], {storage})'
    checked(source, schedule, (integers(3, 5, 7), integers(5, 7)))


def test_storage_for_the_partial_results_of_a_split_reduction():
    schedule = (
        "j = tile(mm, [0, 4])\nsplit_reduction(mm, 2, 2)\nstage(mm, operand=2, at=j, block=%s)"
    )
    checked_matmul(schedule % "[0, 0]")
    assert "more axes" in str(refusal(accumulating_matmul(), MM + schedule % "[2, 2]"))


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


def test_a_ring_in_panels_whose_staged_part_is_always_empty():
    checked_matmul("""k = tile(mm, [5, 1])[1]
    mm = mm + split(mm, 0, multiple=1)
    multibuffer(stage(mm, operand=0, at=k, block=[0, 2]), 5)
    pipeline(k)""")


OPS_WITH_STRICT_TYPES = {
    "transpose": ("linalg.transpose ins(%x : t<7x5>) outs(%o : t<5x7>) permutation = [1, 0]", "5x7", np.transpose),
    "map": ("linalg.map {arith.negf} ins(%x : t<7x5>) outs(%o : t<7x5>)", "7x5", np.negative),
    "broadcast": ("linalg.broadcast ins(%x : t<7x5>) outs(%o : t<7x2x5>) dimensions = [1]", "7x2x5", lambda x: np.stack([x, x], 1)),
    "reduce": ("linalg.reduce {arith.addf} ins(%x : t<7x5>) outs(%o : t<7>) dimensions = [1]", "7", lambda x: x.sum(1)),
}  # fmt: skip


@pytest.mark.parametrize("operand", [0, 1])
@pytest.mark.parametrize("name", OPS_WITH_STRICT_TYPES)
def test_stage_after_peel_on_an_op_whose_types_must_agree(name, operand):
    op, shape, expected = OPS_WITH_STRICT_TYPES[name]
    source = function(
        f"(%x: t<7x5>, %o: t<{shape}>) -> t<{shape}>", f"%r = {op}; return %r : t<{shape}>"
    )
    kernel = ti.compile(
        source,
        f'op = match("linalg.{name}")\ni = tile(op, [3])\npeel(i)\nstage(op, operand={operand}, at=i)',
    )
    x = integers(7, 5)
    assert "linalg.copy" in kernel.ir
    assert_array_equal(outputs(kernel, x, np.zeros_like(expected(x), order="C"))[0], expected(x))


@pytest.mark.parametrize("sizes, shapes", [("[8, 0]", (0, 0, 9)), ("[0, 8]", (1, 3, 0))])
def test_a_staged_window_of_an_op_with_no_iterations_reads_nothing(sizes, shapes):
    source = function(
        "(%x: m<?>, %w: m<?>, %o: m<?>)",
        "linalg.conv_1d ins(%x, %w : m<?>, m<?>) outs(%o : m<?>); return",
    )
    kernel = ti.compile(
        source, f'op = match("linalg.conv_1d")\nstage(op, operand=0, at=tile(op, {sizes}))'
    )
    assert_array_equal(outputs(kernel, *map(integers, shapes))[2], integers(shapes[2]))
    x, w = integers(11), integers(3)
    assert_array_equal(outputs(kernel, x, w, np.zeros(9, F32))[2], np.correlate(x, w))


def test_staging_an_output_that_another_op_in_the_loop_reads():
    """The second `stage` takes the copy that writes the first buffer back."""
    schedule = (
        MM
        + 'i, j = tile(mm, [2, 2])\nstage(mm, operand=2, at=j)\nstage(match("linalg.copy")[1], operand=1, at=i)'
    )
    a, c = integers(4, 4), integers(4, 4, low=1)
    assert_array_equal(ti.compile(accumulating_matmul(), schedule)(a, a, c), c + a @ a)


@on_tensors_and_buffers
@pytest.mark.parametrize("operand", [0, 1, 2])
def test_outside_loops_the_whole_operand_is_staged(container, operand):
    schedule = f"stage(mm, operand={operand}, block=[0, 16])\n{TILED}vectorize(mm)"
    text = checked_matmul(schedule, accumulating_matmul(container)).ir
    assert text.index(": memref<?x?x16xf32>\n") < text.index("scf.for")


def test_outside_loops_a_producer_writes_the_blocked_buffer():
    source = """
    func.func @f(%x: tensor<13x11xf32>, %w: tensor<37x11xf32>, %c: tensor<13x37xf32>)
        -> tensor<13x37xf32> {
      %e = tensor.empty() : tensor<11x37xf32>
      %t = linalg.transpose ins(%w : tensor<37x11xf32>) outs(%e : tensor<11x37xf32>)
        permutation = [1, 0]
      %y = linalg.matmul ins(%x, %t : tensor<13x11xf32>, tensor<11x37xf32>)
        outs(%c : tensor<13x37xf32>) -> tensor<13x37xf32>
      return %y : tensor<13x37xf32>
    }"""
    staged = 'stage(mm, operand=1, block=[0, 16], producer=match("linalg.transpose"))\n'
    kernel = ti.compile(source, f"{MM}{staged}{TILED}vectorize(mm)")
    x, w, c = integers(13, 11), integers(37, 11), integers(13, 37)
    assert_array_equal(outputs(kernel, x, w, c)[0], c + x @ w.T)
    assert "memref<3x11x16xf32>" in kernel.ir
    assert "memref<11x37xf32>\n" not in kernel.ir
