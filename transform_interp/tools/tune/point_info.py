"""Applies a schedule without compiling it, to describe a point. It runs in a worker."""

import hashlib
import math
from collections.abc import Sequence

from ...backends.cpu.cost import CostModel
from ...driver import compiler
from ...program.request import Build
from ...program.sizes import Inputs
from ...schedule.evaluator import Evaluator
from .records import PointInfo


def inspect(request: Build, workloads: Sequence[Inputs], estimate: bool) -> PointInfo:
    with compiler.opened(request) as context:
        program = compiler.schedule(evaluator := Evaluator(context))
        ring_bytes = max(
            sum(ring["bytes"] or 0 for ring in program.describe_rings(sizes)) for sizes in workloads
        )
        cost = 0.0
        if estimate:
            model = CostModel(context.entry, context.source, context.host)
            cost = sum(math.log1p(model.cycles(sizes)) for sizes in workloads) / len(workloads)
        return PointInfo(
            program.params,
            {name: v for name, v in program.params.items() if v != evaluator.defaults[name]},
            hashlib.sha256(program.ir.encode()).hexdigest()[:32],
            ring_bytes,
            sum(ring.depth - 1 for ring in program.rings),
            cost,
        )
