"""Adds up a kernel's events, for the fields of an `Estimate`."""

from collections import Counter
from typing import Any

from .events import COMPUTE, COPY, ISSUE, STALL, TICKS, Events, usages
from .machine import Machine
from .result import BufferUse, OpUse, Resource, Traffic
from .simulation import State, busy_times


def times(end: State) -> dict[str, Any]:
    kinds = Counter(dict.fromkeys((COMPUTE, COPY, ISSUE, STALL), 0))
    for (kind, _), time in end.spent.items():
        kinds[kind] += time
    stalls = {
        name: time / TICKS for (kind, name), time in end.spent.items() if kind == STALL and time
    }
    by_kind = {kind: time / TICKS for kind, time in kinds.items()}
    return {"at_least": end.now / TICKS, **by_kind, "stalls": stalls}


def totals(events: Events, machine: Machine, stalls: dict[str, float]) -> dict[str, Any]:
    sizes, counts = Counter[Any](), Counter[Any]()
    operations, busy = Counter[str](), Counter[str]()
    routes: dict[tuple[str | None, str | None, str], None] = {}
    for usage in usages(events):
        work, cost = usage.work, usage.work.cost
        if cost.kind == COMPUTE:
            operations[cost.name] += work.units
            busy[cost.name] += cost.time(work.units, work.runs)
            continue
        routes[route := (cost.source, cost.destination, usage.lane)] = None
        is_copy = bool(cost.source and cost.destination)
        buffers = ("out", cost.source), ("in", cost.destination)
        for key in (route, usage.lane, *(memory for memory, _ in cost.ports), *buffers, is_copy):
            sizes[key] += work.units
            counts[key] += work.runs * is_copy
    names = dict.fromkeys(name for route in routes for name in route[:2] if name)
    return {
        "bytes": sizes[True],
        "transfers": counts[True],
        "buffers": {
            n: BufferUse(
                sizes["in", n],
                sizes["out", n],
                counts["in", n] + counts["out", n],
                stalls.get(n, 0.0),
            )
            for n in names
        },
        "resources": {
            name: Resource(time / TICKS, sizes[name], counts[name])
            for name, time in sorted(busy_times(events, machine)[0].items())
        },
        "traffic": [Traffic(*route, sizes[route], counts[route]) for route in routes],
        "ops": {name: OpUse(operations[name], time / TICKS) for name, time in busy.items()},
    }
