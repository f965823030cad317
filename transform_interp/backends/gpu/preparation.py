"""Normalizes the scheduled entry function, so that host actions can be read off it."""

from itertools import filterfalse

from mlir import ir
from mlir.dialects import memref

from ...analysis import effects
from ...analysis.bounds import equal
from ...analysis.linear import sizes_of
from ...ir import marks, ops
from ...ir.handles import Tracker
from ...ir.loop import Loop
from ...support.errors import Refusal
from ...transforms.buffers.fixed_buffers import device_loops, fix_carried_buffers
from ...transforms.buffers.layout_maps import lower_layouts
from ...transforms.buffers.promises import drop_promises
from ...transforms.buffers.scopes import inline_scopes
from ...transforms.context import TransformContext
from ...transforms.pipelining.plan import InPipeline
from ...transforms.rewriting import build
from ...transforms.rewriting.loops import clone_ops
from .loop_forms import convert_early_exits
from .nests import has_effects

_MAX_CALLS = 1000


def prepare(
    context: TransformContext, from_tensors: bool
) -> tuple[list[ir.Value], list[ir.Operation]]:
    """Returns the allocation that holds each result, and the copies whose sizes need a check."""
    entry, tracker = context.entry, context.tracker
    if len(entry.regions[0].blocks) > 1:
        raise Refusal("a GPU target takes only structured control flow", op=entry)
    convert_early_exits(context)
    # A user's pass may have bufferized these loops. What a pipeline carries is not a tensor.
    for loop in device_loops(entry) if from_tensors else ():
        if not tracker.fact(loop, InPipeline):
            fix_carried_buffers(tracker, Loop(loop))
    _inline_calls(entry)
    for lower in (drop_promises, inline_scopes, lower_layouts):
        lower(context.module)
    if from_tensors:
        _pin_chosen_buffers(entry)
    results = _allocate_results(entry)
    for op in ops.walk(entry):
        if op.name == "memref.copy":
            with ir.InsertionPoint(op), op.location:
                copy = build.copy(*op.operands)
            for mark in (marks.HOST, marks.ASYNCHRONOUS):
                if mark in op.attributes:
                    copy.attributes[mark] = ir.UnitAttr.get()
            op.erase()
    return results, list(filter(_may_change_shape, ops.walk(entry)))


def _may_change_shape(op: ir.Operation) -> bool:
    is_marked = marks.SAME_SHAPE in op.attributes and not marks.is_on_host(op)
    return is_marked and not all(map(equal, *map(sizes_of, op.operands)))


def _pin_chosen_buffers(entry: ir.Operation) -> None:
    """Replaces each buffer that a branch chooses by one fixed buffer, if its sizes are known."""
    for op in ops.walk(entry):
        if op.name == "arith.select" and ops.is_memref(op.result) and not marks.is_on_host(op):
            _make_branch(op)
    for old in (op for op in reversed(ops.walk(entry)) if op.name == "scf.if" and len(op.results)):
        if marks.is_on_host(old):
            continue
        ends = [ops.terminator(ops.body(old, side)) for side in (0, 1)]
        kept = []
        for number, result in enumerate(old.results):
            choices = [end.operands[number] for end in ends]
            sizes = [sizes_of(value) for value in choices if ops.is_ranked(value)]
            if not sizes or sizes[0] != sizes[1] or any(s.varies_in(old) for s in sizes[0]):
                kept.append(number)
                continue
            with old.location:
                with ir.InsertionPoint(old):
                    pinned = build.allocate(sizes[0], result.type.element_type, None).result
                    result.replace_all_uses_with(build.cast(pinned, result.type))
                for end, value in zip(ends, choices):
                    with ir.InsertionPoint(end):
                        build.copy(value, pinned)
        if len(kept) < len(old.results):
            _keep_results(old, kept)


def _make_branch(select: ir.Operation) -> None:
    condition, one, other = select.operands
    with ir.InsertionPoint(select), select.location:
        (chosen,) = build.branch(condition, lambda: [one], lambda: [other], [one.type])
    select.result.replace_all_uses_with(chosen)
    select.erase()


def _keep_results(old: ir.Operation, kept: list[int]) -> None:
    def side(region: int) -> list[ir.Value]:
        *body, end = ops.children(ops.body(old, region))
        for op in body:
            build.move_here(op)
        return [end.operands[number] for number in kept]

    types = [old.results[number].type for number in kept]
    with ir.InsertionPoint(old), old.location:
        results = build.branch(old.operands[0], lambda: side(0), lambda: side(1), types)
    build.replace_uses([old.results[number] for number in kept], results)
    old.erase()


def _inline_calls(entry: ir.Operation) -> None:
    """Ops inlined from an `on_host` function get its mark, and calls among them are kept."""
    for _ in range(_MAX_CALLS):
        calls = (op for op in ops.walk(entry) if op.name == "func.call")
        if (call := next(filterfalse(marks.is_on_host, calls), None)) is None:
            return
        callee = ops.callee_of(call)
        if len(callee.regions[0].blocks) != 1:
            fix = "put the call on the CPU with on_host"
            raise Refusal("a GPU cannot call this function", fix=fix, op=call)
        *body, end = ops.children(ops.body(callee))
        mapping = dict(zip(ops.body(callee).arguments, call.operands))
        before = set(ops.children(call.block))
        with ir.InsertionPoint(call):
            clone_ops(Tracker(), body, mapping)
        if marks.HOST in callee.attributes:
            for op in set(ops.children(call.block)) - before:
                op.attributes[marks.HOST] = ir.UnitAttr.get()
        build.replace_uses(call.results, [mapping.get(value, value) for value in end.operands])
        call.erase()
    raise Refusal(f"a GPU program may make {_MAX_CALLS} calls, and none recursively", op=entry)


def _allocated_as_returned(value: ir.Value, end: ir.Operation) -> ir.Value:
    """If a result splits the axes of an allocation, allocates it in that shape, to save a copy."""
    expand = ops.producer(value, "memref.expand_shape")
    flat = None if expand is None else ops.producer(expand.operands[0], "memref.alloc")
    if expand is None or flat is None or not ops.has_plain_layout(value):
        return value
    is_returned = any(effects.underlying(v) == flat.result for v in end.operands if v != value)
    sizes = sizes_of(value)
    inputs = (ops.producer(atom.value) for size in sizes for atom in size.terms)
    is_known = all(op is None or ops.compare_order(op, flat) < 0 for op in inputs)
    if is_returned or flat.block != end.block or not is_known or marks.HOST in flat.attributes:
        return value
    with ir.InsertionPoint(flat), flat.location:
        whole = build.allocate(sizes, value.type.element_type, value.type.memory_space).result
        typed, groups = build.cast(whole, value.type), expand.attributes["reassociation"]
        value.replace_all_uses_with(typed)
        flat.result.replace_all_uses_with(memref.collapse_shape(flat.result.type, typed, groups))
    return whole


def _allocate_results(entry: ir.Operation) -> list[ir.Value]:
    end, results = ops.terminator(ops.body(entry)), list[ir.Value]()
    for number, value in enumerate(end.operands):
        if not ops.is_memref(value):
            fix = "return a tensor of rank 0"
            raise Refusal("a GPU program cannot return a scalar", fix=fix, op=end)
        while (cast := ops.producer(value, "memref.cast")) is not None:
            value = cast.operands[0]
        value = _allocated_as_returned(value, end)
        allocation = ops.producer(value, "memref.alloc")
        if allocation is None or value in results or not ops.has_plain_layout(value):
            writers = [op for op in ops.children(end.block) if has_effects(op)]
            with ir.InsertionPoint(end), end.location:
                fresh = build.allocate(sizes_of(value), value.type.element_type, None).result
                copy, value = build.copy(value, fresh), fresh
                end.operands[number] = build.cast(fresh, end.operands[number].type)
            if writers and marks.HOST in writers[-1].attributes:
                copy.attributes[marks.HOST] = ir.UnitAttr.get()
        results.append(value)
    return results
