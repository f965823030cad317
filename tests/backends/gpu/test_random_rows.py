"""Random contractions and broadcasts of slices agree with NumPy, however their rows are divided."""

import os
import random

import numpy as np
import pytest
from helpers.gpu import built, runnable
from helpers.rows import data

import transform_interp as ti

SIZES = [0, 1, 1, 2, 3, 4, 8, 17, 32, 67, 128, 700]
WIDTHS = {"i8": 8, "i16": 16, "i32": 32, "i64": 64}


def operand(rng, number, letters, sizes, static, element):
    """A slice of an argument: its parameter, its definition, its type, its shape and its index."""
    margins = [rng.choice([(0, 0), (0, 0), (1, 0), (4, 4), (0, 3)]) for _ in letters]
    shape = [before + sizes[x] + after for x, (before, after) in zip(letters, margins)]
    index = (*(slice(before, before + sizes[x]) for x, (before, _) in zip(letters, margins)), ...)
    whole = f"memref<{'?x' * len(letters)}{element}>"
    if not letters:
        return f"%m{number}: {whole}", "", whole, shape, index
    lengths = [str(sizes[x]) if x in static else f"%{x}" for x in letters]
    strides = ", ".join(["?"] * (len(letters) - 1) + ["1"])
    part = "".join(f"{sizes[x]}x" if x in static else "?x" for x in letters)
    if all(margin == (0, 0) for margin in margins):
        return f"%m{number}: memref<{part}{element}>", "", f"memref<{part}{element}>", shape, index
    type_ = f"memref<{part}{element}, strided<[{strides}], offset: ?>>"
    offsets, ones = ", ".join(f"%c{before}" for before, _ in margins), ", ".join("1" * len(letters))
    view = f"%m{number} = memref.subview %w{number}[{offsets}] [{', '.join(lengths)}] [{ones}] : {whole} to {type_}"
    return f"%w{number}: {whole}", view, type_, shape, index


def schedule(rng, letters, kept):
    tiles = [rng.choice([1, 3, 8, 40]) if x in kept else 0 for x in letters]
    inner = [min(size, rng.choice([4, 40])) for size in tiles]
    outer = f'op = match("linalg.generic")\nloops = tile(op, {tiles})\n'
    rows = (
        f"map_rows(loops, threads={rng.choice([32, 96, 256])}, elements={rng.choice([1, 8, 32])})"
    )
    warps = f"map_blocks(loops)\nmap_warps(tile(op, {inner}))"
    return (
        rng.choice(["", outer + "map_blocks(loops)", outer + rows, outer + warps]) if kept else ""
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_CASES", "70")) // 5))
def test_random_rows(seed):
    rng = random.Random(seed)
    letters = "ijk"[: rng.randint(1, 3)]
    sizes = dict.fromkeys(letters, 9999)
    while np.prod([max(size, 1) for size in sizes.values()]) > 8000:
        sizes = {x: rng.choice(SIZES) for x in letters}
    static = [x for x in letters if rng.random() < 0.3]

    def some(share):
        chosen = [x for x in letters if rng.random() < share]
        return "".join(rng.sample(chosen, len(chosen)) if rng.random() < 0.2 else chosen)

    subscripts, elements = [some(1), some(0.6), some(0.65)], rng.choices(list(WIDTHS), k=3)
    parts = [operand(rng, n, subscripts[n], sizes, static, elements[n]) for n in range(3)]
    parameters, views, types, shapes, indices = zip(*parts)

    def converted(name, element):
        cast = "extsi" if WIDTHS[element] < WIDTHS[elements[2]] else "trunci"
        cast = "bitcast" if element == elements[2] else cast
        return f"%{name}2 = arith.{cast} %{name} : {element} to {elements[2]}"

    maps = ", ".join(f"affine_map<({', '.join(letters)}) -> ({', '.join(s)})>" for s in subscripts)
    kinds = ", ".join('"parallel"' if x in subscripts[2] else '"reduction"' for x in letters)
    source = f"""func.func @f({", ".join([*parameters, *(f"%{x}: index" for x in letters)])}) {{
      {chr(10).join([*(f"%c{n} = arith.constant {n} : index" for n in (0, 1, 4)), *views])}
      linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
          ins(%m0, %m1 : {types[0]}, {types[1]}) outs(%m2 : {types[2]}) {{
      ^bb0(%a: {elements[0]}, %b: {elements[1]}, %c: {elements[2]}):
        {converted("a", elements[0])}
        {converted("b", elements[1])}
        %p = arith.muli %a2, %b2 : {elements[2]}
        %r = arith.addi %c, %p : {elements[2]}
        linalg.yield %r : {elements[2]}
      }}
      return
    }}"""
    text = schedule(rng, letters, subscripts[2])
    try:
        kernel = runnable(built(source, text))
    except ti.ScheduleError as error:
        assert "over the limit" in str(error), f"{source}\n{text}"
        return
    arrays = [data(shape, element, n) for n, (shape, element) in enumerate(zip(shapes, elements))]
    a, b, expected = (np.int64(arrays[0][indices[0]]), np.int64(arrays[1][indices[1]]), arrays[2].copy())  # fmt: skip
    terms = np.einsum(f"{subscripts[0]},{subscripts[1]}->{subscripts[2]}", a, b)
    expected[indices[2]] = (expected[indices[2]] + terms).astype(expected.dtype)
    kernel(*arrays, *sizes.values())
    np.testing.assert_array_equal(arrays[2], expected, f"{source}\n{text}\n{sizes}")
