"""A compiled kernel as plain data: what crosses from the compiler's process to the caller's."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..support.errors import Place
from ..support.sources import Source
from .check_sites import RingLoop, Site
from .device_plan import DevicePlan
from .faults import FaultSite
from .sizes import NO_RULES, Inputs, SizeRules
from .targets import CPU, Target

ENTRY_SYMBOL = "transform_interp_entry"
C_ENTRY_SYMBOL = f"_mlir_ciface_{ENTRY_SYMBOL}"
THREAD_PREFIX = "transform_interp_thread_"  # begins the name of each of its functions
# After the name of a global whose shape may change: where its buffer is, and whether it has one.
LATEST_SUFFIX, IS_STORED_SUFFIX = ".latest", ".is_stored"
CLOCK_FUNCTION = "transform_interp_clock"
CONSTRAINTS = ("rank", "shape", "value")
MAX_CLOCKED, CLOCKS_PER_PIPELINE = 64, 3  # clocks.ll has room for their product


@dataclass(frozen=True)
class ArgumentSpec:
    """An argument or a result. `shape` is None for a scalar, and has None for each dynamic size.

    `strides` and `offset` are those of a memref's explicit layout, None where they are dynamic.
    An unranked spec has an empty shape. `value` has, in hexadecimal, the bytes that the kernel was
    specialized for.
    """

    type: str
    dtypes: tuple[str, ...]
    shape: tuple[int | None, ...] | None
    is_memref: bool = False
    strides: tuple[int | None, ...] | None = None
    offset: int | None = 0
    unranked: bool = False
    value: str | None = None


@dataclass(frozen=True)
class Convention:
    """How results come back, and what the caller must guarantee.

    The results in `passed_in` are written to buffers that the caller appends to the arguments; the
    others come back as descriptors. `in_place` pairs a result with an argument that may be the
    same array.

    Code that has `faults` takes one more address, that of a record of three words set to zero. If
    the first is not zero afterwards, it is the number of a fault, from 1, and the others go into
    its message. `places` says where the kernel makes each result in `passed_in`.
    """

    written: frozenset[int]
    disjoint: frozenset[tuple[int, int]]
    passed_in: tuple[int, ...]
    in_place: frozenset[tuple[int, int]]
    faults: tuple[FaultSite, ...] | None = None
    places: tuple[Place | None, ...] = ()


@dataclass(frozen=True)
class RingReport:
    """`bytes` is a term of `Program.ring_sizes`; `engine` is None if it is not pipelined."""

    name: str
    line: int
    depth: int
    ahead: int
    behind: int
    engine: str | None
    bytes: int | None


@dataclass(frozen=True)
class NativeCode:
    """`imports` are the functions that the loader, or the calling process, must supply.

    `state` are the mutable globals, for which the loader may supply memory.
    """

    object_file: bytes
    libraries: tuple[str, ...]
    convention: Convention
    imports: tuple[str, ...]
    state: tuple[str, ...] = ()


@dataclass(frozen=True)
class Interface:
    """All that is needed to check a call. `steering` arguments feed bounds or indices."""

    name: str
    arguments: tuple[ArgumentSpec, ...]
    results: tuple[ArgumentSpec, ...]
    sizes: SizeRules
    steering: frozenset[int]


@dataclass(frozen=True)
class Description:
    """A kernel before it is scheduled. `constraints` are those in its arguments' attributes."""

    interface: Interface
    constraints: dict[int, str]
    files: Mapping[tuple[Path, str], Source]


@dataclass(frozen=True)
class Program(Interface):
    ir: str = ""
    params: dict[str, int | str | bool] = field(default_factory=dict)
    rings: tuple[RingReport, ...] = ()
    ring_sizes: SizeRules = NO_RULES
    ring_loops: tuple[RingLoop, ...] = ()
    sites: tuple[Site, ...] = ()  # of a checked build
    files: Mapping[tuple[Path, str], Source] = field(default_factory=dict)  # that the schedule read
    code: NativeCode | None = None
    device: DevicePlan | None = None  # in place of `code`, for a GPU
    listing: str = ""
    target: Target = CPU

    def describe_rings(self, inputs: Inputs | None) -> list[dict[str, Any]]:
        """Without `inputs`, a size that depends on them is None."""

        def size(ring: RingReport) -> int | None:
            return None if ring.bytes is None else self.ring_sizes.value(ring.bytes, inputs or ())

        return [{**asdict(ring), "bytes": size(ring)} for ring in self.rings]
