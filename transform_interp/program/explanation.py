"""The result of `explain`, as plain data. Field names are the keys of its JSON."""

from dataclasses import asdict, dataclass, field
from typing import Any

from ..support.display import ShownInNotebooks, view
from ..support.errors import Error, Place
from .memories import MemoryMap


@dataclass(frozen=True)
class Wanted:
    """The statements to record in detail: those that a line leads to, or all if there is none."""

    line: int | None = None
    file: str = ""  # which may lack its folders

    def holds_for(self, place: Place | None) -> bool:
        if self.line is None or place is None:
            return self.line is None
        return place.line == self.line and f"/{place.file}".endswith(f"/{self.file}")


EVERY_LINE = Wanted()


@dataclass(frozen=True)
class DefinitionSummary:
    """The statements in an imported `def` that a line has led to."""

    name: str
    place: Place
    runs: int
    effect: str


@dataclass(frozen=True)
class LineSummary:
    """What a line did in all its `runs`. `depth` counts the calls of the user's defs around it."""

    title: str
    place: Place
    depth: int
    runs: int
    effect: str
    notes: list[str]
    definitions: list[DefinitionSummary]


@dataclass(frozen=True)
class Named:
    """What a handle names after a statement: `count` ops, the first few of them described."""

    name: str
    count: int
    ops: list[str]
    changed: bool


@dataclass(frozen=True)
class StatementRecord:
    """What one statement did. `diff` has the lines of a unified diff of the IR."""

    title: str
    place: Place | None
    context: str
    handles: list[Named]
    diff: list[str]


@dataclass(frozen=True)
class Lane:
    """One stage of a pipeline, whose prefetch distance is `lead`.

    Iteration `i` of the loop starts this stage for `i + starts`, and waits for `i + awaited`.
    """

    role: str  # "fill", "compute" or "write back"
    lead: int
    ops: list[str]
    rings: list[str]
    starts: int
    awaited: int | None

    def distance(self) -> str:
        """For example "fill 2 ahead"."""
        return f"{self.role} {abs(self.lead)} {'ahead' if self.lead > 0 else 'behind'}"


@dataclass(frozen=True)
class Pipeline:
    place: Place
    engine: str
    lanes: list[Lane]
    is_inline: bool  # its engine is the one with which the copies are timed; not in the JSON


@dataclass(frozen=True)
class Split:
    """The seconds that one call spends on a pipeline run inline, averaged over the threads."""

    copy: float
    compute: float
    call: float

    @property
    def loop_gain(self) -> float:
        """The speed-up of the loop if copies and compute overlapped perfectly."""
        return (self.copy + self.compute) / (max(self.copy, self.compute) or 1) or 1

    @property
    def kernel_gain(self) -> float:
        return self.call / max(self.call - min(self.copy, self.compute), self.call / 2)


@dataclass(frozen=True, repr=False)
class Explanation(ShownInNotebooks):
    """`error` is why the schedule stopped early, and `unmeasured` why there are no `splits`."""

    html_view = "of_explanation"

    kernel: str
    steps: list[StatementRecord]
    steps_left_out: int
    pipelines: list[Pipeline]
    params: dict[str, Any]
    error: Error | None = None
    rings: list[dict[str, Any]] = field(default_factory=list)
    shapes: list[Any] = field(default_factory=list)
    splits: list[Split] = field(default_factory=list)
    seconds: float | None = None  # of one call of the scheduled kernel
    unmeasured: str = ""
    memories: list[MemoryMap] = field(default_factory=list)
    summary: list[LineSummary] = field(default_factory=list)
    schedule: str = ""  # the name of its file

    def as_dict(self) -> dict[str, Any]:
        """What `--json` prints, apart from the error."""

        def gains(split: Split) -> dict[str, float]:
            return {**asdict(split), "loop_gain": split.loop_gain, "kernel_gain": split.kernel_gain}

        splits = [*map(gains, self.splits), *[None] * len(self.pipelines)]
        return {
            "kernel": self.kernel,
            "params": self.params,
            "shapes": self.shapes,
            "summary": [
                {**_located(line), "definitions": list(map(_located, line.definitions))}
                for line in self.summary
            ],
            "steps": list(map(_located, self.steps)),
            "rings": self.rings,
            "memories": [map_.as_dict() for map_ in self.memories],
            "pipelines": [{**_located(p), "split": s} for p, s in zip(self.pipelines, splits)],
            "seconds": self.seconds,
        }

    def __repr__(self) -> str:
        return view("text_of_explanation")(self)


def _located(item: Any) -> dict[str, Any]:
    place = item.place
    content = {k: v for k, v in asdict(item).items() if k not in ("place", "is_inline")}
    return {"file": place and place.file, "line": place and place.line, **content}
