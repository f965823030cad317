"""The DMA engine for `check`, which sends the real tags, transfers and waits to a model."""

from ...program.check_sites import DMA_START, DMA_WAIT
from ..context import TransformContext
from ..instrumenting.transfer_model import declare_model
from .body import LoopBody
from .dma import DmaEngine
from .dma_forms import DmaFunctions
from .plan import Plan


class _ModelFunctions(DmaFunctions):
    def declare(self, context: TransformContext) -> None:
        """Leaves them out of `DmaUsage`: awaiting them as a call ends would hide a lost wait."""
        declare_model(context)


class ModelledDma(DmaEngine):
    """The model replaces the user's DMA functions, which may need other hardware."""

    def __init__(self, context: TransformContext, body: LoopBody, plan: Plan, **names: str) -> None:
        super().__init__(context, body, plan)
        self.functions = _ModelFunctions(DMA_START, DMA_WAIT) if names else None
