"""The statement `map_persistent`."""

from functools import reduce
from itertools import pairwise

from mlir import ir
from mlir.dialects import arith

from ....analysis import effects
from ....ir import marks, ops
from ....ir.handles import Handle
from ....ir.loop import Loop
from ....ir.marks import MarkedBy
from ....language.kinds import Kind, Parameter
from ....schedule.statements.declaration import statement
from ....support.errors import Refusal
from ....transforms.context import TransformContext
from ....transforms.rewriting import build, loops
from .mapping import MappedLoops, map_blocks

_MAX_BLOCKS = 1 << 16


@statement(
    "map_persistent",
    Parameter("loops", Kind.LOOP | Kind.LIST, Kind.LOOP),
    Parameter("blocks", Kind.INTEGER),
    Parameter("group", Kind.INTEGER, optional=True),
)
def map_persistent(
    context: TransformContext, loops: Handle | list[Handle], blocks: int, group: int = 1
) -> None:
    """Like `map_blocks`, but launches at most `blocks` blocks, which each take many iterations.

    Block `b` takes iterations `b`, `b + blocks` and so on. With `group`, the iterations go down
    that many of the last loop but one before they go on along the last, so that the tiles in use
    at one time share more of the L2 cache. The loops' bounds may not depend on each other.

    Handles: the innermost of `loops` names the loop over one block's iterations, which
    [`pipeline`](#pipeline) takes as `across`. The others name the loop over the blocks.

    ```sched
    # for kernels/matmul_f16.mlir on cuda:sm_80
    mm = match("contraction")
    i, j, k = tile(mm, [32, 32, 32])
    fuse(match("linalg.fill"), into=j)
    multibuffer(stage(mm, operand=0, at=k) + stage(mm, operand=1, at=k), 3)
    map_persistent([i, j], blocks=4, group=2)
    map_warps(tile(mm, [16, 16]))
    tensor_core(mm)
    pipeline(k, across=j)             # the next tile's copies start during this one
    ```
    """
    for name, number in (("blocks", blocks), ("group", group)):
        if not 1 <= number <= _MAX_BLOCKS:
            raise Refusal(f"'{name}' must be between 1 and {_MAX_BLOCKS:,}, not {number}")
    map_blocks.implementation(context, loops)
    handles = loops if isinstance(loops, list) else [loops]

    def directive() -> None:
        members = sorted({op for each in handles for op in each.members()}, key=ops.SOURCE_ORDER)
        while members:
            nest = [Loop(op) for op in members if ops.contains(members[0], op)]
            members = members[len(nest) :]
            with context.building_for(nest[0].op):
                _share_out(context, nest, blocks, group)

    context.on_buffers(directive)


def _share_out(context: TransformContext, nest: list[Loop], blocks: int, group: int) -> None:
    outer, inner = nest[0].op, nest[-1]
    between = _check_nest(context, nest)
    with ir.InsertionPoint(outer):
        counts = [loops.trip_count(loop) for loop in nest]
        total = reduce(arith.muli, counts)
        grid = build.loop(0, build.minimum(total, blocks), 1)
    grid.op.attributes[ops.MAPPING] = ir.StringAttr.get(marks.BLOCKS)
    context.tracker.note(grid.op, MarkedBy(context.call.name, context.call.place))
    context.state(MappedLoops).append(context.tracker.handle([grid.op]))
    with build.inside(grid):
        turns = build.loop(grid.induction, total, blocks)
    with build.inside(turns):
        numbers = _iteration_numbers(_below(turns.induction, total), counts, group)
        for loop, number, count in zip(nest, numbers, counts):
            loop.induction.replace_all_uses_with(loops.induction_at(loop, _below(number, count)))
    for op in [*between, *ops.children(inner.body)[:-1]]:
        op.move_before(turns.terminator)
    context.tracker.replace(inner.op, [turns.op])
    for loop in reversed(nest[:-1]):
        context.tracker.replace(loop.op, [grid.op])


def _check_nest(context: TransformContext, nest: list[Loop]) -> list[ir.Operation]:
    """Returns the ops between the loops, which only compute indices and views."""
    between = []
    for loop, inner in pairwise(nest):
        others = [op for op in ops.children(loop.body)[:-1] if op != inner.op]
        if inner.op.parent != loop.op or any(map(effects.accesses, others)):
            cause = "the loops must lie directly inside each other, with no work between them"
            fix = "fuse and stage at the innermost of them, and do not peel them"
            raise Refusal(cause, context.quote(inner.op), fix=fix)
        if not all(loops.hoist_operand(inner.op, number, nest[0].op) for number in range(3)):
            cause = "the loop's bounds depend on a loop around it"
            raise Refusal(cause, context.quote(inner.op), fix="tile once, and use 'group'")
        between += [op for op in ops.children(loop.body)[:-1] if op != inner.op]
    inside = ops.walk(nest[-1].op)[1:]
    if marks.levels_around(nest[0].op) or marks.BLOCKS in map(marks.level_of, inside):
        cause = "other loops of this launch are mapped by map_blocks"
        raise Refusal(cause, context.quote(nest[0].op), fix="list them all in 'loops'")
    return between


def _below(number: ir.Value, count: ir.Value) -> ir.Value:
    """The same number, in a form that tells the analyses that it is from 0 to `count - 1`."""
    last = arith.subi(count, build.constant(1))
    return arith.maxsi(arith.minsi(number, last), build.constant(0))


def _iteration_numbers(number: ir.Value, counts: list[ir.Value], group: int) -> list[ir.Value]:
    """Which iteration of each loop the nest's iteration `number` is."""
    if len(counts) == 1:
        return [number]
    if group == 1:
        outer = _iteration_numbers(arith.divui(number, counts[-1]), counts[:-1], 1)
        return [*outer, arith.remui(number, counts[-1])]
    *others, rows, columns = counts
    *outer, number = _iteration_numbers(number, [*others, arith.muli(rows, columns)], 1)
    band = arith.muli(build.constant(group), columns)
    first = arith.muli(arith.divui(number, band), build.constant(group))
    height = build.maximum(build.minimum(arith.subi(rows, first), group), 1)
    within = arith.remui(number, band)
    return [*outer, arith.addi(first, arith.remui(within, height)), arith.divui(within, height)]
