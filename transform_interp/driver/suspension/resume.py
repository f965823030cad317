"""Reads what a suspended module carries, finds its handles again, and calls its statements."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from mlir import ir

from ...ir.handles import Handle, Identity
from ...language import syntax
from ...program.request import SUSPENDED
from ...schedule import values
from ...schedule.evaluator import Evaluator
from ...schedule.journal import Journal
from ...schedule.kept_calls import KeptCall
from ...support.errors import KernelError, Refusal, ScheduleError, printable
from ...support.sources import Source
from ...transforms.anchors import Anchor, inside, marked_functions
from ...transforms.buffers.forwarding import forward_buffers
from ...transforms.buffers.layout import Layout
from ...transforms.context import TransformContext
from ...transforms.foreign.originals import forget_unchanged
from ...transforms.foreign_passes import reattach
from . import facts
from .encoding import Damaged, StoredHandle, decode
from .record import VERSION, Call, Caller, Record, Rest

_CULPRIT = "the passes that ran since the schedule was suspended"
_DROPPED = "the choice of the entry"


@dataclass
class Suspension:
    """A record, read. Its handles and facts are on identities that have no ops yet."""

    record: Record
    identities: list[Identity]
    handles: list[Handle]
    functions: set[int] = field(default_factory=set)  # the anchors of those that came back


def read_suspension(stored: ir.Attribute, source: Source) -> Suspension:
    is_dictionary = isinstance(stored, ir.DictAttr)
    version = stored["version"] if is_dictionary and "version" in stored else None
    if isinstance(version, ir.IntegerAttr) and version.value > VERSION:
        raise KernelError(
            f"{source.name}: the module was suspended in format {version.value}, but this release "
            f"reads up to {VERSION}; upgrade transform-interp"
        )
    try:
        return _read(stored)
    except Damaged as damage:
        raise KernelError(
            f"{source.name}: the suspended module is damaged: {printable(str(damage))[:300]}\n"
            f"fix: suspend it again, and have your passes leave {SUSPENDED} as it is"
        ) from None


def _read(stored: ir.Attribute) -> Suspension:
    identities: dict[int, Identity] = {}
    handles: list[Handle] = []

    def identity(number: int) -> Identity:
        return identities.setdefault(number, Identity(None))

    def load(handle: StoredHandle) -> Handle:
        lost = Refusal(*handle.lost) if handle.lost else None
        gone = Identity(None, removed_by=handle.removed_by, lost=lost)
        handles.append(Handle([*map(identity, handle.handle), gone]))
        return handles[-1]

    record: Record = decode(stored, Record, load, SUSPENDED)
    if record.version < 1:
        raise Damaged(f"there is no format {record.version}")
    for number, fact in enumerate(record.facts):
        if (type_ := facts.STORED.get(fact.kind)) is None:
            raise Damaged(f"there is no kind of fact called '{fact.kind}'")
        read = decode(fact.fields, type_, load, f"{SUSPENDED}.facts[{number}].fields")
        if isinstance(read, Layout):
            _check_layout(
                read, [record.anchors[n] for n in fact.ops if 0 <= n < len(record.anchors)]
            )
        for member in fact.ops:
            identity(member).facts[type_] = read
    used = {*identities, *(each.parent for each in record.anchors if each.parent is not None)}
    used |= {user for each in record.anchors for user, _ in each.users + each.later_users}
    if missing := used - set(range(len(record.anchors))):
        raise Damaged(f"there is no anchor {min(missing)}")
    places = (
        n for a in record.anchors for p in (*a.users, *a.later_users, a.position) for n in p or ()
    )
    if any(number < 0 for number in places):
        raise Damaged("an anchor has a negative position")
    if not all(0 <= n < 2**31 for each in record.anchors for n in (each.at or ("",))[1:]):
        raise Damaged("an anchor has an impossible line or column")
    if not all(call.callers for call in record.calls):
        raise Damaged("a call has no place in the schedule")
    if record.rest is not None and not record.rest.files:
        raise Damaged("the rest of the schedule has no text")
    return Suspension(record, [identity(n) for n in range(len(record.anchors))], handles)


def _check_layout(layout: Layout, buffers: list[Anchor]) -> None:
    rank = len(layout.block)
    fits = all(each.shape is not None and len(each.shape) == rank for each in buffers)
    if not fits or sorted(layout.order) != list(range(rank)) or min(layout.block, default=0) < 0:
        raise Damaged("a layout does not fit its buffer")


def restore(context: TransformContext, suspension: Suspension) -> None:
    """Gives the record's handles and facts their ops, before anything rewrites the module."""
    record, tracker = suspension.record, context.tracker
    tracker.statement = _CULPRIT
    # What was in a function that the entry does not need is gone by our own doing, and not lost.
    dropped = inside(record.anchors, suspension.functions - marked_functions(context.module))
    for number in dropped:
        suspension.identities[number].facts.clear()
    reattach(context, suspension.identities, record.anchors, _CULPRIT)
    for identity in (suspension.identities[number] for number in dropped):
        identity.lost, identity.removed_by = None, _DROPPED
    forget_unchanged(tracker)
    forward_buffers(tracker, context.module)
    for handle in suspension.handles:
        tracker.adopt(handle)
    context.assumed_disjoint.update(record.disjoint)


def call_again(evaluator: Evaluator, record: Record) -> None:
    """Directives are only recorded again, even on buffers, so that each still comes after all the
    declarations, and after the clean-up that follows bufferization."""
    context = evaluator.context
    context.on_tensors = True
    evaluator.params.update(record.params)
    for call in record.calls:
        callers = list(map(_as_syntax, call.callers))
        _check(context, call, replace(callers[-1], name=printable(call.statement)))
        if not _is_about_dropped_ops(call):
            evaluator.call_again(KeptCall(callers, call.statement, call.arguments))


def _is_about_dropped_ops(call: Call) -> bool:
    """Whether all that the call works on is in functions that the entry does not need."""
    subject = next((value for _, value in call.arguments if isinstance(value, Handle)), None)
    return subject is not None and subject.losses() == (_DROPPED, ())


def run_rest(evaluator: Evaluator, rest: Rest, read: Callable[[Source], syntax.Block]) -> None:
    """Runs the statements that waited for buffers. `read` parses and checks a schedule."""
    sources = [Source(file.name, file.text, _folder(file.folder)) for file in rest.files]
    for file, source in zip(rest.files, sources):
        if file.imported_as is not None:
            folder, name = file.imported_as
            evaluator.context.imports.found[_folder(folder), name] = source
    evaluator.globals.clear()
    evaluator.given, evaluator.journal = dict(rest.given), Journal(known=rest.answers)
    evaluator.run(read(sources[0]))


def _folder(number: int) -> Path:
    return Path(f"<folder {number} of the suspended schedule>")


def _as_syntax(caller: Caller) -> syntax.Call:
    at = caller.at
    span = syntax.Span(printable(at.file), at.line, at.column, at.text, end_column=at.column)
    arguments = (
        syntax.Argument(
            span, keyword or None, syntax.Name(span, name) if name else syntax.Node(span)
        )
        for keyword, name in caller.variables
    )
    return syntax.Call(span, printable(caller.name), tuple(arguments))


def _check(context: TransformContext, call: Call, node: syntax.Call) -> None:
    """Makes the checks that the statement had in its schedule."""
    if (statement := context.statements.get(node.name)) is None:
        cause = f"the suspended module needs a statement '{node.name}', and there is none"
        raise ScheduleError(cause, node.place, ["fix: install the plug-in that adds it"])
    span = node.place
    arguments = [syntax.Argument(span, name, syntax.Node(span)) for name, _ in call.arguments]
    parameters = statement.signature.bind(syntax.Call(span, node.name, tuple(arguments)))
    for parameter, argument, (_, value) in zip(parameters, arguments, call.arguments):
        parameter.check(node.name, values.known(value), argument)
