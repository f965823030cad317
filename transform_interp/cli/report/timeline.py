"""A pipeline's stages over time, as a table and as a chart.

Each column is an iteration of the pipelined loop. Its cells are iterations of the original loop.
"""

from dataclasses import dataclass
from xml.etree.ElementTree import Element

from ...program.explanation import Lane, Pipeline
from .page import tag

_MAX_ITERATIONS = 10
_LABELS, _ROW, _BOX, _TOP = 150, 66, 40, 26
_CSS_CLASSES = {"fill": "fill", "compute": "compute", "write back": "back"}


@dataclass(frozen=True)
class Timeline:
    """Shows a loop that is just long enough for each ring to reuse a slot."""

    pipeline: Pipeline
    depths: dict[str, int]

    @property
    def iterations(self) -> range:
        deepest = max((self.depths[n] for lane in self.lanes for n in lane.rings), default=1)
        return range(min(deepest + 2, _MAX_ITERATIONS))

    @property
    def lanes(self) -> list[Lane]:
        return self.pipeline.lanes

    @property
    def columns(self) -> list[int]:
        """The iterations of the pipelined loop in which something happens."""
        offsets = {n for lane in self.lanes for n in (lane.starts, lane.awaited) if n is not None}
        return sorted({iteration - n for iteration in self.iterations for n in offsets})

    def column_name(self, column: int) -> str:
        if column in self.iterations:
            return f"iter {column}"
        return "prologue" if column < 0 else "epilogue"

    def lane_name(self, lane: Lane) -> str:
        direction = "ahead" if lane.lead > 0 else "behind"
        return f"{lane.role}, {abs(lane.lead)} {direction}" if lane.lead else lane.role

    def slots(self, lane: Lane, iteration: int) -> str:
        return " ".join(f"{name}[{iteration % self.depths[name]}]" for name in lane.rings)

    def table(self) -> list[list[str]]:
        rows = [["", *map(self.column_name, self.columns)]]
        for lane in self.lanes:
            cells = (column + lane.starts for column in self.columns)
            started = (f"#{n} {self.slots(lane, n)}" * (n in self.iterations) for n in cells)
            rows.append([self.lane_name(lane), *started])
            if lane.awaited is not None:
                cells = (column + lane.awaited for column in self.columns)
                rows.append(["  wait for", *(f"#{n}" * (n in self.iterations) for n in cells)])
        return rows

    def chart(self) -> Element:
        widest = max(len(self.slots(lane, 10)) for lane in self.lanes)
        spacing = max(84, 7 * widest + 26)
        left = {column: _LABELS + spacing * n for n, column in enumerate(self.columns)}
        width, height = _LABELS + spacing * len(left), _TOP + _ROW * len(self.lanes)
        parts = []
        for column, x in left.items():
            if column not in self.iterations:
                parts.append(tag("rect.edge", x=x, y=0, width=spacing, height=height))
            parts.append(tag("line.rule", x1=x, x2=x, y1=0, y2=height))
            name = self.column_name(column)
            parts.append(tag("text.faint", name, x=x + spacing / 2, y=14, text_anchor="middle"))
        compute = next(n for n, lane in enumerate(self.lanes) if lane.role == "compute")
        for row, lane in enumerate(self.lanes):
            y = _TOP + _ROW * row
            parts.append(tag("text", self.lane_name(lane), x=0, y=y + 17, font_weight=600))
            parts.append(tag("text.faint", _summary(lane.ops), x=0, y=y + 33))
            for n in self.iterations:
                x, middle = left[n - lane.starts] + 8, {"text_anchor": "middle"}
                centre = x + spacing / 2 - 8
                box = {"x": x, "y": y, "width": spacing - 16, "height": _BOX, "rx": 5}
                parts.append(tag(f"rect.{_CSS_CLASSES[lane.role]}", **box))
                parts.append(tag("text", f"#{n}", x=centre, y=y + 17, font_weight=600, **middle))
                parts.append(tag("text", self.slots(lane, n), x=centre, y=y + 32, **middle))
                if lane.awaited is not None:
                    end = left[n - lane.awaited] + 8, _TOP + _ROW * compute
                    parts.append(_arrow((centre, y), end, row < compute))
        label = "Stages against iterations"
        size = {"width": width, "height": height, "role": "img", "aria_label": label}
        return tag("div.scrolls", tag("svg", *parts, viewBox=f"0 0 {width} {height}", **size))


def _summary(names: list[str]) -> str:
    return "".join(names[-1:])[:21] + (f" +{len(names) - 1}" if len(names) > 1 else "")


def _arrow(start: tuple[float, float], end: tuple[float, float], downwards: bool) -> Element:
    """From the box of a copy to the start of the iteration that waits for it."""
    (x, y), (to_x, to_y), sign = start, end, 1 if downwards else -1
    y, to_x, to_y = y + _BOX * downwards, to_x + 8, to_y + _BOX * (not downwards)
    curve = f"M{x} {y} C{x} {y + 14 * sign} {to_x} {to_y - 22 * sign} {to_x} {to_y}"
    return tag("path.wait", d=f"{curve} m-3 {-6 * sign} l3 {6 * sign} l3 {-6 * sign}")
