"""What a build for `profile` says about its probes, and about the user's ops, as plain data.

The code keeps a block of 64-bit words, named `WORDS_SYMBOL`. Word 0 counts the clock readings of
the running call, and the readings themselves start at `FIRST_READING`. Between those, each thread
has a cache line whose first word is the number, from 1, of the `Stretch` that it is running, or 0.
"""

from dataclasses import dataclass

from ..support.errors import Place
from .sizes import Counter, SizeRules

WORDS_SYMBOL, TICK_FUNCTION = "transform_interp_probes", "transform_interp_tick"
LINE_WORDS, MAX_THREADS = 16, 256  # clocks.ll has these numbers too
FIRST_READING = LINE_WORDS * (1 + MAX_THREADS)
COMPUTE, MOVE, WAIT, OTHER = "compute", "move data", "wait for copies", "other"

# A term of `KernelOps.sizes`, to be summed over the loops around it. None: it depends on data.
Count = tuple[tuple[Counter | int, ...], int] | None


@dataclass(frozen=True)
class SourceOp:
    """An op of the user's kernel. `names` are those in its location, outermost first, and `body`
    has the arithmetic of a `linalg.generic` or the like."""

    name: str
    place: Place | None
    names: tuple[str, ...]
    body: tuple[str, ...]


@dataclass(frozen=True)
class Transfer:
    """An op's reads or writes of one tensor or buffer. `whole` is the term for all its bytes."""

    value: int
    writes: bool
    bytes: Count
    whole: int | None


@dataclass(frozen=True)
class OpWork:
    """What a source op does when it is reached through `calls`, which are source ops too."""

    op: int
    calls: tuple[int, ...]
    operations: tuple[Count, ...]
    transfers: tuple[Transfer, ...]
    extents: tuple[int | None, ...]
    element: str


@dataclass(frozen=True)
class KernelOps:
    """The kernel before it was scheduled. The caller can see the values in `visible`."""

    ops: tuple[SourceOp, ...]
    work: tuple[OpWork, ...]
    visible: frozenset[int]
    sizes: SizeRules


@dataclass(frozen=True)
class Shaping:
    """A statement that built code. `through` is the schedule's own line that led to it."""

    name: str
    place: Place
    through: Place | None


@dataclass(frozen=True)
class Stretch:
    """Code that runs between two marks."""

    ops: frozenset[int]
    activity: str
    statement: Shaping | None  # the last one that worked on it


@dataclass(frozen=True)
class Segment:
    """Code that runs between two clock readings, once in each call.

    If it `is_marked`, samples of the marks say how its time divides. Otherwise it is all `whole`.
    One that `runs_once` has work only in the first call.
    """

    ops: frozenset[int]
    calls: tuple[int, ...]
    statements: tuple[Shaping, ...]
    whole: Stretch
    is_marked: bool
    threads: int
    runs_once: bool


@dataclass(frozen=True)
class Probes:
    kernel: KernelOps
    segments: tuple[Segment, ...]
    stretches: tuple[Stretch, ...]
