"""Random schedules for a catalogue of linalg kernels."""

import os
from dataclasses import dataclass

import numpy as np

from helpers.kernel_text import generic
from helpers.kernels import MATMUL, accumulating_matmul
from helpers.running import integers

MAC = "%p = arith.mulf %v0, %v1 : f32\n%y = arith.addf %v2, %p : f32"
HORNER = "%t = arith.constant 3 : i32\n%p = arith.muli %v1, %t : i32\n%y = arith.addi %p, %v0 : i32"
INDEXED = """%i = linalg.index 0 : index
  %j = linalg.index 1 : index
  %ij = arith.muli %i, %j : index
  %s = arith.addi %ij, %j : index
  %n = arith.index_cast %s : index to i32
  %q = arith.divsi %n, %v0 : i32
  %y = arith.addi %q, %v1 : i32"""

CHAIN = """func.func @chain(%x: tensor<?x?xf32>, %w: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f32
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %k = tensor.dim %x, %c1 : tensor<?x?xf32>
  %e = tensor.empty(%m, %k) : tensor<?x?xf32>
  %sq = linalg.mul ins(%x, %x : tensor<?x?xf32>, tensor<?x?xf32>) outs(%e : tensor<?x?xf32>) -> tensor<?x?xf32>
  %p = tensor.pad %w low[1, 2] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %one : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  %r = linalg.matmul ins(%sq, %p : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}"""


@dataclass
class Case:
    source: str
    op: str
    ranks: list[int]  # of the operands
    dimensions: int
    arguments: object  # three sizes -> arrays
    producers: tuple[str, ...] = ()
    computed: tuple[str, ...] = ()  # the op that overwrites each of the first inputs
    consumer: str = ""


def _matmul(m, n, k):
    return [integers(m, k), integers(k, n), integers(m, n)]


def _ints(*shape, low=-4):
    return integers(*shape, dtype=np.int32, low=low)


AFTER = {
    "linalg.sub": "linalg.sub ins({c}, %d : {t}, {t}) outs(%d : {t})",
    "linalg.mul": "linalg.mul ins({c}, {c} : {t}, {t}) outs(%d : {t})",
    "linalg.reduce": "linalg.reduce {{ arith.addf }} ins({c} : {t}) outs(%e : {v}) dimensions = [1]",
}


def followed_by(consumer, container):
    """c += a @ b, and then an op that uses c."""
    t, v, tensors = f"{container}<?x?xf32>", f"{container}<?xf32>", container == "tensor"
    second = AFTER[consumer].format(c="%p" if tensors else "%c", t=t, v=v)
    head = f"func.func @f(%a: {t}, %b: {t}, %c: {t}, %d: {t}, %e: {v})"
    first = f"linalg.matmul ins(%a, %b : {t}, {t}) outs(%c : {t})"
    if not tensors:
        return f"{head} {{\n{first}\n{second}\nreturn\n}}"
    kind, second = (v, second) if "reduce" in second else (t, f"{second} -> {t}")
    return f"{head} -> {kind} {{\n%p = {first} -> {t}\n%r = {second}\nreturn %r : {kind}\n}}"


def with_rows(m, n, k):
    return [*_matmul(m, n, k), integers(m, n) + 1, integers(m)]


def _catalogue():
    mm, op = "linalg.matmul", "linalg.generic"
    yield Case(MATMUL, mm, [2, 2, 2], 3, lambda *s: _matmul(*s)[:2], ("linalg.fill",))
    yield Case(
        CHAIN, mm, [2, 2, 2], 3,
        lambda m, n, k: [integers(m, k + 2), integers(k, n), integers(m, n + 2)],
        ("linalg.mul", "tensor.pad"), ("linalg.mul",),
    )  # fmt: skip
    for c in ("tensor", "memref"):
        yield Case(accumulating_matmul(c), mm, [2, 2, 2], 3, _matmul)
        yield Case(
            accumulating_matmul(c, "f32", 12, 17, 8),
            mm,
            [2, 2, 2],
            3,
            lambda *_: _matmul(12, 17, 8),
        )
        for consumer in AFTER:
            yield Case(followed_by(consumer, c), mm, [2, 2, 2], 3, with_rows, (), (), consumer)
        two = ["?x?xf32"] * 3
        yield Case(
            generic(["i, k", "j, k", "j, i"], "ppr", two, MAC, c), op, [2, 2, 2], 3,
            lambda m, n, k: [integers(m, k), integers(n, k), integers(n, m)],
        )  # fmt: skip
        yield Case(
            generic(["i, 2 * j + k + 1", "k", "i, j"], "ppr", ["?x?xf32", "?xf32", "?x?xf32"], MAC, c),
            op, [2, 1, 2], 3,
            lambda m, n, k: [integers(m, 2 * n + k + 1), integers(k + 1), integers(m, n)],
        )  # fmt: skip
        yield Case(
            generic(["i, j", "j", "i"], "pr", ["?x?xf32", "?xf32", "?xf32"], MAC, c), op, [2, 1, 1], 2,
            lambda m, n, _: [integers(m, n), integers(n), integers(m)],
        )  # fmt: skip
        yield Case(
            generic(["i, j", ""], "rr", ["?x?xi32", "i32"], "%y = arith.maxsi %v0, %v1 : i32", c),
            op, [2, 0], 2,
            lambda m, n, _: [_ints(m, n, low=-99) - 5, np.array(-50, np.int32)],
        )  # fmt: skip
        yield Case(
            generic(["i, j, k", "j"], "rpr", ["?x?x?xi32", "?xi32"], HORNER, c), op, [3, 1], 3,
            lambda m, n, k: [_ints(m, n, k), _ints(n)],
        )  # fmt: skip
        yield Case(
            generic(["i, j", "j, i", "i, j"], "pp", ["?x?xi32"] * 3, INDEXED, c), op, [2, 2, 2], 2,
            lambda m, n, _: [_ints(m, n, low=1), _ints(n, m), _ints(m, n)],
        )  # fmt: skip


CASES = list(_catalogue())
REWRITES = int(os.environ.get("RANDOM_REWRITES", "12"))  # percent


def random_schedule(rng, case, engine):
    lines, loops = [f'op = match("{case.op}")'], []
    late, ranks = [], case.ranks

    def tile():
        sizes = [rng.choice([0, 1, 2, 3, 4, 5, 8, 16, 20]) for _ in range(case.dimensions)]
        if last:
            sizes = [size or rng.choice([1, 4]) for size in sizes]
        tiled = [d for d, size in enumerate(sizes) if size] or [0]
        sizes[tiled[0]] = sizes[tiled[0]] or 4
        names = [f"l{len(loops) + n}" for n in range(len(tiled))]
        order = rng.shuffled(tiled) if rng.chance(30) else tiled
        lines.append(f"{', '.join(names)} = tile(op, {sizes}, order={order})")
        loops.extend(names[tiled.index(d)] for d in order)
        return loops[-len(tiled) :]

    def stage(at):
        operand = rng.choice([*range(len(case.ranks)), *range(len(case.ranks) - 1)])
        rank, name, options = ranks[operand], f"b{len(lines)}", ""
        if rank is not None and rng.chance(40):
            options += f", block={[rng.choice([0, 0, 2, 3, 4, 8]) for _ in range(rank)]}"
        if operand < len(case.computed) and rng.chance(40):
            options += f', producer=match("{case.computed[operand]}")'
        if rank is not None and rng.chance(30):
            options += f", order={rng.shuffled(range(rank))}"
        lines.append(f"{name} = stage(op, operand={operand}, at={at}{options})")
        if not rng.chance(5):
            directives.append(f"multibuffer({name}, {rng.choice([2, 2, 3, 4, 2, 3, 5, 1])})")

    def sometimes():
        choices = ["canonicalize()", "bufferize()", "generalize(op)", f"peel({rng.choice(loops)})"]
        choices.append(f"unroll({rng.choice(loops)}, {rng.randint(1, 3)})")
        if rng.chance(30):
            lines.append(rng.choice(choices))

    def sizes_of_dimensions():
        return [rng.choice([0, 0, 2, 3, 4, 8]) for _ in range(case.dimensions)]

    def rewrite():
        """One of the statements that change the op, or rearrange the loops around it."""
        nonlocal ranks
        last, name = case.dimensions - 1, f"r{len(lines)}"
        kinds = ["split", "split_reduction", "interchange", "pad", "pack"]
        kind = rng.choice(kinds + ["parallel", "parallel", "jam", "swap", "hoist"] * bool(loops))
        if kind == "split":
            where = f"{rng.choice(['at', 'multiple'])}={rng.randint(1, 9)}"
            lines.append(f"{name} = split(op, {rng.randint(0, last)}, {where})")
            lines.extend([f"op = op + {name}"] * rng.chance(50))
        elif kind == "split_reduction":
            lines.append(f"{name}, rest = split_reduction(op, {last}, {rng.randint(1, 3)})")
            lines.extend([f"parallel({name}, 2)"] * rng.chance(50))
        elif kind == "interchange":
            lines.append(f"interchange(op, {rng.shuffled(range(case.dimensions))})")
        elif kind == "pad":
            lines.append(f"pad(op, {sizes_of_dimensions()})")
        elif kind == "pack":
            lines.append(f"pack(op, {sizes_of_dimensions()})")
            ranks = [None] * len(ranks)
        elif kind == "parallel":
            lines.append(f"parallel({rng.choice(loops)}, {rng.randint(1, 3)})")
        elif kind == "jam":
            lines.append(f"unroll_and_jam({rng.choice(loops[:-1] or loops)}, {rng.randint(2, 3)})")
        elif kind == "swap":
            lines.append(f"interchange({loops[-2:][0]}, {loops[-1]})")
        else:
            lines.append(f"{name} = stage(op, operand={rng.randint(0, 1)}, at={loops[-1]})")
            lines.append(f"hoist({name}, out_of={loops[-1]})")

    levels, vectorized = rng.randint(1, 2), rng.chance(60)
    if rng.chance(REWRITES):
        rewrite()
    for level in range(levels):
        last = vectorized and level == levels - 1
        new = tile()
        if case.consumer and level == 0 and rng.chance(70):
            lines.append(f'fuse_consumer(match("{case.consumer}"), into={rng.choice(new[:2])})')
        if rng.chance(REWRITES):
            rewrite()
        for producer in case.producers if level == 0 else ():
            if rng.chance(50):
                lines.append(f'fuse(match("{producer}"), into={rng.choice(new)})')
        sometimes()
        at, directives = rng.choice(new), []
        for _ in range(rng.choice([1, 1, 2] if level == 0 else [0, 0, 1])):
            stage(at)
        if directives:
            outer = loops[: loops.index(at)]
            across = f", across={rng.choice(outer)}" if outer and rng.chance(30) else ""
            streaming = ", streaming=true" * rng.chance(20)
            directives.append(f"pipeline({at}, {engine}{across}{streaming})")
        (lines if rng.chance(60) else late).extend(directives)
        sometimes()
    if vectorized:
        lines.append("vectorize(op)")
        if rng.chance(30):
            lines.append(
                rng.choice(["canonicalize()", f"unroll({loops[-1]}, 2)", f"peel({loops[0]})"])
            )
    return "\n".join(lines + late) + "\n"
