"""`print`."""

from ...ir import places
from ...ir.handles import Handle
from ...language.kinds import Kind, Parameter
from ...support.errors import counted, printable
from ...support.isolation import channel
from ...transforms.context import TransformContext
from ..values import Value, spell
from .declaration import statement


@statement("print", Parameter("values", Kind.VALUE | Kind.TARGET), variadic=True)
def print_(context: TransformContext, values: list[Value]) -> None:
    """Shows values, and for a handle each op that it names now, with its types and origin.

    `ti.compile` prints to standard output. The commands print to standard error, so that their
    own output stays clean.

    ```sched
    mm = match("linalg.matmul")
    tile(mm, [8, 16, 0])
    print(mm, target.vector_bytes)
    ```
    """
    shown = [_show(context, value) for value in values]
    text = ("\n" if any("\n" in each for each in shown) else " ").join(shown)
    channel.show(printable(f"{context.call.place}: {text}"))


def _show(context: TransformContext, value: Value) -> str:
    if not isinstance(value, Handle):
        return value if isinstance(value, str) else spell(value)
    members = value.members()
    lines = [f"  {places.with_types(op, context.source)}" for op in members]
    return "\n".join([counted(len(members), "op"), *lines])
