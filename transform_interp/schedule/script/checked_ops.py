"""Carries out upstream's multi-buffering and pipelining ops with the checked statements.

An attribute `transform_interp.NAME` on a pipelining op, which upstream ignores, is the argument
`NAME` of `pipeline`.
"""

from collections.abc import Callable

from mlir import ir

from ...analysis import effects
from ...ir import ops
from ...ir.handles import Handle
from ...ir.loop import LOOPS, Loop, loops_around
from ...language.kinds import Kind
from ...support import limits
from ...support.errors import Refusal, suggestion
from ...transforms.context import TransformContext
from ...transforms.pipelining.ring import rings_of
from ..statements import checks
from ..values import Value, kind_of
from . import payloads
from .bufferizing import retype_byte_buffers
from .knobs import scalar
from .payloads import Payload
from .reading import sequence_named

_OPTION = "transform_interp."
_LOADS = (
    *("memref.load", "affine.load", "affine.vector_load", "vector.load", "vector.transfer_read"),
    *("vector.maskedload", "vector.gather", "vector.expandload"),
)
_ASYNC_COPY = "nvgpu.device_async_copy"
_STARTS = (_ASYNC_COPY, "memref.dma_start", "affine.dma_start")
_CALLEES = {  # the attributes by which an op names the sequences that it runs
    "transform.include": ("target",),
    "transform.collect_matching": ("matcher",),
    "transform.foreach_match": ("matchers", "actions"),
}
_SHARED_MEMORY = ("#gpu.address_space<workgroup>", "3 : i64", "3 : i32")


def _multibuffer(
    context: TransformContext, op: ir.Operation, targets: Handle, result: Payload
) -> None:
    """Like upstream, it passes over the buffers that are also used outside loops, if others are
    not. `skip_analysis` has no effect."""

    def stays_in_loops(buffer: ir.Operation) -> bool:
        users = [u for u in effects.buffer_users(buffer.result) if u.name != "memref.dealloc"]
        return bool(users) and all(loops_around(user, LOOPS) for user in users)

    retype_byte_buffers(context)
    members = targets.members()
    chosen = [m for m in members if m.name not in ops.ALLOCATIONS or stays_in_loops(m)] or members
    result[:] = payloads.of_ops(context.tracker, chosen)
    depth = op.attributes["factor"].value
    context.statements["multibuffer"](context, context.tracker.handle(chosen), depth)


def _pipeline(context: TransformContext, op: ir.Operation, loops: Handle, result: Payload) -> None:
    """Rings and asynchronous copies run as `pipeline` has them. Otherwise the loads run ahead."""
    latency, interval = (op.attributes[key].value for key in ("read_latency", "iteration_interval"))
    if interval < 1 or latency < 0:
        raise Refusal("iteration_interval must be positive, and read_latency not negative")
    distance = min(max(latency // interval, 1), limits.RING_DEPTH - 1)
    for loop in _inner_first(context, loops):
        member = loop.members()[0]
        loads, starts = _in_body(member, _is_load), _in_body(member, lambda o: o.name in _STARTS)
        if rings_of(context, member) or starts:
            _call_pipeline(context, op, loop)
            continue
        if not loads:
            cause = "the loop has no ring, no transfer, and no load outside its inner loops"
            fix = "multibuffer a buffer over it first, or pipeline the loop that holds the loads"
            raise Refusal(cause, context.quote(member), fix=fix)
        # A load of what the loop writes, such as a sum, may have to stay with the compute.
        writes = [a.buffer for a in effects.accesses(member) if a.writes and a.buffer is not None]
        written = set(map(effects.underlying, writes))
        unwritten = [load for load in loads if effects.underlying(_loaded(load)) not in written]
        # Loads that ran ahead of all the iterations would leave no loop.
        count = len((Loop(member).static_bounds() or range(limits.RING_DEPTH))[: limits.RING_DEPTH])
        ahead = distance if distance < count else max(count // 2, 1)
        _run_ahead(context, op, loop, [(loads, ahead), (unwritten, ahead)], peel=True)


def _pipeline_shared_copies(
    context: TransformContext, op: ir.Operation, loops: Handle, result: Payload
) -> None:
    """Copies into shared memory run `depth` iterations ahead, or as far as their slots allow."""
    if not 1 <= (depth := op.attributes["depth"].value) < limits.RING_DEPTH:
        raise Refusal(f"the depth must be between 1 and {limits.RING_DEPTH - 1}, not {depth}")
    peel = "peel_epilogue" in op.attributes
    for loop in _inner_first(context, loops):
        member = loop.members()[0]
        if rings := rings_of(context, member):
            spare = min(ring.depth for ring in rings.values()) - 1
            _call_pipeline(
                context, op, loop, peel=peel, **{"distance": depth} if depth < spare else {}
            )
        elif copies := _in_body(member, _fills_shared_memory):
            # Upstream copies after the compute, so a kernel's own `depth` slots are enough for it.
            # Here the copy comes first, and the same slots allow one iteration less.
            attempts = [(copies, distance) for distance in (depth, depth - 1)]
            _run_ahead(context, op, loop, attempts, peel)
        else:
            raise Refusal("the loop copies nothing into shared memory", context.quote(member))


def _inner_first(context: TransformContext, loops: Handle) -> list[Handle]:
    return payloads.of_ops(
        context.tracker, sorted(checks.loops(context, loops), key=ops.SOURCE_ORDER)[::-1]
    )


def _in_body(loop: ir.Operation, wanted: Callable[[ir.Operation], bool]) -> list[ir.Operation]:
    """The wanted ops of a loop's body, also those under a condition."""

    def search(op: ir.Operation) -> list[ir.Operation]:
        children = [child for block in ops.blocks(op) for child in ops.children(block)]
        nested = [search(c) if c.name in ("scf.if", "affine.if") else [c] for c in children]
        return [each for group in nested for each in group if wanted(each)]

    return search(loop)


def _is_load(op: ir.Operation) -> bool:
    return _unmasked(op).name in _LOADS


def _loaded(load: ir.Operation) -> ir.Value:
    return _unmasked(load).operands[0]


def _unmasked(op: ir.Operation) -> ir.Operation:
    return ops.children(ops.body(op))[0] if op.name == "vector.mask" else op


def _fills_shared_memory(op: ir.Operation) -> bool:
    """Whether `op` is an asynchronous copy, or loads a value that is stored in shared memory."""

    def is_shared(buffer: ir.Value) -> bool:
        return str(buffer.type.memory_space) in _SHARED_MEMORY

    if not _is_load(op) or is_shared(_loaded(op)):
        return op.name == _ASYNC_COPY
    return any(is_shared(b) for user in ops.users(op.result) for b in effects.written_buffers(user))


def _run_ahead(
    context: TransformContext,
    op: ir.Operation,
    loop: Handle,
    attempts: list[tuple[list[ir.Operation], int]],
    peel: bool,
) -> None:
    """Pipelines with the first legal attempt: the ops that run ahead, and by how far."""
    handle, refusals = context.tracker.handle, []
    plans = []
    for early, distance in attempts:
        needed = _needed_by(early, loop.members()[0])
        rest = _in_body(loop.members()[0], lambda each: each not in needed)  # noqa: B023
        plans += [([handle(early), handle(rest)], distance)] if early and distance else []
    for stages, distance in plans:
        try:
            _call_pipeline(context, op, loop, stages=stages, distance=distance, peel=peel)
            return
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _needed_by(early: list[ir.Operation], loop: ir.Operation) -> set[ir.Operation]:
    """`early`, and the ops of the loop that compute their operands and conditions."""
    needed, pending = set(), list(early)
    while pending:
        if (op := pending.pop()) not in needed and op != loop and ops.contains(loop, op):
            needed.add(op)
            pending += [op.parent, *filter(None, map(ops.producer, op.operands))]
            pending += [_unmasked(op)]
    return needed


def _call_pipeline(
    context: TransformContext, op: ir.Operation, loop: Handle, **arguments: Value
) -> None:
    statement = context.statements["pipeline"]
    kinds = {p.name: p.kind for p in statement.signature.parameters if p.kind & Kind.SCALAR}
    for key in (key for key in op.attributes if key.startswith(_OPTION)):
        name, value = key.removeprefix(_OPTION), scalar(op.attributes[key])
        value = isinstance(op.attributes[key], ir.UnitAttr) or value
        if name not in kinds:
            advice = suggestion(name, kinds) or f"; it has {', '.join(kinds)}"
            raise Refusal(f"pipeline has no option '{name}'{advice}")
        if not kind_of(value) & kinds[name]:
            raise Refusal(f"{key} must be {kinds[name].describe()}")
        arguments[name] = value
    statement(context, loop, **arguments)


def checked_op_inside(op: ir.Operation) -> ir.Operation | None:
    """A checked op that upstream would reach from `op`, and then run without our checks."""
    reached = [op]
    for inner in (inner for holder in reached for inner in ops.walk(holder)):
        if inner.name in CHECKED:
            return inner
        for key in _CALLEES.get(inner.name, ()):
            symbols = inner.attributes[key]
            for symbol in symbols if isinstance(symbols, ir.ArrayAttr) else [symbols]:
                if (callee := sequence_named(symbol, inner)) not in reached:
                    reached.append(callee)
    return None


# Each takes the op, its targets, and its result, which names the targets unless it is changed.
CHECKED = {
    "transform.memref.multibuffer": _multibuffer,
    "transform.loop.pipeline": _pipeline,
    "transform.nvgpu.pipeline_shared_memory_copies": _pipeline_shared_copies,
}
