"""The `run` command's report, for people."""

from typing import Any

from rich.console import Console
from rich.text import Text

from ..errors import counted, printable
from ..runtime.interface import Program


def print_report(report: dict[str, Any], program: Program) -> None:
    rows = [
        ("kernel", Text(printable(report["kernel"]))),
        ("inputs", Text(_inputs(report, program))),
    ]
    if report["params"]:
        params = (
            f"{name}={str(v).lower() if isinstance(v, bool) else v}"
            for name, v in report["params"].items()
        )
        rows.append(("params", Text(printable(" ".join(params)))))
    rows += [("result", _verdict(report)), ("time", Text(_speed(report)))]
    rows += [("ring", Text(_ring(ring))) for ring in report["rings"]] or [("rings", Text("none"))]
    console = Console(highlight=False, soft_wrap=True)
    for label, text in rows:
        console.print(Text.assemble((f"{label:<8}", "bold"), text))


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
    once = f"unscheduled, once: {_duration(report['unscheduled_seconds'])}"
    return f"{_duration(report['seconds'])}{rate} ({median}; {once})"


def _duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "us")
    return f"{seconds * scale:.4g} {unit}"


def _ring(ring: dict[str, Any]) -> str:
    size = "size varies" if ring["bytes"] is None else f"{ring['bytes']:,} bytes"
    ahead = f"filled {ring['ahead']} ahead" if ring["ahead"] else "not filled ahead"
    return f"{ring['name']} (line {ring['line']}): depth {ring['depth']}, {size}, {ahead}"
