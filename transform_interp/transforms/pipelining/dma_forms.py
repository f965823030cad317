"""The two forms of a DMA transfer: calls of the user's functions, and `memref.dma_start`."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from mlir import ir
from mlir.dialects import arith, func, memref

from ...analysis.linear import Linear, sizes_of
from ...ir import ops
from ...support.errors import Refusal
from ..context import TransformContext
from ..rewriting import build
from ..rewriting.entry import restore_function

_START_ARGUMENTS = (
    "tag target source bytes rows target_stride source_stride target_space source_space"
)


@dataclass
class DmaUsage:
    """How many tags, and which start and wait functions, a kernel's pipelines use in all."""

    tags: int = 0
    functions: list[tuple[str, str]] = field(default_factory=list)  # (start, wait)


@dataclass(frozen=True)
class DmaFunctions:
    start: str
    wait: str

    def declare(self, context: TransformContext) -> None:
        _declare(context, self.start, _START_ARGUMENTS.split())
        _declare(context, self.wait, ["tag"])
        context.state(DmaUsage).functions.append((self.start, self.wait))


def _declare(context: TransformContext, name: str, arguments: list[str]) -> None:
    signature = ir.FunctionType.get([ir.IndexType.get()] * len(arguments), [])
    function = restore_function(context.module, context.source, name)
    if function is None:
        with ir.InsertionPoint(ops.body(context.module)):
            function = func.FuncOp(name, signature, visibility="private").operation
    if function.name != "func.func" or function.attributes["function_type"].value != signature:
        expected = ", ".join(f"%{argument}: index" for argument in arguments)
        raise Refusal(f"'{name}' must be a function of ({expected})", context.quote(function))
    if not ops.has_body(function):
        context.external.add(name)


def _runs(source: ir.Value, destination: ir.Value) -> tuple[list[int], ir.Value]:
    """Splits a copy into runs that are contiguous on both sides.

    Returns the axes to loop over, and the number of elements in a run.
    """
    sizes, length = sizes_of(destination), Linear(1)
    strides = [view.type.get_strides_and_offset()[0] for view in (source, destination)]
    axes = [axis for axis, size in enumerate(sizes) if size.constant != 1]
    while length.constant is not None:
        contiguous = [a for a in axes if strides[0][a] == strides[1][a] == length.constant]
        if not contiguous:
            break
        axes.remove(contiguous[0])
        length = sizes[contiguous[0]] * length.constant
    return axes, build.index(length)


@contextmanager
def _each_run(view: ir.Value, axes: list[int], *counts: ir.Value) -> Iterator[list[ir.Value]]:
    """Enters loops over `axes`, which run if all `counts` are positive, and gives the indices."""
    with ExitStack() as stack:
        for count in counts:
            stack.enter_context(build.only_if(build.compare("sgt", count, build.constant(0))))
        indices = [build.constant(0)] * view.type.rank
        for axis in axes:
            loop = stack.enter_context(build.inside(build.loop(0, sizes_of(view)[axis], 1)))
            indices[axis] = loop.induction
        yield indices


@dataclass(frozen=True)
class Calls:
    """Calls the user's functions, once for each two-dimensional block."""

    functions: DmaFunctions
    first_tag: Linear

    def start(self, number: ir.Value, source: ir.Value, destination: ir.Value) -> ir.Operation:
        axes, length = _runs(source, destination)
        rows = build.index(sizes_of(destination)[axes[-1]] if axes else 1)
        size = arith.muli(length, build.constant(ops.element_bytes(source.type.element_type) or 0))
        with _each_run(destination, axes[:-1], length, rows) as indices:
            addresses, strides = zip(*(build.address(v, indices) for v in (destination, source)))
            row_strides = [by_axis[axes[-1]] if axes else size for by_axis in strides]
            spaces = [build.constant(_space(view)) for view in (destination, source)]
            arguments = [self._tag(number), *addresses, size, rows, *row_strides, *spaces]
            return func.CallOp([], self.functions.start, arguments).operation

    def wait(self, number: ir.Value, total: ir.Value | None) -> None:
        func.CallOp([], self.functions.wait, [self._tag(number)])

    def _tag(self, number: ir.Value) -> ir.Value:
        return arith.addi(number, build.index(self.first_tag))


def _space(view: ir.Value) -> int:
    space = view.type.memory_space
    return space.value if isinstance(space, ir.IntegerAttr) else 0


class DmaOps:
    """Emits `memref.dma_start` for each contiguous run. A wait is told how many elements to
    expect, unless `counts`: then the starts count them, in a buffer with an entry for each tag."""

    def __init__(
        self, enclosure: ir.Operation, tags: int, space: ir.Attribute | None, counts: bool
    ) -> None:
        self.elements = None
        with ir.InsertionPoint(enclosure):
            self.tags = build.allocate([tags], ir.IntegerType.get_signless(32), space).result
            if counts:
                self.elements = build.allocate([tags], ir.IndexType.get(), None).result
                for number in range(tags):
                    memref.StoreOp(build.constant(0), self.elements, [build.constant(number)])
        with ir.InsertionPoint.after(enclosure):
            memref.dealloc(self.tags)
            if counts:
                memref.dealloc(self.elements)

    def start(self, number: ir.Value, source: ir.Value, destination: ir.Value) -> ir.Operation:
        axes, length = _runs(source, destination)
        with _each_run(destination, axes, length) as indices:
            operands = [source, *indices, destination, *indices, length, self.tags, number]
            start = memref.DmaStartOp(operands).operation
            if self.elements is not None:
                total = arith.addi(memref.load(self.elements, [number]), length)
                memref.StoreOp(total, self.elements, [number])
        return start

    def wait(self, number: ir.Value, total: ir.Value | None) -> None:
        if self.elements is not None:
            total = memref.load(self.elements, [number])
        with build.only_if(build.compare("ne", total, build.constant(0))):
            memref.DmaWaitOp(self.tags, [number], total)
            if self.elements is not None:
                memref.StoreOp(build.constant(0), self.elements, [number])
