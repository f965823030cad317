"""Keeps handles valid across a transformation of upstream's, and checks the kernel it leaves."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager

from mlir import ir
from mlir.dialects import memref

from ..ir import ops, symbols
from ..ir.loop import loops_around
from ..ir.stamps import handles_preserved
from ..support.errors import Refusal
from .buffers import views
from .buffers.bufferization import protect_arguments, restore_arguments
from .context import TransformContext
from .foreign.originals import forget_unchanged, remember_named_ops
from .loop_forms.conversion import as_while_loops
from .pipelining.ring import Ring, Unrolled
from .rewriting import regions
from .rewriting.passes import verify
from .rewriting.stand_ins import as_upstream_ops, misfolds_hidden


@contextmanager
def unchecked(
    context: TransformContext,
    replaced: Mapping[ir.Operation, list[ir.Operation]] | None = None,
    keeping: AbstractContextManager[None] | None = None,
) -> Iterator[None]:
    """`replaced` is as for `handles_preserved`, and `keeping` takes the place of that."""
    tracker, module = context.tracker, context.module
    own, entries = symbols.qualified_name(context.entry), {}
    public = {name for name, op in symbols.definitions(module).items() if symbols.is_public(op)}
    verify(tracker, module)
    for entry in dict.fromkeys([context.entry, *context.entries()]):
        stated = protect_arguments(entry, unless_stated=context.request.is_whole_module)
        entries[symbols.qualified_name(entry)] = entry.attributes["function_type"].value, stated
    ring_loops = {loop for _, ring in tracker.noted(Ring) for loop in ring.loop.live()}
    slots = [(tracker.handle([loop]), _slots_taken(loop)) for loop in ring_loops]
    remember_named_ops(tracker, module)
    with (
        as_while_loops(context),
        as_upstream_ops(tracker, module),
        misfolds_hidden(tracker, module),
        keeping or handles_preserved(tracker, module, replaced),
    ):
        yield
    module.verify()
    forget_unchanged(tracker)
    for handle, count in slots:
        for loop in handle.live():
            if _slots_taken(loop) > count:  # `pipeline` counts on one slot for each iteration
                tracker.note(loop, Unrolled(context.call.place))
    for name, (before, stated) in entries.items():
        if name == own or name in public or name in symbols.definitions(module):
            entry = _check_entry(module, name, before)
            context.entry = entry if name == own else context.entry
            if context.request.module is not None:
                restore_arguments(entry, stated)
    context.on_tensors |= ops.has_tensors(module)


def _slots_taken(loop: ir.Operation) -> int:
    return sum(op.name == ops.SLOT and loops_around(op)[:1] == [loop] for op in ops.walk(loop))


def _check_entry(module: ir.Operation, name: str, before: ir.FunctionType) -> ir.Operation:
    if (entry := symbols.definitions(module).get(name)) is not None:
        references = map(ops.referenced_function, ops.walk(entry.parent))
        if ops.symbol_name(entry) in references:  # its calls fit the layouts that it has
            before = _in_layouts_of(entry, before)
        else:
            _restore_layouts(entry, before)
    if entry is None or not _has_signature(entry, before):
        cause = f"the entry '{name}' is gone, or its arguments or results have changed"
        fix = "leave the function's interface, and its lowering, to the compiler"
        raise Refusal(cause, fix=fix)
    return entry


def _in_layouts_of(entry: ir.Operation, before: ir.FunctionType) -> ir.FunctionType:
    """`before`, where each tensor has the type that the function now has in its place."""
    now = entry.attributes["function_type"].value
    sides = (now.inputs, before.inputs), (now.results, before.results)
    if any(len(new) != len(old) for new, old in sides):
        return before
    return ir.FunctionType.get(
        *([n if _dense(n, o) != n else o for n, o in zip(new, old)] for new, old in sides)
    )


def _restore_layouts(entry: ir.Operation, before: ir.FunctionType) -> None:
    """Upstream's bufferization gives tensors any strides by default, but ours are dense."""
    now = entry.attributes["function_type"].value
    if (len(now.inputs), len(now.results)) != (len(before.inputs), len(before.results)):
        return
    inputs = list(map(_dense, now.inputs, before.inputs))
    results = list(map(_dense, now.results, before.results))
    if (inputs, results) == (list(now.inputs), list(now.results)):
        return
    with ir.InsertionPoint.at_block_begin(ops.body(entry)), entry.location:
        for argument, type_ in zip(ops.body(entry).arguments, inputs):
            if (strided := argument.type) != type_:
                argument.set_type(type_)
                cast = memref.cast(strided, argument)
                argument.replace_all_uses_except(cast, ops.producer(cast))
    for end in (op for op in ops.terminators(entry) if op.name == "func.return"):
        with ir.InsertionPoint(end), end.location:
            for number, type_ in enumerate(results):
                if end.operands[number].type != type_:
                    end.operands[number] = views.converted(end.operands[number], type_)
    regions.set_signature(entry, inputs, results)


def _dense(now: ir.Type, before: ir.Type) -> ir.Type:
    if not isinstance(now, ir.MemRefType) or not isinstance(before, ir.RankedTensorType):
        return now
    return ir.MemRefType.get(now.shape, now.element_type, memory_space=now.memory_space)


def _has_signature(entry: ir.Operation, wanted: ir.FunctionType) -> bool:
    """Compares types in a form that is the same on tensors and on buffers."""
    found = entry.attributes["function_type"].value
    sides = (found.inputs, wanted.inputs), (found.results, wanted.results)
    return all(list(map(_as_buffer, a)) == list(map(_as_buffer, b)) for a, b in sides)


def _as_buffer(type_: ir.Type) -> object:
    if not isinstance(type_, ir.RankedTensorType | ir.MemRefType):
        return type_
    plain = ir.MemRefType.get(type_.shape, type_.element_type)
    return plain, getattr(type_, "layout", plain.layout)
