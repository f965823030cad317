"""The `transform-interp` command."""

import os
import sys
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

from .. import api
from ..api.applying import module_options
from ..program.check_sites import COMPLETION_TIMES, DMA_START
from ..program.request import Build, ModuleOptions
from ..support import debugging, sources
from ..support.errors import InputError, suggestion
from ..support.files import check_output, write_atomically
from ..support.isolation.pool import ignore
from ..tools.export.api import for_machine
from ..tools.jit.fixed import specialized_for
from ..tools.measure.run import RunOptions
from . import options as opt
from .draft import draft
from .estimate import estimate
from .explain import explain
from .export import export
from .fmt import fmt
from .lsp import lsp
from .ops import ops
from .options import option, output_option
from .profile import profile
from .report.runs import print_check, print_report
from .shared import REFUSED, build, print_json, read_request, reporting, say, value_files
from .tune import tune

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(given: bool) -> None:
    if given:
        print(f"transform-interp {metadata.version('transform-interp')}")
        raise typer.Exit


@app.callback()
def global_options(
    version: Annotated[
        bool, option("--version", about="Print the version.", callback=_print_version)
    ] = False,
    traceback: Annotated[
        bool, option("--traceback", about="Show the traceback of an internal error.")
    ] = False,
    in_process: Annotated[
        bool, option("--in-process", about="Compile in this process, for a debugger.")
    ] = False,
    dump_ir: Annotated[
        str,
        option(metavar="FOLDER", about="Write and verify the IR after each statement and phase."),
    ] = "",
) -> None:
    """Schedule MLIR kernels with multi-buffering and software pipelining."""
    switches = {
        debugging.TRACEBACK_VARIABLE: "1" if traceback else "",
        debugging.IN_PROCESS_VARIABLE: "1" if in_process else "",
        debugging.DUMP_VARIABLE: dump_ir,
    }
    os.environ.update({name: value for name, value in switches.items() if value})


@app.command()
def apply(
    kernel: opt.KernelFile,
    schedule: opt.ScheduleFile = None,
    settings: opt.Settings = None,
    entry: opt.Entry = None,
    target: opt.TargetName = "cpu",
    triple: opt.TripleName = None,
    cpu: opt.CpuName = None,
    emit: Annotated[str, option(metavar="FORM", about="mlir, llvm, asm, ptx or spirv.")] = "mlir",
    output: Annotated[Path | None, output_option("FILE", "The file to write to.")] = None,
    outlined: opt.Outlined = None,
    shapes: opt.Shapes = None,
    values: opt.Values = None,
    until: Annotated[
        str | None, option(metavar="tensors", about="Stop before bufferization, to resume later.")
    ] = None,
    resume: Annotated[bool, option("--resume", about="Finish what --until has stopped.")] = False,
    locations: Annotated[bool, option("--locations", about="Print source locations.")] = False,
    no_deallocate: Annotated[bool, option("--no-deallocate", about="Free no buffers.")] = False,
    out_params: Annotated[
        bool, option("--out-params", about="Turn buffer results into arguments.")
    ] = False,
    mlir_version: Annotated[
        int | None, option(metavar="N", about="The release of MLIR that will parse the output.")
    ] = None,
    weights: opt.Weights = None,
    tools: opt.Tools = None,
    as_json: opt.AsJson = False,
) -> None:
    """Print the scheduled module. --shape specializes its entry, and prints only that."""
    with reporting(as_json):
        output = None if str(output) == "-" else output
        check_output(output, kernel, schedule)
        job = read_request(kernel, schedule, settings, entry, target, tools, weights)
        if emit not in (forms := ("mlir", *job.target.listings)):
            choices = ", ".join(map(repr, forms))
            raise InputError(f"--target {target} has no --emit {emit}; it has {choices}")
        if until is not None and (emit != "mlir" or outlined is not None):
            raise InputError(
                "--until gives the whole module as MLIR; leave out --emit and --outlined"
            )
        if (cpu, triple) != (None, None):
            job = for_machine(replace(job, emit=emit), cpu, triple)
        job = specialized_for(api.in_stages(job, until, resume), shapes or [], values or [])
        options = module_options(not no_deallocate, out_params, mlir_version)
        if emit != "mlir" and (locations or options != ModuleOptions()):
            flags = "--locations, --no-deallocate, --out-params and --mlir-version"
            raise InputError(f"{flags} apply only to --emit mlir")
        module = options if emit == "mlir" else None
        program = build(replace(job, emit=emit, outlined=outlined, module=module))
        text = program.located_ir if locations else program.listing
        if output is not None:
            binary = program.device if emit == "spirv" else None
            write_atomically(output, binary.code if binary else text.encode())
        if as_json:
            about = {"kernel": program.name, "params": program.params, "disjoint": program.disjoint}
            rings, maps = program.describe_rings(None), [m.as_dict() for m in program.memories]
            print_json({**about, "rings": rings, "memories": maps, "text": text})
        elif output is None:
            sys.stdout.write(text)


@app.command()
def run(
    kernel: opt.KernelFile,
    schedule: opt.ScheduleFile = None,
    settings: opt.Settings = None,
    entry: opt.Entry = None,
    target: opt.TargetName = "cpu",
    shapes: opt.Shapes = None,
    values: opt.Values = None,
    output: Annotated[Path | None, output_option("FILE.npz", "Save the results.")] = None,
    seed: opt.Seed = 0,
    rtol: opt.Rtol = None,
    atol: opt.Atol = None,
    timeout: opt.Timeout = 60,
    specialize: opt.Specialize = False,
    weights: opt.Weights = None,
    tools: opt.Tools = None,
    as_json: opt.AsJson = False,
) -> None:
    """Compile and run the kernel, compare it with the unscheduled one, and time it."""
    with reporting(as_json):
        options = RunOptions(shapes or [], values or [], seed, (rtol, atol), timeout, bool(output))
        check_output(output, kernel, schedule, *value_files(values))
        job = read_request(kernel, schedule, settings, entry, target, tools, weights)
        if specialize:
            if not shapes and not values:
                raise InputError("--specialize needs --shape or --arg options to specialize for")
            job = specialized_for(job, shapes or [], values or [])
            # Only a size of 0 stays dynamic, so only such shapes are still needed.
            empty = [fact.shape for fact in job.specialized if fact.shape and 0 in fact.shape]
            options = replace(options, shapes=["x".join(map(str, shape)) for shape in empty])
        program = build(job)
        reference = None if _is_reference(job) else build(job.unscheduled())
        options = replace(options, opens_gpu=job.target.has_launches)
        report, saved = options.run_in_worker("measure.run:run_and_compare", program, reference)
        if output is not None:
            write_atomically(output, saved)
        print_json(report) if as_json else print_report(report, program)
        raise typer.Exit(0 if report["matches"] else REFUSED)


@app.command()
def check(
    kernel: opt.KernelFile,
    schedule: opt.ScheduleFile = None,
    settings: opt.Settings = None,
    entry: opt.Entry = None,
    target: opt.TargetName = "cpu",
    shapes: opt.Shapes = None,
    values: opt.Values = None,
    seed: opt.Seed = 0,
    rtol: opt.Rtol = None,
    atol: opt.Atol = None,
    timeout: opt.Timeout = 60,
    strict: Annotated[bool, option("--strict", about="Fail if the check is incomplete.")] = False,
    weights: opt.Weights = None,
    tools: opt.Tools = None,
    as_json: opt.AsJson = False,
) -> None:
    """Test edge-case sizes with poisoned slots, early and late copies, and bounds checks.

    For CUDA, it simulates the PTX.
    """
    with reporting(as_json):
        options = RunOptions(shapes or [], values or [], seed, (rtol, atol), timeout)
        job = read_request(kernel, schedule, settings, entry, target, tools, weights)
        timings = COMPLETION_TIMES[-1:] if _is_reference(job) else job.target.check_timings
        builds = {  # only the first build shows what the schedule prints
            timing: api.build(replace(job, checking=timing), ignore if n else say)
            for n, timing in enumerate(timings)
        }
        on_device = job.target.has_launches and not job.target.is_simulated
        options = replace(options, opens_gpu=on_device)
        plain = replace(job.unscheduled(), checking=COMPLETION_TIMES[0])
        # Even with no schedule, transfers that complete late must give what immediate ones do.
        has_transfers = any(DMA_START in b.code.imports for b in builds.values() if b.code)
        reference = None if _is_reference(job) and not has_transfers else build(plain)
        report = options.run_in_worker("check.check:run_check", builds, reference)
        print_json(report) if as_json else print_check(report, on_device)
        raise typer.Exit(0 if report["complete" if strict else "passed"] else REFUSED)


def _is_reference(job: Build) -> bool:
    """Whether `job` is the unscheduled build, so that there is nothing to compare it with."""
    return not job.is_scheduled and not job.target.has_launches


app.command()(draft)
app.command()(explain)
app.command()(profile)
app.command()(estimate)
app.command()(tune)
app.command()(export)
app.command()(lsp)
app.command()(ops)
app.command()(fmt)


@app.command()
def reference(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="A statement, or what a plug-in adds.")
    ] = None,
) -> None:
    """Print the statement reference, including what installed plug-ins add."""
    with reporting(as_json=False):
        catalog = api.catalog()
        entries = {entry.name: entry for entry in catalog.additions + catalog.statements}
        if name is not None and name not in entries:
            raise InputError(f"there is no statement '{name}'{suggestion(name, entries)}")
        sys.stdout.write(catalog.reference() if name is None else entries[name].section())


@app.command()
def examples(
    folder: Annotated[Path, typer.Argument(metavar="[FOLDER]", help="Where to write.")] = Path(),
) -> None:
    """Write out the bundled kernels and schedules. Files that you changed are kept."""
    with reporting(as_json=False):
        root = sources.examples_folder()
        for bundled in sorted([*root.glob("kernels/*.mlir"), *root.glob("schedules/*")]):
            path, data = folder / bundled.relative_to(root), bundled.read_bytes()
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                changed = path.exists() and path.read_bytes() != data
            except OSError as error:
                raise InputError(f"{error.filename}: cannot write: {error.strerror}") from None
            if not changed:
                write_atomically(path, data)
            print(f"{'kept your' if changed else 'wrote'} {path}")


def main() -> None:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        try:
            app(prog_name="transform-interp")
        finally:
            sys.stdout.flush()
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"error: {error.strerror or error}", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains again at exit
        sys.exit(REFUSED)
