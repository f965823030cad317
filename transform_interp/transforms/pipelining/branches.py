"""Splits an `scf.if` among stages. Each stage keeps the test, so nothing runs unconditionally.

keep = mask[i]              stage 1:  keep = mask[i + 1]
if keep:              ->              if keep: copy x[i + 1] -> ring
    copy x[i] -> ring       stage 0:  keep = mask[i]
    use ring                          if keep: use ring
"""

from collections.abc import Callable, Iterable, Mapping

from mlir import ir
from mlir.dialects import scf

from ...analysis import effects
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.loop import Loop
from ..rewriting import build, loops
from ..rewriting.variables import placeholder
from .body import LoopBody
from .ring import Rings

Cloned = dict[ir.Value, ir.Value]  # what stands for each value of the loop's body


def branches_to_open(
    loop: Loop, rings: Rings, stage_of: Mapping[ir.Operation, int]
) -> set[ir.Operation]:
    """The branches whose ops may belong to different stages. Any other moves as a whole.

    `stage_of` has the ops that the schedule places by hand.
    """
    opened, blocks = set(), [loop.body]
    for block in blocks:
        for op in (op for op in ops.children(block) if op.name == "scf.if" and op not in stage_of):
            named = [inner for inner in ops.walk(op)[1:] if inner in stage_of]
            stages = {stage_of[inner] for inner in named}
            writes = any(access.writes for inner in named for access in effects.accesses(inner))
            is_mixed = len(stages) > 1 or (named and not writes) or _fills_and_reads(op, rings)
            if is_mixed or op.operands[0] == loop.continues:
                opened.add(op)
                blocks += ops.blocks(op)
    return opened


def _fills_and_reads(branch: ir.Operation, rings: Rings) -> bool:
    for block in ops.blocks(branch):
        written = set()
        for op in ops.children(block):
            if op.name == "scf.if" and _fills_and_reads(op, rings):
                return True
            accesses = [access for access in effects.accesses(op) if access.buffer is not None]
            touched = [(ops.producer(effects.underlying(a.buffer)), a) for a in accesses]
            if any(access.reads and ring in written for ring, access in touched):
                return True
            written |= {ring for ring, access in touched if access.writes and ring in rings}
    return False


def clone_slice(
    tracker: Tracker,
    body: LoopBody,
    positions: Iterable[int],
    cloned: Cloned,
    after_each: Callable[[ir.Operation], None] = lambda op: None,
) -> list[ir.Operation]:
    """Clones some of the body's ops, under their branches, and returns the outermost clones.

    `cloned` gains their results. `after_each` is called with each original, where its clone ends.
    """
    chosen = [body.ops[position] for position in sorted(positions)]
    by_block: dict[ir.Block | None, list[ir.Operation]] = {}
    for op in chosen:
        by_block.setdefault(op.block if op.parent in body.opened else None, []).append(op)

    def is_known(value: ir.Value) -> bool:
        return value in cloned or not ops.defined_inside(value, body.nest[0].op)

    def clone_all(originals: list[ir.Operation]) -> list[ir.Operation]:
        copies = []
        for op in originals:
            is_branch = op in body.opened
            copies += [clone_branch(op)] if is_branch else loops.clone_ops(tracker, [op], cloned)
            after_each(op)
        return copies

    def clone_branch(op: ir.Operation) -> ir.Operation:
        attributes = {name: op.attributes[name] for name in op.attributes}
        test = [cloned.get(op.operands[0], op.operands[0])]
        copy = ir.Operation.create(
            op.name, op.results.types, test, attributes, regions=2, loc=op.location
        ).operation
        for block, region in zip(ops.blocks(op), copy.regions):
            with ir.InsertionPoint(region.blocks.append()):
                clone_all(by_block.get(block, []))
                yielded = ops.terminator(block).operands  # the slice needs only the known ones
                scf.YieldOp(
                    [cloned.get(v, v) if is_known(v) else placeholder(v.type) for v in yielded]
                )
        # A result that another stage supplies is already there.
        cloned.update(pair for pair in zip(op.results, copy.results) if pair[0] not in cloned)
        tracker.add_successor(op, copy)
        return copy

    return clone_all(by_block.get(None, []))


def erase_moved(tracker: Tracker, body: LoopBody, positions: Iterable[int]) -> None:
    """Erases ops that now run elsewhere. Only unused results of branches may still need them."""
    for op in (body.ops[position] for position in sorted(positions, reverse=True)):
        with ir.InsertionPoint(op):
            for result in op.results:
                if uses := ops.uses(result):
                    build.redirect(uses, placeholder(result.type))
        tracker.erase(op)
