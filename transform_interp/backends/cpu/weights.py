"""Has the code read its weights from a block that the caller passes, so that LLVM never sees them.

%w = memref.get_global @w    ->    %w = memref.view %weights[4096]
"""

from mlir import ir
from mlir.dialects import memref

from ...analysis.call_graph import CallGraph
from ...ir import ops
from ...support.weights.file import ALIGNMENT, Weights
from ...transforms.rewriting import build
from ...transforms.rewriting.modules import symbols_of
from ...transforms.rewriting.weights import weight_of
from .arenas import pass_global
from .calling import add_bytes_argument

_BLOCK = "transform_interp_weights"


def pass_weights(entry: ir.Operation, weights: Weights | None) -> bool:
    """Returns whether the entry now takes the block, as its last argument."""
    module, offsets, symbols = entry.parent, {}, symbols_of(entry.parent)
    if weights is None or CallGraph(module).address_taken:  # a pointer's type cannot change
        return False
    for name, op in symbols.items():
        if op.name == "memref.global" and _can_view(op) and (symbol := weight_of(op, weights)):
            offsets[name] = weights.extents[symbol].offset
    if not offsets:
        return False
    type_ = ir.MemRefType.get([weights.file.size], ir.IntegerType.get_signless(8))
    with ir.InsertionPoint.at_block_begin(ops.body(module)), entry.location:
        block = memref.GlobalOp(_BLOCK, type_).operation
    for op in [op for op in ops.walk(module) if op.name == "memref.get_global"]:
        if (offset := offsets.get(op.attributes["name"].value)) is not None:
            with ir.InsertionPoint(op), op.location:
                whole = memref.get_global(type_, _BLOCK)
                view = memref.view(op.result.type, whole, build.constant(offset), [])
            op.result.replace_all_uses_with(view)
            op.erase()
    for name in offsets:
        symbols[name].erase()
    with ir.InsertionPoint.at_block_begin(ops.body(entry)), entry.location:
        passed = build.cast(add_bytes_argument(entry), type_)
    pass_global(entry, block, lambda: passed)
    return True


def _can_view(global_: ir.Operation) -> bool:
    type_, alignment = global_.attributes["type"].value, global_.attributes.get("alignment")
    is_plain = type_ == ir.MemRefType.get(type_.shape, type_.element_type)
    is_aligned = alignment is None or alignment.value <= ALIGNMENT
    return "constant" in global_.attributes and is_plain and is_aligned
