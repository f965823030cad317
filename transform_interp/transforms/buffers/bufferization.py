"""Takes a kernel from tensors to buffers, and keeps its handles."""

from collections.abc import Callable

from mlir import ir

from ...ir import ops, symbols
from ...ir.handles import Tracker
from ...ir.loop import LOOPS, loops_around
from ...ir.stamps import handles_preserved
from ..foreign.destinations import add_destinations
from ..loop_forms.affine_loops import convert_affine_ops
from ..rewriting import build
from ..rewriting.attributes import attributes_kept
from ..rewriting.passes import BUFFER_CLEAN_UP, clean_up, run_passes, verify
from ..rewriting.pins import writes_pinned
from .bridges import skip_needless_copies
from .conversion import Conversion
from .decomposition import decompose
from .globals import globals_to_buffers
from .in_place import decide

# `empty-tensor-to-alloc-tensor` also folds ops and removes dead ones.
_PREPARE = "convert-elementwise-to-linalg,empty-tensor-to-alloc-tensor"
_WRITABLE = "bufferization.writable"

Attributes = dict[str, ir.Attribute]


def bufferize_module(
    tracker: Tracker,
    module: ir.Operation,
    entry: ir.Operation | None,
    quote: Callable[[ir.Operation], str],
) -> None:
    """Our runtime will call `entry`. Without one, the module goes back to the user's compiler."""
    verify(tracker, module)
    for inner in symbols.modules(module):
        globals_to_buffers(tracker, inner)
    add_destinations(tracker, module, quote)
    for op in reversed(ops.walk(module)):
        if op.name in ("affine.for", "affine.if") and any(map(ops.is_tensor, op.results)):
            convert_affine_ops(tracker, op)
    everything = ops.walk(module)
    to_scf = ["lift-cf-to-scf"] if any(map(_is_jump_on_tensors, everything)) else []
    for op in filter(ops.is_uninitialized, everything):
        sink_into_loops(tracker, op)
    with (
        attributes_kept(tracker, module),
        writes_pinned(tracker.named(), module),
        handles_preserved(tracker, module),
    ):
        decompose(module)
        run_passes(module, ",".join([*to_scf, _PREPARE]))
    verify(tracker, module)  # folding may have made more sizes static
    skip_needless_copies(module)
    entries, left_for_upstream = symbols.entries(module) if entry is None else [entry], False
    for inner in symbols.modules(module):
        conversion = Conversion(tracker, decide(inner, entries, entry is None), quote)
        conversion.module(inner)
        left_for_upstream |= conversion.left_for_upstream
    if left_for_upstream:
        with attributes_kept(tracker, module), handles_preserved(tracker, module):
            run_passes(module, "one-shot-bufferize" + "{allow-unknown-ops}" * (entry is None))
    # Every loop is kept: even an unnamed loop of one iteration may be a ring's default loop.
    loops = {op for op in ops.walk(module) if op.name in LOOPS}
    clean_up(tracker, module, BUFFER_CLEAN_UP, tracker.named() | loops)


def _is_jump_on_tensors(op: ir.Operation) -> bool:
    return op.name in ("cf.br", "cf.cond_br", "cf.switch") and ops.has_tensors(op.parent)


def protect_arguments(entry: ir.Operation, unless_stated: bool = False) -> list[Attributes]:
    """Marks tensor arguments as read-only, in case a schedule runs upstream's bufferization.

    Returns what the user had stated for each argument, for `restore_arguments`.
    """
    attributes = _argument_attributes(entry)
    stated = [{key: named[key] for key in named.keys() & {_WRITABLE}} for named in attributes]
    for argument, named in zip(ops.body(entry).arguments, attributes):
        if ops.is_tensor(argument):
            named.pop("bufferization.buffer_layout", None)
            if not (unless_stated and _WRITABLE in named):
                named[_WRITABLE] = ir.BoolAttr.get(False)
    entry.attributes["arg_attrs"] = ir.ArrayAttr.get(list(map(ir.DictAttr.get, attributes)))
    return stated


def restore_arguments(entry: ir.Operation, stated: list[Attributes]) -> None:
    attributes = _argument_attributes(entry)
    for named, own in zip(attributes, stated):
        named.pop(_WRITABLE, None)
        named.update(own)
    entry.attributes["arg_attrs"] = ir.ArrayAttr.get(list(map(ir.DictAttr.get, attributes)))


def _argument_attributes(function: ir.Operation) -> list[Attributes]:
    existing = function.attributes.get("arg_attrs") or [()] * len(ops.body(function).arguments)
    return [{each[n].name: each[n].attr for n in range(len(each))} for each in existing]


def sink_into_loops(tracker: Tracker, blank: ir.Operation) -> None:
    """Clones an uninitialized tensor into each loop that uses it.

    Its buffer then visibly carries nothing between iterations, which multi-buffering requires. The
    allocation is hoisted again once the schedule is done.
    """
    outside = set(loops_around(blank, LOOPS))
    uses_by_body: dict[ir.Block, list[tuple[ir.Operation, int]]] = {}
    for user, number in ops.uses(blank.result):
        entered = [loop for loop in loops_around(user, LOOPS) if loop not in outside]
        if entered and user.name not in ("scf.yield", "scf.condition"):
            body = next(block for block in ops.blocks(entered[-1]) if ops.ancestor_in(block, user))
            uses_by_body.setdefault(body, []).append((user, number))
    for body, uses in uses_by_body.items():
        with ir.InsertionPoint.at_block_begin(body):
            copy = tracker.clone(blank)
        build.redirect(uses, copy.result)
        sink_into_loops(tracker, copy)
    if uses_by_body and ops.is_unused(blank):
        tracker.erase(blank)
