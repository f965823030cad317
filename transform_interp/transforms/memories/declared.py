"""The memories that a schedule has declared, and the buffers in them."""

import re
from dataclasses import dataclass

from mlir import ir

from ...ir import ops, places, spaces
from ...ir.marks import SHARED_SPACE
from ...program.memories import Memory
from ...support.errors import Place, Refusal, suggestion
from ..context import TransformContext
from ..rewriting import build


class Memories(dict[str, Memory]):
    """By name, in `context.state`."""


@dataclass(frozen=True)
class Placed:
    """Marks a buffer that the `place` statement put in a memory."""

    name: str
    place: Place


def space_named(context: TransformContext, space: int | str) -> ir.Attribute | None:
    """The space for a statement's argument: a number, an attribute, "shared" or a memory's name."""
    memories = context.state(Memories)
    if isinstance(space, int) or space.startswith("#"):
        return spaces.attribute(space)
    if space in memories:
        return spaces.attribute(memories[space].space)
    if space == "shared":
        return spaces.attribute(SHARED_SPACE)
    cause = "'space' must be \"shared\", a number, an attribute or a memory's name"
    fix = f'declare it first, as in memory("{space[:40]}", space=1, bytes=65536)'
    raise Refusal(f'{cause}, not "{space[:40]}"{suggestion(space, memories)}', fix=fix)


def memory_of(context: TransformContext, type_: ir.Type) -> Memory | None:
    """The declared memory that a memref of this type is in."""
    declared = context.state(Memories).values()
    return next((m for m in declared if m.space == spaces.written(type_.memory_space)), None)


def allocations_in(context: TransformContext, memory: Memory) -> list[ir.Operation]:
    allocations = (op for op in ops.walk(context.module) if op.name in ops.ALLOCATIONS)
    return [op for op in allocations if memory_of(context, op.result.type) == memory]


def alignment_of(context: TransformContext, allocation: ir.Operation) -> int:
    """What the buffer's memory, its allocation and its elements ask for, whichever is most."""
    type_, usual = allocation.result.type, build.BUFFER_ALIGNMENT
    stated = allocation.attributes["alignment"].value if "alignment" in allocation.attributes else 0
    if (memory := memory_of(context, type_)) is not None and not context.target.has_launches:
        if stated == usual and places.is_built_by_statement(allocation):
            stated = 0
        usual = memory.align
    # LLVM takes an element, which may be a long vector, to be aligned to its size.
    size = ops.element_bytes(type_.element_type) or 1
    return max(usual, stated, size & -size)


def assigned_name(call: Place) -> str | None:
    """The variable to which the schedule assigns the result of the call at this place."""
    assignment = re.search(r"(\w+)\s*=\s*$", call.text[: call.column - 1])
    return assignment[1] if assignment else None
