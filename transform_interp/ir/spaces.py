"""Memory spaces, as a schedule writes them and as the IR holds them.

MLIR takes an attribute as a memory space only if it knows the attribute's dialect. So one such as
`#npu.sram` is held as the string "#npu.sram", and the quotes exist only inside this tool.
"""

import re

from mlir import ir

from ..support.errors import Refusal
from .marks import SHARED_SPACE

_QUOTED = re.compile(r'(, |memory_space = )"(#[A-Za-z_]\w*[.<](?:[^"\\]|\\22)*)"(?=[>,}])')
_FOREIGN = r"#\w+(?:\.[\w.]+(?:<[^<>\n]*>)?|<[^<>\n]*>)"
_UNQUOTED = re.compile(rf"(, *(?={_FOREIGN} *>)|memory_space *= *)({_FOREIGN})")
_MAX_NUMBER = 255
WORKGROUP = "#gpu.address_space<workgroup>"


def attribute(space: int | str) -> ir.Attribute | None:
    """The space with this number, or with this text. Space 0 is written as no attribute."""
    if isinstance(space, int):
        if not 0 <= space <= _MAX_NUMBER:
            raise Refusal(f"'space' must be between 0 and {_MAX_NUMBER}, not {space}")
        return ir.IntegerAttr.get(ir.IntegerType.get_signless(64), space) if space else None
    try:
        parsed = ir.Attribute.parse(space)
    except ir.MLIRError:
        raise Refusal(f"'space' is not a valid MLIR attribute: {space[:80]!r}") from None
    try:
        return ir.MemRefType.get([], ir.IndexType.get(), memory_space=parsed).memory_space
    except ir.MLIRError:
        return ir.StringAttr.get(str(parsed))


def written(space: ir.Attribute | None) -> int | str:
    """The reverse of `attribute`. Integers of different types are the same space."""
    if space is None or isinstance(space, ir.IntegerAttr):
        return 0 if space is None else space.value
    is_quoted = isinstance(space, ir.StringAttr) and space.value.startswith("#")
    return space.value if is_quoted else str(space)


def quoted(text: str) -> str:
    """The reverse of `unquoted`, for the text of a kernel that MLIR would otherwise reject."""

    def held(match: re.Match[str]) -> str:
        try:
            space = attribute(match[2])
        except Refusal:
            return match[0]
        return match[1] + str(space) if isinstance(space, ir.StringAttr) else match[0]

    return _UNQUOTED.sub(held, text)


def is_shared(space: int | str) -> bool:
    """Whether a GPU takes this space to be a block's shared memory."""
    return space in (SHARED_SPACE, WORKGROUP)


def unquoted(text: str) -> str:
    """The text of a module, with its spaces as the user's compiler reads them."""
    if '"#' not in text:
        return text

    def plain(match: re.Match[str]) -> str:
        is_space = match[1] != ", " or text[match.end()] == ">"
        return match[1] + match[2].replace("\\22", '"') if is_space else match[0]

    return _QUOTED.sub(plain, text)
