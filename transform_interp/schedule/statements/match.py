"""`match` finds ops by name, by structure or by source location."""

from collections import Counter

from mlir import ir

from ...ir import ops, patterns, source_locations
from ...ir.handles import Handle
from ...ir.loop import LOOPS
from ...language.kinds import Kind, Parameter
from ...language.results import ByOpName
from ...support.errors import Refusal, printable, suggestion
from ...transforms.context import TransformContext
from ...transforms.loop_forms.written import written_name
from ...transforms.scope import searched_ops
from .declaration import statement

_LISTED = 20


class _ByRegisteredName(ByOpName):
    def is_op(self, name: str) -> bool:
        return ir.Context.current.is_registered_operation(name)


_KINDS = {
    **dict.fromkeys(["linalg", "vector", "arith", "math"], Kind.OP),
    **dict.fromkeys(LOOPS, Kind.LOOP),
    **dict.fromkeys(ops.ALLOCATIONS + ops.TENSOR_ALLOCATIONS, Kind.BUFFER),
    "tensor.pad": Kind.OP | Kind.BUFFER,
}


@statement(
    "match",
    Parameter("name", Kind.STRING | Kind.LIST, Kind.STRING, optional=True),
    Parameter("within", Kind.HANDLE, optional=True),
    Parameter("attr", Kind.STRING, optional=True),
    Parameter("optional", Kind.BOOLEAN, optional=True),
    Parameter("location", Kind.STRING, optional=True),
    returns=_ByRegisteredName(_KINDS),
    query=True,
)
def match(
    context: TransformContext,
    name: str | list[str] | None = None,
    within: Handle | None = None,
    attr: str | None = None,
    optional: bool = False,
    location: str | None = None,
) -> Handle:
    """Returns a handle to the ops called `name`, or any name in a list, in source order.

    An op comes before the ops nested in it, and `h[0]` picks the first. The search covers the entry
    function and the functions it calls. `within` keeps only the ops nested in those of a handle.
    `attr="key"` keeps the ops that have this attribute, and `attr="key=value"` those where it has
    this value. If nothing matches, the error lists the ops present. With `optional=true` the result
    is then an empty handle instead, which `for` and `len` accept.

    `location` keeps the ops that come from a place in your source, and then `name` may be left out.
    It is a file (`"model.py"`), a line (`"model.py:7"`, or `":7"` in any file), lines
    (`"model.py:7-12"`), a line and a column (`"model.py:7:4"`), or the name of a named location, in
    which `*` stands for any text. Every part of a fused or call-site location counts. Ops without
    a `loc` are at their line of the kernel, and new ops at that of the op that they were made for.

    An op that a statement has [converted](language.md#loops) is found under the name that it has
    in your kernel, and under its new name if no other op has that.

    Four names match linalg ops, named or generic, by what they compute:

    | Name | Matches |
    |---|---|
    | `"contraction"` | A sum of products of two inputs, possibly widened or less zero points |
    | `"convolution"` | The same, but an input's subscript is a sum of dimensions, like `x[i + k]` |
    | `"reduction"` | Any other op with a reduction dimension, pooling included |
    | `"elementwise"` | An op with a shaped input and no reduction dimension |

    ```sched
    mm = match("linalg.matmul")[0]
    rows, columns = tile(mm, [8, 16, 0])
    inner = match("scf.for", within=rows)
    require inner == columns
    ```
    """
    if name is None and location is None:
        raise Refusal("give the ops' 'name', their 'location', or both")
    if within is None:
        inside = searched_ops(context)
    else:
        inside = [op for root in within.members() for op in ops.walk(root)[1:]]
    written = {op: written_name(context.tracker, op) for op in inside}
    present = [op for op in written if written[op] and op.name not in ops.STAND_INS]
    if name is None:
        present = [op for op in present if not _is_incidental(op)]
        name = sorted({written[op] for op in present})
    names = [name] if isinstance(name, str) else name
    by_structure = any(name in patterns.STRUCTURES for name in names)
    named = [
        op
        for op in present
        if written[op] in names or (by_structure and patterns.structure_of(op) in names)
    ] or [op for op in present if op.name in names]
    if location is not None and named:
        named = _located(context, named, location, optional)
    matches = [op for op in named if attr is None or _has_attribute(op, attr)]
    if matches or optional:
        return context.tracker.handle(matches)
    wanted = " or ".join(f"'{name}'" for name in names) or "an empty list"
    if named:
        keys = sorted({key for op in named for key in op.attributes})
        advice = suggestion(attr or "", set(keys) - {attr})
        cause = f"no {wanted} has the attribute '{attr}'{advice}"
        raise Refusal(cause, f"their attributes: {', '.join(keys) or 'none'}")
    counts = Counter(written[op] for op in present)
    listing = ", ".join(f"{name} ({count})" for name, count in sorted(counts.items()))
    known = {*counts, *patterns.STRUCTURES}
    advice = suggestion(names[0], known) if names and not by_structure else ""
    raise Refusal(f"no op matches {wanted}{advice}", f"ops present: {listing or 'none'}")


def _is_incidental(op: ir.Operation) -> bool:
    """Whether the op is only a part of another, or a function, which no statement wants."""
    is_terminator = op.name.endswith((".yield", ".return", ".condition", ".in_parallel"))
    in_body = op.parent.name.startswith(("linalg.", "tensor."))
    return is_terminator or in_body or op.name in ("func.func", "builtin.module")


def _located(
    context: TransformContext, candidates: list[ir.Operation], location: str, optional: bool
) -> list[ir.Operation]:
    wanted = source_locations.Wanted(location, context.source)
    if (found := list(filter(wanted.holds_for, candidates))) or optional:
        return found
    places = (source_locations.described(op, context.source) for op in candidates)
    known = list(dict.fromkeys(printable(text) for texts in places for text in texts))
    listing = ", ".join(known[:_LISTED]) + ", ..." * (len(known) > _LISTED)
    cause = f"no such op is at '{printable(location)}'{suggestion(location, known)}"
    raise Refusal(cause, f"they are at: {listing or 'unknown locations'}")


def _has_attribute(op: ir.Operation, wanted: str) -> bool:
    key, equals, value = (part.strip() for part in wanted.partition("="))
    if key not in op.attributes:
        return False
    text = str(op.attributes[key])
    return not equals or value in (text, text.partition(" : ")[0], text.strip('"'))
