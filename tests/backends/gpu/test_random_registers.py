"""Random sequences of ops on a block's buffers, of which any mixture may be in registers.

Each op is written both as MLIR and as NumPy. `REGISTER_SEEDS=0:200` runs more of them.
"""

import os
import random

import numpy as np
import pytest
from helpers.gpu import built, runnable
from helpers.running import integers

SEEDS = range(*map(int, os.environ.get("REGISTER_SEEDS", "0:2").split(":")))
# Each buffer's axes, and its element type. Those that the kernel takes come first.
ARGUMENTS = {"a": "ik f16", "b": "kj f16", "w": "jj f16", "bias": "j f32"}
RESULTS = {"out": "ij f32", "flipped": "ji f32", "totals": "i f32"}
TEMPORARIES = {"s": "ij f32", "t": "ij f32", "h": "ij f16", "r": "i f32", "q": "i f32"}
BUFFERS = {name: kind.split() for name, kind in (ARGUMENTS | RESULTS | TEMPORARIES).items()}
BOUNDS = {"i": 32, "j": 24, "k": 16}
MAPPINGS = [("warps", [16])] * 6 + [("warps", [32]), ("warps", [8]), ("warps", [16, 16])]
MAPPINGS += [("threads", [1]), ("threads", [2, 4])]
CLAMP = "%u = arith.maximumf %0, %low : f32\n%v = arith.minimumf %u, %high : f32\n"
MASK = """%i = linalg.index 0 : index\n%j = linalg.index 1 : index\n%row = arith.addi %i, %top : index
%seen = arith.cmpi sle, %j, %row : index\n%y = arith.select %seen, %0, %low : f32"""


def whole_type(name):
    axes, element = BUFFERS[name]
    sizes = [BOUNDS[axis] if name in TEMPORARIES else "?" for axis in axes]
    return f"memref<{'x'.join(map(str, [*sizes, element]))}>"


def tile_type(name):
    axes, element = BUFFERS[name]
    row = BOUNDS[axes[-1]] if name in TEMPORARIES else "?"
    strides = f"[{row}, 1]" if len(axes) == 2 else "[1]"
    offset = ", offset: ?" if "i" in axes and name not in TEMPORARIES else ""
    return f"memref<{'?x' * len(axes)}{element}, strided<{strides}{offset}>>"


def generic(inputs, output, body, axes=None, attribute=""):
    names = [*inputs, output]
    axes = axes or [BUFFERS[name][0] for name in names]
    space = sorted(set("".join(axes)))
    maps = ", ".join(f"affine_map<({', '.join(space)}) -> ({', '.join(a)})>" for a in axes)
    kinds = ", ".join('"parallel"' if axis in axes[-1] else '"reduction"' for axis in space)
    given = f"ins({', '.join(f'%{n}' for n in inputs)} : {', '.join(map(tile_type, inputs))})"
    scalars = ", ".join(f"%{n}: {BUFFERS[name][1]}" for n, name in enumerate(names))
    return f"""linalg.generic {{{attribute}indexing_maps = [{maps}], iterator_types = [{kinds}]}}
    {given * bool(inputs)} outs(%{output} : {tile_type(output)}) {{
    ^bb0({scalars}):\n{body}\nlinalg.yield %y : {BUFFERS[output][1]}\n}}"""


class Program:
    def __init__(self, seed):
        self.rng, self.schedule, self.products = random.Random(seed), [], 0
        first = [self.fill(name) for name in "strq"] + [self.narrow("s"), self.product("s")]
        last = [self.add("out", "s", "t"), self.add("totals", "r", "q")]
        self.text, self.run = self.sequence([*first, *self.steps(depth=0), *last])

    def sequence(self, steps):
        return "\n".join(text for text, _ in steps), lambda v: [run(v) for _, run in steps]

    def steps(self, depth):
        return [self.step(depth) for _ in range(self.rng.randint(2, 4 if depth else 6))]

    def step(self, depth):
        choice = self.rng.choice
        tile, other, row = choice("st"), choice(["s", "t", "out"]), choice(["r", "q", "totals"])
        return choice(
            [
                lambda: self.fill(choice([tile, row])),
                lambda: self.product(other),
                lambda: self.sequence([self.narrow(tile), self.product(other, chained=True)]),
                lambda: self.add(other, tile, choice([other, row, "bias"])),
                lambda: self.add("flipped", tile, choice(["flipped", row])),
                lambda: self.add(row, choice("rq"), choice("rq")),
                lambda: self.reduce(row, tile),
                lambda: self.reduce(row, tile),
                lambda: self.mask(other, tile),
                *[lambda: self.control(depth)] * (3 if depth < 2 else 0),
            ]
        )()

    def control(self, depth):
        text, run = self.sequence(self.steps(depth + 1))
        if self.rng.random() < 0.3:
            return f"scf.if %is_on {{\n{text}\n}}", lambda v: v["trips"] and run(v)
        loop = f"scf.for %n{depth} = %c0 to %trips step %c1 {{\n{text}\n}}"
        return loop, lambda v: [run(v) for _ in range(v["trips"])]

    def fill(self, name):
        return f"linalg.fill ins(%high : f32) outs(%{name} : {tile_type(name)})", assign(
            name, lambda v: 3
        )

    def narrow(self, name):
        text = generic([name], "h", CLAMP + "%y = arith.truncf %v : f32 to f16")
        return text, assign("h", lambda v: np.clip(v[name], -3, 3))

    def add(self, name, *inputs):
        text = generic(inputs, name, CLAMP + "%y = arith.addf %v, %1 : f32")
        return text, assign(name, lambda v: np.clip(v[inputs[0]], -3, 3) + v[inputs[1]])

    def mask(self, name, source):
        def masked(v):
            rows, columns = np.indices(v[source].shape)
            return np.where(columns <= rows, v[source], -3)

        return generic([source], name, MASK), assign(name, masked)

    def reduce(self, name, source):
        combiner, function = self.rng.choice([("addf", np.add), ("maximumf", np.maximum)])
        text = generic([source], name, CLAMP + f"%y = arith.{combiner} %1, %v : f32")
        terms = lambda v: np.hstack([v[name], np.clip(v[source], -3, 3)])  # noqa: E731
        return text, assign(name, lambda v: function.reduce(terms(v), 1, keepdims=True))

    def product(self, name, chained=False):
        self.products += 1
        left, right = ("h", "w") if chained else ("a", "b")
        level, sizes = self.rng.choice(MAPPINGS)
        self.schedule += [f'mm = match("linalg.generic", attr="mm{self.products}")']
        self.schedule += [f"stage(mm, operand={n}, at=rows)" for n in range(chained, 2)]
        self.schedule += [f"map_{level}(tile(mm, {sizes}))"]
        self.schedule += ["tensor_core(mm)" if level == "warps" else "vectorize(mm)"]
        body = "%u = arith.extf %0 : f16 to f32\n%v = arith.extf %1 : f16 to f32\n"
        body += "%p = arith.mulf %u, %v : f32\n%y = arith.addf %2, %p : f32"
        text = generic([left, right], name, body, ["ik", "kj", "ij"], f"mm{self.products}, ")
        return text, assign(name, lambda v: v[name] + v[left] @ v[right])

    def source(self):
        def tile(name):
            axes, is_own = BUFFERS[name][0], name in TEMPORARIES
            offsets = ", ".join("%top" if axis == "i" and not is_own else "0" for axis in axes)
            box = f"[{offsets}] [{', '.join(f'%size_{a}' for a in axes)}] {[1] * len(axes)}"
            made = f"%all_{name} = memref.alloc() : {whole_type(name)}\n" * is_own
            return f"{made}%{name} = memref.subview %all_{name}{box} : {whole_type(name)} to {tile_type(name)}"

        taken = ", ".join(f"%all_{name}: {whole_type(name)}" for name in ARGUMENTS | RESULTS)
        tiles = "\n".join(map(tile, BUFFERS))
        return f"""func.func @f({taken}, %trips: index) {{
        %c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\n%c32 = arith.constant 32 : index
        %low = arith.constant -3.0 : f32\n%high = arith.constant 3.0 : f32
        %is_on = arith.cmpi ne, %trips, %c0 : index
        %m = memref.dim %all_a, %c0 : memref<?x?xf16>
        %k = memref.dim %all_a, %c1 : memref<?x?xf16>
        %n = memref.dim %all_b, %c1 : memref<?x?xf16>
        %size_j = affine.min affine_map<(n) -> (24, n)>(%n)
        %size_k = affine.min affine_map<(k) -> (16, k)>(%k)
        scf.for %top = %c0 to %m step %c32 {{
        %size_i = affine.min affine_map<(m, top) -> (32, m - top)>(%m, %top)
        {tiles}\n{self.text}\n}} {{rows}}\nreturn\n}}"""


def assign(name, function):
    """In NumPy every buffer has the axes i and j, or k, in that order."""

    def run(values):
        values[name] = np.broadcast_to(function(values), values[name].shape).copy()

    return run


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_random_ops_on_register_tiles(seed):
    program = Program(seed)
    schedule = ['rows = match("scf.for", attr="rows")', *program.schedule, "map_blocks(rows)"]
    kernel = runnable(built(program.source(), "\n".join(schedule)))
    for i, j, k, trips in [(64, 24, 16, 2), (45, 19, 7, 2), (32, 24, 16, 0)]:
        sizes = {"i": i, "j": j, "k": k}
        shapes = {name: [sizes[axis] for axis in axes] for name, (axes, _) in BUFFERS.items()}
        given = {n: integers(*shapes[n], dtype=f"float{BUFFERS[n][1][1:]}") for n in BUFFERS}

        def in_numpy(name, arrays=given):
            return (
                np.atleast_2d(arrays[name]).T
                if name in ("flipped", "totals", *"rq")
                else arrays[name]
            )

        values = {name: in_numpy(name).astype(np.float64) for name in BUFFERS} | {"trips": trips}
        program.run(values)
        kernel(*(given[name] for name in ARGUMENTS | RESULTS), trips)
        for name in RESULTS:
            np.testing.assert_array_equal(in_numpy(name), values[name], f"{name}, {sizes}")
