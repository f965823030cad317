"""Adds the declaration to write to each error that quotes a foreign op.

Any analysis may trip over such an op, so this goes by the ops that the error quotes, and no
refusal has to think of it.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from mlir import ir

from ...ir import likes, op_models, ops, places
from ...ir.structured import is_structured
from ...support.errors import KernelError, Refusal, ScheduleError
from ..context import TransformContext

_MAX_ADVISED = 3
_USUAL_MEANINGS = {2: likes.COPY, 3: "linalg.matmul"}  # by the number of buffers


@contextmanager
def suggesting_declarations(context: TransformContext) -> Iterator[None]:
    """For errors while a schedule is applied."""
    try:
        yield
    except ScheduleError as error:
        if not error.cause.startswith("declare:"):
            error.notes += tuple(_declarations(context, str(error)))
        raise
    except Refusal as refusal:
        quoted = [] if refusal.op is None else [context.quote(refusal.op)]
        refusal.notes += _declarations(context, "\n".join([refusal.cause, *quoted, *refusal.notes]))
        raise


@contextmanager
def suggesting_meanings(context: TransformContext) -> Iterator[None]:
    """For errors while code is generated. By then the ops are lowered, so it looks beforehand."""
    lacking = {op_models.name_of(op): op for op in ops.walk(context.module)}
    fixes = {name: _meaning(name, op) for name, op in lacking.items() if op_models.is_foreign(op)}

    def advice(text: str) -> list[str]:
        words = text.partition("\n")[0].replace("'", " ").split()
        return [fix for name, fix in fixes.items() if name.removeprefix("@") in words][:1]

    try:
        yield
    except KernelError as error:
        error.args = ("\n".join([str(error), *advice(str(error))]),)
        raise
    except Refusal as refusal:
        refusal.notes += advice(refusal.cause)
        raise


def _declarations(context: TransformContext, text: str) -> list[str]:
    unknown: dict[str, ir.Operation] = {}
    everything = ops.walk(context.module)
    for op in everything if any(map(op_models.is_unknown, everything)) else ():
        may_hide = "effects" in text and (is_structured(op) or op.name == "func.call")
        if (may_hide or op_models.is_unknown(op)) and _is_quoted(context, op, text):
            for inner in filter(op_models.is_unknown, _with_callees(op)):
                unknown.setdefault(op_models.name_of(inner), inner)
    return [_declaration(name, op) for name, op in list(unknown.items())[:_MAX_ADVISED]]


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
    return f"fix: '{name}' may do anything until you state its true effects, as in {example}"


def _meaning(name: str, op: ir.Operation) -> str:
    buffers = sum(map(likes.is_shaped, op.operands))
    example = f'declare("{name}", like="{_USUAL_MEANINGS.get(buffers, "...")}")'
    other = "load a library that defines it" if name[0] == "@" else "only schedule it, with apply"
    return f"fix: to run it here, name the op that it is like, as in {example}; or {other}"


def _guess(op: ir.Operation) -> str:
    """The usual convention: the op reads its buffers, but for the last."""
    shaped = [number for number, value in enumerate(op.operands) if likes.is_shaped(value)]
    if any(map(ops.is_memref, op.results)):
        return f"view_of={shaped[0]}" if shaped else 'like="memref.alloc"'
    if not shaped:
        return "pure=true"
    returned = [result.type for result in op.results if ops.is_tensor(result)]
    last = op.operands[shaped[-1]]
    if ops.is_tensor(last) and (returned != [last.type] or len(shaped) == 1):
        return f"reads={shaped}"
    return f"reads={shaped[:-1]}, " * (len(shaped) > 1) + f"updates={shaped[-1:]}"
