"""Turns a program into the kernel for its target."""

from collections.abc import Mapping

from .cpu_kernel import CpuKernel
from .gpu import cuda, vulkan
from .gpu.cuda import CudaDevice
from .gpu.device import Device
from .gpu.kernel import GpuKernel
from .gpu.plan import DevicePlan
from .gpu.vulkan import VulkanDevice
from .heap import Allocator
from .interface import Program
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
