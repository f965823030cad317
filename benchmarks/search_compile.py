"""Describes and compiles a point for search_record.py. It runs in a worker."""

from transform_interp.driver import compiler
from transform_interp.driver.restarts import restarting
from transform_interp.schedule.evaluator import Evaluator
from transform_interp.tools.estimate.estimator import Estimator
from transform_interp.tools.tune.point_info import estimated


@restarting
def inspect_and_build(request, workloads, machine):
    """`tune` applies the schedule for each of the two. Doing it once saves a third of the time."""
    with compiler.opened(request) as context:
        backend, estimator = compiler._compiler_for(context), Estimator(context, machine)
        program = compiler.schedule(evaluator := Evaluator(context), backend)
        scheduled = str(context.module)
        info = estimated(program, evaluator, estimator, workloads, with_cost=True)
        if str(context.module) == scheduled:
            return info, backend.generate(program)
    return info, compiler.build(request)  # the estimate has lowered some loops
