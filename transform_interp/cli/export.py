"""The `export` command."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from ..tools.export.api import export_request, for_machine
from ..tools.jit.fixed import specialized_for
from . import options as opt
from .options import option, output_option
from .shared import print_json, read_request, reporting, say


def export(
    kernel: opt.KernelFile,
    folder: Annotated[Path, output_option("DIR", "The folder to write to.")],
    schedule: opt.ScheduleFile = None,
    settings: opt.Settings = None,
    entry: opt.Entry = None,
    target: opt.TargetName = "cpu",
    triple: opt.TripleName = None,
    cpu: opt.CpuName = None,
    name: Annotated[
        str | None, option("--name", metavar="NAME", about="The name of the files and C functions.")
    ] = None,
    outlined: opt.Outlined = None,
    shapes: opt.Shapes = None,
    values: opt.Values = None,
    weights: opt.Weights = None,
    tools: opt.Tools = None,
    as_json: opt.AsJson = False,
) -> None:
    """Write a library or an object file, a C header and a manifest; for a GPU, PTX or SPIR-V."""
    with reporting(as_json):
        job = replace(
            read_request(kernel, schedule, settings, entry, target, tools, weights),
            outlined=outlined,
        )
        job = specialized_for(for_machine(job, cpu, triple), shapes or [], values or [])
        files = list(map(str, export_request(job, folder, cpu, name, say)))
        print_json({"files": files}) if as_json else print(*(f"wrote {f}" for f in files), sep="\n")
