"""Recognizes and edits a script in upstream's transform dialect as text, without MLIR."""

import re
from collections.abc import Iterator, Mapping

from ..support.sources import Source
from . import syntax

# The op must not be in a comment or a string, of either language.
_LINE_START = r'^(?:[^/"#\n]|"[^"\n]*")*?'
_SEQUENCES = r"transform\.(?:named_sequence|sequence|with_pdl_patterns)"
_SCRIPT = re.compile(rf'{_LINE_START}(?:\b{_SEQUENCES}\s|"{_SEQUENCES}"\()', re.MULTILINE)
_MLIR = re.compile(
    rf"{_LINE_START}(?:\bfunc\.func\s|\bmodule\s+(?:@|{{|attributes\s))", re.MULTILINE
)
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"|//[^\r\n]*')
_NAME = r'\s*<\s*"(?P<name>[^"]*)"\s*>'
_KNOB = re.compile(
    rf"\btune\.knob{_NAME}(?P<selected>.*?)\boptions\s*=\s*(?P<options>.*?)\s*->\s*!", re.DOTALL
)
_ALTERNATIVES = re.compile(
    rf"\btune\.alternatives{_NAME}(?P<selected>\s*selected_region\s*=\s*\d+|(?!\s*selected_region))"
)


def holds_script(source: Source) -> bool:
    if source.bytecode is not None:
        return b"\0transform\0" in source.bytecode and b"sequence\0" in source.bytecode
    return "transform." in source.text and _SCRIPT.search(source.text) is not None


def is_mlir(schedule: Source) -> bool:
    """Whether a schedule is written in MLIR, and not in the schedule language."""
    if schedule.bytecode is not None or holds_script(schedule):
        return True
    return _MLIR.search(schedule.text) is not None


def ignored_script(kernel: Source) -> str:
    """The warning for a kernel that is compiled with no schedule, or "" if it holds no script."""
    if not holds_script(kernel):
        return ""
    fix = "to run it, give the kernel as the schedule too"
    return (
        f"{kernel.name}: the embedded transform script is ignored, as no schedule is given; {fix}"
    )


def knob_edits(text: str, values: Mapping[str, int | str | bool]) -> Iterator[tuple[int, int, str]]:
    """The start, the end and the new text of each edit that selects `values` in a script."""
    code = _STRING_OR_COMMENT.sub(lambda m: m[0] if m[0][0] == '"' else " " * len(m[0]), text)
    for knob in _KNOB.finditer(code):
        if knob["name"] in values:
            options = knob["options"]
            if alias := re.search(
                rf"^\s*{re.escape(options)}\s*=\s*(\[[^]]*])", code, re.MULTILINE
            ):
                options = alias[1]
            chosen = _spelled(values[knob["name"]], options)
            yield *knob.span("selected"), f" = {chosen} from "
            is_listed = re.search(
                rf"(?<![\w.-]){re.escape(chosen.split(' :')[0])}(?![\w.])", options
            )
            if type(values[knob["name"]]) is int and options[0] == "[" and not is_listed:
                yield *knob.span("options"), f"[{chosen}, {options[1:]}"  # or it would not verify
    for choice in _ALTERNATIVES.finditer(code):
        if choice["name"] in values:
            yield *choice.span("selected"), f" selected_region = {values[choice['name']]}"


def _spelled(value: int | str | bool, options: str) -> str:
    """A knob's value as an attribute of the same type as its options."""
    literal = syntax.literal(value)
    if isinstance(value, str):
        return literal if literal in options else value
    type_ = re.search(r"\s*:\s*(index|[su]?i\d+)", options)
    return f"{literal} : {type_[1]}" if type_ and not isinstance(value, bool) else literal
