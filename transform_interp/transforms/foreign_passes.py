"""Carries handles and facts through another program's passes, which see only the module's text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mlir import ir

from ..analysis.coverage import Overwrites
from ..ir import ops, places
from ..ir.handles import Identity
from ..support.errors import Refusal, ScheduleError
from .anchors import Anchor, anchor, find
from .buffers.layout import Layout
from .context import TransformContext
from .pipelining.ring import Ring
from .rewriting.loops import Remainder

_LOOP_ADVICE = (
    "fix: canonicalization removes a loop of one iteration, so choose smaller tiles; "
    "a pass that rebuilds a loop must keep its attributes or its location"
)
_OP_ADVICE = (
    "fix: run the pass that removes it later; if one only rebuilds it, print locations, "
    "as with --mlir-print-debuginfo"
)


@contextmanager
def handles_anchored(context: TransformContext, culprit: str) -> Iterator[None]:
    """Inside the block, every op in the module may be replaced by what another program made."""
    tracker = context.tracker
    named = tracker.named()
    tracked = {op: each for op, each in tracker.identities.items() if op in named or each.facts}
    locations = [op.location for op in tracked]
    anchors = anchor(context.module, list(tracked), context.source)
    tracker.identities.clear()
    yield
    found = reattach(context, list(tracked.values()), anchors, culprit)
    for members, location in zip(found, locations):
        for op in members:
            if places.place_of(op.location, context.source) is None:
                op.location = location


def reattach(
    context: TransformContext,
    identities: Sequence[Identity],
    anchors: Sequence[Anchor],
    culprit: str,
) -> list[list[ir.Operation]]:
    """Gives each identity the ops that its anchor finds, and returns those."""
    tracker, found = context.tracker, find(context.module, anchors)
    remainders = {n for n, each in enumerate(identities) if Remainder in each.facts}

    def was_in_folded_remainder(number: int | None) -> bool:
        """A remainder often has one iteration, and then canonicalization leaves only its body."""
        for _ in anchors:  # a damaged record may have a cycle
            if number is None or (number in remainders and not found[number]):
                break
            number = anchors[number].parent
        return number is not None

    for number, identity in enumerate(identities):
        members, each, layout = found[number], anchors[number], identity.facts.get(Layout)
        identity.facts.pop(Overwrites, None)  # a proof about the IR as it was
        if was_in_folded_remainder(number):
            if each.shape is not None and Ring not in identity.facts:  # it was to stay single
                for op in members if layout else ():
                    tracker.note(op, layout)
                members = []
        elif not members:
            advice = _LOOP_ADVICE if each.name.startswith("scf.") else _OP_ADVICE
            identity.lost = Refusal(
                f"a handle was lost in {culprit}", f"lost: {each.about}", advice
            )
            if layout is not None:
                cause = f"stage: the buffer that has 'block' or 'order' was lost in {culprit}"
                raise ScheduleError(cause, layout.place, identity.lost.notes)
        tracker.forward(identity, members)
    return found


def replace_module(context: TransformContext, new: ir.Module) -> None:
    """Moves what `new` holds into the context's module. Lines of a tool's output are no use as
    locations, so those become unknown."""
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
        if places.is_parsed(op.location):
            op.location = ir.Location.unknown()
            if had_guards:  # which ops needed them was in the locations
                places.mark_unproven(op)
