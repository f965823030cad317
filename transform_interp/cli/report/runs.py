"""The reports of `run` and `check`."""

from typing import Any

from rich.text import Text

from ...program.interface import Program
from ...program.targets import Target
from ...support.errors import counted, printable
from ...tools.check.coverage import SKIP_REASONS
from . import wording
from .terminal import Row, print_rows


def print_report(report: dict[str, Any], program: Program) -> None:
    rows: list[Row] = [("inputs", _inputs(report, program)), *_params(report)]
    rows += [("device", report["device"])] if report["device"] else []
    rows += [("result", _verdict(report)), ("time", _speed(report))]
    rows += [("ring", _ring(ring)) for ring in report["rings"]] or [("rings", "none")]
    _print_rows(report, [*rows, *_gaps(report)])


def print_check(report: dict[str, Any], target: Target) -> None:
    rows, fault = _params(report), report["fault"]
    rows += [("device", "none: the PTX is simulated")] if report["simulated"] else []
    if fault is None:
        rows += [*_reached(report, target), *_gaps(report), ("result", _passed(report))]
        _print_rows(report, rows)
        return
    limits = (f"; argument {n} limited to {most}" for n, most in fault["limits"].items())
    rows.append(("inputs", wording.inputs(fault["inputs"]) + "".join(limits)))
    when = f"with copies landing {fault['landing']}" if fault["landing"] else "with no schedule"
    rows += [("result", Text(f"FAULT {when}", "bold red")), ("fault", fault["message"])]
    if fault["line"]:
        rows.append(("at", f"{fault['file']}:{fault['line']}\n{fault['excerpt']}"))
    _print_rows(report, rows)


def _reached(report: dict[str, Any], target: Target) -> list[Row]:
    rows: list[Row] = [
        ("trips", f"{', '.join(map(str, counts)) or 'none counted'} for ring '{ring}'")
        for ring, counts in report["trips"].items()
    ]
    on_device = target.has_launches and not target.is_simulated
    if on_device:
        rows.append(
            ("device", f"{target.name}, where only results are checked, not slots or bounds")
        )
    if not report["trips"]:
        checked = "bounds and results" if report["compared"] else "bounds"
        rows.append(("rings", "none" if on_device else f"none, so only {checked} are checked"))
    if report["dma_modelled"]:
        rows.append(("dma", "the transfers and waits ran on a model, not on your functions"))
    for reason, count in report["skipped"].items():
        if count:
            rows.append(("skipped", f"{counted(count, 'case')}, because {SKIP_REASONS[reason]}"))
    return rows


def _gaps(report: dict[str, Any]) -> list[Row]:
    return [("missed", Text(printable(gap), "yellow")) for gap in report["gaps"]]


def _passed(report: dict[str, Any]) -> Text:
    verdict = f"no fault in {counted(report['cases'], 'case')}"
    if report["compared"]:
        verdict += f", with copies landing {', '.join(report['landings'])}"
    else:
        verdict += "; results are not compared, as there is no schedule"
    if report["complete"]:
        return Text(verdict, "green")
    return Text(f"INCOMPLETE: {verdict}", "bold yellow")


def _params(report: dict[str, Any]) -> list[Row]:
    return [("params", wording.settings(report["params"]))] if report["params"] else []


def _print_rows(report: dict[str, Any], rows: list[Row]) -> None:
    print_rows([("kernel", report["kernel"]), *rows])


def _inputs(report: dict[str, Any], program: Program) -> str:
    described = [
        spec.dtypes[0] + (f"[{'x'.join(map(str, shape))}]" if shape else "")
        for spec, shape in zip(program.arguments, report["shapes"])
    ]
    note = " (default sizes; choose with --shape)" if report["default_shapes"] else ""
    return (", ".join(described) or "none") + note


def _verdict(report: dict[str, Any]) -> Text:
    outputs = report["outputs"]
    reference = "the unscheduled kernel" + (" on the CPU" if report["device"] else "")
    if not report["matches"]:
        wrong = [f"\n  {name}: {o['difference']}" for name, o in outputs.items() if o["difference"]]
        other = reference if report["compared"] else "one call to the next"
        return Text(f"DIFFERS from {other}" + "".join(wrong), "bold red")
    if not report["compared"]:
        return Text("not compared, as there is no schedule")
    error = max((output["largest_error"] for output in outputs.values()), default=0)
    detail = f"(largest error {error:.2g})" if error else "exactly"
    return Text(f"matches {reference} {detail}", "yellow" if report["gaps"] else "green")


def _speed(report: dict[str, Any]) -> str:
    rate = f", {report['gflops']:.3g} GFLOP/s" if report["gflops"] else ""
    basis = f"median of {counted(report['runs'], 'run')}"
    if report["compared"]:
        where = " on the CPU" if report["device"] else ""
        basis += f"; unscheduled{where}, once: {wording.duration(report['unscheduled_seconds'])}"
    return f"{wording.duration(report['seconds'])}{rate} ({basis})"


def _ring(ring: dict[str, Any]) -> str:
    size = "size varies" if ring["bytes"] is None else f"{ring['bytes']:,} bytes"
    parts = [f"depth {ring['depth']}", size]
    parts += [f"filled {ring['ahead']} ahead"] if ring["ahead"] else []
    parts += [f"written back {ring['behind']} behind"] if ring["behind"] else []
    parts.append(f"{ring['engine']} engine" if ring["engine"] else "not pipelined")
    return f"{ring['name']} (line {ring['line']}): {', '.join(parts)}"
