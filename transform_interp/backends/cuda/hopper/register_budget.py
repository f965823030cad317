"""Moves registers from the producer warpgroup, which needs few, to the computing ones."""

from typing import NamedTuple

from ....program.targets import WARPGROUP

_REGISTER_FILE, _MAX_PER_THREAD, _UNIT = 64 << 10, 255, 8
_FOR_TMA, _FOR_COPIES = 40, 56  # what a producer keeps


class RegisterSplit(NamedTuple):
    """Registers for each thread."""

    at_launch: int
    producer: int
    computing: int


def split_registers(computing_threads: int, only_tma: bool) -> RegisterSplit | None:
    """None if the computing threads would gain nothing."""
    threads, producer = computing_threads + WARPGROUP, _FOR_TMA if only_tma else _FOR_COPIES
    at_launch = min(_REGISTER_FILE // threads, _MAX_PER_THREAD) // _UNIT * _UNIT
    left = at_launch * threads - producer * WARPGROUP
    computing = min(left // computing_threads, _MAX_PER_THREAD) // _UNIT * _UNIT
    return RegisterSplit(at_launch, producer, computing) if computing > at_launch else None
