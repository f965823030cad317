"""`apply`: a module goes in, and the scheduled module comes out. No code is generated."""

import importlib
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..language.releases import CURRENT, OLDEST, upgraded
from ..program.interface import Disjoint, Program
from ..program.request import ModuleOptions
from ..program.tools import Tools
from ..support.errors import InputError
from . import build, in_stages, read_request


@dataclass(frozen=True)
class Applied:
    """A scheduled module.

    `disjoint` maps each function that may be called from outside to the pairs of its arguments
    that must not overlap. The schedule is legal only if they do not, and nothing checks that.
    """

    ir: str = field(repr=False)
    ir_with_locations: str = field(repr=False)
    params: dict[str, int | str | bool]
    rings: list[dict[str, Any]]
    memories: list[dict[str, Any]]
    disjoint: Disjoint

    @staticmethod
    def of(program: Program) -> "Applied":
        rings = program.describe_rings(None)
        maps = [map_.as_dict() for map_ in program.memories]
        texts = program.ir, program.located_ir
        return Applied(*texts, program.params, rings, maps, program.disjoint)

    def module(self) -> Any:
        """A new `mlir.ir.Module` with locations, in the current context or else in a new one."""
        ir = importlib.import_module("mlir.ir")  # only a caller that asks for this loads MLIR
        context = ir.Context.current or ir.Context()
        for allow_unregistered in (context.allow_unregistered_dialects, True):
            context.allow_unregistered_dialects = allow_unregistered
            for respelled in (str, upgraded):  # the text may be for an older release
                try:
                    return ir.Module.parse(respelled(self.ir_with_locations), context)
                except ir.MLIRError as error:
                    cause = str(error)[:600]
        fix = "fix: use a context that has loaded your dialects"
        raise InputError(f"this MLIR context cannot hold the module: {cause}\n{fix}")


def apply(
    source: Any,
    schedule: str | os.PathLike[str] | None = None,
    *,
    params: Mapping[str, object] | None = None,
    entry: str | None = None,
    target: str = "cpu",
    until: str | None = None,
    resume: bool = False,
    tools: Tools | None = None,
    deallocate: bool = True,
    out_params: bool = False,
    mlir_version: int | None = None,
) -> Applied:
    """Apply `schedule` to the module in `source`, and generate no code.

    The arguments are those of `compile`. With `until="tensors"` it stops before bufferization, and
    the module carries what remains to be done. `resume=True` finishes such a module.

    Without `entry` the schedule covers the whole module. `deallocate` frees the buffers of the
    functions that it changes, and `out_params` turns buffer results into arguments. `mlir_version`
    is the release of MLIR that will parse the result.
    """
    request = in_stages(read_request(source, schedule, params, entry, target, tools), until, resume)
    options = module_options(deallocate, out_params, mlir_version)
    return Applied.of(build(replace(request, emit="mlir", module=options)))


def module_options(deallocate: object, out_params: object, release: object) -> ModuleOptions:
    if not isinstance(deallocate, bool) or not isinstance(out_params, bool):
        given = f"{deallocate!r} and {out_params!r}"
        raise InputError(f"deallocate and out_params must be True or False, not {given}")
    if release is None or (isinstance(release, int) and OLDEST <= release <= CURRENT):
        return ModuleOptions(deallocate, out_params, release)
    raise InputError(f"the version of MLIR must be from {OLDEST} to {CURRENT}, not {release!r}")
