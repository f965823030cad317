"""Takes each team along its row: once for each phase of reductions, and once to store.

With a width of 4, a team of 8 and one slot held, a row that starts 2 elements before a multiple of
16 bytes is divided like this among the members:

    column    0 1 | 2..5  6..9  ...  30..33 | 34..37  38..41 | 42
    member    0 1 |  0     1    ...    7    |   0       1    | 2
              edge          held                   rest        edge

The held slots and the edge are loaded once, and their results stay in registers. Each sweep loads
the rest again, which is then in cache, and computes again what it needs of it. All stores come
after the last reduction, so that those loads see the row as it was.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from mlir import ir
from mlir.dialects import arith

from ....transforms.rewriting.generics import neutral
from ..emitter import Memory
from ..integers import Bool, Int, all_of, as_value, delinearize, product
from ..iterations import ThreadGroup
from ..values import Values
from .elementwise import emit_elementwise
from .plans import Result, RowPlan, Step
from .slots import Kept, Position, Row, Slot, Steps, element_type, unwritten, visit_slots
from .teams import Scratch, Teams

_MAX_HELD_SLOTS = 16
_SLOTS_BESIDE_HELD = 3  # that are loaded at once while the held ones take up registers
_MIN_TERMS = 16  # for each thread, where only the lack of rows makes threads share one


def emit_plan(values: Values, plan: RowPlan, group: ThreadGroup, scratch: Scratch) -> None:
    steps = Steps(values, plan)
    if plan.held or plan.steps[0].kinds:
        _emit_rows(steps, group, scratch)
    else:
        emit_elementwise(steps, group)


def _emit_rows(steps: Steps, group: ThreadGroup, scratch: Scratch) -> None:
    plan, counts = steps.plan, steps.extents(steps.plan.rows)
    teams = _teams(steps, group, scratch)
    with teams.rows(product(counts)) as (number, exists):
        _Sweeps(steps, teams, dict(zip(plan.rows, delinearize(number, counts))), exists).emit()


def min_team_size(plan: RowPlan) -> int:
    """A team has a member for each column of the two edges."""
    return 2 * plan.width if plan.width > 1 else 1


def _slots_at_once(plan: RowPlan) -> int:
    held = min(max(plan.held // plan.width, 1), _MAX_HELD_SLOTS)
    return held if plan.held else plan.slots_in_flight(plan.width)


def _teams(steps: Steps, group: ThreadGroup, scratch: Scratch) -> Teams:
    """A team is large enough to load its row at once, and larger if threads would be idle."""
    plan, is_along = steps.plan, bool(steps.plan.held or steps.plan.streams)
    rows = plan.bound(plan.rows) if group.block is None else None
    count = product(steps.extents(plan.rows)) if rows is None else Int(rows)

    def wanted(length: Int, spare: Int) -> Int:
        if not is_along:
            return spare.minimum(length // _MIN_TERMS).maximum(1)
        slots, at_once = length // plan.width, _slots_at_once(plan)
        enough = (slots + (at_once - 1)) // at_once
        return enough.maximum(spare.minimum(slots)).maximum(min_team_size(plan))

    spare, bound = group.size // count.maximum(1), plan.bound(plan.columns)
    most = None if bound is None else wanted(Int(min(bound, 2**30)), Int(2**30)).constant
    size = wanted(product(steps.extents(plan.columns)), spare)
    outputs = sum(len(step.kinds) for step in plan.steps)
    return Teams(steps.values, group, scratch, size, most, outputs)


class _Sweeps:
    """The work of one team on the row `at`, if that `exists`."""

    def __init__(self, steps: Steps, teams: Teams, at: Position, exists: Bool) -> None:
        self.steps, self.teams, self.at, self.exists = steps, teams, at, exists
        self.plan, self.values = steps.plan, steps.values
        self.results: dict[Result, ir.Value] = {}
        self.is_leader = all_of([exists, teams.member.equals(0)])
        length = product(steps.extents(self.plan.columns))
        self.length = Int.of(arith.select(as_value(exists), length.emit(), Int().emit()))
        self.part = None if self.plan.outer else _Part(self, at)

    def emit(self) -> None:
        plan = self.plan
        for phase in range(max((step.phase for step in plan.steps), default=0) + 1):
            ready = [step for step in plan.steps if step.phase == phase]
            for step in (step for step in ready if not plan.has_columns(step)):
                self._row_step(step)
            if reductions := [step for step in ready if step.kinds]:
                self._reduce(reductions)
        stored = [Result(step, operand) for step in plan.steps for operand in step.stored]
        if wide := [result for result in stored if result not in self.results]:
            self._sweep([result.step for result in wide], partial(Slot.store, results=wide))
        self._store_row_results([result for result in stored if result in self.results])

    def _row_step(self, step: Step) -> None:
        def evaluate() -> list[ir.Value]:
            given = {operand: self._operand(step, operand) for operand in step.sources}
            return self.steps.iterations[step].evaluate(self.steps.coords(step, self.at), given)

        outputs = step.linalg.outputs
        results = self.values.choose(self.exists, evaluate, [unwritten(step, n) for n in outputs])
        self.results.update(zip((Result(step, n) for n in outputs), results))

    def _operand(self, step: Step, operand: int) -> ir.Value:
        """An operand that has one element for the row."""
        if operand not in step.sources:
            return self.steps.iterations[step].load(operand, self.steps.coords(step, self.at))
        source = step.sources[operand]
        return unwritten(step, operand) if source is None else self.results[source]

    def _reduce(self, reductions: list[Step]) -> None:
        """The leader starts from the output's value, and the others from the neutral element."""
        emitter = self.values.emitter
        results = [Result(step, n) for step in reductions for n in step.linalg.outputs]
        kinds = [kind for step in reductions for kind in step.kinds]
        nothing = [neutral(kind, element_type(*result)) for kind, result in zip(kinds, results)]
        initial = self.values.choose(
            self.is_leader, lambda: [self._operand(*result) for result in results], nothing
        )
        totals: dict[Result, Memory] = {}
        for result, value in zip(results, initial):
            totals[result] = emitter.private(value.type, 1)
            emitter.store(value, totals[result], Int())

        def accumulate(slot: Slot) -> None:
            for step in reductions:
                own = [totals[Result(step, operand)] for operand in step.linalg.outputs]
                updated = slot.accumulate(step, [emitter.load(total, Int()) for total in own])
                for value, total in zip(updated, own):
                    emitter.store(value, total, Int())

        self._sweep(reductions, accumulate)
        partials = [emitter.load(totals[result], Int()) for result in results]
        self.results.update(zip(results, self.teams.combine(kinds, partials)))

    def _sweep(self, needed: list[Step], visit: Callable[[Slot], None]) -> None:
        with self._parts() as part:
            part.sweep(needed, visit)

    @contextmanager
    def _parts(self) -> Iterator["_Part"]:
        with ExitStack() as loops:
            extents = self.steps.extents(self.plan.outer)
            outer = [loops.enter_context(self.values.counting(0, extent)) for extent in extents]
            yield self.part or _Part(self, {**self.at, **dict(zip(self.plan.outer, outer))})

    def _store_row_results(self, results: list[Result]) -> None:
        written = {step.buffers[operand] for step, operand in results}
        for step in self.plan.steps:
            shared = (n for n in step.loaded if not step.kinds or n in step.linalg.inputs)
            if any(step.buffers[operand] in written for operand in shared):
                self.teams.barrier()  # the other members must have read the old value
                break
        with self.values.only_if(self.is_leader):
            for step, operand in results:
                value, coords = (
                    self.results[Result(step, operand)],
                    self.steps.coords(step, self.at),
                )
                self.steps.iterations[step].store(value, operand, coords)


class _Part:
    """The columns of a row, at one index of the plan's outer axes."""

    def __init__(self, sweeps: _Sweeps, at: Position) -> None:
        steps, self.length, self.teams = sweeps.steps, sweeps.length, sweeps.teams
        self.plan, self.values, width = sweeps.plan, sweeps.values, sweeps.plan.width
        starts = {name: stream.start(at) for name, stream in steps.streams.items()}
        # Slots are aligned in the stream that has the most axes, and in those that start alike.
        main = max(reversed(starts), key=lambda n: len(steps.streams[n].strides), default=None)
        self.first = Int() if main is None else (starts[main] * -1 % width).minimum(self.length)
        self.count = (self.length - self.first) // width
        aligned = {
            name: self.values.emitter.likely(stream.is_aligned(width, [starts[name] + self.first]))
            for name, stream in steps.streams.items()
        }
        self.row = Row(steps, at, aligned, sweeps.results)
        self.kept: defaultdict[int, Kept] = defaultdict(Kept)  # for each held slot; -1 is the edge

    def sweep(self, needed: list[Step], visit: Callable[[Slot], None]) -> None:
        plan, size, member = self.plan, self.teams.size, self.teams.member
        if not size.constant:  # each slot's place would take a register for the whole launch
            size = self.values.emitter.unhoisted(size)
        turns = range(_slots_at_once(plan) if plan.held else 0)
        # The edge comes first, since LLVM may put off its load until it is used.
        held = [*self._edge(), *(self._slot(member + size * n, self.kept[n]) for n in turns)]
        # Later sweeps mostly load what all rows share, which is in cache.
        batch = _SLOTS_BESIDE_HELD if held and held[-1].kept.packed else max(len(held), 1)
        for first in range(0, len(held), batch):
            visit_slots(held[first : first + batch], needed, visit)
        bound, capacity = plan.bound(plan.columns), size * len(turns)
        if bound is not None and bound // plan.width <= (capacity.constant or 0):
            return
        in_flight = _SLOTS_BESIDE_HELD if plan.held else plan.slots_in_flight(plan.width)
        with self.values.counting(capacity + member, self.count, size * in_flight) as number:
            rest = [self._slot(number + size * n, Kept()) for n in range(in_flight)]
            visit_slots(rest, needed, visit)

    def _edge(self) -> list[Slot]:
        if self.plan.width == 1:
            return []
        member = self.teams.member
        is_before, after = as_value(member.less(self.first)), member + self.count * self.plan.width
        column = Int.of(arith.select(is_before, member.emit(), after.emit()))
        return [Slot(self.row, column, 1, after.less(self.length), self.kept[-1])]

    def _slot(self, number: Int, kept: Kept) -> Slot:
        width = self.plan.width
        return Slot(self.row, self.first + number * width, width, number.less(self.count), kept)
