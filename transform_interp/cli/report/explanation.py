"""The result of `explain`: in the terminal, as JSON and as a page."""

from xml.etree.ElementTree import Element

from rich.text import Text

from ...program.explanation import Explanation, Named, Pipeline, Split, StatementRecord
from ...support.errors import counted
from . import code, memory_map, page, statements, terminal, wording
from .page import tag
from .timeline import Timeline

_DIFF_LINES = 40
_WORTHWHILE_GAIN = 1.05
_STYLES = {"+": "green", "-": "red", "@": "dim"}
_CLASSES = {"+": "span.added", "-": "span.removed", "@": "span.faint"}
_LEGEND = "#n is iteration n of the original loop, and ring[n] is slot n."


def _heading(result: Explanation) -> list[tuple[str, str]]:
    rows = [("kernel", result.kernel), ("params", wording.settings(result.params))]
    return [row for row in [*rows, ("inputs", wording.inputs(result.shapes))] if row[1]]


def _where(record: StatementRecord) -> str:
    place = f"{record.place.file}:{record.place.line}" if record.place else ""
    return ", ".join(filter(None, [place, record.context]))


def _names(handle: Named) -> list[str]:
    more = handle.count - len(handle.ops)
    return [*handle.ops, f"and {more} more"] if more else handle.ops or ["nothing"]


def _change(record: StatementRecord) -> str:
    added, removed = (sum(line[0] == sign for line in record.diff) for sign in "+-")
    return f"+{added} -{removed} lines" if record.diff else "the IR is unchanged"


def _timeline(result: Explanation, pipeline: Pipeline) -> Timeline:
    depths = {name: 1 for lane in pipeline.lanes for name in lane.rings}
    return Timeline(pipeline, depths | {ring["name"]: ring["depth"] for ring in result.rings})


def _runs_ahead(pipeline: Pipeline) -> bool:
    return any(lane.lead for lane in pipeline.lanes)


def _title(pipeline: Pipeline) -> str:
    runs = f"{pipeline.engine} engine" if _runs_ahead(pipeline) else "nothing runs ahead"
    return f"Pipeline at {pipeline.place.file}:{pipeline.place.line}, {runs}"


def _pipeline_facts(result: Explanation, number: int) -> list[tuple[str, str]]:
    pipeline, rows = result.pipelines[number], []
    used = {name for lane in pipeline.lanes for name in lane.rings}
    for name, ring in {r["name"]: r for r in result.rings if r["name"] in used}.items():
        size, slots = ring["bytes"], counted(ring["depth"], "slot")
        sizes = size and f"of {size // ring['depth']:,} bytes, {wording.memory(size)} in all"
        rows.append(("ring", f"{name}: {slots} {sizes or 'whose size depends on the inputs'}"))
    if number >= len(result.splits):
        return [*rows, ("split", f"not measured: {result.unmeasured or 'too many pipelines'}")]
    if _runs_ahead(pipeline) and all(lane.awaited is None for lane in pipeline.lanes):
        return [*rows, ("split", "not measured: the stages pass values, which no clock can time")]
    split = result.splits[number]
    if not (total := split.copy + split.compute):
        return [*rows, ("split", "the loop does not run on these inputs")]
    parts = {"copy": split.copy, "compute": split.compute}
    shares = (f"{name} {wording.duration(t)} ({t / total:.0%})" for name, t in parts.items())
    rows.append(("split", f"{', '.join(shares)}, with the copies run inline"))
    gains = f"{split.loop_gain:.2f}x for this loop, and {split.kernel_gain:.2f}x for the kernel"
    remark = "" if split.kernel_gain >= _WORTHWHILE_GAIN else ": little to hide"
    rows.append(("overlap", f"at most {gains}{remark}"))
    if result.seconds and not pipeline.is_inline and _runs_ahead(pipeline):
        scheduled, inline = wording.duration(result.seconds), wording.duration(split.call)
        speedup = split.call / result.seconds
        rows.append(("kernel", f"{scheduled} as scheduled, {inline} inline: {speedup:.2f}x"))
    return rows


def _print_title(title: str | Text, remark: str) -> None:
    line = Text.assemble("\n", title, style="bold")
    terminal.console().print(
        line, Text(f"  {remark}", "dim") if remark else "", sep=" " * bool(remark)
    )


def _pipelines(result: Explanation) -> list[tuple[int, Pipeline]]:
    return list(enumerate(result.pipelines if result.error is None else []))


def print_explanation(result: Explanation, full_diffs: bool = False) -> None:
    """The answers come first, and then the records, if any were asked for."""
    terminal.print_rows(_heading(result))
    if result.summary:
        print()
        statements.print_statements(result)
    drawn = None
    for number, pipeline in _pipelines(result):
        table = _timeline(result, pipeline).table()
        _print_title(_title(pipeline), "Its stages are as above." if table == drawn else _LEGEND)
        if table != drawn:
            terminal.print_table(drawn := table)
        terminal.print_rows(_pipeline_facts(result, number))
    for map_ in result.memories:
        _print_title(memory_map.title(map_), "")
        memory_map.print_map(map_)
    print_records(result, full_diffs)


def print_records(result: Explanation, full_diffs: bool) -> None:
    out = terminal.console()
    for record in result.steps:
        _print_title(
            code.in_terminal(record.title) if record.place else record.title, _where(record)
        )
        width = max((len(handle.name) for handle in record.handles), default=0)
        for handle in record.handles:
            start = f"  {'*' if handle.changed else ' '} {handle.name:<{width}}  "
            lines = ("\n" + " " * len(start)).join(_names(handle))
            out.print(Text(start + lines, "" if handle.changed else "dim"))
        shown = record.diff if full_diffs else record.diff[:_DIFF_LINES]
        if shown:
            out.print(Text("\n").join(Text(f"  {ln}", _STYLES.get(ln[0], "")) for ln in shown))
        hint = "" if shown == record.diff else "; --full shows all"
        out.print(Text(f"  {_change(record)}{hint}", "dim"))
    if result.steps_left_out:
        out.print(f"\n{counted(result.steps_left_out, 'later statement')} left out")


def as_page(result: Explanation) -> bytes:
    parts = *_charts(result), tag("h2", "Statements"), statements.as_table(result)
    facts = page.facts(_heading(result))
    return page.render(f"How {result.kernel} is scheduled", facts, *parts, *_ending(result))


def as_fragment(result: Explanation) -> str:
    parts = page.facts(_heading(result)), statements.as_table(result), *_charts(result)
    return page.fragment(f"How {result.kernel} is scheduled", *parts, *_ending(result))


def _charts(result: Explanation) -> list[Element]:
    parts = []
    for number, pipeline in _pipelines(result):
        parts += [tag("h2", _title(pipeline)), _timeline(result, pipeline).chart()]
        parts.append(tag("p.faint", f"{_LEGEND} An arrow leads from a copy to its wait."))
        parts += [_split_bar(split) for split in result.splits[number : number + 1]]
        parts.append(page.facts(_pipeline_facts(result, number)))
    return parts + [part for map_ in result.memories for part in memory_map.as_elements(map_)]


def _ending(result: Explanation) -> list[Element]:
    parts = []
    if result.error is not None:
        parts += [tag("h2.error", "Refused"), tag("pre.error", str(result.error))]
    if result.steps:
        parts += [tag("h2", "Handles and diffs"), *map(_details, result.steps)]
    if result.steps_left_out:
        parts.append(tag("p", f"{counted(result.steps_left_out, 'later statement')} left out."))
    return parts


def _split_bar(split: Split) -> Element:
    width, parts = 600, []
    copy = width * split.copy / (split.copy + split.compute or 1)
    bars = [("fill", "copy", 0.0, copy), ("compute", "compute", copy, width - copy)]
    for css_class, name, x, length in bars:
        parts.append(tag(f"rect.{css_class}", x=x, y=0, width=length, height=24))
        parts += [tag("text", name, x=x + 8, y=16)] if length > 64 else []
    size = {"width": width, "viewBox": f"0 0 {width} 24", "aria_label": "Copy against compute"}
    return tag("figure", tag("svg", *parts, role="img", **size))


def _details(record: StatementRecord) -> Element:
    about = ", ".join(filter(None, [_where(record), _change(record)]))
    rows = [[handle.name, "\n".join(_names(handle))] for handle in record.handles]
    classes = ["" if handle.changed else "faint" for handle in record.handles]
    lines = [tag(_CLASSES.get(line[0], "span"), line) for line in record.diff]
    title = code.in_page(record.title) if record.place else tag("code", record.title)
    return tag(
        "details",
        tag("summary", title, " ", tag("span.faint", about)),
        page.table([["handle", "names"], *rows], classes) if rows else None,
        tag("pre", *lines) if lines else None,
    )
