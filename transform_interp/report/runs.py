"""The reports of `run` and `check`."""

from typing import Any

from rich.text import Text

from ..errors import counted
from ..runtime.interface import Program
from . import wording
from .terminal import Row, print_rows


def print_report(report: dict[str, Any], program: Program) -> None:
    rows: list[Row] = [("inputs", _inputs(report, program)), *_params(report)]
    rows += [("device", report["device"])] if report["device"] else []
    rows += [("result", _verdict(report)), ("time", _speed(report))]
    rows += [("ring", _ring(ring)) for ring in report["rings"]] or [("rings", "none")]
    _print_rows(report, rows)


def print_check(report: dict[str, Any]) -> None:
    rows, fault = _params(report), report["fault"]
    rows += [("device", "none: the PTX is simulated")] if report["simulated"] else []
    if fault is None:
        for ring, counts in report["trips"].items():
            rows.append(("trips", f"{', '.join(map(str, counts)) or 'unknown'} for ring '{ring}'"))
        rows += (
            [] if report["trips"] else [("rings", "none, so only bounds and results are checked")]
        )
        landings = ", ".join(report["landings"])
        verdict = f"no fault in {counted(report['cases'], 'case')}, with copies landing {landings}"
        _print_rows(report, [*rows, ("result", Text(verdict, "green"))])
        return
    rows.append(("inputs", wording.inputs(fault["inputs"])))
    when = f"with copies landing {fault['landing']}" if fault["landing"] else "with no schedule"
    rows += [("result", Text(f"FAULT {when}", "bold red")), ("fault", fault["message"])]
    if fault["line"]:
        rows.append(("at", f"{fault['file']}:{fault['line']}\n{fault['excerpt']}"))
    _print_rows(report, rows)


def _params(report: dict[str, Any]) -> list[Row]:
    return [("params", wording.settings(report["params"]))] if report["params"] else []


def _print_rows(report: dict[str, Any], rows: list[Row]) -> None:
    print_rows([("kernel", report["kernel"]), *rows])


def _inputs(report: dict[str, Any], program: Program) -> str:
    described = [
        port.dtypes[0] + (f"[{'x'.join(map(str, shape))}]" if shape else "")
        for port, shape in zip(program.arguments, report["shapes"])
    ]
    note = " (default sizes; choose with --shape)" if report["default_shapes"] else ""
    return (", ".join(described) or "none") + note


def _verdict(report: dict[str, Any]) -> Text:
    outputs = report["outputs"]
    if not report["matches"]:
        wrong = [f"\n  {name}: {o['difference']}" for name, o in outputs.items() if o["difference"]]
        return Text("DIFFERS from the unscheduled kernel" + "".join(wrong), "bold red")
    error = max((output["largest_error"] for output in outputs.values()), default=0)
    detail = f"(largest error {error:.2g})" if error else "exactly"
    return Text(f"matches the unscheduled kernel {detail}", "green")


def _speed(report: dict[str, Any]) -> str:
    rate = f", {report['gflops']:.3g} GFLOP/s" if report["gflops"] else ""
    median = f"median of {counted(report['runs'], 'run')}"
    once = f"unscheduled, once: {wording.duration(report['unscheduled_seconds'])}"
    return f"{wording.duration(report['seconds'])}{rate} ({median}; {once})"


def _ring(ring: dict[str, Any]) -> str:
    size = "size varies" if ring["bytes"] is None else f"{ring['bytes']:,} bytes"
    parts = [f"depth {ring['depth']}", size]
    parts += [f"filled {ring['ahead']} ahead"] if ring["ahead"] else []
    parts += [f"written back {ring['behind']} behind"] if ring["behind"] else []
    parts.append(f"{ring['engine']} engine" if ring["engine"] else "not pipelined")
    return f"{ring['name']} (line {ring['line']}): {', '.join(parts)}"
