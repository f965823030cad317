"""Converts a GPU program's buffers and host actions to the JSON of a manifest, and back."""

from dataclasses import astuple, is_dataclass
from typing import Any

from ...program import device_plan, manifest
from ...program.device_plan import Buffer, DevicePlan, HostAction, Parameter, TensorMap
from ...program.faults import FaultSite
from ...program.manifest import Json, frozen
from ...program.sizes import Counter
from ...support.errors import Place

_KINDS = {
    "allocate": device_plan.Allocate,
    "launch": device_plan.Launch,
    "assert": device_plan.Assert,
    "host": device_plan.HostCall,
    "repeat": device_plan.Repeat,
    "when": device_plan.When,
}
_NAMES: dict[type, str] = {class_: name for name, class_ in _KINDS.items()}
# These keys are left out if they are empty, so that earlier releases read the other exports.
_ONLY_IF_SET = ("tensor_maps", "fallback", "without_tma")


def describe_plan(plan: DevicePlan) -> Json:
    has_maps = any(launch.tensor_maps or launch.without_tma for launch in plan.launches())
    return {
        **({"version": manifest.WITH_TENSOR_MAPS} if has_maps else {}),
        "buffers": _to_json(plan.buffers),
        "steps": _to_json(plan.steps),
        "step_sizes": manifest.describe_sizes(plan.sizes),
        "divisions": _to_json(plan.divisions),
        "written": plan.written,
    }


def _to_json(value: Any) -> Any:
    if isinstance(value, Place):
        return {key: field for key, field in vars(value).items() if key != "folder"}
    if isinstance(value, Counter):
        return astuple(value)
    if is_dataclass(value):
        kind = {"kind": _NAMES[type(value)]} if type(value) in _NAMES else {}
        fields = {key: f for key, f in vars(value).items() if f or key not in _ONLY_IF_SET}
        return {**kind, **{key: _to_json(field) for key, field in fields.items()}}
    return list(map(_to_json, value)) if isinstance(value, tuple) else value


def _fields(stored: Json) -> dict[str, Any]:
    """Reads a dataclass's fields. One that the manifest lacks gets its default."""
    readers: dict[str, Any] = {
        "parameters": lambda entries: tuple(Parameter(**entry) for entry in entries),
        "counter": lambda terms: Counter(*terms),
        "place": _place,
        "tensor_maps": lambda entries: tuple(TensorMap(**_fields(entry)) for entry in entries),
        "fallback": _action,
        "fault": _fault,
        "faults": lambda entries: tuple(map(_fault, entries)),
        **dict.fromkeys(["steps", "otherwise"], lambda entries: tuple(map(_action, entries))),
    }
    return {key: readers.get(key, frozen)(value) for key, value in stored.items() if key != "kind"}


def _action(stored: Json) -> HostAction:
    return _KINDS[stored["kind"]](**_fields(stored))


def _fault(stored: Json) -> FaultSite:
    return FaultSite(**_fields(stored))


def _place(stored: Json | None) -> Place | None:
    return None if stored is None else Place(**stored)


def plan_of(stored: Json, code: bytes) -> DevicePlan:
    return DevicePlan(
        code,
        manifest.sizes_of(stored["step_sizes"]),
        tuple(Buffer(**_fields(entry)) for entry in stored["buffers"]),
        tuple(map(_action, stored["steps"])),
        frozen(stored["written"]),
        divisions=tuple((term, _place(place)) for term, place in stored.get("divisions", ())),
    )
