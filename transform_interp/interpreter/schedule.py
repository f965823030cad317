"""Applies a whole schedule to a kernel, and finishes the kernel for code generation."""

import dataclasses
from collections.abc import Mapping

from ..analysis.shapes import ShapeReader
from ..buffers.layout import materialize_layouts
from ..buffers.lifetime import free_by_ownership, place_deallocations
from ..errors import KernelError, Refusal
from ..isolation import channel
from ..language import syntax
from ..language.checker import check
from ..language.imports import load_program
from ..payload.loop import Loop
from ..pipelining.ring import Ring
from ..rewriting.passes import BUFFER_CLEAN_UP, clean_up
from ..runtime.interface import RingReport
from ..runtime.sizes import SizeRules
from ..sources import Source
from ..statements import BUILTINS
from ..statements.bufferize import bufferize
from ..statements.pipeline import Pipelined
from ..targets.cpu.host import Target
from . import params
from .evaluator import Evaluator
from .session import Session
from .values import Tuned


@dataclasses.dataclass(frozen=True)
class Outcome:
    params: dict[str, int | str | bool]
    rings: tuple[RingReport, ...]
    ring_sizes: SizeRules


def read_schedule(source: Source, given: Mapping[str, object]) -> syntax.Block:
    program = load_program(source)
    signatures = {name: builtin.signature for name, builtin in BUILTINS.items()}
    check(program, signatures, [field.name for field in dataclasses.fields(Target)])
    params.check_names(program, given, source)
    return program


def apply_schedule(session: Session, program: syntax.Block, given: Mapping[str, object]) -> Outcome:
    evaluator = Evaluator(session, given)
    evaluator.run(program)
    channel.announce("bufferizing the kernel")
    session.tracker.statement = "the bufferization at the end of the schedule"
    bufferize.implementation(session)
    channel.announce("finishing the scheduled kernel")
    rings, ring_sizes = _report_rings(session)
    try:
        _finish(session)
    except Refusal as refusal:
        raise KernelError("\n".join([refusal.cause, *refusal.notes])) from None
    chosen = {k: int(v) if isinstance(v, Tuned) else v for k, v in evaluator.params.items()}
    return Outcome(chosen, rings, ring_sizes)


def _finish(session: Session) -> None:
    tracker, module = session.tracker, session.module
    materialize_layouts(tracker)
    module.verify()
    loops = [op for op in tracker.named() if op.name == "scf.for"]
    kept = [op for op in loops if Loop(op).static_bounds() != range(0)]
    clean_up(tracker, module, f"{BUFFER_CLEAN_UP},loop-invariant-code-motion,cse", kept)
    if place_deallocations(session.entry):
        free_by_ownership(session.entry)
    module.verify()


def _report_rings(session: Session) -> tuple[tuple[RingReport, ...], SizeRules]:
    tracker, rings = session.tracker, session.tracker.noted(Ring)
    dynamic = any(len(op.operands) for op, _ in rings)
    reader = ShapeReader(session.entry, session.source, read=dynamic)
    reports = []
    for allocation, ring in rings:
        pipelines = filter(None, (tracker.fact(loop, Pipelined) for loop in ring.loop.live()))
        waits = [w for p in pipelines for w in p.plan.waits if w.ring == ring.name]
        ahead = max((wait.filler for wait in waits), default=0)
        size = reader.bytes_of(allocation)
        reports.append(RingReport(ring.name, ring.place.line, ring.depth, ahead, size))
    return tuple(reports), reader.rules()
