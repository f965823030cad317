"""The prefetch engine: what it fetches, and when."""

import re

import numpy as np
from helpers.running import checked_matmul, integers, refusal
from helpers.streams import RING, SUM, fold, stream

import transform_interp as ti


def prefetched(kernel, *arguments):
    """For each element of B, how many FMAs ran before it was first prefetched, or -1."""
    lines = []
    for n, line in enumerate(kernel.ir.splitlines()):
        if match := re.search(r"memref.prefetch (%\w+)\[(.*)\], .* : (memref.*)", line):
            line = f"""%v{n} = memref.load {match[1]}[{match[2]}] : {match[3]}
            %i{n} = arith.fptosi %v{n} : f32 to i64
            %at{n} = arith.index_cast %i{n} : i64 to index
            %c{n}x = memref.load %clock[] : memref<i32>
            %old{n} = memref.load %when[%at{n}] : memref<?xi32>
            %new{n} = arith.minui %old{n}, %c{n}x : i32
            memref.store %new{n}, %when[%at{n}] : memref<?xi32>"""
        elif "vector.fma" in line:
            line += f"""\n%t{n} = memref.load %clock[] : memref<i32>
            %one{n} = arith.constant 1 : i32
            %u{n} = arith.addi %t{n}, %one{n} : i32
            memref.store %u{n}, %clock[] : memref<i32>"""
        lines.append(
            re.sub(
                r"(func.func.*?)\) ->", r"\1, %clock: memref<i32>, %when: memref<?xi32>) ->", line
            )
        )
    clock, when = np.array(0, np.int32), np.full(arguments[1].size, -1, np.int32)
    ti.compile("\n".join(lines))(*arguments, clock, when)
    return when.reshape(arguments[1].shape), int(clock)


def test_prefetches_cover_the_next_tile_and_are_spread_through_the_compute():
    schedule = """k = tile(mm, [0, 0, 32])
    multibuffer(stage(mm, operand=1, at=k), 2)
    pipeline(k, engine="prefetch")
    tile(mm, [1, 16, 1])
    vectorize(mm)"""
    b = np.arange(96 * 64, dtype=np.float32).reshape(96, 64)
    when, total = prefetched(checked_matmul(schedule), integers(4, 96), b)
    when = when.view(np.uint32).reshape(96, -1, 16).min(2).view(np.int32)  # by cache line
    assert (when[:32] < 0).all() and (when[32:] >= 0).all()
    for tile, times in enumerate([when[32:64], when[64:]]):
        assert tile * total / 3 <= times.min() and times.max() < (tile + 1) * total / 3
        assert len(np.unique(times)) >= 16


def test_nothing_to_prefetch():
    source = stream(
        f"%v = arith.index_cast %k : index to i32\nlinalg.fill ins(%v : i32) outs(%buf : {SUM})\n{fold()}"
    )
    assert "nothing can be prefetched" in str(
        refusal(source, RING + 'pipeline(k, engine="prefetch")')
    )
