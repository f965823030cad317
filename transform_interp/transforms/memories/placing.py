"""Makes an op compute its result in a buffer of another memory space.

A result lies wherever the op's output operand lies. So this follows that operand back, to where the
work on one tile of the result begins, and starts it from a new buffer:

    %zero = fill(%empty)                    for j:
    for j:                                    %zero = fill(alloc_tensor {memory_space = 1})
      for k (%acc = %zero[j]):       ->       for k (%acc = %zero):
        matmul outs(%acc)                       matmul outs(%acc)
      insert_slice                            insert_slice

The search leaves a loop that updates the same tile in each iteration, as `k` does, and a loop that
computes a fused tile piece by piece. It stays inside any other.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from mlir import ir

from ...analysis import effects
from ...analysis.linear import Linear, destination, linear, sizes_of
from ...analysis.windows import Window
from ...ir import op_models, ops, places
from ...ir.loop import LOOPS, Loop, loops_around
from ...ir.modelled import inputs_and_outputs
from ...ir.slices import Slice, padding
from ...ir.structured import Structured, is_structured
from ...support.errors import Refusal
from ..context import TransformContext
from ..rewriting import build, footprints, tensor_fusion
from .declared import Placed

Use = tuple[ir.Operation, int]
_VIEWS = ("tensor.cast", "tensor.extract_slice")
_WRITTEN_BACK = ("tensor.insert_slice", "scf.yield", "tensor.dim")


@dataclass
class Placer:
    context: TransformContext
    space: ir.Attribute
    placed: Placed
    buffers: list[ir.Operation] = field(default_factory=list)

    def pad(self, pad: ir.Operation) -> ir.Operation:
        """Fills a new buffer and copies the source into it. Returns the op that copies."""
        if any(ops.uses(index) for index in ops.body(pad).arguments):
            cause = "the padding value depends on the element's indices"
            raise Refusal(cause, self.context.quote(pad))
        *body, end = ops.children(ops.body(pad))
        for op in body:
            op.move_before(pad)
        source, (low, high) = pad.operands[0], padding(pad)
        with ir.InsertionPoint(pad):
            sizes = [linear(a) + n + linear(b) for a, n, b in zip(low, sizes_of(source), high)]
            static = zip(sizes, pad.result.type.shape)
            sizes = [size if fixed == build.DYNAMIC else Linear(fixed) for size, fixed in static]
            buffer = self._new_buffer(sizes, pad.result.type, pad)
            filled = build.fill(end.operands[0], buffer).result
            typed = zip(sizes_of(source), source.type.shape)
            lengths = [build.index(n) if fixed == build.DYNAMIC else fixed for n, fixed in typed]
            insert = build.insert_slice(source, filled, low, lengths).owner.operation
        pad.result.replace_all_uses_with(insert.result)
        self.context.tracker.replace(pad, self.buffers[-1:])
        return insert

    def result(self, use: Use, only_if_accumulated: bool = False) -> None:
        """`use` is the output operand that the result updates."""
        start = _start_of_tile(use)
        if (initializer := _initializer(start)) is not None:
            self._fuse(initializer, loops_around(start[0])[0])
            start = _start_of_tile(use)
        if only_if_accumulated and start == use:
            return
        user, number = start
        old = user.operands[number]
        maker = ops.producer(_viewed(old))
        if maker is not None and maker.name == "tensor.pad" and maker.result == old:
            self.result((self.pad(maker), 0), only_if_accumulated=True)
        elif (present := self._placed_already(old)) is not None:
            self._add(present)
        elif (
            maker is not None
            and _is_broadcast(maker)
            and maker.result == old
            and not _overwrites(start)
        ):
            with ir.InsertionPoint(user):  # other ops use it too, so this one gets its own
                user.operands[number] = self.context.tracker.clone(maker).result
            if ops.is_unused(maker):
                self.context.tracker.erase(maker)
            self.result(use)
        else:
            is_blank = maker is not None and ops.is_uninitialized(maker)
            with ir.InsertionPoint(user):
                new = self._new_buffer(sizes_of(old), old.type, user)
                if not (is_blank or _overwrites(start)):
                    new = build.copy(old, new).result
            user.operands[number] = new
            if is_blank:
                self._retire(maker)

    def blank(self, blank: ir.Operation) -> None:
        """Moves a `tensor.empty`, with all that is computed in it."""
        if self._placed_already(blank.result) is not None:
            self._add(blank)
            return
        with ir.InsertionPoint(blank):
            new = self._new_buffer(sizes_of(blank.result), blank.result.type, blank)
        blank.result.replace_all_uses_with(new)
        self.context.tracker.replace(blank, self.buffers[-1:])

    def allocation(self, allocation: ir.Operation) -> None:
        """Changes the space in the types of a buffer and of its views."""
        buffer, quote = allocation.result, self.context.quote
        views = effects.views_of(buffer)
        if buffer.type.memory_space != self.space:
            for op in [*effects.buffer_users(buffer), *(v.owner.operation for v in views[1:])]:
                if not _takes_any_space(op):
                    cause = f"the buffer is given to {op.name}, which needs it where it is"
                    raise Refusal(cause, quote(op), fix="stage the operand with space= instead")
            for view in views:
                type_ = view.type
                view.set_type(
                    ir.MemRefType.get(type_.shape, type_.element_type, type_.layout, self.space)
                )
        self._add(allocation)

    def _placed_already(self, value: ir.Value) -> ir.Operation | None:
        """The allocation of a value that is a whole buffer in this space, or was cut to size."""
        maker = ops.producer(_viewed(value), "bufferization.alloc_tensor")
        is_here = maker is not None and maker.attributes.get("memory_space") == self.space
        return maker if is_here else None

    def _fuse(self, initializer: ir.Operation, loop: ir.Operation) -> None:
        try:
            tensor_fusion.fuse(self.context, initializer, [loop])
        except Refusal as refusal:
            cause = f"the result cannot be initialized in this memory, as {refusal.cause}"
            fix = "write place before the statements that peel, split or unroll its loops"
            raise Refusal(cause, self.context.quote(initializer), fix=fix) from None

    def _new_buffer(self, sizes: list[Linear], type_: ir.Type, at: ir.Operation) -> ir.Value:
        """Allocates enough for any iteration, and returns the part that this one uses."""
        loop = next(iter(loops_around(at, LOOPS)), at)
        capacities = [footprints.capacity(size, loop) for size in sizes]
        whole = build.blank_tensor(capacities, type_.element_type, self.space)
        self._add(ops.producer(whole))
        part = Window(whole, [Linear()] * len(sizes), sizes, list(range(len(sizes))))
        return build.cast(footprints.extract(part), type_)

    def _add(self, buffer: ir.Operation) -> None:
        self.buffers.append(buffer)
        self.context.tracker.note(buffer, self.placed)

    def _retire(self, blank: ir.Operation) -> None:
        """Passes the handles of a blank tensor that is no longer used to the newest buffer."""
        tensor_fusion.drop_shape_uses(self.context.tracker, blank.result)
        if ops.is_unused(blank):
            self.context.tracker.replace(blank, self.buffers[-1:])


def _takes_any_space(op: ir.Operation) -> bool:
    if op.name.startswith("memref.") and op.name != "memref.memory_space_cast":
        is_view = op_models.viewed(op) is not None and all(map(ops.is_ranked, op.results))
        if is_view or op.name in ("memref.copy", "memref.dealloc"):
            return True
    is_stored = op.name in ("memref.store", "affine.store") and ops.is_memref(op.operands[0])
    is_foreign = op.name != "func.call" and op_models.added(op) and op_models.viewed(op) is None
    return bool(is_structured(op) or is_foreign) or (
        op.name in op_models.LOADS_AND_STORES and not is_stored
    )


def _viewed(value: ir.Value) -> ir.Value:
    while (view := ops.producer(value, *_VIEWS)) is not None:
        value = view.operands[0]
    return value


def _overwrites(use: Use) -> bool:
    return (view := inputs_and_outputs(use[0])) is not None and view.overwrites(use[1])


def _earlier_uses(use: Use) -> Iterator[tuple[Use, list[Slice]]]:
    """The uses through which the operand got its contents, each with the slices taken since."""
    while not _overwrites(use):
        value, slices = use[0].operands[use[1]], list[Slice]()
        while (view := ops.producer(value, *_VIEWS)) is not None:
            slices += filter(None, [Slice.of(value)])
            value = view.operands[0]
        op, number = ops.producer(value), ops.position(value)
        if (loop := Loop.of_argument(value)) is not None:
            use = loop.op, number + 2
        elif op is not None and op.name == "scf.for" and destination(value) is not None:
            use = op, number + 3
        elif op is not None and (writer := inputs_and_outputs(op)) is not None:
            use = op, writer.outputs[number]
        else:
            return
        yield use, slices


def _start_of_tile(use: Use) -> Use:
    start = inner = use
    for (op, number), slices in _earlier_uses(use):
        if ops.contains(op, inner[0]):
            moves = any(linear(o).varies_in(op) for part in slices for o in part.offsets)
            if not moves or _is_fused_tile(op.results[number - 3]):
                start = op, number
        elif start == inner and op.block == inner[0].block and not slices and not _is_shared(op):
            start = op, number
        else:
            break
        inner = op, number
    return start


def _is_shared(op: ir.Operation) -> bool:
    users = (user for result in op.results for user, _ in ops.uses(result))
    return sum(user.name != "tensor.dim" for user in users) > len(op.results)


def _is_fused_tile(result: ir.Value) -> bool:
    """Whether a loop's result is read in the same iteration of a loop that a statement made."""
    around = loops_around(ops.producer(result), LOOPS)
    is_read = any(user.name not in _WRITTEN_BACK for user in ops.users(result))
    return is_read and bool(around) and places.is_built_by_statement(around[0])


def _initializer(start: Use) -> ir.Operation | None:
    """The fill or broadcast outside the loop around `start`, of which `start` gets a tile."""
    around = loops_around(start[0], LOOPS)
    for (op, _), _ in _earlier_uses(start) if around and around[0].name == "scf.for" else ():
        if ops.contains(op, start[0]):
            continue
        return op if _is_broadcast(op) and not ops.contains(around[0], op) else None
    return None


def _is_broadcast(op: ir.Operation) -> bool:
    """Whether the op only spreads smaller inputs over its output, so that it is cheap to repeat."""
    if not is_structured(op) or len(op.results) != 1:
        return False
    linalg, rank = Structured(op), op.result.type.rank
    inputs = (linalg.operands[number] for number in linalg.inputs)
    is_small = all(not ops.is_ranked(value) or value.type.rank < rank for value in inputs)
    return is_small and linalg.rank == rank and linalg.overwrites(linalg.outputs.start)
