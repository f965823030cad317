"""A team's copy from global to shared memory, 16 bytes at a time where the addresses allow."""

import math

from ..cuda.machine import CudaMachine
from .machine import GLOBAL, SHARED
from .numbers import Int, Truth, all_of, digits
from .points import Iterations, Point, Team

_MOST_UNROLLED = 32


def can_copy_by_chunks(copy: Iterations, team: Team) -> bool:
    if not isinstance(copy.values.machine, CudaMachine) or len(copy.views) != 2 or not copy.bounds:
        return False
    source, target = copy.views.values()
    spaces = source.memory.space == GLOBAL and target.memory.space == SHARED
    rows = all(view.strides[-1].constant == 1 for view in (source, target))
    same = source.memory.element == target.memory.element
    return spaces and rows and same and all(copy.bounds) and team.size.constant is not None


def copy_by_chunks(copy: Iterations, team: Team, asynchronous: bool) -> None:
    values, (source, target) = copy.values, copy.views.values()
    machine, width, threads = values.machine, target.memory.chunk, team.size.offset
    assert isinstance(machine, CudaMachine)
    *rows, length = (bound or 1 for bound in copy.bounds)
    counts = [*rows, -(-length // width)]
    total = math.prod(counts)
    steps = [step for view in (source, target) for step in (view.offset, *view.strides[:-1])]
    aligned = all_of([machine.is_aligned(source.memory), *((s % width).equals(0) for s in steps)])

    def chunk(number: Int) -> Point:
        *row, column = digits(number, list(map(Int, counts)))
        return [*row, column * width]

    def move(point: Point) -> None:
        places = source.memory, source.position(point), target.memory, target.position(point)
        machine.copy_chunk(*places, asynchronous)

    def whole_tile() -> None:
        for first in range(0, total, threads):
            number = team.member + first
            with values.only_if(first + threads <= total or number.less(total)):
                move(chunk(number))

    def any_tile() -> None:
        with values.counting(team.member, total, threads) as number:
            *row, column = point = chunk(number)
            end = (column + width).least(copy.extents[-1])

            def by_element() -> None:
                with values.counting(column, end) as at:
                    copy.run_at([*row, at])

            with values.only_if(all_of([at.less(size) for at, size in zip(row, copy.extents)])):
                values.either(
                    all_of([aligned, end.equals(column + width)]), lambda: move(point), by_element
                )

    is_full: list[Truth] = [
        size.equals(bound or 0) for size, bound in zip(copy.extents, copy.bounds)
    ]
    regular = length % width == 0 and total <= _MOST_UNROLLED * threads
    values.either(regular and all_of([aligned, *is_full]), whole_tile, any_tile)
