"""Loads PTX on an NVIDIA GPU, or in the simulator."""

from collections.abc import Callable, Sequence
from typing import Any

from ...program.accesses import AccessTotals
from ...program.interface import ArgumentSpec, Program
from ...runtime.gpu.arguments import host_stand_ins
from ...runtime.gpu.device import Device
from ...runtime.kernel import Kernel
from ..backend import LoadOptions
from ..gpu.backend import GpuBackend
from .runtime.device import CudaDevice, description
from .simulator.device import Simulator
from .survey import Survey


class CudaBackend(GpuBackend):
    code_suffix = ".ptx"

    def device(self, code: bytes, simulate: bool = False) -> Device:
        return Simulator(code) if simulate else CudaDevice(code, self.target.name)

    def count_accesses(
        self, program: Program, call: Callable[[Kernel], None]
    ) -> list[AccessTotals]:
        assert program.device is not None
        survey = Survey(program.device.code)
        call(self.kernel_on(survey, program, LoadOptions(simulate=True)))
        return survey.totals(program.access_sites)

    def device_name(self) -> str:
        return description()

    def host_arguments(
        self,
        arguments: Sequence[Any],
        specs: Sequence[ArgumentSpec],
        by_value: Sequence[bool],
        stream: Any,
    ) -> Sequence[Any]:
        return host_stand_ins(self.device(b""), arguments, specs, by_value, stream)
