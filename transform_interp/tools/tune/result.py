"""What `tune` returns."""

from dataclasses import asdict, dataclass
from typing import Any

from ...support.display import ShownInNotebooks
from .records import OK, Gain, Trial
from .space import Scalar


@dataclass(frozen=True)
class Tuning(ShownInNotebooks):
    """`best` is None if no trial passed. `schedule` is the user's file with `best` as its defaults.

    `pruned` counts, by reason, the points that this run rejected without compiling them. If the
    times are `estimated`, `hardware` names the machine model.
    """

    html_view = "of_tuning"

    kernel: str
    best: Trial | None
    over_defaults: Gain | None
    over_single_buffered: Gain | None
    trials: list[Trial]
    schedule: bytes | None
    axes: dict[str, tuple[Scalar, ...]]
    shapes: list[list[Any]]
    points: int | None  # the length of `Space.points`, or None if the space is too large to list
    exhaustive: bool
    pruned: dict[str, int]
    duplicates: int
    hardware: str
    caches: str
    study: str
    imports: list[str]
    estimated: bool = False

    @property
    def frontier(self) -> list[Trial]:
        """The trials that are faster than every trial with less ring memory, smallest first."""
        frontier: list[Trial] = []
        passed = (trial for trial in self.trials if trial.status == OK)
        for trial in sorted(passed, key=lambda t: (t.ring_bytes, t.seconds)):
            if not frontier or (trial.seconds or 0) < (frontier[-1].seconds or 0):
                frontier.append(trial)
        return frontier

    def as_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        content = asdict(self)
        del content["schedule"]
        for name in ("over_defaults", "over_single_buffered"):
            if (gain := getattr(self, name)) is not None:
                content[name]["measurable"] = gain.measurable
        return {**content, "frontier": [trial.number for trial in self.frontier]}

    def __repr__(self) -> str:
        best = self.best and self.best.params
        return f"<Tuning of {self.kernel}: {len(self.trials)} trials, best {best}>"
