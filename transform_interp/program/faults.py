"""What can go wrong while a kernel runs, as plain data, and the error that reports it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..support.errors import ExecutionError, OutOfMemory, Place, printable

RECORD_WORDS = 3  # compiled code reports a fault as its site's number, from 1, and two values

# A cause may quote two numbers that are known only when the fault happens.
DIVISION_BY_ZERO = "integer division by zero"
DIVISION_OVERFLOW = "integer overflow: the minimum value is divided by -1"
INDEX_OUT_OF_BOUNDS = "index {0} is out of bounds for a size of {1}"
SIZES_DISAGREE = "sizes disagree: {0} and {1} must be equal"
NEGATIVE_SIZE = "a size is negative: {0}"
STEP_NOT_POSITIVE = "a loop's step must be positive, not {0}"
NO_MEMORY = "cannot allocate {0} bytes"
TOO_LARGE = "cannot allocate a buffer of over 2^62 bytes"


def failed_assertion(message: str) -> str:
    """The cause for a `cf.assert`. Braces in the user's message stay text."""
    return "assertion failed: " + printable(message).replace("{", "{{").replace("}", "}}")


@dataclass(frozen=True)
class FaultSite:
    """One guard in compiled code, and the place in the kernel of the op that it protects."""

    cause: str
    place: Place | None

    @property
    def is_lack_of_memory(self) -> bool:
        return self.cause in (NO_MEMORY, TOO_LARGE)

    def error(self, first: int = 0, second: int = 0) -> ExecutionError:
        message, place = self.cause.format(first, second), self.place
        if place is not None:
            message = f"{place}: {message}" + (f"\n{place.excerpt()}" if place.text else "")
        return (OutOfMemory if self.is_lack_of_memory else ExecutionError)(message, place)


def recorded_error(sites: Sequence[FaultSite], record: Sequence[int]) -> ExecutionError:
    return sites[record[0] - 1].error(*record[1:])
