"""A view of a foreign op by its model, for statements that ask only how it uses its operands."""

from mlir import ir

from ..program.op_model import OpModel
from . import op_models, ops
from .structured import Structured, is_structured


class Modelled:
    """It has those members of `Structured` that need no indexing maps."""

    def __init__(self, op: ir.Operation, model: OpModel) -> None:
        self.op, self.model = op, model
        self.inputs, self.outputs = list(model.reads), sorted(model.writes + model.updates)

    @property
    def operands(self) -> list[ir.Value]:
        return list(self.op.operands)

    @property
    def on_tensors(self) -> bool:
        return any(map(ops.is_tensor, self.op.operands))

    def reads(self, operand: int) -> bool:
        return operand in self.model.reads + self.model.updates

    def overwrites(self, operand: int) -> bool:
        return operand in self.model.writes


def inputs_and_outputs(op: ir.Operation) -> Structured | Modelled | None:
    """None unless it is a linalg op, or a foreign op that is done with its operands as it ends."""
    if is_structured(op):
        return Structured(op)
    model = op_models.added(op) and op_models.complete(op)
    if not model or not model.accessed:
        return None
    view = Modelled(op, model)
    is_uniform = all(ops.is_tensor(op.operands[n]) == view.on_tensors for n in model.accessed)
    is_plain = not view.on_tensors or len(op.results) == len(view.outputs)
    return view if is_uniform and is_plain else None
