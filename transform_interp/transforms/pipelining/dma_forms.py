"""The two forms of a DMA transfer: calls of the user's functions, and `memref.dma_start`."""

import re
from contextlib import ExitStack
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
    """Of all the pipelines of one kernel."""

    tags: int = 0
    functions: list[tuple[str, str]] = field(default_factory=list)  # each start, with its wait


@dataclass(frozen=True)
class DmaFunctions:
    start: str
    wait: str

    def __post_init__(self) -> None:
        for name in (self.start, self.wait):
            if not re.fullmatch(r"[A-Za-z_]\w{0,200}", name, re.ASCII):
                raise Refusal(f"{name[:60]!r} is not a function's name")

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
        wanted = ", ".join(f"%{argument}: index" for argument in arguments)
        raise Refusal(f"'{name}' must be a function of ({wanted})", context.quote(function))
    if not ops.has_body(function):
        context.external.add(name)


def _runs(source: ir.Value, target: ir.Value) -> tuple[list[int], ir.Value]:
    """The axes to step through, and the length of the run that is contiguous on both sides."""
    sizes, length = sizes_of(target), Linear(1)
    strides = [view.type.get_strides_and_offset()[0] for view in (source, target)]
    axes = [axis for axis, size in enumerate(sizes) if size.constant != 1]
    while length.constant is not None:
        fitting = [a for a in axes if strides[0][a] == strides[1][a] == length.constant]
        if not fitting:
            break
        axes.remove(fitting[0])
        length = sizes[fitting[0]] * length.constant
    return axes, build.index(length)


def _each_run(
    stack: ExitStack, view: ir.Value, axes: list[int], positive: list[ir.Value]
) -> list[ir.Value]:
    """Enter loops over `axes` unless the copy is empty, and return the indices of a run."""
    for size in positive:
        stack.enter_context(build.only_if(build.compare("sgt", size, build.constant(0))))
    at = [build.constant(0)] * view.type.rank
    for axis in axes:
        at[axis] = stack.enter_context(
            build.inside(build.loop(0, sizes_of(view)[axis], 1))
        ).induction
    return at


@dataclass(frozen=True)
class Calls:
    """Calls the user's functions, once for each two-dimensional block."""

    functions: DmaFunctions
    first_tag: Linear

    def start(self, number: ir.Value, source: ir.Value, target: ir.Value) -> None:
        axes, length = _runs(source, target)
        rows = build.index(sizes_of(target)[axes[-1]] if axes else 1)
        size = arith.muli(length, build.constant(ops.element_bytes(target.type.element_type) or 0))
        with ExitStack() as stack:
            at = _each_run(stack, target, axes[:-1], [length, rows])
            starts, strides = zip(*(build.address(view, at) for view in (target, source)))
            steps = [each[axes[-1]] if axes else size for each in strides]
            spaces = [build.constant(_space(view)) for view in (target, source)]
            func.CallOp(
                [], self.functions.start, [self._tag(number), *starts, size, rows, *steps, *spaces]
            )

    def wait(self, number: ir.Value) -> None:
        func.CallOp([], self.functions.wait, [self._tag(number)])

    def _tag(self, number: ir.Value) -> ir.Value:
        return arith.addi(number, build.index(self.first_tag))


def _space(view: ir.Value) -> int:
    space = view.type.memory_space
    return space.value if isinstance(space, ir.IntegerAttr) else 0


class DmaOps:
    """Emits `memref.dma_start` for each contiguous run, and counts the elements for the wait."""

    def __init__(self, enclosure: ir.Operation, count: int, space: ir.Attribute | None) -> None:
        with ir.InsertionPoint(enclosure):
            self.tags = build.allocate([count], ir.IntegerType.get_signless(32), space).result
            self.elements = build.allocate([count], ir.IndexType.get(), None).result
            for number in range(count):
                memref.StoreOp(build.constant(0), self.elements, [build.constant(number)])
        with ir.InsertionPoint.after(enclosure):
            memref.dealloc(self.tags)
            memref.dealloc(self.elements)

    def start(self, number: ir.Value, source: ir.Value, target: ir.Value) -> None:
        axes, length = _runs(source, target)
        with ExitStack() as stack:
            at = _each_run(stack, target, axes, [length])
            memref.DmaStartOp([source, *at, target, *at, length, self.tags, number])
            total = arith.addi(memref.load(self.elements, [number]), length)
            memref.StoreOp(total, self.elements, [number])

    def wait(self, number: ir.Value) -> None:
        total = memref.load(self.elements, [number])
        with build.only_if(build.compare("ne", total, build.constant(0))):
            memref.DmaWaitOp(self.tags, [number], total)
            memref.StoreOp(build.constant(0), self.elements, [number])
