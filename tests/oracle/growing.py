"""Grows a schedule a statement at a time. It runs in the compiler's worker, and looks at the IR."""

import random
from contextlib import ExitStack, suppress
from dataclasses import replace

from transform_interp.driver import compiler
from transform_interp.ir import ops
from transform_interp.ir.handles import Handle
from transform_interp.ir.structured import Structured, is_structured
from transform_interp.language.parser import parse
from transform_interp.schedule.evaluator import Evaluator
from transform_interp.support.errors import ScheduleError
from transform_interp.support.isolation import channel
from transform_interp.support.sources import Source

from .elements import Unfit, require
from .schedules import is_fair_refusal, without_line
from .statements import STATEMENTS

_PIPELINED = ["tile", "stage", "multibuffer", "pipeline"]
_THREADED_OPENINGS = [["tile", "parallel"], _PIPELINED]
_OPENINGS = [[], [], [], _PIPELINED, ["tile", "fuse", "fuse_consumer", "fuse", "fuse_consumer"]]


def grow(request, seed, threads):
    """Returns lines that apply. One that is recorded for later may still be refused then.

    Each schedule is shown before it is tried, so the caller has the one that failed or crashed.
    """
    with ExitStack() as stack:
        grower = Grower(replace(request, emit="mlir"), seed, stack, threads)
        planned = list(grower.pick(_THREADED_OPENINGS if threads else _OPENINGS))
        wanted, accepted, last = grower.pick([2, 4, 6, 8, 10, 12]), 0, None
        for _ in range(8 * wanted):
            name = planned.pop(0) if planned else grower.next_statement(last)
            if grower.attempt(name):
                accepted, last = accepted + 1, name
            if accepted >= wanted and not planned and last not in ("stage", "multibuffer"):
                break
        return grower.lines


class Grower:
    """What the functions in `STATEMENTS` see. An op is valid only until the next `add`."""

    def __init__(self, request, seed, stack, threads):
        self.request, self.stack, self.threads = request, stack, threads
        self.rng, self.lines, self.variables = random.Random(f"schedule {seed}"), [], 0
        self.focus = None  # the variable that names the op which was last worked on
        self.buffers, self.rings = [], []  # pairs of a buffer's variable and its loop's
        self._replay()

    def chance(self, probability):
        return self.rng.random() < probability

    def pick(self, choices):
        require(choices := list(choices))
        return self.rng.choice(choices)

    def order(self, items):
        return self.rng.sample(list(items), len(items))

    def next_statement(self, last):
        if last and STATEMENTS[last].then and self.chance(0.75):
            return self.pick(STATEMENTS[last].then)
        return self.rng.choices(list(STATEMENTS), [each.weight for each in STATEMENTS.values()])[0]

    # Applying

    def attempt(self, name):
        count, focus = len(self.lines), self.focus
        try:
            STATEMENTS[name].write(self)
            return True
        except Unfit:
            for line in self.lines[count:]:  # they only named ops
                self.evaluator.globals.pop(line.split()[0], None)
        except ScheduleError as refusal:
            if not is_fair_refusal(refusal):
                raise
            if refusal.line <= count:  # `bufferize` has come to a recorded statement
                self.lines, count = without_line(self.lines, refusal.line - 1), None
            self.lines, self.focus = self.lines[:count], focus
            self._replay()
            return count is None
        self.lines, self.focus = self.lines[:count], focus
        return False

    def add(self, text):
        self.lines.append(text)
        self._run(len(self.lines) - 1)

    def bind(self, text):
        """Adds a statement that returns something, and returns the variable."""
        self.variables += 1
        self.add(f"v{self.variables} = {text}")
        return f"v{self.variables}"

    def _run(self, first):
        channel.show("\n".join(self.lines))
        text = "\n" * first + "\n".join(self.lines[first:])
        self.evaluator.run(parse(Source("<schedule>", text, self.request.kernel.folder)))

    def _replay(self):
        """A refused statement may have done half of its work, so start again without it."""
        while True:
            self.evaluator = None
            self.stack.close()
            self.context = self.stack.enter_context(compiler.opened(self.request))
            self.evaluator = Evaluator(self.context)
            try:
                return self._run(0)
            except ScheduleError as refusal:
                if not is_fair_refusal(refusal):
                    raise
                self.lines = without_line(self.lines, refusal.line - 1)

    # Looking

    def members(self, variable):
        value = self.evaluator.globals.get(variable, [])
        return [
            op for handle in (value if isinstance(value, list) else [value]) for op in handle.live()
        ]

    def all_ops(self, *names):
        return [op for op in ops.walk(self.context.module) if op.name in names]

    def name(self, op):
        """A variable for `op`. Sometimes it is an old one, which may name copies of it too."""
        for variable, value in self.evaluator.globals.items():
            members = value.live() if isinstance(value, Handle) else []
            if op in members and (len(members) == 1 or self.chance(0.3)):
                return variable
        return self.bind(f'match("{op.name}")[{self.all_ops(op.name).index(op)}]')

    def linalg_op(self, fits=lambda op: True):
        """Mostly the op in focus. Returns its variable, and a `Structured` view of it."""

        def fitting(candidates):
            views = (Structured(op) for op in candidates if is_structured(op))
            return [view for view in views if view.rank and fits(view)]

        focused = fitting(self.members(self.focus)) if self.chance(0.8) else []
        views = focused or fitting(ops.walk(self.context.module))
        view = self.pick(views + [each for each in views if each.reductions])
        self.focus = self.name(view.op)
        return self.focus, view

    @staticmethod
    def loops_around(op):
        """Innermost first."""
        return [around for around in ops.ancestors(op) if around.name == "scf.for" and around != op]

    def loop(self, fits=lambda loop: True):
        """Mostly one around the op in focus."""
        near = [loop for op in self.members(self.focus) for loop in self.loops_around(op)]
        with suppress(Unfit):
            require(self.chance(0.8))
            return self.pick(filter(fits, near))
        return self.pick(filter(fits, self.all_ops("scf.for")))

    def latest(self, pairs):
        """Takes a pair of variables that both still name something out of a list."""
        pairs[:] = [pair for pair in pairs if all(map(self.members, pair))]
        require(pairs)
        return pairs.pop()
