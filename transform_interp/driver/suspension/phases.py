"""Where suspending and resuming fit into a compilation."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from mlir import ir

from ...ir import symbols
from ...language import syntax
from ...program.request import SUSPENDED, Build
from ...program.targets import CPU, Target
from ...schedule.evaluator import Evaluator
from ...schedule.statements.bufferize import bufferize
from ...support.errors import InputError, KernelError, printable
from ...support.isolation import channel
from ...support.sources import Source
from ...transforms.anchors import find, marked_functions
from ...transforms.context import TransformContext
from .record import Record
from .resume import Suspension, call_again, read_suspension, restore, run_rest
from .suspend import run_and_suspend


class _Resumed:
    record: Record | None = None


def take_suspension(
    module: ir.Operation, request: Build, targets: Mapping[str, Target]
) -> tuple[Suspension | None, Build]:
    """Removes the record from a module just parsed. The request gets its entry and its target."""
    name = request.kernel.name
    holders = [inner for inner in symbols.modules(module) if SUSPENDED in inner.attributes]
    if len(holders) > 1:
        cause = "several modules each hold a suspended schedule"
        raise KernelError(f"{name}: {cause}\nfix: resume each before you join them")
    if not holders:
        if request.resume:
            raise KernelError(
                f"{name}: there is nothing to resume, as the module has no attribute {SUSPENDED}\n"
                'fix: give what until="tensors" made, and have your passes keep that attribute'
            )
        return None, request
    stored = holders[0].attributes[SUSPENDED]
    del holders[0].attributes[SUSPENDED]
    if request.resume is False:
        find(module, [])  # which removes the anchors
        return None, request
    if request.resume is None and request.module is not None:
        fix = "fix: finish it with --resume or resume=True"
        raise InputError(f"{name}: the module holds a suspended schedule\n{fix}")
    suspension = read_suspension(stored, request.kernel)
    suspension.functions = marked_functions(module)
    entry, target = suspension.record.entry, printable(suspension.record.target)
    if request.module is not None and request.target == CPU and target in targets:
        request = replace(request, target=targets[target])
    if request.target.name != target:
        cause = f"the schedule was suspended for the target {target}, not {request.target.name}"
        raise InputError(
            f'{name}: {cause}\nfix: resume with --target {target} or target="{target}"'
        )
    if request.module is not None:
        _check_entry(module, request, suspension.record)
        options = replace(
            request.module,
            deallocate=request.module.deallocate and suspension.record.deallocate,
            out_params=request.module.out_params or suspension.record.out_params,
        )
        request = replace(request, module=options)
    return suspension, replace(request, entry=request.entry or entry)


def _check_entry(module: ir.Operation, request: Build, record: Record) -> None:
    """Statements that wait for buffers must see the functions that their schedule saw."""
    is_another = request.entry not in (None, record.entry)
    if is_another and record.rest is not None and len(symbols.definitions(module)) > 1:
        seen = f"the entry '{printable(record.entry)}'" if record.entry else "the whole module"
        cause = f"the module holds statements that wait for buffers, and are for {seen}"
        raise InputError(f"{request.kernel.name}: {cause}\nfix: resume it with no entry")


def restore_suspension(context: TransformContext, suspension: Suspension | None) -> None:
    if suspension is not None:
        restore(context, suspension)
        context.state(_Resumed).record = suspension.record


def run_schedule(
    evaluator: Evaluator, program: syntax.Block, read: Callable[[Source], syntax.Block]
) -> None:
    """Runs `program`. If the module was suspended, it goes where that schedule stopped."""
    context, rest = evaluator.context, None
    if (record := context.state(_Resumed).record) is not None:
        call_again(evaluator, record)
        rest = record.rest
    if context.request.until:
        run_and_suspend(evaluator, program, rest)
        return
    evaluator.run(program)
    if rest is not None:
        context.watch("bufferize(), on resuming")
        channel.announce("bufferizing the kernel")
        context.tracker.statement = "the bufferization on resuming"
        context.phase(bufferize.implementation, context)
        run_rest(evaluator, rest, read)
