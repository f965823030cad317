"""A GPU program's buffers and steps as the JSON of an export's manifest, and back."""

from dataclasses import astuple, is_dataclass
from typing import Any

from ...program import manifest
from ...program.device_plan import (
    Allocate,
    Assert,
    Buffer,
    DevicePlan,
    HostAction,
    HostCall,
    Launch,
    Parameter,
    Repeat,
    When,
)
from ...program.faults import FaultSite
from ...program.manifest import Json, frozen
from ...program.sizes import Counter
from ...support.errors import Place

_KINDS = {
    "allocate": Allocate,
    "launch": Launch,
    "assert": Assert,
    "host": HostCall,
    "repeat": Repeat,
    "when": When,
}
_NAMES: dict[type, str] = {step: name for name, step in _KINDS.items()}


def describe_plan(plan: DevicePlan) -> Json:
    return {
        "buffers": _plain(plan.buffers),
        "steps": _plain(plan.steps),
        "step_sizes": manifest.describe_sizes(plan.sizes),
        "divisions": _plain(plan.divisions),
        "written": plan.written,
    }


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


def _step(stored: Json) -> HostAction:
    return _KINDS[stored["kind"]](**_fields(stored))


def _fault(stored: Json) -> FaultSite:
    return FaultSite(**_fields(stored))


def _place(stored: Json | None) -> Place | None:
    return None if stored is None else Place(**stored)


def plan_of(stored: Json, code: bytes) -> DevicePlan:
    return DevicePlan(
        code,
        manifest.sizes_of(stored["step_sizes"]),
        tuple(Buffer(**_fields(each)) for each in stored["buffers"]),
        tuple(map(_step, stored["steps"])),
        frozen(stored["written"]),
        divisions=tuple((term, _place(place)) for term, place in stored.get("divisions", ())),
    )
