"""The reports that a build for `check` can make, as plain data, and their messages."""

from dataclasses import dataclass
from typing import Any

from ..support.errors import Place
from .sizes import Counter

FAULT_FUNCTION = "transform_interp_fault"  # (site, iteration, slot, and three numbers)
TRIPS_FUNCTION = "transform_interp_trips"  # (site, trip count), before each run of a ring's loop
WRAP_FUNCTION = "transform_interp_wrap"  # (site), when a slot is used again
BRANCH_FUNCTION = "transform_interp_branch"  # (site, 0 or 1), for a condition on data
PROGRESS_FUNCTION = "transform_interp_progress"  # (site), now and then in a while loop
PROGRESS_INTERVAL = 1 << 12  # iterations
DMA_START, DMA_WAIT = "transform_interp_dma_start", "transform_interp_dma_wait"
DMA_COUNT = "transform_interp_dma_count"  # (tag, elements, line of the kernel)
GROUP_COPY = "transform_interp_group_copy"  # (destination, source, bytes read, bytes written)
GROUP_COMMIT, GROUP_WAIT = "transform_interp_group_commit", "transform_interp_group_wait"
# The functions of the model of transfers, with their numbers of arguments.
DMA_FUNCTIONS = {DMA_START: 9, DMA_WAIT: 1, DMA_COUNT: 3}
DMA_FUNCTIONS |= {GROUP_COPY: 4, GROUP_COMMIT: 0, GROUP_WAIT: 1}
COMPLETION_TIMES = ("early", "late", "as scheduled")

OUT_OF_BOUNDS = "{op} touches elements {0} to {1} of {2} along axis {axis} of {buffer}"
UNFILLED = "{op} reads {buffer} before its copy has completed, while the slot holds {holder}"
OVERWRITTEN = "{op} uses {buffer} after iteration {0} has taken the slot over"


@dataclass(frozen=True)
class Site:
    """One test or report in the code, with the ring it concerns and the statement to blame."""

    wording: str = ""
    op: str = ""
    buffer: str = ""
    axis: int = 0
    ring: str | None = None
    place: Place | None = None
    is_condition: bool = False

    def describe(self, iteration: int, slot: int, *numbers: int) -> dict[str, Any]:
        holder = "poison" if numbers[0] < 0 else f"iteration {numbers[0]}"
        cause = self.wording.format(*numbers, **vars(self), holder=holder)
        where = [] if iteration < 0 else [f"iteration {iteration}"]
        where += [] if slot < 0 else [f"slot {slot} of ring '{self.ring}'"]
        return {
            "message": f"{', '.join(where)}: {cause}" if where else cause,
            "buffer": self.buffer,
            "slot": None if slot < 0 else slot,
            "iteration": None if iteration < 0 else iteration,
            "line": self.place and self.place.line,
        }


@dataclass(frozen=True)
class RingLoop:
    """A loop over which a ring is multi-buffered, or a pipelined one that has no ring.

    `context` has the enclosing loops and conditions, as terms of `Program.ring_sizes`, and ends
    with this loop. It is empty if the sizes do not tell when the loop runs, or for how long. With
    `across`, the slots rotate through a nest of `spanned` loops, of which this is the innermost.
    """

    ring: str
    depth: int
    context: tuple[Counter | int, ...]
    spanned: int = 1
    has_ring: bool = True  # if not, `ring` describes the pipeline
    is_part: bool = False  # a steady state, whose whole loop has an entry with no context
    is_fixed: bool = False  # such a whole loop, with the same trip count in every call

    def nest(self) -> list[tuple[Counter | int, ...]]:
        """The context of each loop of that nest, innermost first."""
        ends = [n + 1 for n, entry in enumerate(self.context) if isinstance(entry, Counter)]
        return [self.context[:end] for end in ends[::-1][: self.spanned]]
