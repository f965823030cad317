"""Suggests the declaration to write, in an error that quotes an op with no model."""

from mlir import ir

from ...ir import likes, op_models, ops
from ...ir.structured import is_structured


def declaration_advice(op: ir.Operation) -> str:
    """A line to follow the op's quote, or "". It also looks in the body of a linalg op."""
    candidates = ops.walk(op) if is_structured(op) else [op]
    unknown = next(filter(op_models.is_unknown, candidates), None)
    if unknown is None:
        return ""
    name = op_models.name_of(unknown)
    example = f'declare("{name}", {_guess(unknown)})'
    return f"\nfix: say first what '{name}' does, with its true effects, as in {example}"


def meaning_advice(op: ir.Operation) -> str:
    """A line for the error that there is no code for the op, or ""."""
    if not op_models.is_foreign(op):
        return ""
    example = f'declare("{op.name}", like="...")'
    return f"\nfix: to run it here, name an op that does the same, with {example}; or use apply"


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
