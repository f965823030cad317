"""The text in which a module goes back to the user."""

from ..transforms.context import TransformContext


def located_text(context: TransformContext) -> str:
    """The whole module as it is now, with source locations."""
    return context.module.get_asm(enable_debug_info=True)
