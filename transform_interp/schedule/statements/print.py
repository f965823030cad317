"""`print` shows values while a schedule runs."""

from ...ir import places
from ...ir.handles import Handle
from ...language.kinds import Kind, Parameter
from ...support.errors import counted, printable
from ...support.isolation import channel
from ...transforms.context import TransformContext
from ..values import Value, format_value
from .declaration import statement


@statement("print", Parameter("values", Kind.VALUE | Kind.TARGET), variadic=True, query=True)
def print_(context: TransformContext, values: list[Value]) -> None:
    """Prints values. For a handle, it prints each op now in it, with its types and origin.

    `ti.compile` prints to standard output. The command line prints to standard error, to keep its
    own output clean.

    ```sched
    mm = match("linalg.matmul")
    tile(mm, [8, 16, 0])
    print(mm, target.vector_bytes)
    ```
    """
    shown = [_show(context, value) for value in values]
    text = ("\n" if any("\n" in part for part in shown) else " ").join(shown)
    channel.show(printable(f"{context.call.place}: {text}"))


def _show(context: TransformContext, value: Value) -> str:
    if not isinstance(value, Handle):
        return value if isinstance(value, str) else format_value(value)
    members = value.members()
    lines = [f"  {places.with_types(op, context.source)}" for op in members]
    return "\n".join([counted(len(members), "op"), *lines])
