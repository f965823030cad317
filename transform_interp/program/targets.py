"""The machines that a kernel can be compiled for, and what each can do."""

from dataclasses import dataclass, replace

from .check_sites import COMPLETION_TIMES

WARP = 32
WARPGROUP = 4 * WARP
SCHEDULE_FIELDS = ("name", "shared_bytes", "max_threads")  # a schedule reads these as `target.NAME`
_BACKENDS = "transform_interp.backends"


@dataclass(frozen=True)
class Target:
    """What `--target NAME` selects. Shared code reads these fields, and never tests the name.

    The defaults describe the host CPU. `backend` and `compiler` name classes as "module:Class",
    because the caller's process imports only the first, and the second needs MLIR.
    """

    name: str
    backend: str = f"{_BACKENDS}.cpu.backend:CpuBackend"
    compiler: str = f"{_BACKENDS}.cpu.compiler:CpuCompiler"
    family: str = "cpu"  # the target has every engine whose `families` include this
    listings: tuple[str, ...] = ("llvm", "asm")  # what `--emit` takes besides "mlir"
    check_timings: tuple[str, ...] = COMPLETION_TIMES  # `check` makes one build for each
    is_simulated: bool = False  # `check` runs the code in a simulator
    has_launches: bool = False  # ops run on a device, unless `on_host` keeps them on the CPU
    has_warps: bool = False
    has_warpgroups: bool = False  # and `wgmma`, which one runs
    has_tensor_cores: bool = False
    has_tma: bool = False  # and mbarriers that count bytes
    has_approximations: bool = False  # it has fast, inexact instructions for some math functions
    has_bindings: bool = False
    reuses_shared: bool = False  # buffers of a block that are not live together may share bytes
    shared_bytes: int = 0  # for one block
    max_threads: int = 0  # in one block


CPU = Target("cpu")
_CUDA = Target(
    "cuda",
    f"{_BACKENDS}.cuda.backend:CudaBackend",
    f"{_BACKENDS}.cuda.compiler:CudaCompiler",
    family="cuda",
    listings=("llvm", "ptx"),
    check_timings=("late",),
    is_simulated=True,
    has_launches=True,
    has_warps=True,
    has_tensor_cores=True,
    has_approximations=True,
    reuses_shared=True,
    max_threads=1024,
)
_VULKAN = Target(
    "vulkan",
    f"{_BACKENDS}.vulkan.backend:VulkanBackend",
    f"{_BACKENDS}.vulkan.compiler:VulkanCompiler",
    family="vulkan",
    listings=("spirv",),
    check_timings=("as scheduled",),
    has_launches=True,
    has_bindings=True,
    shared_bytes=32 << 10,
    max_threads=1024,
)
_SHARED_KIB = {"sm_80": 163, "sm_86": 99, "sm_89": 99, "sm_90": 227}
_CHIPS = [replace(_CUDA, name=f"cuda:{c}", shared_bytes=k << 10) for c, k in _SHARED_KIB.items()]
_HOPPER = replace(
    _CHIPS[-1],
    name="cuda:sm_90a",
    compiler=f"{_BACKENDS}.cuda.hopper.compiler:HopperCompiler",
    has_warpgroups=True,
    has_tma=True,
)
BUILT_IN_TARGETS = {target.name: target for target in (CPU, *_CHIPS, _HOPPER, _VULKAN)}
