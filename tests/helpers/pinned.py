"""What a schedule makes of a kernel, as text that is the same on every machine.

The golden and the FileCheck tests reach the compiler only through this module.
"""

import os
import sys
from dataclasses import replace

from transform_interp import api
from transform_interp.driver import compiler
from transform_interp.driver.scheduling import read_schedule
from transform_interp.program.host import Host
from transform_interp.program.request import Specialized
from transform_interp.runtime.native import llvm_tool
from transform_interp.schedule.evaluator import Evaluator
from transform_interp.support.isolation import pool
from transform_interp.transforms.instrumenting.clocks import Pipelines
from transform_interp.transforms.pipelining.plan import Pipelined

FILECHECK = llvm_tool("FileCheck")
TOOLS = {"ours": [llvm_tool("mlir-opt"), "--canonicalize", "--cse"]}

# `make golden` sets this. The tests then rewrite what they expect before they compare.
UPDATING = bool(os.environ.get("UPDATE_GOLDEN"))

# Schedules read `target.vector_bytes` and the like, so an AVX2 machine stands in for the real one.
HOST = Host(
    vector_bytes=32,
    vector_registers=16,
    l1_bytes=32 << 10,
    l2_bytes=512 << 10,
    l3_bytes=8 << 20,
    cores=4,
)


def scheduled_ir(kernel, schedule, target="cpu", params=None, entry=None):
    """What `transform-interp apply` prints on HOST."""
    return api.build(_request(kernel, schedule, target, params, entry)).ir


def unfinished_ir(kernel, schedule, target):
    """The IR after the last statement, before the implied `bufferize()` and the final clean-up."""
    return pool.run(f"{__name__}:_unfinished_ir", _request(kernel, schedule, target))


def plans(kernel, schedule, target):
    """The stages, waits and rings of each pipeline that the statements have made."""
    return pool.run(f"{__name__}:_plans", _request(kernel, schedule, target))


def spirv(kernel, schedule, target):
    return api.build(replace(_request(kernel, schedule, target), emit="spirv")).listing


def printed(kernel, schedule, target, values=()):
    """What `print` shows. With `values`, the kernel is specialized for those i64 arguments."""
    facts = tuple(Specialized(value=value.to_bytes(8, sys.byteorder)) for value in values)
    lines = []
    api.build(replace(_request(kernel, schedule, target), specialized=facts), lines.append)
    return "\n".join(lines)


def _request(kernel, schedule, target, params=None, entry=None):
    request = api.read_request(kernel, schedule, params, entry, target, TOOLS)
    return replace(request, host=HOST, emit="mlir")


# These run in the compiler's worker process.


def _unfinished_ir(request):
    with compiler.opened(request) as context:
        Evaluator(context).run(read_schedule(context))
        return str(context.module)


def _plans(request):
    with compiler.opened(request) as context:
        Evaluator(context).run(read_schedule(context))
        lines = []
        for (_, made), drawn in zip(
            context.tracker.noted(Pipelined), context.state(Pipelines).listed, strict=True
        ):
            lines += [f"stage {lane.lead}: {'; '.join(lane.ops)}" for lane in drawn.lanes]
            lines += [
                f"stage {wait.waiter} of iteration i waits for "
                f"stage {wait.awaited} of iteration i - {wait.iterations_back}"
                for wait in made.plan.waits
            ]
            lines += [
                f"ring {ring.name}: {ring.ahead} ahead, {ring.behind} behind"
                for ring in made.plan.rings
            ]
        return "\n".join(lines)
