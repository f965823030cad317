"""The `multibuffer` statement, which replaces a buffer by a ring."""

from collections import Counter

from mlir import ir

from ...analysis import effects
from ...analysis.bounds import constant_bound
from ...analysis.linear import linear
from ...ir import op_models, ops
from ...ir.handles import CloneGroup, Handle
from ...ir.loop import LOOPS, PARALLEL_LOOPS, SEQUENTIAL_LOOPS, Loop, loops_around
from ...language import syntax
from ...language.kinds import Kind, Parameter
from ...support import limits
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.loop_forms.conversion import as_for_loops, count_while_loops
from ...transforms.memories.declared import Placed, assigned_name
from ...transforms.pipelining.ring import Ring, Staged, make_ring, release_if_unused, why_shared
from ...transforms.privatization import privatize_in_body
from ...transforms.rewriting.loops import Remainder, is_or_remainder_of
from . import checks
from .declaration import statement


class ForcedDepth:
    """In `context.state`: the depth that `estimate` tries for every ring, in place of its own."""

    depth: int | None = None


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
    `tensor.pad`, `bufferization.alloc_tensor`), or an op, which stands for the allocation behind
    its result. Other buffers stay single, as does this one in a remainder of `loop`. `loop`
    defaults to a staged buffer's `at`, or else to the innermost loop around all the accesses that
    are in loops. Depth 1 changes nothing. Of several buffers, those that no loop uses stay single.

    Each slot has the [buffer's form](pipelines.md#buffers): its layout, memory space and alignment.
    The ring has the allocation's attributes, and that of a `memref.alloca` is on the stack.

    The iterations of a parallel `loop`, such as an `scf.forall`, each get a buffer of their own.

    It refuses if an iteration may read what it has not written itself, if the contents are read
    after the loop, or if the buffer is yielded or returned. On tensors the statement is recorded,
    and `bufferize` applies it.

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
    depth = context.state(ForcedDepth).depth or depth
    # Until the statement is applied, this handle keeps its default loop from being folded away.
    around = context.tracker.handle(o for op in buffer.members() for o in loops_around(op, LOOPS))
    if loop is not None:
        checks.loops(context, loop, parallel=True)
    context.on_buffers(lambda: _multibuffer(context, buffer, int(depth), loop), holding=around)


def _multibuffer(
    context: TransformContext, buffer: Handle, depth: int, loop: Handle | None
) -> None:
    tracker = context.tracker
    allocations = [a for member in buffer.members() for a in allocations_behind(context, member)]
    # A handle such as `match("memref.alloc")` may also name buffers that no loop uses.
    in_loops = [a for a in allocations if any(loops_around(op, LOOPS) for op in _users(a))]
    loops_of = {a: _loops_for(context, a, loop, depth) for a in in_loops or allocations}
    # If some buffer has a main loop, the buffers whose default loops are remainders stay single.
    in_remainders = [a for a in loops_of if all(tracker.fact(o, Remainder) for o in loops_of[a])]
    if loop is None and len(in_remainders) < len(loops_of):
        loops_of.update({a: [] for a in in_remainders if tracker.fact(a, Staged) is None})
    names = _RingNames(context)
    for allocation, loops in loops_of.items():
        if earlier := tracker.fact(allocation, Ring):
            if earlier.depth == depth and set(loops) <= set(earlier.loop.live()):
                continue
            if earlier.depth > 1:
                cause = f"the buffer is already a ring of {earlier.depth} slots"
                raise Refusal(f"{cause}, made at {earlier.place}")
        for parallel in [op for op in loops if op.name in PARALLEL_LOOPS]:
            loops.remove(parallel)
            if depth > 1:
                with context.building_for(allocation):
                    privatize_in_body(context, allocation, parallel)
        if depth == 1 and loops:
            tracker.note(allocation, names.ring(allocation, 1, loops))
        elif loops:
            with context.building_for(allocation):
                for ring_loop in loops:
                    _check(context, allocation, ring_loop)
                    ring = make_ring(context, allocation, Loop(ring_loop), depth)
                    tracker.note(ring, names.ring(allocation, depth, [ring_loop]))
                release_if_unused(context, allocation)


class _NamesInUse(dict[str, dict[object, int]]):
    """For each ring name, the buffers that would get it, numbered from 1."""


class _RingNames:
    """Names a statement's rings after its `buffer` argument or, in a `def`, after the outer call's.

    Different buffers that would get the same name are told apart by a number. Clones of a buffer,
    in clones of its loop, share a name for now, so that `explain` shows their pipelines as one.
    """

    def __init__(self, context: TransformContext) -> None:
        self.context, self.call = context, context.callers[0]
        given = next((a.value for a in self.call.arguments if a.keyword in (None, "buffer")), None)
        given = None if self.call.name == "pipeline" else given  # its argument is the loop
        self.name = given.name if isinstance(given, syntax.Name) else None
        self.counts = Counter[tuple[str, ir.Operation]]()

    def ring(self, allocation: ir.Operation, depth: int, loops: list[ir.Operation]) -> Ring:
        # Clones of a buffer have the same location, and no two of them are in the same loop.
        location = str(allocation.location)
        self.counts[location, loops[0]] += 1
        buffer = self, location, self.counts[location, loops[0]]
        name = self.name or self._own_name(allocation) or f"ring{self.call.place.line}"
        numbers = self.context.state(_NamesInUse).setdefault(name, {})
        number = numbers.setdefault(buffer, len(numbers) + 1)
        name += f" ({number})" if number > 1 else ""
        return Ring(name, depth, self.context.tracker.handle(loops), self.call.place)

    def _own_name(self, allocation: ir.Operation) -> str | None:
        """For an argument such as `a + b`, the variable that got this buffer."""
        fact = self.context.tracker.fact
        made = fact(allocation, Staged) or fact(allocation, Placed)
        return assigned_name(made.place) if made and len(self.context.callers) == 1 else None


def allocations_behind(context: TransformContext, op: ir.Operation) -> list[ir.Operation]:
    if op.name in ops.ALLOCATIONS:
        return [op]
    if op_models.viewed(op) is not None:
        buffers = [op.results[0]]
    else:
        buffers = [a.buffer for a in effects.own_accesses(op) if a.writes and a.buffer is not None]
    if not buffers:
        raise Refusal(f"{op.name} is not a buffer and writes none", context.quote(op))
    allocations = [ops.producer(effects.underlying(b), *ops.ALLOCATIONS) for b in buffers]
    if any(allocation is None for allocation in allocations):
        cause = f"{op.name} works on an argument, a global or a carried buffer"
        fix = "stage the operand, and name that buffer"
        raise Refusal(f"{cause}, not on an allocation", context.quote(op), fix=fix)
    return allocations


def _users(allocation: ir.Operation) -> list[ir.Operation]:
    users = [op for op in effects.buffer_users(allocation.result) if op.name != "memref.dealloc"]
    return users or [allocation]


def _loops_for(
    context: TransformContext, allocation: ir.Operation, given: Handle | None, depth: int
) -> list[ir.Operation]:
    """The loops over which to multi-buffer; none for a clone of the buffer in a remainder."""
    tracker = context.tracker
    staged = tracker.fact(allocation, Staged)
    if (handle := given or (staged.at if staged else None)) is not None:
        named = set(checks.loops(context, handle, parallel=True))
        nests = [loops_around(op, LOOPS) for op in _users(allocation)]
        around = list(dict.fromkeys(loop for nest in nests for loop in nest))
        if not any(is_or_remainder_of(tracker, loop, named) for loop in around):
            raise Refusal("the buffer is not used in the loop", context.quote(allocation))
        loops = [loop for loop in around if loop in named]
        if any(ops.contains(a, b) for a in loops for b in loops if a != b):
            raise Refusal("'loop' names nested loops, but a ring can rotate over only one")
        return loops
    loops = _innermost_common(context, _users(allocation), LOOPS)
    # A buffer that the iterations of such a loop must share may still rotate over one around it.
    for names in (SEQUENTIAL_LOOPS, ("scf.for",)):
        others = (op for op in loops if op.name not in names and not ops.contains(op, allocation))
        if any(why_shared(context, allocation, op) for op in others):
            loops = _innermost_common(context, _users(allocation), names) or loops
    if loops:
        return as_for_loops(context, loops)
    if depth == 1:
        return []
    if not any(loops_around(op, LOOPS) for op in _users(allocation)):
        raise Refusal("the buffer is not used in any loop", context.quote(allocation))
    cause = "no single loop is around all the accesses of the buffer"
    raise Refusal(cause, context.quote(allocation), fix="name the loop with loop=")


def _innermost_common(
    context: TransformContext, users: list[ir.Operation], names: tuple[str, ...]
) -> list[ir.Operation]:
    """The innermost loop with one of these names that is around all the users, and its clones."""
    tracker = context.tracker
    # A loop and its clones count as one, so that peeling and vectorizing do not move the default.
    # Accesses outside all loops do not count: they keep the single buffer, or are refused later.
    nests = filter(None, (loops_around(op, names) for op in users))
    by_group = [{tracker.fact(o, CloneGroup) or o: o for o in nest} for nest in nests]
    for group in by_group[0] if by_group else []:
        if all(group in nest for nest in by_group):
            loops = list(dict.fromkeys(nest[group] for nest in by_group))
            return [loop for loop in loops if not tracker.fact(loop, Remainder)] or loops
    return []


def _check(context: TransformContext, allocation: ir.Operation, loop: ir.Operation) -> None:
    if ops.MAPPING in loop.attributes:
        raise Refusal("the loop is mapped, so its iterations run side by side", context.quote(loop))
    # A slot is sized for the largest iteration, which may be far beyond where the loop exits.
    sizes = map(linear, allocation.operands) if Loop(loop).continues is not None else ()
    if any(size.varies_in(loop) and constant_bound(size) is None for size in sizes):
        cause = "the buffer's size has no constant bound, and the loop is not counted"
        raise Refusal(cause, context.quote(allocation, "buffer"))
    # The proof that an iteration fills the buffer needs the bounds of the loops that fill it.
    around = (o for op in _users(allocation) for o in loops_around(op, LOOPS))
    count_while_loops(context, [o for o in around if ops.contains(loop, o)])
    if refusal := why_shared(context, allocation, loop):
        raise refusal
