"""`generalize`."""

from mlir import ir
from mlir.dialects import linalg

from ..handles.tracker import Handle
from ..interpreter.session import Session
from ..language.kinds import Kind, Parameter
from ..payload.structured import Structured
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
                generic = _as_generic(Structured(member))
            for result, replacement in zip(member.results, generic.results):
                result.replace_all_uses_with(replacement)
            session.tracker.replace(member, [generic])


def _as_generic(named: Structured) -> ir.Operation:
    kinds = ["reduction" if d in named.reductions else "parallel" for d in range(named.rank)]
    generic = linalg.GenericOp(
        [result.type for result in named.op.results],
        named.operands[: named.outputs.start],
        named.operands[named.outputs.start :],
        ir.ArrayAttr.get([ir.AffineMapAttr.get(map_) for map_ in named.maps]),
        ir.ArrayAttr.get([ir.Attribute.parse(f"#linalg.iterator_type<{k}>") for k in kinds]),
    ).operation
    named.body.append_to(generic.regions[0])
    return generic
