"""Decides how each slot and DMA tag number is computed."""


class RotatesSlots:
    """Marks a loop whose slot and tag numbers rotate through iter_args, with no remainder."""
