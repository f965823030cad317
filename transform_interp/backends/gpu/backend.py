"""Loads and exports a GPU program: its launches, and the parts that run on the host."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ...program import manifest
from ...program.interface import Program
from ...program.manifest import Json
from ...program.request import Build
from ...program.targets import CPU
from ...runtime.gpu.device import Device
from ...runtime.gpu.kernel import GpuKernel
from ...runtime.heap import Allocator
from ...runtime.kernel import Kernel
from ..backend import Backend, LoadOptions, backend_of
from .export import describe_plan, plan_of


class GpuBackend(Backend):
    code_suffix: str  # of the exported file

    @abstractmethod
    def device(self, code: bytes, simulate: bool = False) -> Device:
        """The device opens on the first call, so a kernel compiles and loads on any machine."""

    def kernel(self, program: Program, options: LoadOptions) -> Kernel:
        assert program.device is not None
        return self.kernel_on(self.device(program.device.code, options.simulate), program, options)

    def kernel_on(self, device: Device, program: Program, options: LoadOptions) -> Kernel:
        assert program.device is not None
        hosted = [backend_of(CPU).kernel(part, options) for part in program.device.host_programs]
        return GpuKernel(program, device, hosted)

    def build_for_export(
        self, request: Build, cpu_name: str, build: Callable[[Build], Program]
    ) -> tuple[Build, Program]:
        """Only host programs need a C compiler, and only a build shows whether there are any."""
        program = build(request)
        if program.device is not None and program.device.host_programs:
            return backend_of(CPU).build_for_export(request, cpu_name, build)
        return request, program

    def package(self, request: Build, program: Program, name: str) -> tuple[Json, dict[str, bytes]]:
        assert program.device is not None
        code = name + self.code_suffix
        files, hosted = {code: program.device.code}, []
        for number, part in enumerate(program.device.host_programs):
            entry, part_files = backend_of(CPU).package(request, part, f"{name}_host{number}")
            files[entry["library"]] = part_files[entry["library"]]
            hosted.append({**manifest.describe(part), **entry})
        return {"code": code, **describe_plan(program.device), "host_programs": hosted}, files

    def load(
        self, folder: Path, stored: Json, program: Program, allocator: Allocator | None
    ) -> Kernel:
        plan = plan_of(stored, manifest.read_file(folder, stored, stored["code"]))
        parts = [{**part, "files": stored["files"]} for part in stored["host_programs"]]
        host = backend_of(CPU)
        hosted = [host.load(folder, p, manifest.program_of(p, ""), allocator) for p in parts]
        return GpuKernel(replace(program, device=plan), self.device(plan.code), hosted)
