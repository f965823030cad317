"""The executor that compiles specializations, unless the caller supplies one."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any


def run_into(future: Future[Any], job: Callable[[], Any]) -> Future[Any]:
    try:
        future.set_result(job())
    except Exception as error:
        future.set_exception(error)
    return future


class Background(Executor):
    """One job at a time. Unlike a `ThreadPoolExecutor`, it does not hold up the program's exit."""

    def __init__(self) -> None:
        self._reset()
        os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._lock = threading.Lock()

    def submit(self, job: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        future: Future[Any] = Future()

        def run() -> None:
            with self._lock:
                run_into(future, lambda: job(*arguments, **named))

        threading.Thread(target=run, name="transform-interp compile", daemon=True).start()
        return future


BACKGROUND = Background()
