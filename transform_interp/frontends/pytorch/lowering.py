"""Runs torch-mlir's passes. They run in a worker, since an op that they lack may crash them."""

import re
from typing import Any

from torch_mlir import ir
from torch_mlir.dialects import torch as torch_dialect
from torch_mlir.passmanager import PassManager

from ...language import tm_tensor
from ...support.errors import KernelError
from ...support.isolation import channel

_TO_LINALG = (
    "builtin.module(torchdynamo-export-to-torch-backend-pipeline,"
    "torch-backend-to-linalg-on-tensors-backend-pipeline)"
)
_UGT, _ULT = 9, 11  # predicates of arith.cmpf
_CLEAN_UP = "builtin.module(canonicalize,cse,symbol-dce)"


def to_linalg(text: str, constants: list[int]) -> str:
    """Lowers a module in the torch dialect, and marks the arguments that `constants` numbers."""
    channel.announce("lowering it to linalg")
    with ir.Context() as context:
        context.enable_multithreading(False)
        torch_dialect.register_dialect(context)
        passes = PassManager.parse(_TO_LINALG)
        passes.run(ir.Module.parse("").operation)  # the only way to load the torch_c dialect
        try:
            module = ir.Module.parse(text)
            passes.run(module.operation)
        except ir.MLIRError as error:
            causes = [diagnostic.message for diagnostic in error.error_diagnostics]
            cause = causes[0] if causes else str(error)
            if re.search("failed to legalize|unregistered operation", cause):
                raise KernelError("torch-mlir cannot lower it") from None
            raise KernelError(f"torch-mlir says: {cause}") from None
        function = next(op for op in module.body if op.operation.name == "func.func")
        body = function.regions[0].blocks[0]
        for op in list(body):
            if op.operation.name == "linalg.generic":
                for inner in list(op.regions[0].blocks[0]):
                    _fold_rounding(inner)
                    _keep_nans(inner)
                _drop_unused_index(op)
            elif op.operation.name == "tensor.pad" and "nofold" in op.attributes:
                del op.attributes["nofold"]  # it only hid a constant, and can now be folded
        mark = {"transform_interp.constant": ir.UnitAttr.get()}
        marks = [mark if number in constants else {} for number in range(len(body.arguments))]
        function.attributes["arg_attrs"] = ir.ArrayAttr.get([ir.DictAttr.get(m) for m in marks])
        PassManager.parse(_CLEAN_UP).run(module.operation)
        lowered = tm_tensor.as_loops(module.operation.get_asm(enable_debug_info=True))
    if left := re.search(r"= (tm_tensor\.\w+)", lowered):
        raise KernelError(f"torch-mlir lowers it to {left[1]}")
    return lowered


def _made_by(value: Any, name: str) -> Any:
    owner = value.owner
    return None if isinstance(owner, ir.Block) or owner.operation.name != name else owner


def _replace(op: Any, name: str, operands: list[Any], attributes: Any = None) -> None:
    with op.location, ir.InsertionPoint(op):
        new = ir.Operation.create(name, [op.results[0].type], operands, attributes)
    op.results[0].replace_all_uses_with(new.results[0])


def _fold_rounding(op: Any) -> None:
    """Python's numbers arrive as f64, and MLIR does not fold a conversion that rounds."""
    if op.operation.name == "arith.truncf" and (
        constant := _made_by(op.operands[0], "arith.constant")
    ):
        value = constant.attributes["value"].value
        rounded = ir.FloatAttr.get(op.results[0].type, value, loc=op.location)
        _replace(op, "arith.constant", [], {"value": rounded})


def _keep_nans(op: Any) -> None:
    """torch-mlir's clamp, maximum and minimum drop a NaN in one operand, and PyTorch's do not."""
    compare = op.operation.name == "arith.select" and _made_by(op.operands[0], "arith.cmpf")
    if not compare or set(compare.operands) != set(list(op.operands)[1:]):
        return
    predicate, (first, second) = compare.attributes["predicate"].value, compare.operands
    picks_first = op.operands[1] == first
    if predicate not in (_UGT, _ULT) or (picks_first and _made_by(second, "arith.constant")):
        return  # the latter is a ReLU, which is right, and cheaper as it is
    larger = (predicate == _UGT) == picks_first
    _replace(op, "arith.maximumf" if larger else "arith.minimumf", [first, second])


def _drop_unused_index(op: Any) -> None:
    """torch-mlir computes every maximum and minimum together with its index."""
    if len(op.operands) != 3 or len(op.results) != 2 or list(op.results[1].uses):
        return
    block = op.regions[0].blocks[0]
    value = list(block)[-1].operands[0].owner
    if isinstance(value, ir.Block) or set(value.operands) != set(list(block.arguments)[:2]):
        return
    attributes = {
        "indexing_maps": ir.ArrayAttr.get(list(op.attributes["indexing_maps"])[:2]),
        "iterator_types": op.attributes["iterator_types"],
        "operandSegmentSizes": ir.DenseI32ArrayAttr.get([1, 1]),
    }
    with op.location, ir.InsertionPoint(op):
        operands, types = list(op.operands)[:2], [op.results[0].type]
        new = ir.Operation.create("linalg.generic", types, operands, attributes, regions=1)
        body = new.regions[0].blocks.append(*(operand.type for operand in value.operands))
        with ir.InsertionPoint(body):
            combined = ir.Operation.create(
                value.operation.name, [value.results[0].type], list(body.arguments)
            )
            ir.Operation.create("linalg.yield", [], list(combined.results))
    op.results[0].replace_all_uses_with(new.results[0])
    op.erase()
