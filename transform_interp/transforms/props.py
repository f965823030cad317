"""Upstream ops that hold a named op in place while another program's passes run.

They do what `rewriting/pins.py` does for our own passes, but the module must stay valid for a
program that allows no unregistered op. They are removed before any statement runs again.
"""

from mlir import ir
from mlir.dialects import linalg

from ..analysis.bounds import at_most
from ..analysis.linear import linear
from ..ir import ops
from ..ir.loop import Loop
from ..ir.structured import is_structured
from .rewriting import build

_PROP = "transform_interp.prop"
_CAST = "builtin.unrealized_conversion_cast"


def add_user(blank: ir.Operation) -> None:
    """Fills an uninitialized tensor with poison. That changes nothing, but a linalg op keeps its
    attributes through bufferization, and its operand then leads to the allocation."""
    uses, type_ = ops.uses(blank.result), blank.result.type
    with ir.InsertionPoint.after(blank), blank.location:
        poison = ir.Operation.create("ub.poison", [type_.element_type]).result
        filled = linalg.fill(poison, outs=[blank.result])
    filled.owner.attributes[_PROP] = ir.UnitAttr.get()
    build.redirect(uses, filled)


def hide_short_range(loop: Loop) -> None:
    """Keeps canonicalization from removing a loop of one iteration, or of none."""
    if at_most(linear(loop.upper) - linear(loop.lower), linear(loop.step)):
        with ir.InsertionPoint(loop.op), loop.op.location:
            twice = [loop.upper] * 2  # a cast of one value to its own type would fold
            cast = ir.Operation.create(_CAST, [loop.upper.type], twice, {_PROP: ir.UnitAttr.get()})
        loop.op.operands[1] = cast.result


def is_prop(op: ir.Operation) -> bool:
    if _PROP not in op.attributes or len(op.operands) != 2:
        return False
    if op.name == _CAST:
        return list(op.results.types) == [op.operands[1].type]
    return is_structured(op) and ops.producer(op.operands[0], "ub.poison") is not None


def remove_all(module: ir.Operation) -> None:
    for op in list(filter(is_prop, ops.walk(module))):
        poison = ops.producer(op.operands[0], "ub.poison")
        for result in op.results:
            result.replace_all_uses_with(op.operands[1])
        op.erase()
        if poison is not None and ops.is_unused(poison):
            poison.erase()
