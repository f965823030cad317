"""The prefetch engine: asks for a later tile's source, a few lines at a time, during the compute.

The copy itself then runs just before its own iteration, and finds its source in the cache.
"""

from collections.abc import Iterator

from mlir import ir
from mlir.dialects import arith, memref

from ...analysis import effects
from ...analysis.elements import element_box
from ...analysis.linear import sizes_of
from ...analysis.windows import Window, window_of
from ...buffers.layout import Layout
from ...errors import Refusal
from ...interpreter.session import Session
from ...payload import ops
from ...payload.loop import Loop
from ...payload.structured import Structured, is_structured
from ...pipelining.body import LoopBody
from ...pipelining.emission import exists
from ...pipelining.engine import Emission, Engine
from ...pipelining.plan import Plan, Stage
from ...pipelining.ring import Ring
from ...rewriting import build, footprints, loops, tiling

_LINE_BYTES = 64
_INTO_L2 = 2
_GUESSED_TRIPS = 16


class PrefetchEngine(Engine):
    def __init__(self, session: Session, body: LoopBody, plan: Plan) -> None:
        super().__init__(session, body, plan)
        self.sources = [
            (stage, *source)
            for stage in plan.copy_stages
            if stage.lead > 0
            for step in stage.ops
            if step in body.writers
            for source in self._sources(step)
        ]
        if not self.sources:
            raise Refusal(
                "no copy has a source whose place is known ahead, so nothing can be prefetched",
                session.quote(body.loop.op),
                fix='use the engine "inline" or "thread"',
            )

    def runs_at_start(self, stage: Stage) -> bool:
        return stage.lead < 0

    def _sources(self, step: int) -> Iterator[tuple[int, list[Window], list[int]]]:
        """For each buffer that the step reads: the boxes, and the steps that say where they are."""
        body = self.body
        by_base: dict[ir.Value, list[Window]] = {}
        for access in body.accesses[step]:
            view, allocation = access.buffer, body.allocation(access)
            staged = allocation and any(
                self.session.tracker.fact(allocation, f) for f in (Ring, Layout)
            )
            if access.reads and view is not None and ops.is_ranked(view) and not staged:
                box = (
                    access.op.name in effects.LOADS and element_box(access.op, view)
                ) or window_of(view)
                by_base.setdefault(box.base, []).append(box)
        written = [access for found in body.accesses for access in found if access.writes]
        for base, boxes in by_base.items():
            atoms = [
                atom for box in boxes for part in box.offsets + box.sizes for atom in part.terms
            ]
            values = self._outside(step, [base, *(atom.value for atom in atoms)])
            if ops.defined_inside(base, body.ops[step]) or not base.type.rank:
                continue
            needed, carried = body.closure_of(values)
            reads = [access for n in needed for access in body.accesses[n]]
            inductions = {loop.induction for loop in body.nest}
            moves = not inductions.isdisjoint(
                [*values, *(v for n in needed for v in ops.captured(body.ops[n]))]
            )
            if moves and not carried and not body.aliasing.first_conflict(reads, written):
                yield step, boxes, sorted(needed)

    def _outside(self, step: int, values: list[ir.Value]) -> list[ir.Value]:
        """The values from outside the step that bound these."""
        found, seen = [], set(values)
        for value in values:
            if not ops.defined_inside(value, self.body.ops[step]):
                found.append(value)
                continue
            maker, loop = ops.producer(value), Loop.of_argument(value)
            inputs = list(loop.op.operands)[:3] if loop else list(maker.operands) if maker else []
            if maker is None or not effects.accesses(maker):
                values += [new for new in inputs if new not in seen]
                seen.update(inputs)
        return found

    def before_compute(self, emission: Emission, iteration: ir.Value) -> None:
        sweeps = []
        for stage, step, boxes, needed in self.sources:
            later = arith.addi(iteration, build.constant(stage.lead))
            real = exists(later, emission.total)
            # Past the end, the place is worked out for this iteration, and nothing is asked for.
            mapping = emission.clone(needed, arith.select(real, later, iteration))
            before = ir.InsertionPoint.current.ref_operation
            made = set(ops.children(before.block))
            view = footprints.extract(footprints.footprint(boxes, self.body.ops[step]))
            sweep = _sweep(view, real)
            for op in ops.children(before.block):
                if op not in made:
                    build.remap(op, mapping)
            sweeps.append(sweep.op)
        handle = self.session.tracker.handle(sweeps)
        self.session.at_end(lambda: _spread_all(self.session, handle.live()))


def _sweep(view: ir.Value, wanted: ir.Value) -> Loop:
    """A loop that prefetches one line of `view` in each iteration."""
    strides = view.type.get_strides_and_offset()[0] if ops.is_strided(view) else []
    along = next((axis for axis in reversed(range(len(strides))) if strides[axis] == 1), None)
    along = view.type.rank - 1 if along is None else along
    per_line = max(_LINE_BYTES // (ops.element_bytes(view.type.element_type) or 1), 1)
    sizes = [build.index(size) for size in sizes_of(view)]
    # A row that is not aligned touches one more line.
    lines = arith.divui(
        arith.addi(sizes[along], build.constant(2 * per_line - 2)), build.constant(per_line)
    )
    empty = build.compare("sle", sizes[along], build.constant(0))
    counts = {
        **{a: n for a, n in enumerate(sizes) if a != along},
        along: arith.select(empty, build.constant(0), lines),
    }
    total = arith.select(wanted, build.constant(1), build.constant(0))
    for count in counts.values():
        total = arith.muli(total, count)
    with build.inside(build.loop(0, total, 1)) as loop:
        at, rest = {}, loop.induction
        for axis in list(counts)[:0:-1]:
            at[axis], rest = arith.remui(rest, counts[axis]), arith.divui(rest, counts[axis])
        at[next(iter(counts))] = rest
        last = arith.subi(sizes[along], build.constant(1))
        at[along] = arith.minui(arith.muli(at[along], build.constant(per_line)), last)
        memref.PrefetchOp(view, [at[axis] for axis in sorted(at)], False, _INTO_L2, True)
    return loop


def _spread_all(session: Session, sweeps: list[ir.Operation]) -> None:
    for sweep in sweeps:
        siblings = ops.children(sweep.block)
        host = _heaviest(siblings[siblings.index(sweep) + 1 :])
        with sweep.location:
            if host is not None and (host := _with_loop(session, host)) is not None:
                _spread(session, Loop(sweep), host, Loop(sweep).lower, Loop(sweep).upper)
                session.tracker.erase(sweep)


def _with_loop(session: Session, op: ir.Operation) -> ir.Operation | None:
    """`op`, with a loop for its first dimension if it is a linalg op; that keeps its order."""
    if not is_structured(op):
        return op
    linalg = Structured(op)
    if linalg.rank < 2 or tiling.unsliceable_operand(linalg, 0) is not None:
        return None
    return tiling.tile_dimension(op, 0, 1).op


def _weight(op: ir.Operation) -> int:
    """A rough count of the float and vector arithmetic that `op` runs."""
    inside = sum(
        _weight(inner) for region in op.regions for block in region for inner in ops.children(block)
    )
    if op.name == "scf.for":
        values = Loop(op).static_bounds()
        return (inside + 1) * (_GUESSED_TRIPS if values is None else len(values))
    if is_structured(op):
        return (inside + 1) * _GUESSED_TRIPS ** Structured(op).rank
    if op.name == "memref.prefetch":
        return -_GUESSED_TRIPS
    computes = op.name.startswith(("arith.", "math.", "vector.fma"))
    return inside + (computes and str(op.results[0].type) not in ("index", "i1"))


def _heaviest(candidates: list[ir.Operation]) -> ir.Operation | None:
    hosts = [op for op in candidates if op.name in ("scf.for", "scf.if") or is_structured(op)]
    weights = {op: _weight(op) for op in hosts}
    return max((op for op in hosts if weights[op] > 0), key=weights.__getitem__, default=None)


def _spread(
    session: Session, sweep: Loop, host: ir.Operation, start: ir.Value, end: ir.Value
) -> None:
    """Share lines `start` to `end` among the runs of the innermost loop in `host`."""
    if host.name == "scf.if" and not ops.has_body(host, 1):
        _emit(session, sweep, ir.InsertionPoint(host), start, end)
        return
    blocks = [ops.body(host, region) for region in range(len(host.regions))]
    if host.name == "scf.for":
        loop = Loop(host)
        with ir.InsertionPoint(host):
            trips = arith.maxui(loops.trip_count(loop), build.constant(1))
            share = arith.divui(
                arith.addi(arith.subi(end, start), arith.subi(trips, build.constant(1))), trips
            )
        with ir.InsertionPoint.at_block_begin(loop.body):
            start = arith.minui(
                arith.addi(start, arith.muli(loops.iteration_number(loop), share)), end
            )
            end = arith.minui(arith.addi(start, share), end)
        first = ir.InsertionPoint.after(ops.producer(end))
    for block in blocks:
        inner = _heaviest([op for op in ops.children(block) if not is_structured(op)])
        if inner is not None and _holds_a_nest(inner):
            _spread(session, sweep, inner, start, end)
        else:
            _emit(
                session,
                sweep,
                first if host.name == "scf.for" else ir.InsertionPoint.at_block_begin(block),
                start,
                end,
            )


def _holds_a_nest(op: ir.Operation) -> bool:
    inner = [o for o in ops.walk(op)[1:] if o.name == "scf.for" or is_structured(o)]
    return bool(inner) if op.name == "scf.for" else any(map(_holds_a_nest, inner))


def _emit(
    session: Session, sweep: Loop, point: ir.InsertionPoint, start: ir.Value, end: ir.Value
) -> None:
    with point:
        build.set_operands(session.tracker.clone(sweep.op, named=False), [start, end])
