"""Loads PTX on an NVIDIA GPU, or in the simulator."""

from collections.abc import Sequence
from typing import Any

from ...program.interface import ArgumentSpec
from ...runtime.gpu.arguments import host_stand_ins
from ...runtime.gpu.device import Device
from ..gpu.backend import GpuBackend
from .runtime.device import CudaDevice, description
from .simulator.device import Simulator


class CudaBackend(GpuBackend):
    code_suffix = ".ptx"

    def device(self, code: bytes, simulate: bool = False) -> Device:
        return Simulator(code) if simulate else CudaDevice(code, self.target.name)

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
