"""A GPU program as plain data: its buffers, and the actions that the host performs.

Sizes and counts are terms of `DevicePlan.sizes`, and buffers are indices into `DevicePlan.buffers`.
The field names are the keys of an export's manifest, where the host actions are called "steps".
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..support.errors import Place
from .faults import FaultSite
from .sizes import Counter, SizeRules

if TYPE_CHECKING:
    from .interface import Program

# Addresses have 32 bits, and a tile may reach past the last element.
MAX_ELEMENTS = 2**31 - 2**20


@dataclass(frozen=True)
class Buffer:
    """A row-major argument, result, constant (with `contents` in hex) or temporary."""

    dtype: str
    shape: tuple[int, ...]
    argument: int | None = None
    result: int | None = None
    contents: str | None = None
    place: Place | None = None


@dataclass(frozen=True)
class Parameter:
    """A launch's or host program's parameter: a `buffer`, a scalar `argument`, or a `term`."""

    dtype: str
    buffer: int | None = None
    written: bool = False
    argument: int | None = None
    term: int | None = None


@dataclass(frozen=True)
class Allocate:
    buffer: int


@dataclass(frozen=True)
class Launch:
    """The order of `parameters`, buffers first, is the kernel's whole interface.

    For Vulkan, `bindings` has the set and binding of each buffer, and then of the scalars' buffer.
    `faults` lists the guards in the launch's code, which report through a `fault_record`.
    """

    name: str
    parameters: tuple[Parameter, ...]
    blocks: int
    threads: int
    shared_bytes: int
    bindings: tuple[tuple[int, int], ...] = ()
    faults: tuple[FaultSite, ...] = ()
    place: Place | None = None


@dataclass(frozen=True)
class Assert:
    """An assertion on sizes and scalar arguments, which needs no launch."""

    condition: int
    fault: FaultSite


@dataclass(frozen=True)
class HostCall:
    program: int
    parameters: tuple[Parameter, ...]


@dataclass(frozen=True)
class Repeat:
    counter: Counter
    steps: tuple[HostAction, ...]
    place: Place | None = None


@dataclass(frozen=True)
class When:
    condition: int
    steps: tuple[HostAction, ...]
    otherwise: tuple[HostAction, ...]


HostAction = Allocate | Launch | Assert | HostCall | Repeat | When


@dataclass(frozen=True)
class DevicePlan:
    """`code` is PTX or SPIR-V with a kernel for each launch. `steps` has the host actions.

    `written` lists the memref arguments that the program writes. `divisions` has the terms that
    may divide by zero or overflow, with their places in the kernel.
    """

    code: bytes
    sizes: SizeRules
    buffers: tuple[Buffer, ...]
    steps: tuple[HostAction, ...]
    written: tuple[int, ...]
    host_programs: tuple[Program, ...] = ()
    divisions: tuple[tuple[int, Place | None], ...] = ()
