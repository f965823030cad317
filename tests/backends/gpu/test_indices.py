"""An `index` has 64 bits on a GPU too, though most are computed in 32."""

import itertools
import random
import re

import numpy as np
import pytest
from helpers.gpu import CUDA, both, built, on_gpu, runnable
from helpers.kernel_text import generic
from helpers.kernels import MATMUL, MM
from helpers.running import integers

from transform_interp.backends.cuda.simulator import batch
from transform_interp.backends.cuda.simulator.device import SimulatedQueue, Simulator
from transform_interp.backends.cuda.simulator.memory import Memory
from transform_interp.backends.cuda.simulator.state import Work
from transform_interp.backends.gpu.ranges import Range, result_range
from transform_interp.program import sizes

pytestmark = pytest.mark.slow

SHIFTS = {"shli": lambda a, b: a << b, "shrsi": lambda a, b: a >> b, "shrui": lambda a, b: a % 2**64 >> b}  # fmt: skip
OPS = ["addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui", "divsi", "divui", "remsi", "remui", "floordivsi", "ceildivsi", "ceildivui", *SHIFTS]  # fmt: skip
EDGES = [0, 1, 2, 7, 33, 2**20, 2**31 - 1, 2**31, 2**32 + 5, 1103515245, 2**62, 2**63 - 1]


def exact(name, a, b):
    """The op's result, computed with Python's integers, or None where it is undefined."""
    if name in SHIFTS:
        return sizes.wrap(SHIFTS[name](a, b), 64) if 0 <= b < 64 else None
    return None if (a, b) == (-(2**63), -1) else sizes._apply(name, 64, [a, b])


def test_a_range_holds_every_result():
    pick = random.Random(0)
    numbers = [*EDGES, *(-n - 1 for n in EDGES)]
    for name, _ in itertools.product(OPS, range(400)):
        a, b = (sorted(pick.choices(numbers, k=3)) for _ in "ab")
        found = result_range(name, Range(a[0], a[2]), Range(b[0], b[2]))
        for x, y in itertools.product(a, b):
            assert exact(name, x, y) is None or exact(name, x, y) in found, (name, a, b)


def random_expressions(seed, count):
    """Lines of MLIR that compute %e0, %e1 and so on from %i and %seed; and the same in Python."""
    pick, lines = random.Random(seed), []
    known = {"%i": list(range(40)), "%seed": [2**40 + 3] * 40}
    while len(known) < count + 2:
        name, a, n = pick.choice(OPS), pick.choice(list(known)), len(known) - 2
        number = pick.choice(EDGES) * pick.choice([1, 1, -1])
        b = pick.choice([*known, *[f"%k{n}"] * len(known)])
        values = [exact(name, x, y) for x, y in zip(known[a], known.get(b, [number] * 40))]
        if None not in values and len(set(values)) > 1:
            lines += [f"%k{n} = arith.constant {number} : index", f"%e{n} = arith.{name} {a}, {b} : index"]  # fmt: skip
            known[f"%e{n}"] = values
    return lines, list(known.values())[2:]


@both
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 9))])  # fmt: skip
def test_random_index_arithmetic(target, seed):
    count = 60 if target == CUDA else 20  # Mesa is slow to compile a long shader
    lines, values = random_expressions(seed, count)
    for n in range(len(values)):
        lines.append(f"""%row{n} = arith.constant {n} : index
          %at{n} = arith.remui %e{n}, %c13 : index
          %loaded{n} = memref.load %table[%at{n}] : memref<13xi32>
          %less{n} = arith.cmpi slt, %e{n}, %c13 : index
          %low{n} = arith.index_cast %e{n} : index to i32
          %sum{n} = arith.addi %low{n}, %loaded{n} : i32
          %y{n} = arith.select %less{n}, %loaded{n}, %sum{n} : i32
          memref.store %y{n}, %out[%row{n}, %i] : memref<?x?xi32>""")
    source = f"""func.func @f(%table: memref<13xi32>, %out: memref<?x?xi32>, %seed: index) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c13 = arith.constant 13 : index
      %size = memref.dim %out, %c1 : memref<?x?xi32>
      scf.for %i = %c0 to %size step %c1 {{ {chr(10).join(lines)} }}
      return
    }}"""
    table, out, values = np.arange(13, dtype=np.int32) * 1000, np.zeros((count, 40), np.int32), np.int64(values)  # fmt: skip
    on_gpu(source, None, target)(table, out, 2**40 + 3)
    loaded = table[values.view(np.uint64) % 13]
    np.testing.assert_array_equal(out, np.where(values < 13, loaded, values.astype(np.int32) + loaded))  # fmt: skip


@both
def test_a_subscript_whose_terms_pass_32_bits(target):
    source = generic(["(i * 1103515245) mod 13", "i"], "p", ["16xf32", "?xf32"], "%y = arith.addf %v0, %v1 : f32")  # fmt: skip
    found = on_gpu(source, None, target)(np.arange(16, dtype=np.float32), np.zeros(30, np.float32))
    np.testing.assert_array_equal(found, np.arange(30) * 1103515245 % 13)


@both
def test_a_counter_that_passes_32_bits(target):
    source = """func.func @f(%out: memref<2xi32>, %step: index) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %far = arith.constant 10000000000 : index
      %near = arith.constant 2000000000 : index
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %a = scf.for %i = %c0 to %far step %step iter_args(%n = %zero) -> i32 {
        %more = arith.addi %n, %one : i32
        memref.store %more, %out[%c0] : memref<2xi32>
        scf.yield %more : i32
      }
      %b = scf.for %i = %c0 to %near step %step iter_args(%n = %zero) -> i32 {
        %more = arith.addi %n, %one : i32
        memref.store %more, %out[%c1] : memref<2xi32>
        scf.yield %more : i32
      }
      return
    }"""
    out = np.zeros(2, np.int32)
    on_gpu(source, None, target)(out, 1_500_000_000)
    assert out.tolist() == [7, 2]


def test_threads_far_past_the_end_of_a_huge_tile_do_nothing():
    schedule = MM + f"map_blocks(tile(mm, [{2**29}]))\nmap_threads(tile(mm, [{2**28}]))"
    a, b = integers(3, 4), integers(4, 5)
    np.testing.assert_array_equal(on_gpu(MATMUL, schedule)(a, b), a @ b)


def test_the_grid_stride_counter_ends_for_the_largest_buffer():
    """One block of the launch runs, on memory that is never really there."""
    count, source = 2**31 - 2**20, generic(["i"], "p", ["?xi8"], "%y = arith.constant 1 : i8", "memref")  # fmt: skip
    program = built(source, None, CUDA)
    (launch,), queue = program.device.steps, SimulatedQueue(Simulator(program.device.code))
    address, stored = queue.allocate(1), []
    queue.buffers[1] = memory = Memory("global memory", np.broadcast_to(np.uint8(0), count))
    memory.write = lambda offsets, *_: stored.append(offsets[0])
    numbers = (program.device.sizes.value(p.term, [(count,)]) for p in launch.parameters[1:])
    parameters = [np.uint64(address).tobytes(), *(np.int32(n).tobytes() for n in numbers)]
    work = Work(queue.simulator.entries[launch.name], parameters, 1, 256, 0, queue.buffers)
    batch.Batch(work, range(1)).run()
    assert stored == list(range(0, count, 16 * 2**24))


def test_a_box_with_loose_bounds_is_not_padded_past_32_bits():
    source = generic(["i, j", "i, j"], "pp", ["?x?xf32"] * 2, "%y = arith.negf %v0 : f32")
    x = integers(5, 3)
    kernel = on_gpu(source, f'tile(match("linalg.generic"), [0, {2**30}])')
    np.testing.assert_array_equal(kernel(x, x), -x)


def test_tiles_of_derived_sizes_stay_in_32_bits():
    source = """func.func @f(%x: tensor<?xf32>, %w: tensor<?xf32>) -> tensor<?xf32> {
      %c0 = arith.constant 0 : index
      %n = tensor.dim %x, %c0 : tensor<?xf32>
      %k = tensor.dim %w, %c0 : tensor<?xf32>
      %m = affine.apply affine_map<(n, k) -> (n - k + 1)>(%n, %k)
      %zero = arith.constant 0.0 : f32
      %e = tensor.empty(%m) : tensor<?xf32>
      %z = linalg.fill ins(%zero : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
      %r = linalg.conv_1d ins(%x, %w : tensor<?xf32>, tensor<?xf32>) outs(%z : tensor<?xf32>) -> tensor<?xf32>
      return %r : tensor<?xf32>
    }"""
    program = built(source, 'c = match("linalg.conv_1d")\nmap_blocks(tile(c, [64]))\nmap_threads(tile(c, [2]))')  # fmt: skip
    assert not re.search(r"(setp\.\w+|min|max)\.[su]64", program.listing)
    x, w = integers(100), integers(7)
    np.testing.assert_array_equal(runnable(program)(x, w), np.correlate(x, w))
