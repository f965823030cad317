"""Expands the linalg ops that have no lowering of their own."""

from mlir import ir
from mlir.dialects.transform import interpreter

from ...ir import ops
from ...ir.handles import Tracker
from ...ir.packs import PACKS, Pack
from ...ir.stamps import handles_preserved
from ...ir.structured import is_structured
from .packing import expand_pack, is_beyond_upstream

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
    %ops = transform.structured.match ops{{["{name}"]}} {only} in %root
      : (!transform.any_op) -> !transform.any_op
    {steps}
    transform.yield
  }}
}}"""


DECOMPOSABLE = tuple(_STEPS)
_CHOSEN = "transform_interp.decompose"


def decompose(module: ir.Operation, only: str = "") -> None:
    present = set()
    for op in ops.walk(module):
        if (
            op.name in PACKS
            and is_beyond_upstream(Pack(op))
            and (not only or _CHOSEN in op.attributes)
        ):
            with ir.InsertionPoint(op), op.location:
                expand_pack(op)
            op.erase()
        else:
            present.add(op.name)
    for name in (name for name in _STEPS if name in present):
        script = ir.Module.parse(_SEQUENCE.format(name=name, only=only, steps=_STEPS[name]))
        interpreter.apply_named_sequence(module, script.body.operations[0], script)


def decompose_ops(
    tracker: Tracker, module: ir.Operation, chosen: list[ir.Operation]
) -> list[ir.Operation]:
    """Returns the structured ops that take the place, and the handles, of `chosen`."""
    # What is made for an op gets its location, so one of its own tells which they are.
    labels = {f"{_CHOSEN} {number}": op for number, op in enumerate(chosen)}
    identities = {label: tracker.identities.pop(op) for label, op in labels.items()}
    for label, op in labels.items():
        op.location = ir.Location.name(label, op.location)
        op.attributes[_CHOSEN] = ir.UnitAttr.get()
    with handles_preserved(tracker, module):
        decompose(module, f"attributes{{{_CHOSEN}}}")
    made: dict[str, list[ir.Operation]] = {label: [] for label in labels}
    for op in ops.walk(module):
        if op.location.is_a_name() and (label := op.location.name_str) in made:
            made[label] += [op] if is_structured(op) else []
            op.location = op.location.child_loc
    for label, identity in identities.items():
        tracker.forward(identity, made[label])
    return [op for found in made.values() for op in found]
