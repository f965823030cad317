"""Runs the ops of a script that are upstream's, unchecked, and keeps every handle valid."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from mlir import ir

from ...ir import ops, places
from ...ir.loop import Loop
from ...support.errors import Refusal, printable
from ...support.isolation import channel
from ...transforms.context import TransformContext
from ...transforms.rewriting.pins import pinned
from ...transforms.unchecked import unchecked
from . import bridge, payloads
from .payloads import Payload, Silenceable, ValueRef
from .reading import Script

_ONLY_READ = tuple(
    f"transform.{start}"
    for start in (
        *("match.", "get_", "debug.", "param.", "structured.match", "pdl_match", "verify"),
        *("select", "collect_matching", "tune.knob", "sparse_tensor.match"),
    )
)
_TAKE_SIZES = ("transform.structured.tile", "transform.structured.vectorize")
_MAY_FOLD_LOOPS = ("transform.apply_patterns", "transform.apply_registered_pass")


def only_reads(op: ir.Operation) -> bool:
    return op.name.startswith(_ONLY_READ)


def run(
    context: TransformContext,
    script: Script,
    op: ir.Operation,
    given: dict[ir.Value, Payload],
    silence: bool,
) -> list[Payload]:
    """With `silence`, a failure that upstream would let a script suppress is a `Silenceable`."""
    tracker, module = context.tracker, context.module
    follow = payloads.of_ops(tracker, [m for m in tracker.named() if _upstream_follows(op, m)])
    for payload in given.values():
        payloads.resolve(payload)  # a handle that has lost its ops is refused before any change
    if op.name.startswith(_TAKE_SIZES):
        _check_sizes(script, op, given)
    with _keeping_handles(context, op) as replaced:
        members = {value: payloads.resolve(payload) for value, payload in given.items()}
        followed = payloads.live(follow)
        outcome = bridge.apply(module, op, members, silence, followed)
        if outcome.errors:
            refusal = _refusal(context, script, op, outcome.errors)
            refusal.notes += [f"note: {script.name(v)} is empty" for v in given if not given[v]]
            if re.search(r"exactly one|single", refusal.cause):
                several = {script.name(v): len(each) for v, each in members.items() if each[1:]}
                refusal.notes += [f"note: {name} names {n} ops" for name, n in several.items()]
            raise refusal
        found = outcome.results or []
        results = [[_item(context, member) for member in each] for each in found[: len(op.results)]]
        replaced.update(zip(followed, found[len(op.results) :]))
    for remark in outcome.remarks:
        place = _place(context, script, remark.location) or context.call.place
        channel.show(printable(f"{place}: remark: {remark.text}"))
    if outcome.results is None:
        raise Silenceable("upstream cannot apply it")
    return results


def _check_sizes(script: Script, op: ir.Operation, given: dict[ir.Value, Payload]) -> None:
    """Upstream accepts a negative size, and builds types that crash a later op."""
    for value, payload in given.items():
        if any(isinstance(size, ir.IntegerAttr) and size.value < 0 for size in payload):
            raise Refusal(f"a size cannot be negative, and {script.name(value)} is")
    for sizes in (op.attributes[name] for name in op.attributes):
        for size in sizes if isinstance(sizes, ir.DenseI64ArrayAttr) else ():
            if size < 0 and not ir.ShapedType.is_dynamic_size(size):
                raise Refusal(f"a size cannot be negative, as {size} is")


def _upstream_follows(op: ir.Operation, member: ir.Operation) -> bool:
    """CSE and folding replace an op by one that was there before, which only upstream's listener
    can follow. That aborts on a loop that loses a result, so patterns get no op with regions."""
    is_folded = op.name == "transform.apply_patterns" and not len(member.regions)
    return (is_folded or op.name == "transform.apply_cse") and member.name not in ops.STAND_INS


@contextmanager
def _keeping_handles(
    context: TransformContext, op: ir.Operation
) -> Iterator[dict[ir.Operation, list[ir.Operation]]]:
    replaced: dict[ir.Operation, list[ir.Operation]] = {}
    if only_reads(op):
        yield replaced
        return
    # A loop of one iteration stays while the script still has a use for it, as in a schedule.
    named = context.tracker.named() if op.name in _MAY_FOLD_LOOPS else ()
    loops = [loop for loop in named if loop.name == "scf.for" and _runs_once(Loop(loop))]
    with unchecked(context, replaced), pinned(loops, context.module) if loops else nullcontext():
        yield replaced


def _runs_once(loop: Loop) -> bool:
    return len(loop.static_bounds() or ()) == 1


def _item(context: TransformContext, member: Any) -> Any:
    if isinstance(member, ir.Operation):
        return context.tracker.handle([member])
    return ValueRef.of(context.tracker, member) if isinstance(member, ir.Value) else member


def _place(context: TransformContext, script: Script, location: ir.Location) -> Any:
    if script.owns(location):
        return script.place_at(location)
    return places.place_of(location, context.source)


def _refusal(
    context: TransformContext, script: Script, op: ir.Operation, errors: list[bridge.Message]
) -> Refusal:
    """Upstream's first error, with each line of the kernel or the script that it refers to."""
    notes = []
    for message in errors[:4]:
        text = printable(message.text).partition("\n")[0][:400]
        if text.startswith("see current operation"):
            continue
        place = _place(context, script, message.location)
        role = "" if message is errors[0] else f"note: {text}"
        if place and place.text and message.location != op.location:
            where = "script" if script.owns(message.location) else "kernel"
            notes.append(f"{role or where}: {place}\n{place.excerpt()}")
        elif role:
            notes.append(role)
    return Refusal(printable(errors[0].text)[:600], *notes)
