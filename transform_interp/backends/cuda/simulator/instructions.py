"""The table of the instructions that the simulator knows."""

import re
from collections.abc import Callable
from functools import partial

from ....runtime.gpu.device import SimulatedFault
from . import accesses, warps
from .arithmetic import action_for
from .copies import Copies
from .parser import Instruction
from .state import Action, State

_SHARED = r"shared(::cta)?"
_HINTS = r"(\.(nc|ca|cg|cs|lu|wb|L1::\w+|L2::\d+B|L2::evict_\w+))*"
_DATA = r"(\.v[24])?\.([bus](8|16|32|64)|f32|f64)"
_MATRICES = rf"sync\.aligned(\.m8n8|\.x[124]|\.trans){{2,3}}(\.{_SHARED})?\.b16"
_PREFETCH = r"(\.L2::cache_hint)?(\.L2::\d+B)?"


class Instructions:
    """Turns an instruction into a function that acts on the active lanes."""

    def __init__(self, state: State) -> None:
        self.state, copies = state, Copies(state)
        of_state: dict[str, Callable[[State, Instruction], None]] = {
            r"bra(\.uni)?|ret|exit": lambda *_: None,
            rf"ld(\.(global|local|param(::entry)?|{_SHARED}))?{_HINTS}{_DATA}": accesses.load,
            rf"st(\.(global|local|{_SHARED}))?{_HINTS}{_DATA}": accesses.store,
            rf"ldmatrix\.{_MATRICES}": accesses.load_matrices,
            rf"stmatrix\.{_MATRICES}": accesses.store_matrices,
            r"atom(\.relaxed)?(\.gpu)?\.global\.exch\.b32": accesses.exchange,
            rf"cvta(\.to)?\.(global|local|param|{_SHARED})\.u64": accesses.convert_address,
            r"shfl\.sync\.(up|down|bfly|idx)\.b32": warps.shuffle,
            r"vote\.sync\.((all|any|uni)\.pred|ballot\.b32)": warps.vote,
            r"redux\.sync\.((add|min|max)\.[us]32|(and|or|xor)\.b32)": warps.reduce,
            r"elect\.sync": warps.elect,
            r"activemask\.b32": warps.active_mask,
            r"mma\.sync\.aligned\.m16n8k16\.row\.col\.f32\.(b?f16)\.\1\.f32": warps.multiply,
            r"bar(rier)?\.sync": lambda state, _: state.clock.meet(state.lanes(), True),
            r"bar\.warp\.sync": lambda state, _: state.clock.meet(state.lanes(), False),
        }
        self.table: dict[str, Callable[[Instruction], None]] = {
            **{pattern: partial(run, state) for pattern, run in of_state.items()},
            rf"cp\.async\.c[ag]\.{_SHARED}\.global{_PREFETCH}": copies.start,
            r"cp\.async\.commit_group": copies.commit,
            r"cp\.async\.wait_(group|all)": copies.wait,
        }
        self._found: dict[str, Callable[[Instruction], None] | None] = {}

    def action(self, instruction: Instruction) -> Action:
        mnemonic = instruction.mnemonic
        if mnemonic not in self._found:
            found = (run for pattern, run in self.table.items() if re.fullmatch(pattern, mnemonic))
            self._found[mnemonic] = next(found, None)
        if (run := self._found[mnemonic]) is not None:
            return partial(run, instruction)
        if (compute := action_for(instruction)) is None:
            raise SimulatedFault(f"the simulator does not know {instruction}")
        return partial(compute, self.state.registers)
