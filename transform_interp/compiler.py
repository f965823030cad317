"""The whole compilation, from text to object code. It runs in a worker process."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from mlir import ir

from .analysis.shapes import ShapeReader
from .analysis.steering import steering_arguments
from .errors import KernelError
from .interpreter.evaluator import Evaluator
from .interpreter.schedule import apply_schedule, read_schedule
from .interpreter.session import Session
from .isolation import channel
from .payload import ops, places, ports, reading
from .request import Build
from .rewriting.entry import isolate_entry
from .runtime.interface import Program
from .targets.cpu import codegen


def build(request: Build) -> Program:
    with opened(request) as session:
        program = schedule(Evaluator(session))
        if request.emit == "mlir":
            return replace(program, listing=program.ir)
        code, listing = codegen.generate(session, program, request.emit)
        return replace(program, code=code, listing=listing)


@contextmanager
def opened(request: Build) -> Iterator[Session]:
    """A session on the parsed kernel."""
    kernel = request.kernel
    with ir.Context() as context, ir.Location.unknown():
        context.enable_multithreading(False)
        context.allow_unregistered_dialects = True
        try:
            channel.announce(f"{kernel.name}: parsing the kernel")
            module = reading.parse_kernel(kernel)
            entry = isolate_entry(reading.choose_entry(module.operation, request.entry, kernel))
            if request.emit != "mlir":
                ports.check_callable(entry, kernel)
            yield Session(module, entry, request)
        except ir.MLIRError as error:
            cause = f"cannot compile the kernel: {places.diagnostics(error, kernel)}"
            raise KernelError(cause) from None


def schedule(evaluator: Evaluator) -> Program:
    """Apply the request's schedule to the session's kernel. The program has no code yet."""
    session, entry = evaluator.session, evaluator.session.entry
    arguments, results = ports.ports(entry)
    sizes = ShapeReader(entry, session.source).rules()
    steering = frozenset(steering_arguments(entry))
    channel.announce("reading the schedule")
    outcome = apply_schedule(evaluator, read_schedule(session))
    return Program(
        ops.symbol_name(entry),
        str(session.module),
        arguments,
        results,
        sizes,
        steering,
        outcome.params,
        outcome.rings,
        outcome.ring_sizes,
        outcome.ring_loops,
        outcome.sites,
    )
