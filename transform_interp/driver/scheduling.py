"""Applies a whole schedule to a kernel, and finishes the kernel for code generation."""

import contextlib
import dataclasses
from collections import Counter
from functools import partial

from mlir import ir

from ..analysis.shapes import ShapeReader
from ..backends.compiler import Compiler
from ..ir import ops, symbols
from ..ir.loop import Loop
from ..ir.stamps import handles_preserved
from ..language import syntax
from ..language.reading import read_program
from ..language.scripts import is_mlir
from ..program.check_sites import RingLoop, Site
from ..program.interface import RingReport
from ..program.memories import MemoryMap
from ..program.sizes import SizeRules
from ..schedule import params
from ..schedule.evaluator import CutShort, Evaluator, target_fields
from ..schedule.script.interpreter import read_script
from ..schedule.statements.bufferize import bufferize
from ..schedule.values import kind_of, plain
from ..support.errors import InputError, suggestion
from ..support.isolation import channel
from ..support.sources import Source
from ..transforms.buffers.boundaries import results_to_parameters
from ..transforms.buffers.layout import materialize_layouts
from ..transforms.buffers.layout_maps import permutations_to_strides
from ..transforms.buffers.lifetime import WasFreed, place_deallocations
from ..transforms.buffers.ownership import free_by_ownership
from ..transforms.context import TransformContext
from ..transforms.instrumenting.clocks import insert_clocks
from ..transforms.instrumenting.instrument import instrument
from ..transforms.instrumenting.watched_loops import loops_of_ring, ring_loops
from ..transforms.loop_forms.early_exits import restore_while_loops
from ..transforms.pipelining.plan import Pipelined
from ..transforms.pipelining.ring import Ring
from ..transforms.pipelining.slots import iteration_arithmetic, resolve_slots
from ..transforms.precomputing.splitting import Precomputing, split_constant_work
from ..transforms.rewriting.folding import fold_indices
from ..transforms.rewriting.modules import unused_symbols
from ..transforms.rewriting.passes import BUFFER_CLEAN_UP, clean_up, run_passes, verify
from ..transforms.scope import only_affected
from ..transforms.sliding.kept_rows import forward_kept_rows
from .suspension.phases import run_schedule

_FINAL_CLEAN_UP = f"{BUFFER_CLEAN_UP},loop-invariant-code-motion,cse"


@dataclasses.dataclass(frozen=True)
class Outcome:
    params: dict[str, int | str | bool]
    rings: tuple[RingReport, ...]
    memories: tuple[MemoryMap, ...]
    ring_sizes: SizeRules
    ring_loops: tuple[RingLoop, ...]
    sites: tuple[Site, ...]
    needs_spare_core: bool


def read_schedule(context: TransformContext) -> syntax.Block:
    source = context.request.schedule or Source("<no schedule>", "", context.source.folder)
    program = read_script(context, source) if is_mlir(source) else _read_checked(context, source)
    params.check_names(program, context.request.params, source)
    return program


def _read_checked(context: TransformContext, source: Source) -> syntax.Block:
    signatures = {name: each.signature for name, each in context.statements.items()}
    fields = vars(target_fields(context.request))
    kinds = {name: kind_of(value) for name, value in fields.items()}
    return read_program(source, context.imports, signatures, kinds)


def run_statements(evaluator: Evaluator, program: syntax.Block) -> None:
    """Runs `program`, and what the module holds of a suspended schedule."""
    run_schedule(evaluator, program, partial(_read_checked, evaluator.context))


def apply_schedule(evaluator: Evaluator, program: syntax.Block, compiler: Compiler) -> Outcome:
    context, whole_kernel = evaluator.context, evaluator.context.entry
    if context.request.is_scheduled:
        permutations_to_strides(context.tracker, context.module)
    with contextlib.suppress(CutShort):
        run_statements(evaluator, program)
    chosen = {name: plain(value) for name, value in evaluator.params.items()}
    if context.request.until:
        no_sizes = ShapeReader(context.entry, context.source, read=False).rules()
        return Outcome(chosen, (), (), no_sizes, (), (), False)
    context.watch("bufferize(), implied at the end")
    channel.announce("bufferizing the kernel")
    context.tracker.statement = "the bufferization at the end of the schedule"
    context.phase(bufferize.implementation, context)
    context.watch("storage, clean-up and deallocation")
    channel.announce("finishing the scheduled kernel")
    if context.request.outlined is not None:
        _drop_old_entry(context, whole_kernel)
    rings, ring_sizes, watched = _report_rings(context)
    needs_core = any(fact.needs_core for _, fact in context.tracker.noted(Pipelined))
    if context.request.module is None:
        memrefs = {n for n, spec in enumerate(context.interface.arguments) if spec.is_memref}
        context.written_arguments = context.aliasing().written_among(memrefs)
    with only_affected(context):
        sites, rings, memories = _finish(context, rings, compiler)
    return Outcome(chosen, rings, memories, ring_sizes, watched, sites, needs_core)


def _drop_old_entry(context: TransformContext, old: ir.Operation) -> None:
    wanted = context.request.outlined or ""
    if context.entry == old:
        functions = ops.functions(context.module)
        made = [name for name, op in functions.items() if ops.OUTLINED in op.attributes]
        advice = suggestion(wanted, made) or f"; it outlines {', '.join(made) or 'nothing'}"
        raise InputError(f"the schedule outlines no function '{wanted}'{advice}")
    for op in unused_symbols(context.entry):
        context.tracker.erase(op)


def _finish(
    context: TransformContext, rings: tuple[RingReport, ...], compiler: Compiler
) -> tuple[tuple[Site, ...], tuple[RingReport, ...], tuple[MemoryMap, ...]]:
    tracker, module, phase = context.tracker, context.module, context.phase
    phase(forward_kept_rows, context)
    if context.request.clocked:
        phase(insert_clocks, context)
    phase(materialize_layouts, tracker, context.quote)
    sites = phase(instrument, context) if context.request.is_instrumented else ()
    integers = phase(
        fold_indices, module, iteration_arithmetic(module), context.target.has_launches
    )
    phase(resolve_slots, context, integers)
    verify(tracker, module)
    loops = [op for op in tracker.named() if op.name == "scf.for"]
    kept = [op for op in loops if Loop(op).static_bounds() != range(0)]
    phase(clean_up, tracker, module, _FINAL_CLEAN_UP, kept)
    rings, options = compiler.review(rings), context.request.options
    for inner in symbols.modules(module) if options.out_params else ():
        phase(results_to_parameters, tracker, inner, context.entries())
    compiler.before_deallocation()
    in_memories = compiler.buffers_in_memories()
    escaping = phase(hoist_and_free, module, in_memories, options.deallocate)
    for op, _ in tracker.noted(WasFreed) if not options.deallocate else ():
        place_deallocations(ops.module_of(op), [] if op in in_memories else [op], True)
    if options.deallocate and not context.target.has_launches:  # there they last until the end
        phase(free_by_ownership, tracker, context.entries(), escaping)
    has_changed = context.run_finishers()
    memories = compiler.lay_out_memories()
    has_changed |= any(map_.symbol for map_ in memories)
    has_changed |= bool(phase(restore_while_loops, tracker, module).live())
    if context.state(Precomputing).call is not None and not context.target.has_launches:
        phase(split_constant_work, context)
    if has_changed or not verify(tracker, module):
        phase(fold_indices, module, (), context.target.has_launches)
        with handles_preserved(tracker, module):  # `explain` and the GPU targets still read them
            run_passes(module, _FINAL_CLEAN_UP)
    context.dump("scheduling")
    module.verify()
    return sites, rings, memories


def hoist_and_free(
    top: ir.Operation, skipped: set[ir.Operation], frees: bool
) -> list[ir.Operation]:
    allocations = [op for op in ops.walk(top) if op.name in ops.ALLOCATIONS and op not in skipped]
    by_module: dict[ir.Operation, list[ir.Operation]] = {}
    for op in allocations:
        by_module.setdefault(ops.module_of(op), []).append(op)
    return [op for each in by_module.items() for op in place_deallocations(*each, frees)]


def _report_rings(
    context: TransformContext,
) -> tuple[tuple[RingReport, ...], SizeRules, tuple[RingLoop, ...]]:
    tracker, rings = context.tracker, context.tracker.noted(Ring)
    dynamic = any(len(op.operands) for op, _ in rings)
    needs_sizes = dynamic or bool(context.request.checking)
    reader = ShapeReader(context.entry, context.source, read=needs_sizes)
    reports, copies = [], Counter[str]()
    for allocation, ring in rings:
        loops = loops_of_ring(context, allocation, ring)
        pipelines = filter(None, (tracker.fact(loop, Pipelined) for loop in loops))
        uses = [
            (u.ahead, u.behind, p.engine)
            for p in pipelines
            for u in p.plan.rings
            if u.name == ring.name
        ]
        ahead, behind, planned = max(uses, default=(0, 0, ""))
        size, engine = reader.bytes_of(allocation), planned if ahead or behind else None
        copies[ring.name] += 1
        name = ring.name if copies[ring.name] == 1 else f"{ring.name} (copy {copies[ring.name]})"
        tracker.note(allocation, dataclasses.replace(ring, name=name))  # for the faults of `check`
        reports.append(RingReport(name, ring.place.line, ring.depth, ahead, behind, engine, size))
    return tuple(reports), reader.rules(), ring_loops(context, reader)
