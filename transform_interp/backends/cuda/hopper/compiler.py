"""Compiles launches for `sm_90a`. One that has tensor maps also gets a fallback without them."""

from dataclasses import replace
from functools import partial

from mlir import ir

from ....analysis import effects
from ....ir import marks, ops
from ....program.device_plan import HostAction, Launch
from ....program.interface import RingReport
from ....transforms.pipelining.ring import Ring
from ...gpu.accumulators import accumulators_in
from ...gpu.launches import LaunchBuilder, Lowering
from ...gpu.nests import launch_around
from ...gpu.storage import lay_out
from ..compiler import CudaCompiler
from .boxes import Load, NotByTma, load_of, written_roots
from .emitter import HopperEmitter
from .kernel import HopperKernel
from .legality import check_pipelines
from .stages import pipeline_of, work_in
from .tensor_maps import TensorMaps


class HopperCompiler(CudaCompiler):
    ptx_version = "ptx80"  # the first with sm_90a; drivers since CUDA 12.0 read it

    def review(self, rings: tuple[RingReport, ...]) -> tuple[RingReport, ...]:
        rings = super().review(rings)
        check_pipelines(self.context)
        pipelines = (op for op in ops.walk(self.context.module) if marks.MBARRIERS in op.attributes)
        reasons = {}
        for launch in dict.fromkeys(map(launch_around, pipelines)):
            for op, reason in self._loads(launch)[1].items():
                for allocation in filter(None, map(ops.producer, written_roots(op))):
                    if ring := self.context.tracker.fact(allocation, Ring):
                        reasons[ring.name, ring.place.line] = reason
        return tuple(replace(r, without_tma=reasons.get((r.name, r.line))) for r in rings)

    def lowering(self) -> Lowering:
        return replace(super().lowering(), emitter=partial(HopperEmitter, self.kernels))

    def launch(self, builder: LaunchBuilder, name: str) -> HostAction:
        operands, op = builder.operands, builder.op

        def build(name: str, loads: dict[ir.Operation, Load] | None) -> Launch:
            maps = TensorMaps(operands, op)
            kernel = partial(HopperKernel, maps=maps, loads=loads)
            action = LaunchBuilder(operands, op, replace(builder.lowering, kernel=kernel)).build(
                name
            )
            assert isinstance(action, Launch)
            reason = next(iter(maps.declined), None)
            return replace(action, tensor_maps=tuple(maps.maps), without_tma=reason)

        launch = build(name, self._loads(op)[0])
        if launch.tensor_maps:
            return replace(launch, fallback=build(f"{name}_fallback", None))
        return launch

    def _loads(
        self, launch: ir.Operation
    ) -> tuple[dict[ir.Operation, Load], dict[ir.Operation, str]]:
        """The ops of the launch's stages that TMA carries out, and why it cannot for the others."""
        regions = [op for op in ops.walk(launch) if len(op.regions) and pipeline_of(op)]
        loads, reasons = dict[ir.Operation, Load](), dict[ir.Operation, str]()
        aliasing, target = self.context.aliasing(), self.context.target
        layout = lay_out(launch, accumulators_in(launch, aliasing), target) if regions else {}
        for region in regions:
            for op in work_in(region):
                try:
                    loads[op] = load_of(op, launch, layout)
                    _check_unread(op, region)
                except NotByTma as reason:
                    loads.pop(op, None)
                    reasons[op] = str(reason)
        return loads, reasons


def _check_unread(copy: ir.Operation, region: ir.Operation) -> None:
    others = (a.buffer for a in effects.accesses(region) if a.op != copy and a.buffer is not None)
    if effects.underlying(copy.operands[1]) in map(effects.underlying, others):
        raise NotByTma("another op of the same stage uses the slot")
