"""Whether a pipeline across the rows of a sparse matrix pays, on one core.

Two kernels in compressed sparse rows: a product with a dense matrix of 64 columns, which gathers
rows, and a product with a vector, which gathers numbers. It has no target, and fails only if a
result differs from NumPy's.
"""

import os
import statistics
from functools import partial

import numpy as np
from timing import interleave, speedup

import transform_interp as ti

ROUNDS, NONZEROS = 31, 400_000
ROWS = """
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %y, %c0 : !dense
  scf.for %i = %c0 to %rows step %c1 {
    %next = arith.addi %i, %c1 : index
    %from = memref.load %ends[%i] : memref<?xindex>
    %to = memref.load %ends[%next] : memref<?xindex>
"""
SIGNATURE = """func.func @product(%ends: memref<?xindex>, %columns: memref<?xindex>,
    %weights: memref<?xf32>, %x: !dense, %y: !dense) {"""
BY_MATRIX = f"""!dense = memref<?x64xf32>
!row = memref<64xf32, strided<[1], offset: ?>>
#same = affine_map<(j) -> (j)>
{SIGNATURE}{ROWS}
    %sum = memref.subview %y[%i, 0] [1, 64] [1, 1] : !dense to !row
    %zero = arith.constant 0.0 : f32
    linalg.fill ins(%zero : f32) outs(%sum : !row)
    scf.for %k = %from to %to step %c1 {{
      %column = memref.load %columns[%k] : memref<?xindex>
      %weight = memref.load %weights[%k] : memref<?xf32>
      %row = memref.subview %x[%column, 0] [1, 64] [1, 1] : !dense to !row
      linalg.generic {{indexing_maps = [#same, #same], iterator_types = ["parallel"]}}
          ins(%row : !row) outs(%sum : !row) {{
      ^bb0(%value: f32, %old: f32):
        %scaled = arith.mulf %weight, %value : f32
        %new = arith.addf %old, %scaled : f32
        linalg.yield %new : f32
      }}
    }}
  }}
  return
}}"""
BY_VECTOR = f"""!dense = memref<?xf32>
{SIGNATURE}{ROWS}
    %zero = arith.constant 0.0 : f32
    %sum = scf.for %k = %from to %to step %c1 iter_args(%old = %zero) -> f32 {{
      %column = memref.load %columns[%k] : memref<?xindex>
      %weight = memref.load %weights[%k] : memref<?xf32>
      %value = memref.load %x[%column] : !dense
      %scaled = arith.mulf %weight, %value : f32
      %new = arith.addf %old, %scaled : f32
      scf.yield %new : f32
    }}
    memref.store %sum, %y[%i] : !dense
  }}
  return
}}"""


def by_matrix(statements):
    names = 'i, k = match("scf.for")\naxpy = match("linalg.generic")\n'
    return f'{names}{statements}\nvectorize(axpy)\nvectorize(match("linalg.fill"))'


def staged(depth, options):
    ring = f'multibuffer(stage(axpy, operand=0, at=k), {depth})\nvectorize(match("linalg.copy"))'
    return by_matrix(f"{ring}\npipeline(k, {options})")


def loads_ahead(distance, options):
    stages = '[match("memref.load")[4], match("arith.mulf")]'
    return f'i, k = match("scf.for")\npipeline(k, stages={stages}, distance={distance}, {options})'


DEPTHS, DISTANCES = (2, 4, 8, 16), (1, 2, 4)
# Each contender has several schedules, and its fastest counts.
KERNELS = {
    "matrix": (
        BY_MATRIX,
        {
            "no pipeline": [by_matrix("")],
            "prefetch in a row": [by_matrix(f"prefetch(k, 3, {depth - 1})") for depth in DEPTHS],
            "across, inline": [staged(depth, "across=i") for depth in DEPTHS],
            "across, prefetch": [staged(depth, 'across=i, engine="prefetch"') for depth in DEPTHS],
        },
    ),
    "vector": (
        BY_VECTOR,
        {
            "no pipeline": [None],
            "loads ahead in a row": [loads_ahead(distance, "peel=true") for distance in DISTANCES],
            "loads ahead, across": [loads_ahead(distance, "across=i") for distance in DISTANCES],
        },
    ),
}


def problem(name, length, x_bytes):
    """Rows of Poisson-distributed lengths with uniformly drawn columns, and NumPy's product."""
    rng, width = np.random.default_rng(0), (64,) if name == "matrix" else ()
    x = rng.integers(-4, 5, (x_bytes // 4 // (64 if width else 1), *width), np.int8).astype("f")
    lengths = rng.poisson(length, NONZEROS // length)
    ends = np.cumsum([0, *lengths])
    columns, weights = rng.integers(0, len(x), ends[-1]), rng.integers(-2, 3, ends[-1]).astype("f")
    expected = np.zeros((len(lengths), *width), "f")
    np.add.at(expected, np.repeat(np.arange(len(lengths)), lengths), (x[columns].T * weights).T)
    return (ends, columns, weights, x, np.empty_like(expected)), expected


def compare(name, kernels, length, x_bytes):
    arrays, expected = problem(name, length, x_bytes)
    calls = {key: partial(kernel, *arrays) for key, kernel in kernels.items()}
    for call in calls.values():
        arrays[-1].fill(np.nan)
        call()
        np.testing.assert_array_equal(arrays[-1], expected)
    times = interleave(calls, ROUNDS)
    plain = times["no pipeline", 0]
    print(f"by a {name} of {x_bytes >> 10:,} KB, {length} nonzeros a row")
    for contender in dict.fromkeys(contender for contender, _ in times):
        best = min((t for (c, _), t in times.items() if c == contender), key=statistics.median)
        low, median, high = speedup(best, plain)
        ms = statistics.median(best) * 1e3
        print(f"  {contender:<22}{ms:8.2f} ms{median:7.2f} ({low:.2f} to {high:.2f})", flush=True)


if __name__ == "__main__":
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:1])
    for name, (source, contenders) in KERNELS.items():
        kernels = {
            (contender, number): ti.compile(source, schedule)
            for contender, schedules in contenders.items()
            for number, schedule in enumerate(schedules)
        }
        for x_bytes in (256 << 10, 256 << 20):
            for length in (4, 32):
                compare(name, kernels, length, x_bytes)
