"""The result of `tune`: in the terminal, as CSV and as a page."""

import csv
import io
import math
from collections import Counter
from functools import partial
from itertools import accumulate
from xml.etree.ElementTree import Element

from ...support.errors import counted
from ...tools.tune.records import OK, Gain, Trial
from ...tools.tune.result import Tuning
from . import page, terminal, wording
from .page import tag
from .plots import Dot, scatter

_MAX_SHOWN = 5
_CSV_FIELDS = (
    "status",
    "seconds",
    "ring_bytes",
    "single_buffered",
    "cores",
    "rounds",
    "dropped_early",
    "reason",
)


def summary(tuning: Tuning) -> list[tuple[str, str]]:
    rows = [("kernel", tuning.kernel), *(("inputs", wording.inputs(s)) for s in tuning.shapes)]
    how = "all times are estimated" if tuning.estimated else f"{tuning.caches} caches"
    rows += [("machine", f"{tuning.hardware}; {how}"), ("trials", _count(tuning))]
    rows += [("pruned", f"{n}: {why}") for why, n in list(tuning.pruned.items())[:_MAX_SHOWN]]
    if (best := tuning.best) is None:
        return [*rows, ("best", "none, as no trial passed"), ("study", tuning.study)]
    time = f"{_time(best)}{_cores(best)}, with {wording.memory(best.ring_bytes)} of rings"
    gain = partial(_gain, estimated=tuning.estimated)
    rows += [
        ("best", wording.settings(best.params) or "the schedule has no params"),
        ("time", time),
        ("gain", gain(tuning.over_defaults, best, "the defaults", "they were pruned, or failed")),
        ("gain", gain(tuning.over_single_buffered, best, "the best single-buffered point")),
    ]
    return [*rows, ("study", tuning.study)]


def _count(tuning: Tuning) -> str:
    statuses = Counter(trial.status for trial in tuning.trials)
    parts = [", ".join(f"{count} {status}" for status, count in statuses.most_common())]
    size = "too many points to list" if tuning.points is None else counted(tuning.points, "point")
    parts.append(f"the space has {size}" + ", all covered" * tuning.exhaustive)
    parts += [f"{tuning.duplicates} had the same IR as a trial"] if tuning.duplicates else []
    return "; ".join(parts)


def _time(trial: Trial) -> str:
    by_shape = ", ".join(map(wording.duration, trial.seconds_by_shape))
    mean = wording.duration(trial.seconds or 0)
    return f"{mean} (geometric mean of {by_shape})" if len(trial.seconds_by_shape) > 1 else mean


def _cores(trial: Trial) -> str:
    return f" on {counted(trial.cores, 'core')}" if trial.cores else ""


def _gain(
    gain: Gain | None,
    best: Trial,
    over: str,
    missing: str = "none was tried, or none passed",
    estimated: bool = False,
) -> str:
    if gain is None:
        return f"not known over {over}: {missing}"
    if gain.baseline.number == best.number:
        kind = "estimated" if estimated else "measurable"
        return f"no {kind} gain over {over}, since no other point beat that one"
    figure = f"{gain.ratio:.2f}x (95% interval {gain.low:.2f} to {gain.high:.2f})"
    changed = {n: v for n, v in gain.baseline.params.items() if v != best.params[n]}
    baseline = f"{wording.settings(changed)}{_cores(gain.baseline)}"
    if estimated:
        return f"{gain.ratio:.2f}x, estimated, over {over}: {baseline}"
    if gain.measurable:
        return f"{figure} over {over}: {baseline}"
    return f"no measurable gain over {over}: {figure} over {baseline}"


def _rows(tuning: Tuning, trials: list[Trial]) -> list[list[str]]:
    rows = [["trial", *tuning.axes, "time", "rings", "cores"]]
    for trial in trials:
        values = [wording.scalar(trial.params[name]) for name in tuning.axes]
        time = wording.duration(trial.seconds) if trial.seconds else trial.status
        time += " (dropped early)" * trial.dropped_early
        cost = wording.memory(trial.ring_bytes), str(trial.cores or "")
        rows.append([str(trial.number), *values, time, *cost])
    return rows


def print_tuning(tuning: Tuning) -> None:
    terminal.print_rows(summary(tuning))
    if tuning.best is not None:
        numbers = {tuning.best.number, *(trial.number for trial in tuning.frontier)}
        shown = sorted((tuning.trials[n] for n in numbers), key=lambda trial: trial.ring_bytes)
        marks = ["", *("winner" * (trial.number == tuning.best.number) for trial in shown)]
        how = "estimated" if tuning.estimated else "measured"
        terminal.console().print(f"\nTime against ring memory, as {how} in the search:")
        terminal.print_table([[*row, mark] for row, mark in zip(_rows(tuning, shown), marks)])
    if failed := [trial for trial in tuning.trials if trial.status != OK]:
        terminal.console().print("\nTrials that did not pass:")
        rows = [[str(t.number), wording.settings(t.params), t.status, _why(t)] for t in failed]
        terminal.print_table([["trial", "params", "status", "reason"], *rows[:_MAX_SHOWN]])
        if len(failed) > _MAX_SHOWN:
            terminal.console().print(f"  and {len(failed) - _MAX_SHOWN} more; see --json or --csv")


def _why(trial: Trial) -> str:
    return trial.reason.partition("\n")[0]


def as_csv(tuning: Tuning) -> bytes:
    names, shapes = list(tuning.trials[0].params), range(len(tuning.shapes))
    text = io.StringIO()
    writer = csv.writer(text)
    params, times = [f"params_{name}" for name in names], [f"seconds_{n}" for n in shapes]
    writer.writerow(["number", *params, *_CSV_FIELDS, *times])
    for trial in tuning.trials:
        cells = [*trial.params.values(), *(getattr(trial, field) for field in _CSV_FIELDS)]
        by_shape = list(map(str, trial.seconds_by_shape)) or [""] * len(shapes)
        writer.writerow([trial.number, *map(_cell, cells), *by_shape])
    return text.getvalue().encode()


def _cell(value: object) -> object:
    """Quote text that looks like a formula, since a spreadsheet would run it."""
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        return f"'{value}"
    return wording.scalar(value) if isinstance(value, bool) else value


def table_of_trials(tuning: Tuning) -> Element:
    ranked = sorted(tuning.trials, key=lambda trial: trial.seconds or math.inf)
    rows = [[*row, why] for row, why in zip(_rows(tuning, ranked), ["reason", *map(_why, ranked)])]
    winner = tuning.best.number if tuning.best else None
    classes = ["best" if t.number == winner else "failed" * (t.status != OK) for t in ranked]
    return page.table(rows, classes)


def as_page(tuning: Tuning) -> bytes:
    parts = page.facts(summary(tuning)), *plots(tuning), tag("h2", "Trials")
    return page.render(f"Tuning {tuning.kernel}", *parts, table_of_trials(tuning))


def plots(tuning: Tuning) -> list[Element]:
    if tuning.best is None:
        return []
    passed = [trial for trial in tuning.trials if trial.seconds]
    times = [trial.seconds or 0 for trial in passed]

    def dots(places: list[float]) -> list[Dot]:
        best = tuning.best.number if tuning.best else None
        return [
            Dot(x, t, trial.single_buffered, trial.number == best, _tooltip(trial))
            for x, t, trial in zip(places, times, passed)
        ]

    by_param = []
    for name in tuning.axes:
        values = list(dict.fromkeys([*tuning.axes[name], *(t.params[name] for t in passed)]))
        values = values if isinstance(values[0], str) else sorted(values)
        ranks = [values.index(trial.params[name]) for trial in passed]
        # The dots of one value are moved apart a little, so that they do not hide each other.
        spread = [rank + (t.number * 0.618 % 1 - 0.5) * 0.25 for rank, t in zip(ranks, passed)]
        fastest = dict(sorted(zip(ranks, times), reverse=True))
        ticks = [(float(rank), wording.scalar(value)) for rank, value in enumerate(values)]
        by_param.append(scatter(name, dots(spread), ticks, sorted(fastest.items())))

    # The scale is logarithmic, so no ring memory is drawn at half of the smallest amount.
    floor = min((t.ring_bytes for t in passed if t.ring_bytes), default=2) / 2

    def place(count: int) -> float:
        return math.log2(max(count, floor))

    sizes = [(place(n), wording.memory(n)) for n in sorted({t.ring_bytes for t in passed})]
    frontier = [(place(trial.ring_bytes), trial.seconds or 0) for trial in tuning.frontier]
    numbers, total = [float(trial.number) for trial in passed], len(tuning.trials)
    counts = [(float(n), str(n)) for n in range(0, total, math.ceil(total / 10))]
    overall = [
        scatter("Ring memory", dots([place(t.ring_bytes) for t in passed]), sizes, frontier, 500),
        scatter("Trial", dots(numbers), counts, list(zip(numbers, accumulate(times, min))), 500),
    ]
    key = tag("span.single", "\u25cf"), " single-buffered, ", tag("span.many", "\u25cf")
    legend = tag("p.faint", *key, " multi-buffered, \u25ef the winner. Lines join the fastest.")
    return [
        tag("h2", "Time against each param"),
        legend,
        tag("div.plots", *by_param),
        tag("h2", "Time against ring memory, and over the search"),
        tag("div.plots", *overall),
    ]


def _tooltip(trial: Trial) -> str:
    return f"trial {trial.number}: {wording.settings(trial.params)}: {_time(trial)}"
