"""The layout in which TMA writes a matrix to shared memory, and `wgmma` reads it.

The matrix is cut into panels of whole columns, 32, 64 or 128 bytes wide. Each panel is stored
row-major and swizzled, and the next follows it. So a row of 128 f16 values has two halves:

    rows 0..63 of columns 0..63,  then rows 0..63 of columns 64..127

The hardware swizzles by the bits of the address, so a panel must begin at a multiple of 8 rows.
"""

import math

from mlir import ir

from ...analysis import effects
from ...analysis.bounds import alignment, constant_bound
from ...analysis.windows import window_of
from ...ir import marks, ops
from ...ir.structured import Structured
from .contraction import contraction_of, is_on_warpgroups, whole_fragments

PANEL_BYTES = 128  # at most
PANEL_ALIGNMENT = 8 * PANEL_BYTES
STORE_PANELS = 2  # for each warp, which fills one while TMA reads the other


def is_in_panels(buffers: list[ir.Value]) -> bool:
    """Whether `wgmma` reads these slots, or a stage that may use TMA writes them."""
    users = (user for buffer in buffers for user in effects.buffer_users(buffer))
    return any(is_on_warpgroups(user) or signalling_stage(user) for user in users)


def signalling_stage(op: ir.Operation) -> ir.Operation | None:
    """The stage around `op` that reports to an mbarrier, if there is one."""
    return next((outer for outer in ops.ancestors(op) if marks.SIGNALS in outer.attributes), None)


def panel_width(buffers: list[ir.Value], row_length: int) -> int:
    """The widest panel, in elements, for slots whose padded rows have this length.

    Where the rows run along m or n, a `wgmma` takes whole panels. Along k it may take a part.
    """
    element_bytes = ops.element_bytes(buffers[0].type.element_type) or 1
    width = math.gcd(row_length, PANEL_BYTES // element_bytes)
    for buffer in buffers:
        for linalg in map(Structured, filter(is_on_warpgroups, effects.buffer_users(buffer))):
            for operand, subscripts in zip(linalg.operands[:2], linalg.subscripts):
                window = window_of(operand)
                if window.base == buffer and subscripts[-1].dimension != contraction_of(linalg).k:
                    size = whole_fragments(constant_bound(window.sizes[-1]) or 0)
                    width = math.gcd(width, size, alignment(window.offsets[-1]))
    return width
