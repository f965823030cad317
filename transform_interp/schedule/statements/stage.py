"""The `stage` statement, which copies part of an operand into a buffer of its own."""

from mlir import ir

from ...analysis.effects import Access
from ...analysis.linear import destination
from ...analysis.windows import window_of
from ...ir import ops
from ...ir.handles import Handle
from ...ir.loop import LOOPS, Loop, default_loops, loops_around
from ...ir.modelled import Modelled
from ...ir.slices import Slice
from ...ir.structured import Structured
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal, counted
from ...transforms.buffers.staging import Site, Stager, window_before
from ...transforms.buffers.views import has_layout_of
from ...transforms.context import TransformContext
from ...transforms.loop_forms.conversion import convert_loops_around
from ...transforms.memories.declared import space_named
from ...transforms.pipelining.ring import Staged
from ...transforms.rewriting import build, footprints, gathers
from ...transforms.rewriting.loops import is_or_remainder_of
from ...transforms.sliding.padded import unfuse_pad
from ...transforms.sliding.read_rows import read_rows
from ...transforms.sliding.slide import Sliding
from ...transforms.sliding.slide import slide as slide_buffers
from . import checks
from .declaration import statement
from .fuse import fuse


@statement(
    "stage",
    Parameter("op", Kind.OP),
    Parameter("operand", Kind.INTEGER),
    Parameter("at", Kind.LOOP, optional=True),
    Parameter("block", Kind.LIST, Kind.INTEGER, optional=True),
    Parameter("order", Kind.LIST, Kind.INTEGER, optional=True),
    Parameter("space", Kind.INTEGER | Kind.STRING, optional=True, choices=("shared",)),
    Parameter("producer", Kind.OP, optional=True),
    Parameter("slide", Kind.BOOLEAN, optional=True),
    returns=Kind.BUFFER,
)
def stage(
    context: TransformContext,
    op: Handle,
    operand: int,
    at: Handle | None = None,
    block: list[int] | None = None,
    order: list[int] | None = None,
    space: int | str | None = None,
    producer: Handle | None = None,
    slide: bool = False,
) -> Handle:
    """Copies the part of an operand that one iteration of `at` touches into a buffer of its own.

    Returns the buffer. Operands count from 0, inputs first. `at` defaults to the op's
    `enclosing_loop`. If it has none, the whole operand is staged just before the op, which can then
    be tiled; with [`precompute`](#precompute), that packs a weight once. An output is copied in
    unless the op overwrites it, and is written back. To stage one operand at two levels, stage at
    the outer loop first. `op` may be a [declared op](foreign-ops.md).

    `block` and `order` change only how the buffer is stored, so the op can be tiled as before.
    `block` has a panel size for each axis of the operand, or 0 for the whole axis; panels are
    stored one after another. `order` lists the axes from the slowest to the fastest, both across
    panels and within one. Panels at an edge are padded, and the padding is never read.

    `space` is the buffer's memory space: the name of a [memory](memories.md), a number, an
    attribute such as `"#npu.sram"`, or `"shared"` for 3, a [GPU's](gpu.md) shared memory. On the
    CPU target every space is main memory.

    `producer` is the linalg op that computes an input. It is fused into `at`, if it is not there
    yet, and then writes the buffer in place of a copy, so a pipeline runs it in the copy stage. It
    must have one output and overwrite it, and nothing else in the loop may use that output's tile.

    With `slide=true`, an input keeps the rows that consecutive iterations of `at` share, and
    fetches only the new ones: see [sliding windows](memories.md#sliding-windows). A `producer` must
    then be a `tensor.pad`. On tensors that is recorded, and `bufferize` applies it.

    Handles: `op` names the op, which now uses the buffer, and `producer` the op that fills it.

    ```sched
    mm = match("linalg.matmul")
    j, k = tile(mm, [0, 64, 32])
    b = stage(mm, operand=1, at=k, block=[0, 16])   # b[k:k+32, j:j+64] as 4 panels of 32 x 16
    a = stage(mm, operand=0, at=k, block=[6, 0], order=[1, 0])   # panels of 6 rows, by column
    ```
    """
    attribute = None if space is None else space_named(context, space)
    if slide:
        checks.structured_ops(context, op)
    members = checks.ops_with_outputs(context, op)
    given = [member.op for member in members]
    is_whole = at is None and not slide and not any(map(default_loops, given))
    if at is None:
        inside = [] if is_whole else given
        at = context.tracker.handle(_innermost_loop(context, member) for member in inside)
    named = set() if is_whole else set(checks.loops(context, at, "at", parallel=True))
    # The part that an iteration touches follows from the bounds of the loops in between.
    convert_loops_around(context, given, lambda loop: not named.isdisjoint(ops.ancestors(loop)))
    linalg_ops = [member for member in members if isinstance(member, Structured)]
    for member in members:
        _check_operand(context, member, operand, block, order)
    skips_pad = slide and _prepare_to_slide(context, linalg_ops, operand, named, producer)
    if producer is not None and not slide and not is_whole:
        fuse.implementation(context, producer, at)
    sites: dict[tuple[ir.Operation, ir.Value], Site] = {}
    for member in members:
        if is_whole:
            source = _source(context, member, operand, member.op)
            sites[member.op, source] = Site(member.op, member.op, source, [member])
            continue
        around = loops_around(member.op, LOOPS)
        loop = next((o for o in around if is_or_remainder_of(context.tracker, o, named)), None)
        if loop is None:
            raise Refusal("the op is not inside the loop 'at'", context.quote(member.op))
        anchor = footprints.anchor_in(loop, member.op)
        if any(inner.name == "scf.execute_region" for inner in ops.walk(anchor)):
            checks.no_copies_in_flight(context, loop)
        source = _source(context, member, operand, anchor)
        sites.setdefault((anchor, source), Site(loop, anchor, source)).users.append(member)
    is_never_read = all(_is_never_read(member, operand) for member in members)
    staged = Staged(None if is_whole else at, context.call.place, is_never_read)
    producers = producer.members() if producer and not slide else None
    stager = Stager(context, operand, staged, block or [], order, attribute, producers)
    # A tensor's write-back replaces the value that later sites start from, so later sites go first.
    backwards = members[0].on_tensors and operand in members[0].outputs
    for site in reversed(sites.values()) if backwards else sites.values():
        with context.building_for(site.users[0].op), ir.InsertionPoint(site.anchor):
            stager.stage(site)
    for call in (member for member in given if member.name == "func.call"):
        _fit_to_callee(context, call, operand)
    buffers = sorted(stager.buffers, key=ops.SOURCE_ORDER)
    if slide:
        sliding = Sliding(at, context.call.place, read_rows(linalg_ops, operand), skips_pad)
        for buffer in buffers if context.on_tensors else ():
            context.tracker.note(buffer, sliding)
        if not context.on_tensors:
            slide_buffers(context, dict.fromkeys(buffers, sliding))
    return context.tracker.handle(buffers)


def _is_never_read(member: Structured | Modelled, operand: int) -> bool:
    is_gathered = isinstance(member, Structured) and operand in gathers.gathers_of(member)
    return operand in member.inputs and not member.reads(operand) and not is_gathered


def _prepare_to_slide(
    context: TransformContext,
    members: list[Structured],
    operand: int,
    loops: set[ir.Operation],
    producer: Handle | None,
) -> bool:
    """Returns whether the input is a pad that is to be made only in the buffer."""
    pads = set()
    for member in members:
        if operand in member.outputs:
            cause = f"only an input can slide, and operand {operand} is an output"
            raise Refusal(cause, context.quote(member.op), fix="leave out 'slide'")
        if pad := ops.producer(window_of(member.operands[operand]).base, "tensor.pad"):
            pads.add(pad)
    if producer is not None and not set(producer.members()) & pads:
        cause = "with 'slide', 'producer' can only be the tensor.pad that makes the input"
        raise Refusal(cause, context.quote(producer.members()[0]), fix="leave out one of the two")
    was_fused = False
    for pad in sorted(pads, key=ops.SOURCE_ORDER):
        around = loops_around(pad)[:1]
        if around and is_or_remainder_of(context.tracker, around[0], loops):
            with context.building_for(pad):
                unfuse_pad(context, pad, around[0])
            was_fused = True
    return was_fused or producer is not None


def _innermost_loop(context: TransformContext, op: ir.Operation) -> ir.Operation:
    if not (around := default_loops(op)):
        raise Refusal("the op is not inside a loop", context.quote(op), fix="tile it first")
    return around[0]


def _check_operand(
    context: TransformContext,
    linalg: Structured | Modelled,
    number: int,
    block: list[int] | None,
    order: list[int] | None,
) -> None:
    quote = context.quote(linalg.op)
    if not 0 <= number < len(linalg.operands):
        last = len(linalg.operands) - 1
        raise Refusal(f"{linalg.op.name} has operands 0 to {last}, not {number}", quote)
    value = linalg.operands[number]
    if not ops.is_ranked(value):
        raise Refusal(f"operand {number} is a scalar", quote)
    rank = value.type.rank
    if block is not None and (len(block) != rank or not all(0 <= b < 2**31 for b in block)):
        cause = f"'block' needs {counted(rank, 'size')} of 0 or more"
        raise Refusal(f"{cause}, one for each axis of the operand", quote)
    if order is not None:
        checks.permutation(order, range(rank), "the operand's axes")
    if isinstance(linalg, Modelled):
        _check_declared(context, linalg, number)
    elif not linalg.on_tensors:
        checks.free_to_reorder(context, linalg)


def _check_declared(context: TransformContext, view: Modelled, number: int) -> None:
    """Nothing says in which order the op touches elements, so its operands must not overlap."""
    if number not in view.model.accessed:
        cause = f"{view.op.name} is not declared to read or write operand {number}"
        raise Refusal(cause, context.quote(view.op))
    if view.on_tensors:
        return
    accesses = {
        n: Access(view.op, view.operands[n], view.reads(n), n in view.outputs)
        for n in view.model.accessed
    }
    if context.aliasing(view.op).first_conflict([accesses.pop(number)], accesses.values()):
        cause = f"operand {number} may overlap another operand, and one of the two is written"
        raise Refusal(cause, context.quote(view.op))


def _fit_to_callee(context: TransformContext, call: ir.Operation, number: int) -> None:
    staged = call.operands[number]
    wanted = ops.callee_of(call).attributes["function_type"].value.inputs[number]
    if ops.is_memref(staged) and not has_layout_of(staged, wanted):
        cause = f"the function takes {wanted}, and the staged operand is {staged.type}"
        fix = "give the function that memory space, and dynamic strides"
        raise Refusal(cause, context.quote(call), fix=fix)
    with ir.InsertionPoint(call), context.building_for(call):
        call.operands[number] = build.cast(staged, wanted)


def _source(
    context: TransformContext, linalg: Structured | Modelled, number: int, anchor: ir.Operation
) -> ir.Value:
    """The tensor or buffer, from before `anchor`, that operand `number` is a part of."""
    value = linalg.operands[number]
    if linalg.on_tensors and number in linalg.outputs:
        while ops.defined_inside(value, anchor):
            loop, part = Loop.of_argument(value), Slice.of(value)
            if loop is not None:
                value = loop.inits[ops.position(value) - 1]
                if loop.op == anchor and destination(anchor.results[loop.inits.index(value)]):
                    return value
            elif (earlier := part.whole if part else destination(value)) is not None:
                value = earlier
            else:
                break
        if anchor == linalg.op:
            return value
        problem = "is not carried by the loops inside 'at'"
    else:
        source = window_before(value, anchor).base
        if not ops.defined_inside(source, anchor):
            return source
        problem = "is made inside a loop within 'at'"
    fix = "stage at that inner loop; for two levels, stage at the outer loop first"
    raise Refusal(f"operand {number} {problem}", context.quote(linalg.op), fix=fix)
