"""Keeps compiling and timing apart, among all of one user's tuning processes on a machine."""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ...program.cores import allowed_cores
from ...support.errors import MachineError


@contextmanager
def claimed(*, alone: bool) -> Iterator[None]:
    """Hold the cores that this process may use: `alone` to time, and otherwise to compile."""
    with ExitStack() as held:
        try:
            folder = Path(tempfile.gettempdir(), f"transform-interp-cores-{os.getuid()}")
            folder.mkdir(mode=0o700, exist_ok=True)
            for core in allowed_cores():  # a quota does not say on which of them it runs
                lock = os.open(folder / str(core), os.O_CREAT | os.O_RDONLY | os.O_NOFOLLOW, 0o600)
                held.callback(os.close, lock)
                fcntl.flock(lock, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
        except OSError as error:
            raise MachineError(f"cannot lock the cores for timing: {error}") from None
        yield
