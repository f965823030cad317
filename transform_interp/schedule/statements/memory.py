"""The `memory` statement, which declares a scratchpad."""

import re
from dataclasses import replace

from ...ir import spaces
from ...ir.marks import SHARED_SPACE
from ...language.kinds import Kind, Parameter
from ...program.memories import Memory
from ...support import limits
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.memories.declared import Memories
from ...transforms.rewriting.build import BUFFER_ALIGNMENT
from .declaration import statement

_MAX_ALIGNMENT = 1 << 20


@statement(
    "memory",
    Parameter("name", Kind.STRING),
    Parameter("space", Kind.INTEGER | Kind.STRING),
    Parameter("bytes", Kind.INTEGER),
    Parameter("align", Kind.INTEGER, optional=True),
)
def memory(
    context: TransformContext, name: str, space: int | str, bytes: int, align: int | None = None
) -> None:
    """Declares a [scratchpad](memories.md) of `bytes`, whose name can then be given as a `space`.

    `space` is a number, an attribute such as `"#npu.sram"`, or `"shared"`. When the schedule ends,
    every buffer in that space gets a constant offset in one arena, at a multiple of `align`, which
    defaults to 64. Buffers that are never live together share bytes. It refuses if they do not fit,
    or if the size of one has no constant bound.

    Handles: unchanged.

    ```sched
    memory("spm", space=1, bytes=256 * 1024, align=128)
    mm = match("linalg.matmul")
    i, j, k = tile(mm, [16, 64, 32])
    b = stage(mm, operand=1, at=k, space="spm")
    multibuffer(b, 2)                 # two slots of 8,192 bytes, and no allocation
    ```
    """
    align = BUFFER_ALIGNMENT if align is None else int(align)
    if not re.fullmatch(r"[A-Za-z_]\w{0,63}", name, re.ASCII):
        raise Refusal(f"a memory's name has letters, digits and underscores, unlike {name[:70]!r}")
    if not 1 <= bytes <= limits.BUFFER_BYTES:
        raise Refusal(f"'bytes' must be between 1 and {limits.BUFFER_BYTES:,}, not {bytes:,}")
    if not 1 <= align <= _MAX_ALIGNMENT or align & (align - 1):
        raise Refusal(f"'align' must be a power of two up to {_MAX_ALIGNMENT:,}, not {align:,}")
    new = Memory(name, _space(context, space), int(bytes), align, context.call.place)
    memories = context.state(Memories)
    for old in memories.values():
        if replace(old, place=new.place) != new and (old.name == name or old.space == new.space):
            same = "name" if old.name == name else "space"
            raise Refusal(f"memory '{old.name}', declared at {old.place}, has the same {same}")
    memories.setdefault(name, new)
    context.replay_on_resume()


def _space(context: TransformContext, given: int | str) -> int | str:
    if isinstance(given, str) and given != "shared" and not given.startswith("#"):
        cause = '\'space\' must be "shared", a number or an attribute such as "#npu.sram"'
        raise Refusal(f"{cause}, not {given[:40]!r}")
    space = spaces.written(spaces.attribute(SHARED_SPACE if given == "shared" else given))
    if space == 0:
        raise Refusal("space 0 is main memory, where the arguments are", fix="use another number")
    if context.target.has_launches and not spaces.is_shared(space):
        cause = f"the only scratchpad on {context.target.name} is a block's shared memory"
        raise Refusal(cause, fix='use space="shared"')
    return space
