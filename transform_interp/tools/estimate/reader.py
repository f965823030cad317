"""Turns the scheduled IR into events, by walking its control flow for given sizes.

It first finds the ops that take time. They ask for the values that they need, and only the loops
and branches around all those are ever walked.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial

from mlir import ir

from ...ir import op_models, ops, places
from ...ir.loop import Loop, parallel_bounds
from ...program.sizes import Inputs
from ...runtime.arrays import Array
from ...transforms.context import TransformContext
from .arithmetic import Term, ceiling
from .costs import Costs, Unstated
from .events import Events, Fork
from .starts import HAND_OVER, StartSteps
from .terms import BRANCHES, Moves, Step, Terms
from .values import Number, Undetermined, Unknown, fixed, known
from .walk import ENDLESS
from .work import WorkSteps

_LOOPS = ("scf.for", "scf.while", "scf.parallel")


class Reader:
    def __init__(
        self, context: TransformContext, costs: Costs, inputs: Inputs, given: Mapping[int, Array]
    ) -> None:
        self.context, self.costs = context, costs
        self.term = Terms(context, costs, inputs, given, self._need)
        self.walk, self.work = self.term.walk, WorkSteps(self.term)
        self.starts = StartSteps(self.term, self.work)
        self.controls: dict[ir.Operation, Callable[[], Step]] = {}  # those that are not needed yet
        self.needed: set[ir.Operation] = set()
        self.timed: set[ir.Operation] = set()  # the ops that take time, or that hold some that do
        self.bodies: dict[ir.Block, list[tuple[ir.Operation, Step]]] = defaultdict(list)
        self.running: set[ir.Operation] = {context.entry}

    def read(self) -> tuple[Events, list[str]]:
        """The kernel's events, and a message for each thing that they leave out."""
        entry, pending = self.context.entry, self.term.pending
        if len(entry.regions[0].blocks) > 1:
            return (), [f"{self._mention(entry)} has unstructured control flow"]
        self._scan(ops.body(entry))
        while pending:
            pending.pop()()
        for block, body in self.bodies.items():
            body += [(op, s) for op in ops.children(block) for s in self.term.steps.get(op, ())]
        self._run(ops.body(entry))
        return tuple(self.walk.events), list(self.walk.unknown)

    def _mention(self, op: ir.Operation) -> str:
        return places.mention(op, self.context.source)

    def _scan(self, block: ir.Block) -> bool:
        """Gives steps to the block's ops that take time, and returns whether it has any."""
        self.bodies[block] = []
        straight, children = list[ir.Operation](), ops.children(block)
        for op in children:
            is_control = self._scan_control(op)
            steps = None if is_control else self._steps(op)
            if is_control or steps or op == children[-1]:
                self._add(straight[-1:], list(self.work.straight(straight)))
                self._add([op], steps or [])
                straight = []
            else:
                straight.append(op)
        return not self.timed.isdisjoint(children)

    def _steps(self, op: ir.Operation) -> list[Step] | None:
        if (step := self.starts.of(op)) is not None:
            return [step]
        is_thread_call = op_models.name_of(op).startswith(HAND_OVER.removesuffix("hand_over"))
        return None if is_thread_call else self.work.of_buffers(op)

    def _add(self, at: list[ir.Operation], steps: list[Step]) -> None:
        for op in at if steps else ():
            self.term.steps[op] += steps
            self.timed.add(op)
            self._need(op)

    def _scan_control(self, op: ir.Operation) -> bool:
        if op.name == "func.call" and self.costs.is_walked(callee := ops.callee_of(op)):
            is_new = callee not in self.term.calls
            self.term.calls[callee].append(op)
            self.controls[op] = partial(self._call, op, callee)
            if is_new:
                self.timed.add(callee)  # as far as a recursive call can know
                if not self._scan(ops.body(callee)):
                    self.timed.remove(callee)
            self._take_time(op, callee in self.timed)
            return True
        if op.name not in (*BRANCHES, *_LOOPS) or any(len(r.blocks) > 1 for r in op.regions):
            return op.name == "scf.reduce"
        job = self._job(op) if op.name == "scf.execute_region" else None
        makers = dict(zip(_LOOPS, (self._for, self._while, self._parallel)))
        self.controls[op] = lambda: job or makers.get(op.name, self._branch)(op)
        if op.name in ("scf.for", "scf.parallel"):
            arguments = list(ops.body(op).arguments)
            for induction in arguments[:1] if op.name == "scf.for" else arguments:
                self.term.slot(induction)
        self._take_time(op, any([job, *map(self._scan, ops.blocks(op))]))
        return True

    def _take_time(self, op: ir.Operation, does: bool) -> None:
        if does:
            self.timed.add(op)
            self._need(op)

    def _need(self, op: ir.Operation) -> None:
        """The op will be walked, and so must all that leads to it."""
        while op not in self.needed and op.name != "builtin.module":
            self.needed.add(op)
            self.term.pending.append(partial(self._add_control, op))
            op = op.parent

    def _add_control(self, op: ir.Operation) -> None:
        if op in self.controls:
            self.term.steps[op].append(self.controls.pop(op)())
        for call in self.term.calls.get(op, ()):
            self._need(call)

    def _run(self, block: ir.Block) -> None:
        for op, step in self.bodies[block]:
            try:
                step()
            except Unstated as error:
                self.walk.unknown[error.args[0]] = None
            except Undetermined as error:
                self._give_up(op, error.args[0])
        self._move(self.term.after.get(block, []))

    def _move(self, moves: Moves) -> None:
        for slot, value in [(slot, term()) for slot, term in moves]:
            self.walk.slots[slot] = value

    def _give_up(self, op: ir.Operation, unknown: Unknown) -> None:
        if op in self.timed:
            self.walk.unknown[f"the time of {self._mention(op)} depends on {unknown.origin}"] = None
        for slot in self.term.results.get(op, ()):
            self.walk.slots[slot] = unknown
        stores = self.term.stores
        self.term.forget({stores[store] for store in stores if ops.contains(op, store)}, unknown)

    def _call(self, op: ir.Operation, callee: ir.Operation) -> Step:
        body, before, after = ops.body(callee), self.term.before[op], self.term.after[op]

        def step() -> None:
            if callee in self.running:
                raise Undetermined(Unknown("a recursion"))
            self.running.add(callee)
            self._move(before)
            self._run(body)
            self._move(after)
            self.running.remove(callee)

        return step

    def _job(self, region: ir.Operation) -> Step | None:
        """For a region that the thread engine hands over."""
        body = ops.body(region)
        calls = [op for op in ops.children(body) if op_models.name_of(op) == HAND_OVER]
        if not calls:
            return None
        submit = self.starts.hand_over(calls[0])

        def step() -> None:
            with self.walk.apart() as events:
                self._run(body)
            submit(events)
            self._move(self.term.after[body])  # again, now that there is a ticket

        return step

    def _branch(self, op: ir.Operation) -> Step:
        blocks = [region.blocks[0] if len(region.blocks) else None for region in op.regions]
        if not len(op.operands):
            return partial(self._run, blocks[0])
        is_if, choice = op.name == "scf.if", self.term(op.operands[0])
        cases = {0: blocks[1]} if is_if else dict(zip(op.attributes["cases"], blocks[1:]))

        def step() -> None:
            if (block := cases.get(fixed(choice()), blocks[0])) is not None:
                self._run(block)

        return step

    def _counted(self, op: ir.Operation, number: int, bounds: list[Term], body: Step) -> Step:
        """Runs `body` for each value of one of the op's induction variables."""
        walk, slot, name = self.walk, self.term.results[op][number], self._mention(op)
        carried = self.term.before[op]

        def step() -> None:
            first, trips, stride = _range(bounds)

            def iteration(count: Number) -> bool:
                walk.slots[slot] = first + count * stride
                body()
                return True

            self._move(carried)
            walk.loop(slot, trips, [slot for slot, _ in carried], iteration, name)

        return step

    def _for(self, op: ir.Operation) -> Step:
        loop = Loop(op)
        bounds = list(map(self.term, (loop.lower, loop.upper, loop.step)))
        return self._counted(op, 0, bounds, partial(self._run, loop.body))

    def _while(self, op: ir.Operation) -> Step:
        (test, body), carried = ops.blocks(op), self.term.before[op]
        condition, name = self.term(ops.terminator(test).operands[0]), self._mention(op)

        def iteration(_: Number) -> bool:
            self._run(test)
            if goes_on := bool(fixed(condition())):
                self._run(body)
            return goes_on

        def step() -> None:
            self._move(carried)
            self.walk.loop(op, ENDLESS, [slot for slot, _ in carried], iteration, name)

        return step

    def _parallel(self, op: ir.Operation) -> Step:
        """Only the `parallel` statement makes threads. A kernel's own loop runs in order."""
        nest = [list(map(self.term, bounds)) for bounds in parallel_bounds(op)]
        body: Step = partial(self._run, ops.body(op))
        if ops.THREADS not in op.attributes:
            for number, bounds in reversed(list(enumerate(nest))):
                body = self._counted(op, number, bounds, body)
            return body

        def step() -> None:
            (first, trips, stride), bodies = _range(nest[0]), []
            threads = min(ops.thread_count(op), trips)
            for thread in range(threads):  # each keeps to its own share of the ranges
                with self.walk.apart() as events:
                    for number in range(thread * trips // threads, (thread + 1) * trips // threads):
                        self.walk.slots[self.term.results[op][0]] = first + number * stride
                        body()
                bodies.append(tuple(events))
            self.walk.events += [Fork(tuple(bodies))] if bodies else []

        return step


def _range(bounds: list[Term]) -> tuple[Number, int, int]:
    """The first value, the number of iterations and the step."""
    lower, upper, step = (known(term()) for term in bounds)
    if (stride := fixed(step)) <= 0:
        raise Undetermined(Unknown("a step that is not positive"))
    return lower, max(fixed(ceiling(upper - lower, stride)), 0), stride
