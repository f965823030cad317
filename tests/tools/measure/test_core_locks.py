"""A timing has its cores to itself."""

import contextlib
import fcntl
import os
import tempfile
from pathlib import Path

from transform_interp.tools.measure import core_locks


def test_timing_keeps_others_off_its_cores():
    def is_free(kind):
        name = f"transform-interp-cores-{os.getuid()}/{min(os.sched_getaffinity(0))}"
        with Path(tempfile.gettempdir(), name).open() as lock, contextlib.suppress(BlockingIOError):
            fcntl.flock(lock, kind | fcntl.LOCK_NB)
            return True

    with core_locks.claimed(alone=True):
        assert not is_free(fcntl.LOCK_SH)
    with core_locks.claimed(alone=False):
        assert is_free(fcntl.LOCK_SH) and not is_free(fcntl.LOCK_EX)
