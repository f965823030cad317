"""`generalize`."""

from mlir import ir

from ..handles.tracker import Handle
from ..interpreter.session import Session
from ..language.kinds import Kind, Parameter
from ..payload.structured import Structured
from ..rewriting import generics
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
