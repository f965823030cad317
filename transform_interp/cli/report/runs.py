"""The reports of `run` and `check`."""

from typing import Any

from rich.text import Text

from ...program.interface import Program
from ...support.errors import counted, printable
from ...tools.check.coverage import SKIP_REASONS
from . import wording
from .terminal import Row, print_rows

Report = dict[str, Any]  # what `--json` prints


def print_report(report: Report, program: Program) -> None:
    rows = _heading(report)
    rows.insert(1, ("inputs", _inputs(report, program)))
    rows += [("device", report["device"])] if report["device"] else []
    rows += [("result", _verdict(report)), ("time", _speed(report))]
    rows += [("fallback", Text(_fallback(each), "yellow")) for each in report["fallbacks"]]
    rows += [("ring", _ring(ring)) for ring in report["rings"]] or [("rings", "none")]
    for map_ in program.memories:
        buffers = counted(len(map_.buffers), "buffer")
        rows.append(("memory", f"{map_.memory.name}: {map_.summary()}, in {buffers}"))
    print_rows([*rows, *_gaps(report)])


def print_check(report: Report, on_device: bool) -> None:
    rows, fault = _heading(report), report["fault"]
    rows += [("device", "none: the PTX is simulated")] if report["simulated"] else []
    if fault is None:
        rows += [*_reached(report, on_device), *_advice(report), *_gaps(report)]
        rows.append(("result", _passed(report)))
        print_rows(rows)
        return
    limits = (f"; argument {n} limited to {limit}" for n, limit in fault["limits"].items())
    changed = f"; {fault['changed']}" if fault["changed"] else ""
    rows.append(("inputs", wording.inputs(fault["inputs"]) + "".join(limits) + changed))
    when = f"with copies completing {fault['landing']}" if fault["landing"] else "with no schedule"
    rows += [("result", Text(f"FAULT {when}", "bold red")), ("fault", fault["message"])]
    if fault["line"]:
        rows.append(("at", f"{fault['file']}:{fault['line']}\n{fault['excerpt']}"))
    print_rows(rows)


def _reached(report: Report, on_device: bool) -> list[Row]:
    rows: list[Row] = []
    for name, counts in report["trips"].items():
        title = f"ring '{name}'" if name in report["wrapped"] else name
        rows.append(("trips", f"{', '.join(map(str, counts)) or 'none counted'} for {title}"))
    if on_device:
        limit = "where only results are checked, not slots or bounds"
        rows.append(("device", f"{report['target']}, {limit}"))
    if not report["wrapped"]:
        checked = "bounds and results" if report["compared"] else "bounds"
        rows.append(("rings", "none" if on_device else f"none, so only {checked} are checked"))
    for each in report["fallbacks"]:
        rows.append(("fallback", f"in {counted(each['cases'], 'case')}, {_fallback(each)}"))
    if report["dma_modelled"]:
        rows.append(("dma", "the transfers and waits ran on a model, not on your functions"))
    for reason, count in report["skipped"].items():
        if count:
            rows.append(("skipped", f"{counted(count, 'case')}, because {SKIP_REASONS[reason]}"))
    return rows


def _advice(report: Report) -> list[Row]:
    if report["access_inputs"] is None:
        return []
    rows: list[Row] = []
    for each in report["bank_conflicts"]:
        cause = f"{each['ways']:g}-way bank conflicts in {each['access']}s"
        rows.append(("banks", _at_statement(each, cause)))
    for each in report["narrow_accesses"]:
        cause = f"global {each['access']}s of {counted(each['bytes_per_thread'], 'byte')}"
        if each["sector_ratio"] > 1:
            cause += f" that touch {each['sector_ratio']:g} times the sectors they need"
        rows.append(("narrow", _at_statement(each, cause)))
    verdict = "the following advice" if rows else "no bank conflicts or narrow global accesses"
    return [("accesses", f"at {wording.inputs(report['access_inputs'])}: {verdict}"), *rows]


def _at_statement(access: Report, cause: str) -> Text:
    blamed = f"{access['file']}:{access['line']}: {access['statement']}: " if access["line"] else ""
    kernel = access["kernel_place"]
    op = access["op"] or f"launch '{access['launch']}'"
    op += f" at {kernel['file']}:{kernel['line']}" if kernel else ""
    return Text(printable(f"{blamed}{cause} ({access['instruction']}, for {op})"), "yellow")


def _fallback(fallback: Report) -> str:
    return f"launch '{fallback['launch']}' ran without TMA: {fallback['reason']}"


def _gaps(report: Report) -> list[Row]:
    return [("missed", Text(printable(gap), "yellow")) for gap in report["gaps"]]


def _passed(report: Report) -> Text:
    verdict = f"no fault in {counted(report['cases'], 'case')}"
    if report["compared"]:
        verdict += f", with copies completing {', '.join(report['landings'])}"
    else:
        verdict += "; results are not compared, as there is no schedule"
    if report["complete"]:
        return Text(verdict, "green")
    return Text(f"INCOMPLETE: {verdict}", "bold yellow")


def _heading(report: Report) -> list[Row]:
    params = [("params", wording.settings(report["params"]))] if report["params"] else []
    return [("kernel", report["kernel"]), *params]


def _inputs(report: Report, program: Program) -> str:
    described = [
        spec.dtypes[0] + (f"[{'x'.join(map(str, shape))}]" if shape else "")
        for spec, shape in zip(program.arguments, report["shapes"])
    ]
    note = " (default sizes; choose with --shape)" if report["default_shapes"] else ""
    return (", ".join(described) or "none") + note


def _verdict(report: Report) -> Text:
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


def _speed(report: Report) -> str:
    rate = f", {report['gflops']:.3g} GFLOP/s" if report["gflops"] else ""
    basis = f"median of {counted(report['runs'], 'run')}"
    if report["compared"]:
        where = " on the CPU" if report["device"] else ""
        basis += f"; unscheduled{where}, once: {wording.duration(report['unscheduled_seconds'])}"
    return f"{wording.duration(report['seconds'])}{rate} ({basis})"


def _ring(ring: Report) -> str:
    size = "size varies" if ring["bytes"] is None else f"{ring['bytes']:,} bytes"
    parts = [f"depth {ring['depth']}", size]
    parts += [f"filled {ring['ahead']} ahead"] if ring["ahead"] else []
    parts += [f"written back {ring['behind']} behind"] if ring["behind"] else []
    parts.append(f"{ring['engine']} engine" if ring["engine"] else "not pipelined")
    parts += [f"without TMA: {ring['without_tma']}"] if ring["without_tma"] else []
    return f"{ring['name']} (line {ring['line']}): {', '.join(parts)}"
