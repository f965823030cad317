"""A pipeline's stages against the trips of its loop, as a table and as a chart."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element

from ...program.explanation import Lane, Pipeline
from .page import tag

_MAX_ITERATIONS = 10
_LABELS, _ROW, _BOX, _TOP = 150, 66, 40, 26
_KINDS = {"fill": "fill", "compute": "compute", "write back": "back"}


@dataclass(frozen=True)
class Timeline:
    """It shows a loop just long enough for each ring to come round again."""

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
    def trips(self) -> list[int]:
        """Those in which something happens."""
        offsets = {n for lane in self.lanes for n in (lane.starts, lane.awaited) if n is not None}
        return sorted({iteration - n for iteration in self.iterations for n in offsets})

    def trip_name(self, trip: int) -> str:
        return "prologue" if trip < 0 else f"trip {trip}" if trip in self.iterations else "epilogue"

    def lane_name(self, lane: Lane) -> str:
        return (
            f"{lane.role}, {abs(lane.lead)} {'ahead' if lane.lead > 0 else 'behind'}"
            if lane.lead
            else lane.role
        )

    def slots(self, lane: Lane, iteration: int) -> str:
        return " ".join(f"{name}[{iteration % self.depths[name]}]" for name in lane.rings)

    def table(self) -> list[list[str]]:
        rows = [["", *map(self.trip_name, self.trips)]]
        for lane in self.lanes:
            cells = (trip + lane.starts for trip in self.trips)
            started = (f"#{n} {self.slots(lane, n)}" * (n in self.iterations) for n in cells)
            rows.append([self.lane_name(lane), *started])
            if lane.awaited is not None:
                cells = (trip + lane.awaited for trip in self.trips)
                rows.append(["  wait for", *(f"#{n}" * (n in self.iterations) for n in cells)])
        return rows

    def chart(self) -> Element:
        widest = max(len(self.slots(lane, 10)) for lane in self.lanes)
        column = max(84, 7 * widest + 26)
        left = {trip: _LABELS + column * n for n, trip in enumerate(self.trips)}
        width, height = _LABELS + column * len(left), _TOP + _ROW * len(self.lanes)
        parts = []
        for trip, x in left.items():
            if trip not in self.iterations:
                parts.append(tag("rect.edge", x=x, y=0, width=column, height=height))
            parts.append(tag("line.rule", x1=x, x2=x, y1=0, y2=height))
            name = self.trip_name(trip)
            parts.append(tag("text.faint", name, x=x + column / 2, y=14, text_anchor="middle"))
        compute = next(n for n, lane in enumerate(self.lanes) if lane.role == "compute")
        for row, lane in enumerate(self.lanes):
            y = _TOP + _ROW * row
            parts.append(tag("text", self.lane_name(lane), x=0, y=y + 17, font_weight=600))
            parts.append(tag("text.faint", _summary(lane.ops), x=0, y=y + 33))
            for n in self.iterations:
                x, middle = left[n - lane.starts] + 8, {"text_anchor": "middle"}
                centre = x + column / 2 - 8
                box = {"x": x, "y": y, "width": column - 16, "height": _BOX, "rx": 5}
                parts.append(tag(f"rect.{_KINDS[lane.role]}", **box))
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
    """From the box of a copy to the start of the trip that waits for it."""
    (x, y), (to_x, to_y), sign = start, end, 1 if downwards else -1
    y, to_x, to_y = y + _BOX * downwards, to_x + 8, to_y + _BOX * (not downwards)
    curve = f"M{x} {y} C{x} {y + 14 * sign} {to_x} {to_y - 22 * sign} {to_x} {to_y}"
    return tag("path.wait", d=f"{curve} m-3 {-6 * sign} l3 {6 * sign} l3 {-6 * sign}")
