"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer


def option(*names: str, metavar: str | None = None, about: str, **more: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=about, **more)


def output_option(metavar: str, about: str) -> Any:
    return option("-o", "--output", metavar=metavar, about=about)


KernelFile = Annotated[str, typer.Argument(metavar="KERNEL", help="MLIR file, or - for stdin.")]
ScheduleFile = Annotated[
    str | None,
    typer.Argument(metavar="[SCHEDULE]", help="Schedule or transform script, or - for stdin."),
]
Settings = Annotated[list[str] | None, option("--set", metavar="NAME=VALUE", about="Set a param.")]
Entry = Annotated[str | None, option(metavar="NAME", about="The function to compile.")]
TargetName = Annotated[str, option("--target", metavar="NAME", about="The machine to compile for.")]
Tools = Annotated[
    list[str] | None, option("--tool", metavar="NAME=COMMAND", about="A command for run_tool.")
]
AsJson = Annotated[bool, option("--json", about="Print one JSON object.")]
Shapes = Annotated[
    list[str] | None,
    option("--shape", metavar="MxN", about="Give one for each dynamically shaped argument."),
]
Values = Annotated[
    list[str] | None,
    option("--arg", metavar="N=VALUE", about="A number or a .npy file for argument N."),
]
Weights = Annotated[
    list[str] | None,
    option(
        "--weights",
        metavar="FILE|N=NAME",
        about="A safetensors file that gives arguments by name; or the name for argument N.",
    ),
]
HtmlFile = Annotated[Path | None, option("--html", metavar="FILE", about="Write an HTML report.")]
Seed = Annotated[int, option(metavar="N", about="Seed for the random inputs.", min=0)]
Rtol = Annotated[float | None, option(metavar="X", about="Relative tolerance for floats.")]
Atol = Annotated[float | None, option(metavar="X", about="Absolute tolerance for floats.")]
Timeout = Annotated[float, option(metavar="SECONDS", about="Time limit for one call.")]
Specialize = Annotated[bool, option("--specialize", about="Specialize for --shape and --arg.")]
Outlined = Annotated[str | None, option(metavar="NAME", about="Compile only an outlined function.")]
CpuName = Annotated[
    str | None, option("--cpu", metavar="NAME", about="The CPU, such as x86-64-v3 or cortex-a53.")
]
TripleName = Annotated[
    str | None, option("--triple", metavar="TRIPLE", about="Another machine: aarch64-none-elf.")
]
