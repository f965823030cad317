"""The GPUs that a kernel can be compiled for."""

from dataclasses import dataclass

WARP = 32


@dataclass(frozen=True)
class Gpu:
    """The limits are those of one block."""

    name: str
    shared_bytes: int
    max_threads: int

    @property
    def is_cuda(self) -> bool:
        return self.name.startswith("cuda:")

    @property
    def chip(self) -> str:
        return self.name.removeprefix("cuda:")


GPUS = {
    gpu.name: gpu
    for gpu in (
        Gpu("cuda:sm_80", 163 << 10, 1024),
        Gpu("cuda:sm_86", 99 << 10, 1024),
        Gpu("cuda:sm_89", 99 << 10, 1024),
        Gpu("cuda:sm_90", 227 << 10, 1024),
        Gpu("vulkan", 32 << 10, 1024),
    )
}
