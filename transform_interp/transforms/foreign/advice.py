"""Adds the declaration to write to each error that quotes a foreign op.

Any analysis may trip over such an op, so this goes by the ops that the error quotes, and no
refusal has to think of it.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from mlir import ir

from ...analysis import effects
from ...ir import likes, op_models, ops, places
from ...ir.structured import is_structured
from ...support.errors import KernelError, Refusal, ScheduleError
from ..context import TransformContext
from .declarations import Declarations

_MAX_ADVISED = 3


@contextmanager
def suggesting_declarations(context: TransformContext) -> Iterator[None]:
    """For errors while a schedule is applied."""
    try:
        yield
    except ScheduleError as error:
        error.notes += tuple(_declarations(context, str(error)))
        raise
    except Refusal as refusal:
        quoted = [] if refusal.op is None else [context.quote(refusal.op)]
        refusal.notes += _declarations(context, "\n".join([refusal.cause, *quoted, *refusal.notes]))
        raise


@contextmanager
def suggesting_meanings(context: TransformContext) -> Iterator[None]:
    """For errors while code is generated. By then the ops are lowered, so it looks beforehand."""
    everything = {op_models.name_of(op): op for op in ops.walk(context.module)}
    lacking = [name for name, op in everything.items() if op_models.is_foreign(op)]

    def named_in(text: str) -> list[str]:
        words = text.partition("\n")[0].replace("'", " ").split()
        return [name for name in lacking if name.removeprefix("@") in words][:1]

    try:
        yield
    except KernelError as error:
        names = named_in(str(error))
        error.args = ("\n".join([str(error), *map(_meaning, names)]),)
        if not context.state(Declarations).models.keys().isdisjoint(names):
            raise KernelError(str(error)) from None  # no statement is to blame
        raise
    except Refusal as refusal:
        refusal.notes += map(_meaning, named_in(refusal.cause))
        raise


def _declarations(context: TransformContext, text: str) -> list[str]:
    unknown: dict[str, ir.Operation] = {}
    everything = ops.walk(context.module)
    for op in everything if any(map(_needs_advice, everything)) else ():
        may_hide = "effects" in text and (is_structured(op) or op.name == "func.call")
        is_start = "in flight" in text and op_models.is_foreign(op)
        if (may_hide or is_start or _needs_advice(op)) and _is_quoted(context, op, text):
            for inner in filter(_needs_advice, [*_with_callees(op), *_waits(op)[:is_start]]):
                unknown.setdefault(op_models.name_of(inner), inner)
    cause = text.partition("\n")[0]  # if it has the name in quotes, it is about a declaration
    lines = [_declaration(name, op) for name, op in unknown.items() if f"'{name}'" not in cause]
    return lines[:_MAX_ADVISED]


def _needs_advice(op: ir.Operation) -> bool:
    return op_models.is_unknown(op) or op_models.returns_unknown_buffer(op)


def _is_quoted(context: TransformContext, op: ir.Operation, text: str) -> bool:
    return f" {places.mention(op, context.source)}\n" in f"{text}\n"


def _with_callees(op: ir.Operation) -> list[ir.Operation]:
    found, entered = ops.walk(op), set[ir.Operation]()
    for inner in found:  # the list grows as it is read
        if inner.name == "func.call" and (callee := ops.callee_of(inner)) not in entered:
            entered.add(callee)
            found += ops.walk(callee)
    return found


def _declaration(name: str, op: ir.Operation) -> str:
    if len(op.regions) or len(op.successors):
        return f"'{name}' may do anything; an op with regions or successors cannot be declared"
    example = f'declare("{name}", {_guess(op)})'
    if not op_models.is_unknown(op):
        return f"fix: say which memory '{name}' returns, as in {example}"
    return f"fix: '{name}' may do anything until you state its true effects, as in {example}"


def _meaning(name: str) -> str:
    example = f'declare("{name}", like="...")'
    other = "load a library that defines it" if name[0] == "@" else "only schedule it, with apply"
    return f"fix: to run it here, name an op of MLIR that does the same, with {example}; or {other}"


def _guess(op: ir.Operation) -> str:
    """The usual convention: the op reads its buffers, but for the last."""
    shaped = [number for number, value in enumerate(op.operands) if likes.is_shaped(value)]
    if any(map(ops.is_memref, op.results)):
        return f"view_of={shaped[0]}" if shaped else 'like="memref.alloc"'
    if _starts(op):
        return f'like="{likes.WAIT}"'
    if (likes.has_dma_operands(op, likes.START) or shaped[:2] == [0, 1]) and (waits := _waits(op)):
        return f'like="{likes.START}", wait="{op_models.name_of(waits[0])}"'
    if not shaped:
        return "pure=true"
    last, returned = op.operands[shaped[-1]], list(filter(ops.is_tensor, op.results))
    has_destination = len(shaped) > 1 and [r.type.shape for r in returned if ops.is_ranked(r)] == [
        last.type.shape if ops.is_ranked(last) else None
    ]
    if returned and not has_destination:
        is_static = all(ops.is_ranked(r) and r.type.has_static_shape for r in returned)
        return "pure=true" if is_static else f"pure=true, sizes_like={shaped[0]}"
    if not returned and len(op.results) and len(shaped) == 1:
        return f"reads={shaped}"
    role = "writes" if _is_first_use(op, last) else "updates"
    return f"reads={shaped[:-1]}, " * (len(shaped) > 1) + f"{role}={shaped[-1:]}"


def _waits(start: ir.Operation) -> list[ir.Operation]:
    """The ops that seem to await `start`: they take its token or its tag, and no data."""
    operands = list(start.operands)
    buffers = list(filter(ops.is_memref, operands))
    keys = [*start.results, *(buffers[2:] or operands[2:3])] if len(buffers) > 1 else []
    return [
        user
        for key in keys
        for user in ops.users(key)
        if user != start and op_models.is_foreign(user) and not len(user.results)
        if user.operands[0] == key and not any(map(likes.is_shaped, list(user.operands)[1:]))
    ]


def _starts(wait: ir.Operation) -> list[ir.Operation]:
    """The reverse of `_waits`."""
    keys = list(wait.operands)[:1]
    near = (op for key in keys for op in (ops.producer(key), *ops.users(key)) if op is not None)
    return [op for op in near if op_models.is_foreign(op) and wait in _waits(op)]


def _is_first_use(op: ir.Operation, value: ir.Value) -> bool:
    maker = ops.producer(effects.underlying(value))
    if maker is None or maker.name not in ops.ALLOCATIONS:
        return maker is not None and ops.is_uninitialized(maker)
    return op == min(effects.buffer_users(maker.result), key=ops.SOURCE_ORDER, default=None)
