"""Random loops over the rows of two arrays, hazards included, with schedules that pipeline them."""

import numpy as np

from helpers.running import integers
from helpers.streams import LINE, SRC, SUM, fold

HALF = "memref<4xi32, strided<[1], offset: ?>>"
# Each is a row that exists, in terms of the loop's %k.
ROWS = {
    "k": "arith.addi %k, %c0 : index",
    "before": "affine.max affine_map<(k) -> (k - 1, 0)>(%k)",
    "well_before": "affine.max affine_map<(k) -> (k - 3, 0)>(%k)",
    "after": "affine.min affine_map<(k, n) -> (k + 1, n - 1)>(%k, %rows)",
    "first": "arith.addi %c0, %c0 : index",
    "parity": "arith.remui %k, %c2 : index",
    "half": "arith.divui %k, %c2 : index",
    "mirror": "affine.apply affine_map<(k, n) -> (n - 1 - k)>(%k, %rows)",
    "carried": "arith.addi %cursor, %c0 : index",
    "gathered": "memref.load %picks[%k] : memref<?xindex>",
}


class Body:
    def __init__(self, rng):
        self.rng, self.text, self.count = rng, "", 0

    def row(self, array, index):
        self.count += 1
        name = f"row{self.count}"
        self.text += f"%{name}_at = {ROWS[index]}\n"
        self.text += (
            f"%{name} = memref.subview %{array}[%{name}_at, 0] [1, 8] [1, 1] : {SRC} to {LINE}\n"
        )
        return name, LINE

    def any_row(self, array, odd):
        return self.row(array, self.rng.choice(list(ROWS)) if self.rng.chance(odd) else "k")

    def add(self, op):
        self.text += f"scf.if %sometimes {{ {op} }}\n" if self.rng.chance(1) else op

    def copy(self, source, target):
        form, self.count = (
            self.rng.choice(["whole"] * 30 + ["halves"] * 7 + ["stores"] * 2 + ["half"]),
            self.count + 1,
        )
        if form == "stores":
            self.add(f"""scf.for %i = %c0 to %c8 step %c1 {{
              %v = memref.load %{source[0]}[%i] : {source[1]}
              memref.store %v, %{target[0]}[%i] : {target[1]}
            }}\n""")
        elif form == "whole":
            self.add(
                f"linalg.copy ins(%{source[0]} : {source[1]}) outs(%{target[0]} : {target[1]})\n"
            )
        for start in {"halves": ["c0", "c4"], "half": ["c4"]}.get(form, []):
            names = [f"%part{self.count}{start}{side}" for side in "st"]
            for name, (whole, kind) in zip(names, [source, target]):
                self.text += (
                    f"{name} = memref.subview %{whole}[%{start}] [4] [1] : {kind} to {HALF}\n"
                )
            self.add(f"linalg.copy ins({names[0]} : {HALF}) outs({names[1]} : {HALF})\n")

    def fold(self, source, target):
        self.add(fold(*source, *target))

    def stray(self, buffers):
        """A step that may well be a hazard."""
        places = [
            lambda: self.any_row("x", 60),
            lambda: self.any_row("y", 60),
            lambda: ("sum", SUM),
        ]
        places += [lambda name=name: (name, SUM) for name in buffers]
        source, target = self.rng.choice(places)(), self.rng.choice(places)()
        if source != target:
            self.fold(source, target)


def random_body(rng):
    """Fetches, compute and a write-back, with stray steps between them; and their buffers."""
    body, total = Body(rng), ("sum", SUM)
    a, b, c = (("a", SUM), ("b", SUM), ("c", SUM))
    second = rng.choice([None, None, "beside", "chained", "decoded"])
    output = rng.choice([None, "computed", "computed", "updated", "in place"])
    buffers = ["a", *["b"] * bool(second), *["c"] * bool(output)]

    def maybe_stray():
        if rng.chance(5):
            body.stray(buffers)

    body.copy(body.any_row("x", 10 if output == "in place" else 50), a)
    maybe_stray()
    if second == "beside":
        body.copy(body.any_row(rng.choice(["x", "x", "x", "y"]), 30), b)
    elif second:
        body.copy(a, b)
        if second == "decoded":
            body.fold(a, b)
    if output == "updated":
        body.copy(body.any_row("y", 10), c)
    body.fold(b if second else a, total)
    if second == "beside":
        body.fold(a, total)
    maybe_stray()
    if output:
        if output != "updated":
            body.text += f"linalg.fill ins(%minus : i32) outs(%c : {SUM})\n"
        body.fold(total, c)
        body.copy(c, body.any_row("x" if output == "in place" else "y", 25))
    maybe_stray()
    return body.text, buffers


def random_loop(rng, engine):
    """A kernel, a schedule, and the arguments of some calls."""
    text, buffers = random_body(rng)
    allocations = "".join(f"%{name} = memref.alloc() : {SUM}\n" for name in buffers)
    fills = "".join(f"linalg.fill ins(%minus : i32) outs(%{name} : {SUM})\n" for name in buffers)
    # A buffer that is made in the loop is filled there too, so that it is never read undefined.
    local = allocations + fills if rng.chance(15) else ""
    lower, step = rng.choice(["c0", "c0", "c1"]), rng.choice(["c1", "c1", "c2", "step"])
    loop = f"""%last = scf.for %k = %{lower} to %rows step %{step} iter_args(%cursor = %c0) -> index {{
      %head = memref.load %picks[%k] : memref<?xindex>
      %sometimes = arith.cmpi ugt, %head, %c1 : index
      {local}{text}
      %next = memref.load %picks[%cursor] : memref<?xindex>
      scf.yield %next : index
    }}
    memref.store %last, %end[] : memref<index>"""
    nested = rng.chance(25)
    if nested:
        between = fold("sum", SUM, "top", "memref<8xi32>") if rng.chance(50) else ""
        loop = f"scf.for %pass = %c0 to %passes step %c1 {{\n{between}{loop}\n}}"
    constants = "\n".join(f"%c{n} = arith.constant {n} : index" for n in (0, 1, 2, 4, 8))
    source = f"""func.func @f(%sum: {SUM}, %top: {SUM}, %x: {SRC}, %y: {SRC},
        %picks: memref<?xindex>, %end: memref<index>, %step: index, %passes: index) {{
    {constants}
    %minus = arith.constant -1 : i32
    %rows = memref.dim %x, %c0 : {SRC}
    {"" if local else allocations + fills}{loop}
    {fold(rng.choice(buffers)) if not local and rng.chance(2) else ""}
    return
}}"""
    return (
        source,
        _schedule(rng, buffers, nested, engine),
        [_call(n) for n in (0, 1, 2, 3, 4, 7, 12)],
    )


def _schedule(rng, buffers, nested, engine):
    names = ", ".join(buffers)
    lines = [f'{names} = match("memref.alloc")', f'k = match("scf.for")[{int(nested)}]']
    lines += ['outer = match("scf.for")[0]'] * nested
    if rng.chance(10):
        lines.append(rng.choice(["peel(k)", "unroll(k, 2)", "canonicalize()"]))
    lines += [
        f"multibuffer({name}, {rng.choice([2, 3, 3, 4, 5, 2, 3, 4, 2, 1])}, loop=k)"
        for name in buffers
        if not rng.chance(3)
    ]
    options = engine + ", across=outer" * (nested and rng.chance(60))
    options += ", streaming=true" * rng.chance(20)
    if rng.chance(10):
        options += f", distance={rng.choice([1, 1, 2, 0])}"
    if rng.chance(15):
        stages = [[name for name in buffers if name != "c"], ['match("linalg.generic")[-1]']]
        stages += [["c"]] * ("c" in buffers)
        stages = rng.shuffled(stages) if rng.chance(10) else stages
        options += f", stages={stages}".replace("'", "")
    lines.append(f"pipeline(k, {options})")
    if rng.chance(15):
        later = ["peel(k)", "unroll(k, 3)", "canonicalize()", 'vectorize(match("linalg.generic"))']
        lines.append(rng.choice([*later, 'tile(match("linalg.copy"), [3])']))
    return "\n".join(lines)


def _call(rows):
    x, y = (integers(rows, 8, dtype=np.int32) + shift for shift in (0, 3))
    picks = np.random.default_rng(rows).integers(0, max(rows, 1), rows)
    sums = (integers(8, dtype=np.int32) + shift for shift in (0, 1))
    return *sums, x, y[::-1].copy(), picks, np.array(0), 1 + rows % 3, [1, 3, 0, 2][rows % 4]
