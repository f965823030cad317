"""The whole compilation, from text to object code. It runs in a worker process."""

import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from mlir import ir

from ..backends.compiler import Compiler
from ..ir import argument_specs, op_models, places, reading
from ..language.catalog import Catalog
from ..program.interface import Description, Program
from ..program.plugins import InstalledPlugin
from ..program.request import Build
from ..schedule.evaluator import Evaluator
from ..support.errors import CompilerFailure, KernelError, Place, PluginError, Refusal
from ..support.isolation import channel
from ..transforms.context import TransformContext
from ..transforms.rewriting.entry import drop_scripts, isolate_entry
from ..transforms.rewriting.modules import link_modules, with_separate_modules
from ..transforms.rewriting.specialization import specialize
from .output import located_text
from .registry import Registry
from .scheduling import apply_schedule, read_schedule


def build(request: Build) -> Program:
    with opened(request) as context:
        compiler = _compiler_for(context)
        program = schedule(Evaluator(context), compiler)
        if request.module is not None:
            program = replace(program, located_ir=located_text(context))
        if request.emit == "mlir":
            return replace(program, listing=program.ir)
        program, name = compiler.generate(program), type(compiler).__name__
        if not isinstance(program, Program):
            raise PluginError(f"{name}.generate returned {type(program).__name__}, not a Program")
        if request.emit == "code" and (program.code or program.device or program.artifact) is None:
            raise PluginError(f"{name}.generate returned a program with no `code` or `artifact`")
        return program


def _compiler_for(context: TransformContext) -> Compiler:
    return pkgutil.resolve_name(context.target.compiler)(context, build)


@cache
def _registry(plugins: tuple[InstalledPlugin, ...]) -> Registry:
    return Registry(plugins)


def catalog(plugins: tuple[InstalledPlugin, ...]) -> Catalog:
    return _registry(plugins).catalog()


@contextmanager
def opened(request: Build) -> Iterator[TransformContext]:
    """Parses the kernel. Inside the block, MLIR's errors and refusals become a `KernelError`."""
    kernel, registry = request.kernel, _registry(request.plugins)
    op_models.use(registry.op_models.values())
    with ir.Context() as mlir, ir.Location.unknown():
        mlir.enable_multithreading(False)
        mlir.allow_unregistered_dialects = True
        try:
            channel.announce(f"{kernel.name}: parsing the kernel")
            module = reading.parse_kernel(kernel)
            drop_scripts(module.operation)
            link_modules(module.operation)
            entry = reading.choose_entry(module.operation, request.entry, kernel)
            entry = isolate_entry(entry)
            if request.specialized:
                channel.announce(f"{kernel.name}: specializing the kernel")
                specialize(entry, request.specialized, kernel)
            if request.emit != "mlir":
                argument_specs.check_callable(entry, kernel)
            context = TransformContext(module, entry, request, registry.statements)
            context.dump("parsing")
            yield context
        except Refusal as refusal:  # in work that no statement asked for
            quoted = [] if refusal.op is None else [places.quote(refusal.op, kernel)]
            raise KernelError("\n".join([refusal.cause, *quoted, *refusal.notes])) from None
        except ir.MLIRError as error:
            cause = f"cannot compile the kernel: {places.diagnostics(error, kernel)}"
            raise CompilerFailure(cause) from error


def schedule(evaluator: Evaluator, compiler: Compiler | None = None) -> Program:
    """Apply the request's schedule to the context's kernel. The program has no code yet."""
    context = evaluator.context
    channel.announce("reading the schedule")
    outcome = apply_schedule(evaluator, read_schedule(context), compiler or _compiler_for(context))
    text = with_separate_modules(context.module)
    rest = {"ir": text, "files": context.imports.found, "target": context.target}
    return Program(**{**vars(context.interface), **vars(outcome), **rest})


def list_statements(request: Build) -> list[tuple[str, Place]]:
    """Each call of a built-in that the schedule makes, in order."""
    with opened(request) as context:
        (evaluator := Evaluator(context)).run(read_schedule(context))
        return [(call.name, call.place) for call in evaluator.calls]


def describe(request: Build) -> Description:
    """Checks the kernel and the schedule, and applies nothing."""
    with opened(replace(request, emit="mlir")) as context:
        read_schedule(context)
        argument_specs.check_callable(context.entry, context.source, unranked=True)
        asked = argument_specs.constraints(context.entry, context.source)
        return Description(context.interface, asked, context.imports.found)
