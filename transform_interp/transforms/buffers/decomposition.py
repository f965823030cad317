"""Expands the linalg ops that have no lowering of their own."""

from mlir import ir
from mlir.dialects.transform import interpreter

from ...ir import ops
from ...ir.handles import Tracker
from ...ir.packs import PACKS, Pack
from ...ir.stamps import handles_preserved
from ...ir.structured import is_structured
from .packing import expand_pack, is_beyond_upstream

_CHOSEN = "transform_interp.decompose"
_SEQUENCE = """module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @main(%root: !transform.any_op {{transform.readonly}}) {{
    %ops = transform.structured.match ops{{["{name}"]}} {only} in %root
      : (!transform.any_op) -> {handle}
    transform.foreach %ops : {handle} {{
    ^bb0(%op: {handle}):
      transform.structured.{expand} %op : ({handle}) -> ({results})
    }}
    transform.yield
  }}
}}"""
# For each op: the transform op that expands it, and the ops to which that returns handles.
_EXPANSIONS = {
    "linalg.softmax": ("decompose_interface", []),
    "linalg.pack": ("lower_pack", ["tensor.pad", "tensor.expand_shape", "linalg.transpose"]),
    "linalg.unpack": (
        "lower_unpack",
        ["tensor.empty", "linalg.transpose", "tensor.collapse_shape", "tensor.extract_slice"],
    ),
}
DECOMPOSABLE = tuple(_EXPANSIONS)


def decompose(module: ir.Operation, only: str = "") -> None:
    """Expands every such op, or with `only`, a filter for upstream's `match`, the chosen ones."""
    present = set()
    for op in ops.walk(module):
        needs_own_expansion = op.name in PACKS and is_beyond_upstream(Pack(op))
        if needs_own_expansion and (not only or _CHOSEN in op.attributes):
            with ir.InsertionPoint(op), op.location:
                expand_pack(op)
            op.erase()
        else:
            present.add(op.name)
    for name in (name for name in _EXPANSIONS if name in present):
        expand, made = _EXPANSIONS[name]
        handle, *types = (f'!transform.op<"{op_name}">' for op_name in [name, *made])
        results = ", ".join(types) or "!transform.any_op"
        text = _SEQUENCE.format(name=name, only=only, expand=expand, handle=handle, results=results)
        script = ir.Module.parse(text)
        interpreter.apply_named_sequence(module, script.body.operations[0], script)


def decompose_ops(
    tracker: Tracker, module: ir.Operation, chosen: list[ir.Operation]
) -> list[ir.Operation]:
    """Expands `chosen`. Returns the structured ops that replace them and inherit their handles."""
    # The new ops inherit the old op's location, so a unique location identifies them.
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
    return [op for new_ops in made.values() for op in new_ops]
