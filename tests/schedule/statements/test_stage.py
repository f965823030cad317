"""The `stage` statement."""

import pytest
from helpers.kernel_text import generic
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.random_schedules import MAC
from helpers.running import checked, checked_matmul, integers, refusal

both = pytest.mark.parametrize("container", ["tensor", "memref"])
TILED = "i, j, k = tile(mm, [8, 16, 4])\n"


@both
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


@both
@pytest.mark.parametrize(
    "storage, shape",
    [
        ("block=[0, 8]", "2x4x8"),
        ("order=[1, 0]", "16x4"),
        ("block=[3, 5], order=[1, 0]", "4x2x5x3"),
    ],
)
@pytest.mark.parametrize("then", ["", "tile(mm, [2, 6, 1])\nvectorize(mm)", "tile(mm, [2, 8, 3])"])
def test_block_and_order_change_only_the_storage(container, storage, shape, then):
    schedule = f"{TILED}stage(mm, operand=1, at=k, {storage})\n{then}"
    assert f"memref<{shape}xf32>" in checked_matmul(schedule, accumulating_matmul(container)).ir


@both
@pytest.mark.parametrize("index", ["2 * i + j + 1", "i + 6 - j", "i floordiv 2", "3"])
def test_panels_under_any_subscript(container, index):
    source = generic(
        [f"k, {index}", "j", "k, i"], "prp", ["?x20xf32", "3xf32", "?x7xf32"], MAC, container
    )
    schedule = (
        'op = match("linalg.generic")\ntile(op, [0, 0, 2])\nstage(op, operand=0, block=[0, 2])'
    )
    checked(source, schedule, (integers(5, 20), integers(3), integers(5, 7)))


@both
def test_an_output_that_is_overwritten_is_not_copied_in(container):
    source = generic(
        ["i, j", "i, j"], "pp", ["?x?xf32"] * 2, "%y = arith.negf %v0 : f32", container
    )
    schedule = 'op = match("linalg.generic")\ni, j = tile(op, [3, 4])\nstage(op, operand=1, at=i)'
    assert (
        checked(source, schedule, (integers(7, 9), integers(7, 9) + 1)).ir.count("linalg.copy") == 1
    )


@both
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


@both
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
