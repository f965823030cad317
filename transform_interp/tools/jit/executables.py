"""Compiles, loads and keeps the executables of one `jit`."""

import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from ...backends.backend import kernel_of
from ...program.interface import Interface
from ...program.request import Build
from ...runtime.heap import Allocator
from ...runtime.kernel import Kernel
from ...runtime.linking import State
from ...support.errors import InputError
from . import disk
from .background import BACKGROUND, run_into
from .constraints import Key, format_key
from .once import Abandoned, Once
from .perf import name_for_perf


@dataclass(frozen=True)
class CompileEvent:
    """`kind` is "started", and then "compiled", "loaded" (from the disk) or "failed"."""

    kind: str
    kernel: str
    specialization: str
    seconds: float = 0.0
    error: BaseException | None = None


@dataclass(frozen=True)
class Settings:
    executor: Executor | None
    listener: Callable[[CompileEvent], object] | None
    allocator: Allocator | None
    folder: Path | None
    perf: bool | str
    state: State = field(default_factory=State)


@dataclass(frozen=True)
class Executables:
    """Either the generic or the specialized executables, so that neither kind evicts the other."""

    request: Build
    interface: Interface
    settings: Settings
    cache: Once[Kernel]

    def wait_for(self, key: Key, executor: Executor | None = None) -> Kernel:
        while True:
            future, is_new = self.cache.claim(key)
            if is_new:
                self._start(key, executor, waiting=True)
            assert future is not None
            if not isinstance(future.exception(), Abandoned):
                return _outcome_of(future)

    def if_ready(self, key: Key) -> Kernel | None:
        """The kernel if it is compiled. If it is new, its compilation starts in the background."""
        future, is_new = self.cache.claim(key, urgent=False)
        if is_new:
            self._start(key, self.settings.executor or BACKGROUND)
        if future is None or not future.done() or isinstance(future.exception(), Abandoned):
            return None
        return _outcome_of(future)

    def _start(self, key: Key, executor: Executor | None, waiting: bool = False) -> None:
        request = replace(self.request, specialized=key)
        job = partial(disk.cached, "build", request, self.settings.folder)
        began = time.perf_counter()
        try:
            self._emit("started", key)
            done = run_into(Future(), job) if executor is None else executor.submit(job)
            # A pool's own thread could deadlock waiting for the pool, so it runs the job itself.
            in_pool = waiting and threading.current_thread() in getattr(executor, "_threads", ())
            done = run_into(Future(), job) if in_pool and done.cancel() else done
        except BaseException as error:  # Ctrl-C, or an executor that has been shut down
            self.cache.settle(key, Abandoned())
            if isinstance(error, RuntimeError):
                raise InputError(f"the executor takes no work: {error}") from None
            raise
        done.add_done_callback(partial(self._finish, key, began))

    def _finish(self, key: Key, began: float, done: Future[Any]) -> None:
        settings = self.settings
        outcome: Kernel | Exception = Abandoned()
        try:
            program, from_disk = done.result()
            kernel = kernel_of(program, allocator=settings.allocator, state=settings.state)
            if perf := settings.perf:
                name = perf if isinstance(perf, str) else program.name
                label = f"{name} [{format_key(key, self.interface.arguments)}]"
                name_for_perf(kernel, program, label)
            outcome = kernel
            self._emit("loaded" if from_disk else "compiled", key, time.perf_counter() - began)
        except CancelledError:
            pass
        except Exception as error:
            outcome = error
            self._emit("failed", key, time.perf_counter() - began, error)
        finally:
            self.cache.settle(key, outcome)

    def _emit(self, kind: str, key: Key, took: float = 0, error: Exception | None = None) -> None:
        if self.settings.listener is not None:
            specialization = format_key(key, self.interface.arguments)
            event = CompileEvent(kind, self.interface.name, specialization, took, error)
            try:
                self.settings.listener(event)
            except Exception as failure:
                warnings.warn(f"the listener raised {failure!r}", stacklevel=2)


def _outcome_of(future: Future[Any]) -> Any:
    if (error := future.exception()) is not None:
        raise error.with_traceback(None)  # or its traceback would grow with each call
    return future.result()
