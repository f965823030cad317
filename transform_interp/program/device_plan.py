"""A GPU program as plain data: its buffers, and the actions that the host performs.

Sizes and counts are terms of `DevicePlan.sizes`, and buffers are indices into `DevicePlan.buffers`.
The field names are the keys of an export's manifest, where the host actions are called "steps".
"""

from __future__ import annotations

from collections.abc import Iterator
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
class TensorMap:
    """Describes `buffer` to TMA, from its first element. What lies outside `sizes` reads as zero.

    Axes go outermost first. `sizes` and `strides` are terms; `strides` count elements, and leave
    out the last axis, whose stride is 1. `box` has the sizes of one copy, and `swizzle` is 0, 32,
    64 or 128 bytes. A buffer that is written through a map must also be a `written` parameter.
    """

    buffer: int
    sizes: tuple[int, ...]
    strides: tuple[int, ...]
    box: tuple[int, ...]
    swizzle: int


@dataclass(frozen=True)
class Launch:
    """The order of `parameters`, buffers first, is the kernel's whole interface.

    For Vulkan, `bindings` has the set and binding of each buffer, and then of the scalars' buffer.
    `faults` lists the guards in the launch's code, which report through a `fault_record`.
    Each of `tensor_maps` is a parameter of 128 bytes, after all the others. In a call for which one
    of them cannot be encoded, `fallback` runs instead. If the threads make a store that was meant
    for TMA, in every call, `without_tma` says why.
    """

    name: str
    parameters: tuple[Parameter, ...]
    blocks: int
    threads: int
    shared_bytes: int
    bindings: tuple[tuple[int, int], ...] = ()
    faults: tuple[FaultSite, ...] = ()
    place: Place | None = None
    tensor_maps: tuple[TensorMap, ...] = ()
    fallback: Launch | None = None
    without_tma: str | None = None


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

    def launches(self) -> list[Launch]:
        """Those in loops and branches too, but not their fallbacks."""
        return list(_launches_in(self.steps))


def _launches_in(actions: tuple[HostAction, ...]) -> Iterator[Launch]:
    for action in actions:
        match action:
            case Launch():
                yield action
            case Repeat():
                yield from _launches_in(action.steps)
            case When():
                yield from _launches_in(action.steps + action.otherwise)
