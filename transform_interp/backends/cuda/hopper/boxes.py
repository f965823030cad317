"""Decides whether TMA can move a tile of a global buffer, and describes the transfer.

TMA always moves a box of one shape. Where the box passes the end of its tensor map, a load gives
zeros and a store writes nothing. So a tile must be the whole box, cut off only at ends that are
the same throughout the launch:

    a[i : i + min(128, m - i), k : k + min(64, n - k)]   ->   a box of 128 x 64 in a map of m x n
"""

from dataclasses import dataclass, replace

from mlir import ir

from ....analysis import effects
from ....analysis.bounds import alignment, at_most, loop_of_induction, minimum_terms
from ....analysis.linear import Linear, linear, size_of
from ....analysis.windows import Window, window_of
from ....ir import ops, places
from ....ir.reshapes import MEMREF_RESHAPES
from ...gpu.bounds_checks import needs_guards
from ...gpu.copies import COPIES
from ...gpu.emitter import CHUNK_BYTES
from ...gpu.integers import Int
from ...gpu.nests import max_trip_count
from ...gpu.storage import SHARED_ALIGNMENT, Storage
from ...gpu.values import Values

_MAX_RANK, _MAX_BOX_SIZE = 5, 256
_ELEMENT_BYTES = (1, 2, 4, 8)
_WHOLE_VIEWS = (*MEMREF_RESHAPES, "memref.cast", "memref.assume_alignment")


class NotByTma(Exception):
    """Says why the threads must move a tile themselves."""


@dataclass(frozen=True)
class Tile:
    """A `window` of a global buffer, whose axes each stop at the least of their `ends`."""

    window: Window
    ends: list[list[Linear]]

    def box(self, shape: list[int]) -> tuple[int, ...]:
        """A box of `shape` in the tile's axes, given in those of the buffer."""
        sizes = dict(zip(self.window.kept, shape))
        return tuple(sizes.get(axis, 1) for axis in range(len(self.ends)))


@dataclass(frozen=True)
class Load:
    """A copy of `tile` into a buffer of `shape`, as a box for each `width` columns."""

    tile: Tile
    shape: list[int]
    width: int
    is_swizzled: bool


def global_tile(view: ir.Value, shape: list[int], launch: ir.Operation) -> Tile:
    """The tile that `view` is, where a whole one has `shape`. May raise `NotByTma`."""
    window = window_of(view)
    window = replace(window, offsets=list(map(_without_single_iterations, window.offsets)))
    base, size = window.base, ops.element_bytes(view.type.element_type) or 0
    is_whole = all(op.name in _WHOLE_VIEWS for op, _ in effects.view_chain(base))
    if not is_whole or not ops.has_plain_layout(base) or ops.defined_inside(base, launch):
        raise NotByTma("the tile is not a dense slice of a row-major buffer in global memory")
    if size not in _ELEMENT_BYTES or base.type.rank > _MAX_RANK:
        raise NotByTma(f"TMA takes up to {_MAX_RANK} axes, and elements of 1, 2, 4 or 8 bytes")
    if window.kept[-1:] != [base.type.rank - 1]:
        raise NotByTma("the tile's rows are not contiguous")
    row = size_of(base, base.type.rank - 1).constant
    if base.type.rank > 1 and row is not None and row * size % CHUNK_BYTES:
        raise NotByTma(f"rows are {row * size} bytes apart, which is no multiple of {CHUNK_BYTES}")
    if alignment(window.offsets[-1]) * size % CHUNK_BYTES:
        raise NotByTma(f"a tile's rows may not begin at a multiple of {CHUNK_BYTES} bytes")
    whole = dict(zip(window.kept, shape))
    ends = [_ends(window, axis, whole.get(axis, 1), launch) for axis in range(base.type.rank)]
    return Tile(window, ends)


def _without_single_iterations(sum_: Linear) -> Linear:
    """Replaces the counter of each loop that has at most one iteration by its first value."""
    for atom in list(sum_.terms):
        if (loop := loop_of_induction(atom)) and max_trip_count(loop) == 1:
            sum_ = sum_.replace(atom, linear(loop.lower))
    return sum_


def _ends(window: Window, axis: int, whole: int, launch: ir.Operation) -> list[Linear]:
    ends = [size_of(window.base, axis)]
    size = window.sizes[axis]
    makers = (ops.producer(atom.value, "affine.min") for atom in size.terms)
    # A tile is never empty. In a stage that runs ahead, only the stage's guard shows that.
    is_tile = all(op is not None and places.is_built_by_statement(op) for op in makers)
    for limit in minimum_terms(size, launch):
        is_positive = (is_tile and len(size.terms) == 1) or at_most(Linear(1), limit)
        is_positive_multiple = is_positive and alignment(limit) % whole == 0
        if is_positive_multiple or at_most(Linear(whole), limit):
            continue
        if (end := _without_single_iterations(limit + window.offsets[axis])).varies_in(launch):
            raise NotByTma(f"a tile inside the buffer may be shorter than {whole} in axis {axis}")
        ends += [end] * (end not in ends)
    return ends


def load_of(op: ir.Operation, launch: ir.Operation, layout: dict[ir.Operation, Storage]) -> Load:
    """How TMA carries out the op. May raise `NotByTma`."""
    if op.name not in COPIES or len({v.type.element_type for v in op.operands}) > 1:
        raise NotByTma(f"it is filled by {op.name}, which is not a plain copy")
    source, destination = op.operands
    slot, buffer = window_of(destination), effects.underlying(destination)
    storage = layout.get(ops.producer(buffer))
    if storage is None or storage.first_byte is None:
        raise NotByTma("the destination is not in shared memory")
    if needs_guards(op):
        raise NotByTma("the copy's bounds are tested at run time")
    if effects.underlying(source) in written_roots(launch):
        raise NotByTma("the launch also writes the source")
    if not all(_fills_slot(user) for user in effects.buffer_users(buffer) if _writes(user, buffer)):
        raise NotByTma("TMA overwrites a whole slot, but this one is filled in parts or updated")
    stored = storage.padded or list(slot.base.type.shape)
    shape = [stored[axis] for axis in slot.kept]
    width, size = shape[-1], ops.element_bytes(storage.element) or 1
    if storage.panel is not None:
        width = storage.panel[1]
    elif storage.padded is not None or width * size % CHUNK_BYTES or _slots_misalign(buffer):
        cause = f"a slot's rows must have a multiple of {CHUNK_BYTES} bytes"
        raise NotByTma(f"{cause}, and the slot a multiple of {SHARED_ALIGNMENT}")
    if max(width, *shape[:-1], 1) > _MAX_BOX_SIZE:
        raise NotByTma(f"TMA moves at most {_MAX_BOX_SIZE} elements along each axis")
    return Load(global_tile(source, shape, launch), shape, width, storage.panel is not None)


def written_roots(op: ir.Operation) -> set[ir.Value]:
    writes = (a for a in effects.accesses(op) if a.writes and a.op.name != "memref.dealloc")
    return {effects.underlying(access.buffer) for access in writes if access.buffer is not None}


def _writes(op: ir.Operation, buffer: ir.Value) -> bool:
    return buffer in written_roots(op)


def _fills_slot(op: ir.Operation) -> bool:
    """Whether the op is a copy to the beginning of a slot, with no axis of the slot left out."""
    if op.name not in COPIES:
        return False
    slot = window_of(op.operands[1])
    type_, is_slot = slot.base.type, ops.producer(slot.base, "memref.view", *ops.ALLOCATIONS)
    dropped = [size for axis, size in enumerate(type_.shape) if axis not in slot.kept]
    is_plain = is_slot is not None and type_.has_static_shape and ops.has_plain_layout(slot.base)
    at_start = all(offset == Linear() for offset in slot.offsets)
    return is_plain and at_start and set(dropped) <= {1} and bool(slot.kept)


def _slots_misalign(ring: ir.Value) -> bool:
    shifts = (op.operands[1] for op in ops.users(ring) if op.name == "memref.view")
    return any(alignment(linear(shift)) % SHARED_ALIGNMENT for shift in shifts)


def corner_of(values: Values, window: Window) -> list[Int]:
    """Emits where the window begins along each axis of its buffer."""

    def term(value: ir.Value, axis: int | None) -> Int:
        return values.index(value) if axis is None else values.view(value).sizes[axis]

    return [
        sum((term(a.value, a.axis) * c for a, c in offset.terms.items()), Int(offset.offset))
        for offset in window.offsets
    ]
