"""`generalize` rewrites a named linalg op as a generic."""

from mlir import ir

from ...ir.handles import Handle
from ...ir.structured import Structured
from ...language.kinds import Kind, Parameter
from ...transforms.context import TransformContext
from ...transforms.rewriting import generics
from . import checks
from .declaration import statement


@statement("generalize", Parameter("op", Kind.OP))
def generalize(context: TransformContext, op: Handle) -> None:
    """Rewrites a named linalg op as the equivalent `linalg.generic`.

    Handles: `op` names the generic.

    ```sched
    mm = match("linalg.matmul")
    generalize(mm)
    require mm == match("linalg.generic")
    ```
    """
    for member in checks.structured_ops(context, op):
        generalize_op(context, member)


def generalize_op(context: TransformContext, op: ir.Operation) -> None:
    if op.name != "linalg.generic":
        with ir.InsertionPoint(op), op.location:
            named = Structured(op)
            generic = generics.rebuilt(context.tracker, named, named.operands, named.maps)
            generics.supersede(context.tracker, op, list(generic.results))
