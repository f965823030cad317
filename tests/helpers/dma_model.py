"""A DMA controller that completes as late as allowed, newest transfer first."""

import ctypes
from collections import defaultdict

from helpers.running import program_of
from transform_interp.backends.backend import kernel_of

NAMED = 'engine="dma", start="model_start", wait="model_wait"'


class DmaModel:
    """Between a start and its wait, the target holds junk."""

    def __init__(self):
        self.pending, self.log, self.complaints = defaultdict(list), [], []
        self.callbacks = {
            name: ctypes.CFUNCTYPE(None, *[ctypes.c_int64] * count)(getattr(self, name))
            for name, count in [("start", 9), ("wait", 1), ("wait_for", 2)]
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

    def start(self, tag, target, source, size, rows, target_stride, source_stride, *spaces):
        self.log.append(("start", tag, *spaces))
        for row in range(rows):
            self.pending[tag].append(
                (target + row * target_stride, source + row * source_stride, size)
            )
            ctypes.memset(target + row * target_stride, 0x55, size)

    def wait(self, tag):
        self.log.append(("wait", tag))
        for transfer in reversed(self.pending.pop(tag, [])):
            ctypes.memmove(*transfer)

    def wait_for(self, tag, elements):
        if elements != len(self.pending[tag]):
            self.complaints.append(f"waited for {elements} of {len(self.pending[tag])} elements")
        self.wait(tag)

    def assert_idle(self):
        assert not self.pending and not self.complaints
