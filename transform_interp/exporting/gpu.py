"""A GPU program's files and its part of the manifest: writing them, and loading them."""

from dataclasses import asdict, astuple, replace
from pathlib import Path
from typing import Any

from ..runtime.gpu.kernel import GpuKernel
from ..runtime.gpu.plan import (
    Allocate,
    Buffer,
    DevicePlan,
    HostCall,
    Launch,
    Parameter,
    Repeat,
    Step,
    When,
)
from ..runtime.heap import Allocator
from ..runtime.interface import Program
from ..runtime.loading import device_for
from ..runtime.sizes import Counter
from ..targets.cpu.features import Cpu
from . import cpu as for_cpu
from . import manifest
from .manifest import Json, frozen

_KINDS = {"allocate": Allocate, "launch": Launch, "host": HostCall, "repeat": Repeat, "when": When}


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
        "buffers": list(map(asdict, plan.buffers)),
        "steps": list(map(_describe, plan.steps)),
        "step_sizes": manifest.describe_sizes(plan.sizes),
        "written": plan.written,
        "host_programs": hosted,
    }
    return described, files


def _describe(step: Step) -> Json:
    fields = asdict(step) if isinstance(step, Allocate | Launch | HostCall) else dict(vars(step))
    if isinstance(step, Repeat):
        fields["counter"] = astuple(step.counter)
    for key in {"steps", "otherwise"} & set(fields):
        fields[key] = list(map(_describe, fields[key]))
    return {"kind": next(name for name, kind in _KINDS.items() if isinstance(step, kind)), **fields}


def _step(stored: Json) -> Step:
    readers: dict[str, Any] = {
        "parameters": lambda listed: tuple(Parameter(**each) for each in listed),
        "counter": lambda terms: Counter(*terms),
        **dict.fromkeys(["steps", "otherwise"], lambda listed: tuple(map(_step, listed))),
    }
    fields = {
        key: readers.get(key, frozen)(value) for key, value in stored.items() if key != "kind"
    }
    return _KINDS[stored["kind"]](**fields)


def load(folder: Path, stored: Json, program: Program, allocator: Allocator | None) -> GpuKernel:
    plan = DevicePlan(
        stored["target"],
        manifest.read_file(folder, stored, stored["code"]),
        manifest.sizes_of(stored["step_sizes"]),
        tuple(Buffer(**{key: frozen(v) for key, v in each.items()}) for each in stored["buffers"]),
        tuple(map(_step, stored["steps"])),
        frozen(stored["written"]),
    )
    hosted = [
        for_cpu.load(
            folder, {**each, "files": stored["files"]}, manifest.program_of(each, ""), allocator
        )
        for each in stored["host_programs"]
    ]
    return GpuKernel(replace(program, device=plan), device_for(plan), hosted)
