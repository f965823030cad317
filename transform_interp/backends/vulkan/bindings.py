"""Vulkan's descriptor sets and bindings, which follow a launch's parameters unless overridden."""

from ...program.device_plan import Buffer
from ...support.errors import Place, ScheduleError
from ...transforms.context import TransformContext


class Overrides(dict[str, tuple[tuple[int, int], Place]]):
    """The set and binding that `bind` gave each buffer, by the buffer's name."""


def name_of(buffer: Buffer) -> str:
    if buffer.argument is not None:
        return f"argument {buffer.argument}"
    return "a temporary" if buffer.result is None else f"result {buffer.result}"


def bindings_for(context: TransformContext, buffers: list[Buffer]) -> tuple[tuple[int, int], ...]:
    """The (set, binding) of each buffer, and then of the buffer that holds the scalars."""
    overrides = context.state(Overrides)
    taken: dict[tuple[int, int], str] = {}
    for position, name in enumerate([*map(name_of, buffers), "the scalars"]):
        override = overrides.get(name)
        slot = (0, position) if override is None else override[0]
        if slot in taken:
            both = f"{taken[slot]} and {name}"
            cause = f"bind: {both} would both have set {slot[0]}, binding {slot[1]}"
            fix = "fix: bind the other too; by default, a launch's parameters take set 0 in order"
            raise ScheduleError(cause, (override or overrides[taken[slot]])[1], [fix])
        taken[slot] = name
    return tuple(taken)
