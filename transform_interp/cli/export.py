"""The `export` command."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from ..tools.export.api import export_request
from ..tools.jit.fixed import specialized_for
from .options import (
    AsJson,
    Entry,
    KernelFile,
    Outlined,
    ScheduleFile,
    Settings,
    Shapes,
    TargetName,
    Values,
    option,
)
from .shared import print_json, read_request, reporting, say


def export(
    kernel: KernelFile,
    folder: Annotated[Path, option("-o", "--output", metavar="DIR", about="Write here.")],
    schedule: ScheduleFile = None,
    settings: Settings = None,
    entry: Entry = None,
    target: TargetName = "cpu",
    cpu: Annotated[
        str, option(metavar="NAME", about="The processor, as for cc -march.")
    ] = "native",
    name: Annotated[
        str | None, option("--name", metavar="NAME", about="For files and C functions.")
    ] = None,
    outlined: Outlined = None,
    shapes: Shapes = None,
    values: Values = None,
    as_json: AsJson = False,
) -> None:
    """Write a shared library, a C header and a manifest; or for a GPU, PTX or SPIR-V."""
    with reporting(as_json):
        job = replace(read_request(kernel, schedule, settings, entry, target), outlined=outlined)
        job = specialized_for(job, shapes or [], values or [])
        files = list(map(str, export_request(job, folder, cpu, name, say)))
        print_json({"files": files}) if as_json else print(*(f"wrote {f}" for f in files), sep="\n")
