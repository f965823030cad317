"""The whole compilation, from text to object code. It runs in a worker process."""

from dataclasses import replace

from mlir import ir

from .analysis.shapes import ShapeReader
from .analysis.steering import steering_arguments
from .errors import KernelError
from .interpreter.schedule import apply_schedule, read_schedule
from .interpreter.session import Session
from .isolation import channel
from .payload import ops, places, ports, reading
from .request import Build
from .rewriting.entry import isolate_entry
from .runtime.interface import Program
from .sources import Source
from .targets.cpu import codegen


def build(request: Build) -> Program:
    with ir.Context() as context, ir.Location.unknown():
        context.enable_multithreading(False)
        context.allow_unregistered_dialects = True
        try:
            return _build(request)
        except ir.MLIRError as error:
            cause = f"cannot compile the kernel: {places.diagnostics(error, request.kernel)}"
            raise KernelError(cause) from None


def _build(request: Build) -> Program:
    kernel, schedule, params, emit = request.kernel, request.schedule, request.params, request.emit
    channel.announce(f"{kernel.name}: parsing the kernel")
    module = reading.parse_kernel(kernel)
    entry = isolate_entry(reading.choose_entry(module.operation, request.entry, kernel))
    if emit != "mlir":
        ports.check_callable(entry, kernel)
    arguments, results = ports.ports(entry)
    sizes, steering = ShapeReader(entry, kernel).rules(), frozenset(steering_arguments(entry))

    channel.announce("reading the schedule")
    statements = read_schedule(schedule or Source("<no schedule>", "", kernel.folder), params)
    session = Session(entry, kernel, request.target, request.checking)
    outcome = apply_schedule(session, statements, params)
    text = str(module)
    program = Program(
        ops.symbol_name(entry),
        text,
        arguments,
        results,
        sizes,
        steering,
        outcome.params,
        outcome.rings,
        outcome.ring_sizes,
        outcome.ring_loops,
        outcome.sites,
        listing=text if emit == "mlir" else "",
    )
    if emit == "mlir":
        return program
    code, listing = codegen.generate(module, session, program, emit)
    return replace(program, code=code, listing=listing)
