"""A GPU program's files and its part of the manifest: writing them, and loading them."""

from dataclasses import astuple, is_dataclass, replace
from pathlib import Path
from typing import Any

from ...program import manifest
from ...program.cpu_features import Cpu
from ...program.device_plan import (
    Allocate,
    Assert,
    Buffer,
    DevicePlan,
    HostCall,
    Launch,
    Parameter,
    Repeat,
    Step,
    When,
)
from ...program.faults import FaultSite
from ...program.interface import Program
from ...program.manifest import Json, frozen
from ...program.sizes import Counter
from ...runtime.gpu.kernel import GpuKernel
from ...runtime.heap import Allocator
from ...runtime.loading import device_for
from ...support.errors import Place
from ..cpu.export import library as for_cpu

_KINDS = {
    "allocate": Allocate,
    "launch": Launch,
    "assert": Assert,
    "host": HostCall,
    "repeat": Repeat,
    "when": When,
}
_NAMES: dict[type, str] = {step: name for name, step in _KINDS.items()}


def package(plan: DevicePlan, cpu: Cpu | None, name: str) -> tuple[Json, dict[str, bytes]]:
    code = f"{name}.{'spv' if plan.target == 'vulkan' else 'ptx'}"
    files, hosted = {code: plan.code}, []
    for number, program in enumerate(plan.host_programs):
        assert cpu is not None
        described, own = for_cpu.package(program, cpu, f"{name}_host{number}")
        files[described["library"]] = own[described["library"]]
        hosted.append({**manifest.describe(program), **described})
    described = {
        "code": code,
        "buffers": _plain(plan.buffers),
        "steps": _plain(plan.steps),
        "step_sizes": manifest.describe_sizes(plan.sizes),
        "divisions": _plain(plan.divisions),
        "written": plan.written,
        "host_programs": hosted,
    }
    return described, files


def _plain(value: Any) -> Any:
    """A part of a plan, as JSON holds it."""
    if isinstance(value, Place):
        return {key: field for key, field in vars(value).items() if key != "folder"}
    if isinstance(value, Counter):
        return astuple(value)
    if is_dataclass(value):
        kind = {"kind": _NAMES[type(value)]} if type(value) in _NAMES else {}
        return {**kind, **{key: _plain(field) for key, field in vars(value).items()}}
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def _fields(stored: Json) -> dict[str, Any]:
    """Those that version 1 of the format lacks keep their defaults."""
    readers: dict[str, Any] = {
        "parameters": lambda listed: tuple(Parameter(**each) for each in listed),
        "counter": lambda terms: Counter(*terms),
        "place": _place,
        "fault": _fault,
        "faults": lambda listed: tuple(map(_fault, listed)),
        **dict.fromkeys(["steps", "otherwise"], lambda listed: tuple(map(_step, listed))),
    }
    return {key: readers.get(key, frozen)(value) for key, value in stored.items() if key != "kind"}


def _step(stored: Json) -> Step:
    return _KINDS[stored["kind"]](**_fields(stored))


def _fault(stored: Json) -> FaultSite:
    return FaultSite(**_fields(stored))


def _place(stored: Json | None) -> Place | None:
    return None if stored is None else Place(**stored)


def load(folder: Path, stored: Json, program: Program, allocator: Allocator | None) -> GpuKernel:
    plan = DevicePlan(
        stored["target"],
        manifest.read_file(folder, stored, stored["code"]),
        manifest.sizes_of(stored["step_sizes"]),
        tuple(Buffer(**_fields(each)) for each in stored["buffers"]),
        tuple(map(_step, stored["steps"])),
        frozen(stored["written"]),
        divisions=tuple((term, _place(place)) for term, place in stored.get("divisions", ())),
    )
    hosted = [
        for_cpu.load(
            folder, {**each, "files": stored["files"]}, manifest.program_of(each, ""), allocator
        )
        for each in stored["host_programs"]
    ]
    return GpuKernel(replace(program, device=plan), device_for(plan), hosted)
