"""Calls a kernel in a forked child, and compares what it does with NumPy's values."""

import ctypes
import faulthandler
import os
import resource
import signal
import tempfile
import warnings

import numpy as np

from transform_interp.backends.backend import kernel_of

from .memory import GuardedMemory

_SECONDS = 60


class Runner:
    """Without `guarded`, the kernel allocates from the system, for valgrind to watch."""

    def __init__(self, program, guarded=True):
        self.memory, self.dma, supplied = GuardedMemory(), None, {}
        if modelled := [name for name in program.code.imports if name.startswith("model_")]:
            from helpers.dma_model import DmaModel  # slow to import

            self.dma = DmaModel()
            callbacks = (self.dma.callbacks[name.removeprefix("model_")] for name in modelled)
            supplied = {
                name: ctypes.cast(c, ctypes.c_void_p).value for name, c in zip(modelled, callbacks)
            }
        self.constant = store.arguments if (store := program.code.convention.store) else ()
        self.kernel = kernel_of(
            program, supplied=supplied, allocator=self.memory if guarded else None
        )

    def fault(self, calls):
        """What went wrong, or None. Its first line is the same for all faults of a kind."""
        with tempfile.TemporaryFile("a+") as said, warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # about other threads
            if (child := os.fork()) == 0:
                self._serve(calls, said)
            self.child, code = child, os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            said.seek(0)
            text = said.read().strip()
        if code < 0:
            return (
                f"the call ended the process: {signal.Signals(-code).name}\n{text[-400:]}".strip()
            )
        return text or f"the call exited with status {code}" if code else None

    def _serve(self, calls, said):
        status = 1
        try:
            faulthandler.disable()
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            os.dup2(said.fileno(), 1)
            os.dup2(said.fileno(), 2)
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(_SECONDS)
            for number, call in enumerate(calls):
                for self.memory.at_start in (False, True):
                    if fault := self._fault_in(call) or next(iter(self.memory.audit()), None):
                        os.write(
                            2,
                            f"{fault}\nin world {number}, call {1 + self.memory.at_start}".encode(),
                        )
                        return
            status = 0
        except Exception as error:
            os.write(2, f"{type(error).__name__}: {error}".encode())
        finally:
            os._exit(status)

    def _fault_in(self, call):
        """The first call lets the kernel make its results, and the second gives it poisoned ones."""
        memory = self.memory
        given = [memory.read_only(a) if isinstance(a, np.ndarray) else a for a in call.arguments]
        out = tuple(
            memory.poisoned(r.shape, r.dtype) if isinstance(r, np.ndarray) else None
            for r in call.results
        )
        kernel = self.kernel
        if self.constant and memory.at_start:  # the checked call then uses what this one keeps
            kernel = kernel.bind({number: given[number] for number in self.constant})
            kernel(*(a for n, a in enumerate(given) if n not in self.constant))
        free = [a for n, a in enumerate(given) if kernel is self.kernel or n not in self.constant]
        results = kernel(*free, out=out if memory.at_start else None)
        kernel.refresh()  # frees what it has precomputed
        results = results if isinstance(results, tuple) else [results]
        if self.dma and (self.dma.pending or self.dma.complaints):
            return "a transfer was not awaited"
        if not all(map(np.array_equal, given, call.arguments)):
            return "an argument changed"
        for number, triple in enumerate(zip(results, call.results, call.tolerances, strict=True)):
            if difference := _difference(*triple):
                return f"{difference} in result {number}"
        arrays = [each for each in [*results, *given] if isinstance(each, np.ndarray)]
        if any(np.may_share_memory(a, b) for n, a in enumerate(arrays) for b in arrays[:n]):
            return "a result shares memory"
        return None


def _difference(found, expected, tolerance):
    found, expected = np.asarray(found), np.asarray(expected)
    if (found.shape, found.dtype) != (expected.shape, expected.dtype):
        return f"wrong type\n{found.dtype}{found.shape} for {expected.dtype}{expected.shape}"
    if found.dtype == bool:
        found, expected = found.view(np.uint8), expected.view(np.uint8)
    with np.errstate(all="ignore"):
        if tolerance:
            found, expected = found.astype(float), expected.astype(float)
            right = np.abs(found - expected) <= tolerance * np.maximum(np.abs(expected), 2.0**-10)
        else:
            right = found == expected
    if right.all():
        return None
    at = tuple(np.argwhere(~right)[0].tolist())
    return f"wrong value\n{found[at]} for {expected[at]} at {list(at)} ({(~right).sum()} of {right.size})"
