"""Scatter plots of time, in SVG."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from . import wording
from .page import tag

_LEFT, _RIGHT, _TOP, _BOTTOM, _HEIGHT = 66, 16, 10, 26, 220
_TIME_TICKS = 5


@dataclass(frozen=True)
class Dot:
    x: float
    seconds: float
    single_buffered: bool
    winner: bool
    tooltip: str


def scatter(
    title: str,
    dots: Sequence[Dot],
    ticks: Sequence[tuple[float, str]],
    line: Sequence[tuple[float, float]],
    width: int = 330,
) -> Element:
    """Time is on a logarithmic scale. `ticks` label the other axis, and `line` joins points."""
    times = [math.log(dot.seconds) for dot in dots]
    positions = [dot.x for dot in dots] + [at for at, _ in ticks]
    x = _scale(positions, _LEFT + 14, width - _RIGHT - 14)
    y = _scale(times, _HEIGHT - _BOTTOM - 8, _TOP + 8)
    parts = []
    levels = range(_TIME_TICKS) if max(times) > min(times) else [0]
    for level in (min(times) + (max(times) - min(times)) * n / (_TIME_TICKS - 1) for n in levels):
        label = wording.duration(float(f"{math.exp(level):.3g}"))
        parts.append(tag("line.rule", x1=_LEFT, x2=width - _RIGHT, y1=y(level), y2=y(level)))
        parts.append(tag("text.faint", label, x=_LEFT - 6, y=y(level) + 4, text_anchor="end"))
    free_from = 0.0  # a label that would overlap the previous one is left out
    for at, label in ticks:
        half = 3.4 * len(label[:14]) + 2
        if x(at) - half >= free_from:
            parts.append(tag("text", label[:14], x=x(at), y=_HEIGHT - 8, text_anchor="middle"))
            free_from = x(at) + half
    corners = " ".join(f"{x(at):.1f},{y(math.log(seconds)):.1f}" for at, seconds in line)
    parts.append(tag("polyline.line", points=corners))
    for dot, level in zip(dots, times):
        centre = {"cx": x(dot.x), "cy": y(level)}
        name = "circle.single" if dot.single_buffered else "circle.many"
        parts.append(tag(name, tag("title", dot.tooltip), r=3.5, **centre))
        parts += [tag("circle.winner", r=7, **centre)] if dot.winner else []
    box = f"0 0 {width} {_HEIGHT}"
    svg = tag("svg", *parts, viewBox=box, width=width, role="img", aria_label=title)
    return tag("figure", tag("figcaption", title), svg)


def _scale(values: Sequence[float], first: float, last: float) -> Callable[[float], float]:
    low, high = min(values), max(values)
    return lambda v: first + (last - first) * ((v - low) / (high - low) if high > low else 0.5)
