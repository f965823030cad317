"""The `draft` command."""

import os
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from ..support.errors import InputError, printable
from ..support.files import check_output, write_atomically
from ..tools.draft.api import run
from . import options as opt
from .options import option, output_option
from .shared import read_request, read_settings, reporting, say

_UNITS = {"": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30}


def draft(
    kernel: opt.KernelFile,
    output: Annotated[Path | None, output_option("FILE", "Write the schedule here.")] = None,
    force: Annotated[bool, option("--force", about="Replace the file if it exists.")] = False,
    settings: opt.Settings = None,
    entry: opt.Entry = None,
    target: opt.TargetName = "cpu",
    shapes: opt.Shapes = None,
    memory: Annotated[
        str | None, option(metavar="NAME=BYTES", about="Draft for a scratchpad, as in spm=256K.")
    ] = None,
) -> None:
    """Write a first schedule for the kernel, to edit and to tune."""
    with reporting(as_json=False):
        check_output(output, kernel)
        _keep_existing(output, force)
        job = read_request(kernel, None, None, entry, target)
        text = run(replace(job, params=read_settings(settings)), shapes or [], _memory(memory))
        if output is None:
            sys.stdout.write(text)
            return
        _keep_existing(output, force)  # drafting takes long enough for it to have been saved
        write_atomically(output, _seen_from(output, job.kernel.name, text).encode())
        say(f"wrote {output}")


def _seen_from(output: Path, kernel: str, text: str) -> str:
    """An editor looks for the kernel that the first line names from the schedule's folder."""
    is_device = output.exists() and not output.is_file()
    if is_device or os.path.isabs(kernel) or not os.path.isfile(kernel) or output.parent == Path():
        return text
    path = os.path.relpath(os.path.realpath(kernel), os.path.realpath(output.parent))
    return text.replace(f"# for {kernel} ", f"# for {printable(path)} ".replace("\n", " "), 1)


def _keep_existing(output: Path | None, force: bool) -> None:
    if output is not None and output.is_file() and not force:
        raise InputError(f"{output} exists; write --force to replace it")


def _memory(text: str | None) -> dict[str, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"(.*)=(\d{1,15})([kmg]?)", text, re.IGNORECASE | re.ASCII)):
        raise InputError(f"--memory {text}: write NAME=BYTES, as in spm=65536, spm=256K or spm=2M")
    return {found[1]: int(found[2]) * _UNITS[found[3].lower()]}
