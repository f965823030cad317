"""The whole compilation, from text to object code. It runs in a worker process."""

from collections.abc import Mapping
from dataclasses import replace

from mlir import ir

from .analysis.shapes import ShapeReader
from .analysis.steering import steering_arguments
from .errors import KernelError
from .interpreter.schedule import apply_schedule, read_schedule
from .interpreter.session import Session
from .isolation import channel
from .payload import ops, places, ports, reading
from .rewriting.entry import isolate_entry
from .runtime.interface import Program
from .sources import Source
from .targets.cpu import codegen
from .targets.cpu.host import Target


def build(
    kernel: Source,
    schedule: Source | None,
    params: Mapping[str, object],
    entry_name: str | None,
    target: Target,
    emit: str,
) -> Program:
    """`emit` is "code" for a callable kernel, or the listing wanted: "mlir", "llvm" or "asm"."""
    with ir.Context() as context, ir.Location.unknown():
        context.enable_multithreading(False)
        context.allow_unregistered_dialects = True
        try:
            return _build(kernel, schedule, params, entry_name, target, emit)
        except ir.MLIRError as error:
            cause = f"cannot compile the kernel: {places.diagnostics(error, kernel)}"
            raise KernelError(cause) from None


def _build(
    kernel: Source,
    schedule: Source | None,
    params: Mapping[str, object],
    entry_name: str | None,
    target: Target,
    emit: str,
) -> Program:
    channel.announce(f"{kernel.name}: parsing the kernel")
    module = reading.parse_kernel(kernel)
    entry = isolate_entry(reading.choose_entry(module.operation, entry_name, kernel))
    if emit != "mlir":
        ports.check_callable(entry, kernel)
    arguments, results = ports.ports(entry)
    sizes, steering = ShapeReader(entry, kernel).rules(), frozenset(steering_arguments(entry))

    channel.announce("reading the schedule")
    statements = read_schedule(schedule or Source("<no schedule>", "", kernel.folder), params)
    session = Session(entry, kernel, target)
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
        listing=text if emit == "mlir" else "",
    )
    if emit == "mlir":
        return program
    code, listing = codegen.generate(module, session, program, emit)
    return replace(program, code=code, listing=listing)
