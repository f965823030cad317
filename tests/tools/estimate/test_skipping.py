"""Skipping iterations changes no figure, and the transfers are those that really happen."""

from contextlib import ExitStack

import numpy as np
import pytest
from helpers.dma_model import NAMED, DmaModel
from helpers.kernels import MATMUL
from helpers.machines import NS, machine, without_skipping
from helpers.running import integers
from loops.cases import case_for

import transform_interp as ti
from transform_interp.support.debugging import IN_PROCESS_VARIABLE

MODEL = machine(7, 3, 11, dma={"channels": 2, "setup": 2 * NS, "issue": 0.5 * NS})
MODEL["memory"] |= {str(space): {"bandwidth": 5e9} for space in range(1, 6)}
NEST = """mm = match("linalg.matmul")
i, j, k = tile(mm, [2, 3, 2])
a = stage(mm, operand=0, at=k, space=1)
b = stage(mm, operand=1, at=k, space=1)
c = stage(mm, operand=2, at=j, space=1)
multibuffer(a, 2)
multibuffer(b, 3)
"""


def with_and_without_skipping(source, schedule, **options):
    skipping = ti.estimate(source, schedule, machine=MODEL, depths=False, **options)
    with ExitStack() as patches:
        for patch in without_skipping():
            patches.enter_context(patch)
        plain = ti.estimate(source, schedule, machine=MODEL, depths=False, **options)
    return skipping, plain


@pytest.fixture
def in_process(monkeypatch):
    monkeypatch.setenv(IN_PROCESS_VARIABLE, "1")


@pytest.mark.parametrize(
    "rest",
    [
        'pipeline(k, engine="dma", across=j)',
        pytest.param('pipeline(k, engine="thread", across=i, peel=true)', marks=pytest.mark.slow),
        pytest.param('dma(c)\npipeline(k, engine="dma", unroll=true)', marks=pytest.mark.slow),
        pytest.param(
            f'multibuffer(c, 3)\npipeline(k, {NAMED})\npipeline(j, engine="thread")',
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_nest(rest, in_process):
    schedule = NEST + rest
    if "across" in rest:
        schedule = schedule.replace("c = stage(mm, operand=2, at=j, space=1)\n", "")
    skipping, plain = with_and_without_skipping(MATMUL, schedule, shapes=[(5, 41), (41, 29)])
    assert skipping == plain and skipping.stall > 0


@pytest.mark.slow
def test_random_loops(in_process):
    compared = 0
    for case in map(case_for, range(25)):
        arguments = max((call.arguments for call in case.calls), key=lambda a: sum(map(np.size, a)))
        try:
            skipping, plain = with_and_without_skipping(
                case.source, case.schedule, arguments=arguments
            )
        except (ti.ScheduleError, ti.ArgumentError):
            continue
        assert skipping == plain, case.seed
        compared += skipping.seconds is not None
    assert compared >= 10


@pytest.mark.slow
def test_bytes_and_transfers_are_those_of_a_real_run():
    limits = NAMED.replace('engine="dma", ', "") + ", channels=2, max_bytes=16"
    schedule = NEST + f'dma(c, {limits})\npipeline(k, engine="dma", {limits})'
    controller, a, b = DmaModel(has_channels=True), integers(5, 23), integers(23, 31)
    np.testing.assert_array_equal(controller.kernel(MATMUL, schedule)(a, b), a @ b)
    result = ti.estimate(MATMUL, schedule, machine=MODEL, shapes=[a.shape, b.shape], depths=False)
    for channel in (0, 1):
        real = [each.bytes for each in controller.transfers if each.channel == channel]
        lane = result.resources[f"channel {channel}"]
        assert real and (lane.bytes, lane.transfers) == (sum(real), len(real))
