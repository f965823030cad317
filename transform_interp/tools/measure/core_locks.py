"""Locks that keep a user's tuning processes from compiling on cores where one is timing."""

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
    """Lock the cores that this process may use: `alone` to time, or shared to compile."""
    with ExitStack() as held:
        try:
            folder = Path(tempfile.gettempdir(), f"transform-interp-cores-{os.getuid()}")
            folder.mkdir(mode=0o700, exist_ok=True)
            for core in allowed_cores():  # all of them, as a CPU quota does not say which are used
                lock = os.open(folder / str(core), os.O_CREAT | os.O_RDONLY | os.O_NOFOLLOW, 0o600)
                held.callback(os.close, lock)
                fcntl.flock(lock, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
        except OSError as error:
            raise MachineError(f"cannot lock the cores for timing: {error}") from None
        yield
