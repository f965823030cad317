"""The table of the instructions that the simulator knows."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from ....program.targets import WARP
from ....runtime.gpu.device import SimulatedFault
from . import accesses, gates, tensor_copies, warps
from .accumulators import Accumulators
from .arithmetic import action_for
from .barriers import Barriers, meet_in_warps
from .copies import Copies
from .mbarriers import Mbarriers
from .ordering import WARPGROUP
from .parser import Instruction
from .state import Action, State
from .warpgroups import Multiplies, RegisterPool

_SHARED = r"shared(::cta)?"
_HINTS = r"(\.(nc|ca|cg|cs|lu|wb|L1::\w+|L2::\d+B|L2::evict_\w+))*"
_DATA = r"(\.v[24])?\.([bus](8|16|32|64)|f32|f64)"
_MATRICES = rf"sync\.aligned(\.m8n8|\.x[124]|\.trans){{2,3}}(\.{_SHARED})?\.b16"
_POLICY = r"(\.L2::cache_hint)?"
_MBARRIER = rf"(\.(release|acquire|relaxed|cta|cluster))*(\.{_SHARED})?\.b64"
_TENSOR = r"cp\.async\.bulk\.tensor\.[1-5]d"
_SIGNALS = r"mbarrier::complete_tx::bytes"

Run = Callable[[Instruction], None]


class Step(NamedTuple):
    """`action` acts on the active lanes, once they have passed the gate."""

    action: Action
    gate: gates.Gate | None


class Instructions:
    def __init__(self, state: State) -> None:
        self.state, self.accumulators = state, Accumulators(state)
        self.mbarriers = Mbarriers(state)
        self.tensor_copies = tensor_copies.TensorCopies(state, self.mbarriers)
        tables = [*self._of_threads(), *self._of_warps(), *self._of_hopper()]
        self._table = [(p, run, gate) for gate, table in tables for p, run in table.items()]
        self._found: dict[str, tuple[Run, gates.Gate | None] | None] = {}

    def _bound(self, table: Mapping[str, Callable[[State, Instruction], None]]) -> dict[str, Run]:
        return {pattern: partial(run, self.state) for pattern, run in table.items()}

    def _of_threads(self) -> list[tuple[gates.Gate | None, dict[str, Run]]]:
        copies, barriers = Copies(self.state), Barriers(self.state)
        plain = {
            r"(bra|brx\.idx)(\.uni)?|ret|exit|nanosleep\.u32": lambda *_: None,
            rf"ld(\.(global|local|param(::entry)?|{_SHARED}))?{_HINTS}{_DATA}": accesses.load,
            rf"st(\.(global|local|{_SHARED}))?{_HINTS}{_DATA}": accesses.store,
            r"atom(\.relaxed)?(\.gpu)?\.global\.exch\.b32": accesses.exchange,
            rf"cvta(\.to)?\.(global|local|param|{_SHARED})\.u64": accesses.convert_address,
            r"activemask\.b32": warps.active_mask,
        }
        copying: dict[str, Run] = {
            rf"cp\.async\.c[ag]\.{_SHARED}\.global{_POLICY}(\.L2::\d+B)?": copies.start,
            r"cp\.async\.commit_group": copies.commit,
            r"cp\.async\.wait_group": copies.wait,
            r"cp\.async\.wait_all": copies.wait_for_all,
        }
        warp = gates.together(self.state, WARP, "warp")
        return [
            (None, self._bound(plain) | copying),
            (barriers.gate, {r"bar(rier)?(\.cta)?\.sync(\.aligned)?": barriers.sync}),
            (warp, {r"bar(rier)?(\.cta)?\.arrive(\.aligned)?": barriers.arrive}),
        ]

    def _of_warps(self) -> list[tuple[gates.Gate | None, dict[str, Run]]]:
        aligned = {
            rf"ldmatrix\.{_MATRICES}": accesses.load_matrices,
            rf"stmatrix\.{_MATRICES}": accesses.store_matrices,
            r"mma\.sync\.aligned\.m16n8k16\.row\.col\.f32\.(b?f16)\.\1\.f32": warps.multiply,
        }
        masked = {
            r"shfl\.sync\.(up|down|bfly|idx)\.b32": warps.shuffle,
            r"vote\.sync\.((all|any|uni)\.pred|ballot\.b32)": warps.vote,
            r"redux\.sync\.((add|min|max)\.[us]32|(and|or|xor)\.b32)": warps.reduce,
            r"elect\.sync": warps.elect,
            r"bar\.warp\.sync": meet_in_warps,
        }
        return [
            (gates.together(self.state, WARP, "warp"), self._bound(aligned)),
            (gates.members(self.state), self._bound(masked)),
        ]

    def _of_hopper(self) -> list[tuple[gates.Gate | None, dict[str, Run]]]:
        state, mbarriers, tma = self.state, self.mbarriers, self.tensor_copies
        multiplies, pool = Multiplies(state, self.accumulators), RegisterPool(state)
        of_thread: dict[str, Run] = {
            rf"mbarrier\.init{_MBARRIER}": mbarriers.initialize,
            rf"mbarrier\.inval{_MBARRIER}": mbarriers.invalidate,
            rf"mbarrier\.arrive(\.expect_tx)?{_MBARRIER}": mbarriers.arrive,
            rf"mbarrier\.expect_tx{_MBARRIER}": mbarriers.expect,
            rf"cp\.async\.mbarrier\.arrive(\.noinc)?{_MBARRIER}": mbarriers.arrive_after_copies,
            r"fence\.mbarrier_init\.release\.cluster": lambda _: None,
            r"fence\.proxy\.async(\.global|\.shared::c\w+)?": partial(tensor_copies.fence, state),
            r"prefetch(\.param)?\.tensormap": tma.prefetch_map,
            rf"{_TENSOR}\.shared::c\w+\.global(\.tile)?\.{_SIGNALS}{_POLICY}": tma.load,
            rf"{_TENSOR}\.global\.shared::cta(\.tile)?\.bulk_group{_POLICY}": tma.store,
            r"cp\.async\.bulk\.commit_group": tma.commit,
            r"cp\.async\.bulk\.wait_group(\.read)?": tma.wait,
        }
        of_warpgroup: dict[str, Run] = {
            r"wgmma\.fence\.sync\.aligned": self.accumulators.fence,
            r"wgmma\.mma_async\.sync\.aligned\.m64n\d+k16\.f32\.(b?f16)\.\1": multiplies.start,
            r"wgmma\.commit_group\.sync\.aligned": multiplies.commit,
            r"wgmma\.wait_group\.sync\.aligned": multiplies.wait,
        }
        return [
            (None, of_thread),
            (mbarriers.gate, {rf"mbarrier\.(try|test)_wait(\.parity)?{_MBARRIER}": mbarriers.wait}),
            (gates.together(state, WARPGROUP, "warpgroup"), of_warpgroup),
            (pool.gate, {r"setmaxnreg\.(inc|dec)\.sync\.aligned\.u32": pool.resize}),
        ]

    def step(self, instruction: Instruction) -> Step:
        mnemonic = instruction.mnemonic
        if mnemonic not in self._found:
            rows = ((run, gate) for p, run, gate in self._table if re.fullmatch(p, mnemonic))
            self._found[mnemonic] = next(rows, None)
        if (found := self._found[mnemonic]) is not None:
            action, gate = partial(found[0], instruction), found[1]
        elif (compute := action_for(instruction)) is not None:
            action, gate = partial(compute, self.state.registers), None
        else:
            raise SimulatedFault(f"the simulator does not know {instruction}")
        return Step(self.accumulators.guarded(instruction, action), gate)
