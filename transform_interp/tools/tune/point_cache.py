"""Inspects points on demand, and remembers which were pruned and why."""

import math
from dataclasses import replace
from statistics import geometric_mean
from typing import Any

from ...program.request import Build
from ...support.errors import InputError, KernelError, ScheduleError
from ...support.isolation import pool
from ..measure import core_locks
from .options import Options
from .records import PointInfo
from .runner import TimingJob, check_disk
from .space import Point, Space


class PointCache:
    def __init__(self, job: TimingJob, space: Space, options: Options) -> None:
        self.machine, self.prior, self.workloads = options.machine, options.prior, job.workloads
        self.request, self.space, self.ring_budget = job.request, space, options.ring_bytes
        self.sizes = [workload.sizes for workload in job.workloads]
        # The cost model describes a CPU, so it says nothing about a GPU or the user's objective.
        self.estimating = job.objective is None and not job.request.target.has_launches
        self.infos: dict[Point, PointInfo] = {}
        self.pruned: dict[Point, ScheduleError | KernelError | str] = {}
        self._listed = set(space.points)
        self._depth_axes: list[int] = []

    def fits(self, ring_bytes: int) -> bool:
        return self.ring_budget is None or ring_bytes <= self.ring_budget

    def inspect(self, point: Point) -> PointInfo | None:
        """What is known about `point` without compiling it, or None if it is pruned."""
        if point not in self.infos and point not in self.pruned and self._is_in_space(point):
            params = {**self.request.params, **self.space.params(point)}
            try:
                info = self._describe(replace(self.request, params=params, emit="mlir"))
            except (ScheduleError, KernelError) as error:
                check_disk()
                self.pruned[point] = error
                return None
            if self.fits(info.ring_bytes):
                self.infos[point] = info
            else:
                self.pruned[point] = f"the rings take more than {self.ring_budget:,} bytes"
        return self.infos.get(point)

    def _describe(self, request: Build) -> PointInfo:
        if self.machine:
            return _in_worker("point_info:inspect_on", request, self.workloads, self.machine)
        if self.prior is None:
            return _in_worker("point_info:inspect", request, self.sizes, self.estimating)
        try:
            arguments = request, self.workloads, self.prior, self.estimating
            info = _in_worker("point_info:inspect_on", *arguments)
            if not (gap := info.unknown):
                return with_prior(info, self.estimating)
        except KernelError as error:
            _in_worker("point_info:inspect", request, self.sizes, False)  # raises if it is illegal
            gap = str(error)
        raise InputError(f"the prior {self.prior.name} cannot estimate this kernel: {gap}")

    def _is_in_space(self, point: Point) -> bool:
        if point == self.space.defaults or point in self._listed:
            return True
        return not self.space.listed and _in_worker("dry_run:admits", self.request, point)

    def single_buffered(self, point: Point) -> Point | None:
        """The same point with every depth set to 1, if the space has it.

        Nothing declares which params are depths, so each integer param is tried at its minimum,
        and each other param at every value. Known depths, and domains from 0 or 1, go first.
        """
        if (info := self.inspect(point)) is None:
            return None
        domains = list(self.space.axes.values())
        likeliest = sorted(range(len(domains)), key=lambda axis: domains[axis][0] not in (0, 1))
        for axis in dict.fromkeys([*self._depth_axes, *likeliest]):
            values = domains[axis]
            for value in values[:1] if type(values[0]) is int else values:
                if not info.spare_slots:
                    return point
                other = (*point[:axis], value, *point[axis + 1 :])
                other_info = self.inspect(other)
                if other_info and other_info.spare_slots < info.spare_slots:
                    point, info = other, other_info
                    self._depth_axes.append(axis)
        return None if info.spare_slots else point


def with_prior(info: PointInfo, has_cost: bool) -> PointInfo:
    """A machine model knows no caches or registers, so a static estimate has an equal say."""
    modelled = math.log(geometric_mean(info.estimates))
    return replace(info, prior=(modelled + info.cost) / 2 if has_cost else modelled)


def _in_worker(function: str, *arguments: object) -> Any:
    with core_locks.claimed(alone=False):
        return pool.run(f"{__package__}.{function}", *arguments, show=pool.ignore)
