"""Divides the slots of an op without reductions among the threads of a group.

One loop takes the whole slots of all rows. A second loop takes the columns that are left, one at a
time. If some stream is not aligned, that is all of them.
"""

from mlir.dialects import arith

from ..integers import Int, all_of, as_value, delinearize, product
from ..iterations import ThreadGroup
from .plans import Result
from .slots import Kept, Row, Slot, Steps, visit_slots


def emit_elementwise(steps: Steps, group: ThreadGroup) -> None:
    width, length = steps.plan.width, product(steps.extents(steps.plan.columns))
    streams = steps.streams.values()
    aligned = all_of([s.is_aligned(width, [s.view.offset, *s.strides.values()]) for s in streams])
    whole = Int.of(arith.select(as_value(aligned), (length // width).emit(), Int().emit()))
    _loop(steps, group, width, Int(), whole)
    _loop(steps, group, 1, whole * width, length - whole * width)


def _loop(steps: Steps, group: ThreadGroup, width: int, first: Int, count: Int) -> None:
    """Runs `count` slots of each row, from column `first` on."""
    plan, values, (step,) = steps.plan, steps.values, steps.plan.steps
    counts, aligned = [*steps.extents(plan.rows), count], dict.fromkeys(steps.streams, True)
    total, in_flight = product(counts), plan.slots_in_flight(width)
    if (bound := plan.bound(plan.rows + plan.columns)) and group.size.constant:
        in_flight = min(in_flight, -(-bound // (width * group.size.constant)))

    def run(numbers: list[Int]) -> None:
        slots = []
        for number in numbers:
            *at, column = delinearize(number, counts)
            row = Row(steps, dict(zip(plan.rows, at)), aligned, {})
            slots.append(Slot(row, first + column * width, width, True, Kept()))
        visit_slots(slots, [step], lambda slot: slot.store([Result(step, n) for n in step.stored]))

    def one_by_one(start: Int) -> None:
        with values.counting(start, total, group.size) as number:
            run([number])

    if in_flight == 1:
        return one_by_one(group.member)
    # With a branch for each slot, the compilers would move its loads after the slot before it.
    with values.counting(group.member, total, group.size * in_flight) as start:
        values.either(
            (group.size * (in_flight - 1)).less(total - start),
            lambda: run([start + group.size * n for n in range(in_flight)]),
            lambda: one_by_one(start),
        )
