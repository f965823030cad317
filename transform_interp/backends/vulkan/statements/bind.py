"""The statement `bind`."""

from ....language.kinds import Kind, Parameter
from ....schedule.statements.declaration import statement
from ....support.errors import Refusal, counted
from ....transforms.context import TransformContext
from ..bindings import Overrides

_SETS, _BINDINGS = 4, 1000  # the limits that every device supports


@statement(
    "bind",
    *(Parameter(name, Kind.INTEGER, optional=True) for name in ("argument", "result")),
    Parameter("scalars", Kind.BOOLEAN, optional=True),
    *(Parameter(name, Kind.INTEGER, optional=True) for name in ("set", "binding")),
)
def bind(
    context: TransformContext,
    argument: int | None = None,
    result: int | None = None,
    scalars: bool = False,
    set: int = 0,
    binding: int = 0,
) -> None:
    """Overrides the Vulkan descriptor set and binding of an argument, a result, or the scalars.

    `set` and `binding` default to 0. The override holds in every launch, and two buffers of one
    launch may not [clash](gpu.md#the-interface-of-a-launch).

    ```sched
    # for kernels/matmul.mlir on vulkan
    bind(argument=1, set=1)
    bind(result=0, set=1, binding=4)
    ```
    """
    if not context.target.has_bindings:
        raise Refusal("only the Vulkan target has bindings", fix="use --target vulkan")
    if (argument is not None) + (result is not None) + scalars != 1:
        raise Refusal("give one of 'argument', 'result' and scalars=true")
    if not (0 <= set < _SETS and 0 <= binding < _BINDINGS):
        cause = f"'set' must be from 0 to {_SETS - 1}, and 'binding' from 0 to {_BINDINGS - 1}"
        raise Refusal(cause)
    name, interface = "the scalars", context.interface
    for role, number, specs in (
        ("argument", argument, interface.arguments),
        ("result", result, interface.results),
    ):
        if number is not None:
            if not 0 <= number < len(specs):
                raise Refusal(f"the entry has {counted(len(specs), role)}, from 0; not {number}")
            if specs[number].shape is None:
                fix = "bind all the scalars together, with scalars=true"
                raise Refusal(f"{role} {number} is a scalar", fix=fix)
            name = f"{role} {number}"
    context.replay_on_resume()
    override = (int(set), int(binding)), context.call.place
    slot, place = context.state(Overrides).setdefault(name, override)
    if slot != (set, binding):
        raise Refusal(f"{name} was bound at {place}\n{place.excerpt()}")
