"""Results as HTML for a notebook's cell. `support/display.py` finds these functions by name."""

import io
from contextlib import redirect_stdout

from rich.text import Text

from ...program.explanation import Explanation
from ...program.interface import Program
from ...runtime.kernel import Kernel
from ...support.errors import counted, printable
from ...tools.tune.result import Tuning
from . import code, explanation, memory_map, page, tuning, wording
from .page import tag

_MAX_IR_LINES = 500  # a notebook's file stores all that its cells show


def of_kernel(kernel: Kernel) -> str:
    program: Program = kernel._program
    facts = [
        ("arguments", ", ".join(spec.type for spec in program.arguments)),
        ("results", ", ".join(spec.type for spec in program.results)),
        ("target", program.target.name),
        ("params", wording.settings(program.params)),
    ]
    for ring in program.describe_rings(None):
        size = "" if ring["bytes"] is None else f", {wording.memory(ring['bytes'])} in all"
        engine = f", {ring['engine']} engine" if ring["engine"] else ""
        facts.append(("ring", f"{ring['name']}: {counted(ring['depth'], 'slot')}{size}{engine}"))
    parts = [page.facts(fact for fact in facts if fact[1])]
    parts += [part for map_ in program.memories for part in memory_map.as_elements(map_)]
    if lines := program.ir.splitlines():
        shown = [printable(line[:400]) for line in lines[:_MAX_IR_LINES]]
        shown += ["... kernel.ir has the rest"] * (len(lines) > _MAX_IR_LINES)
        title = tag("summary", f"Scheduled IR, {counted(len(lines), 'line')}")
        parts.append(tag("details", title, tag("pre", "\n".join(shown))))
    return page.fragment(f"Kernel {program.name}", *parts)


def of_tuning(result: Tuning) -> str:
    parts = [page.facts(tuning.summary(result)), *tuning.plots(result)]
    parts.append(tag("details", tag("summary", "Trials"), tuning.table_of_trials(result)))
    if result.schedule is not None:
        text = code.in_page(wording.decoded(result.schedule))
        parts.append(tag("details", tag("summary", "The tuned schedule"), tag("pre", text)))
    return page.fragment(f"Tuning {result.kernel}", *parts)


def of_explanation(result: Explanation) -> str:
    return explanation.as_fragment(result)


def text_of_explanation(result: Explanation) -> str:
    with redirect_stdout(io.StringIO()) as text:
        explanation.print_explanation(result)
    plain = Text.from_ansi(text.getvalue()).plain  # a notebook's kernel forces colours on
    return plain.rstrip() + ("" if result.error is None else f"\n\n{result.error}")
