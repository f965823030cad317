"""A memory's map over time, as a table and as a chart. Addresses go down, and steps across."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from xml.etree.ElementTree import Element

from ...program.memories import MappedBuffer, MemoryMap
from . import page, terminal
from .page import tag

_MAX_COPIES = 8  # of one buffer that are drawn
_LABELS, _STEP, _HEIGHT, _TOP = 70, 130, 320, 22
_CSS_CLASSES = ("fill", "compute", "back")


def title(map_: MemoryMap) -> str:
    return f"Memory '{map_.memory.name}', {map_.summary()}"


def _blocks(map_: MemoryMap) -> Iterator[tuple[MappedBuffer, str, int]]:
    """Each copy of each buffer, with its label and its offset."""
    for buffer in (buffer for buffer in map_.buffers if buffer.bytes):
        for copy in range(min(buffer.copies, _MAX_COPIES) if buffer.stride else 1):
            label = buffer.name + f" [{copy} of {buffer.copies}]" * (buffer.copies > 1)
            yield buffer, label, buffer.offset + copy * buffer.stride


def _grid(map_: MemoryMap) -> list[list[str]]:
    """The owner of each range of bytes in each step."""
    blocks, steps = list(_blocks(map_)), range(len(map_.steps))
    edges = sorted({edge for buffer, _, at in blocks for edge in (at, at + buffer.bytes)})
    rows = [["bytes", *(f"step {step}" for step in steps)]]
    for start, end in pairwise(edges):
        here = [(b, label) for b, label, at in blocks if at <= start < at + b.bytes]
        owners = [next((label for b, label in here if step in b.live), ".") for step in steps]
        rows += [[f"{start:,} to {end:,}", *owners]] if here else []
    return rows


def _steps(map_: MemoryMap) -> list[tuple[str, str]]:
    return [(f"step {number}", f"from {first}") for number, first in enumerate(map_.steps)]


def print_map(map_: MemoryMap) -> None:
    terminal.print_table(map_.table())
    if map_.buffers:
        terminal.console().print()
        terminal.print_table(_grid(map_))
        terminal.print_rows(_steps(map_))


def as_elements(map_: MemoryMap) -> list[Element]:
    chart = [_chart(map_), page.facts(_steps(map_))] if map_.buffers else []
    return [tag("h2", title(map_)), *chart, page.table(map_.table())]


def _chart(map_: MemoryMap) -> Element:
    scale, width = _HEIGHT / max(map_.used, 1), _LABELS + _STEP * len(map_.steps)
    parts = []
    for step in range(len(map_.steps)):
        x = _LABELS + _STEP * step
        parts.append(tag("rect.edge", x=x + 1, y=_TOP, width=_STEP - 2, height=_HEIGHT))
        parts.append(tag("text.faint", f"step {step}", x=x + _STEP / 2, y=14, text_anchor="middle"))
    for buffer, label, offset in _blocks(map_):
        css_class = _CSS_CLASSES[map_.buffers.index(buffer) % len(_CSS_CLASSES)]
        y, height = _TOP + offset * scale, max(buffer.bytes * scale - 1, 1.0)
        for _, run in groupby(enumerate(buffer.live), lambda pair: pair[1] - pair[0]):
            steps = [step for _, step in run]
            x, length = _LABELS + _STEP * steps[0] + 3, _STEP * len(steps) - 6
            about = tag("title", f"{label}: {buffer.bytes:,} bytes at {offset:,}")
            parts.append(tag(f"rect.{css_class}", about, x=x, y=y, width=length, height=height))
            if height >= 14:
                parts.append(tag("text", label[: length // 7], x=x + 5, y=y + 12))
    for address in sorted({0, map_.used, min(map_.memory.bytes, map_.used)}):
        y = _TOP + address * scale
        parts.append(tag("text.faint", f"{address:,}", x=_LABELS - 6, y=y + 4, text_anchor="end"))
        if address == map_.memory.bytes:
            parts.append(tag("line.wait", x1=_LABELS, x2=width, y1=y, y2=y))
    height = _TOP + _HEIGHT + 10
    size = {"width": width, "height": height, "role": "img", "aria_label": "Bytes against steps"}
    return tag("div.scrolls", tag("svg", *parts, viewBox=f"0 0 {width} {height}", **size))
