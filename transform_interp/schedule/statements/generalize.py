"""`generalize`."""

from mlir import ir

from ...ir.handles import Handle
from ...ir.structured import Structured
from ...language.kinds import Kind, Parameter
from ...transforms.context import Session
from ...transforms.rewriting import generics
from . import checks
from .declaration import builtin


@builtin("generalize", Parameter("op", Kind.OP))
def generalize(session: Session, op: Handle) -> None:
    """Rewrites a named linalg op as the `linalg.generic` that it stands for.

    Handles: `op` names the generic.

    ```sched
    mm = match("linalg.matmul")
    generalize(mm)
    require mm == match("linalg.generic")
    ```
    """
    for member in checks.structured_ops(session, op):
        if member.name != "linalg.generic":
            with ir.InsertionPoint(member), member.location:
                named = Structured(member)
                generic = generics.rebuilt(session.tracker, named, named.operands, named.maps)
                generics.supersede(session.tracker, member, list(generic.results))
