"""The whole compilation, from text to object code. It runs in a worker process."""

import pkgutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache

from mlir import ir

from ..backends.compiler import Compiler
from ..ir import argument_specs, op_models, places, reading, symbols
from ..ir.handles import Tracker
from ..language.catalog import Catalog
from ..program.interface import Description, Program
from ..program.op_model import OpModel
from ..program.plugins import InstalledPlugin
from ..program.request import Build
from ..program.targets import CPU
from ..schedule.evaluator import Evaluator
from ..support.errors import (
    CompilerFailure,
    Error,
    KernelError,
    Place,
    PluginError,
    Refusal,
    Refused,
)
from ..support.isolation import channel
from ..transforms.context import TransformContext
from ..transforms.deferred import StartOver, reason
from ..transforms.foreign.advice import suggesting_declarations, suggesting_meanings
from ..transforms.foreign.declarations import Declarations
from ..transforms.foreign.meanings import give_meanings
from ..transforms.instrumenting.source_ops import SourceOps, number_source_ops
from ..transforms.rewriting.entry import drop_scripts, isolate_entry
from ..transforms.rewriting.modules import link_modules
from ..transforms.rewriting.named_weights import bind_weights
from ..transforms.rewriting.specialization import specialize
from ..transforms.rewriting.weights import inline_weights
from ..transforms.scope import open_scope
from .declarations import declarations_of, lower_foreign_ops, unknown_names
from .output import with_text
from .registry import Registry
from .restarts import restarting
from .scheduling import apply_schedule, read_schedule, run_statements
from .suspension.phases import restore_suspension, take_suspension


@restarting
def build(request: Build) -> Program:
    with opened(request) as context:
        compiler = _compiler_for(context)
        if request.profiled:
            number_source_ops(context)
        program = schedule(Evaluator(context), compiler)
        if request.until and context.tries_at:
            _require_tries_hold(context)
        if request.emit == "mlir":
            return replace(program, listing=program.ir)
        program = _with_declared_sizes(context, program)
        lower_foreign_ops(context)
        with suggesting_meanings(context):
            program, name = compiler.generate(program), type(compiler).__name__
        if not isinstance(program, Program):
            raise PluginError(f"{name}.generate returned {type(program).__name__}, not a Program")
        if request.emit == "code" and (program.code or program.device or program.artifact) is None:
            raise PluginError(f"{name}.generate returned a program with no `code` or `artifact`")
        return replace(program, probes=context.state(SourceOps).probes)


def _require_tries_hold(context: TransformContext) -> None:
    """A suspended module cannot go back to a `try`, so the rest of the schedule is rehearsed."""
    if (refused := _refused_tries(context.request)).keys() - context.refused_tries.keys():
        raise StartOver(refused)


@restarting
def _refused_tries(request: Build) -> dict[str, str]:
    """Those of a whole run of the schedule, or of as much as works."""
    refused, whole = {}, replace(request, until=None, emit="mlir", dump_folder=None)
    with channel.showing_only(lambda text: False), suppress(Error), opened(whole) as context:
        refused = context.refused_tries
        schedule(Evaluator(context))
    return refused


def _with_declared_sizes(context: TransformContext, program: Program) -> Program:
    """The kernel's sizes were read before its ops were declared, so they are read again."""
    declared = context.state(Declarations)
    if not declared.tell_sizes or context.request.outlined is not None:
        return program
    with opened(replace(context.request, dump_folder=None), [*declared.models.values()]) as plain:
        return replace(program, sizes=plain.interface.sizes, steering=plain.interface.steering)


def _compiler_for(context: TransformContext) -> Compiler:
    return pkgutil.resolve_name(context.target.compiler)(context, build)


@cache
def _registry(plugins: tuple[InstalledPlugin, ...]) -> Registry:
    return Registry(plugins)


def catalog(plugins: tuple[InstalledPlugin, ...]) -> Catalog:
    return _registry(plugins).catalog()


@contextmanager
def opened(request: Build, declared: Sequence[OpModel] = ()) -> Iterator[TransformContext]:
    """Parses the kernel. Inside the block, MLIR's errors and refusals become a `KernelError`.

    The ops that are `declared`, or that a reference build's schedule declares, get their meanings.
    """
    kernel, registry = request.kernel, _registry(request.plugins)
    with op_models.only(registry.op_models.values()), ir.Context() as mlir, ir.Location.unknown():
        mlir.enable_multithreading(False)
        mlir.allow_unregistered_dialects = True
        try:
            channel.announce(f"{kernel.name}: parsing the kernel")
            module = reading.parse_kernel(kernel)
            suspension, request = take_suspension(module.operation, request, registry.targets)
            entry = _find_entry(module.operation, request)
            bind_weights(entry, kernel)
            takes_file = request.target.compiler == CPU.compiler
            if kernel.weights and (kernel.weights.are_inlined or not takes_file):
                inline_weights(module.operation, kernel.weights)
            if request.specialized:
                channel.announce(f"{kernel.name}: specializing the kernel")
                specialize(entry, request.specialized, kernel)
            if request.emit != "mlir":
                argument_specs.check_callable(entry, kernel)
            if request.declared_by is not None and unknown_names(module.operation):
                declared = _declarations(replace(request.declared_by, dump_folder=None))
            for model in declared:
                op_models.add(model)
            if declared:
                give_meanings(Tracker(), module.operation)
            context = TransformContext(module, entry, request, registry.statements)
            restore_suspension(context, suspension)
            if request.is_whole_module:
                open_scope(context)
            context.dump("parsing")
            with _blaming_tries(context):
                yield context
        except Refusal as refusal:  # in work that no statement asked for
            quoted = [] if refusal.op is None else [places.quote(refusal.op, kernel)]
            raise KernelError("\n".join([refusal.cause, *quoted, *refusal.notes])) from None
        except ir.MLIRError as error:
            cause = f"cannot compile the kernel: {places.diagnostics(error, kernel)}"
            raise CompilerFailure(cause) from error


@restarting
def _declarations(request: Build) -> tuple[OpModel, ...]:
    with opened(request) as context:
        return declarations_of(context)


@contextmanager
def _blaming_tries(context: TransformContext) -> Iterator[None]:
    """A later phase may refuse a statement, and know only its place. Then each `try` that ran the
    statement falls back."""
    try:
        yield
    except Refused as error:
        if keys := context.tries_at.get(error.place, set()) - context.refused_tries.keys():
            raise StartOver(dict.fromkeys(keys, reason(error))) from None
        raise


def _find_entry(module: ir.Operation, request: Build) -> ir.Operation:
    """Unless the whole module is wanted, this also removes what the entry does not need."""
    kernel, is_whole = request.kernel, request.is_whole_module
    drop_scripts(module)
    for inner in reversed(symbols.modules(module)):
        link_modules(inner)
    entry = reading.choose_entry(module, request.entry, kernel, any_will_do=is_whole)
    return entry if is_whole else isolate_entry(entry)


def schedule(evaluator: Evaluator, compiler: Compiler | None = None) -> Program:
    """Apply the request's schedule to the context's kernel. The program has no code yet."""
    context = evaluator.context
    channel.announce("reading the schedule")
    statements, compiler = read_schedule(context), compiler or _compiler_for(context)
    with suggesting_declarations(context):
        outcome = apply_schedule(evaluator, statements, compiler)
    rest = {"files": context.imports.found, "target": context.target}
    return with_text(context, Program(**{**vars(context.interface), **vars(outcome), **rest}))


@restarting
def list_statements(request: Build) -> tuple[Build, list[tuple[str, Place]]]:
    """Each call of a built-in that has a part in the result, in order; and a request that makes
    just those calls."""
    with opened(request) as context:
        run_statements(evaluator := Evaluator(context), read_schedule(context))
        if context.tries_at:
            _require_tries_hold(context)
        calls: list[tuple[str, Place]] = [(call.name, call.place) for call in evaluator.calls]
        return replace(request, refused_tries=context.refused_tries), calls


def describe(request: Build) -> Description:
    """Checks the kernel and the schedule, and applies nothing."""
    with opened(replace(request, emit="mlir")) as context:
        read_schedule(context)
        argument_specs.check_callable(context.entry, context.source, unranked=True)
        asked = argument_specs.constraints(context.entry, context.source)
        return Description(context.interface, asked, context.imports.found)
