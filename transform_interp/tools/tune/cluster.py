"""Runs timing jobs on a Dask cluster: one at a time on each worker, all on the same hardware."""

import contextlib
import logging
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from importlib import metadata
from typing import Any

from ...program.host import Host, hardware, host
from ...support.errors import InputError, MachineError, printable
from .records import CRASHED, Failure
from .runner import OnDone, Runner, TimingJob, run_job

_CONNECT_SECONDS, _MAX_WAIT_SECONDS, _POLL_SECONDS = 10, 60, 0.05
_MAX_WORKERS_LOST = 3  # while running one job, before the job is blamed


def describe_worker() -> tuple[str, str, Host]:
    return metadata.version("transform-interp"), hardware(), host()


@dataclass
class _Task:
    job: TimingJob
    on_done: OnDone
    future: Any = None
    losses: int = 0


class Cluster(Runner):
    def __init__(self, address: str, tell: Callable[[str], None]) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("a cluster needs Dask: install the 'cluster' extra") from None
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            connect: Any = distributed.Client
            self.client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise MachineError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self.address, self.tell, self.chosen = address, tell, ""
        self.hardware_of: dict[str, str | None] = {}  # by worker; None for one that was dropped
        self.hosts: dict[str, Host] = {}  # by worker
        self.running: dict[str, _Task] = {}
        self.waiting: list[_Task] = []

    def machines(self) -> dict[str, Host]:
        self._wait_until(lambda: bool(self._usable()))
        machines = [(self.hardware_of[w] or "", self.hosts[w]) for w in self._usable()]
        return dict(machine for machine, _ in Counter(sorted(machines, key=str)).most_common())

    def use(self, chosen_hardware: str) -> None:
        self.chosen = chosen_hardware
        for worker in self.hardware_of:
            self._mention_other_hardware(worker)

    def wait_for_room(self) -> None:
        self._wait_until(lambda: not self.waiting and bool(self._idle()))

    def start(self, job: TimingJob, on_done: OnDone) -> None:
        self.waiting.append(_Task(job, on_done))
        self._wait_until(lambda: not self.waiting)

    def finish(self) -> None:
        self._wait_until(lambda: not self.waiting and not self.running)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self.client.close(timeout=_CONNECT_SECONDS)

    def _wait_until(self, condition: Callable[[], bool]) -> None:
        last_seen = time.monotonic()
        while True:
            self._advance()
            if condition():
                return
            if self._usable():
                last_seen = time.monotonic()
            elif time.monotonic() - last_seen > _MAX_WAIT_SECONDS:
                wanted = f" of the study's hardware, {self.chosen}," if self.chosen else ""
                raise MachineError(
                    f"the cluster at {self.address} has had no usable worker{wanted} "
                    f"for {_MAX_WAIT_SECONDS} s"
                )
            time.sleep(_POLL_SECONDS)

    def _advance(self) -> None:
        """Collect the finished jobs, and submit waiting jobs to idle workers."""
        try:
            self.present = list(self.client.nthreads())
        except Exception as error:  # Dask's own errors have no common base
            raise MachineError(f"lost the Dask scheduler at {self.address}: {error}") from None
        for worker, task in list(self.running.items()):
            if task.future.done() or worker not in self.present:
                self._collect(worker, self.running.pop(worker))
        for worker in self._idle()[: len(self.waiting)]:
            task = self.running[worker] = self.waiting.pop(0)
            task.future = self.client.submit(run_job, task.job, workers=[worker], pure=False)

    def _collect(self, worker: str, task: _Task) -> None:
        try:
            if not task.future.done():
                raise ConnectionError("it left the cluster")
            outcome = task.future.result(timeout=_CONNECT_SECONDS)
        except Exception as error:
            is_ours = type(error).__module__.startswith("transform_interp")
            if is_ours and not isinstance(error, MachineError):
                raise
            task.future.cancel()
            self._drop(worker, f"failed: {error}")
            task.losses += 1
            if task.losses < _MAX_WORKERS_LOST or isinstance(error, MachineError):
                self.waiting.append(task)
                return
            outcome = Failure(0, CRASHED, f"{task.losses} workers were lost while running it")
        task.on_done(outcome, worker)

    def _usable(self) -> list[str]:
        for worker in (worker for worker in self.present if worker not in self.hardware_of):
            try:
                version, *machine = self.client.run(describe_worker, workers=[worker])[worker]
            except Exception as error:
                self._drop(worker, f"cannot run transform-interp: {error!r}")
                continue
            if version == metadata.version("transform-interp"):
                self.hardware_of[worker], self.hosts[worker] = machine
                self._mention_other_hardware(worker)
            else:
                self._drop(worker, f"has transform-interp {version}")
        return [w for w in self.present if self.hardware_of[w] and not self._has_other_hardware(w)]

    def _idle(self) -> list[str]:
        return [worker for worker in self._usable() if worker not in self.running]

    def _drop(self, worker: str, reason: str) -> None:
        self.hardware_of[worker] = None
        self.tell(printable(f"continuing without worker {worker}, which {reason}"))

    def _has_other_hardware(self, worker: str) -> bool:
        return bool(self.chosen) and self.hardware_of[worker] not in (None, self.chosen)

    def _mention_other_hardware(self, worker: str) -> None:
        if self._has_other_hardware(worker):
            other = self.hardware_of[worker]
            self.tell(printable(f"leaving out worker {worker}, which has other hardware: {other}"))
