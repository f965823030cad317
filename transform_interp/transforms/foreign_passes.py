"""Carries handles and facts through another program's passes, which see only the module's text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mlir import ir

from ..analysis.coverage import Overwrites
from ..ir import ops, places
from ..ir.handles import Identity
from ..support.errors import Refusal, ScheduleError
from .anchors import Anchor, anchor, find
from .buffers.forwarding import forward_buffers
from .buffers.layout import Layout
from .context import TransformContext

_ADVICE = (
    "fix: run the pass that removes it later; one that only rebuilds it must keep its attributes, "
    "or print locations, as with --mlir-print-debuginfo"
)


@contextmanager
def handles_anchored(context: TransformContext, culprit: str) -> Iterator[None]:
    """Inside the block, every op in the module may be replaced by what another program made."""
    tracker = context.tracker
    named = tracker.named()
    tracked = {op: each for op, each in tracker.identities.items() if op in named or each.facts}
    locations = [op.location for op in tracked]
    anchors = anchor(context.module, list(tracked), context.source)
    tracker.release_all()
    yield
    found = reattach(context, list(tracked.values()), anchors, culprit)
    for members, location in zip(found, locations):
        for op in members:
            op.location = location
    forward_buffers(tracker, context.module)


def reattach(
    context: TransformContext,
    identities: Sequence[Identity],
    anchors: Sequence[Anchor],
    culprit: str,
) -> list[list[ir.Operation]]:
    """Gives each identity the ops that its anchor finds, and returns those."""
    tracker, found = context.tracker, find(context.module, anchors)
    for number, identity in enumerate(identities):
        members, each, layout = found[number], anchors[number], identity.facts.get(Layout)
        identity.facts.pop(Overwrites, None)  # a proof about the IR as it was
        if not members:
            identity.lost = Refusal(f"a handle was lost in {culprit}", f"lost: {each}", _ADVICE)
            if layout is not None:
                cause = f"stage: the buffer that has 'block' or 'order' was lost in {culprit}"
                raise ScheduleError(cause, layout.place, identity.lost.notes)
        tracker.forward(identity, members)
        for op in members if each.made_by else ():  # rings and memories go by what made a buffer
            if not places.is_built_by_statement(op):
                op.location = each.location()
    return found


def replace_module(context: TransformContext, new: ir.Module, file: str) -> None:
    """Moves what `new` holds into the context's module. It was parsed from `file`, whose lines are
    no use as locations, so those become unknown."""
    module = context.module
    had_guards = any(map(places.is_unproven, ops.walk(module)))
    for op in ops.children(ops.body(module)):
        op.erase()
    for name in list(module.attributes):
        del module.attributes[name]
    for name in new.operation.attributes:
        module.attributes[name] = new.operation.attributes[name]
    for op in ops.children(new.body):
        op.clone(ir.InsertionPoint(ops.body(module)))
    for op in ops.walk(module)[1:]:
        if op.location.is_a_file() and op.location.filename == file:
            op.location = ir.Location.unknown()
            if had_guards:  # which ops needed them was in the locations
                places.mark_unproven(op)
