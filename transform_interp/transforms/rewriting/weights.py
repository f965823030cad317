"""Finds the constants whose data is in the file of weights, and can give them their data."""

from mlir import ir

from ...ir import ops
from ...support.errors import Refusal
from ...support.weights.embedded import SYMBOL
from ...support.weights.file import Weights

_HOLDERS = {
    "memref.global": "initial_value",
    "arith.constant": "value",
    "ml_program.global": "value",
    "llvm.mlir.global": "value",
    "llvm.mlir.constant": "value",
}


def weight_of(op: ir.Operation, weights: Weights | None) -> str | None:
    """The symbol of the weight that the op holds."""
    value = op.attributes.get(_HOLDERS[op.name]) if op.name in _HOLDERS else None
    if value is None or isinstance(value, ir.DenseElementsAttr | ir.IntegerAttr | ir.FloatAttr):
        return None
    if (found := SYMBOL.search(str(value))) is None:
        return None
    if weights is None or found[0] not in weights.extents:
        fix = "compile the file that has the data, or the output of `apply`"
        raise Refusal("this constant refers to a weight that is not there", fix=fix, op=op)
    return found[0]


def inline_weights(module: ir.Operation, weights: Weights | None) -> None:
    """For code that cannot take the file, such as a GPU's."""
    for op in ops.walk(module):
        if (symbol := weight_of(op, weights)) is not None and weights is not None:
            key, data = _HOLDERS[op.name], weights.bytes_of(symbol)
            type_ = op.attributes[key].type
            is_bool = str(type_.element_type) == "i1"  # MLIR's digits would hold 8 in a byte
            text = (
                _nested([str(bool(b)).lower() for b in data], type_.shape)
                if is_bool
                else f'"0x{data.hex()}"'
            )
            op.attributes[key] = ir.Attribute.parse(f"dense<{text if data else ''}> : {type_}")


def _nested(items: list[str], shape: list[int]) -> str:
    for size in reversed(shape) if items else ():
        items = [f"[{', '.join(items[n : n + size])}]" for n in range(0, len(items), size)]
    return "".join(items)
