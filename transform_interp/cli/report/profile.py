"""A profile, for the terminal and as a page."""

from pathlib import PurePath
from xml.etree.ElementTree import Element

from ...support.errors import counted
from ...tools.profile.attribution import without_numbers
from ...tools.profile.result import Group, OpTime, Part, Profile, ScheduleLine, Source
from . import page, wording
from .page import tag
from .terminal import print_rows, print_table
from .wording import duration

_HEADING = ("share", "time", "calls", "op", "size", "rate", "of peak", "source", "schedule")
_DETAILED, _MIN_PART, _MAX_LISTED, _MAX_NAMES, _BAR_WIDTH = 5, 0.02, 6, 3, 160


def print_profile(profile: Profile, top: int | None) -> None:
    print_rows(_summary(profile))
    shown, rest = profile.groups[:top], profile.groups[len(profile.groups[:top]) :]
    print()
    print_table([_HEADING, *(_row(profile, group) for group in shown)])
    if rest:
        seconds = sum(group.total.seconds for group in rest)
        print(f"  {_share(seconds, profile)} in {len(rest)} more; --top 0 lists all")
    for group in shown[: top and _DETAILED]:
        matters = group.total.seconds > _MIN_PART * profile.accounted_seconds
        if len(parts := _parts(group.total)) > 1 and matters:
            print()
            print_rows([("inside", f"{_title(group)}: {_method(group.total)}")])
            print_table([("share", "time", "does", "for", "built by"), *parts])


def as_page(profile: Profile) -> bytes:
    rows = [_row(profile, group) for group in profile.groups]
    return page.render(
        f"Profile of {profile.kernel}",
        page.facts(_summary(profile)),
        tag("h2", "Ops, slowest first"),
        page.table([_HEADING, *rows]),
        tag("h2", "Each op"),
        *(_details(profile, group) for group in profile.groups),
    )


def _summary(profile: Profile) -> list[tuple[str, str]]:
    time = f"{duration(profile.seconds)} a call, in the faster half of {profile.runs} runs"
    if profile.operations:
        time += f"; {profile.operations / profile.seconds / 1e9:.1f} GFLOP/s"
    rows = [("time", time)]
    for group in profile.groups[:1]:
        op = group.total
        rate = f", at {_rate(op)}, {op.of_peak:.0%} of the peak" if op.of_peak else ""
        rows.append(("slowest", f"{_title(group)}: {_share(op.seconds, profile)}{rate}"))
    accounted, clocks = (
        _share(s, profile) for s in (profile.accounted_seconds, profile.clock_seconds)
    )
    outside = duration(max(profile.seconds - profile.accounted_seconds, 0))
    covered = f"{accounted} of the call; {outside} is outside compiled code; clocks add {clocks}"
    peaks = (
        f"{p.gflops:.1f} GFLOP/s in f32 and {p.gbps:.1f} GB/s on {counted(p.threads, 'thread')}"
        for p in profile.peaks
    )
    rows += [("covered", covered), ("peak", "; ".join(peaks))]
    if profile.precompute_seconds is not None:
        rows.append(
            ("once", f"{duration(profile.precompute_seconds)} to precompute, not in a call")
        )
    if profile.in_pytorch:
        eager = (f"{op.name} x{op.calls} {duration(op.seconds)}" for op in profile.in_pytorch)
        rows.append(("PyTorch", f"runs {_first(list(eager), _MAX_LISTED)}"))
    shapes = _first([wording.inputs([shape]) for shape in profile.shapes], _MAX_LISTED)
    rows += [("inputs", shapes + " (default sizes)" * profile.default_shapes)] if shapes else []
    return rows + ([("params", wording.settings(profile.params))] if profile.params else [])


def _row(profile: Profile, group: Group) -> tuple[str, ...]:
    op = group.total
    peak = "" if op.of_peak is None else f"{op.of_peak:.0%}"
    if op.threads > 1:
        busy = "" if op.busy_threads is None else f"{op.busy_threads:.1f} of "
        peak += f" ({busy}{op.threads} threads)"
    size = "x".join("?" if extent is None else str(extent) for extent in op.extents)
    return (
        *(_share(op.seconds, profile), duration(op.seconds), str(op.calls), _name(op)),
        *(f"{size} {op.element}".strip(), _rate(op), peak, _where(group), _lines(op.schedule)),
    )


def _details(profile: Profile, group: Group) -> Element:
    op, members = group.total, [profile.ops[position] for position in group.members]
    width = _BAR_WIDTH * op.seconds / (profile.groups[0].total.seconds or 1)
    bar = tag("svg", tag("rect.many", width=width, height=10), width=_BAR_WIDTH + 8, height=10)
    sources = [(_label(s), _place(s), s.text) for s in filter(None, [op.op, *op.fused])]
    lines = [(f"{s.file}:{s.line}", s.text, s.through or "") for s in op.schedule]
    sites = [(_site(each), duration(each.seconds), _rate(each)) for each in members]
    parts = _parts(op)
    return tag(
        "details",
        tag("summary", bar, f"{_share(op.seconds, profile)} {_title(group)}"),
        page.table([("op", "source", "text"), *sources]) if sources else None,
        tag("p.faint", f"Inside: {_method(op)}.") if parts[1:] else None,
        page.table([("share", "time", "does", "for", "built by"), *parts]) if parts[1:] else None,
        page.table([("schedule", "text", "called from"), *lines]) if lines else None,
        page.table([("call site", "time", "rate"), *sites]) if sites[1:] else None,
    )


def _parts(op: OpTime) -> list[tuple[str, ...]]:
    def row(part: Part) -> tuple[str, ...]:
        line = part.schedule
        built = f"{line.statement} at {PurePath(line.file).name}:{line.line}" if line else ""
        names = list(
            dict.fromkeys(f"{_label(s)}:{s.line}" if s.line else _label(s) for s in part.ops)
        )
        ops = _first(names, _MAX_NAMES)
        return f"{part.seconds / op.seconds:.0%}", duration(part.seconds), part.activity, ops, built

    return [row(part) for part in op.parts if part.seconds > _MIN_PART * op.seconds]


def _first(items: list[str], most: int) -> str:
    return ", ".join(items[:most]) + f" and {len(items) - most} more" * (len(items) > most)


def _method(op: OpTime) -> str:
    return f"split by {counted(op.samples, 'sample')}" if op.samples else "timed nest by nest"


def _share(seconds: float, profile: Profile) -> str:
    return f"{seconds / profile.seconds:.1%}"


def _rate(op: OpTime) -> str:
    if op.bound is None:
        return ""
    return f"{op.gflops:.1f} GFLOP/s" if op.bound == "compute" else f"{op.gbps:.1f} GB/s"


def _label(source: Source) -> str:
    """A front end gives an op's own name as the innermost name of its location."""
    if source.names:
        return source.names[-1]
    body = ", ".join(source.body[:_MAX_NAMES]) + ", ..." * (len(source.body) > _MAX_NAMES)
    return f"{source.name}({body})" if body else source.name


def _name(op: OpTime) -> str:
    if op.op is None:
        return "(allocation and copies)"
    return _label(op.op) + (f" +{len(op.fused)} fused" if op.fused else "")


def _title(group: Group) -> str:
    where = _where(group)
    return _name(group.total) + (f" at {where}" if where else "")


def _place(source: Source) -> str:
    return f"{PurePath(source.file).name}:{source.line}" if source.file else ""


def _site(op: OpTime, path: str | None = None) -> str:
    if op.op is None:
        return ""
    path = " ".join(op.op.names[:-1]) if path is None else path
    callers = "".join(f" from {_place(call)}" for call in op.called_from[::-1])
    return f"{path} {_place(op.op)}{callers}".strip()


def _where(group: Group) -> str:
    """For repeated layers, the path with a star for the layer, or else the first one's line."""
    op = group.total
    if op.op is None or len(group.members) == 1:
        return _site(op)
    path = without_numbers(" ".join(op.op.names[:-1]))
    return _site(op, path) + ("" if "*" in path else f" +{len(group.members) - 1}")


def _lines(schedule: list[ScheduleLine]) -> str:
    by_file: dict[str, set[int]] = {}
    for line in schedule:
        by_file.setdefault(PurePath(line.file).name, set()).add(line.line)
    return " ".join(f"{file}:{_ranges(sorted(lines))}" for file, lines in by_file.items())


def _ranges(lines: list[int]) -> str:
    firsts = [line for line in lines if line - 1 not in lines]
    lasts = [line for line in lines if line + 1 not in lines]
    return ",".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts))
