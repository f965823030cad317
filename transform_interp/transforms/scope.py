"""Decides which functions of a whole module our own phases work on. `untouched.py` hides the rest.

They work on a function that the schedule names, on one that needs bufferizing and can be, and on
whatever those call. With an `entry`, the schedule itself sees only that function and its callees.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from mlir import ir

from ..analysis.shapes import ShapeReader
from ..ir import ops, places, symbols
from ..support.errors import Refusal
from .context import TransformContext
from .memories.declared import Memories, allocations_in
from .rewriting.entry import restore_function
from .rewriting.modules import symbols_of
from .untouched import (
    Needs,
    SetAside,
    can_bufferize,
    has_tensors,
    members,
    needs_in,
    unstorable_type,
    with_needs,
)


@dataclass
class Scope:
    """`on_tensors` names the functions that came in on tensors, and so get our deallocations."""

    outside: SetAside = field(default_factory=lambda: SetAside("outside_entry"))
    unnamed: SetAside = field(default_factory=lambda: SetAside("unnamed"))
    on_tensors: set[str] = field(default_factory=set)
    tensor_arguments: dict[str, list[int]] = field(default_factory=dict)
    public: list[str] = field(default_factory=list)  # the functions that could be the entry


def open_scope(context: TransformContext) -> None:
    scope, module = context.state(Scope), context.module
    _hide_outside(context)
    for name, function in symbols.definitions(module).items():
        arguments = enumerate(ops.body(function).arguments)
        scope.tensor_arguments[name] = [n for n, value in arguments if ops.is_tensor(value)]
        if has_tensors(function):
            scope.on_tensors.add(name)
        if context.request.entry is None and symbols.is_public(function):
            scope.public.append(name)
    context.on_tensors = context.on_tensors and any(map(has_tensors, members(module)))
    for function in context.entries():
        reader = ShapeReader(function, context.source, read=function != context.entry)
        for op in reader.unproven:
            places.mark_unproven(op)


def searched_ops(context: TransformContext) -> list[ir.Operation]:
    """The ops that a schedule can find. Functions that only a resumed schedule names are in the
    module for its directives, and are none of the entry's."""
    if not context.request.is_whole_module or context.request.entry is None:
        return ops.walk(context.module)[1:]
    needs = needs_in(context.module)
    others = set(with_needs(needs, _named(context))) - set(with_needs(needs, [context.entry]))
    hidden = {op for member in others for op in ops.walk(member)}
    return [op for op in ops.walk(context.module)[1:] if op not in hidden]


def _hide_outside(context: TransformContext) -> None:
    if context.request.is_whole_module and context.request.entry is not None:
        reached = with_needs(needs_in(context.module), [context.entry, *_named(context)])
        context.state(Scope).outside.take(context.module, reached)


@contextmanager
def everything_shown(context: TransformContext) -> Iterator[None]:
    """Inside the block, the module also holds the functions that the entry does not reach."""
    context.state(Scope).outside.put_back(context.module)
    yield
    _hide_outside(context)


@contextmanager
def only_affected(context: TransformContext) -> Iterator[None]:
    """Inside the block, the module holds only the functions that our phases should work on."""
    module, aside, entry = context.module, context.state(Scope).unnamed, context.entry
    if context.request.is_whole_module:
        aside.take(module, affected := _affected(context))
        for member in affected:
            _require_buffers_possible(context, member)
        if affected and entry not in affected:
            context.entry = next(iter(symbols.entries(module)), entry)
    yield
    aside.put_back(module)
    context.entry = entry


def _affected(context: TransformContext) -> list[ir.Operation]:
    module, scope = context.module, context.state(Scope)
    if (everything := members(module)) == [context.entry]:
        return everything
    memories = context.state(Memories).values()
    needs, opaque = needs_in(module), {op for op in everything if not can_bufferize(op)}
    # When a buffer in a memory is live depends on all the calls that lead to it.
    allocations = [op for memory in memories for op in allocations_in(context, memory)]
    roots = _named(context) + with_needs(_reversed(needs), _holding(module, allocations))
    if context.request.entry is not None or (len(scope.public) == 1 and not roots):
        roots.append(context.entry)
    blocked = set(with_needs(_reversed(needs), opaque))
    for name, function in symbols.definitions(module).items():
        is_wanted = name in scope.on_tensors or has_tensors(function)
        if is_wanted or (context.request.options.out_params and _returns_buffer(function)):
            roots += [] if function in blocked else [function]
    return with_needs(needs, roots)


def _require_buffers_possible(context: TransformContext, member: ir.Operation) -> None:
    if member.name == "func.func":
        if (type_ := unstorable_type(member)) is None:
            return
        cause = f"{type_} cannot be bufferized, as no memref holds such elements"
    elif can_bufferize(member):
        return
    else:
        cause = f"tensors can be bufferized only in a func.func, not in {member.name}"
    fix = 'stop with until="tensors", and resume after your own bufferization'
    raise Refusal(cause, context.quote(member), fix=fix)


def _reversed(needs: Needs) -> Needs:
    needers: Needs = {}
    for member, needed in needs.items():
        for other in needed:
            needers.setdefault(other, []).append(member)
    return needers


def _named(context: TransformContext) -> list[ir.Operation]:
    """The members that hold an op which a handle has named."""
    return _holding(context.module, context.tracker.identities)


def _holding(module: ir.Operation, inner: Iterable[ir.Operation]) -> list[ir.Operation]:
    holders = {around for op in inner for around in (op, *ops.ancestors(op))}
    return [member for member in members(module) if member in holders]


def symbol_named(context: TransformContext, module: ir.Operation, name: str) -> ir.Operation | None:
    """The symbol that a statement names, even if it has been hidden or removed as unused."""
    if not context.request.is_whole_module:
        return restore_function(module, context.source, name)
    scope, pending = context.state(Scope), [name]
    for wanted in pending:
        if (op := symbols_of(module).get(wanted)) is not None and op.name == ops.KEPT:
            member = (scope.unnamed if scope.unnamed.tag in op.attributes else scope.outside).swap(
                op
            )
            pending += [path[0] for _, path in symbols.references(member)]
    return symbols_of(module).get(name)


def _returns_buffer(function: ir.Operation) -> bool:
    results = function.attributes["function_type"].value.results
    return any(isinstance(type_, ir.MemRefType) for type_ in results)
