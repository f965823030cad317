"""`vectorize` turns a tile of a linalg op into vector code."""

from mlir import ir

from ...analysis import effects
from ...analysis.bounds import alignment, at_most
from ...analysis.linear import Linear, size_of
from ...analysis.windows import is_tile_size
from ...ir import marks, op_models, ops
from ...ir.handles import Handle
from ...ir.loop import Loop
from ...ir.structured import Structured
from ...language.kinds import Kind, Parameter
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.pipelining.plan import KeepNested
from ...transforms.rewriting import loops
from ...transforms.rewriting.tiling import extent
from ...transforms.vectorizing.emit import Emitter, Tile, Vectorized
from ...transforms.vectorizing.shape import choose_shape
from ...transforms.vectorizing.versions import emit_versions, only_accumulates
from . import checks
from .declaration import statement


@statement(
    "vectorize",
    Parameter("op", Kind.OP),
    Parameter("flush_subnormals", Kind.BOOLEAN, optional=True),
)
def vectorize(context: TransformContext, op: Handle, flush_subnormals: bool = False) -> None:
    """Turns a tile of a linalg op into vector code, with sizes taken from the tile's bounds.

    The dimension that is cheapest to load along becomes the vector lanes. The other parallel
    dimensions need a constant upper bound, and are unrolled. The outputs stay in registers across
    the reduction loops directly around the op.

    If a tile may be partial, those loops are duplicated under one test outside them: full tiles run
    unmasked, and partial tiles masked. If the lanes run along a reduction whose last tile may be
    partial, that loop is peeled.

    A sum of products of 8-bit or 16-bit integers in i32 uses the CPU's
    [dot-product instructions](library.md#narrow-types), and is exact. The instruction for bf16
    takes subnormal inputs and sums for zero, so it is used only with `flush_subnormals=true`.

    On a GPU, it keeps the tile in [one thread's registers](gpu-registers.md), and the op remains.

    Handles: `op` names the ops that write the results, so it can still be given to `multibuffer`. A
    handle to a duplicated loop or buffer names both copies.

    ```sched
    mm = match("linalg.matmul")
    i, j, k = tile(mm, [6, 16, 1])
    vectorize(mm)                     # 6 accumulators of 16 lanes, carried by k
    require len(match("vector.fma", within=k)) == 12   # 6 for full tiles, 6 for edges
    ```
    """
    for member in (
        m for m in op.members() if op_models.added(m) and not context.tracker.fact(m, Vectorized)
    ):
        fix = "an op becomes either vector code or your op, so leave out one of the two"
        raise Refusal(f"{member.name} is your own op", context.quote(member), fix=fix)
    if any(checks.runs_on_gpu(context, member) for member in op.members()):
        checks.on_gpu(context, checks.structured_ops(context, op))
        hold_in_registers(context, op, "vector")
        return
    pending = [m for m in op.members() if context.tracker.fact(m, Vectorized) is None]
    if pending:
        for member in checks.structured_ops(context, context.tracker.handle(pending)):
            with context.building_for(member):
                _vectorize(context, member, flush_subnormals, may_peel=True)


def hold_in_registers(context: TransformContext, op: Handle, kind: str) -> None:
    """Marks the ops, so that a GPU backend keeps their outputs in this kind of register tile."""

    def directive() -> None:
        for member in checks.structured_ops(context, op):
            checks.free_to_reorder(context, Structured(member))
            member.attributes[marks.REGISTERS] = ir.StringAttr.get(kind)
            context.tracker.note(member, marks.MarkedBy(context.call.name, context.call.place))

    context.on_buffers(directive)


def _vectorize(context: TransformContext, op: ir.Operation, flushes: bool, may_peel: bool) -> None:
    linalg, tracker = checks.with_forward_outputs(context, op), context.tracker
    extents = [extent(linalg, dimension) for dimension in range(linalg.rank)]
    if not extents or any(size.constant is not None and size.constant <= 0 for size in extents):
        return  # the op has one element or none, so there is nothing to vectorize
    in_place = checks.free_to_reorder(context, linalg)
    shape = choose_shape(context, linalg, flushes)
    nest = [] if in_place else _accumulating_loops(context, linalg)
    partial = {
        dimension: extents[dimension]
        for dimension in [*shape.rows, shape.lane]
        if not at_most(Linear(shape.bound(dimension)), extents[dimension])
    }
    size = partial.get(shape.lane)
    if shape.dot is not None and shape.group is not None:  # whole groups then need no test
        is_whole = alignment(extents[shape.group]) % shape.dot.size == 0
        size = None if is_whole else extents[shape.group]
    if may_peel and nest and size is not None and is_tile_size(size, Loop(nest[0])):
        copies = tracker.handle([op])
        loops.peel(tracker, Loop(nest[0]))
        for copy in copies.live():
            _vectorize(context, copy, flushes, may_peel=False)
        return
    while nest and any(size.varies_in(nest[-1]) for size in partial.values()):
        nest.pop()
    tracker.add_ops(shape.row_count * (len(ops.walk(op)) + len(linalg.maps)))
    emit_versions(Emitter(tracker, shape, Vectorized(context.call.place)), Tile(op, nest), partial)


def _accumulating_loops(context: TransformContext, linalg: Structured) -> list[ir.Operation]:
    """The loops directly around the op, innermost first, in which only it touches its outputs."""
    nest: list[ir.Operation] = []
    inner, outputs = linalg.op, [linalg.operands[output] for output in linalg.outputs]
    results = list(inner.results)
    while inner.parent.name == "scf.for" and not context.tracker.fact(inner.parent, KeepNested):
        loop = Loop(inner.parent)
        if linalg.on_tensors:
            if not all(_only_carries(loop, inner, *pair) for pair in zip(outputs, results)):
                break
            positions = [loop.carried.index(output) for output in outputs]
            outputs = [loop.inits[position] for position in positions]
            results = [loop.op.results[position] for position in positions]
        elif not _untouched_by_others(context, loop, linalg, outputs):
            break
        nest.append(inner := loop.op)
    # Skipping an empty tile skips these loops, so they may have no other effect.
    sizes = [size_of(output, axis) for output in outputs for axis in range(output.type.rank)]
    if not all(at_most(Linear(1), size) for size in sizes):
        while nest and not only_accumulates(Tile(linalg.op, nest)):
            nest.pop()
    return nest


def _only_carries(loop: Loop, inner: ir.Operation, output: ir.Value, result: ir.Value) -> bool:
    """Whether `loop` only passes `output` to `inner`, and `result` to its next iteration."""
    if output not in loop.carried:
        return False
    users = [user for user, _ in ops.uses(output) if user.name != "tensor.dim"]
    return users == [inner] and ops.uses(result) == [(loop.terminator, loop.carried.index(output))]


def _untouched_by_others(
    context: TransformContext, loop: Loop, linalg: Structured, outputs: list[ir.Value]
) -> bool:
    if any(ops.defined_inside(output, loop.op) for output in outputs):
        return False
    writes = [effects.Access(linalg.op, output, True, True) for output in outputs]
    others = [a for a in effects.accesses(loop.op) if a.op != linalg.op or not a.writes]
    return context.aliasing(loop.op).first_conflict(writes, others) is None
