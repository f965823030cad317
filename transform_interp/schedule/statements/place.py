"""The `place` statement, which keeps an op's result in a declared memory."""

from mlir import ir

from ...analysis import effects
from ...ir import ops, spaces
from ...ir.handles import Handle
from ...ir.loop import LOOPS, loops_around
from ...language import syntax
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal, suggestion
from ...transforms.context import TransformContext
from ...transforms.memories.declared import Memories, Placed, assigned_name
from ...transforms.memories.placing import Placer
from . import checks
from .declaration import statement


@statement(
    "place",
    Parameter("op", Kind.OP | Kind.BUFFER),
    Parameter("memory", Kind.STRING),
    returns=Kind.BUFFER,
)
def place(context: TransformContext, op: Handle, memory: str) -> Handle:
    """Keeps an op's result in a declared [memory](memories.md#placing-results). Returns the buffer.

    For a tiled linalg op, the buffer holds one tile, through all the loops that accumulate into it.
    A fill or a broadcast that initializes the result is fused, and writes the buffer; any other
    initial value is copied in. Ops in the same iteration read the buffer, and the tile is copied
    out only if something else needs it. A `tensor.pad` becomes a fill of the buffer and a copy into
    it, so fuse a pad before placing it. An allocation moves to the memory as it is. A
    [declared op](foreign-ops.md) counts as a linalg op.

    On buffers, the op must write a buffer that the kernel allocates and passes to no function.

    Handles: `op` names the same op. A handle to a pad or an allocation names the buffer.

    ```sched
    memory("spm", space=1, bytes=4096)
    mm = match("linalg.matmul")
    i, j, k = tile(mm, [16, 64, 32])
    acc = place(mm, "spm")            # for i, j: acc = 0; for k: acc += ...; copy acc out
    ```
    """
    memories = context.state(Memories)
    if memory not in memories:
        fix = f'declare it first, as in memory("{memory[:40]}", space=1, bytes=65536)'
        raise Refusal(f"there is no memory '{memory[:40]}'{suggestion(memory, memories)}", fix=fix)
    placed = Placed(_name(context), context.call.place)
    placer = Placer(context, spaces.attribute(memories[memory].space), placed)
    # Placing one member may fuse or replace another, so each is followed by a handle of its own.
    for handle in [context.tracker.handle([member]) for member in op.members()]:
        for member in handle.live():
            for loop in loops_around(member, LOOPS):
                checks.no_copies_in_flight(context, loop)
            with context.building_for(member):
                _place(context, placer, member)
    return context.tracker.handle(sorted(placer.buffers, key=ops.SOURCE_ORDER))


def _name(context: TransformContext) -> str:
    """The variable that gets the buffer, or else the one that names the op."""
    call = context.call
    given = next((a.value for a in call.arguments if a.keyword in (None, "op")), None)
    fallback = given.name if isinstance(given, syntax.Name) else f"place{call.place.line}"
    return assigned_name(call.place) or fallback


def _place(context: TransformContext, placer: Placer, op: ir.Operation) -> None:
    if op.name == "tensor.pad":
        placer.pad(op)
    elif ops.is_uninitialized(op):
        placer.blank(op)
    elif op.name in ops.ALLOCATIONS:
        placer.allocation(op)
    else:
        (view,) = checks.ops_with_outputs(context, context.tracker.handle([op]))
        op = view.op
        if not view.outputs:
            raise Refusal(f"{op.name} writes no buffer", context.quote(op))
        for number in view.outputs:
            if view.on_tensors:
                placer.result((op, number))
            elif buffer := ops.producer(effects.underlying(op.operands[number]), *ops.ALLOCATIONS):
                placer.allocation(buffer)
            else:
                cause = f"{op.name} writes an argument, a global or a carried buffer"
                fix = f"stage operand {number} with space= instead"
                raise Refusal(f"{cause}, which cannot move", context.quote(op), fix=fix)
