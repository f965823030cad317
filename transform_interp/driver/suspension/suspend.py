"""Runs a schedule as far as tensors go, and stores in the module what remains to be done."""

import contextlib
from dataclasses import replace

from mlir import ir

from ...ir import ops
from ...ir.handles import Handle
from ...language import syntax
from ...program.request import SUSPENDED
from ...schedule.evaluator import Evaluator
from ...schedule.kept_calls import KeptCall, KeptCalls
from ...schedule.values import plain
from ...support.errors import InputError, KernelError, ScheduleError
from ...support.isolation import channel
from ...support.sources import Source
from ...transforms.anchors import anchor, buffers_written
from ...transforms.buffers.bufferization import sink_into_loops
from ...transforms.context import NeedsBuffers, TransformContext
from ...transforms.foreign.allocations import restore_allocators
from ...transforms.foreign.originals import remember_named_ops
from ...transforms.loop_forms.early_exits import restore_while_loops
from ...transforms.rewriting.passes import CANONICALIZE, clean_up, verify
from . import facts
from .encoding import StoredHandle, as_line, encode
from .record import VERSION, Call, Caller, Fact, File, Record, Rest


def run_and_suspend(evaluator: Evaluator, program: syntax.Block, earlier: Rest | None) -> None:
    """`earlier` is what an earlier suspension has left to run on buffers."""
    try:
        evaluator.run(program)
    except NeedsBuffers as stop:  # its traceback keeps the schedule's variables alive
        last = program[-1]
        is_last = isinstance(last, syntax.Evaluate) and last.value is stop.call
        if not is_last or stop.call.name != "bufferize":
            if earlier is not None:
                cause = "the module already holds statements that wait for buffers"
                raise ScheduleError(cause, stop.call.place, ["fix: leave out 'until'"]) from None
            _store(evaluator, _rest(evaluator, program))
            return
    _store(evaluator, earlier)


def _rest(evaluator: Evaluator, program: syntax.Block) -> Rest:
    context, schedule = evaluator.context, evaluator.context.request.schedule
    assert schedule is not None
    nodes = list(syntax.nodes(program))
    if any(isinstance(node, syntax.Call) and node.name == "run_sequence" for node in nodes):
        for node in nodes:  # any string may name its file
            if isinstance(node, syntax.Literal) and isinstance(node.value, str):
                with contextlib.suppress(InputError):
                    context.imports.open(node.value, node.place.folder, "transform")
    folders = {schedule.folder: 0}

    def stored(source: Source) -> File:
        return File(source.name, source.text, folders.setdefault(source.folder, len(folders)))

    files = [stored(schedule)]
    for (folder, name), source in context.imports.found.items():
        if source.bytecode is None:
            looked_in = folders.setdefault(folder, len(folders))
            files.append(replace(stored(source), imported_as=(looked_in, name)))
    given = context.request.params.items()
    values = [(name, v if isinstance(v, int | str) else repr(v)) for name, v in given]
    return Rest(files, values, evaluator.journal.answers())


def _store(evaluator: Evaluator, rest: Rest | None) -> None:
    channel.announce("suspending the schedule")
    context = evaluator.context
    tracker, module = context.tracker, context.module
    # As our own bufferization would, so that such a buffer visibly carries nothing between trips.
    for blank in buffers_written(sorted(tracker.named(), key=ops.SOURCE_ORDER)):
        sink_into_loops(tracker, blank)
    restore_while_loops(tracker, module)
    restore_allocators(tracker, module)
    if not verify(tracker, module):
        clean_up(tracker, module, CANONICALIZE, tracker.named())
    remember_named_ops(tracker, module)
    numbers: dict[ir.Operation, int] = {}

    def number(op: ir.Operation) -> int:
        return numbers.setdefault(op, len(numbers))

    def store(handle: Handle) -> StoredHandle:
        return StoredHandle([number(op) for op in handle.live()], *handle.losses())

    stored_facts = [
        Fact(kind, list(map(number, members)), encode(fact, store))
        for kind, fact, members in _facts(context)
    ]
    record = Record(
        VERSION,
        context.target.name,
        context.request.entry,
        [(name, plain(value)) for name, value in evaluator.params.items()],
        sorted(context.assumed_disjoint),
        list(map(_call, context.state(KeptCalls))),
        rest,
        stored_facts,
        deallocate=context.request.options.deallocate,
        out_params=context.request.options.out_params,
    )
    encode(record, store)  # to learn which ops it names
    anchors = anchor(module, list(numbers), context.source)
    module.attributes[SUSPENDED] = encode(replace(record, anchors=anchors), store)
    context.dump("suspending")
    module.verify()


def _facts(context: TransformContext) -> list[tuple[str, object, list[ir.Operation]]]:
    """Each fact once, with the ops that share it."""
    kinds = {type_: kind for kind, type_ in facts.STORED.items()}
    shared: dict[int, tuple[str, object, list[ir.Operation]]] = {}
    for op in ops.walk(context.module):
        identity = context.tracker.identities.get(op)
        for type_, fact in identity.facts.items() if identity else ():
            if type_ in kinds:
                shared.setdefault(id(fact), (kinds[type_], fact, []))[2].append(op)
            elif type_ not in facts.NOT_STORED:
                cause = f"cannot suspend: a statement's note '{type_.__name__}' has no stored form"
                fix = "fix: write that statement after bufferize()"
                raise KernelError("\n".join([cause, context.quote(op), fix]))
    return list(shared.values())


def _call(kept: KeptCall) -> Call:
    return Call(kept.name, kept.arguments, list(map(_caller, kept.callers)))


def _caller(call: syntax.Call) -> Caller:
    variables = [
        (a.keyword or "", a.value.name if isinstance(a.value, syntax.Name) else "")
        for a in call.arguments
    ]
    return Caller(call.name, as_line(call.place), variables)
