"""Makes a loop count its iterations from 0 if its last step could overflow the induction variable.

Upstream's lowering adds the step and then compares, so such a loop would wrap around and go on.
"""

from mlir import ir

from ...ir import ops, places
from ...ir.loop import Loop
from ...transforms.rewriting import build, loops

_LONGEST_SAFE_STEP = 1 << 31  # for an index, whose bounds are far from its limits


def count_iterations(module: ir.Operation) -> None:
    for loop in (Loop(op) for op in ops.walk(module) if op.name == "scf.for"):
        if not _may_overflow(loop):
            continue
        with ir.InsertionPoint(loop.op), loop.op.location:
            bounds = [build.constant(0), loops.trip_count(loop), build.constant(1)]
            uses = ops.uses(loop.induction)
            loop.induction.set_type(ir.IndexType.get())
            with ir.InsertionPoint.at_block_begin(loop.body):
                build.redirect(uses, loops.induction_at(loop, loop.induction))
        build.set_operands(loop.op, bounds)
        loop.op.attributes["unsignedCmp"] = ir.UnitAttr.get()


def _may_overflow(loop: Loop) -> bool:
    step = ops.constant(loop.step)
    if step == 1 or places.is_built_by_statement(loop.op):
        return False
    is_index = isinstance(loop.step.type, ir.IndexType)
    return not (is_index and step is not None and 0 < step < _LONGEST_SAFE_STEP)
