"""The result of `explain`: in the terminal, as JSON and as a page."""

from dataclasses import asdict
from typing import Any
from xml.etree.ElementTree import Element

from rich.text import Text

from ...program.explanation import Explanation, Named, Split, StatementRecord
from ...support.errors import counted
from . import page, terminal, wording
from .page import tag
from .timeline import Timeline

_DIFF_LINES = 40
_WORTHWHILE = 1.05
_STYLES = {"+": "green", "-": "red", "@": "dim"}
_CLASSES = {"+": "span.added", "-": "span.removed", "@": "span.faint"}
_READING = "#n is iteration n, and ring[n] a slot."


def _heading(found: Explanation) -> list[tuple[str, str]]:
    rows = [("kernel", found.kernel), ("params", wording.settings(found.params))]
    return [row for row in [*rows, ("inputs", wording.inputs(found.shapes))] if row[1]]


def _where(step: StatementRecord) -> str:
    place = f"{step.place.file}:{step.place.line}" if step.place else ""
    return ", ".join(filter(None, [place, step.context]))


def _names(handle: Named) -> list[str]:
    more = handle.count - len(handle.ops)
    return [*handle.ops, *[f"and {more} more"] * bool(more)] or ["nothing"]


def _change(step: StatementRecord) -> str:
    added, removed = (sum(line[0] == sign for line in step.diff) for sign in "+-")
    return f"+{added} -{removed} lines" if step.diff else "the IR is unchanged"


def _timeline(found: Explanation, number: int) -> Timeline:
    pipeline = found.pipelines[number]
    depths = {name: 1 for lane in pipeline.lanes for name in lane.rings}
    return Timeline(pipeline, depths | {ring["name"]: ring["depth"] for ring in found.rings})


def _title(found: Explanation, number: int) -> str:
    pipeline = found.pipelines[number]
    runs = (
        f"{pipeline.engine} engine" if any(n.lead for n in pipeline.lanes) else "nothing runs ahead"
    )
    return f"Pipeline at {pipeline.place.file}:{pipeline.place.line}, {runs}"


def _pipeline_facts(found: Explanation, number: int) -> list[tuple[str, str]]:
    pipeline, rows = found.pipelines[number], []
    used = {name for lane in pipeline.lanes for name in lane.rings}
    for name, ring in {r["name"]: r for r in found.rings if r["name"] in used}.items():
        size, slots = ring["bytes"], counted(ring["depth"], "slot")
        sizes = size and f"of {size // ring['depth']:,} bytes, {wording.memory(size)} in all"
        rows.append(("ring", f"{name}: {slots} {sizes or 'whose size depends on the inputs'}"))
    if number >= len(found.splits):
        return [*rows, ("split", f"not measured: {found.unmeasured or 'too many pipelines'}")]
    split = found.splits[number]
    if not (total := split.copy + split.compute):
        return [*rows, ("split", "the loop does not run on these inputs")]
    parts = {"copy": split.copy, "compute": split.compute}
    shares = (f"{name} {wording.duration(t)} ({t / total:.0%})" for name, t in parts.items())
    rows.append(("split", f"{', '.join(shares)}, with the copies run inline"))
    bound = (
        f"at most {split.loop_gain:.2f}x for this loop, and {split.kernel_gain:.2f}x for the kernel"
    )
    rows.append(
        ("overlap", bound + ("" if split.kernel_gain >= _WORTHWHILE else ": little to hide"))
    )
    if found.seconds and pipeline.engine != "inline" and any(n.lead for n in pipeline.lanes):
        times = (
            f"{wording.duration(found.seconds)} as scheduled, {wording.duration(split.call)} inline"
        )
        rows.append(("kernel", f"{times}: {split.call / found.seconds:.2f}x"))
    return rows


def print_explanation(found: Explanation, whole_diffs: bool) -> None:
    out = terminal.console()
    terminal.print_rows(_heading(found))
    for step in found.steps:
        out.print(Text.assemble("\n", (step.title, "bold"), (f"   {_where(step)}".rstrip(), "dim")))
        width = max((len(handle.name) for handle in step.handles), default=0)
        for handle in step.handles:
            start = f"  {'*' if handle.changed else ' '} {handle.name:<{width}}  "
            lines = ("\n" + " " * len(start)).join(_names(handle))
            out.print(Text(start + lines, "" if handle.changed else "dim"))
        shown = step.diff if whole_diffs else step.diff[:_DIFF_LINES]
        out.print(
            Text("\n").join(Text(f"  {line}", _STYLES.get(line[0], "")) for line in shown),
            end="\n" * bool(shown),
        )
        out.print(Text(f"  {_change(step)}" + "; --full shows all" * (shown != step.diff), "dim"))
    if found.steps_left_out:
        out.print(f"\n{counted(found.steps_left_out, 'later step')} left out")
    for number in range(len(found.pipelines) if found.error is None else 0):
        out.print(Text.assemble("\n", (_title(found, number), "bold"), (f"   {_READING}", "dim")))
        terminal.print_table(_timeline(found, number).table())
        terminal.print_rows(_pipeline_facts(found, number))


def as_dict(found: Explanation) -> dict[str, Any]:
    def located(record: Any) -> dict[str, Any]:
        content, place = asdict(record), record.place
        del content["place"]
        return {"file": place and place.file, "line": place and place.line, **content}

    def gains(split: Split) -> dict[str, float]:
        return {**asdict(split), "loop_gain": split.loop_gain, "kernel_gain": split.kernel_gain}

    splits = [*map(gains, found.splits), *[None] * len(found.pipelines)]
    return {
        "kernel": found.kernel,
        "params": found.params,
        "shapes": found.shapes,
        "steps": [located(step) for step in found.steps],
        "rings": found.rings,
        "pipelines": [{**located(p), "split": s} for p, s in zip(found.pipelines, splits)],
        "seconds": found.seconds,
    }


def as_page(found: Explanation) -> bytes:
    parts = [page.facts(_heading(found))]
    for number in range(len(found.pipelines) if found.error is None else 0):
        parts += [tag("h2", _title(found, number)), _timeline(found, number).chart()]
        parts.append(
            tag("p.faint", f"{_READING} An arrow leads to the trip that waits for a copy.")
        )
        parts += [_split_bar(split) for split in found.splits[number : number + 1]]
        parts.append(page.facts(_pipeline_facts(found, number)))
    parts += [tag("h2", "Statements"), *map(_step, found.steps)]
    if found.steps_left_out:
        parts.append(tag("p", f"{counted(found.steps_left_out, 'later step')} left out."))
    if found.error is not None:
        parts += [tag("h2.error", "Refused"), tag("pre.error", str(found.error))]
    return page.render(f"How {found.kernel} is scheduled", *parts)


def _split_bar(split: Split) -> Element:
    width, parts = 600, []
    copy = width * split.copy / (split.copy + split.compute or 1)
    for kind, name, x, length in [
        ("fill", "copy", 0.0, copy),
        ("compute", "compute", copy, width - copy),
    ]:
        parts.append(tag(f"rect.{kind}", x=x, y=0, width=length, height=24))
        parts += [tag("text", name, x=x + 8, y=16)] if length > 64 else []
    size = {"width": width, "viewBox": f"0 0 {width} 24", "aria_label": "Copy against compute"}
    return tag("figure", tag("svg", *parts, role="img", **size))


def _step(step: StatementRecord) -> Element:
    about = ", ".join(filter(None, [_where(step), _change(step)]))
    rows = [[handle.name, "\n".join(_names(handle))] for handle in step.handles]
    kinds = ["" if handle.changed else "faint" for handle in step.handles]
    lines = [tag(_CLASSES.get(line[0], "span"), line) for line in step.diff]
    return tag(
        "details",
        tag("summary", tag("code", step.title), " ", tag("span.faint", about)),
        page.table([["handle", "names"], *rows], kinds) if rows else None,
        tag("pre", *lines) if lines else None,
    )
