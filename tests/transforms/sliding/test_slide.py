"""`stage(slide=true)` fetches each row once, and computes what NumPy does."""

import os
import random
import re

import numpy as np
import pytest
from helpers.dma_model import FUNCTIONS, NAMED
from helpers.kernel_text import function, generic, line_of
from helpers.memories import SPM, allocations, layout
from helpers.running import integers, outputs, refusal
from helpers.windows import KINDS, Windowed, fetch_counter, rows_fetched, rows_transferred, slide
from mlir import ir, passmanager
from numpy.testing import assert_array_equal

import transform_interp as ti

slow = pytest.mark.slow
RING = "multibuffer(b, 2)\npipeline(h)\n"
ENGINES = ["inline", "thread", "prefetch", "dma"]


def moves(text):
    """How many copies stay within the local memory."""
    return len(re.findall(r"linalg\.copy .*ins\(.*, 1>\) outs\(.*, 1>\)", text))


def test_a_window_that_does_not_slide_fetches_its_rows_again():
    case = Windowed(rows=18)
    assert rows_fetched(case, case.tiled(h=1) + slide().replace("true", "false")) == 54


@pytest.mark.parametrize("engine, depth", [*zip(ENGINES, [1, 2, 3, 5])])
def test_each_engine_fetches_each_row_once(engine, depth):
    case = Windowed(rows=18)
    pipeline = f'multibuffer(b, {depth})\npipeline(h, engine="{engine}")'
    assert rows_fetched(case, case.tiled(h=1) + slide() + pipeline) == 20


@slow
@pytest.mark.parametrize("kind", KINDS)
def test_any_number_of_rows_in_tiles_of_several(kind):
    case = Windowed(kind, window=3, stride=2, dilation=3, is_dynamic=True)
    counts = rows_fetched(case, case.tiled(h=4) + slide() + RING, 0, 1, 4, 5, 11)
    assert counts == [0, 7, 13, 15, 27]


@pytest.mark.parametrize(
    "window, stride, dilation, tile, fetched",
    [
        (2, 5, 1, 3, 20),
        pytest.param(1, 2, 1, 4, 10, marks=slow),
        pytest.param(3, 2, 2, 3, 12, marks=slow),
        pytest.param(3, 4, 2, 2, 21, marks=slow),
    ],
)
def test_rows_that_a_stride_skips_are_not_fetched(window, stride, dilation, tile, fetched):
    case = Windowed("nhwc", window, stride, dilation)
    assert rows_fetched(case, case.tiled(h=tile) + slide() + RING) == fetched == len(case.read(10))


@pytest.mark.parametrize("depth", [pytest.param(1, marks=slow), 3])
def test_the_kept_rows_move_once_and_need_no_buffer_of_their_own(depth):
    case = Windowed(rows=12)
    schedule = f"{SPM}{case.tiled(h=2)}{slide()}multibuffer(b, {depth})\npipeline(h)"
    kernel = ti.compile(case.source, schedule)
    case.assert_right(kernel)
    assert moves(kernel.ir) == 1 and not any(", 1>" in type_ for type_ in allocations(kernel.ir))
    assert layout(case.source, schedule)[1] == (80 if depth == 1 else 96 * depth)


@pytest.mark.parametrize(
    "rest",
    [
        f"multibuffer(b, 3)\npipeline(h, {NAMED})",
        f"dma(b, {FUNCTIONS})",
        pytest.param(f"dma(b, {FUNCTIONS})\nmultibuffer(b, 2)", marks=slow),
        pytest.param(f"dma(b, {FUNCTIONS})\n{RING}", marks=slow),
        pytest.param(f"peel(h)\ndma(b, {FUNCTIONS})\n{RING}", marks=slow),
    ],
)
def test_dma_moves_only_the_new_rows(rest):
    case = Windowed(window=4, rows=11)
    assert rows_transferred(case, SPM + case.tiled(h=2) + slide() + rest) == 14


@slow
@pytest.mark.parametrize(
    "options, stride, fetched",
    [(", block=[2, 4]", 1, 13), (", block=[2, 4]", 4, 33), (", order=[1, 0]", 1, 13)],
)
def test_a_buffer_with_a_layout_slides(options, stride, fetched):
    case = Windowed(stride=stride, rows=11)
    schedule = f"{case.tiled(h=3)}{slide(options)}dma(b, {FUNCTIONS})\n{RING}"
    assert rows_transferred(case, schedule) == fetched


@slow
@pytest.mark.parametrize(
    "schedule",
    [
        "S\npeel(h)\nR",
        'S\nmultibuffer(b, 3)\npipeline(h, stages=[b, op], engine="thread", streaming=true)',
        "unroll(h, 3)\nS\n",
        "S\npeel(h)\nunroll(h, 2)",
        "S\nmultibuffer(b, 3)\npipeline(h, peel=true)",
        'S\nmultibuffer(b, 2)\npipeline(h, engine="dma", unroll=true)',
        "S\nmultibuffer(b, 2)\nbufferize()\nunroll(h, 2)",
        "S\ntile(op, [1, 4, 1, 1])\nvectorize(op)\nR",
        "S\nc = stage(op, operand=2, at=h, space=2)\nmultibuffer(c, 3)\nR",
    ],
)
def test_other_statements_keep_it_at_once(schedule):
    case = Windowed(window=4, is_dynamic=True)
    schedule = case.tiled(h=2) + schedule.replace("S\n", slide()).replace("R", RING)
    counts = [1, 2, 3, 6, 11, 17]
    expected = [rows + 3 + rows * 0.8 * ("operand=2" in schedule) for rows in counts]
    assert rows_fetched(case, schedule, *counts) == pytest.approx(expected)


@slow
def test_a_remainder_continues_from_a_loop_of_one_iteration():
    case = Windowed(rows=7)
    assert rows_fetched(case, f"{case.tiled(h=4)}peel(h)\n{slide()}") == 9


def test_a_loop_of_one_iteration_has_nothing_to_keep():
    case = Windowed(rows=7)
    assert rows_fetched(case, case.tiled(h=8) + slide() + RING) == 9


@slow
@pytest.mark.parametrize(
    "rest",
    [
        'multibuffer(b, 3)\npipeline(h, engine="dma", across=n)',
        'multibuffer(b, 2)\npipeline(h, engine="thread", across=n, peel=true)',
        "multibuffer(b, 2, loop=n)",
        "parallel(n, 2)\n" + RING,
    ],
)
def test_each_image_of_a_batch_starts_anew(rest):
    case = Windowed("nhwc", is_dynamic=True)
    assert rows_fetched(case, case.tiled(n=1, h=2) + slide() + rest, 1, 2, 7) == [3, 4, 9]


@slow
def test_strips_of_columns_share_only_their_borders():
    case = Windowed("nchw")
    tiles = case.tiled(w=3) + "h = tile(op, [0, 0, 3])\npeel(h)\n"
    assert rows_fetched(case, tiles + slide() + RING) == pytest.approx(12 * 6 / 5)


@slow
def test_the_window_slides_along_columns_too():
    case = Windowed(rows=1)
    assert rows_fetched(case, case.tiled(w=1) + slide().replace("at=h", "at=w")) == 3


@slow
def test_two_levels_slide():
    case = Windowed(rows=17)
    outer = "a = stage(op, operand=0, at=h, space=2, slide=true)\nh = tile(op, [1])\n"
    assert rows_fetched(case, case.tiled(h=6) + outer + slide() + RING) == 19


@slow
def test_a_window_that_moves_backwards():
    source = function(
        "(%x: memref<?xi16>, %w: memref<5xi16>, %o: memref<?xi16>, %n: index)",
        """scf.for %i = %c0 to %n step %c1 {
          %at = affine.apply affine_map<(i)[n] -> (2 * (n - 1 - i))>(%i)[%n]
          %v = memref.subview %x[%at] [5] [1] : memref<?xi16> to !v
          %r = memref.subview %o[%i] [1] [1] : memref<?xi16> to memref<i16, strided<[], offset: ?>>
          linalg.dot ins(%v, %w : !v, memref<5xi16>) outs(%r : memref<i16, strided<[], offset: ?>>)
        }; return""",
    ).replace("!v", "memref<5xi16, strided<[1], offset: ?>>")
    x, w, o = (integers(n, dtype=np.int16) for n in (17, 5, 7))
    start = 'op = match("linalg.dot")\nh = match("scf.for")\n' + slide()
    for rest in ("", RING, "unroll(h, 2)"):
        kernel = ti.compile(source, start + rest)
        assert_array_equal(outputs(kernel, x, w, o, 7)[2], o + np.correlate(x, w)[::-2])
        assert fetch_counter(kernel.ir)(x, w, o, 7) == x.nbytes


def in_place(written):
    """Each iteration sums rows `i` to `i + 2` of the left half into a row at `written`."""
    return function(
        "(%x: m<12x8>)",
        f"""scf.for %i = %c0 to %c8 step %c1 {{
          %next = arith.addi %i, %c2 : index
          %v = memref.subview %x[%i, 0] [3, 4] [1, 1] : m<12x8> to m<3x4, strided<[8, 1], offset: ?>>
          %r = memref.subview %x[{written}] [1, 4] [1, 1] : m<12x8> to m<4, strided<[1], offset: ?>>
          %t = memref.alloca() : m<4>
          linalg.fill ins(%zero : f32) outs(%t : m<4>)
          linalg.reduce {{ arith.addf }} ins(%v : m<3x4, strided<[8, 1], offset: ?>>) outs(%t : m<4>) dimensions = [0]
          memref.copy %t, %r : m<4> to m<4, strided<[1], offset: ?>>
        }}; return""",
    )


IN_PLACE = 'op = match("linalg.reduce")\nh = match("scf.for")\n' + slide()


def test_a_loop_that_writes_the_source_is_refused():
    source = in_place("%next, 0")
    message = str(refusal(source, IN_PLACE))
    assert ":3:5: stage: the loop may write the source" in message
    assert f"<kernel>:{line_of(source, 'memref.copy')}:" in message


@slow
def test_the_loop_may_write_other_elements_of_the_source():
    x = integers(12, 8)
    kernel, expected = ti.compile(in_place("%next, 4"), IN_PLACE), x.copy()
    expected[2:10, 4:] = x[:8, :4] + x[1:9, :4] + x[2:10, :4]
    assert_array_equal(outputs(kernel, x)[0], expected)
    assert fetch_counter(kernel.ir)(x) == x[:10, :4].nbytes


@pytest.mark.parametrize(
    "schedule, line, words",
    [
        ("stage(op, operand=2, at=h, slide=true)", 3, "only an input can slide"),
        ("stage(op, operand=1, at=h, slide=true)", 3, "the same in every iteration"),
        (slide(", producer=op"), 3, "'producer' can only be the tensor.pad"),
        (slide() + "unroll(h, 5)", 3, "put bufferize() before"),
        (slide() + "parallel(h, 2)", 4, "slide at the inner loop"),
        (slide() + "multibuffer(b, 3)\nbufferize()\nc = match(\"linalg.copy\")\npipeline(h, stages=[c, op])", 7, "must move the rows that it keeps"),
    ],
)  # fmt: skip
def test_refusals(schedule, line, words):
    case = Windowed()
    error = refusal(case.source, case.tiled(h=2) + schedule)
    assert f"<schedule>:{line}:" in str(error) and words in str(error)


def test_a_window_that_moves_along_two_axes_is_refused():
    body = "%y = arith.addf %v0, %v2 : f32"
    source = generic(["i + j, i + j", "j", "i"], "pr", ["10x10xf32", "3xf32", "8xf32"], body)
    schedule = 'op = match("linalg.generic")\nh = tile(op, [1])\n' + slide()
    assert "along several axes" in str(refusal(source, schedule))


@pytest.mark.parametrize("container", ["tensor", pytest.param("memref", marks=slow)])
def test_it_waits_for_a_schedule_to_be_resumed(container):
    case = Windowed(container=container)
    suspended = ti.apply(case.source, case.tiled(h=2) + slide() + RING, until="tensors").ir
    text = ti.apply(suspended, resume=True).ir
    case.assert_right(ti.compile(text))
    assert fetch_counter(text)(*case.arrays()) == 12 * case.row_bytes() and moves(text) == 1


@slow
def test_it_is_resumed_after_passes_that_hoist_and_free_its_buffer():
    case = Windowed(padding=(1, 1))
    schedule = case.tiled(h=2) + slide(', producer=match("tensor.pad")') + RING
    passes = (
        "canonicalize,cse,one-shot-bufferize{bufferize-function-boundaries "
        "function-boundary-type-conversion=identity-layout-map},canonicalize,"
        "func.func(buffer-loop-hoisting),loop-invariant-code-motion,buffer-deallocation-pipeline"
    )
    with ir.Context():
        module = ir.Module.parse(ti.apply(case.source, schedule, until="tensors").ir)
        passmanager.PassManager.parse(f"builtin.module({passes})").run(module.operation)
        text = ti.apply(module.operation.get_asm(enable_debug_info=True), resume=True).ir
    case.assert_right(ti.compile(text))
    assert fetch_counter(text)(*case.arrays()) == 10 * case.row_bytes()


@slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_WINDOWS", "6"))))
def test_random_windows(seed):
    pick = random.Random(seed).choice
    numbers = (
        pick([1, 2, 3, 3, 4, 5]),
        pick([1, 1, 2, 3, 4]),
        pick([1, 1, 2, 3]),
        pick(range(5, 14)),
    )
    padding, is_dynamic = pick([(0, 0), (0, 0), (1, 1), (0, 3)]), pick([False, True])
    container = "tensor" if any(padding) else pick(["tensor", "memref"])
    case = Windowed(pick(list(KINDS)), *numbers, is_dynamic, padding, container)
    batch = {"n": 1} if "n" in case.axes[2] and pick([False, True]) else {}
    schedule = case.tiled(h=pick([1, 1, 2, 3, 4]), **batch)
    schedule += 'fuse(match("tensor.pad"), into=h)\n' * any(padding) + slide()
    schedule += "peel(h)\n" * (container == "tensor" and pick([False, False, True]))
    if engine := pick([None, *ENGINES]):
        option = pick(["", ", peel=true", ", unroll=true", *[", across=n"] * len(batch)])
        option *= "peel(h)" not in schedule or "across" not in option
        schedule += f'multibuffer(b, {pick([1, 2, 3, 4])})\npipeline(h, engine="{engine}"{option})'
    counts = [4, 7, 12] if is_dynamic else [case.rows]
    for rows, fetched in zip(counts, rows_fetched(case, schedule, *counts)):
        extent = case.shapes(rows)[0][case.axes[0].index("h")]
        read = case.read(rows) & set(range(padding[0], padding[0] + extent))
        assert len(read) <= fetched <= extent, schedule
