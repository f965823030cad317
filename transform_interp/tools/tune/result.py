"""What `tune` returns."""

from dataclasses import asdict, dataclass
from typing import Any

from .records import OK, Gain, Trial
from .space import Scalar


@dataclass(frozen=True)
class Tuning:
    """`best` is None if no trial passed. `schedule` is the user's file with its params as defaults.

    `pruned` counts, by reason, the points that this run set aside without compiling them.
    """

    kernel: str
    best: Trial | None
    over_defaults: Gain | None
    over_single_buffered: Gain | None
    trials: list[Trial]
    schedule: bytes | None
    axes: dict[str, tuple[Scalar, ...]]
    shapes: list[list[Any]]
    points: int | None  # that pass every `require` which needs no kernel, if they can be counted
    exhaustive: bool
    pruned: dict[str, int]
    duplicates: int
    hardware: str
    caches: str
    study: str
    imports: list[str]

    @property
    def frontier(self) -> list[Trial]:
        """The trials that are faster than all with less ring memory, smallest first."""
        found: list[Trial] = []
        passed = (trial for trial in self.trials if trial.status == OK)
        for trial in sorted(passed, key=lambda each: (each.ring_bytes, each.seconds)):
            if not found or (trial.seconds or 0) < (found[-1].seconds or 0):
                found.append(trial)
        return found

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
