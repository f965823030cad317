"""Gives an operand a buffer of its own, with the copies in and out."""

import math
from dataclasses import dataclass, field, replace

from mlir import ir
from mlir.dialects import bufferization

from ...analysis import effects
from ...analysis.linear import Linear
from ...analysis.windows import Window, window_of
from ...ir import ops
from ...ir.loop import Loop
from ...ir.slices import Slice
from ...ir.structured import Structured, is_structured
from ...support import limits
from ...support.errors import Refusal
from ..context import TransformContext
from ..pipelining.ring import Staged
from ..rewriting import build, footprints
from ..rewriting.tensor_fusion import exact_tile
from .layout import Layout


@dataclass
class Site:
    """The `users` in `anchor` get their operand from `source`, which is defined before it."""

    loop: ir.Operation
    anchor: ir.Operation
    source: ir.Value
    users: list[Structured] = field(default_factory=list)


def window_before(value: ir.Value, anchor: ir.Operation) -> Window:
    return window_of(value, stop=lambda view: not ops.defined_inside(view, anchor))


@dataclass
class Stager:
    context: TransformContext
    operand: int
    staged: Staged
    block: list[int]
    order: list[int] | None
    space: int | None
    producers: list[ir.Operation] | None
    buffers: list[ir.Operation] = field(default_factory=list)
    last_input: tuple[Site, Window, ir.Value] | None = None

    def stage(self, site: Site) -> None:
        if self.producers is not None:
            self._stage_produced(site, self.producers)
        elif self.operand not in site.users[0].outputs:
            self._stage_input(site)
        elif site.users[0].on_tensors:
            self._stage_tensor_output(site)
        else:
            self._stage_buffer_output(site)

    def _stage_input(self, site: Site) -> None:
        windows = [window_before(user.operands[self.operand], site.anchor) for user in site.users]
        box = footprints.footprint(windows, site.anchor)
        self._check_undisturbed(site, writes=False)
        holder = self._already_staged(site, box)
        if holder is None:
            holder = _copy(footprints.extract(box), self._new_buffer(site, box))
            self.last_input = site, box, holder
        self._redirect(site, windows, box, holder)

    def _stage_produced(self, site: Site, producers: list[ir.Operation]) -> None:
        earlier = [
            op
            for op in producers
            if op.block == site.anchor.block and op.is_before_in_block(site.anchor)
        ]
        linalg = Structured(earlier[-1]) if earlier and is_structured(earlier[-1]) else None
        if (
            linalg is None
            or self.operand in site.users[0].outputs
            or not self._feeds_only(linalg, site)
        ):
            raise Refusal(
                f"'producer' is not a linalg op that overwrites the tile of input {self.operand}",
                self.context.quote(producers[0]),
                fix="fuse it, and multibuffer its handle",
            )
        output = linalg.outputs.start
        target = linalg.operands[output]
        with ir.InsertionPoint(linalg.op):
            if linalg.on_tensors:
                buffer = build.cast(self._new_buffer(site, Window.whole(target)), target.type)
            else:
                windows = [window_of(user.operands[self.operand]) for user in site.users]
                box = replace(window_of(target), kept=list(range(windows[0].base.type.rank)))
                holder = self._new_buffer(site, box)
                self._redirect(site, windows, box, holder)
                buffer = footprints.relocate(window_of(target), box, holder)
        linalg.op.operands[output] = buffer

    def _feeds_only(self, producer: Structured, site: Site) -> bool:
        output, users = producer.outputs.start, {user.op for user in site.users}
        if len(producer.outputs) != 1 or not producer.overwrites(output):
            return False
        if producer.on_tensors:
            return window_of(site.source).base == producer.op.result
        written = window_of(producer.operands[output])
        windows = [window_of(user.operands[self.operand]) for user in site.users]
        allocation = ops.producer(effects.underlying(site.source), *ops.ALLOCATIONS)
        others = set(effects.buffer_users(allocation.result)) - users if allocation else set()
        alone = all(op in (self.producers or []) or op.name == "memref.dealloc" for op in others)
        return allocation is not None and alone and all(written.holds(window) for window in windows)

    def _already_staged(self, site: Site, box: Window) -> ir.Value | None:
        """The main loop and the remainder of a peeled inner loop share one copy."""
        if self.last_input is None:
            return None
        earlier, held, holder = self.last_input
        if earlier.anchor.block != site.anchor.block or not held.same_box(box):
            return None
        if ops.is_memref(site.source):
            read = effects.Access(site.anchor, site.source, True, False)
            since = (
                a for op in ops.between(earlier.anchor, site.anchor) for a in effects.accesses(op)
            )
            if self.context.aliasing(site.anchor).first_conflict([read], since):
                return None
        return holder

    def _stage_buffer_output(self, site: Site) -> None:
        windows = [window_before(user.operands[self.operand], site.anchor) for user in site.users]
        box = footprints.footprint(windows, site.anchor)
        self._check_undisturbed(site, writes=True)
        original, buffer = footprints.extract(box), self._new_buffer(site, box)
        if self._needs_contents(site):
            build.copy(original, buffer)
        self._redirect(site, windows, box, buffer)
        with ir.InsertionPoint.after(site.anchor):
            build.copy(buffer, original)

    def _stage_tensor_output(self, site: Site) -> None:
        anchor, original = site.anchor, site.source
        buffer = build.cast(self._new_buffer(site, Window.whole(original)), original.type)
        if self._needs_contents(site):
            buffer = _copy(original, buffer)
        if anchor.name == "scf.for":
            number = Loop(anchor).inits.index(original)
            Loop(anchor).set_init(number, buffer)
        else:
            number = site.users[0].outputs.index(self.operand)
            anchor.operands[self.operand] = buffer
        with ir.InsertionPoint.after(anchor):
            back = build.copy(anchor.results[number], original)
        anchor.results[number].replace_all_uses_except(back.result, back)

    def _needs_contents(self, site: Site) -> bool:
        user, *others = site.users
        if others or not user.overwrites(self.operand):
            return True
        part = user.operands[self.operand]
        if user.on_tensors and not _goes_unread(part, site.anchor):
            return True
        covered = footprints.tiled_exactly(part, user.op, site.anchor)
        return covered is None or covered != site.source

    def _check_undisturbed(self, site: Site, writes: bool) -> None:
        """Nothing else in the anchor may write what is staged, or read it if it is an output."""
        if not ops.is_memref(site.source):
            return
        users = {user.op: user.operands[self.operand] for user in site.users}
        own = [effects.Access(op, value, not writes, writes) for op, value in users.items()]
        others = [
            access
            for access in effects.accesses(site.anchor)
            if access.op != site.anchor
            and not (
                writes
                and access.writes
                and access.op in users
                and users[access.op] == access.buffer
            )
        ]
        if hazard := self.context.aliasing(site.anchor).first_conflict(own, others):
            raise Refusal(
                "the operand's memory is also used while it would be staged",
                *self.context.quote_hazard(*hazard),
                fix="stage at an inner loop",
            )

    def _redirect(self, site: Site, windows: list[Window], box: Window, holder: ir.Value) -> None:
        for user, window in zip(site.users, windows):
            with ir.InsertionPoint(user.op):
                user.op.operands[self.operand] = footprints.relocate(window, box, holder)

    def _storage(self, site: Site, rank: int) -> tuple[list[int], list[int]]:
        """`block` and `order` for the buffer, which also has the axes that slices drop."""
        operand = site.users[0].operands[self.operand]
        kept = list(range(rank))
        if operand.type.rank != rank and (any(self.block) or self.order is not None):
            window = window_before(operand, site.anchor)
            if window.base.type.rank != rank:
                cause = "'block' and 'order' do not fit: the buffer has more axes"
                raise Refusal(
                    cause, self.context.quote(site.users[0].op), fix="stage at an inner loop"
                )
            kept = window.kept
        blocks = dict(zip(kept, self.block))
        inner = kept if self.order is None else [kept[axis] for axis in self.order]
        return [blocks.get(a, 0) for a in range(rank)], [
            a for a in range(rank) if a not in kept
        ] + inner

    def _new_buffer(self, site: Site, box: Window) -> ir.Value:
        """Allocate enough for any iteration, and return the part that this one fills."""
        rank, element = len(box.sizes), box.base.type.element_type
        block, order = self._storage(site, rank)
        sizes = [
            build.rounded_up(footprints.capacity(s, site.loop), b) for s, b in zip(box.sizes, block)
        ]
        least = math.prod(size.constant or 1 for size in sizes) * (ops.element_bytes(element) or 1)
        if least > limits.BUFFER_BYTES:
            cause = f"the buffer takes {least:,} bytes, over the limit of {limits.BUFFER_BYTES:,}"
            raise Refusal(cause, fix="use smaller tiles, or stage at an inner loop")
        space = (
            ir.IntegerAttr.get(ir.IntegerType.get_signless(64), self.space) if self.space else None
        )
        if ops.is_tensor(box.base):
            shape, dynamic = build.split(sizes)
            kind = ir.RankedTensorType.get(shape, element)
            buffer = bufferization.AllocTensorOp(kind, dynamic, memory_space=space).operation
        else:
            buffer = build.allocate(sizes, element, space)
        self.buffers.append(buffer)
        self.context.tracker.note(buffer, self.staged)
        if any(block) or order != sorted(order):
            self.context.tracker.note(
                buffer, Layout(tuple(map(int, block)), tuple(map(int, order)), self.staged.place)
            )
        return footprints.extract(Window(buffer.result, [Linear()] * rank, box.sizes, box.kept))


def _goes_unread(part: ir.Value, anchor: ir.Operation) -> bool:
    """Whether the loops in `anchor` only take this tile out of what they carry, and put it back."""
    while ops.defined_inside(part, anchor):
        piece = Slice.of(part)
        loop = None if piece is None else Loop.of_argument(piece.whole)
        is_shared = sum(user.name != "tensor.dim" for user, _ in ops.uses(part)) > 1
        if piece is None or loop is None or is_shared or exact_tile(loop, piece.whole) is None:
            return False
        part = loop.inits[ops.position(piece.whole) - 1]
    return True


def _copy(source: ir.Value, target: ir.Value) -> ir.Value:
    """Copy, and return the value that now has the contents."""
    op = build.copy(source, target)
    return op.result if ops.is_tensor(target) else target
