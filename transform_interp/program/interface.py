"""A compiled kernel as plain data: what the worker sends back to the caller."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..support.errors import Place
from ..support.sources import Source
from ..support.weights.file import WeightFile
from .accesses import AccessSite
from .check_sites import RingLoop, Site
from .device_plan import DevicePlan
from .faults import FaultSite
from .memories import MemoryMap, StaticBuffer
from .profiling import Probes
from .sizes import NO_RULES, Inputs, SizeRules
from .targets import CPU, Target

ENTRY_SYMBOL = "transform_interp_entry"
C_ENTRY_SYMBOL = f"_mlir_ciface_{ENTRY_SYMBOL}"
TABLE_ENTRY_SYMBOL = f"{ENTRY_SYMBOL}_table"  # takes the C entry's arguments in an array
STORE_ALIGNMENT = 64  # of each buffer in a store, and also the size of the store's header
THREAD_PREFIX = "transform_interp_thread_"  # of each function of the thread runtime
# A global whose shape may change gets two more: its current buffer, and whether it has one yet.
LATEST_SUFFIX, IS_STORED_SUFFIX = ".latest", ".is_stored"
GLOBAL_POINTER = 0xDEADBEEF  # the `allocated` pointer that MLIR gives a global
CLOCK_FUNCTION = "transform_interp_clock"
CONSTRAINTS = ("rank", "shape", "value")
MAX_CLOCKED, CLOCKS_PER_PIPELINE = 64, 3  # clocks.ll has room for their product
# For each function, the pairs that must not overlap: two arguments, or one and a global's "@name".
Disjoint = dict[str, list[tuple[int, int | str]]]


@dataclass(frozen=True)
class ArgumentSpec:
    """An argument or a result. `shape` is None for a scalar, and has None for each dynamic size.

    `strides` and `offset` are those of a memref's explicit layout, None where they are dynamic.
    An unranked type has an empty shape. If the kernel is specialized for the argument's value,
    `value` has those bytes in hexadecimal.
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
class Store:
    """The buffers that the kernel precomputes from its own constants and from `arguments`.

    `buffers` has the bytes of each, as terms of `sizes`.
    """

    arguments: frozenset[int]
    sizes: SizeRules
    buffers: tuple[int, ...]

    def bytes(self, inputs: Inputs = ()) -> int | None:
        """The size of the whole store. Without `inputs`, None if it depends on them."""
        total = STORE_ALIGNMENT
        for term in self.buffers:
            if (size := self.sizes.value(term, inputs)) is None:
                return None
            total += max(size, 0) + -size % STORE_ALIGNMENT
        return total


@dataclass(frozen=True)
class Convention:
    """How results come back, and what the caller must guarantee.

    Arguments and results are given by number. The kernel writes the arguments in `written`, and
    assumes that the pairs in `disjoint` do not overlap. The results in `passed_in` are written to
    buffers that the caller appends to the arguments, and `places` says where the kernel makes each.
    The other results come back as descriptors. `in_place` pairs a result with an argument that may
    be the same array.

    After those comes a block of bytes for each of `store`, `arena_bytes` and `weights` that the
    code has. The store's first byte is 0 until a call has filled it. No two running calls may share
    an arena.

    Code that has `faults` takes one more address, that of three words set to zero. After a fault,
    the first holds the site's number, from 1, and the other two hold values for its message.
    """

    written: frozenset[int]
    disjoint: frozenset[tuple[int, int]]
    passed_in: tuple[int, ...]
    in_place: frozenset[tuple[int, int]]
    faults: tuple[FaultSite, ...] | None = None
    places: tuple[Place | None, ...] = ()
    store: Store | None = None
    arena_bytes: int = 0
    weights: WeightFile | None = None

    @property
    def takes_blocks(self) -> bool:
        return self.store is not None or self.arena_bytes > 0 or self.weights is not None


@dataclass(frozen=True)
class RingReport:
    """`bytes` is a term of `Program.ring_sizes`; `engine` is None if it is not pipelined.

    If the engine uses TMA, but cannot for this ring, `without_tma` says why.
    """

    name: str
    line: int
    depth: int
    ahead: int
    behind: int
    engine: str | None
    bytes: int | None
    without_tma: str | None = None


@dataclass(frozen=True)
class NativeCode:
    """`imports` are the functions that the loader, or the calling process, must supply.

    `state` names the mutable globals, for which the loader may supply memory.
    """

    object_file: bytes
    libraries: tuple[str, ...]
    convention: Convention
    imports: tuple[str, ...]
    state: tuple[str, ...] = ()
    static_buffers: tuple[StaticBuffer, ...] = ()
    prototypes: tuple[tuple[str, str], ...] = ()  # each import's name and C declaration
    replaced_functions: tuple[str, ...] = ()  # their calls became the ops that they are like


@dataclass(frozen=True)
class Interface:
    """All that is needed to check a call. `steering` arguments affect bounds or indices."""

    name: str
    arguments: tuple[ArgumentSpec, ...]
    results: tuple[ArgumentSpec, ...]
    sizes: SizeRules
    steering: frozenset[int]


@dataclass(frozen=True)
class Description:
    """A kernel before it is scheduled. `constraints` come from its arguments' attributes."""

    interface: Interface
    constraints: dict[int, str]
    files: Mapping[tuple[Path, str], Source]


@dataclass(frozen=True)
class Program(Interface):
    """A compiled kernel. `ir` is the scheduled IR, and `listing` what `emit` asked for."""

    ir: str = ""
    params: dict[str, int | str | bool] = field(default_factory=dict)
    rings: tuple[RingReport, ...] = ()
    memories: tuple[MemoryMap, ...] = ()
    ring_sizes: SizeRules = NO_RULES
    ring_loops: tuple[RingLoop, ...] = ()
    needs_spare_core: bool = False  # for an engine, which otherwise runs its copies inline
    sites: tuple[Site, ...] = ()  # only in a build for `check`
    access_sites: tuple[AccessSite, ...] = ()  # likewise, by the line numbers in a GPU's code
    files: Mapping[tuple[Path, str], Source] = field(default_factory=dict)  # read by the schedule
    code: NativeCode | None = None
    device: DevicePlan | None = None  # in place of `code`, for a GPU
    artifact: bytes | None = None  # in place of `code`, in a form that a plug-in's backend knows
    listing: str = ""
    target: Target = CPU
    located_ir: str = ""  # for `apply`: `ir` with source locations
    disjoint: Disjoint = field(default_factory=dict)  # for `apply`, where no call checks them
    probes: Probes | None = None  # only in a build for `profile`

    def describe_rings(self, inputs: Inputs | None) -> list[dict[str, Any]]:
        """The rings as JSON. Without `inputs`, a size that depends on them is None."""

        def size(ring: RingReport) -> int | None:
            return None if ring.bytes is None else self.ring_sizes.value(ring.bytes, inputs or ())

        return [{**asdict(ring), "bytes": size(ring)} for ring in self.rings]
