"""The DMA engine for `check`, which sends the real tags, transfers and waits to a model."""

from mlir import ir
from mlir.dialects import arith, func

from ...ir import ops
from ...program.check_sites import DMA_COUNT, DMA_START, DMA_WAIT
from ..context import TransformContext
from ..instrumenting.trip_counts import declare_external
from ..rewriting import build
from .body import LoopBody
from .dma import DmaEngine
from .dma_forms import DmaFunctions
from .plan import Plan


class _ModelFunctions(DmaFunctions):
    def declare(self, context: TransformContext) -> None:
        """Leaves them out of `DmaUsage`: awaiting them as a call ends would hide a lost wait."""
        for name, arguments in ((DMA_START, 9), (DMA_WAIT, 1), (DMA_COUNT, 2)):
            declare_external(context, name, arguments)


_MODEL = _ModelFunctions(DMA_START, DMA_WAIT)


class ModelledDma(DmaEngine):
    """The model also replaces the user's DMA functions, which may need other hardware."""

    def __init__(self, context: TransformContext, body: LoopBody, plan: Plan, **names: str) -> None:
        super().__init__(context, body, plan)
        self.functions = _MODEL if names else None

    def _lower_all(self, enclosures: list[ir.Operation]) -> None:
        _MODEL.declare(self.context)
        hand_written = set(_dma_ops(enclosures))
        super()._lower_all(enclosures)
        # A CPU would copy at the start and drop the wait, which would hide a wrong tag.
        for op in (op for op in _dma_ops(enclosures) if op not in hand_written):
            with ir.InsertionPoint(op), op.location:
                (_start if op.name == "memref.dma_start" else _wait)(list(op.operands))
            op.erase()


def _dma_ops(enclosures: list[ir.Operation]) -> list[ir.Operation]:
    return [op for root in enclosures for op in ops.walk(root) if op.name.startswith("memref.dma_")]


def _start(operands: list[ir.Value]) -> None:
    element_bytes = build.constant(ops.element_bytes(operands[0].type.element_type) or 0)
    source, destination = _take_address(operands), _take_address(operands)
    count = operands.pop(0)
    tag, size = _take_address(operands), arith.muli(count, element_bytes)
    one_row, zero = build.constant(1), build.constant(0)
    func.CallOp([], DMA_START, [tag, destination, source, size, one_row, size, size, zero, zero])
    func.CallOp([], DMA_COUNT, [tag, count])


def _wait(operands: list[ir.Value]) -> None:
    tag = _take_address(operands)
    func.CallOp([], DMA_COUNT, [tag, arith.subi(build.constant(0), operands[0])])
    func.CallOp([], DMA_WAIT, [tag])


def _take_address(operands: list[ir.Value]) -> ir.Value:
    """Removes a buffer and its indices from the front of `operands`, and returns the address."""
    view = operands.pop(0)
    return build.address(view, [operands.pop(0) for _ in range(view.type.rank)])[0]
