"""Groups ops into stages by prefetch distance, and finds the values that pass between stages.

An op that has a distance is *placed*; so is any op that writes memory, in the compute by default.
A stage has its placed ops and whatever they need. If that is the result of an op placed in an
earlier stage, the stage imports it. Any other op is repeated in each stage that needs it.

    for i, carrying sum:        placed at    stages
        j = load index[i]                    2: j, x   exports x
        x = load data[j]            2        1: y      imports x, exports y
        y = x * x                   1        0: sum'   imports y
        sum' = sum + y
"""

from dataclasses import replace

from mlir import ir

from ...analysis.effects import without_assertions
from ...ir import ops
from ...support.errors import Refusal
from ..context import TransformContext
from .assertions import assertions_to_move
from .body import LoopBody
from .distances import Distances
from .early_exit import ignores_exit
from .plan import Stage


def group_stages(
    context: TransformContext, body: LoopBody, distances: Distances, copies_pass_values: bool
) -> list[Stage]:
    """The stages, earliest first. Unless `copies_pass_values`, a stage that writes memory exports
    only what cannot be repeated, so that the engine may run it."""
    grouping = _Grouping(context, body, distances, copies_pass_values)
    stages = grouping.stages()
    if assertions := assertions_to_move(body, grouping.placed, stages):
        grouping.placed |= assertions
        stages = grouping.stages()
    for position, distance in distances.items():
        _check_is_not_needed_earlier(context, body, stages, position, distance)
    return stages


class _Grouping:
    def __init__(
        self, context: TransformContext, body: LoopBody, distances: Distances, may_pass: bool
    ) -> None:
        self.context, self.body = context, body
        self.placed = {p: distances.get(p, 0) for p in sorted(body.roots | distances.keys())}
        self.copying = {
            distance
            for position, distance in self.placed.items()
            if distance and any(a.writes for a in without_assertions(body.accesses[position]))
        }
        self.exporting = {
            distance
            for distance in self.placed.values()
            if distance >= 0 and (may_pass or distance not in self.copying)
        }

    def stages(self) -> list[Stage]:
        stages: list[Stage] = []
        for distance in sorted(set(self.placed.values()), reverse=True):
            stages.append(self._stage(distance, stages))
        imported = {value for stage in stages for value in stage.imports}
        finished = []
        for earlier, stage in zip([None, *stages], stages):
            exports = tuple(sorted(v for v in imported if self.placed[v[0]] == stage.distance))
            passes_values = exports or stage.read_back or (earlier and earlier.read_back)
            is_copy = stage.distance in self.copying and not passes_values
            finished.append(replace(stage, exports=exports, is_copy=is_copy))
        return finished

    def _stage(self, distance: int, earlier: list[Stage]) -> Stage:
        read_from_here, flag = earlier[-1].read_back if earlier else (), self.body.loop.continues
        # A write-back starts only after its own compute, so the loop's condition has held.
        if flag is not None and distance < 0:
            return replace(self._slice(distance, (), flag), ignores_exit=True)
        if flag is not None and distance and all(stage.ignores_exit for stage in earlier):
            stage = self._slice(distance, read_from_here, flag)
            if ignores_exit(self.context, self.body, stage.ops):
                return replace(stage, ignores_exit=True)
        return self._slice(distance, read_from_here)

    def _slice(
        self, distance: int, read_from_here: tuple[int, ...], assumed: ir.Value | None = None
    ) -> Stage:
        """The stage's ops and values. `assumed` is a carried flag that is taken to be true."""
        body, imports, read_back = self.body, set(), set()
        is_across = distance != 0 and len(body.nest) > 1

        def is_given(value: ir.Value) -> bool:
            if value == assumed:
                return True
            if body.is_carried(value):
                if not is_across and self._can_read_back(value, distance):
                    read_back.add(body.carried.index(value))
                    return True
                return is_across  # the cursor computes it
            position = body.defined_at(value)
            if position is None or not self._can_import(position, value, distance):
                return False
            imports.add((position, ops.position(value)))
            return True

        own = [position for position in self.placed if self.placed[position] == distance]
        needed, carried = body.closure(own, is_given)
        for position, user in needed.items():
            self._check(position, user, distance)
        carried = {number for number in carried if body.carried[number] != assumed}
        kept = tuple(sorted(carried.union(read_from_here) - read_back))
        taken = tuple(sorted(imports)), tuple(sorted(read_back))
        return Stage(distance, tuple(sorted(needed)), kept, (), *taken)

    def _can_import(self, position: int, value: ir.Value, distance: int) -> bool:
        source = self.placed.get(position, distance)
        if source <= distance or source < 0 or ops.is_memref(value):
            return False
        return source in self.exporting or position in self.body.writers

    def _can_read_back(self, carried: ir.Value, distance: int) -> bool:
        """Whether the next stage computes the value just in time, one iteration behind this one."""
        loop = self.body.loop
        if not {distance, distance - 1} <= self.exporting or ops.is_memref(carried):
            return False
        position = self.body.defined_at(loop.yielded[loop.carried.index(carried)])
        if position is None or self.body.ops[position].parent != loop.op:
            return False
        return self.placed.get(position) == distance - 1

    def _check(self, position: int, user: int, distance: int) -> None:
        body, quote = self.body, self.context.quote
        if position in body.writers and (source := self.placed[position]) != distance:
            cause = "an op that writes memory gives a value to an earlier stage"
            if source > distance:
                cause = "an op that writes memory cannot pass this value to another stage"
            notes = quote(body.ops[position], "computed by"), quote(body.ops[user], "needed by")
            raise Refusal(cause, *notes, fix="put the two in one stage")
        if distance and position not in body.inner_positions and body.allocates(position):
            cause = "with 'across', a copy cannot use buffers made between loops"
            raise Refusal(cause, quote(body.ops[user]))


def _check_is_not_needed_earlier(
    context: TransformContext, body: LoopBody, stages: list[Stage], position: int, distance: int
) -> None:
    """Refuses a placed op whose only users are in earlier stages, which would repeat it there."""
    users = {body.position(op) for result in body.ops[position].results for op in ops.users(result)}
    using = [stage.distance for stage in stages if users.intersection(stage.ops)]
    if using and min(using) > distance and position not in body.writers:
        user = body.ops[min(user for user in users if user is not None)]
        notes = context.quote(body.ops[position], "computed by"), context.quote(user, "needed by")
        cause = "an op is placed in a later stage than the ops that use its result"
        raise Refusal(cause, *notes, fix="list the stages earliest first")
