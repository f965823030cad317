"""The result of `estimate`, in the terminal."""

from rich.text import Text

from ...support.errors import printable
from ...tools.estimate.result import Estimate
from . import terminal, wording

_MAX_UNKNOWN = 8


def print_estimate(result: Estimate) -> None:
    terminal.print_rows(_summary(result))
    if result.traffic:
        rows = [["from", "to", "by", "bytes", "transfers"]]
        for each in result.traffic:
            ends = each.source or "(an op)", each.destination or "(an op)"
            rows.append(
                [
                    *ends,
                    each.lane,
                    f"{each.bytes:,}",
                    f"{each.transfers or '':{',' * bool(each.transfers)}}",
                ]
            )
        terminal.console().print()
        terminal.print_table(rows)
    if result.resources:
        rows = [["resource", "busy", "share"]]
        for name, resource in result.resources.items():
            rows.append([name, wording.duration(resource.busy), _share(resource.busy, result)])
        terminal.console().print()
        terminal.print_table(rows)


def _summary(result: Estimate) -> list[terminal.Row]:
    rows: list[terminal.Row] = [("kernel", result.kernel), ("machine", result.machine)]
    rows += [("params", wording.settings(result.params))] if result.params else []
    note = " (default sizes; choose with --shape)" * result.default_shapes
    shapes = ("any" if size is None else wording.inputs([size]) for size in result.shapes)
    rows.append(("inputs", (", ".join(shapes) or "none") + note))
    time = wording.duration(result.at_least)
    if result.unknown:
        rows.append(("time", Text(f"NOT KNOWN; without the parts below, {time}", "bold yellow")))
        rows += [
            ("unknown", Text(printable(gap), "yellow")) for gap in result.unknown[:_MAX_UNKNOWN]
        ]
        if len(result.unknown) > _MAX_UNKNOWN:
            rows.append(("unknown", f"and {len(result.unknown) - _MAX_UNKNOWN} more; see --json"))
    else:
        rows.append(("time", f"{time}, estimated"))
    parts = {"computing": result.compute, "copying": result.copy}
    parts |= {"starting transfers": result.issue, "stalled": result.stall}
    spent = [f"{_share(time, result)} {name}" for name, time in parts.items() if time]
    rows += [("spent", ", ".join(spent))] if spent else []
    stalls = (f"{wording.duration(time)} for {name}" for name, time in result.stalls.items())
    rows.append(("stalls", ", ".join(stalls) or "none"))
    rows.append(
        (
            "moved",
            f"{result.bytes:,} bytes in {result.transfers:,} transfer"
            + "s" * (result.transfers != 1),
        )
    )
    rows += [
        ("memory", f"{m['name']}: {m['used']:,} of {m['bytes']:,} bytes") for m in result.memories
    ]
    return [*rows, *_depths(result), *(("note", note) for note in result.notes)]


def _share(seconds: float, result: Estimate) -> str:
    return f"{seconds / (result.at_least or 1):.1%}"


def _depths(result: Estimate) -> list[terminal.Row]:
    if result.enough_depth is None:
        return []
    times = (
        f"{d.depth}: {wording.duration(d.seconds)}" for d in result.depths if d.seconds is not None
    )
    verdict = f"nothing is gained past {result.enough_depth}"
    following = next((d for d in result.depths if d.depth == result.enough_depth + 1), None)
    if following is not None and following.refused:
        verdict = (
            f"{result.enough_depth} is best, and {following.depth} is refused: {following.refused}"
        )
    return [("depth", verdict), ("", f"with every ring at {', '.join(times)}")]
