"""Scheduled IR that is the same on every machine, for the golden and the FileCheck tests."""

import os
from dataclasses import replace
from pathlib import Path

from transform_interp import api
from transform_interp.targets.cpu.host import Target

ROOT = Path(__file__).parents[2]

# `make golden` sets this. The tests then rewrite what they expect before they compare.
UPDATING = bool(os.environ.get("UPDATE_GOLDEN"))

# Schedules read `target.vector_bytes` and the like, so an AVX2 machine stands in for the real one.
HOST = Target(
    vector_bytes=32,
    vector_registers=16,
    l1_bytes=32 << 10,
    l2_bytes=512 << 10,
    l3_bytes=8 << 20,
    cores=4,
)


def scheduled_ir(kernel, schedule, target="cpu", params=None):
    """What `transform-interp apply` prints on HOST."""
    return api.build(_request(kernel, schedule, target, params)).ir


def _request(kernel, schedule, target, params=None):
    request = api.read_request(kernel, schedule, params, None, target)
    return replace(request, target=HOST, emit="mlir")
