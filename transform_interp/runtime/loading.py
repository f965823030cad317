"""Turns a program into the kernel for its target."""

from collections.abc import Mapping

from ..backends.cuda.runtime import device as cuda
from ..backends.cuda.runtime.device import CudaDevice
from ..backends.vulkan import device as vulkan
from ..backends.vulkan.device import VulkanDevice
from ..program.device_plan import DevicePlan
from ..program.interface import Program
from .cpu_kernel import CpuKernel
from .gpu.device import Device
from .gpu.kernel import GpuKernel
from .heap import Allocator
from .kernel import Kernel
from .linking import State, link


def kernel_of(
    program: Program,
    supplied: Mapping[str, int] | None = None,
    allocator: Allocator | None = None,
    device: Device | None = None,
    state: State | None = None,
) -> Kernel:
    """`supplied` has addresses for some of its imports. `device` stands in for the real one."""
    if (plan := program.device) is None:
        return CpuKernel(program, link(program, supplied, allocator, state))
    hosted = [kernel_of(each, supplied, allocator, state=state) for each in plan.host_programs]
    return GpuKernel(program, device or device_for(plan), hosted)


def device_for(plan: DevicePlan) -> Device:
    """It is opened by the first call, so a kernel compiles and loads anywhere."""
    return (
        VulkanDevice(plan.code) if plan.target == "vulkan" else CudaDevice(plan.code, plan.target)
    )


def device_name(target: str) -> str:
    """Raises if this machine has no such GPU."""
    return (vulkan if target == "vulkan" else cuda).description()
