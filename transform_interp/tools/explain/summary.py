"""Runs a schedule, and sums up each of its lines. It runs in a worker.

Work belongs to the innermost line of the user's own file that led to it, or else to the outermost
line of an imported one. Ops are counted only when that line changes, so a call that reaches
thousands of statements in a library costs one walk over the module.
"""

from collections import Counter
from collections.abc import Callable, Iterator

from mlir import ir

from ...ir import ops
from ...ir.handles import Handle
from ...language import syntax
from ...program.explanation import LineSummary
from ...schedule.evaluator import Evaluator, Names
from ...schedule.statements.declaration import Statement
from ...schedule.values import Value
from ...support.errors import Place, ScheduleError
from ...transforms.context import TransformContext
from ...transforms.instrumenting.clocks import Pipelines
from ...transforms.pipelining.ring import Ring
from .effects import Tally, briefly, kind_of_op
from .growth import Growth

_MAX_OPS_COUNTED = 1_000_000  # over all walks; after that only statements are counted
_SIMPLE = syntax.Assign | syntax.Evaluate | syntax.Return
_FIX = "fix: give each op a name of its own before you rewrite any, or use 'for'"


class Summarizer(Evaluator):
    def __init__(self, context: TransformContext) -> None:
        super().__init__(context)
        context.watch = self.begin
        schedule = context.request.schedule
        self._own_file, self._growth = schedule and schedule.name, Growth(context.tracker)
        self._tallies: list[Tally] = []  # in order, so that a `try` can take its own back
        self._working: Place | None = None  # the line that changes to the IR now belong to
        self._budget, self._has_ended = _MAX_OPS_COUNTED, False
        self._census: tuple[Counter[str], set[str], int] = self._count_ops(), set(), 0

    def summary(self, error: Exception | None) -> list[LineSummary]:
        if error is None:
            self._work_for(None)
        lines: dict[tuple[str, int], Tally] = {}
        for tally in self._tallies:
            key = tally.place.file, tally.place.line
            lines.setdefault(key, Tally(tally.place, tally.depth)).add(tally)
        if isinstance(error, ScheduleError):
            stopped = self._working and (self._working.file, self._working.line)
            if blamed := lines.get((error.file, error.line)) or (stopped and lines[stopped]):
                blamed.failed, blamed.given = True, Counter()
        return list(filter(None, (tally.summary() for tally in lines.values())))

    def _owners(self, *inner: Place) -> list[Place]:
        """The lines that account for what runs now, the innermost last."""
        path = [*(call.place for call in self.context.callers), *inner]
        return [place for place in path if place.file == self._own_file] or path[:1]

    def _tally(self, place: Place) -> Tally:
        if not self._tallies or self._tallies[-1].place is not place:
            depth = len(self._owners(place)) - 1 if place not in self._owners() else 0
            self._tallies.append(Tally(place, depth))
        return self._tallies[-1]

    def _count_ops(self) -> Counter[str]:
        everything = ops.walk(self.context.module) if self._budget > 0 else []
        self._budget -= len(everything)
        return Counter(op.name for op in everything)

    def _work_for(self, place: Place | None) -> None:
        """Credits the changes so far to the line that was working, unless that goes on."""
        old, self._working = self._working, place
        if old == place or (old and place and (old.file, old.line) == (place.file, place.line)):
            return
        counts, known_rings, known_pipelines = self._census
        rings = {ring.name: ring for _, ring in self.context.tracker.noted(Ring)}
        pipelines = self.context.state(Pipelines).listed
        self._census = self._count_ops(), known_rings | set(rings), len(pipelines)
        if old is None:
            return
        tally = self._tally(old)
        if self._census[0]:
            tally.ops.update(self._census[0])
            tally.ops.subtract(counts)
        for ring in (ring for name, ring in rings.items() if name not in known_rings):
            slots = f"a ring of {ring.depth} slots" if ring.depth > 1 else "single-buffered"
            tally.made.append(f"{ring.name} is {slots}")
        for pipeline in pipelines[known_pipelines:]:
            stages = [lane.distance() for lane in pipeline.lanes if lane.lead]
            engine = f"{pipeline.engine} engine" if stages else "nothing runs ahead"
            tally.made.append(", ".join([*stages, engine]))

    def begin(self, phase: str) -> None:
        """A phase of the compiler begins or, if `phase` is empty, a deferred statement."""
        self._work_for(None if phase else self._owners()[-1])
        if phase and not self.context.on_tensors and self._has_ended:
            self._budget = 0  # other phases run between the last deferred statements
        self._has_ended |= bool(phase)

    def statement(self, node: syntax.Node, names: Names) -> None:
        is_own = self._owners(node.place)[-1] is node.place
        if is_own and isinstance(node, _SIMPLE):
            self._tally(node.place).runs += 1
        super().statement(node, names)
        if is_own and isinstance(node, _SIMPLE):
            self._look_at_handles(node.place, names, getattr(node, "names", ()))

    def _look_at_handles(self, place: Place, names: Names, bound: tuple[str, ...]) -> None:
        tally = self._tally(place)
        for name, value in {**self.globals, **names}.items():
            if name in bound and next(_handles(value), None) is not None:
                tally.bound[name] = briefly(_ops_in(value), self.context.source)
            if isinstance(value, Handle):
                text, has_shifted = self._growth.look_at(name, value)
                (tally.notes if has_shifted else tally.grown).extend(filter(None, [text]))

    def _item(self, node: syntax.Index, container: Value, position: int) -> Value:
        if isinstance(container, Handle) and isinstance(node.container, syntax.Name):
            shift = self._growth.shift(node.container.name, container, position)
            if shift and self._owners(node.place)[-1] is node.place:
                self._tally(node.place).notes += [shift, _FIX]
        return super()._item(node, container, position)

    def call_builtin(self, statement: Statement, arguments: list[tuple[str, Value]]) -> Value:
        if not statement.is_query:
            self._note_call([value for _, value in arguments])
        return super().call_builtin(statement, arguments)

    def _note_call(self, arguments: list[Value]) -> None:
        callers, owners = self.context.callers, self._owners()
        self._work_for(owners[-1])
        holder = self.globals.get(callers[-2].name) if len(callers) > 1 else None
        for owner in owners:
            if isinstance(holder, syntax.Def) and owner is not callers[-1].place:
                self._tally(owner).calls[holder.name, holder.place, callers[-1].name] += 1
            else:
                self._tally(owner).calls["", None, callers[-1].name] += 1
                self._tally(owner).given.update(map(kind_of_op, _ops_in(arguments[:1])))

    def call_function(self, function: syntax.Def, names: Names, call: syntax.Call) -> Value:
        if function.place.file != self._own_file:
            self._tally(self._owners()[-1]).entered[function.place] += 1
        return super().call_function(function, names, call)

    def script_op(self, call: syntax.Call, names: Names, work: Callable[[], None]) -> None:
        before = set(names)
        self._work_for(call.place)
        self._tally(call.place).runs += 1
        self._tally(call.place).calls["", None, call.name] += 1
        super().script_op(call, names, work)
        self._look_at_handles(call.place, names, tuple(names.keys() - before))

    def attempt_block(self, node: syntax.Try, names: Names) -> str:
        owner = self._owners(node.place)[-1]
        depth, saved = self._tally(owner).depth, (self._working, self._census)
        count = len(self._tallies)
        self._tallies.append(Tally(owner, depth))  # what the block adds must not join older ones
        try:
            why = super().attempt_block(node, names)
        except Exception as error:
            if owner is node.place and not isinstance(error, ScheduleError):  # it has returned
                self._tally(owner).tries.append("")
            raise
        if why:
            del self._tallies[count:]
            self._working, self._census = saved
        if owner is node.place:
            self._tally(owner).tries.append(why)
        else:
            self._tally(owner).inner_refusals += bool(why)
        return why


def _handles(value: Value) -> Iterator[Handle]:
    if isinstance(value, Handle):
        yield value
    for item in value if isinstance(value, list) else ():
        yield from _handles(item)


def _ops_in(value: Value) -> list[ir.Operation]:
    return [op for handle in _handles(value) for op in handle.live()]
