"""Panel and transposed storage for staged buffers.

A staged buffer keeps its plain shape while the schedule runs, so statements need not know how it
is stored. At the end, the real storage replaces it and each access is redirected. With
`block=[0, 32]`, the columns are cut into contiguous panels of 32:

    memref.load %plain[%i, %j] : memref<512x128xf32>
    ->  memref.load %stored[%j / 32, %i, %j % 32] : memref<4x512x32xf32>
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import arith, memref, vector

from ...analysis import effects
from ...analysis.bounds import alignment, at_most
from ...analysis.linear import Linear, linear, size_of, sizes_of
from ...analysis.windows import Window, window_of
from ...ir import likes, op_models, ops
from ...ir.handles import Tracker
from ...ir.structured import Structured, is_structured
from ...support.errors import Place, Refused
from ..pipelining.ring import Ring
from ..rewriting import build, generics, tiling
from ..rewriting.scalars import scalarize

_ROWS_AT_ONCE = 8  # as many streams as a hardware prefetcher follows well
_TRANSFERS = ("vector.transfer_read", "vector.transfer_write")
_ACCESSES = ("memref.copy", "memref.load", "memref.store", "memref.dealloc", *_TRANSFERS)


@dataclass(frozen=True)
class Layout:
    """Marks a buffer that is stored in panels of size `block` (0: whole axis), axes in `order`."""

    block: tuple[int, ...]
    order: tuple[int, ...]
    place: Place

    @property
    def panel_axes(self) -> list[int]:
        """The axes that are cut into panels. The storage has these axes, then all of `order`."""
        return [axis for axis in self.order if self.block[axis]]


def materialize_layouts(tracker: Tracker, quote: Callable[[ir.Operation], str]) -> None:
    for allocation, layout in tracker.noted(Layout):
        slots = [op for op in ops.users(allocation.result) if op.name == "memref.view"]
        ring = tracker.fact(allocation, Ring)
        for holder in slots if ring and ring.depth > 1 else [allocation]:
            if (user := _unsupported_user(holder.result, layout.block)) is not None:
                cause = "stage: a buffer that is stored with 'block' or 'order' cannot be used by "
                fix = "fix: leave out 'block' and 'order', or stage after what made this op"
                raise Refused(cause + user.name, layout.place, [quote(user), fix])
            with holder.location:
                _Storage(tracker, holder, layout).replace_plain()


def _unsupported_user(buffer: ir.Value, block: tuple[int, ...]) -> ir.Operation | None:
    """A user of `buffer` whose accesses cannot be redirected to other storage, if there is one."""
    for view in effects.views_of(buffer):
        if not ops.is_ranked(view) or window_of(view).base != buffer:
            return ops.producer(view)
    users = effects.buffer_users(buffer)
    others = (op for op in users if not is_structured(op) and op.name not in _ACCESSES)
    return next((op for op in others if not _takes_a_panel(op, buffer, block)), None)


def _takes_a_panel(op: ir.Operation, buffer: ir.Value, block: tuple[int, ...]) -> bool:
    """Whether the op is like a linalg op, so takes any strides, and stays within one panel."""
    model = op_models.added(op)
    if model is None or not (model.like or "").startswith(("linalg.", likes.COPY)):
        return False
    for operand in filter(ops.is_ranked, op.operands):
        if (window := window_of(operand)).base != buffer:
            continue
        if not all(map(_in_one_panel, window.offsets, window.sizes, block)):
            return False
        if op.name == "func.call" and not _has_any_strides(operand):
            return False
    return True


def _has_any_strides(view: ir.Value) -> bool:
    strides, offset = view.type.get_strides_and_offset()
    return {*strides, offset} == {build.DYNAMIC}


class _Storage:
    def __init__(self, tracker: Tracker, holder: ir.Operation, layout: Layout) -> None:
        self.tracker, self.layout = tracker, layout
        self.plain, block = holder.result, layout.block
        with ir.InsertionPoint(holder):
            sizes = sizes_of(self.plain)
            shape = [build.quotient(sizes[axis], block[axis]) for axis in layout.panel_axes]
            shape += [Linear(block[axis]) if block[axis] else sizes[axis] for axis in layout.order]
            element, space = self.plain.type.element_type, self.plain.type.memory_space
            if holder.name == "memref.view":
                static, dynamic = build.split_mixed(shape)
                type_ = ir.MemRefType.get(static, element, memory_space=space)
                self.stored = memref.view(type_, holder.operands[0], holder.operands[1], dynamic)
            else:
                self.stored = build.allocate(shape, element, space).result

    def replace_plain(self) -> None:
        for op in effects.buffer_users(self.plain):
            with ir.InsertionPoint(op):
                self._rewrite(op)
        for view in reversed(effects.views_of(self.plain)):
            for user in ops.users(view):
                with ir.InsertionPoint(user):
                    size = size_of(view, ops.constant(user.operands[1]) or 0)
                    user.result.replace_all_uses_with(build.index(size))
                self.tracker.erase(user)
            successors = [ops.producer(self.stored)] if view == self.plain else []
            self.tracker.replace(ops.producer(view), successors)

    def _window(self, value: ir.Value) -> Window | None:
        window = window_of(value) if ops.is_memref(value) and ops.is_ranked(value) else None
        return window if window is not None and window.base == self.plain else None

    def _rewrite(self, op: ir.Operation) -> None:
        if op.name == "memref.copy":
            copy = build.copy(*op.operands)
            self.tracker.replace(op, [copy])
            op = copy
        if is_structured(op):
            self._structured(op)
        elif op.name == "memref.dealloc":  # another compiler's passes placed it
            op.operands[0] = self.stored
        elif op_models.added(op) is not None:
            for number, operand in enumerate(list(op.operands)):
                if window := self._window(operand):
                    view, is_call = self._panel_view(window), op.name == "func.call"
                    op.operands[number] = build.cast(view, operand.type) if is_call else view
        elif op.name == "memref.load":
            load = memref.load(self.stored, self._indices(self._offsets(op, 0)))
            generics.supersede(self.tracker, op, [load])
        elif op.name == "memref.store":
            memref.StoreOp(op.operands[0], self.stored, self._indices(self._offsets(op, 1)))
            self.tracker.erase(op)
        else:
            self._transfer(op)

    def _offsets(self, op: ir.Operation, first: int) -> list[Linear]:
        """The plain buffer's indices for an access whose memref is operand `first`."""
        view = op.operands[first]
        at = [linear(op.operands[first + 1 + axis]) for axis in range(view.type.rank)]
        return window_of(view).narrowed(at, at).offsets

    def _indices(self, offsets: list[Linear]) -> list[ir.Value]:
        parts = [_locate(offset, block) for offset, block in zip(offsets, self.layout.block)]
        located = [parts[a][0] for a in self.layout.panel_axes] + [
            parts[a][1] for a in self.layout.order
        ]
        return [build.index(index) for index in located]

    def _structured(self, op: ir.Operation) -> None:
        """Tiles the op until each of its operands lies within one panel."""
        self._tile_copy_by_rows(op)
        for number in range(len(op.operands)):
            for axis, block in enumerate(self.layout.block):
                window = self._window(op.operands[number])
                if window and not _in_one_panel(window.offsets[axis], window.sizes[axis], block):
                    step = math.gcd(alignment(window.offsets[axis]), block)
                    if not _split(op, number, window.kept.index(axis), step):
                        self._scalarize(op)
                        return
        for number, operand in enumerate(list(op.operands)):
            if window := self._window(operand):
                with ir.InsertionPoint(op):
                    op.operands[number] = self._panel_view(window)

    def _tile_copy_by_rows(self, op: ir.Operation) -> None:
        """Tiles a copy by rows. Panel by panel, it would use one cache line of each source row."""
        window = self._window(op.operands[1]) if op.name == "linalg.copy" else None
        if window is not None and len(window.kept) > 1:
            *_, rows, last = window.kept
            block = self.layout.block
            crosses = not _in_one_panel(window.offsets[last], window.sizes[last], block[last])
            if crosses and not block[rows] and not at_most(window.sizes[rows], _ROWS_AT_ONCE):
                tiling.tile_dimension(op, len(window.kept) - 2, _ROWS_AT_ONCE)

    def _scalarize(self, op: ir.Operation) -> None:
        for access in effects.accesses(scalarize(self.tracker, op)):
            if access.buffer is not None and self._window(access.buffer):
                with ir.InsertionPoint(access.op):
                    self._rewrite(access.op)

    def _panel_view(self, window: Window) -> ir.Value:
        panel_axes, order = self.layout.panel_axes, self.layout.order
        sizes = [Linear(1)] * len(panel_axes) + [window.sizes[axis] for axis in order]
        stored_order = [axis for axis in order if axis in window.kept]
        kept = [len(panel_axes) + order.index(axis) for axis in stored_order]
        view = build.slice_of(self.stored, self._indices(window.offsets), sizes, kept)
        return build.transpose(view, [stored_order.index(axis) for axis in window.kept])

    def _transfer(self, op: ir.Operation) -> None:
        """Redirects a vector read or write, in several pieces if the vector crosses panels."""
        writes = op.name == "vector.transfer_write"
        view, type_ = op.operands[writes], (op.operands[0] if writes else op.result).type
        trailing = list(op.operands)[writes + 1 + view.type.rank :]
        mask = next((value for value in trailing if isinstance(value.type, ir.VectorType)), None)
        offsets, (lanes,) = self._offsets(op, writes), type_.shape
        axis = window_of(view).kept[op.attributes["permutation_map"].value.results[0].position]
        block, width = self.layout.block[axis], lanes
        if not _in_one_panel(offsets[axis], Linear(lanes), block):
            width = math.gcd(alignment(offsets[axis]), block)
        along = len(self.layout.panel_axes) + self.layout.order.index(axis)
        map_ = generics.projection(self.stored.type.rank, [along])
        whole = op.operands[0] if writes else vector.broadcast(type_, trailing[0])
        for start in range(0, lanes, width):
            count = min(width, lanes - start)
            at = self._indices([o + start * (a == axis) for a, o in enumerate(offsets)])
            part_mask = None if mask is None else _piece(mask, start, count)
            if writes:
                part = _piece(whole, start, count)
                vector.TransferWriteOp(None, part, self.stored, at, map_, [True], mask=part_mask)
                continue
            part_type = ir.VectorType.get([count], type_.element_type)
            part = vector.transfer_read(
                part_type, self.stored, at, map_, trailing[0], [True], mask=part_mask
            )
            whole = vector.insert_strided_slice(part, whole, [start], [1])
        generics.supersede(self.tracker, op, [whole])


def _piece(whole: ir.Value, start: int, count: int) -> ir.Value:
    type_ = ir.VectorType.get([count], whole.type.element_type)
    return vector.extract_strided_slice(type_, whole, [start], [count], [1])


def _split(op: ir.Operation, operand: int, axis: int, step: int) -> bool:
    """Tiles so that an axis of an operand is at most `step` long. Returns whether it could."""
    linalg = Structured(op)
    dimension = linalg.subscripts[operand][axis].dimension
    if dimension is None or tiling.unsliceable_operand(linalg, dimension) is not None:
        return False
    if not linalg.commutes and not tiling.keeps_reduction_order(linalg, [(dimension, step)]):
        return False
    tiling.tile_dimension(op, dimension, step)
    return True


def _aligned_part(offset: Linear, block: int) -> Linear:
    terms = {a: c for a, c in offset.terms.items() if alignment(Linear(0, {a: c})) % block == 0}
    return Linear(offset.offset - offset.offset % block, terms)


def _in_one_panel(offset: Linear, size: Linear, block: int) -> bool:
    if not block or at_most(size, math.gcd(alignment(offset), block)):
        return True
    within = offset - _aligned_part(offset, block)
    return at_most(Linear(), within) and at_most(within + size, block)


def _locate(offset: Linear, block: int) -> tuple[Linear, Linear]:
    """The panel that holds `offset`, and the position in it."""
    if not block:
        return Linear(), offset
    aligned = _aligned_part(offset, block)
    within = offset - aligned
    if at_most(Linear(), within) and at_most(within, block - 1):
        return build.quotient(aligned, block), within
    panel = build.quotient(offset, block)
    return panel, linear(arith.remui(build.index(offset), build.constant(block)))
