"""The whole compilation, from text to object code. It runs in a worker process."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from mlir import ir

from ..backends.cpu import codegen
from ..backends.gpu import codegen as gpu_codegen
from ..backends.gpu.unsupported import Unsupported
from ..ir import places, ports, reading
from ..program.interface import Description, Program
from ..program.request import Build
from ..schedule.evaluator import Evaluator
from ..support.errors import CompilerFailure, KernelError, Place, Refusal
from ..support.isolation import channel
from ..transforms.context import TransformContext
from ..transforms.rewriting.entry import isolate_entry
from ..transforms.rewriting.modules import link_modules, with_separate_modules
from ..transforms.rewriting.specialization import specialize
from .scheduling import apply_schedule, read_schedule


def build(request: Build) -> Program:
    with opened(request) as context:
        program = schedule(Evaluator(context))
        if request.emit == "mlir":
            return replace(program, listing=program.ir)
        if request.gpu is not None:
            plan, listing = gpu_codegen.generate(context, program, request.emit, build)
            return replace(program, device=plan, listing=listing)
        code, listing = codegen.generate(context, program, request.emit)
        return replace(program, code=code, listing=listing)


@contextmanager
def opened(request: Build) -> Iterator[TransformContext]:
    """A context on the parsed kernel."""
    kernel = request.kernel
    with ir.Context() as context, ir.Location.unknown():
        context.enable_multithreading(False)
        context.allow_unregistered_dialects = True
        try:
            channel.announce(f"{kernel.name}: parsing the kernel")
            module = reading.parse_kernel(kernel)
            link_modules(module.operation)
            entry = reading.choose_entry(module.operation, request.entry, kernel)
            entry = isolate_entry(entry)
            if request.specialized:
                channel.announce(f"{kernel.name}: specializing the kernel")
                specialize(entry, request.specialized, kernel)
            if request.emit != "mlir":
                ports.check_callable(entry, kernel)
            yield TransformContext(module, entry, request)
        except Unsupported as refusal:
            raise KernelError(
                "\n".join([refusal.cause, places.quote(refusal.op, kernel), *refusal.notes])
            ) from None
        except Refusal as refusal:  # in work that no statement asked for
            raise KernelError("\n".join([refusal.cause, *refusal.notes])) from None
        except ir.MLIRError as error:
            cause = f"cannot compile the kernel: {places.diagnostics(error, kernel)}"
            raise CompilerFailure(cause) from None


def schedule(evaluator: Evaluator) -> Program:
    """Apply the request's schedule to the context's kernel. The program has no code yet."""
    context = evaluator.context
    channel.announce("reading the schedule")
    outcome = apply_schedule(evaluator, read_schedule(context))
    text = with_separate_modules(context.module)
    return Program(**vars(context.interface), **vars(outcome), ir=text, files=context.imports.found)


def list_statements(request: Build) -> list[tuple[str, Place]]:
    """Each call of a built-in that the schedule makes, in order."""
    with opened(request) as context:
        Evaluator(context).run(read_schedule(context))
        return [(call.name, call.place) for call in context.calls]


def describe(request: Build) -> Description:
    """Checks the kernel and the schedule, and applies nothing."""
    with opened(replace(request, emit="mlir")) as context:
        read_schedule(context)
        ports.check_callable(context.entry, context.source, unranked=True)
        asked = ports.constraints(context.entry, context.source)
        return Description(context.interface, asked, context.imports.found)
