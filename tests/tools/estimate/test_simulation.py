"""The simulation of random events gives the same times as that of the events written out."""

import random
from dataclasses import replace

from helpers.machines import machine

from transform_interp.tools.estimate.events import (
    COMPUTE,
    COPY,
    Cost,
    Job,
    Repeat,
    Start,
    Wait,
    Work,
)
from transform_interp.tools.estimate.machine import read_machine
from transform_interp.tools.estimate.simulation import Simulation

MACHINE = read_machine(machine())


def random_events(rng, depth):
    for _ in range(rng.randint(1, 4)):
        kind, tag, size = (
            rng.randrange(5 + 2 * bool(depth)),
            rng.choice("abc"),
            rng.choice([1, 9, 10, 11, 700]),
        )
        if kind == 0:
            yield Work(Cost(COMPUTE, "op", 1, 0), size, 1)
        elif kind in (1, 2):
            ports = (("memory main", rng.randint(0, 2)),)
            cost = Cost(COPY, tag, 2, rng.randint(0, 3), "x", tag, ports, rng.choice([0, 40]))
            yield Start(cost, size, rng.randint(1, 3), f"channel {kind}", tag, rng.randint(0, 30))
        elif kind == 3:
            yield Wait(tag)
        elif kind == 4:
            yield Job((Work(Cost(COMPUTE, "job", 1, 0), size, 1),), "copy thread", tag, True)
        else:
            yield Repeat(rng.choice([2, 7, 60]), tuple(random_events(rng, depth - 1)), None)


def written_out(events):
    for event in events:
        if isinstance(event, Repeat):
            yield from list(written_out(event.body)) * event.count
        elif isinstance(event, Start):
            yield from [replace(event, runs=1)] * event.runs
        else:
            yield event


def test_skipping_ahead_is_exact():
    for seed in range(300):
        events = list(random_events(random.Random(seed), 2))
        short, long = (
            Simulation(MACHINE).finish(each) for each in (events, [*written_out(events)])
        )
        assert short.now == long.now == sum(short.spent.values()), seed
