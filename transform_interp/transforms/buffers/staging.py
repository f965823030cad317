"""Gives an operand a buffer of its own, with the copies in and out."""

import math
from dataclasses import dataclass, field, replace

from mlir import ir
from mlir.dialects import bufferization

from ...analysis import effects
from ...analysis.effects import Access
from ...analysis.linear import Linear
from ...analysis.windows import Window, window_of
from ...ir import ops
from ...ir.loop import Loop
from ...ir.modelled import Modelled
from ...ir.slices import Slice
from ...ir.structured import Structured, is_structured
from ...support import limits
from ...support.errors import Refusal
from ..context import TransformContext
from ..pipelining.ring import Staged
from ..rewriting import build, footprints, gathers, generics
from ..rewriting.tensor_fusion import exact_tile
from .layout import Layout

_STAGE_INSIDE = "stage at an inner loop"


@dataclass
class Site:
    """One place to stage at: the `users` in `anchor` take slices of `source`, defined before it.

    Where there is no loop, `loop` is the anchor.
    """

    loop: ir.Operation
    anchor: ir.Operation
    source: ir.Value
    users: list[Structured | Modelled] = field(default_factory=list)


def window_before(value: ir.Value, anchor: ir.Operation) -> Window:
    return window_of(value, stop=lambda view: not ops.defined_inside(view, anchor))


@dataclass
class Stager:
    context: TransformContext
    operand: int
    staged: Staged
    block: list[int]
    order: list[int] | None
    space: ir.Attribute | None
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
            copy = build.copy(footprints.extract(box), self._new_buffer(site, box))
            holder = generics.contents(copy)
            self.last_input = site, box, holder
        self._redirect(site, windows, box, holder)

    def _stage_produced(self, site: Site, producers: list[ir.Operation]) -> None:
        in_block = [op for op in producers if op.block == site.anchor.block]
        earlier = [op for op in in_block if op.is_before_in_block(site.anchor)]
        if site.loop == site.anchor:  # a block may have several producers, each with its own user
            feeding = (op for op in earlier if is_structured(op))
            earlier = [op for op in feeding if self._feeds_only(Structured(op), site)]
        linalg = Structured(earlier[-1]) if earlier and is_structured(earlier[-1]) else None
        is_input = self.operand not in site.users[0].outputs
        if linalg is None or not is_input or not self._feeds_only(linalg, site):
            raise Refusal(
                f"'producer' is not a linalg op that overwrites the tile of input {self.operand}",
                self.context.quote(producers[0]),
                fix="fuse it, and multibuffer its handle",
            )
        output = linalg.outputs.start
        tile = linalg.operands[output]
        with ir.InsertionPoint(linalg.op):
            if linalg.on_tensors:
                buffer = build.cast(self._new_buffer(site, Window.whole(tile)), tile.type)
            else:
                windows = [window_of(user.operands[self.operand]) for user in site.users]
                box = replace(window_of(tile), kept=list(range(windows[0].base.type.rank)))
                holder = self._new_buffer(site, box)
                self._redirect(site, windows, box, holder)
                buffer = footprints.relocate(window_of(tile), box, holder)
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
        """The last copy, if it holds `box`, so that a peeled loop and its remainder share it."""
        if self.last_input is None or site.loop == site.anchor:
            return None
        earlier, held, holder = self.last_input
        if earlier.anchor.block != site.anchor.block or not held.same_box(box):
            return None
        if ops.is_memref(site.source):
            read = Access(site.anchor, site.source, True, False)
            between = ops.between(earlier.anchor, site.anchor)
            since = (access for op in between for access in effects.accesses(op))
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
            buffer = build.copy(original, buffer).result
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
        if user.on_tensors and not _is_only_passed_through(part, site.anchor):
            return True
        covered = footprints.tiled_exactly(part, user.op, site.anchor)
        return covered is None or covered != site.source

    def _check_undisturbed(self, site: Site, writes: bool) -> None:
        """Refuses if the anchor's other ops write the staged memory, or read a staged output."""
        if not ops.is_memref(site.source):
            return
        users = {user.op: user.operands[self.operand] for user in site.users}
        staged = [Access(op, value, not writes, writes) for op, value in users.items()]
        others = [access for access in effects.accesses(site.anchor) if access.op != site.anchor]
        if writes:  # the users' own writes go to the staged buffer
            others = [a for a in others if not (a.writes and (a.op, a.buffer) in users.items())]
        if hazard := self.context.aliasing(site.anchor).first_conflict(staged, others):
            cause = "the operand's memory is also used while it would be staged"
            raise Refusal(cause, *self.context.quote_hazard(*hazard), fix=_STAGE_INSIDE)

    def _redirect(self, site: Site, windows: list[Window], box: Window, holder: ir.Value) -> None:
        for user, window in zip(site.users, windows):
            with ir.InsertionPoint(user.op):
                gathers.set_operand(user.op, self.operand, footprints.relocate(window, box, holder))

    def _block_and_order(self, site: Site, rank: int) -> tuple[list[int], list[int]]:
        """`block` and `order` for the buffer, which also has any axes that the operand drops."""
        operand = site.users[0].operands[self.operand]
        kept = list(range(rank))
        if operand.type.rank != rank and (any(self.block) or self.order is not None):
            window = window_before(operand, site.anchor)
            if window.base.type.rank != rank:
                cause = "'block' and 'order' do not fit: the buffer has more axes"
                raise Refusal(cause, self.context.quote(site.users[0].op), fix=_STAGE_INSIDE)
            kept = window.kept
        blocks = dict(zip(kept, self.block))
        inner = kept if self.order is None else [kept[axis] for axis in self.order]
        dropped = [axis for axis in range(rank) if axis not in kept]
        return [blocks.get(axis, 0) for axis in range(rank)], dropped + inner

    def _new_buffer(self, site: Site, box: Window) -> ir.Value:
        """Allocates enough for any iteration, and returns the part that this iteration fills."""
        rank, element = len(box.sizes), box.base.type.element_type
        block, order = self._block_and_order(site, rank)
        capacities = (footprints.capacity(size, site.loop) for size in box.sizes)
        sizes = list(map(build.rounded_up, capacities, block))
        nbytes = math.prod(size.constant or 1 for size in sizes) * (ops.element_bytes(element) or 1)
        if nbytes > limits.BUFFER_BYTES and site.loop != site.anchor:
            cause = f"the buffer takes {nbytes:,} bytes, over the limit of {limits.BUFFER_BYTES:,}"
            raise Refusal(cause, fix="use smaller tiles, or stage at an inner loop")
        if ops.is_tensor(box.base):
            shape, dynamic = build.split_mixed(sizes)
            type_ = ir.RankedTensorType.get(shape, element)
            buffer = bufferization.AllocTensorOp(type_, dynamic, memory_space=self.space).operation
        else:
            buffer = build.allocate(sizes, element, self.space)
        self.buffers.append(buffer)
        self.context.tracker.note(buffer, self.staged)
        if any(block) or order != sorted(order):
            layout = Layout(tuple(map(int, block)), tuple(map(int, order)), self.staged.place)
            self.context.tracker.note(buffer, layout)
        return footprints.extract(Window(buffer.result, [Linear()] * rank, box.sizes, box.kept))


def _is_only_passed_through(part: ir.Value, anchor: ir.Operation) -> bool:
    """Whether the loops in `anchor` do nothing with the tile but extract it and insert it again."""
    while ops.defined_inside(part, anchor):
        tile = Slice.of(part)
        loop = None if tile is None else Loop.of_argument(tile.whole)
        is_shared = sum(user.name != "tensor.dim" for user, _ in ops.uses(part)) > 1
        if tile is None or loop is None or is_shared or exact_tile(loop, tile.whole) is None:
            return False
        part = loop.inits[ops.position(tile.whole) - 1]
    return True
