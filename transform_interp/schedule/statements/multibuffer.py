"""`multibuffer`."""

from collections import Counter

from mlir import ir

from ...analysis import effects
from ...ir import op_models, ops
from ...ir.handles import CloneGroup, Handle
from ...ir.loop import Loop, loops_around
from ...language import syntax
from ...language.kinds import Kind, Parameter
from ...support import limits
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.pipelining.ring import Ring, Staged, make_ring, release_if_unused, why_shared
from ...transforms.rewriting.loops import Remainder, stands_for
from . import checks
from .declaration import statement


@statement(
    "multibuffer",
    Parameter("buffer", Kind.BUFFER | Kind.OP),
    Parameter("depth", Kind.INTEGER),
    Parameter("loop", Kind.LOOP, optional=True),
)
def multibuffer(
    context: TransformContext, buffer: Handle, depth: int, loop: Handle | None = None
) -> None:
    """Turns a buffer into a ring of `depth` slots; each iteration of `loop` takes the next one.

    `buffer` is a staged buffer, an allocation (`memref.alloc`, `memref.alloca`, `tensor.empty`,
    `tensor.pad`, `bufferization.alloc_tensor`), or an op, for the allocation behind its result.
    Other buffers stay single, and so do copies in a remainder of `loop`. The default loop is the
    stage's `at`, else the innermost one around all the accesses that are in loops. Depth 1 changes
    nothing.

    It refuses if an iteration may read what it has not written itself, if the contents are read
    after the loop, or if the buffer is yielded or returned. On tensors it is recorded, and carried
    out by `bufferize`.

    Handles: a handle to the allocation names the ring.

    ```sched
    mm = match("linalg.matmul")
    k = tile(mm, [0, 0, 32])
    b = stage(mm, operand=1, at=k)    # for k: copy into b; multiply by b
    multibuffer(b, 2)                 # for k: copy into slot[k / 32 % 2]; multiply by that slot
    ```
    """
    if not 1 <= depth <= limits.RING_DEPTH:
        raise Refusal(f"the depth must be between 1 and {limits.RING_DEPTH}, not {depth}")
    # While the directive waits, this handle keeps its default loop from being folded away.
    around = context.tracker.handle(o for op in buffer.members() for o in loops_around(op))
    if loop is not None:
        checks.loops(context, loop)
    context.on_buffers(lambda: _multibuffer(context, buffer, int(depth), loop), holding=around)


def _multibuffer(
    context: TransformContext, buffer: Handle, depth: int, loop: Handle | None
) -> None:
    tracker = context.tracker
    allocations = [a for member in buffer.members() for a in _allocations_behind(context, member)]
    chosen = {a: _loops_for(context, a, loop, depth) for a in dict.fromkeys(allocations)}
    if loop is None and any(not _in_remainder(context, each) for each in chosen.values()):
        defaulted = [a for a in chosen if tracker.fact(a, Staged) is None]
        chosen.update({a: [] for a in defaulted if _in_remainder(context, chosen[a])})
    names = _Names(context)
    for allocation, turning in chosen.items():
        if earlier := tracker.fact(allocation, Ring):
            if earlier.depth == depth and set(turning) <= set(earlier.loop.live()):
                continue
            if earlier.depth > 1:
                raise Refusal(
                    f"the buffer has been a ring of {earlier.depth} since {earlier.place}"
                )
        if depth == 1 and turning:
            tracker.note(allocation, names.ring(allocation, 1, turning))
        elif turning:
            with context.building_for(allocation):
                _make_rings(context, allocation, turning, depth, names)


class _NamesInUse(dict[str, list[object]]):
    """For each name of a ring, the buffers that have asked for it so far."""


class _Names:
    """Names the rings of one statement after its argument; inside a `def`, after the call of that.

    Other buffers that would get the same name are told apart by a number. A buffer's copies, in
    copies of its loop, keep one name for now, so that their pipelines are explained as one.
    """

    def __init__(self, context: TransformContext) -> None:
        self.context, self.call = context, context.callers[0]
        given = next((a.value for a in self.call.arguments if a.keyword in (None, "buffer")), None)
        self.name = given.name if isinstance(given, syntax.Name) else f"ring{self.call.place.line}"
        self.made = Counter[tuple[str, ir.Operation]]()

    def ring(self, allocation: ir.Operation, depth: int, turning: list[ir.Operation]) -> Ring:
        # Copies of a buffer have one location, and no two of them are in one loop.
        context, origin = self.context, str(allocation.location)
        self.made[origin, turning[0]] += 1
        maker = self, origin, self.made[origin, turning[0]]
        makers = context.state(_NamesInUse).setdefault(self.name, [])
        makers += [] if maker in makers else [maker]
        number = makers.index(maker) + 1
        name = self.name if number == 1 else f"{self.name} ({number})"
        return Ring(name, depth, context.tracker.handle(turning), self.call.place)


def _make_rings(
    context: TransformContext,
    allocation: ir.Operation,
    turning: list[ir.Operation],
    depth: int,
    names: _Names,
) -> None:
    for loop in turning:
        _check(context, allocation, loop)
        ring = make_ring(context, allocation, Loop(loop), depth)
        context.tracker.note(ring, names.ring(allocation, depth, [loop]))
    release_if_unused(context, allocation)


def _allocations_behind(context: TransformContext, op: ir.Operation) -> list[ir.Operation]:
    if op.name in ops.ALLOCATIONS:
        return [op]
    if op_models.viewed(op) is not None:
        buffers = [op.results[0]]
    else:
        buffers = [a.buffer for a in effects.own_accesses(op) if a.writes and a.buffer is not None]
    if not buffers:
        raise Refusal(f"{op.name} is not a buffer and writes none", context.quote(op))
    found = [ops.producer(effects.underlying(b), *ops.ALLOCATIONS) for b in buffers]
    if any(allocation is None for allocation in found):
        cause = (
            f"{op.name} works on an argument, a global or a carried buffer, not on an allocation"
        )
        raise Refusal(cause, context.quote(op), fix="stage the operand, and multibuffer that")
    return found


def _loops_for(
    context: TransformContext, allocation: ir.Operation, given: Handle | None, depth: int
) -> list[ir.Operation]:
    """The loops that get a ring; none for a copy of the buffer in a remainder."""
    tracker = context.tracker
    users = [op for op in effects.buffer_users(allocation.result) if op.name != "memref.dealloc"]
    nests = [loops_around(op) for op in users or [allocation]]
    staged = tracker.fact(allocation, Staged)
    if (handle := given or (staged.at if staged else None)) is not None:
        named = set(checks.loops(context, handle))
        around = list(dict.fromkeys(loop for nest in nests for loop in nest))
        if not any(stands_for(tracker, loop, named) for loop in around):
            raise Refusal("the buffer is not used in the loop", context.quote(allocation))
        turning = [loop for loop in around if loop in named]
        if any(ops.contains(a, b) for a in turning for b in turning if a != b):
            raise Refusal("'loop' names nested loops, but only one can turn a ring")
        return turning
    # A loop and its copies count as one, so that peeling and vectorizing do not move the default.
    # Accesses outside all loops do not count: they keep the single buffer, or are refused later.
    kinds = [
        {tracker.fact(loop, CloneGroup) or loop: loop for loop in nest} for nest in nests if nest
    ]
    for kind in kinds[0] if kinds else []:
        if all(kind in others for others in kinds):
            found = list(dict.fromkeys(others[kind] for others in kinds))
            return [loop for loop in found if not _in_remainder(context, [loop])] or found
    if depth == 1:
        return []
    if not kinds:
        raise Refusal("the buffer is not used in any loop", context.quote(allocation))
    cause = "no one loop is around all the accesses of the buffer"
    raise Refusal(cause, context.quote(allocation), fix="name the loop with loop=")


def _in_remainder(context: TransformContext, loops: list[ir.Operation]) -> bool:
    return all(context.tracker.fact(loop, Remainder) for loop in loops)


def _check(context: TransformContext, allocation: ir.Operation, loop: ir.Operation) -> None:
    buffer, quote = allocation.result, context.quote(allocation, "buffer")
    if ops.MAPPING in loop.attributes:
        raise Refusal("the loop is mapped, so its iterations run side by side", context.quote(loop))
    if not ops.has_plain_layout(buffer):
        raise Refusal(f"the buffer's type {buffer.type} has a layout; a ring needs none", quote)
    if ops.element_bytes(buffer.type.element_type) is None:
        raise Refusal(f"the size of {buffer.type.element_type} is not known", quote)
    if refusal := why_shared(context, allocation, loop):
        raise refusal
