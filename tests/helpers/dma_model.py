"""A DMA controller that completes as late as allowed, newest transfer first."""

import ctypes
from collections import defaultdict
from itertools import product
from typing import NamedTuple

from helpers.running import program_of
from transform_interp.backends.backend import kernel_of

FUNCTIONS = 'start="model_start", wait="model_wait"'
NAMED = f'engine="dma", {FUNCTIONS}'


class Transfer(NamedTuple):
    """`levels` has a count, a target stride and a source stride for the rows, the planes, ..."""

    channel: int | None
    row_bytes: int
    levels: list[tuple[int, int, int]]
    spaces: tuple[int, int]
    bytes: int


def _key(tag, channel):
    return tag if channel is None else (tag, channel)


class DmaModel:
    """Between a start and its wait, the target holds junk."""

    def __init__(self, rank=2, has_channels=False):
        self.pending, self.log, self.complaints = defaultdict(list), [], []
        self.transfers, self.has_channels = [], has_channels
        start = 9 + has_channels + 3 * max(rank - 2, 0)
        self.callbacks = {
            name: ctypes.CFUNCTYPE(None, *[ctypes.c_int64] * count)(getattr(self, name))
            for name, count in [("start", start), ("wait", 1 + has_channels), ("wait_for", 2)]
        }

    def kernel(self, source, schedule, **params):
        return self.load(program_of(source, schedule, **params))

    def load(self, program, **options):
        addresses = {
            symbol: ctypes.cast(self.callbacks[symbol.split("model_")[1]], ctypes.c_void_p).value
            for symbol in program.code.imports
            if "model_" in symbol
        }
        return kernel_of(program, supplied=addresses, **options)

    def start(self, tag, target, source, size, *more):
        spaces, (channel, *outer) = more[3:5], more[5:] if self.has_channels else (None, *more[5:])
        levels, runs = [more[:3], *zip(outer[::3], outer[1::3], outer[2::3])], []
        for position in product(*(range(count) for count, _, _ in levels)):
            to, from_ = (sum(n * level[s] for n, level in zip(position, levels)) for s in (1, 2))
            runs.append((target + to, source + from_, size))
            ctypes.memset(target + to, 0x55, size)
        self.pending[_key(tag, channel)] += runs
        self.log.append(("start", tag, *spaces))
        self.transfers.append(Transfer(channel, size, levels, spaces, size * len(runs)))

    def wait(self, tag, channel=None):
        self.log.append(("wait", tag))
        for transfer in reversed(self.pending.pop(_key(tag, channel), [])):
            ctypes.memmove(*transfer)

    def wait_for(self, tag, elements):
        if elements != (started := len(self.pending[tag])):
            self.complaints.append(f"waited for {elements} of {started} elements")
        self.wait(tag)

    def assert_idle(self):
        assert not self.pending and not self.complaints
