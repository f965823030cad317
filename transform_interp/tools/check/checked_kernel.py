"""Calls a build for `check`, and collects what its tests report."""

import queue
import threading
from collections import defaultdict
from collections.abc import Callable
from ctypes import CFUNCTYPE, c_int64, c_void_p, cast
from typing import Any

from ...backends.backend import kernel_of
from ...program import check_sites
from ...program.interface import Program
from ...runtime.arrays import Array
from ...runtime.gpu.device import SimulatedFault
from ...runtime.gpu.tensor_maps import Fallback
from ...support.errors import ExecutionError, Place
from ..measure.outputs import Outputs, run_once
from .dma_model import DmaModel


class Fault(Exception):
    """`details` go into the report. `place` is in the schedule."""

    def __init__(self, message: str, place: Place | None = None, **details: Any) -> None:
        super().__init__(message)
        unknown = dict.fromkeys(["buffer", "slot", "iteration", "line", "kernel_place"])
        where = {"file": place.file, "excerpt": place.excerpt()} if place else {}
        self.details = {"message": message, **unknown, **details, **where}


class KernelFault(Fault):
    """A fault that any build would raise, and not only a checked one."""

    def __init__(self, error: ExecutionError) -> None:
        place = {"file": error.file, "line": error.line, "column": error.column}
        super().__init__(str(error), kernel_place=place if error.line else None)


class CheckedKernel:
    """A fault blocks the code for ever, so each call runs on a thread that can be abandoned.

    After a call, `trips` has the trip counts of each ring's loop, `wrapped` the rings in which a
    slot was used again, and `branches` the values of the conditions on data. A GPU's code reports
    none of these. `progress` counts the reports of while loops; more than `patience` is a fault.
    """

    def __init__(self, program: Program) -> None:
        self.program = program
        self.outcomes: queue.SimpleQueue[Outputs | Exception] = queue.SimpleQueue()
        self.patience: int | None = None
        self._reset()
        functions: dict[str, tuple[int, Callable[..., None]]] = {  # with their argument counts
            check_sites.FAULT_FUNCTION: (6, self._on_fault),
            check_sites.TRIPS_FUNCTION: (2, lambda site, n: self.trips[self._ring(site)].add(n)),
            check_sites.WRAP_FUNCTION: (1, lambda site: self.wrapped.add(self._ring(site))),
            check_sites.BRANCH_FUNCTION: (2, self._on_branch),
            check_sites.PROGRESS_FUNCTION: (1, self._on_progress),
            check_sites.DMA_START: (9, lambda *numbers: self.dma.start(*numbers)),
            check_sites.DMA_COUNT: (3, lambda *numbers: self.dma.count(*numbers)),
            check_sites.DMA_WAIT: (1, lambda tag: self.dma.wait(tag)),
            check_sites.GROUP_COPY: (4, lambda *numbers: self.dma.copy_in_group(*numbers)),
            check_sites.GROUP_COMMIT: (0, lambda: self.dma.commit()),
            check_sites.GROUP_WAIT: (1, lambda left: self.dma.wait_for_groups(left)),
        }
        self.callbacks = {
            name: CFUNCTYPE(None, *[c_int64] * count)(function)
            for name, (count, function) in functions.items()
        }
        supplied = {name: cast(f, c_void_p).value or 0 for name, f in self.callbacks.items()}
        self.kernel = kernel_of(program, supplied=supplied, simulate=True)

    def __call__(self, inputs: list[Array]) -> Outputs:
        self._reset()
        threading.Thread(target=self._run, args=(inputs,), daemon=True).start()
        outcome = self.outcomes.get()
        if isinstance(outcome, Exception):
            raise outcome
        if problem := self.dma.problem():
            raise Fault(problem)
        return outcome

    def _reset(self) -> None:
        self.trips: dict[str, set[int]] = defaultdict(set)
        self.wrapped: set[str] = set()
        self.branches: set[tuple[str, bool]] = set()
        self.fallbacks: tuple[Fallback, ...] = ()
        self.dma, self.progress = DmaModel(), 0

    def _run(self, inputs: list[Array]) -> None:
        try:
            outputs = run_once(self.kernel, self.program, inputs)[0]
            self.fallbacks = self.kernel.fallbacks  # only the calling thread can read them
            self.outcomes.put(outputs)
        except SimulatedFault as fault:
            self.outcomes.put(Fault(str(fault)))
        except ExecutionError as error:
            self.outcomes.put(KernelFault(error))
        except Exception as error:
            self.outcomes.put(error)

    def _ring(self, site: int) -> str:
        return self.program.sites[site].ring or ""

    def _on_branch(self, site: int, truth: int) -> None:
        self.branches.add((self.program.sites[site].op, bool(truth)))

    def _on_progress(self, site: int) -> None:
        self.progress += 1
        if self.patience is not None and self.progress > self.patience:
            self._abandon(Fault(f"{self.program.sites[site].op} does not seem to end"))

    def _on_fault(self, number: int, *details: int) -> None:
        site = self.program.sites[number]
        self._abandon(Fault(place=site.place, **site.describe(*details)))

    def _abandon(self, fault: Fault) -> None:
        self.outcomes.put(fault)
        threading.Event().wait()
