"""Removes a kernel's promises about aliasing, once the schedule has made use of them.

LLVM would read `memref.distinct_objects` as a promise of different allocations, which two halves of
one buffer break. It accepts `llvm.noalias` only on a pointer, and a memref becomes a struct.
"""

from mlir import ir

from ...analysis.aliasing import NO_ALIAS
from ...ir import ops
from ..rewriting import build


def drop_promises(module: ir.Operation) -> None:
    for op in ops.walk(module):
        if op.name == ops.DISTINCT:
            build.replace_uses(op.results, list(op.operands))
            op.erase()
        elif op.name in ("func.func", "func.call") and "res_attrs" in op.attributes:
            kept = [{a.name: a.attr for a in each} for each in op.attributes["res_attrs"]]
            for attributes in kept:
                attributes.pop(NO_ALIAS, None)
            op.attributes["res_attrs"] = ir.ArrayAttr.get(list(map(ir.DictAttr.get, kept)))
