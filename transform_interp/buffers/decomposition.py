"""Expands the linalg ops that have no lowering of their own."""

from mlir import ir
from mlir.dialects.transform import interpreter

from ..payload import ops

_STEPS = {
    "linalg.softmax": """
        %r = transform.structured.decompose_interface %ops
          : (!transform.any_op) -> !transform.any_op
    """,
    "linalg.pack": """
        %packs = transform.cast %ops : !transform.any_op to !transform.op<"linalg.pack">
        transform.foreach %packs : !transform.op<"linalg.pack"> {
        ^bb0(%op: !transform.op<"linalg.pack">):
          %r:3 = transform.structured.lower_pack %op : (!transform.op<"linalg.pack">)
            -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">,
                !transform.op<"linalg.transpose">)
        }
    """,
    "linalg.unpack": """
        %unpacks = transform.cast %ops : !transform.any_op to !transform.op<"linalg.unpack">
        transform.foreach %unpacks : !transform.op<"linalg.unpack"> {
        ^bb0(%op: !transform.op<"linalg.unpack">):
          %r:4 = transform.structured.lower_unpack %op : (!transform.op<"linalg.unpack">)
            -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
                !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
        }
    """,
}
_SEQUENCE = """module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @main(%root: !transform.any_op {{transform.readonly}}) {{
    %ops = transform.structured.match ops{{["{name}"]}} in %root
      : (!transform.any_op) -> !transform.any_op
    {steps}
    transform.yield
  }}
}}"""


def decompose(module: ir.Operation) -> None:
    present = {op.name for op in ops.walk(module)}
    for name in (name for name in _STEPS if name in present):
        script = ir.Module.parse(_SEQUENCE.format(name=name, steps=_STEPS[name]))
        interpreter.apply_named_sequence(module, script.body.operations[0], script)
