"""Loads and exports native code for a CPU."""

from collections.abc import Callable
from pathlib import Path

from ...program.interface import Program
from ...program.manifest import Json
from ...program.request import Build
from ...runtime.cpu_kernel import CpuKernel
from ...runtime.heap import Allocator
from ...runtime.kernel import Kernel
from ...runtime.linking import link
from ..backend import Backend, LoadOptions
from .export import library, object_file
from .export.machines import request_for_cpu


class CpuBackend(Backend):
    def kernel(self, program: Program, options: LoadOptions) -> Kernel:
        return CpuKernel(program, link(program, options.supplied, options.allocator, options.state))

    def build_for_export(
        self, request: Build, cpu_name: str, build: Callable[[Build], Program]
    ) -> tuple[Build, Program]:
        request = request if request.cpu else request_for_cpu(request, cpu_name)
        return request, build(request)

    def package(self, request: Build, program: Program, name: str) -> tuple[Json, dict[str, bytes]]:
        assert request.cpu is not None
        form = object_file if request.cpu.triple.is_bare_metal else library
        return form.package(program, request.cpu, name)

    def load(
        self, folder: Path, stored: Json, program: Program, allocator: Allocator | None
    ) -> Kernel:
        return library.load(folder, stored, program, allocator)
