"""The 32-bit words in which a launch reports its first fault. They start out as zeros.

A thread that fails a guard sets `CLAIMED` atomically and, if it was the first, writes the rest.
"""

import numpy as np

from ...program.device_plan import Launch
from ...program.faults import FaultSite
from ...support.errors import ExecutionError
from ..arrays import Array

CLAIMED, SITE = 0, 1  # SITE is a position in the launch's `faults`
NUMBERS = 2  # the two 64-bit numbers that a cause may quote, each with its low word first
LOOPS_CUT_SHORT = 6  # set by Vulkan code if the driver ended a loop early
WORDS = 7
BYTES = 4 * WORDS

_CUT_SHORT = (
    "this Vulkan driver stops a thread's loops after 65,535 iterations in all, and the launch "
    "needs more; give each thread less work, or loop around the launch"
)


def blank() -> Array:
    return np.zeros(WORDS, np.int32)


def error_in(record: Array, launch: Launch) -> ExecutionError | None:
    if record[LOOPS_CUT_SHORT]:  # any other fault may be only a consequence
        return FaultSite(_CUT_SHORT, launch.place).error()
    if record[CLAIMED]:
        numbers = record[NUMBERS : NUMBERS + 4].copy().view(np.int64)
        return launch.faults[record[SITE]].error(*numbers.tolist())
    return None
