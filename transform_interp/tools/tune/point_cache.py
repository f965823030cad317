"""Surveys points on demand, and remembers which were pruned and why."""

from collections.abc import Sequence
from dataclasses import replace

from ...program.request import Build
from ...program.sizes import Inputs
from ...support.errors import KernelError, ScheduleError
from ...support.isolation import pool
from ..measure import core_locks
from .bench import check_disk
from .records import Survey
from .space import Params, Point, Space


class PointCache:
    def __init__(
        self, request: Build, space: Space, sizes: Sequence[Inputs], ring_budget: int | None
    ) -> None:
        self.request, self.space, self.sizes, self.ring_budget = request, space, sizes, ring_budget
        self.estimating = True
        self.surveys: dict[Point, Survey] = {}
        self.pruned: dict[Point, ScheduleError | KernelError | str] = {}
        self._listed = set(space.points)
        self._depth_axes: list[int] = []

    def params(self, point: Point) -> Params:
        """What to set for this point, with what the user set."""
        return {**self.request.params, **self.space.params(point)}  # type: ignore[dict-item]

    def fits(self, ring_bytes: int) -> bool:
        return self.ring_budget is None or ring_bytes <= self.ring_budget

    def look(self, point: Point) -> Survey | None:
        """None if the point is pruned."""
        if point not in self.surveys and point not in self.pruned and self._is_in_space(point):
            request = replace(self.request, params=self.params(point), emit="mlir")
            try:
                found: Survey = self._ask("survey:survey", request, self.sizes, self.estimating)
            except (ScheduleError, KernelError) as error:
                check_disk()
                self.pruned[point] = error
                return None
            if self.fits(found.ring_bytes):
                self.surveys[point] = found
            else:
                self.pruned[point] = f"the rings take more than {self.ring_budget:,} bytes"
        return self.surveys.get(point)

    def _is_in_space(self, point: Point) -> bool:
        if point == self.space.defaults or point in self._listed:
            return True
        return not self.space.listed and bool(self._ask("dry_run:admits", self.request, point))

    def _ask(self, job: str, *arguments: object) -> Survey:
        with core_locks.claimed(alone=False):
            return pool.run(f"{__package__}.{job}", *arguments, show=pool.ignore)

    def single_buffered(self, point: Point) -> Point | None:
        """The like of `point` without spare slots, if the space has it.

        Nothing says which params are depths, so each is tried at the ends of its domain.
        """
        axes = list(self.space.axes.values())
        if (survey := self.look(point)) is None:
            return None
        for axis in dict.fromkeys([*self._depth_axes, *self._by_promise()]):
            values = axes[axis]
            for value in values[:1] if type(values[0]) is int else values:
                if not survey.spare_slots:
                    return point
                other = (*point[:axis], value, *point[axis + 1 :])
                if (found := self.look(other)) and found.spare_slots < survey.spare_slots:
                    point, survey = other, found
                    self._depth_axes.append(axis)
        return None if survey.spare_slots else point

    def _by_promise(self) -> list[int]:
        """Axes that start at 0 or 1, as depths do, come first."""
        axes = list(self.space.axes.values())
        return sorted(range(len(axes)), key=lambda axis: axes[axis][0] not in (0, 1))
