"""How slots, DMA tags and DMA counts are computed in the scheduled IR."""

import re

import numpy as np
import pytest
from helpers.dma_model import DmaModel
from helpers.gpu import BLOCKS, CUDA, assert_multiplies, need_vulkan, on_gpu
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.planting import plant
from helpers.running import integers, ints, outputs
from helpers.streams import PLAIN, RING, fold, load, stream
from mlir import ir

import transform_interp as ti
from transform_interp.ir import ops

DIVISIONS = re.compile(r"arith\.(rem|div)ui|\bmod\b")


def folded(total, rows):
    for row in rows:
        total = 3 * total + row
    return total


def main_loop(kernel):
    """The text of the first loop that both fetches and computes."""
    with ir.Context():
        module = ir.Module.parse(kernel.ir)
        texts = [str(op) for op in ops.walk(module.operation) if op.name == "scf.for"]
    both = [t for t in texts if re.search("copy|dma_start", t) and re.search("generic|matmul", t)]
    return next(text for text in both if 'mapping = "blocks' not in text)


def bounded(type_):
    """A stream over the rows from `%first` to `%end`, both less 20 so that they may be negative."""
    cast = "arith.index_cast %i : i32 to index" if type_ == "i32" else "arith.addi %i, %c0 : index"
    body = f"%wide = {cast}\n%k = arith.addi %wide, %twenty : index\n{load()}{fold()}"
    before = f"%twenty = arith.constant 20 : index\n%s3 = arith.constant 3 : {type_}"
    text = stream(body, before, extra=", %first: T, %end: T, %step: T")
    header = f"%i = %first to %end step STEP : {type_}"
    return text.replace(": T", f": {type_}").replace("%k = %c0 to %rows step %c1", header)


def assert_streams(kernel, step):
    total, rows = ints(8), ints(40, 8)
    for first, end in [(-5, n) for n in range(-6, 20, 2)] + [(2, 3), (7, 20)]:
        expected = folded(total, rows[first + 20 : end + 20 : step])
        np.testing.assert_array_equal(outputs(kernel, total, rows, first, end, step)[0], expected)


def cases(*quick):
    steps, engines = ("%s3", "%step"), ("inline", "dma", "thread")
    every = [(t, s, e, d) for t in ("index", "i32") for s in steps for e in engines for d in (2, 3)]
    marked = [pytest.param(*c, marks=[] if c in quick else [pytest.mark.slow]) for c in every]
    return pytest.mark.parametrize(("type_", "step", "engine", "depth"), marked)


@cases(("index", "%s3", "dma", 3), ("i32", "%step", "thread", 2))
def test_slots_rotate_in_a_steady_state(type_, step, engine, depth):
    schedule = f'{RING}pipeline(k, engine="{engine}", peel=true)'
    kernel = ti.compile(bounded(type_).replace("STEP", step), schedule, params={"depth": depth})
    assert_streams(kernel, 3)
    assert "iter_args" in main_loop(kernel) and "arith.remui" not in main_loop(kernel)


@cases(("i32", "%s3", "dma", 2), ("index", "%step", "inline", 3))
@pytest.mark.parametrize("unrolling", [")\nunroll(k, depth)", ", unroll=true)"])
def test_slots_are_constants_after_unrolling(type_, step, engine, depth, unrolling):
    schedule = f'{RING}pipeline(k, engine="{engine}"{unrolling}'
    kernel = ti.compile(bounded(type_).replace("STEP", step), schedule, params={"depth": depth})
    assert_streams(kernel, 3)
    assert not re.search(r"arith\.remui|memref\.view|iter_args", main_loop(kernel))


def test_a_counter_steps_further_in_a_loop_that_is_unrolled_by_another_factor():
    schedule = f"{RING}pipeline(k, peel=true)\nunroll(k, 3)"
    kernel = ti.compile(bounded("index").replace("STEP", "%step"), schedule, params={"depth": 4})
    assert_streams(kernel, 1)
    assert "arith.remui" not in main_loop(kernel)


def test_slots_rotate_on_from_one_run_of_an_inner_loop_to_the_next():
    staged = "j, k = tile(mm, [0, 4, 2])\nmultibuffer(stage(mm, operand=1, at=k), 3)\n"
    kernel = ti.compile(MATMUL, f"{MM}{staged}pipeline(k, across=j, peel=true)")
    for depth in (0, 1, 5, 8, 14):
        a, b = integers(3, depth), integers(depth, 13)
        np.testing.assert_array_equal(kernel(a, b), a @ b)
    assert "iter_args" in kernel.ir


@pytest.mark.slow
@pytest.mark.parametrize("target", [CUDA, "vulkan"])
@pytest.mark.parametrize("option", ["peel", "unroll"])
def test_a_gpu_takes_rotating_and_constant_slots(target, option):
    if target == "vulkan":
        need_vulkan()
    rings = "".join(
        f'multibuffer(stage(mm, operand={n}, at=k, space="shared"), 3)\n' for n in (0, 1)
    )
    threads = "map_threads(tile(mm, [4, 4]))\n"
    kernel = on_gpu(MATMUL, f"{BLOCKS}{rings}{threads}pipeline(k, {option}=true)", target)
    assert_multiplies(kernel, [(17, 19, 67), (16, 16, 16), (3, 5, 0)], np.float32)
    assert not DIVISIONS.search(main_loop(kernel))


def has_counter(kernel):
    return bool(re.search(r"memref\.alloc.*xindex>", kernel.ir))


@pytest.fixture
def model(monkeypatch):
    """It complains of a wait for another number of elements than were transferred."""
    plant(monkeypatch, "DMA ops as calls")
    return DmaModel()


def if_even(number, body):
    return f"""%parity = arith.remui {number}, %c2 : index
        %even = arith.cmpi eq, %parity, %c0 : index
        scf.if %even {{ {body} }}"""


FLAG = "%flag = memref.load %flags[%k] : memref<?xindex>\n"
CLEAR = "memref.store %c1, %flags[%k] : memref<?xindex>"
FLAGS = np.array([0, 0, 1, 0, 1, 1, 2])


@pytest.mark.parametrize(
    ("body", "chosen", "counts"),
    [
        (load() + fold(), np.ones(7, bool), False),
        (if_even("%k", load() + fold()), np.arange(7) % 2 == 0, False),
        (FLAG + if_even("%flag", load() + fold()), FLAGS % 2 == 0, False),
        (FLAG + if_even("%flag", load() + fold()) + CLEAR, FLAGS % 2 == 0, True),
    ],
    ids=["always", "by the iteration", "by memory", "by memory that changes"],
)
def test_elements_are_counted_only_if_the_wait_cannot_compute_them(model, body, chosen, counts):
    source = stream(body, extra=", %flags: memref<?xindex>")
    kernel = model.kernel(source, f'{RING}pipeline(k, engine="dma")')
    for count in (0, 1, 3, 7):
        total, rows = ints(8), ints(count, 8)
        actual = outputs(kernel, total, rows, FLAGS[:count])[0]
        np.testing.assert_array_equal(actual, folded(total, rows[chosen[:count]]))
        model.assert_idle()
    assert model.log and has_counter(kernel) == counts


@pytest.mark.parametrize("options", ["", ", peel=true"])
def test_the_count_of_a_partial_tile_follows_from_the_iteration(model, options):
    schedule = f"""{MM}i = tile(mm, [4])
        multibuffer(stage(mm, operand=0, at=i, block=[2, 2]), 2)
        multibuffer(stage(mm, operand=2, at=i), 3)
        pipeline(i, engine="dma"{options})"""
    kernel = model.kernel(accumulating_matmul("memref"), schedule)
    for m, n in [(0, 7), (3, 7), (9, 0), (23, 7)]:
        a, b, c = integers(m, 5), integers(5, n), integers(m, n)
        np.testing.assert_array_equal(outputs(kernel, a, b, c)[2], c + a @ b)
        model.assert_idle()
    assert model.log and not has_counter(kernel)


@pytest.mark.parametrize("inner", ["%c2", "%k"])
def test_the_count_of_copies_in_an_inner_loop(model, inner):
    part = "memref<1xi32, strided<[1], offset: ?>>"
    body = f"""%zero = arith.constant 0 : i32
        linalg.fill ins(%zero : i32) outs(%buf : memref<8xi32>)
        scf.for %j = %c0 to {inner} step %c1 {{
          %from = memref.subview %src[%k, %j] [1, 1] [1, 1] : memref<?x8xi32> to {part}
          %to = memref.subview %buf[%j] [1] [1] : memref<8xi32> to {part}
          linalg.copy ins(%from : {part}) outs(%to : {part})
        }}\n{fold()}"""
    kernel = model.kernel(stream(body), f'{RING}pipeline(k, engine="dma")')
    total, rows = ints(8), ints(6, 8)
    kept = np.tril(rows, -1) if inner == "%k" else rows * (np.arange(8) < 2)
    np.testing.assert_array_equal(outputs(kernel, total, rows)[0], folded(total, kept))
    model.assert_idle()
    assert model.log and not has_counter(kernel)


def test_no_wait_counts_a_copy_that_a_pass_has_replaced(model):
    lowering = 'run_pass("func.func(convert-linalg-to-loops)")'
    kernel = model.kernel(PLAIN, f'{RING}pipeline(k, engine="dma")\n{lowering}')
    total, rows = ints(8), ints(5, 8)
    np.testing.assert_array_equal(outputs(kernel, total, rows)[0], folded(total, rows))
    model.assert_idle()
