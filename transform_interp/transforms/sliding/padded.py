"""Lets a window slide over a padded input that is never made whole.

A fused pad is a new tensor in each iteration, which hides that its tiles overlap. So `unfuse_pad`
first makes it a slice of one pad before the loop. On buffers, that pad is a fill and a copy. Each
fetch from it then becomes fills of the border, and a copy from the pad's own source:

    fill p;  copy x -> p[1:n+1]
    for i:                            ->    for i:
        copy p[i+2:i+3] -> b[2:3]               fill the rows of b[2:3] that lie outside x
                                                copy the others from x[i+1:i+2]
"""

from collections.abc import Sequence
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import tensor

from ...analysis import effects
from ...analysis.bounds import as_min_or_max, at_most, equal, invariant_bound
from ...analysis.linear import Linear, linear, sizes_of
from ...analysis.windows import Window, window_of
from ...ir import ops
from ...ir.slices import Slice, padding
from ...ir.structured import Structured, is_structured
from ...support.errors import Refusal
from ..context import TransformContext
from ..pipelining.ring import release_if_unused
from ..rewriting import build
from .fetches import Fetch, hoist_invariants, write_of_source
from .kept_rows import clamped


@dataclass(frozen=True)
class _Axis:
    """The pad before the loop takes `length` elements from `start` on, and adds `low` and `high`.
    A tile has `size` elements. If it moves, it begins `shift` after the source's first."""

    start: Linear
    length: Linear
    low: Linear
    high: Linear
    shift: Linear | None
    size: Linear


def unfuse_pad(context: TransformContext, tile: ir.Operation, loop: ir.Operation) -> None:
    """Undoes `fuse` for a tile of a pad."""
    nearby = (op for sibling in ops.children(loop.block) for op in ops.walk(sibling))
    clones = [op for op in nearby if op.name == tile.name and op.location == tile.location]
    quote = context.quote(tile)
    if len(clones) > 1 or not _unfuse(context, tile, loop):
        cause = "the pad's tiles are not as fuse leaves them, so their overlap is not known"
        fix = "stage before peel and unroll, and do not fuse what computes the pad's source"
        raise Refusal(cause, quote, fix=fix)


def _unfuse(context: TransformContext, tile: ir.Operation, loop: ir.Operation) -> bool:
    part = Slice.of(tile.operands[0])
    if part is None or not part.is_dense or len(part.kept) != len(part.sizes):
        return False
    captured = [v for op in ops.children(ops.body(tile)) for v in ops.captured(op)]
    outside = [part.whole, *(v for v in captured if not ops.defined_inside(v, tile))]
    has_indices = any(map(ops.uses, ops.body(tile).arguments))
    if has_indices or any(ops.defined_inside(value, loop) for value in outside):
        return False
    hoist_invariants(context, loop)
    part = Slice(part.op)
    per_axis = zip(part.offsets, part.sizes, *padding(tile), sizes_of(part.whole))
    found = [_whole_axis(loop, *map(linear, numbers)) for numbers in per_axis]
    if len(axes := list(filter(None, found))) < len(found):
        return False
    with ir.InsertionPoint(loop):
        lows, highs = [clamped(a.low) for a in axes], [clamped(a.high) for a in axes]
        source = build.slice_of(part.whole, [a.start for a in axes], [a.length for a in axes])
        static, dynamic = zip(build.split_mixed(lows), build.split_mixed(highs))
        triples = zip(static[0], source.type.shape, static[1])
        shape = [build.DYNAMIC if build.DYNAMIC in each else sum(each) for each in triples]
        type_ = build.with_shape(source.type, shape)
        whole = tensor.PadOp(type_, source, *dynamic, *static).operation
        ops.body(tile).append_to(whole.regions[0])
    with ir.InsertionPoint(tile):
        offsets = [Linear() if a.shift is None else a.shift + low for a, low in zip(axes, lows)]
        window = build.slice_of(whole.result, offsets, [a.size for a in axes])
        tile.result.replace_all_uses_with(build.cast(window, tile.result.type))
    context.tracker.replace(tile, [whole])
    if ops.is_unused(part.op):
        context.tracker.erase(part.op)
    return True


def _whole_axis(
    loop: ir.Operation, start: Linear, length: Linear, low: Linear, high: Linear, extent: Linear
) -> _Axis | None:
    """For tiles that pad `length` of the source's `extent` elements, from `start` on."""
    size = low + length + high
    if not any(number.varies_in(loop) for number in (start, length, low, high)):
        return _Axis(start, length, low, high, None, size)
    if (shift := _unclamped(start, extent)) is None:
        return None
    if _unclamped(low, size) != shift * -1 or _unclamped(start + length, extent) != shift + size:
        return None
    before, after = invariant_bound(shift * -1, loop), invariant_bound(shift + size - extent, loop)
    if before is None or after is None or extent.varies_in(loop):
        return None
    return _Axis(Linear(), extent, before, after, shift, size)


def _unclamped(value: Linear, limit: Linear) -> Linear | None:
    """The `n` of `max(min(n, limit), 0)`."""
    for kind, bound in (("max", Linear()), ("min", limit)):
        atom = next(iter(value.terms), None)
        op = ops.producer(atom.value) if atom and value == Linear(0, {atom: 1}) else None
        found, compared = (op and as_min_or_max(op)) or ("", [])
        if found != kind or len(compared) != 2 or compared[0] is None or compared[1] is None:
            return None
        if not equal(compared[1], bound):
            return None
        value = compared[0]
    return value


@dataclass(frozen=True)
class Padded:
    """A buffer that `fill` sets to `filler`, and into whose `inside` `insert` copies a source."""

    fill: ir.Operation
    filler: ir.Value
    insert: ir.Operation
    inside: Window

    def copy(self, offsets: list[Linear], strides: list[int], target: ir.Value) -> ir.Operation:
        """Gives `target` the padded buffer's elements at these offsets and strides."""
        source_offsets, starts, sizes = [], [Linear()] * len(offsets), sizes_of(target)
        for axis, (offset, stride, size) in enumerate(zip(offsets, strides, list(sizes))):
            shift, extent = offset - self.inside.offsets[axis], self.inside.sizes[axis]
            start, end = (_steps_until(n - shift, stride, size) for n in (Linear(), extent))
            for first, count in ((Linear(), start), (end, size - end)):
                if not at_most(count, 0):
                    starts[axis], sizes[axis] = first, count
                    build.fill(self.filler, build.slice_of(target, starts, sizes))
            starts[axis], sizes[axis] = start, end - start
            # An empty part must still begin inside the source.
            source_offsets.append(clamped(shift + start * stride, extent))
        source = build.slice_of(self.insert.operands[0], source_offsets, sizes, strides=strides)
        return build.copy(source, build.slice_of(target, starts, sizes))

    def erase(self, context: TransformContext) -> None:
        """Erases the buffer, unless something else reads it."""
        writers = {self.fill, self.insert}
        if all(op in writers for op in _users(self.inside.base)):
            for op in writers:
                context.tracker.erase(op)
            release_if_unused(context, self.inside.base.owner.operation)


def _steps_until(distance: Linear, stride: int, limit: Linear) -> Linear:
    """How many strides it takes to cover `distance`, within 0 and `limit`."""
    if stride > 1:
        distance = build.quotient(clamped(distance) + (stride - 1), stride)
    return clamped(distance, limit)


def padded_sources(context: TransformContext, fetches: Sequence[Fetch]) -> dict[ir.Value, Padded]:
    """The buffers of these fetches' sources that are pads, and whose own sources stay unchanged."""
    found = {}
    for base in dict.fromkeys(fetch.whole_window.base for fetch in fetches):
        readers = [fetch for fetch in fetches if fetch.whole_window.base == base]
        if (pad := _as_pad(base)) and all(_can_skip(context, pad, fetch) for fetch in readers):
            found[base] = pad
    return found


def _users(buffer: ir.Value) -> list[ir.Operation]:
    return [op for op in effects.buffer_users(buffer) if op.name != "memref.dealloc"]


def _as_pad(buffer: ir.Value) -> Padded | None:
    allocation = ops.producer(buffer, *ops.ALLOCATIONS)
    if allocation is None or effects.escape(buffer) is not None:
        return None
    views, whole = set(effects.views_of(buffer)), Window.whole(buffer)
    accesses = (access for op in _users(buffer) for access in effects.own_accesses(op))
    writes = [access for access in accesses if access.writes and access.buffer in (*views, None)]
    writes.sort(key=lambda access: ops.SOURCE_ORDER(access.op))
    if len(writes) != 2 or any(access.op.block != allocation.block for access in writes):
        return None
    fill, insert = (access.op for access in writes)
    fills_all = writes[0].buffer is not None and window_of(writes[0].buffer).holds(whole)
    if insert.name not in ("linalg.copy", "memref.copy") or not fills_all:
        return None
    inside, filler = window_of(insert.operands[1]), _filler(fill)
    is_plain = inside.base == buffer and len(inside.kept) == len(inside.sizes)
    return Padded(fill, filler, insert, inside) if is_plain and filler is not None else None


def _filler(op: ir.Operation) -> ir.Value | None:
    """The one value that `op` writes everywhere. Upstream makes a pad's fill a `linalg.map`."""
    if op.name == "linalg.fill":
        return op.operands[0]
    if not is_structured(op) or len(op.operands) != 1 or not Structured(op).overwrites(0):
        return None
    (value,) = ops.terminator(ops.body(op)).operands
    return None if ops.defined_inside(value, op) else value


def _can_skip(context: TransformContext, pad: Padded, fetch: Fetch) -> bool:
    outer = ops.ancestor_in(pad.insert.block, fetch.copy)
    is_whole_rank = len(fetch.sizes) == len(pad.inside.sizes)
    if outer is None or not is_whole_rank or not pad.insert.is_before_in_block(outer):
        return False
    return not write_of_source(context, pad.insert, [*ops.between(pad.insert, outer), outer])
