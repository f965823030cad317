"""What statements and phases work on: the kernel's IR, its handles, and the running statement."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, ParamSpec, TypeVar

from mlir import ir

from ..analysis.aliasing import Aliasing, Assumed
from ..analysis.effects import Access
from ..analysis.interface import read_interface
from ..ir import ops, origins, places, symbols
from ..ir.handles import Tracker
from ..language import syntax
from ..program.profiling import Shaping
from ..program.request import Build
from ..support import debugging
from ..support.errors import Error, Place, Refusal, Refused, Removed, ScheduleError, internal_error
from ..support.isolation import channel
from ..support.sources import Imports
from .buffers.globals import has_program_globals
from .deferred import Deferred, Origin, run_all
from .dumps import Dumps
from .loop_forms.written import written_name

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class NeedsBuffers(BaseException):
    """Ends a schedule that is to stop at tensors. `call` runs anew when it is resumed."""

    def __init__(self, call: syntax.Call) -> None:
        self.call = call


class TransformContext:
    def __init__(
        self, parsed: ir.Module, entry: ir.Operation, request: Build, statements: Mapping[str, Any]
    ) -> None:
        self.parsed, self.module, self.entry = parsed, parsed.operation, entry
        self.request, self.statements = request, statements
        self.source, self.host, self.target = request.kernel, request.host, request.target
        self.imports = Imports(request.imports)
        self.interface = read_interface(entry, request.kernel, request.specialized)
        self.argument_types = list(ops.body(entry).arguments.types)  # as the user wrote them
        self.tracker = Tracker()
        self.on_tensors = ops.has_tensors(self.module) or has_program_globals(self.module)
        self.assumed_disjoint: set[Assumed] = set()  # what the proofs ask of each call
        self.written_arguments: frozenset[int] = frozenset()  # known once the schedule has ended
        self.external: set[str] = set()  # functions that the calling process supplies
        self.callers: list[syntax.Call] = []  # the schedule's call stack, innermost last
        self.watch: Callable[[str], None] = lambda phase: None  # `explain` hears of phases here
        self.is_replayed = False  # whether the running statement must be called again on resuming
        self.shapings: dict[Shaping, int] = {}  # for `profile`: numbers the statements that build
        self.origin = Origin()  # of the running statement
        self.tries_at: dict[Place, set[str]] = {}  # the keys of the `try`s that ran each statement
        self.refused_tries = dict(request.refused_tries)
        self._leaves: set[ir.Operation] = set()  # known only while deferred work runs
        self._states: dict[type, Any] = {}
        self._directives: list[Deferred] = []
        self._finishers: list[Deferred] = []
        self._dumps = request.dump_folder and Dumps(request.dump_folder, request, entry)

    @property
    def call(self) -> syntax.Call:
        """The statement that is running."""
        return self.callers[-1]

    def state(self, kind: type[Result]) -> Result:
        """This compilation's one instance of `kind`, in which a feature keeps its own data."""
        if kind not in self._states:
            self._states[kind] = kind()
        return self._states[kind]

    def containers(self) -> list[object]:
        """All that statements change, apart from the IR and the handles."""
        waiting = self._directives, self._finishers
        return [self._states, self.assumed_disjoint, self.external, self.tries_at, *waiting]

    def aliasing(self, within: ir.Operation | None = None) -> Aliasing:
        module = self.module if self.request.is_whole_module else None
        return Aliasing(self.entry, self.assumed_disjoint, within, module, self._leaves)

    def entries(self) -> list[ir.Operation]:
        """The functions that may be called from outside the module."""
        return symbols.entries(self.module) if self.request.is_whole_module else [self.entry]

    def quote(self, op: ir.Operation, role: str = "kernel") -> str:
        return places.quote(op, self.source, role, written_name(self.tracker, op))

    def quote_hazard(self, first: Access, second: Access) -> tuple[str, str]:
        return self.quote(first.op, first.verb), self.quote(second.op, second.verb)

    @contextmanager
    def building_for(self, op: ir.Operation) -> Iterator[None]:
        """Gives new ops a location that names the running statement and the source of `op`."""
        call, location = self.call, op.location
        if self.request.profiled:
            shaping = Shaping(
                call.name, call.place, self.callers[0].place if self.callers[1:] else None
            )
            number = self.shapings.setdefault(shaping, len(self.shapings))
            location = origins.with_statement(places.without_made_by(location), number)
        with places.made_by(call.name, call.place.line, location):
            yield

    def dump(self, after: str, module: ir.Operation | None = None) -> None:
        """With `--dump-ir`, writes out and verifies the kernel, or another module."""
        if self._dumps:
            self._dumps.write(after, self.module if module is None else module)

    def phase(
        self, work: Callable[Arguments, Result], *given: Arguments.args, **named: Arguments.kwargs
    ) -> Result:
        """Calls `work`, and then dumps the IR under that function's name."""
        result = work(*given, **named)
        self.dump(work.__name__)
        return result

    def perform(self, action: Callable[[], Result]) -> Result:
        """Runs the work of `self.call`, and blames whatever goes wrong on that statement."""
        call, origin, kind = self.call, None, ScheduleError
        self.tracker.statement = f"{call.name} at {call.place}\n{call.place.excerpt()}"
        channel.announce(call.name, call.place)
        try:
            result = action()
            self.dump(f"{call.name}, line {call.place.line}")
            return result
        except Refusal as refusal:
            cause, notes, kind = refusal.cause, refusal.notes, Refused
            if self.origin.attempt is None:
                self.tries_at.pop(call.place, None)  # no other run of the statement is to blame
        except (ScheduleError, RecursionError):
            raise
        except Exception as error:
            if debugging.is_on(debugging.IN_PROCESS_VARIABLE):
                raise  # so that a debugger stops where it was raised
            cause, notes, origin = internal_error(error), [], error
            if isinstance(error, Error):
                cause = str(error)
            elif isinstance(error, ir.MLIRError):
                cause, notes = "MLIR rejected the kernel", [places.diagnostics(error, self.source)]
        notes += dict.fromkeys(f"in {c.name}, called at {c.place}" for c in self.callers[-2::-1])
        raise kind(f"{call.name}: {cause}", call.place, notes) from origin

    def on_buffers(self, directive: Callable[[], None], holding: object = None) -> None:
        """Runs `directive` now if the kernel is bufferized, and otherwise right after that."""
        self.replay_on_resume()
        if self.on_tensors:
            self._directives.append(Deferred(list(self.callers), self.origin, directive, holding))
        elif self.request.until:
            raise NeedsBuffers(self.call)
        else:
            directive()

    def at_end(self, finisher: Callable[[], None]) -> None:
        """Runs `finisher` for the running statement, once every buffer has its real storage."""
        self.replay_on_resume()
        self._finishers.append(Deferred(list(self.callers), self.origin, finisher))

    def replay_on_resume(self) -> None:
        """Has a suspended module store the running statement's call, to be made again when it is
        resumed. That is for a statement whose effect is not all in the IR."""
        self.is_replayed = True

    def run_directives(self) -> None:
        self._run_all(self._directives)

    def run_finishers(self) -> bool:
        """Runs what `at_end` recorded, and returns whether there was anything."""
        some = bool(self._finishers)
        self._run_all(self._finishers)
        return some

    def _run_all(self, waiting: list[Deferred]) -> None:
        outer, sweeps = (self.callers, self.origin), self.tracker.sweeps
        functions = ops.functions(self.module) if len(waiting) > 1 else {}
        self._leaves = symbols.leaves(functions.values())

        def run(deferred: Deferred) -> None:
            self.callers, self.origin = deferred.callers, deferred.origin
            # The work may add calls, but only to the functions that hold its handles' ops.
            names = deferred.origin.functions or functions.keys()
            changed = [functions[name] for name in names if name in functions]
            self._leaves.difference_update(changed)
            self.watch("")
            self.perform(partial(_run_late, deferred.work))
            if self.tracker.sweeps != sweeps or not deferred.origin.functions:
                functions.clear()
                self._leaves.clear()
            else:
                self._leaves |= symbols.leaves(changed)

        try:
            run_all(waiting, run)
        finally:
            self.callers, self.origin = outer
            self._leaves = set()


def _run_late(directive: Callable[[], None]) -> None:
    try:
        directive()
    except Removed as removed:
        fix = "this was recorded for later; put bufferize() before the statement that removes it"
        raise Refusal(removed.cause, fix=fix) from None
