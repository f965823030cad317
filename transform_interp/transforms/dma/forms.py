"""How transfers are written: as `memref.dma_start`, as calls, or as the user's own ops."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial

from mlir import ir
from mlir.dialects import arith, func, memref

from ...analysis.linear import Linear, linear, sizes_of
from ...ir import ops
from ...program.check_sites import DMA_START, DMA_WAIT
from ...support.errors import Refusal
from ..buffers.layout_maps import element_view
from ..context import TransformContext
from ..instrumenting.transfer_model import declare_model
from ..loop_forms.parallel_loops import parallel_iteration
from ..rewriting import build
from ..rewriting.attributes import inherit
from ..scope import symbol_named
from .blocks import Block, assert_fits, cut
from .controller import CHANNELS, Controller

_START = "tag target source bytes rows target_stride source_stride target_space source_space"
_LEVEL = ("count", "target_stride", "source_stride")
CHANNEL_ARGUMENT = len(_START.split())


@dataclass
class DmaUsage:
    """How many tags, and which start and wait functions, a kernel's transfers use in all.

    `pending` counts a tag once for each function and channel that it is awaited with.
    """

    tags: int = 0
    pending: int = 0
    functions: list[tuple[str, str]] = field(default_factory=list)  # (start, wait)
    arguments: dict[str, list[str]] = field(default_factory=dict)  # their names, by function

    def reserve(self, count: int) -> range:
        self.tags += count
        return range(self.tags - count, self.tags)


@dataclass(frozen=True)
class Scope:
    """The ops of one block, from `first` to `last`, that start and await all work on `tags`."""

    first: ir.Operation
    last: ir.Operation
    tags: range
    space: ir.Attribute | None  # where tags go that are in memory
    knows_totals: bool = True  # each wait will be told the number of elements


class Form:
    """Emits the starts and waits of one scope. A `number` counts the scope's tags from 0."""

    default_rank = 1

    def __init__(self, context: TransformContext, controller: Controller, scope: Scope) -> None:
        self.context, self.controller, self.scope = context, controller, scope

    def start_all(self, number: ir.Value, copies: list[ir.Operation], within: ir.Operation) -> None:
        """Replaces copies that share a wait. It follows each run of the body of `within`."""
        for copy in copies:
            with ir.InsertionPoint(copy), copy.location, _strided_parts(copy) as parts:
                self._start(number, copy, parts)
            self.context.tracker.erase(copy)

    def _start(self, number: ir.Value, copy: ir.Operation, sides: list[ir.Value]) -> None:
        def emit(block: Block) -> None:
            if self.context.request.is_instrumented and self.controller.has_limits:
                assert_fits(block, self.controller, _element_bytes(sides[0]))
            self._annotate(self.transfer(number, sides[0], sides[1], block), copy)

        cut(sides[0], sides[1], self.controller, self.rank, emit)

    @property
    def rank(self) -> int:
        return self.controller.max_rank or self.default_rank

    def transfer(
        self, number: ir.Value, source: ir.Value, destination: ir.Value, block: Block
    ) -> ir.Operation:
        raise NotImplementedError

    def wait(self, number: ir.Value, total: ir.Value | None) -> None:
        """`total` is the number of elements in flight on the tag, if the caller has it."""
        raise NotImplementedError

    def close(self) -> None:
        """Is called after the last start and wait."""

    def _annotate(self, op: ir.Operation, copy: ir.Operation | None = None) -> None:
        if copy is not None:
            inherit(op, copy)
        if (channel := self.controller.channel) is not None and op.name != "func.call":
            op.attributes["channel"] = ir.IntegerAttr.get(ir.IntegerType.get_signless(64), channel)


class Numbered(Form):
    """A form whose tags are integers. Each thread, or parallel iteration, has its own range."""

    def __init__(self, context: TransformContext, controller: Controller, scope: Scope) -> None:
        super().__init__(context, controller, scope)
        self.first_tag, stride = Linear(scope.tags.start), context.state(DmaUsage).tags
        for parallel in (op for op in ops.ancestors(scope.first) if ops.THREADS in op.attributes):
            self.first_tag += linear(ops.body(parallel).arguments[0]) * stride
            stride *= ops.constant(parallel.operands[1]) or 1
        with ir.InsertionPoint(scope.first):
            self.first_tag += parallel_iteration(scope.first) * stride

    def tag(self, number: ir.Value) -> ir.Value:
        """The model of `check` knows no channels, so there a tag on another one is another tag."""
        tag = arith.addi(number, build.index(self.first_tag))
        if not self.context.request.is_instrumented:
            return tag
        return build.index(linear(tag) * CHANNELS + (self.controller.channel or 0))


class Calls(Numbered):
    """Calls the user's functions with addresses, and with sizes and strides in bytes."""

    default_rank = 2

    def __init__(self, context: TransformContext, controller: Controller, scope: Scope) -> None:
        super().__init__(context, controller, scope)
        self.declare()

    def declare(self) -> None:
        start, wait = self.controller.start or "", self.controller.wait or ""
        channel = ["channel"] * (self.controller.channel is not None)
        levels = [f"{name}{rank}" for rank in range(3, self.rank + 1) for name in _LEVEL]
        self._declare(start, [*_START.split(), *channel, *levels])
        self._declare(wait, ["tag", *channel])
        usage = self.context.state(DmaUsage)
        usage.functions.append((start, wait))
        usage.pending += len(self.scope.tags)

    def _declare(self, name: str, arguments: list[str]) -> None:
        context, module = self.context, ops.module_of(self.scope.first)
        signature = ir.FunctionType.get([ir.IndexType.get()] * len(arguments), [])
        function = symbol_named(context, module, name)
        if function is None:
            with ir.InsertionPoint(ops.body(module)):
                function = func.FuncOp(name, signature, visibility="private").operation
        if function.name != "func.func" or function.attributes["function_type"].value != signature:
            expected = ", ".join(f"%{argument}: index" for argument in arguments)
            cause, fix = f"'{name}' must be a function of ({expected})", ""
            if any(name in pair for pair in context.state(DmaUsage).functions):
                fix = "give all its transfers the same 'max_rank', and a channel to all or to none"
            raise Refusal(cause, context.quote(function), fix=fix)
        if not ops.has_body(function):
            context.external.add(name)
        context.state(DmaUsage).arguments[name] = arguments

    def transfer(
        self, number: ir.Value, source: ir.Value, destination: ir.Value, block: Block
    ) -> ir.Operation:
        size, sides = _element_bytes(source), (destination, source)
        addresses = [
            arith.addi(build.address(side, [])[0], build.index(offset * size))
            for side, offset in zip(sides, block.offsets)
        ]
        row = build.index(block.length * size)
        levels = [
            [build.index(axis.size), *(build.index(stride * size) for stride in axis.strides)]
            for axis in block.levels
        ]
        levels += [[build.constant(1), row, row]] * (max(self.rank, 2) - 1 - len(levels))
        spaces = [build.constant(_space(side)) for side in sides]
        return self.call([self.tag(number), *addresses, row, *levels[0], *spaces], levels[1:])

    def call(self, plane: list[ir.Value], levels: list[list[ir.Value]]) -> ir.Operation:
        arguments = [*plane, *self._channel(), *(value for level in levels for value in level)]
        return func.CallOp([], self.controller.start, arguments).operation

    def wait(self, number: ir.Value, total: ir.Value | None) -> None:
        with unless_zero(total):
            self.call_wait(self.tag(number))

    def call_wait(self, tag: ir.Value) -> None:
        func.CallOp([], self.controller.wait, [tag, *self._channel()])

    def _channel(self) -> list[ir.Value]:
        return [] if self.controller.channel is None else [build.constant(self.controller.channel)]


class ModelCalls(Calls):
    """For `check`: the model replaces the user's functions, which may need other hardware.

    It takes one plane at a time.
    """

    def declare(self) -> None:
        """Leaves them out of `DmaUsage`: awaiting them as a call ends would hide a lost wait."""
        declare_model(self.context)

    def call(self, plane: list[ir.Value], levels: list[list[ir.Value]]) -> ir.Operation:
        tag, *addresses = plane[:3]
        with ExitStack() as nest:
            for count, *strides in reversed(levels):
                at = nest.enter_context(build.inside(build.loop(0, count, 1))).induction
                addresses = [arith.addi(a, arith.muli(at, s)) for a, s in zip(addresses, strides)]
            return func.CallOp([], DMA_START, [tag, *addresses, *plane[3:]]).operation

    def call_wait(self, tag: ir.Value) -> None:
        func.CallOp([], DMA_WAIT, [tag])


def _element_bytes(view: ir.Value) -> int:
    return ops.element_bytes(view.type.element_type) or 0


def _space(view: ir.Value) -> int:
    space = view.type.memory_space
    return space.value if isinstance(space, ir.IntegerAttr) else 0


class DmaOps(Form):
    """Emits `memref.dma_start` for each contiguous run. Unless the scope knows its totals, the
    starts count their elements, in a buffer with an entry for each tag."""

    rank = 1

    def __init__(self, context: TransformContext, controller: Controller, scope: Scope) -> None:
        super().__init__(context, controller, scope)
        self.elements, count = None, len(scope.tags)
        with ir.InsertionPoint(scope.first):
            self.tags = build.allocate([count], ir.IntegerType.get_signless(32), scope.space).result
            if not scope.knows_totals:
                self.elements = build.allocate([count], ir.IndexType.get(), None).result
                for number in range(count):
                    memref.StoreOp(build.constant(0), self.elements, [build.constant(number)])
        with ir.InsertionPoint.after(scope.last):
            memref.dealloc(self.tags)
            if self.elements is not None:
                memref.dealloc(self.elements)

    def transfer(
        self, number: ir.Value, source: ir.Value, destination: ir.Value, block: Block
    ) -> ir.Operation:
        length, indices = build.index(block.length), block.indices
        if indices is None:
            (source, destination), indices = (
                views_of(source, destination, block),
                [build.constant(0)],
            )
        operands = [source, *indices, destination, *indices, length, self.tags, number]
        start = memref.DmaStartOp(operands).operation
        if self.elements is not None:
            total = arith.addi(memref.load(self.elements, [number]), length)
            memref.StoreOp(total, self.elements, [number])
        return start

    def wait(self, number: ir.Value, total: ir.Value | None) -> None:
        if self.elements is not None:
            total = memref.load(self.elements, [number])
        with unless_zero(total):
            self._annotate(memref.DmaWaitOp(self.tags, [number], total).operation)
            if self.elements is not None:
                memref.StoreOp(build.constant(0), self.elements, [number])


def views_of(source: ir.Value, destination: ir.Value, block: Block) -> list[ir.Value]:
    """The block's part of the source and of the destination, with its row as the last axis."""

    def view(whole: ir.Value, side: int) -> ir.Value:
        base, first, *_ = memref.ExtractStridedMetadataOp(whole).results
        sizes = [*(axis.size for axis in reversed(block.levels)), block.length]
        strides = [*(axis.strides[side] for axis in reversed(block.levels)), Linear(1)]
        static = [
            [n.offset if not n.terms else build.DYNAMIC for n in ns] for ns in (sizes, strides)
        ]
        type_ = build.strided_type(whole.type, static[0], static[1], build.DYNAMIC)
        return build.reinterpret(type_, base, linear(first) + block.offsets[side], sizes, strides)

    return [view(source, 1), view(destination, 0)]


@contextmanager
def unless_zero(total: ir.Value | None) -> Iterator[None]:
    with ExitStack() as guard:
        if total is not None:
            guard.enter_context(build.only_if(build.compare("ne", total, build.constant(0))))
        yield


@contextmanager
def _strided_parts(copy: ir.Operation) -> Iterator[list[ir.Value]]:
    """The copy's operands or, inside loops, each of their elements, if a layout has no strides."""
    views = list(copy.operands)
    with ExitStack() as nest:
        if not all(map(ops.is_strided, views)):
            loops = map(partial(build.loop, 0, step=1), sizes_of(views[1]))
            indices = [nest.enter_context(build.inside(loop)).induction for loop in loops]
            views = [element_view(view, indices) for view in views]
        yield views
