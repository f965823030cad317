"""The body of the loop to pipeline: chains of ops, with guards, assertions and hazards around them.

A chain is a list of steps, each in its own stage. A step takes the value that the one before gave,
or None where the two communicate through memory:

    copies:  copy x[k] -> a;  copy a -> b;  fold b into the sum
    values:  v = load x[k];   w = v * 5;    total = 3 * total + w
"""

from functools import partial, reduce
from itertools import pairwise

from .builder import I32, TENSOR, TENSOR_ROWS, VECTOR, Ring

TYPES = {"scalars": I32, "vectors": VECTOR, "tensors": TENSOR}
_ROWS = {
    "before": lambda b, k: b.affine("max", "a - 1, 0", "max(a - 1, 0)", k),
    "well before": lambda b, k: b.affine("max", "a - 3, 0", "max(a - 3, 0)", k),
    "after": lambda b, k: b.affine("min", "a + 1, b - 1", "min(a + 1, b - 1)", k, b.rows),
    "half": lambda b, k: b.arith("divui", k, 2),
    "parity": lambda b, k: b.arith("remui", k, 2),
    "mirrored": lambda b, k: b.affine("apply", "b - 1 - a", "b - 1 - a", k, b.rows),
    "gathered": lambda b, k: b.lookup("picks", k),
    "carried": lambda b, k: b.state.get("cursor", k),
}


class Body:
    """`g` numbers the iterations of the loop around this one, if there is one."""

    def __init__(self, b, plan, scratch, k, g):
        self.b, self.plan, self.scratch, self.k, self.g = b, plan, scratch, k, g
        self.compute = plan.stages - 1
        self.index = None  # the row to fetch, where a guard or an assertion protects it

    def emit(self):
        b = self.b
        b.do("", "next_iteration()")
        for number, kind in enumerate(self.plan.chains):
            self._assertion()
            self._hazard()
            self._guarded(partial(self._chain, kind, is_first=not number))
        self._hazard()
        if "cursor" in b.state:
            b.state["cursor"] = b.lookup("picks", b.state["cursor"])

    def _row_number(self, odd=30):
        """A row that exists. Parallel iterations may share rows only if they read them."""
        if self.index is not None:
            return self.index
        if self.b.rng.chance(odd):
            return _ROWS[self.b.pick("row", dict.fromkeys(_ROWS, 1))](self.b, self.k)
        return self.k

    def _row(self, name, odd=30):
        return self.b.row(self.b.argument(name), self._row_number(odd))

    def _stages(self, is_first):
        """The stages of a chain's steps. The first chain leaves no stage empty."""
        earlier = list(range(self.compute))
        if not is_first:
            earlier = sorted(self.b.rng.sample(earlier, self.b.rng.randint(1, len(earlier))))
        return [*earlier, self.compute]

    def _chain(self, kind, is_first):
        stages = self._stages(is_first)
        if kind in TYPES:
            return self._values(TYPES[kind], stages)
        if kind == "write-back":
            return self._write_back()
        return self._staged(stages[0]) if kind == "staged" else self._copies(kind, stages)

    # Chains through memory

    def _copy_form(self, may_transfer, from_row=True):
        transfers = {"memref.dma_start": 3, "nvgpu": 3}
        transfers["affine.dma_start"] = 12 * self.plan.has_affine_ops
        forms = {"linalg.copy": 12, "memref.copy": 3, "halves": 2 * from_row}
        forms["stores"] = 2 * (self.plan.engine in ("inline", "thread"))
        is_allowed = may_transfer and self.plan.engine == "inline" and not self.plan.is_for_gpu
        return self.b.pick("copy", forms | (transfers if is_allowed else {}))

    def _copies(self, kind, stages):
        steps, source = [], None
        for first, last in pairwise(stages):
            form, slot = self._copy_form(len(stages) == 2, from_row=source is None), None
            if kind == "own slots":
                needed = (last - first) * self.plan.distance + 1
                target, slot = self.scratch.own_slot(self.k, needed, form)
            else:
                target = self.scratch.buffer(first, last, form)
            steps.append(partial(self._copy, form, source, target, first, slot))
            source = target
        return [*steps, lambda _: self._use(source)]

    def _copy(self, form, source, target, stage, slot, _):
        self.scratch.copy(form, source or self._row("x"), target, stage, slot)

    def _use(self, source):
        self.b.fold(source, self.b.sum, self.b.traced("linalg.generic", self.compute))

    def _staged(self, stage):
        """The schedule makes the copy."""
        b, row = self.b, self._row("x")
        attribute, handle = b.handle("linalg.generic", self.compute)
        name = f"staged{len(b.statements)}"
        b.statements.append(f"{name} = stage({handle}, operand=0, at=k)")
        b.stages.append((stage, name))
        b.rings.append(Ring(name, stage, self.compute))
        b.do("", "ran('copy')")

        def use(_):
            b.do("", f"ran({attribute!r})")
            b.fold(row, b.sum, f"{{{attribute}}}")

        return [use]

    def _write_back(self):
        b, behind = self.b, self.compute + 1
        form = self._copy_form(may_transfer=False)
        if self.plan.engine == "inline" and not self.plan.is_for_gpu:
            form = b.pick("write-back", {"": 5, "memref.dma_start": 1}) or form
        is_update = b.pick("write-back", {"computed": 2, "updated": 1}) == "updated"
        buffer = self.scratch.buffer(self.compute - is_update, behind, form, is_output=True)
        name, odd = "y", 0
        if not self.plan.is_parallel:
            hazard = b.pick("hazard", {"": 12, "written in place": 2, "written out of order": 1})
            name, odd = "xy"[hazard != "written in place"], 100 * ("order" in hazard)

        def begin(_):
            if is_update:
                row = b.row(b.argument(name), self.k)
                self.scratch.copy("linalg.copy", row, buffer, self.compute - 1)
            else:
                b.fill(buffer)

        def finish(_):
            row = self._row(name, odd) if odd else b.row(b.argument(name), self.k)
            self.scratch.copy(form, buffer, row, behind)

        return [begin, lambda _: b.fold(b.sum, buffer, b.traced("linalg.generic", self.compute)), finish]  # fmt: skip

    # Chains of values

    def _values(self, type_, stages):
        earlier = []  # any of these may skip stages
        steps = [partial(self._mix, stage, earlier) for stage in stages[1:-1]]
        return [lambda _: self._load(type_, stages[0]), *steps, self._keep]

    def _load(self, type_, stage):
        b, at, zero = self.b, self._row_number(), self.b.number(0)
        x = b.argument("x")
        if type_ == I32:
            op = "affine.load" if self.plan.has_affine_ops and at == self.k else "memref.load"
            return b.load(x, at, b.number(b.rng.randrange(4)), attribute=b.traced(op, stage), op=op)
        if type_ == TENSOR:
            t = b.argument("t")
            mlir = f"tensor.extract_slice {t}[{at}, 0] [1, 4] [1, 1] : {TENSOR_ROWS} to {TENSOR}"
            row = b.let(TENSOR, mlir, f"{t}[inside({at})]")
            return b.fold(row, b.data(2, TENSOR), b.traced("linalg.generic", stage))
        op = b.rng.choice(["vector.load", "vector.transfer_read"])
        padding = f", {b.data(0)}" * (op != "vector.load")
        mlir = f"{op} {x}[{at}, {zero}]{padding} {b.traced(op, stage)} : {x.type}, {VECTOR}"
        return b.let(VECTOR, mlir, f"{x}[inside({at})].copy()")

    def _mix(self, stage, earlier, value):
        b, type_ = self.b, value.type
        is_last = stage == self.compute - 1 and self.plan.distance == 1
        form = b.pick(
            "operand",
            {
                "": 6,
                "from an earlier stage": 3 * (bool(earlier) and not self.is_split),
                "the index": 2 * (type_ == I32),
                "a back edge": 3 * (is_last and type_ != TENSOR),
            },
        ) or b.pick("hazard", {"": 25, "a back edge over several stages": 1})
        other = b.data(b.rng.randint(2, 9), type_)
        if "back edge" in form:
            other = b.state[type_]
        elif form:
            other = b.cast(self.k, I32, is_data=True) if "index" in form else b.rng.choice(earlier)
        earlier.append(value)
        return self._combine(b.rng.choice(["addi", "muli", "xori", "subi"]), value, other, stage)

    def _combine(self, name, new, old, stage):
        b = self.b
        if new.type == TENSOR:
            return b.fold(new, old, b.traced("linalg.generic", stage))
        return b.arith(name, new, old, b.traced(f"arith.{name}", stage))

    def _keep(self, value):
        b, type_ = self.b, value.type
        if type_ != TENSOR and b.pick("result", {"": 3, "stored": 1}):
            y, at = b.argument("y"), f"{self.k}, {b.number(0)}"
            op, lanes = ("memref.store", 0) if type_ == I32 else ("vector.store", ":")
            mlir = f"{op} {value}, {y}[{at}] {b.traced(op, self.compute)} : {y.type}"
            b.do(mlir + f", {VECTOR}" * (type_ == VECTOR), f"{y}[{self.k}, {lanes}] = {value}")
        old = b.state[type_]
        scaled = old if type_ == TENSOR else b.arith("muli", old, b.data(3, type_))
        b.state[type_] = self._combine("addi", value, scaled, self.compute)
        if type_ == TENSOR and b.pick(
            "result", {"": 3, "a tensor that is not updated in place": 1}
        ):
            b.state[type_] = b.fold(old, b.state[type_])

    # Control flow

    def _condition(self):
        b, k = self.b, self.k
        form = b.pick("condition", {"a mask": 6, "the index": 2, "invariant": 1})
        if b.pick("hazard", {"": 20, "a condition on the sum": 1}):
            return b.compare("ne", b.arith("andi", b.load(b.sum, b.number(1)), 3), 0)
        if form == "a mask":
            return b.compare("ne", b.load(b.argument("mask"), k), 0)
        if form == "invariant":
            return b.compare("ne", b.argument("step"), 2)
        return b.compare("ne", b.arith("remui", k, 3), 1)

    def _protect(self):
        """Makes the fetches use an index that may be out of bounds, and gives the test of that."""
        b = self.b
        self.index = b.lookup("wild", self.k)
        return b.arith(
            "andi", b.compare("sge", self.index, 0), b.compare("slt", self.index, b.rows)
        )

    def _guarded(self, chain):
        b = self.b
        weights = {"": 22, "one": 4, "nested": 2, "else": 2, "separate": 3, "of an index": 3}
        form = b.pick("guard", weights | {"an assertion on an index": 1})
        self.is_split = form == "separate"
        if b.has("chain: staged") and "index" in form:  # the row is staged outside the guard
            b.forms.remove(f"guard: {form}")
            form = ""

        def run(steps):
            reduce(lambda value, step: step(value), steps, None)

        if form == "an assertion on an index":
            self._assert(self._protect())
        condition = self._protect() if form == "of an index" else None
        if form in ("one", "nested", "else", "separate"):
            condition = self._condition()
        steps = chain()
        if condition is None:
            run(steps)
        elif form == "separate":
            run([lambda v, step=step: b.branch(condition, lambda: step(v)) for step in steps])
        elif form == "nested":
            b.branch(condition, lambda: b.branch(self._condition(), lambda: run(steps)))
        elif form == "else":
            other = chain()
            b.branch(condition, lambda: run(steps), lambda: run(other))
        else:
            b.branch(condition, lambda: run(steps))
        self.index = None

    def _assert(self, condition):
        self.b.do(f'cf.assert {condition}, "planted"', f"require({condition})")

    def _assertion(self):
        b = self.b
        form = b.pick("assertion", {"": 24, "that holds": 1, "that fails": 2, "on the sum": 1})
        if form == "on the sum":
            self._assert(b.compare("ne", b.arith("andi", b.load(b.sum, b.number(2)), 31), 5))
        elif form:
            self._assert(b.compare("ne", self.k, b.argument("trap") if "fails" in form else b.rows))

    def _hazard(self):
        """Now and then, an op that may well keep the loop from being pipelined."""
        b, k = self.b, self.k
        if self.plan.is_parallel or not b.rng.chance(7):
            return
        written = {f"writes {name}": 3 for name in ("mask", "picks", "ends") if name in b.arguments}
        scratch = {"uses a scratch buffer": 3} if self.scratch.lasting else {}
        form = b.pick("hazard", {"writes x": 4, "reads y": 1, **written, **scratch})
        if form == "writes x":
            b.fold(b.sum, self._row("x", odd=80))
        elif form == "reads y":
            b.fold(self._row("y", odd=80), b.sum)
        elif form in scratch:
            b.fold(*b.rng.sample([b.sum, b.rng.choice(self.scratch.lasting)], 2))
        elif form == "writes ends":
            at = b.arith(
                "minsi", b.arith("addi", self.g, b.rng.randint(1, 2)), b.argument("groups")
            )
            b.store(b.cast(k, I32, is_data=True), b.argument("ends"), at)
        else:
            at = b.arith("minsi", b.arith("addi", k, b.rng.randint(0, 2)), b.rows)
            value = b.cast(b.arith("remui", k, 2), I32, is_data=True)
            b.store(value, b.argument(form.split()[1]), at)
