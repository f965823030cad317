"""Loads SPIR-V on a Vulkan device."""

from ...runtime.gpu.device import Device
from ..gpu.backend import GpuBackend
from .device import VulkanDevice, description, import_wgpu


class VulkanBackend(GpuBackend):
    code_suffix = ".spv"

    def device(self, code: bytes, simulate: bool = False) -> Device:
        return VulkanDevice(code)

    def device_name(self) -> str:
        return description()

    def prepare_to_fork(self) -> None:
        import_wgpu()
