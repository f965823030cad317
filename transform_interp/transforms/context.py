"""The state that statements work on: the kernel, its handles, and the recorded directives."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from types import SimpleNamespace
from typing import TypeVar

from mlir import ir

from ..analysis.aliasing import Aliasing
from ..analysis.effects import Access
from ..analysis.interface import read_interface
from ..ir import ops, places
from ..ir.handles import Handle, Tracker
from ..language import syntax
from ..program.explanation import Pipeline
from ..program.request import Build
from ..program.targets import Gpu
from ..support.errors import Place, Refusal, Removed, ScheduleError, printable
from ..support.isolation import channel
from ..support.sources import Imports
from .buffers.globals import has_program_globals

Result = TypeVar("Result")
Deferred = tuple[list[syntax.Call], Callable[[], None], object]


def _carries_memrefs(module: ir.Operation) -> bool:
    loops = (op for op in ops.walk(module) if op.name == "scf.for")
    return any(ops.is_memref(result) for loop in loops for result in loop.results)


class TransformContext:
    def __init__(self, parsed: ir.Module, entry: ir.Operation, request: Build) -> None:
        self.parsed = parsed
        self.module, self.entry, self.request = entry.parent, entry, request
        self.source, self.host = request.kernel, request.host
        # A GPU's code is checked as it is.
        self.checking = None if request.gpu else request.checking
        self.gpu = request.gpu
        self.bindings: dict[str, tuple[tuple[int, int], Place]] = {}  # from `bind`
        self.kept: list[Handle] = []  # what clean-ups must leave, though no variable names it
        self.imports = Imports(request.imports)
        self.argument_types = list(ops.body(entry).arguments.types)  # as the user wrote them
        self.interface = read_interface(entry, request.kernel, request.specialized)
        self.dropped_entry: ir.Operation | None = None  # once an outlined function replaces it
        self.tracker = Tracker()
        self.assumed_disjoint: set[tuple[int, int]] = set()
        self.on_tensors = ops.has_tensors(self.module) or has_program_globals(self.module)
        # Of the kernel as written; only a GPU's lowering asks.
        self.carries_memrefs = self.gpu is not None and _carries_memrefs(self.module)
        self.callers: list[syntax.Call] = []
        self.calls: list[syntax.Call] = []  # of built-ins, so far
        self._directives: list[Deferred] = []
        self._finishers: list[Deferred] = []
        self.written: frozenset[int] = frozenset()  # the memref arguments, once the schedule ends
        self.external: set[str] = set()  # functions that the calling process supplies
        self.dma_functions: list[tuple[str, str]] = []  # each start, with its wait
        self.pipelines: list[Pipeline] = []
        self.watch: Callable[[str], None] = lambda phase: None  # told of work between statements
        self.dma_tags = self.statement_count = 0
        self.ring_makers: dict[str, list[object]] = {}  # what tells rings of one name apart

    @property
    def call(self) -> syntax.Call:
        """The statement that is running."""
        return self.callers[-1]

    @cached_property
    def target_fields(self) -> SimpleNamespace:
        """What a schedule can read as `target.NAME`."""
        gpu = self.gpu or Gpu("cpu", 0, 0)
        return SimpleNamespace(**vars(self.host), **vars(gpu))

    def aliasing(self, within: ir.Operation | None = None) -> Aliasing:
        return Aliasing(self.entry, self.assumed_disjoint, within)

    def quote(self, op: ir.Operation, role: str = "kernel") -> str:
        return places.quote(op, self.source, role)

    def quote_hazard(self, first: Access, second: Access) -> tuple[str, str]:
        return self.quote(first.op, first.verb), self.quote(second.op, second.verb)

    @contextmanager
    def building_for(self, op: ir.Operation) -> Iterator[None]:
        """Ops built in this block are traced to the running statement and to `op`."""
        with places.made_by(self.call.name, self.call.place.line, op.location):
            yield

    def perform(self, action: Callable[[], Result]) -> Result:
        """Run the work of `self.call`, and blame whatever goes wrong on it."""
        call = self.call
        self.statement_count += 1
        self.tracker.statement = f"{call.name} at {call.place}\n{call.place.excerpt()}"
        channel.announce(call.name, call.place)
        try:
            return action()
        except Refusal as refusal:
            cause, notes = refusal.cause, refusal.notes
        except ir.MLIRError as error:
            cause, notes = "MLIR rejected the kernel", [places.diagnostics(error, self.source)]
        except (ScheduleError, RecursionError):
            raise
        except Exception as error:
            cause, notes = printable(f"internal error, please report it: {error!r}"), []
        notes += dict.fromkeys(f"in {c.name}, called at {c.place}" for c in self.callers[-2::-1])
        raise ScheduleError(f"{call.name}: {cause}", call.place, notes)

    def on_buffers(self, directive: Callable[[], None], holding: object = None) -> None:
        """Run `directive` now if the kernel is on buffers, and otherwise right after it is."""
        if self.on_tensors:
            self._directives.append((list(self.callers), directive, holding))
        else:
            directive()

    def at_end(self, finisher: Callable[[], None]) -> None:
        """Run `finisher` for the running statement, once every buffer has its real storage."""
        self._finishers.append((list(self.callers), finisher, None))

    def run_directives(self) -> None:
        self._run_all(self._directives)

    def run_finishers(self) -> bool:
        """Returns whether there were any."""
        some = bool(self._finishers)
        self._run_all(self._finishers)
        return some

    def _run_all(self, waiting: list[Deferred]) -> None:
        callers = self.callers
        while waiting:
            self.callers, directive, _ = waiting.pop(0)
            self.watch("")
            self.perform(partial(_run_late, directive))
        self.callers = callers


def _run_late(directive: Callable[[], None]) -> None:
    try:
        directive()
    except Removed as removed:
        fix = "this was recorded for later; put bufferize() before the statement that removes it"
        raise Refusal(removed.cause, fix=fix) from None
