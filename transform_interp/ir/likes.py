"""What an op does to its operands if it is declared to be `like` an upstream op."""

from dataclasses import replace

from mlir import ir

from ..program.op_model import OpModel
from . import ops

COPY, START, WAIT, FREE = "memref.copy", "memref.dma_start", "memref.dma_wait", "memref.dealloc"
GENERIC = "linalg.generic"
# These stand in the IR as the upstream op itself while a schedule runs (`foreign/allocations.py`).
ALLOCATORS = (*ops.ALLOCATIONS, FREE)
ELEMENTWISE = ("arith.", "math.", "complex.", "index.")
# What these compute is in a region, which a foreign op does not have.
WITH_BODIES = (GENERIC, "linalg.map", "linalg.reduce")
_UNSTRUCTURED = "index yield softmax pack unpack"
# Any other named linalg op accumulates into its output.
_OVERWRITING = (
    "copy fill fill_rng_2d transpose broadcast elementwise select exp log abs ceil floor negf "
    "reciprocal round sqrt rsqrt square tanh erf add sub mul div div_unsigned max min powf"
)


def is_named_linalg(name: str) -> bool:
    dialect, _, rest = name.partition(".")
    is_other = name in WITH_BODIES or rest in _UNSTRUCTURED.split() or rest.startswith("winograd")
    return dialect == "linalg" and not is_other


def is_shaped(value: ir.Value) -> bool:
    return ops.is_memref(value) or ops.is_tensor(value)


def has_dma_operands(op: ir.Operation, like: str) -> bool:
    """Whether the op has the very operands of `START` or `WAIT`, and not just whole buffers."""
    ranks = [value.type.rank for value in op.operands if ops.is_ranked(value)]
    indices = ["i" * rank for rank in ranks]
    given = "".join("m" if ops.is_memref(value) else "i" for value in op.operands)
    if len(op.results) or len(ranks) != (3 if like == START else 1):
        return False
    form = "m{}m{}im{}".format(*indices) if like == START else f"m{indices[0]}i"
    return given == form or (like == START and given == f"{form}ii")


def data_operands(model: OpModel, op: ir.Operation) -> list[ir.Value]:
    """The operands that the op shares with the one that it is like: all before a start's tag."""
    return list(op.operands)[: model.tag if model.asynchronous else None]


def with_effects(model: OpModel, op: ir.Operation, known: OpModel | None) -> OpModel:
    """`model`, with the effects that its `like` implies. `known` is the built-in model of that."""
    like = model.like or ""
    if like == WAIT:
        return replace(model, tag=model.tag or 0)
    if like == START:
        if has_dma_operands(op, START):
            return replace(model, asynchronous=True)
        tag = None if len(op.results) else 2
        return replace(model, like=COPY, reads=(0,), writes=(1,), asynchronous=True, tag=tag)
    operands = data_operands(model, op)
    shaped = tuple(number for number, value in enumerate(operands) if is_shaped(value))
    if is_named_linalg(like):
        inputs, output = tuple(n for n in shaped if n != len(operands) - 1), (len(operands) - 1,)
        if like.removeprefix("linalg.") in _OVERWRITING.split():
            return replace(model, reads=inputs, writes=output)
        return replace(model, reads=inputs, updates=output)
    if known is None:  # a generic, whose model has its effects already
        return model
    if known.accessed and like != COPY and known.view_of is None:  # a store writes only a part
        return replace(model, reads=known.reads, updates=known.writes + known.updates)
    if known.accessed or known.view_of is not None:
        return replace(model, reads=known.reads, writes=known.writes, view_of=known.view_of)
    sized = next(iter(shaped), None) if like.startswith(ELEMENTWISE) and len(op.results) else None
    return replace(model, pure=True, sizes_like=sized)
