"""Finds a GPU kernel's bank conflicts and narrow global accesses. They are advice, not faults.

The other cases of a `check` are small and ragged, so they mostly run the code for edges. This one
has sizes that give full, aligned tiles.
"""

import math
from collections import Counter
from contextlib import suppress
from typing import Any

from ...backends.backend import backend_of
from ...program.accesses import AccessTotals
from ...program.interface import Program
from ...program.sizes import Inputs
from ...runtime.gpu.device import SimulatedFault
from ...runtime.kernel import Kernel
from ...support.errors import ArgumentError, ExecutionError, InputError
from ...support.isolation import channel
from ..measure.inputs import InputMaker
from ..measure.outputs import run_once
from .edges import tile_steps

NOT_SURVEYED = dict.fromkeys(["access_inputs", "bank_conflicts", "narrow_accesses"])
_SIZE_BY_DYNAMIC_AXES = {1: 8192, 2: 256, 3: 128}
_SMALLEST_SIZE = 32
_MAX_ELEMENTS = 1 << 24
_WIDEST_BYTES = 16
_NOTABLE_WAVEFRONTS = 1.1  # times the fewest
_NOTABLE_SECTORS = 2  # times the fewest
_NOTABLE_SHARE = 1 / 16  # of a launch's sectors; a bias or a row's sum is below it


def access_report(program: Program, maker: InputMaker, seed: int) -> dict[str, Any]:
    if not program.access_sites or (sizes := _full_sizes(program, maker)) is None:
        return NOT_SURVEYED
    channel.announce("counting the accesses of full tiles")
    try:
        inputs = maker.make(sizes, seed)
    except (ArgumentError, InputError):
        return NOT_SURVEYED

    def call(kernel: Kernel) -> None:
        # A launch may stumble on what the blocks that did not run would have written.
        with suppress(ArgumentError, ExecutionError, SimulatedFault):
            run_once(kernel, program, inputs)

    if not (totals := backend_of(program.target).count_accesses(program, call)):
        return NOT_SURVEYED
    return {
        "access_inputs": [list(size) if isinstance(size, tuple) else size for size in sizes],
        "bank_conflicts": _bank_conflicts([each for each in totals if each.is_shared]),
        "narrow_accesses": _narrow_accesses([each for each in totals if not each.is_shared]),
    }


def _full_sizes(program: Program, maker: InputMaker) -> Inputs | None:
    axes = max(Counter(leaf[1] for leaf in maker.leaves).values(), default=0)
    sizes = dict.fromkeys(maker.leaves, _SIZE_BY_DYNAMIC_AXES.get(axes, _SMALLEST_SIZE))
    rounded = dict(sizes)
    for leaf, step in tile_steps(program):
        if leaf in rounded:
            whole = math.lcm(step, _WIDEST_BYTES)
            rounded[leaf] = -(-rounded[leaf] // whole) * whole
    for preferred in (rounded, sizes):
        found = maker.varied(preferred, {})
        shapes = (size for size in found or () if isinstance(size, tuple))
        if found is not None and (not axes or sum(map(math.prod, shapes)) <= _MAX_ELEMENTS):
            return found
    return None


def _bank_conflicts(totals: list[AccessTotals]) -> list[dict[str, Any]]:
    notable = (each for each in totals if each.transactions > _NOTABLE_WAVEFRONTS * each.fewest)
    worst_first = sorted(notable, key=lambda each: each.fewest - each.transactions)
    return [{**_described(each), "ways": _ratio(each)} for each in worst_first]


def _narrow_accesses(totals: list[AccessTotals]) -> list[dict[str, Any]]:
    def is_notable(each: AccessTotals) -> bool:
        whole = sum(other.transactions for other in totals if other.launch == each.launch)
        is_poor = each.bytes_per_thread < _WIDEST_BYTES or _ratio(each) > _NOTABLE_SECTORS
        return is_poor and each.transactions >= _NOTABLE_SHARE * whole

    worst_first = sorted(filter(is_notable, totals), key=lambda each: -each.transactions)
    return [{**_described(each), "sector_ratio": _ratio(each)} for each in worst_first]


def _ratio(totals: AccessTotals) -> float:
    return round(totals.transactions / totals.fewest, 1)


def _described(totals: AccessTotals) -> dict[str, Any]:
    return {
        **totals.site.describe(),
        "launch": totals.launch,
        "access": "store" if totals.is_store else "load",
        "instruction": totals.instruction,
        "bytes_per_thread": totals.bytes_per_thread,
    }
