"""Makes the case of a seed: a kernel, its meaning in Python, a schedule and some calls."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
from helpers.dma_model import NAMED

from transform_interp.program.check_sites import COMPLETION_TIMES

from . import nests
from .bodies import TYPES, Body
from .buffers import Scratch
from .builder import ARGUMENTS, I32, ROWS, TENSOR, VECTOR, Builder

_ENGINES = {"inline": 10, "thread": 3, "dma": 2, "dma calls": 1, "prefetch": 1}
_COUNTED_LOOPS = {"scf.for": 11, "affine.for": 3, "counted scf.while": 3}
_LOOPS = _COUNTED_LOOPS | {"data-dependent scf.while": 3}
_ROW_COUNTS = (0, 1, 2, 3, 4, 5, 6, 9, 14, 23)  # no stage is more than 8 iterations ahead
_LATER = ["peel(k)", "unroll(k, 3)", "canonicalize()", 'vectorize(match("linalg.generic"))']


@dataclass
class Call:
    """`expected` has the results, and then the arrays afterwards; it is None if the call fails.
    `log` lists the traced ops as they run, each with the number of its iteration."""

    arguments: list
    expected: list | None = None
    log: list = field(default_factory=list)

    def copies(self):
        return [a.copy() if np.ndim(a) else a for a in self.arguments]


@dataclass
class Case:
    seed: int
    source: str
    python: str
    schedule: str
    calls: list[Call]
    forms: set[str]
    kept: list[str]
    completion: str | None  # when copies complete in a build for `check`, if the case gets one


class _Plan:
    """The choices that several parts of a kernel must agree on."""

    def __init__(self, b):
        self.is_for_gpu = bool(b.pick("target", {"": 30, "vulkan": 1, "cuda:sm_80": 1}))
        self.engine = "inline" if self.is_for_gpu else b.pick("engine", _ENGINES)
        self.is_listed = b.pick("placing", {"stages=": 3, "by rings": 2}) == "stages="
        self.stages = b.rng.choice([2, 2, 2, 3, 3, 4, 5] if self.is_listed else [2, 2, 2, 3])
        self.distance = int(b.pick("distance", {"": 8, "2": 2, "3": self.stages < 4}) or 1)
        parallel = {} if self.is_for_gpu else {"scf.forall": 2, "scf.parallel": 1}
        self.around = b.pick("around", {"": 20, **parallel})
        self.is_parallel = bool(self.around)
        self.levels = 1 if self.around else int(b.pick("nest", {"": 13, "2": 5, "3": 2}) or 1)
        self.is_across = self.levels > 1 and bool(b.pick("option", {"": 1, "across": 5}))
        self.outer_loops = {"scf.for": 1} if self.is_for_gpu else _COUNTED_LOOPS
        self.loop = b.pick("loop", _COUNTED_LOOPS if self.is_across else _LOOPS)
        self.is_affine = self.loop == "affine.for"
        self.has_affine_ops = self.is_affine and not self.is_parallel
        self.bounds = self._bounds(b)
        copies = {"copies": 6, "staged": 1}
        others = {"scalars": 4, "vectors": 0 if self.is_for_gpu else 3}
        others["tensors"] = 0 if self.around == "scf.parallel" else 2
        first = copies | ({"own slots": 4 * (not self.is_across)} if self.is_listed else {})
        first |= others if self.is_listed and self.engine == "inline" else {}
        self.chains = [b.pick("chain", first)]
        while len(self.chains) < 3 and b.rng.chance(25):
            self.chains.append(b.pick("chain", first | others | {"write-back": 10}))

    def _bounds(self, b):
        if self.is_parallel:  # each iteration has rows of its own
            return b.pick("bounds", {"a segment": 1, "loaded": 2 * (not self.is_affine)})
        forms = {"": 6, "from 1": 1, "static": 2}
        if self.levels > 1:
            forms |= {"triangular": 3} | ({} if self.is_affine else {"loaded": 7, "carried": 4})
        return b.pick("bounds", forms)


class _Kernel:
    def __init__(self, b, plan):
        self.b, self.plan, self.loops = b, plan, {}
        self.static_rows = b.rng.choice([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 13, 16, 17])

    def emit(self):
        """Returns the kernel's results."""
        b, plan = self.b, self.plan
        if b.pick("buffer", {"": 12, "distinct_objects": not plan.is_for_gpu}):
            self._promise_distinct()
        if plan.is_parallel:
            self.loops["g"] = plan.around
            result = nests.parallel(b, plan.around, b.argument("groups"), self._work)
        else:
            result = self._work(None)
        return [result] if result else []

    def _promise_distinct(self):
        b, names = self.b, ["x", "y"]
        given, distinct = [b.argument(name) for name in names], [b.fresh(ROWS) for _ in names]
        with b.into(b.entry):
            b.do(
                f"{', '.join(distinct)} = memref.distinct_objects {', '.join(given)} : {ROWS}, {ROWS}"
            )
            b.assign(distinct, given)
        b.renamed.update(zip(names, distinct))

    def _work(self, g):
        """All that one thread does. It returns the tensor that the loops carry, if any."""
        b, plan, own = self.b, self.plan, g or self.b.number(0)
        b.sum = b.row(b.argument("sums"), own)
        b.state = {TYPES[kind]: b.data(1, TYPES[kind]) for kind in plan.chains if kind in TYPES}
        if b.rng.chance(15):
            b.state["cursor"] = b.number(0)
        if plan.bounds == "carried":
            b.state["start"] = b.number(0)
        if g and b.pick("around", {"": 2, "the `at` of a stage": 1}):
            self._stage_at(g)
        self.scratch = Scratch(b, b.lines, [])
        with b.into([]) as lines:
            self._nest(plan.levels, g)
        b.lines += lines
        if self.scratch.lasting and b.pick("hazard", {"": 50, "read after the loop": 1}):
            b.fold(b.rng.choice(self.scratch.lasting), b.sum)
        b.lines += self.scratch.after
        for name in (I32, "cursor"):
            if name in b.state:
                value = b.cast(b.state[name], I32, is_data=True)
                b.store(value, b.argument("totals"), own, b.number(int(name == I32)))
        if VECTOR in b.state:
            sums, value = b.argument("sums"), b.state[VECTOR]
            old = b.let(
                VECTOR, f"vector.load {b.sum}[{b.number(0)}] : {b.sum.type}, {VECTOR}", b.sum
            )
            mixed = b.arith("xori", old, value)
            mlir = f"vector.store {mixed}, {sums}[{own}, {b.number(0)}] : {ROWS}, {VECTOR}"
            b.do(mlir, f"{sums}[{own}] = {mixed}")
        return b.state.get(TENSOR)

    def _stage_at(self, g):
        b = self.b
        attribute, handle = b.handle("linalg.generic")
        b.do("", "ran('copy')")
        b.fold(b.row(b.argument("totals"), g), b.sum, f"{{{attribute}}}")
        b.statements.append(f"multibuffer(stage({handle}, operand=0, at=g), 2)")

    def _nest(self, levels, g):
        b, plan = self.b, self.plan
        if levels == 1:
            return self._innermost(g)
        name, count = {2: ("g", "groups"), 3: ("p", "passes")}[levels]
        # The bounds of an affine loop may use only the counters of affine loops.
        form = "affine.for" if plan.is_affine else b.pick("outer loop", plan.outer_loops)
        low = b.number(0)
        if g and "affine.for" not in (form, plan.loop) and b.rng.chance(50):
            low = g

        def body(counter):
            if b.pick("nest", {"": 3, "work between the loops": 1}):
                b.fold(b.row(b.argument("totals"), b.number(0)), b.sum)
            self._nest(levels - 1, counter)

        self.loops[name] = nests.loop(b, form, name, low, b.argument(count), body)
        return None

    def _innermost(self, g):
        b, plan = self.b, self.plan
        low, high = b.number(int(plan.bounds == "from 1")), b.rows
        if plan.bounds == "static":
            high = b.number(self.static_rows)
        elif plan.bounds == "triangular" and (plan.is_affine or b.rng.chance(50)):
            low = b.affine("apply", "a * 2", "a * 2", g)  # may be past the end
        elif plan.bounds == "triangular":
            high = b.arith("minsi", g, high)
        elif plan.bounds == "a segment":
            length = b.once("index", f"affine.apply affine_map<()[a] -> (a floordiv 4)>()[{high}]", f"{high} // 4")  # fmt: skip
            low, high = b.number(0), length
        elif plan.bounds == "loaded":
            low, high = b.lookup("ends", g), b.lookup("ends", b.arith("addi", g, 1))
        elif plan.bounds == "carried":
            low = b.state.pop("start")
            high = b.arith("minsi", b.arith("addi", low, b.arith("remui", b.lookup("ends", g), 4)), high)  # fmt: skip

        def body(k):
            if plan.bounds == "a segment":
                k = b.arith("addi", k, b.arith("muli", g, high))
            Body(b, plan, self.scratch, k, g).emit()

        if plan.loop == "data-dependent scf.while":  # its test reads an element at the first row
            low = b.arith("minsi", low, b.rows)
        self.loops["k"] = nests.loop(b, plan.loop, "k", low, high, body)
        if plan.bounds == "carried":
            b.state["start"] = high


def _schedule(b, plan, loops):
    lines = [f'{name} = match("{op}", attr="{name}")' for name, op in loops.items()]
    used = sorted({stage for stage, _ in b.stages})
    by_stage = defaultdict(list)
    for number, (stage, handle) in enumerate(b.stages if plan.is_listed else []):
        if handle.startswith("match"):
            lines.append(f"op{number} = {handle}")
        by_stage[stage].append(f"op{number}" if handle.startswith("match") else handle)
    lines += b.statements
    for ring in b.rings:
        span = sum(ring.first < stage <= ring.last for stage in used) * plan.distance
        depth = span + 1 + b.rng.choice([0, 0, 0, 1, 2])
        if b.pick("hazard", {"": 30, "a shallow ring": 1}):
            depth = b.rng.randint(1, max(span, 1))
        if not (plan.is_listed and ring.is_optional and b.rng.chance(50)):
            lines.append(f"multibuffer({ring.handle}, {depth}, loop=k)")
    options = [{"inline": "", "dma calls": NAMED}.get(plan.engine, f'engine="{plan.engine}"')]
    options += ["streaming=true"] * (plan.engine == "thread" and b.rng.chance(20))
    options += [f"distance={plan.distance}"] * (plan.distance > 1)
    if plan.is_listed:
        stages = [f"[{', '.join(by_stage[stage])}]" for stage in used]
        if b.pick("hazard", {"": 30, "stages out of order": 1}):
            b.rng.shuffle(stages)
        options.append(f"stages=[{', '.join(stages)}]")
    if plan.is_across:
        options.append(f"across={'p' if 'p' in loops and b.rng.chance(75) else 'g'}")
    is_uniform = plan.bounds in ("", "from 1", "static") and plan.levels < 3
    shapes = {"": 12, "peel": 4 * (is_uniform or not plan.is_across), "unroll": 3 * (not plan.is_across)}  # fmt: skip
    options.append((shape := b.pick("option", shapes)) and f"{shape}=true")
    lines.append(f"pipeline({', '.join(['k', *filter(None, options)])})")
    if b.pick("option", {"": 12, "a later statement": not plan.is_for_gpu}):
        lines.append(b.rng.choice(_LATER))
    return "\n".join([*lines, ""])


def _arguments(rng, rows, is_parallel):
    """A value for each of `ARGUMENTS`. Indices are in bounds, except some of `wild`."""
    groups = rng.choice([0, 1, 2, 3, 4, 4] if is_parallel else [0, 1, 2, 3, 4, 5, 7, 7])
    # Runs of equal ends make empty rows, also at the start and at the end.
    ends = np.sort(rng.choice(rng.integers(0, rows + 1, groups + 1), groups + 1))
    ends[[0, -1]] = (0, rows) if rng.random() < 0.6 and groups else ends[[0, -1]]
    wild = rng.integers(0, max(rows, 1), rows + 1)
    is_wild = rng.random(rows + 1) < rng.choice([0, 0.3])
    wild[is_wild] = rng.choice([-1, rows, rows + 1, 2**30], rows + 1)[is_wild]
    links = np.minimum(np.arange(rows + 1) + rng.choice([1, 1, 1, 2, 3], rows + 1), rows)
    links[rng.random(rows + 1) < 0.04] = rows
    return {
        **{name: rng.integers(-99, 99, (max(groups, 1), 4)) for name in ("sums", "totals")},
        **{name: rng.integers(-99, 99, (rows, 4)) for name in "xyt"},
        "picks": rng.integers(0, max(rows, 1), rows + 1),
        "mask": rng.random(rows + 1) < rng.choice([0.2, 0.6, 0.6, 0.9]),
        **{"wild": wild, "links": links, "ends": ends, "groups": int(groups)},
        "passes": int(rng.choice([0, 1, 2, 2, 3, 3])),
        "step": int(rng.choice([1, 1, 2, 3])),
        "trap": int(rng.integers(0, rows + 1)) if rng.random() < 0.4 else -1,
    }


class _Failed(Exception):
    pass


def _call(python, arguments):
    """Runs the Python on copies of the arguments."""
    call, iteration = Call(arguments), 0

    def next_iteration():
        nonlocal iteration
        iteration += 1

    def inside(*indices):
        assert min(indices) >= 0, "NumPy would count from the end"
        return indices

    def require(condition):
        if not condition:
            raise _Failed

    names = {f.__name__: f for f in (next_iteration, inside, require, np.int32)}
    names["ran"] = lambda op: call.log.append((op, iteration))
    names["new"] = lambda *shape: np.full(shape, 12345, np.int32)
    names["full"] = lambda number: np.full(4, number, np.int32)
    exec(python, names)
    copies = call.copies()
    try:
        with np.errstate(over="ignore"):
            call.expected = names["kernel"](*copies) + [a for a in copies if np.ndim(a)]
    except _Failed:
        pass
    return call


def case_for(seed):
    b = Builder(seed)
    plan = _Plan(b)
    kernel = _Kernel(b, plan)
    source, python = b.texts(kernel.emit())
    schedule = _schedule(b, plan, kernel.loops)
    rng, calls = np.random.default_rng(seed), []
    for rows in [kernel.static_rows] * 4 if plan.bounds == "static" else _ROW_COUNTS:
        values = _arguments(rng, rows, plan.is_parallel)
        used = (values[name] for name in ARGUMENTS if name in b.arguments)
        calls.append(_call(python, [np.int32(v) if np.ndim(v) else v for v in used]))
    completion = b.pick("check", {"": 21, **dict.fromkeys(COMPLETION_TIMES, 1)}) or None
    if b.has("copy: nvgpu") or any("dma_start" in form for form in b.forms):
        completion = "as scheduled"  # a CPU copies at the start, which would hide a missing wait
    return Case(seed, source, python, schedule, calls, b.forms, b.kept, completion)
