"""Random schedules with TMA, `wgmma`, a producer and persistent blocks keep a matmul's result."""

import os
import random

import ml_dtypes
import numpy as np
import pytest
from helpers.gpu import built, runnable
from helpers.hopper import HOPPER, product
from helpers.running import integers

FIRST = int(os.environ.get("RANDOM_SEED", 0))
DTYPES = {"f16": np.float16, "bf16": ml_dtypes.bfloat16, "f32": np.float32}


def random_schedule(rng, unit):
    def pick(*choices):
        return rng.choice(choices)

    rows = pick(64, 128, 48, 96) if unit == "warpgroups" else pick(16, 32, 48)
    columns, depth = pick(16, 32, 48, 64, 128), pick(16, 32, 64, 24, 128)
    lines = [f'mm = match("contraction")\ni, j = tile(mm, [{rows}, {columns}])']
    outer = rng.random() < 0.2
    lines += [f"ko = tile(mm, [0, 0, {pick(2 * depth, 80)}])"] * outer
    lines += [f"k = tile(mm, [0, 0, {depth}])", "a = stage(mm, 0, k)", "b = stage(mm, 1, k)"]
    persistent = rng.random() < 0.5
    grid = f"map_persistent([i, j], {pick(1, 2, 3)}, group={pick(1, 2)})"
    lines += [grid if persistent else "map_blocks([i, j])"]
    store = f'store="{pick("tma", "threads")}"'
    if unit == "warpgroups":
        lines += [f"map_warpgroups(tile(mm, [{pick(64, 64, 128)}, {pick(0, 0, 0, max(columns // 32, 1) * 16)}]))"]  # fmt: skip
    elif unit == "warps":
        lines += [f"map_warps(tile(mm, [{pick(16, 32)}, {pick(32, 64)}]))"]
    else:
        lines += ["map_threads(tile(mm, [4, 8]))", "vectorize(mm)"]
    lines += [f"tensor_core(mm, {store})"] * (unit != "threads")
    slots = pick(1, 2, 3, 4)
    lines += [f"multibuffer(a, {slots})", f"multibuffer(b, {pick(slots, slots, slots, 1, 3, 4)})"]
    across = pick("", *[", across=j"] * 3 * persistent, *[", across=ko"] * outer)
    peel = "" if across else pick("", "", "", ", peel=true", ", unroll=true")
    engine = pick("tma", "tma", "warpgroup", "warpgroup", "cp.async")
    return "\n".join([*lines, f'pipeline(k, engine="{engine}"{across}{peel})'])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(FIRST, FIRST + int(os.environ.get("RANDOM_CASES", 80)) // 10))  # fmt: skip
def test_random_schedules_keep_the_result(seed):
    rng = random.Random(seed)
    unit = rng.choice(["warpgroups", "warpgroups", "warpgroups", "warps", "threads"])
    element = "f32" if unit == "threads" else rng.choice(["f16", "bf16"])
    a, b = rng.choice(["ik", "ki"]), rng.choice(["kj", "jk"])
    sizes = [rng.choice([8, 40, 64, 136, 136, 200]) for _ in "ijk"]
    static = [size if rng.random() < 0.2 else "?" for size in sizes]
    source = product(a, b, element, static, rng.choice(["tensor", "memref"]))
    print(schedule := random_schedule(rng, unit), a, b, static, sizes)
    program = built(source, schedule, HOPPER)
    assert ("wgmma" in program.listing) == (unit == "warpgroups")
    kernel = runnable(program)
    odd = [size - 3 if kind == "?" else size for size, kind in zip(sizes, static)]
    for extent in (dict(zip("ijk", each)) for each in (sizes, odd)):
        x, y, z = (integers(*(extent[axis] for axis in axes)) for axes in (a, b, "ij"))
        expected = z + np.einsum(f"{a},{b}->ij", x, y)
        found = kernel(x.astype(DTYPES[element]), y.astype(DTYPES[element]), z)
        np.testing.assert_array_equal(z if found is None else found, expected)
