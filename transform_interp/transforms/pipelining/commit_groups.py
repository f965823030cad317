"""Keeps the `numGroups` of a loop's `nvgpu` waits right when its copies run ahead.

A wait lets the latest `numGroups` groups stay in flight, so that must be the number committed since
the one that it needs. For it to be a constant, every iteration commits the same number. A commit
that is skipped, under the kernel's condition or past the loop's end, gives way to an empty one:

    for i in 0..n:                          for i in -2..n:
        copy(i); commit                         if i + 2 < n: copy(i + 2); commit  else: commit
        wait numGroups = 0          ->          if i >= 0:
        use(i)                                      wait numGroups = 2; use(i)
"""

from dataclasses import dataclass

from mlir import ir
from mlir.dialects import scf

from ...analysis import pairing
from ...ir import ops, transfers
from ...support.errors import Refusal
from ..context import TransformContext
from ..rewriting import build
from ..rewriting.transfers import commit
from ..rewriting.variables import placeholder
from .body import LoopBody
from .distances import Distances
from .flights import Flight, positions
from .plan import Plan, Stage
from .timetable import make_timetable


@dataclass(frozen=True)
class _StandsFor:
    """Marks an empty commit in the branch that does not have `commit`."""

    commit: ir.Operation


def lift_commits(context: TransformContext, body: LoopBody, flights: list[Flight]) -> None:
    """Replaces the commits inside an op of the body, such as an inner loop, by one after it."""
    nested = [flight for flight in flights if flight.commit and flight.commit not in body.ops]
    for holder in dict.fromkeys(body.ops[p] for p in positions(body, (f.commit for f in nested))):
        if wait := next((op for op in ops.walk(holder) if op.name == transfers.ASYNC_WAIT), None):
            cause = "a group that is awaited later is committed in the same op as another wait"
            fix = "commit the group directly in the loop's body"
            raise Refusal(cause, context.quote(holder), context.quote(wait, "wait"), fix=fix)
        for inner in (op for op in ops.walk(holder) if op.name == transfers.ASYNC_COMMIT):
            with ir.InsertionPoint(inner):
                token = inner.operands[0] if len(inner.operands) else placeholder(inner.result.type)
            inner.result.replace_all_uses_with(token)
            context.tracker.erase(inner)
        tokens = [result for result in holder.results if str(result.type) == transfers.TOKEN]
        uses = [use for token in tokens for use in ops.uses(token)]
        with ir.InsertionPoint.after(holder):
            build.redirect(uses, commit(tokens).result)


def even_out_branches(context: TransformContext, body: LoopBody, flights: list[Flight]) -> None:
    """Gives each commit under a condition an empty one in the other branch."""
    for guarded in dict.fromkeys(flight.commit for flight in flights if flight.commit):
        inner = guarded
        while (branch := inner.parent) in body.opened:
            if not ops.has_body(branch, 1):
                scf.YieldOp([], ip=ir.InsertionPoint(branch.regions[1].blocks.append()))
            other = ops.body(branch, int(inner.block == ops.body(branch)))
            with ir.InsertionPoint.at_block_begin(other):
                context.tracker.note(commit(), _StandsFor(guarded))
            inner = branch


def with_empty_commits(context: TransformContext, body: LoopBody, given: Distances) -> Distances:
    distances = dict(given)
    for position in body.inner_positions:
        if fact := context.tracker.fact(body.ops[position], _StandsFor):
            distances[position] = given.get(body.ops.index(fact.commit), 0)
    return distances


def commits_of(body: LoopBody, flights: list[Flight], stage: Stage) -> list[int]:
    """The positions of the commits that one iteration of the stage is sure to make, or to match."""
    return sorted(set(positions(body, (flight.commit for flight in flights))) & set(stage.ops))


def count_groups(body: LoopBody, flights: list[Flight], plan: Plan) -> None:
    """Sets each wait's `numGroups`. A count that is too low would only wait for longer."""
    timetable = make_timetable(plan, in_order=True)
    order = [*(event.stage for event in timetable.before if event.starts), plan.compute]
    order += [event.stage for event in timetable.after if event.starts]

    def time(position: int, iteration: int = 0) -> tuple[int, int, int]:
        turn = next(turn for turn, stage in enumerate(order) if position in stage.ops)
        return iteration - order[turn].distance, turn, position

    def groups_between(first: ir.Operation, last: ir.Operation) -> int:
        begin, end = map(time, positions(body, (first, last)))
        count = 0
        for position in (p for stage in order for p in commits_of(body, flights, stage)):
            block = body.ops[position].block
            is_sure = any(ops.ancestor_in(block, op) is not None for op in (first, last))
            # Earlier iterations are left out, as the first has none.
            iterations = range(0 if is_sure else 1, order[0].distance + 1)
            count += sum(begin < time(position, iteration) < end for iteration in iterations)
        return count

    left_by = {}
    for wait in dict.fromkeys(flight.waits[0] for flight in flights if flight.commit):
        counts = [groups_between(f.commit, wait) for f in flights if f.commit and wait in f.waits]
        if len(counts) < sum(pairing.awaited_by(wait).values()):  # some start beside the wait
            counts.append(transfers.groups_left(wait))
        left_by[wait] = min(counts)
    for wait, left in left_by.items():  # last, since the pairing reads them
        wait.attributes["numGroups"] = ir.IntegerAttr.get(ir.IntegerType.get_signless(32), left)
