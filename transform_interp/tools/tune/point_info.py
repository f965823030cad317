"""Applies a schedule without compiling it, to describe a point. It runs in a worker."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import replace

from ...backends.cpu.cost import CostModel
from ...driver import compiler
from ...driver.restarts import restarting
from ...program.interface import Program
from ...program.request import Build
from ...program.sizes import Inputs
from ...schedule.evaluator import Evaluator
from ...transforms.context import TransformContext
from ..estimate.estimator import Estimator
from ..estimate.machine import Machine
from ..measure.timing import Workload
from .records import PointInfo

_SHORTEST = 1e-18  # seconds; the search takes the logarithm of a time


@restarting
def inspect(request: Build, workloads: Sequence[Inputs], estimate: bool) -> PointInfo:
    with compiler.opened(request) as context:
        program = compiler.schedule(evaluator := Evaluator(context))
        return _info(program, evaluator, workloads, _cost(context, workloads) if estimate else 0.0)


@restarting
def inspect_on(
    request: Build, workloads: Sequence[Workload], machine: Machine, estimate: bool = False
) -> PointInfo:
    """Also gives the point's times on a machine model, without the parts that are unknown."""
    with compiler.opened(request) as context:
        estimator = Estimator(context, machine)
        program = compiler.schedule(evaluator := Evaluator(context))
        return estimated(program, evaluator, estimator, workloads, estimate)


def estimated(
    program: Program,
    evaluator: Evaluator,
    estimator: Estimator,
    workloads: Sequence[Workload],
    with_cost: bool,
) -> PointInfo:
    sizes = [workload.sizes for workload in workloads]
    info = _info(program, evaluator, sizes, _cost(estimator.context, sizes) if with_cost else 0.0)
    results = [estimator.estimate(program, each.sizes, each.given) for each in workloads]
    unknown = next((gap for result in results for gap in result.unknown), "")
    times = tuple(max(result.at_least, _SHORTEST) for result in results)
    return replace(info, estimates=times, unknown=unknown)


def _cost(context: TransformContext, workloads: Sequence[Inputs]) -> float:
    model = CostModel(context.entry, context.source, context.host)
    return sum(math.log1p(model.cycles(sizes)) for sizes in workloads) / len(workloads)


def _info(
    program: Program, evaluator: Evaluator, workloads: Sequence[Inputs], cost: float
) -> PointInfo:
    return PointInfo(
        program.params,
        {name: v for name, v in program.params.items() if v != evaluator.defaults[name]},
        hashlib.sha256(program.ir.encode()).hexdigest()[:32],
        max(sum(r["bytes"] or 0 for r in program.describe_rings(sizes)) for sizes in workloads),
        sum(ring.depth - 1 for ring in program.rings),
        cost,
    )
