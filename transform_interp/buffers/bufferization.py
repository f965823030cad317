"""One-shot bufferization that keeps handles."""

from mlir import ir

from ..handles.pins import writes_pinned
from ..handles.stamps import handles_preserved
from ..handles.tracker import Tracker
from ..payload import ops
from ..payload.loop import loops_around
from ..rewriting import build
from ..rewriting.passes import BUFFER_CLEAN_UP, clean_up, run_passes, verify
from .decomposition import decompose
from .diamonds import unwrap_branches, wrap_branches
from .globals import globals_to_buffers
from .write_runs import restore_write_runs, shorten_write_runs

_ONE_SHOT = (
    "convert-elementwise-to-linalg,empty-tensor-to-alloc-tensor,one-shot-bufferize{"
    "bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map "
    "allow-return-allocs-from-loops},drop-equivalent-buffer-results"
)


def bufferize_module(tracker: Tracker, entry: ir.Operation) -> None:
    module = entry.parent
    verify(module)
    protect_arguments(entry)
    globals_to_buffers(tracker, module)
    for op in ops.walk(module):
        if _is_blank(op):
            _sink(tracker, op)
    shorten_write_runs(tracker, module)
    wrap_branches(module)
    with writes_pinned(tracker.named(), module), handles_preserved(tracker, module):
        decompose(module)
        run_passes(module, _ONE_SHOT)
        restore_write_runs(module)
        unwrap_branches(module)
    # A loop of one trip that no handle names may still be a ring's default loop.
    loops = {op for op in ops.walk(module) if op.name == "scf.for"}
    clean_up(tracker, module, BUFFER_CLEAN_UP, tracker.named() | loops)


def protect_arguments(entry: ir.Operation) -> None:
    arguments = list(ops.body(entry).arguments)
    existing = entry.attributes.get("arg_attrs") or [ir.DictAttr.get({})] * len(arguments)
    updated = []
    for argument, attributes in zip(arguments, existing):
        named = {attributes[n].name: attributes[n].attr for n in range(len(attributes))}
        if ops.is_tensor(argument):
            named.pop("bufferization.buffer_layout", None)
            named["bufferization.writable"] = ir.BoolAttr.get(False)
        updated.append(ir.DictAttr.get(named))
    entry.attributes["arg_attrs"] = ir.ArrayAttr.get(updated)


def _is_blank(op: ir.Operation) -> bool:
    if op.name == "bufferization.alloc_tensor":
        return not op.attributes["operandSegmentSizes"][1]  # has no `copy`
    return op.name == "tensor.empty"


def _sink(tracker: Tracker, blank: ir.Operation) -> None:
    """Give each loop that uses a tensor without contents its own, made in the loop.

    The buffer then plainly carries nothing between iterations, which a ring needs. It is hoisted
    again once the schedule is done.
    """
    outside = set(loops_around(blank))
    uses_by_loop: dict[ir.Operation, list[tuple[ir.Operation, int]]] = {}
    for user, number in ops.uses(blank.result):
        entered = [loop for loop in loops_around(user) if loop not in outside]
        if entered and user.name != "scf.yield":
            uses_by_loop.setdefault(entered[-1], []).append((user, number))
    for loop, uses in uses_by_loop.items():
        with ir.InsertionPoint.at_block_begin(ops.body(loop)):
            copy = tracker.clone(blank)
        build.redirect(uses, copy.result)
        _sink(tracker, copy)
    if uses_by_loop and ops.is_unused(blank):
        tracker.erase(blank)
